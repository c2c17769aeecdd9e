package markup

import (
	"slices"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A Tag is a style that applies to a span, linked to the tag that encloses it. Bold and italic are fields of Span instead.
type Tag struct {
	Name  string // lower case: u, s, sup, sub, a colour such as #ff0000, or a named style
	Outer *Tag
}

// StandardTags are the tag names that every game has.
var StandardTags = []string{"b", "i", "u", "s", "sup", "sub", "br"}

// LineSeparator is the text of <br>: a line break that does not end the paragraph.
const LineSeparator = "\u2028"

var (
	tagPattern      = cache.CompileRegexpLazily(`<(/?)([#\pL\pN_][\pL\pN_ -]{0,63}?)( ?/)?>`)
	colorTagPattern = cache.CompileRegexpLazily(`^#([0-9a-f]{3}|[0-9a-f]{6})$`)
)

type tagToken struct {
	start, end                     int
	name                           string
	isClosing, isMarkup, isEscaped bool
}

// ApplyTags removes <br> and each matched pair of tags from spans, and styles the text between the pair. isStyle is called for
// the pairs that are not standard. Any other <…> remains text, and so does a pair that follows a backslash.
func ApplyTags(spans []Span, isStyle func(name string, location diag.Location) bool) []Span {
	if !containsAny(spans, "<") {
		return spans
	}
	s := newSplitter(spans)
	var openNames []string
	copyStyled := func(end int) {
		var tags *Tag
		isBold, isItalic := slices.Contains(openNames, "b"), slices.Contains(openNames, "i")
		for _, name := range openNames {
			if name != "b" && name != "i" {
				tags = &Tag{name, tags}
			}
		}
		copied := s.copyUntil(end)
		for i := range copied {
			copied[i].Tags, copied[i].Bold, copied[i].Italic = tags, copied[i].Bold || isBold, copied[i].Italic != isItalic
		}
	}
	for _, token := range s.findTags(isStyle) {
		switch {
		case !token.isMarkup:
		case token.isEscaped:
			if strings.HasSuffix(s.text[:token.start], `\`) {
				copyStyled(token.start - 1)
				s.offset = token.start
			}
		case token.name == "br":
			copyStyled(token.start + 1)
			s.result[len(s.result)-1].Text = strings.TrimSuffix(s.result[len(s.result)-1].Text, "<") + LineSeparator
			s.offset = len(s.text) - len(strings.TrimLeft(strings.TrimPrefix(s.text[token.end:], "\n"), " "))
		case token.isClosing:
			copyStyled(token.start)
			slices.Reverse(openNames)
			index := slices.Index(openNames, token.name)
			openNames, s.offset = slices.Delete(openNames, index, index+1), token.end
			slices.Reverse(openNames)
		default:
			copyStyled(token.start)
			openNames, s.offset = append(openNames, token.name), token.end
		}
	}
	return s.finishSpans()
}

// findTags pairs each closing tag with the last open tag of its name, so pairs may overlap.
func (s *splitter) findTags(isStyle func(string, diag.Location) bool) (tokens []tagToken) {
	openIndexes := map[string][]int{}
	for _, match := range tagPattern().FindAllStringSubmatchIndex(s.text, -1) {
		token := tagToken{start: match[0], end: match[1], name: strings.ToLower(s.text[match[4]:match[5]]), isClosing: match[3] > match[2]}
		token.isEscaped = strings.HasSuffix(s.text[:token.start], `\`) && !s.getSpanAt(token.start-1).StartsEscaped || s.getSpanAt(token.start).StartsEscaped
		switch open := openIndexes[token.name]; {
		case token.name == "br":
			token.isMarkup = !token.isClosing
		case match[6] >= 0:
		case !token.isClosing:
			openIndexes[token.name] = append(open, len(tokens))
		case len(open) > 0:
			opening := &tokens[open[len(open)-1]]
			openIndexes[token.name] = open[:len(open)-1]
			token.isMarkup = slices.Contains(StandardTags, token.name) || colorTagPattern().MatchString(token.name) || isStyle(token.name, s.getSpanAt(opening.start).Location)
			token.isEscaped = token.isEscaped || opening.isEscaped
			opening.isMarkup, opening.isEscaped = token.isMarkup, token.isEscaped
		}
		tokens = append(tokens, token)
	}
	if computeTagDepth(tokens) > limits.MaxNestingDepth {
		return nil
	}
	return tokens
}

func computeTagDepth(tokens []tagToken) (maxDepth int) {
	depth := 0
	for _, token := range tokens {
		if token.isMarkup && token.isClosing {
			depth--
		} else if token.isMarkup && token.name != "br" {
			depth++
		}
		maxDepth = max(maxDepth, depth)
	}
	return maxDepth
}

// StripTags removes the standard tags and those of styleNames from spans, and replaces <br> with a space.
func StripTags(spans []Span, styleNames []string) []Span {
	if !containsAny(spans, "<") {
		return spans
	}
	spans = ApplyTags(spans, func(name string, _ diag.Location) bool {
		return slices.ContainsFunc(styleNames, func(styleName string) bool { return strings.EqualFold(name, styleName) })
	})
	for i := range spans {
		spans[i].Text = strings.ReplaceAll(spans[i].Text, LineSeparator, " ")
	}
	return spans
}
