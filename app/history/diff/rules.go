package diff

import (
	"slices"
	"strings"

	"punchboard/app/history/snapshot"
	"punchboard/internal/cache"
)

// A Rule is the change to the text under one heading of the rulebook.
type Rule struct {
	Kind       Kind     `json:"change"`
	Heading    string   `json:"heading"`
	OldHeading string   `json:"old_heading,omitempty"` // set only after a rename
	Was        []string `json:"was,omitempty"`         // removed sentences
	Now        []string `json:"now,omitempty"`         // added sentences
	Reordered  bool     `json:"reordered,omitempty"`   // only the order of sentences changed
}

func compareRules(old, current []snapshot.Rule) []Rule {
	m := newMatcher(old, current)
	joinText := func(r *snapshot.Rule) string { return strings.Join(r.Text, " ") }
	m.matchByKey(func(r *snapshot.Rule) string { return r.Heading + "\n" + joinText(r) })
	m.matchByKey(func(r *snapshot.Rule) string { return r.Heading + "\n" })
	m.matchByKey(joinText)
	changes := []Rule{}
	for _, p := range m.listPairs() {
		rule, before, after := Rule{Kind: p.getKind(), Heading: p.getLatest().Heading}, splitSentences(p.old), splitSentences(p.current)
		if rule.Kind == Changed && p.old.Heading != p.current.Heading {
			rule.OldHeading = p.old.Heading
		}
		if strings.Join(before, " ") != strings.Join(after, " ") {
			rule.Was, rule.Now = subtractMultiset(before, after), subtractMultiset(after, before)
			rule.Reordered = len(rule.Was)+len(rule.Now) == 0
		} else if rule.Kind == Changed && rule.OldHeading == "" {
			continue
		}
		changes = append(changes, rule)
	}
	return changes
}

var sentenceEndPattern = cache.CompileRegexpLazily(`[.!?]["”’)]* \p{Lu}|[。！？].`)

func splitSentences(rule *snapshot.Rule) (result []string) {
	if rule == nil {
		return nil
	}
	for _, paragraph := range rule.Text {
		start := 0
		for _, match := range sentenceEndPattern().FindAllStringIndex(paragraph, -1) {
			matchedRunes := []rune(paragraph[match[0]:match[1]])
			nextStart := match[1] - len(string(matchedRunes[len(matchedRunes)-1]))
			if strings.Trim(paragraph[start:match[0]], "0123456789") != "" { // the period after a list number does not end a sentence
				result, start = append(result, strings.TrimSpace(paragraph[start:nextStart])), nextStart
			}
		}
		result = append(result, paragraph[start:])
	}
	return result
}

// subtractMultiset removes one occurrence from list for each element of others.
func subtractMultiset(list, others []string) []string {
	remainingCounts := map[string]int{}
	for _, sentence := range others {
		remainingCounts[sentence]++
	}
	return slices.DeleteFunc(slices.Clone(list), func(sentence string) bool {
		remainingCounts[sentence]--
		return remainingCounts[sentence] >= 0
	})
}
