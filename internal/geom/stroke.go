package geom

import (
	"math"
	"slices"

	"punchboard/internal/scene"
)

// A vertex is smooth if it subdivides a curve, so that the stroke's join style does not apply.
type vertex struct {
	scene.Point
	isSmooth bool
}

// A polyline has no consecutive duplicate points. A closed one ends on its first point.
type polyline struct {
	vertices  []vertex
	isClosed  bool
	direction scene.Point // used for caps if the length is zero
}

func (l *polyline) addVertex(p scene.Point, isSmooth bool) {
	if n := len(l.vertices); n == 0 || p.Sub(l.vertices[n-1].Point).Length() > 1e-9 {
		l.vertices = append(l.vertices, vertex{p, isSmooth})
	}
}

// OutlineStroke returns polygons that cover, by the non-zero rule, what the stroke paints, to within the tolerance.
// They may overlap themselves and each other.
func OutlineStroke(p *scene.Path, s *scene.Stroke, tolerance float64) [][]scene.Point {
	if !(s.Width > 0) {
		return nil
	}
	o := stroker{style: s, radius: s.Width / 2}
	o.arcStep = max(2*math.Acos(max(0, 1-tolerance/o.radius)), 0.01)
	for _, line := range applyDashes(flattenToPolylines(p, tolerance/2), s.Dashes, s.DashOffset) {
		o.strokePolyline(line)
	}
	return o.polygons
}

func flattenToPolylines(p *scene.Path, tolerance float64) []polyline {
	var result []polyline
	var start, current scene.Point
	isNewSubpath := false
	for op, points := range p.Segments() {
		if op == scene.MoveTo {
			start, current, isNewSubpath = points[0], points[0], true
			continue
		}
		if isNewSubpath {
			result, isNewSubpath = append(result, polyline{vertices: []vertex{{Point: start}}, direction: scene.Point{X: 1}}), false
		}
		line := &result[len(result)-1]
		if op == scene.Close {
			line.addVertex(start, false)
			line.isClosed = true
			continue
		}
		if op != scene.LineTo {
			inner := scene.FlattenCurve(current, points, tolerance)
			for _, point := range inner[1 : len(inner)-1] {
				line.addVertex(point, true)
			}
		}
		current = points[len(points)-1]
		line.addVertex(current, false)
	}
	return result
}

// A stroker traces one side of a polyline forward and the other backward.
type stroker struct {
	style           *scene.Stroke
	radius, arcStep float64
	ring            []scene.Point
	polygons        [][]scene.Point
}

func (o *stroker) strokePolyline(line polyline) {
	forward := line.vertices
	backward := slices.Clone(forward)
	slices.Reverse(backward)
	for _, side := range [][]vertex{forward, backward} {
		last := len(side) - 1
		if last == 0 {
			o.addCap(side[0].Point, line.direction)
			line.direction = line.direction.Mul(-1)
			continue
		}
		for i := 1; i < last; i++ {
			o.addJoin(side[i-1].Point, side[i], side[i+1].Point)
		}
		if line.isClosed {
			o.addJoin(side[last-1].Point, side[last], side[1].Point)
			o.closeRing()
		} else {
			o.addCap(side[last].Point, side[last].Sub(side[last-1].Point).Unit())
		}
	}
	o.closeRing()
}

func (o *stroker) closeRing() {
	if len(o.ring) > 0 {
		o.polygons, o.ring = append(o.polygons, o.ring), nil
	}
}

// computeLeftOffset returns the offset from the centre line to the side being traced.
func (o *stroker) computeLeftOffset(direction scene.Point) scene.Point {
	return direction.LeftNormal().Mul(o.radius)
}

func (o *stroker) addCap(end, direction scene.Point) {
	side := o.computeLeftOffset(direction)
	if o.style.Cap == scene.RoundCap {
		o.addArc(end, side, math.Pi)
		return
	}
	if o.style.Cap == scene.SquareCap {
		end = end.Add(direction.Mul(o.radius))
	}
	o.ring = append(o.ring, end.Add(side), end.Sub(side))
}

func (o *stroker) addJoin(from scene.Point, corner vertex, to scene.Point) {
	in, out := corner.Sub(from), to.Sub(corner.Point)
	inLength, outLength := in.Length(), out.Length()
	in, out = in.Mul(1/inLength), out.Mul(1/outLength)
	before, after := o.computeLeftOffset(in), o.computeLeftOffset(out)
	sin, cos := in.Cross(out), in.Dot(out)
	miter := corner.Add(before.Add(after).Mul(1 / (1 + cos)))
	switch limit := o.style.EffectiveMiterLimit(); {
	case sin < 0 && cos > 0 && -sin*o.radius < (1+cos)*min(inLength, outLength)/2:
		o.ring = append(o.ring, miter)
	case sin < 0: // inner side of a sharp turn, where the offsets don't intersect: route through the corner to avoid a gap
		o.ring = append(o.ring, corner.Add(before), corner.Point, corner.Add(after))
	case corner.isSmooth || o.style.Join == scene.RoundJoin:
		o.addArc(corner.Point, before, math.Atan2(math.Abs(sin), cos))
	case o.style.Join == scene.MiterJoin && limit*limit*(1+cos) >= 2:
		o.ring = append(o.ring, miter)
	default:
		o.ring = append(o.ring, corner.Add(before), corner.Add(after))
	}
}

// addArc rotates radial clockwise about center by angle radians.
func (o *stroker) addArc(center, radial scene.Point, angle float64) {
	o.ring = append(o.ring, center.Add(radial))
	steps := math.Ceil(angle / o.arcStep)
	sin, cos := math.Sincos(angle / steps)
	for ; steps > 0; steps-- {
		radial = scene.Point{X: radial.X*cos - radial.Y*sin, Y: radial.X*sin + radial.Y*cos}
		o.ring = append(o.ring, center.Add(radial))
	}
}
