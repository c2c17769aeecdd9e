package history

import (
	"slices"
	"strconv"

	"punchboard/app/history/snapshot"
	"punchboard/components"
	"punchboard/components/report"
	"punchboard/internal/diag"
	"punchboard/internal/units"
	"punchboard/layout/book"
)

func newSnapshotItem(item *components.Item, name string, excludedFields []string) snapshot.Item {
	row := snapshot.Item{ID: item.ID, Name: name, Count: item.Count, Fields: snapshot.Fields{}}
	for _, field := range item.Collection.Fields {
		text := item.GetField(field.Name).Text()
		repeatsName := item.Collection.IsLabel(field) && text == name
		if text != "" && field.Name != "id" && !repeatsName && !item.Collection.IsCount(field) && !slices.Contains(excludedFields, field.Name) {
			row.Fields[field.Name] = text
		}
	}
	return row
}

// geometryFields derive from a space's position. They are excluded so that a board edit is not reported once per space.
var geometryFields = []string{"row", "column", "left", "top", "width", "height", "neighbors", "letter"}

func snapshotTables(game *components.Game) (groups []snapshot.Group) {
	for _, table := range game.Tables {
		group := snapshot.Group{Name: table.Name, Title: table.Title(), Items: []snapshot.Item{}}
		for _, item := range table.Items {
			group.Items = append(group.Items, newSnapshotItem(item, item.Name(), nil))
		}
		groups = append(groups, group)
	}
	for _, c := range game.Components {
		if c.Board == nil {
			continue
		}
		group := snapshot.Group{Name: c.Name + ".spaces", Title: c.Title() + ", spaces", Items: []snapshot.Item{}}
		for _, space := range c.Board.Spaces.Items {
			group.Items = append(group.Items, newSnapshotItem(space, space.ID, geometryFields))
		}
		groups = append(groups, group)
	}
	return groups
}

func snapshotValues(game *components.Game) snapshot.Fields {
	values := snapshot.Fields{}
	var addValue func(name string, v components.Value)
	addValue = func(name string, v components.Value) {
		if v.Kind() == components.Record {
			for _, key := range v.Keys() {
				addValue(name+"."+key, v.GetField(key))
			}
		} else if !v.IsBlank() {
			values[name] = v.Text()
		}
	}
	for _, name := range game.Config.Values.Keys() {
		addValue(name, game.GetValue(name))
	}
	return values
}

// snapshotOdds omits a roll that exceeds the case limit, which is an error only in the `odds` command.
func snapshotOdds(game *components.Game) (entries []snapshot.Odds) {
	for _, distribution := range report.ComputeOdds(game, &diag.List{}) {
		odds := snapshot.Odds{Title: distribution.Title, Figure: formatFigure(distribution.Figure), Mean: formatFigure(distribution.Mean)}
		for _, outcome := range distribution.Outcomes {
			odds.Outcomes = append(odds.Outcomes, snapshot.Outcome{Result: outcome.Value, Chance: outcome.Chance.Decimal})
		}
		entries = append(entries, odds)
	}
	return entries
}

func formatFigure(figure *report.Rational) string {
	formatRounded := func(n float64) string {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 4, 64), 64)
		return strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	switch {
	case figure == nil:
		return ""
	case figure.Percent != "" && figure.Decimal > 0 && figure.Decimal < 1:
		return formatRounded(100*figure.Decimal) + "%"
	case figure.Decimal >= 100 || figure.Decimal <= -100:
		return units.FormatLength(figure.Decimal)
	}
	return formatRounded(figure.Decimal)
}

func snapshotRules(rulebook *book.Document) (rules []snapshot.Rule) {
	if rulebook == nil {
		return nil
	}
	for _, section := range rulebook.Sections() {
		rules = append(rules, snapshot.Rule{Heading: section.Heading, Text: snapshot.SplitParagraphs(section.Text)})
	}
	return rules
}
