package vtt

import (
	"cmp"
	"slices"

	"punchboard/internal/scene"
)

// A block is a part of the table that is positioned as a whole, such as a board, or a stack with its buttons.
type block struct {
	isBoard bool
	// computeSize returns pixels for a scale in pixels per millimetre.
	computeSize func(scale float64) scene.Size
	addWidgets  func(corner scene.Point, scale float64)
}

const (
	blockGap           = 10
	maxScale, minScale = 1.8, 0.02
	// Without a board, the pieces keep to this share of the area, and the rest is for play.
	supplyShare = 0.5
)

// arrangeBlocks adds the blocks' widgets at the largest common scale at which they fit area. It returns false if none does.
func arrangeBlocks(blocks []block, area scene.Rect) bool {
	areas := []scene.Rect{area}
	if !slices.ContainsFunc(blocks, func(b block) bool { return b.isBoard }) {
		areas = []scene.Rect{{X: area.X, Y: area.Y, W: area.W, H: area.H * supplyShare}, area}
	}
	for _, area := range areas {
		for scale := maxScale; scale >= minScale; scale *= 0.96 {
			if corners, ok := packBlocks(blocks, area, scale); ok {
				for index, b := range blocks {
					b.addWidgets(corners[index], scale)
				}
				return true
			}
		}
	}
	return false
}

// packBlocks puts each block, tallest first, in the first free rectangle that holds it, and splits what is left of that.
func packBlocks(blocks []block, area scene.Rect, scale float64) (corners []scene.Point, ok bool) {
	sizes, order := make([]scene.Size, len(blocks)), make([]int, len(blocks))
	for index, b := range blocks {
		sizes[index], order[index] = b.computeSize(scale), index
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b].H, sizes[a].H) })
	corners, freeRects := make([]scene.Point, len(blocks)), []scene.Rect{area}
	for _, index := range order {
		size := sizes[index]
		freeIndex := slices.IndexFunc(freeRects, func(r scene.Rect) bool { return r.W >= size.W && r.H >= size.H })
		if freeIndex < 0 {
			return nil, false
		}
		free := freeRects[freeIndex]
		corners[index] = scene.Point{X: free.X, Y: free.Y}
		right := scene.Rect{X: free.X + size.W + blockGap, Y: free.Y, W: free.W - size.W - blockGap, H: size.H}
		below := scene.Rect{X: free.X, Y: free.Y + size.H + blockGap, W: free.W, H: free.H - size.H - blockGap}
		freeRects = slices.Replace(freeRects, freeIndex, freeIndex+1, slices.DeleteFunc([]scene.Rect{right, below}, scene.Rect.Empty)...)
	}
	return corners, true
}
