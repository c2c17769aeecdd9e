package edit

import (
	"bytes"
	"errors"
	"path"
	"slices"

	"punchboard/internal/gamefs"
)

// A transaction holds the files of one request in memory until commit.
type transaction struct {
	workspace *Workspace
	source    *gamefs.FS
	versions  map[string]string
	files     []*workingFile
}

// A workingFile's contents are nil if it does not exist.
type workingFile struct {
	name            string
	original, data  []byte
	expectedVersion string
	isStale         bool      // the client's version is not the one on disk
	document        *document // if set, its text supersedes data
}

func runTransaction[T any](w *Workspace, versions map[string]string, run func(*transaction) (T, error)) (result T, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	source, err := gamefs.Open(w.directory, w.root)
	if err != nil {
		return result, err
	}
	defer source.Close()
	t := &transaction{workspace: w, source: source, versions: map[string]string{}}
	for name, version := range versions {
		t.versions[t.resolveName(name)] = version
	}
	return run(t)
}

func hasCode(err error, code ErrorCode) bool {
	editErr, isEditErr := errors.AsType[*Error](err)
	return isEditErr && editErr.Code == code
}

// resolveName returns name in the letter case of its existing directories and file.
func (t *transaction) resolveName(name string) string {
	name = t.source.GetCanonicalName(name)
	if directory := path.Dir(name); directory != path.Dir(directory) && t.source.IsMissing(name) {
		return path.Join(t.resolveName(directory), path.Base(name))
	}
	return name
}

func (t *transaction) readDisk(name string) ([]byte, error) {
	if t.source.IsMissing(name) {
		return nil, nil
	}
	data, diagnostic := t.source.ReadFile(name, GetSizeLimit(name), nil)
	if diagnostic != nil {
		return nil, convertDiagnostic(CodeForbidden, diagnostic)
	}
	return data, nil
}

// loadFile returns the working copy of name. A stale file starts from the client's version, so that the conflict can show the
// text that the client intended.
func (t *transaction) loadFile(name string) (*workingFile, error) {
	name = t.resolveName(name)
	if i := slices.IndexFunc(t.files, func(f *workingFile) bool { return f.name == name }); i >= 0 {
		return t.files[i], nil
	}
	if getFileKind(name) == "" {
		return nil, checkFileName(name)
	}
	data, err := t.readDisk(name)
	if err != nil {
		return nil, err
	}
	f := &workingFile{name: name, original: data, expectedVersion: t.versions[name]}
	f.isStale = f.expectedVersion != "" && f.expectedVersion != computeVersion(data)
	if retained := t.workspace.retainedContents[f.expectedVersion]; f.isStale && retained != nil {
		f.original = retained
	}
	f.data, t.files = f.original, append(t.files, f)
	return f, nil
}

func (t *transaction) loadText(name string) (*workingFile, string, error) {
	f, err := t.loadFile(name)
	switch {
	case err != nil:
		return nil, "", err
	case !getFileKind(f.name).isText():
		return nil, "", newErrorf(CodeInvalid, "%q is not a text file", f.name)
	case f.data == nil:
		return nil, "", newErrorf(CodeNotFound, "file %q not found", f.name)
	case f.document != nil:
		return f, f.document.text, nil
	}
	source, diagnostic := gamefs.DecodeText(f.name, f.data)
	if diagnostic != nil {
		return nil, "", convertDiagnostic(CodeReadOnly, diagnostic)
	}
	return f, source.Text, nil
}

func (t *transaction) loadDocument(name string) (*document, error) {
	f, text, err := t.loadText(name)
	if err != nil {
		return nil, err
	}
	if getFileKind(f.name) != KindTOML {
		return nil, newErrorf(CodeInvalid, "%q is not a TOML file", f.name)
	}
	if f.document != nil {
		return f.document, nil
	}
	if parsed := t.workspace.parsedDocuments[f.name]; parsed == nil || parsed.text != text {
		if t.workspace.parsedDocuments[f.name], err = parseDocument(f.name, text); err != nil {
			return nil, err
		}
	}
	f.document = new(*t.workspace.parsedDocuments[f.name]) // a splice replaces the copy's fields, and changes nothing that they share
	return f.document, nil
}

func (f *workingFile) setText(text string) error {
	encoded, err := encodeText(text, f.original)
	f.data, f.document = append([]byte{}, encoded...), nil
	return err
}

func (t *transaction) applyOperation(o Operation) error {
	switch o.Type {
	case OpSet, OpCreate, OpInsert, OpAppend, OpDelete, OpMove, OpDuplicate, OpGroup, OpUngroup:
		return t.applyTOMLOperation(o)
	case OpSetCells, OpPaste, OpInsertRows, OpDeleteRows, OpReorderRows, OpAddColumn:
		return t.applyTableOperation(o)
	case OpPaintMap:
		return t.paintMap(o)
	case OpSetText:
		f, err := t.loadFile(o.File)
		if err == nil && (f.data != nil || !getFileKind(f.name).isText()) {
			_, _, err = t.loadText(o.File)
		}
		if err != nil {
			return err
		}
		source, diagnostic := gamefs.DecodeText(f.name, []byte(o.Text))
		if diagnostic != nil {
			return convertDiagnostic(CodeInvalid, diagnostic)
		}
		return f.setText(source.Text)
	}
	return newErrorf(CodeInvalid, "unknown operation type %q", o.Type)
}

// preferConflict replaces err with a conflict if the operation ran on content that the client has not seen.
func (t *transaction) preferConflict(err error) error {
	var conflicts []Conflict
	for _, f := range t.files {
		if f.isStale && computeVersion(f.original) != f.expectedVersion {
			conflicts = append(conflicts, t.newConflict(f.name, f.original, nil))
		}
	}
	if conflicts == nil {
		return err
	}
	return newConflictError(conflicts)
}

func (t *transaction) commit(label, mergeKey string) (Result, error) {
	var changes []fileChange
	for _, f := range t.files {
		if f.document != nil {
			t.workspace.parsedDocuments[f.name] = f.document
			if err := f.setText(f.document.text); err != nil {
				return Result{}, err
			}
		}
		switch {
		case bytes.Equal(f.data, f.original) && (f.data == nil) == (f.original == nil):
			continue
		case int64(len(f.data)) > GetSizeLimit(f.name):
			return Result{}, NewSizeError(f.name)
		}
		changes = append(changes, fileChange{f.name, f.expectedVersion, f.original, f.data})
	}
	if err := t.writeChanges(changes); err != nil {
		return Result{}, err
	}
	t.workspace.recordChanges(label, mergeKey, changes)
	return t.workspace.newResult(changes), nil
}

// NewSizeError reports that the file name would exceed GetSizeLimit.
func NewSizeError(name string) error {
	return newErrorf(CodeTooLarge, "%q is larger than the limit of %d MB", name, GetSizeLimit(name)>>20)
}

// A fileChange replaces before, which must have expectedVersion, with after.
type fileChange struct {
	name, expectedVersion string
	before, after         []byte
}

// writeChanges checks every version immediately before it writes, and restores the earlier files if a later write fails.
func (t *transaction) writeChanges(changes []fileChange) error {
	var conflicts []Conflict
	for _, change := range changes {
		if _, err := t.workspace.resolveWritablePath(change.name); err != nil {
			return err
		}
		current, err := t.readDisk(change.name)
		if err != nil {
			return err
		}
		if computeVersion(current) != change.expectedVersion || !bytes.Equal(current, change.before) {
			conflicts = append(conflicts, t.newConflict(change.name, current, change.after))
		}
	}
	if conflicts != nil {
		return newConflictError(conflicts)
	}
	for i, change := range changes {
		if err := t.workspace.writeFile(change.name, change.after); err != nil {
			for _, written := range changes[:i] {
				err = errors.Join(err, t.workspace.writeFile(written.name, written.before))
			}
			return err
		}
	}
	return nil
}

func (t *transaction) newConflict(name string, current, proposed []byte) Conflict {
	formatContent := func(data []byte) string {
		if kind := getFileKind(name); kind == KindWorkbook {
			return formatWorkbook(data)
		} else if source, _ := gamefs.DecodeText(name, data); source != nil && kind.isText() {
			return source.Text
		}
		return ""
	}
	return Conflict{File: name, Version: t.workspace.retainContent(current), CurrentText: formatContent(current), ProposedText: formatContent(proposed)}
}

func newConflictError(conflicts []Conflict) error {
	return &Error{Code: CodeConflict, Message: conflicts[0].File + " was changed by another program or tab, so nothing was saved", Conflicts: conflicts}
}
