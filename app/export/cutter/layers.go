package cutter

import (
	"math"

	"punchboard/internal/scene"
	"punchboard/layout/sheet"
)

// A layer is the path of one tool on a sheet.
type layer struct {
	name     string
	svgPaint string
	dxfColor int
	path     *scene.Path
}

// buildLayers returns the layers in machining order: scores and slots precede the outlines, which detach the pieces.
func buildLayers(cuts sheet.Cuts, marks *scene.Path) []layer {
	return []layer{
		{"registration", `fill="#000000"`, 7, marks},
		{"score", `fill="none" stroke="#0000ff" stroke-width="0.25"`, 5, deduplicateEdges(cuts.Folds)},
		{"cut", `fill="none" stroke="#ff0000" stroke-width="0.25"`, 1, deduplicateEdges(append(cuts.Slots, cuts.Outlines...))},
	}
}

// deduplicateEdges concatenates paths and omits repeated straight edges, since a second pass tears or scorches the paper.
func deduplicateEdges(paths []*scene.Path) *scene.Path {
	var builder scene.PathBuilder
	seen := map[[2]quantizedPoint]bool{}
	for _, path := range paths {
		var start, current scene.Point
		var isSubpathOpen, isIntact bool
		openSubpath := func() {
			if !isSubpathOpen {
				builder.MoveTo(current)
			}
			isSubpathOpen = true
		}
		for op, points := range path.Segments() {
			to := start
			if op != scene.Close {
				to = points[len(points)-1]
			}
			from, end := quantizePoint(current), quantizePoint(to)
			switch {
			case op == scene.MoveTo:
				start, isSubpathOpen, isIntact = to, false, true
			case op == scene.QuadTo:
				openSubpath()
				c1, c2 := scene.QuadControls(current, points[0], to)
				builder.CubeTo(c1, c2, to)
			case op == scene.CubeTo:
				openSubpath()
				builder.CubeTo(points[0], points[1], to)
			case seen[[2]quantizedPoint{from, end}]:
				isSubpathOpen, isIntact = false, false
			case from != end:
				seen[[2]quantizedPoint{from, end}], seen[[2]quantizedPoint{end, from}] = true, true
				openSubpath()
				builder.LineTo(to)
			}
			if op == scene.Close && isIntact {
				builder.Close()
			}
			current = to
		}
	}
	return builder.Path()
}

// A quantizedPoint is a point in integer micrometres. The 0.371 offset keeps round coordinates off the rounding boundary.
type quantizedPoint [2]int

func quantizePoint(p scene.Point) quantizedPoint {
	return quantizedPoint{int(math.Floor(p.X*1000 + 0.371)), int(math.Floor(p.Y*1000 + 0.371))}
}
