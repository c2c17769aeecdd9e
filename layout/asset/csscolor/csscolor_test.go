package csscolor

import "testing"

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"red", "#1234", "#aabbcc", "rgba(1, 2%, 3, .5)", "hsl(-10deg 20% 30% / 40%)", "hsl(nan, inf, 1e999)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		expected, isValid := Parse(text)
		if actual, ok := Parse(" " + text + " "); ok != isValid || actual != expected {
			t.Errorf("%q is %v, but %v between spaces", text, expected, actual)
		}
	})
}
