package svgin

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/scene"
)

// A vertex is a path point with its incoming and outgoing tangents.
type vertex struct{ point, in, out scene.Point }

func listVertices(o *outline) []vertex {
	var result []vertex
	start := 0
	for op, points := range o.path.Segments() {
		if op == scene.MoveTo {
			start, result = len(result), append(result, vertex{point: points[0]})
			continue
		}
		if op == scene.Close {
			points = []scene.Point{result[start].point}
		}
		from, next := &result[len(result)-1], vertex{point: points[len(points)-1]}
		for _, p := range points {
			from.out = cmp.Or(from.out, p.Sub(from.point))
		}
		for _, p := range slices.Backward(points) {
			next.in = cmp.Or(next.in, next.point.Sub(p))
		}
		if next.in = cmp.Or(next.in, next.point.Sub(from.point), from.in); op == scene.Close {
			next.out, result[start].in = result[start].out, next.in
		}
		result = append(result, next)
	}
	return slices.DeleteFunc(result, func(v vertex) bool { return o.arcSplitPoints[v.point] })
}

func (r *reader) drawMarkers(e *element, s *style, o *outline) []scene.Node {
	if s.markers == [3]*element{} || !slices.Contains([]string{"path", "line", "polyline", "polygon", "rect", "circle", "ellipse"}, e.name) {
		return nil
	}
	var nodes []scene.Node
	result := listVertices(o)
	for i, v := range result {
		marker := s.markers[1]
		if i == 0 {
			marker = s.markers[0]
		} else if i == len(result)-1 {
			marker = s.markers[2]
		}
		if marker != nil && r.consumeBudget(marker, 1, 0) && r.enterReference(e, marker) {
			nodes = append(nodes, r.drawMarker(marker, &paintContext{style: s, box: o.box}, v, i == 0)...)
			r.leaveReference(marker)
		}
	}
	return nodes
}

func (r *reader) drawMarker(e *element, context *paintContext, v vertex, first bool) []scene.Node {
	s := context.style
	direction := v.in.Unit().Add(v.out.Unit())
	degrees := math.Atan2(direction.Y, direction.X) * 180 / math.Pi
	if orient := e.attrs["orient"]; orient == "auto-start-reverse" && first {
		degrees += 180
	} else if orient != "auto" && orient != "auto-start-reverse" {
		degrees = r.readLengthAttribute(e, "orient", "", 0, s)
	}
	scale := s.strokeStyle.Width
	if e.attrs["markerUnits"] == "userSpaceOnUse" {
		scale = 1
	}
	viewportRect := scene.Rect{W: r.readLengthAttribute(e, "markerWidth", "3", s.viewport.W, s), H: r.readLengthAttribute(e, "markerHeight", "3", s.viewport.H, s)}
	view, _ := r.computeViewTransform(e, viewportRect)
	anchor := view.Apply(r.readPoint(e, "refX", "refY", s))
	m := scene.Translate(-anchor.X, -anchor.Y).Then(scene.Scale(scale, scale)).Then(scene.Rotate(degrees)).Then(scene.Translate(v.point.X, v.point.Y))
	inner := r.computeDocumentStyle(e.parent, s).withTransform(m)
	inner.context = context
	inner = r.computeStyle(e, inner)
	inner.markers = [3]*element{}
	r.consumeBudget(e, 0, e.drawCost)
	return r.drawViewport(e, inner, viewportRect, hidesOverflow(e)).applyTransform(m).nodes
}
