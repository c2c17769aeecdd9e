package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

// listAlternativeFields returns the columns that node selects among using only item-independent conditions, as in french ?
// text_fr : text. It returns nil for any other expression.
func listAlternativeFields(node ast.Node, compileScope CompileScope) []*Field {
	getField := func(node ast.Node) *Field {
		if name, ok := node.(*ast.IdentifierNode); ok && compileScope.Collection != nil && !slices.Contains(compileScope.Locals, name.Value) {
			return compileScope.Collection.GetField(name.Value)
		}
		return nil
	}
	variesByItem := func(node ast.Node) bool {
		name, ok := node.(*ast.IdentifierNode)
		return ok && (getField(node) != nil || slices.Contains(slices.Concat(compileScope.Locals, compileScope.Keys, []string{"item", "id", "name", "count"}), name.Value))
	}
	var fields []*Field
	for {
		choice, ok := node.(*ast.ConditionalNode)
		if !ok {
			break
		}
		if getField(choice.Exp1) == nil || ast.Find(choice.Cond, variesByItem) != nil {
			return nil
		}
		fields, node = append(fields, getField(choice.Exp1)), choice.Exp2
	}
	if fields == nil || getField(node) == nil {
		return nil
	}
	return append(fields, getField(node))
}

// CheckAlternatives returns a warning for each placeholder that selects a blank column, such as text_fr, while an alternative
// column is non-blank.
func (p *InterpolatedString) CheckAlternatives(scope Scope) (warnings []*diag.Diagnostic) {
	for _, placeholder := range p.placeholders {
		if placeholder.alternatives == nil || scope.Item == nil || scope.Item.Collection != placeholder.expr.compileScope.Collection {
			continue
		}
		item := scope.Item
		v, diagnostic := placeholder.expr.EvalValue(scope)
		if diagnostic != nil || !v.IsBlank() { // EvalSpans reports diagnostic.
			continue
		}
		selected := slices.IndexFunc(placeholder.alternatives, func(field *Field) bool {
			return item.getCell(field).IsBlank() && item.getCell(field).location == v.location
		})
		if selected < 0 {
			continue
		}
		blank := placeholder.alternatives[selected]
		// A column whose name contains the blank column's name (advanced_text for text) overrides it, so the blank is intentional.
		filled := slices.IndexFunc(placeholder.alternatives, func(field *Field) bool {
			return !item.getCell(field).IsBlank() && !strings.Contains(field.Name, blank.Name)
		})
		if filled >= 0 {
			other := placeholder.alternatives[filled]
			warnings = append(warnings, diag.Warnf(diag.CodeMissingText, item.getValueLocation(v), "column %q is blank, so nothing prints for the text in column %q", blank.Header, other.Header).
				WithHint("fill in the cell, or write ("+blank.Name+" ?? "+other.Name+") in the template to print the other column"))
		}
	}
	return warnings
}
