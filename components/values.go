package components

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/variant"
)

// resolveValue returns an entry of [values], which must exist.
func (g *Game) resolveValue(name string) Value {
	v, node := g.values[name], g.root.Get("values").Get(name)
	return g.resolveOnce(v, node, "the value "+name, func() Value { return g.evaluator.interpolateNode(node) })
}

// resolveMetadata returns [game] as a Record.
func (g *Game) resolveMetadata() Value {
	const cacheKey = "\x00game"
	if g.values[cacheKey] == nil {
		g.values[cacheKey] = &Value{state: statePending}
	}
	node := g.root.Get("game")
	return g.resolveOnce(g.values[cacheKey], node, "[game]", func() Value {
		metadata := newRecordValue(schema.GameMetadata.Names())
		for _, key := range metadata.payload.keys {
			metadata.payload.list = append(metadata.payload.list, NodeValue(node.Get(key)))
		}
		if g.IsTranslated() {
			metadata.payload.list[slices.Index(metadata.payload.keys, "language")] = g.MarkLocalized(TextValue(variant.GetLanguage(g.Variant)))
		}
		if players := &metadata.payload.list[slices.Index(metadata.payload.keys, "players")]; players.kind == Number {
			playerRange := newRecordValue([]string{"min", "max"}, *players, *players)
			playerRange.text, playerRange.isNumeric, playerRange.number = players.Text(), true, players.number
			*players = playerRange
		} else if players.kind == Text { // Schema validation reported this error; reusing it avoids cascading errors.
			*players = players.withError(schema.GameMetadata.FindKey("players").CheckType(node.Get("players")))
		} else if players.kind == Record {
			players.text = players.GetField("min").Text() + "–" + players.GetField("max").Text()
			if CompareValues(players.GetField("min"), players.GetField("max")) > 0 {
				g.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeOutOfRange, players.location, "players.min must not be greater than players.max"))
			}
		}
		return metadata
	})
}

// resolveOnce sets a pending v to compute(), and reports a circular reference if v is already being resolved.
func (g *Game) resolveOnce(v *Value, location diag.Location, description string, compute func() Value) Value {
	switch v.state {
	case stateResolving:
		return v.withError(g.reportLoadError(diag.Errorf(diag.CodeCircularReference, location, "%s depends on itself", description)))
	case statePending:
		v.state = stateResolving
		diagnostic := g.runWithDepthLimit(location, func() { *v = compute().resolveStandaloneTruth() })
		if diagnostic = cmp.Or(diagnostic, g.reserveCells(v.countCells(limits.MaxGameCells), location)); diagnostic != nil {
			*v = Value{location: v.location}.withError(diagnostic)
		}
	}
	return *v
}

// interpolateNode converts n to a Value and interpolates its strings. An error is reported and attached to the result.
func (e *Evaluator) interpolateNode(n *tomltree.Node) Value {
	var firstError *diag.Diagnostic
	v := convertNode(n, func(n *tomltree.Node) Value {
		v := e.interpolateValue(newNodeText(n), nil)
		if v.getError() != nil {
			firstError = e.reportError(v.getError())
		}
		return v
	})
	if firstError != nil {
		return v.withError(firstError)
	}
	return v
}

// interpolateValue evaluates the {…} placeholders in v, with item's fields in scope unless item is nil.
func (e *Evaluator) interpolateValue(v Value, item *Item) Value {
	if v.kind != Text || !strings.Contains(v.text, "{") {
		return v
	}
	compileScope := CompileScope{}
	if item != nil {
		compileScope.Collection = item.Collection
	}
	isSetting := item != nil && v.location == diag.Location(item.Collection.node.Get("count")) // In the count setting, "{2}" is an expression, not a symbol.
	interpolated, diagnostic := e.compileString(v.text, v.location, compileScope, !isSetting)
	if diagnostic != nil {
		return v.withError(diagnostic)
	}
	if len(interpolated.placeholders) == 0 {
		return v
	}
	result, diagnostic := interpolated.EvalValue(Scope{Item: item})
	if diagnostic != nil {
		return v.withError(diagnostic)
	}
	if result.location == nil {
		result.location = v.location
	}
	return result
}

var nameTokenPattern = cache.CompileRegexpLazily(`[\pL\pN_]+`)

// MarkValueUsed excludes the [values] entry name from ReportUnused.
func (e *Evaluator) MarkValueUsed(name string) { e.usedValues.addMember(name) }

func isFieldUsed(field *Field, passes []*Evaluator) bool {
	return slices.ContainsFunc(passes, func(pass *Evaluator) bool { return pass.usedFields.hasMember(field) })
}

// ReportUnused warns of values, headers and invalid cells that neither loading nor any of passes has used.
func (g *Game) ReportUnused(diagnostics *diag.List, passes ...*Evaluator) {
	for _, c := range g.listCollections() {
		diagnostics.AddDiagnostics(c.checkSheet(append([]*Evaluator{g.loadPass}, passes...))...)
	}
	if g.Variant != "" { // The base game may use a value that the variant does not.
		return
	}
	variants := g.NewEvaluator(diagnostics)
	passes = append([]*Evaluator{g.loadPass, variants}, passes...)
	var markNamesUsed func(n *tomltree.Node)
	markNamesUsed = func(n *tomltree.Node) {
		for _, word := range nameTokenPattern().FindAllString(n.Text(), -1) {
			variants.MarkValueUsed(word)
		}
		for _, item := range n.Items() {
			markNamesUsed(item)
		}
		for _, key := range n.Keys() {
			markNamesUsed(n.Get(key))
		}
	}
	markNamesUsed(g.root.Get("variants"))
	values := g.root.Get("values")
	for _, name := range values.Keys() {
		if !slices.ContainsFunc(passes, func(pass *Evaluator) bool { return pass.usedValues.hasMember(name) }) {
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeUnusedDefinition, values.KeyLocation(name), "nothing uses the value %q", name).
				WithHint("use it in a template, a check or the rulebook, or delete it"))
		}
	}
}
