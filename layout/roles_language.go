package layout

import (
	"punchboard/components"
	"punchboard/layout/autodesign"
)

// newLocalizer returns the translator of item's face. It is nil if the game needs none, or the template prints no cells.
func (r *roleBindings) newLocalizer(p *faceRenderer, item *components.Item) *autodesign.Localizer {
	if p.Game.Locale == nil || !r.isFront {
		return nil
	}
	return &autodesign.Localizer{
		Locale: p.Game.Locale, TranslateLabel: p.Game.TranslateLabel, PrintsKind: r.isCard,
		TranslateCell: func(column string) string { return p.Evaluator.Localize(r.getCell(item, column)).Text() },
		TranslateName: func() string { return p.Evaluator.Localize(components.ItemValue(item)).Text() },
	}
}

// getGroupValue returns the component's name for the built-in back. Its translation is that of the component's title.
func (r *roleBindings) getGroupValue(game *components.Game, collection *components.Collection) components.Value {
	if game.Catalog == nil {
		return components.TextValue(r.group)
	}
	return collection.TitleValue()
}
