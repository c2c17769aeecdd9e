package markup

import (
	"strings"
	"unicode"

	"punchboard/internal/cache"
)

// quotationMarks holds the opening and closing marks for " and for ', by language.
type quotationMarks struct{ double, single [2]string }

var (
	englishMarks = quotationMarks{[2]string{"“", "”"}, [2]string{"‘", "’"}}
	angleMarks   = quotationMarks{[2]string{"«", "»"}, [2]string{"“", "”"}}
	germanMarks  = quotationMarks{[2]string{"„", "“"}, [2]string{"‚", "‘"}}

	marksByLanguage = map[string]quotationMarks{
		"de": germanMarks, "cs": germanMarks, "es": angleMarks, "it": angleMarks, "pt-pt": angleMarks, "ru": angleMarks,
		"de-ch": {[2]string{"«", "»"}, [2]string{"‹", "›"}},
		"fr":    {[2]string{"«\u00a0", "\u00a0»"}, [2]string{"“", "”"}},
		"pl":    {[2]string{"„", "”"}, [2]string{"«", "»"}},
	}
)

func getQuotationMarks(language string) quotationMarks {
	base, _, _ := strings.Cut(language, "-")
	for _, name := range []string{language, base} {
		if marks, ok := marksByLanguage[name]; ok {
			return marks
		}
	}
	return englishMarks
}

// CurlQuotes replaces straight quotes with the marks of language, a lower-case tag such as "de" or "pt-pt". An unpaired ' is an
// apostrophe, and an unpaired quote after a digit, as in 6", is kept.
func CurlQuotes(spans []Span, language string) []Span {
	if !containsAny(spans, `"'`) {
		return spans
	}
	s, marks := newSplitter(spans), getQuotationMarks(language)
	isDoubleOpen, isSingleOpen, previousOpening, lastClosingSingle := false, false, -2, findLastClosingSingle(s.text)
	for i := range len(s.text) {
		c := s.text[i]
		if c != '"' && c != '\'' {
			continue
		}
		before, after := getAdjacentRunes(s.text, i, i+1)
		startsWord := unicode.IsSpace(before) || unicode.In(before, unicode.Ps, unicode.Pd) || before == '/' || previousOpening == i-1
		isOpening, mark := false, "’"
		switch {
		case c == '"' && isDoubleOpen && (!startsWord || !isWordRune(after)):
			mark, isDoubleOpen = marks.double[1], false
		case c == '\'' && isSingleOpen && !isWordRune(after):
			mark, isSingleOpen = marks.single[1], false
		case unicode.IsDigit(before) && !unicode.IsLetter(after):
			continue
		case c == '"' && (startsWord || isWordRune(after)):
			mark, isDoubleOpen, isOpening = marks.double[0], true, true
		case c == '"':
			mark = marks.double[1]
		case startsWord && lastClosingSingle > i && !unicode.IsSpace(after):
			mark, isSingleOpen, isOpening = marks.single[0], true, true
		}
		if s.replaceRange(i, i+1, mark); isOpening {
			previousOpening = i
		}
	}
	return s.finishSpans()
}

// findLastClosingSingle returns the offset of the last ' that ends a word, or -1.
func findLastClosingSingle(text string) int {
	offset := strings.LastIndexByte(text, '\'')
	for ; offset >= 0; offset = strings.LastIndexByte(text[:offset], '\'') {
		if before, after := getAdjacentRunes(text, offset, offset+1); !unicode.IsSpace(before) && !isWordRune(after) {
			break
		}
	}
	return offset
}

var dashMarkerPattern = cache.CompileRegexpLazily(`(?:^|[\n\r\x{2028}])[ \t]*(-)[ \t]+\S`)

// ReplaceDashMarkers replaces the "- " that starts a line with a bullet.
func ReplaceDashMarkers(spans []Span) []Span {
	if !containsAny(spans, "-") {
		return spans
	}
	s := newSplitter(spans)
	for _, match := range dashMarkerPattern().FindAllStringSubmatchIndex(s.text, -1) {
		s.replaceRange(match[2], match[3], "•")
	}
	return s.finishSpans()
}
