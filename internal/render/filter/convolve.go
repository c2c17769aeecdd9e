package filter

import (
	"image"
	"math"

	"punchboard/internal/render/effect"
	"punchboard/internal/scene"
)

// Blur is feGaussianBlur. It can't use effect.Blur, whose 8-bit samples would band in linear RGB.
type Blur struct{ Deviation scene.Point }

func (b Blur) mapBounds(inputs scene.Rect) scene.Rect {
	return expandBounds(inputs, b.Deviation.Mul(effect.BlurExtent))
}

func (b Blur) getInputArea(t target) image.Rectangle {
	return expandArea(t.area, t.mapVector(b.Deviation.Mul(effect.BlurExtent))).Inset(-1)
}

func (Blur) getCost() float64 { return 3 }

func (b Blur) apply(t target, getInput func(int) *buffer) *buffer {
	const minDeviation, minBoxDeviation = 0.2, 2 // pixels
	result := getInput(0)
	for axis, deviation := range [2]float64{b.Deviation.X * t.scale.X, b.Deviation.Y * t.scale.Y} {
		if deviation >= minBoxDeviation {
			result.mapLines(axis == 1, newBoxBlur(deviation))
		} else if deviation >= minDeviation {
			result.mapLines(axis == 1, newKernelBlur(deviation))
		}
	}
	return result.copyArea(t.area, t.isLinear)
}

func newKernelBlur(deviation float64) func(line, output []pixel) []pixel {
	radius := int(math.Ceil(effect.BlurExtent * deviation))
	kernel, total := make([]float32, 2*radius+1), float32(0)
	for i := range kernel {
		distance := float64(i-radius) / deviation
		kernel[i] = float32(math.Exp(-distance * distance / 2))
		total += kernel[i]
	}
	return func(line, output []pixel) []pixel {
		for i := range line {
			var r, g, b, a float32
			for j := max(0, i-radius); j < min(len(line), i+radius+1); j++ {
				p, k := &line[j], kernel[j-i+radius]
				r, g, b, a = r+p[0]*k, g+p[1]*k, b+p[2]*k, a+p[3]*k
			}
			output[i] = pixel{r / total, g / total, b / total, a / total}
		}
		return output
	}
}

// newBoxBlur approximates a Gaussian by three box blurs, as the specification describes.
func newBoxBlur(deviation float64) func(line, scratch []pixel) []pixel {
	size := int(deviation*3*math.Sqrt(2*math.Pi)/4 + 0.5)
	return func(line, scratch []pixel) []pixel {
		averageWindows(scratch, line, size/2, (size-1)/2)
		averageWindows(line, scratch, (size-1)/2, size/2)
		averageWindows(scratch, line, size/2, size/2)
		return scratch
	}
}

// averageWindows sets output[i] to the mean of input[i-before] to input[i+after].
func averageWindows(output, input []pixel, before, after int) {
	var r, g, b, a float64
	k := 1 / float64(before+after+1)
	for i := -after; i < len(input); i++ {
		if i+after < len(input) {
			p := &input[i+after]
			r, g, b, a = r+float64(p[0]), g+float64(p[1]), b+float64(p[2]), a+float64(p[3])
		}
		if i >= 0 {
			output[i] = pixel{float32(r * k), float32(g * k), float32(b * k), float32(a * k)}
		}
		if i >= before {
			p := &input[i-before]
			r, g, b, a = r-float64(p[0]), g-float64(p[1]), b-float64(p[2]), a-float64(p[3])
		}
	}
}

// An EdgeMode defines the pixels beyond the subregion of a Convolution.
type EdgeMode uint8

// The values of the edgeMode attribute.
const (
	EdgeDuplicate EdgeMode = iota
	EdgeWrap
	EdgeNone
)

// Convolution is feConvolveMatrix.
type Convolution struct {
	Kernel         []float64 // Order.Y rows of Order.X values
	Order, Target  image.Point
	Divisor, Bias  float64
	EdgeMode       EdgeMode
	PreservesAlpha bool
	UnitLength     scene.Point // the distance between samples; zero for one pixel
}

// getSampleStep converts kernelUnitLength to pixels.
func (g grid) getSampleStep(unitLength scene.Point) image.Point {
	const maxStep = 1 << 16
	step := g.mapVector(unitLength)
	return image.Pt(max(1, min(step.X, maxStep)), max(1, min(step.Y, maxStep)))
}

func (Convolution) mapBounds(scene.Rect) scene.Rect { return unbounded }
func (c Convolution) getCost() float64              { return 1 + float64(len(c.Kernel))/3 }

func (c Convolution) getInputArea(t target) image.Rectangle {
	step := t.getSampleStep(c.UnitLength)
	area := expandArea(t.area, image.Pt(c.Order.X*step.X, c.Order.Y*step.Y))
	if c.EdgeMode == EdgeWrap && !area.In(t.subregion) {
		return t.subregion
	}
	return area.Intersect(t.subregion)
}

func (c Convolution) apply(t target, getInput func(int) *buffer) *buffer {
	input, step := getInput(0), t.getSampleStep(c.UnitLength)
	if c.PreservesAlpha {
		input.mapPixels(pixel.unpremultiply)
	}
	bias := float32(c.Bias)
	return t.generatePixels(func(x, y int) pixel {
		var sum pixel
		for row := range c.Order.Y {
			for column := range c.Order.X {
				at := image.Pt(x+(column-c.Target.X)*step.X, y+(row-c.Target.Y)*step.Y)
				switch c.EdgeMode {
				case EdgeDuplicate:
					at = clampToArea(at, t.subregion)
				case EdgeWrap:
					at = at.Mod(t.subregion)
				}
				sum = sum.add(input.getPixel(at.X, at.Y).scale(float32(c.Kernel[len(c.Kernel)-1-row*c.Order.X-column])))
			}
		}
		if sum = sum.scale(float32(1 / c.Divisor)); c.PreservesAlpha {
			return pixel{sum[0] + bias, sum[1] + bias, sum[2] + bias, input.getPixel(x, y)[alpha]}.premultiply()
		}
		colorBias := bias * (sum[alpha] + bias)
		return sum.add(pixel{colorBias, colorBias, colorBias, bias}).clamp()
	})
}

func clampToArea(p image.Point, area image.Rectangle) image.Point {
	return image.Pt(max(area.Min.X, min(p.X, area.Max.X-1)), max(area.Min.Y, min(p.Y, area.Max.Y-1)))
}
