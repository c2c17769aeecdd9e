package bitmap

import (
	"math"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// linearBits is the fixed-point precision of linear light.
const linearBits = 16

// matrixTables convert the colours of a matrix profile, such as Display P3 or Adobe RGB, with integer lookups. In linear light,
// the result of such a profile is a sum of one term for each input channel.
type matrixTables struct {
	terms  [3][256][3]int32 // by input channel, its value, and output channel
	toSRGB [1<<linearBits + 1]uint8
}

// newMatrixTables samples unclamped, which is p's conversion without clamping. It returns nil if the tables do not reproduce p.
func newMatrixTables(p *colorProfile, unclamped *icc.Pipeline) *matrixTables {
	t := &matrixTables{}
	toLinear := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92 * (1 << linearBits)
		}
		return math.Pow((v+0.055)/1.055, 2.4) * (1 << linearBits)
	}
	var black [3]float64
	black[0], black[1], black[2] = unclamped.Transform(0, 0, 0)
	for channel := range t.terms {
		for value := range 256 {
			var in, out [3]float64
			in[channel] = float64(value) / 255
			out[0], out[1], out[2] = unclamped.Transform(in[0], in[1], in[2])
			for i, v := range out {
				t.terms[channel][value][i] = int32(math.Round(toLinear(v) - toLinear(black[i])*2/3)) // the sum counts black once
			}
		}
	}
	for value, linear := 0, 0; linear < len(t.toSRGB); value++ {
		for limit := toLinear((float64(value) + 0.5) / 255); linear < len(t.toSRGB) && float64(linear) < limit; linear++ {
			t.toSRGB[linear] = uint8(value)
		}
	}
	if !p.matchesOnGrid(t.convertColor, 1) {
		return nil
	}
	return t
}

func (t *matrixTables) convertColor(in [4]uint8) [3]uint8 {
	r, g, b := &t.terms[0][in[0]], &t.terms[1][in[1]], &t.terms[2][in[2]]
	return [3]uint8{t.encodeLinear(r[0] + g[0] + b[0]), t.encodeLinear(r[1] + g[1] + b[1]), t.encodeLinear(r[2] + g[2] + b[2])}
}

func (t *matrixTables) encodeLinear(v int32) uint8 { return t.toSRGB[min(max(v, 0), 1<<linearBits)] }

// convertOpaquePixels converts RGBA pixels in place.
func (t *matrixTables) convertOpaquePixels(pixels []uint8) {
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		r, g, b := &t.terms[0][pixels[0]], &t.terms[1][pixels[1]], &t.terms[2][pixels[2]]
		pixels[0], pixels[1], pixels[2] = t.encodeLinear(r[0]+g[0]+b[0]), t.encodeLinear(r[1]+g[1]+b[1]), t.encodeLinear(r[2]+g[2]+b[2])
	}
}
