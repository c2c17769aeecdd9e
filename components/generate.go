package components

import (
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// generateItems adds an item for each element of the Cartesian product of axes. The last axis varies fastest.
func (c *Collection) generateItems(axes *tomltree.Node) {
	if len(axes.Keys()) == 0 || c.HasError {
		return
	}
	var fields []*Field
	var axisValues [][]Value
	combinationCount := 1
	for _, name := range axes.Keys() {
		entries, diagnostic := c.game.evaluator.EvalList(axes.Get(name))
		if diagnostic != nil {
			c.setError(diagnostic)
			return
		}
		if combinationCount *= len(entries); combinationCount > limits.MaxRows {
			c.setError(diag.Errorf(diag.CodeLimitExceeded, axes.KeyLocation(name), "this makes more than %d items, which is the limit", limits.MaxRows))
			return
		}
		fields, axisValues = append(fields, c.getOrAddField(name)), append(axisValues, entries)
	}
	for n := 0; n < combinationCount && !c.HasError; n++ {
		item, nameParts := c.newItem(axes), []string(nil)
		for axis, rest := len(fields)-1, n; axis >= 0; axis-- {
			entry := axisValues[axis][rest%len(axisValues[axis])]
			rest /= len(axisValues[axis])
			item.setCell(fields[axis], entry)
			if namePart := entry.Text(); namePart != "" {
				nameParts = append(nameParts, namePart)
			}
		}
		slices.Reverse(nameParts)
		item.name = strings.Join(nameParts, " ")
		item.generatedFields = fields
	}
}

// EvalList evaluates n, which is a list or an expression that returns one.
func (e *Evaluator) EvalList(n *tomltree.Node) ([]Value, *diag.Diagnostic) {
	if n.Kind() != tomltree.String {
		v := e.interpolateNode(n)
		return v.List(), v.getError()
	}
	if c := e.Game.collections[n.Text()]; c != nil { // A collection name need not be a valid identifier.
		rows := c.getListValue()
		return rows.List(), rows.getError()
	}
	expr, diagnostic := e.CompileExpr(n.Text(), n, CompileScope{})
	if diagnostic != nil {
		return nil, diagnostic
	}
	v, diagnostic := expr.EvalValue(Scope{})
	if diagnostic == nil && v.kind != List && v.kind != Blank {
		diagnostic = diag.Errorf(diag.CodeTypeMismatch, n, "a list is needed here, and this is %s", v.Describe()).WithHint(`give a table's name, a list in square brackets, or a range such as "1..6"`)
	}
	return v.List(), diagnostic
}
