package manuscript

import (
	"strings"
	"unicode"

	"punchboard/components/markup"
	"punchboard/internal/diag"
)

// A sourceSpan is a substring of the Markdown file with its byte offset.
type sourceSpan struct {
	text   string
	start  int
	source *strippedSource
}

func (r *reader) newSourceSpan(start, end int) sourceSpan {
	return sourceSpan{r.source.Text[start:end], start, r.source}
}

func (e sourceSpan) getLocation() diag.Location { return diag.OffsetLocation(e.source, e.start) }

// sliceTrimmed returns bytes [start, end) without surrounding whitespace.
func (e sourceSpan) sliceTrimmed(start, end int) sourceSpan {
	rest := strings.TrimLeftFunc(e.text[start:end], unicode.IsSpace)
	return sourceSpan{strings.TrimRightFunc(rest, unicode.IsSpace), e.start + end - len(rest), e.source}
}

func (e sourceSpan) sliceFrom(start int) sourceSpan { return e.sliceTrimmed(start, len(e.text)) }

// cutAtSeparator splits at the first separator outside quotes, brackets and operators.
func (e sourceSpan) cutAtSeparator(separator byte) (before, after sourceSpan, found bool) {
	depth := 0
	for i := 0; i < len(e.text); i++ {
		switch c := e.text[i]; {
		case c == '"' || c == '`' || c == '\'' && (i == 0 || !unicode.IsLetter(rune(e.text[i-1])) && e.text[i-1] < 0x80):
			for i++; i < len(e.text) && e.text[i] != c; i++ {
				if e.text[i] == '\\' {
					i++
				}
			}
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		case c != separator || depth > 0:
		case i+1 < len(e.text) && e.text[i+1] == separator && separator != ',':
			i++
		case separator != '=' || i == 0 || !strings.Contains("<>!", e.text[i-1:i]):
			return e.sliceTrimmed(0, i), e.sliceFrom(i + 1), true
		}
	}
	return e, e.sliceFrom(len(e.text)), false
}

// splitArguments splits at top-level commas and drops empty arguments.
func (e sourceSpan) splitArguments() (parts []sourceSpan) {
	for e.text != "" {
		var part sourceSpan
		if part, e, _ = e.cutAtSeparator(','); part.text != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// findLastPipe returns the index of the last | outside braces, or -1.
func (e sourceSpan) findLastPipe() int {
	last := -1
	for i := 0; i < len(e.text); i++ {
		switch e.text[i] {
		case '{':
			i = max(i, markup.FindBraceEnd(e.text, i)-1)
		case '|':
			last = i
		}
	}
	return last
}
