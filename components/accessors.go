package components

import (
	"cmp"

	"punchboard/components/config"
	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// Config returns the typed keys of the table or component.
func (c *Collection) Config() config.Collection { return config.Decode[config.Collection](c.node) }

// Config returns the typed keys of the die.
func (d *Die) Config() config.Die { return config.Decode[config.Die](d.node) }

// TitleLocation returns the location of the title key's value, or of the collection if it has none.
func (c *Collection) TitleLocation() diag.Location { return cmp.Or(c.node.Get("title"), c.node) }

// HeaderOptions returns the header_row and columns keys of the collection's spreadsheet.
func (c *Collection) HeaderOptions() (spreadsheet.HeaderOptions, *diag.Diagnostic) {
	return spreadsheet.ReadHeaderOptions(c.node)
}

// CompileText is Plain for a typed value.
func (e *Evaluator) CompileText(text config.Text, compileScope CompileScope) (func(Scope) (string, *diag.Diagnostic), *diag.Diagnostic) {
	return e.CompilePlainText(getSourceNode(text.Origin), compileScope)
}

// CompileLoop is Each for the typed value of an `each` key.
func (e *Evaluator) CompileLoop(each config.Origin) (Loop, *diag.Diagnostic) {
	return e.ReadLoop(getSourceNode(each))
}

// getSourceNode returns the node that is origin's location. Package config has no accessor for it, so that its callers can't traverse the tree.
func getSourceNode(origin config.Origin) *tomltree.Node {
	node, _ := origin.Location().(*tomltree.Node)
	return node
}

// FindGlossary returns the table that [text] keywords names, or nil.
func (g *Game) FindGlossary() *Collection {
	return g.collections[g.root.Get("text").Get("keywords").Text()]
}

// The accessors below return the raw trees that package layout compiles. All other callers use Config.

// TemplateTree returns [templates].
func (g *Game) TemplateTree() *tomltree.Node { return g.root.Get("templates") }

// ColorTree returns [colors].
func (g *Game) ColorTree() *tomltree.Node { return g.root.Get("colors") }

// ValueTree returns the [values] table, unevaluated.
func (g *Game) ValueTree() *tomltree.Node { return g.root.Get("values") }

// RulebookTree returns [rulebook].
func (g *Game) RulebookTree() *tomltree.Node { return g.root.Get("rulebook") }

// VariantTree returns [variants], whose layers and components can reference templates.
func (g *Game) VariantTree() *tomltree.Node { return g.root.Get("variants") }

// PieceTree returns the component's table, for its piece keys.
func (c *Collection) PieceTree() *tomltree.Node { return c.node }
