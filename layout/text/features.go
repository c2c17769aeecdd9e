package text

import (
	"slices"
	"strings"
	"unicode"
	"unique"

	"github.com/go-text/typesetting/harfbuzz"

	"punchboard/fonts"
)

// syntheticSmallCapScale is the size of the capitals that replace small letters in a font without the smcp feature.
const syntheticSmallCapScale = 0.78

// IsFeature reports whether name is an OpenType feature setting, such as "onum", "-liga" or "salt=2".
func IsFeature(name string) bool {
	tag, _, _ := strings.Cut(strings.TrimLeft(name, "+-"), "=")
	_, err := harfbuzz.ParseFeature(name)
	return err == nil && len(tag) == 4
}

// appendFeatures returns defaults followed by the features that key requests, which override them.
func appendFeatures(defaults []harfbuzz.Feature, key wordKey) []harfbuzz.Feature {
	hasFeatures := key.features != unique.Handle[string]{}
	if !hasFeatures && !key.smallCaps {
		return defaults
	}
	var names []string
	if hasFeatures {
		names = strings.Fields(key.features.Value())
	}
	if key.smallCaps {
		names = append(names, "smcp")
	}
	if slices.Contains(names, "onum") {
		names = append(names, "-lnum")
	}
	features := slices.Clone(defaults)
	for _, name := range names {
		if feature, err := harfbuzz.ParseFeature(name); err == nil {
			features = append(features, feature)
		}
	}
	return features
}

// needsSyntheticSmallCap reports whether r is a small letter for which face has no small capital.
func (s *shaper) needsSyntheticSmallCap(face *fonts.Face, r rune) bool {
	if upper := unicode.ToUpper(r); upper == r || !face.HasGlyph(upper) {
		return false
	}
	f := s.getShapingFont(face)
	if !f.isSmallCapsChecked {
		shapeLetter := func(features []harfbuzz.Feature) harfbuzz.GID {
			if s.runHarfBuzz(f, []rune{'a'}, segment{end: 1}, false, features); len(s.buffer.Info) == 0 {
				return 0
			}
			return s.buffer.Info[0].Glyph
		}
		f.isSmallCapsChecked, f.hasSmallCaps = true, shapeLetter(nil) != shapeLetter(appendFeatures(nil, wordKey{smallCaps: true}))
	}
	return !f.hasSmallCaps
}
