package text

import (
	"strings"

	"github.com/go-text/typesetting/segmenter"
)

const (
	softHyphen        = '\u00ad'
	objectReplacement = '\ufffc' // represents an inline image
)

// breakOpportunities holds the Unicode line break positions in and around a token (the text between two spaces).
type breakOpportunities struct {
	before, after bool  // at the adjacent spaces; false before "!" and after "("
	ends          []int // end offset of each unbreakable segment
}

// A lineBreaker caches the break opportunities of each distinct token.
type lineBreaker struct {
	cache     cache[string, *breakOpportunities]
	hyphens   cache[hyphenKey, []int]
	segmenter segmenter.Segmenter
	runes     []rune
	offsets   []int
	plainWord breakOpportunities
}

// isPlainWord reports whether token is ASCII letters and digits, with at most a final full stop or comma. It then has no break inside.
func isPlainWord(token string) bool {
	for i := range len(token) {
		c := token[i]
		if isAlphanumeric := c|0x20-'a' < 26 || c-'0' < 10; !isAlphanumeric {
			return i > 0 && i == len(token)-1 && (c == '.' || c == ',')
		}
	}
	return true
}

// findBreaks returns a result that is valid until the next call.
func (b *lineBreaker) findBreaks(token string) *breakOpportunities {
	if !isPlainWord(token) {
		return b.segmentToken(token)
	}
	b.plainWord = breakOpportunities{before: true, after: true, ends: append(b.plainWord.ends[:0], len(token))}
	return &b.plainWord
}

func (b *lineBreaker) segmentToken(token string) *breakOpportunities {
	if result := b.cache.entries[token]; result != nil {
		return result
	}
	// Segment the token in the context "a TOKEN a".
	const prefixLength = 2
	b.runes, b.offsets = append(b.runes[:0], 'a', ' '), b.offsets[:0]
	for offset, r := range token {
		b.offsets = append(b.offsets, offset)
		if r == objectReplacement {
			// An inline image binds to an adjacent number like a letter, but consecutive images may wrap.
			if r = 'a'; strings.HasSuffix(token[:offset], string(objectReplacement)) {
				r = '一'
			}
		}
		b.runes = append(b.runes, r)
	}
	b.runes = append(b.runes, ' ', 'a')
	b.segmenter.Init(b.runes)
	result := &breakOpportunities{}
	for lines := b.segmenter.LineIterator(); lines.Next(); {
		switch offset := lines.Line().Offset - prefixLength; {
		case offset == 0:
			result.before = true
		case offset > len(b.offsets):
			result.after = true
		case offset > 0 && offset < len(b.offsets):
			result.ends = append(result.ends, b.offsets[offset])
		}
	}
	result.ends = append(result.ends, len(token))
	b.cache.putEntry(strings.Clone(token), result, len(token))
	return result
}

type hyphenKey struct {
	hyphenator Hyphenator
	token      string
}

// findHyphens returns the hyphenation offsets of token. A token with soft hyphens breaks only at those.
func (s *Typesetter) findHyphens(token string) []int {
	if s.paragraph.hyphenator == nil || strings.ContainsRune(token, softHyphen) {
		return nil
	}
	key := hyphenKey{s.paragraph.hyphenator, token}
	offsets, isCached := s.breaker.hyphens.entries[key]
	if !isCached {
		offsets, key.token = key.hyphenator.FindHyphens(token), strings.Clone(token)
		s.breaker.hyphens.putEntry(key, offsets, len(token))
	}
	return offsets
}

// allowHyphen adds a break opportunity with a visible hyphen after the last item.
func (s *Typesetter) allowHyphen() {
	f := &s.paragraph
	last := &f.items[len(f.items)-1]
	last.canWrap = true
	last.hyphen = s.shaper.shapeWord(wordKey{face: s.getRunFace(&f.runs[f.run]), text: "-", rtl: last.level%2 == 1})[0]
}
