package components

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// markPendingCells sets statePending on the cells that need interpolation, a default or validation.
func (c *Collection) markPendingCells() {
	if c.replaceSymbols(); c.HasError {
		return
	}
	for index, item := range c.Items {
		item.number = index + 1
		item.setCell(c.countField, item.getRawCell(c.countField))
		item.cells = append(item.cells, make([]Value, c.columnCount-len(item.cells))...)
		item.cells[c.countField.index].state = statePending
		if c.game.Catalog != nil {
			item.sourceCells = slices.Clone(item.cells)
		}
	}
	for _, field := range c.Fields {
		for _, item := range c.Items {
			if cell := &item.cells[field.index]; field.rules != nil || cell.kind == List || cell.kind == Text && strings.Contains(cell.text, "{") {
				cell.state = statePending
			}
		}
	}
	c.rejectAmbiguousSymbols()
}

// getCell returns the value of field, resolving it first if it is pending.
func (i *Item) getCell(field *Field) Value {
	if field.index >= len(i.cells) {
		return Value{}
	}
	cell := &i.cells[field.index]
	if cell.state == stateResolved {
		return *cell
	}
	raw := *cell
	raw.state = stateResolved
	var location diag.Location = field.rules.Get("value")
	if !field.IsComputed || !raw.IsBlank() {
		location = i.getValueLocation(raw)
	}
	return i.Collection.game.resolveOnce(cell, location, "the field "+field.Name, func() Value { return i.resolveCell(field, raw) })
}

func (i *Item) resolveCell(field *Field, v Value) Value {
	g := i.Collection.game
	if field.err != nil {
		return v.withError(field.err)
	}
	if v.kind == Blank {
		v = i.computeDefault(field, v)
	} else if v.kind == List && v.payload.collection == nil {
		entries := slices.Clone(v.payload.list)
		for n, entry := range entries {
			if entries[n] = i.interpolateCell(entry); entries[n].getError() != nil {
				return v.withError(g.reportLoadError(entries[n].getError()))
			}
		}
		v = ListValue(entries).withLocation(v.location)
	} else {
		v = i.interpolateCell(v)
	}
	if v.getError() != nil {
		if field.rules != nil || field == i.Collection.countField { // Other cells report the error only when read, so unused cells may contain any braces.
			_ = g.reportLoadError(v.getError())
		}
		return v
	}
	if field == i.Collection.countField {
		return i.coerceToCount(v)
	}
	if required, _ := field.rules.Get("required").Bool(); required && v.IsBlank() {
		return v.withError(g.reportLoadError(diag.Errorf(diag.CodeFieldRule, i.getValueLocation(v), "%s is required, and %s has none", field.Header, i.Name())))
	}
	if !field.IsList && v.kind != List {
		return i.coerceValue(field, v)
	}
	return i.coerceList(field, v)
}

// interpolateCell evaluates the {…} in a cell's text, unless cell_expressions = false.
func (i *Item) interpolateCell(v Value) Value {
	if !i.Collection.evaluatesCells() || v.getError() != nil {
		return v
	}
	evaluator := i.Collection.game.evaluator
	result := evaluator.interpolateValue(v, i)
	if formatted := v.getPayload().formatted; formatted != nil && result.getError() == nil {
		return result.withFormatting(evaluator.interpolateValue(*formatted, i))
	}
	return result
}

// coerceList coerces each entry of v. One invalid entry invalidates the list, since its length and indexes would be wrong.
func (i *Item) coerceList(field *Field, v Value) Value {
	var entries []Value
	var firstError *diag.Diagnostic
	for _, entry := range v.List() {
		if entry = i.coerceValue(field, entry.withLocation(i.getValueLocation(entry.withDefaultLocation(v)))); entry.getError() == nil {
			entries = append(entries, entry)
		}
		firstError = cmp.Or(firstError, entry.getError())
	}
	if firstError != nil {
		v = v.withError(firstError)
		v.payload.validEntries = entries
		return v
	}
	list := ListValue(entries).withLocation(v.location)
	if v.kind != List && (v.payload == nil || v.payload.localize != nil && v.payload.list == nil) {
		list.text = v.text
	}
	return list
}

func (v Value) withDefaultLocation(other Value) Value {
	if v.location == nil {
		v.location = other.location
	}
	return v
}

// computeDefault returns the value of a blank cell: its formula, its default, or the default count.
func (i *Item) computeDefault(field *Field, blank Value) Value {
	g, formula := i.Collection.game, field.rules.Get("value")
	switch {
	case formula.Kind() == tomltree.String:
		if field.formula == nil {
			if field.formula, field.err = g.evaluator.CompileExpr(formula.Text(), formula, CompileScope{Collection: i.Collection}); field.err != nil {
				return blank.withError(field.err)
			}
		}
		v, diagnostic := field.formula.EvalValue(Scope{Item: i})
		if diagnostic != nil {
			return blank.withError(g.reportLoadError(diagnostic.WithPiece(diag.PieceRef{Component: i.Collection.Name, ID: i.ID})))
		}
		return v
	case formula != nil:
		return NodeValue(formula)
	case field.rules.Get("default") != nil:
		return g.evaluator.interpolateValue(NodeValue(field.rules.Get("default")), i)
	case field == i.Collection.countField && i.Collection.parentBoard == nil && i.Collection.node.Get("count") != nil:
		return g.evaluator.interpolateValue(NodeValue(i.Collection.node.Get("count")), i)
	case field == i.Collection.countField:
		return NumberValue(1).withLocation(blank.location)
	}
	return blank
}

func (i *Item) coerceToCount(v Value) Value {
	n, ok := v.Number()
	if !ok { // Accept the deck-list notations "x2" and "2 ×".
		n, ok = spreadsheet.ParseNumber(strings.Trim(v.text, "xX×"))
	}
	location, hint := i.getValueLocation(v), "a count is a whole number from 0; if this column means something else, set count_column = false"
	if v.location == nil && i.Collection.countField.IsComputed {
		location = i.Collection.countField.rules.Get("value")
	}
	if v.location == diag.Location(i.Collection.node.Get("count")) {
		hint = `give a whole number from 0, or an expression in braces, such as "{game.players.max}"`
	}
	switch {
	case !ok || n < 0 || n != math.Trunc(n):
		return v.withError(i.Collection.game.reportLoadError(diag.Errorf(diag.CodeOutOfRange, location, "invalid copy count %s", v.Describe()).WithHint(hint)))
	case n > limits.MaxCopies:
		return v.withError(i.Collection.game.reportLoadError(diag.Errorf(diag.CodeLimitExceeded, location, "%s copies are more than %d, which is the limit", v.Text(), limits.MaxCopies)))
	}
	return NumberValue(n).withLocation(v.location)
}

// coerceValue converts v to field's declared type, or resolves it as a reference.
func (i *Item) coerceValue(field *Field, v Value) Value {
	if v.kind == Blank {
		return v
	}
	reportTypeError := func(expectedType string) Value {
		return v.withError(i.Collection.game.reportLoadError(diag.Errorf(diag.CodeFieldRule, i.getValueLocation(v), "%s must be %s, and this is %s", field.Header, expectedType, v.Describe())))
	}
	if field.Ref != nil {
		return i.resolveReference(field.Ref, v)
	}
	switch expectedType := field.rules.Get("type").Text(); expectedType {
	case "text":
		if v.kind != Text {
			return TextValue(v.Text()).withLocation(v.location)
		}
	case "int", "number":
		n, ok := v.Number()
		if expectedType == "int" && (!ok || n != math.Trunc(n)) {
			return reportTypeError("a whole number")
		}
		if !ok || v.kind == Bool {
			return reportTypeError("a number")
		}
		v.kind, v.isNumeric, v.number = Number, true, n
	case "bool":
		word, found := findBooleanWord(v.Text())
		isTrue := word.value || v.Text() == "1"
		if !found && v.Text() != "0" && v.Text() != "1" {
			return reportTypeError("yes or no")
		}
		boolValue := BoolValue(isTrue).withLocation(v.location)
		boolValue.text = v.text
		return boolValue
	}
	return v
}

func (i *Item) resolveReference(targetCollection *Collection, v Value) Value {
	if diagnostic := targetCollection.ensureLoaded(); diagnostic != nil {
		return v.withError(diagnostic)
	}
	if targetCollection = targetCollection.getItemCollection(); v.kind == Reference && v.payload.item.Collection == targetCollection {
		return v
	}
	target := targetCollection.FindItem(v.Text())
	if target == nil {
		return v.withError(i.Collection.game.reportLoadError(i.Collection.game.evaluator.newUnknownItemError(targetCollection, v.Text(), i.getValueLocation(v))))
	}
	ref := ItemValue(target).withLocation(v.location)
	ref.text = v.Text()
	return ref
}

// resolveCells resolves every pending cell and validates the field rules.
func (c *Collection) resolveCells() {
	if c.HasError {
		return
	}
	if c.Board != nil {
		c.Board.Spaces.resolveCells()
	}
	for _, item := range c.Items {
		item.Count = int(item.getCell(c.countField).number)
		for _, field := range c.Fields {
			item.getCell(field)
		}
		if label := c.labelField; label != nil && (label.rules != nil || strings.Contains(item.name, "{")) {
			c.assignName(item, item.getCell(label))
		}
	}
	for _, field := range c.Fields {
		hasValue := false
		field.IsNumeric = !slices.ContainsFunc(c.Items, func(item *Item) bool {
			cell := item.getCell(field)
			hasValue = hasValue || cell.kind != Blank
			return cell.kind != Blank && cell.kind != Number
		}) && hasValue
		if field.rules != nil && field.err == nil {
			c.checkRules(field)
		}
	}
}
