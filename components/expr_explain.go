package components

import (
	"math/big"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// ExplainFailure describes the operand values that made the expression false, as in "total(deck) is 18".
func (e *Expr) ExplainFailure(scope Scope) []string {
	x := explainer{e, scope}
	var reasons []string
	for _, reason := range x.explainNode(e.tree, false) {
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

type explainer struct {
	*Expr
	scope Scope
}

// evalNode evaluates node. If node is a call that returns false, reason may hold its explanation.
func (x explainer) evalNode(node ast.Node) (v Value, reason string) {
	c := compiler{source: &x.source}
	t := c.compileNode(node)
	r := evaluation{source: &x.source, scope: x.scope, explainedSite: c.lastSite}
	v = t.eval(&r)
	return v, r.failureReason
}

// explainNode describes the operands that made node evaluate to result.
func (x explainer) explainNode(node ast.Node, result bool) []string {
	switch n := node.(type) {
	case *ast.UnaryNode:
		if n.Operator == "!" || n.Operator == "not" {
			return x.explainNode(n.Node, !result)
		}
	case *ast.ConditionalNode:
		condition, _ := x.evalNode(n.Cond)
		if condition.IsTruthy() {
			return x.explainNode(n.Exp1, result)
		}
		return x.explainNode(n.Exp2, result)
	case *ast.VariableDeclaratorNode:
		v, _ := x.evalNode(n.Value)
		inner := &Expr{source: x.source}
		inner.compileScope.Locals = append(slices.Clip(inner.compileScope.Locals), n.Name)
		return explainer{inner, x.scope.WithLocal(n.Name, v)}.explainNode(n.Expr, result)
	case *ast.BinaryNode:
		if !slices.Contains([]string{"&&", "and", "||", "or"}, n.Operator) {
			return slices.Concat(x.describeOperand(n.Left), x.describeOperand(n.Right))
		}
		var reasons []string
		for _, operand := range []ast.Node{n.Left, n.Right} {
			if v, _ := x.evalNode(operand); v.IsTruthy() == result {
				reasons = append(reasons, x.explainNode(operand, result)...)
				if isOr := n.Operator == "||" || n.Operator == "or"; isOr == result {
					break
				}
			}
		}
		return reasons
	case *ast.BuiltinNode, *ast.CallNode:
		if _, reason := x.evalNode(node); reason != "" {
			return []string{reason}
		}
		return nil
	}
	return x.describeOperand(node)
}

// describeOperand formats node and its value. It returns nil for a literal or a collection.
func (x explainer) describeOperand(node ast.Node) []string {
	identifier := ast.Find(node, func(n ast.Node) bool { _, ok := n.(*ast.IdentifierNode); return ok })
	if identifier == nil {
		return nil
	}
	v, _ := x.evalNode(node)
	if v.getPayload().collection != nil {
		return nil
	}
	return []string{node.String() + " is " + v.Describe() + x.formatAnnotation(node, v)}
}

// formatAnnotation returns a suffix for v: the decimal approximation of a long fraction, or a note that len and count return
// rows, not copies.
func (x explainer) formatAnnotation(node ast.Node, v Value) string {
	const maxPlainDenominator = 100
	if exact := v.getPayload().fraction; exact != nil && exact.Denom().Cmp(big.NewInt(maxPlainDenominator)) > 0 && v.Describe() != v.Text() {
		return " (about " + v.Text() + ")"
	}
	if call, ok := node.(*ast.BuiltinNode); ok && len(call.Arguments) > 0 && (call.Name == "len" || call.Name == "count") {
		if name, ok := call.Arguments[0].(*ast.IdentifierNode); ok {
			if c := x.game.collections[name.Value]; c != nil && c.Board == nil && c.PieceCount() != len(c.Items) {
				return " (rows; total counts every copy)"
			}
		}
	}
	return ""
}
