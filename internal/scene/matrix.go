package scene

import (
	"math"
	"slices"
)

// Matrix maps (x, y) to (Ax + Cy + E, Bx + Dy + F), as in SVG and PDF. The zero value is not Identity.
type Matrix struct{ A, B, C, D, E, F float64 }

// Identity is the identity transform.
var Identity = Matrix{A: 1, D: 1}

// Translate returns a translation by (x, y).
func Translate(x, y float64) Matrix { return Matrix{A: 1, D: 1, E: x, F: y} }

// Scale returns a scaling about the origin.
func Scale(x, y float64) Matrix { return Matrix{A: x, D: y} }

// Rotate returns a clockwise rotation about the origin. Multiples of 90° are exact.
func Rotate(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	if math.Mod(degrees, 90) == 0 {
		sin, cos = math.Round(sin), math.Round(cos)
	}
	return Matrix{A: cos, B: sin, C: -sin, D: cos}
}

// RotateAbout returns a clockwise rotation about pivot.
func RotateAbout(degrees float64, pivot Point) Matrix {
	return Translate(-pivot.X, -pivot.Y).Then(Rotate(degrees)).Then(Translate(pivot.X, pivot.Y))
}

// AlignToDirection maps (0, 0) to origin, and the x axis to the unit vector direction.
func AlignToDirection(origin, direction Point) Matrix {
	return Matrix{direction.X, direction.Y, -direction.Y, direction.X, origin.X, origin.Y}
}

// StretchRect maps one rectangle onto another.
func StretchRect(from, to Rect) Matrix {
	sx, sy := to.W/from.W, to.H/from.H
	return Matrix{A: sx, D: sy, E: to.X - from.X*sx, F: to.Y - from.Y*sy}
}

// FitRect scales from uniformly to fit inside to, and centres it.
func FitRect(from, to Rect) Matrix {
	k := min(to.W/from.W, to.H/from.H)
	return StretchRect(from, Rect{to.X + (to.W-from.W*k)/2, to.Y + (to.H-from.H*k)/2, from.W * k, from.H * k})
}

// Then applies m first and n second.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{
		m.A*n.A + m.B*n.C, m.A*n.B + m.B*n.D,
		m.C*n.A + m.D*n.C, m.C*n.B + m.D*n.D,
		m.E*n.A + m.F*n.C + n.E, m.E*n.B + m.F*n.D + n.F,
	}
}

// Apply maps a point.
func (m Matrix) Apply(p Point) Point {
	return Point{m.A*p.X + m.C*p.Y + m.E, m.B*p.X + m.D*p.Y + m.F}
}

// MapPoints returns a transformed copy of points.
func (m Matrix) MapPoints(points []Point) []Point {
	mapped := slices.Clone(points)
	for i, p := range mapped {
		mapped[i] = m.Apply(p)
	}
	return mapped
}

// MapRect returns the axis-aligned bounding box of r transformed by m.
func (m Matrix) MapRect(r Rect) Rect {
	c := r.Corners()
	return NewRectFromPoints(m.Apply(c[0]), m.Apply(c[1]), m.Apply(c[2]), m.Apply(c[3]))
}

// Inverse returns the inverse of m, and false if m is singular.
func (m Matrix) Inverse() (Matrix, bool) {
	det := m.A*m.D - m.B*m.C
	if det == 0 {
		return Identity, false
	}
	return Matrix{m.D / det, -m.B / det, -m.C / det, m.A / det, (m.C*m.F - m.D*m.E) / det, (m.B*m.E - m.A*m.F) / det}, true
}

// MaxScale returns the larger of the scale factors of the two axes.
func (m Matrix) MaxScale() float64 { return max(math.Hypot(m.A, m.B), math.Hypot(m.C, m.D)) }
