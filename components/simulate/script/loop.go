package script

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// compileLoop returns a statement that runs body for each element of iterable.
func (c *compiler) compileLoop(position syntax.Position, variables, iterable syntax.Expr, body statement, bodyCost int) statement {
	eval, assign := c.compileExpression(iterable), c.compileAssignment(variables)
	runBody := func(t *Thread, element Value) signal {
		if t.Steps += int64(bodyCost); t.Steps > t.maxSteps {
			t.position = position
			t.ConsumeSteps(0)
		}
		assign(t, element)
		return body(t)
	}
	return func(t *Thread) (result signal) {
		switch v := eval(t).(type) {
		case Container:
			start := len(t.stack)
			t.stack = v.AppendElements(t.stack)
			end := len(t.stack)
			for i := start; i < end && result < signalBreak; i++ {
				result = runBody(t, t.stack[i])
			}
			t.stack = t.stack[:start]
		case starlark.String:
			t.position = position
			t.Failf("a loop can't iterate a string: use .elems()")
		case starlark.Indexable:
			for i, length := 0, v.Len(); i < length && result < signalBreak; i++ {
				if result = runBody(t, v.Index(i)); v.Len() != length && result < signalBreak {
					t.position = position
					panic(t.NewError("the list changed length during this loop").WithHint("iterate over a copy, as in `for x in list(xs)`"))
				}
			}
		default:
			t.position = position
			start := len(t.stack)
			t.stack = t.AppendElements(t.stack, v)
			for i, end := start, len(t.stack); i < end && result < signalBreak; i++ {
				result = runBody(t, t.stack[i])
			}
			t.stack = t.stack[:start]
		}
		if result == signalReturn {
			return result
		}
		return signalNext
	}
}

func (c *compiler) compileWhile(n *syntax.WhileStmt) statement {
	test := c.compileCondition(n.Cond)
	cost := c.nodeCount + 1
	body := c.compileBlock(n.Body)
	return func(t *Thread) (result signal) {
		outerPosition, startSteps := t.loopPosition, t.Steps
		for iterationCount := 0; result < signalBreak && test(t); iterationCount++ {
			// Of nested loops, the one that has run for long is the likely endless one.
			if outerPosition.Line == 0 || iterationCount == 1000 || t.Steps-startSteps > 1e7 {
				t.loopPosition = n.While
			}
			t.ConsumeSteps(cost)
			result = body(t)
		}
		if t.loopPosition = outerPosition; result == signalReturn {
			return result
		}
		return signalNext
	}
}

// compileComprehension collects a list's elements in Thread.elements, which nested comprehensions share as a stack.
func (c *compiler) compileComprehension(n *syntax.Comprehension) expression {
	outerCount := c.nodeCount
	var body statement
	if n.Curly {
		addEntry := c.compileEntry(n.Body.(*syntax.DictEntry))
		body = func(t *Thread) signal { addEntry(t, t.elements[len(t.elements)-1].(*starlark.Dict)); return signalNext }
	} else {
		eval := c.compileExpression(n.Body)
		body = func(t *Thread) signal {
			v := eval(t)
			t.position = n.Lbrack
			t.ConsumeBytes(ValueBytes)
			t.elements = append(t.elements, v)
			return signalNext
		}
	}
	for _, clause := range slices.Backward(n.Clauses) {
		switch clause := clause.(type) {
		case *syntax.ForClause:
			cost := c.nodeCount - outerCount + 1
			c.nodeCount = outerCount
			body = c.compileLoop(clause.For, clause.Vars, clause.X, body, cost)
		case *syntax.IfClause:
			test, inner := c.compileCondition(clause.Cond), body
			body = func(t *Thread) signal {
				if test(t) {
					inner(t)
				}
				return signalNext
			}
		}
	}
	return func(t *Thread) (result Value) {
		start := len(t.elements)
		if n.Curly {
			result = t.newDict(n.Lbrack)
			t.elements = append(t.elements, result)
		}
		if body(t); !n.Curly {
			result = t.NewList(slices.Clone(t.elements[start:]))
		}
		t.elements = t.elements[:start]
		return result
	}
}
