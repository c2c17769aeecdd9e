package diff

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"punchboard/app/history/snapshot"
)

func matchGroups(old, current []snapshot.Group) []pair[snapshot.Group] {
	m := newMatcher(old, current)
	m.matchByKey(func(g *snapshot.Group) string { return g.Name })
	m.matchBySimilarity(scoreGroupSimilarity)
	return m.listPairs()
}

// scoreGroupSimilarity returns the fraction of items that match by name or Look, or 0 if it is below 0.5.
func scoreGroupSimilarity(old, current *snapshot.Group) float64 {
	m := newMatcher(old.Items, current.Items)
	m.matchByKey(getName)
	m.matchByKey(faceKeys[0])
	if ratio := float64(len(current.Items)-len(m.unmatchedCurrent)) / float64(max(1, len(old.Items), len(current.Items))); ratio >= 0.5 {
		return ratio
	}
	return 0
}

func getName(item *snapshot.Item) string { return item.Name }

// faceKeys are the keys by which two pieces can be equal: each side by Look or by Recipe.
var faceKeys = []func(*snapshot.Item) string{newFaceKey(getLook, getLook), newFaceKey(getRecipe, getRecipe), newFaceKey(getLook, getRecipe), newFaceKey(getRecipe, getLook)}

func getLook(f *snapshot.Face) string   { return f.Look }
func getRecipe(f *snapshot.Face) string { return f.Recipe }

func newFaceKey(front, back func(*snapshot.Face) string) func(*snapshot.Item) string {
	return func(item *snapshot.Item) string {
		switch {
		case item.Front == nil || front(item.Front) == "" || item.Back != nil && back(item.Back) == "":
			return ""
		case item.Back == nil:
			return front(item.Front)
		}
		return front(item.Front) + back(item.Back)
	}
}

// combineKeys returns a key that concatenates key and secondaryKey. It is "" if key is.
func combineKeys(key, secondaryKey func(*snapshot.Item) string) func(*snapshot.Item) string {
	return func(item *snapshot.Item) string {
		if k := key(item); k != "" {
			return k + "\x00" + secondaryKey(item)
		}
		return ""
	}
}

func encodeFields(item *snapshot.Item) string {
	var encoded strings.Builder
	for _, name := range slices.Sorted(maps.Keys(item.Fields)) {
		encoded.WriteString(name + "\x00" + item.Fields[name] + "\x00")
	}
	return encoded.String()
}

// matchItems matches by faces and names before ids, because reordering rows of the same name swaps their ids.
func matchItems(old, current []snapshot.Item) []pair[snapshot.Item] {
	m := newMatcher(old, current)
	getID := func(item *snapshot.Item) string { return item.ID }
	getCount := func(item *snapshot.Item) string { return strconv.Itoa(item.Count) }
	matchByFaces := func(secondaryKey func(*snapshot.Item) string) {
		for _, key := range faceKeys {
			m.matchByKey(combineKeys(key, secondaryKey))
		}
	}
	matchByFaces(combineKeys(combineKeys(getName, encodeFields), getCount))
	matchByFaces(combineKeys(getName, getCount))
	matchByFaces(getName)
	m.matchByKey(combineKeys(combineKeys(getName, encodeFields), getCount))
	m.matchBySimilarity(scoreSameNameItems)
	m.matchByKey(combineKeys(getName, getID))
	m.matchByKey(getName)
	matchByFaces(encodeFields)
	matchByFaces(func(*snapshot.Item) string { return "" })
	m.matchByKey(getID)
	rowIndexes := make(map[*snapshot.Item]int, len(old)+len(current))
	for _, items := range [][]snapshot.Item{old, current} {
		for i := range items {
			rowIndexes[&items[i]] = i
		}
	}
	m.matchBySimilarity(func(old, current *snapshot.Item) float64 {
		return scoreRename(old, current, rowIndexes[old] == rowIndexes[current])
	})
	return m.listPairs()
}

// countEqualFields returns the numbers of equal and different fields of old and current.
func countEqualFields(old, current *snapshot.Item) (equalCount, differentCount int) {
	differentCount = len(current.Fields)
	for name, value := range old.Fields {
		if other, isInBoth := current.Fields[name]; other == value {
			equalCount, differentCount = equalCount+1, differentCount-1
		} else if !isInBoth {
			differentCount++
		}
	}
	return equalCount, differentCount
}

// scoreSameNameItems scores items of the same name by their fields, with counts and ids as tie-breakers.
func scoreSameNameItems(old, current *snapshot.Item) float64 {
	if old.Name != current.Name {
		return 0
	}
	equalCount, _ := countEqualFields(old, current)
	return float64(1+equalCount) + getWeightIf(old.Count == current.Count, 0.4) + getWeightIf(old.ID == current.ID, 0.2)
}

// scoreRename scores how likely current is a rename of old. It affects only the report, not the reprint.
func scoreRename(old, current *snapshot.Item, isSameRow bool) float64 {
	equalCount, differentCount := countEqualFields(old, current)
	hasCommonWord := sharesWord(old.Name, current.Name)
	if old.Front != nil && (differentCount == 0 && (isSameRow || hasCommonWord || equalCount >= 2) || equalCount >= 3*differentCount && differentCount > 0 || hasCommonWord && isSameRow && equalCount >= differentCount) {
		return float64(1+equalCount)/float64(1+equalCount+differentCount) + getWeightIf(hasCommonWord, 0.2) + getWeightIf(isSameRow, 0.1)
	}
	return 0
}

func sharesWord(a, b string) bool {
	words := strings.Fields(strings.ToLower(b))
	return slices.ContainsFunc(strings.Fields(strings.ToLower(a)), func(word string) bool { return len(word) > 2 && slices.Contains(words, word) })
}

func getWeightIf(condition bool, weight float64) float64 {
	if condition {
		return weight
	}
	return 0
}
