// Package filter evaluates graphs of SVG filter primitives, as defined by Filter Effects Module Level 1.
//
// Lengths are in the user space of the filtered element. A graph is evaluated only when its bitmap is decoded, at the requested
// resolution.
package filter

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

// A Graph lists primitives in evaluation order. Its result is that of the last one.
type Graph []Primitive

// A Primitive is one step of a Graph.
type Primitive struct {
	Operation Operation
	Inputs    []int      // indexes of earlier primitives
	Subregion scene.Rect // clips the result
	IsLinear  bool       // whether Operation works in linear RGB instead of sRGB
}

// An Operation computes the pixels of a primitive.
type Operation interface {
	// mapBounds returns the area outside which the result is transparent, given that area for the inputs. It may be unbounded.
	mapBounds(inputs scene.Rect) scene.Rect
	// getInputArea returns the input pixels that t.area depends on.
	getInputArea(t target) image.Rectangle
	// getCost returns the time per pixel, relative to that of a colour matrix.
	getCost() float64
	// apply returns the pixels of t.area. getInput returns a new buffer that covers getInputArea.
	apply(t target, getInput func(index int) *buffer) *buffer
}

// unbounded contains every subregion.
var unbounded = scene.Rect{X: -1e18, Y: -1e18, W: 2e18, H: 2e18}

// A grid maps user space to pixels.
type grid struct{ origin, scale scene.Point }

func newGrid(area scene.Rect, width, height int) grid {
	return grid{scene.Point{X: area.X, Y: area.Y}, scene.Point{X: float64(width) / area.W, Y: float64(height) / area.H}}
}

// roundToPixel also clamps v, so that rectangle arithmetic can't overflow.
func roundToPixel(v float64) int {
	const maxCoordinate = 1 << 28
	if math.IsNaN(v) {
		return 0
	}
	return int(math.Round(max(-maxCoordinate, min(v, maxCoordinate))))
}

func (g grid) mapPoint(p scene.Point) scene.Point {
	return scene.Point{X: (p.X - g.origin.X) * g.scale.X, Y: (p.Y - g.origin.Y) * g.scale.Y}
}

func (g grid) mapVector(v scene.Point) image.Point {
	return image.Pt(roundToPixel(v.X*g.scale.X), roundToPixel(v.Y*g.scale.Y))
}

func (g grid) mapRect(r scene.Rect) image.Rectangle {
	if r.Empty() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: g.mapVector(scene.Point{X: r.X, Y: r.Y}.Sub(g.origin)), Max: g.mapVector(scene.Point{X: r.Right(), Y: r.Bottom()}.Sub(g.origin))}
}

// A target describes the pixels that an Operation computes.
type target struct {
	grid
	area, subregion image.Rectangle
	inputCount      int
	isLinear        bool
}

func expandArea(area image.Rectangle, margin image.Point) image.Rectangle {
	return image.Rectangle{Min: area.Min.Sub(margin), Max: area.Max.Add(margin)}
}

func expandBounds(bounds scene.Rect, margin scene.Point) scene.Rect {
	if bounds.Empty() {
		return bounds
	}
	return scene.Rect{X: bounds.X - margin.X, Y: bounds.Y - margin.Y, W: bounds.W + 2*margin.X, H: bounds.H + 2*margin.Y}
}

// pointwise is embedded by operations whose result at a pixel depends only on the inputs at that pixel.
type pointwise struct{}

func (pointwise) mapBounds(inputs scene.Rect) scene.Rect { return inputs }
func (pointwise) getInputArea(t target) image.Rectangle  { return t.area }
func (pointwise) getCost() float64                       { return 1 }

// Bounds returns the area outside which the result of g is transparent.
func (g Graph) Bounds() scene.Rect {
	bounds := make([]scene.Rect, len(g))
	var result scene.Rect
	for i, p := range g {
		var inputs scene.Rect
		for _, input := range p.Inputs {
			inputs = inputs.Union(bounds[input])
		}
		if result = p.Operation.mapBounds(inputs); result == unbounded {
			result = p.Subregion
		}
		if result = result.Intersect(p.Subregion); result.Empty() {
			result = scene.Rect{}
		}
		bounds[i] = result
	}
	return result
}
