package manuscript

import (
	"strings"

	"punchboard/components/markup"
	"punchboard/internal/limits"
)

// maskLine replaces a line's expressions, icons and literal * and ~ with placeholder bytes. The result extends past end if an
// expression continues on the next line.
func (r *reader) maskLine(start, end int) []byte {
	text := r.source.Text
	masked := []byte(text[start:end])
	maskRange := func(from, to int) {
		r.tokenEnds[start+from] = start + to
		for i := from; i < to; i++ {
			delete(r.tokenEnds, start+i+1)
			masked[i] = markup.PlaceholderMask
		}
	}
	forEachMarkupByte(&masked, func(i int) int {
		if masked[i] != '{' {
			return i
		}
		paragraph, _, _ := strings.Cut(text[start+i:min(len(text), start+i+limits.MaxTextBytes)], "\n\n")
		length := markup.FindBraceEnd(paragraph, 0)
		if length == 0 { // unclosed brace: report the rest of the line as one error
			length = len(masked) - i
		}
		if i+length > len(masked) {
			rest, _, _ := strings.Cut(text[start+i+length:], "\n")
			masked = append(masked, text[start+len(masked):start+i+length+len(rest)]...)
		}
		maskRange(i, i+length)
		return i + length - 1
	})
	line := string(masked)
	isNumeric := func(i int) bool {
		return i >= 0 && i < len(line) && (line[i] == markup.PlaceholderMask || line[i] >= '0' && line[i] <= '9')
	}
	forEachMarkupByte(&masked, func(i int) int {
		switch c := line[i]; {
		case c == ':':
			if end := max(markup.FindIconEnd(line, i), markup.FindNamedIconEnd(line, i, r.Art.HasCustomIcon)); end > 0 {
				maskRange(i, end)
				return end - 1
			}
		case c == '*' && isNumeric(i-1) && isNumeric(i+1), c == '*' && markup.IsSlashedAsterisk(line, i), c == '~' && !strings.Contains(line[max(0, i-1):min(len(line), i+2)], "~~"):
			masked[i] = 'x'
		}
		return i
	})
	return masked
}

// forEachMarkupByte calls visit for each byte of line outside escapes and code spans. visit returns the last index that it
// consumed.
func forEachMarkupByte(line *[]byte, visit func(i int) int) {
	for i := 0; i < len(*line); i++ {
		switch (*line)[i] {
		case '\\':
			i++
		case '`':
			rest := string((*line)[i:min(len(*line), i+limits.MaxTextBytes)])
			ticks := rest[:len(rest)-len(strings.TrimLeft(rest, "`"))]
			if i += len(ticks) - 1; strings.Contains(rest[len(ticks):], ticks) {
				i += strings.Index(rest[len(ticks):], ticks) + len(ticks)
			}
		default:
			i = visit(i)
		}
	}
}
