package pdf

import (
	"iter"
	"math"
	"slices"

	"punchboard/internal/scene"
)

const coverageCells = 256

// A coverageGrid is a coarse occupancy grid of the page. It finds overlaps in time linear in the number of leaves.
type coverageGrid struct {
	page  scene.Size
	cells [coverageCells][coverageCells]bool
}

// iterateRows yields each row of the cells that box overlaps.
func (c *coverageGrid) iterateRows(box scene.Rect) iter.Seq[[]bool] {
	cell := func(position, extent float64) int {
		return max(0, min(int(math.Floor(position/extent*coverageCells)), coverageCells-1))
	}
	return func(yield func([]bool) bool) {
		if box.Empty() {
			return
		}
		left, right := cell(box.X, c.page.W), cell(box.Right(), c.page.W)
		for y := cell(box.Y, c.page.H); y <= cell(box.Bottom(), c.page.H); y++ {
			if !yield(c.cells[y][left : max(left, right)+1]) {
				return
			}
		}
	}
}

func (c *coverageGrid) markBox(box scene.Rect) {
	for row := range c.iterateRows(box) {
		for x := range row {
			row[x] = true
		}
	}
}

func (c *coverageGrid) overlapsBox(box scene.Rect) bool {
	for row := range c.iterateRows(box) {
		if slices.Contains(row, true) {
			return true
		}
	}
	return false
}
