// Package output writes a build's files atomically.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"punchboard/internal/gamefs"
)

// A Batch stages files for an output directory, which is unchanged until Commit.
type Batch struct {
	dir         string
	createdDirs []string // created by BeginBatch, deepest first
	root        *os.Root
	staging     *stagingArea
	displaced   []string
	inputs      inputGuard
	rename      func(from, to string) error // within root

	fullNames map[string]string // see MarkPartial
	preserved []string

	stateMutex sync.RWMutex // read-locked by writers; write-locked by Commit and Abort
	isClosed   bool

	mu         sync.Mutex
	files      manifest
	claimed    map[string]string // keyed by case-folded name
	stagedDirs map[string]bool
	writeErr   error
}

var errClosed = errors.New("the output has already been finished")

// BeginBatch starts a batch for dir, which need not exist.
func BeginBatch(dir string) (*Batch, error) {
	b := &Batch{dir: dir, files: manifest{}, claimed: map[string]string{}, stagedDirs: map[string]bool{}}
	b.createdDirs = listMissingDirectories(dir)
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		b.root, err = os.OpenRoot(dir)
	}
	if err == nil {
		b.rename = b.root.Rename
		b.staging, err = newStaging(b.root)
	}
	if err != nil {
		b.Abort()
		return nil, newWriteError(dir, err)
	}
	return b, nil
}

func listMissingDirectories(dir string) []string {
	var missing []string
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

var bufferPool = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 64<<10) }}

// WriteFile stages one file, whose name has forward slashes. It is safe for concurrent use. An error from writeContent is
// returned unwrapped. After any error the batch can't be committed.
func (b *Batch) WriteFile(name string, writeContent func(io.Writer) error) error {
	b.stateMutex.RLock()
	defer b.stateMutex.RUnlock()
	if b.isClosed {
		return errClosed
	}
	var checksum fileChecksum
	err := b.claimName(name)
	if err == nil {
		checksum, err = b.stageFile(name, writeContent)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if err != nil {
		b.writeErr = err
		return err
	}
	b.files[name] = manifestEntry{fileChecksum: checksum}
	return nil
}

// claimName reserves name and creates its directory in the staging area.
func (b *Batch) claimName(name string) error {
	if !isValidName(name) {
		return fmt.Errorf("%q can't be the name of a file in %s", name, b.dir)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	key := gamefs.FoldCase(name)
	if other, isClaimed := b.claimed[key]; isClaimed {
		return fmt.Errorf("%q and %q would be the same file in %s: rename one of them", min(name, other), max(name, other), b.dir)
	}
	b.claimed[key] = name
	if dir := path.Dir(name); !b.stagedDirs[dir] {
		if err := b.root.MkdirAll(b.staging.getStagedPath(dir), 0o777); err != nil {
			return newWriteError(b.getOutputPath(dir), err)
		}
		b.stagedDirs[dir] = true
	}
	return nil
}

func (b *Batch) stageFile(name string, writeContent func(io.Writer) error) (fileChecksum, error) {
	file, err := b.root.OpenFile(b.staging.getStagedPath(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fileChecksum{}, newWriteError(b.getOutputPath(name), err)
	}
	var checksum fileChecksum
	buffer := bufferPool.Get().(*bufio.Writer)
	defer bufferPool.Put(buffer)
	buffer.Reset(io.MultiWriter(file, &checksum))
	writeErr := writeContent(buffer)
	// Flush reports any earlier write error, even one that writeContent ignored.
	if err := errors.Join(buffer.Flush(), file.Close()); err != nil {
		return fileChecksum{}, newWriteError(b.getOutputPath(name), err)
	}
	return checksum, writeErr
}

// Abort discards the batch and leaves the directory unchanged. It is a no-op after Commit, so it can be deferred.
func (b *Batch) Abort() {
	b.stateMutex.Lock()
	defer b.stateMutex.Unlock()
	b.releaseResources()
}

func (b *Batch) releaseResources() {
	if b.isClosed {
		return
	}
	b.isClosed = true
	if b.staging != nil {
		b.staging.removeAll()
	}
	if b.root != nil {
		b.root.Close()
	}
	for _, dir := range b.createdDirs {
		os.Remove(dir) // fails unless it is empty
	}
}

func (b *Batch) getOutputPath(name string) string {
	return filepath.Join(b.dir, filepath.FromSlash(name))
}

// isValidName reports whether name is local on every platform and lacks the reserved prefix.
func isValidName(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, "\\:\x00") &&
		!strings.HasPrefix(gamefs.FoldCase(name), reservedPrefix)
}

// newWriteError wraps err without its system call or staging path.
func newWriteError(name string, err error) error {
	if wrapped, ok := errors.AsType[*fs.PathError](err); ok {
		err = wrapped.Err
	} else if wrapped, ok := errors.AsType[*os.LinkError](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("can't write %s: %w", name, err)
}
