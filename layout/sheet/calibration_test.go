package sheet

import (
	"math"
	"strconv"
	"testing"

	"punchboard/internal/scene"
)

// readScale finds the front mark that aligns with a back mark, and returns its label's value.
func readScale(t *testing.T, o Options, drift, axisDirection scene.Point) float64 {
	pages := DrawCalibration(o)
	collectMarks := func(page scene.Page) (all [][]scene.Point) {
		walkLeaves(page.Nodes, scene.Identity, func(n scene.Node, _ scene.Matrix) {
			if shape, ok := n.(*scene.Shape); ok {
				if ends := shape.Path.Flatten(1)[0]; math.Abs(ends[1].Sub(ends[0]).Dot(axisDirection)) < 1e-9 {
					all = append(all, ends)
				}
			}
		})
		return all
	}
	var endpoint scene.Point
	matchCount := 0
	for _, back := range collectMarks(pages[1]) {
		seen := mapBackToFront(Options{Flip: o.Flip}, &Sheet{Size: o.Paper}, scene.Point{}, back[0].Add(drift))
		for _, front := range collectMarks(pages[0]) {
			if deviation := seen.Sub(front[0]); math.Abs(deviation.Dot(axisDirection)) < 0.2 && deviation.Length() < 5 {
				endpoint = front[1]
				matchCount++
			}
		}
	}
	if matchCount != 1 {
		t.Fatalf("%+v: %d marks line up", o, matchCount)
	}
	reading, nearest := math.NaN(), math.Inf(1)
	walkLeaves(pages[0].Nodes, scene.Identity, func(n scene.Node, m scene.Matrix) {
		if run, ok := n.(*scene.Text); ok {
			if d := m.MapRect(run.Bounds()).Center().Sub(endpoint).Length(); d < nearest {
				nearest = d
				reading, _ = strconv.ParseFloat(run.Source, 64)
			}
		}
	})
	return reading
}

func TestCalibrationReadingCancelsPrinterOffset(t *testing.T) {
	for _, paper := range []scene.Size{a4, letter, {W: 297, H: 210}} {
		for _, flip := range []Flip{LongEdge, ShortEdge} {
			for _, drift := range []scene.Point{{}, {X: 1.5, Y: -2}, {X: -3, Y: 0.5}} {
				for _, known := range []scene.Point{{}, {X: 1, Y: 1}} {
					o := Options{Paper: paper, Flip: flip, Offset: known}
					o.Offset = scene.Point{X: readScale(t, o, drift, scene.Point{X: 1}), Y: readScale(t, o, drift, scene.Point{Y: 1})}
					job := newCardJob("deck", 1, true)
					plan := mustImpose(t, o, job)
					front := findFaceTransforms(plan.DrawPage(0), job.Piece.Front)[0].Apply(scene.Point{})
					back := findFaceTransforms(plan.DrawPage(1), job.Piece.Back)[0].Apply(scene.Point{X: poker.W}).Add(drift)
					if deviation := mapBackToFront(Options{Flip: flip}, &plan.Sheets[0], front, back).Sub(front); !(deviation.Length() < 1e-6) {
						t.Errorf("%v, flip %d, drift %v: the reading %v leaves the back %v off", paper, flip, drift, o.Offset, deviation)
					}
				}
			}
		}
	}
}
