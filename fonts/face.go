package fonts

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"

	"punchboard/internal/scene"
)

// A Face is a family in one style, ready to shape. It is safe for concurrent use.
type Face struct {
	*instance
	library      *Library
	bold, italic bool   // the requested style, also used for fallbacks
	missingStyle string // describes the missing style for a warning, or ""
}

// Font returns the face's scene font.
func (f *Face) Font() *scene.Font { return f.font }

// NewShapingFace returns a new go-text face, which is not safe for concurrent use.
func (f *Face) NewShapingFace() *font.Face { return f.newFace() }

// RunGuarded calls shape. If it panics, RunGuarded reports the font as damaged and returns false.
func (f *Face) RunGuarded(shape func()) bool {
	return runGuarded(f.source.file, f.source.diagnostics, func() error { shape(); return nil })
}

// ExtraAdvance returns the advance, in ems, that synthetic bold adds to each glyph.
func (f *Face) ExtraAdvance() float64 { return f.synthesis.getExtraAdvance() }

// CapMiddle is the height of the middle of the capitals above the baseline, in ems.
func (f *Face) CapMiddle() float64 { return f.capMiddle() }

// HasGlyph reports whether the face can draw r. A glyph that exists only in colour or as a bitmap doesn't count.
func (f *Face) HasGlyph(r rune) bool {
	const firstComplexScript = 0x590 // from here on, shaping may replace an empty glyph
	id, found := f.source.parsed().NominalGlyph(r)
	switch {
	case !found || id == 0:
		return false
	case unicode.IsSpace(r), r >= firstComplexScript && !f.hasNonOutlineGlyphs:
		return true
	default:
		return f.Outline(scene.GlyphID(id)).Len() > 0
	}
}

// FindFallback returns a face in the same style that covers characters, or nil. The search order is the default family, game
// fonts, symbol fonts.
func (f *Face) FindFallback(characters []rune) *Face { return f.searchFallbacks(characters, false) }

// FindEmojiFallback is FindFallback for an emoji sequence. It skips the symbol fonts that would draw its characters one by one.
func (f *Face) FindEmojiFallback(characters []rune) *Face { return f.searchFallbacks(characters, true) }

func (f *Face) searchFallbacks(characters []rune, isEmojiSequence bool) *Face {
	for family := range f.library.iterateFallbacks {
		if isEmojiSequence && family.isSymbolFont && family.name != emojiFamilyName {
			continue
		}
		s, _, _ := family.findBestMatch(family.getRequestedStyle(f.bold, f.italic))
		if !allRunesMatch(characters, s.mapsRune) {
			// A family's regular often has more characters than its other styles.
			if s, _, _ = family.findBestMatch(family.regularStyle); !allRunesMatch(characters, s.mapsRune) {
				continue
			}
			family = f.library.getSingleFontFamily(s)
		}
		if face := family.getCachedFace(f.bold, f.italic); allRunesMatch(characters, face.HasGlyph) {
			return face
		}
	}
	return nil
}

func allRunesMatch(characters []rune, predicate func(rune) bool) bool {
	return !slices.ContainsFunc(characters, func(r rune) bool { return !predicate(r) })
}
