package gitfs

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const maxSymlinks = 40

// A tree is an fs.FS over one directory of a commit. Blobs are read lazily.
type tree struct {
	entries     map[string]*entry
	blobReaders []*blobReader // one for the repository and one per submodule
	// missingSubmodule is the path of a submodule that was accessed, and whose commit is unavailable.
	missingSubmodule atomic.Pointer[string]
}

// An entry is a file, symlink or directory. It implements fs.FileInfo.
type entry struct {
	name, objectID string
	mode           fs.FileMode
	size           int64
	children       []fs.DirEntry
	blobs          *blobReader
	isMissing      bool // a submodule whose commit is unavailable
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Size() int64        { return e.size }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) Sys() any           { return nil }

func readTree(repo repository, commit, rootDir string) (*tree, error) {
	t := &tree{entries: map[string]*entry{".": {name: ".", mode: fs.ModeDir}}}
	return t, t.addCommit(repo, commit, rootDir, ".")
}

// addCommit adds the files in the directory rootDir of commit to the directory destination of the tree.
func (t *tree) addCommit(repo repository, commit, rootDir, destination string) error {
	listing, err := repo.runCommand("ls-tree", "-r", "-l", "-z", "--full-tree", commit, "--", rootDir)
	if err != nil {
		return err
	}
	reader := &blobReader{repo: repo}
	t.blobReaders = append(t.blobReaders, reader)
	for line := range strings.SplitSeq(string(listing), "\x00") {
		metadata, repoPath, _ := strings.Cut(line, "\t")
		name := repoPath
		if rootDir != "." {
			name = strings.TrimPrefix(name, rootDir+"/")
		}
		switch fields := strings.Fields(metadata); {
		case len(fields) != 4 || !fs.ValidPath(name):
		case fields[1] == "commit" && repoPath != rootDir:
			t.addSubmodule(repo, fields[2], repoPath, path.Join(destination, name))
		case fields[1] == "blob":
			e := &entry{objectID: fields[2], blobs: reader}
			if e.size, _ = strconv.ParseInt(fields[3], 10, 64); fields[0] == "120000" {
				e.mode = fs.ModeSymlink
			}
			t.addEntry(path.Join(destination, name), e)
		}
	}
	return nil
}

func (t *tree) addEntry(name string, e *entry) {
	parent := path.Dir(name)
	if t.entries[parent] == nil {
		t.addEntry(parent, &entry{mode: fs.ModeDir})
	}
	e.name, t.entries[name] = path.Base(name), e
	t.entries[parent].children = append(t.entries[parent].children, fs.FileInfoToDirEntry(e))
}

// findEntry resolves name, following the symlinks that stay inside the tree.
func (t *tree) findEntry(name string) (*entry, error) {
	currentPath, segments := ".", strings.Split(name, "/")
	for symlinkCount := 0; len(segments) > 0; {
		nextPath := path.Join(currentPath, segments[0])
		e := t.entries[nextPath]
		if segments = segments[1:]; e == nil {
			return nil, fs.ErrNotExist
		}
		if e.isMissing {
			t.missingSubmodule.Store(&nextPath)
		}
		if e.mode != fs.ModeSymlink {
			currentPath = nextPath
			continue
		}
		target, err := e.blobs.readBlob(e.objectID)
		if err != nil {
			return nil, err
		}
		if symlinkCount++; symlinkCount > maxSymlinks || path.IsAbs(string(target)) {
			return nil, errors.New("it is a link that can't be followed in git")
		}
		segments = append(strings.Split(string(target), "/"), segments...)
	}
	return t.entries[currentPath], nil
}

func (t *tree) Stat(name string) (fs.FileInfo, error) {
	e, err := t.findEntry(name)
	if err != nil {
		return nil, err
	}
	return e, nil
}

func (t *tree) ReadDir(name string) ([]fs.DirEntry, error) {
	e, err := t.findEntry(name)
	if err != nil {
		return nil, err
	}
	return slices.SortedFunc(slices.Values(e.children), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) }), nil
}

func (t *tree) Open(name string) (fs.File, error) {
	e, err := t.findEntry(name)
	if err != nil {
		return nil, err
	}
	var data []byte
	if !e.IsDir() {
		data, err = e.blobs.readContent(e.objectID)
	}
	return file{bytes.NewReader(data), e}, err
}

type file struct {
	io.Reader
	entry *entry
}

func (f file) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f file) Close() error               { return nil }
