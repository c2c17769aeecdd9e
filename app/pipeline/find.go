package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/internal/gamefs"
	"punchboard/internal/output"
	"punchboard/internal/variant"
)

// FindGames returns the game directories for path: path itself, the directory of a game.toml, or each game subdirectory.
func FindGames(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("directory %q not found", path)
	case !info.IsDir() && filepath.Base(path) == components.MainFile:
		return []string{filepath.Dir(path)}, nil
	case !info.IsDir():
		return nil, fmt.Errorf("%q is a file, and a game is a directory with a %s; `punchboard new DIR --items FILE` starts one around a spreadsheet", path, components.MainFile)
	case IsGame(path):
		return []string{path}, nil
	}
	entries, err := os.ReadDir(path)
	var games []string
	for _, entry := range entries {
		if dir := filepath.Join(path, entry.Name()); IsGame(dir) {
			games = append(games, dir)
		}
	}
	if err == nil && games == nil {
		err = fmt.Errorf("%s not found in %q or its subdirectories; `punchboard new DIR` starts a game", components.MainFile, path)
	}
	return games, err
}

// IsGame reports whether dir contains a game.toml.
func IsGame(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, components.MainFile))
	return err == nil
}

// ReserveOutputDir returns the directory under parent for a game's variant, which no other game, variant or export uses.
// Call release when the work is done.
func ReserveOutputDir(parent, game, selection string) (dir string, release func()) {
	if absolute, err := filepath.Abs(game); err == nil {
		game = absolute
	}
	dir, release = output.ReserveDirectory(filepath.Join(parent, filepath.Base(game)), game)
	if selection != "" {
		dir = filepath.Join(dir, formatVariantDirName(selection))
	}
	return dir, release
}

// formatVariantDirName adds a suffix to the names of the base game's own subdirectories. output.FileName never returns that suffix.
func formatVariantDirName(selection string) string {
	reservedNames := append(schema.Export.Names(), string(SVG), string(PNG), output.DisplacedDirectory)
	name := variant.FormatFileName(selection)
	if slices.Contains(reservedNames, gamefs.FoldCase(name)) {
		return name + ".variant"
	}
	return name
}
