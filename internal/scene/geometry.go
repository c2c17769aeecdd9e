package scene

import (
	"math"

	"punchboard/internal/units"
)

// Point is a position or a vector.
type Point struct{ X, Y float64 }

// Add is p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub is p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul scales p.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Dot is the dot product.
func (p Point) Dot(q Point) float64 { return p.X*q.X + p.Y*q.Y }

// Cross is positive when q lies clockwise of p on the page.
func (p Point) Cross(q Point) float64 { return p.X*q.Y - p.Y*q.X }

// Length is the distance from the origin.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Unit returns p normalized to length 1. The zero vector is unchanged.
func (p Point) Unit() Point {
	if length := p.Length(); length > 0 {
		return p.Mul(1 / length)
	}
	return p
}

// LeftNormal rotates p by 90° anticlockwise on the page. For an edge of a clockwise outline, it points outward.
func (p Point) LeftNormal() Point { return Point{p.Y, -p.X} }

// Midpoint returns (p + q) / 2.
func (p Point) Midpoint(q Point) Point { return p.Add(q).Mul(0.5) }

// Size is a width and a height.
type Size struct{ W, H float64 }

// Rect is the size, with its corner at the origin.
func (s Size) Rect() Rect { return Rect{W: s.W, H: s.H} }

// Transposed swaps the width and the height.
func (s Size) Transposed() Size { return Size{s.H, s.W} }

// Max returns the component-wise maximum of s and t.
func (s Size) Max(t Size) Size { return Size{max(s.W, t.W), max(s.H, t.H)} }

// Text is the size for a message: "63.5 × 88.9 mm".
func (s Size) Text() string { return units.FormatSize(s.W, s.H) }

// Rect is an axis-aligned rectangle. The zero value is empty.
type Rect struct{ X, Y, W, H float64 }

// Right returns X + W.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns Y + H.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Size returns W and H.
func (r Rect) Size() Size { return Size{r.W, r.H} }

// Center returns the centre point.
func (r Rect) Center() Point { return Point{r.X + r.W/2, r.Y + r.H/2} }

// Corners returns the corners clockwise from the top left.
func (r Rect) Corners() [4]Point {
	return [4]Point{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}
}

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r.W <= 0 || r.H <= 0 }

// Inset moves every edge inward, or outward for a negative distance.
func (r Rect) Inset(d float64) Rect { return Rect{r.X + d, r.Y + d, r.W - 2*d, r.H - 2*d} }

// Translate returns r shifted by offset.
func (r Rect) Translate(offset Point) Rect { return Rect{r.X + offset.X, r.Y + offset.Y, r.W, r.H} }

// Contains reports whether p lies inside or on the edge.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.X && p.X <= r.Right() && p.Y >= r.Y && p.Y <= r.Bottom()
}

// ContainsRect reports whether all of s lies inside r.
func (r Rect) ContainsRect(s Rect) bool {
	return s.X >= r.X && s.Right() <= r.Right() && s.Y >= r.Y && s.Bottom() <= r.Bottom()
}

// Union returns the bounding box of r and s. A zero Rect is ignored.
func (r Rect) Union(s Rect) Rect {
	if r.W <= 0 && r.H <= 0 {
		return s
	}
	if s.W <= 0 && s.H <= 0 {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Intersect returns the overlap of r and s, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	intersection := Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
	if intersection.Empty() {
		return Rect{}
	}
	return intersection
}

// UnitRect is the square from (0, 0) to (1, 1).
var UnitRect = Rect{W: 1, H: 1}

// NewRectFromPoints returns the bounding box of points.
func NewRectFromPoints(points ...Point) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	lo, hi := points[0], points[0]
	for _, p := range points[1:] {
		lo, hi = Point{min(lo.X, p.X), min(lo.Y, p.Y)}, Point{max(hi.X, p.X), max(hi.Y, p.Y)}
	}
	return Rect{lo.X, lo.Y, hi.X - lo.X, hi.Y - lo.Y}
}

// SignedArea returns the area of ring: positive if it is clockwise, and otherwise negative.
func SignedArea(ring []Point) float64 {
	doubleArea := 0.0
	for i, p := range ring {
		doubleArea += p.Cross(ring[(i+1)%len(ring)])
	}
	return doubleArea / 2
}
