package layout

import (
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A sideTemplate is the template for one side of a component, either named or built in.
type sideTemplate struct {
	key     string // of the component
	named   *attr[*template]
	builtIn *template // or a template with BuiltInNamesKey
	roles   *roleBindings
	isSet   bool
}

// compileSide compiles d's key. If key is unset, it uses the built-in template named fallback.
func (c *compiler) compileSide(d *compiledComponent, key, fallback string) sideTemplate {
	n := d.PieceTree().Get(key)
	if n.Text() == "default" && c.getTemplateNode("default") == nil {
		if n = nil; fallback == "" {
			fallback = "back"
		}
	}
	name := builtInPrefix + fallback
	if c.hasBuiltInNames(n) {
		name = n.Text()
	} else if n != nil || fallback == "" {
		return sideTemplate{key: key, named: c.compileTemplateAttr(n), isSet: n != nil}
	}
	s := sideTemplate{key: key, roles: c.assignRoles(c.context.Collection), isSet: true}
	c.compileWithLocals(roleLocalNames, func() {
		var diagnostic *diag.Diagnostic
		s.builtIn, diagnostic = c.getTemplate(name, nil)
		if c.reportIfError(diagnostic) {
			s.roles.markColumnsPrinted(c.Evaluator, c.context.Collection, s.builtIn.dependencies.locals)
		}
	})
	return s
}

// resolveTemplate returns the template and its scope. The template is nil if this item has none.
func (s sideTemplate) resolveTemplate(p *faceRenderer, target *surface, scope components.Scope, box scene.Rect, outline outlineShape) (*template, components.Scope) {
	t := s.builtIn
	if t != nil {
		scope = s.roles.bindRoleLocals(p, target, scope, box, outline)
	} else {
		t = s.named.resolveOrDefault(p, scope, nil)
	}
	p.traceSide(s, t, scope)
	return t, scope
}

// renderSide draws the side over all of target. It returns nil if the side has no template.
func (s sideTemplate) renderSide(p *faceRenderer, target *surface, scope components.Scope) *scene.Face {
	t, scope := s.resolveTemplate(p, target, scope, target.box, target.outline)
	if t == nil {
		return nil
	}
	return p.renderTemplateFace(target, t, scope)
}

// reportMissingFront reports a front key that is empty or evaluates to blank.
func (p *faceRenderer) reportMissingFront(d *compiledComponent, scope components.Scope, front sideTemplate) {
	if front.named != nil && len(p.pendingDiagnostics) == 0 {
		p.reportIfError(diag.Errorf(diag.CodeMissingFace, scope.Item.Location, "this item has no front: %s is blank for it", d.PieceTree().Get("front").Text()))
	} else if d.PieceTree().Get("front").Text() == "" {
		p.reportIfError(diag.Errorf(diag.CodeInvalidValue, d.PieceTree().Get("front"), "front needs a template's name").WithHint("leave it out for the built-in design"))
	}
}

// renderBack deduplicates identical backs into one Face, so outputs store it once.
func (p *faceRenderer) renderBack(s sideTemplate, b *pieceGeometry, scope components.Scope) *scene.Face {
	face := s.renderSide(p, b.back, scope)
	if face == nil || p.isTracing() {
		return face
	}
	key := face.ComputeCacheKey()
	for i, digestByte := range b.back.outputDigest {
		key[i] ^= digestByte
	}
	return p.backs.Get(key, func() *scene.Face { return face })
}

func (e *Engine) usesBuiltIn(d *compiledComponent, key string) bool {
	return d.PieceTree().Get(key) == nil || d.PieceTree().Get(key).Text() == "default" || e.hasBuiltInNames(d.PieceTree().Get(key))
}
