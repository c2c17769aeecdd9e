package manuscript

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/layout"
	"punchboard/layout/book"
)

// readTypography sets the alignment and hyphenation of theme from [rulebook].
func (r *reader) readTypography(theme *book.Theme) {
	settings := r.Game.RulebookTree()
	theme.IsJustified = settings.Get("align").Text() == "justify"
	hyphenate, isSet := settings.Get("hyphenate").Bool()
	if hyphenate {
		r.reportIfError(r.CheckHyphenation(settings.Get("hyphenate")))
	}
	if hyphenate || !isSet && theme.IsJustified {
		theme.Hyphenator = r.GetHyphenator()
	}
}

// applyTypography applies tags, smart quotes and, with stylesKeywords, the glossary to t, as a text layer does.
func (r *reader) applyTypography(t book.Text, stylesKeywords bool) book.Text {
	spans := make([]markup.Span, len(t))
	for i, span := range t {
		spans[i] = markup.Span{Text: span.Text, Bold: span.Bold, Italic: span.Italic, Location: span.Location, IsLiteral: span.Code, StartsEscaped: span.StartsEscaped, SourceIndex: i}
		if span.Inline != nil {
			spans[i].Text, spans[i].Icon = "", cmp.Or(span.Text, "image")
		}
	}
	spans, warnings := r.ParseTags(spans)
	r.diagnostics.AddDiagnostics(warnings...)
	settings := r.Game.RulebookTree()
	if isEnabled, isSet := settings.Get("keywords").Bool(); stylesKeywords && (isEnabled || !isSet) {
		spans, _ = r.ApplyKeywords(spans, false) // prose has too many words for near misses to mean much
	}
	if smartQuotes, _ := settings.Get("smart_quotes").Bool(); smartQuotes {
		spans = markup.CurlQuotes(spans, r.Game.Language())
	}
	var result book.Text
	for _, span := range spans {
		result = append(result, r.convertStyledSpan(span, t[span.SourceIndex]))
	}
	return result
}

// convertStyledSpan returns span with the link, code and image of source, from which it derives.
func (r *reader) convertStyledSpan(span markup.Span, source book.Span) book.Span {
	if source.Inline == nil {
		run, diagnostic := r.BuildTextRun(span, nil, scene.Color{})
		r.reportIfError(diagnostic)
		source.Text, source.Inline = span.Text+span.Icon, run.Inline
	}
	source.Bold, source.Italic, source.Location = span.Bold, span.Italic, span.Location
	if span.Tags != nil {
		source.Style = r.ResolveTags(span.Tags, cmp.Or(r.document.Theme.FontSize, book.DefaultFontSize))
	}
	return source
}

// runGlossaryCommand lists the keywords in alphabetical order, each with its reminder.
func (r *reader) runGlossaryCommand(c commandCall) (blocks []book.Block) {
	if r.Game.TextTree().Get("keywords") == nil {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeRulebookSyntax, c.frame.Location, "@glossary needs a glossary").WithHint(layout.MissingGlossaryHint))
	}
	keywords, collator := slices.Clone(r.Keywords()), collate.New(language.Make(r.Game.Language()), collate.IgnoreCase)
	slices.SortStableFunc(keywords, func(a, b *markup.Keyword) int { return collator.CompareString(a.Name, b.Name) })
	for _, keyword := range keywords {
		spans, _ := r.ApplyKeywords([]markup.Span{{Text: keyword.Name, Bold: true, Location: c.frame.Location}}, false)
		if len(keyword.Definition) > 0 {
			definition := keyword.Definition
			if smartQuotes, _ := r.Game.RulebookTree().Get("smart_quotes").Bool(); smartQuotes {
				definition = markup.CurlQuotes(definition, r.Game.Language())
			}
			spans = append(append(spans, markup.Span{Text: "\u2002", Location: c.frame.Location}), definition...)
		}
		paragraph := &book.Paragraph{Role: book.Definition}
		for _, span := range spans {
			if r.consumeBudget(1, len(span.Text), c.frame.Location) {
				paragraph.Text = append(paragraph.Text, r.convertStyledSpan(span, book.Span{}))
			}
		}
		blocks = append(blocks, paragraph)
	}
	return blocks
}
