package layout

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// BuiltInNamesKey is the template key that binds the locals of the built-in designs.
const BuiltInNamesKey = "built_in_names"

// hasBuiltInNames reports whether the template that reference names, or one that it extends, sets BuiltInNamesKey.
func (e *Engine) hasBuiltInNames(reference *tomltree.Node) bool {
	for range limits.MaxNestingDepth {
		node := e.Game.TemplateTree().Get(reference.Text())
		if isSet, ok := node.Get(BuiltInNamesKey).Bool(); ok || node == nil {
			return isSet
		}
		reference = node.Get("extends")
	}
	return false
}

// A BuiltInCopy is the source of a game's template that draws the same as a built-in one.
type BuiltInCopy struct {
	Settings *tomltree.Node // without layers
	Layers   []*tomltree.Node

	engine     *Engine
	collection *components.Collection
	hasColor   bool               // a column supplies the tone
	scopes     []components.Scope // one for each use of the template
}

// CopyBuiltIn returns the built-in template called name as collection uses it, or nil if it doesn't.
func (e *Engine) CopyBuiltIn(collection *components.Collection, name string) *BuiltInCopy {
	if !strings.HasPrefix(name, builtInPrefix) || e.getTemplateNode(name) == nil {
		return nil
	}
	c, p := &BuiltInCopy{engine: e, collection: collection}, e.newTracingRenderer(nil)
	var roots []*traceRecord
	for _, item := range collection.Items {
		p.renderPiece(item)
		for _, root := range p.trace.roots {
			root.children = nil
		}
		roots, p.pendingDiagnostics = append(roots, p.trace.roots...), nil
		p.trace = &traceRecorder{byMarker: p.trace.byMarker}
		clear(p.trace.byMarker)
	}
	e.runCompiler(components.CompileScope{}, func(compiler *compiler) {
		c.Settings, c.Layers = compiler.resolveExtends(name, nil)
		for key, t := range e.templates {
			for _, root := range roots {
				if key.name == name && root.template == t {
					c.scopes, c.hasColor = append(c.scopes, root.scope), root.side.roles.Color != ""
				}
			}
		}
	})
	if c.Settings = c.Settings.RemoveKey("extends").RemoveKey("layers"); len(c.scopes) == 0 {
		return nil
	}
	return c
}

// InlineUse replaces a use layer with the only layer of the built-in template that it names. It returns other nodes unchanged.
func (c *BuiltInCopy) InlineUse(node *tomltree.Node) *tomltree.Node {
	if layers := loadBuiltInTemplates().Get(node.Get("use").Text()).Get("layers").Items(); len(layers) == 1 {
		return tomltree.Overlay(layers[0], node.RemoveKey("use"))
	}
	return node
}

// FoldConstant returns the value of key's interpolated string if it is the same on every piece, so that the editor can change it.
// It returns content, and any other string, unchanged.
func (c *BuiltInCopy) FoldConstant(key, text string) string {
	if !strings.Contains(text, "{") || slices.Contains([]string{"text", "image", "icon", "piece"}, key) {
		return text
	}
	scope := components.CompileScope{Collection: c.collection, Locals: slices.Concat(roleLocalNames, dieLocalNames, boxLocalNames, []string{"it", "n"})}
	interpolated, diagnostic := c.engine.Game.NewPrintEvaluator(&diag.List{}).CompileString(text, nil, scope)
	if diagnostic != nil || slices.ContainsFunc(interpolated.Locals(), func(name string) bool { return name == "it" || name == "n" || name == "tone" && c.hasColor }) {
		return text
	}
	var constant string
	for i, s := range c.scopes {
		value, diagnostic := interpolated.EvalValue(s)
		if diagnostic != nil || i > 0 && value.Text() != constant {
			return text
		}
		constant = value.Text()
	}
	return constant
}
