package edit

import (
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// maxRetainedBytes bounds the earlier file contents from which a conflict's proposed text is computed.
const maxRetainedBytes = 32 << 20

// A Workspace reads and edits one game directory. It is safe for concurrent use.
type Workspace struct {
	directory, root string

	mu                   sync.Mutex
	undoStack, redoStack []*historyRecord
	parsedDocuments      map[string]*document // the last parse of each TOML file
	lastEntryID          int
	retainedContents     map[string][]byte // by version
	retainedVersions     []string          // oldest first
	retainedByteCount    int
}

// Open returns the workspace of the game in directory. root widens what can be read, as in gamefs.Open, but not what can be written.
func Open(directory, root string) (*Workspace, error) {
	absolute, err := filepath.Abs(directory)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	return &Workspace{directory: resolved, root: root, parsedDocuments: map[string]*document{}, retainedContents: map[string][]byte{}}, err
}

// retainContent returns the version of data, and retains data under it.
func (w *Workspace) retainContent(data []byte) string {
	version := computeVersion(data)
	if data == nil || w.retainedContents[version] != nil {
		return version
	}
	for w.retainedByteCount += len(data); w.retainedByteCount > maxRetainedBytes && len(w.retainedVersions) > 0; w.retainedVersions = w.retainedVersions[1:] {
		w.retainedByteCount -= len(w.retainedContents[w.retainedVersions[0]])
		delete(w.retainedContents, w.retainedVersions[0])
	}
	w.retainedContents[version], w.retainedVersions = data, append(w.retainedVersions, version)
	return version
}

// GetSession returns the game's directory and history.
func (w *Workspace) GetSession() Session {
	w.mu.Lock()
	defer w.mu.Unlock()
	return Session{Directory: w.directory, History: w.getHistory()}
}

// ReadText returns the text file name.
func (w *Workspace) ReadText(name string) (TextFile, error) {
	return runTransaction(w, nil, func(t *transaction) (TextFile, error) {
		f, text, err := t.loadText(name)
		if err != nil {
			return TextFile{}, err
		}
		return TextFile{Path: f.name, Text: text, Version: w.retainContent(f.original), ReadOnlyReason: w.getReadOnlyReason(f.name)}, nil
	})
}

// ReadValue returns the value at valuePath in file or, if file is "", in game.toml and its includes.
func (w *Workspace) ReadValue(file string, valuePath Path) (ValueResult, error) {
	return runTransaction(w, nil, func(t *transaction) (ValueResult, error) {
		documents, err := t.loadDocuments(file)
		if err != nil {
			return ValueResult{}, err
		}
		holder, _ := locatePath(documents, valuePath)
		result := ValueResult{File: holder.name, Versions: map[string]string{}}
		if node, depth := findNode(mergeDocuments(documents), valuePath); depth == len(valuePath) {
			result.Value, result.Line = new(convertNode(node)), node.Position().Line
		}
		for _, f := range t.files {
			result.Versions[f.name] = w.retainContent(f.original)
		}
		return result, nil
	})
}

// Apply writes all operations of request as one undo step, or none.
func (w *Workspace) Apply(request Request) (Result, error) {
	return runTransaction(w, request.Versions, func(t *transaction) (Result, error) {
		for _, operation := range request.Operations {
			if err := t.applyOperation(operation); err != nil {
				return Result{}, t.preferConflict(err)
			}
		}
		return t.commit(request.Label, request.MergeKey)
	})
}

// Upload stores an image, font or spreadsheet. It replaces the file name if version is set. Otherwise it reuses a file with the
// same content, or adds a number to a name that is taken.
func (w *Workspace) Upload(name, version string, data []byte) (Result, error) {
	name = gamefs.CleanPath(name)
	if _, err := w.resolveWritablePath(name); err != nil && (version != "" || !hasCode(err, CodeReadOnly)) {
		return Result{}, err
	}
	if kind := getFileKind(name); kind.isText() && kind != KindCSV {
		return Result{}, newErrorf(CodeForbidden, "%q is not an image, a font or a spreadsheet", name)
	}
	if len(data) == 0 {
		return Result{}, newErrorf(CodeInvalid, "%q is empty", name)
	}
	return runTransaction(w, map[string]string{name: version}, func(t *transaction) (Result, error) {
		f, err := t.loadFile(name)
		for number, extension := 2, path.Ext(name); err == nil && version == "" && f.original != nil && string(f.original) != string(data); number++ {
			f, err = t.loadFile(fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), number, extension))
		}
		if err != nil {
			return Result{}, err
		}
		f.data = data
		result, err := t.commit("Upload "+f.name, "")
		result.Path = f.name
		return result, err
	})
}

// convertDiagnostic returns an Error with the location, message and hint of diagnostic.
func convertDiagnostic(code ErrorCode, diagnostic *diag.Diagnostic) error {
	message := diagnostic.Message
	if position := diagnostic.Position(); position.File != "" {
		message = position.String() + ": " + message
	}
	if diagnostic.Hint != "" {
		message += "; " + diagnostic.Hint
	}
	return &Error{Code: code, Message: message}
}
