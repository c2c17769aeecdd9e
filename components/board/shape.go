// Package board reads a board's spaces and computes their geometry. Lengths are millimetres from the board's top left corner.
package board

import (
	"iter"
	"math"
	"slices"
)

// toleranceMM is the maximum distance between coincident lines. It allows for rounded input coordinates.
const toleranceMM = 0.05

// A Point is {x, y}.
type Point = [2]float64

// A Shape is a polygon and its bounding box.
type Shape struct {
	X, Y, W, H float64
	Polygon    []Point // The vertices, in clockwise order.
}

// NewPolygon returns the Shape with the given corners, in either winding order.
func NewPolygon(corners []Point) Shape {
	low, high := corners[0], corners[0]
	for _, p := range corners {
		low, high = Point{min(low[0], p[0]), min(low[1], p[1])}, Point{max(high[0], p[0]), max(high[1], p[1])}
	}
	s := Shape{low[0], low[1], high[0] - low[0], high[1] - low[1], corners}
	if s.Area() < 0 {
		s.Polygon = slices.Clone(corners)
		slices.Reverse(s.Polygon)
	}
	return s
}

// NewOutline returns a "hex", "pointy-hex", "triangle" or "circle" that fills the box x, y, w, h. Any other shape yields the box
// itself.
func NewOutline(shape string, x, y, w, h float64) Shape {
	var corners []Point
	switch shape {
	case "hex":
		corners = []Point{{0.25, 0}, {0.75, 0}, {1, 0.5}, {0.75, 1}, {0.25, 1}, {0, 0.5}}
	case "pointy-hex":
		corners = []Point{{0.5, 0}, {1, 0.25}, {1, 0.75}, {0.5, 1}, {0, 0.75}, {0, 0.25}}
	case "triangle":
		corners = []Point{{0.5, 0}, {1, 1}, {0, 1}}
	case "circle":
		const sideCount = 48
		for i := range sideCount {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sideCount)
			corners = append(corners, Point{(1 + cos) / 2, (1 + sin) / 2})
		}
	default:
		corners = []Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}}
	}
	for i, p := range corners {
		corners[i] = Point{x + p[0]*w, y + p[1]*h}
	}
	return Shape{x, y, w, h, corners}
}

func (s Shape) iterateEdges() iter.Seq2[Point, Point] {
	return func(yield func(from, to Point) bool) {
		from := s.Polygon[len(s.Polygon)-1]
		for _, to := range s.Polygon {
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// Area is in square millimetres.
func (s Shape) Area() float64 {
	doubleArea := 0.0
	for a, b := range s.iterateEdges() {
		doubleArea += a[0]*b[1] - b[0]*a[1]
	}
	return doubleArea / 2
}

// Center returns the shape's centroid.
func (s Shape) Center() Point {
	var x, y float64
	for a, b := range s.iterateEdges() {
		weight := a[0]*b[1] - b[0]*a[1]
		x, y = x+(a[0]+b[0])*weight, y+(a[1]+b[1])*weight
	}
	area := s.Area()
	return Point{x / (6 * area), y / (6 * area)}
}

func (s Shape) applyTransform(transform func(Point) Point) Shape {
	corners := make([]Point, len(s.Polygon))
	for i, p := range s.Polygon {
		corners[i] = transform(p)
	}
	return NewPolygon(corners)
}

func newRotation(degrees float64, pivot Point) func(Point) Point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return func(p Point) Point {
		x, y := p[0]-pivot[0], p[1]-pivot[1]
		return Point{pivot[0] + x*cos - y*sin, pivot[1] + x*sin + y*cos}
	}
}

func (s Shape) containsPoint(p Point) bool {
	isInside := false
	for a, b := range s.iterateEdges() {
		if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < interpolateCoordinate(a, b, 1, p[1]) {
			isInside = !isInside
		}
	}
	return isInside
}

// interpolateCoordinate returns the other coordinate of the point p on line ab for which p[axis] == coordinate.
func interpolateCoordinate(a, b Point, axis int, coordinate float64) float64 {
	return a[1-axis] + (b[1-axis]-a[1-axis])*(coordinate-a[axis])/(b[axis]-a[axis])
}

// computeCrossProduct returns (b - a) × (p - a): the signed distance of p from line ab, times the length of ab.
func computeCrossProduct(a, b, p Point) float64 {
	return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0])
}

func (s Shape) isSelfIntersecting() bool {
	const threshold = -1e-9
	for a, b := range s.iterateEdges() {
		for c, d := range s.iterateEdges() {
			if computeCrossProduct(a, b, c)*computeCrossProduct(a, b, d) < threshold && computeCrossProduct(c, d, a)*computeCrossProduct(c, d, b) < threshold {
				return true
			}
		}
	}
	return false
}

// computeIntersectionArea returns the area common to s and t. A polygon is the signed sum of the trapezoids under its edges, so
// this is the signed sum of the pairwise trapezoid intersections.
func computeIntersectionArea(s, t Shape) float64 {
	area := 0.0
	for a, b := range s.iterateEdges() {
		for c, d := range t.iterateEdges() {
			left, right := max(min(a[0], b[0]), min(c[0], d[0])), min(max(a[0], b[0]), max(c[0], d[0]))
			if right <= left {
				continue
			}
			s0, s1, t0, t1 := interpolateCoordinate(a, b, 0, left), interpolateCoordinate(a, b, 0, right), interpolateCoordinate(c, d, 0, left), interpolateCoordinate(c, d, 0, right)
			low0, low1 := min(s0, t0), min(s1, t1)
			height := (low0 + low1) / 2
			if gap0, gap1 := s0-t0, s1-t1; gap0*gap1 < 0 {
				fraction := gap0 / (gap0 - gap1)
				crossing := s0 + (s1-s0)*fraction
				height = (low0+crossing)/2*fraction + (crossing+low1)/2*(1-fraction)
			}
			if (a[0] < b[0]) != (c[0] < d[0]) {
				height = -height
			}
			area += height * (right - left)
		}
	}
	return area
}

// computeAreaTolerance returns the maximum area error that rounded coordinates can cause between s and t.
func computeAreaTolerance(s, t Shape) float64 {
	return toleranceMM * (min(s.W, t.W) + min(s.H, t.H)) / 2
}

func hasOverlap(s, t Shape) bool { return computeIntersectionArea(s, t) > computeAreaTolerance(s, t) }

// hasSharedEdge reports whether s and t are adjacent along a line segment, not only at a vertex.
func hasSharedEdge(s, t Shape) bool {
	sharedLength := 0.0
	for a, b := range s.iterateEdges() {
		dx, dy := b[0]-a[0], b[1]-a[1]
		length := math.Hypot(dx, dy)
		for c, d := range t.iterateEdges() {
			from, to := ((c[0]-a[0])*dx+(c[1]-a[1])*dy)/length, ((d[0]-a[0])*dx+(d[1]-a[1])*dy)/length
			start, end := max(0, to), min(length, from) // Both polygons are clockwise, so a shared edge has opposite directions.
			if !(end > start) {
				continue
			}
			c, d := Point{from, computeCrossProduct(a, b, c) / length}, Point{to, computeCrossProduct(a, b, d) / length}
			if max(math.Abs(interpolateCoordinate(c, d, 0, start)), math.Abs(interpolateCoordinate(c, d, 0, end))) <= toleranceMM {
				sharedLength += end - start
			}
		}
	}
	return sharedLength > 4*toleranceMM
}
