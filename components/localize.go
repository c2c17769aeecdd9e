package components

import (
	"strings"

	"punchboard/components/markup"
	"punchboard/components/translation"
	"punchboard/internal/diag"
)

// Values keep their source text, so that no comparison, ID or file name depends on the language. They are translated only as
// they are printed. A computed value carries a localizeFunc, which repeats the computation on its translated operands.
type localizeFunc func(*Evaluator) Value

func (v Value) withLocalizer(localize localizeFunc) Value {
	if v.kind != Text {
		return v
	}
	payload := *v.getPayload()
	payload.localize, v.payload = localize, &payload
	return v
}

// MarkLocalized returns v, which is already in the game's language, in a form that is not translated again.
func (g *Game) MarkLocalized(v Value) Value {
	if g.Catalog == nil {
		return v
	}
	return v.withLocalizer(func(*Evaluator) Value { return v })
}

// deriveText returns operation's result for the text of operands, and for their translations when it is printed.
func (g *Game) deriveText(operation func(texts []string) string, operands ...Value) Value {
	apply := func(getText func(Value) string) Value {
		texts := make([]string, len(operands))
		for i, operand := range operands {
			texts[i] = getText(operand)
		}
		return TextValue(operation(texts))
	}
	result := apply(Value.Text)
	if g.Catalog == nil {
		return result
	}
	return result.withLocalizer(func(e *Evaluator) Value {
		return apply(func(v Value) string { return e.Localize(v).Text() })
	})
}

// Localize returns v as it prints in the game's language, and records its strings in Game.Catalog.
func (e *Evaluator) Localize(v Value) Value {
	g, payload := e.Game, v.getPayload()
	switch {
	case g.Catalog == nil || payload.err != nil:
		return v
	case payload.localize != nil:
		return payload.localize(e)
	case v.kind == Number:
		if text := g.Locale.FormatNumber(v.Text()); text != v.Text() {
			v.text = text
		}
		return v
	case v.kind == Reference && v.text == "" && payload.item.isNamedByTitle():
		return e.Localize(payload.item.Collection.TitleValue())
	case v.kind == Reference && (v.text == "" || strings.EqualFold(v.text, payload.item.Name())):
		label := payload.item.getLabel()
		if localized := e.Localize(label); v.text == "" || localized.Text() != label.Text() {
			return localized
		}
		return v
	case v.kind == List && len(payload.list) > 0:
		return e.concatLocalized(payload.list, g.Locale.GetListSeparator())
	case v.kind == Record && v.text == "":
		var parts []string
		for i, entry := range payload.list {
			if !entry.IsBlank() {
				parts = append(parts, g.TranslateLabel(payload.keys[i])+" "+e.Localize(entry).Text())
			}
		}
		return TextValue(g.Locale.JoinList(parts))
	case v.kind == Text && payload.list != nil:
		return e.concatLocalized(payload.list, "")
	case v.kind == Text || v.kind == Reference || v.kind == Bool && v.text != "":
		return e.localizeText(v)
	}
	return v
}

func (e *Evaluator) concatLocalized(entries []Value, separator string) Value {
	var parts []Value
	for i, entry := range entries {
		if i > 0 && separator != "" {
			parts = append(parts, TextValue(separator))
		}
		parts = append(parts, e.Localize(entry))
	}
	return ConcatText(parts...)
}

func (e *Evaluator) localizeText(v Value) Value {
	text := v.Text()
	if formatted := v.getPayload().formatted; formatted != nil { // the translator sees the workbook's formatting as tags
		text = formatted.Text()
	}
	entry, _, ok := e.Game.findEntry(text, v.location)
	if !ok {
		if strings.HasSuffix(text, "%") && v.getPayload().formatted == nil {
			return TextValue(e.Game.Locale.FormatNumber(text)).withLocation(v.location)
		}
		return v
	}
	e.Game.Catalog.Record(entry)
	if row := e.Game.Catalog.Find(entry); row != nil {
		return TextValue(e.Game.prepareTranslation(row, text)).withLocation(row.Location)
	}
	return v
}

// prepareTranslation returns row's translation with text.symbols replaced, and with the spaces that surround source.
func (g *Game) prepareTranslation(row *translation.Row, source string) string {
	text := row.Translation
	if symbols := g.TextTree().Get("symbols"); symbols != nil {
		text = newSymbolTable(symbols).replaceSymbols(text)
	}
	if before, after, found := strings.Cut(source, row.Source); found {
		return before + text + after
	}
	return text
}

// LocalizeText translates text that has no placeholders, and was read at location.
func (e *Evaluator) LocalizeText(text string, location diag.Location) string {
	return e.Localize(TextValue(text).withLocation(location)).Text()
}

// LocalizeTitle returns c.Title() in the game's language.
func (e *Evaluator) LocalizeTitle(c *Collection) string {
	return e.Localize(c.TitleValue()).Text()
}

// LocalizeGameName returns the game's name in its language.
func (e *Evaluator) LocalizeGameName() string {
	if name := e.Game.Config.Info.Name; name.Text() != "" {
		return e.LocalizeText(e.Game.Name, name.Location())
	}
	return e.Game.Locale.Format("Untitled game")
}

// FindTranslatedName returns item.Name() in the game's language. It records no untranslated name, because a name need not be printed.
func (c *Collection) FindTranslatedName(item *Item) string {
	g := c.game
	if !g.IsTranslated() {
		return item.Name()
	}
	label := item.getLabel()
	if item.isNamedByTitle() {
		label.location = item.Collection.TitleLocation()
	}
	source, location, interpolated := label.Text(), label.location, label.getPayload().interpolated
	if interpolated != nil {
		source, location = interpolated.text, interpolated.location
	}
	entry, _, ok := g.findEntry(source, location)
	if !ok || g.Catalog.Find(entry) == nil {
		return item.Name()
	}
	name := g.Catalog.Find(entry).Translation
	if interpolated != nil { // the pass that prints the name reports its errors
		name = g.NewPrintEvaluator(&diag.List{}).Localize(label).Text()
	}
	return strings.Join(strings.Fields(markup.StripMarkup(name, g.StyleTree().Keys()...)), " ")
}

// TranslateLabel translates a label that derives from a column's header or a key.
func (g *Game) TranslateLabel(label string) string {
	const labelOrder = 1 << 28
	if g.Catalog == nil || !translation.HasWords(label) {
		return label
	}
	entry := translation.Entry{Group: "labels", Source: translation.NormalizeSource(label), Order: labelOrder}
	if g.Catalog.Record(entry); g.Catalog.Find(entry) != nil {
		return g.Catalog.Find(entry).Translation
	}
	return label
}

// LocalizeForms returns the inflections of a glossary's item. A translation may list any number, even if the source has none.
func (e *Evaluator) LocalizeForms(item *Item, name, forms Value) []Value {
	if e.Game.Catalog == nil {
		return forms.List()
	}
	entry, _, _ := e.Game.findEntry(name.Text(), name.location)
	entry.Group, entry.IsOptional = escapeKeyPart(item.Collection.Name)+".forms", forms.IsBlank()
	if entry.Key = entry.Group + "/" + escapeKeyPart(item.ID); !forms.IsBlank() {
		entry.Source = translation.NormalizeSource(forms.Text())
	}
	if e.Game.Catalog.Record(entry); e.Game.Catalog.Find(entry) == nil {
		return forms.List()
	}
	row := e.Game.Catalog.Find(entry)
	return TextValue(strings.NewReplacer("،", ",", "、", ",").Replace(row.Translation)).withLocation(row.Location).List()
}

// compileTranslation returns p's translation compiled by e, or nil if it has none.
func (e *Evaluator) compileTranslation(p *InterpolatedString) (*InterpolatedString, *diag.Diagnostic) {
	entry, hasOrigin, ok := e.Game.findEntry(p.text, p.location)
	row := e.Game.Catalog.Find(entry)
	if !ok || row == nil || !hasOrigin && !p.isCell {
		return nil, nil
	}
	return e.compileString(e.Game.prepareTranslation(row, p.text), row.Location, p.compileScope, p.isCell)
}

// evalLocalized interpolates translated, or else p, with localized values, and records p as printed.
func (e *Evaluator) evalLocalized(p, translated *InterpolatedString, scope Scope) (Value, *diag.Diagnostic) {
	// A template string without an origin is part of a rulebook paragraph, which is translated whole.
	if entry, hasOrigin, ok := e.Game.findEntry(p.text, p.location); ok && (hasOrigin || p.isCell) {
		e.Game.Catalog.Record(entry)
	}
	if translated != nil {
		p = translated
	}
	values, diagnostic := p.evalPlaceholders(scope)
	if diagnostic != nil {
		return Value{}, diagnostic
	}
	iconIndexes := p.findIconPlaceholders()
	for i := range values {
		if !iconIndexes[i] {
			values[i] = e.Localize(values[i])
		}
	}
	return Value{kind: Text, text: p.substituteRange(0, len(p.text), values), location: p.location, payload: &valuePayload{interpolated: p, list: values}}, nil
}

// findIconPlaceholders returns the indexes of the placeholders inside an icon's name.
func (p *InterpolatedString) findIconPlaceholders() map[int]bool {
	var indexes map[int]bool
	for _, s := range p.segments() {
		for i := 0; s.Icon && i < len(p.placeholders); i++ {
			if h := p.placeholders[i]; h.start >= s.Start && h.end <= s.End {
				if indexes == nil {
					indexes = map[int]bool{}
				}
				indexes[i] = true
			}
		}
	}
	return indexes
}

// newLocalizer returns the localizeFunc of p's value in scope.
func (p *InterpolatedString) newLocalizer(scope Scope) localizeFunc {
	return func(e *Evaluator) Value {
		if p.evaluator.reads == nil && e.cellPass != nil { // otherwise a private column that a cell reads would count as printed
			e = e.cellPass
		}
		// The pass that compiled p may have ended, so its placeholders are compiled again.
		compiled, diagnostic := e.compileTranslation(p)
		if compiled == nil && diagnostic == nil {
			compiled, diagnostic = e.compileString(p.text, p.location, p.compileScope, p.isCell)
		}
		var v Value
		if diagnostic == nil {
			v, diagnostic = e.evalLocalized(p, compiled, scope)
		}
		if diagnostic != nil {
			return TextValue(p.text).withError(diagnostic)
		}
		return v
	}
}

// isLocalizing reports whether the pass prints in a selected language.
func (e *Evaluator) isLocalizing() bool { return e.Game.Catalog != nil && e.reads != nil }

// evalTextOperand is evalTextArg for an operand of deriveText.
func (c callContext) evalTextOperand(i int) Value {
	if v := c.evalArg(i); c.consumeNonOddsReadSteps(v) {
		return v
	}
	return Value{}
}

// TitleValue returns c.Title() as a value that is translated when it is printed.
func (c *Collection) TitleValue() Value { return TextValue(c.Title()).withLocation(c.TitleLocation()) }

// isNamedByTitle reports whether i is the only item of a component without items.
func (i *Item) isNamedByTitle() bool {
	return i.Collection.labelField == nil && i.Name() == i.Collection.Title()
}

// FindTranslatedCell returns the translation of text in the column fieldName, or text. It also finds that of a former text.
func (c *Collection) FindTranslatedCell(fieldName, text string) string {
	if fieldName == "name" && c.labelField != nil {
		fieldName = c.labelField.Name
	}
	return c.game.findTranslation(escapeKeyPart(c.Name)+"."+escapeKeyPart(fieldName), text, text)
}

// TranslateFieldName returns the translation of a column's label if the game prints one, or name.
func (g *Game) TranslateFieldName(name string) string {
	return g.findTranslation("labels", (&Collection{Name: name}).Title(), name)
}

func (g *Game) findTranslation(group, source, fallback string) string {
	if g.Catalog != nil {
		if row := g.Catalog.Find(translation.Entry{Group: group, Source: source}); row != nil {
			return row.Translation
		}
	}
	return fallback
}
