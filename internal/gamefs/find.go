package gamefs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"punchboard/internal/diag"
)

var (
	errOutside     = errors.New("outside the game directory")
	errLinkOutside = errors.New("a link to outside the game directory")
)

// missingError records the first path segment that matches no entry.
type missingError struct {
	before, part, after string
	siblings            *directoryListing
	findSubdir          func() string // returns a sibling directory that contains part, or ""
}

func (e *missingError) Error() string { return "no such file" }

func (e *missingError) formatHint() string {
	getStem := func(name string) string { return FoldCase(strings.TrimSuffix(name, path.Ext(name))) }
	nearest, requested := "", getStem(e.part)
	names := make([]string, len(e.siblings.entries))
	for i, entry := range e.siblings.entries {
		names[i] = entry.Name()
		// Match the same stem with another extension, or with a second one that Windows hides.
		if s := getStem(names[i]); nearest == "" && (s == requested || s == FoldCase(e.part)) {
			nearest = names[i]
		}
	}
	if nearest == "" {
		if subdir := e.findSubdir(); subdir != "" {
			nearest = path.Join(subdir, e.part)
		}
	}
	if nearest == "" {
		nearest = diag.FindNearestName(e.part, names)
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", path.Join(e.before, nearest, e.after))
}

// ambiguousNameError reports a name that matches several files, none exactly.
type ambiguousNameError struct{ names []string }

func (e *ambiguousNameError) Error() string { return "several files have this name" }

// FoldCase normalizes letter case and Unicode form, as Windows and macOS do when they compare file names.
func FoldCase(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// resolveName returns the path of name inside fsys. It matches each segment against the directory listing, so the result is
// platform-independent.
func (f *FS) resolveName(name string) (string, fs.FileInfo, error) {
	resolved, err := f.resolvePath(name)
	if err != nil {
		return "", nil, err
	}
	info, err := fs.Stat(f.fsys, resolved)
	return resolved, info, err
}

// resolvePath is resolveName from the cached listings alone.
func (f *FS) resolvePath(name string) (string, error) {
	requested, ok := f.toFSPath(CleanPath(name))
	if !ok {
		return "", errOutside
	}
	f.recordAccess(requested)
	resolved, parts := ".", strings.Split(requested, "/")
	for i, part := range parts {
		if part == "." {
			break
		}
		dirListing := f.getListing(resolved)
		if dirListing.err != nil {
			return "", dirListing.err
		}
		names := dirListing.byFoldedName[FoldCase(part)]
		switch {
		case len(names) == 0:
			return "", &missingError{f.toGameRelative(resolved), part, path.Join(parts[i+1:]...), dirListing, func() string { return f.findSubdirContaining(resolved, part) }}
		case len(names) == 1:
			part = names[0]
		case !slices.Contains(names, part):
			return "", &ambiguousNameError{names}
		}
		resolved = path.Join(resolved, part)
		f.recordAccess(path.Join(resolved, path.Join(parts[i+1:]...)))
		if dirListing.links[part] && f.disk != nil {
			var err error
			if resolved, err = f.disk.resolveSymlink(resolved); err != nil {
				return "", err
			}
		}
	}
	f.recordAccess(resolved)
	return resolved, nil
}

// findSubdirContaining returns the subdirectory of dir that contains name, or "".
func (f *FS) findSubdirContaining(dir, name string) string {
	for _, entry := range f.getListing(dir).entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && f.getListing(path.Join(dir, entry.Name())).byFoldedName[FoldCase(name)] != nil {
			return entry.Name()
		}
	}
	return ""
}

// toFSPath converts a cleaned name to a path inside fsys. It returns false if name is outside.
func (f *FS) toFSPath(name string) (string, bool) {
	hasDrive := len(name) > 2 && name[1:3] == ":/"
	if path.IsAbs(name) || hasDrive {
		if f.disk == nil {
			return "", false
		}
		return f.disk.toRelativePath(filepath.FromSlash(name))
	}
	joined := path.Join(f.dir, name)
	return joined, joined != ".." && !strings.HasPrefix(joined, "../")
}

type directoryListing struct {
	entries      []fs.DirEntry // sorted by name
	byFoldedName map[string][]string
	links        map[string]bool
	err          error
}

func (f *FS) getListing(dir string) *directoryListing {
	f.mu.Lock()
	defer f.mu.Unlock()
	if l := f.listings[dir]; l != nil {
		return l
	}
	l := &directoryListing{byFoldedName: map[string][]string{}, links: map[string]bool{}}
	f.listings[dir] = l
	// Stat first, because opening a named pipe blocks indefinitely.
	if info, err := fs.Stat(f.fsys, dir); err != nil || !info.IsDir() {
		return l
	}
	l.entries, l.err = fs.ReadDir(f.fsys, dir)
	for _, entry := range l.entries {
		key := FoldCase(entry.Name())
		l.byFoldedName[key] = append(l.byFoldedName[key], entry.Name())
		if entry.Type()&fs.ModeSymlink != 0 {
			l.links[entry.Name()] = true
		}
	}
	return l
}

// diskRoot is the directory that confines a game. Every read goes through root, which enforces the confinement.
type diskRoot struct {
	root *os.Root
	path string // absolute, with symbolic links resolved
}

func (d *diskRoot) toRelativePath(absolute string) (string, bool) {
	name, err := filepath.Rel(d.path, absolute)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// resolveSymlink resolves link, because os.Root rejects absolute targets even inside the root.
func (d *diskRoot) resolveSymlink(link string) (string, error) {
	target, err := filepath.EvalSymlinks(filepath.Join(d.path, filepath.FromSlash(link)))
	if err != nil {
		return "", errors.New("it is a broken symbolic link")
	}
	if name, ok := d.toRelativePath(target); ok {
		return name, nil
	}
	return "", errLinkOutside
}

func resolveDirectory(dir string) (string, error) {
	absolute, err := filepath.Abs(dir)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return "", fmt.Errorf("can't open directory %s: %w", dir, unwrapPathError(err))
	}
	if info, err := os.Stat(absolute); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a directory", dir)
	}
	return absolute, nil
}
