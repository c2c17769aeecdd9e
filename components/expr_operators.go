package components

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"punchboard/internal/diag"
)

// toNumber converts v to a number. For non-numeric text, the error has the location of v's cell.
func (r *evaluation) toNumber(v Value, location diag.Location) float64 {
	n, ok := v.Number()
	if ok {
		return n
	}
	diagnostic := diag.Errorf(diag.CodeTypeMismatch, location, "a number is needed here, and this is %s", v.Describe())
	switch {
	case v.kind == Text && v.location != nil:
		diagnostic = diag.Errorf(diag.CodeTypeMismatch, v.location, "%s is not a number", v.Describe()).WithHint("it is used as one at " + location.Position().String())
	case v.kind == List:
		diagnostic.Hint = "total(…) counts a list's pieces, len(…) its rows, and sum(…) adds it up"
	case v.kind == Odds:
		diagnostic.Hint = oddsHint
	}
	r.setError(diagnostic)
	return 0
}

func (c *compiler) compileUnary(n *ast.UnaryNode) compiledNode {
	operand, location := c.compileNode(n.Node), c.toLocation(n.Location())
	if n.Operator == "!" || n.Operator == "not" {
		return newCompositeNode(func(r *evaluation) Value { return BoolValue(!r.toBoolean(operand.eval(r), location)) }, operand)
	}
	return newCompositeNode(func(r *evaluation) Value { return r.evalArithmetic(n.Operator, Value{}, operand.eval(r), location) }, operand)
}

var orderPredicates = map[string]func(int) bool{
	"<": func(o int) bool { return o < 0 }, "<=": func(o int) bool { return o <= 0 },
	">": func(o int) bool { return o > 0 }, ">=": func(o int) bool { return o >= 0 },
}

func (c *compiler) compileBinary(n *ast.BinaryNode) compiledNode {
	left, right, location := c.compileNode(n.Left), c.compileNode(n.Right), c.toLocation(n.Location())
	switch n.Operator {
	case "&&", "and":
		return newCompositeNode(func(r *evaluation) Value {
			return BoolValue(r.toBoolean(left.eval(r), location) && r.toBoolean(right.eval(r), location))
		}, left, right)
	case "||", "or":
		right = rejectNamedAlternative(n, right, location)
		return newCompositeNode(func(r *evaluation) Value {
			return BoolValue(r.toBoolean(left.eval(r), location) || r.toBoolean(right.eval(r), location))
		}, left, right)
	case "??":
		return newCompositeNode(func(r *evaluation) Value {
			if v := left.eval(r); !v.IsBlank() {
				return v
			}
			return right.eval(r)
		}, left, right)
	}
	applyOperator := newOperatorFunc(n, location)
	return c.trackLiteralComparison(n, newCompositeNode(func(r *evaluation) Value {
		a, b := left.eval(r), right.eval(r)
		if r.stepCount++; !r.consumeReadSteps(a, b) {
			return Value{}
		}
		if diagnostic := checkOperands(n, a, b, location); diagnostic != nil {
			return r.setError(diagnostic)
		}
		return applyOperator(r, a, b)
	}, left, right))
}

// rejectNamedAlternative wraps the right operand of x == a or b. It fails where b names a constant that is not a boolean.
func rejectNamedAlternative(n *ast.BinaryNode, right compiledNode, location diag.Location) compiledNode {
	isName := func(node ast.Node) bool {
		return isNodeOf[*ast.IdentifierNode](node) || isNodeOf[*ast.MemberNode](node)
	}
	comparison := findLastComparison(n.Left)
	if comparison == nil || comparison.Operator != "==" || !isName(comparison.Right) || !isName(n.Right) || right.needsScope || right.needsEntry {
		return right
	}
	return newCompositeNode(func(r *evaluation) Value {
		v := right.eval(r)
		if v.IsTruthy() && !areEqual(v, BoolValue(true)) {
			return r.setError(diag.Errorf(diag.CodeExpressionAmbiguous, location, "%q needs a condition on each side, and %s is a constant", n.Operator, n.Right).WithHint(suggestAlternatives(comparison, n)))
		}
		return v
	}, right)
}

func newOperatorFunc(n *ast.BinaryNode, location diag.Location) func(r *evaluation, a, b Value) Value {
	symbol := n.Operator
	switch symbol {
	case "==", "!=":
		expected := symbol == "=="
		return func(_ *evaluation, a, b Value) Value { return BoolValue(areEqual(a, b) == expected) }
	case "<", "<=", ">", ">=":
		matchesOrder := orderPredicates[symbol]
		return func(r *evaluation, a, b Value) Value {
			if a.kind != Text || b.kind != Text || isNumeric(a) != isNumeric(b) {
				r.toNumber(a, location)
				r.toNumber(b, location)
			}
			return BoolValue(matchesOrder(CompareValues(a, b)))
		}
	case "in":
		return func(_ *evaluation, a, b Value) Value { return BoolValue(containsEntry(b, a)) }
	case "contains":
		return func(_ *evaluation, a, b Value) Value {
			if a.kind == List || a.kind == Record {
				return BoolValue(containsEntry(a, b))
			}
			return BoolValue(strings.Contains(normalizeNFC(a.Text()), normalizeNFC(b.Text())))
		}
	case "startsWith":
		return func(_ *evaluation, a, b Value) Value {
			return BoolValue(strings.HasPrefix(normalizeNFC(a.Text()), normalizeNFC(b.Text())))
		}
	case "endsWith":
		return func(_ *evaluation, a, b Value) Value {
			return BoolValue(strings.HasSuffix(normalizeNFC(a.Text()), normalizeNFC(b.Text())))
		}
	case "matches":
		return func(r *evaluation, a, b Value) Value {
			pattern, err := regexp.Compile(b.Text())
			if err != nil {
				return r.setError(diag.Errorf(diag.CodeInvalidArgument, location, "%s is not a regular expression", b.Describe()))
			}
			return BoolValue(r.consumeSteps(len(b.Text())*(4+len(a.Text())/8)) && pattern.MatchString(a.Text()))
		}
	case "..":
		return func(r *evaluation, a, b Value) Value {
			return r.evalRange(r.toNumber(a, location), r.toNumber(b, location))
		}
	case "+":
		return func(r *evaluation, a, b Value) Value { return r.evalAddition(n, a, b, location) }
	}
	return func(r *evaluation, a, b Value) Value { return r.evalArithmetic(symbol, a, b, location) }
}

func containsEntry(list, entry Value) bool {
	if list.kind == Record {
		return slices.Contains(list.payload.keys, entry.Key())
	}
	return slices.ContainsFunc(list.List(), func(v Value) bool { return areEqual(v, entry) })
}

func (r *evaluation) evalRange(from, to float64) Value {
	const stepsPerEntry = 4 // Accounts for the entry's memory.
	if !r.consumeSteps(int(min(max(to-from, 0), math.MaxInt32/stepsPerEntry)) * stepsPerEntry) {
		return Value{}
	}
	var list []Value
	for i := 0.0; i <= to-from; i++ {
		list = append(list, NumberValue(from+i))
	}
	return ListValue(list)
}

// evalAddition adds numbers and concatenates lists or text. A cell's "X" plus 1 is an error, while a string literal concatenates
// with any value.
func (r *evaluation) evalAddition(n *ast.BinaryNode, a, b Value, location diag.Location) Value {
	isComputedText := func(v Value) bool { return v.kind == Text && v.location == nil }
	isTextual := func(v Value) bool { return v.kind == Text || v.kind == Reference || v.kind == Blank }
	switch {
	case isNodeOf[*ast.StringNode](n.Left) || isNodeOf[*ast.StringNode](n.Right): // This includes "", although it evaluates to a blank.
	case a.kind == List && (b.kind == List || b.kind == Blank) || a.kind == Blank && b.kind == List:
		return ListValue(slices.Concat(a.List(), b.List()))
	case isNumeric(a) && isNumeric(b) && !isComputedText(a) && !isComputedText(b):
		return r.evalArithmetic("+", a, b, location)
	case isNumeric(a) && isNumeric(b) && a.kind != Blank && b.kind != Blank && !isExplicitText(n.Left) && !isExplicitText(n.Right):
		return r.setError(diag.Errorf(diag.CodeExpressionAmbiguous, location, "%s + %s could add numbers or join text", a.Describe(), b.Describe()).
			WithHint("to add, put the text in float(…); to join, put it in string(…)"))
	case !isComputedText(a) && !isComputedText(b) && (!isTextual(a) || !isTextual(b)):
		return r.evalArithmetic("+", a, b, location)
	}
	return r.game.deriveText(func(texts []string) string { return texts[0] + texts[1] }, a, b)
}

func isNumeric(v Value) bool {
	_, ok := v.Number()
	return ok
}

// isExplicitText is true of an operand that is written to give text, unlike a part of a cell such as split(x, "/")[0].
func isExplicitText(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.BuiltinNode:
		return slices.Contains([]string{"string", "repeat", "join"}, n.Name)
	case *ast.MemberNode, *ast.SliceNode:
		return false
	case *ast.ConditionalNode:
		return isExplicitText(n.Exp1) || isExplicitText(n.Exp2)
	case *ast.BinaryNode:
		return isExplicitText(n.Left) || isExplicitText(n.Right)
	}
	return isNodeOf[*ast.StringNode](node)
}
