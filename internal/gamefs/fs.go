// Package gamefs provides read access that is confined to a game's directory.
package gamefs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"punchboard/internal/diag"
)

// An FS reads a game's directory. Names are relative and case-insensitive, with / or \ as the separator. It is safe for
// concurrent use. It caches directory listings, so open a new one for each build.
type FS struct {
	fsys fs.FS
	dir  string    // the game directory inside fsys
	disk *diskRoot // nil unless fsys is a real directory

	mu       sync.Mutex
	listings map[string]*directoryListing
	accessed map[string]bool
	embedded sync.Map // name → *zip.File
}

// Open opens the game in dir, with access confined to root. An empty root means dir.
func Open(dir, root string) (*FS, error) {
	gameDir, err := resolveDirectory(dir)
	if err != nil {
		return nil, err
	}
	rootDir := gameDir
	if root != "" {
		if rootDir, err = resolveDirectory(root); err != nil {
			return nil, err
		}
	}
	d := &diskRoot{path: rootDir}
	relativeDir, ok := d.toRelativePath(gameDir)
	if !ok {
		return nil, fmt.Errorf("--root must be a directory that contains the game, and %s is not inside %s", dir, root)
	}
	if d.root, err = os.OpenRoot(rootDir); err != nil {
		return nil, fmt.Errorf("can't open directory %s: %w", dir, unwrapPathError(err))
	}
	f := New(d.root.FS(), relativeDir)
	f.disk = d
	return f, nil
}

// New returns the game at dir ("." or deeper) inside fsys.
func New(fsys fs.FS, dir string) *FS {
	return &FS{fsys: fsys, dir: path.Clean(dir), listings: map[string]*directoryListing{}, accessed: map[string]bool{}}
}

// Close releases the directory handle.
func (f *FS) Close() error {
	if f.disk == nil {
		return nil
	}
	return f.disk.root.Close()
}

// ReadFile returns the content of a file of at most maxBytes. Diagnostics are reported at location.
func (f *FS) ReadFile(name string, maxBytes int64, location diag.Location) ([]byte, *diag.Diagnostic) {
	open, info, err := f.resolveFile(name)
	switch {
	case err != nil:
		return nil, newReadError(name, err, location)
	case info.IsDir():
		return nil, diag.Errorf(diag.CodeFileUnreadable, location, "%q is a directory, not a file", CleanPath(name))
	case !info.Mode().IsRegular():
		return nil, diag.Errorf(diag.CodeFileUnreadable, location, "%q is not an ordinary file", CleanPath(name))
	case info.Size() > maxBytes:
		return nil, newTooLargeError(name, maxBytes, location)
	}
	file, err := open()
	if err != nil {
		return nil, newReadError(name, err, location)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, maxBytes+1)); err != nil {
		return nil, newReadError(name, err, location)
	}
	if int64(data.Len()) > maxBytes {
		return nil, newTooLargeError(name, maxBytes, location)
	}
	return data.Bytes(), nil
}

// ListFiles returns the sorted names of the non-hidden files in dir, or nil if dir does not exist.
func (f *FS) ListFiles(dir string) []string { return f.listNames(dir, false) }

// ListDirectories returns the sorted names of the non-hidden directories in dir.
func (f *FS) ListDirectories(dir string) []string { return f.listNames(dir, true) }

func (f *FS) listNames(dir string, isDir bool) []string {
	resolved, info, err := f.resolveName(dir)
	if err != nil || !info.IsDir() {
		return nil
	}
	var names []string
	for _, entry := range f.getListing(resolved).entries {
		if entry.IsDir() == isDir && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Stat returns information on a file or directory, and false if it is inaccessible.
func (f *FS) Stat(name string) (fs.FileInfo, bool) {
	_, info, err := f.resolveFile(name)
	return info, err == nil
}

// GetCanonicalName returns name as stored on disk, or CleanPath(name) if the file does not exist.
func (f *FS) GetCanonicalName(name string) string {
	if resolved, err := f.resolvePath(name); err == nil {
		return f.toGameRelative(resolved)
	}
	return CleanPath(name)
}

// AccessedNames returns every requested name, existing or not, in both its requested and its on-disk spelling.
func (f *FS) AccessedNames() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.accessed))
}

func (f *FS) recordAccess(resolved string) {
	name := f.toGameRelative(resolved)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.accessed[name] = true
}

// toGameRelative turns a path inside fsys into a name relative to the game.
func (f *FS) toGameRelative(resolved string) string {
	name, _ := filepath.Rel(filepath.FromSlash(f.dir), filepath.FromSlash(resolved)) // both are inside fsys
	return filepath.ToSlash(name)
}

// CleanPath returns the shortest equivalent of name, with forward slashes.
func CleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func newTooLargeError(name string, maxBytes int64, location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, location, "%q is larger than the limit of %.3g MB", CleanPath(name), float64(maxBytes)/(1<<20))
}

func newReadError(name string, err error, location diag.Location) *diag.Diagnostic {
	var missing *missingError
	var ambiguous *ambiguousNameError
	switch name = CleanPath(name); {
	case errors.Is(err, errOutside):
		return diag.Errorf(diag.CodeFileOutsideGame, location, "%q is outside the game directory", name).
			WithHint("copy it into the game directory, or allow a directory that contains both with --root")
	case errors.Is(err, errLinkOutside):
		return diag.Errorf(diag.CodeFileOutsideGame, location, "%q is a link to a path outside the game directory", name).
			WithHint("copy it into the game directory, or allow a directory that contains both with --root")
	case errors.As(err, &missing):
		return diag.Errorf(diag.CodeFileNotFound, location, "file %q not found", name).WithHint(missing.formatHint())
	case errors.As(err, &ambiguous):
		return diag.Errorf(diag.CodeFileAmbiguous, location, "%q could mean %q or %q", name, ambiguous.names[0], ambiguous.names[1]).
			WithHint("rename one of them: on Windows and macOS they are the same file")
	}
	return diag.Errorf(diag.CodeFileUnreadable, location, "can't read %q: %v", name, unwrapPathError(err))
}

// unwrapPathError strips the operation and path from err.
func unwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
