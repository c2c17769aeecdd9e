package components_test

import (
	"strings"
	"testing"

	"punchboard/components"
)

func TestHyphenRangeIsAnError(t *testing.T) {
	g := loadValidGame(t, "", "dice.d.faces = 6")
	for input, expected := range map[string]string{
		"chance(d, 5-6)": "# in 5..6", "chance(d, [1, 5-6])": "# in 5..6", "chance(d, # == 5-6)": "# in 5..6", "chance(d, # != 5-6)": "# not in 5..6",
		"chance(d, 7-1)": "", "chance(d, # == 7-1)": "", "chance(d, 5..6)": "",
	} {
		actual := ""
		if _, diagnostic := evalExpression(g, input, components.CompileScope{}, components.Scope{}); diagnostic != nil {
			actual = diagnostic.Hint
		}
		if !strings.Contains(actual, expected) || expected == "" && actual != "" {
			t.Errorf("%s: hint is %q, expected %q", input, actual, expected)
		}
	}
}
