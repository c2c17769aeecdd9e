// Package pull refreshes a game's spreadsheets from the web.
package pull

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/output"
)

// A Source is a spreadsheet that names a url.
type Source struct {
	URL      string
	File     string // relative to the game directory
	Sheet    string // the tab that the user chose, or ""
	Name     string // the component, whose name is the default tab
	Location diag.Location

	Header spreadsheet.HeaderOptions

	// AllowLocal permits loopback and private addresses. Games are untrusted, so only the command line can set it.
	AllowLocal bool

	transport http.RoundTripper // nil selects guardedTransport
}

// A Result describes the effect of Refresh.
type Result struct {
	IsChanged  bool
	BackupPath string // of the replaced file, relative to the game's directory; "" if there was none
}

// Refresh downloads s into the game directory dir. If diagnostic is not nil, the existing file is unchanged.
func Refresh(ctx context.Context, dir string, s Source) (result Result, diagnostic *diag.Diagnostic) {
	files, err := gamefs.Open(dir, "")
	if err != nil {
		return result, diag.Errorf(diag.CodePullFailed, s.Location, "%v", err)
	}
	defer files.Close()
	if s.File, diagnostic = s.resolveTargetPath(files, dir); diagnostic != nil {
		return result, diagnostic
	}
	maxBytes, diagnostic := spreadsheet.GetSizeLimit(s.File, s.Location)
	if diagnostic != nil {
		return result, diagnostic
	}
	data, diagnostic := s.downloadFile(ctx, maxBytes)
	if diagnostic != nil {
		return result, diagnostic
	}
	previous, _ := files.ReadFile(s.File, maxBytes, nil)
	if diagnostic = s.validateDownload(data, previous); diagnostic != nil || bytes.Equal(previous, data) {
		return result, diagnostic
	}
	backupPath, err := backUpFile(dir, s.File)
	if err != nil {
		return result, s.newRefreshError("its backup can't be written: %v", err)
	}
	if err := output.WriteFile(filepath.Join(dir, filepath.FromSlash(s.File)), data); err != nil {
		return result, diag.Errorf(diag.CodePullFailed, s.Location, "%v", err)
	}
	return Result{IsChanged: true, BackupPath: backupPath}, nil
}

// getExtension returns the lower-case extension of s.File, without the dot.
func (s Source) getExtension() string {
	return strings.ToLower(strings.TrimPrefix(path.Ext(s.File), "."))
}

func (s Source) isWorkbook() bool { return s.getExtension() == "xlsx" || s.getExtension() == "ods" }

// resolveTargetPath returns the path to write, with on-disk letter case and symbolic links resolved.
func (s Source) resolveTargetPath(files *gamefs.FS, dir string) (string, *diag.Diagnostic) {
	declared := gamefs.CleanPath(s.File)
	s.File = files.GetCanonicalName(path.Join(files.GetCanonicalName(path.Dir(declared)), path.Base(declared)))
	root, err := os.OpenRoot(dir)
	if err == nil {
		defer root.Close()
		_, err = root.Stat(s.File)
	}
	if !filepath.IsLocal(s.File) || strings.Contains(s.File, ":") || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", diag.Errorf(diag.CodeFileOutsideGame, s.Location, "pull writes only inside the game directory, and %q is outside it", declared)
	}
	if strings.Contains("/"+s.File, "/.") {
		return "", diag.Errorf(diag.CodePullFailed, s.Location, "pull doesn't write hidden files such as %q", declared)
	}
	if !slices.Contains([]string{"csv", "tsv", "xlsx", "ods"}, s.getExtension()) {
		return "", diag.Errorf(diag.CodePullFailed, s.Location, "pull writes only spreadsheets, and %q is not one", s.File).
			WithHint("its name must end in .csv, .tsv, .xlsx or .ods")
	}
	return s.File, nil
}

// validateDownload parses data as a build would, and compares its columns with previous, which may be nil.
func (s Source) validateDownload(data, previous []byte) *diag.Diagnostic {
	if isZip := bytes.HasPrefix(data, []byte("PK\x03\x04")); isZip != s.isWorkbook() {
		return s.newRefreshError("the reply is not a .%s file", s.getExtension()).WithHint("give the file the ending of what the link downloads")
	}
	var diagnostics diag.List
	t := s.parseTable(data, &diagnostics)
	for _, diagnostic := range diagnostics.All() {
		if diagnostic.Severity != diag.Error {
			continue
		}
		locationSuffix := ""
		if position := diagnostic.Position(); position.Line > 0 {
			locationSuffix = " at " + strings.TrimPrefix(position.String(), s.File+":")
		}
		return s.newRefreshError("the download has an error%s: %s", locationSuffix, diagnostic.Message).WithHint(diagnostic.Hint)
	}
	if len(t.Rows) == 0 {
		return s.newRefreshError("the download has no rows under its header")
	}
	if previousTable := s.parseTable(previous, &diag.List{}); previousTable != nil && len(previousTable.Rows) > 0 {
		return s.compareColumns(t, previousTable)
	}
	return nil
}

func (s Source) parseTable(data []byte, diagnostics *diag.List) *spreadsheet.Table {
	return spreadsheet.Parse(data, spreadsheet.Request{File: s.File, Sheet: s.Sheet, Name: s.Name, Header: s.Header}, diagnostics)
}

// compareColumns refuses a download that is another sheet, or a server's plain-text error message.
func (s Source) compareColumns(downloaded, previous *spreadsheet.Table) *diag.Diagnostic {
	const hint = "check the url, or try again later; if the sheet did change that much, rename the old file and pull again"
	previousNames := map[string]bool{}
	for _, header := range previous.Headers {
		previousNames[components.FieldName(header)] = true
	}
	if !slices.ContainsFunc(downloaded.Headers, func(header string) bool { return previousNames[components.FieldName(header)] }) {
		return s.newRefreshError("the download has no column in common with it, and starts with %.60q", downloaded.Headers[0]).WithHint(hint)
	}
	if hasOneColumn(downloaded) && !hasOneColumn(previous) {
		return s.newRefreshError("the download has values in only one column, and the file has %d columns", len(previous.Headers)).WithHint(hint)
	}
	return nil
}

func hasOneColumn(t *spreadsheet.Table) bool {
	return !slices.ContainsFunc(t.Rows, func(row []spreadsheet.Cell) bool {
		return len(t.Headers) > 1 && slices.ContainsFunc(row[1:], func(cell spreadsheet.Cell) bool { return cell.Text != "" })
	})
}

func (s Source) newRefreshError(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.CodePullFailed, s.Location, "%s was not refreshed: %s", s.File, fmt.Sprintf(format, args...))
}
