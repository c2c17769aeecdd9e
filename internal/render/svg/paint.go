package svg

import "punchboard/internal/scene"

// fractionPrecision is the number of decimals for values from 0 to 1.
const fractionPrecision = 4

var (
	caps    = [...]string{scene.RoundCap: ` stroke-linecap="round"`, scene.SquareCap: ` stroke-linecap="square"`}
	joins   = [...]string{scene.RoundJoin: ` stroke-linejoin="round"`, scene.BevelJoin: ` stroke-linejoin="bevel"`}
	spreads = [...]string{scene.Repeat: ` spreadMethod="repeat"`, scene.Reflect: ` spreadMethod="reflect"`}
)

// writePaint writes the attribute "fill" or "stroke", and its opacity.
func (s *Writer) writePaint(name string, p scene.Paint, c drawContext) {
	switch {
	case p.Gradient != nil:
		id := s.defineGradient(p.Gradient)
		s.out.writeReference(name, id)
	case p.IsCurrentColor && c.isInherited:
		s.out.openAttribute(name).writeRaw(`currentColor"`).writeOpacity(name, c.currentColor)
	case p.IsCurrentColor:
		s.out.writeColor(name, c.currentColor).writeOpacity(name, c.currentColor)
	case p.IsNone():
		s.out.openAttribute(name).writeRaw(`none"`)
	default:
		s.out.writeColor(name, p.Color).writeOpacity(name, p.Color)
	}
}

func (s *Writer) writeStroke(st *scene.Stroke, c drawContext) {
	precision := c.getPrecision() + 2 // rounding errors accumulate along dashes
	s.writePaint("stroke", st.Paint, c)
	s.out.writeAttribute("stroke-width", st.Width, precision).writeRaw(caps[st.Cap]).writeRaw(joins[st.Join])
	if st.MiterLimit != 0 {
		s.out.writeAttribute("stroke-miterlimit", max(1, st.MiterLimit), fractionPrecision)
	}
	if len(st.Dashes) == 0 {
		return
	}
	s.out.openAttribute("stroke-dasharray").writeNumber(st.Dashes[0], precision)
	for _, length := range st.Dashes[1:] {
		s.out.writeRaw(" ").writeNumber(length, precision)
	}
	s.out.writeRaw(`"`)
	if st.DashOffset != 0 {
		s.out.writeAttribute("stroke-dashoffset", st.DashOffset, precision)
	}
}

func (s *Writer) defineGradient(g *scene.Gradient) int {
	return s.defineOnce(definition{gradient: g}, func(id int) {
		extent := max(g.To.Sub(g.From).Length(), g.Radius)
		precision := computePrecision(1e6 / extent)
		element := "linearGradient"
		if g.IsRadial {
			element = "radialGradient"
			s.out.openElement(element, id).writePoint("fx", "fy", g.From, precision).writePoint("cx", "cy", g.To, precision).writeAttribute("r", g.Radius, precision)
		} else {
			s.out.openElement(element, id).writePoint("x1", "y1", g.From, precision).writePoint("x2", "y2", g.To, precision)
		}
		s.out.writeRaw(` gradientUnits="userSpaceOnUse"`).writeRaw(spreads[g.Spread])
		s.out.writeTransform("gradientTransform", g.Transform, computePrecision(1e6/extent/g.Transform.MaxScale())).writeRaw(">")
		for _, stop := range g.Stops {
			s.out.writeRaw("<stop").writeAttribute("offset", stop.Offset, fractionPrecision).writeColor("stop-color", stop.Color).writeOpacity("stop", stop.Color).writeRaw("/>")
		}
		s.out.writeRaw("</").writeRaw(element).writeRaw(">\n")
	})
}
