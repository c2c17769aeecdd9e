package components

import (
	"fmt"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

// findHyphenRange returns node, or an entry of its list, if that subtracts a larger integer literal from a smaller, as in 5-6.
func findHyphenRange(node ast.Node) *ast.BinaryNode {
	switch n := node.(type) {
	case *ast.PredicateNode:
		return findHyphenRange(n.Node)
	case *ast.ArrayNode:
		for _, entry := range n.Nodes {
			if rangeNode := findHyphenRange(entry); rangeNode != nil {
				return rangeNode
			}
		}
	case *ast.BinaryNode:
		from, hasFrom := n.Left.(*ast.IntegerNode)
		to, hasTo := n.Right.(*ast.IntegerNode)
		if n.Operator == "-" && hasFrom && hasTo && from.Value < to.Value {
			return n
		}
	}
	return nil
}

// checkOutcomeRange rejects chance(d, 5-6), which would be the chance of -1.
func (c *compiler) checkOutcomeRange(name string, args []ast.Node) *diag.Diagnostic {
	if name != "chance" || len(args) < 2 {
		return nil
	}
	rangeNode := findHyphenRange(args[1])
	if rangeNode == nil {
		return nil
	}
	return diag.Errorf(diag.CodeExpressionAmbiguous, c.toLocation(rangeNode.Location()), "%s is a subtraction, not a range", rangeNode).WithHint(fmt.Sprintf("write # in %s..%s", rangeNode.Left, rangeNode.Right))
}
