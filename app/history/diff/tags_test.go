package diff_test

import (
	"testing"

	"punchboard/app/history/diff"
)

func TestStripTagsKeepsTheDifference(t *testing.T) {
	for field, expected := range map[diff.Field]diff.Field{
		{Old: ":flame: <fire>1 damage</fire>", New: "<b>2</b><br>damage"}: {Old: ":flame: 1 damage", New: "2\ndamage"},
		{Old: "<b>Flying</b>", New: "<i>Flying</i>"}:                      {Old: "<b>Flying</b>", New: "<i>Flying</i>"},
		{Old: "cost <3", New: "<name>"}:                                   {Old: "cost <3", New: "<name>"},
	} {
		if actual := field.StripTags(); actual != expected {
			t.Errorf("StripTags(%+v) = %+v, expected %+v", field, actual, expected)
		}
	}
}
