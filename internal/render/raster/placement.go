package raster

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

// A placement is a transform and window, modulo a translation by whole pixels.
type placement struct {
	m      scene.Matrix
	window image.Rectangle // the pixels to render
}

// Glyphs and symbols up to maxSnapPixels snap to quarter pixels, to increase cache hits.
const (
	maxSnapPixels = 128
	subpixels     = 4
)

// snapToSubpixel rounds the translation of m to a quarter pixel if the transformed box is at most maxSnapPixels.
func snapToSubpixel(box scene.Rect, m scene.Matrix) scene.Matrix {
	if side := max(box.W, box.H); side*max(math.Abs(m.A)+math.Abs(m.C), math.Abs(m.B)+math.Abs(m.D)) <= maxSnapPixels {
		m.E, m.F = math.Round(m.E*subpixels)/subpixels, math.Round(m.F*subpixels)/subpixels
	}
	return m
}

// computePlacement splits m into a placement and a pixel offset. It returns false if box is outside the scissor.
func (c *canvas) computePlacement(box scene.Rect, m scene.Matrix) (placement, image.Point, bool) {
	area := toPixelBounds(m.MapRect(box))
	if !area.Overlaps(c.scissor) {
		return placement{}, image.Point{}, false
	}
	if max(area.Dx(), area.Dy()) > maxSnapPixels {
		area = area.Intersect(c.scissor)
	}
	offset := image.Pt(clampToPixel(math.Floor(m.E)), clampToPixel(math.Floor(m.F)))
	m.E, m.F = m.E-float64(offset.X), m.F-float64(offset.Y)
	return placement{m, area.Sub(offset)}, offset, true
}

// toPixelBounds rounds r outward to whole pixels.
func toPixelBounds(r scene.Rect) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(clampToPixel(math.Floor(r.X)), clampToPixel(math.Floor(r.Y))),
		Max: image.Pt(clampToPixel(math.Ceil(r.Right())), clampToPixel(math.Ceil(r.Bottom()))),
	}
}

// clampToPixel converts v to an int, clamped so that sums fit 32 bits. NaN gives the minimum.
func clampToPixel(v float64) int {
	const maxCoordinate = 1 << 28
	if v > -maxCoordinate && v < maxCoordinate {
		return int(v)
	}
	if v > 0 {
		return maxCoordinate
	}
	return -maxCoordinate
}
