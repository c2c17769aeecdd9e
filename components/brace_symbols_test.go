package components

import (
	"testing"

	"punchboard/components/spreadsheet"
)

func TestHasBraceSymbols(t *testing.T) {
	for text, expected := range map[string]bool{
		"{2}{G}": true, "{W/U}": true, "{tap}": true, "{{cost}}": true, "Pay {2}{R}": true, "{R/G}": true,
		"plain": false, "{2} {2/3}": false, "{cost * 2}": false, "{R}": false, "{len(cards)}": false, `\{G}`: false, "{G": false,
	} {
		sheet := &spreadsheet.Table{Headers: []string{"Cost", "R", "Text"}, Rows: [][]spreadsheet.Cell{{{}, {}, {Text: text}}}}
		if actual := HasBraceSymbols(sheet); actual != expected {
			t.Errorf("HasBraceSymbols(%q) = %t", text, actual)
		}
	}
}
