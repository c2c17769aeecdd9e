package book

import (
	"slices"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// mirrorX returns the left edge of a box of width, which lies at x in a left-to-right book. It mirrors the box within m.
func (t *resolvedTheme) mirrorX(m columnBounds, x, width float64) float64 {
	if t.isRightToLeft {
		return 2*m.left + m.width - x - width
	}
	return x
}

// mirrorRect is mirrorX for a rectangle.
func (c *composer) mirrorRect(m columnBounds, box scene.Rect) scene.Rect {
	box.X = c.mirrorX(m, box.X, box.W)
	return box
}

// mirrorAlignment swaps the left and right alignment of a table's column in a right-to-left book.
func (c *composer) mirrorAlignment(align text.Align) text.Align {
	switch {
	case !c.document.Theme.IsRightToLeft:
	case align == text.Left:
		return text.Right
	case align == text.Right:
		return text.Left
	}
	return align
}

// ImposeBooklet imposes the pages of d's booklet, with the spine on the right if d is right-to-left.
func (d *Document) ImposeBooklet(pages []scene.Page) []scene.Page {
	if d.Theme.IsRightToLeft {
		pages = slices.Clone(pages)
		slices.Reverse(pages) // LayoutPages pads a booklet to whole sheets
	}
	return ImposeBooklet(pages)
}
