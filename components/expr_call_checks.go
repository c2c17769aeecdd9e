package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

// oddsArguments are the indexes of the arguments that may be odds, by function. nil means every argument.
var oddsArguments = map[string][]int{
	"roll": {0}, "opposed": {0, 1}, "wins": {0, 1}, "combine": nil, "convert": {0}, "reroll": {0}, "chance": {0}, "outcomes": {0},
	"mean": {0}, "get": {0}, "map": {1}, "reduce": {1, 2}, "concat": nil,
}

// rejectOdds fails if v, the value of argument index, is odds and the function takes none there.
func (c callContext) rejectOdds(v Value, index int) Value {
	if indexes, ok := oddsArguments[c.site.name]; ok && (indexes == nil || slices.Contains(indexes, index)) {
		return v
	}
	return c.setError(newOddsArgumentError(c.site.name, c.getArgLocation(index)))
}

func newOddsArgumentError(functionName string, location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeTypeMismatch, location, "%s needs a single value here, and this is a set of odds", functionName).
		WithHint("odds give a number as in mean(attack) or chance(attack, # >= 7), and other odds as in convert(attack, min(#, 3)), where # is the result")
}

// containsOdds reports whether v is odds, or a list or table that contains odds. The caller must have consumed v's read steps.
func containsOdds(v Value) bool {
	if v.kind == List && v.payload.collection == nil || v.kind == Record {
		return slices.ContainsFunc(v.payload.list, containsOdds)
	}
	return v.kind == Odds
}

// consumeNonOddsReadSteps is consumeReadSteps for values that are compared or printed. It sets an error if one contains odds.
func (c callContext) consumeNonOddsReadSteps(values ...Value) bool {
	if c.consumeReadSteps(values...) && slices.ContainsFunc(values, containsOdds) {
		c.setError(newOddsArgumentError(c.site.name, c.site.location))
	}
	return c.err == nil
}

// checkPerEntryArgument rejects a per-entry argument that is constant, or whose # is bound ambiguously.
func (c *compiler) checkPerEntryArgument(name, parameter string, node ast.Node) *diag.Diagnostic {
	if predicate, ok := node.(*ast.PredicateNode); ok {
		node = predicate.Node
	}
	location, takesOutcome := c.toLocation(node.Location()), name == "chance" || name == "reroll"
	if slices.Contains([]string{"chance", "reroll", "convert", "hands"}, name) {
		for pointer := range findFreePointers(node) {
			if pointer.Name != "" {
				return diag.Errorf(diag.CodeInvalidArgument, c.toLocation(pointer.Location()), "#%s has no value inside %s", pointer.Name, name).
					WithHint("to use that of an outer list, name it first, as in let i = #" + pointer.Name + "; " + name + "(…)")
			}
		}
	}
	isCondition := strings.Contains(parameter, "#condition") && !takesOutcome
	switch n := node.(type) {
	case *ast.PointerNode:
		if takesOutcome && c.loopDepth > 0 {
			return diag.Errorf(diag.CodeExpressionAmbiguous, location, "inside %s, # is each outcome, and not the entry of the outer list", name).
				WithHint("name the entry first, as in let n = #; " + name + "(harvest, n)")
		}
	case *ast.IntegerNode, *ast.FloatNode, *ast.StringNode:
		if isCondition {
			return diag.Errorf(diag.CodeInvalidArgument, location, "%s needs a condition, and %s is the same for every entry", name, node).WithHint("write # == " + node.String())
		}
		if text, ok := n.(*ast.StringNode); ok && strings.Contains(parameter, "#key") {
			return diag.Errorf(diag.CodeInvalidArgument, location, "%s needs a key for each entry, and %s is the same for every entry", name, node).WithHint("write ." + FieldName(text.Value))
		}
	case *ast.ArrayNode:
		if isCondition {
			return diag.Errorf(diag.CodeTypeMismatch, location, "%s needs a condition, and this is a list", name).WithHint("write # in " + node.String())
		}
	}
	return nil
}

// splitCall returns the name and arguments of a call, or "" for any other node.
func splitCall(node ast.Node) (name string, args []ast.Node) {
	switch n := node.(type) {
	case *ast.CallNode:
		return n.Callee.String(), n.Arguments
	case *ast.BuiltinNode:
		return n.Name, n.Arguments
	}
	return "", nil
}

// findFreePointers returns each # of a per-entry argument that no call inside it rebinds.
func findFreePointers(argument ast.Node) map[*ast.PointerNode]bool {
	pointers := map[*ast.PointerNode]bool{}
	visitNodes(argument, func(node ast.Node) {
		if pointer, ok := node.(*ast.PointerNode); ok {
			pointers[pointer] = true
		}
		name, args := splitCall(node)
		for index, parameter := range functions[name].listParameters() {
			if index < len(args) && strings.Contains(parameter, "#") {
				visitNodes(args[index], func(inner ast.Node) {
					if pointer, ok := inner.(*ast.PointerNode); ok {
						delete(pointers, pointer)
					}
				})
			}
		}
	})
	return pointers
}

// visitNodes calls visit for every node under root, children first.
func visitNodes(root ast.Node, visit func(ast.Node)) {
	ast.Find(root, func(node ast.Node) bool { visit(node); return false })
}
