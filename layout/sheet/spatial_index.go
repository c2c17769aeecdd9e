package sheet

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A spatialIndex indexes the hulls on the front of a sheet.
type spatialIndex struct {
	hulls   []hull
	boxes   []scene.Rect
	spacing float64
	index   geom.Index
}

func newSpatialIndex(s *Sheet, spacing float64) *spatialIndex {
	spatial := &spatialIndex{spacing: spacing, hulls: make([]hull, len(s.Placements)), boxes: make([]scene.Rect, len(s.Placements))}
	for i, placement := range s.Placements {
		spatial.hulls[i] = placement.shape.applyTransform(placement.slot)
		spatial.boxes[i] = spatial.hulls[i].computeBounds()
	}
	spatial.index = geom.NewIndex(spatial.boxes, s.Size.Rect())
	return spatial
}

// findNeighbors returns the indexes, other than self, of the pieces whose bounds intersect area.
func (spatial *spatialIndex) findNeighbors(self int, area scene.Rect) []int {
	return slices.DeleteFunc(spatial.index.FindOverlapping(area, nil), func(i int) bool { return i == self })
}

// computeBleedRegion returns hull i plus bleed, clipped halfway to each neighbour and to inkBounds.
func (spatial *spatialIndex) computeBleedRegion(i int, bleed float64, inkBounds scene.Rect) hull {
	current, box := spatial.hulls[i], spatial.boxes[i]
	area := current.offsetEdges(bleed, inkBounds.Union(box))
	neighbours := spatial.findNeighbors(i, box.Inset(-2*bleed))
	distance := func(j int) float64 { return math.Round(spatial.boxes[j].Center().Sub(box.Center()).Length() * 1e3) }
	slices.SortStableFunc(neighbours, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	for _, j := range neighbours {
		other, minWidth := spatial.hulls[j], 2*bleed
		round := len(current) == maxHullSides && len(other) == maxHullSides
		if round { // the centre-to-centre axis suffices for round hulls, and the full search is slow
			minWidth = spatial.spacing
		}
		direction, width := current.findSeparatingAxis(other, minWidth)
		limit := current.computeExtent(direction) + max(width, 0)/2
		if area.computeExtent(direction) <= limit+epsilon {
			continue
		}
		// A diagonal neighbour is often already separated, so clipping again would only remove bleed.
		if !round {
			if _, separation := area.findSeparatingAxis(other, width/2); separation >= width/2-epsilon {
				continue
			}
		}
		area = area.clipToHalfPlane(direction, limit)
	}
	return area
}

// measureFreeDistance returns the distance, up to maxLength, along axisDirection to the next piece or the edge of inkBounds.
func (spatial *spatialIndex) measureFreeDistance(self int, from, axisDirection scene.Point, maxLength float64, inkBounds scene.Rect) float64 {
	run := min(maxLength, newRectHull(inkBounds).computeExtent(axisDirection)-from.Dot(axisDirection))
	for _, j := range spatial.findNeighbors(self, scene.NewRectFromPoints(from, from.Add(axisDirection.Mul(maxLength))).Inset(-haloWidth/2)) {
		if frontTransform := newRectHull(spatial.boxes[j]); frontTransform.computeExtent(axisDirection) > from.Dot(axisDirection)+epsilon {
			run = min(run, -frontTransform.computeExtent(axisDirection.Mul(-1))-from.Dot(axisDirection))
		}
	}
	return run
}
