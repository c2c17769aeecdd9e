package filter

import (
	"image"

	"golang.org/x/image/draw"

	"punchboard/internal/render/effect"
	"punchboard/internal/scene"
)

// maxWorkingBytes bounds the buffers of one evaluation. A larger result is computed in bands.
const maxWorkingBytes = 128 << 20

// A plan holds the target of each primitive for one area of the result. Unused primitives have an empty area.
type plan struct {
	targets   []target
	lastUses  []int   // index of the last primitive that reads each result
	peakBytes float64 // of the buffers that exist at one time
	cost      float64 // pixels, weighted by Operation.getCost
}

func countPixels(area image.Rectangle) float64 { return float64(area.Dx()) * float64(area.Dy()) }

func (g Graph) buildPlan(pixelGrid grid, area image.Rectangle) plan {
	p := plan{targets: make([]target, len(g)), lastUses: make([]int, len(g))}
	p.targets[len(g)-1].area = area
	inputPixels := make([]float64, len(g))
	for i := len(g) - 1; i >= 0; i-- {
		subregion := pixelGrid.mapRect(g[i].Subregion)
		t := target{pixelGrid, p.targets[i].area.Intersect(subregion), subregion, len(g[i].Inputs), g[i].IsLinear}
		if p.targets[i] = t; t.area.Empty() {
			continue
		}
		inputArea := g[i].Operation.getInputArea(t)
		for _, input := range g[i].Inputs {
			p.targets[input].area, p.lastUses[input] = p.targets[input].area.Union(inputArea), max(p.lastUses[input], i)
		}
		inputPixels[i] = max(countPixels(inputArea), countPixels(t.area))
		p.cost += inputPixels[i] * g[i].Operation.getCost() * float64(max(1, t.inputCount))
	}
	livePixels, releasedPixels := 0.0, make([]float64, len(g))
	for i, t := range p.targets {
		p.peakBytes = max(p.peakBytes, pixelBytes*(livePixels+2*inputPixels[i]))
		livePixels += countPixels(t.area) - releasedPixels[i]
		releasedPixels[p.lastUses[i]] += countPixels(t.area)
	}
	return p
}

// EstimateCost returns the work of rendering area at width × height, in pixels passed through a colour matrix.
func (g Graph) EstimateCost(area scene.Rect, width, height int) float64 {
	return g.buildPlan(newGrid(area, width, height), image.Rect(0, 0, width, height)).cost
}

// Render returns area of the result at width × height. If even a narrow band would exceed maxWorkingBytes, as with a very large
// blur, it computes fewer pixels and enlarges them.
func (g Graph) Render(area scene.Rect, width, height int) (*image.RGBA, error) {
	result, pixelGrid := image.NewRGBA(image.Rect(0, 0, width, height)), newGrid(area, width, height)
	if plans := g.planBands(pixelGrid, result.Rect); plans != nil {
		for _, p := range plans {
			if err := g.evaluatePlan(p, result); err != nil {
				return nil, err
			}
		}
		return result, nil
	}
	if width == 1 && height == 1 {
		return result, nil
	}
	reduced, err := g.Render(area, max(1, width*2/3), max(1, height*2/3))
	if err != nil {
		return nil, err
	}
	draw.ApproxBiLinear.Scale(result, result.Rect, reduced, reduced.Rect, draw.Src, nil)
	return result, nil
}

// planBands splits area into the fewest bands that fit maxWorkingBytes. It returns nil if their overlaps would cost too much.
func (g Graph) planBands(pixelGrid grid, area image.Rectangle) []plan {
	const maxOverhead = 2
	wholeCost := g.buildPlan(pixelGrid, area).cost
	for rowCount := area.Dy(); rowCount > 0; rowCount /= 2 {
		var plans []plan
		cost, peakBytes := 0.0, 0.0
		for top := 0; top < area.Dy(); top += rowCount {
			p := g.buildPlan(pixelGrid, image.Rect(0, top, area.Dx(), top+rowCount).Intersect(area))
			plans, cost, peakBytes = append(plans, p), cost+p.cost, max(peakBytes, p.peakBytes)
		}
		if cost > maxOverhead*wholeCost {
			break
		}
		if peakBytes <= maxWorkingBytes {
			return plans
		}
	}
	return nil
}

func (g Graph) evaluatePlan(p plan, into *image.RGBA) (err error) {
	results := make([]*buffer, len(g))
	for i, primitive := range g {
		t := p.targets[i]
		if t.area.Empty() {
			continue
		}
		if drawing, ok := primitive.Operation.(Drawing); ok {
			if results[i], err = drawing.rasterizeNodes(t); err != nil {
				return err
			}
			continue
		}
		results[i] = primitive.Operation.apply(t, func(index int) *buffer {
			return results[primitive.Inputs[index]].copyArea(primitive.Operation.getInputArea(t), t.isLinear)
		})
		for _, input := range primitive.Inputs {
			if p.lastUses[input] == i {
				results[input] = nil
			}
		}
	}
	last := results[len(g)-1]
	if last == nil {
		return nil
	}
	if last.isLinear {
		last.mapPixels(getSRGBCurve().convertPixel)
	}
	for y := last.area.Min.Y; y < last.area.Max.Y; y++ {
		row := into.Pix[into.PixOffset(last.area.Min.X, y):]
		for x, value := range last.pixels[last.getIndex(last.area.Min.X, y):][:last.area.Dx()] {
			for channel, v := range value.clamp() {
				row[4*x+channel] = uint8(v*255 + 0.5)
			}
		}
	}
	return nil
}

// Drawing rasterizes Nodes. It provides SourceGraphic and feImage.
type Drawing struct {
	pointwise
	Nodes []scene.Node
}

func (d Drawing) mapBounds(scene.Rect) scene.Rect { return scene.ComputeBounds(d.Nodes) }

// apply is unused: evaluatePlan calls rasterizeNodes, which can fail.
func (Drawing) apply(target, func(int) *buffer) *buffer { return nil }

func (d Drawing) rasterizeNodes(t target) (*buffer, error) {
	area := scene.Rect{
		X: t.origin.X + float64(t.area.Min.X)/t.scale.X, Y: t.origin.Y + float64(t.area.Min.Y)/t.scale.Y,
		W: float64(t.area.Dx()) / t.scale.X, H: float64(t.area.Dy()) / t.scale.Y,
	}
	pixels, err := effect.Rasterize(d.Nodes, area, t.area.Dx(), t.area.Dy())
	if err != nil {
		return nil, err
	}
	result := newBuffer(t.area, false)
	for i := range result.pixels {
		p := pixels.Pix[4*i : 4*i+4]
		result.pixels[i] = pixel{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}.scale(1.0 / 255)
	}
	return result, nil
}
