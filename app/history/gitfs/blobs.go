package gitfs

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"punchboard/internal/cache"
	"punchboard/internal/limits"
)

// A blobReader reads blobs through one `git cat-file` process. It is safe for concurrent use.
type blobReader struct {
	repo repository

	mu        sync.Mutex
	process   *exec.Cmd
	requests  io.WriteCloser
	responses *bufio.Reader
}

var errNoBlob = errors.New("its blob is missing from this clone")

func (b *blobReader) readBlob(objectID string) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process == nil {
		if err := b.startProcess(); err != nil {
			return nil, err
		}
	}
	fmt.Fprintln(b.requests, objectID) // a write error surfaces as an invalid response
	header, _ := b.responses.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, objectID+" blob %d", &size); err != nil {
		return nil, errNoBlob
	}
	if size > limits.MaxFileBytes {
		_, _ = b.responses.Discard(size + 1)
		return nil, errors.New("the blob exceeds the file size limit")
	}
	data := make([]byte, size+1) // includes the trailing newline
	_, err := io.ReadFull(b.responses, data)
	return data[:size], err
}

func (b *blobReader) startProcess() error {
	process := b.repo.newCommand("cat-file", "--batch")
	requests, errIn := process.StdinPipe()
	responses, errOut := process.StdoutPipe()
	if err := errors.Join(errIn, errOut, process.Start()); err != nil {
		return err
	}
	b.process, b.requests, b.responses = process, requests, bufio.NewReader(responses)
	return nil
}

func (b *blobReader) stopProcess() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		b.requests.Close()
		_ = b.process.Wait() // all responses have been read
		b.process = nil
	}
}

var lfsPointerPattern = cache.CompileRegexpLazily(`^version https://git-lfs\.github\.com/spec/v1\noid sha256:([0-9a-f]{64})\n`)

// readContent returns the blob or, if it is a Git LFS pointer, the file that it references.
func (b *blobReader) readContent(objectID string) ([]byte, error) {
	data, err := b.readBlob(objectID)
	pointer := lfsPointerPattern().FindSubmatch(data)
	if err != nil || pointer == nil {
		return data, err
	}
	gitDir, err := b.repo.readOutputLine("rev-parse", "--path-format=absolute", "--git-common-dir")
	if err != nil {
		return nil, err
	}
	id := string(pointer[1])
	lfsFile, err := os.Open(filepath.Join(gitDir, "lfs", "objects", id[:2], id[2:4], id))
	if err != nil {
		return nil, errors.New("its Git LFS object has not been fetched")
	}
	defer lfsFile.Close()
	return io.ReadAll(io.LimitReader(lfsFile, limits.MaxFileBytes+1))
}
