package sheet

import (
	"math"

	"punchboard/internal/scene"
)

// A pattern repeats one shape in rows. Its lengths run along and across the rows.
type pattern struct {
	orientations    [2]scene.Matrix // map the shape to the origin, for even and odd slots
	cell            scene.Size
	steps           [2]float64 // distance to the next slot from an even and from an odd slot
	stagger         float64    // offset of odd rows
	rowStep         float64
	isCheckered     bool // odd rows start with orientations[1], so cuts continue across rows
	isVertical      bool // rows are parallel to the page's y axis
	hasStraightCuts bool // edge-to-edge cuts can separate the pieces
}

var swapAxes = scene.Matrix{B: 1, C: 1}

// rotateToOrigin rotates bounds by degrees and translates its top left corner to the origin.
func rotateToOrigin(bounds scene.Rect, degrees float64) scene.Matrix {
	rotation := scene.Rotate(degrees)
	rotated := rotation.MapRect(bounds)
	return rotation.Then(scene.Translate(-rotated.X, -rotated.Y))
}

// listPatterns returns the repeat patterns for shape, simplest first.
func listPatterns(shape hull, form scene.OutlineKind, pageSpacing scene.Point) []pattern {
	var all []pattern
	bounds := shape.computeBounds()
	for _, degrees := range []float64{0, 90} {
		for _, downward := range []bool{false, true} {
			if downward && form == scene.Rectangle {
				continue
			}
			first, second := rotateToOrigin(bounds, degrees), rotateToOrigin(bounds, degrees+180)
			a, b := shape.applyTransform(first), shape.applyTransform(second)
			spacing := pageSpacing // X is along the rows, and Y across them
			if downward {
				a, b, spacing = a.applyTransform(swapAxes), b.applyTransform(swapAxes), swapAxes.Apply(spacing)
			}
			cell := a.computeBounds().Size()
			step := cell.W + spacing.X
			hex := form == scene.FlatHex || form == scene.PointyHex
			grid := pattern{
				orientations: [2]scene.Matrix{first, first}, cell: cell, steps: [2]float64{step, step},
				rowStep: cell.H + spacing.Y, isVertical: downward, hasStraightCuts: !hex,
			}
			if form != scene.Rectangle {
				staggered := grid.staggerRows(a, max(spacing.X, spacing.Y))
				// Hexes that touch vertex to vertex along a row allow straight cuts in three directions.
				staggered.hasStraightCuts = hex && (form == scene.FlatHex) == ((degrees == 0) != downward)
				if staggered.hasStraightCuts {
					// A diagonal cut continues across rows only if both steps grow in proportion.
					scale := max(step/cell.W, grid.rowStep/cell.H)
					staggered.steps, staggered.stagger, staggered.rowStep = [2]float64{scale * cell.W, scale * cell.W}, scale*cell.W/2, scale*cell.H
				}
				if staggered.hasStraightCuts || staggered.rowStep < grid.rowStep-epsilon {
					all = append(all, staggered)
				}
				if rotated := grid.alternateRotation(a, b, second, spacing.X); rotated.steps[0]+rotated.steps[1] < 1.95*step {
					all = append(all, rotated)
				}
			}
			if !downward {
				all = append(all, grid)
			}
		}
	}
	return all
}

// staggerRows offsets odd rows by half a step, and minimizes rowStep.
func (p pattern) staggerRows(shape hull, spacing float64) pattern {
	p.stagger = p.steps[0] / 2
	p.rowStep /= 2 // lower bound, since rows i and i+2 are aligned
	for _, shift := range []float64{-p.stagger, p.stagger} {
		p.rowStep = max(p.rowStep, shape.computeAdvance(shape.applyTransform(scene.Translate(shift, 0)), scene.Point{Y: 1}, spacing))
	}
	return p
}

// alternateRotation rotates every second piece by 180°, which packs triangles densely.
func (p pattern) alternateRotation(a, b hull, second scene.Matrix, spacing float64) pattern {
	axisDirection := scene.Point{X: 1}
	p.orientations[1] = second
	p.steps = [2]float64{a.computeAdvance(b, axisDirection, spacing), b.computeAdvance(a, axisDirection, spacing)}
	p.steps[1] = max(p.steps[1], a.computeAdvance(a, axisDirection, spacing)-p.steps[0])
	p.isCheckered = math.Abs(p.steps[0]-p.steps[1]) < epsilon
	return p
}

// orientSize converts between page and pattern axes. It is its own inverse.
func (p *pattern) orientSize(s scene.Size) scene.Size {
	if p.isVertical {
		return s.Transposed()
	}
	return s
}

func (p *pattern) computeSlotOffset(index int) float64 {
	return float64(index/2)*(p.steps[0]+p.steps[1]) + float64(index%2)*p.steps[0]
}

func (p *pattern) countSlots(length float64) int {
	remaining := length - p.cell.W + epsilon
	if remaining < 0 {
		return 0
	}
	count := 2*int(remaining/(p.steps[0]+p.steps[1])) + 1
	if p.computeSlotOffset(count) <= remaining {
		count++
	}
	return count
}

// A block is count pieces of one shape, arranged in a pattern.
type block struct {
	*pattern
	perRow [2]int // in even and odd rows
	count  int
	origin scene.Point
}

// fillArea returns the largest block that fits availableArea.
func (p *pattern) fillArea(availableArea scene.Size) block {
	availableArea = p.orientSize(availableArea)
	b := block{pattern: p, perRow: [2]int{p.countSlots(availableArea.W), p.countSlots(availableArea.W - p.stagger)}}
	if remaining := availableArea.H - p.cell.H + epsilon; remaining >= 0 {
		rows := int(remaining/p.rowStep) + 1
		b.count = (rows+1)/2*b.perRow[0] + rows/2*b.perRow[1]
	}
	return b
}

// locateSlot returns the row of slot i and its index in that row.
func (b block) locateSlot(i int) (row, index int) {
	pair := b.perRow[0] + b.perRow[1]
	row, index = i/pair*2, i%pair
	if index >= b.perRow[0] {
		return row + 1, index - b.perRow[0]
	}
	return row, index
}

// computeSlotBounds returns the bounds of slot i, relative to the block's origin.
func (b block) computeSlotBounds(i int) scene.Rect {
	row, index := b.locateSlot(i)
	box := scene.Rect{X: b.computeSlotOffset(index) + float64(row%2)*b.stagger, Y: float64(row) * b.rowStep, W: b.cell.W, H: b.cell.H}
	if b.isVertical {
		return scene.Rect{X: box.Y, Y: box.X, W: box.H, H: box.W}
	}
	return box
}

func (b block) computeSize() scene.Size {
	last := b.count - 1
	return b.computeSlotBounds(0).Union(b.computeSlotBounds(min(last, b.perRow[0]-1))).Union(b.computeSlotBounds(min(last, b.perRow[0]+b.perRow[1]-1))).Union(b.computeSlotBounds(last)).Size()
}

// computeSlotTransform maps the shape to slot i.
func (b block) computeSlotTransform(i int) scene.Matrix {
	row, index := b.locateSlot(i)
	if b.isCheckered {
		index += row
	}
	box := b.computeSlotBounds(i)
	return b.orientations[index%2].Then(scene.Translate(b.origin.X+box.X, b.origin.Y+box.Y))
}
