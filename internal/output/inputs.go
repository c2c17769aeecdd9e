package output

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"punchboard/internal/gamefs"
)

// inputGuard identifies the files of the output directory that belong to the game.
type inputGuard struct {
	names        map[string]bool // case-folded, relative to the output directory
	isInsideGame bool
}

// ProtectInputs makes Commit fail rather than write to one of inputPaths, or displace a foreign file inside gameDir.
// All paths are absolute, with symbolic links resolved. An input need not exist.
func (b *Batch) ProtectInputs(gameDir string, inputPaths []string) error {
	dir, err := resolvePath(b.dir)
	if err != nil {
		return newWriteError(b.dir, err)
	}
	toPrefix := func(dir string) string {
		return strings.TrimSuffix(gamefs.FoldCase(filepath.ToSlash(dir)), "/") + "/"
	}
	prefix := toPrefix(dir)
	b.inputs = inputGuard{names: map[string]bool{}, isInsideGame: strings.HasPrefix(prefix, toPrefix(gameDir))}
	for _, inputPath := range inputPaths {
		if name, isInside := strings.CutPrefix(gamefs.FoldCase(filepath.ToSlash(inputPath)), prefix); isInside {
			b.inputs.names[name] = true
		}
	}
	return nil
}

func resolvePath(name string) (string, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func (g inputGuard) isInput(name string) bool {
	return len(g.names) > 0 && g.names[gamefs.FoldCase(name)]
}

// checkInputs fails if writing names would replace an input of this build, or a file that another variant may read.
func (c *commit) checkInputs(names []string) error {
	const hint = "choose another output directory with --out"
	for _, name := range names {
		if c.inputs.isInput(name) {
			return fmt.Errorf("can't write %s: it is an input file of the game; %s", c.getOutputPath(name), hint)
		}
		if _, isRecorded := c.previous[name]; isRecorded || !c.inputs.isInsideGame || !isImageFile(name) || c.isUnchanged(name) {
			continue
		}
		if _, err := c.root.Lstat(name); err == nil && c.getDirectoryState(path.Dir(name)) == dirPresent {
			return fmt.Errorf("can't write %s: it is an image in the game's directory that no build wrote, so it may be an input file; move it, or %s", c.getOutputPath(name), hint)
		}
	}
	return nil
}

// isImageFile reports the output formats that a game can also read.
func isImageFile(name string) bool {
	extension := filepath.Ext(name)
	return extension == ".svg" || extension == ".png" || extension == ".jpg"
}
