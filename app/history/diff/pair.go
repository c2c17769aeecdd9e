package diff

import (
	"cmp"
	"slices"
)

// A pair holds an entry's old and current versions. old is nil for an added entry, and current for a removed one.
type pair[T any] struct{ old, current *T }

func (p pair[T]) getLatest() *T { return cmp.Or(p.current, p.old) }

// A matcher pairs the entries of two lists in passes, from the strongest criterion to the weakest.
type matcher[T any] struct {
	currentEntries                 []*T
	unmatchedOld, unmatchedCurrent []*T
	counterparts                   map[*T]*T
}

func newMatcher[T any](old, current []T) *matcher[T] {
	m := &matcher[T]{counterparts: make(map[*T]*T, 2*len(current))}
	for i := range old {
		m.unmatchedOld = append(m.unmatchedOld, &old[i])
	}
	for i := range current {
		m.unmatchedCurrent = append(m.unmatchedCurrent, &current[i])
	}
	m.currentEntries = slices.Clone(m.unmatchedCurrent)
	return m
}

func (m *matcher[T]) addPair(old, current *T) {
	m.counterparts[old], m.counterparts[current] = current, old
}

func (m *matcher[T]) removeMatched() {
	isMatched := func(entry *T) bool { return m.counterparts[entry] != nil }
	m.unmatchedOld, m.unmatchedCurrent = slices.DeleteFunc(m.unmatchedOld, isMatched), slices.DeleteFunc(m.unmatchedCurrent, isMatched)
}

// matchByKey pairs the entries with equal keys, in order. The key "" matches nothing.
func (m *matcher[T]) matchByKey(key func(*T) string) {
	if len(m.unmatchedOld) == 0 || len(m.unmatchedCurrent) == 0 {
		return
	}
	oldByKey := make(map[string][]*T, len(m.unmatchedOld))
	for _, old := range m.unmatchedOld {
		k := key(old)
		oldByKey[k] = append(oldByKey[k], old)
	}
	for _, current := range m.unmatchedCurrent {
		if k := key(current); k != "" && len(oldByKey[k]) > 0 {
			m.addPair(oldByKey[k][0], current)
			oldByKey[k] = oldByKey[k][1:]
		}
	}
	m.removeMatched()
}

// maxComparisons bounds the quadratic cost of matchBySimilarity.
const maxComparisons = 250_000

// matchBySimilarity pairs entries in descending order of similarity. A similarity of 0 is no match.
func (m *matcher[T]) matchBySimilarity(similarity func(old, current *T) float64) {
	if len(m.unmatchedOld)*len(m.unmatchedCurrent) > maxComparisons {
		return
	}
	type candidate struct {
		pair[T]
		similarity float64
	}
	var candidates []candidate
	for _, current := range m.unmatchedCurrent {
		for _, old := range m.unmatchedOld {
			if score := similarity(old, current); score > 0 {
				candidates = append(candidates, candidate{pair[T]{old, current}, score})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, c := range candidates {
		if m.counterparts[c.old] == nil && m.counterparts[c.current] == nil {
			m.addPair(c.old, c.current)
		}
	}
	m.removeMatched()
}

// listPairs returns the current entries in order, then the removed ones.
func (m *matcher[T]) listPairs() []pair[T] {
	pairs := make([]pair[T], 0, len(m.currentEntries)+len(m.unmatchedOld))
	for _, current := range m.currentEntries {
		pairs = append(pairs, pair[T]{m.counterparts[current], current})
	}
	for _, old := range m.unmatchedOld {
		pairs = append(pairs, pair[T]{old, nil})
	}
	return pairs
}
