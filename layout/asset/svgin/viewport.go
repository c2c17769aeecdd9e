package svgin

import (
	"cmp"
	"strings"

	"punchboard/internal/scene"
)

// drawSymbol draws the whole document as a symbol spanning (0, 0) to its size.
func (r *reader) drawSymbol(root *element, current scene.Color) (*scene.Symbol, scene.Size) {
	r.currentColor = current
	content := r.drawFragment(root, r.fragmentID)
	return scene.NewSymbol(content.nodes...), content.box.Size()
}

// drawDocument returns the content of root, with its page as the box.
func (r *reader) drawDocument(root *element) drawResult {
	viewportRect := r.readIntrinsicSize(root).Rect()
	s := r.computeStyle(root, newInitialStyle(viewportRect.Size()))
	s.page = page{side: max(viewportRect.W, viewportRect.H), visible: viewportRect}
	var content drawResult
	if viewportRect.Empty() { // without an intrinsic size, use the content bounds
		s.viewport = scene.Size{W: cmp.Or(viewportRect.W, 100), H: cmp.Or(viewportRect.H, 100)}
		content = r.drawChildren(root, s)
		ink := scene.ComputeBounds(content.nodes)
		content, viewportRect = content.applyTransform(scene.Translate(-ink.X, -ink.Y)), ink.Size().Rect()
	} else {
		content = r.drawViewport(root, s.forContentOf(root), viewportRect, false)
	}
	if root.attrs["display"] == "none" {
		return drawResult{box: viewportRect}
	}
	center := viewportRect.Center()
	rotation := scene.Translate(-center.X, -center.Y).Then(r.readTransformAttribute(root, "transform")).Then(scene.Translate(center.X, center.Y))
	content = r.applyEffects(root, s, content).applyTransform(rotation)
	nodes := clipToRect(viewportRect, content.nodes)
	if background, ok := readColor(cmp.Or(root.attrs["background-color"], root.attrs["background"])); ok && background.A > 0 {
		r.colorUsage.recordColor(background)
		nodes = append([]scene.Node{scene.NewFilledShape(viewportRect.Path(), background)}, nodes...)
	}
	content.nodes, content.box = r.isolateBlending(nodes), viewportRect
	return content
}

func (r *reader) readIntrinsicSize(root *element) scene.Size {
	s := newInitialStyle(scene.Size{})
	size := scene.Size{W: r.readLengthAttribute(root, "width", "", 0, s), H: r.readLengthAttribute(root, "height", "", 0, s)}
	for _, name := range []string{"width", "height"} {
		if value, isLength := readLength(root.attrs[name], 1, 1); isLength && value <= 0 {
			r.warnInvalidValue(root, name, root.attrs[name])
		}
	}
	view, ok := r.readViewBox(root)
	switch {
	case !ok || size.W > 0 && size.H > 0:
		return size
	case size.W > 0:
		return scene.Size{W: size.W, H: size.W * view.H / view.W}
	case size.H > 0:
		return scene.Size{W: size.H * view.W / view.H, H: size.H}
	}
	return view.Size()
}

func (r *reader) readViewBox(e *element) (scene.Rect, bool) {
	text := e.attrs["viewBox"]
	if v, _ := readLengths(text, 0, 0); len(v) == 4 && v[2] > 0 && v[3] > 0 {
		return scene.Rect{X: v[0], Y: v[1], W: v[2], H: v[3]}, true
	}
	if text != "" {
		r.warnInvalidValue(e, "viewBox", text)
	}
	return scene.Rect{}, false
}

// fitViewBox maps view to viewportRect according to e's preserveAspectRatio.
func fitViewBox(e *element, view, viewportRect scene.Rect) scene.Matrix {
	aspectMode := e.attrs["preserveAspectRatio"]
	if strings.Contains(aspectMode, "none") {
		return scene.StretchRect(view, viewportRect)
	}
	scale := min(viewportRect.W/view.W, viewportRect.H/view.H)
	if strings.Contains(aspectMode, "slice") {
		scale = max(viewportRect.W/view.W, viewportRect.H/view.H)
	}
	align := func(axis string, freeSpace float64) float64 {
		if strings.Contains(aspectMode, axis+"Min") {
			return 0
		}
		if strings.Contains(aspectMode, axis+"Max") {
			return freeSpace
		}
		return freeSpace / 2
	}
	w, h := view.W*scale, view.H*scale
	return scene.StretchRect(view, scene.Rect{X: viewportRect.X + align("x", viewportRect.W-w), Y: viewportRect.Y + align("Y", viewportRect.H-h), W: w, H: h})
}

// computeViewTransform maps e's content to viewportRect, and returns the base size for percentages.
func (r *reader) computeViewTransform(e *element, viewportRect scene.Rect) (scene.Matrix, scene.Size) {
	if view, ok := r.readViewBox(e); ok {
		return fitViewBox(e, view, viewportRect), view.Size()
	}
	return scene.Translate(viewportRect.X, viewportRect.Y), viewportRect.Size()
}

func (r *reader) drawViewport(e *element, s *style, viewportRect scene.Rect, clip bool) drawResult {
	if viewportRect.Empty() {
		return drawResult{}
	}
	m, size := r.computeViewTransform(e, viewportRect)
	inner := s.withTransform(m)
	inner.viewport = size
	content := r.drawChildren(e, inner).applyTransform(m)
	if clip {
		content.nodes = clipToRect(viewportRect, content.nodes)
	}
	return content
}

func hidesOverflow(e *element) bool {
	return e.attrs["overflow"] != "visible" && e.attrs["overflow"] != "auto"
}

// drawNestedViewport draws an inner <svg> or a <symbol>. use, if non-nil, overrides the size.
func (r *reader) drawNestedViewport(e *element, s *style, use *element) drawResult {
	viewportRect := r.readRegion(e, "", "100%", s.viewport, s)
	if use != nil {
		useRegion := r.readRegion(use, "", "", s.viewport, s)
		viewportRect.W, viewportRect.H = cmp.Or(useRegion.W, viewportRect.W), cmp.Or(useRegion.H, viewportRect.H)
	}
	return r.drawViewport(e, s, viewportRect, hidesOverflow(e))
}

// clipToRect adds a clip only if nodes extend beyond viewportRect.
func clipToRect(viewportRect scene.Rect, nodes []scene.Node) []scene.Node {
	const epsilon = 1e-5
	if viewportRect.Inset(-epsilon * min(viewportRect.W, viewportRect.H)).ContainsRect(scene.ComputeBounds(nodes)) {
		return nodes
	}
	return wrapInGroup(scene.Group{Transform: scene.Identity, Clip: viewportRect.Path()}, nodes)
}
