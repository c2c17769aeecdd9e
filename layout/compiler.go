package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A compiler converts TOML nodes to attributes and layers. Callers must hold Engine.compileMutex.
type compiler struct {
	*Engine
	context       components.CompileScope
	dependencies  dependencies // accumulated over the nodes compiled so far
	templateStack []string     // names of the templates being compiled, outermost first
	hasError      bool
}

// dependencies records the inputs that a layer or template reads. If it is empty, the output is identical for every piece.
type dependencies struct {
	readsItem bool
	locals    []string
}

func (r dependencies) isEmpty() bool { return !r.readsItem && len(r.locals) == 0 }

func (r *dependencies) addReads(readsItem bool, locals []string) {
	r.readsItem = r.readsItem || readsItem
	for _, name := range locals {
		if !slices.Contains(r.locals, name) {
			r.locals = append(r.locals, name)
		}
	}
}

func (c *compiler) reportIfError(diagnostic *diag.Diagnostic) bool {
	if diagnostic != nil {
		c.diagnostics.AddDiagnostics(diagnostic)
		c.hasError = true
	}
	return diagnostic == nil
}

func (c *compiler) compileInterpolation(n *tomltree.Node) *components.InterpolatedString {
	interpolated, diagnostic := c.Evaluator.CompileString(n.Text(), n, c.context)
	if !c.reportIfError(diagnostic) {
		return nil
	}
	c.dependencies.addReads(interpolated.ReadsItem(), interpolated.Locals())
	return interpolated
}

func (c *compiler) compileExpression(n *tomltree.Node) *components.Expr {
	expr, diagnostic := c.Evaluator.CompileExpr(formatLiteral(n), n, c.context)
	if !c.reportIfError(diagnostic) {
		return nil
	}
	c.dependencies.addReads(expr.ReadsItem(), expr.Locals())
	return expr
}

// compileWithLocals calls compile with names in scope and returns its dependencies, excluding names.
func (c *compiler) compileWithLocals(names []string, compile func()) dependencies {
	outerDependencies, outerContext := c.dependencies, c.context
	c.dependencies, c.context.Locals = dependencies{}, slices.Concat(c.context.Locals, names)
	compile()
	inner := c.dependencies
	inner.locals = slices.DeleteFunc(inner.locals, func(name string) bool { return slices.Contains(names, name) })
	c.dependencies, c.context = outerDependencies, outerContext
	c.dependencies.addReads(inner.readsItem, inner.locals)
	return inner
}

// A localBinding is one name and value of a `with` table.
type localBinding struct {
	name  string
	value interpolatedValue
}

func (c *compiler) compileLocals(n *tomltree.Node) (bindings []localBinding, names []string) {
	for _, name := range n.Keys() {
		bindings, names = append(bindings, localBinding{name, c.compileValue(n.Get(name))}), append(names, name)
	}
	return bindings, names
}

func (p *faceRenderer) bindLocals(locals []localBinding, outer components.Scope) components.Scope {
	inner := outer
	for _, l := range locals {
		inner = inner.WithLocal(l.name, l.value.evaluateInScope(p, outer))
	}
	return inner
}
