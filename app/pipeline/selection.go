package pipeline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

// A selector is one entry of --only: COMPONENT, COMPONENT/ID or COMPONENT[CONDITION]. COMPONENT and ID may be patterns.
type selector struct {
	text, component, id, condition string
}

// splitSelectors splits each of lists at the commas that are outside brackets and quoted strings.
func splitSelectors(lists []string) (selectors []string) {
	for _, list := range lists {
		depth, start, quote := 0, 0, rune(0)
		for i, r := range list {
			switch {
			case quote != 0:
				if r == quote && list[i-1] != '\\' {
					quote = 0
				}
			case depth > 0 && (r == '"' || r == '\''):
				quote = r
			case r == '[':
				depth++
			case r == ']':
				depth--
			case r == ',' && depth <= 0:
				selectors, start = append(selectors, strings.TrimSpace(list[start:i])), i+1
			}
		}
		selectors = append(selectors, strings.TrimSpace(list[start:]))
	}
	return slices.DeleteFunc(selectors, func(text string) bool { return text == "" })
}

func parseSelector(text string) selector {
	if i := strings.IndexAny(text, "/["); i >= 0 && text[i] == '[' && strings.HasSuffix(text, "]") {
		return selector{text: text, component: strings.TrimSpace(text[:i]), condition: cmp.Or(text[i+1:len(text)-1], " ")}
	}
	component, id, _ := strings.Cut(text, "/")
	return selector{text: text, component: component, id: id}
}

func isPattern(text string) bool { return strings.ContainsAny(text, "*?[") }

// matchesPattern reports whether name equals or matches pattern, ignoring case. Unlike in a path, * matches a slash.
func matchesPattern(pattern, name string) bool {
	normalize := func(text string) string { return strings.ReplaceAll(strings.ToLower(text), "/", "\x00") }
	isMatch, _ := path.Match(normalize(pattern), normalize(name))
	return isMatch || strings.EqualFold(pattern, name)
}

func (s selector) matchesComponent(name string) bool {
	return s.component == name || isPattern(s.component) && matchesPattern(s.component, name)
}

func (s selector) matchesItem(id, name string) bool {
	return s.id == "" || matchesPattern(s.id, id) || matchesPattern(s.id, name)
}

// resolveSelectors sets k.Only from options or else from [print].
func (k *Result) resolveSelectors(options Options) {
	if k.Only = splitSelectors(options.Only); len(k.Only) == 0 {
		k.Only, k.onlyLocation = splitSelectors(k.Settings.Only), k.Game.Config.Print.Get("only").Location()
	}
	if slices.Contains(k.Only, "*") {
		k.Only = nil
	}
}

// filterSelected returns the pieces that k.Only selects.
func (k *Result) filterSelected(pieces []*scene.Piece) []*scene.Piece {
	if len(k.Only) == 0 {
		return pieces
	}
	k.selectedItems = map[diag.PieceRef]*components.Item{}
	evaluator := k.Game.NewEvaluator(k.Diagnostics)
	for _, text := range k.Only {
		items, diagnostic := k.findSelectedItems(parseSelector(text), evaluator)
		k.Diagnostics.AddDiagnostics(diagnostic)
		for _, item := range items {
			k.selectedItems[item.Ref()] = item
		}
	}
	return slices.DeleteFunc(pieces, func(piece *scene.Piece) bool { return k.selectedItems[piece.Ref()] == nil })
}

// findSelectedItems returns the items that s selects. Selecting none is an error.
func (k *Result) findSelectedItems(s selector, evaluator *components.Evaluator) (items []*components.Item, diagnostic *diag.Diagnostic) {
	if !isPattern(s.component) {
		name := s.component
		if s.id != "" && !isPattern(s.id) {
			name = s.text
		}
		item, diagnostic := k.Engine.FindItem(name, k.onlyLocation)
		if item == nil {
			return nil, diagnostic
		}
		if name != s.component {
			return []*components.Item{item}, nil
		}
	}
	var compileError *diag.Diagnostic
	for _, c := range k.Game.Components {
		if !s.matchesComponent(c.Name) {
			continue
		}
		var condition *components.Expr
		if s.condition != "" {
			if condition, diagnostic = evaluator.CompileExpr(s.condition, k.onlyLocation, components.CompileScope{Collection: c}); diagnostic != nil {
				compileError = cmp.Or(compileError, diagnostic) // a pattern may also match components without the condition's fields
				continue
			}
		}
		for _, item := range c.Items {
			isSelected := s.matchesItem(item.ID, item.Name())
			if condition != nil {
				if isSelected, diagnostic = condition.EvalCondition(components.Scope{Item: item}); diagnostic != nil {
					return nil, s.wrapDiagnostic(diagnostic)
				}
			}
			if isSelected {
				items = append(items, item)
			}
		}
	}
	switch {
	case len(items) > 0:
		return items, nil
	case compileError != nil:
		return nil, s.wrapDiagnostic(compileError)
	}
	return nil, diag.Errorf(diag.CodeItemNotFound, k.onlyLocation, "no piece matches %q", s.text).
		WithHint("select as in cards, cards/fox, cards/fire-* or cards[cost > 3]")
}

func (s selector) wrapDiagnostic(diagnostic *diag.Diagnostic) *diag.Diagnostic {
	return diag.Errorf(diagnostic.Code, diagnostic.Location, "in the selection %q, %s", s.text, diagnostic.Message).WithHint(diagnostic.Hint)
}

// SelectsRemovedPiece reports whether the build's selection includes a piece that an earlier state of the game printed. A
// condition selects it only if its item remains, with a count of 0.
func (k *Result) SelectsRemovedPiece(component, id, name string) bool {
	if item := k.selectedItems[diag.PieceRef{Component: component, ID: id}]; len(k.Only) == 0 || item != nil && item.Count == 0 {
		return true
	}
	return slices.ContainsFunc(k.Only, func(text string) bool {
		s := parseSelector(text)
		return s.condition == "" && s.matchesComponent(component) && s.matchesItem(id, name)
	})
}
