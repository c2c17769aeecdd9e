package svgin

import (
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A drawResult holds an element's nodes and its SVG object bounding box.
type drawResult struct {
	nodes []scene.Node
	box   scene.Rect
}

func (d *drawResult) appendResult(other drawResult) {
	d.nodes, d.box = append(d.nodes, other.nodes...), d.box.Union(other.box)
}

func (d drawResult) applyTransform(m scene.Matrix) drawResult {
	if m == scene.Identity {
		return d
	}
	if !isValidTransform(m) {
		return drawResult{}
	}
	return drawResult{wrapInGroup(scene.Group{Transform: m}, d.nodes), m.MapRect(d.box)}
}

func wrapInGroup(group scene.Group, children []scene.Node) []scene.Node {
	if len(children) == 0 {
		return nil
	}
	group.Children = children
	return []scene.Node{&group}
}

// withTransform returns a copy of s for content transformed by m.
func (s *style) withTransform(m scene.Matrix) *style {
	inner := *s
	inner.toRoot = m.Then(s.toRoot)
	return &inner
}

// forContentOf returns the style for the content of e. A filter on e can move content from outside the page onto it.
func (s *style) forContentOf(e *element) *style {
	if !hasFilter(e) || s.page.visible.Empty() {
		return s
	}
	inner := *s
	inner.page.visible = s.page.visible.Inset(-s.page.side / 2)
	return &inner
}

func (r *reader) drawChildren(e *element, s *style) (result drawResult) {
	for _, child := range e.children {
		result.appendResult(r.drawElement(child, s, nil))
	}
	return result
}

// drawElement draws e in its parent's coordinate system. use is the referencing <use>, or nil.
func (r *reader) drawElement(e *element, parent *style, use *element) drawResult {
	if !r.consumeBudget(e, 1, e.drawCost) || !r.isDrawn(e, use) {
		return drawResult{}
	}
	if parent.isClipPath && (e.name == "g" || e.name == "switch" || e.name == "symbol") && !e.doc.isFromInkscape {
		r.reportOnce(e, diag.Warnf(diag.CodeSVGInvalid, e, "this clip contains a <%s>, which Punchboard draws but browsers ignore", e.name).
			WithHint("check how the image looks, or ungroup the shapes of the clip"))
	}
	s := r.computeStyle(e, parent)
	m := r.computeLocalTransform(e, s)
	if s.toRoot = m.Then(s.toRoot); !isValidTransform(s.toRoot) {
		return drawResult{}
	}
	siblingDepth := r.filterDepth
	r.filterDepth = 0
	defer func() { r.filterDepth = max(r.filterDepth, siblingDepth) }()
	return r.applyEffects(e, s, r.drawContent(e, s.forContentOf(e), use)).applyTransform(m)
}

func (r *reader) isDrawn(e, use *element) bool {
	if e.attrs["display"] == "none" || !passesConditions(e) {
		return false
	}
	switch e.name {
	case "g", "a", "svg", "switch", "use":
		return true
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "image":
		for _, child := range e.children {
			if r.consumeBudget(e, 0, stepCost) && isAnimation(child) {
				r.warnAnimation(child)
			}
		}
		return true
	case "symbol":
		return use != nil
	case "flowRoot":
		return r.hasText(e)
	case "foreignObject":
		if len(e.children) > 0 {
			r.reportUnsupported(e, "HTML in a <foreignObject>", "export its text as outlines, or "+pngHint)
		}
	default:
		if isAnimation(e) {
			r.warnAnimation(e)
		}
	}
	return false
}

func isAnimation(e *element) bool { return e.name == "set" || strings.HasPrefix(e.name, "animate") }

// passesConditions evaluates conditional attributes for language "en" with no extensions.
func passesConditions(e *element) bool {
	if _, isRequired := e.attrs["requiredExtensions"]; isRequired || strings.HasSuffix(e.attrs["requiredFeatures"], "#Extensibility") {
		return false
	}
	languages, hasLanguages := e.attrs["systemLanguage"]
	for language := range strings.SplitSeq(languages, ",") {
		if primary, _, _ := strings.Cut(strings.TrimSpace(language), "-"); primary == "en" {
			return true
		}
	}
	return !hasLanguages
}

func (r *reader) drawContent(e *element, s *style, use *element) drawResult {
	switch e.name {
	case "g", "a":
		return r.drawChildren(e, s)
	case "switch":
		for _, child := range e.children {
			if r.consumeBudget(child, 1, child.drawCost) && passesConditions(child) && child.name != "metadata" && child.name != "title" && child.name != "desc" {
				return r.drawElement(child, s, nil)
			}
		}
		return drawResult{}
	case "svg", "symbol":
		return r.drawNestedViewport(e, s, use)
	case "use":
		return r.drawUse(e, s)
	case "text", "flowRoot":
		return r.drawText(e, s)
	case "image":
		return r.drawImage(e, s)
	}
	return r.drawShape(e, s)
}

func (r *reader) drawUse(e *element, s *style) drawResult {
	original := r.findElement(e, e.attrs["href"])
	if original == nil {
		r.warnDanglingReference(e, e.attrs["href"])
		return drawResult{}
	}
	if !r.enterReference(e, original) {
		return drawResult{}
	}
	defer r.leaveReference(original)
	s.context = &paintContext{style: s}
	content := r.drawElement(original, s, e)
	if s.context.needsBox { // the box of a <use> is known only after drawing it
		s.context.box = content.box
		content = r.drawElement(original, s, e)
	}
	return content
}

var originKeywords = strings.NewReplacer("left", "0%", "top", "0%", "center", "50%", "right", "100%", "bottom", "100%")

// readTransformAboutOrigin reads the transform attribute name, and applies e's transform-origin. Percentages are relative to
// s.viewport.
func (r *reader) readTransformAboutOrigin(e *element, name string, s *style) scene.Matrix {
	m := r.readTransformAttribute(e, name)
	if box := e.attrs["transform-box"]; m != scene.Identity && box != "" && box != "view-box" {
		r.reportUnsupported(e, "transform-box", "save it again as plain SVG, or "+pngHint)
	} else if content := strings.Fields(e.attrs["transform-origin"]); len(content) > 0 {
		content = append(content, "center")
		if content[0] == "top" || content[0] == "bottom" || content[1] == "left" || content[1] == "right" {
			content[0], content[1] = content[1], content[0]
		}
		x, _ := readLength(originKeywords.Replace(content[0]), s.viewport.W, s.fontSize)
		y, _ := readLength(originKeywords.Replace(content[1]), s.viewport.H, s.fontSize)
		m = scene.Translate(-x, -y).Then(m).Then(scene.Translate(x, y))
	}
	return m
}

// computeLocalTransform includes a <use>'s x and y, because they also translate its clip and mask.
func (r *reader) computeLocalTransform(e *element, s *style) scene.Matrix {
	m := r.readTransformAboutOrigin(e, "transform", s)
	if e.name == "use" {
		offset := r.readPoint(e, "x", "y", s)
		m = scene.Translate(offset.X, offset.Y).Then(m)
	}
	return m
}
