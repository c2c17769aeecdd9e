package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestOutlinedAndCurvedTextIsNotCheckedAsAnIcon(t *testing.T) {
	for keys, expected := range map[string]string{
		`color = "white", outline = "black"`: "",
		`color = "#050505", curve = 40`:      "this text has too little contrast",
	} {
		game := pipelinetest.NewGame("components.card.front = 'card'\ntemplates.card = { fill = 'black', layers = [{ text = 'Title', inset = 8, " + keys + " }] }")
		actual := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, game.FS(), pipeline.Options{NoSheets: true}))
		if !strings.Contains(actual, expected) || expected == "" && actual != "" {
			t.Errorf("with %s, the diagnostics are %q, expected %q", keys, actual, expected)
		}
	}
}
