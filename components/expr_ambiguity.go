package components

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"

	"punchboard/internal/diag"
)

// checkTokens rejects token sequences that parse with an unintended meaning: 50% + 1, [1,000] and 7 // 2.
func (s *source) checkTokens(text []rune, tokens []lexer.Token) *diag.Diagnostic {
	for i := 1; i+1 < len(tokens); i++ {
		previous, token, next := tokens[i-1], tokens[i], tokens[i+1]
		isAdjacentToNumber, isAdjacentToNext := previous.Is(lexer.Number) && previous.To == token.From, token.To == next.From
		gap := strings.TrimLeft(string(text[min(previous.To, token.From):token.From]), " \t")
		comment, isComment := strings.CutPrefix(gap, "//")
		switch {
		case isAdjacentToNumber && token.Is(lexer.Operator, "%") && (!isAdjacentToNext || next.Is(lexer.Operator, "+", "-")):
			return diag.Errorf(diag.CodeExpressionAmbiguous, s.toLocation(token.Location), "%% is the remainder operator, so %s%% is not a percentage", previous.Value).WithHint(percentageHint)
		case isAdjacentToNumber && isAdjacentToNext && token.Is(lexer.Operator, ",") && next.Is(lexer.Number) &&
			len(next.Value) == 3 && next.Value[0] == '0' && next.Value[1] != '.' && previous.Value[0] != '0':
			return diag.Errorf(diag.CodeExpressionAmbiguous, s.toLocation(token.Location), "the comma in %s,%s separates two numbers", previous.Value, next.Value).
				WithHint("write " + previous.Value + next.Value + ", or put a space after the comma")
		case isComment && previous.To > len(prologue) && (previous.Kind != lexer.Operator || previous.Value == "#"):
			divisor, _, _ := strings.Cut(comment, "\n")
			if _, err := parser.Parse(prologue + divisor + epilogue); err == nil {
				return diag.Errorf(diag.CodeExpressionAmbiguous, s.toLocation(previous.Location), "// starts a comment, and does not divide").
					WithHint("to divide and round down, write floor(a / b); for a comment, write /* … */")
			}
		}
	}
	return nil
}

func isNumberLiteral(node ast.Node) bool {
	if n, isUnary := node.(*ast.UnaryNode); isUnary && !isNot(n) {
		node = n.Node
	}
	return isNodeOf[*ast.IntegerNode](node) || isNodeOf[*ast.FloatNode](node)
}

// isLiteral reports whether node is a number, string or list literal.
func isLiteral(node ast.Node) bool {
	return isNumberLiteral(node) || isNodeOf[*ast.StringNode](node) || isListLiteral(node)
}

func isListLiteral(node ast.Node) bool {
	n, isBinary := node.(*ast.BinaryNode)
	return isBinary && n.Operator == ".." || isNodeOf[*ast.ArrayNode](node)
}

// checkLogical rejects a literal as an operand of and or or, as in type == "Fire" or "Ice".
func (c *syntaxChecker) checkLogical(n *ast.BinaryNode) {
	literal := n.Right
	if !isLiteral(literal) {
		if literal = n.Left; !isLiteral(literal) {
			return
		}
	}
	hint := `write a whole condition on each side, or test for several values with x in [a, b]`
	if comparison := findLastComparison(n.Left); comparison != nil {
		hint = suggestAlternatives(comparison, n)
	} else if !isLiteral(n.Left) && (n.Operator == "or" || n.Operator == "||") {
		hint = fmt.Sprintf("for a default value, write %s ?? %s; to test for several values, write x in [a, b]", n.Left, n.Right)
	}
	c.reportError(literal, fmt.Sprintf("%q needs a condition on each side, and %s is a constant", n.Operator, literal), hint)
}

// findLastComparison returns the comparison that a condition ends with, or nil.
func findLastComparison(node ast.Node) *ast.BinaryNode {
	if isNot(node) {
		return findLastComparison(node.(*ast.UnaryNode).Node)
	}
	switch n, isBinary := node.(*ast.BinaryNode); {
	case isBinary && isLogical(n):
		return findLastComparison(n.Right)
	case isBinary && isComparison(n):
		return n
	}
	return nil
}

// suggestAlternatives returns a hint that applies comparison to logical.Right too.
func suggestAlternatives(comparison, logical *ast.BinaryNode) string {
	if membership, ok := map[string]string{"==": "in", "!=": "not in"}[comparison.Operator]; ok {
		return fmt.Sprintf("write %s %s [%s, %s]", comparison.Left, membership, comparison.Right, logical.Right)
	}
	return fmt.Sprintf("write %s %s %s %s %s", comparison, logical.Operator, comparison.Left, comparison.Operator, logical.Right)
}

// checkComparison rejects a == b == c, which compares c with true or false, and x in 1-3, which subtracts.
func (c *syntaxChecker) checkComparison(n *ast.BinaryNode) {
	left := n.Left
	for isNot(left) && c.isUnbracketed(left, n) {
		left = left.(*ast.UnaryNode).Node
	}
	if inner, ok := left.(*ast.BinaryNode); ok && c.isUnbracketed(inner, n) && (isComparison(inner) || c.isComparisonChain(inner)) && !isNodeOf[*ast.BoolNode](n.Right) {
		c.reportError(n, fmt.Sprintf("%q follows another comparison, and would compare its true or false", n.Operator),
			fmt.Sprintf("write %s and %s %s %s, or put each comparison in brackets", inner, findLastComparison(inner).Right, n.Operator, n.Right))
	}
	if rangeNode := findHyphenRange(n.Right); rangeNode == n.Right && (n.Operator == "==" || n.Operator == "!=") {
		operator := map[string]string{"==": "in", "!=": "not in"}[n.Operator]
		c.reportError(rangeNode, fmt.Sprintf("%s is a subtraction, not a range", rangeNode), fmt.Sprintf("write %s %s %s..%s", n.Left, operator, rangeNode.Left, rangeNode.Right))
	}
	entries := []ast.Node{n.Right}
	if list, ok := n.Right.(*ast.ArrayNode); ok {
		entries = list.Nodes
	}
	for _, entry := range entries {
		if rangeNode, ok := entry.(*ast.BinaryNode); ok && n.Operator == "in" && rangeNode.Operator == "-" && isNumberLiteral(rangeNode.Left) && isNumberLiteral(rangeNode.Right) {
			c.reportError(rangeNode, fmt.Sprintf("%s is a subtraction, not a range", rangeNode), fmt.Sprintf("write %s in %s..%s", n.Left, rangeNode.Left, rangeNode.Right))
		} else if ok && n.Operator == "in" && rangeNode.Operator == ".." && entry != n.Right && !isNodeOf[*ast.ArrayNode](n.Left) {
			c.reportError(rangeNode, fmt.Sprintf("%s is already a list, so it needs no square brackets", rangeNode), fmt.Sprintf("write %s in %s", n.Left, rangeNode))
		}
	}
}

// checkUnary rejects -2^2, which is 4 in a spreadsheet and -4 in algebra, and !a * 2, which negates the product.
func (c *syntaxChecker) checkUnary(n *ast.UnaryNode) {
	operand, isBinary := n.Node.(*ast.BinaryNode)
	if !isBinary || !c.isUnbracketed(operand, n) {
		return
	}
	isNegatedPower := n.Operator == "-" && (operand.Operator == "^" || operand.Operator == "**") && isNumberLiteral(operand.Left)
	if isNegatedPower || n.Operator == "!" && operand.Operator == "*" {
		c.reportError(n, fmt.Sprintf("%s%s is ambiguous", n.Operator, operand),
			fmt.Sprintf("write %s(%s) or (%s%s) %s %s", n.Operator, operand, n.Operator, operand.Left, operand.Operator, operand.Right))
	}
}

// checkConditional rejects "a" + b ? x : y and a + b ? 1 : 0, whose condition is the whole sum.
func (c *syntaxChecker) checkConditional(n *ast.ConditionalNode) {
	sum, isBinary := n.Cond.(*ast.BinaryNode)
	if !isBinary || !n.Ternary || n.Cond == n.Exp1 || !c.isUnbracketed(sum, n) || !slices.Contains([]string{"+", "-", "*"}, sum.Operator) || isLiteral(sum.Right) {
		return
	}
	if ast.Find(sum.Left, isNodeOf[*ast.StringNode]) != nil && sum.Operator == "+" && !isNodeOf[*ast.MemberNode](sum.Left) ||
		isLiteral(sum.Left) || isNumberLiteral(n.Exp1) && isNumberLiteral(n.Exp2) {
		c.reportError(sum, fmt.Sprintf("the condition before ? is all of %s", sum),
			fmt.Sprintf("write %s %s (%s ? %s : %s), or put the whole condition in brackets", sum.Left, sum.Operator, sum.Right, n.Exp1, n.Exp2))
	}
}

// checkRange rejects 6..1, which is empty.
func (c *syntaxChecker) checkRange(n *ast.BinaryNode) {
	from, hasFrom := n.Left.(*ast.IntegerNode)
	to, hasTo := n.Right.(*ast.IntegerNode)
	if hasFrom && hasTo && from.Value > to.Value && (from.Value != 1 || to.Value != 0) {
		c.reportError(n, fmt.Sprintf("the range %s is empty, since ranges count up", n), fmt.Sprintf("write reverse(%s..%s)", to, from))
	}
}
