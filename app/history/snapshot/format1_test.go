package snapshot

import (
	"slices"
	"testing"
)

func TestRestoreIgnoresRoundingOfExtremeChances(t *testing.T) {
	stored := &Record{Format: 1, Rules: []Rule{{Text: []string{"6 | 0% | 100%", "7 | 0.0% | 100.0%", "8 | 2%"}}}}
	current := &Record{Rules: []Rule{{Text: []string{"6 | <1% | >99%", "7 | <0.1% | >99.9%", "8 | <1%"}}}}
	expected := []string{"6 | <1% | >99%", "7 | <0.1% | >99.9%", "8 | 2%"}
	if actual := stored.RestorePrivateText(current).Rules[0].Text; !slices.Equal(actual, expected) {
		t.Errorf("restored paragraphs = %q, expected %q", actual, expected)
	}
}
