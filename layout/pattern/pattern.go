// Package pattern draws repeating and seeded textures as vectors.
package pattern

import (
	"hash/fnv"
	"iter"
	"math"
	"math/rand/v2"

	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A Pattern fills Area, whose top left corner is the origin. Equal values produce identical output.
type Pattern struct {
	Name   string
	Area   scene.Size
	Margin float64     // distance to extend past Area; does not affect the output inside Area
	Step   float64     // millimetres, or degrees for rays
	Weight float64     // 0 selects the kind's default
	Angle  float64     // degrees clockwise
	Center scene.Point // used only by rays
	Seed   string
}

var kindsByName = map[string]struct {
	weight  float64
	density float64 // marks per Step², or 0 for line patterns
	draw    func(fillRegion) []scene.Node
}{
	"stripes": {0.5, 0, drawStripes}, "grid": {0.06, 0, drawGrid}, "rays": {0.5, 0, drawRays},
	"waves": {0.15, 2, drawWaves}, "zigzag": {0.2, 2, drawZigzag}, "scales": {0.06, 2, drawScales},
	"dots": {0.3, 1, drawDots}, "checks": {1, 1, drawChecks},
	"stains": {0.4, 8, drawStains}, "speckle": {0.3, 3, drawSpeckle}, "grain": {0.3, 1, drawGrain},
}

// EstimateMarkCount returns the approximate number of shapes that BuildSymbol draws.
func (p Pattern) EstimateMarkCount() float64 {
	bounds := p.computeBounds()
	columnCount, rowCount := bounds.W/p.Step, bounds.H/p.Step
	return max(columnCount+rowCount, 360/p.Step, columnCount*rowCount*kindsByName[p.Name].density)
}

// ExceedsMarkLimit reports whether Step is not positive or the mark count is over the limit.
func (p Pattern) ExceedsMarkLimit() bool {
	return p.Step <= 0 || p.EstimateMarkCount() > limits.MaxPatternMarks
}

// BuildSymbol draws the pattern. It takes its colour from the scene.Use that references it.
func (p Pattern) BuildSymbol() *scene.Symbol {
	kind := kindsByName[p.Name]
	if p.Weight == 0 {
		p.Weight = kind.weight
	}
	seed := fnv.New64a()
	seed.Write([]byte(p.Seed))
	return scene.NewSymbol(scene.NewTransformGroup(p.computeTransform(), kind.draw(fillRegion{p, p.computeBounds(), seed.Sum64()})...))
}

// computeTransform maps pattern coordinates to Area, with the origin at the centre for symmetry.
func (p Pattern) computeTransform() scene.Matrix {
	origin := p.Area.Rect().Center()
	if p.Name == "rays" {
		origin = p.Center
	}
	return scene.Rotate(p.Angle).Then(scene.Translate(origin.X, origin.Y))
}

func (p Pattern) computeBounds() scene.Rect {
	inverse, _ := p.computeTransform().Inverse()
	return inverse.MapRect(p.Area.Rect().Inset(-p.Margin))
}

// A fillRegion is the rectangle to cover, in pattern coordinates.
type fillRegion struct {
	Pattern
	scene.Rect
	seed uint64
}

func iterateSteps(from, to, step float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for i := int(math.Floor(from/step)) - 1; float64(i-1)*step <= to; i++ {
			if !yield(i, float64(i)*step) {
				return
			}
		}
	}
}

func (f fillRegion) iterateColumns(step float64) iter.Seq2[int, float64] {
	return iterateSteps(f.X, f.Right(), step)
}
func (f fillRegion) iterateRows(step float64) func(func(int, float64) bool) {
	return iterateSteps(f.Y, f.Bottom(), step)
}

// newCellRandom seeds a generator per cell, so the output is independent of Margin.
func (f fillRegion) newCellRandom(column, row int) *rand.Rand {
	return rand.New(rand.NewPCG(f.seed+uint64(column)*0x9e3779b97f4a7c15, uint64(row)*0xc2b2ae3d27d4eb4f+uint64(column)))
}

var currentColorPaint = scene.Paint{IsCurrentColor: true}

func fillPath(builder *scene.PathBuilder) []scene.Node {
	return []scene.Node{&scene.Shape{Path: builder.Path(), Fill: currentColorPaint}}
}

func strokePath(builder *scene.PathBuilder, width float64) []scene.Node {
	return []scene.Node{&scene.Shape{Path: builder.Path(), Stroke: &scene.Stroke{Paint: currentColorPaint, Width: width}}}
}

func newPoint(x, y float64) scene.Point { return scene.Point{X: x, Y: y} }

func newCircle(center scene.Point, diameter float64) *scene.Path {
	return scene.Ellipse(scene.Rect{X: center.X, Y: center.Y}.Inset(-diameter / 2))
}
