package icons

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"punchboard/internal/diag"
)

// A matchQuality ranks how well a query word matches a name. Lower is better.
type matchQuality int

const (
	wholeWordMatch matchQuality = iota
	inflectionMatch
	affixMatch
	substringMatch
	noMatch
)

// Search returns the icon names that contain every word of text, ranked by exact name, whole word, inflection, then substring.
// If none match, it retries with typos corrected.
func Search(text string) []string {
	names := listSplitNames()
	queryWords := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(queryWords) == 0 {
		return nil
	}
	if results := rankNames(names, queryWords); len(results) > 0 {
		return results
	}
	for i, word := range queryWords {
		if len(rankNames(names, queryWords[i:i+1])) == 0 {
			queryWords[i] = cmp.Or(diag.FindNearestName(word, listVocabulary()), word)
		}
	}
	return rankNames(names, queryWords)
}

type splitName struct {
	name, joined string
	words        []string
}

var listSplitNames = sync.OnceValue(func() (names []splitName) {
	for _, name := range ListNames() {
		names = append(names, splitName{name, strings.ReplaceAll(name, "-", ""), strings.Split(name, "-")})
	}
	return names
})

var listVocabulary = sync.OnceValue(func() []string {
	return slices.Compact(slices.Sorted(strings.SplitSeq(strings.Join(ListNames(), "-"), "-")))
})

func rankNames(names []splitName, queryWords []string) []string {
	type candidate struct {
		name       string
		worstMatch matchQuality
		extraWords int
	}
	inflections := make([][]string, len(queryWords))
	for i, word := range queryWords {
		inflections[i] = generateInflections(word)
	}
	var candidates []candidate
	joined := strings.Join(queryWords, "")
	stem := queryWords[0] // every match contains the prefix that all its forms share
	for _, inflection := range inflections[0] {
		for !strings.HasPrefix(inflection, stem) {
			stem = stem[:len(stem)-1]
		}
	}
	for _, name := range names {
		if !strings.Contains(name.joined, stem) {
			continue
		}
		h := candidate{name: name.name, extraWords: len(name.words) - len(queryWords)}
		for i := 0; i < len(queryWords) && h.worstMatch != noMatch; i++ {
			h.worstMatch = max(h.worstMatch, findBestMatch(name.words, queryWords[i], inflections[i]))
		}
		if name.joined == joined {
			h.worstMatch, h.extraWords = wholeWordMatch, 0
		}
		if h.extraWords == 0 && h.worstMatch == inflectionMatch {
			h.worstMatch = wholeWordMatch // "heart" most likely means "hearts", ahead of "heart-key"
		}
		if h.worstMatch != noMatch {
			candidates = append(candidates, h)
		}
	}
	countUnmatchedBytes := func(h candidate) int { return len(strings.TrimPrefix(strings.ReplaceAll(h.name, "-", ""), joined)) }
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.worstMatch, b.worstMatch), a.extraWords-b.extraWords, countUnmatchedBytes(a)-countUnmatchedBytes(b))
	})
	results := make([]string, len(candidates))
	for i, h := range candidates {
		results[i] = h.name
	}
	return results
}

func findBestMatch(words []string, query string, inflections []string) matchQuality {
	best := noMatch
	for _, word := range words {
		switch {
		case word == query:
			return wholeWordMatch
		case slices.Contains(inflections, word):
			best = inflectionMatch
		case strings.HasPrefix(word, query) || strings.HasSuffix(word, query):
			best = min(best, affixMatch)
		case strings.Contains(word, query):
			best = min(best, substringMatch)
		}
	}
	return best
}

// inflectionSuffixes pairs English singular and plural endings.
var inflectionSuffixes = [...][2]string{
	{"", "s"}, {"s", "ses"}, {"x", "xes"}, {"h", "hes"}, {"o", "oes"}, {"y", "ies"}, {"f", "ves"}, {"fe", "ves"},
	{"man", "men"}, {"ouse", "ice"}, {"ooth", "eeth"}, {"oot", "eet"}, {"oose", "eese"}, {"die", "dice"},
}

// generateInflections returns candidate plural and singular forms of word. Invalid forms rarely match a name.
func generateInflections(word string) []string {
	var inflections []string
	for _, pair := range inflectionSuffixes {
		for i, suffix := range pair {
			if stem, ok := strings.CutSuffix(word, suffix); ok {
				inflections = append(inflections, stem+pair[1-i])
			}
		}
	}
	return inflections
}
