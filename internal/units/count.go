package units

import (
	"cmp"
	"strconv"
)

var irregularPlurals = map[string]string{"box": "boxes", "copy": "copies", "die": "dice"}

// FormatCount returns count and the pluralized noun, as in "1 page" and "2 pages". noun must not be user input.
func FormatCount(count int, noun string) string {
	if count != 1 {
		noun = cmp.Or(irregularPlurals[noun], noun+"s")
	}
	return strconv.Itoa(count) + " " + noun
}
