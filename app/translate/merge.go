package translate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"punchboard/components/translation"
)

// A merger pairs the game's entries with the rows of the previous sheet.
type merger struct {
	entries    []translation.Entry
	oldRows    []translation.Row
	rows       []translation.Row // parallel to entries
	isConsumed []bool            // parallel to oldRows: the row is now in rows
	isCopied   []bool            // parallel to oldRows: an outdated row has its translation
}

// MergeRows returns one row for each of entries, followed by the rows of oldRows whose string is gone. It keeps every translation.
func MergeRows(entries []translation.Entry, oldRows []translation.Row) []translation.Row {
	m := &merger{entries, slices.Clone(oldRows), make([]translation.Row, len(entries)), make([]bool, len(oldRows)), make([]bool, len(oldRows))}
	m.matchIdenticalStrings()
	m.matchMovedStrings()
	m.matchKeys()
	m.matchSimilarStrings()
	for i, entry := range entries {
		row := &m.rows[i]
		row.Key, row.Source, row.Translation = entry.FormatKey(), entry.Source, cmp.Or(row.Translation, entry.BuiltIn)
		switch {
		case row.Translation == "" && entry.IsOptional:
			row.Status = translation.StatusOptional
		case row.Translation == "":
			row.Status = translation.StatusNew
		case row.Translation == entry.BuiltIn:
			row.Status = translation.StatusModelTranslated
		case slices.Contains([]string{translation.StatusNew, translation.StatusGone, translation.StatusOptional, translation.StatusModelTranslated}, row.Status):
			row.Status = ""
		}
	}
	return makeKeysUnique(append(m.rows, m.rekeyGoneRows(m.listGoneRows())...))
}

// rekeyGoneRows gives the gone row that an outdated row was copied from that row's key, unless its group prints other strings.
func (m *merger) rekeyGoneRows(goneRows []translation.Row) []translation.Row {
	hasGroup, outdatedKeys, isPrinted := map[string]bool{}, map[string]string{}, map[translation.Identity]bool{}
	for _, row := range m.rows {
		isPrinted[row.Identity()] = true
		if hasGroup[translation.GetGroup(row.Key)] = true; row.Status == translation.StatusOutdated {
			outdatedKeys[row.Translation] = row.Key
		}
	}
	for i, row := range goneRows {
		group := translation.GetGroup(row.Key)
		key, exists := outdatedKeys[row.Translation]
		newGroup := translation.GetGroup(key)
		if exists && (!hasGroup[group] || group == newGroup) && !isPrinted[translation.Identity{Group: newGroup, Source: row.Source}] {
			goneRows[i].Key = key
		}
	}
	return goneRows
}

func hasExtraText(row translation.Row) bool { return strings.Join(row.ExtraCells, "") != "" }

// listGoneRows returns the unmatched rows that hold a translator's work.
func (m *merger) listGoneRows() (rows []translation.Row) {
	hasRow := map[string]bool{}
	for i, row := range m.oldRows {
		if !m.isConsumed[i] && row.Status != translation.StatusOutdated {
			hasRow[row.Translation] = true
		}
	}
	for i, row := range m.oldRows {
		isRedundant := row.Translation == "" || row.Status == translation.StatusOutdated && hasRow[row.Translation]
		if m.isConsumed[i] || isRedundant && !hasExtraText(row) {
			continue
		}
		if row.Status == translation.StatusOutdated { // the translation is not that of this source, so it must never match again
			row.Source = "(outdated) " + row.Source
		}
		row.Status = translation.StatusGone
		rows = append(rows, row)
	}
	return rows
}

// rankRow orders the rows of one string: a translation that prints is preferred.
func rankRow(row translation.Row) int {
	switch {
	case row.IsUsable() && row.Status != translation.StatusGone:
		return 3
	case row.IsUsable():
		return 2
	case row.Translation != "":
		return 1
	}
	return 0
}

func (m *merger) matchIdenticalStrings() {
	indexes := map[translation.Identity]int{}
	for i, row := range m.oldRows {
		if other, exists := indexes[row.Identity()]; !exists || rankRow(row) > rankRow(m.oldRows[other]) {
			indexes[row.Identity()] = i
		}
	}
	for i, entry := range m.entries {
		if index, exists := indexes[entry.Identity()]; exists {
			m.rows[i], m.isConsumed[index] = m.oldRows[index], true
		}
	}
}

// listCandidates groups the unmatched rows that have a translation by getKey. It omits those whose key is "".
func (m *merger) listCandidates(getKey func(translation.Row) string) map[string][]int {
	candidates := map[string][]int{}
	for i, row := range m.oldRows {
		if !m.isConsumed[i] && !m.isCopied[i] && row.Translation != "" && getKey(row) != "" {
			candidates[getKey(row)] = append(candidates[getKey(row)], i)
		}
	}
	return candidates
}

// isUnmatched reports whether entry i is absent from the previous sheet.
func (m *merger) isUnmatched(i int) bool {
	return m.rows[i].Source == "" && m.entries[i].BuiltIn == ""
}

// copyAsOutdated gives entry i the translation of an old row, which stays in the sheet with its own source.
func (m *merger) copyAsOutdated(i, oldIndex int) {
	old := &m.oldRows[oldIndex]
	m.rows[i] = translation.Row{Source: m.entries[i].Source, Translation: old.Translation, Status: translation.StatusOutdated, ExtraCells: old.ExtraCells}
	m.isCopied[oldIndex], old.ExtraCells = true, nil
}

// matchMovedStrings follows a text to another group. That is certain only if its group was renamed; otherwise it may be a homograph.
func (m *merger) matchMovedStrings() {
	hasGroup, hadGroup, unmatchedCounts := map[string]bool{}, map[string]bool{}, map[string]int{}
	for i, entry := range m.entries {
		if hasGroup[entry.Group] = true; m.isUnmatched(i) {
			unmatchedCounts[entry.Source]++
		}
	}
	for _, row := range m.oldRows {
		hadGroup[translation.GetGroup(row.Key)] = hadGroup[translation.GetGroup(row.Key)] || row.Status != translation.StatusGone
	}
	candidates := m.listCandidates(func(row translation.Row) string { return row.Source })
	for i, entry := range m.entries {
		indexes := slices.DeleteFunc(slices.Clone(candidates[entry.Source]), func(index int) bool { return m.isConsumed[index] })
		if !m.isUnmatched(i) || len(indexes) == 0 {
			continue
		}
		isUnique := len(candidates[entry.Source]) == 1 && unmatchedCounts[entry.Source] == 1
		if !isUnique { // a renamed component keeps its columns' names, and a renamed column its component's
			indexes = slices.DeleteFunc(indexes, func(index int) bool { return !sharesPart(translation.GetGroup(m.oldRows[index].Key), entry.Group) })
		}
		if len(indexes) != 1 {
			continue
		}
		if old := m.oldRows[indexes[0]]; !hasGroup[translation.GetGroup(old.Key)] && !hadGroup[entry.Group] {
			m.rows[i], m.isConsumed[indexes[0]] = old, true
		} else {
			m.copyAsOutdated(i, indexes[0])
		}
	}
}

func sharesPart(group, other string) bool {
	owner, name, _ := strings.Cut(group, ".")
	otherOwner, otherName, _ := strings.Cut(other, ".")
	return owner == otherOwner || name == otherName
}

func (m *merger) matchKeys() {
	candidates := m.listCandidates(func(row translation.Row) string {
		if row.Status == translation.StatusGone {
			return ""
		}
		return translation.TrimKeySuffix(row.Key)
	})
	for i, entry := range m.entries {
		if indexes := candidates[entry.Key]; m.isUnmatched(i) && len(indexes) > 0 {
			m.copyAsOutdated(i, indexes[0])
			candidates[entry.Key] = indexes[1:]
		}
	}
}

// matchSimilarStrings pairs the edited strings that have no stable key, such as paragraphs, most similar first.
func (m *merger) matchSimilarStrings() {
	const minSimilarity, maxComparisonCount = 0.6, 250_000
	candidates := m.listCandidates(func(row translation.Row) string {
		if row.Status == translation.StatusGone {
			return ""
		}
		return translation.GetGroup(row.Key)
	})
	type match struct {
		index, oldIndex int
		similarity      float64
	}
	var matches []match
	oldTrigrams, comparisonCount := map[int][]string{}, 0
	for i, entry := range m.entries {
		if !m.isUnmatched(i) || entry.Key != "" || comparisonCount > maxComparisonCount {
			continue
		}
		trigrams := listTrigrams(entry.Source)
		for _, oldIndex := range candidates[entry.Group] {
			if comparisonCount++; oldTrigrams[oldIndex] == nil {
				oldTrigrams[oldIndex] = listTrigrams(m.oldRows[oldIndex].Source)
			}
			if similarity := computeSimilarity(trigrams, oldTrigrams[oldIndex]); similarity >= minSimilarity {
				matches = append(matches, match{i, oldIndex, similarity})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(b.similarity, a.similarity) })
	for _, match := range matches {
		if m.isUnmatched(match.index) && !m.isCopied[match.oldIndex] {
			m.copyAsOutdated(match.index, match.oldIndex)
		}
	}
}

// listTrigrams returns the distinct three-character substrings of text, sorted.
func listTrigrams(text string) (trigrams []string) {
	runes := []rune("  " + strings.ToLower(text) + " ")
	for i := range len(runes) - 2 {
		trigrams = append(trigrams, string(runes[i:i+3]))
	}
	slices.Sort(trigrams)
	return slices.Compact(trigrams)
}

// computeSimilarity returns the Dice coefficient of two sorted sets.
func computeSimilarity(a, b []string) float64 {
	sharedCount := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			sharedCount, i, j = sharedCount+1, i+1, j+1
		}
	}
	return 2 * float64(sharedCount) / float64(len(a)+len(b))
}

func makeKeysUnique(rows []translation.Row) []translation.Row {
	counts := map[string]int{}
	for i := range rows {
		key := translation.TrimKeySuffix(rows[i].Key)
		rows[i].Key = key
		if counts[key]++; counts[key] > 1 {
			rows[i].Key += "~" + strconv.Itoa(counts[key])
		}
	}
	return rows
}
