package markup

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
)

// SplitNamedIcons converts each :name: in spans for which hasIcon is true to an icon span. It handles names such as "My Dome",
// which Parse cannot distinguish from text between two colons.
func SplitNamedIcons(spans []Span, hasIcon func(name string) bool) []Span {
	if !slices.ContainsFunc(spans, func(span Span) bool { return strings.Contains(span.Text, ":") }) {
		return spans
	}
	result := make([]Span, 0, len(spans))
	for _, span := range spans {
		start := 0
		appendPart := func(text, icon string, offset int) {
			part := span
			part.Text, part.Icon, part.Location = text, icon, diag.OffsetLocation(span.Location, offset)
			if text != "" || icon != "" {
				result = append(result, part)
			}
		}
		for i := 0; i < len(span.Text); i++ {
			if span.Text[i] != ':' || i == 0 && span.StartsEscaped {
				continue
			}
			if end := FindNamedIconEnd(span.Text, i, hasIcon); end > 0 {
				appendPart(span.Text[start:i], "", start)
				appendPart("", span.Text[i+1:end-1], i)
				start, i = end, end-1
			}
		}
		if start == 0 {
			result = append(result, span)
		} else {
			appendPart(span.Text[start:], "", start)
		}
	}
	return result
}

// FindNamedIconEnd returns the end of the :name: whose first colon is at start, or 0 unless hasIcon is true of name.
func FindNamedIconEnd(text string, start int, hasIcon func(name string) bool) int {
	name, _, isClosed := strings.Cut(text[start+1:], ":")
	if !isClosed || !strings.ContainsFunc(name, isOutsideIconSyntax) || !hasIcon(name) {
		return 0
	}
	return start + len(name) + 2
}
