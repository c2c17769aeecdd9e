package layout

import (
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// ReportUnused warns of templates that are never referenced. Call it after all layout is complete.
func (e *Engine) ReportUnused() {
	if e.Game.Variant != "" { // templates unused in a variant may be used by the base game
		return
	}
	templates := e.Game.TemplateTree()
	e.markReferencesUsed(e.Game.VariantTree())
	for _, name := range templates.Keys() {
		if !e.usedTemplates[name] {
			e.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeUnusedDefinition, templates.KeyLocation(name), "nothing uses the template %q", name).
				WithHint("name it as a component's front or back, or delete it"))
		}
	}
}

// MarkTemplateUsed marks the template name, if it exists, and all templates that it references as used.
func (e *Engine) MarkTemplateUsed(name string) {
	if t := e.Game.TemplateTree().Get(name); t != nil && !e.usedTemplates[name] {
		e.usedTemplates[name] = true
		e.markReferencesUsed(t)
	}
}

func (e *Engine) markReferencesUsed(n *tomltree.Node) {
	e.MarkTemplateUsed(n.Text())
	for _, item := range n.Items() {
		e.markReferencesUsed(item)
	}
	for _, key := range n.Keys() {
		e.markReferencesUsed(n.Get(key))
	}
}
