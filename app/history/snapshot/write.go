package snapshot

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"punchboard/internal/limits"
	"punchboard/internal/output"
)

const aboutText = "What is on the table, written by `punchboard printed`. It is no part of the game: commit it, but don't edit it."

// WriteFile atomically replaces the record of the variants in selection, in the game's directory dir.
func (r *Record) WriteFile(dir, selection string) error {
	data, err := r.Encode()
	if err != nil {
		return err
	}
	if len(data) > limits.MaxFileBytes {
		return fmt.Errorf("the record would be larger than the limit of %d MB", limits.MaxFileBytes>>20)
	}
	return output.WriteFile(filepath.Join(dir, GetFileName(selection)), data)
}

// Encode returns JSON with one line per piece, outcome and paragraph, so that git diffs are minimal.
func (r *Record) Encode() ([]byte, error) {
	file := *r
	file.About, file.Format = aboutText, cmp.Or(r.Format, Format)
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(file); err != nil {
		return nil, err
	}
	return indentJSON(compact.Bytes()), nil
}

// itemDepth is the JSON nesting depth of an item: record, components, component, items, item.
const itemDepth = 5

// indentJSON indents compact down to itemDepth, and leaves each item on one line.
func indentJSON(compact []byte) []byte {
	var out bytes.Buffer
	depth, isInString := 0, false
	writeNewline := func(indent int) {
		if depth < itemDepth {
			out.WriteString("\n" + strings.Repeat("  ", indent))
		}
	}
	for i := 0; i < len(compact); i++ {
		c := compact[i]
		if !isInString && (c == '}' || c == ']') {
			writeNewline(depth - 1)
			depth--
		}
		out.WriteByte(c)
		switch {
		case c == '"':
			isInString = !isInString
		case c == '\\':
			i++
			out.WriteByte(compact[i])
		case isInString:
		case c == '[' && compact[i+1] == ']':
			i++
			out.WriteByte(']')
		case c == '{' || c == '[':
			depth++
			writeNewline(depth)
		case c == ':' || c == ',' && depth >= itemDepth:
			out.WriteByte(' ')
		case c == ',':
			writeNewline(depth)
		}
	}
	return out.Bytes()
}
