package components_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

// The workbooks were saved by LibreOffice.
func TestCellFormattingPrintsButDoesNotChangeValues(t *testing.T) {
	for _, file := range []string{"formatted.xlsx", "formatted.ods"} {
		workbook, err := os.ReadFile("spreadsheet/testdata/" + file)
		if err != nil {
			t.Fatal(err)
		}
		for isEnabled, expected := range map[bool]string{
			true:  "3|Deal <#c00000><b>6 damage</b></#c00000>. red <u><i>Roar</i></u>, m<sup>2</sup>|<b>2</b>|<i>All italic</i>|",
			false: "3|Deal 6 damage. red Roar, m2|2|All italic|",
		} {
			settings := fmt.Sprintf("[text.symbols]\n'{R}' = 'red'\n[components.cards]\nitems = %q\ncell_formatting = %v\n", file, isEnabled)
			diagnostics := &diag.List{}
			game := components.Load(gamefs.New(fstest.MapFS{"game.toml": {Data: []byte(settings)}, file: {Data: workbook}}, "."), "", diagnostics)
			if diagnostics.HasErrors() {
				t.Fatal(diagnostics.All()[0].Message)
			}
			var actual strings.Builder
			items := game.GetCollection("cards").Items
			for _, item := range items {
				for _, field := range []string{"cost", "text"} {
					spans, _ := item.GetField(field).ParseMarkup()
					for _, span := range spans {
						actual.WriteString(span.Text)
					}
					actual.WriteString("|")
				}
			}
			if actual.String() != expected {
				t.Errorf("%s with cell_formatting = %v prints %q, expected %q", file, isEnabled, actual.String(), expected)
			}
			if cost, _ := items[1].GetField("cost").Number(); cost != 2 || items[1].GetField("text").Text() != "All italic" {
				t.Errorf("%s: formatting changed the values to %v and %q", file, cost, items[1].GetField("text").Text())
			}
		}
	}
}
