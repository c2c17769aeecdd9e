package diag

import "testing"

func TestQuoteArgumentEscapesShellCharacters(t *testing.T) {
	for name, expected := range map[string]string{
		"mine": "mine", `games\mine`: `games\mine`, `C:\My Games\mine`: `"C:\My Games\mine"`,
		"R&D": `"R&D"`, "Bob's": `"Bob's"`, "$5 heist": "'$5 heist'", "Bob's $5": `'Bob'\''s $5'`,
	} {
		if actual := QuoteArgument(name); actual != expected {
			t.Errorf("%s is shown as %s, not %s", name, actual, expected)
		}
	}
}
