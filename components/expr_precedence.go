package components

import (
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser/lexer"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A syntaxChecker visits a parsed tree from the leaves up. Where the parser's grouping is not the one that a reader
// assumes, it regroups the tree or reports an error.
type syntaxChecker struct {
	*source
	tokens map[int]tokenContext // by offset
	err    *diag.Diagnostic
}

// tokenContext has what the tree omits: a token's spelling, and the offset of the innermost bracket around it.
type tokenContext struct {
	text          string
	bracketOffset int
}

// checkSyntax returns the regrouped tree of an expression that has parsed.
func (s *source) checkSyntax(root ast.Node) (ast.Node, *diag.Diagnostic) {
	if _, isName := root.(*ast.IdentifierNode); isName && !strings.Contains(s.text, "//") {
		return root, nil
	}
	text := prologue + s.text + epilogue
	tokens, _ := lexer.Lex(file.NewSource(text)) // Lex cannot fail: the parser has accepted the same text.
	if measureSharingDepth(tokens) > limits.MaxSharingDepth {
		return nil, diag.Errorf(diag.CodeLimitExceeded, s.location, "this expression nests comparisons or ?: more than %d deep, which is the limit", limits.MaxSharingDepth).WithHint("name its parts with let")
	}
	checker := syntaxChecker{source: s, tokens: make(map[int]tokenContext, len(tokens)), err: s.checkTokens([]rune(text), tokens)}
	openBrackets := []int{-1}
	for _, token := range tokens {
		checker.tokens[token.From] = tokenContext{token.Value, openBrackets[len(openBrackets)-1]}
		if token.Is(lexer.Bracket, "(", "[", "{") {
			openBrackets = append(openBrackets, token.From)
		} else if token.Is(lexer.Bracket) {
			openBrackets = openBrackets[:len(openBrackets)-1]
		}
	}
	ast.Walk(&root, &checker)
	return root, checker.err
}

// measureSharingDepth counts nested brackets that may hold a < b < c or a ?: b. The parser gives b or a two parents
// there, so each level doubles the work of walking the tree.
func measureSharingDepth(tokens []lexer.Token) int {
	type level struct{ innerDepth, sharingCount int }
	levels := []level{{}}
	for i, token := range tokens {
		switch top := &levels[len(levels)-1]; {
		case token.Is(lexer.Bracket, "(", "[", "{"):
			levels = append(levels, level{})
		case token.Is(lexer.Bracket):
			levels = levels[:len(levels)-1]
			outer := &levels[len(levels)-1]
			outer.innerDepth = max(outer.innerDepth, top.innerDepth+min(top.sharingCount/2, 1))
		case token.Is(lexer.Operator, "<", "<=", ">", ">="):
			top.sharingCount++
		case token.Is(lexer.Operator, "?") && tokens[i+1].Is(lexer.Operator, ":"):
			top.sharingCount += 2
		}
	}
	return levels[0].innerDepth
}

func (c *syntaxChecker) Visit(node *ast.Node) {
	if c.err != nil {
		return
	}
	switch n := (*node).(type) {
	case *ast.UnaryNode:
		c.checkUnary(n)
	case *ast.ConditionalNode:
		c.checkConditional(n)
	case *ast.BinaryNode:
		switch {
		case isComparison(n):
			c.checkComparison(n)
			*node = c.hoistNot(n)
		case c.isComparisonChain(n):
			*node = c.hoistNot(n)
		case isLogical(n):
			c.checkLogical(n)
		case n.Operator == "..":
			c.checkRange(n)
		}
	}
}

func (c *syntaxChecker) reportError(node ast.Node, message, hint string) {
	if c.err == nil {
		c.err = diag.Errorf(diag.CodeExpressionAmbiguous, c.toLocation(node.Location()), "%s", message).WithHint(hint)
	}
}

// isUnbracketed reports whether no bracket separates an operand's operator from its parent's.
func (c *syntaxChecker) isUnbracketed(operand, parent ast.Node) bool {
	return c.tokens[operand.Location().From].bracketOffset == c.tokens[parent.Location().From].bracketOffset
}

// isComparisonChain is true of the && that the parser makes of 1 < x < 5.
func (c *syntaxChecker) isComparisonChain(n *ast.BinaryNode) bool {
	return n.Operator == "&&" && c.tokens[n.Location().From].text != "&&"
}

func isComparison(n *ast.BinaryNode) bool {
	return slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "in", "contains", "startsWith", "endsWith", "matches"}, n.Operator)
}

func isLogical(n *ast.BinaryNode) bool {
	return slices.Contains([]string{"and", "&&", "or", "||"}, n.Operator)
}

func isNot(node ast.Node) bool {
	n, isUnary := node.(*ast.UnaryNode)
	return isUnary && (n.Operator == "not" || n.Operator == "!")
}

func isNodeOf[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}

// hoistNot regroups (not a) == b as not (a == b). It copies nodes, since those of a comparison chain have two parents.
func (c *syntaxChecker) hoistNot(n *ast.BinaryNode) ast.Node {
	stripped, not := c.stripLeadingNot(n)
	if not == nil {
		return n
	}
	hoisted := *not
	hoisted.Node = c.hoistNot(stripped)
	return &hoisted
}

// stripLeadingNot returns n without the not that starts it, and that not, or nil.
// It leaves !a == !b, !a == true and !a + !b, which operate on booleans as written.
func (c *syntaxChecker) stripLeadingNot(n *ast.BinaryNode) (*ast.BinaryNode, *ast.UnaryNode) {
	if isNot(n.Right) || isNodeOf[*ast.BoolNode](n.Right) || !c.isUnbracketed(n.Left, n) {
		return n, nil
	}
	stripped := *n
	switch left := n.Left.(type) {
	case *ast.UnaryNode:
		if isNot(left) {
			stripped.Left = left.Node
			return &stripped, left
		}
	case *ast.BinaryNode:
		if operand, not := c.stripLeadingNot(left); not != nil {
			stripped.Left = operand
			return &stripped, not
		}
	}
	return n, nil
}
