package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/internal/diag"
)

// A Ranking orders one component's items by an expression, highest first.
type Ranking struct {
	Expression string       `json:"expression"`
	Items      []RankedItem `json:"items"`
	Unranked   []string     `json:"unranked,omitempty"` // the ids of items for which the expression is blank or fails
}

// A RankedItem shares its Rank with items of an equal value.
type RankedItem struct {
	Rank   int      `json:"rank"`
	ID     string   `json:"id"`
	Name   string   `json:"name"`
	Text   string   `json:"text"`
	Number *float64 `json:"value,omitempty"` // nil for text

	value components.Value
}

// addRankings sets the Ranking of each component in stats that has the fields which expression reads.
// It is an error if there is none.
func addRankings(stats GameStats, g *components.Game, expression string, diagnostics *diag.List) {
	evaluator, source := g.NewEvaluator(diagnostics), &diag.Source{Text: expression}
	var compileError *diag.Diagnostic
	hasRanking := false
	for index, c := range g.Components {
		compiled, diagnostic := evaluator.CompileExpr(expression, source, components.CompileScope{Collection: c})
		if diagnostic == nil {
			stats.Components[index].Ranking, hasRanking = rankItems(c, expression, compiled, diagnostics), true
		} else if compileError == nil || diagnostic.Position().Column > compileError.Position().Column {
			compileError = diagnostic // the component that knew the most names is the one that was meant
		}
	}
	if !hasRanking {
		diagnostics.AddDiagnostics(cmp.Or(compileError, diag.Errorf(diag.CodeComponentNotFound, nil, "the game has no component to rank")))
	}
}

func rankItems(c *components.Collection, expression string, compiled *components.Expr, diagnostics *diag.List) *Ranking {
	ranking := &Ranking{Expression: expression, Items: []RankedItem{}}
	var failures []*diag.Diagnostic
	for _, item := range c.ListIncludedItems() {
		value, diagnostic := compiled.EvalValue(components.Scope{Item: item})
		if diagnostic == nil && value.Kind() == components.Odds {
			diagnostic = diag.Errorf(diag.CodeTypeMismatch, nil, "%s gives odds, which have no order", expression).WithHint("use mean(…) or chance(…)")
		}
		if diagnostic != nil {
			failures = append(failures, diagnostic.WithPiece(item.Ref()))
		}
		if diagnostic != nil || value.IsBlank() {
			ranking.Unranked = append(ranking.Unranked, item.ID)
			continue
		}
		ranked := RankedItem{ID: item.ID, Name: item.Name(), Text: value.Text(), value: value}
		if number, isNumber := value.Number(); isNumber {
			ranked.Number = &number
		}
		ranking.Items = append(ranking.Items, ranked)
	}
	for _, failure := range failures {
		// attack / cost fails on each free card, which must not hide the ranking of the others.
		if len(ranking.Items) > 0 && failure.Code != diag.CodeLimitExceeded {
			failure.Severity = diag.Warning
		}
		diagnostics.AddDiagnostics(failure)
	}
	slices.SortStableFunc(ranking.Items, compareRankedItems)
	for index := range ranking.Items {
		if ranking.Items[index].Rank = index + 1; index > 0 && compareRankedItems(ranking.Items[index-1], ranking.Items[index]) == 0 {
			ranking.Items[index].Rank = ranking.Items[index-1].Rank
		}
	}
	return ranking
}

// compareRankedItems puts numbers first, descending, and then other values in their usual ascending order.
func compareRankedItems(a, b RankedItem) int {
	if a.Number != nil && b.Number != nil {
		return cmp.Compare(*b.Number, *a.Number)
	}
	return components.CompareValues(a.value, b.value)
}

func writeRanking(out *strings.Builder, title string, ranking *Ranking) {
	fmt.Fprintf(out, "%s by %s\n", replaceControlCharacters(title), replaceControlCharacters(ranking.Expression))
	var rows []chartRow
	for _, item := range ranking.Items {
		row := chartRow{cells: []string{fmt.Sprintf("%*d  %s", len(fmt.Sprint(len(ranking.Items))), item.Rank, item.Name), item.Text}}
		if item.Number != nil {
			row.size = *item.Number
		}
		rows = append(rows, row)
	}
	writeChart(out, rows)
	if ranking.Unranked != nil {
		fmt.Fprintf(out, "  No value: %s\n", formatShortList(ranking.Unranked))
	}
}

func formatShortList(names []string) string {
	const maxListed = 10
	list := replaceControlCharacters(strings.Join(names[:min(len(names), maxListed)], ", "))
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", list, len(names)-maxListed)
	}
	return list
}
