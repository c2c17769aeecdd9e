package diff

import (
	"fmt"
	"math/big"
	"strings"

	"punchboard/app/history/snapshot"
)

// Odds holds the change to one roll or draw.
type Odds struct {
	Kind     Kind      `json:"change"`
	Title    string    `json:"title"`
	Figures  []Field   `json:"figures,omitempty"` // one field, named "mean" or "figure"
	Outcomes []Outcome `json:"outcomes,omitempty"`
}

// An Outcome holds an old and a new probability, from 0 to 1.
type Outcome struct {
	Result string  `json:"result"`
	Old    float64 `json:"old"`
	New    float64 `json:"new"`
}

func compareOdds(old, current []snapshot.Odds) []Odds {
	m := newMatcher(old, current)
	getDistributionKey := func(o *snapshot.Odds) string { return fmt.Sprint(o.Figure, o.Mean, o.Outcomes) }
	m.matchByKey(func(o *snapshot.Odds) string { return o.Title + getDistributionKey(o) })
	m.matchByKey(func(o *snapshot.Odds) string { return o.Title })
	m.matchByKey(getDistributionKey)
	changes := []Odds{}
	for _, p := range m.listPairs() {
		odds, before, after := Odds{Kind: p.getKind(), Title: p.getLatest().Title}, p.old, p.current
		if before == nil {
			before = &snapshot.Odds{}
		} else if after == nil {
			after = &snapshot.Odds{}
		}
		previousFigure := before.Figure
		if isSameFigure(previousFigure, after.Figure) {
			previousFigure = after.Figure
		}
		odds.Figures = compareFields(snapshot.Fields{"mean": before.Mean, "figure": previousFigure}, snapshot.Fields{"mean": after.Mean, "figure": after.Figure})
		if odds.Outcomes = compareOutcomes(before.Outcomes, after.Outcomes); len(odds.Figures)+len(odds.Outcomes) > 0 {
			changes = append(changes, odds)
		}
	}
	return changes
}

// isSameFigure reports whether percentage, such as "66.67%", equals decimal. A format 1 record may hold any figure below 1 as a percentage.
func isSameFigure(percentage, decimal string) bool {
	digits, isPercentage := strings.CutSuffix(percentage, "%")
	previous, isPreviousValid := new(big.Rat).SetString(digits + "e-2")
	current, isCurrentValid := new(big.Rat).SetString(decimal)
	return isPercentage && isPreviousValid && isCurrentValid && previous.Cmp(current) == 0
}

func (p pair[T]) getKind() Kind {
	switch {
	case p.old == nil:
		return Added
	case p.current == nil:
		return Removed
	}
	return Changed
}

// compareOutcomes inserts each removed outcome before the outcomes that followed it in old.
func compareOutcomes(old, current []snapshot.Outcome) (changed []Outcome) {
	oldIndexes, isInCurrent := map[string]int{}, map[string]bool{}
	for i, outcome := range old {
		oldIndexes[outcome.Result] = i
	}
	for _, outcome := range current {
		isInCurrent[outcome.Result] = true
	}
	nextIndex := 0
	appendRemovedBefore := func(end int) {
		for ; nextIndex < end; nextIndex++ {
			if !isInCurrent[old[nextIndex].Result] {
				changed = append(changed, Outcome{old[nextIndex].Result, old[nextIndex].Chance, 0})
			}
		}
	}
	for _, outcome := range current {
		before := 0.0
		if i, ok := oldIndexes[outcome.Result]; ok {
			appendRemovedBefore(i)
			before = old[i].Chance
		}
		if before != outcome.Chance {
			changed = append(changed, Outcome{outcome.Result, before, outcome.Chance})
		}
	}
	appendRemovedBefore(len(old))
	return changed
}
