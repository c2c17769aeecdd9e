package history

import (
	"cmp"
	"fmt"

	"punchboard/app/history/diff"
	"punchboard/components/translation"
)

// translateCell returns the translation of a cell's present or former text.
func (r *Reprint) translateCell(componentName, fieldName, text string) string {
	if component := r.build.Game.GetCollection(componentName); component != nil {
		return component.FindTranslatedCell(fieldName, text)
	}
	return text
}

// formatLocalizedField describes the change of a field of the item itemID, in the game's language.
func (r *Reprint) formatLocalizedField(componentName, itemID string, field diff.Field) string {
	game := r.build.Game
	label := game.TranslateFieldName(field.Name)
	translated := diff.Field{Old: r.translateCell(componentName, field.Name, field.Old), New: r.translateCell(componentName, field.Name, field.New)}
	// A list or an interpolated text has no row of its own. Only the present one can be evaluated, so the former is omitted.
	if component := game.GetCollection(componentName); component != nil && game.IsTranslated() && translated.New == field.New && translation.HasWords(field.New) {
		if item := component.FindItem(itemID); item != nil {
			cell := item.GetField(field.Name)
			if text := r.build.Engine.Evaluator.Localize(cell).Text(); text != cell.Text() {
				return fmt.Sprintf("%s → %s", label, diff.Field{New: text}.StripTags().New)
			}
		}
	}
	translated = translated.StripTags()
	return fmt.Sprintf("%s %s → %s", label, game.Locale.FormatNumber(cmp.Or(translated.Old, "–")), game.Locale.FormatNumber(cmp.Or(translated.New, "–")))
}

// formatLocalizedSummary is change.Summary() in the game's language, for an item that was removed or changed.
func (r *Reprint) formatLocalizedSummary(componentName string, change diff.Item) string {
	l := r.build.Game.Locale
	if change.Kind == diff.Removed {
		return l.Format("removed")
	}
	var parts []string
	if change.OldName != "" {
		parts = append(parts, l.Format("now called {name}", r.translateCell(componentName, "name", change.Name)))
	}
	for _, field := range change.Fields {
		parts = append(parts, r.formatLocalizedField(componentName, change.ID, field))
	}
	switch {
	case parts != nil:
	case change.Front && change.Back:
		parts = append(parts, l.Format("new front and back"))
	case change.Front:
		parts = append(parts, l.Format("new front"))
	case change.Back && change.New.Back == nil:
		parts = append(parts, l.Format("no back"))
	case change.Back:
		parts = append(parts, l.Format("new back"))
	}
	if change.OldCount != change.Count {
		parts = append(parts, l.Format("count {old} → {new}", fmt.Sprint(change.OldCount), fmt.Sprint(change.Count)))
	}
	return l.JoinClauses(parts)
}
