package book

import (
	"math"
	"slices"
)

// A column is a vertical sequence of line boxes at one position on a page.
type column struct {
	lineBoxes    []*lineBox
	left, top    float64
	height       float64
	shrinkAmount float64 // height reduction of the last image, in millimetres
}

// A pageLayout is the columns of one page.
type pageLayout []column

// A paginator distributes line boxes over pages.
type paginator struct {
	*resolvedTheme
	pageLayouts []pageLayout
	y           float64 // top of the next column set on the last page
}

// paginateLineBoxes paginates lineBoxes, starting at y = top on the first page. Columns are balanced before a page break and
// wherever spansColumns changes.
//
// Manual page breaks assume the theme's page size. If isResized, a break after overflowing content is ignored when it would
// leave the page mostly empty.
func (s *resolvedTheme) paginateLineBoxes(lineBoxes []*lineBox, top float64, isResized bool) []pageLayout {
	p := &paginator{resolvedTheme: s, pageLayouts: []pageLayout{nil}, y: top}
	pageCountAtBreak := 1
	for len(lineBoxes) > 0 {
		n := 1
		for n < len(lineBoxes) && lineBoxes[n].spansColumns == lineBoxes[0].spansColumns && !lineBoxes[n-1].endsPage() {
			n++
		}
		p.addColumnSet(lineBoxes[:n])
		if lineBoxes[n-1].endsPage() && n < len(lineBoxes) {
			if hasOverflowed := isResized && len(p.pageLayouts) > pageCountAtBreak; !hasOverflowed || p.y > p.textArea.Y+0.6*p.textArea.H {
				p.startNewPage()
				pageCountAtBreak = len(p.pageLayouts)
			}
		}
		lineBoxes = lineBoxes[n:]
	}
	return p.pageLayouts
}

func (s *lineBox) endsPage() bool { return s.breakAfter != nil && s.breakAfter.Page }

func (p *paginator) startNewPage() { p.pageLayouts, p.y = append(p.pageLayouts, nil), p.textArea.Y }

// addColumnSet paginates line boxes that have the same spansColumns value.
func (p *paginator) addColumnSet(lineBoxes []*lineBox) {
	columnCount := p.columnCount
	if lineBoxes[0].spansColumns {
		columnCount = 1
	}
	for {
		isPageTop := p.y <= p.textArea.Y
		if !isPageTop && len(p.pageLayouts[len(p.pageLayouts)-1]) > 0 {
			p.y += max(lineBoxes[0].marginTop, 1.5*p.em)
		}
		availableHeight := p.textArea.Bottom() - p.y
		columns, rest := p.fillColumns(lineBoxes, columnCount, availableHeight, isPageTop)
		if len(rest) == 0 && columnCount > 1 {
			columns = p.balanceColumns(lineBoxes, columns, availableHeight)
		}
		if len(rest) > 0 && columnCount > 1 && !isPageTop && availableHeight < 9*p.em { // avoid columns of only a few lines
			columns, rest = nil, lineBoxes
		}
		top := p.y
		for i, c := range columns {
			c.left, c.top = p.textArea.X+float64(i)*(p.columnWidth+p.gutter), top
			if !c.lineBoxes[0].spansColumns {
				c.left = p.mirrorX(columnBounds{left: p.textArea.X, width: p.textArea.W}, c.left, p.columnWidth)
			}
			p.pageLayouts[len(p.pageLayouts)-1] = append(p.pageLayouts[len(p.pageLayouts)-1], c)
			p.y = max(p.y, top+c.height)
		}
		if lineBoxes = rest; len(lineBoxes) == 0 {
			return
		}
		p.startNewPage()
	}
}

// balanceColumns splits lineBoxes into two columns of similar height, preferring section boundaries. It returns filled if no
// split is valid.
func (p *paginator) balanceColumns(lineBoxes []*lineBox, filled []column, availableHeight float64) []column {
	if slices.ContainsFunc(lineBoxes[:len(lineBoxes)-1], func(s *lineBox) bool { return s.breakAfter != nil }) {
		return filled
	}
	bottoms := make([]float64, len(lineBoxes)) // cumulative heights
	y := lineBoxes[0].getHeaderHeight() - lineBoxes[0].marginTop
	for i, s := range lineBoxes {
		y += s.marginTop + s.height
		bottoms[i] = y
	}
	best, minCost := filled, math.Inf(1)
	if y <= availableHeight {
		minCost = y
	}
	for i, next := range lineBoxes[1:] {
		left, right := bottoms[i], y-bottoms[i]-next.marginTop+next.getHeaderHeight()
		cost := max(left, right+p.em) + p.computeBreakPenalty(lineBoxes[i], next)
		if lineBoxes[i].keepWithNext != keepAlways && max(left, right) <= availableHeight && cost < minCost {
			best, minCost = []column{{lineBoxes: lineBoxes[:i+1], height: left}, {lineBoxes: lineBoxes[i+1:], height: right}}, cost
		}
	}
	return best
}

// computeBreakPenalty returns the cost, in millimetres of column height, of a column break between last and next.
func (p *paginator) computeBreakPenalty(last, next *lineBox) float64 {
	switch {
	case next.heading != nil && next.heading.Level <= 2:
		return 0
	case next.heading != nil:
		return 3 * p.em
	case last.keepWithNext == keepIfPossible:
		return 11 * p.em
	case next.marginTop > 0:
		return 5 * p.em
	}
	return 7 * p.em
}

// getHeaderHeight returns the height of the table header repeated above s at the top of a column.
func (s *lineBox) getHeaderHeight() float64 {
	if s.header == nil {
		return 0
	}
	return s.header.height
}

// fillColumns fills up to columnCount columns. force means that they have full page height, so oversized content must be
// accepted.
func (p *paginator) fillColumns(lineBoxes []*lineBox, columnCount int, availableHeight float64, force bool) (columns []column, rest []*lineBox) {
	for len(columns) < columnCount && len(lineBoxes) > 0 {
		c := p.fillColumn(lineBoxes, availableHeight, force)
		if len(c.lineBoxes) == 0 {
			break
		}
		columns, lineBoxes = append(columns, c), lineBoxes[len(c.lineBoxes):]
	}
	return columns, lineBoxes
}

// fillColumn returns the prefix of lineBoxes that ends at the best break.
func (p *paginator) fillColumn(lineBoxes []*lineBox, availableHeight float64, force bool) column {
	var last [keepAlways + 1]column // longest column that violates no stronger keep constraint
	y, maxShrink := lineBoxes[0].getHeaderHeight(), 0.0
	for i, s := range lineBoxes {
		if y += s.height; i > 0 {
			y += s.marginTop
		}
		if s.maxShrink > 0 {
			maxShrink = s.maxShrink
		}
		overflow := max(0, y-availableHeight)
		if overflow > maxShrink+1e-6 && (i > 0 || !force) {
			break
		}
		c := column{lineBoxes: lineBoxes[:i+1], height: y - min(overflow, maxShrink), shrinkAmount: min(overflow, maxShrink)}
		if s.breakAfter != nil || i == len(lineBoxes)-1 {
			return c
		}
		for b := s.keepWithNext; b <= keepAlways; b++ {
			last[b] = c
		}
		if s.keepWithNext != keepAlways { // an image shrinks only to stay with its caption
			if maxShrink = 0; overflow > 0 {
				break
			}
		}
	}
	const maxGapRatio = 0.2
	switch {
	case availableHeight-last[keepNever].height <= maxGapRatio*p.textArea.H && (last[keepNever].lineBoxes != nil || !force):
		return last[keepNever]
	case last[keepIfPossible].lineBoxes != nil || !force:
		return last[keepIfPossible]
	}
	return last[keepAlways]
}
