package scene

import (
	"math"
	"slices"
)

// A BlendMode combines a group's colours with its backdrop, as in CSS Compositing and Blending Level 1.
type BlendMode uint8

// The blend modes. Fingerprints store their values, so the order is fixed.
const (
	BlendNormal BlendMode = iota
	BlendMultiply
	BlendScreen
	BlendOverlay
	BlendDarken
	BlendLighten
	BlendColorDodge
	BlendColorBurn
	BlendHardLight
	BlendSoftLight
	BlendDifference
	BlendExclusion
	BlendHue
	BlendSaturation
	BlendColor
	BlendLuminosity
)

// BlendModeNames holds the CSS keyword of each BlendMode.
var BlendModeNames = []string{
	"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
	"hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity",
}

// ParseBlendMode returns the mode with a CSS keyword, or BlendNormal and false.
func ParseBlendMode(name string) (BlendMode, bool) {
	index := slices.Index(BlendModeNames, name)
	return BlendMode(max(index, 0)), index >= 0
}

func (m BlendMode) String() string { return BlendModeNames[m] }

// BlendColors returns the blend function B(backdrop, source) of two RGB colours with straight components from 0 to 1.
func (m BlendMode) BlendColors(backdrop, source [3]float64) [3]float64 {
	switch m {
	case BlendHue:
		return setLuminosity(setSaturation(source, getSaturation(backdrop)), getLuminosity(backdrop))
	case BlendSaturation:
		return setLuminosity(setSaturation(backdrop, getSaturation(source)), getLuminosity(backdrop))
	case BlendColor:
		return setLuminosity(source, getLuminosity(backdrop))
	case BlendLuminosity:
		return setLuminosity(backdrop, getLuminosity(source))
	default:
		return [3]float64{m.blendChannel(backdrop[0], source[0]), m.blendChannel(backdrop[1], source[1]), m.blendChannel(backdrop[2], source[2])}
	}
}

func (m BlendMode) blendChannel(backdrop, source float64) float64 {
	switch m {
	case BlendMultiply:
		return backdrop * source
	case BlendScreen:
		return backdrop + source - backdrop*source
	case BlendOverlay:
		return BlendHardLight.blendChannel(source, backdrop)
	case BlendDarken:
		return min(backdrop, source)
	case BlendLighten:
		return max(backdrop, source)
	case BlendColorDodge:
		return min(1, backdrop/max(1-source, 1e-9))
	case BlendColorBurn:
		return 1 - min(1, (1-backdrop)/max(source, 1e-9))
	case BlendHardLight:
		if source <= 0.5 {
			return 2 * backdrop * source
		}
		return BlendScreen.blendChannel(backdrop, 2*source-1)
	case BlendSoftLight:
		if source <= 0.5 {
			return backdrop - (1-2*source)*backdrop*(1-backdrop)
		}
		lightened := math.Sqrt(backdrop)
		if backdrop <= 0.25 {
			lightened = ((16*backdrop-12)*backdrop + 4) * backdrop
		}
		return backdrop + (2*source-1)*(lightened-backdrop)
	case BlendDifference:
		return math.Abs(backdrop - source)
	case BlendExclusion:
		return backdrop + source - 2*backdrop*source
	default:
		return source
	}
}

func getLuminosity(c [3]float64) float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

func getSaturation(c [3]float64) float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

// setLuminosity shifts c to luminosity, and reduces its saturation as far as needed to stay in gamut.
func setLuminosity(c [3]float64, luminosity float64) [3]float64 {
	current, scale := getLuminosity(c), 1.0
	if below := current - min(c[0], c[1], c[2]); below > luminosity {
		scale = luminosity / below
	}
	if above := max(c[0], c[1], c[2]) - current; above > 0 && above > 1-luminosity {
		scale = min(scale, (1-luminosity)/above)
	}
	for i := range c {
		c[i] = luminosity + (c[i]-current)*scale
	}
	return c
}

func setSaturation(c [3]float64, saturation float64) [3]float64 {
	lowest, current := min(c[0], c[1], c[2]), max(getSaturation(c), 1e-9)
	for i := range c {
		c[i] = (c[i] - lowest) * saturation / current
	}
	return c
}

// IsComposited reports whether the children are drawn on a transparent backdrop, and then composited as a unit.
// A transform or a clip alone does not isolate them.
func (g *Group) IsComposited() bool {
	return g.Mask != nil || g.Transparency > 0 || g.Blend != BlendNormal || g.IsIsolated
}

// BlendsWithBackdrop reports whether nodes contain a blend mode that no group among them isolates.
func BlendsWithBackdrop(nodes ...Node) (blends bool) {
	VisitNodes(nodes, func(*Shape) {}, func(*Text) {}, func(*Image) {},
		func(n *Group) {
			blends = blends || n.Blend != BlendNormal || !n.IsComposited() && BlendsWithBackdrop(n.Children...)
		},
		func(n *Use) { blends = blends || n.Symbol.blendsWithBackdrop() })
	return blends
}

func (s *Symbol) blendsWithBackdrop() bool {
	if s.blends.Load() == nil {
		s.blends.Store(new(BlendsWithBackdrop(s.Children...)))
	}
	return *s.blends.Load()
}

// ResolveCurrentColor returns a copy of nodes with c in place of their IsCurrentColor paints.
func ResolveCurrentColor(c Color, nodes ...Node) []Node {
	resolvePaint := func(p Paint) Paint {
		if p.IsCurrentColor {
			p.IsCurrentColor, p.Color = false, c
		}
		return p
	}
	rewriter := Rewriter{Shape: func(n *Shape) Node { return n.MapPaints(resolvePaint) }, Masks: true}
	return rewriter.Rewrite(nodes)
}

// Inline returns a group that draws the same as u.
func (u *Use) Inline() *Group {
	return NewTransformGroup(u.Transform, ResolveCurrentColor(u.Color, u.Symbol.Children...)...)
}
