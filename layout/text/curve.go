package text

import (
	"math"
	"slices"
	"sort"

	"punchboard/internal/scene"
)

// A Curve returns the point and the unit tangent at a distance along a baseline.
type Curve func(distance float64) (point, tangent scene.Point)

// NewArc returns a circle through the origin, where it runs to the right. Its centre is radius below the origin.
func NewArc(radius float64) Curve {
	return func(distance float64) (point, tangent scene.Point) {
		sin, cos := math.Sincos(distance / radius)
		return scene.Point{X: radius * sin, Y: radius * (1 - cos)}, scene.Point{X: cos, Y: sin}
	}
}

// NewPathCurve returns the first subpath of path, extended straight at both ends, and its length, which is 0 for a degenerate path.
func NewPathCurve(path *scene.Path) (curve Curve, length float64) {
	const flatness = 0.002
	var points []scene.Point
	for _, line := range path.Flatten(flatness) {
		points = slices.Compact(slices.Clone(line))
		break
	}
	distances := make([]float64, len(points))
	for i := 1; i < len(points); i++ {
		length += points[i].Sub(points[i-1]).Length()
		distances[i] = length
	}
	return func(distance float64) (point, tangent scene.Point) {
		i := min(max(sort.SearchFloat64s(distances, distance), 1), len(points)-1)
		tangent = points[i].Sub(points[i-1]).Unit()
		return points[i-1].Add(tangent.Mul(distance - distances[i-1])), tangent
	}, length
}

// BendLine draws line index of b with its baseline on curve, starting at distance start.
//
// The glyphs become outlines, because PDF readers split words whose letters turn. BuildSearchText keeps them searchable.
func (b *Block) BendLine(index int, curve Curve, start float64) (nodes []scene.Node) {
	line := &b.Lines[index]
	origin := scene.Point{X: start - line.Left, Y: -line.Baseline}
	computeTransform := func(x float64) scene.Matrix {
		point, tangent := curve(x)
		return scene.Translate(-x, 0).Then(scene.Matrix{A: tangent.X, B: tangent.Y, C: -tangent.Y, D: tangent.X, E: point.X, F: point.Y})
	}
	var fills []scene.Node
	for i := range line.spans {
		sp := &line.spans[i]
		if sp.inline != nil {
			box := sp.box.Translate(origin)
			if node := sp.inline.Draw(box, sp.text.Color); node != nil {
				fills = append(fills, scene.NewTransformGroup(computeTransform(box.Center().X), node))
			}
			continue
		}
		text := sp.text
		text.Origin = text.Origin.Add(origin)
		path := bendGlyphs(&text, computeTransform)
		if sp.style != nil {
			nodes = sp.style.appendPathStrokes(nodes, path, text.Color)
		}
		fills = append(fills, scene.NewFilledShape(path, text.Color))
		for _, rule := range sp.style.buildRules(sp.box) {
			fills = append(fills, scene.NewFilledShape(bendRule(rule.Translate(origin), computeTransform), text.Color))
		}
	}
	return append(nodes, fills...)
}

// bendGlyphs transforms each cluster of t as a whole, about its horizontal centre.
func bendGlyphs(t *scene.Text, computeTransform func(x float64) scene.Matrix) *scene.Path {
	var builder scene.PathBuilder
	var transform scene.Matrix
	for i, g := range t.Glyphs {
		if i == 0 || g.Cluster != t.Glyphs[i-1].Cluster {
			transform = computeTransform(t.Origin.X + float64(g.X) + t.Font.Advance(g.ID)*t.Size/2)
		}
		builder.AppendPath(t.Font.Outline(g.ID).Transform(t.GlyphTransform(g).Then(transform)))
	}
	return builder.Path()
}

func bendRule(rule scene.Rect, computeTransform func(x float64) scene.Matrix) *scene.Path {
	const maxStepMM, maxStepCount = 0.3, 1000
	stepCount := int(min(max(rule.W, 0)/maxStepMM, maxStepCount)) + 1
	points := make([]scene.Point, 2*stepCount+2)
	for i := range stepCount + 1 {
		x := rule.X + rule.W*float64(i)/float64(stepCount)
		transform := computeTransform(x)
		points[i], points[len(points)-1-i] = transform.Apply(scene.Point{X: x, Y: rule.Y}), transform.Apply(scene.Point{X: x, Y: rule.Bottom()})
	}
	return scene.Polygon(points...)
}

// BuildSearchText returns b's text as invisible nodes, centred in bounds and scaled down to fit them.
func (b *Block) BuildSearchText(bounds scene.Rect) scene.Node {
	var nodes []scene.Node
	for i := range b.spans {
		if text := b.spans[i].text; b.spans[i].inline == nil {
			text.IsInvisible = true
			nodes = append(nodes, &text)
		}
	}
	scale, from, to := min(1, bounds.W/b.ink.W, bounds.H/b.ink.H), b.ink.Center(), bounds.Center()
	return scene.NewTransformGroup(scene.Matrix{A: scale, D: scale, E: to.X - scale*from.X, F: to.Y - scale*from.Y}, nodes...)
}
