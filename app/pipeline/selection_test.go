package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

const selectionGame = `print.only = ["coins", "cards[cost in [1, 9]]"]
[components.cards]
items = [{ name = "Fire Imp", cost = 1 }, { name = "Fire Drake", cost = 5 }, { name = "Ice, Ice", cost = 4 }]
[components.coins]
kind = "token"
items = ["Gold"]
`

func TestOnlySelectsByNamePatternAndCondition(t *testing.T) {
	for selector, expected := range map[string]string{
		"": "fire-imp gold", "*": "fire-imp fire-drake ice-ice gold", "coins/": "gold", "cards/Fire Imp, coins": "fire-imp gold",
		"cards/FIRE-*": "fire-imp fire-drake", "*/g?ld": "gold", "cards[cost > 3]": "fire-drake ice-ice", "*[cost == 1]": "fire-imp",
		`cards[name == "Ice, Ice" or max(cost, 2) == 2],coins`: "fire-imp ice-ice gold",
		"cards/water-*": `no piece matches "cards/water-*"`, "cards[cost > 9]": "no piece matches", "cards[cots > 3]": `in the selection "cards[cots > 3]"`,
		"crads[cost > 3]": `component "crads" not found`, "cards[]": "empty", "cards[cost > 3": "no piece matches",
	} {
		result := pipelinetest.CheckGame(t, pipelinetest.NewGame(selectionGame).FS(), pipeline.Options{Only: []string{selector}, NoSheets: true})
		var ids []string
		for _, piece := range result.Pieces {
			ids = append(ids, piece.ID)
		}
		if diagnostics := pipelinetest.FormatDiagnostics(result); strings.Join(ids, " ") != expected && (ids != nil || !strings.Contains(diagnostics, expected)) {
			t.Errorf("%q selects %q with diagnostics %q, expected %q", selector, ids, diagnostics, expected)
		}
	}
}
