package translation

import (
	"slices"
	"strings"
	"unicode"

	"punchboard/components/markup"
	"punchboard/internal/cache"
)

var (
	tagPattern     = cache.CompileRegexpLazily(`</?\w+/?>`)
	literalPattern = cache.CompileRegexpLazily(`"[^"]*"|'[^']*'|\s+`)
)

// splitTokens returns the {expressions} and :icons: of text, and the rest of it.
func splitTokens(text string) (tokens []string, rest string) {
	if !strings.ContainsAny(text, "{:") {
		return nil, text
	}
	masked := []byte(text)
	maskRange := func(start, end int) {
		tokens = append(tokens, text[start:end])
		for i := start; i < end; i++ {
			masked[i] = markup.PlaceholderMask
		}
	}
	for start, end := range markup.FindBraces(text) {
		if end == 0 {
			break
		}
		maskRange(start, end)
	}
	for _, token := range markup.Parse(string(masked)) {
		if token.Icon {
			maskRange(token.Start-1, token.End+1)
		}
	}
	return tokens, string(masked)
}

// HasWords reports whether text has a letter outside its expressions, icons and tags.
func HasWords(text string) bool {
	_, rest := splitTokens(text)
	if strings.Contains(rest, "<") {
		rest = tagPattern().ReplaceAllString(rest, "")
	}
	return strings.ContainsFunc(rest, unicode.IsLetter)
}

// listDroppedTokens returns the expressions and icons that source has more often than translation. Spaces and quoted text
// inside an expression may differ.
func listDroppedTokens(source, translation string) (dropped []string) {
	sourceTokens, _ := splitTokens(source)
	if sourceTokens == nil {
		return nil
	}
	translatedTokens, _ := splitTokens(translation)
	counts := map[string]int{}
	for _, token := range translatedTokens {
		counts[literalPattern().ReplaceAllString(token, "")]++
	}
	for _, token := range sourceTokens {
		normalized := literalPattern().ReplaceAllString(token, "")
		if counts[normalized]--; counts[normalized] < 0 && !slices.Contains(dropped, token) {
			dropped = append(dropped, token)
		}
	}
	return dropped
}

// NormalizeSource returns text as it is after a round trip through a sheet.
func NormalizeSource(text string) string {
	text = strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// deriveName returns the first words of source, for the key of a string that has no stable name.
func deriveName(source string) string {
	const maxWordCount, maxRuneCount = 5, 40
	words := strings.FieldsFunc(strings.ToLower(source), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	runes := []rune(strings.Join(words[:min(len(words), maxWordCount)], "-"))
	return string(runes[:min(len(runes), maxRuneCount)])
}
