package gamefs

import (
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// ReadText reads a text file as UTF-8 with \n line ends.
func (f *FS) ReadText(name string, location diag.Location) (*diag.Source, *diag.Diagnostic) {
	data, diagnostic := f.ReadFile(name, limits.MaxTextFileBytes, location)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return DecodeText(CleanPath(name), data)
}

// DecodeText turns UTF-8, or UTF-16 with its byte-order mark, into UTF-8 with \n line ends.
func DecodeText(name string, data []byte) (*diag.Source, *diag.Diagnostic) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, newEncodingError(diag.Position{File: name})
	}
	text := strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	source := &diag.Source{Name: name, Text: text}
	if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
		position := source.PositionAt(strings.IndexFunc(text, func(r rune) bool { return r == 0 || r == utf8.RuneError }))
		position.Source = strings.ToValidUTF8(strings.ReplaceAll(position.Source, "\x00", "\uFFFD"), "\uFFFD")
		return nil, newEncodingError(position)
	}
	return source, nil
}

func newEncodingError(position diag.Position) *diag.Diagnostic {
	hint := `in your editor, save it with the encoding "UTF-8"`
	if extension := strings.ToLower(path.Ext(position.File)); extension == ".csv" || extension == ".tsv" {
		hint = "in your spreadsheet program, save as CSV UTF-8, or as .xlsx or .ods"
	}
	return diag.Errorf(diag.CodeFileEncoding, position, "this file is not saved as UTF-8, so some of its letters can't be read").WithHint(hint)
}
