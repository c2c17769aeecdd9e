package autodesign

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/segmenter"

	"punchboard/components/markup"
	"punchboard/internal/units"
)

const lineHeight = 1.2

func containsIcon(text string) bool {
	for i, r := range text {
		if r == ':' && markup.FindIconEnd(text, i) > 0 {
			return true
		}
	}
	return false
}

// estimateWidth returns an upper estimate of text's width on one line, in millimetres at fontSize points.
func estimateWidth(text string, fontSize float64) float64 {
	ems, iconEnd := 0.0, 0
	for i, r := range text {
		if i < iconEnd {
			continue
		}
		if r == ':' {
			iconEnd = markup.FindIconEnd(text, i)
		}
		switch {
		case i < iconEnd: // an icon is about as wide as two letters
			ems += 2 * asciiEms['n']
		case r < utf8.RuneSelf:
			ems += asciiEms[r]
		default:
			ems += estimateEms(r)
		}
	}
	return ems * fontSize * units.Point
}

var asciiEms = func() (table [utf8.RuneSelf]float64) {
	for i := range table {
		table[i] = estimateEms(rune(i))
	}
	return table
}()

func estimateEms(r rune) float64 {
	switch {
	case r == '*', unicode.IsMark(r):
		return 0
	case r >= 0x2190: // symbols, emoji and CJK
		return 1.15
	case strings.ContainsRune("mwMW@%", r):
		return 0.9
	case strings.ContainsRune(" iljI.,:;'!|()", r):
		return 0.3
	case unicode.IsUpper(r):
		return 0.68
	}
	return 0.56
}

// estimateHeight returns the height of text at fontSize points when it is wrapped to width.
func estimateHeight(text string, fontSize, width float64) float64 {
	const lineFill = 0.92
	lineCount := 0.0
	for line := range strings.Lines(text) {
		lineCount += max(1, math.Ceil(estimateWidth(line, fontSize)/(width*lineFill)))
	}
	return lineCount * fontSize * units.Point * lineHeight
}

// breakLongWords inserts zero-width spaces into the runs of text that have no line break opportunity and are wider
// than width at fontSize points.
func breakLongWords(text Text, fontSize, width float64) {
	for i, segment := range text {
		if estimateLongestWord(segment.Text, fontSize) <= width {
			continue
		}
		var breaker segmenter.Segmenter
		breaker.Init([]rune(segment.Text))
		for runs := breaker.LineIterator(); runs.Next(); {
			word := strings.TrimSpace(string(runs.Line().Text))
			if estimateWidth(word, fontSize) > width && !strings.ContainsFunc(word, isUnsafeToSplit) && !containsIcon(word) {
				text[i] = Segment{Text: strings.Replace(text[i].Text, word, strings.Join(strings.Split(word, ""), "\u200b"), 1)}
			}
		}
	}
}

// isUnsafeToSplit reports a character of markup, or of a script that a zero-width space would reshape.
func isUnsafeToSplit(r rune) bool {
	return r == '*' || r == '\\' || r >= 0x590 || unicode.IsMark(r)
}

func estimateLongestWord(text string, fontSize float64) (width float64) {
	for word := range strings.FieldsSeq(text) {
		width = max(width, estimateWidth(word, fontSize))
	}
	return width
}
