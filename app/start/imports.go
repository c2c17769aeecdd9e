package start

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	"punchboard/app/edit"
	"punchboard/components/spreadsheet"
	"punchboard/internal/limits"
	"punchboard/layout/asset"
)

// Imports holds dropped files in temporary directories, until a game is made of them. It is safe for concurrent use.
type Imports struct {
	mu   sync.Mutex
	byID map[string]*importDirectory
}

type importDirectory struct {
	path      string
	byteCount int64
}

// getFilePath nests the files, since scaffold also searches the parent of a sheet's directory.
func (d *importDirectory) getFilePath(name string) (string, error) {
	localName, err := filepath.Localize(name)
	if err != nil {
		return "", &edit.Error{Code: edit.CodeForbidden, Message: fmt.Sprintf("%q is not a relative file path", name)}
	}
	return filepath.Join(d.path, "files", localName), nil
}

var errImportNotFound = &edit.Error{Code: edit.CodeNotFound, Message: "the dropped files have expired; drop them again"}

// AddFile stores a spreadsheet or an image in the import with id or, if id is "", in a new one. It returns the import's id.
func (i *Imports) AddFile(id, name string, content io.Reader) (string, error) {
	if _, notSheet := spreadsheet.GetSizeLimit(name, nil); notSheet != nil && !asset.HasImageExtension(name) {
		return "", &edit.Error{Code: edit.CodeForbidden, Message: fmt.Sprintf("%q is not a spreadsheet or an image", name)}
	}
	data, err := io.ReadAll(io.LimitReader(content, edit.GetSizeLimit(name)+1))
	if err != nil {
		return "", err
	}
	if int64(len(data)) > edit.GetSizeLimit(name) {
		return "", edit.NewSizeError(name)
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	if id == "" {
		path, err := os.MkdirTemp("", "punchboard-import-")
		if err != nil {
			return "", err
		}
		if i.byID == nil {
			i.byID = map[string]*importDirectory{}
		}
		id = rand.Text()
		i.byID[id] = &importDirectory{path: path}
	}
	directory := i.byID[id]
	if directory == nil {
		return "", errImportNotFound
	}
	if directory.byteCount += int64(len(data)); directory.byteCount > limits.MaxImportBytes {
		return "", &edit.Error{Code: edit.CodeTooLarge, Message: fmt.Sprintf("the dropped files exceed %d GB", limits.MaxImportBytes>>30)}
	}
	path, err := directory.getFilePath(name)
	if err != nil {
		return "", err
	}
	return id, errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600))
}

func (i *Imports) findFile(id, name string) (string, error) {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.byID[id] == nil {
		return "", errImportNotFound
	}
	return i.byID[id].getFilePath(name)
}

// Close deletes all imports.
func (i *Imports) Close() {
	i.mu.Lock()
	defer i.mu.Unlock()
	for _, directory := range i.byID {
		_ = os.RemoveAll(directory.path) // the system reclaims what remains
	}
	clear(i.byID)
}
