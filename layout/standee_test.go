package layout_test

import (
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

func TestCircularStandeeIsConnectedAtFolds(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame("[components.s]\nkind = 'standee'\nshape = 'circle'\nsize = 30").FS(), pipeline.Options{}).Pieces[0]
	outline := piece.Outline.Flatten(0.01)
	for _, line := range piece.Lines {
		fold := line.Path.Bounds()
		for _, y := range []float64{-0.5, -0.01, 0.01, 0.5} {
			if fold.W < 8 || !geom.IsInside(outline, scene.Point{X: fold.X + 0.1, Y: fold.Y + y}) {
				t.Errorf("the card is cut away beside the fold %v", fold)
			}
		}
	}
	if len(outline) != 1 || len(piece.Lines) != 3 {
		t.Errorf("it has %d parts and %d folds", len(outline), len(piece.Lines))
	}
}

func TestStandeeNetIsSymmetricAboutFold(t *testing.T) {
	piece := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(`[components.s]
kind = "standee"
outline = "M0 0H10L24 20V36H0Z"
slots = [{ from = [3, 0], to = [3, 6] }]
folds = [{ from = [20, 20], to = [20, 36] }]
`).FS(), pipeline.Options{}).Pieces[0]
	outline, reflection := piece.Outline.Flatten(0.01), scene.Matrix{A: 1, D: -1, F: piece.Size.H}
	for x := 0.3; x < piece.Size.W; x++ {
		for y := 0.4; y < piece.Size.H; y++ {
			if point := (scene.Point{X: x, Y: y}); geom.IsInside(outline, point) != geom.IsInside(outline, reflection.Apply(point)) {
				t.Fatalf("only one face covers %v", point)
			}
		}
	}
	for i, kinds := range [][2]scene.LineKind{{scene.MountainFold, scene.ValleyFold}, {scene.Slot, scene.Slot}} {
		front, back := piece.Lines[3+2*i], piece.Lines[4+2*i]
		if [2]scene.LineKind{front.Kind, back.Kind} != kinds || !areRectsClose(front.Path.Bounds(), reflection.MapRect(back.Path.Bounds())) {
			t.Errorf("a line of kind %d at %v lies on one of kind %d at %v", front.Kind, front.Path.Bounds(), back.Kind, back.Path.Bounds())
		}
	}
}
