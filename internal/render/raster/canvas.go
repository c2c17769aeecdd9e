package raster

import (
	"encoding/binary"
	"image"

	"punchboard/internal/scene"
)

// A canvas is a premultiplied image with a scissor rectangle that clips all painting.
type canvas struct {
	*image.RGBA
	scissor image.Rectangle
}

// getRowPixels returns the pixels of row y from left to right, clipped to the scissor, and their first x.
func (c *canvas) getRowPixels(y, left, right int) (pixels []byte, x int) {
	left, right = max(left, c.scissor.Min.X), min(right, c.scissor.Max.X)
	if y < c.scissor.Min.Y || y >= c.scissor.Max.Y || left >= right {
		return nil, left
	}
	start := (y-c.Rect.Min.Y)*c.Stride + (left-c.Rect.Min.X)*4
	return c.Pix[start : start+(right-left)*4], left
}

// fillColor paints color through mask, translated by offset.
func (c *canvas) fillColor(mask coverage, offset image.Point, color scene.Color) {
	ink := premultiply(color)
	for _, s := range mask {
		row, _ := c.getRowPixels(int(s.y)+offset.Y, int(s.left)+offset.X, int(s.right)+offset.X)
		if s.alpha&color.A == 255 {
			fillRow(row, ink)
			continue
		}
		for source := ink.multiplyAlpha(s.alpha); len(row) >= 4; row = row[4:] {
			source.compositeOver(loadPixel(row)).storeTo(row)
		}
	}
}

// A shader writes the pixels of a row that begins at x.
type shader func(row []byte, x, y int)

// fillShader paints source through mask, translated by offset.
func (c *canvas) fillShader(mask coverage, offset image.Point, source shader) {
	scratch := make([]byte, 4*c.scissor.Dx())
	for _, s := range mask {
		y := int(s.y) + offset.Y
		if row, x := c.getRowPixels(y, int(s.left)+offset.X, int(s.right)+offset.X); len(row) > 0 {
			source(scratch[:len(row)], x, y)
			blendRow(row, scratch, s.alpha)
		}
	}
}

// blendRow composites source, multiplied by alpha, over row.
func blendRow(row, source []byte, alpha uint8) {
	for ; len(row) >= 4 && len(source) >= 4; row, source = row[4:], source[4:] {
		p := loadPixel(source)
		if p.alpha()&alpha != 255 {
			p = p.multiplyAlpha(alpha).compositeOver(loadPixel(row))
		}
		p.storeTo(row)
	}
}

// fillRow sets every pixel to p, with doubling copies after the first 64 bytes.
func fillRow(row []byte, p rgba) {
	filledBytes := 0
	for ; filledBytes < len(row) && filledBytes < 64; filledBytes += 4 {
		p.storeTo(row[filledBytes:])
	}
	for filledBytes < len(row) {
		filledBytes += copy(row[filledBytes:], row[:min(filledBytes, 16<<10)])
	}
}

// rgba is a premultiplied pixel, with red in the lowest byte.
type rgba uint32

func loadPixel(b []byte) rgba { return rgba(binary.LittleEndian.Uint32(b)) }

func premultiply(c scene.Color) rgba {
	return (rgba(c.R) | rgba(c.G)<<8 | rgba(c.B)<<16 | 255<<24).multiplyAlpha(c.A)
}

func (p rgba) storeTo(b []byte) { binary.LittleEndian.PutUint32(b, uint32(p)) }

func (p rgba) alpha() uint8 { return uint8(p >> 24) }

func (p rgba) compositeOver(below rgba) rgba { return p + below.multiplyAlpha(255-p.alpha()) }

func (p rgba) multiplyAlpha(alpha uint8) rgba {
	return narrowChannels(p.widenChannels() * uint64(alpha))
}

// mixWith interpolates from p to q by weight/255.
func (p rgba) mixWith(q rgba, weight uint8) rgba {
	return narrowChannels(p.widenChannels()*uint64(255-weight) + q.widenChannels()*uint64(weight))
}

const lowBytes = 0x00ff00ff00ff00ff

// widenChannels gives each channel 16 bits, so that one multiplication scales all four.
func (p rgba) widenChannels() uint64 { return (uint64(p) | uint64(p)<<24) & lowBytes }

// narrowChannels divides wide channels by 255, rounding.
func narrowChannels(w uint64) rgba {
	w += 0x0080008000800080
	w = (w + w>>8&lowBytes) >> 8 & lowBytes
	return rgba(w | w>>24)
}
