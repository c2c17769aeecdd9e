package nets

import (
	"math"
	"math/rand/v2"
	"testing"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// measureTray returns the floor size and wall height of net, from its placed faces, and checks that the walls meet.
func measureTray(t *testing.T, net *Net) (floor scene.Size, wallHeight float64) {
	t.Helper()
	getBounds := func(i int) scene.Rect { return net.Faces[i].Transform.MapRect(net.Faces[i].Size.Rect()) }
	box, wallHeight := getBounds(Front), getBounds(Left).W
	for i, expected := range map[int]scene.Rect{
		Left: {X: box.X - wallHeight, Y: box.Y, W: wallHeight, H: box.H}, Right: {X: box.Right(), Y: box.Y, W: wallHeight, H: box.H},
		Top: {X: box.X, Y: box.Y - wallHeight, W: box.W, H: wallHeight}, Bottom: {X: box.X, Y: box.Bottom(), W: box.W, H: wallHeight},
	} {
		if actual := getBounds(i); !actual.Inset(-1e-6).ContainsRect(expected) || !expected.Inset(-1e-6).ContainsRect(actual) {
			t.Fatalf("wall %d is at %v, expected %v", i, actual, expected)
		}
	}
	area := box.W*box.H + 2*wallHeight*(box.W+box.H)
	for _, flap := range net.Flaps {
		area += math.Abs(scene.SignedArea(flap.Outline.Flatten(0.01)[0]))
		if tab := flap.Outline.Bounds(); !flap.IsGlued || tab.W > wallHeight+1e-6 || 2*tab.H > box.W {
			t.Errorf("a tab of %v does not fit behind a wall of %g × %g", tab.Size(), box.W, wallHeight)
		}
	}
	if actual := math.Abs(scene.SignedArea(geom.NewRegion(net.Outline, nil).Rings[0])); math.Abs(actual-area) > 1e-3 || len(net.Flaps) != 4 || len(net.Folds) != 8 {
		t.Errorf("the net has %g mm², %d tabs and %d folds, expected %g, 4 and 8", actual, len(net.Flaps), len(net.Folds), area)
	}
	return box.Size(), wallHeight
}

func TestLidFitsOverBase(t *testing.T) {
	const cardThickness = 0.35
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		width, height, depth := 15+200*random.Float64(), 15+200*random.Float64(), 6+60*random.Float64()
		base, baseDepth := measureTray(t, UnfoldBase(width, height, depth))
		lid, lidDepth := measureTray(t, UnfoldLid(width, height, depth))
		if math.Abs(base.W-width)+math.Abs(base.H-height)+math.Abs(baseDepth-depth) > 1e-6 {
			t.Errorf("the base is %v × %g, expected %g × %g × %g", base, baseDepth, width, height, depth)
		}
		for _, gap := range []float64{lid.W - base.W, lid.H - base.H} {
			if play := gap - 4*cardThickness; play < 0.3 || play > 1 {
				t.Errorf("a lid of %v has %g mm of play on a base of %v", lid, play, base)
			}
		}
		if lidDepth >= baseDepth || lidDepth < 0.7*baseDepth {
			t.Errorf("the lid is %g deep on a base of %g", lidDepth, baseDepth)
		}
	}
}
