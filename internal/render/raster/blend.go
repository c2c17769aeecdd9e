package raster

import (
	"image"

	"punchboard/internal/scene"
)

// drawIsolated draws nodes on a transparent layer, and composites that onto c.
func (r *Renderer) drawIsolated(c *canvas, nodes []scene.Node, mode scene.BlendMode, m scene.Matrix, currentColor scene.Color) {
	layer := &canvas{image.NewRGBA(c.scissor), c.scissor}
	r.drawNodes(layer, nodes, m, currentColor)
	BlendImage(c.RGBA, layer.RGBA, mode)
}

// BlendImage composites source over backdrop with mode, where their bounds overlap.
func BlendImage(backdrop, source *image.RGBA, mode scene.BlendMode) {
	area := backdrop.Rect.Intersect(source.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row, sourceRow := backdrop.Pix[backdrop.PixOffset(area.Min.X, y):][:4*area.Dx()], source.Pix[source.PixOffset(area.Min.X, y):]
		if mode == scene.BlendNormal {
			blendRow(row, sourceRow, 255)
			continue
		}
		var lastBelow, lastAbove, result rgba // flat colours repeat the same inputs
		for ; len(row) >= 4; row, sourceRow = row[4:], sourceRow[4:] {
			if below, above := loadPixel(row), loadPixel(sourceRow); below != lastBelow || above != lastAbove {
				lastBelow, lastAbove, result = below, above, blendPixel(below, above, mode)
			}
			result.storeTo(row)
		}
	}
}

func blendPixel(below, above rgba, mode scene.BlendMode) rgba {
	if below.alpha() == 0 || above.alpha() == 0 {
		return above.compositeOver(below)
	}
	backdrop, source := below.unpremultiply(), above.unpremultiply()
	backdropAlpha, sourceAlpha := float64(below.alpha())/255, float64(above.alpha())/255
	alpha := above.compositeOver(below).alpha()
	result := rgba(alpha) << 24
	for i, blended := range mode.BlendColors(backdrop, source) {
		value := sourceAlpha*((1-backdropAlpha)*source[i]+backdropAlpha*blended) + (1-sourceAlpha)*backdropAlpha*backdrop[i]
		result |= rgba(max(0, min(int(255*value+0.5), int(alpha)))) << (8 * i)
	}
	return result
}

// unpremultiply returns the straight RGB components, from 0 to 1. The alpha must not be 0.
func (p rgba) unpremultiply() [3]float64 {
	alpha := float64(p.alpha())
	return [3]float64{float64(uint8(p)) / alpha, float64(uint8(p>>8)) / alpha, float64(uint8(p>>16)) / alpha}
}
