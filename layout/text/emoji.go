package text

import (
	"slices"
	"unicode"
)

const (
	zeroWidthJoiner = '\u200d'
	keycap          = '\u20e3'
)

func isSkinTone(r rune) bool { return r >= 0x1f3fb && r <= 0x1f3ff }

func isRegionalIndicator(r rune) bool { return r >= 0x1f1e6 && r <= 0x1f1ff }

// isPictograph reports whether r is an emoji or a symbol, including arrows and emoji newer than Go's Unicode tables.
func isPictograph(r rune) bool {
	return r >= 0x1f000 && r <= 0x1faff || r >= 0x2190 && unicode.IsSymbol(r)
}

// extendsEmoji reports whether r continues the emoji sequence in cluster, as a skin tone, a joined part or half a flag.
func extendsEmoji(cluster []rune, r rune) bool {
	return isPictograph(r) && isPictograph(cluster[0]) &&
		(isSkinTone(r) || cluster[len(cluster)-1] == zeroWidthJoiner || len(cluster) == 1 && isRegionalIndicator(cluster[0]) && isRegionalIndicator(r))
}

// isEmojiSequence reports whether an emoji font draws the several characters of cluster as one glyph.
func isEmojiSequence(cluster []rune) bool {
	return slices.ContainsFunc(cluster[1:], func(r rune) bool { return r == keycap || isPictograph(r) || r >= 0xe0020 && r <= 0xe007f })
}
