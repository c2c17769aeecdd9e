package board

import (
	"cmp"
	"slices"
)

// A spatialIndex is a bounding volume hierarchy, split at the median along the longer axis. Lookups take logarithmic time.
type spatialIndex struct {
	bounds     Shape
	shapeIndex int // Valid only in a leaf.
	children   *[2]spatialIndex
}

func newSpatialIndex(shapes []Shape) spatialIndex {
	shapeIndexes := make([]int, len(shapes))
	for i := range shapeIndexes {
		shapeIndexes[i] = i
	}
	return buildIndexNode(shapes, shapeIndexes)
}

func buildIndexNode(shapes []Shape, shapeIndexes []int) spatialIndex {
	bounds := shapes[shapeIndexes[0]]
	if len(shapeIndexes) == 1 {
		return spatialIndex{bounds: bounds, shapeIndex: shapeIndexes[0]}
	}
	for _, i := range shapeIndexes {
		bounds = unionBounds(bounds, shapes[i])
	}
	slices.SortFunc(shapeIndexes, func(i, j int) int {
		a, b := &shapes[i], &shapes[j]
		if bounds.W > bounds.H {
			return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), i-j)
		}
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X), i-j)
	})
	half := len(shapeIndexes) / 2
	return spatialIndex{bounds: bounds, children: &[2]spatialIndex{buildIndexNode(shapes, shapeIndexes[:half]), buildIndexNode(shapes, shapeIndexes[half:])}}
}

// unionBounds returns the bounding box of a and b.
func unionBounds(a, b Shape) Shape {
	x, y := min(a.X, b.X), min(a.Y, b.Y)
	return Shape{X: x, Y: y, W: max(a.X+a.W, b.X+b.W) - x, H: max(a.Y+a.H, b.Y+b.H) - y}
}

// visitNearby calls visit for each shape whose bounding box is within toleranceMM of that of s, until visit returns false.
func (n *spatialIndex) visitNearby(s *Shape, visit func(shape int) bool) bool {
	if b := &n.bounds; b.X > s.X+s.W+toleranceMM || s.X > b.X+b.W+toleranceMM || b.Y > s.Y+s.H+toleranceMM || s.Y > b.Y+b.H+toleranceMM {
		return true
	}
	if n.children == nil {
		return visit(n.shapeIndex)
	}
	return n.children[0].visitNearby(s, visit) && n.children[1].visitNearby(s, visit)
}
