package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/components/tomltree"
)

// An interpolatedValue is the value of a `with` or `repeat` key. Strings at any nesting depth may contain {…}.
type interpolatedValue struct {
	literal      components.Value
	interpolated *components.InterpolatedString
	entries      []interpolatedValue // list or table elements; nil unless one contains {…}
}

func (t interpolatedValue) isDynamic() bool { return t.interpolated != nil || t.entries != nil }

func (c *compiler) compileValue(n *tomltree.Node) interpolatedValue {
	return c.compileValueWithLiteral(n, components.NodeValue(n))
}

// compileValueWithLiteral takes a table's keys from literal, which also has the keys of sibling tables in the same list.
func (c *compiler) compileValueWithLiteral(n *tomltree.Node, literal components.Value) interpolatedValue {
	t := interpolatedValue{literal: literal}
	switch n.Kind() {
	case tomltree.List:
		for i, entry := range literal.List() {
			t.entries = append(t.entries, c.compileValueWithLiteral(n.Items()[i], entry))
		}
	case tomltree.Table:
		for _, key := range literal.Keys() {
			t.entries = append(t.entries, c.compileValueWithLiteral(n.Get(key), literal.GetField(key)))
		}
	default:
		if hasInterpolation(n) {
			t.interpolated = c.compileInterpolation(n)
		}
	}
	if !slices.ContainsFunc(t.entries, interpolatedValue.isDynamic) {
		t.entries = nil
	}
	return t
}

func (t interpolatedValue) evaluateInScope(p *faceRenderer, s components.Scope) components.Value {
	if t.interpolated != nil {
		return p.evalInterpolation(t.interpolated, s)
	}
	if t.entries == nil {
		return t.literal
	}
	values := make([]components.Value, len(t.entries))
	for i, entry := range t.entries {
		values[i] = entry.evaluateInScope(p, s)
	}
	if t.literal.Kind() == components.List {
		return components.ListValue(values)
	}
	fields := make(map[string]components.Value, len(values))
	for i, key := range t.literal.Keys() {
		fields[key] = values[i]
	}
	return components.RecordValue(fields)
}
