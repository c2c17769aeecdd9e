package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestOddsAsConditionIsAnError(t *testing.T) {
	for _, test := range []struct{ keys, rulebook string }{
		{keys: `, clip = "{d}"`},
		{keys: `, if = "d"`},
		{keys: `, if = "count(cards, d) > 0"`},
		{keys: `, if = "any(cards, d)"`},
		{keys: `, if = "len(filter(cards, d))"`},
		{keys: `, if = "chance(d, d) > 0"`},
		{rulebook: "@if d\nRoll.\n@end"},
	} {
		files := pipelinetest.NewGame(`dice.d.faces = 6
game.rulebook = "rules.md"
components.cards = { generate.rank = "1..3", front = "card" }
templates.card.layers = [{ shape = "circle", fill = "red", inset = 9` + test.keys + " }]")
		files["rules.md"] = "# Rules\n\nPlay.\n\n" + test.rulebook
		if actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true})); !strings.Contains(actual, "a set of odds") {
			t.Errorf("%+v: diagnostics are %q, expected an error about odds", test, actual)
		}
	}
}
