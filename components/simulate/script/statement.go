package script

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A signal is how a statement ended. Those from signalBreak up leave a loop.
type signal uint8

const (
	signalNext signal = iota
	signalContinue
	signalBreak
	signalReturn
)

type (
	statement  func(t *Thread) signal
	assignment func(t *Thread, v Value)
)

func (c *compiler) compileBlock(nodes []syntax.Stmt) statement {
	statements, cost, outerCount := make([]statement, len(nodes)), int64(0), c.nodeCount
	for i, node := range nodes {
		c.nodeCount = 1
		statements[i] = c.compileStatement(node)
		cost += int64(c.nodeCount)
	}
	c.nodeCount = outerCount
	return func(t *Thread) signal {
		t.Steps += cost
		for _, run := range statements {
			if result := run(t); result != signalNext {
				return result
			}
		}
		return signalNext
	}
}

func (c *compiler) compileStatement(node syntax.Stmt) statement {
	switch n := node.(type) {
	case *syntax.ExprStmt:
		var eval expression
		if call, ok := n.X.(*syntax.CallExpr); ok {
			eval = c.compileCall(call, true)
		} else {
			eval = c.compileExpression(n.X)
		}
		return func(t *Thread) signal { eval(t); return signalNext }
	case *syntax.AssignStmt:
		if n.Op != syntax.EQ {
			return c.compileAugmented(n)
		}
		eval, assign := c.compileExpression(n.RHS), c.compileAssignment(n.LHS)
		return func(t *Thread) signal { assign(t, eval(t)); return signalNext }
	case *syntax.DefStmt:
		eval, assign := c.compileFunction(n.Function.(*resolve.Function)), c.compileAssignment(n.Name)
		return func(t *Thread) signal { assign(t, eval(t)); return signalNext }
	case *syntax.IfStmt:
		test, ifTrue, ifFalse := c.compileCondition(n.Cond), c.compileBlock(n.True), c.compileBlock(n.False)
		return func(t *Thread) signal {
			if test(t) {
				return ifTrue(t)
			}
			return ifFalse(t)
		}
	case *syntax.ForStmt:
		return c.compileLoop(n.For, n.Vars, n.X, c.compileBlock(n.Body), 1)
	case *syntax.WhileStmt:
		return c.compileWhile(n)
	case *syntax.ReturnStmt:
		eval := c.compileExpression(n.Result)
		return func(t *Thread) signal { t.result = eval(t); return signalReturn }
	case *syntax.BranchStmt:
		result := map[syntax.Token]signal{syntax.BREAK: signalBreak, syntax.CONTINUE: signalContinue}[n.Token]
		return func(*Thread) signal { return result }
	}
	c.addError(syntax.Start(node), "a script can't load another file")
	return nil
}

func (c *compiler) compileAssignment(node syntax.Expr) assignment {
	var targets []syntax.Expr
	switch n := node.(type) {
	case *syntax.ParenExpr:
		return c.compileAssignment(n.X)
	case *syntax.Ident:
		binding, globals := n.Binding.(*resolve.Binding), c.globals
		index := binding.Index
		switch binding.Scope {
		case resolve.Local:
			return func(t *Thread, v Value) { t.stack[t.base+index] = v }
		case resolve.Cell:
			return func(t *Thread, v Value) { t.stack[t.base+index].(*cell).value = v }
		}
		return func(_ *Thread, v Value) { globals[index] = v }
	case *syntax.DotExpr:
		receiver, symbol := c.compileExpression(n.X), c.internSymbol(n.Name.Name)
		return func(t *Thread, v Value) { t.setAttr(receiver(t), symbol, n, v) }
	case *syntax.IndexExpr:
		container, key := c.compileExpression(n.X), c.compileExpression(n.Y)
		return func(t *Thread, v Value) { x, y := container(t), key(t); t.position = n.Lbrack; t.setElement(x, y, v) }
	case *syntax.TupleExpr:
		targets = n.List
	case *syntax.ListExpr:
		targets = n.List
	}
	assignments, position := make([]assignment, len(targets)), syntax.Start(node)
	for i, target := range targets {
		assignments[i] = c.compileAssignment(target)
	}
	return func(t *Thread, v Value) {
		start := len(t.stack)
		t.position = position
		if t.stack = t.AppendElements(t.stack, v); len(t.stack)-start != len(assignments) {
			t.Failf("%d values can't be assigned to %d variables", len(t.stack)-start, len(assignments))
		}
		for i, assign := range assignments {
			assign(t, t.stack[start+i])
		}
		t.stack = t.stack[:start]
	}
}

func (t *Thread) setAttr(receiver Value, symbol Symbol, n *syntax.DotExpr, v Value) {
	t.position = n.Name.NamePos
	object, ok := receiver.(MutableObject)
	if !ok {
		panic(t.NewError("the field .%s of %s can't be assigned", n.Name.Name, receiver.Type()).WithHint("what changes is an attribute of game, of a player or of game.create_object(…)"))
	}
	object.SetAttr(t, symbol, v)
}

// compileAugmented compiles an assignment such as +=, which evaluates its target's operands once.
func (c *compiler) compileAugmented(n *syntax.AssignStmt) statement {
	op, right := n.Op-syntax.PLUS_EQ+syntax.PLUS, c.compileExpression(n.RHS)
	update := func(t *Thread, x Value) Value {
		y := right(t)
		t.position = n.OpPos
		switch x := x.(type) {
		case *starlark.List:
			if op == syntax.PLUS {
				for _, element := range t.AppendElements(nil, y) {
					t.ConsumeBytes(2 * ValueBytes)
					t.failIfError(x.Append(element))
				}
				return x
			}
		case *starlark.Dict:
			if other, ok := y.(*starlark.Dict); ok && op == syntax.PIPE {
				for _, entry := range other.Items() {
					t.setElement(x, entry[0], entry[1])
				}
				return x
			}
		}
		return t.applyOperator(op, x, y)
	}
	switch target := n.LHS.(type) {
	case *syntax.DotExpr:
		receiver, symbol := c.compileExpression(target.X), c.internSymbol(target.Name.Name)
		return func(t *Thread) signal {
			x := receiver(t)
			t.setAttr(x, symbol, target, update(t, t.getAttr(x, symbol, target)))
			return signalNext
		}
	case *syntax.IndexExpr:
		container, key := c.compileExpression(target.X), c.compileExpression(target.Y)
		return func(t *Thread) signal {
			x, y := container(t), key(t)
			t.position = target.Lbrack
			t.setElement(x, y, update(t, t.getElement(x, y)))
			return signalNext
		}
	}
	eval, assign := c.compileExpression(n.LHS), c.compileAssignment(n.LHS)
	return func(t *Thread) signal { assign(t, update(t, eval(t))); return signalNext }
}
