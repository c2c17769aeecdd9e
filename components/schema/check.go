package schema

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// ValidateRecord recursively reports unknown keys, missing keys and type mismatches in node. It returns true if there are none.
func (t *Table) ValidateRecord(node *tomltree.Node, diagnostics *diag.List) bool {
	return t.validateKeys(node, validationContext{diagnostics: diagnostics})
}

// HasValidDirectKeys reports whether the direct keys of node are known and have valid types. It does not recurse.
func (t *Table) HasValidDirectKeys(node *tomltree.Node) bool {
	return !slices.ContainsFunc(node.Keys(), func(name string) bool {
		key := t.FindKey(name)
		return key == nil || key.CheckType(node.Get(name)) != nil
	})
}

type validationContext struct {
	diagnostics *diag.List
	isPatch     bool
}

func (t *Table) validateKeys(node *tomltree.Node, c validationContext) bool {
	ok := true
	var suggestedKeys []string
	for _, name := range node.Keys() {
		if key := t.FindKey(name); key != nil {
			ok = key.validateValue(node.Get(name), c) && ok
		} else if !t.AllowsExtraKeys {
			c.diagnostics.AddDiagnostics(t.NewUnknownKeyError(name, node.KeyLocation(name)))
			ok, suggestedKeys = false, append(suggestedKeys, suggestWord(name, t.Names()))
		}
	}
	for i := range t.Keys {
		if key := &t.Keys[i]; key.Required && !c.isPatch && node != nil && node.Get(key.Name) == nil && !slices.Contains(suggestedKeys, key.Name) {
			c.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeMissingKey, node, "%q is missing here", key.Name).WithHint(key.Doc))
			ok = false
		}
	}
	return ok
}

// NewUnknownKeyError returns the diagnostic for a key name that t does not define.
func (t *Table) NewUnknownKeyError(name string, location diag.Location) *diag.Diagnostic {
	const maxListedKeys = 14
	hint := cmp.Or(t.getSpecialHint(name), formatSuggestion(name, t.Names()))
	if hint == "" && len(t.Keys) <= maxListedKeys {
		hint = "a key here is one of " + JoinWithOr(t.Names())
	}
	return diag.Errorf(diag.CodeUnknownKey, location, "unknown key %q in %s", name, t.Name).WithHint(hint)
}

func (k *Key) validateValue(node *tomltree.Node, c validationContext) bool {
	if diagnostic := k.CheckType(node); diagnostic != nil {
		c.diagnostics.AddDiagnostics(diagnostic)
		return false
	}
	elementType, ok := k.getElementType(), true
	c.isPatch = c.isPatch || k.IsPatch
	switch {
	case node.Kind() == tomltree.List:
		c.isPatch = false // lists replace and never merge, so their records need all required keys
		for _, item := range node.Items() {
			ok = k.validateType(item, elementType, "each entry of ", k.Name, c.diagnostics) && k.checkContent(item, c) && ok
		}
	case k.HasNamedEntries && node.Kind() == tomltree.Table:
		for _, name := range node.Keys() {
			ok = k.validateType(node.Get(name), elementType, k.Name+".", name, c.diagnostics) && k.checkContent(node.Get(name), c) && ok
		}
	default:
		return k.checkContent(node, c)
	}
	return ok
}

func (k *Key) getElementType() Type {
	if k.ElementType == 0 && k.RecordSchema != nil {
		return Record
	}
	return k.ElementType
}

func (k *Key) checkContent(node *tomltree.Node, c validationContext) bool {
	if node.Kind() == tomltree.Table && k.RecordSchema != nil {
		return k.RecordSchema.validateKeys(node, c)
	}
	if node.Kind() != tomltree.String || k.Enum == nil || slices.Contains(k.Enum, node.Text()) || strings.Contains(node.Text(), "{") {
		return true
	}
	c.diagnostics.AddDiagnostics(NewEnumError(k.Name, node.Text(), k.Enum, node))
	return false
}

// NewEnumError returns the diagnostic for a value of key that is not in choices.
func NewEnumError(key, word string, choices []string, location diag.Location) *diag.Diagnostic {
	return diag.Errorf(diag.CodeInvalidValue, location, "%s can't be %q", key, word).WithHint("it is one of " + JoinWithOr(choices)).WithHint(formatSuggestion(word, choices))
}

// CheckType returns a diagnostic if k does not accept the type of node, and otherwise nil.
func (k *Key) CheckType(node *tomltree.Node) *diag.Diagnostic {
	return k.checkExpectedType(node, k.Type, "", k.Name)
}

func (k *Key) validateType(node *tomltree.Node, expectedType Type, prefix, name string, diagnostics *diag.List) bool {
	diagnostic := k.checkExpectedType(node, expectedType, prefix, name)
	diagnostics.AddDiagnostics(diagnostic)
	return diagnostic == nil
}

func (k *Key) checkExpectedType(node *tomltree.Node, expectedType Type, prefix, name string) *diag.Diagnostic {
	if expectedType == 0 || expectedType&typeOfKind[node.Kind()] != 0 {
		return nil
	}
	hint := k.Doc
	switch text := node.Text(); {
	case node.Kind() == tomltree.String && (expectedType&Bool != 0 && (text == "true" || text == "false") ||
		expectedType&Number != 0 && text != "" && strings.Trim(strings.TrimLeft(text, "+-"), ".0123456789") == ""):
		hint = "remove the quotes"
	case expectedType&Text != 0 && text != "":
		hint = "put it in quotes"
	case expectedType&List != 0 && text != "":
		hint = "put it in square brackets"
	}
	return diag.Errorf(diag.CodeInvalidValue, node, "%s%s must be %s, not %s", prefix, name, expectedType, node.Kind()).WithHint(hint).AsExclusive()
}
