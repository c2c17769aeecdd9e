package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

func TestWebRulesKeepTagsAndStyles(t *testing.T) {
	dir, _ := pipelinetest.RunExport(t, "web", pipelinetest.Files{
		"game.toml": "game.rulebook = 'rules.md'\nstyles.fire = { color = '#c01c28', bold = true }\ncomponents.coin.kind = 'token'",
		"rules.md":  "Score n<sup>2</sup>, <s>twice</s> <u>once</u>, <fire>hot</fire> or <#ffffff>pale</#ffffff>.\n",
	}, pipeline.Options{}, nil)
	page, err := os.ReadFile(filepath.Join(dir, "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{
		`<span class="superscript">2</span>`, `<span class="struck">twice</span>`, `<span class="underlined">once</span>`,
		`<span class="bold" style="color: #c01c28">hot</span> or pale.`,
	} {
		if !strings.Contains(string(page), expected) {
			t.Errorf("index.html lacks %s:\n%s", expected, page)
		}
	}
}
