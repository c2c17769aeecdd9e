package filter

import (
	"image"
	"math"

	"punchboard/internal/scene"
)

// Offset is feOffset.
type Offset struct{ Delta scene.Point }

func (o Offset) mapBounds(inputs scene.Rect) scene.Rect { return inputs.Translate(o.Delta) }
func (o Offset) getInputArea(t target) image.Rectangle  { return t.area.Sub(t.mapVector(o.Delta)) }
func (Offset) getCost() float64                         { return 0.5 }

func (Offset) apply(t target, getInput func(int) *buffer) *buffer {
	result := getInput(0)
	result.area = t.area
	return result
}

// Tile is feTile. Cell is the subregion of its input.
type Tile struct{ Cell scene.Rect }

func (Tile) mapBounds(scene.Rect) scene.Rect            { return unbounded }
func (tile Tile) getInputArea(t target) image.Rectangle { return t.mapRect(tile.Cell) }
func (Tile) getCost() float64                           { return 1 }

// apply wraps in user space, so that a cell of a fractional pixel size does not accumulate an error.
func (tile Tile) apply(t target, getInput func(int) *buffer) *buffer {
	input := getInput(0)
	if input.area.Empty() {
		return nil
	}
	wrap := func(position, start, end int, period float64) int {
		offset := float64(position-start) + 0.5
		return min(start+int(offset-period*math.Floor(offset/period)), end-1)
	}
	return t.generatePixels(func(x, y int) pixel {
		return input.getPixel(wrap(x, input.area.Min.X, input.area.Max.X, tile.Cell.W*t.scale.X), wrap(y, input.area.Min.Y, input.area.Max.Y, tile.Cell.H*t.scale.Y))
	})
}

// Displacement is feDisplacementMap. The channels index red, green, blue and alpha of its second input.
type Displacement struct {
	Scale              scene.Point
	XChannel, YChannel int
}

func (d Displacement) getReach() scene.Point {
	return scene.Point{X: math.Abs(d.Scale.X) / 2, Y: math.Abs(d.Scale.Y) / 2}
}

func (d Displacement) mapBounds(inputs scene.Rect) scene.Rect {
	return expandBounds(inputs, d.getReach())
}
func (Displacement) getCost() float64 { return 1.5 }

func (d Displacement) getInputArea(t target) image.Rectangle {
	return expandArea(t.area, t.mapVector(d.getReach())).Inset(-1)
}

func (d Displacement) apply(t target, getInput func(int) *buffer) *buffer {
	source, displacements := getInput(0), getInput(1)
	return t.generatePixels(func(x, y int) pixel {
		p := displacements.getPixel(x, y).unpremultiply()
		left, fractionX := splitCoordinate(float64(x) + d.Scale.X*t.scale.X*float64(p[d.XChannel]-0.5))
		top, fractionY := splitCoordinate(float64(y) + d.Scale.Y*t.scale.Y*float64(p[d.YChannel]-0.5))
		sampleRow := func(row int) pixel {
			return source.getPixel(left, row).scale(1 - fractionX).add(source.getPixel(left+1, row).scale(fractionX))
		}
		return sampleRow(top).scale(1 - fractionY).add(sampleRow(top + 1).scale(fractionY))
	})
}

func splitCoordinate(v float64) (whole int, fraction float32) {
	return int(math.Floor(v)), float32(v - math.Floor(v))
}

// Morphology is feMorphology.
type Morphology struct {
	Radius     scene.Point
	IsDilation bool
}

func (m Morphology) mapBounds(inputs scene.Rect) scene.Rect { return expandBounds(inputs, m.Radius) }
func (Morphology) getCost() float64                         { return 3 }

func (m Morphology) getInputArea(t target) image.Rectangle {
	return expandArea(t.area, t.mapVector(m.Radius))
}

func (m Morphology) apply(t target, getInput func(int) *buffer) *buffer {
	result, radius := getInput(0), t.mapVector(m.Radius)
	for axis, r := range [2]int{radius.X, radius.Y} {
		if r > 0 {
			result.mapLines(axis == 1, func(line, scratch []pixel) []pixel { return m.filterLine(line, scratch, r) })
		}
	}
	return result.copyArea(t.area, t.isLinear)
}

// filterLine takes constant time per pixel: in blocks of the window's size, each window is a suffix of one block and a prefix of
// the next (van Herk's algorithm). The result is valid except within radius of the ends.
func (m Morphology) filterLine(line, prefixes []pixel, radius int) []pixel {
	selectExtreme := func(p, q pixel) pixel {
		for i, v := range q {
			if v > p[i] == m.IsDilation {
				p[i] = v
			}
		}
		return p
	}
	window := 2*radius + 1
	for i, p := range line {
		if prefixes[i] = p; i%window != 0 {
			prefixes[i] = selectExtreme(p, prefixes[i-1])
		}
	}
	for i := len(line) - 2; i >= 0; i-- {
		if (i+1)%window != 0 {
			line[i] = selectExtreme(line[i], line[i+1])
		}
	}
	for i := radius; i < len(line)-radius; i++ {
		prefixes[i] = selectExtreme(line[i-radius], prefixes[i+radius])
	}
	return prefixes
}
