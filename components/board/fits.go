package board

import (
	"cmp"
	"math"
	"slices"
)

// CanFit reports whether n copies of piece fit in space without overlap. It tries rows in both orientations along each of the
// longest edges of space. True is exact; false may miss an irregular packing.
func CanFit(space, piece Shape, n int) bool {
	const minSize = 0.5 // In mm; bounds the row count.
	w, h := max(piece.W, minSize), max(piece.H, minSize)
	switch {
	case n <= 0:
		return true
	case float64(n)*piece.Area() > space.Area()+computeAreaTolerance(space, piece):
		return false
	case n == 1 && fitsCentered(space, piece):
		return true
	}
	for _, angle := range listEdgeAngles(space) {
		rotated := space.applyTransform(newRotation(-angle, Point{}))
		if fitsInRows(rotated, w, h, n) || fitsInRows(rotated, h, w, n) {
			return true
		}
	}
	return false
}

// fitsCentered tests piece's exact outline at the center of space, as needed for a circle in a hexagon.
func fitsCentered(space, piece Shape) bool {
	from, to := piece.Center(), space.Center()
	// Shrink by toleranceMM, so that a piece fits a space of the same size.
	scale := 1 - toleranceMM/max(piece.W, piece.H)
	for _, angle := range []float64{0, 90, 180} {
		rotate := newRotation(angle, to)
		transformed := piece.applyTransform(func(p Point) Point {
			return rotate(Point{to[0] + (p[0]-from[0])*scale, to[1] + (p[1]-from[1])*scale})
		})
		if transformed.Area()-computeIntersectionArea(space, transformed) < 1e-4 {
			return true
		}
	}
	return false
}

func listEdgeAngles(s Shape) []float64 {
	const maxEdges = 8
	var edges []Point
	for a, b := range s.iterateEdges() {
		edges = append(edges, Point{b[0] - a[0], b[1] - a[1]})
	}
	slices.SortStableFunc(edges, func(a, b Point) int { return cmp.Compare(math.Hypot(b[0], b[1]), math.Hypot(a[0], a[1])) })
	angles := []float64{0, 90}
	for _, e := range edges[:min(maxEdges, len(edges))] {
		angle := math.Mod(math.Atan2(e[1], e[0])*180/math.Pi+360, 180)
		if !slices.ContainsFunc(angles, func(a float64) bool { return math.Abs(a-angle) < 0.01 }) {
			angles = append(angles, angle)
		}
	}
	return angles
}

func fitsInRows(s Shape, w, h float64, n int) bool {
	const offsetCount = 24
	if w > s.W+toleranceMM || h > s.H+toleranceMM {
		return false
	}
	starts := []float64{0, math.Mod(s.H, h) / 2, math.Mod((s.H+h)/2, h)}
	for _, p := range s.Polygon[:min(offsetCount, len(s.Polygon))] {
		starts = append(starts, math.Mod(p[1]-s.Y, h))
	}
	for i := 1; i < offsetCount; i++ {
		starts = append(starts, h*float64(i)/offsetCount)
	}
	for _, start := range starts {
		pieceCount := 0
		for top := s.Y + start; top+h <= s.Y+s.H+toleranceMM; top += h {
			if pieceCount += countFitsInRow(s, top+toleranceMM, top+h-toleranceMM, w); pieceCount >= n {
				return true
			}
		}
	}
	return false
}

// countFitsInRow counts the pieces of width w that fit inside s between y = top and y = bottom.
func countFitsInRow(s Shape, top, bottom, w float64) int {
	var blocked []Point // Each entry is an x interval.
	for a, b := range s.iterateEdges() {
		from, to := max(top, min(a[1], b[1])), min(bottom, max(a[1], b[1]))
		if from > to {
			continue
		}
		x0, x1 := a[0], b[0]
		if math.Abs(a[1]-b[1]) > 1e-9 {
			x0, x1 = interpolateCoordinate(a, b, 1, from), interpolateCoordinate(a, b, 1, to)
		}
		blocked = append(blocked, Point{min(x0, x1), max(x0, x1)})
	}
	slices.SortFunc(blocked, func(a, b Point) int { return cmp.Compare(a[0], b[0]) })
	count, freeStart := 0, s.X
	for _, span := range blocked {
		if span[0] > freeStart && s.containsPoint(Point{(freeStart + span[0]) / 2, (top + bottom) / 2}) {
			count += int((span[0] - freeStart + toleranceMM) / w)
		}
		freeStart = max(freeStart, span[1])
	}
	return count
}
