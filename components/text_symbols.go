package components

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/variant"
)

// StyleTree returns [styles].
func (g *Game) StyleTree() *tomltree.Node { return g.root.Get("styles") }

// TextTree returns [text].
func (g *Game) TextTree() *tomltree.Node { return g.root.Get("text") }

// Language returns the selected language, or else game.language, as a lower-case tag, such as "en" or "pt-br".
func (g *Game) Language() string {
	if g.IsTranslated() {
		return strings.ToLower(variant.GetLanguage(g.Variant))
	}
	return strings.ToLower(strings.ReplaceAll(cmp.Or(g.Config.Info.Language.Text(), "en"), "_", "-"))
}

func (g *Game) checkLanguage() {
	if _, err := language.Parse(g.Language()); err != nil {
		g.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, g.Config.Info.Language.Location(), "%q is not a language code", g.Config.Info.Language.Text()).
			WithHint(`write one such as "en", "de", "fr" or "pt-BR"`))
	}
}

// A symbolTable holds text.symbols by their first byte, longest first.
type symbolTable map[byte][]symbolReplacement

type symbolReplacement struct{ symbol, replacement string }

func newSymbolTable(symbols *tomltree.Node) symbolTable {
	const emojiPresentation = "\ufe0f" // keyboards add it to some emoji, invisibly
	table := symbolTable{}
	for _, key := range symbols.Keys() {
		if symbol, replacement := strings.TrimSuffix(key, emojiPresentation), symbols.Get(key).Text(); symbol != "" {
			table[symbol[0]] = append(table[symbol[0]], symbolReplacement{symbol + emojiPresentation, replacement}, symbolReplacement{symbol, replacement})
		}
	}
	for _, candidates := range table {
		slices.SortStableFunc(candidates, func(a, b symbolReplacement) int { return len(b.symbol) - len(a.symbol) })
	}
	return table
}

// replaceSymbols replaces each symbol in text that is neither escaped nor part of a longer word. It stops past the cell limit.
func (t symbolTable) replaceSymbols(text string) string {
	var result strings.Builder
	copied := 0
	for i := 0; i < len(text) && result.Len() <= limits.MaxCellBytes; i++ {
		for _, candidate := range t[text[i]] {
			end := i + len(candidate.symbol)
			if strings.HasPrefix(text[i:], candidate.symbol) && !strings.HasSuffix(text[:i], `\`) && !isInsideWord(text, i) && !isInsideWord(text, end) {
				result.WriteString(text[copied:i] + candidate.replacement)
				copied, i = end, end-1
				break
			}
		}
	}
	if copied == 0 {
		return text
	}
	return result.String() + text[copied:]
}

// isInsideWord reports whether offset lies between two letters of a script with letter case, and so with spaces.
func isInsideWord(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	after, _ := utf8.DecodeRuneInString(text[offset:])
	return unicode.In(before, unicode.Lu, unicode.Ll) && unicode.In(after, unicode.Lu, unicode.Ll)
}

func (t symbolTable) replaceInValue(v Value) Value {
	switch {
	case v.getError() != nil:
	case v.kind == Text:
		v.text = t.replaceSymbols(v.text)
		if formatted := v.getPayload().formatted; formatted != nil {
			v = v.withFormatting(t.replaceInValue(*formatted))
		}
	case v.kind == List && v.payload.collection == nil:
		return ListValue(t.replaceInValues(v.payload.list)).withLocation(v.location)
	}
	return v
}

func (t symbolTable) replaceInValues(values []Value) []Value {
	values = slices.Clone(values)
	for i := range values {
		values[i] = t.replaceInValue(values[i])
	}
	return values
}

// replaceSymbols applies text.symbols to every cell of c except the IDs.
func (c *Collection) replaceSymbols() {
	table := newSymbolTable(c.game.TextTree().Get("symbols"))
	if len(table) == 0 {
		return
	}
	for _, item := range c.Items {
		for _, field := range c.Fields {
			raw := item.getRawCell(field)
			if field.Name == "id" || raw.IsBlank() {
				continue
			}
			replaced := table.replaceInValue(raw)
			if len(replaced.text) > len(raw.text) && len(replaced.text) > limits.MaxCellBytes {
				c.setError(diag.Errorf(diag.CodeLimitExceeded, item.getValueLocation(raw), "with its symbols replaced, this cell is longer than %d bytes, which is the limit", limits.MaxCellBytes))
				return
			}
			item.setCell(field, replaced)
		}
	}
}
