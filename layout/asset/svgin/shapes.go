package svgin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

func (r *reader) drawShape(e *element, s *style) drawResult {
	o := r.buildOutline(e, s)
	if o == nil || o.path.Len() < 2 || !r.consumeSegments(e, o.path.Len()) {
		return drawResult{}
	}
	if s.hidden {
		return drawResult{box: o.box}
	}
	return drawResult{nodes: r.paintOutline(e, s, o), box: o.box}
}

// buildOutline returns nil for a shape with zero size.
func (r *reader) buildOutline(e *element, s *style) *outline {
	switch e.name {
	case "rect":
		return r.buildRectOutline(e, s)
	case "circle", "ellipse":
		centre, radii := r.readPoint(e, "cx", "cy", s), r.readRadii(e, s)
		if e.name == "circle" {
			radii.X = r.readLengthAttribute(e, "r", "", computeNormalizedDiagonal(s.viewport), s)
			radii.Y = radii.X
		}
		box := scene.Rect{X: centre.X - radii.X, Y: centre.Y - radii.Y, W: 2 * radii.X, H: 2 * radii.Y}
		if box.Empty() {
			return nil
		}
		// SVG starts the dash pattern at the rightmost point.
		circle := scene.Ellipse(scene.Rect{X: -1, Y: -1, W: 2, H: 2})
		return &outline{path: circle.Transform(scene.Rotate(90).Then(scene.StretchRect(circle.Bounds(), box))), box: box}
	case "line":
		return newOutline(scene.Polyline(r.readPoint(e, "x1", "y1", s), r.readPoint(e, "x2", "y2", s)))
	}
	if e.outline == nil {
		e.outline = r.readPathData(e)
	}
	return e.outline
}

func (r *reader) readPathData(e *element) *outline {
	data := e.attrs["d"]
	if argumentText, ok := strings.CutPrefix(data, "path("); ok {
		data = strings.Trim(argumentText, `"') `)
	}
	if points := e.attrs["points"]; points != "" && e.name == "polygon" {
		data = "M" + points + "z"
	} else if points != "" {
		data = "M" + points
	}
	o, unread := readPath(data)
	if o == nil {
		r.consumeSegments(e, limits.MaxSVGSegments+1)
	}
	if unread != "" && unread != "none" && unread != "z" {
		r.reportOnce(e, diag.Warnf(diag.CodeSVGInvalid, e, "this <%s> can't be read from %s on, and is drawn only that far", e.name, quoteTruncated(unread[:min(len(unread), 20)])).
			WithHint("check how the image looks, or export it again"))
	}
	return o
}

// readRadii reads rx and ry. A missing one defaults to the other.
func (r *reader) readRadii(e *element, s *style) scene.Point {
	radii := r.readPoint(e, "rx", "ry", s)
	if e.attrs["rx"] == "" || radii.X < 0 {
		radii.X = radii.Y
	}
	if e.attrs["ry"] == "" || radii.Y < 0 {
		radii.Y = radii.X
	}
	return radii
}

func (r *reader) buildRectOutline(e *element, s *style) *outline {
	box, radii := r.readRegion(e, "", "", s.viewport, s), r.readRadii(e, s)
	if box.Empty() {
		return nil
	}
	rx, ry := min(radii.X, box.W/2), min(radii.Y, box.H/2)
	if rx <= 0 || ry <= 0 {
		return &outline{path: box.Path(), box: box}
	}
	p := pathReader{}
	p.builder.MoveTo(scene.Point{X: box.X + rx, Y: box.Y})
	corners, insets := box.Corners(), [...]scene.Point{{X: rx}, {Y: ry}, {X: -rx}, {Y: -ry}}
	for side := range 4 {
		corner := corners[(side+1)%4]
		p.current = corner.Sub(insets[side])
		p.builder.LineTo(p.current)
		p.addArc(rx, ry, 0, false, true, corner.Add(insets[(side+1)%4]))
	}
	p.builder.Close()
	return &outline{path: p.builder.Path(), box: box}
}

// paintOutline draws fill, stroke and markers in their paint-order.
func (r *reader) paintOutline(e *element, s *style, o *outline) []scene.Node {
	if s.isClipPath {
		return []scene.Node{&scene.Shape{Path: o.path, Fill: scene.NewSolidPaint(scene.White), EvenOdd: s.clipEvenOdd}}
	}
	var nodes []scene.Node
	order := append(strings.Fields(s.paintOrder), "fill", "stroke", "markers")
	for i, part := range order {
		switch {
		case slices.Contains(order[:i], part):
		case part == "fill":
			nodes = append(nodes, r.drawFill(e, s, o)...)
		case part == "stroke":
			nodes = append(nodes, r.drawStroke(e, s, o)...)
		case part == "markers":
			nodes = append(nodes, r.drawMarkers(e, s, o)...)
		}
	}
	if len(nodes) == 2 {
		fill, _ := nodes[0].(*scene.Shape)
		stroke, _ := nodes[1].(*scene.Shape)
		if fill != nil && stroke != nil && fill.Path == stroke.Path && fill.Stroke == nil && stroke.Stroke != nil {
			fill.Stroke = stroke.Stroke
			return nodes[:1]
		}
	}
	return nodes
}

func (r *reader) drawFill(e *element, s *style, o *outline) []scene.Node {
	shape := &scene.Shape{Path: o.path, EvenOdd: s.evenOdd}
	if o.box.Empty() {
		return nil
	}
	if isPattern(s.fill) {
		shape.Fill = scene.NewSolidPaint(scene.White)
		return applyOpacity(r.clipToShapes([]scene.Node{shape}, r.drawPatternTiles(e, s, s.fill, o.box, cmp.Or(o.paintedArea, o.box))), s.fillOpacity)
	}
	if shape.Fill = r.resolvePaint(e, s, s.fill, s.fillOpacity, o.box); shape.Fill.IsNone() {
		return nil
	}
	return []scene.Node{shape}
}

func (r *reader) drawStroke(e *element, s *style, o *outline) []scene.Node {
	if s.stroke == (paint{}) || s.strokeStyle.Width <= 0 {
		return nil
	}
	shape := &scene.Shape{Path: o.path, Stroke: new(s.strokeStyle)}
	if shape.Stroke.Paint = scene.NewSolidPaint(scene.White); !isPattern(s.stroke) {
		shape.Stroke.Paint = r.resolvePaint(e, s, s.stroke, s.strokeOpacity, o.box)
	}
	if shape.Stroke.Paint.IsNone() {
		return nil
	}
	nodes := []scene.Node{shape}
	if fromRoot, ok := s.toRoot.Inverse(); ok && e.attrs["vector-effect"] == "non-scaling-stroke" {
		shape.Path, nodes = o.path.Transform(s.toRoot), wrapInGroup(scene.Group{Transform: fromRoot}, nodes)
		if gradient := shape.Stroke.Paint.Gradient; gradient != nil {
			gradient.Transform = gradient.Transform.Then(s.toRoot)
		}
	}
	r.normalizeDashes(e, s, shape)
	if isPattern(s.stroke) {
		tiles := r.drawPatternTiles(e, s, s.stroke, o.box, nodes[0].Bounds())
		return applyOpacity(wrapInGroup(scene.Group{Transform: scene.Identity, Mask: nodes[0]}, tiles), s.strokeOpacity)
	}
	return nodes
}

// normalizeDashes applies pathLength, and counts each dash as a segment.
func (r *reader) normalizeDashes(e *element, s *style, shape *scene.Shape) {
	stroke := shape.Stroke
	if stroke.Dashes == nil {
		return
	}
	length := measurePath(shape.Path).getLength()
	scale := length / cmp.Or(max(0, r.readLengthAttribute(e, "pathLength", "", 0, s)), length)
	if !(scale > 0) {
		stroke.Dashes = nil
		return
	}
	stroke.Dashes, stroke.DashOffset = slices.Clone(stroke.Dashes), stroke.DashOffset*scale
	period := 0.0
	for i := range stroke.Dashes {
		stroke.Dashes[i] *= scale
		period += stroke.Dashes[i]
	}
	if stroke.DashOffset = math.Mod(stroke.DashOffset, period); stroke.DashOffset < 0 {
		stroke.DashOffset += period
	}
	r.consumeSegments(e, int(min((1+length/period)*float64(len(stroke.Dashes)), limits.MaxSVGSegments+1)))
}
