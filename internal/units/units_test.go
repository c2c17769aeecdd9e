package units

import (
	"math"
	"testing"

	"punchboard/internal/limits"
)

func FuzzParseLength(f *testing.F) {
	for _, seed := range []string{"3", "2.5 in", "-4pt", "50%", "1,5cm", "1e400", "nan", "inf%", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if length, err := ParseLength(text, 1); err == nil && !(math.Abs(length.ResolveAgainst(1)) <= limits.MaxLengthMM) {
			t.Errorf("%q gave %+v", text, length)
		}
	})
}
