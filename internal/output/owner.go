package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// ownerName is the file that holds the relative path from an output directory to its source directory.
const ownerName = reservedPrefix + "source"

// ReserveDirectory returns preferredDir, or preferredDir-2, -3 and so on if it holds the output of another existing sourceDir.
// release undoes the reservation if nothing was written.
func ReserveDirectory(preferredDir, sourceDir string) (dir string, release func()) {
	for suffix := 1; ; suffix++ {
		if dir = preferredDir; suffix > 1 {
			dir += "-" + strconv.Itoa(suffix)
		}
		createdDirs := listMissingDirectories(dir)
		if !claimDirectory(dir, sourceDir, suffix == 1) {
			continue
		}
		return dir, func() {
			if entries, _ := os.ReadDir(dir); len(entries) == 1 && entries[0].Name() == ownerName {
				os.Remove(filepath.Join(dir, ownerName))
			}
			for _, createdDir := range createdDirs {
				os.Remove(createdDir) // fails unless it is empty
			}
		}
	}
}

// claimDirectory records sourceDir as the owner of dir, unless dir has another. I/O errors are left for Begin to report.
func claimDirectory(dir, sourceDir string, isPreferred bool) bool {
	source, sourceErr := resolvePath(sourceDir)
	mkdirErr := os.MkdirAll(dir, 0o777)
	resolvedDir, dirErr := resolvePath(dir)
	root, openErr := os.OpenRoot(dir)
	if openErr == nil {
		defer root.Close()
	}
	if errors.Join(sourceErr, mkdirErr, dirErr, openErr) != nil {
		return true
	}
	defer lockDirectory(dir)()
	if recorded, err := root.ReadFile(ownerName); err == nil {
		owner := filepath.FromSlash(string(recorded))
		if !filepath.IsAbs(owner) {
			owner = filepath.Join(resolvedDir, owner)
		}
		if ownerInfo, err := os.Stat(owner); err == nil {
			sourceInfo, err := os.Stat(source)
			return err != nil || os.SameFile(ownerInfo, sourceInfo)
		}
	} else if entries, _ := fs.ReadDir(root.FS(), "."); !isPreferred && len(entries) > 0 {
		return false
	}
	if relative, err := filepath.Rel(resolvedDir, source); err == nil { // there is none between two drives
		source = relative
	}
	_ = WriteFile(filepath.Join(dir, ownerName), []byte(filepath.ToSlash(source)))
	return true
}
