package svgin

import (
	"cmp"
	"strings"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout/asset/tint"
)

// applyEffects applies an element's filter, clip, mask, opacity and blend mode, in that order.
func (r *reader) applyEffects(e *element, s *style, content drawResult) drawResult {
	mode := scene.BlendNormal
	if !s.isClipPath {
		content, mode = r.applyFilter(e, s, content)
	}
	if len(content.nodes) == 0 {
		return content
	}
	if e.attrs["isolation"] == "isolate" || strings.Contains(e.attrs["clip-path"]+e.attrs["mask"], "(") {
		content.nodes = r.isolateBlending(content.nodes)
	}
	content.nodes = r.applyClipPath(e, s, content)
	if s.isClipPath {
		return content
	}
	content = r.applyMask(e, s, content)
	content.nodes = applyOpacity(content.nodes, r.readFractionAttribute(e, "opacity", 1))
	if mode = cmp.Or(r.readBlendMode(e), mode); mode != scene.BlendNormal {
		content.nodes, r.usesBlending = wrapInGroup(scene.Group{Transform: scene.Identity, Blend: mode}, content.nodes), true
	}
	return content
}

func (r *reader) readBlendMode(e *element) scene.BlendMode {
	name := strings.ToLower(e.attrs["mix-blend-mode"])
	mode, ok := scene.ParseBlendMode(name)
	switch {
	case strings.HasPrefix(name, "plus-"):
		r.reportUnsupported(e, "the blend mode "+quoteTruncated(name), "choose Screen or Multiply, or "+pngHint)
	case !ok && name != "" && name != "passthrough" && name != "pass-through":
		r.warnInvalidValue(e, "mix-blend-mode", name)
	}
	return mode
}

// isolateBlending keeps the blend modes in nodes from seeing what lies under them.
func (r *reader) isolateBlending(nodes []scene.Node) []scene.Node {
	if r.usesBlending && scene.BlendsWithBackdrop(nodes...) {
		return wrapInGroup(scene.Group{Transform: scene.Identity, IsIsolated: true}, nodes)
	}
	return nodes
}

// readEffectRegion returns the region of a <mask> or <filter>, for an element with bounding box box.
func (r *reader) readEffectRegion(e *element, unitsAttribute string, box scene.Rect, s *style) scene.Rect {
	if e.attrs[unitsAttribute] == "userSpaceOnUse" {
		return r.readRegion(e, "-10%", "120%", s.viewport, s)
	}
	fractions := r.readRegion(e, "-10%", "120%", scene.UnitRect.Size(), s)
	if fractions.Empty() {
		return scene.Rect{}
	}
	return scene.StretchRect(scene.UnitRect, box).MapRect(fractions)
}

// applyOpacity multiplies a single paint's alpha if possible, which is much cheaper than a transparency group.
func applyOpacity(nodes []scene.Node, opacity float64) []scene.Node {
	if opacity >= 1 || len(nodes) == 0 {
		return nodes
	}
	if opacity <= 0 {
		return nil
	}
	if shape, ok := nodes[0].(*scene.Shape); ok && len(nodes) == 1 && (shape.Stroke == nil || shape.Fill.IsNone()) {
		paint := &shape.Fill
		if shape.Stroke != nil {
			paint = &shape.Stroke.Paint
		}
		if paint.Color = paint.Color.MultiplyAlpha(opacity); paint.Gradient != nil {
			for i, stop := range paint.Gradient.Stops {
				paint.Gradient.Stops[i].Color = stop.Color.MultiplyAlpha(opacity)
			}
		}
		return nodes
	}
	return wrapInGroup(scene.Group{Transform: scene.Identity, Transparency: 1 - opacity}, nodes)
}

// applyMask applies the mask of e, and then that mask's own mask.
func (r *reader) applyMask(e *element, s *style, content drawResult) drawResult {
	mask := r.resolveReference(e, "mask", "mask")
	if mask == nil || !r.enterReference(e, mask) {
		return content
	}
	defer r.leaveReference(mask)
	defer func(visible colorUsage) { r.colorUsage = visible }(r.colorUsage)
	area, m := r.readEffectRegion(mask, "maskUnits", content.box, s), scene.Identity
	if mask.attrs["maskContentUnits"] == "objectBoundingBox" {
		m = scene.StretchRect(scene.UnitRect, content.box)
	}
	maskNodes := r.drawChildren(mask, r.computeDocumentStyle(mask, s).withTransform(m)).applyTransform(m).nodes
	if len(maskNodes) == 0 || area.Empty() {
		return drawResult{box: content.box}
	}
	if mask.attrs["mask-type"] == "alpha" {
		maskNodes = tint.RecolorNodes(maskNodes, scene.White)
	} else if mask.attrs["color-interpolation"] == "linearRGB" {
		r.warnInvalidValue(mask, "color-interpolation", "linearRGB")
	}
	// Figma exports clips as masks of one white shape. A clip stays vector in every PDF version.
	if shape, ok := maskNodes[0].(*scene.Shape); ok && len(maskNodes) == 1 && shape.Stroke == nil && shape.Fill == scene.NewSolidPaint(scene.White) {
		content.nodes = clipToRect(area, r.clipToShapes(maskNodes, content.nodes))
	} else {
		maskGroup := scene.NewTransformGroup(scene.Identity, clipToRect(area, r.isolateBlending(maskNodes))...)
		content.nodes = wrapInGroup(scene.Group{Transform: scene.Identity, Mask: maskGroup}, content.nodes)
	}
	return r.applyMask(mask, s, content)
}

func (r *reader) applyClipPath(e *element, s *style, content drawResult) []scene.Node {
	clip := r.resolveReference(e, "clip-path", "clipPath")
	if clip == nil || !r.enterReference(e, clip) {
		return content.nodes
	}
	defer r.leaveReference(clip)
	m := r.readTransformAboutOrigin(clip, "transform", s)
	if clip.attrs["clipPathUnits"] == "objectBoundingBox" {
		m = scene.StretchRect(scene.UnitRect, content.box).Then(m)
	}
	inner := r.computeDocumentStyle(clip, s).withTransform(m)
	inner.isClipPath = true
	content.nodes = r.clipToShapes(r.drawChildren(clip, inner).applyTransform(m).nodes, content.nodes)
	return r.applyClipPath(clip, s, content)
}

// clipToShapes restricts nodes to the white shapes, with a clip path if they merge into one path and otherwise with a mask.
func (r *reader) clipToShapes(shapes, nodes []scene.Node) []scene.Node {
	const maxSegmentCount = 1000 // merging takes superlinear time
	var parts []*scene.Shape
	plain := collectShapes(shapes, scene.Identity, &parts)
	segments := 0
	for _, part := range parts {
		segments += part.Path.Len()
	}
	group := scene.Group{Transform: scene.Identity}
	switch {
	case len(shapes) == 0:
		return nil
	case plain && len(parts) == 1 && !parts[0].EvenOdd:
		group.Clip = parts[0].Path
	case plain && segments <= maxSegmentCount && r.mergeCost+segments*segments <= 20*maxSegmentCount*maxSegmentCount:
		r.mergeCost += max(segments, 50) * max(segments, 50)
		group.Clip = mergeShapes(parts)
	}
	if group.Clip == nil {
		group.Mask = scene.NewTransformGroup(scene.Identity, shapes...)
	}
	return wrapInGroup(group, nodes)
}

// collectShapes appends the transformed shapes to parts. It returns false if nodes contain anything else.
func collectShapes(nodes []scene.Node, m scene.Matrix, parts *[]*scene.Shape) bool {
	for _, node := range nodes {
		if shape, ok := node.(*scene.Shape); ok {
			*parts = append(*parts, &scene.Shape{Path: shape.Path.Transform(m), EvenOdd: shape.EvenOdd})
		} else if group, ok := node.(*scene.Group); !ok || group.Clip != nil || group.Mask != nil || !collectShapes(group.Children, group.Transform.Then(m), parts) {
			return false
		}
	}
	return true
}

// mergeShapes normalizes the winding of parts, so that the non-zero rule gives their union. It returns nil on failure.
func mergeShapes(parts []*scene.Shape) *scene.Path {
	workspace := scene.Rect{W: 200, H: 200} // geom's tolerances suit millimetres
	var builder scene.PathBuilder
	for _, part := range parts {
		if part.Path.Bounds().Empty() {
			continue
		}
		path := closeSubpaths(part.Path).Transform(scene.StretchRect(part.Path.Bounds(), workspace))
		var err error
		if part.EvenOdd {
			path, err = geom.ConvertToNonZero(path)
		} else {
			path, err = geom.Intersection(path, workspace.Inset(-1).Path())
		}
		if err != nil {
			return nil
		}
		builder.AppendPath(path.Transform(scene.StretchRect(workspace, part.Path.Bounds())))
	}
	return builder.Path()
}

func closeSubpaths(path *scene.Path) *scene.Path {
	return scene.Polygons(path.Flatten(max(path.Bounds().W, path.Bounds().H) / 20000))
}
