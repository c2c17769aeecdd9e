package script

import (
	"math/big"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/internal/diag"
)

type (
	expression func(t *Thread) Value
	condition  func(t *Thread) bool
)

func newConstant(v Value) expression { return func(*Thread) Value { return v } }

func (c *compiler) compileExpression(node syntax.Expr) expression {
	c.nodeCount++
	switch n := node.(type) {
	case nil:
		return newConstant(starlark.None)
	case *syntax.ParenExpr:
		return c.compileExpression(n.X)
	case *syntax.Ident:
		return c.compileIdentifier(n)
	case *syntax.Literal:
		return newConstant(c.convertLiteral(n))
	case *syntax.ListExpr:
		elements := c.compileExpressions(n.List)
		return func(t *Thread) Value { values := t.evalAll(elements); t.position = n.Lbrack; return t.NewList(values) }
	case *syntax.TupleExpr:
		elements, position := c.compileExpressions(n.List), syntax.Start(n)
		return func(t *Thread) Value {
			values := t.evalAll(elements)
			t.position = position
			t.ConsumeBytes((len(values) + 2) * ValueBytes)
			return starlark.Tuple(values)
		}
	case *syntax.DictExpr:
		var entries []func(*Thread, *starlark.Dict)
		for _, entry := range n.List {
			entries = append(entries, c.compileEntry(entry.(*syntax.DictEntry)))
		}
		return func(t *Thread) Value {
			dict := t.newDict(n.Lbrace)
			for _, addEntry := range entries {
				addEntry(t, dict)
			}
			return dict
		}
	case *syntax.Comprehension:
		return c.compileComprehension(n)
	case *syntax.CondExpr:
		test, ifTrue, ifFalse := c.compileCondition(n.Cond), c.compileExpression(n.True), c.compileExpression(n.False)
		return func(t *Thread) Value {
			if test(t) {
				return ifTrue(t)
			}
			return ifFalse(t)
		}
	case *syntax.IndexExpr:
		container, key := c.compileExpression(n.X), c.compileExpression(n.Y)
		return func(t *Thread) Value { x, y := container(t), key(t); t.position = n.Lbrack; return t.getElement(x, y) }
	case *syntax.SliceExpr:
		operands := c.compileExpressions([]syntax.Expr{n.X, n.Lo, n.Hi, n.Step})
		return func(t *Thread) Value {
			v := t.evalAll(operands)
			t.position = n.Lbrack
			return t.sliceValue(v[0], v[1], v[2], v[3])
		}
	case *syntax.DotExpr:
		receiver, symbol := c.compileExpression(n.X), c.internSymbol(n.Name.Name)
		return func(t *Thread) Value { return t.getAttr(receiver(t), symbol, n) }
	case *syntax.CallExpr:
		return c.compileCall(n, false)
	case *syntax.LambdaExpr:
		return c.compileFunction(n.Function.(*resolve.Function))
	case *syntax.UnaryExpr:
		if n.Op != syntax.NOT {
			operand := c.compileExpression(n.X)
			return func(t *Thread) Value {
				result, err := starlark.Unary(n.Op, t.toOperand(operand(t)))
				t.position = n.OpPos
				t.failIfError(err)
				return result
			}
		}
	case *syntax.BinaryExpr:
		if !isComparison(n.Op) {
			return c.compileBinary(n)
		}
	}
	test := c.compileCondition(node)
	return func(t *Thread) Value { return starlark.Bool(test(t)) }
}

func (c *compiler) compileExpressions(nodes []syntax.Expr) (compiled []expression) {
	for _, node := range nodes {
		compiled = append(compiled, c.compileExpression(node))
	}
	return compiled
}

func (t *Thread) evalAll(expressions []expression) []Value {
	values := make([]Value, len(expressions))
	for i, eval := range expressions {
		values[i] = eval(t)
	}
	return values
}

func (c *compiler) convertLiteral(n *syntax.Literal) Value {
	switch v := n.Value.(type) {
	case int64:
		return starlark.MakeInt64(v)
	case float64:
		return starlark.Float(v)
	case *big.Int:
		c.addError(n.TokenPos, "this number is larger than a 64-bit integer")
		return starlark.None
	}
	if n.Token == syntax.BYTES {
		return starlark.Bytes(n.Value.(string))
	}
	return starlark.String(n.Value.(string))
}

func (c *compiler) compileIdentifier(n *syntax.Ident) expression {
	binding, globals := n.Binding.(*resolve.Binding), c.globals
	index := binding.Index
	checkAssigned := func(t *Thread, v Value) Value {
		if v == nil {
			t.failUnassigned(n)
		}
		return v
	}
	switch binding.Scope {
	case resolve.Local:
		return func(t *Thread) Value { return checkAssigned(t, t.stack[t.base+index]) }
	case resolve.Cell:
		return func(t *Thread) Value { return checkAssigned(t, t.stack[t.base+index].(*cell).value) }
	case resolve.Free:
		return func(t *Thread) Value { return checkAssigned(t, t.function.cells[index].value) }
	case resolve.Global:
		return func(t *Thread) Value { return checkAssigned(t, globals[index]) }
	case resolve.Universal:
		return newConstant(library[n.Name])
	}
	v, diagnostic := c.host.GetName(n.Name, c.toLocation(n.NamePos))
	if diagnostic != nil {
		c.diagnostics = append(c.diagnostics, diagnostic)
	}
	return newConstant(v)
}

func (t *Thread) failUnassigned(n *syntax.Ident) {
	t.position = n.NamePos
	t.Failf("the variable %s is read before it is assigned", n.Name)
}

func (t *Thread) getAttr(receiver Value, symbol Symbol, n *syntax.DotExpr) Value {
	if object, ok := receiver.(Object); ok {
		if v := object.GetAttr(symbol); v != nil {
			return v
		}
	}
	t.position = n.Name.NamePos
	var names []string
	if holder, ok := receiver.(starlark.HasAttrs); ok {
		if v, _ := holder.Attr(n.Name.Name); v != nil {
			return v
		}
		names = holder.AttrNames()
	}
	diagnostic := t.NewError("%s has no field or method .%s", receiver.Type(), n.Name.Name)
	if slices.Contains(names, n.Name.Name) {
		panic(diagnostic.WithHint("a method must be called, as in ." + n.Name.Name + "(…)"))
	}
	panic(diagnostic.WithHint(diag.SuggestName(n.Name.Name, names)))
}

func isComparison(op syntax.Token) bool {
	return slices.Contains([]syntax.Token{syntax.EQL, syntax.NEQ, syntax.LT, syntax.LE, syntax.GT, syntax.GE, syntax.IN, syntax.NOT_IN}, op)
}

func (c *compiler) compileBinary(n *syntax.BinaryExpr) expression {
	left, right, op := c.compileExpression(n.X), c.compileExpression(n.Y), n.Op
	if op == syntax.AND || op == syntax.OR {
		return func(t *Thread) Value {
			if x := left(t); bool(x.Truth()) == (op == syntax.OR) {
				return x
			}
			return right(t)
		}
	}
	return func(t *Thread) Value {
		x, y := left(t), right(t)
		t.position = n.OpPos
		return t.applyOperator(op, x, y)
	}
}

func (c *compiler) compileCondition(node syntax.Expr) condition {
	switch n := node.(type) {
	case *syntax.ParenExpr:
		return c.compileCondition(n.X)
	case *syntax.UnaryExpr:
		if n.Op == syntax.NOT {
			operand := c.compileCondition(n.X)
			return func(t *Thread) bool { return !operand(t) }
		}
	case *syntax.BinaryExpr:
		if isComparison(n.Op) {
			return c.compileComparison(n)
		}
		if n.Op == syntax.AND || n.Op == syntax.OR {
			left, right := c.compileCondition(n.X), c.compileCondition(n.Y)
			if n.Op == syntax.AND {
				return func(t *Thread) bool { return left(t) && right(t) }
			}
			return func(t *Thread) bool { return left(t) || right(t) }
		}
	}
	eval := c.compileExpression(node)
	return func(t *Thread) bool { return bool(eval(t).Truth()) }
}

func (c *compiler) compileComparison(n *syntax.BinaryExpr) condition {
	left, right, op := c.compileExpression(n.X), c.compileExpression(n.Y), n.Op
	ifLess, ifEqual, ifGreater := op == syntax.LT || op == syntax.LE || op == syntax.NEQ, op == syntax.EQL || op == syntax.LE || op == syntax.GE, op == syntax.GT || op == syntax.GE || op == syntax.NEQ
	isOrdering := ifLess || ifEqual || ifGreater
	return func(t *Thread) bool {
		x, y := left(t), right(t)
		if a, ok := ToSmallInt(x); ok && isOrdering {
			if b, ok := ToSmallInt(y); ok {
				return a < b && ifLess || a == b && ifEqual || a > b && ifGreater
			}
		}
		t.position = n.OpPos
		return t.compareValues(op, x, y)
	}
}

func (t *Thread) newDict(position syntax.Position) *starlark.Dict {
	t.position = position
	t.ConsumeBytes(mappingBytes)
	return new(starlark.Dict)
}

func (c *compiler) compileEntry(n *syntax.DictEntry) func(*Thread, *starlark.Dict) {
	key, value := c.compileExpression(n.Key), c.compileExpression(n.Value)
	return func(t *Thread, dict *starlark.Dict) {
		k, v := key(t), value(t)
		t.position = n.Colon
		t.setElement(dict, k, v)
	}
}
