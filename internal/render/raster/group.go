package raster

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

// drawGroup draws the children directly, then restores the backdrop according to the clip, mask and opacity. This equals
// compositing a layer, at no cost for fully visible pixels.
func (r *Renderer) drawGroup(c *canvas, g *scene.Group, m scene.Matrix, currentColor scene.Color) {
	if g.Clip == nil && !g.IsComposited() {
		r.drawNodes(c, g.Children, m, currentColor)
		return
	}
	inner := &canvas{c.RGBA, c.scissor}
	if g.Clip != nil {
		inner.scissor = inner.scissor.Intersect(toPixelBounds(m.MapRect(g.Clip.Bounds())))
	}
	if g.IsComposited() {
		inner.scissor = inner.scissor.Intersect(toPixelBounds(m.MapRect(scene.ComputeBounds(g.Children))).Inset(-1))
	}
	if inner.scissor.Empty() || g.Transparency >= 1 {
		return
	}
	var inverseMasks []coverage
	if g.Clip != nil {
		mask, offset := r.getCoverage(inner, outline{path: g.Clip}, g.Clip.Bounds(), m)
		inverseMasks = append(inverseMasks, invertCoverage(mask, offset, inner.scissor, 0))
	}
	if g.Mask != nil {
		inverseMasks = append(inverseMasks, r.computeMaskCoverage(g.Mask, inner.scissor, m, currentColor))
	}
	if g.Transparency > 0 {
		inverseMasks = append(inverseMasks, invertCoverage(nil, image.Point{}, inner.scissor, uint8(math.Round(255*(1-g.Transparency)))))
	}
	stackTop := len(r.saved)
	for _, v := range inverseMasks {
		for _, s := range v {
			row, _ := inner.getRowPixels(int(s.y), int(s.left), int(s.right))
			r.saved = append(r.saved, row...)
		}
	}
	if g.Blend != scene.BlendNormal || g.IsComposited() && scene.BlendsWithBackdrop(g.Children...) {
		r.drawIsolated(inner, g.Children, g.Blend, m, currentColor)
	} else {
		r.drawNodes(inner, g.Children, m, currentColor)
	}
	backdrop := r.saved[stackTop:]
	for _, v := range inverseMasks {
		backdrop = inner.restoreBackdrop(v, backdrop)
	}
	r.saved = r.saved[:stackTop]
}

// invertCoverage returns the spans of area that are not fully visible: the partial spans of mask, and everything outside it.
func invertCoverage(mask coverage, offset image.Point, area image.Rectangle, outside uint8) coverage {
	spans := make(coverage, 0, len(mask)+2*area.Dy())
	dx, dy := int32(offset.X), int32(offset.Y)
	for y := int32(area.Min.Y); y < int32(area.Max.Y); y++ {
		x := int32(area.Min.X)
		for ; len(mask) > 0 && mask[0].y+dy <= y; mask = mask[1:] {
			s := span{mask[0].y + dy, mask[0].left + dx, mask[0].right + dx, mask[0].alpha}
			if s.y < y {
				continue
			}
			if x < s.left {
				spans = append(spans, span{y, x, s.left, outside})
			}
			if s.alpha < 255 {
				spans = append(spans, s)
			}
			x = s.right
		}
		spans = append(spans, span{y, x, int32(area.Max.X), outside})
	}
	return spans
}

func (r *Renderer) computeMaskCoverage(maskNode scene.Node, area image.Rectangle, m scene.Matrix, currentColor scene.Color) coverage {
	layer := &canvas{image.NewRGBA(area), area}
	r.drawNodes(layer, []scene.Node{maskNode}, m, currentColor)
	var spans coverage
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, _ := layer.getRowPixels(y, area.Min.X, area.Max.X)
		for x := int32(area.Min.X); len(row) >= 4; x, row = x+1, row[4:] {
			luminance := uint8((54*uint(row[0]) + 183*uint(row[1]) + 19*uint(row[2]) + 128) >> 8)
			if last := len(spans) - 1; last >= 0 && spans[last].right == x && spans[last].y == int32(y) && spans[last].alpha == luminance {
				spans[last].right++
			} else if luminance < 255 {
				spans = append(spans, span{int32(y), x, x + 1, luminance})
			}
		}
	}
	return spans
}

// restoreBackdrop blends the pixels of inverseMask with backdrop, and returns the unconsumed part of backdrop.
func (c *canvas) restoreBackdrop(inverseMask coverage, backdrop []byte) []byte {
	for _, s := range inverseMask {
		row, _ := c.getRowPixels(int(s.y), int(s.left), int(s.right))
		if s.alpha == 0 {
			backdrop = backdrop[copy(row, backdrop):]
			continue
		}
		for ; len(row) >= 4; row, backdrop = row[4:], backdrop[4:] {
			loadPixel(backdrop).mixWith(loadPixel(row), s.alpha).storeTo(row)
		}
	}
	return backdrop
}
