package components

import (
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// applyOverrides applies the one variant that source defines, and reports whether loading can continue.
func (g *Game) applyOverrides(source *diag.Source, base *tomltree.Node) bool {
	overrides, diagnostic := tomltree.Parse(source)
	if g.diagnostics.AddDiagnostics(diagnostic); diagnostic != nil {
		return false
	}
	g.root = tomltree.Overlay(g.root, overrides)
	return g.applyVariant(overrides.Get("variants").Keys()[0], base)
}
