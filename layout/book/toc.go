package book

import (
	"strconv"

	"punchboard/internal/scene"
)

// A tocEntry holds the position of a heading's page number, which is drawn after pagination.
type tocEntry struct {
	heading   *Heading
	textStyle textStyle
	bounds    columnBounds
}

func (*TOC) typeset(c *composer, m columnBounds) {
	const maxEntryCount = 30
	var headings, sections []*Heading
	for _, block := range c.document.Blocks {
		if h, ok := block.(*Heading); ok && h.Level <= 3 && len(h.Text) > 0 {
			if headings = append(headings, h); h.Level <= 2 {
				sections = append(sections, h)
			}
		}
	}
	if len(headings) > maxEntryCount && len(sections) > 0 {
		headings = sections
	}
	if len(headings) == 0 {
		return
	}
	c.addPanel(m, false, func(m columnBounds) {
		defer c.preventWidowsAndOrphans(len(c.lineBoxes))
		for _, h := range headings {
			style, entry := m.textStyle, c.indentBounds(m, 0, 2.2*c.em)
			if style.bold = h.Level <= 2; style.bold {
				c.addMargin(0.2)
			} else {
				entry = c.indentBounds(entry, c.em, 0)
			}
			firstIndex, p := len(c.lineBoxes), c.wrapText(h.Text, style, entry.width)
			c.addLines(p, entry)
			c.keepTogether(firstIndex, keepAlways)
			if len(p.Lines) == 0 {
				continue
			}
			for _, s := range c.lineBoxes[firstIndex:] {
				s.links = []linkRegion{{scene.Rect{X: m.left, W: m.width, H: s.height}, &Link{Heading: h}}}
			}
			last, line := c.lineBoxes[len(c.lineBoxes)-1], p.Lines[len(p.Lines)-1]
			style.color = c.accentColor
			last.tocEntry = &tocEntry{h, style, m}
			y, end := line.Baseline-line.Top, entry.left+line.Left+line.Width+0.5*c.em
			start := entry.left + entry.width + 0.4*c.em
			hasLeader := start > end
			if c.document.Theme.IsRightToLeft {
				start, end = entry.left-0.4*c.em, entry.left+line.Left-0.5*c.em
				hasLeader = start < end
			}
			if hasLeader {
				last.nodes = append(last.nodes, scene.NewStrokedShape(
					scene.Polyline(scene.Point{X: start, Y: y}, scene.Point{X: end, Y: y}),
					c.ruleColor, 0.08*c.em, 0.08*c.em, 0.25*c.em))
			}
		}
	})
}

func (e *paginatedBook) drawPageNumber(entry *tocEntry) []scene.Node {
	if entry == nil {
		return nil
	}
	number := e.wrapText(NewPlainText(strconv.Itoa(e.anchors[entry.heading].Page+1), nil), entry.textStyle, infiniteLength)
	return number.Nodes(scene.Point{X: e.mirrorX(entry.bounds, entry.bounds.left+entry.bounds.width-number.Width, number.Width)})
}
