package pdf

import (
	"math"
	"slices"
	"strings"

	"punchboard/internal/scene"
)

// fillGradient fills a path by clipping a shading to it.
func (p *contentWriter) fillGradient(g *scene.Gradient, path *scene.Path, rule string) {
	g = recenterGradient(*g)
	toGradient, invertible := g.Transform.Inverse()
	if !invertible {
		return
	}
	axis := g.To.Sub(g.From).Length()
	if g.IsRadial && g.Radius <= axis || !g.IsRadial && axis == 0 {
		p.fillPath(scene.NewSolidPaint(g.ColorAt(g.ComputeOffset(g.From))), path, rule) // a degenerate gradient is a solid colour
		return
	}
	defer p.restoreState(p.saveState())
	p.writePath(p.precision, path)
	p.writeOperator("W" + rule + " n")
	p.applyTransform(g.Transform)
	box := toGradient.MapRect(path.Bounds())
	alpha := g.Stops[0].Color.A
	if slices.ContainsFunc(g.Stops, func(s scene.Stop) bool { return s.Color.A != alpha }) {
		mask := p.doc.newContentWriter(p.scale, p.step)
		mask.drawShading(g, box, "DeviceGray", g.Stops, func(c scene.Color) []float64 { return []float64{float64(c.A) / 255} })
		p.setAlpha(255, 255)
		p.setMask(mask.createForm(box, transparencyGroup))
	} else {
		p.setAlpha(alpha, alpha)
	}
	if press := p.doc.press; press != nil {
		p.drawShading(g, box, "DeviceCMYK", subdivideStops(g.Stops), func(c scene.Color) []float64 { return press.getInk(color{Color: c}) })
	} else {
		p.drawShading(g, box, "DeviceRGB", g.Stops, normalizeRGB)
	}
}

// recenterGradient moves the origin of g to g.To. Cairo overflows and draws nothing if the origin is far outside the page.
func recenterGradient(g scene.Gradient) *scene.Gradient {
	g.Transform = scene.Translate(g.To.X, g.To.Y).Then(g.Transform)
	g.From, g.To = g.From.Sub(g.To), scene.Point{}
	return &g
}

// subdivideStops inserts intermediate stops, because linear interpolation in sRGB is non-linear in CMYK.
func subdivideStops(stops []scene.Stop) []scene.Stop {
	const levelsPerStep = 12
	all := []scene.Stop{stops[0]}
	for i, to := range stops[1:] {
		from := stops[i]
		gap := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
		steps := 1 + max(gap(from.Color.R, to.Color.R), gap(from.Color.G, to.Color.G), gap(from.Color.B, to.Color.B))/levelsPerStep
		for step := 1; step < steps; step++ {
			fraction := float64(step) / float64(steps)
			all = append(all, scene.Stop{Offset: from.Offset + (to.Offset-from.Offset)*fraction, Color: from.Color.MixWith(to.Color, fraction)})
		}
		all = append(all, to)
	}
	return all
}

// drawShading paints stops along the geometry of g, covering box.
func (p *contentWriter) drawShading(g *scene.Gradient, box scene.Rect, space string, stops []scene.Stop, components func(scene.Color) []float64) {
	function := p.doc.addSharedObject(formatStopsFunction(stops, components), nil)
	first, last := computePeriodRange(g, box)
	if g.Spread != scene.Pad {
		function = p.doc.addSharedObject(formatSpreadFunction(function, g.Spread, first, last), nil)
	}
	axis := g.To.Sub(g.From)
	from, to := g.From.Add(axis.Mul(first)), g.From.Add(axis.Mul(last))
	kind, coords := "2", []float64{from.X, from.Y, to.X, to.Y}
	if g.IsRadial {
		kind, coords = "3", []float64{from.X, from.Y, 0, to.X, to.Y, g.Radius * last}
	}
	entries := "/ShadingType " + kind + "/ColorSpace/" + space + "/Coords" + formatArray(computePrecision(p.step/10), coords...) +
		"/Domain" + formatArray(0, first, last) + "/Extend[true true]/Function " + function.String()
	p.writeResourceName(shading, p.doc.addSharedObject(entries, nil)).writeOperator("sh")
}

// maxPeriods bounds the repeats of a gradient across one shape.
const maxPeriods = 2000

// computePeriodRange is the range of whole periods of the gradient that covers a box.
func computePeriodRange(g *scene.Gradient, box scene.Rect) (first, last float64) {
	if g.Spread == scene.Pad {
		return 0, 1
	}
	axis := g.To.Sub(g.From)
	first, last = math.Inf(1), math.Inf(-1)
	for _, corner := range box.Corners() {
		offset := corner.Sub(g.From)
		if g.IsRadial {
			first, last = 0, max(last, offset.Length()/(g.Radius-axis.Length()))
		} else {
			t := offset.Dot(axis) / axis.Dot(axis)
			first, last = min(first, t), max(last, t)
		}
	}
	if !(math.Abs(first) < 1e9 && last >= first) {
		return 0, 1
	}
	first = math.Floor(first)
	return first, min(math.Floor(last)+1, first+maxPeriods)
}

func formatStopsFunction(stops []scene.Stop, components func(scene.Color) []float64) string {
	stops = slices.Concat([]scene.Stop{{Color: stops[0].Color}}, stops, []scene.Stop{{Offset: 1, Color: stops[len(stops)-1].Color}})
	var blends strings.Builder
	var starts, encode []float64
	for i, to := range stops[1:] {
		if from := stops[i]; to.Offset-from.Offset > 1e-5 {
			blends.WriteString("<</FunctionType 2/Domain[0 1]/N 1/C0" + formatArray(3, components(from.Color)...) +
				"/C1" + formatArray(3, components(to.Color)...) + ">>")
			starts, encode = append(starts, from.Offset), append(encode, 0, 1)
		}
	}
	return formatStitchingFunction(0, 1, blends.String(), starts[1:], encode)
}

func formatSpreadFunction(period ref, spread scene.Spread, first, last float64) string {
	var starts, encode []float64
	for t := first; t < last; t++ {
		backward := 0.0
		if spread == scene.Reflect {
			backward = math.Abs(math.Mod(t, 2))
		}
		starts, encode = append(starts, t), append(encode, backward, 1-backward)
	}
	return formatStitchingFunction(first, last, strings.Repeat(period.String()+" ", len(starts)), starts[1:], encode)
}

func formatStitchingFunction(first, last float64, functions string, bounds, encode []float64) string {
	return "/FunctionType 3/Domain" + formatArray(0, first, last) + "/Functions[" + functions + "]/Bounds" + formatArray(6, bounds...) +
		"/Encode" + formatArray(0, encode...)
}
