package sheet

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/scene"
)

// A hull is a convex polygon, clockwise on the page. It approximates a piece for packing and bleed.
type hull []scene.Point

// maxHullSides bounds the cost of curved outlines. As a multiple of 12, it includes all hex grid directions.
const maxHullSides = 24

func newRectHull(r scene.Rect) hull {
	corners := r.Corners()
	return corners[:]
}

// computeOutlineHull returns a hull that encloses outline.
func computeOutlineHull(outline *scene.Path) hull {
	points := hull(slices.Concat(outline.Flatten(0.002)...))
	if exact := computeConvexHull(points); len(exact) <= maxHullSides {
		return exact
	}
	around := newRectHull(points.computeBounds())
	for i := range maxHullSides {
		direction := scene.Rotate(360.0 * float64(i) / maxHullSides).Apply(scene.Point{X: 1})
		around = around.clipToHalfPlane(direction, points.computeExtent(direction))
	}
	return computeConvexHull(around)
}

// computeConvexHull implements Andrew's monotone chain.
func computeConvexHull(points []scene.Point) hull {
	sorted := slices.SortedFunc(slices.Values(points), func(a, b scene.Point) int {
		return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	var result hull
	for range 2 {
		var chain hull
		for _, p := range sorted {
			for n := len(chain); n >= 2 && chain[n-1].Sub(chain[n-2]).Cross(p.Sub(chain[n-1])) <= 1e-9; n-- {
				chain = chain[:n-1]
			}
			chain = append(chain, p)
		}
		result = append(result, chain[:max(0, len(chain)-1)]...)
		slices.Reverse(sorted)
	}
	return result
}

func (h hull) computeBounds() scene.Rect { return scene.NewRectFromPoints(h...) }

func (h hull) applyTransform(m scene.Matrix) hull {
	moved := m.MapPoints(h)
	if m.A*m.D < m.B*m.C {
		slices.Reverse(moved)
	}
	return moved
}

// computeExtent returns the maximum projection of h onto direction.
func (h hull) computeExtent(direction scene.Point) float64 {
	maxValue := math.Inf(-1)
	for _, p := range h {
		if d := p.Dot(direction); d > maxValue {
			maxValue = d
		}
	}
	return maxValue
}

// computeNormal returns the outward unit normal of the edge that starts at vertex i.
func (h hull) computeNormal(i int) scene.Point { return h[(i+1)%len(h)].Sub(h[i]).Unit().LeftNormal() }

// clipToHalfPlane returns the part of h whose projection onto direction is at most limit.
func (h hull) clipToHalfPlane(direction scene.Point, limit float64) hull {
	if h.computeExtent(direction) <= limit+1e-9 {
		return h
	}
	clipped := make(hull, 0, len(h)+1)
	for i, a := range h {
		b := h[(i+1)%len(h)]
		distanceA, distanceB := a.Dot(direction)-limit, b.Dot(direction)-limit
		if distanceA <= 1e-9 {
			clipped = append(clipped, a)
		}
		if min(distanceA, distanceB) < -1e-9 && max(distanceA, distanceB) > 1e-9 {
			clipped = append(clipped, a.Add(b.Sub(a).Mul(distanceA/(distanceA-distanceB))))
		}
	}
	return clipped
}

// offsetEdges moves each edge outward by distance, and clips the result to within.
func (h hull) offsetEdges(distance float64, within scene.Rect) hull {
	out := newRectHull(h.computeBounds().Inset(-distance).Intersect(within))
	for i, corner := range h {
		direction := h.computeNormal(i)
		out = out.clipToHalfPlane(direction, corner.Dot(direction)+distance)
	}
	return out
}

func (h hull) clipToRect(area scene.Rect) hull {
	boundary := newRectHull(area)
	for i, corner := range boundary {
		h = h.clipToHalfPlane(boundary.computeNormal(i), corner.Dot(boundary.computeNormal(i)))
	}
	return h
}

// listSeparatingAxes returns the candidate separating axes between h and other.
func (h hull) listSeparatingAxes(other hull) []scene.Point {
	all := append(make([]scene.Point, 0, 4+len(h)+len(other)), scene.Point{X: 1}, scene.Point{Y: 1}, scene.Point{X: -1}, scene.Point{Y: -1})
	for i := range h {
		all = append(all, h.computeNormal(i))
	}
	for i := range other {
		all = append(all, other.computeNormal(i).Mul(-1))
	}
	return all
}

// computeClearance returns the gap between the projections of h and other onto direction.
func (h hull) computeClearance(other hull, direction scene.Point) float64 {
	return -other.computeExtent(direction.Mul(-1)) - h.computeExtent(direction)
}

// findSeparatingAxis returns the axis with the widest gap, or the centre-to-centre axis if its gap reaches minWidth. width is
// negative if the hulls overlap.
func (h hull) findSeparatingAxis(other hull, minWidth float64) (direction scene.Point, width float64) {
	// Several axes separate touching corners; the centre-to-centre axis divides the space symmetrically.
	direction, width = scene.Point{X: 1}, math.Inf(-1)
	if between := other.computeBounds().Center().Sub(h.computeBounds().Center()); between.Length() > epsilon {
		direction = between.Unit()
		width = h.computeClearance(other, direction)
	}
	if width >= minWidth-epsilon {
		return direction, width
	}
	for _, candidate := range h.listSeparatingAxes(other) {
		if w := h.computeClearance(other, candidate); w > width+epsilon {
			direction, width = candidate, w
		}
	}
	return direction, width
}

// computeAdvance returns the translation of other along axisDirection that separates it from h by spacing.
func (h hull) computeAdvance(other hull, axisDirection scene.Point, spacing float64) float64 {
	minValue := math.Inf(1)
	for _, direction := range h.listSeparatingAxes(other) {
		if rate := direction.Dot(axisDirection); rate > epsilon {
			minValue = min(minValue, (spacing-h.computeClearance(other, direction))/rate)
		}
	}
	return minValue
}
