// Package markup parses inline markup: **bold**, *italic*, :icon:, <tags>, keywords and backslash escapes.
package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// A Span is a run of text in one style, or one icon.
type Span struct {
	Text, Icon    string
	Bold, Italic  bool
	StartsEscaped bool          // a backslash preceded Text
	Location      diag.Location // source location of the span's first byte
	Tags          *Tag          // the innermost tag, or nil
	IsLiteral     bool          // Text is exempt from tags, keywords and smart quotes
	SourceIndex   int           // for the caller; kept when the span is split
}

// PlaceholderMask replaces each byte of an {expression}, so that the surrounding markup can be parsed before evaluation.
const PlaceholderMask = '\x1a'

// A Token is the byte range [Start, End) of one span, excluding its delimiters.
type Token struct {
	Start, End         int
	Icon, Bold, Italic bool
	StartsEscaped      bool // a backslash precedes Start
}

// AppendSpans parses text, which starts at location, and appends its spans with the style inherited from outer.
func AppendSpans(spans []Span, text string, location diag.Location, outer Span) []Span {
	if !strings.ContainsAny(text, `*:\`) {
		if text == "" {
			return spans
		}
		return append(spans, Span{Text: text, Bold: outer.Bold, Italic: outer.Italic, Location: location})
	}
	var buffer [32]Token // on the stack
	tokens := appendTokens(buffer[:0], text)
	spans = slices.Grow(spans, len(tokens))
	for _, s := range tokens {
		span := s.InheritStyle(outer)
		span.Text, span.Location = text[s.Start:s.End], diag.OffsetLocation(location, s.Start)
		if s.Icon {
			span.Text, span.Icon = "", span.Text
		}
		spans = append(spans, span)
	}
	return spans
}

// InheritStyle returns the token's style nested in outer. Italic nested in italic is upright.
func (s Token) InheritStyle(outer Span) Span {
	return Span{Bold: s.Bold || outer.Bold, Italic: s.Italic != outer.Italic, StartsEscaped: s.StartsEscaped}
}

// StripMarkup returns text without delimiters, icons, standard tags and the tags of styleNames.
func StripMarkup(text string, styleNames ...string) string {
	if !strings.ContainsAny(text, `*:\<`) {
		return text
	}
	var plain strings.Builder
	for _, span := range StripTags(AppendSpans(nil, text, nil, Span{}), styleNames) {
		plain.WriteString(span.Text)
	}
	return strings.TrimSpace(plain.String())
}

type byteRole uint8

const (
	literalByte byteRole = iota
	escapeByte
	iconDelimiter
	boldOpen
	boldClose
	boldContinuation // the second asterisk of **
	italicDelimiter
)

// Parse splits text into tokens at its delimiters. An unpaired delimiter is literal text.
func Parse(text string) []Token { return appendTokens(nil, text) }

func appendTokens(tokens []Token, text string) []Token {
	roles := classifyBytes(text)
	var style Token
	boldDepth := 0
	for i := 0; i <= len(text); i++ {
		if i < len(text) && roles[i] == literalByte {
			continue
		}
		if style.End = i; i > style.Start {
			tokens = append(tokens, style)
		}
		if style.Start = i + 1; i == len(text) {
			break
		}
		switch roles[i] {
		case iconDelimiter:
			style.Icon = !style.Icon
		case italicDelimiter:
			style.Italic = !style.Italic
		case boldOpen:
			boldDepth++
		case boldClose:
			boldDepth--
		}
		style.Bold, style.StartsEscaped = boldDepth > 0, roles[i] == escapeByte
	}
	return tokens
}

func classifyBytes(text string) []byteRole {
	roles := make([]byteRole, len(text))
	var runs []asteriskRun
	line, escapable := 0, `\*:{}`
	if hasPathBackslash(text) {
		escapable = escapable[1:]
	}
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\n':
			line++
		case '\\':
			if i+1 < len(text) && strings.IndexByte(escapable, text[i+1]) >= 0 {
				roles[i] = escapeByte
				i++
			}
		case ':':
			if end := FindIconEnd(text, i); end > 0 {
				roles[i], roles[end-1] = iconDelimiter, iconDelimiter
				i = end - 1
			}
		case '*':
			run := asteriskRun{start: i, end: len(text) - len(strings.TrimLeft(text[i:], "*")), line: line}
			run.before, run.after = getAdjacentRunes(text, run.start, run.end)
			runs, i = append(runs, run), run.end-1
		}
	}
	markPaddedBold(text, runs, roles)
	markEmphasis(text, runs, roles)
	return roles
}

var networkPathPattern = cache.CompileRegexpLazily(`(^|\s)\\\\[\pL\pN.-]+\\[\pL\pN]`)

// hasPathBackslash reports whether text holds a path such as \\server\share, whose backslashes escape nothing.
func hasPathBackslash(text string) bool {
	return strings.Contains(text, `\\`) && networkPathPattern().MatchString(text)
}

func isOutsideIconSyntax(r rune) bool { return !isWordRune(r) && r != '-' && r != '_' }

// FindIconEnd returns the end of the :icon: whose first colon is at start, or 0 if that colon is plain text.
func FindIconEnd(text string, start int) int {
	rest := text[start+1:]
	length := strings.IndexFunc(rest, isOutsideIconSyntax)
	if length <= 0 || rest[length] != ':' || !strings.ContainsFunc(rest[:length], func(r rune) bool { return r == PlaceholderMask || unicode.IsLetter(r) }) {
		return 0
	}
	end := start + length + 2
	before, after := getAdjacentRunes(text, start, end)
	if isWordRune(before) && !isDigitOrPlaceholder(before) && isWordRune(after) { // as in a:b:c
		return 0
	}
	if strings.HasPrefix(text[end:], "//") && !strings.HasPrefix(text[end:], "//:") { // as in see:https://host
		return 0
	}
	if isDigitOrPlaceholder(before) && isDigitOrPlaceholder(rune(rest[0])) && (isDigitOrPlaceholder(after) || rest[0] != PlaceholderMask) { // as in a time of day
		return 0
	}
	return end
}

// getAdjacentRunes returns the runes before start and at end, or a space at either boundary of text.
func getAdjacentRunes(text string, start, end int) (before, after rune) {
	before, after = ' ', ' '
	if start > 0 {
		before, _ = utf8.DecodeLastRuneInString(text[:start])
	}
	if end < len(text) {
		after, _ = utf8.DecodeRuneInString(text[end:])
	}
	return before, after
}

func isDigitOrPlaceholder(r rune) bool { return r == PlaceholderMask || unicode.IsDigit(r) }

// isWordRune excludes scripts written without spaces, in which any character may be adjacent to a delimiter.
func isWordRune(r rune) bool {
	return isDigitOrPlaceholder(r) || unicode.IsLetter(r) && (r < utf8.RuneSelf || !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}
