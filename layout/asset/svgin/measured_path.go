package svgin

import (
	"cmp"
	"slices"

	"punchboard/internal/scene"
)

// A measuredPath is a flattened path with cumulative distances.
type measuredPath []lineSegment

type lineSegment struct {
	from, to    scene.Point
	endDistance float64 // the distance along the path at to
}

func measurePath(path *scene.Path) measuredPath {
	var t measuredPath
	for _, line := range path.Flatten(max(path.Bounds().W, path.Bounds().H)/20000 + 1e-12) {
		for i, to := range line[1:] {
			if to != line[i] {
				t = append(t, lineSegment{line[i], to, t.getLength() + to.Sub(line[i]).Length()})
			}
		}
	}
	return t
}

func (t measuredPath) getLength() float64 {
	if len(t) == 0 {
		return 0
	}
	return t[len(t)-1].endDistance
}

// getTransformAt returns the transform with its origin at distance along the path and its x axis on the tangent.
func (t measuredPath) getTransformAt(distance float64) (scene.Matrix, bool) {
	i, _ := slices.BinarySearchFunc(t, distance, func(s lineSegment, d float64) int { return cmp.Compare(s.endDistance, d) })
	if distance < 0 || i == len(t) {
		return scene.Identity, false
	}
	direction := t[i].to.Sub(t[i].from).Unit()
	return scene.AlignToDirection(t[i].to.Sub(direction.Mul(t[i].endDistance-distance)), direction), true
}

func (t measuredPath) reverseDirection() (reversed measuredPath) {
	for _, segment := range slices.Backward(t) {
		reversed = append(reversed, lineSegment{segment.to, segment.from, reversed.getLength() + segment.to.Sub(segment.from).Length()})
	}
	return reversed
}
