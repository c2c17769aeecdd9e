package svg

import "punchboard/internal/scene"

// A pathKey identifies a path, scaled and rounded to precision decimals.
type pathKey struct {
	path      *scene.Path
	scale     float64
	precision int
}

var commands = [...]byte{scene.MoveTo: 'm', scene.LineTo: 'l', scene.QuadTo: 'q', scene.CubeTo: 'c', scene.Close: 'z'}

func (s *Writer) writePathData(key pathKey) {
	data := s.paths.Get(key, func() (markup, int) {
		data := key.encodeData()
		return data, cap(data) + 48*key.path.Len() // the key keeps the path alive
	})
	s.out = append(*s.out.openAttribute("d"), data...)
	s.out.writeRaw(`"`)
}

// encodeData uses relative commands, which are shorter. Deltas are between rounded points, so errors don't accumulate.
func (f pathKey) encodeData() markup {
	type fixedPoint struct{ x, y int64 }
	out := make(markup, 0, 24*f.path.Len())
	var start, current fixedPoint
	var last byte
	appendCommand := func(command byte, steps ...int64) {
		for _, step := range steps {
			if command != last {
				out, last = append(out, command), command
			} else if step >= 0 {
				out = append(out, ' ')
			}
			out.writeFixedPoint(step, f.precision)
		}
	}
	for op, points := range f.path.Segments() {
		to := start
		if op == scene.MoveTo {
			last = 0 // a second pair after m would draw a line
		}
		for _, p := range points {
			to = fixedPoint{toFixedPoint(p.X*f.scale, f.precision), toFixedPoint(p.Y*f.scale, f.precision)}
			switch {
			case op == scene.LineTo && to.y == current.y:
				appendCommand('h', to.x-current.x)
			case op == scene.LineTo && to.x == current.x:
				appendCommand('v', to.y-current.y)
			default:
				appendCommand(commands[op], to.x-current.x, to.y-current.y)
			}
		}
		switch current = to; op {
		case scene.MoveTo:
			start = to
		case scene.Close:
			out, last = append(out, commands[op]), 0
		}
	}
	return out
}
