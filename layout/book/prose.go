package book

import (
	"cmp"
	"strconv"
	"strings"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

func (h *Heading) typeset(c *composer, m columnBounds) {
	style, marginBefore, marginAfter, ruleThickness := c.getBodyStyle(), 0.9, 0.1, 0.0
	style.bold, style.leading = true, 1.2
	switch h.Level {
	case 1:
		style, marginBefore, marginAfter, ruleThickness = c.getHeadingStyle(2.2, c.accentColor), 2.2, 0.9, 0.2
	case 2:
		style, marginBefore, marginAfter, ruleThickness = c.getHeadingStyle(1.65, c.accentColor), 1.7, 0.75, 0.1
	case 3:
		style.size, style.color, marginBefore, marginAfter = 1.16*c.em, c.accentColor, 1.15, 0.25
	case 4:
	default:
		style.italic, style.color = true, c.mutedColor
	}
	c.addMargin(marginBefore)
	firstIndex := len(c.lineBoxes)
	c.addLines(c.shrinkToFit(h.Text, style, scene.Size{W: m.width, H: infiniteLength}), m)
	if ruleThickness > 0 {
		c.setFixedMargin(0.22)
		c.addLineBox(m, &lineBox{height: ruleThickness * c.em, nodes: []scene.Node{
			drawRect(m.left, 0.3*ruleThickness*c.em, m.width, 0.4*ruleThickness*c.em, c.ruleColor),
			drawRect(c.mirrorX(m, m.left, min(m.width, 3*c.em)), 0, min(m.width, 3*c.em), ruleThickness*c.em, c.accentColor),
		}})
	}
	if len(c.lineBoxes) == firstIndex {
		c.addLineBox(m, &lineBox{})
	}
	c.lineBoxes[firstIndex].heading = h
	c.keepTogether(firstIndex, keepAlways)
	c.keepLastWithNext(keepAlways)
	c.setFixedMargin(marginAfter)
}

func (p *Paragraph) typeset(c *composer, m columnBounds) {
	style, gap := m.textStyle, 0.55
	if m.listDepth > 0 {
		gap = 0.28
	}
	switch p.Role {
	case Body:
		style = c.applyProseSettings(style)
	case Definition:
		style.hyphenator, style.hangingIndent, gap = c.hyphenator, 1.15, 0.35
	case Lead:
		style.size, style.italic, style.color, gap = 1.2*c.em, true, c.textColor.MixWith(c.mutedColor, 0.5), 1.2
	case SmallPrint:
		style, gap = c.getCaptionStyle(text.Start), 0.35
		style.color = c.mutedColor
	case Verbatim:
		c.addPanel(m, false, func(m columnBounds) { c.addLines(c.wrapText(p.Text, c.getCaptionStyle(text.Left), m.width), m) })
		return
	}
	c.addMargin(gap)
	c.addLines(c.wrapText(p.Text, style, m.width), m)
	if last := len(p.Text) - 1; last >= 0 && strings.HasSuffix(p.Text[last].Text, ":") { // a trailing colon introduces the next block
		c.keepLastWithNext(keepIfPossible)
		gap = min(gap, 0.3)
	}
	c.addMargin(gap)
}

func (l *List) typeset(c *composer, m columnBounds) {
	gap, indent := 0.55, 1.15*m.textStyle.size
	if m.listDepth > 0 {
		gap = 0.28
	}
	if l.Numbered {
		digits := len(strconv.Itoa(l.Start + len(l.Items) - 1))
		indent = (1.85 + 0.5*float64(max(0, digits-2))) * m.textStyle.size
	}
	inner := c.indentBounds(m, indent, 0)
	if inner.listDepth++; inner.width == m.width && c.document.Theme.IsRightToLeft { // at maximum indentation, markers use the parent list's indent
		m.width += indent
	} else if inner.width == m.width {
		m.left = max(0, m.left-indent)
	}
	c.addMargin(0.28)
	for i, item := range l.Items {
		firstIndex := len(c.lineBoxes)
		c.typesetBlocks(item, inner)
		line := bodyLineHeight * m.textStyle.size
		if len(c.lineBoxes) == firstIndex {
			c.addLineBox(inner, &lineBox{height: line})
		}
		firstBox := c.lineBoxes[firstIndex]
		firstBox.nodes = append(c.drawListMarker(l, i, m, scene.Rect{X: m.left, W: indent, H: line}), firstBox.nodes...)
		if len(c.lineBoxes) == firstIndex+1 && i > 0 && i == len(l.Items)-1 {
			c.lineBoxes[firstIndex-1].keepWithNext = keepAlways
		}
		if len(c.lineBoxes) == firstIndex+1 && i == 0 && len(l.Items) > 1 {
			c.keepLastWithNext(keepAlways)
		}
		if c.addMargin(0.28); l.Numbered && m.listDepth == 0 { // keeps the number badges from touching
			c.addMargin(0.45)
		}
	}
	c.addMargin(gap)
}

// drawListMarker draws the bullet or number of item i in markerBox.
func (c *composer) drawListMarker(l *List, i int, m columnBounds, markerBox scene.Rect) []scene.Node {
	em := m.textStyle.size
	if !l.Numbered {
		dot := c.mirrorRect(m, scene.Rect{X: markerBox.X + 0.2*em, Y: markerBox.H/2 - 0.11*em, W: 0.34 * em, H: 0.34 * em})
		if m.listDepth%2 == 1 {
			return []scene.Node{drawRect(dot.X, dot.Center().Y-0.04*em, 0.45*em, 0.09*em, c.accentColor)}
		}
		return []scene.Node{scene.NewFilledShape(scene.Ellipse(dot), c.accentColor)}
	}
	number, style := strconv.Itoa(l.Start+i), m.textStyle
	style.bold, style.color, style.align = true, c.accentColor, text.Center
	badge := c.mirrorRect(m, scene.Rect{X: markerBox.X, Y: markerBox.H/2 - 0.64*em, W: markerBox.W - 0.57*em, H: 1.28 * em})
	s := &lineBox{}
	if m.listDepth == 0 {
		style.size, style.color = 0.8*em, c.badgeTextColor
		s.nodes = append(s.nodes, scene.NewFilledShape(scene.RoundedRect(badge, badge.H/2), c.badgeColor))
	} else {
		number += "."
	}
	c.drawCentered(s, c.wrapText(NewPlainText(number, nil), style, infiniteLength), badge.Center())
	return s.nodes
}

func (b *CallOut) typeset(c *composer, m columnBounds) {
	c.addPanel(m, !b.Plain, func(m columnBounds) {
		m.textStyle.size, m.listDepth = 0.96*c.em, 0
		for i, block := range b.Blocks {
			p, ok := block.(*Paragraph)
			if i > 0 || !ok || p.Role != Body {
				block.typeset(c, m)
				continue
			}
			firstParagraph := c.buildParagraph(p.Text, c.applyProseSettings(m.textStyle)) // a leading bold span is the call-out's title
			for j := 0; j < len(p.Text) && p.Text[j].Bold; j++ {
				firstParagraph.Runs[j].Color = cmp.Or(p.Text[j].Style.Color, c.accentColor)
			}
			c.addLines(c.wrapParagraph(p.Text, firstParagraph, m.width), m)
			c.addMargin(0.55)
		}
	})
}

// addPanel typesets content on a tinted background.
func (c *composer) addPanel(m columnBounds, hasBorder bool, content func(columnBounds)) {
	box, borderX := scene.Rect{X: m.left, W: m.width}, c.mirrorX(m, m.left, 0.28*c.em)
	m.panel = &panel{parent: m.panel, draw: func(top, height float64) []scene.Node {
		box := scene.Rect{X: box.X, Y: top, W: box.W, H: height}
		outline := scene.RoundedRect(box, 0.35*c.em)
		if !hasBorder {
			return []scene.Node{scene.NewFilledShape(outline, c.tintColor)}
		}
		return []scene.Node{scene.NewFilledShape(outline, c.tintColor), scene.NewClipGroup(outline, drawRect(borderX, top, 0.28*c.em, height, c.accentColor))}
	}}
	c.addMargin(0.9)
	firstIndex := len(c.lineBoxes)
	c.addLineBox(m, &lineBox{height: 0.6 * c.em, keepWithNext: keepAlways})
	c.setFixedMargin(0)
	content(c.indentBounds(m, 1.1*c.em, 0.8*c.em))
	c.keepLastWithNext(keepAlways)
	c.setFixedMargin(0)
	c.addLineBox(m, &lineBox{height: 0.6 * c.em})
	c.keepTogether(firstIndex, keepIfPossible)
	c.addMargin(0.9)
}

func (*Rule) typeset(c *composer, m columnBounds) {
	c.addMargin(1)
	c.addLineBox(m, &lineBox{height: 0.2, nodes: []scene.Node{drawRect(m.left, 0, m.width, 0.2, c.ruleColor)}})
	c.addMargin(1)
}

func (b *Break) typeset(c *composer, _ columnBounds) {
	if n := len(c.lineBoxes); n > 0 && (b.Page || c.columnCount > 1) && (b.Page || c.lineBoxes[n-1].breakAfter == nil) {
		c.lineBoxes[n-1].breakAfter = b
	}
}
