package layout

import (
	"strings"

	"punchboard/icons"
	"punchboard/internal/locale"
)

// A Credit is the attribution for one category of assets.
type Credit struct {
	Key, Label string // Key identifies Label for translation
	Parts      []CreditPart
}

// A CreditPart is one segment of a Credit, with an optional URL.
type CreditPart struct{ Text, URL string }

// Credits returns attributions for the built-in icons and fonts used so far.
func (e *Engine) Credits() (credits []Credit) {
	if authors := e.Art.Authors(); len(authors) > 0 {
		credits = append(credits, Credit{"icons", "Icons", []CreditPart{
			{Text: e.Game.Locale.JoinList(authors)}, {icons.Source, "https://" + icons.Source}, {icons.Licence, icons.LicenceURL},
		}})
	}
	var parts []CreditPart
	var families []string
	fontCredits := e.Fonts.Credits()
	for i, c := range fontCredits {
		if families = append(families, c.Family+" ("+c.Author+")"); i == len(fontCredits)-1 || fontCredits[i+1].License != c.License {
			parts, families = append(parts, CreditPart{Text: e.Game.Locale.JoinList(families)}, CreditPart{Text: c.License}), nil
		}
	}
	if parts != nil {
		credits = append(credits, Credit{"fonts", "Fonts", parts})
	}
	return credits
}

// Format formats the credit as plain text for print, with URLs in parentheses.
func (c Credit) Format(l *locale.Locale) string {
	var parts []string
	for _, part := range c.Parts {
		if part.URL != "" && !strings.HasSuffix(part.URL, part.Text) {
			part.Text += " (" + part.URL + ")"
		}
		parts = append(parts, part.Text)
	}
	return l.AppendColon(l.Format(c.Label)) + " " + strings.Join(parts, " · ") + "."
}
