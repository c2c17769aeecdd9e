package diag

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// A Printer formats diagnostics for a terminal.
type Printer struct {
	Dir   string // the game directory as given on the command line, so that editors can open the positions
	Color bool
}

// PrintDiagnostic writes diagnostic with its source line, caret, pieces and hint.
func (p Printer) PrintDiagnostic(w io.Writer, diagnostic *Diagnostic) {
	position, colorCode := diagnostic.Position(), "1;31"
	if diagnostic.Severity == Warning {
		colorCode = "1;33"
	}
	if position.File != "" {
		position.File = joinPath(p.Dir, position.File)
		fmt.Fprint(w, p.ApplyStyle("1", ReplaceControlChars(position.String())+":"), " ")
	}
	fmt.Fprintln(w, p.ApplyStyle(colorCode, diagnostic.Severity.String()+":"), ReplaceControlChars(diagnostic.Message))
	if position.Source != "" {
		line, indent := truncateLine(position.Source, position.Column)
		fmt.Fprintf(w, "    %s\n", line)
		if position.Column > 0 && position.Cell == "" {
			fmt.Fprintf(w, "    %*s%s\n", indent, "", p.ApplyStyle(colorCode, "^"))
		}
	}
	if len(diagnostic.Pieces) > 0 {
		fmt.Fprintf(w, "  %s %s\n", p.ApplyStyle("2", "on:"), ReplaceControlChars(formatPieceList(diagnostic.Pieces)))
	}
	if diagnostic.Hint != "" {
		fmt.Fprintf(w, "  %s %s\n", p.ApplyStyle("1;36", "hint:"), ReplaceControlChars(diagnostic.Hint))
	}
}

// joinPath uses filepath.Join, which preserves the leading slashes of a Windows UNC path.
func joinPath(dir, file string) string { return filepath.ToSlash(filepath.Join(dir, file)) }

// ApplyStyle wraps text in the ANSI SGR code if p.Color is set.
func (p Printer) ApplyStyle(code, text string) string {
	if !p.Color {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// ReplaceControlChars replaces control characters with spaces, to prevent terminal escape injection.
func ReplaceControlChars(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// truncateLine returns the part of source around column, and the number of terminal cells before column.
func truncateLine(source string, column int) (line string, indent int) {
	const maxRuneCount, leadingRuneCount = 110, 50
	runes, offset := []rune(ReplaceControlChars(source)), max(column-1, 0)
	offset = min(offset, len(runes))
	if len(runes) > maxRuneCount && offset > leadingRuneCount {
		runes, offset = append([]rune{'…'}, runes[offset-leadingRuneCount:]...), leadingRuneCount+1
	}
	if len(runes) > maxRuneCount {
		runes = append(runes[:maxRuneCount], '…')
	}
	for _, r := range runes[:offset] {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			indent += 2
		case !unicode.Is(unicode.Mn, r):
			indent++
		}
	}
	return string(runes), indent
}

func formatPieceList(pieces []PieceRef) string {
	const maxCount = 4
	names := make([]string, min(len(pieces), maxCount))
	for i := range names {
		names[i] = pieces[i].String()
	}
	if len(pieces) > maxCount {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), len(pieces)-maxCount)
	}
	return strings.Join(names, ", ")
}
