package layout_test

import (
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/scene"
)

func newLakeGame(grid, layers string) pipelinetest.Files {
	return pipelinetest.NewGame(`[components.valley]
kind = "board"
grid = "` + grid + `"
cell = 20
margin = 10
map = ["~~~.", "~.~.", "~~~."]
legend = { "~" = { lake = true }, "." = "land" }
front = "valley"
[templates.valley]
layers = [` + layers + `]
`)
}

func TestAreaDrawsUnionOfSpaces(t *testing.T) {
	measureExtents := func(layers string) (scene.Rect, scene.Rect) {
		piece := pipelinetest.CheckWithoutDiagnostics(t, newLakeGame("square", layers).FS(), pipeline.Options{}).Pieces[0]
		rendered := pipelinetest.RenderFace(t, piece, piece.Front)
		return rendered.FindColorBounds(red), rendered.FindColorBounds(blue)
	}
	// Blue is visible only through the hole in the area, which spread shrinks.
	lake, island := measureExtents(`{ shape = "rect", left = 15, top = 15, width = 50, height = 50, fill = "blue" },
		{ area = "filter(valley, .lake)", spread = 2, radius = 3, fill = "red" }`)
	if !areRectsClose(lake, newRect(8, 8, 64, 64)) || !areRectsClose(island, newRect(32, 32, 16, 16)) {
		t.Errorf("lake %v, island %v", lake, island)
	}
	lake, childExtent := measureExtents(`{ area = "filter(valley, .lake)", rough = 2, fill = "red", layers = [{ shape = "rect", left = 5, top = 5, width = 5, height = 5, fill = "blue" }] }`)
	if exactExtent := newRect(10, 10, 60, 60); areRectsClose(lake, exactExtent) || !exactExtent.Inset(-2).ContainsRect(lake) || !areRectsClose(childExtent, newRect(15, 15, 5, 5)) {
		t.Errorf("rough lake %v, mark %v", lake, childExtent)
	}
}

func TestHexSpacesMergeWithoutGaps(t *testing.T) {
	for _, grid := range []string{"hex", "pointy-hex"} {
		piece := pipelinetest.CheckWithoutDiagnostics(t, newLakeGame(grid, `{ area = "valley", stroke = "red", stroke_width = 1 },
			{ area = "valley", spread = 1, fill = "white" }, { area = "filter(valley, false)" }`).FS(), pipeline.Options{}).Pieces[0]
		if redExtent := pipelinetest.RenderFace(t, piece, piece.Front).FindColorBounds(red); !redExtent.Empty() {
			t.Errorf("%s: red shows at %v", grid, redExtent)
		}
	}
}

func TestAreaOfNonSpacesReportsError(t *testing.T) {
	diagnostics := pipelinetest.FormatDiagnostics(pipelinetest.CheckGame(t, newLakeGame("square", `{ area = "[1, 2]" }`).FS(), pipeline.Options{}))
	if !strings.Contains(diagnostics, "an area is made of the spaces of the board") {
		t.Errorf("found %q", diagnostics)
	}
}
