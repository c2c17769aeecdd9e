package size

import (
	"strings"
	"testing"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ source, shape, expected string }{
		{`"Poker"`, "", "63.5 88.9"},
		{`"Mini Euro"`, "", "44 68"},
		{`"a5 landscape"`, "", "210 148"},
		{`[63, "8.8cm"]`, "", "63 88"},
		{`"63x88"`, "", "63 88"},
		{`"2.5in X 3.5in"`, "", "63.5 88.9"},
		{`"2.5 × 3.5 in"`, "", "63.5 88.9"},
		{`20`, "circle", "20 20"},
		{`"2in"`, "hex", "50.8 43.99"},
		{`"2in"`, "pointy-hex", "43.99 50.8"},
		{`10`, "triangle", "10 8.66"},
		{`"pokr"`, "", `a.toml:1:8: error: size "pokr" not found did you mean "poker"?`},
		{`[1, "wide"]`, "", `a.toml:1:12: error: "wide" is not a length`},
		{`[1, 2, 3]`, "", "a.toml:1:8: error: this is not a size"},
		{`0`, "", "a.toml:1:8: error: a size must be more than 0"},
		{`"6000x1"`, "", "a.toml:1:8: error: 6000 × 1 mm is past the limit"},
	} {
		root, diagnostic := tomltree.Parse(&diag.Source{Name: "a.toml", Text: "size = " + c.source})
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		w, h, diagnostic := Parse(root.Get("size"), c.shape)
		actual := units.FormatLength(w) + " " + units.FormatLength(h)
		if diagnostic != nil {
			actual = diagnostic.Error() + " " + diagnostic.Hint
		}
		if !strings.HasPrefix(actual, c.expected) {
			t.Errorf("%s: actual %s, expected %s", c.source, actual, c.expected)
		}
	}
}

func FuzzParseText(fuzzer *testing.F) {
	for _, seed := range []string{"poker", "63x88", "2.5 x 3.5in", "", "1e9", "-x-"} {
		fuzzer.Add(seed)
	}
	fuzzer.Fuzz(func(t *testing.T, text string) {
		if w, h, diagnostic := ParseText(text, nil, "hex"); diagnostic == nil && !(w > 0 && h > 0 && max(w, h) <= limits.MaxPieceSizeMM) {
			t.Errorf("%q gave %v × %v", text, w, h)
		}
	})
}
