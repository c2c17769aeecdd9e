package components

import (
	"slices"
	"strings"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// MainFile is the entry file of every game. Format is the newest supported format version.
const (
	MainFile = "game.toml"
	Format   = 1
)

// A fileReader merges game.toml and its transitive includes.
type fileReader struct {
	files          *gamefs.FS
	diagnostics    *diag.List
	root           *tomltree.Node
	seen           map[string]bool
	byteCount      int
	hasFatalError  bool
	hasSchemaError bool // True if a key or type fails schema validation.
}

// readFiles returns the merged TOML tree, or nil after a fatal error. isValid reports whether it passes schema validation.
func readFiles(files *gamefs.FS, diagnostics *diag.List) (root *tomltree.Node, isValid bool) {
	r := fileReader{files: files, diagnostics: diagnostics, seen: map[string]bool{}}
	if r.readFile(MainFile, nil, nil); r.hasFatalError {
		return nil, false
	}
	return r.root, !r.hasSchemaError
}

func (r *fileReader) reportIfError(diagnostic *diag.Diagnostic) bool {
	r.diagnostics.AddDiagnostics(diagnostic)
	r.hasFatalError = r.hasFatalError || diagnostic != nil
	return diagnostic == nil
}

func (r *fileReader) readFile(rawPath string, includeLocation diag.Location, includeStack []string) {
	name := r.files.GetCanonicalName(gamefs.CleanPath(rawPath))
	if i := slices.Index(includeStack, name); i >= 0 {
		r.reportIfError(diag.Errorf(diag.CodeCircularReference, includeLocation, "%s includes itself", name).WithHint(strings.Join(includeStack[i:], " → ") + " → " + name))
		return
	}
	if r.seen[name] || len(r.seen) > limits.MaxIncludes || r.byteCount > limits.MaxTOMLBytes {
		return
	}
	if r.seen[name] = true; len(r.seen) > limits.MaxIncludes {
		r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, includeLocation, "the game includes more than %d files, which is the limit", limits.MaxIncludes))
		return
	}
	source, diagnostic := r.files.ReadText(rawPath, includeLocation)
	if !r.reportIfError(diagnostic) {
		return
	}
	if r.byteCount += len(source.Text); r.byteCount > limits.MaxTOMLBytes {
		r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, source, "the game's TOML files are larger than the limit of %d MB together", limits.MaxTOMLBytes>>20).
			WithHint("move long lists of items into a spreadsheet"))
		return
	}
	file, diagnostic := tomltree.Parse(source)
	if !r.reportIfError(diagnostic) || !r.reportIfError(checkFormatVersion(file.Get("format"))) {
		return
	}
	if !schema.Game.ValidateRecord(file, r.diagnostics) {
		// An invalid top-level key is fatal, since a missing section would cause cascading errors.
		r.hasSchemaError = true
		r.hasFatalError = r.hasFatalError || !schema.Game.HasValidDirectKeys(file)
	}
	r.mergeFile(file.RemoveKey("include").RemoveKey("format"))
	for _, include := range file.Get("include").Entries() {
		if include.Kind() == tomltree.String {
			r.readFile(include.Text(), include, append(slices.Clip(includeStack), name))
		}
	}
}

func (r *fileReader) mergeFile(file *tomltree.Node) {
	if r.root == nil {
		r.root = file
		return
	}
	if r.root.Get("checks") != nil && file.Get("checks") != nil {
		r.root, file = r.root.AppendToList("checks", file.Get("checks")), file.RemoveKey("checks")
	}
	r.root = tomltree.Merge(r.root, file, func(key string, first, second diag.Location) {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateKey, second, "%q is set twice: here and at %s", key, first.Position()).WithHint("delete one of them"))
	})
}

func checkFormatVersion(n *tomltree.Node) *diag.Diagnostic {
	switch format, ok := n.Number(); {
	case !ok || format == Format:
		return nil
	case format > Format:
		return diag.Errorf(diag.CodeFormatUnsupported, n, "this game is in format %s, which needs a newer Punchboard", n.Text())
	}
	return diag.Errorf(diag.CodeFormatUnsupported, n, "unknown format %s", n.Text()).WithHint("write format = 1, or leave it out")
}
