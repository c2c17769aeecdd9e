package text

import (
	"unicode"
	"unicode/utf8"

	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"punchboard/fonts"
	"punchboard/internal/scene"
)

// shapedText is text shaped in one font and direction, at a size of one em.
type shapedText struct {
	font        *shapingFont
	glyphs      []glyph // from left to right
	source      string
	advance     float64
	gapCount    int // number of gaps that tracking widens
	ink         scene.Rect
	first, last rune
	hasLetters  bool // false for digits and punctuation only
	missing     []MissingGlyph

	isSyntheticSmallCap bool // capitals that stand for small letters
}

type glyph struct {
	x, y    float32
	cluster int32
	gaps    uint16 // number of tracking gaps to its left
	id      scene.GlyphID
}

func (w *shapedText) computeWidth(scale, tracking float64) float64 {
	return w.advance*scale + float64(w.gapCount)*tracking
}

// A shapingFont is one goroutine's state for a face.
type shapingFont struct {
	face     *fonts.Face
	harfbuzz *harfbuzz.Font
	space    *shapedText
	pairs    [1024]kerningPair

	isSmallCapsChecked, hasSmallCaps bool
}

// A shaper converts characters to glyphs and caches the results.
type shaper struct {
	words    cache[wordKey, []*shapedText]
	fonts    map[*fonts.Face]*shapingFont
	lastFont *shapingFont
	buffer   *harfbuzz.Buffer

	// Scratch buffers for the current word.
	runes, requiredRunes []rune
	offsets              []int
	clusters             []int32
}

// unitsPerEm is the scale of shaping. Most fonts' own units divide it, so nothing is rounded.
const unitsPerEm = 256_000

// Lining figures match the cap height. Tracked text disables ligatures.
var (
	trackedFeatures = []harfbuzz.Feature{
		{Tag: ot.NewTag('l', 'n', 'u', 'm'), Value: 1, End: harfbuzz.FeatureGlobalEnd},
		{Tag: ot.NewTag('l', 'i', 'g', 'a'), End: harfbuzz.FeatureGlobalEnd},
		{Tag: ot.NewTag('c', 'l', 'i', 'g'), End: harfbuzz.FeatureGlobalEnd},
	}
	plainFeatures = trackedFeatures[:1]
)

func (s *shaper) getShapingFont(face *fonts.Face) *shapingFont {
	if s.lastFont != nil && s.lastFont.face == face {
		return s.lastFont
	}
	if s.fonts == nil {
		s.fonts, s.buffer = map[*fonts.Face]*shapingFont{}, harfbuzz.NewBuffer()
	}
	if s.fonts[face] == nil {
		f := &shapingFont{face: face}
		face.RunGuarded(func() {
			f.harfbuzz = harfbuzz.NewFont(face.NewShapingFace())
			f.harfbuzz.XScale, f.harfbuzz.YScale = unitsPerEm, unitsPerEm
		})
		s.fonts[face] = f
	}
	s.lastFont = s.fonts[face]
	return s.lastFont
}

func (s *shaper) shapeSpace(face *fonts.Face) *shapedText {
	f := s.getShapingFont(face)
	if f.space == nil {
		f.space = s.shapeWord(wordKey{face: face, text: " "})[0]
	}
	return f.space
}

// runHarfBuzz shapes seg of text into s.buffer.
func (s *shaper) runHarfBuzz(f *shapingFont, text []rune, seg segment, rtl bool, features []harfbuzz.Feature) {
	b := s.buffer
	b.Clear()
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.Props.Direction, b.Props.Script = harfbuzz.LeftToRight, language.Latin
	if rtl {
		b.Props.Direction, b.Props.Script = harfbuzz.RightToLeft, language.Arabic
	}
	if seg.script != 0 {
		b.Props.Script = seg.script
	}
	b.AddRunes(text, seg.start, seg.end-seg.start)
	if !f.face.RunGuarded(func() { b.Shape(f.harfbuzz, features) }) {
		s.buffer = harfbuzz.NewBuffer()
	}
}

func (s *shaper) shapeSegment(seg segment, key wordKey) *shapedText {
	characters := s.runes[seg.start:seg.end]
	w := &shapedText{font: s.getShapingFont(seg.face), source: string(characters), hasLetters: seg.script != 0, missing: seg.missing}
	if len(characters) == 0 {
		return w
	}
	w.first, w.last = characters[0], characters[len(characters)-1]
	s.clusters = s.clusters[:0]
	offset := 0
	for _, r := range characters {
		s.clusters = append(s.clusters, int32(offset))
		offset += utf8.RuneLen(r)
	}
	features, tracked := plainFeatures, !isCursiveScript(seg.script)
	if key.tracked && tracked {
		features = trackedFeatures
	}
	if w.isSyntheticSmallCap = seg.isSyntheticSmallCap; w.isSyntheticSmallCap {
		for i, r := range characters {
			characters[i] = unicode.ToUpper(r)
		}
		w.first, w.last = characters[0], characters[len(characters)-1]
	}
	s.runHarfBuzz(w.font, s.runes, seg, key.rtl, appendFeatures(features, key))

	infos, font := s.buffer.Info, seg.face.Font()
	w.glyphs = make([]glyph, len(infos))
	for i, info := range infos {
		position := s.buffer.Pos[i]
		x, y := w.advance+float64(position.XOffset)/unitsPerEm, -float64(position.YOffset)/unitsPerEm
		id := scene.GlyphID(info.Glyph)
		w.glyphs[i] = glyph{float32(x), float32(y), s.clusters[info.Cluster-seg.start], uint16(w.gapCount), id}
		w.ink = w.ink.Union(font.Outline(id).Bounds().Translate(scene.Point{X: x, Y: y}))
		if position.XAdvance != 0 {
			w.advance += float64(position.XAdvance)/unitsPerEm + seg.face.ExtraAdvance()
		}
		if i == len(infos)-1 || tracked && infos[i+1].Cluster != info.Cluster {
			w.gapCount++
		}
	}
	return w
}

// isCursiveScript reports whether script has connected letters, which tracking would separate.
func isCursiveScript(script language.Script) bool {
	switch script {
	case language.Arabic, language.Syriac, language.Nko, language.Mandaic, language.Mongolian, language.Adlam,
		language.Devanagari, language.Bengali, language.Gurmukhi:
		return true
	}
	return false
}

// A kerningPair is an entry of a font's direct-mapped kerning cache.
type kerningPair struct {
	first, second rune
	left, right   scene.GlyphID
	kern          float32
}

// computeKerning returns the kerning between two separately shaped texts, such as a word and a space.
func (s *shaper) computeKerning(a, b *shapedText, rtl bool) float64 {
	f := a.font
	if f != b.font || len(a.glyphs) == 0 || len(b.glyphs) == 0 || isCJK(a.last) || isCJK(b.first) {
		return 0
	}
	first, second := a.last, b.first
	slot := &f.pairs[uint32(first*131+second)%uint32(len(f.pairs))]
	if rtl {
		first, a, b = -first, b, a
	}
	if slot.first != first || slot.second != second {
		*slot = s.shapePair(f, max(first, -first), second, rtl)
		slot.first, slot.second = first, second
	}
	// Contextual substitution may have replaced either glyph.
	if slot.left != a.glyphs[len(a.glyphs)-1].id || slot.right != b.glyphs[0].id {
		return 0
	}
	return float64(slot.kern)
}

func (s *shaper) shapePair(f *shapingFont, first, second rune, rtl bool) kerningPair {
	seg := segment{end: 2}
	for _, r := range [...]rune{first, second} {
		if script := language.LookupScript(r); isStrongScript(script) {
			seg.script = script
		}
	}
	s.runHarfBuzz(f, []rune{first, second}, seg, rtl, plainFeatures)
	infos, positions := s.buffer.Info, s.buffer.Pos
	if len(infos) != 2 || positions[0].XAdvance == 0 || positions[1].XAdvance == 0 || isSynthesizedSpace(first) || isSynthesizedSpace(second) {
		return kerningPair{}
	}
	kern := positions[0].XAdvance + positions[1].XAdvance - f.harfbuzz.GlyphHAdvance(infos[0].Glyph) - f.harfbuzz.GlyphHAdvance(infos[1].Glyph)
	return kerningPair{left: scene.GlyphID(infos[0].Glyph), right: scene.GlyphID(infos[1].Glyph), kern: float32(kern) / unitsPerEm}
}

// isSynthesizedSpace reports whether HarfBuzz may synthesize r's advance, which must not count as kerning.
func isSynthesizedSpace(r rune) bool { return r != ' ' && unicode.Is(unicode.Zs, r) }

// isCJK reports whether r is Chinese, Japanese or Korean, which are set on a grid.
func isCJK(r rune) bool {
	return r >= 0x2e80 && r <= 0xd7ff || r >= 0xf900 && r <= 0xfaff || r >= 0xff00 && r <= 0xffef || r >= 0x20000 && r <= 0x3ffff
}
