package scene

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
)

// HashNodes returns a digest of everything that affects the appearance of nodes, without rounding. It does not depend on
// pointers, because node sharing may depend on timing.
func HashNodes(nodes ...Node) [32]byte {
	encoder := make(nodeEncoder, 0, 1024)
	encoder.writeNodes(nodes...)
	return sha256.Sum256(encoder)
}

type nodeEncoder []byte

func (e *nodeEncoder) writeBytes(values ...byte) { *e = append(*e, values...) }
func (e *nodeEncoder) writeColor(c Color)        { e.writeBytes(c.R, c.G, c.B, c.A) }
func (e *nodeEncoder) writeMatrix(m Matrix)      { e.writeNumbers(m.A, m.B, m.C, m.D, m.E, m.F) }
func (e *nodeEncoder) writeDigest(d [32]byte)    { e.writeBytes(d[:]...) }

func (e *nodeEncoder) writeNumbers(values ...float64) {
	for _, v := range values {
		*e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(v))
	}
}

// writeBool returns value.
func (e *nodeEncoder) writeBool(value bool) bool {
	if e.writeBytes(0); value {
		(*e)[len(*e)-1] = 1
	}
	return value
}

func (e *nodeEncoder) writeNodes(nodes ...Node) {
	VisitNodes(nodes, e.writeShape, e.writeText,
		func(n *Image) {
			e.writeBytes('I')
			e.writeDigest(n.Bitmap.Digest())
			e.writeNumbers(n.Rect.X, n.Rect.Y, n.Rect.W, n.Rect.H)
		},
		func(n *Group) {
			e.writeBytes('G', byte(n.Blend))
			e.writeBool(n.IsIsolated)
			e.writeMatrix(n.Transform)
			e.writeNumbers(n.Transparency)
			e.writePath(n.Clip)
			e.writeNodes(n.Mask)
			e.writeNodes(n.Children...)
		},
		func(n *Use) {
			if n.Symbol.digest.Load() == nil {
				n.Symbol.digest.Store(new(HashNodes(n.Symbol.Children...)))
			}
			e.writeBytes('U')
			e.writeMatrix(n.Transform)
			e.writeColor(n.Color)
			e.writeDigest(*n.Symbol.digest.Load())
		})
	e.writeBytes(')')
}

func (e *nodeEncoder) writeShape(n *Shape) {
	e.writeBytes('S')
	e.writePath(n.Path)
	e.writePaint(n.Fill)
	e.writeBool(n.EvenOdd)
	if s := n.Stroke; e.writeBool(s != nil) {
		e.writePaint(s.Paint)
		e.writeBytes(byte(s.Cap), byte(s.Join))
		e.writeNumbers(s.Width, s.MiterLimit, s.DashOffset, float64(len(s.Dashes)))
		e.writeNumbers(s.Dashes...)
	}
}

func (e *nodeEncoder) writeText(n *Text) {
	if n.IsInvisible {
		return
	}
	for _, glyph := range n.Glyphs {
		e.writeBytes('T')
		e.writeColor(n.Color)
		e.writeMatrix(n.GlyphTransform(glyph))
		e.writePath(n.Font.Outline(glyph.ID))
	}
}

func (e *nodeEncoder) writePath(path *Path) {
	if !e.writeBool(path != nil) {
		return
	}
	e.writeNumbers(float64(path.Len()))
	for op, points := range path.Segments() {
		e.writeBytes(byte(op))
		for _, point := range points {
			e.writeNumbers(point.X, point.Y)
		}
	}
}

func (e *nodeEncoder) writePaint(p Paint) {
	e.writeColor(p.Color)
	e.writeBool(p.IsCurrentColor)
	if g := p.Gradient; e.writeBool(g != nil) {
		e.writeBool(g.IsRadial)
		e.writeBytes(byte(g.Spread))
		e.writeMatrix(g.Transform)
		e.writeNumbers(g.From.X, g.From.Y, g.To.X, g.To.Y, g.Radius, float64(len(g.Stops)))
		for _, stop := range g.Stops {
			e.writeNumbers(stop.Offset)
			e.writeColor(stop.Color)
		}
	}
}
