package book

import (
	"math"
	"slices"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// newFanImage combines images as a rotated, overlapping stack, with the first on top.
func newFanImage(images []*Image) *Image {
	if len(images) == 1 {
		return images[0]
	}
	var nodes []scene.Node
	var bounds scene.Rect
	for i, p := range slices.Backward(images) {
		step := float64(len(images)-1)/2 - float64(i)
		size := images[0].Size
		box := scene.FitRect(p.Size.Rect(), size.Rect()).MapRect(p.Size.Rect())
		transform := scene.RotateAbout(9*step, size.Rect().Center()).Then(scene.Translate(0.3*size.W*step, 0.03*size.H*step*step))
		nodes, bounds = append(nodes, scene.NewTransformGroup(transform, p.Draw(box))), bounds.Union(transform.MapRect(box))
	}
	return &Image{Size: bounds.Size(), Draw: func(box scene.Rect) scene.Node { return scene.NewTransformGroup(scene.FitRect(bounds, box), nodes...) }}
}

func (g *Gallery) typeset(c *composer, outer columnBounds) {
	m, gap := g.narrowBounds(outer), 0.8*c.em
	images := make([]*Image, len(g.Items))
	var maxSize scene.Size
	for i, item := range g.Items {
		images[i] = newFanImage(item.Images)
		maxSize = maxSize.Max(images[i].Size)
	}
	minCellWidth := 7.2 * c.em
	if !g.Inventory {
		minCellWidth = max(5*c.em, min(minCellWidth, maxSize.W))
	}
	columnCount := max(1, int((m.width+gap)/(minCellWidth+gap)))
	rowCount := (len(images) + columnCount - 1) / columnCount
	columnCount = (len(images) + rowCount - 1) / max(1, rowCount)
	cellWidth := (m.width+gap)/float64(columnCount) - gap
	scale := min(cellWidth/maxSize.W, maxFigureHeightRatio*c.textArea.H/maxSize.H)
	if g.Width.ResolveAgainst(1) == 0 {
		scale = min(scale, 1, max(min(0.3*c.textArea.H, 17*c.em), 0.6*cellWidth*min(1, maxSize.W/150))/maxSize.H)
		cellWidth = min(cellWidth, max(maxSize.W*scale, 9*c.em))
	}
	computeSize := func(p *Image) scene.Size {
		if g.Inventory { // sublinear scaling preserves the size order and keeps small pieces legible
			side := min(0.8*cellWidth, 7*c.em) * min(1, math.Pow(max(p.Size.W, p.Size.H)/90, 0.35))
			scale = min(min(cellWidth, 1.35*side)/p.Size.W, side/p.Size.H)
		}
		return scene.Size{W: p.Size.W * scale, H: p.Size.H * scale}
	}

	c.addMargin(1)
	firstIndex := len(c.lineBoxes)
	for start := 0; start < len(images); start += columnCount {
		row := images[start:min(start+columnCount, len(images))]
		maxHeight := 0.0
		for _, p := range row {
			maxHeight = max(maxHeight, computeSize(p).H)
		}
		s := c.addLineBox(m, &lineBox{height: maxHeight, centerX: m.left + m.width/2})
		x := m.left + (m.width+gap-float64(len(row))*(cellWidth+gap))/2
		for i, p := range row {
			size := computeSize(p)
			s.nodes = append(s.nodes, p.Draw(scene.Rect{X: x + (cellWidth-size.W)/2, Y: (maxHeight - size.H) / 2, W: size.W, H: size.H}))
			if label := g.Items[start+i].Label; len(label) > 0 {
				wrapped := c.shrinkToFit(label, c.getCaptionStyle(text.Center), scene.Size{W: cellWidth, H: c.textArea.H / 5})
				c.drawText(s, wrapped, scene.Point{X: x, Y: maxHeight + 0.35*c.em})
				s.height = max(s.height, maxHeight+0.35*c.em+wrapped.Height)
			}
			x += cellWidth + gap
		}
		if !g.Inventory && rowCount == 1 && s.height == maxHeight {
			s.maxShrink = 0.25 * maxHeight
		}
		c.addMargin(0.8)
	}
	c.addCaption(g.Frame, outer)
	c.keepTogether(firstIndex, keepIfPossible)
}
