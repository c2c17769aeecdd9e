package script

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// An argument is one argument of a call. op is STAR or STARSTAR for an unpacked one, and EQ for a keyword.
type argument struct {
	op   syntax.Token
	name string
	eval expression
}

func (c *compiler) compileCall(n *syntax.CallExpr, isResultUnused bool) expression {
	c.nodeCount += 2
	args := make([]argument, len(n.Args))
	for i, node := range n.Args {
		if keyword, ok := node.(*syntax.BinaryExpr); ok && keyword.Op == syntax.EQ {
			args[i].op, args[i].name, node = syntax.EQ, keyword.X.(*syntax.Ident).Name, keyword.Y
			c.internSymbol(args[i].name)
		} else if unpacked, ok := node.(*syntax.UnaryExpr); ok && (unpacked.Op == syntax.STAR || unpacked.Op == syntax.STARSTAR) {
			args[i].op, node = unpacked.Op, unpacked.X
		}
		args[i].eval = c.compileExpression(node)
	}
	isPlain := !slices.ContainsFunc(args, func(arg argument) bool { return arg.op != 0 })
	if dot, ok := n.Fn.(*syntax.DotExpr); ok {
		if method := c.host.Methods[dot.Name.Name]; method != nil {
			return c.compileMethodCall(dot, method, args, isResultUnused)
		}
		if dot.Name.Name == "append" && isPlain && len(args) == 1 {
			return c.compileAppend(dot, args)
		}
		if dot.Name.Name == "count" && isPlain && len(args) == 1 {
			return c.compileCount(dot, args)
		}
	}
	callee, position := c.compileExpression(n.Fn), syntax.Start(n.Fn)
	if dot, ok := n.Fn.(*syntax.DotExpr); ok {
		position = dot.Name.NamePos
	}
	if name, ok := n.Fn.(*syntax.Ident); ok && isPlain && name.Binding.(*resolve.Binding).Scope == resolve.Universal {
		if inlined := inlineBuiltin(name, args); inlined != nil {
			return inlined
		}
	}
	return func(t *Thread) Value { return t.evalCall(callee(t), args, position) }
}

// inlineBuiltin returns an allocation-free form of the most frequent library calls, or nil.
func inlineBuiltin(name *syntax.Ident, args []argument) expression {
	builtin := library[name.Name]
	switch {
	case name.Name == "len" && len(args) == 1:
		return func(t *Thread) Value {
			v := args[0].eval(t)
			if length := starlark.Len(v); length >= 0 {
				return starlark.MakeInt(length)
			}
			t.position = name.NamePos
			return t.Call(builtin, v)
		}
	case (name.Name == "min" || name.Name == "max") && len(args) == 2:
		isMin := name.Name == "min"
		return func(t *Thread) Value {
			x, y := args[0].eval(t), args[1].eval(t)
			a, isInt := ToSmallInt(x)
			if b, ok := ToSmallInt(y); !ok || !isInt {
				t.position = name.NamePos
				return t.Call(builtin, x, y)
			} else if (a < b) == isMin {
				return x
			}
			return y
		}
	}
	return nil
}

func (c *compiler) compileAppend(dot *syntax.DotExpr, args []argument) expression {
	receiver, symbol := c.compileExpression(dot.X), c.internSymbol(dot.Name.Name)
	return func(t *Thread) Value {
		x := receiver(t)
		list, ok := x.(*starlark.List)
		if !ok {
			return t.evalCall(t.getAttr(x, symbol, dot), args, dot.Name.NamePos)
		}
		element := args[0].eval(t)
		t.position = dot.Name.NamePos
		t.ConsumeBytes(2 * ValueBytes)
		t.failIfError(list.Append(element))
		return starlark.None
	}
}

// compileCount adds Python's count to lists and tuples. Starlark has it only for strings.
func (c *compiler) compileCount(dot *syntax.DotExpr, args []argument) expression {
	receiver, symbol := c.compileExpression(dot.X), c.internSymbol(dot.Name.Name)
	return func(t *Thread) Value {
		x := receiver(t)
		if kind := x.Type(); kind != "list" && kind != "tuple" {
			return t.evalCall(t.getAttr(x, symbol, dot), args, dot.Name.NamePos)
		}
		elements, expected, count := x.(starlark.Indexable), args[0].eval(t), 0
		t.position = dot.Name.NamePos
		t.ConsumeSteps(elements.Len())
		for i := range elements.Len() {
			if t.IsEqual(elements.Index(i), expected) {
				count++
			}
		}
		return starlark.MakeInt(count)
	}
}

// compileMethodCall binds the arguments of a host method to its parameters.
func (c *compiler) compileMethodCall(dot *syntax.DotExpr, method *Method, args []argument, isResultUnused bool) expression {
	receiver, name, position := c.compileExpression(dot.X), dot.Name.Name, dot.Name.NamePos
	indexes, signature := make([]int, len(args)), name+"("+strings.Join(method.Params, ", ")+")"
	for i, arg := range args {
		if indexes[i] = i; arg.op == syntax.EQ {
			indexes[i] = slices.Index(method.Params, arg.name)
		}
		switch {
		case arg.op == syntax.STAR || arg.op == syntax.STARSTAR:
			c.addError(position, "the arguments of %s can't be unpacked with %s", signature, arg.op)
		case indexes[i] < 0:
			c.addError(position, "%s has no parameter %s", signature, arg.name)
		case indexes[i] >= len(method.Params) || slices.Contains(indexes[:i], indexes[i]):
			c.addError(position, "%s is given too many arguments", signature)
		}
	}
	for i, param := range method.Params[:method.RequiredCount] {
		if !slices.Contains(indexes, i) {
			c.addError(position, "%s needs the argument %s", signature, param)
		}
	}
	c.nodeCount += 4
	return func(t *Thread) Value {
		x, start := receiver(t), len(t.stack)
		t.padStack(start + len(method.Params))
		for i := range args {
			v := args[i].eval(t)
			t.stack[start+indexes[i]] = v
		}
		t.position, t.IsResultUnused = position, isResultUnused
		result := method.Call(t, x, t.stack[start:])
		if result == nil {
			t.Failf("%s has no method .%s", x.Type(), name)
		}
		t.stack = t.stack[:start]
		return result
	}
}

func (t *Thread) evalCall(callee Value, args []argument, position syntax.Position) Value {
	start := len(t.stack)
	var kwargs []starlark.Tuple
	for i := range args {
		v := args[i].eval(t)
		switch t.position = position; args[i].op {
		case syntax.EQ:
			kwargs = append(kwargs, starlark.Tuple{starlark.String(args[i].name), v})
		case syntax.STAR:
			t.stack = t.AppendElements(t.stack, v)
		case syntax.STARSTAR:
			dict, ok := v.(*starlark.Dict)
			if !ok || slices.ContainsFunc(dict.Keys(), func(key Value) bool { return key.Type() != "string" }) {
				t.Failf("the argument after ** must be a dict whose keys are strings")
			}
			t.ConsumeBytes(dict.Len() * EntryBytes)
			kwargs = append(kwargs, dict.Items()...)
		default:
			t.stack = append(t.stack, v)
		}
	}
	t.position = position
	return t.callValue(callee, start, kwargs)
}

// callValue calls callee with the positional arguments on the stack from start, and pops them.
func (t *Thread) callValue(callee Value, start int, kwargs []starlark.Tuple) Value {
	if f, ok := callee.(*Function); ok {
		return t.callFunction(f, start, kwargs)
	}
	args, position := slices.Clone(t.stack[start:]), t.position
	t.stack = t.stack[:start]
	builtin, ok := callee.(*starlark.Builtin)
	if !ok {
		t.Failf("a value of type %s can't be called", callee.Type())
	}
	t.consumeBuiltinCost(builtin, args, kwargs)
	for _, pair := range kwargs {
		// The library would call a built-in key function without counting its cost.
		if key, ok := pair[1].(*starlark.Builtin); ok && pair[0] == starlark.String("key") {
			pair[1] = starlark.NewBuiltin(key.Name(), func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (Value, error) {
				return t.Call(key, args...), nil
			})
		}
	}
	result, err := builtin.CallInternal(t.library, args, kwargs)
	t.position = position
	t.failIfError(err)
	return result
}

// GetThread returns the Thread that called a built-in.
func GetThread(thread *starlark.Thread) *Thread { return thread.Local(threadKey).(*Thread) }
