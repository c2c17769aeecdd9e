package pdf

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/internal/scene"
)

// A fontSet holds a document's font subsets.
type fontSet struct {
	subsets []*subset
	active  map[*scene.Font]*subset
}

// A subset is an embedded font. A glyph has one code per distinct source text, so that the ToUnicode map is exact.
type subset struct {
	ref       ref
	font      *scene.Font
	glyphs    []fontGlyph // by code
	codes     map[string]uint16
	lastCodes []uint16 // by glyph ID: its most recent single-glyph code
}

// A fontGlyph combines one or more source glyphs with their text.
type fontGlyph struct {
	parts      []glyphPart
	width      int // in thousandths of an em
	sourceText string
}

type glyphPart struct {
	id   scene.GlyphID
	x, y int // in thousandths of an em
}

// getSubset returns a subset of t.Font with enough free codes for all of t.
func (w *writer) getSubset(t *scene.Text) *subset {
	s := w.fonts.active[t.Font]
	if s == nil || len(s.glyphs)+len(t.Glyphs)+len(t.Source) >= math.MaxUint16 {
		s = &subset{ref: w.reserveRef(), font: t.Font, glyphs: make([]fontGlyph, 1), codes: map[string]uint16{}}
		w.fonts.active[t.Font], w.fonts.subsets = s, append(w.fonts.subsets, s)
	}
	return s
}

func (s *subset) getCode(g fontGlyph) uint16 {
	key := binary.AppendVarint(make([]byte, 0, 64), int64(len(g.parts)))
	for _, part := range g.parts {
		key = binary.AppendVarint(binary.AppendVarint(binary.AppendVarint(key, int64(part.id)), int64(part.x)), int64(part.y))
	}
	key = append(binary.AppendVarint(key, int64(g.width)), g.sourceText...)
	code, isCached := s.codes[string(key)]
	if !isCached {
		code = uint16(len(s.glyphs))
		s.glyphs, s.codes[string(key)] = append(s.glyphs, g), code
	}
	return code
}

// getSingleGlyphCode returns the code of a cluster that consists of glyph id alone.
func (s *subset) getSingleGlyphCode(id scene.GlyphID, sourceText string) uint16 {
	if missing := int(id) + 1 - len(s.lastCodes); missing > 0 {
		s.lastCodes = append(s.lastCodes, make([]uint16, missing)...)
	}
	if code := s.lastCodes[id]; code == 0 || s.glyphs[code].sourceText != sourceText {
		s.lastCodes[id] = s.getCode(fontGlyph{[]glyphPart{{id: id}}, toThousandths(s.font.Advance(id)), sourceText})
	}
	return s.lastCodes[id]
}

func (w *writer) writeFonts(ctx context.Context) error {
	return w.runOrderedJobs(ctx, len(w.fonts.subsets), func(i int) (func(), error) {
		s := w.fonts.subsets[i]
		file, box := s.buildTrueType()
		name, unicode := s.formatName(file), s.buildToUnicodeCMap()
		ascent, descent := s.font.Extent()
		widths := make([]float64, len(s.glyphs))
		for code, g := range s.glyphs {
			widths[code] = float64(g.width)
		}
		return func() {
			descriptor := w.addObject(object{entries: fmt.Sprintf(
				"/Type/FontDescriptor/FontName/%s/Flags 4/FontBBox%s/ItalicAngle 0/Ascent %d/Descent %d/CapHeight 700/StemV 80/FontFile2 %v",
				name, box.formatArray(), toThousandths(ascent), -toThousandths(descent),
				w.addObject(object{entries: fmt.Sprintf("/Length1 %d", len(file)), stream: file}))})
			descendant := w.addObject(object{entries: fmt.Sprintf(
				"/Type/Font/Subtype/CIDFontType2/BaseFont/%s/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>"+
					"/FontDescriptor %v/CIDToGIDMap/Identity/W[0%s]", name, descriptor, formatArray(0, widths...))})
			w.queueObject(object{ref: s.ref, entries: fmt.Sprintf(
				"/Type/Font/Subtype/Type0/BaseFont/%s/Encoding/Identity-H/DescendantFonts[%v]/ToUnicode %v",
				name, descendant, w.addObject(object{stream: unicode}))})
		}, nil
	})
}

// formatName returns a subset tag followed by the characters of the font name that need no escaping.
func (s *subset) formatName(file []byte) string {
	digest := sha256.Sum256(file)
	name := make([]byte, 0, 64)
	for _, b := range digest[:6] {
		name = append(name, 'A'+b%26)
	}
	name = append(name, '+')
	for _, b := range []byte(s.font.Name) {
		if b > ' ' && b <= '~' && !strings.ContainsRune("()<>[]{}/%#", rune(b)) && len(name) < cap(name) {
			name = append(name, b)
		}
	}
	return string(name)
}

func (s *subset) buildToUnicodeCMap() []byte {
	const (
		maxBlockEntries = 100
		maxRunes        = 128
	)
	var lines []string
	for code, g := range s.glyphs {
		if g.sourceText != "" {
			lines = append(lines, fmt.Sprintf("<%04X><%X>\n", code, encodeUTF16(fmt.Sprintf("%.*s", maxRunes, g.sourceText))))
		}
	}
	out := []byte("/CIDInit/ProcSet findresource begin\n12 dict begin\nbegincmap\n" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n/CMapName/Adobe-Identity-UCS def\n/CMapType 2 def\n" +
		"1 begincodespacerange\n<0000><FFFF>\nendcodespacerange\n")
	for block := range slices.Chunk(lines, maxBlockEntries) {
		out = fmt.Appendf(out, "%d beginbfchar\n%sendbfchar\n", len(block), strings.Join(block, ""))
	}
	return append(out, "endcmap\nCMapName currentdict/CMap defineresource pop\nend\nend\n"...)
}
