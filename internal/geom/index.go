package geom

import (
	"math"
	"slices"

	"punchboard/internal/scene"
)

// An Index is a uniform grid that finds overlapping boxes without a linear search.
type Index struct {
	boxes    []scene.Rect
	area     scene.Rect
	gridSize int
	buckets  [][]int
}

// NewIndex indexes boxes. Those outside area are still found, but more slowly.
func NewIndex(boxes []scene.Rect, area scene.Rect) Index {
	overlapFactor := 1.0 // total box area over grid area; large overlapping boxes would occupy every bucket
	for _, box := range boxes {
		if box = box.Intersect(area); !box.Empty() {
			overlapFactor += box.W * box.H / (area.W * area.H)
		}
	}
	side := 1 + int(math.Sqrt(float64(len(boxes))/max(32, overlapFactor/8)))
	x := Index{boxes, area, side, make([][]int, side*side)}
	for i, box := range boxes {
		x.visitBuckets(box, func(bucket int) { x.buckets[bucket] = append(x.buckets[bucket], i) })
	}
	return x
}

func (x Index) visitBuckets(box scene.Rect, visit func(int)) {
	toCellIndex := func(coordinate, start, size float64) int {
		return max(0, min(x.gridSize-1, int((coordinate-start)/size*float64(x.gridSize))))
	}
	for row := toCellIndex(box.Y, x.area.Y, x.area.H); row <= toCellIndex(box.Bottom(), x.area.Y, x.area.H); row++ {
		for column := toCellIndex(box.X, x.area.X, x.area.W); column <= toCellIndex(box.Right(), x.area.X, x.area.W); column++ {
			visit(row*x.gridSize + column)
		}
	}
}

// FindOverlapping returns the sorted indexes of the boxes that overlap box. It reuses the capacity of scratch, which may be nil.
func (x Index) FindOverlapping(box scene.Rect, scratch []int) []int {
	indexes := scratch[:0]
	x.visitBuckets(box, func(bucket int) {
		for _, i := range x.buckets[bucket] {
			if !x.boxes[i].Intersect(box).Empty() {
				indexes = append(indexes, i)
			}
		}
	})
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
