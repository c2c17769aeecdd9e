package pdf

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"punchboard/internal/scene"
)

// unitsPerEm is the grid of every embedded font.
const unitsPerEm = 2048

// A fontPoint is on a glyph's outline, or is the control point of a quadratic curve. Its y runs up.
type fontPoint struct {
	x, y    int
	onCurve bool
}

type fontBox struct{ left, bottom, right, top int }

func (b fontBox) union(c fontBox) fontBox {
	return fontBox{min(b.left, c.left), min(b.bottom, c.bottom), max(b.right, c.right), max(b.top, c.top)}
}

func (b fontBox) formatArray() string {
	const k = 1000.0 / unitsPerEm
	return formatArray(0, float64(b.left)*k, float64(b.bottom)*k, float64(b.right)*k, float64(b.top)*k)
}

func appendWords(to []byte, values ...int) []byte {
	for _, v := range values {
		to = binary.BigEndian.AppendUint16(to, uint16(v))
	}
	return to
}

// buildTrueType builds a font file from glyph outlines, which works uniformly for TrueType, CFF, variable instances and
// synthetic styles.
func (s *subset) buildTrueType() (file []byte, bounds fontBox) {
	var glyf, loca, hmtx []byte
	var maxAdvance, maxPoints, maxContours int
	var o outline
	for _, g := range s.glyphs {
		o.points, o.ends = o.points[:0], o.ends[:0]
		for _, part := range g.parts {
			o.addPath(s.font.Outline(part.id), scene.Point{X: float64(part.x) / 1000, Y: float64(part.y) / 1000})
		}
		box, advance := o.computeBounds(), (g.width*unitsPerEm+500)/1000
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		glyf, hmtx = padToWord(o.appendTo(glyf)), appendWords(hmtx, advance, box.left)
		bounds, maxAdvance = bounds.union(box), max(maxAdvance, advance)
		maxPoints, maxContours = max(maxPoints, len(o.points)), max(maxContours, len(o.ends))
	}
	loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
	ascent, descent := s.font.Extent()
	return joinTables([]fontTable{
		{"glyf", append(glyf, 0, 0, 0, 0)}, // readers reject an empty table, which a run of spaces would produce
		{"head", appendWords(nil, 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, unitsPerEm, 0, 0, 0, 0, 0, 0, 0, 0,
			bounds.left, bounds.bottom, bounds.right, bounds.top, 0, 8, 2, 1, 0)},
		{"hhea", appendWords(nil, 1, 0, int(ascent*unitsPerEm), -int(descent*unitsPerEm), 0, maxAdvance,
			bounds.left, 0, bounds.right, 1, 0, 0, 0, 0, 0, 0, 0, len(s.glyphs))},
		{"hmtx", hmtx},
		{"loca", loca},
		{"maxp", appendWords(nil, 1, 0, len(s.glyphs), maxPoints, maxContours, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0)},
	}), bounds
}

type fontTable struct {
	tag  string
	data []byte
}

func joinTables(tables []fontTable) []byte {
	const entrySize, checksumInHead = 16, 8
	n := len(tables)
	log := bits.Len(uint(n)) - 1
	directory := appendWords(nil, 1, 0, n, entrySize<<log, log, entrySize*n-entrySize<<log)
	start := len(directory) + entrySize*n
	var body []byte
	var head int
	for _, t := range tables {
		offset := start + len(body)
		if t.tag == "head" {
			head = offset
		}
		body = padToWord(append(body, t.data...))
		directory = append(directory, t.tag...)
		for _, v := range [...]uint32{computeChecksum(body[offset-start:]), uint32(offset), uint32(len(t.data))} {
			directory = binary.BigEndian.AppendUint32(directory, v)
		}
	}
	file := append(directory, body...)
	binary.BigEndian.PutUint32(file[head+checksumInHead:], 0xB1B0AFBA-computeChecksum(file))
	return file
}

func padToWord(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func computeChecksum(data []byte) (sum uint32) {
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// An outline is a glyph as TrueType holds it.
type outline struct {
	points []fontPoint
	ends   []int // the last point of each contour
}

func (o *outline) addPath(path *scene.Path, offset scene.Point) {
	point := func(p scene.Point, onCurve bool) {
		const margin = math.MaxInt16 / 2 // so that coordinate deltas also fit an int16
		grid := func(v float64) int { return int(math.Round(max(-margin, min(v*unitsPerEm, margin)))) }
		o.points = append(o.points, fontPoint{grid(p.X + offset.X), grid(-p.Y - offset.Y), onCurve})
	}
	o.points = slices.Grow(o.points, 2*path.Len())
	var position scene.Point
	for op, points := range path.Segments() {
		switch op {
		case scene.Close:
			continue
		case scene.MoveTo:
			o.endContour()
		case scene.QuadTo:
			point(points[0], false)
		case scene.CubeTo:
			approximateCubic(position, points[0], points[1], points[2], point)
		}
		position = points[len(points)-1]
		point(position, true)
	}
	o.endContour()
}

// approximateCubic subdivides a cubic curve until quadratics are within tolerance, and emits their interior points.
func approximateCubic(a, b, c, d scene.Point, point func(p scene.Point, onCurve bool)) {
	const tolerance = 0.5 / unitsPerEm
	if deviation := d.Sub(a).Add(b.Sub(c).Mul(3)).Length() * math.Sqrt(3) / 36; !(deviation > tolerance) {
		point(b.Add(c).Mul(0.75).Sub(a.Add(d).Mul(0.25)), false)
		return
	}
	ab, bc, cd := a.Midpoint(b), b.Midpoint(c), c.Midpoint(d)
	abc, bcd := ab.Midpoint(bc), bc.Midpoint(cd)
	middle := abc.Midpoint(bcd)
	approximateCubic(a, ab, abc, middle, point)
	point(middle, true)
	approximateCubic(middle, bcd, cd, d, point)
}

func (o *outline) endContour() {
	first := 0
	if len(o.ends) > 0 {
		first = o.ends[len(o.ends)-1] + 1
	}
	if last := len(o.points) - 1; last > first && o.points[last] == o.points[first] {
		o.points = o.points[:last]
	}
	if len(o.points) > first {
		o.ends = append(o.ends, len(o.points)-1)
	}
}

func (o *outline) computeBounds() (box fontBox) {
	for i, p := range o.points {
		if pointBox := (fontBox{p.x, p.y, p.x, p.y}); i == 0 {
			box = pointBox
		} else {
			box = box.union(pointBox)
		}
	}
	return box
}

// appendTo writes the glyph's glyf entry. Deltas are always 16 bits; deflate removes the redundancy.
func (o *outline) appendTo(glyf []byte) []byte {
	if len(o.points) == 0 {
		return glyf
	}
	box := o.computeBounds()
	glyf = appendWords(glyf, len(o.ends), box.left, box.bottom, box.right, box.top)
	glyf = appendWords(appendWords(glyf, o.ends...), 0)
	count := len(o.points)
	glyf = append(glyf, make([]byte, 5*count)...)
	flags := glyf[len(glyf)-5*count:]
	xs, ys := flags[count:], flags[3*count:]
	var last fontPoint
	for i, p := range o.points {
		if p.onCurve {
			flags[i] = 1
		}
		binary.BigEndian.PutUint16(xs[2*i:], uint16(p.x-last.x))
		binary.BigEndian.PutUint16(ys[2*i:], uint16(p.y-last.y))
		last = p
	}
	return glyf
}
