// Package fingerprint hashes the content of faces, so that they can be compared after the source files change.
package fingerprint

import (
	"crypto/sha256"
	"encoding/binary"
	"math"

	"punchboard/internal/scene"
)

// A Digest identifies a drawing.
type Digest = [32]byte

// A Digester hashes drawings, and caches shared paths and symbols. It is not safe for concurrent use.
//
// A digest depends on shapes, paints and their order. It does not depend on symbol sharing, glyph names or IDs, or differences
// far below print resolution.
type Digester struct {
	paths   map[*scene.Path]Digest
	symbols map[symbolKey]*encodedSymbol

	digestBitmap func(scene.Bitmap) Digest
}

type symbolKey struct {
	symbol *scene.Symbol
	color  scene.Color
}

type encodedSymbol struct {
	encoding byteStream
	digest   Digest
}

// NewDigester returns a Digester that identifies a bitmap by its file digest.
func NewDigester() *Digester {
	return &Digester{paths: map[*scene.Path]Digest{}, symbols: map[symbolKey]*encodedSymbol{}, digestBitmap: scene.Bitmap.Digest}
}

// DigestFace hashes face together with the cut and fold lines of piece.
func (d *Digester) DigestFace(piece *scene.Piece, face *scene.Face) Digest {
	s, cutDigest := make(byteStream, 0, 4<<10), d.DigestCut(piece)
	s.writeDigest(cutDigest)
	d.encodeNodes(&s, face.Nodes, scene.Black)
	return sha256.Sum256(s)
}

// DigestCut hashes the size, outline and fold lines of piece.
func (d *Digester) DigestCut(piece *scene.Piece) Digest {
	var s byteStream
	s.writeNumbers(piece.Size.W, piece.Size.H)
	d.encodePath(&s, piece.Outline)
	for _, line := range piece.Lines {
		s.writeBytes(byte(line.Kind))
		d.encodePath(&s, line.Path)
	}
	return sha256.Sum256(s)
}

func (d *Digester) encodeNodes(s *byteStream, nodes []scene.Node, currentColor scene.Color) {
	scene.VisitNodes(nodes,
		func(n *scene.Shape) { d.encodeShape(s, n, currentColor) },
		func(n *scene.Text) { d.encodeText(s, n) },
		func(n *scene.Image) {
			s.writeBytes('I')
			s.writeDigest(d.digestImage(n.Bitmap))
			s.writeNumbers(n.Rect.X, n.Rect.Y, n.Rect.W, n.Rect.H)
		},
		func(n *scene.Group) { d.encodeGroup(s, n, currentColor) },
		func(n *scene.Use) { d.encodeUse(s, n) })
}

// digestImage identifies a derived bitmap by its inputs, so that it is never computed.
func (d *Digester) digestImage(bitmap scene.Bitmap) Digest {
	derived, isDerived := bitmap.(scene.DerivedBitmap)
	if !isDerived {
		return d.digestBitmap(bitmap)
	}
	nodes, parameters := derived.Inputs()
	s := byteStream(parameters)
	d.encodeNodes(&s, nodes, scene.Black)
	return sha256.Sum256(s)
}

func (d *Digester) encodeShape(s *byteStream, n *scene.Shape, currentColor scene.Color) {
	if !n.Fill.IsNone() {
		s.writeBytes('F')
		s.writeBool(n.EvenOdd)
		s.writePaint(n.Fill, currentColor)
		d.encodePath(s, n.Path)
	}
	if stroke := n.Stroke; stroke != nil && !stroke.Paint.IsNone() {
		s.writeBytes('S', byte(stroke.Cap), byte(stroke.Join))
		s.writePaint(stroke.Paint, currentColor)
		s.writeNumbers(stroke.Width, stroke.EffectiveMiterLimit(), stroke.DashOffset, float64(len(stroke.Dashes)))
		s.writeNumbers(stroke.Dashes...)
		d.encodePath(s, n.Path)
	}
}

func (d *Digester) encodeText(s *byteStream, n *scene.Text) {
	if n.IsInvisible || n.Color.A == 0 {
		return
	}
	for _, glyph := range n.Glyphs {
		if outline := n.Font.Outline(glyph.ID); outline.Len() > 0 {
			s.writeBytes('T')
			s.writeColor(n.Color)
			s.writeNumbers(n.Size, n.Origin.X+float64(glyph.X), n.Origin.Y+float64(glyph.Y))
			d.encodePath(s, outline)
		}
	}
}

func (d *Digester) encodeGroup(s *byteStream, n *scene.Group, currentColor scene.Color) {
	if n.Transform == scene.Identity && n.Clip == nil && !n.IsComposited() {
		d.encodeNodes(s, n.Children, currentColor)
		return
	}
	start := len(*s)
	s.writeBytes('(')
	s.writeMatrix(n.Transform)
	s.writeNumbers(n.Transparency)
	d.encodePath(s, n.Clip)
	if n.Mask != nil {
		d.encodeNodes(s, []scene.Node{n.Mask}, currentColor)
	}
	if n.Blend != scene.BlendNormal || n.IsIsolated { // other groups keep the encoding of stored print records
		s.writeBytes('B', byte(n.Blend))
	}
	s.writeBytes(':')
	childrenStart := len(*s)
	if d.encodeNodes(s, n.Children, currentColor); len(*s) == childrenStart || n.Transparency >= 1 {
		*s = (*s)[:start] // an invisible group adds no bytes
		return
	}
	s.writeBytes(')')
}

func (d *Digester) encodeUse(s *byteStream, n *scene.Use) {
	key := symbolKey{n.Symbol, n.Color}
	cached := d.symbols[key]
	if cached == nil {
		cached = &encodedSymbol{}
		d.encodeNodes(&cached.encoding, n.Symbol.Children, n.Color)
		cached.digest = sha256.Sum256(cached.encoding)
		d.symbols[key] = cached
	}
	if n.Transform == scene.Identity {
		*s = append(*s, cached.encoding...)
		return
	}
	s.writeBytes('U')
	s.writeMatrix(n.Transform)
	s.writeDigest(cached.digest)
}

func (d *Digester) encodePath(s *byteStream, path *scene.Path) {
	digest, isCached := d.paths[path]
	if !isCached && path != nil {
		var segments byteStream
		for op, points := range path.Segments() {
			segments.writeBytes(byte(op))
			for _, point := range points {
				segments.writeNumbers(point.X, point.Y)
			}
		}
		digest = sha256.Sum256(segments)
		d.paths[path] = digest
	}
	s.writeDigest(digest)
}

// A byteStream is the binary encoding of a drawing.
type byteStream []byte

func (s *byteStream) writeBytes(values ...byte) { *s = append(*s, values...) }
func (s *byteStream) writeDigest(d Digest)      { s.writeBytes(d[:12]...) }
func (s *byteStream) writeColor(c scene.Color)  { s.writeBytes(c.R, c.G, c.B, c.A) }

func (s *byteStream) writeBool(value bool) {
	if value {
		s.writeBytes(1)
	} else {
		s.writeBytes(0)
	}
}

// writeNumbers rounds values to 0.001. The rounding threshold is not 0.5, because lengths ending in 5 are common and processors
// differ in the last bit.
func (s *byteStream) writeNumbers(values ...float64) {
	for _, v := range values {
		*s = binary.AppendVarint(*s, int64(math.Floor(v*1000+0.4637)))
	}
}

// writeMatrix encodes the linear coefficients with extra precision, because they may scale down a large drawing.
func (s *byteStream) writeMatrix(m scene.Matrix) {
	s.writeNumbers(m.A*1000, m.B*1000, m.C*1000, m.D*1000, m.E, m.F)
}

func (s *byteStream) writePaint(p scene.Paint, currentColor scene.Color) {
	s.writeBool(p.Gradient != nil)
	switch g := p.Gradient; {
	case g != nil:
		s.writeBool(g.IsRadial)
		s.writeBytes(byte(g.Spread))
		s.writeNumbers(g.From.X, g.From.Y, g.To.X, g.To.Y, g.Radius, float64(len(g.Stops)))
		s.writeMatrix(g.Transform)
		for _, stop := range g.Stops {
			s.writeNumbers(stop.Offset)
			s.writeColor(stop.Color)
		}
	case p.IsCurrentColor:
		s.writeColor(currentColor)
	default:
		s.writeColor(p.Color)
	}
}
