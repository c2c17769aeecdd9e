package autodesign

import "punchboard/internal/locale"

// A Localizer translates the printed text of one face. Icons and colours are chosen from the source text. Nil translates nothing.
type Localizer struct {
	Locale         *locale.Locale
	TranslateCell  func(column string) string
	TranslateLabel func(label string) string
	TranslateName  func() string
	PrintsKind     bool
}

func (l *Localizer) getLocale() *locale.Locale {
	if l == nil {
		return nil
	}
	return l.Locale
}

// translateText translates a text that is one cell, or else the item's name.
func (l *Localizer) translateText(text Text) Text {
	switch {
	case l == nil || text == nil:
		return text
	case text[0].Column == "":
		return newLiteral(l.TranslateName())
	}
	return Text{{Text: l.TranslateCell(text[0].Column), Column: text[0].Column}}
}

func (l *Localizer) formatLabel(header string) string {
	if l == nil {
		return FormatLabel(header)
	}
	return l.TranslateLabel(FormatLabel(header))
}
