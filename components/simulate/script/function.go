package script

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A Function is a def or a lambda of the script.
type Function struct {
	*code
	defaults []Value // indexed by parameter; nil for a required one
	cells    []*cell
	isFrozen bool
}

type code struct {
	*resolve.Function
	body            statement
	params          []string // without *args and **kwargs
	positionalCount int
	cellIndexes     []int
}

// A cell holds a variable that a nested function reads.
type cell struct {
	starlark.NoneType // a cell is stored among Values, but is never an operand
	value             Value
}

func (f *Function) Name() string          { return f.Function.Name }
func (f *Function) String() string        { return "<function " + f.Name() + ">" }
func (f *Function) Type() string          { return "function" }
func (f *Function) Truth() starlark.Bool  { return true }
func (f *Function) Hash() (uint32, error) { return starlark.String(f.Name()).Hash() }

// Freeze implements starlark.Value.
func (f *Function) Freeze() {
	if !f.isFrozen {
		f.isFrozen = true
		for _, v := range f.listCaptured() {
			v.Freeze()
		}
	}
}

func (f *Function) listCaptured() []Value {
	values := slices.Clone(f.defaults)
	for _, c := range f.cells {
		values = append(values, c.value)
	}
	return slices.DeleteFunc(values, func(v Value) bool { return v == nil })
}

// IsConstant reports whether f holds no state of a game, so that copies of a game can share it.
func (f *Function) IsConstant() bool { return f.isFrozen || len(f.listCaptured()) == 0 }

// AcceptsArgs reports whether f can be called with count positional arguments.
func (f *Function) AcceptsArgs(count int) bool {
	return (count <= f.positionalCount || f.HasVarargs) && !slices.Contains(f.defaults[min(count, len(f.defaults)):], nil)
}

// GetLocation returns the location of f's definition.
func (p *Program) GetLocation(f *Function) diag.Location { return p.toLocation(f.Pos) }

// CallInternal implements starlark.Callable, for library functions such as sorted.
func (f *Function) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (Value, error) {
	t := GetThread(thread)
	t.stack = append(t.stack, args...)
	return t.callFunction(f, len(t.stack)-len(args), kwargs), nil
}

func (c *compiler) compileCode(f *resolve.Function) *code {
	compiled := &code{Function: f, body: c.compileBlock(f.Body)}
	for i, local := range f.Locals {
		if local.Scope == resolve.Cell {
			compiled.cellIndexes = append(compiled.cellIndexes, i)
		}
	}
	return compiled
}

func (c *compiler) compileFunction(f *resolve.Function) expression {
	compiled := c.compileCode(f)
	var defaults []expression
	for _, param := range f.Params {
		switch p := param.(type) {
		case *syntax.Ident:
			compiled.params, defaults = append(compiled.params, p.Name), append(defaults, newConstant(nil))
		case *syntax.BinaryExpr:
			compiled.params, defaults = append(compiled.params, p.X.(*syntax.Ident).Name), append(defaults, c.compileExpression(p.Y))
		}
	}
	compiled.positionalCount = len(compiled.params) - f.NumKwonlyParams
	return func(t *Thread) Value {
		function := &Function{code: compiled, defaults: t.evalAll(defaults), cells: make([]*cell, len(f.FreeVars))}
		t.position = f.Pos
		t.ConsumeBytes((4 + len(defaults) + 2*len(f.FreeVars)) * ValueBytes)
		for i, binding := range f.FreeVars {
			if binding.Scope == resolve.Free {
				function.cells[i] = t.function.cells[binding.Index]
			} else {
				function.cells[i] = t.stack[t.base+binding.Index].(*cell)
			}
		}
		return function
	}
}

// Call calls a function or a built-in with positional arguments.
func (t *Thread) Call(callee Value, args ...Value) Value {
	position := t.position
	t.stack = append(t.stack, args...)
	result := t.callValue(callee, len(t.stack)-len(args), nil)
	t.position = position
	return result
}

// callFunction calls f with the positional arguments on the stack from start, and pops them.
func (t *Thread) callFunction(f *Function, start int, kwargs []starlark.Tuple) Value {
	if t.depth++; t.depth > limits.MaxScriptDepth {
		panic(diag.Errorf(diag.CodeLimitExceeded, t.program.toLocation(t.position), "calls are nested more than %d deep, which is the limit", limits.MaxScriptDepth))
	}
	t.ConsumeSteps(10 + len(f.Locals)>>2)
	if len(t.stack)-start != f.positionalCount || kwargs != nil || f.HasVarargs || f.HasKwargs || f.NumKwonlyParams > 0 {
		t.bindArgs(f, start, kwargs)
	}
	t.padStack(start + len(f.Locals))
	for _, i := range f.cellIndexes {
		t.stack[start+i] = &cell{value: t.stack[start+i]}
	}
	outerBase, outerFunction := t.base, t.function
	t.base, t.function = start, f
	var result Value = starlark.None
	if f.body(t) == signalReturn {
		result = t.result
	}
	t.stack, t.base, t.function = t.stack[:start], outerBase, outerFunction
	t.depth--
	return result
}

func (t *Thread) padStack(length int) {
	for len(t.stack) < length {
		t.stack = append(t.stack, nil)
	}
}

func (t *Thread) bindArgs(f *Function, start int, kwargs []starlark.Tuple) {
	var extraArgs starlark.Tuple
	if count := len(t.stack) - start; count > f.positionalCount {
		if !f.HasVarargs {
			t.Failf("%s takes %d positional arguments, and is given %d", f.Name(), f.positionalCount, count)
		}
		t.ConsumeBytes(count * ValueBytes)
		extraArgs, t.stack = slices.Clone(t.stack[start+f.positionalCount:]), t.stack[:start+f.positionalCount]
	}
	t.padStack(start + len(f.params))
	if f.HasVarargs {
		t.stack = append(t.stack, extraArgs)
	}
	if f.HasKwargs {
		t.stack = append(t.stack, t.newDict(t.position))
	}
	for _, pair := range kwargs {
		name, _ := starlark.AsString(pair[0])
		switch i := slices.Index(f.params, name); {
		case i < 0 && f.HasKwargs:
			t.setElement(t.stack[len(t.stack)-1], pair[0], pair[1])
		case i < 0:
			t.Failf("%s has no parameter %s", f.Name(), name)
		case t.stack[start+i] != nil:
			t.Failf("%s is given two values for %s", f.Name(), name)
		default:
			t.stack[start+i] = pair[1]
		}
	}
	for i, name := range f.params {
		if t.stack[start+i] == nil {
			if t.stack[start+i] = f.defaults[i]; f.defaults[i] == nil {
				t.Failf("%s needs the argument %s", f.Name(), name)
			}
		}
	}
}
