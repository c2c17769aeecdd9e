package text

import (
	"math"
	"slices"
)

// Costs of a row, in units of squared ems of unused width.
const (
	rowCost                = 1e9 // dominates, so that the row count stays minimal
	hyphenCost             = 9
	consecutiveHyphensCost = 20
	shortLastRowCost       = 12
	shortLastRowEms        = 3
)

// optimizeRows moves the breaks of the greedy s.rows to minimize the cost of each paragraph as a whole. The number of rows and
// their positions are kept, so the text still fits.
func (s *Typesetter) optimizeRows() {
	f := &s.paragraph
	for first, last := 0, 0; last < len(s.rows); last++ {
		if f.items[s.rows[last].next-1].kind == itemNewline {
			if last > first {
				f.optimizeParagraph(s.rows[first : last+1])
			}
			first = last + 1
		}
	}
}

// A breakNode is the cheapest known way to break before an item.
type breakNode struct {
	cost     float64
	rowCount int // 0 if unreachable, except at the start
	lastRow  row
}

func (f *shapedParagraph) optimizeParagraph(rows []row) {
	first, end := rows[0].start, rows[len(rows)-1].next
	const maxItemsPerRow = 300 // the search is quadratic in this
	if end-first > maxItemsPerRow*len(rows) {
		return
	}
	if slices.ContainsFunc(f.items[first:end], func(it item) bool { return it.kind == itemTab }) {
		return // a tab's width depends on the breaks
	}
	nodes := append(f.breakNodes[:0], make([]breakNode, end-first+1)...)
	f.breakNodes = nodes
	minStarts := f.findMinStarts(rows)
	for start := first; start < end; start++ {
		from := &nodes[start-first]
		if from.rowCount == 0 && start > first || from.rowCount >= len(rows) || start < minStarts[from.rowCount] {
			continue
		}
		r, x := rows[from.rowCount], 0.0
		r.start, r.end, r.width = start, start, 0
		for i := start; i < end && r.width <= r.limit; i++ {
			it := &f.items[i]
			if x += it.width; i > start {
				x += it.kern
			}
			if !it.isWhitespace() {
				r.end, r.width = i+1, max(0, x-it.tracking)
			}
			if !it.canWrap || it.isEmergencyBreak || i+1 < minStarts[from.rowCount+1] {
				continue
			}
			candidate := r.breakAfter(it, i)
			cost := from.cost + computeRowCost(candidate, from.lastRow, i == end-1)
			if to := &nodes[i+1-first]; candidate.width <= r.limit && (to.rowCount == 0 || cost < to.cost) {
				*to = breakNode{cost, from.rowCount + 1, candidate}
			}
		}
	}
	if nodes[end-first].rowCount != len(rows) {
		return
	}
	for next := end; f.hasScaledRuns && next > first; next = nodes[next-first].lastRow.start {
		if r := nodes[next-first].lastRow; f.measureRowScale(r) != r.scale {
			return // the row's height would change
		}
	}
	for i, next := len(rows)-1, end; i >= 0; i-- {
		rows[i] = nodes[next-first].lastRow
		next = rows[i].start
	}
}

// findMinStarts returns, for each of rows and for their end, an item index below which the rest of the text can't fit the rest of
// the rows. It fills the rows backwards, and errs towards lower indexes.
func (f *shapedParagraph) findMinStarts(rows []row) []int {
	const toleranceEms = 0.5 // covers the kerning and tracking at a row's ends
	starts := make([]int, len(rows)+1)
	starts[len(rows)] = rows[len(rows)-1].next
	for k := len(rows) - 1; k > 0; k-- {
		start, width := starts[k+1], 0.0
		for ; start > rows[0].start; start-- {
			if it := &f.items[start-1]; width > 0 || !it.isWhitespace() {
				if width += it.width + it.kern; width > rows[k].limit+toleranceEms+math.Abs(it.tracking) {
					break
				}
			}
		}
		starts[k] = start
	}
	return starts
}

func computeRowCost(r, previous row, isLast bool) float64 {
	cost := rowCost
	if !isLast {
		cost += (r.limit - r.width) * (r.limit - r.width)
	} else if r.width < shortLastRowEms {
		cost += shortLastRowCost
	}
	if r.hyphen != nil {
		cost += hyphenCost
	}
	if previous.hyphen != nil && (r.hyphen != nil || isLast) {
		cost += consecutiveHyphensCost
	}
	return cost
}
