package components

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/components/markup"
	"punchboard/components/spreadsheet"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
)

var (
	// symbolPattern matches the inside of a cost symbol: R, W/U, 2/G.
	symbolPattern     = cache.CompileRegexpLazily(`^(\d*[A-Z]|\d+)(/(\d*[A-Z]|\d+))*$`)
	identifierPattern = cache.CompileRegexpLazily(`[\pL_][\pL\pN_]*`)
	// computationPattern matches a name, a string, a list or evident arithmetic, but not 2/3, 1-3, +1/+1 or ∞.
	computationPattern = cache.CompileRegexpLazily(`[\pL"'\x60\[]|\d\.\.\d|[\d)]\s*(\*\*|[+*^])\s*[\d(]|[\d)] [-/%] [\d(]`)
)

// isLiteralBrace reports whether {inner} is literal text in a cell, regardless of the names that the game defines.
func isLiteralBrace(inner string) bool {
	return isNumberOrEmpty(inner) || !computationPattern().MatchString(inner)
}

func isNumberOrEmpty(inner string) bool {
	inner = strings.TrimSpace(inner)
	_, isNumber := spreadsheet.ParseNumber(inner)
	return isNumber || inner == ""
}

// HasBraceSymbols reports whether sheet's cells hold braces that are not expressions over its columns, such as
// {R}, {2}{G}, {tap} or JSON. Such a sheet needs cell_expressions = false.
func HasBraceSymbols(sheet *spreadsheet.Table) bool {
	names := map[string]bool{"id": true, "name": true, "count": true, "item": true, "game": true}
	for _, header := range sheet.Headers {
		names[FieldName(header)] = true
	}
	isKnown := func(name string) bool { return names[FieldName(name)] }
	hasLiteral, hasSymbol := false, false
	for _, row := range sheet.Rows {
		for _, cell := range row {
			for start, end := range markup.FindBraces(cell.Text) {
				if end == 0 {
					break
				}
				inner := cell.Text[start+1 : end-1]
				identifiers, isSymbol := identifierPattern().FindAllString(inner, -1), symbolPattern().MatchString(inner)
				switch {
				case isLiteralBrace(inner):
					hasLiteral = true
				case inner[0] == '{', markup.IsJSONObject(cell.Text[start:end]), !strings.Contains(inner, "(") && !slices.ContainsFunc(identifiers, isKnown):
					return true
				case isSymbol && slices.ContainsFunc(identifiers, func(name string) bool { return !isKnown(name) }):
					return true
				default:
					hasSymbol = hasSymbol || isSymbol
				}
			}
		}
	}
	return hasLiteral && hasSymbol
}

// getCellExpressions returns the key cell_expressions. A board's spaces inherit the board's value.
func (c *Collection) getCellExpressions() (enabled, isSet bool) {
	return cmp.Or(c.parentBoard, c).node.Get("cell_expressions").Bool()
}

// evaluatesCells is false where cell_expressions = false.
func (c *Collection) evaluatesCells() bool {
	enabled, isSet := c.getCellExpressions()
	return enabled || !isSet
}

// isUndefinedSymbol reports whether {inner} is a cost symbol that contains an undefined name, and is therefore literal text.
func (c *Collection) isUndefinedSymbol(inner string) bool {
	if _, isSet := c.getCellExpressions(); isSet || !symbolPattern().MatchString(inner) {
		return false
	}
	return slices.ContainsFunc(strings.Split(inner, "/"), func(name string) bool {
		if _, isNumber := spreadsheet.ParseNumber(name); isNumber || c.GetField(name) != nil {
			return false
		}
		return !slices.ContainsFunc([]string{"values", "dice", "tables", "components"}, func(section string) bool {
			return c.game.root.Get(section).Get(name) != nil
		})
	})
}

// rejectAmbiguousSymbols sets an error on each cell in which a symbol such as {R} would be evaluated while other braces in c are
// literal. It does nothing if cell_expressions is set.
func (c *Collection) rejectAmbiguousSymbols() {
	if _, isSet := c.getCellExpressions(); isSet {
		return
	}
	type symbol struct {
		cell       *Value
		start, end int
	}
	var ambiguous []symbol
	var literal string
	for _, item := range c.Items {
		for i := range item.cells {
			cell := &item.cells[i]
			if cell.kind != Text || cell.state != statePending {
				continue
			}
			for start, end := range markup.FindBraces(cell.text) {
				if end == 0 {
					break
				}
				switch inner := cell.text[start+1 : end-1]; {
				case isLiteralBrace(inner) || c.isUndefinedSymbol(inner):
					literal = cmp.Or(literal, cell.text[start:end])
				case symbolPattern().MatchString(inner):
					ambiguous = append(ambiguous, symbol{cell, start, end})
				}
			}
		}
	}
	if literal == "" {
		return
	}
	for _, s := range ambiguous {
		diagnostic := diag.Errorf(diag.CodeExpressionAmbiguous, diag.OffsetLocation(s.cell.location, s.start), "%s is ambiguous: it names a column or value, and looks like the symbol %s, which prints as typed", s.cell.text[s.start:s.end], literal).
			WithHint("on " + c.Name + ", set cell_expressions = false to print it as typed, or cell_expressions = true to print the value")
		*s.cell = s.cell.withError(diag.Join(s.cell.getError(), diagnostic))
		s.cell.state = statePending
	}
}

// getBraceHint returns the hint for an invalid {…} in a cell of c, or in [values] if c is nil.
func getBraceHint(c *Collection) string {
	const escapeHint = `a brace that should print is written \{`
	if c == nil {
		return "braces in a value hold an expression; " + escapeHint
	}
	return "braces in a cell hold an expression; " + escapeHint + ", or set cell_expressions = false on " + c.Name + " to print them all"
}
