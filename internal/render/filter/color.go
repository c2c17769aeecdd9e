package filter

import (
	"math"

	"punchboard/internal/scene"
)

// Flood is feFlood.
type Flood struct {
	pointwise
	Color scene.Color
}

func (f Flood) mapBounds(scene.Rect) scene.Rect {
	if f.Color.A == 0 {
		return scene.Rect{}
	}
	return unbounded
}

func (f Flood) apply(t target, _ func(int) *buffer) *buffer {
	color := convertColor(f.Color, t.isLinear)
	return newBuffer(t.area, t.isLinear).mapPixels(func(pixel) pixel { return color })
}

// ColorMatrix is feColorMatrix. Values has four rows of five columns, and applies to colours that are not premultiplied.
type ColorMatrix struct {
	pointwise
	Values [20]float64
}

func newRGBMatrix(getValue func(row, column int) float64) (m ColorMatrix) {
	for i := range 9 {
		m.Values[i/3*5+i%3] = getValue(i/3, i%3)
	}
	m.Values[18] = 1
	return m
}

var luminanceWeights = [3]float64{0.213, 0.715, 0.072}

// newMixedMatrix interpolates from the matrix full, at an amount of 1, to the identity, at 0.
func newMixedMatrix(full [3][3]float64, amount float64) ColorMatrix {
	identity := [3][3]float64{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	return newRGBMatrix(func(row, column int) float64 { return amount*full[row][column] + (1-amount)*identity[row][column] })
}

// NewSaturateMatrix returns the matrix that is greyscale at a saturation of 0, and the identity at 1.
func NewSaturateMatrix(saturation float64) ColorMatrix {
	return newMixedMatrix([3][3]float64{luminanceWeights, luminanceWeights, luminanceWeights}, 1-saturation)
}

// NewLevelsMatrix returns the matrix that maps each colour channel v to slope × v + intercept, and multiplies alpha by opacity.
func NewLevelsMatrix(slope, intercept, opacity float64) ColorMatrix {
	return ColorMatrix{Values: [20]float64{0: slope, 4: intercept, 6: slope, 9: intercept, 12: slope, 14: intercept, 18: opacity}}
}

// NewSepiaMatrix returns the matrix of the CSS function sepia(amount).
func NewSepiaMatrix(amount float64) ColorMatrix {
	return newMixedMatrix([3][3]float64{{0.393, 0.769, 0.189}, {0.349, 0.686, 0.168}, {0.272, 0.534, 0.131}}, amount)
}

// NewHueRotateMatrix returns the matrix that rotates hues by degrees.
func NewHueRotateMatrix(degrees float64) ColorMatrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	sineTerms := [3][3]float64{{-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}}
	cosineTerms := NewSaturateMatrix(cos)
	return newRGBMatrix(func(row, column int) float64 { return cosineTerms.Values[row*5+column] + sin*sineTerms[row][column] })
}

func (m ColorMatrix) mapBounds(inputs scene.Rect) scene.Rect {
	if m.Values[19] > 0 {
		return unbounded
	}
	return inputs
}

func (m ColorMatrix) apply(_ target, getInput func(int) *buffer) *buffer {
	var values [20]float32
	for i, v := range m.Values {
		values[i] = float32(v)
	}
	return getInput(0).mapPixels(func(p pixel) (result pixel) {
		p = p.unpremultiply()
		for channel := range result {
			row := values[5*channel:][:5]
			result[channel] = row[0]*p[0] + row[1]*p[1] + row[2]*p[2] + row[3]*p[3] + row[4]
		}
		return result.premultiply()
	})
}

// ComponentTransfer is feComponentTransfer.
type ComponentTransfer struct {
	pointwise
	Functions [4]TransferFunction // red, green, blue and alpha
}

// A TransferFunction maps one channel. The zero value is the identity.
type TransferFunction struct {
	Table      []float64 // values at even intervals from 0 to 1
	IsDiscrete bool      // Table holds steps instead of points to interpolate
	IsGamma    bool      // a value v becomes Amplitude × v^Exponent + Offset

	Amplitude, Exponent, Offset float64
}

func (f *TransferFunction) mapValue(v float64) float64 {
	switch last := len(f.Table) - 1; {
	case last == 0:
		return f.Table[0]
	case last > 0 && f.IsDiscrete:
		return f.Table[min(int(v*float64(last+1)), last)]
	case last > 0:
		i := min(int(v*float64(last)), last-1)
		return f.Table[i] + (v*float64(last)-float64(i))*(f.Table[i+1]-f.Table[i])
	case f.IsGamma:
		return f.Amplitude*math.Pow(v, f.Exponent) + f.Offset
	}
	return v
}

func (c ComponentTransfer) mapBounds(inputs scene.Rect) scene.Rect {
	if c.Functions[alpha].mapValue(0) > 0 {
		return unbounded
	}
	return inputs
}

func (ComponentTransfer) getCost() float64 { return 2 }

func (c ComponentTransfer) apply(_ target, getInput func(int) *buffer) *buffer {
	return getInput(0).mapPixels(func(p pixel) pixel {
		for channel, v := range p.unpremultiply() {
			p[channel] = float32(c.Functions[channel].mapValue(float64(v)))
		}
		return p.premultiply()
	})
}
