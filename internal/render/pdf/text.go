package pdf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"punchboard/internal/scene"
)

// A textLine is the open text object, which neighbouring runs share.
type textLine struct {
	isOpen   bool
	origin   scene.Point // of the last run, as written
	inString bool
	cursor   float64 // from the origin, in thousandths of an em
}

func (p *contentWriter) endText() {
	if p.line.isOpen {
		p.writeOperator("ET")
		p.line = textLine{}
	}
}

func (p *contentWriter) drawText(t *scene.Text) {
	if len(t.Glyphs) == 0 || t.Size <= 0 || t.Color.A == 0 && !t.IsInvisible {
		return
	}
	if !t.IsInvisible {
		p.setPaint(scene.NewSolidPaint(t.Color), false, true)
	}
	p.moveText(t.Origin)
	if t.IsInvisible {
		p.writeOperator("3 Tr")
		defer p.writeOperator("0 Tr")
	}
	font := p.doc.getSubset(t)
	if font.ref != p.font || t.Size != p.fontSize {
		p.font, p.fontSize = font.ref, t.Size
		p.writeResourceName(fontResource, font.ref).writeNumbers(computePrecision(t.Size/1e4), t.Size).writeOperator("Tf")
	}
	p.bytes = append(p.bytes, '[')
	for start := 0; start < len(t.Glyphs); {
		glyphs, sourceText := getCluster(t, start)
		start += len(glyphs)
		if g := glyphs[0]; len(glyphs) == 1 && g.Y == 0 && (len(sourceText) <= 2 || !isRightToLeft(sourceText)) {
			p.showGlyph(font, font.getSingleGlyphCode(g.ID, sourceText), float64(g.X)/t.Size)
		} else {
			p.showCluster(font, glyphs, t.Size, sourceText)
		}
	}
	p.endString()
	p.writeOperator("]TJ")
}

// moveText starts a run. The offset is relative to the previous rounded origin, so rounding errors don't accumulate.
func (p *contentWriter) moveText(to scene.Point) {
	unit := powersOfTen[p.precision]
	to = scene.Point{X: math.Round(to.X*unit) / unit, Y: math.Round(to.Y*unit) / unit}
	if p.line.isOpen {
		p.writeNumbers(p.precision, to.X-p.line.origin.X, p.line.origin.Y-to.Y).writeOperator("Td")
	} else {
		p.writeOperator("BT")
		p.writeNumbers(p.precision, 1, 0, 0, -1, to.X, to.Y).writeOperator("Tm")
	}
	p.line = textLine{isOpen: true, origin: to}
}

// getCluster returns the glyphs of the cluster at index start, and its source text.
func getCluster(t *scene.Text, start int) (glyphs []scene.Glyph, sourceText string) {
	from, end := t.Glyphs[start].Cluster, start+1
	for end < len(t.Glyphs) && t.Glyphs[end].Cluster == from {
		end++
	}
	to := int32(len(t.Source))
	for _, neighbour := range [...]int{start - 1, end} {
		if neighbour >= 0 && neighbour < len(t.Glyphs) && t.Glyphs[neighbour].Cluster > from {
			to = min(to, t.Glyphs[neighbour].Cluster)
		}
	}
	return t.Glyphs[start:end], t.Source[min(from, to):to]
}

// isRightToLeft reports whether text is several characters of a right-to-left script.
func isRightToLeft(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	if size == len(text) {
		return false
	}
	properties, _ := bidi.LookupRune(first)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL
}

// showCluster shows a cluster, such as a letter and its marks, as one composite glyph that maps to sourceText.
func (p *contentWriter) showCluster(font *subset, glyphs []scene.Glyph, size float64, sourceText string) {
	const maxParts = 32 // enough for any script, and within a TrueType glyph's point limit
	left, advance := float64(glyphs[0].X)/size, 0.0
	for _, g := range glyphs {
		width := font.font.Advance(g.ID)
		if advance == 0 && width > 0 {
			left = float64(g.X) / size
		}
		advance += width
	}
	// Readers extract text in visual order, and reverse Arabic and Hebrew per character.
	texts := []string{sourceText}
	if isRightToLeft(sourceText) {
		texts = strings.Split(sourceText, "")
		slices.Reverse(texts)
	}
	fraction := advance / float64(len(texts))
	for i := 0; i < len(texts) || len(glyphs) > 0; i++ {
		position, entry := left+fraction*float64(min(i, len(texts)-1)), fontGlyph{width: toThousandths(fraction)}
		if i < len(texts) {
			entry.sourceText = texts[i]
		}
		for _, g := range glyphs[:min(len(glyphs), maxParts)] {
			entry.parts = append(entry.parts, glyphPart{g.ID, toThousandths(float64(g.X)/size - position), toThousandths(float64(g.Y) / size)})
		}
		glyphs = glyphs[len(entry.parts):]
		p.showGlyph(font, font.getCode(entry), position)
	}
}

func toThousandths(ems float64) int { return int(math.Round(ems * 1000)) }

// showGlyph adds a glyph to the open array, x ems from the run's origin.
func (p *contentWriter) showGlyph(font *subset, code uint16, x float64) {
	const tolerance = 2 // in thousandths of an em; avoids an adjustment after each rounded width
	if gap := x*1000 - p.line.cursor; math.Abs(gap) > tolerance {
		gap = math.Round(gap)
		p.endString()
		p.bytes = strconv.AppendInt(p.bytes, -int64(gap), 10)
		p.line.cursor += gap
	}
	if !p.line.inString {
		p.bytes, p.line.inString = append(p.bytes, '('), true
	}
	for _, b := range [...]byte{byte(code >> 8), byte(code)} {
		switch b {
		case '(', ')', '\\':
			p.bytes = append(p.bytes, '\\', b)
		case '\r':
			p.bytes = append(p.bytes, '\\', 'r')
		default:
			p.bytes = append(p.bytes, b)
		}
	}
	p.line.cursor += float64(font.glyphs[code].width)
}

func (p *contentWriter) endString() {
	if p.line.inString {
		p.bytes, p.line.inString = append(p.bytes, ')'), false
	}
}
