package svg

import "punchboard/internal/scene"

// glyphUnits is the em size of written glyphs. It matches most fonts, so integer coordinates are exact.
const glyphUnits = 2048

// A drawContext is the state that nodes inherit from their ancestors.
type drawContext struct {
	scale        float64 // millimetres per unit
	currentColor scene.Color
	isInherited  bool // whether current's hue comes from the use element, and only its alpha is known
}

// getPrecision returns the decimals needed for an accuracy of a few thousandths of a millimetre.
func (c drawContext) getPrecision() int { return computePrecision(c.scale * 200) }

func (s *Writer) writeNodes(nodes []scene.Node, c drawContext) {
	if scene.BlendsWithBackdrop(nodes...) {
		nodes = hoistBlends(nodes)
	}
	scene.VisitNodes(nodes,
		func(n *scene.Shape) { s.writeShape(n, c) },
		func(n *scene.Text) { s.writeText(n, c) },
		func(n *scene.Image) { s.writeImage(n, c) },
		func(n *scene.Group) { s.writeGroup(n, c) },
		func(n *scene.Use) { s.writeUse(n, c) })
}

func (s *Writer) writeShape(n *scene.Shape, c drawContext) {
	if n.Path.Len() == 0 {
		return
	}
	s.out.writeRaw("<path")
	s.writePaint("fill", n.Fill, c)
	if n.EvenOdd {
		s.out.writeRaw(` fill-rule="evenodd"`)
	}
	if n.Stroke != nil && n.Stroke.Width > 0 {
		s.writeStroke(n.Stroke, c)
	}
	s.writePathData(pathKey{n.GetPathForViewers(), 1, c.getPrecision()})
	s.out.writeRaw("/>\n")
}

func (s *Writer) writeText(n *scene.Text, c drawContext) {
	s.out.writeRaw(`<g role="img" aria-label="`).writeEscaped(n.Source).writeRaw(`"`)
	if n.IsInvisible || n.Size == 0 {
		s.out.writeRaw("/>\n")
		return
	}
	unit := n.Size / glyphUnits
	s.writePaint("fill", scene.NewSolidPaint(n.Color), c)
	s.out.writeTransform("transform", scene.Matrix{A: unit, D: unit, E: n.Origin.X, F: n.Origin.Y}, c.getPrecision()).writeRaw(">")
	for _, g := range n.Glyphs {
		outline := n.Font.Outline(g.ID)
		if outline.Len() == 0 {
			continue
		}
		id := s.defineOnce(definition{glyph: outline}, func(id int) {
			s.out.openElement("path", id)
			s.writePathData(pathKey{outline, glyphUnits, 0})
			s.out.writeRaw("/>\n")
		})
		s.out.openUse(id)
		if g.X != 0 {
			s.out.writeAttribute("x", float64(g.X)/unit, 0)
		}
		if g.Y != 0 {
			s.out.writeAttribute("y", float64(g.Y)/unit, 0)
		}
		s.out.writeRaw("/>")
	}
	s.out.writeRaw("</g>\n")
}

func (s *Writer) writeGroup(n *scene.Group, c drawContext) {
	if _, ok := n.Transform.Inverse(); !ok {
		return // a singular transform paints nothing, and some readers reject it
	}
	s.out.writeRaw("<g").writeTransform("transform", n.Transform, c.getPrecision())
	c.scale *= n.Transform.MaxScale()
	if n.Clip != nil {
		key := pathKey{n.Clip, 1, c.getPrecision()}
		id := s.defineOnce(definition{clip: key}, func(id int) {
			s.out.openElement("clipPath", id).writeRaw("><path")
			s.writePathData(key)
			s.out.writeRaw("/></clipPath>\n")
		})
		s.out.writeReference("clip-path", id)
	}
	if n.Mask != nil {
		id := s.defineMask(n, c)
		s.out.writeReference("mask", id)
	}
	if n.Transparency > 0 {
		s.out.writeAttribute("opacity", 1-n.Transparency, fractionPrecision)
	}
	if n.Blend != scene.BlendNormal {
		s.out.writeRaw(` style="mix-blend-mode:`).writeRaw(n.Blend.String()).writeRaw(`"`)
	} else if n.IsIsolated {
		s.out.writeRaw(` style="isolation:isolate"`)
	}
	s.out.writeRaw(">\n")
	s.writeNodes(n.Children, c)
	s.out.writeRaw("</g>\n")
}

func (s *Writer) defineMask(n *scene.Group, c drawContext) int {
	return s.defineOnce(definition{mask: n, color: c.currentColor, scale: c.scale}, func(id int) {
		box, precision := n.Mask.Bounds().Inset(-1/c.scale), c.getPrecision()
		s.out.openElement("mask", id).writeRaw(` maskUnits="userSpaceOnUse"`).writeAttribute("x", box.X, precision).writeAttribute("y", box.Y, precision)
		s.out.writeAttribute("width", box.W, precision).writeAttribute("height", box.H, precision).writeRaw(">\n")
		s.writeNodes([]scene.Node{n.Mask}, c)
		s.out.writeRaw("</mask>\n")
	})
}

// writeUse passes the colour without alpha, which some readers don't inherit. Each alpha value gets a separate definition.
func (s *Writer) writeUse(n *scene.Use, c drawContext) {
	usage := s.symbols[n.Symbol]
	if _, ok := n.Transform.Inverse(); !ok || usage.scale == 0 {
		return
	}
	inner := drawContext{scale: usage.scale}
	switch usage.color {
	case paintsColor:
		inner.currentColor.A, inner.isInherited = n.Color.A, true
	case masksByColor:
		inner.currentColor = n.Color
	}
	id := s.defineOnce(definition{symbol: n.Symbol, color: inner.currentColor}, func(id int) {
		s.out.openElement("g", id).writeRaw(">\n")
		s.writeNodes(n.Symbol.Children, inner)
		s.out.writeRaw("</g>\n")
	})
	s.out.openUse(id).writeTransform("transform", n.Transform, c.getPrecision())
	if inner.isInherited {
		s.out.writeColor("color", n.Color)
	}
	s.out.writeRaw("/>\n")
}
