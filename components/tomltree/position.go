package tomltree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"punchboard/internal/diag"
)

// A sourceOffset is a byte offset in a source file.
type sourceOffset struct {
	source *diag.Source
	offset int
	length int // of the token, in bytes
}

func (s sourceOffset) Position() diag.Position {
	return s.source.ResolveRange(s.offset, s.offset+s.length)
}

// Position returns the start of the value or, for a table with a header, of its name in the header.
func (n *Node) Position() diag.Position {
	if n == nil {
		return diag.Position{}
	}
	return n.sourceOffset.Position()
}

// PositionAt maps a byte offset in a string's decoded text to its source position, accounting for quotes and escapes.
func (n *Node) PositionAt(offset int) diag.Position {
	if n.Kind() != String {
		return n.Position()
	}
	return n.source.PositionAt(n.offset + toRawOffset(n.source.Text[n.offset:], min(offset, len(n.text))))
}

// toRawOffset maps offset in the decoded text to a byte offset in raw, which starts with a TOML string literal.
func toRawOffset(raw string, offset int) int {
	quote, rawOffset := raw[0], 1
	if quote != '"' && quote != '\'' {
		return offset
	}
	if strings.HasPrefix(raw, strings.Repeat(raw[:1], 3)) {
		rawOffset = len(raw) - len(strings.TrimPrefix(raw[3:], "\n"))
	}
	for rawOffset < len(raw) {
		rawLength, decodedLength := 1, 1
		if quote == '"' && raw[rawOffset] == '\\' {
			rawLength, decodedLength = measureEscape(raw[rawOffset:])
		}
		if offset -= decodedLength; offset < 0 {
			break
		}
		rawOffset += rawLength
	}
	return rawOffset
}

// measureEscape returns the raw and decoded byte lengths of the escape sequence at the start of text.
func measureEscape(text string) (rawLength, decoded int) {
	if rest := strings.TrimLeft(text[1:], " \t\r\n"); len(rest) < len(text)-1 || rest == "" {
		return len(text) - len(rest), 0
	}
	digits := map[byte]int{'x': 2, 'u': 4, 'U': 8}[text[1]]
	code, _ := strconv.ParseUint(text[2:min(2+digits, len(text))], 16, 21)
	return 2 + digits, max(1, utf8.RuneLen(rune(code)))
}
