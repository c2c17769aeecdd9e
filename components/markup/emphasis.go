package markup

import (
	"strings"
	"unicode"
)

// An asteriskRun is a sequence of unescaped asterisks.
type asteriskRun struct {
	start, end    int
	before, after rune
	line          int
}

// maxAsteriskRun allows bold inside bold italic. A longer run is decoration.
const maxAsteriskRun = 5

// canOpen reports whether r can open emphasis. It is false for a footnote marker (cost*) and for a variable or operator (*/2,
// (a)*(b)).
func (r asteriskRun) canOpen(text string) bool {
	isSingle := r.end-r.start == 1
	switch r.after {
	case '/', ',', ';', ')', ']':
		// Punctuation may be bold on its own, or start a bold phrase that follows a space.
		return unicode.IsSpace(r.before) && (startsUnit(text, r.end) || !isSingle && !strings.HasPrefix(text[r.end:], "/**"))
	case '.', '!', '?', ':':
		if _, next := getAdjacentRunes(text, r.start, r.end+1); unicode.IsSpace(next) {
			return false
		}
	}
	return !unicode.IsSpace(r.after) && (!isSingle || !isWordRune(r.before) && r.before != ')')
}

func (r asteriskRun) canClose() bool {
	isSingle := r.end-r.start == 1
	return !unicode.IsSpace(r.before) && (!isSingle || !isWordRune(r.after) && r.before != '/' && r.before != '(')
}

// startsUnit reports whether a unit such as /turn starts at offset.
func startsUnit(text string, offset int) bool {
	_, next := getAdjacentRunes(text, offset, offset+1)
	return text[offset] == '/' && unicode.IsLower(next)
}

// IsSlashedAsterisk reports whether the asterisk at offset is a variable beside a slash, as in */* and 2/*.
func IsSlashedAsterisk(text string, offset int) bool {
	before, after := getAdjacentRunes(text, offset, offset+1)
	return after == '/' && strings.ContainsRune(" (", before) && !startsUnit(text, offset+1) || before == '/' && strings.ContainsRune(" )+-,.;", after)
}

// FindBoldDelimiters maps the offset of each paired ** in text to true if it opens bold, and to false if it closes it.
func FindBoldDelimiters(text string) map[int]bool {
	delimiters := map[int]bool{}
	for offset, r := range classifyBytes(text) {
		if r == boldOpen || r == boldClose {
			delimiters[offset] = r == boldOpen
		}
	}
	return delimiters
}

// markEmphasis pairs runs into bold, which nests, and italic.
func markEmphasis(text string, runs []asteriskRun, roles []byteRole) {
	var boldStarts []int
	italicStart := -1
	for _, r := range runs {
		offset := r.start
		if roles[offset] != literalByte || r.end-r.start > maxAsteriskRun || isDigitOrPlaceholder(r.before) && isDigitOrPlaceholder(r.after) && (boldStarts == nil || r.end-r.start == 1) {
			continue
		}
		if r.canClose() {
			if italicStart >= 0 && (r.end-offset)%2 == 1 {
				if strings.ContainsFunc(text[italicStart+1:offset], isContent) {
					roles[italicStart], roles[offset] = italicDelimiter, italicDelimiter
					offset++
				}
				italicStart = -1
			}
			// In **a****b**, one span ends and the next starts.
			for ; boldStarts != nil && r.end-offset >= 2; offset += 2 {
				last := len(boldStarts) - 1
				markBold(roles, boldStarts[last], offset)
				if boldStarts = boldStarts[:last]; last == 0 {
					boldStarts = nil
				}
			}
		}
		if r.canOpen(text) {
			for ; r.end-offset >= 2; offset += 2 {
				boldStarts = append(boldStarts, offset)
			}
			if r.end-offset == 1 {
				italicStart = offset
			}
		}
	}
}

// isContent is false for spaces and ASCII punctuation, which alone are never italic: *-* and *.* are literal text.
func isContent(r rune) bool { return r > unicode.MaxASCII || isWordRune(r) }

func markBold(roles []byteRole, opening, closing int) {
	roles[opening], roles[opening+1], roles[closing], roles[closing+1] = boldOpen, boldContinuation, boldClose, boldContinuation
}

// markPaddedBold handles a space inside the delimiters, as in "**Start: **draw" and "** Start** draw". If the ** of a line are
// unbalanced, it pairs them in order, provided that each pair is adjacent to its content on one side.
func markPaddedBold(text string, runs []asteriskRun, roles []byteRole) {
	for len(runs) > 0 {
		var doubleRuns []asteriskRun
		line, depth, isBalanced, hasLongRun := runs[0].line, 0, true, false
		for ; len(runs) > 0 && runs[0].line == line; runs = runs[1:] {
			r := runs[0]
			if r.end-r.start != 2 {
				hasLongRun = hasLongRun || r.end-r.start > 2
				continue
			}
			switch doubleRuns = append(doubleRuns, r); {
			case depth > 0 && r.canClose():
				depth--
			case r.canOpen(text):
				depth++
			default:
				isBalanced = false
			}
		}
		if isBalanced && depth == 0 || hasLongRun || !canPairInOrder(text, doubleRuns) {
			continue
		}
		for i := 0; i < len(doubleRuns); i += 2 {
			markBold(roles, doubleRuns[i].start, doubleRuns[i+1].start)
		}
	}
}

// canPairInOrder reports whether each consecutive pair of doubleRuns unambiguously encloses bold text.
func canPairInOrder(text string, doubleRuns []asteriskRun) bool {
	for i := 0; i+1 < len(doubleRuns); i += 2 {
		opening, closing := doubleRuns[i], doubleRuns[i+1]
		startsPhrase := unicode.IsSpace(opening.before) || !isWordRune(opening.before) && opening.canOpen(text)
		if !startsPhrase || !opening.canOpen(text) && !closing.canClose() || !strings.ContainsFunc(text[opening.end:closing.start], isContent) {
			return false
		}
	}
	return len(doubleRuns)%2 == 0
}
