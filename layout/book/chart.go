package book

import (
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// typeset draws vertical bars if their labels fit side by side, and otherwise a table of horizontal bars.
func (ch *Chart) typeset(c *composer, outer columnBounds) {
	m, style := ch.narrowBounds(outer), c.getCaptionStyle(text.Center)
	valueStyle := style
	valueStyle.size, valueStyle.color = max(0.85*style.size, min(style.size, minFontSize)), c.mutedColor
	style.bold = true
	slotWidth, maxValue, fits := min(m.width/float64(len(ch.Bars)), 4.5*c.em), 0.0, true
	for _, b := range ch.Bars {
		maxValue = max(maxValue, b.Value)
		fits = fits && max(c.wrapText(b.Label, style, infiniteLength).Width, c.wrapText(b.ValueLabel, valueStyle, infiniteLength).Width) < slotWidth-0.15*c.em
	}
	if !fits {
		t := &Table{Frame: ch.Frame, Alignments: []text.Align{text.Right, text.Left, text.Right}}
		for _, b := range ch.Bars {
			t.Rows = append(t.Rows, []Cell{{Text: b.Label}, {Bar: b.Value / maxValue}, {Text: b.ValueLabel}})
		}
		t.typeset(c, outer)
		return
	}
	line, maxHeight, width := 1.3*c.em, min(7*c.em, c.textArea.H/3), slotWidth*float64(len(ch.Bars))
	left, baselineY := m.left+(m.width-width)/2, line+maxHeight
	c.addMargin(1)
	s := c.addLineBox(m, &lineBox{height: baselineY + line})
	for i, b := range ch.Bars {
		x, height := left+slotWidth*(float64(i)+0.5), maxHeight*b.Value/maxValue
		s.nodes = append(s.nodes, drawRect(x-0.36*slotWidth, baselineY-height, 0.72*slotWidth, height, c.getBarColor()))
		c.drawCentered(s, c.wrapText(b.Label, style, infiniteLength), scene.Point{X: x, Y: baselineY + 0.6*line})
		c.drawCentered(s, c.wrapText(b.ValueLabel, valueStyle, infiniteLength), scene.Point{X: x, Y: baselineY - height - 0.45*line})
	}
	s.nodes = append(s.nodes, drawRect(left, baselineY, width, 0.25, c.accentColor))
	c.addCaption(ch.Frame, outer)
}
