package scene

import "slices"

// A PathBuilder accumulates path commands. Its zero value is usable.
type PathBuilder struct {
	ops    []Op
	points []Point
	start  Point
}

// MoveTo starts a subpath.
func (p *PathBuilder) MoveTo(to Point) {
	p.ops, p.points, p.start = append(p.ops, MoveTo), append(p.points, to), to
}

// LineTo draws a straight line.
func (p *PathBuilder) LineTo(to Point) { p.appendOp(LineTo, to) }

// QuadTo draws a quadratic curve.
func (p *PathBuilder) QuadTo(control, to Point) { p.appendOp(QuadTo, control, to) }

// CubeTo draws a cubic curve.
func (p *PathBuilder) CubeTo(c1, c2, to Point) { p.appendOp(CubeTo, c1, c2, to) }

// Close ends the subpath where it began.
func (p *PathBuilder) Close() {
	if p.hasOpenSubpath() {
		p.ops = append(p.ops, Close)
	}
}

// AddSegment draws one command with its points, as Path.Segments yields them.
func (p *PathBuilder) AddSegment(op Op, points []Point) {
	switch op {
	case MoveTo:
		p.MoveTo(points[0])
	case Close:
		p.Close()
	default:
		p.appendOp(op, points...)
	}
}

// AddSmoothLoop draws a smooth closed curve through the middle of each edge of a polygon.
func (p *PathBuilder) AddSmoothLoop(corners []Point) {
	p.MoveTo(corners[len(corners)-1].Midpoint(corners[0]))
	for i, corner := range corners {
		p.QuadTo(corner, corner.Midpoint(corners[(i+1)%len(corners)]))
	}
	p.Close()
}

// AppendPath adds all of another path.
func (p *PathBuilder) AppendPath(other *Path) {
	p.ops, p.points = append(p.ops, other.ops...), append(p.points, other.points...)
}

// Grow reserves space for opCount more segments with pointCount points in all.
func (p *PathBuilder) Grow(opCount, pointCount int) {
	p.ops, p.points = slices.Grow(p.ops, opCount), slices.Grow(p.points, pointCount)
}

// Path returns the accumulated path and resets the builder.
func (p *PathBuilder) Path() *Path {
	path := &Path{p.ops, p.points, NewRectFromPoints(p.points...)}
	*p = PathBuilder{}
	return path
}

func (p *PathBuilder) hasOpenSubpath() bool { return len(p.ops) > 0 && p.ops[len(p.ops)-1] != Close }

// appendOp maintains the invariant that every subpath begins with MoveTo.
func (p *PathBuilder) appendOp(op Op, points ...Point) {
	if !p.hasOpenSubpath() {
		p.MoveTo(p.start)
	}
	p.ops, p.points = append(p.ops, op), append(p.points, points...)
}
