package layout

import (
	"math"
	"slices"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A pathEdge is one segment of an outline. An edge on or outside the cut is offset into the bleed.
type pathEdge struct {
	op       scene.Op
	from, to scene.Point
	points   []scene.Point
	normal   scene.Point // zero unless the edge is offset
	// The endpoints after offsetting.
	offsetFrom, offsetTo scene.Point
}

func (e *pathEdge) isOffset() bool { return e.normal != scene.Point{} }

// extendIntoBleed extends a filled path past the cut wherever it touches the cut. Geometry inside the cut is unchanged.
func (p *faceRenderer) extendIntoBleed(path *scene.Path, drawCtx *drawContext) *scene.Path {
	s := p.surface
	if drawCtx.outline.isPieceOutline && path.Len() > 0 && (drawCtx.outline.curve != nil || drawCtx.outline.isEllipse || !hasCurves(path)) {
		fromPiece, _ := drawCtx.toPiece.Inverse()
		return fromPiece.MapRect(s.cut.Bounds.Inset(-s.bleed)).Path()
	}
	return offsetBoundaryEdges(s.cut, path, drawCtx.toPiece, s.bleed)
}

func hasCurves(path *scene.Path) bool {
	for op := range path.Segments() {
		if op == scene.CubeTo || op == scene.QuadTo {
			return true
		}
	}
	return false
}

// offsetBoundaryEdges moves the edges of path that lie on or outside r's boundary outward by distance.
func offsetBoundaryEdges(r *geom.Region, path *scene.Path, toPiece scene.Matrix, distance float64) *scene.Path {
	loops := findBoundaryEdges(r, path, toPiece, toleranceMM, distance)
	if loops == nil {
		return path
	}
	var builder scene.PathBuilder
	for _, loop := range loops {
		for i, e := range loop {
			start := e.from
			if e.isOffset() {
				start = e.offsetFrom
			}
			if i == 0 {
				builder.MoveTo(start)
			} else if e.isOffset() != loop[i-1].isOffset() {
				builder.LineTo(start)
			}
			switch {
			case e.isOffset():
				builder.LineTo(e.offsetTo)
			case e.op == scene.CubeTo || e.op == scene.QuadTo:
				builder.AddSegment(e.op, e.points)
			default:
				builder.LineTo(e.to)
			}
		}
		builder.Close()
	}
	return builder.Path()
}

// appendStrokeBleed extends a stroke into the bleed where path runs along the cut or ends on it.
func (p *faceRenderer) appendStrokeBleed(out []scene.Node, path *scene.Path, stroke *scene.Stroke, drawCtx *drawContext) []scene.Node {
	cut, tolerance := p.surface.cut, stroke.Width/2+toleranceMM
	if cut.ContainsRect(drawCtx.toPiece.MapRect(path.Bounds()), tolerance) {
		return out
	}
	distance := p.surface.bleed + tolerance
	var builder scene.PathBuilder
	for _, loop := range findBoundaryEdges(cut, path, drawCtx.toPiece, tolerance, distance) {
		for _, e := range loop {
			if e.isOffset() && (e.op != scene.Close || !drawCtx.outline.isOpen || e.points != nil) {
				builder.AppendPath(scene.Polygon(e.from, e.to, e.offsetTo, e.offsetFrom))
			}
		}
	}
	if strips := builder.Path(); strips.Len() > 0 {
		out = append(out, &scene.Shape{Path: strips, Fill: stroke.Paint})
	}
	for _, polyline := range path.Flatten(0.05) {
		lastIndex := len(polyline) - 1
		for _, end := range [][2]scene.Point{{polyline[1], polyline[0]}, {polyline[lastIndex-1], polyline[lastIndex]}} {
			extendedEnd := end[1].Add(end[1].Sub(end[0]).Unit().Mul(distance))
			if polyline[0] != polyline[lastIndex] && cut.MeasureDepth(drawCtx.toPiece.Apply(end[1])) < toleranceMM && cut.MeasureDepth(drawCtx.toPiece.Apply(extendedEnd)) < toleranceMM {
				builder.AppendPath(scene.Polyline(end[1], extendedEnd))
			}
		}
	}
	if extensions := builder.Path(); extensions.Len() > 0 {
		out = append(out, &scene.Shape{Path: extensions, Stroke: stroke})
	}
	return out
}

// findBoundaryEdges splits path into edge loops and offsets the edges within tolerance of r's boundary by distance. It returns
// nil if no edge qualifies.
func findBoundaryEdges(r *geom.Region, path *scene.Path, toPiece scene.Matrix, tolerance, distance float64) [][]pathEdge {
	if distance == 0 || r.ContainsRect(toPiece.MapRect(path.Bounds()), tolerance) {
		return nil
	}
	measureDepth := func(point scene.Point) float64 { return r.MeasureDepth(toPiece.Apply(point)) }
	loops, hasOffsetEdge := splitIntoLoops(path, func(point scene.Point) bool { return math.Abs(measureDepth(point)) <= tolerance }), false
	for _, loop := range loops {
		corners := make([]scene.Point, len(loop))
		for i, e := range loop {
			corners[i] = e.from
		}
		windingSign := math.Copysign(1, scene.SignedArea(corners))
		for i := range loop {
			e := &loop[i]
			normal := computeOutwardNormal(e.from, e.to).Mul(windingSign)
			isInside := func(fraction float64) bool {
				point := e.from.Add(e.to.Sub(e.from).Mul(fraction))
				return measureDepth(point) > tolerance || measureDepth(point.Add(normal.Mul(distance))) > 0
			}
			if e.op != scene.CubeTo && e.op != scene.QuadTo && !slices.ContainsFunc([]float64{0.5, 0, 1, 0.25, 0.75}, isInside) {
				e.normal, hasOffsetEdge = normal, true
			}
		}
		for i := range loop {
			e, previous, next := &loop[i], loop[(i+len(loop)-1)%len(loop)], loop[(i+1)%len(loop)]
			e.offsetFrom = e.from.Add(computeMiterOffset(e.normal, previous.normal).Mul(distance))
			e.offsetTo = e.to.Add(computeMiterOffset(e.normal, next.normal).Mul(distance))
		}
	}
	if !hasOffsetEdge {
		return nil
	}
	return loops
}

// splitIntoLoops closes every subpath and flattens curves on the boundary into line segments. A closing edge has points only if
// path has an explicit Close.
func splitIntoLoops(path *scene.Path, isOnBoundary func(scene.Point) bool) (loops [][]pathEdge) {
	var loop []pathEdge
	var start, current scene.Point
	addEdge := func(op scene.Op, to scene.Point, points []scene.Point) {
		if to != current || op == scene.CubeTo {
			loop = append(loop, pathEdge{op: op, from: current, to: to, points: points})
		}
		current = to
	}
	closeLoop := func() {
		if addEdge(scene.Close, start, nil); len(loop) > 0 {
			loops, loop = append(loops, loop), nil
		}
	}
	for op, points := range path.Segments() {
		switch op {
		case scene.MoveTo:
			closeLoop()
			start, current = points[0], points[0]
		case scene.Close:
			addEdge(scene.Close, start, []scene.Point{start})
		case scene.LineTo:
			addEdge(op, points[0], points)
		default:
			if polyline := flattenBoundaryCurve(current, points, isOnBoundary); polyline != nil {
				for _, to := range polyline[1:] {
					addEdge(scene.LineTo, to, nil)
				}
			} else {
				addEdge(op, points[len(points)-1], points)
			}
		}
	}
	closeLoop()
	return loops
}

func flattenBoundaryCurve(from scene.Point, points []scene.Point, isOnBoundary func(scene.Point) bool) []scene.Point {
	if !isOnBoundary(from) || !isOnBoundary(points[len(points)-1]) {
		return nil
	}
	polyline := scene.FlattenCurve(from, points, 0.01)
	if slices.ContainsFunc(polyline, func(point scene.Point) bool { return !isOnBoundary(point) }) {
		return nil
	}
	return polyline
}
