package pipeline_test

import (
	"encoding/json"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestJSONDiagnosticsHaveCodeAndSourceRange(t *testing.T) {
	const deck = "[components.cards]\nitems = 'cards.csv'\n"
	for _, c := range []struct{ settings, sheet, code, sourceText string }{
		{"sizze = 3", "name\nFox", "unknown-key", "sizze"},
		{"front = 'é absent'", "name\nFox", "template-not-found", "'é absent'"},
		{"front = 't'\n[templates.t]\nlayers = [{ text = 'é {nmae + 1}' }]", "name\nFox", "unknown-name", "nmae"},
		{"", "name,count\nFox,\"a \"\"few\"\" é\"", "out-of-range", `a ""few"" é`},
	} {
		result := pipelinetest.CheckGame(t, pipelinetest.Files{"game.toml": deck + c.settings, "cards.csv": c.sheet}.FS(), pipeline.Options{})
		encoded, _ := json.Marshal(result.Diagnostics.All()[0].ToRecord(""))
		var actual struct {
			Code, Source string
			Line, Column int
			EndLine      int `json:"end_line"`
			EndColumn    int `json:"end_column"`
		}
		if err := json.Unmarshal(encoded, &actual); err != nil {
			t.Fatal(err)
		}
		characters := strings.Split(actual.Source, "")
		if actual.Code != c.code || actual.EndLine != actual.Line || strings.Join(characters[actual.Column-1:actual.EndColumn-1], "") != c.sourceText {
			t.Errorf("diagnostic is %s, expected code %s on %s", encoded, c.code, c.sourceText)
		}
	}
}
