package scene

import (
	"iter"
	"math"
	"slices"
	"sync"
)

// Op is a path command.
type Op uint8

// The commands take 1, 1, 2, 3 and 0 points.
const (
	MoveTo Op = iota
	LineTo
	QuadTo
	CubeTo
	Close
)

var pointCounts = [...]int{MoveTo: 1, LineTo: 1, QuadTo: 2, CubeTo: 3, Close: 0}

// A Path is an immutable outline. Create one with a PathBuilder.
type Path struct {
	ops    []Op
	points []Point
	bounds Rect
}

// Segments yields each command with its points, which must not be changed.
func (p *Path) Segments() iter.Seq2[Op, []Point] {
	return func(yield func(Op, []Point) bool) {
		remaining := p.points
		for _, op := range p.ops {
			if !yield(op, remaining[:pointCounts[op]]) {
				return
			}
			remaining = remaining[pointCounts[op]:]
		}
	}
}

// Len counts the path's commands.
func (p *Path) Len() int { return len(p.ops) }

// Bounds returns the bounding box of all points, including control points.
func (p *Path) Bounds() Rect { return p.bounds }

// Transform returns the path, mapped.
func (p *Path) Transform(m Matrix) *Path {
	points := m.MapPoints(p.points)
	return &Path{p.ops, points, NewRectFromPoints(points...)}
}

// Flatten returns each subpath as points, no further than tolerance from the curve.
// A closed subpath ends on its first point.
func (p *Path) Flatten(tolerance float64) (result [][]Point) {
	p.visitPolylines(tolerance, func(line []Point) { result = append(result, slices.Clone(line)) })
	return result
}

// ComputeTightBounds returns the bounding box of Flatten's points.
func (p *Path) ComputeTightBounds(tolerance float64) Rect {
	var corners []Point
	p.visitPolylines(tolerance, func(line []Point) {
		lineCorners := NewRectFromPoints(line...).Corners()
		corners = append(corners, lineCorners[0], lineCorners[2])
	})
	return NewRectFromPoints(corners...)
}

// visitPolylines flattens each subpath. line is invalid after visit returns.
func (p *Path) visitPolylines(tolerance float64, visit func(line []Point)) {
	buffer := polylinePool.Get().(*[]Point)
	defer polylinePool.Put(buffer)
	line := (*buffer)[:0]
	for op, points := range p.Segments() {
		switch op {
		case MoveTo:
			if len(line) > 1 {
				visit(line)
			}
			line = append(line[:0], points[0])
		case LineTo:
			line = append(line, points[0])
		case QuadTo, CubeTo:
			line = appendCurve(line, points, tolerance)
		case Close:
			if line[0] != line[len(line)-1] {
				line = append(line, line[0])
			}
		}
	}
	if *buffer = line; len(line) > 1 {
		visit(line)
	}
}

// polylinePool holds the buffers in which visitPolylines grows a subpath.
var polylinePool = sync.Pool{New: func() any { return new([]Point) }}

// QuadControls gives the control points of the cubic curve that equals a quadratic one.
func QuadControls(from, control, to Point) (c1, c2 Point) {
	return from.Add(control.Sub(from).Mul(2.0 / 3)), to.Add(control.Sub(to).Mul(2.0 / 3))
}

// FlattenCurve is one curved segment as points, with both its ends, no further than tolerance from the curve.
func FlattenCurve(from Point, segment []Point, tolerance float64) []Point {
	return appendCurve([]Point{from}, segment, tolerance)
}

// appendCurve flattens a QuadTo or CubeTo segment that starts at the last point of line.
func appendCurve(line, segment []Point, tolerance float64) []Point {
	a, b, c, d := line[len(line)-1], segment[0], segment[1], segment[len(segment)-1]
	if len(segment) == pointCounts[QuadTo] {
		b, c = QuadControls(a, b, d)
	}
	curvature := max(a.Add(c).Sub(b.Mul(2)).Length(), b.Add(d).Sub(c.Mul(2)).Length())
	steps := max(1, min(int(math.Ceil(math.Sqrt(0.75*curvature/tolerance))), 256))
	for i := 1; i < steps; i++ {
		t := float64(i) / float64(steps)
		s := 1 - t
		line = append(line, a.Mul(s*s*s).Add(b.Mul(3*s*s*t)).Add(c.Mul(3*s*t*t)).Add(d.Mul(t*t*t)))
	}
	return append(line, d)
}
