package autodesign

import (
	"hash/fnv"
	"strings"

	"punchboard/internal/gamefs"
)

// palette lists the built-in colours and the keywords that select each one.
var palette = []struct{ color, words string }{
	{"#2f6fb3", "blue water sea ocean lake river"},
	{"#c4432f", "red heart hearts ♥ diamonds ♦ fire lava volcano"},
	{"#2e8b57", "green forest woods jungle nature"},
	{"#d98a1c", "yellow orange gold desert sand beach sun wheat"},
	{"#7a4fb0", "purple violet shadow"},
	{"#138a94", "teal air wind ice"},
	{"#c23b7c", "pink"},
	{"#6f8a1f", "grass plain plains meadow swamp"},
	{"#8a5a35", "brown earth wood hill hills clay"},
	{"#52607a", "black grey gray spades ♠ clubs ♣ mountain mountains rock stone wall"},
}

// findPaletteIndex returns the palette index of the first keyword in text, or -1.
func findPaletteIndex(text string) int {
	for word := range strings.FieldsSeq(text) {
		if i, ok := paletteIndexByKeyword[word]; ok {
			return i
		}
	}
	return -1
}

var paletteIndexByKeyword = func() map[string]int {
	indexes := map[string]int{}
	for i, entry := range palette {
		for word := range strings.FieldsSeq(entry.words) {
			indexes[word] = i
		}
	}
	return indexes
}()

// ChooseColor returns the palette color that a word of text suggests. Otherwise it hashes collectionName and, if
// isKind, text. No other item is an input, so adding or removing a kind never recolors the rest.
func ChooseColor(collectionName, text string, isKind bool) string {
	text = gamefs.FoldCase(text)
	if index := findPaletteIndex(text); index >= 0 {
		return palette[index].color
	}
	hash := fnv.New32a()
	hash.Write([]byte(collectionName))
	if isKind {
		hash.Write([]byte(text))
	}
	return palette[hash.Sum32()%uint32(len(palette))].color
}

// ResolveColorCollisions returns an unused palette color for each of kinds whose ChooseColor result is taken by
// another, until the palette is exhausted. A kind whose name suggests a color keeps it.
func ResolveColorCollisions(collectionName string, kinds []string) map[string]string {
	isUsed, overrides := map[string]bool{}, map[string]string{}
	var colliding []string
	for _, isSuggested := range []bool{true, false} {
		for _, kind := range kinds {
			if isSuggested != (findPaletteIndex(gamefs.FoldCase(kind)) >= 0) {
				continue
			}
			color := ChooseColor(collectionName, kind, true)
			if isUsed[color] && !isSuggested {
				colliding = append(colliding, kind)
			}
			isUsed[color] = true
		}
	}
	for _, entry := range palette {
		if !isUsed[entry.color] && len(overrides) < len(colliding) {
			overrides[colliding[len(overrides)]] = entry.color
		}
	}
	return overrides
}

// SuggestColor returns the palette color that a word of text suggests, or "".
func SuggestColor(text string) string {
	if index := findPaletteIndex(gamefs.FoldCase(text)); index >= 0 {
		return palette[index].color
	}
	return ""
}
