package fonts

import (
	"cmp"
	"crypto/sha256"
	"math"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// A Family is a named set of fonts: regular, bold and italic.
type Family struct {
	library      *Library
	name         string
	members      []*fontSource // the earlier one wins a tie
	regularStyle fontStyle     // style of its regular face
	preset       []font.Variation
	boldWeight   font.Weight      // 0 to derive it from regularStyle
	overrides    []font.Variation // applied after style matching
	variants     cache.Map[string, *Family]
	isSymbolFont bool
	preloadOnce  sync.Once
	digest       struct {
		once sync.Once
		sum  [32]byte
	}
	shapingKey struct {
		once sync.Once
		key  cache.ContentKey
	}
	styles [4]struct {
		once, warn sync.Once
		face       *Face
	}
}

// preloadFonts hashes the family and parses its regular and bold fonts in the background while templates compile. Errors are
// discarded here, and reported on first use.
func (f *Family) preloadFonts() {
	go f.Digest()
	for _, bold := range []bool{false, true} {
		s, _, _ := f.findBestMatch(f.getRequestedStyle(bold, false))
		go runGuarded(s.file, &diag.List{}, func() error {
			_, err := s.tables().getParsedFont()
			return err
		})
	}
}

// Name returns the family name from the font's name table.
func (f *Family) Name() string { return f.name }

// Digest hashes the family name and its game font files. It is independent of Punchboard's version.
func (f *Family) Digest() [32]byte {
	f.digest.once.Do(func() {
		hashInput := []byte(f.name)
		for _, s := range f.members {
			if s.isGameFont {
				digest := s.tables().getDigest()
				hashInput = append(hashInput, digest[:]...)
			}
		}
		f.digest.sum = sha256.Sum256(hashInput)
	})
	return f.digest.sum
}

// GetFace returns the family in one style. A missing style is synthesized, with a warning for a game font.
func (f *Family) GetFace(bold, italic bool) *Face {
	face := f.getCachedFace(bold, italic)
	f.styles[getStyleIndex(bold, italic)].warn.Do(func() {
		if face.missingStyle != "" && face.source.isGameFont {
			f.library.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeFontNotFound, diag.NewFileLocation(face.source.file), "the font %q has no %s", f.name, face.missingStyle).
				WithHint("put the file for that style in fonts/"))
		}
	})
	return face
}

// HasBold reports whether the family has a non-synthetic bold.
func (f *Family) HasBold() bool { return f.getCachedFace(true, false).missingStyle == "" }

func getStyleIndex(bold, italic bool) (index int) {
	if bold {
		index++
	}
	if italic {
		index += 2
	}
	return index
}

func (f *Family) getCachedFace(bold, italic bool) *Face {
	style := &f.styles[getStyleIndex(bold, italic)]
	style.once.Do(func() { style.face = f.makeFace(bold, italic) })
	return style.face
}

func (f *Family) makeFace(bold, italic bool) *Face {
	requested := f.getRequestedStyle(bold, italic)
	s, matched, variations := f.findBestMatch(requested)
	if s.parsed() == nil || s.tables().isStaticTrueType() && s.glyf() == nil {
		// The parse error is already reported. Using the default family avoids a further error for each character.
		return f.library.Default().getCachedFace(bold, italic)
	}
	s.applyOverrides(variations, f.overrides)
	minBoldWeight := max(font.WeightSemibold, f.regularStyle.weight+100)
	synthesis := syntheticStyle{
		bold:   bold && matched.weight < minBoldWeight && !f.isSymbolFont,
		italic: italic && !matched.italic && !f.isSymbolFont,
	}
	face := &Face{instance: s.getInstance(variations, synthesis), library: f.library, bold: bold || slices.Contains(heavyFamilyNames, f.name), italic: italic}
	switch {
	case synthesis.bold && synthesis.italic:
		face.missingStyle = "bold italic, so its letters are thickened and slanted instead"
	case synthesis.bold:
		face.missingStyle = "bold, so its letters are thickened instead"
	case synthesis.italic:
		face.missingStyle = "italic, so its letters are slanted instead"
	case !bold && f.regularStyle.weight < font.WeightSemibold && matched.weight >= font.WeightSemibold:
		face.missingStyle = "regular weight, so plain text looks bold"
		if italic {
			face.missingStyle = "italic of regular weight, so italic text looks bold"
		}
	case !requested.italic && matched.italic:
		face.missingStyle = "upright style, so plain text looks italic"
	}
	return face
}

func (f *Family) getRequestedStyle(bold, italic bool) fontStyle {
	requested := f.regularStyle
	requested.italic = requested.italic || italic
	if bold {
		requested.weight = cmp.Or(f.boldWeight, max(font.WeightBold, requested.weight+200))
	}
	return requested
}

func (f *Family) findBestMatch(requested fontStyle) (best *fontSource, matched fontStyle, variations []font.Variation) {
	minDistance := math.Inf(1)
	for _, s := range f.members {
		l, axes := s.findNearestStyle(requested, f.preset)
		distance := l.computeDistance(requested)
		// Tie-break: game fonts before built-in fonts, and static before variable, because a PDF can embed a static font.
		if !s.isGameFont {
			distance += 0.2
		} else if len(s.axes) > 0 && f.preset == nil {
			distance += 0.1
		}
		if distance < minDistance {
			best, matched, variations, minDistance = s, l, axes, distance
		}
	}
	return best, matched, variations
}
