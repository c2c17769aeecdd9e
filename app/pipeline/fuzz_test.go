package pipeline_test

import (
	"strings"
	"testing"

	"punchboard/app/history/diff"
	"punchboard/app/history/snapshot"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// assertDiagnosticsHaveLocations asserts that each diagnostic names a file.
func assertDiagnosticsHaveLocations(t *testing.T, files pipelinetest.Files) {
	result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true})
	for _, diagnostic := range result.Diagnostics.All() {
		if diagnostic.Position().File == "" {
			t.Errorf("%v has no location", diagnostic)
		}
	}
}

func FuzzRulebook(f *testing.F) {
	for _, seed := range []string{
		"# A\n\n@toc\n## B\n1. Deal **{hand}** :crab:\n\n> [b](#b)\n\n@credits\n@pagebreak",
		"@if hand > 2\n| a | b |\n|---|--:|\n@each raiders\n| ![](piece:raiders/{id}) | {name} |\n@end\n@else\nno\n@end",
		"@table raiders: piece, Who = name, \"{id}\" | Caption | 50%\n@pieces raiders | A | 45mm\n@contents\n@odds dig\n@chart dig | B | wide",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rules string) { assertDiagnosticsHaveLocations(t, newRulebookGame(rules)) })
}

// FuzzLayerValue passes the input to each layer key that takes a colour, a path, a length or an angle.
func FuzzLayerValue(f *testing.F) {
	for _, seed := range []string{"coral -20%", "#12345678", "rgb(1, 2, 3) 50%", "hsl(10 20% 30%)", "M0 0 L9 9 a3 3 0 1 0 5 5z", "2.5in", "{1 / 3}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const layers = `{ shape = "rect", fill = "{text}" }, { path = "{text}", stroke = "red" }, { shape = "circle", width = "{text}" },
			{ shape = "rect", rotate = "{text}" }, { shape = "rect", radius = "{text}" }, { text = "{text}", inset = 6 }`
		assertDiagnosticsHaveLocations(t, newDeckGame("c.csv", "name,text\nA,\""+strings.ReplaceAll(text, `"`, `""`)+"\"\n", layers))
	})
}

func FuzzPrintRecord(f *testing.F) {
	const face = `{"look": "0123456789abcdef", "recipe": "0123456789abcdef"}`
	const validRecord = `{"format": 1, "game": "A", "values": {"a": "1"}, "components": [{"name": "c", "items": [{"id": "a", "name": "A", "count": 2,
		"fields": {"x": "1"}, "front": ` + face + `, "grid": {"cut": "0", "x": [0, 1], "y": [0, 1], "front": ["a"]}}]}],
		"tables": [{"name": "t", "items": [{"id": "b"}]}], "odds": [{"title": "d", "outcomes": [{"result": "1", "chance": 1}]}],
		"rules": [{"heading": "H", "text": ["One. Two."]}]}`
	current, diagnostic := snapshot.Parse("printed.json", []byte(validRecord))
	if diagnostic != nil {
		f.Fatal(diagnostic)
	}
	for _, seed := range []string{validRecord, `{"format": 1, "components": []}`, `{"format": 2}`, "<<<<<<< ours\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		old, diagnostic := snapshot.Parse("printed.json", []byte(text))
		if diagnostic != nil {
			return
		}
		changes := diff.Compare(old, current)
		if swap := changes.ComputeSwap(true); changes.Markdown() == "" || len(swap.Print) > 1 {
			t.Errorf("%q gives %+v", text, swap)
		}
		data, _ := old.Encode()
		if _, diagnostic := snapshot.Parse("printed.json", data); diagnostic != nil {
			t.Errorf("%q can't be read once it is written again: %v", text, diagnostic)
		}
	})
}
