package diag

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSimilarDiagnosticsAreCollapsed(t *testing.T) {
	var list List
	for line := 2; line < 102; line++ {
		position, name := Position{File: "c.csv", Line: line}, strings.Repeat("a", line)
		list.AddDiagnostics(Errorf(CodeInvalidValue, position, "%s can't be %q", "cost", name).WithPiece(PieceRef{"c", name}), Errorf(CodeMissingText, position, "%s has no text", name))
		if line < 4 {
			list.AddDiagnostics(Errorf(CodeInvalidValue, position, "%s can't be %q", "speed", name))
		}
	}
	var actual []string
	diagnostics := list.All()
	for _, diagnostic := range diagnostics {
		actual = append(actual, diagnostic.Error())
	}
	const expected = `c.csv:2: error: aa has no text (and 99 more like it, at line 3, 4, 5, 6, 7, 8, 9, 10, …)
c.csv:2: error: cost can't be "aa" (and 99 more like it, at line 3, 4, 5, 6, 7, 8, 9, 10, …)
c.csv:2: error: speed can't be "aa"
c.csv:3: error: speed can't be "aaa"`
	if strings.Join(actual, "\n") != expected || len(diagnostics[1].Pieces) != 100 || len(list.All()) != len(diagnostics) {
		t.Error(strings.Join(actual, "\n"))
	}
}

func TestPositionAtMapsEveryOffset(t *testing.T) {
	source := &Source{Text: "\n" + strings.Repeat("añ漢", 200) + "\n\nlast\n"}
	for offset := range source.Text + " " {
		lines := strings.Split(source.Text[:offset], "\n")
		expected := Position{Line: len(lines), Column: utf8.RuneCountInString(lines[len(lines)-1]) + 1, Source: strings.Split(source.Text, "\n")[len(lines)-1]}
		expected.EndLine, expected.EndColumn = expected.Line, expected.Column
		if actual := source.ResolveRange(offset, offset); actual != expected {
			t.Fatalf("offset %d is at %v, not %v", offset, actual, expected)
		}
	}
}

func TestRepeatedNotFoundDiagnosticsFoldByCode(t *testing.T) {
	for code, expectedCount := range map[Code]int{CodeFontNotFound: 1, CodeInvalidValue: 6} {
		var list List
		for line := range 6 {
			list.AddDiagnostics(Errorf(code, Position{File: "game.toml", Line: line + 1}, "any wording"))
		}
		if actual := list.All(); len(actual) != expectedCount || actual[0].Code != code {
			t.Errorf("code %s: diagnostics are %v, expected %d with that code", code, actual, expectedCount)
		}
	}
}
