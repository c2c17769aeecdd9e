package svgin

import (
	"maps"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// drawFragment draws only the element with an id, cropped to what it paints or to its viewBox. The element keeps its
// ancestors' transforms and styles, and is drawn even if it is hidden or in <defs>. An empty id selects the document.
func (r *reader) drawFragment(root *element, id string) drawResult {
	target := root.doc.ids[id]
	if id == "" || target == root {
		return r.drawDocument(root)
	}
	if target == nil {
		r.setFatalError(diag.Errorf(diag.CodeFileNotFound, nil, "this SVG has no element with the id %q", id).
			WithHint("give the object or layer that id in the drawing program").WithHint(diag.SuggestName(id, slices.Sorted(maps.Keys(root.doc.ids)))))
		return drawResult{}
	}
	s := r.computeAncestorStyle(target.parent)
	delete(target.attrs, "display")
	var nodes []scene.Node
	var bounds scene.Rect
	switch view, hasView := r.readViewBox(target); {
	case target.name == "view" && hasView:
		nodes, bounds = r.drawChildren(root, r.computeAncestorStyle(root)).nodes, view
	case target.name == "symbol":
		nodes, bounds = r.drawChildren(target, r.computeStyle(target, s)).nodes, view
	default:
		nodes = r.drawElement(target, s, nil).nodes
	}
	nodes, bounds = wrapInGroup(scene.Group{Transform: s.toRoot}, nodes), s.toRoot.MapRect(bounds)
	if bounds.Empty() {
		bounds = computeInkBounds(nodes, scene.Identity)
	}
	if bounds.Empty() {
		r.setFatalError(diag.Errorf(diag.CodeSVGInvalid, target, "the element with the id %q draws nothing", id).WithHint("name a group, a shape or a symbol"))
	}
	return drawResult{nodes: wrapInGroup(scene.Group{Transform: scene.Translate(-bounds.X, -bounds.Y), IsIsolated: scene.BlendsWithBackdrop(nodes...)}, clipToRect(bounds, nodes)), box: bounds.Size().Rect()}
}

// computeAncestorStyle returns the style that the children of e inherit, with toRoot in CSS pixels.
func (r *reader) computeAncestorStyle(e *element) *style {
	if e.parent != nil {
		s := r.computeStyle(e, r.computeAncestorStyle(e.parent))
		return s.withTransform(r.computeLocalTransform(e, s))
	}
	size := r.readIntrinsicSize(e)
	s := r.computeStyle(e, newInitialStyle(size))
	s.page = page{side: max(size.W, size.H)} // a fragment may lie outside the page
	if size.Rect().Empty() {
		return s
	}
	transform, viewport := r.computeViewTransform(e, size.Rect())
	s = s.withTransform(transform)
	s.viewport = viewport
	return s
}

// computeInkBounds is scene.ComputeBounds without its allowance for mitres and control points.
func computeInkBounds(nodes []scene.Node, m scene.Matrix) (bounds scene.Rect) {
	addPolygons := func(polygons [][]scene.Point) {
		for _, polygon := range polygons {
			bounds = bounds.Union(scene.NewRectFromPoints(m.MapPoints(polygon)...))
		}
	}
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			tolerance := max(n.Bounds().W, n.Bounds().H, 1e-6) / 2000
			if !n.Fill.IsNone() {
				addPolygons(n.Path.Flatten(tolerance))
			}
			if n.Stroke != nil {
				addPolygons(geom.OutlineStroke(n.Path, n.Stroke, tolerance))
			}
		},
		func(n *scene.Text) { bounds = bounds.Union(m.MapRect(n.Bounds())) },
		func(n *scene.Image) { bounds = bounds.Union(m.MapRect(n.Rect)) },
		func(n *scene.Group) {
			inner := computeInkBounds(n.Children, n.Transform.Then(m))
			if n.Clip != nil {
				inner = inner.Intersect(n.Transform.Then(m).MapRect(n.Clip.Bounds()))
			}
			bounds = bounds.Union(inner)
		},
		func(n *scene.Use) { bounds = bounds.Union(computeInkBounds(n.Symbol.Children, n.Transform.Then(m))) })
	return bounds
}
