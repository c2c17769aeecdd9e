package geom

import (
	"math"

	"punchboard/internal/scene"
)

// A Region is the area inside an outline, such as a cut or a clip. It is immutable.
type Region struct {
	Rings  [][]scene.Point
	Bounds scene.Rect
	IsRect bool
	Parent *Region // the enclosing clip, or nil
}

// NewRegion flattens outline to 0.01 mm. parent may be nil.
func NewRegion(outline *scene.Path, parent *Region) *Region {
	r := &Region{Rings: outline.Flatten(0.01), Parent: parent}
	for _, ring := range r.Rings {
		r.Bounds = r.Bounds.Union(scene.NewRectFromPoints(ring...))
	}
	r.IsRect = len(r.Rings) == 1 && math.Abs(math.Abs(scene.SignedArea(r.Rings[0]))-r.Bounds.W*r.Bounds.H) < 1e-6
	return r
}

// MeasureDepth returns the distance from point to the outline: positive inside, negative outside.
func (r *Region) MeasureDepth(point scene.Point) float64 {
	if b := r.Bounds; r.IsRect {
		return min(point.X-b.X, b.Right()-point.X, point.Y-b.Y, b.Bottom()-point.Y)
	}
	nearest := math.Inf(1)
	for _, ring := range r.Rings {
		from := ring[len(ring)-1]
		for _, to := range ring {
			nearest, from = min(nearest, measureSquaredDistance(point, from, to)), to
		}
	}
	if IsInside(r.Rings, point) {
		return math.Sqrt(nearest)
	}
	return -math.Sqrt(nearest)
}

// measureSquaredDistance is from point to the segment between from and to.
func measureSquaredDistance(point, from, to scene.Point) float64 {
	edge, offset := to.Sub(from), point.Sub(from)
	if length := edge.Dot(edge); length > 0 {
		offset = offset.Sub(edge.Mul(max(0, min(1, offset.Dot(edge)/length))))
	}
	return offset.Dot(offset)
}

// ContainsPoint reports whether point is inside r and all its parents. A nil region contains every point.
func (r *Region) ContainsPoint(point scene.Point) bool {
	return r == nil || r.Bounds.Contains(point) && (r.IsRect || IsInside(r.Rings, point)) && r.Parent.ContainsPoint(point)
}

// ContainsRect reports whether all of box lies at least minDepth inside the outline.
func (r *Region) ContainsRect(box scene.Rect, minDepth float64) bool {
	if r.IsRect {
		return r.Bounds.Inset(minDepth).ContainsRect(box)
	}
	for _, corner := range box.Corners() {
		if r.MeasureDepth(corner) < minDepth {
			return false
		}
	}
	expanded := box.Inset(-minDepth)
	for _, ring := range r.Rings { // a notch may reach in between the corners
		for _, vertex := range ring {
			if expanded.Contains(vertex) {
				return false
			}
		}
	}
	return true
}
