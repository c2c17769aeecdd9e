package layout_test

import (
	"strings"
	"testing"

	"punchboard/app/export"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
)

// createImageDeck returns a game with one card for each cell of a "picture" column.
func createImageDeck(layers string, cells ...string) pipelinetest.Files {
	sheet := "name,picture\n"
	for i, cell := range cells {
		sheet += string(rune('A'+i)) + "," + cell + "\n"
	}
	return pipelinetest.Files{
		"cards.csv": sheet,
		"game.toml": "[components.cards]\nitems = 'cards.csv'\nfront = 'face'\n[templates.face]\nlayers = [" + layers + "]",
	}
}

func TestMissingImagesReportOneWarningAndDrawLabelledPlaceholders(t *testing.T) {
	files := createImageDeck(`{ image = "art/{id}.png", fit = "cover" }, { text = "{name} {picture}", inset = 6, color = "white", halo = "black" }`, "x", "x", "x")
	files["art/a.png"], files["backs/b.png"] = encodeTwoColorPNG(t, 600, 800), encodeTwoColorPNG(t, 600, 800)
	result := pipelinetest.CheckGame(t, files.FS(), pipeline.Options{})
	assertSingleDiagnostic(t, files, `cards.csv:3:1: warning: 2 image files not found: "art/b.png", "art/c.png"`)
	label := ""
	for _, node := range result.Pieces[2].Front.Nodes {
		if run, ok := node.(*scene.Text); ok {
			label += run.Source
		}
	}
	if !strings.Contains(label, "art/c.png") {
		t.Errorf("text of the face is %q, expected the file name", label)
	}
	if actual := pipelinetest.RenderFace(t, result.Pieces[1], result.Pieces[1].Front).GetColorAt(-2, 70); actual == white || actual == red {
		t.Errorf("bleed is %v, expected the placeholder's fill", actual)
	}
}

func TestFallbackReplacesMissingImageAndBlankCell(t *testing.T) {
	files := createImageDeck(`{ image = "{picture}", fit = "cover", fallback = "sketch.png" }`, "", "later.png")
	files["sketch.png"] = encodeTwoColorPNG(t, 600, 800)
	assertSingleDiagnostic(t, files, `cards.csv:3:3: warning: image file "later.png" not found`)
	for _, piece := range pipelinetest.CheckGame(t, files.FS(), pipeline.Options{}).Pieces {
		if actual := pipelinetest.RenderFace(t, piece, piece.Front).GetColorAt(10, 40); actual != red {
			t.Errorf("%s is %v, expected the fallback's red", piece.ID, actual)
		}
	}
}

func TestImageNamedInCellIsFoundInAnyDirectory(t *testing.T) {
	for _, c := range []struct{ cell, files, expected string }{
		{"imp.png", "img/imp.png", ""},
		{"Imp.PNG", "assets/cards/imp.png out/game/png/imp.png", ""},
		{"imp", "img/imp.png", ""},
		{`C:\Art\final\imp.png`, "final/imp.png old/imp.png", ""},
		{"imp.png", "imp.png img/imp.png", ""},
		{"imp.png", "a/imp.png b/imp.png", `error: image name "imp.png" is ambiguous: it matches "a/imp.png" and "b/imp.png"`},
		{"fronts/imp.png", "fronts/elf.png backs/imp.png", `warning: image file "fronts/imp.png" not found`},
		{"imp.jpg", "img/imp.png", `warning: image file "imp.jpg" not found [did you mean "img/imp.png"?`},
		{"dargon.png", "dragon.png", `warning: image file "dargon.png" not found [did you mean "dragon.png"?`},
		{"../imp.png", "img/imp.png", `error: "../imp.png" is outside`},
		{"https://example.invalid/imp.jpg", "", `warning: image file "https://example.invalid/imp.jpg" not found [a build never downloads`},
	} {
		t.Run(c.cell+" in "+c.files, func(t *testing.T) {
			files := createImageDeck(`{ image = "{picture}", width = 10 }`, c.cell)
			for name := range strings.FieldsSeq(c.files) {
				files[name] = encodeTwoColorPNG(t, 100, 100)
			}
			if c.expected != "" {
				assertSingleDiagnostic(t, files, "cards.csv:2:3: "+c.expected)
			} else if renderFirstFront(t, files).FindColorBounds(red).Empty() {
				t.Error("the image is not drawn")
			}
		})
	}
}

func TestMissingImageFailsOnlyVendorExportsOfItsPiece(t *testing.T) {
	files := createImageDeck(`{ image = "{picture}", width = 10 }`, "a.png", "later.png")
	files["a.png"] = encodeTwoColorPNG(t, 200, 200)
	for _, target := range export.ListTargets() {
		for only, hasPlaceholder := range map[string]bool{"cards": true, "cards/a": false} {
			result, err := target.CheckGame(t.Context(), gamefs.New(files.FS(), "."), pipeline.Options{Only: []string{only}}, nil)
			if err != nil {
				t.Fatal(err)
			}
			expected := hasPlaceholder && (target.ListProducts != nil || target.Name == "press")
			if actual := pipelinetest.FormatDiagnostics(result.Result); strings.Contains(actual, `error: image file "later.png" not found`) != expected {
				t.Errorf("%s --only %s: diagnostics are %q, expected an error: %v", target.Name, only, actual, expected)
			}
		}
	}
}
