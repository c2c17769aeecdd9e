package layout

import (
	"cmp"
	"strings"

	"punchboard/components"
	"punchboard/components/markup"
	"punchboard/internal/diag"
)

// MissingGlossaryHint tells how to declare a glossary.
const MissingGlossaryHint = `name a table of keywords under [text], as in keywords = "glossary"`

// reminderStyleName is the style that replaces the italics of reminders, if the game defines it.
const reminderStyleName = "reminder"

func (e *Engine) loadGlossary() {
	name := e.Game.TextTree().Get("keywords")
	if name.Text() == "" {
		return
	}
	table := e.Game.GetCollection(name.Text())
	if table == nil {
		var tableNames []string
		for _, other := range e.Game.Tables {
			tableNames = append(tableNames, other.Name)
		}
		e.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeComponentNotFound, name, "table %q not found", name.Text()).
			WithHint("add it as [tables." + name.Text() + "]").WithHint(diag.SuggestName(name.Text(), tableNames)))
		return
	}
	e.glossary = markup.NewGlossary()
	for _, item := range table.Items {
		e.addKeyword(item)
	}
	for _, word := range e.Game.TextTree().Get("not_keywords").Entries() {
		e.glossary.AddName(word.Text())
	}
	for _, collection := range e.Game.Components {
		for _, item := range collection.Items {
			e.glossary.AddName(collection.FindTranslatedName(item))
		}
	}
}

func (e *Engine) addKeyword(item *components.Item) {
	readField := func(name string) components.Value { return e.Evaluator.ReadField(components.ItemValue(item), name) }
	keywordName := e.Evaluator.Localize(readField("name"))
	keyword := &markup.Keyword{Name: item.Collection.FindTranslatedName(item), Style: strings.ToLower(strings.TrimSpace(readField("style").Text()))}
	if keyword.Style != "" {
		if _, diagnostic := e.findNamedStyle(keyword.Style, item.GetFieldLocation("style")); diagnostic != nil {
			e.diagnostics.AddDiagnostics(diagnostic)
			keyword.Style = ""
		}
	}
	if icon := strings.Trim(readField("icon").Text(), ": "); icon != "" {
		_, diagnostic := e.Art.LoadIcon(icon, item.GetFieldLocation("icon"))
		if e.diagnostics.AddDiagnostics(diagnostic); diagnostic == nil {
			keyword.Icon = markup.Span{Icon: icon, Location: item.GetFieldLocation("icon")}
		}
	}
	spans, diagnostic := e.Evaluator.Localize(readField("reminder")).ParseMarkup()
	spans, warnings := e.ParseTags(e.Art.SplitCustomIcons(spans))
	e.diagnostics.AddDiagnostics(append(warnings, diagnostic)...)
	keyword.Definition, keyword.Reminder = spans, e.buildReminder(spans)
	for _, form := range append([]components.Value{keywordName}, e.Evaluator.LocalizeForms(item, readField("name"), readField("forms"))...) {
		if conflict := e.glossary.AddForm(markup.StripMarkup(form.Text(), e.Game.StyleTree().Keys()...), keyword); conflict != nil {
			e.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateName, cmp.Or(form.Location(), item.Location), "%q is already a form of the keyword %q", form.Text(), conflict.Name))
		}
	}
	e.keywords = append(e.keywords, keyword)
}

// buildReminder returns definition after a space, in parentheses and in the reminder style.
func (e *Engine) buildReminder(definition []markup.Span) []markup.Span {
	if len(definition) == 0 {
		return nil
	}
	opening, closing := markup.Span{Text: " (", Location: definition[0].Location}, markup.Span{Text: ")", Location: definition[0].Location}
	if strings.HasPrefix(definition[0].Text, "(") && strings.HasSuffix(definition[len(definition)-1].Text, ")") {
		opening.Text, closing.Text = " ", ""
	}
	spans := append(append([]markup.Span{opening}, definition...), closing)
	reminderTag := &markup.Tag{Name: reminderStyleName}
	for i := range spans {
		if e.namedStyles[reminderStyleName] == nil {
			spans[i].Italic = !spans[i].Italic
		} else {
			spans[i].Tags = nestTags(spans[i].Tags, reminderTag)
		}
	}
	return spans
}

func nestTags(inner, outer *markup.Tag) *markup.Tag {
	if inner == nil {
		return outer
	}
	return &markup.Tag{Name: inner.Name, Outer: nestTags(inner.Outer, outer)}
}

// Keywords returns the glossary's entries in the order of its table.
func (e *Engine) Keywords() []*markup.Keyword { return e.keywords }

// ApplyKeywords styles the glossary's keywords in spans. It returns a warning for each word that is nearly a keyword.
func (e *Engine) ApplyKeywords(spans []markup.Span, addsReminders bool) (styled []markup.Span, warnings []*diag.Diagnostic) {
	if e.glossary == nil {
		return spans, nil
	}
	styled = e.glossary.ApplyKeywords(spans, addsReminders, func(word string, keyword *markup.Keyword, location diag.Location) {
		warnings = append(warnings, diag.Warnf(diag.CodeKeywordNearMiss, location, "%q is not in the glossary, but resembles the keyword %q", word, keyword.Name).
			WithHint("correct it, add it to the keyword's forms, or list it in not_keywords under [text]"))
	})
	return styled, warnings
}
