package filter

import (
	"image"
	"math"
	"sync"

	"punchboard/internal/scene"
)

// A pixel is premultiplied RGBA, from 0 to 1. Eight bits would band in linear RGB.
type pixel [4]float32

const (
	alpha      = 3 // index in a pixel
	pixelBytes = 16
)

func clampToUnit(v float32) float32 {
	if v > 0 { // false for NaN
		return min(v, 1)
	}
	return 0
}

func (p pixel) scale(k float32) pixel { return pixel{p[0] * k, p[1] * k, p[2] * k, p[3] * k} }

func (p pixel) add(q pixel) pixel { return pixel{p[0] + q[0], p[1] + q[1], p[2] + q[2], p[3] + q[3]} }

func (p pixel) unpremultiply() pixel {
	if p[alpha] < 1e-6 {
		return pixel{}
	}
	k := 1 / p[alpha]
	return pixel{clampToUnit(p[0] * k), clampToUnit(p[1] * k), clampToUnit(p[2] * k), p[alpha]}
}

// premultiply also clamps each channel.
func (p pixel) premultiply() pixel {
	a := clampToUnit(p[alpha])
	return pixel{clampToUnit(p[0]) * a, clampToUnit(p[1]) * a, clampToUnit(p[2]) * a, a}
}

// clamp returns the nearest valid premultiplied pixel.
func (p pixel) clamp() pixel {
	a := clampToUnit(p[alpha])
	return pixel{min(clampToUnit(p[0]), a), min(clampToUnit(p[1]), a), min(clampToUnit(p[2]), a), a}
}

func convertColor(c scene.Color, isLinear bool) pixel {
	p := pixel{float32(c.R), float32(c.G), float32(c.B), float32(c.A)}.scale(1.0 / 255).premultiply()
	if isLinear {
		return getLinearCurve().convertPixel(p)
	}
	return p
}

const curveSteps = 4096

// A curve is a transfer function between sRGB and linear RGB, sampled for linear interpolation.
type curve [curveSteps + 2]float32

func newLazyCurve(transfer func(float64) float64) func() *curve {
	return sync.OnceValue(func() *curve {
		var c curve
		for i := range c {
			c[i] = float32(transfer(float64(i) / curveSteps))
		}
		return &c
	})
}

var (
	getLinearCurve = newLazyCurve(func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	})
	getSRGBCurve = newLazyCurve(func(v float64) float64 {
		if v <= 0.0031308 {
			return v * 12.92
		}
		return 1.055*math.Pow(v, 1/2.4) - 0.055
	})
)

func (c *curve) convertPixel(p pixel) pixel {
	p = p.unpremultiply()
	for channel := range alpha {
		position := p[channel] * curveSteps
		i := int(position)
		p[channel] = (c[i] + (c[i+1]-c[i])*(position-float32(i))) * p[alpha]
	}
	return p
}

// A buffer holds the pixels of area, row by row. Everything outside it is transparent.
type buffer struct {
	area     image.Rectangle
	pixels   []pixel
	isLinear bool
}

func newBuffer(area image.Rectangle, isLinear bool) *buffer {
	return &buffer{area, make([]pixel, area.Dx()*area.Dy()), isLinear}
}

func (b *buffer) getIndex(x, y int) int { return (y-b.area.Min.Y)*b.area.Dx() + x - b.area.Min.X }

func (b *buffer) getPixel(x, y int) pixel {
	if !image.Pt(x, y).In(b.area) {
		return pixel{}
	}
	return b.pixels[b.getIndex(x, y)]
}

// copyArea returns area of b as a new buffer in the given colour space. b may be nil.
func (b *buffer) copyArea(area image.Rectangle, isLinear bool) *buffer {
	result := newBuffer(area, isLinear)
	if b == nil {
		return result
	}
	shared := area.Intersect(b.area)
	for y := shared.Min.Y; y < shared.Max.Y; y++ {
		copy(result.pixels[result.getIndex(shared.Min.X, y):][:shared.Dx()], b.pixels[b.getIndex(shared.Min.X, y):])
	}
	switch {
	case isLinear && !b.isLinear:
		result.mapPixels(getLinearCurve().convertPixel)
	case !isLinear && b.isLinear:
		result.mapPixels(getSRGBCurve().convertPixel)
	}
	return result
}

// mapPixels transforms b in place, calling transform once for each run of equal pixels.
func (b *buffer) mapPixels(transform func(pixel) pixel) *buffer {
	input, output := pixel{}, transform(pixel{})
	for i, p := range b.pixels {
		if p != input {
			input, output = p, transform(p)
		}
		b.pixels[i] = output
	}
	return b
}

// combineWith replaces each pixel of b by combine of it and the pixel of other, which has the same area.
func (b *buffer) combineWith(other *buffer, combine func(p, q pixel) pixel) *buffer {
	for i, q := range other.pixels {
		b.pixels[i] = combine(b.pixels[i], q)
	}
	return b
}

// generatePixels returns a buffer of t.area filled by compute.
func (t target) generatePixels(compute func(x, y int) pixel) *buffer {
	b, i := newBuffer(t.area, t.isLinear), 0
	for y := t.area.Min.Y; y < t.area.Max.Y; y++ {
		for x := t.area.Min.X; x < t.area.Max.X; x++ {
			b.pixels[i] = compute(x, y)
			i++
		}
	}
	return b
}

// mapLines calls transform on each row or column. transform may overwrite both slices, and returns the one with the result.
func (b *buffer) mapLines(isVertical bool, transform func(line, scratch []pixel) []pixel) {
	lineCount, length, lineStride, stride := b.area.Dy(), b.area.Dx(), b.area.Dx(), 1
	if isVertical {
		lineCount, length, lineStride, stride = length, lineCount, stride, lineStride
	}
	line, scratch := make([]pixel, length), make([]pixel, length)
	for n := range lineCount {
		isTransparent := true
		for i := range line {
			line[i] = b.pixels[n*lineStride+i*stride]
			isTransparent = isTransparent && line[i][alpha] == 0
		}
		if !isTransparent {
			for i, p := range transform(line, scratch) {
				b.pixels[n*lineStride+i*stride] = p
			}
		}
	}
}
