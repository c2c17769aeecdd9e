package gamefs

import "path/filepath"

// ListInputPaths returns the absolute paths of the game's directory and of every name in AccessedNames. gameDir is "" if the
// game is not on disk.
func (f *FS) ListInputPaths() (gameDir string, inputPaths []string) {
	if gameDir, _ = f.GetDiskPaths(); gameDir == "" {
		return "", nil
	}
	for _, name := range f.AccessedNames() {
		inputPaths = append(inputPaths, filepath.Join(gameDir, filepath.FromSlash(name)))
	}
	return gameDir, inputPaths
}

// GetDiskPaths returns the absolute paths of the game's directory and of its root, or "" for a game that is not on disk.
func (f *FS) GetDiskPaths() (gameDir, root string) {
	if f.disk == nil {
		return "", ""
	}
	return filepath.Join(f.disk.path, filepath.FromSlash(f.dir)), f.disk.path
}
