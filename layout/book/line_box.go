package book

import (
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// A lineBox is an indivisible slice of a column: a text line, a table row or an image. Its nodes are relative to its top and to
// the column's left edge.
type lineBox struct {
	height       float64
	marginTop    float64 // discarded at the top of a column
	keepWithNext keepWithNext
	nodes        []scene.Node
	links        []linkRegion

	spansColumns bool
	breakAfter   *Break
	heading      *Heading // set on the first line box of a heading
	tocEntry     *tocEntry
	header       *lineBox // table header, repeated at the top of a column
	panel        *panel
	maxShrink    float64 // maximum height reduction of an image at the bottom of a column
	centerX      float64 // x coordinate of the scaling origin
}

// keepWithNext is the strength of the constraint against a column break after a line box.
type keepWithNext uint8

const (
	keepNever      keepWithNext = iota
	keepIfPossible              // ignored if it would leave a large gap
	keepAlways                  // ignored only if the line boxes exceed the column height
)

// A linkRegion is the clickable area of a link.
type linkRegion struct {
	area scene.Rect
	link *Link
}

// A panel is the background of consecutive line boxes, drawn once in each column that they occupy.
type panel struct {
	parent *panel
	draw   func(top, height float64) []scene.Node
}

// columnBounds is the horizontal extent and inherited style of a block.
type columnBounds struct {
	left, width float64
	textStyle   textStyle
	listDepth   int
	panel       *panel
}

// indentBounds insets m by left and right, unless the result is narrower than 40% of the column.
func (c *composer) indentBounds(m columnBounds, left, right float64) columnBounds {
	if m.width-left-right >= 0.4*c.columnWidth {
		m.left, m.width = c.mirrorX(m, m.left+left, m.width-left-right), m.width-left-right
	}
	return m
}

// A composer converts blocks to line boxes.
type composer struct {
	resolvedTheme
	document      *Document
	typesetter    *text.Typesetter
	diagnostics   *diag.List
	lineBoxes     []*lineBox
	pendingMargin float64 // top margin of the next line box
	isMarginFixed bool    // addMargin is ignored, as after a heading or a panel edge
}

// addMargin sets the minimum vertical gap before the next block to ems × the font size. Adjacent margins collapse to the
// maximum.
func (c *composer) addMargin(ems float64) {
	if !c.isMarginFixed {
		c.pendingMargin = max(c.pendingMargin, ems*c.em)
	}
}

// setFixedMargin sets the gap before the next line box to ems × the font size, overriding addMargin.
func (c *composer) setFixedMargin(ems float64) { c.pendingMargin, c.isMarginFixed = ems*c.em, true }

func (c *composer) addLineBox(m columnBounds, s *lineBox) *lineBox {
	s.marginTop, s.panel = c.pendingMargin, m.panel
	c.pendingMargin, c.isMarginFixed = 0, false
	c.lineBoxes = append(c.lineBoxes, s)
	return s
}

// keepTogether applies constraint b between the line boxes from firstIndex onwards.
func (c *composer) keepTogether(firstIndex int, b keepWithNext) {
	for i := max(firstIndex, 0); i < len(c.lineBoxes)-1; i++ {
		c.lineBoxes[i].keepWithNext = max(c.lineBoxes[i].keepWithNext, b)
	}
}

// keepLastWithNext applies constraint b after the last line box.
func (c *composer) keepLastWithNext(b keepWithNext) {
	if n := len(c.lineBoxes); n > 0 {
		c.lineBoxes[n-1].keepWithNext = max(c.lineBoxes[n-1].keepWithNext, b)
	}
}

// preventWidowsAndOrphans forbids a break after the line box at firstIndex and before the last one.
func (c *composer) preventWidowsAndOrphans(firstIndex int) {
	if last := len(c.lineBoxes) - 1; last > firstIndex {
		c.lineBoxes[firstIndex].keepWithNext, c.lineBoxes[last-1].keepWithNext = keepAlways, keepAlways
	}
}

func (c *composer) typesetBlocks(blocks []Block, m columnBounds) {
	for _, block := range blocks {
		block.typeset(c, m)
	}
}

// composeBlocks typesets top-level blocks, which may span columns. Headings before a spanning block span too, as does a call-out
// that introduces a spanning figure.
func (c *composer) composeBlocks(blocks []Block) []*lineBox {
	c.lineBoxes, c.pendingMargin, c.isMarginFixed = nil, 0, false
	wide := make([]bool, len(blocks)+1)
	for i := len(blocks) - 1; i >= 0 && c.columnCount > 1; i-- {
		_, heading := blocks[i].(*Heading)
		wide[i] = c.spansColumns(blocks[i]) || (heading || introducesFigure(blocks[i:])) && wide[i+1]
	}
	for i, block := range blocks {
		firstIndex, m := len(c.lineBoxes), columnBounds{width: c.columnWidth, textStyle: c.getBodyStyle()}
		if wide[i] {
			m.width = c.textArea.W
		}
		block.typeset(c, m)
		if _, isText := block.(*Paragraph); isText && i > 0 && len(c.lineBoxes) == firstIndex+1 {
			if _, followsHeading := blocks[i-1].(*Heading); followsHeading { // avoid a break after a heading and a single line
				c.keepLastWithNext(keepIfPossible)
			}
		}
		if introducesFigure(blocks[i:]) {
			c.keepLastWithNext(keepAlways)
			if len(c.lineBoxes)-firstIndex <= maxUnbrokenCallOutLines {
				c.keepTogether(firstIndex, keepAlways)
			}
		}
		for _, s := range c.lineBoxes[firstIndex:] {
			s.spansColumns = wide[i]
		}
	}
	return c.lineBoxes
}

// maxUnbrokenCallOutLines is the maximum line box count of a call-out that is kept whole with its figure.
const maxUnbrokenCallOutLines = 12

func introducesFigure(blocks []Block) bool {
	callOut, ok := blocks[0].(*CallOut)
	_, figure := getFirstBlock(blocks[1:]).(*Figure)
	return ok && !callOut.Plain && figure
}

func (c *composer) spansColumns(block Block) bool {
	const minScale = 0.81
	requestsWide := func(f Frame) bool { return f.Wide || f.Width.MM*minScale > c.columnWidth }
	switch b := block.(type) {
	case *Heading:
		return b.Level == 1
	case *Paragraph:
		return b.Role == Lead
	case *Figure:
		return requestsWide(b.Frame) || !b.Fill && b.Width.ResolveAgainst(1) == 0 && b.Image.Size.W*minScale > c.columnWidth
	case *Gallery:
		return requestsWide(b.Frame)
	case *Chart:
		return requestsWide(b.Frame)
	case *Table:
		return requestsWide(b.Frame) || c.exceedsWidth(b, c.columnWidth)
	}
	return false
}
