package components

import (
	"slices"

	"punchboard/components/markup"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A Loop is the evaluated `each` setting: the entries to bind to `it`, and their shared CompileScope. Without `each`, it has one
// blank entry.
type Loop struct {
	CompileScope CompileScope
	Entries      []Value
}

// ReadLoop evaluates the `each` setting n, which may be nil.
func (e *Evaluator) ReadLoop(n *tomltree.Node) (Loop, *diag.Diagnostic) {
	if n == nil {
		return Loop{Entries: []Value{{}}}, nil
	}
	entries, diagnostic := e.EvalList(n)
	loop := Loop{CompileScope{Locals: []string{"it", "n"}}, entries}
	if c := e.Game.collections[n.Text()]; c != nil {
		loop.CompileScope.Collection = c.getItemCollection()
	} else if len(entries) > 0 && entries[0].Item() != nil {
		collection := entries[0].Item().Collection
		if !slices.ContainsFunc(entries, func(v Value) bool { return v.Item() == nil || v.Item().Collection != collection }) {
			loop.CompileScope.Collection = collection
		}
	}
	return loop, diagnostic
}

// GetScope returns the Scope for entry i.
func (l Loop) GetScope(i int) Scope {
	return Scope{Item: l.Entries[i].Item()}.WithLocal("it", l.Entries[i]).WithLocal("n", NumberValue(float64(i+1)))
}

// CompilePlainText returns a function that interpolates n's text and strips markup. Icons are replaced by their names.
func (e *Evaluator) CompilePlainText(n *tomltree.Node, compileScope CompileScope) (func(Scope) (string, *diag.Diagnostic), *diag.Diagnostic) {
	interpolated, diagnostic := e.CompileString(n.Text(), n, compileScope)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return func(scope Scope) (text string, diagnostic *diag.Diagnostic) {
		spans, diagnostic := interpolated.EvalSpans(scope)
		for _, span := range markup.StripTags(spans, e.Game.StyleTree().Keys()) {
			text += span.Text + span.Icon
		}
		return text, diagnostic
	}, nil
}
