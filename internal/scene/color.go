package scene

import (
	"fmt"
	"math"
)

// Hex is the colour as #rrggbb, without its alpha.
func (c Color) Hex() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// MultiplyAlpha multiplies the colour's alpha by opacity.
func (c Color) MultiplyAlpha(opacity float64) Color {
	c.A = uint8(math.Round(float64(c.A) * opacity))
	return c
}

// MixWith interpolates linearly from c to other by fraction.
func (c Color) MixWith(other Color, fraction float64) Color {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*fraction)) }
	return Color{mix(c.R, other.R), mix(c.G, other.G), mix(c.B, other.B), mix(c.A, other.A)}
}

// CompositeOver returns c over the opaque colour background.
func (c Color) CompositeOver(background Color) Color {
	return background.MixWith(Color{c.R, c.G, c.B, 255}, float64(c.A)/255)
}

var srgbToLinear = func() (table [256]float64) {
	for i := range table {
		v := float64(i) / 255
		table[i] = v / 12.92
		if v > 0.04045 {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

// Luminance is the colour's relative luminance, from 0 to 1.
func (c Color) Luminance() float64 {
	return 0.2126*srgbToLinear[c.R] + 0.7152*srgbToLinear[c.G] + 0.0722*srgbToLinear[c.B]
}

// ComputeContrast is the WCAG ratio of two opaque colours, from 1 to 21.
func ComputeContrast(a, b Color) float64 {
	p, q := a.Luminance()+0.05, b.Luminance()+0.05
	return max(p, q) / min(p, q)
}

// ComputeOffset returns the gradient parameter, from 0 to 1, of p in gradient space, with Spread applied.
func (g *Gradient) ComputeOffset(p Point) float64 {
	axis, offset := g.To.Sub(g.From), p.Sub(g.From)
	t := 1.0
	if !g.IsRadial {
		if length := axis.Dot(axis); length > 0 {
			t = offset.Dot(axis) / length
		}
	} else if a := g.Radius*g.Radius - axis.Dot(axis); a > 0 {
		b := offset.Dot(axis)
		t = (math.Sqrt(b*b+a*offset.Dot(offset)) - b) / a
	}
	switch g.Spread {
	case Repeat:
		return t - math.Floor(t)
	case Reflect:
		return math.Abs(t - 2*math.Round(t/2))
	default:
		return max(0, min(t, 1))
	}
}

// ColorAt is the gradient's colour at a position from 0 to 1.
func (g *Gradient) ColorAt(t float64) Color {
	last := g.Stops[0]
	for _, stop := range g.Stops {
		if t < stop.Offset {
			if t <= last.Offset {
				return last.Color
			}
			return last.Color.MixWith(stop.Color, (t-last.Offset)/(stop.Offset-last.Offset))
		}
		last = stop
	}
	return last.Color
}
