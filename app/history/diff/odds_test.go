package diff

import (
	"testing"

	"punchboard/app/history/snapshot"
)

func TestMeanRecordedAsPercentageIsUnchanged(t *testing.T) {
	for figure, expectedCount := range map[string]int{"0.6667": 0, "0.75": 1} {
		if actual := compareOdds([]snapshot.Odds{{Title: "x", Figure: "66.67%"}}, []snapshot.Odds{{Title: "x", Figure: figure}}); len(actual) != expectedCount {
			t.Errorf("%s: actual %v", figure, actual)
		}
	}
}
