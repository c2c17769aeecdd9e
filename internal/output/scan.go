package output

import (
	"io/fs"
	"path"
	"strings"
)

// checksumFiles checksums every file that the commit may replace or remove, so that no read delays the renames.
func (c *commit) checksumFiles(names []string, isOwned func(string) bool) {
	for _, name := range names {
		if c.getDirectoryState(path.Dir(name)) != dirPresent {
			continue
		}
		if actual, ok := readChecksum(c.root, name, c.files[name].fileChecksum, c.previous[name].fileChecksum); ok {
			c.onDisk[name] = actual
		}
	}
	for name, recorded := range c.previous {
		if _, isRewritten := c.files[name]; isRewritten || isOwned == nil || !isOwned(name) || c.inputs.isInput(name) {
			continue
		}
		if c.getDirectoryState(path.Dir(name)) == dirPresent {
			if c.vacatedDirs[path.Dir(name)] = true; matchesChecksum(c.root, name, recorded.fileChecksum) {
				c.stale[name] = true
			}
		}
		delete(c.previous, name)
	}
}

// isUnchanged reports whether the file on disk already has the staged content.
func (c *commit) isUnchanged(name string) bool {
	actual, ok := c.onDisk[name]
	return ok && actual == c.files[name].fileChecksum
}

// isUnedited reports whether the file on disk is as an earlier batch wrote it.
func (c *commit) isUnedited(name string) bool {
	actual, ok := c.onDisk[name]
	recorded, isRecorded := c.previous[name]
	return ok && isRecorded && actual == recorded.fileChecksum
}

// findReplaceableDirectories returns the top-level directories with many changes and no file to preserve.
// Replacing one takes two renames, so a killed process can't leave it half updated.
func (c *commit) findReplaceableDirectories(names []string) (dirs []string) {
	const maxFileRenames = 16
	changeCounts := map[string]int{}
	for _, name := range names {
		dir, _, isNested := strings.Cut(name, "/")
		if !isNested || c.isUnchanged(name) {
			continue
		}
		if changeCounts[dir]++; changeCounts[dir] == maxFileRenames+1 && c.getDirectoryState(dir) == dirPresent && c.isDisposable(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func (c *commit) isDisposable(dir string) bool {
	return fs.WalkDir(c.root.FS(), dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !c.stale[name] && !c.isUnchanged(name) && !c.isUnedited(name) {
			return fs.ErrExist
		}
		return err
	}) == nil
}
