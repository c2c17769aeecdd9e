// Package variant encodes an ordered list of variant names as one comparable string, called a selection.
// The names are joined by "+". A "+" or "\" inside a name is escaped by "\". A language may follow them. The empty selection is the base game.
package variant

import (
	"strings"

	"punchboard/internal/output"
)

var escaper = strings.NewReplacer(`\`, `\\`, `+`, `\+`)

// Join returns the selection of names, without empty and repeated names.
func Join(names ...string) string {
	var escaped []string
	seen := map[string]bool{"": true}
	for _, name := range names {
		if !seen[name] {
			escaped, seen[name] = append(escaped, escaper.Replace(name)), true
		}
	}
	return strings.Join(escaped, "+")
}

// Split returns the variant names in selection.
func Split(selection string) (names []string) {
	if selection, _ = CutLanguage(selection); selection == "" {
		return nil
	}
	var name []byte
	for i := 0; i < len(selection); i++ {
		switch {
		case selection[i] == '+':
			names, name = append(names, string(name)), nil
			continue
		case selection[i] == '\\' && i+1 < len(selection):
			i++
		}
		name = append(name, selection[i])
	}
	return append(names, string(name))
}

// FormatLabel returns selection for display, such as "harder+fr".
func FormatLabel(selection string) string { return strings.Join(listParts(selection), "+") }

// FormatFileName returns a portable file name that is unique to selection.
func FormatFileName(selection string) string {
	names := listParts(selection)
	for i, name := range names {
		names[i] = output.SanitizeFileName(name)
	}
	return strings.Join(names, "+")
}
