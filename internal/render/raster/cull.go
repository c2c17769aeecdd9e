package raster

import "punchboard/internal/scene"

// cullSubpaths omits the subpaths whose stroke is outside the window. Otherwise a board-sized pattern would be stroked in full
// for every band.
func (o outline) cullSubpaths() *scene.Path {
	const minCullSegments = 100
	if o.path.Len() <= minCullSegments || o.stroke.Dashes != nil { // how a path is dashed depends on all of it
		return o.path
	}
	var visible, builder scene.PathBuilder
	finish := func() {
		subpath := scene.Shape{Path: builder.Path(), Stroke: o.stroke}
		if toPixelBounds(o.m.MapRect(subpath.Bounds())).Inset(-1).Overlaps(o.window) {
			visible.AppendPath(subpath.Path)
		}
	}
	for op, points := range o.path.Segments() {
		switch op {
		case scene.MoveTo:
			finish()
			builder.MoveTo(points[0])
		case scene.LineTo:
			builder.LineTo(points[0])
		case scene.QuadTo:
			builder.QuadTo(points[0], points[1])
		case scene.CubeTo:
			builder.CubeTo(points[0], points[1], points[2])
		case scene.Close:
			builder.Close()
		}
	}
	finish()
	return visible.Path()
}
