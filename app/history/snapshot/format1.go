package snapshot

import (
	"slices"

	"punchboard/internal/cache"
)

var (
	nearZeroPattern    = cache.CompileRegexpLazily(`<(0\.0*)?1%|\b0\.0+%`)
	nearHundredPattern = cache.CompileRegexpLazily(`>99(\.9+)?%|\b100\.0+%`)
)

func roundExtremeChances(text string) string {
	return nearHundredPattern().ReplaceAllLiteralString(nearZeroPattern().ReplaceAllLiteralString(text, "0%"), "100%")
}

// upgradeChances returns the rules of a format 1 record, which has "0%" and "100%" where current may have "<1%" and ">99%".
// A paragraph that differs only in that way takes current's text, since a new release is no change to the game.
func upgradeChances(rules, current []Rule) []Rule {
	byRoundedText, isCurrent := map[string]string{}, map[string]bool{}
	for _, rule := range current {
		for _, paragraph := range rule.Text {
			byRoundedText[roundExtremeChances(paragraph)], isCurrent[paragraph] = paragraph, true
		}
	}
	rules = slices.Clone(rules)
	for i := range rules {
		rules[i].Text = slices.Clone(rules[i].Text)
		for j, paragraph := range rules[i].Text {
			if upgraded, found := byRoundedText[roundExtremeChances(paragraph)]; found && !isCurrent[paragraph] {
				rules[i].Text[j] = upgraded
			}
		}
	}
	return rules
}
