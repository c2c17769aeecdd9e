package components

import (
	"slices"

	"punchboard/components/schema"
	"punchboard/internal/diag"
)

// checkRules validates field's cells against its min, max, options, unique and mutual rules.
func (c *Collection) checkRules(field *Field) {
	isEnabled := func(key string) bool { value, _ := field.rules.Get(key).Bool(); return value }
	minValue, maxValue := c.resolveBound(field, "min"), c.resolveBound(field, "max")
	options := NodeValue(field.rules.Get("options")).List()
	isMutual := isEnabled("mutual")
	if isMutual && (field.Ref == nil || field.Ref.getItemCollection() != c) {
		c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, field.rules.KeyLocation("mutual"), "mutual needs a field whose items name each other").WithHint(`add ref = "` + c.Name + `"`))
		isMutual = false
	}
	itemsByKey := map[string]*Item{}
	for _, item := range c.Items {
		cell := item.getCell(field)
		entries := []Value{cell}
		if cell.getError() != nil {
			entries = cell.payload.validEntries
		} else if cell.kind == List || cell.kind == Blank {
			entries = cell.List()
		}
		for _, v := range entries {
			location := item.getValueLocation(v)
			_ = c.game.reportLoadError(checkValueRange(field, v, minValue, maxValue, location))
			_ = c.game.reportLoadError(checkValueOption(field, v, options, location))
			if isEnabled("unique") {
				if other := itemsByKey[v.Key()]; other != nil {
					_ = c.game.reportLoadError(diag.Errorf(diag.CodeFieldRule, location, "%s must be unique, and %s is also that of %s at %s", field.Header, v.Describe(), other.Name(), other.Location.Position()))
				} else {
					itemsByKey[v.Key()] = item
				}
			}
			if other := v.Item(); isMutual && other != nil && !mayReference(other.getCell(field), item) {
				_ = c.game.reportLoadError(diag.Errorf(diag.CodeFieldRule, location, "%s lists %s under %s, but %s doesn't list %s", item.Name(), other.Name(), field.Header, other.Name(), item.Name()).
					WithHint("add it at " + other.GetFieldLocation(field.Name).Position().String() + ", or take it away here"))
			}
		}
	}
}

// mayReference reports whether cell references item. It is also true for an invalid cell, whose error may be a typo of item's
// name.
func mayReference(cell Value, item *Item) bool {
	return cell.getError() != nil || slices.ContainsFunc(cell.List(), func(v Value) bool { return v.Item() == item })
}

func (c *Collection) resolveBound(field *Field, key string) Value {
	v := c.game.evaluator.interpolateNode(field.rules.Get(key))
	if _, ok := v.Number(); !ok {
		if v.getError() == nil {
			c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeFieldRule, field.rules.Get(key), "%s must be a number, and this is %s", key, v.Describe()).WithHint("an expression goes in braces"))
		}
		return Value{}
	}
	return v
}

func checkValueRange(field *Field, v, minValue, maxValue Value, location diag.Location) *diag.Diagnostic {
	if minValue.kind == Blank && maxValue.kind == Blank {
		return nil
	}
	if _, ok := v.Number(); !ok {
		return diag.Errorf(diag.CodeFieldRule, location, "%s must be a number, and this is %s", field.Header, v.Describe())
	}
	if minValue.kind != Blank && CompareValues(v, minValue) < 0 {
		return diag.Errorf(diag.CodeFieldRule, location, "%s must be at least %s, and this is %s", field.Header, minValue.Text(), v.Text())
	}
	if maxValue.kind != Blank && CompareValues(v, maxValue) > 0 {
		return diag.Errorf(diag.CodeFieldRule, location, "%s must be at most %s, and this is %s", field.Header, maxValue.Text(), v.Text())
	}
	return nil
}

func checkValueOption(field *Field, v Value, options []Value, location diag.Location) *diag.Diagnostic {
	if options == nil || slices.ContainsFunc(options, func(option Value) bool { return areEqual(option, v) }) {
		return nil
	}
	optionTexts := make([]string, len(options))
	for i, option := range options {
		optionTexts[i] = option.Text()
	}
	return schema.NewEnumError(field.Header, v.Text(), optionTexts, location)
}
