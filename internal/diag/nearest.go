package diag

import (
	"fmt"
	"math/bits"
	"strings"
)

// FindNearestName returns the element of knownNames with the smallest edit distance to name, or "" if none is close.
func FindNearestName(name string, knownNames []string) string {
	input := []rune(strings.ToLower(name))
	best, minDistance := "", min(max(1, len(input)/3), 3, len(input)-1)+1 // any two single letters have distance 1
	inputMask := computeLetterMask(name)
	for _, candidate := range knownNames {
		// Each letter that only one name has costs an edit. This rules out most of a long list without allocating.
		if mask := computeLetterMask(candidate); max(bits.OnesCount32(mask&^inputMask), bits.OnesCount32(inputMask&^mask)) > minDistance {
			continue
		}
		candidateRunes := []rune(strings.ToLower(candidate))
		if candidate == name || max(len(candidateRunes)-len(input), len(input)-len(candidateRunes)) > minDistance {
			continue
		}
		if d := computeEditDistance(input, candidateRunes); d < minDistance || d == minDistance && best != "" && candidate < best {
			best, minDistance = candidate, d
		}
	}
	return best
}

// computeLetterMask has a bit for each ASCII letter in text, in either case.
func computeLetterMask(text string) (mask uint32) {
	for index := range len(text) {
		if letter := text[index] | 0x20 - 'a'; letter < 26 {
			mask |= 1 << letter
		}
	}
	return mask
}

// SuggestName returns a "did you mean" hint for name, or "" if none of knownNames is close.
func SuggestName(name string, knownNames []string) string {
	if nearest := FindNearestName(name, knownNames); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return ""
}

// computeEditDistance counts a transposition of adjacent runes as one edit.
func computeEditDistance(a, b []rune) int {
	secondPrevious, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			cost := 1
			if a[i] == b[j] {
				cost = 0
			}
			row[j+1] = min(previous[j]+cost, previous[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], secondPrevious[j-1]+1)
			}
		}
		secondPrevious, previous, row = previous, row, secondPrevious
	}
	return previous[len(b)]
}
