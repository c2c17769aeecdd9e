package manuscript

import (
	"strings"
	"testing"

	"punchboard/internal/diag"
)

func TestStripComments(t *testing.T) {
	for input, expected := range map[string]string{
		"a <!-- x --> b<!-- y -->c":              "a bc",
		"| a |\n  <!-- x --> <!-- y -->\n| b |":  "| a |\n| b |",
		"a <!-- x\n\n```\n@if y\n--> b\n<!-->c":  "a b\nc",
		"<!-- `x --> ## a `":                     "## a `",
		"`<!-- a -->` \\<!-- b --> <!-- x -->\n": "`<!-- a -->` \\<!-- b --> \n",
		"```\n<!-- a -->\n```\n<!-- x -->":       "```\n<!-- a -->\n```\n",
	} {
		if actual, diagnostic := stripComments(&diag.Source{Text: input}); actual.Text != expected || diagnostic != nil {
			t.Errorf("stripComments(%q) = %q, %v; expected %q", input, actual.Text, diagnostic, expected)
		}
	}
}

func TestStrippedSourceKeepsLocations(t *testing.T) {
	source, diagnostic := stripComments(&diag.Source{Name: "r.md", Text: "<!--\n-->\na <!-- x --> b\n<!-- open\nsecret"})
	if actual := source.PositionAt(strings.Index(source.Text, "b")).String(); actual != "r.md:3:14" {
		t.Errorf("location of b = %s", actual)
	}
	if diagnostic == nil || diagnostic.Position().String() != "r.md:4:1" || source.Text != "a b\n" {
		t.Errorf("unclosed comment gives %v and %q", diagnostic, source.Text)
	}
}

func FuzzStripComments(f *testing.F) {
	f.Add("a <!-- x\n--> `<!--` \\<!-- \n```\n<!-->")
	f.Fuzz(func(t *testing.T, input string) {
		source, _ := stripComments(&diag.Source{Text: input})
		if source.PositionAt(len(source.Text)); len(source.Text) > len(input) {
			t.Errorf("stripComments(%q) grows to %q", input, source.Text)
		}
	})
}
