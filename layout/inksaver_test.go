package layout_test

import (
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

var inkSaverOptions = pipeline.Options{NoSheets: true, Flags: []pipeline.Flag{{Key: "ink_saver", Value: "true"}}}

func TestInkSaverKeepsPipsSolidAndTintsWideStrokes(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(formatCardGame(`{ shape = "rect", fill = "black" },
{ shape = "rect", fill = "navy", top = 60 },
{ shape = "circle", repeat = 2, fill = "white", left = "{10 * n}", top = 10, width = 6, height = 6 },
{ path = "M 10 40 H 50", stroke = "wheat", stroke_width = 4 }`)).FS(), inkSaverOptions).Pieces[0]
	rendered := pipelinetest.RenderFace(t, piece, piece.Front)
	for name, expected := range map[string]struct {
		x, y               float64
		minGreen, maxGreen uint8
	}{
		"the ground": {30, 25, 248, 255}, "a pip": {13, 13, 0, 100}, "a band": {30, 40, 230, 255}, "a band's edge": {30, 38.05, 0, 180},
		"the cut of a shape that bleeds": {0, 70, 230, 255},
	} {
		if actual := rendered.GetColorAt(expected.x, expected.y).G; actual < expected.minGreen || actual > expected.maxGreen {
			t.Errorf("%s has a green of %d", name, actual)
		}
	}
}
