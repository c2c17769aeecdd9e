// Package script evaluates Starlark. go.starlark.net parses and resolves the source, and supplies the values and the library.
// This package compiles the syntax tree to closures, because the library's bytecode interpreter can't bound memory, and
// allocates on every call.
package script

import (
	"errors"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"punchboard/internal/diag"
)

// Value is a Starlark value.
type Value = starlark.Value

// A Symbol is the index of an attribute name in Program.Symbols.
type Symbol int

// An Object is a host value whose attributes are addressed by Symbol.
type Object interface {
	// GetAttr returns nil if there is no such attribute.
	GetAttr(symbol Symbol) Value
}

// A MutableObject is an Object that a script can assign attributes of.
type MutableObject interface {
	SetAttr(t *Thread, symbol Symbol, v Value)
}

// A Container is a host value that a script can iterate and index.
type Container interface {
	// AppendElements appends a copy of the elements, so that a loop may modify the container.
	AppendElements(elements []Value) []Value
	GetElement(t *Thread, key Value) Value
	HasElement(t *Thread, element Value) bool
	Len() int
}

// A MutableContainer is a Container that a script can assign elements of.
type MutableContainer interface {
	SetElement(t *Thread, key, v Value)
}

// A TextMatcher is a host value that == can compare with a string.
type TextMatcher interface{ MatchText(text string) bool }

// A Method is a method of host values. Its keyword arguments are bound at compile time.
type Method struct {
	Params        []string
	RequiredCount int
	// Call returns nil if receiver lacks the method. An omitted argument is nil. args is invalid after it returns.
	Call func(t *Thread, receiver Value, args []Value) Value
}

// A Host is what a script can use besides the library.
type Host struct {
	HasName func(name string) bool
	GetName func(name string, location diag.Location) (Value, *diag.Diagnostic)
	Methods map[string]*Method
}

// A Program is a compiled script. After Initialize it is immutable, and threads may share it.
type Program struct {
	Symbols []string

	source        *diag.Source
	symbolsByName map[string]Symbol
	globals       []Value
	module        *resolve.Module
	topLevel      *Function
}

type compiler struct {
	*Program
	host        Host
	diagnostics []*diag.Diagnostic
	nodeCount   int // the expression nodes compiled since the current statement began
}

// Compile parses, resolves and compiles source. The Program is nil if there are diagnostics.
func Compile(source *diag.Source, host Host) (*Program, []*diag.Diagnostic) {
	p := &Program{source: source, symbolsByName: map[string]Symbol{}}
	options := syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true, Recursion: true}
	file, err := options.Parse(source.Name, source.Text, 0)
	if syntaxError := (syntax.Error{}); errors.As(err, &syntaxError) {
		location := p.toLocation(syntaxError.Pos)
		return nil, []*diag.Diagnostic{diag.Errorf(diag.CodeScriptSyntax, location, "syntax error: %s", syntaxError.Msg).WithHint(getSyntaxHint(location.Source))}
	}
	c := &compiler{Program: p, host: host}
	var resolveErrors resolve.ErrorList
	if errors.As(resolve.File(file, func(name string) bool { return !library.Has(name) && host.HasName(name) }, library.Has), &resolveErrors) {
		for _, e := range resolveErrors {
			code, message := diag.CodeScriptSyntax, e.Msg
			if name, isUndefined := strings.CutPrefix(message, "undefined: "); isUndefined {
				code, message = diag.CodeUnknownName, "unknown name "+name
			}
			c.diagnostics = append(c.diagnostics, diag.Errorf(code, p.toLocation(e.Pos), "%s", message))
		}
		return nil, c.diagnostics
	}
	p.module = file.Module.(*resolve.Module)
	p.globals = make([]Value, len(p.module.Globals))
	p.topLevel = &Function{code: c.compileCode(&resolve.Function{Name: "the top level", Locals: p.module.Locals, Body: file.Stmts})}
	if c.diagnostics != nil {
		return nil, c.diagnostics
	}
	return p, nil
}

// getSyntaxHint names the Starlark form of a Python construct in line.
func getSyntaxHint(line string) string {
	for _, hint := range [][2]string{
		{`f"`, `Starlark has no f-strings: write "%s" % x`}, {" is ", "Starlark has no `is`: write == or !="},
		{"**", "Starlark has no **: write pow(x, y)"}, {"import ", "a script can't import"}, {"del ", "Starlark has no `del`: use pop"},
		{"class ", "Starlark has no classes: use game.create_object(…)"}, {"global ", "keep the value in an attribute of game"},
		{" for ", "a comprehension needs square brackets, as in sum([x for x in list])"},
		{" < ", "comparisons can't be chained: write a < b and b < c"}, {" <= ", "comparisons can't be chained: write a <= b and b <= c"},
	} {
		if strings.Contains(line, hint[0]) {
			return hint[1]
		}
	}
	return ""
}

// Initialize runs the top-level statements, and freezes the globals so that no game affects another.
func (p *Program) Initialize() *diag.Diagnostic {
	t := p.NewThread()
	defer t.ReleaseMemory()
	t.ResetBudget()
	return t.Run(func() {
		t.Call(p.topLevel)
		t.position = syntax.Position{}
		for _, v := range p.globals {
			if v != nil {
				t.Measure(v) // bounds the recursion of Freeze
				v.Freeze()
			}
		}
	})
}

// GetFunction returns the global function of that name, or nil.
func (p *Program) GetFunction(name string) *Function {
	for i, binding := range p.module.Globals {
		if f, ok := p.globals[i].(*Function); ok && binding.First.Name == name {
			return f
		}
	}
	return nil
}

// FindSymbol returns the symbol of an attribute name, and whether the script mentions it.
func (p *Program) FindSymbol(name string) (Symbol, bool) {
	symbol, found := p.symbolsByName[name]
	return symbol, found
}

func (c *compiler) internSymbol(name string) Symbol {
	symbol, found := c.symbolsByName[name]
	if !found {
		symbol = Symbol(len(c.Symbols))
		c.symbolsByName[name], c.Symbols = symbol, append(c.Symbols, name)
	}
	return symbol
}

func (c *compiler) addError(position syntax.Position, format string, args ...any) {
	c.diagnostics = append(c.diagnostics, diag.Errorf(diag.CodeScriptSyntax, c.toLocation(position), format, args...))
}

func (p *Program) toLocation(position syntax.Position) diag.Position {
	if position.Line == 0 {
		return p.source.Position()
	}
	text, offset := p.source.Text, 0
	for range position.Line - 1 {
		offset += strings.IndexByte(text[offset:], '\n') + 1
	}
	column := int32(1)
	for index := range text[offset:] {
		if column++; column > position.Col {
			return p.source.PositionAt(offset + index)
		}
	}
	return p.source.PositionAt(len(text))
}
