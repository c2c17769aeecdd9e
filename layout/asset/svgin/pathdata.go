package svgin

import (
	"math"

	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// An outline is a shape's path, with the geometry that paints and markers need.
type outline struct {
	path           *scene.Path
	box            scene.Rect
	paintedArea    scene.Rect           // the area that a pattern must cover, if it differs from box
	arcSplitPoints map[scene.Point]bool // excluded from markers
}

func newOutline(path *scene.Path) *outline {
	return &outline{path: path, box: computeTightBounds(path)}
}

func computeTightBounds(path *scene.Path) scene.Rect {
	controlBounds := path.Bounds()
	if controlBounds.Empty() { // flattening would add rounding errors
		return controlBounds
	}
	return path.ComputeTightBounds(max(controlBounds.W, controlBounds.H)/2000 + 1e-12)
}

// A pathReader parses path data as SVG viewers do. Unlike geom.Parse, it preserves the segments before a syntax error, every
// vertex for markers, and zero-length segments, which draw dots.
type pathReader struct {
	scanner
	builder                 scene.PathBuilder
	current, start, control scene.Point
	segmentCount            int
	previousCommand         byte
	arcSplitPoints          map[scene.Point]bool
}

var argumentCounts = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// readPath parses data, and returns the remainder from the first syntax error. The outline is nil if the segment limit is
// exceeded.
func readPath(data string) (o *outline, unread string) {
	const typicalBytesPerPoint, maxReservedPoints = 10, 1 << 16
	p, pointCount := pathReader{scanner: scanner{data}}, min(len(data)/typicalBytesPerPoint, maxReservedPoints)
	p.builder.Grow(pointCount/2, pointCount)
	for command := byte(0); !p.isAtEnd(); p.segmentCount++ {
		if p.segmentCount > limits.MaxSVGSegments {
			return nil, ""
		}
		before := p.rest
		if next := p.rest[0]; next|0x20-'a' < 26 {
			command, p.rest = next, p.rest[1:]
		} else if command|0x20 == 'z' {
			command = 0
		}
		if !p.readSegment(command) {
			unread = before
			break
		}
		if command|0x20 == 'm' {
			command-- // subsequent coordinate pairs are implicit lineto commands
		}
	}
	o = newOutline(p.builder.Path())
	o.arcSplitPoints = p.arcSplitPoints
	return o, unread
}

func (p *pathReader) readArguments(kind byte) (v [7]float64, ok bool) {
	count, ok := argumentCounts[kind]
	for i := 0; i < count && ok; i++ {
		if kind != 'a' || i != 3 && i != 4 {
			v[i], ok = p.scanNumber()
		} else if ok = !p.isAtEnd() && p.rest[0]-'0' < 2; ok { // a flag is one digit
			v[i], p.rest = float64(p.rest[0]-'0'), p.rest[1:]
		}
	}
	return v, ok
}

func (p *pathReader) readSegment(command byte) bool {
	kind := command | 0x20
	v, ok := p.readArguments(kind)
	if !ok || p.previousCommand == 0 && kind != 'm' {
		return false
	}
	var origin scene.Point
	if command == kind {
		origin = p.current
	}
	point := func(i int) scene.Point { return origin.Add(scene.Point{X: v[i], Y: v[i+1]}) }
	mirrored := func(a, b byte) scene.Point {
		if p.previousCommand == a || p.previousCommand == b {
			return p.current.Mul(2).Sub(p.control)
		}
		return p.current
	}
	to := point(max(argumentCounts[kind]-2, 0))
	switch kind {
	case 'm':
		p.start = to
		p.builder.MoveTo(to)
	case 'z':
		if to = p.start; p.previousCommand == 'm' {
			p.builder.LineTo(to)
		}
		p.builder.Close()
	case 'h':
		to = scene.Point{X: origin.X + v[0], Y: p.current.Y}
		p.builder.LineTo(to)
	case 'v':
		to = scene.Point{X: p.current.X, Y: origin.Y + v[0]}
		p.builder.LineTo(to)
	case 'l':
		p.builder.LineTo(to)
	case 'c':
		p.control = point(2)
		p.builder.CubeTo(point(0), p.control, to)
	case 's':
		p.builder.CubeTo(mirrored('c', 's'), point(0), to)
		p.control = point(0)
	case 'q':
		p.control = point(0)
		p.builder.QuadTo(p.control, to)
	case 't':
		p.control = mirrored('q', 't')
		p.builder.QuadTo(p.control, to)
	case 'a':
		p.addArc(math.Abs(v[0]), math.Abs(v[1]), v[2], v[3] == 1, v[4] == 1, to)
	}
	p.current, p.previousCommand = to, kind
	return true
}

// addArc appends an elliptical arc as cubic curves, computed in the space where the ellipse is a unit circle.
func (p *pathReader) addArc(rx, ry, degrees float64, large, clockwise bool, to scene.Point) {
	fromCircle := scene.Scale(rx, ry).Then(scene.Rotate(degrees))
	toCircle, _ := fromCircle.Inverse()
	half := toCircle.Apply(to.Sub(p.current)).Mul(0.5)
	halfChord := half.Length()
	if !isValidTransform(fromCircle) || halfChord < 1e-12 {
		p.builder.LineTo(to)
		return
	}
	if halfChord > 1 { // scale up radii that are too small, as SVG specifies
		fromCircle, half, halfChord = scene.Scale(halfChord, halfChord).Then(fromCircle), half.Mul(1/halfChord), 1
	}
	centerOffset, sweep := math.Sqrt(1-halfChord*halfChord)/halfChord, 2*math.Asin(halfChord)
	if large == clockwise {
		centerOffset = -centerOffset
	}
	if large {
		sweep = 2*math.Pi - sweep
	}
	if !clockwise {
		sweep = -sweep
	}
	centre := half.Add(rotateQuarterTurn(half).Mul(centerOffset))
	toUserSpace := func(radius scene.Point) scene.Point { return p.current.Add(fromCircle.Apply(centre.Add(radius))) }
	steps := max(1, math.Ceil(math.Abs(sweep)/(math.Pi/2)-1e-6))
	rotation, controlDistance := scene.Rotate(sweep/steps*180/math.Pi), 4.0/3*math.Tan(sweep/steps/4)
	for radius := centre.Mul(-1); steps > 0; steps-- {
		next, end := rotation.Apply(radius), to
		if steps > 1 {
			if end = toUserSpace(next); p.arcSplitPoints == nil {
				p.arcSplitPoints = map[scene.Point]bool{}
			}
			p.arcSplitPoints[end] = true
			p.segmentCount++
		}
		p.builder.CubeTo(toUserSpace(radius.Add(rotateQuarterTurn(radius).Mul(controlDistance))), toUserSpace(next.Sub(rotateQuarterTurn(next).Mul(controlDistance))), end)
		radius = next
	}
}

// rotateQuarterTurn rotates p by 90° clockwise.
func rotateQuarterTurn(p scene.Point) scene.Point { return scene.Point{X: -p.Y, Y: p.X} }
