package text

import (
	"slices"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	classes "golang.org/x/text/unicode/bidi"
)

// A bidiResolver holds the embedding levels of the text between two forced breaks. Odd levels are right-to-left.
type bidiResolver struct {
	rtl        bool
	prefersRTL bool   // any right-to-left letter, not only the first, makes the line right-to-left
	levels     []int8 // by byte; empty where all are 0
	paragraph  bidi.Paragraph
	runes      []rune
}

func getBidiClass(r rune) classes.Class {
	properties, _ := classes.LookupRune(r)
	return properties.Class()
}

// resolveLine takes the direction from line's first strong character. Without one, the previous line's direction is kept.
func (d *bidiResolver) resolveLine(line string) {
	const firstRTL = 0x590
	d.levels = d.levels[:0]
	isMixed, hasDirection := false, false
	for _, r := range line {
		if hasDirection && r < firstRTL {
			continue
		}
		class := getBidiClass(r)
		strongRTL := class == classes.R || class == classes.AL
		isMixed = isMixed || strongRTL || class == classes.AN || class == classes.RLE || class == classes.RLO || class == classes.RLI
		if !hasDirection && (strongRTL || class == classes.L) || d.prefersRTL && strongRTL {
			d.rtl, hasDirection = strongRTL, true
		}
	}
	if isMixed || d.rtl {
		d.findLevels(line)
	}
}

func (d *bidiResolver) findLevels(line string) {
	d.runes = d.runes[:0]
	for _, r := range line {
		d.runes = append(d.runes, r)
	}
	direction := bidi.LeftToRight
	if d.rtl {
		direction = bidi.RightToLeft
	}
	runs := d.paragraph.Segment(d.runes, direction)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		level := int8(run.Level)
		for offset := run.Start; offset < run.End; offset++ {
			// go-text joins levels 0 and 2, but a number belongs with the right-to-left text beside it.
			if !d.rtl && (run.Level == 0 || run.Level == 2) {
				level = resolveNumberLevel(d.runes[offset:run.End], level)
			}
			_, size := utf8.DecodeRuneInString(line[len(d.levels):])
			for range size {
				d.levels = append(d.levels, level)
			}
		}
	}
}

// resolveNumberLevel returns the embedding level of rest[0] in a left-to-right run, given the previous character's level.
func resolveNumberLevel(rest []rune, previous int8) int8 {
	switch getBidiClass(rest[0]) {
	case classes.AN:
		return 2
	case classes.EN, classes.ET, classes.NSM, classes.BN:
		return previous
	case classes.CS, classes.ES:
		if len(rest) > 1 && (getBidiClass(rest[1]) == classes.EN || getBidiClass(rest[1]) == classes.AN) {
			return previous
		}
	}
	return 0
}

// findLevelRun returns the level at byte offset start, and the offset (at most end) where it changes.
func (d *bidiResolver) findLevelRun(start, end int) (level int8, runEnd int) {
	if len(d.levels) == 0 {
		return 0, end
	}
	for runEnd = start + 1; runEnd < end && d.levels[runEnd] == d.levels[start]; {
		runEnd++
	}
	return d.levels[start], runEnd
}

// computeVisualOrder returns the indices of items in left-to-right order, reusing order's storage.
func computeVisualOrder(items []item, order []int) []int {
	order = order[:0]
	var maxLevel int8
	for i := range items {
		order, maxLevel = append(order, i), max(maxLevel, items[i].level)
	}
	for level := maxLevel; level > 0; level-- {
		for start := 0; start < len(order); start++ {
			end := start
			for end < len(order) && items[order[end]].level >= level {
				end++
			}
			slices.Reverse(order[start:end])
			start = end
		}
	}
	return order
}
