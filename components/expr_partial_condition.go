package components

import (
	"slices"

	"github.com/expr-lang/expr/ast"
)

// IsFalseWithout reports whether the condition is false whatever the values of the locals for which isUnbound is true.
func (e *Expr) IsFalseWithout(scope Scope, isUnbound func(name string) bool) bool {
	var evaluatesTo func(node ast.Node, expected bool) bool
	evaluatesTo = func(node ast.Node, expected bool) bool {
		switch n := node.(type) {
		case *ast.UnaryNode:
			if n.Operator == "!" || n.Operator == "not" {
				return evaluatesTo(n.Node, !expected)
			}
		case *ast.BinaryNode:
			if isOr := n.Operator == "||" || n.Operator == "or"; isOr || n.Operator == "&&" || n.Operator == "and" {
				if isOr == expected { // One operand determines the result.
					return evaluatesTo(n.Left, expected) || evaluatesTo(n.Right, expected)
				}
				return evaluatesTo(n.Left, expected) && evaluatesTo(n.Right, expected)
			}
		}
		readsUnbound := ast.Find(node, func(child ast.Node) bool {
			identifier, ok := child.(*ast.IdentifierNode)
			return ok && isUnbound(identifier.Value)
		}) != nil
		if readsUnbound {
			return false
		}
		c := compiler{source: &e.source}
		operand := c.compileNode(node)
		r := evaluation{source: &e.source, scope: scope, isInCondition: true}
		actual := r.evalCondition(operand)
		r.consumePassSteps(r.stepCount)
		return r.err == nil && actual == expected
	}
	if slices.ContainsFunc(e.Locals(), isUnbound) {
		return evaluatesTo(e.tree, false)
	}
	isTrue, diagnostic := e.EvalCondition(scope)
	return !isTrue && diagnostic == nil
}
