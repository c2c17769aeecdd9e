package markup

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

// A Keyword is one entry of a glossary.
type Keyword struct {
	Name       string
	Style      string // a lower-case style name, or "" for bold
	Icon       Span   // zero for none
	Definition []Span
	Reminder   []Span // Definition as it follows a sentence, in parentheses
}

// A Glossary finds keywords in text. Once filled, it is safe for concurrent use.
type Glossary struct {
	keywords     map[string]*Keyword // by lower-case form; nil for a phrase that contains a keyword but is not one
	formLengths  map[string][]int    // by a form's first token: the byte lengths of the forms, longest first
	formsByFirst map[rune][]string   // single-word forms by their first letter, for near misses
	knownWords   map[string]bool
	nearMisses   cache.Map[string, *Keyword]
}

// NewGlossary returns an empty glossary.
func NewGlossary() *Glossary {
	return &Glossary{keywords: map[string]*Keyword{}, formLengths: map[string][]int{}, formsByFirst: map[rune][]string{}, knownWords: map[string]bool{}}
}

// AddForm makes form match keyword in any letter case. If form already has another keyword, it returns that one instead.
func (g *Glossary) AddForm(form string, keyword *Keyword) (conflict *Keyword) {
	form = strings.ToLower(strings.Join(strings.Fields(form), " "))
	if existing, exists := g.keywords[form]; exists || form == "" {
		if existing == keyword {
			return nil
		}
		return existing
	}
	g.keywords[form] = keyword
	first := form[:findTokenEnd(form, 0)]
	if lengths := g.formLengths[first]; !slices.Contains(lengths, len(form)) {
		g.formLengths[first] = append(lengths, len(form))
		slices.SortFunc(g.formLengths[first], func(a, b int) int { return b - a })
	}
	if letter, _ := utf8.DecodeRuneInString(form); keyword != nil && first == form {
		g.formsByFirst[letter] = append(g.formsByFirst[letter], form)
	}
	return nil
}

// AddName excludes a name such as "Flying Fortress" from matching, and its words from near misses. Call it after all AddForm calls.
func (g *Glossary) AddName(name string) {
	name = strings.ToLower(name)
	for start, end := range iterateTokens(name) {
		if g.knownWords[name[start:end]] = true; g.formLengths[name[start:end]] != nil {
			g.AddForm(name, nil)
		}
	}
}

func isWordPart(r rune) bool {
	return isWordRune(r) || r >= utf8.RuneSelf && (unicode.IsMark(r) || r == '\u00ad')
}

// findTokenEnd returns the end of the word at start, or of the character there if it is not part of a word.
func findTokenEnd(text string, start int) int {
	length := strings.IndexFunc(text[start:], func(r rune) bool { return !isWordPart(r) })
	if length < 0 {
		return len(text)
	}
	if length == 0 {
		_, length = utf8.DecodeRuneInString(text[start:])
	}
	return start + length
}

func iterateTokens(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		var end int
		for start := 0; start < len(text); start = end {
			if end = findTokenEnd(text, start); text[start] != ' ' && !yield(start, end) {
				return
			}
		}
	}
}

// matchForm returns the longest form that starts with the token text[start:tokenEnd]. end is 0 if there is none.
func (g *Glossary) matchForm(text string, start, tokenEnd int) (keyword *Keyword, end int) {
	for _, length := range g.formLengths[strings.ToLower(text[start:tokenEnd])] {
		if end = start + length; end > len(text) {
			continue
		}
		last, next := getAdjacentRunes(text, end, end)
		if keyword, exists := g.keywords[strings.ToLower(text[start:end])]; exists && (!isWordPart(last) || !isWordPart(next)) {
			return keyword, end
		}
	}
	return nil, 0
}

// ApplyKeywords styles the keywords in spans. With addsReminders, each keyword's reminder follows the first sentence that uses
// it, unless text in parentheses is already there. reportNearMiss may be nil.
func (g *Glossary) ApplyKeywords(spans []Span, addsReminders bool, reportNearMiss func(word string, keyword *Keyword, location diag.Location)) []Span {
	s := newSplitter(spans)
	var seen, pending []*Keyword
	matchEnd, sentenceEnd := 0, 0
	appendReminders := func() {
		if rest := strings.TrimLeft(s.text[sentenceEnd:], " "); len(pending) > 0 && !strings.HasPrefix(rest, "(") {
			s.copyUntil(sentenceEnd)
			for _, keyword := range pending {
				s.result = append(s.result, keyword.Reminder...)
			}
		}
		pending = pending[:0]
	}
	for start, tokenEnd := range iterateTokens(s.text) {
		if start < matchEnd {
			continue
		}
		keyword, end := g.matchForm(s.text, start, tokenEnd)
		if matchEnd = end; end == 0 && reportNearMiss != nil {
			if nearest := g.findNearMiss(s.text[start:tokenEnd]); nearest != nil {
				reportNearMiss(s.text[start:tokenEnd], nearest, s.getSpanAt(start).Location)
			}
		}
		if keyword == nil {
			continue
		}
		if start >= sentenceEnd {
			appendReminders()
		}
		s.appendKeyword(keyword, start, end)
		if addsReminders && end > sentenceEnd {
			sentenceEnd = findSentenceEnd(s.text, end)
		}
		if addsReminders && !slices.Contains(seen, keyword) {
			seen, pending = append(seen, keyword), append(pending, keyword)
		}
	}
	appendReminders()
	return s.finishSpans()
}

func (s *splitter) appendKeyword(keyword *Keyword, start, end int) {
	s.copyUntil(start)
	first := len(s.result)
	if before := strings.TrimRight(s.text[:start], " \u00a0"); keyword.Icon.Icon != "" && (!strings.HasSuffix(before, iconMask) || s.getSpanAt(len(before)-1).Icon != keyword.Icon.Icon) {
		icon, space := s.getSpanAt(start), s.getSpanAt(start)
		icon.Text, icon.Icon, icon.Location, space.Text = "", keyword.Icon.Icon, keyword.Icon.Location, "\u202f"
		s.result = append(s.result, icon, space)
	}
	s.copyUntil(end)
	for i := first; i < len(s.result); i++ {
		if span := &s.result[i]; keyword.Style == "" {
			span.Bold = true
		} else if span.Tags == nil || span.Tags.Name != keyword.Style {
			span.Tags = &Tag{keyword.Style, span.Tags}
		}
	}
}

// findSentenceEnd returns the offset after the sentence that contains start, or before a parenthesis that ends it.
func findSentenceEnd(text string, start int) int {
	for length, r := range text[start:] {
		offset := start + length
		switch r {
		case '\n', '\r', '\u2028':
			return start + len(strings.TrimRight(text[start:offset], " "))
		case '(':
			if inner, _, _ := strings.Cut(text[offset:], ")"); strings.HasSuffix(inner, ".") || strings.Trim(text[start:offset], " 0123456789") == "" {
				return offset
			}
		case '.', '!', '?', '。':
			rest := strings.TrimLeft(text[offset+utf8.RuneLen(r):], `.!?"'”’»)`)
			if next, _ := utf8.DecodeRuneInString(rest); rest == "" || unicode.IsSpace(next) || r == '。' {
				return len(text) - len(rest)
			}
		}
	}
	return start + len(strings.TrimRight(text[start:], " "))
}

// findNearMiss returns the keyword of which word is probably a misspelling, or nil.
func (g *Glossary) findNearMiss(word string) *Keyword {
	const minLength = 4
	letter, _ := utf8.DecodeRuneInString(word)
	forms := g.formsByFirst[unicode.ToLower(letter)]
	if len(word) < minLength || forms == nil {
		return nil
	}
	return g.nearMisses.Get(word, func() *Keyword {
		lowerCase := strings.ToLower(word)
		for _, form := range forms {
			if !g.knownWords[lowerCase] && isMisspelling([]rune(lowerCase), []rune(form), unicode.IsUpper(letter)) {
				return g.keywords[form]
			}
		}
		return nil
	})
}

// isMisspelling reports whether word is one edit away from form. Edits that often give another real word (a replaced letter, a
// changed ending, any in a short form) count only for longer forms or capitalized words.
func isMisspelling(word, form []rune, isCapitalized bool) bool {
	const minFormLength, minReplacementLength = 5, 7
	start := 0
	for start < min(len(word), len(form)) && word[start] == form[start] {
		start++
	}
	a, b := word[start:], form[start:]
	switch {
	case len(a) == len(b) && len(a) >= 2 && a[0] == b[1] && a[1] == b[0] && slices.Equal(a[2:], b[2:]):
		return true
	case len(form) < minFormLength || !isCapitalized && (len(form) == minFormLength || min(len(a), len(b)) == 0 || max(len(a), len(b)) == 1):
		return false
	case len(a) == len(b):
		return len(a) > 0 && len(form) >= minReplacementLength && slices.Equal(a[1:], b[1:])
	case len(a) > len(b):
		return slices.Equal(a[1:], b)
	}
	return slices.Equal(a, b[1:])
}
