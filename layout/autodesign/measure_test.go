package autodesign

import (
	"strings"
	"testing"
)

func TestBreakLongWordsSplitsOnlyUnbreakableRuns(t *testing.T) {
	for source, expected := range map[string]bool{strings.Repeat("[Resource]", 12): false, strings.Repeat(":two-coins:", 40): false, strings.Repeat("Donau", 20): true} {
		text := newLiteral(source)
		breakLongWords(text, readableFontSize, 50)
		if actual := text.String() != source; actual != expected {
			t.Errorf("%q: split is %t, expected %t", source, actual, expected)
		}
	}
}

func TestBreakLongWordsKeepsEveryIconWhole(t *testing.T) {
	for _, icon := range []string{":sword:", ":Sword:", ":épée:", ":2x:"} {
		text := Text{{Text: strings.Repeat(icon, 30)}}
		if breakLongWords(text, readableFontSize, 20); strings.Count(text.String(), icon) != 30 {
			t.Errorf("%s was split: %.40q", icon, text)
		}
	}
}
