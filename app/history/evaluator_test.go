package history_test

import (
	"fmt"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// One layout of this game takes most of the step budget, and ink_saver makes a comparison lay it out twice.
func TestSecondLayoutHasSeparateStepBudget(t *testing.T) {
	createGame := func(offset int) pipelinetest.Files {
		return pipelinetest.NewGame(fmt.Sprintf(`print.ink_saver = true
components.cards = { generate.a = "1..100", front = "card" }
templates.card.layers = [{ text = "{len(repeat(string(a / a), 400000)) + a + %d}", inset = 9 }]`, offset))
	}
	dir := createGame(0).WriteTempDir(t)
	writeRecord(t, checkDir(t, dir, newOptions()), dir)
	createGame(1000).WriteToDir(t, dir)
	if actual := len(planReprint(t, checkDir(t, dir, newOptions()), openPrintRecord(t, dir)).Jobs); actual != 100 {
		t.Errorf("%d cards are reprinted, expected 100", actual)
	}
}

func TestConditionGuardsRepeatAndWith(t *testing.T) {
	for keys, expected := range map[string]string{
		`if = "rank <= 2", repeat = "spots[rank - 1]"`:                           "",
		`if = "rank <= 2", with.x = "{spots[rank - 1]}"`:                         "",
		`if = "n <= 2", repeat = "rank", with.x = "{spots[n - 1]}"`:              "",
		`if = "rank <= 3", repeat = "spots[rank - 1]"`:                           "[[20], [20, 50]] has no entry 2",
		`if = "rank <= 2 and it > 20", repeat = "spots[rank - 1]"`:               "",
		`if = "n > 1 && (rank == 1 or rank == 2)", repeat = "spots[rank - 1]"`:   "",
		`if = "not (n == 1 or rank > 2)", repeat = "spots[rank - 1]"`:            "",
		`if = "x and rank <= 2", with.x = "{spots[rank - 1]}"`:                   "",
		`if = "rank <= 2 or n > 1", repeat = "spots[rank - 1]"`:                  "has no entry 2",
		`if = "n > 5", repeat = "spots[rank - 1]"`:                               "has no entry 2",
		`if = "x", with.x = "{spots[rank - 1]}"`:                                 "has no entry 2",
		`if = "spots[rank - 1][0] > 1", repeat = "rank > 2 ? 0 : spots[rank-1]"`: "",
	} {
		game := pipelinetest.NewGame(`values.spots = [[20], [20, 50]]
components.cards = { generate.rank = "1..3", front = "card" }
templates.card.layers = [{ row = [{ shape = "circle", fill = "red", width = 5, ` + keys + ` }], inset = 9 }]`)
		actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, game.FS(), pipeline.Options{NoSheets: true}))
		if !strings.Contains(actual, expected) || expected == "" && actual != "" {
			t.Errorf("%s: diagnostics are %q, expected %q", keys, actual, expected)
		}
	}
}
