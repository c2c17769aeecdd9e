package snapshot

import (
	"slices"
	"strings"
	"unicode"
)

// FindPrivateOutcomes returns the results in r.Odds that quote private text, as a draw from a table that nothing prints does.
// A text without letters, or one that is also printed, is not private.
func (r *Record) FindPrivateOutcomes(visibility Visibility) map[string]bool {
	results := map[string]bool{}
	for _, odds := range r.Odds {
		for _, outcome := range odds.Outcomes {
			if strings.ContainsFunc(outcome.Result, unicode.IsLetter) {
				results[outcome.Result] = true
			}
		}
	}
	if len(results) == 0 {
		return nil
	}
	countTexts := func(visibility Visibility) map[string]int {
		counts := map[string]int{}
		r.mapPrivateText(visibility, func(text string) string { counts[text]++; return text })
		return counts
	}
	privateCounts, totalCounts := countTexts(visibility), countTexts(nothingVisible{})
	for _, group := range r.Components {
		for _, item := range group.Items {
			totalCounts[item.Name]++
		}
	}
	isPrivate := func(text string) bool { return privateCounts[text] > 0 && privateCounts[text] == totalCounts[text] }
	for result := range results {
		results[result] = isPrivate(result) || slices.ContainsFunc(strings.Split(result, ", "), isPrivate)
	}
	return results
}

// mapOutcomes returns a copy of odds in which convert has replaced each result.
func mapOutcomes(odds []Odds, convert func(string) string) []Odds {
	odds = slices.Clone(odds)
	for i := range odds {
		odds[i].Outcomes = slices.Clone(odds[i].Outcomes)
		for j, outcome := range odds[i].Outcomes {
			odds[i].Outcomes[j].Result = convert(outcome.Result)
		}
	}
	return odds
}
