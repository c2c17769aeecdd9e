package geom

import (
	"math"
	"slices"
)

// maxDashCount exceeds what a page can resolve. A path with more dashes is stroked solid.
const maxDashCount = 200_000

// applyDashes splits lines by pattern, whose lengths alternate between dash and gap, as in SVG.
func applyDashes(lines []polyline, pattern []float64, offset float64) []polyline {
	if len(pattern) == 0 || slices.Min(pattern) < 0 {
		return lines
	}
	if len(pattern)%2 == 1 {
		pattern = slices.Concat(pattern, pattern)
	}
	period, length := 0.0, 0.0
	for _, d := range pattern {
		period += d
	}
	for _, line := range lines {
		for i, v := range line.vertices[1:] {
			length += v.Sub(line.vertices[i].Point).Length()
		}
	}
	if !(length/period*float64(len(pattern)) < 2*maxDashCount) {
		return lines
	}
	first, phase := 0, math.Mod(math.Mod(offset, period)+period, period)
	for phase > 0 && phase >= pattern[first] {
		phase, first = phase-pattern[first], (first+1)%len(pattern)
	}
	var dashes []polyline
	for _, line := range lines {
		dashes = append(dashes, splitIntoDashes(line, pattern, first, pattern[first]-phase)...)
	}
	return dashes
}

// splitIntoDashes starts at pattern[index], of which the length remaining is unconsumed.
func splitIntoDashes(line polyline, pattern []float64, index int, remaining float64) []polyline {
	var dashes []polyline
	startsOn := index%2 == 0
	segment := polyline{vertices: []vertex{line.vertices[0]}, direction: line.direction}
	for i, to := range line.vertices[1:] {
		from := line.vertices[i].Point
		length := to.Sub(from).Length()
		direction, consumed := to.Sub(from).Mul(1/length), 0.0
		for length-consumed > remaining {
			consumed += remaining
			point := from.Add(direction.Mul(consumed))
			if index%2 == 0 {
				segment.addVertex(point, false)
				segment.direction = direction
				dashes = append(dashes, segment)
			} else {
				segment = polyline{vertices: []vertex{{Point: point}}, direction: direction}
			}
			index = (index + 1) % len(pattern)
			remaining = pattern[index]
		}
		remaining -= length - consumed
		if index%2 == 0 {
			segment.addVertex(to.Point, to.isSmooth)
		}
	}
	switch {
	case index%2 == 1:
		return dashes
	case len(dashes) == 0 && startsOn:
		return []polyline{line}
	case line.isClosed && startsOn: // the last dash joins the first
		for _, v := range dashes[0].vertices {
			segment.addVertex(v.Point, v.isSmooth)
		}
		dashes[0] = segment
		return dashes
	}
	return append(dashes, segment)
}
