package preflight

import (
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

var obstacleDescriptions = [...]string{
	scene.FoldObstacle:    "on a fold of the vendor's product",
	scene.CutOutObstacle:  "on or near a slot, hole or notch of the vendor's product",
	scene.KeepOutObstacle: "in an area that the vendor's template keeps clear",
}

// checkObstacles warns about the first obstacle whose clearance record's ink enters. An icon may cross a fold.
func (c *Checker) checkObstacles(record *Record) {
	for _, obstacle := range c.surface.Obstacles {
		clearance := obstacle.ComputeClearance(c.surface.SafeMargin) - toleranceMM
		if record.Kind == Icon && obstacle.Kind == scene.FoldObstacle || obstacle.Path.Bounds().Inset(-clearance).Intersect(record.Bounds).Empty() {
			continue
		}
		region, isHit := geom.NewRegion(obstacle.Path, nil), false
		geom.VisitOutlines(record.Nodes, record.Transform, func(path *scene.Path, transform scene.Matrix) {
			isHit = isHit || path.Len() > 0 && touchesRegion(transform.MapRect(path.Bounds()).Inset(-clearance), region)
		})
		if isHit {
			c.report(CauseLayer, diag.Warnf(diag.CodeOutsideSafeArea, nil, "this %s is %s", record.Kind, obstacleDescriptions[obstacle.Kind]), "see the proof, and move it clear; "+decorHint)
			return
		}
	}
}

// touchesRegion reports whether box overlaps the inside or the edge of region, which may be a line segment.
func touchesRegion(box scene.Rect, region *geom.Region) bool {
	for _, ring := range region.Rings {
		for i, to := range ring {
			if intersectsSegment(box, ring[(i+len(ring)-1)%len(ring)], to) {
				return true
			}
		}
	}
	return geom.IsInside(region.Rings, box.Center())
}

// intersectsSegment is a separating axis test, on both axes of box and on the segment's normal.
func intersectsSegment(box scene.Rect, from, to scene.Point) bool {
	if max(from.X, to.X) < box.X || min(from.X, to.X) > box.Right() || max(from.Y, to.Y) < box.Y || min(from.Y, to.Y) > box.Bottom() {
		return false
	}
	hasLeft, hasRight := false, false
	for _, corner := range box.Corners() {
		side := to.Sub(from).Cross(corner.Sub(from))
		hasLeft, hasRight = hasLeft || side <= 0, hasRight || side >= 0
	}
	return hasLeft && hasRight
}
