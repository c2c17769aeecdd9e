package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unique"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"

	"punchboard/fonts"
)

// A wordKey holds every input that determines the glyphs of unbreakable text.
type wordKey struct {
	face          *fonts.Face
	text          string
	features      unique.Handle[string] // zero for none; interned, so that the key hashes quickly
	before, after rune                  // joining context, or 0
	rtl, tracked  bool
	smallCaps     bool
}

// A segment is the characters of a word that share a font and a script.
type segment struct {
	start, end int // in the shaper's runes
	face       *fonts.Face
	script     language.Script
	missing    []MissingGlyph

	isSyntheticSmallCap bool
}

// shapeWord shapes key.text and returns at least one part, one for each font and script segment.
func (s *shaper) shapeWord(key wordKey) []*shapedText {
	if parts := s.words.entries[key]; parts != nil {
		return parts
	}
	var parts []*shapedText
	for _, seg := range s.splitSegments(key) {
		parts = append(parts, s.shapeSegment(seg, key))
	}
	key.text = strings.Clone(key.text)
	s.words.putEntry(key, parts, len(key.text))
	return parts
}

// splitSegments loads key.text and its joining context into s.runes, and splits it by face and script.
func (s *shaper) splitSegments(key wordKey) []segment {
	s.runes, s.offsets = append(s.runes[:0], key.before), append(s.offsets[:0], 0)
	for offset, r := range key.text {
		if unit, ok := temperatureUnits[r]; ok && !key.face.HasGlyph(r) && key.face.FindFallback([]rune{r}) == nil {
			s.runes, s.offsets = append(s.runes, '°', unit), append(s.offsets, offset, offset)
		} else if !isFormatting(r) {
			s.runes, s.offsets = append(s.runes, r), append(s.offsets, offset)
		}
	}
	last := len(s.runes)
	s.runes = append(s.runes, key.after)

	segments := []segment{{start: 1, end: 1, face: key.face}}
	var end int
	for start := 1; start < last; start = end {
		for end = start + 1; end < last && (extendsCluster(s.runes[end]) || extendsEmoji(s.runes[start:end], s.runes[end])); {
			end++
		}
		face, missingIndex := s.selectFace(key.face, s.runes[start:end])
		script := language.LookupScript(s.runes[start])
		seg := &segments[len(segments)-1]
		isSynthetic := key.smallCaps && s.needsSyntheticSmallCap(face, s.runes[start])
		if start > 1 && (face != seg.face || isSynthetic != seg.isSyntheticSmallCap || isStrongScript(script) && seg.script != 0 && script != seg.script) {
			segments = append(segments, segment{start: start})
			seg = &segments[len(segments)-1]
		}
		seg.face, seg.end, seg.isSyntheticSmallCap = face, end, isSynthetic
		if isStrongScript(script) {
			seg.script = script
		}
		if missingIndex >= 0 {
			seg.missing = append(seg.missing, MissingGlyph{Offset: s.offsets[start+missingIndex], Rune: s.runes[start+missingIndex]})
		}
	}
	return segments
}

// temperatureUnits are drawn as a degree sign and a letter where no font has them.
var temperatureUnits = map[rune]rune{'℃': 'C', '℉': 'F'}

func isStrongScript(script language.Script) bool {
	return script.Strong() && script != language.Unknown
}

// isFormatting reports whether r only controls line breaking or direction. Such characters are not shaped or copied.
func isFormatting(r rune) bool {
	return unicode.IsControl(r) || r == softHyphen || r == '\u200b' || r == '\u2060' || r == '\ufeff' ||
		r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// extendsCluster reports whether r must come from the same font as the character before it.
func extendsCluster(r rune) bool {
	const firstMark = 0x300
	return r >= firstMark && (unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r))
}

// selectFace returns the face for cluster. missingIndex is the index of the first uncovered rune, or -1.
func (s *shaper) selectFace(preferred *fonts.Face, cluster []rune) (face *fonts.Face, missingIndex int) {
	required := s.requiredRunes[:0]
	for _, r := range cluster {
		if r > unicode.MaxASCII && unicode.Is(unicode.Zs, r) {
			r = ' ' // HarfBuzz synthesizes other spaces from U+0020
		}
		if !harfbuzz.IsDefaultIgnorable(r) {
			required = append(required, r)
		}
	}
	s.requiredRunes = required
	isMissing := func(r rune) bool { return !preferred.HasGlyph(r) && !harfbuzz.IsDefaultIgnorable(r) }
	if !slices.ContainsFunc(required, isMissing) {
		return preferred, -1
	}
	composed := []rune(norm.NFC.String(string(required)))
	if !slices.ContainsFunc(composed, isMissing) {
		return preferred, -1
	}
	if len(cluster) == 1 && (cluster[0] == '\u2010' || cluster[0] == '\u2011') && preferred.HasGlyph('-') {
		cluster[0] = '-' // few fonts cover U+2010 and U+2011
		return preferred, -1
	}
	if isEmojiSequence(cluster) {
		if face := preferred.FindEmojiFallback(required); face != nil {
			return face, -1
		}
	}
	for _, candidate := range [][]rune{required, composed} {
		if face := preferred.FindFallback(candidate); face != nil {
			return face, -1
		}
	}
	if face := preferred.FindFallback(required[:1]); face != nil && isMissing(required[0]) {
		preferred = face
	}
	return preferred, slices.IndexFunc(cluster, isMissing)
}

// findLastLetter is the last character that is not a mark, or 0.
func findLastLetter(text string) rune {
	text = strings.TrimRightFunc(text, isTransparent)
	if r, size := utf8.DecodeLastRuneInString(text); size > 0 {
		return r
	}
	return 0
}

// findFirstLetter is the first character that is not a mark, or 0.
func findFirstLetter(text string) rune {
	for _, r := range text {
		if !isTransparent(r) {
			return r
		}
	}
	return 0
}

func isTransparent(r rune) bool { return r == softHyphen || unicode.IsMark(r) }
