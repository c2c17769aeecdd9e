package book

import (
	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// narrowBounds returns m narrowed to f.Width and centred.
func (f Frame) narrowBounds(m columnBounds) columnBounds {
	if requestedWidth := f.Width.ResolveAgainst(m.width); requestedWidth > 0 && requestedWidth < m.width {
		m.left, m.width = m.left+(m.width-requestedWidth)/2, requestedWidth
	}
	return m
}

// addCaption adds f's caption, if any, and the block's bottom margin.
func (c *composer) addCaption(f Frame, m columnBounds) {
	if len(f.Caption) > 0 {
		style := c.getCaptionStyle(text.Center)
		style.italic, style.color = true, c.mutedColor
		c.keepLastWithNext(keepAlways)
		c.setFixedMargin(0.5)
		firstIndex := len(c.lineBoxes)
		c.addLines(c.wrapBalanced(f.Caption, style, m.width), m)
		c.keepTogether(firstIndex, keepAlways)
	}
	c.addMargin(1.25)
}

// drawFitted scales the image uniformly to fit box.
func (p *Image) drawFitted(box scene.Rect) scene.Node {
	return p.Draw(scene.FitRect(p.Size.Rect(), box).MapRect(p.Size.Rect()))
}

// maxFigureHeightRatio is the maximum image height as a fraction of the column height, reserving space for a heading and a
// caption.
const maxFigureHeightRatio = 0.72

func (f *Figure) typeset(c *composer, m columnBounds) {
	size, width := f.Image.Size, f.narrowBounds(m).width
	if f.Width.ResolveAgainst(1) == 0 && !f.Wide {
		width = min(width, size.W)
	}
	height := min(width*size.H/size.W, maxFigureHeightRatio*c.textArea.H)
	maxShrink := min(0.3*height, max(0.1*height, height-0.7*size.H)) // smaller for a diagram that is already scaled down
	if f.Fill {
		maxShrink = 0.3 * height
	}
	c.addMargin(1)
	c.addLineBox(m, &lineBox{
		height: height, maxShrink: maxShrink, centerX: m.left + m.width/2,
		nodes: []scene.Node{f.Image.drawFitted(scene.Rect{X: m.left + (m.width-width)/2, W: width, H: height})},
	})
	c.addCaption(f.Frame, m)
}
