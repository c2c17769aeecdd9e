package layout

import (
	"punchboard/components"
	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// DrawDiagram draws the template name at its declared size, for a rulebook. It returns nil after an error.
func (e *Engine) DrawDiagram(name string, location diag.Location) *Thumbnail {
	t, intrinsicSize := e.compileSizedTemplate(name, location, scene.Size{})
	if t == nil {
		return nil
	}
	return &Thumbnail{Size: intrinsicSize, Symbol: scene.NewSymbol(e.drawStandalone(t, intrinsicSize, 0)...)}
}

// DrawBackdrop draws the template name across the top of page, or over all of it if isFullPage, including bleed. It draws at the
// declared width and scales to the page width. It returns nil after an error.
func (e *Engine) DrawBackdrop(name string, location diag.Location, page scene.Size, bleed float64, isFullPage bool) *Thumbnail {
	t, intrinsicSize := e.compileSizedTemplate(name, location, scene.Size{W: 210, H: 60})
	if t == nil {
		return nil
	}
	scale := page.W / intrinsicSize.W
	if isFullPage || intrinsicSize.H*scale > page.H {
		intrinsicSize.H = page.H / scale
	}
	clipRect := intrinsicSize.Rect().Inset(-bleed / scale)
	if !isFullPage {
		clipRect.H -= bleed / scale
	}
	group := &scene.Group{Transform: scene.Scale(scale, scale), Clip: clipRect.Path(), Children: e.drawStandalone(t, intrinsicSize, bleed/scale)}
	return &Thumbnail{Size: scene.Size{W: page.W, H: intrinsicSize.H * scale}, Symbol: scene.NewSymbol(group)}
}

// compileSizedTemplate compiles a template without an item in scope. If fallback is zero, the size key is required.
func (e *Engine) compileSizedTemplate(name string, location diag.Location, fallback scene.Size) (t *template, intrinsicSize scene.Size) {
	var diagnostic *diag.Diagnostic
	e.runCompiler(components.CompileScope{}, func(c *compiler) { t, diagnostic = c.getTemplate(name, location) })
	switch intrinsicSize = fallback; {
	case diagnostic != nil:
	case t.node.Get("size") != nil:
		intrinsicSize, diagnostic = e.resolveTemplateSize(t.node.Get("size"))
	case fallback == scene.Size{}:
		diagnostic = diag.Errorf(diag.CodeMissingKey, location, "the template %q needs a size to be drawn here", name).WithHint("give it one, such as size = [120, 60]")
	}
	if e.diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
		return nil, intrinsicSize
	}
	return t, intrinsicSize
}

// resolveTemplateSize parses a size key. The value, or its width and height, may contain {…}.
func (e *Engine) resolveTemplateSize(n *tomltree.Node) (intrinsicSize scene.Size, diagnostic *diag.Diagnostic) {
	resolveSize := func(n *tomltree.Node) (w, h float64, diagnostic *diag.Diagnostic) {
		if !hasInterpolation(n) {
			return size.Parse(n, "rect")
		}
		interpolated, diagnostic := e.Evaluator.CompileString(n.Text(), n, components.CompileScope{})
		if diagnostic != nil {
			return 0, 0, diagnostic
		}
		value, diagnostic := interpolated.EvalValue(components.Scope{})
		if diagnostic != nil {
			return 0, 0, diagnostic
		}
		return size.ParseText(value.Text(), n, "rect")
	}
	if dimensions := n.Items(); len(dimensions) != 2 {
		intrinsicSize.W, intrinsicSize.H, diagnostic = resolveSize(n)
	} else if intrinsicSize.W, _, diagnostic = resolveSize(dimensions[0]); diagnostic == nil {
		_, intrinsicSize.H, diagnostic = resolveSize(dimensions[1])
	}
	return intrinsicSize, diagnostic
}

func (e *Engine) drawStandalone(t *template, intrinsicSize scene.Size, bleed float64) []scene.Node {
	p := e.newFaceRenderer()
	face := p.renderTemplateFace(newSurface(intrinsicSize.Rect(), outlineShape{}, bleed, 0), t, components.Scope{})
	e.reportGrouped(p.pendingDiagnostics)
	return face.Nodes
}
