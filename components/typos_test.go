package components_test

import (
	"strings"
	"testing"

	"punchboard/components/validate"
	"punchboard/internal/diag"
)

const typoGame = `
values = { words = { couple = "a" }, level1 = 1 }
tables.kinds.items = ["Diner", "Sleeper", "Ghost"]
[components.cards]
items = [{ name = "A", kind = "Diner", type = "Land", tier = "Tier 1", "Name FR" = "a", count = 300 }, { name = "B", kind = "Sleeper", type = "Bolt", count = 1 }]
fields.kind.ref = "kinds"
`

func TestCommonMistakesReportOneDiagnosticWithHint(t *testing.T) {
	newPerItemCheck := func(condition string) string {
		return typoGame + "[[checks]]\neach = 'cards'\nthat = '" + condition + "'"
	}
	newGlobalCheck := func(condition string) string { return typoGame + "[[checks]]\nthat = '" + condition + "'" }
	for toml, expected := range map[string]string{
		newPerItemCheck("1 > 75%"):                                                   "0.75 for 75%",
		newGlobalCheck("chance(hands(1..60, 9, len(uniq(#)) > 1)) > 0"):              "ask about fewer fields",
		newPerItemCheck("1 <> 2"):                                                    "write !=",
		newPerItemCheck("=1"):                                                        "starts without =",
		newPerItemCheck("true AND true"):                                             "small letters",
		newPerItemCheck("IF(true, 1, 2)"):                                            `cost > 3 ? "dear"`,
		newPerItemCheck("true ? Name FR : name"):                                     "that column is written name_fr",
		newGlobalCheck(`any(cards, kind == "A")`):                                    "write .kind",
		newGlobalCheck("len(cards) == 301"):                                          "is 2 (rows; total counts every copy)",
		newGlobalCheck("300 / total(cards) == 1"):                                    "is 300/301 (about 0.9967)",
		"game.players = 2-5":                                                         "{ min = 2, max = 5 }",
		"game.players = '2-5'\ncomponents.c.count = '{game.players.max}'":            "{ min = 2, max = 5 }",
		"templates.t.layers = [{ text = 'a', font_size = 10,5, top = 1 }]":           "with a point",
		"[templates.t]\nfont_size = 10,5":                                            "with a point",
		"templates.t.layers = [{ text = 'a', x = 1 }]":                               `[did you mean "left"?]`,
		"templates.t.layers = [{ text = 'a', size = 1 }]":                            "[write font_size",
		"components.c.landscape = true":                                              `orientation = "landscape"`,
		"[game]\ninclude = 'a.toml'":                                                 "top of the file",
		"components.c.items = 'c.csv'":                                               `did you mean "data/c.csv"?`,
		typoGame + "[variants.v]\nvalues.words.copule = 'b'":                         `adds "copule", and leaves "couple" as it is`,
		typoGame + "[variants.v]\ncomponents.card.title = 'b'":                       `adds "card", and leaves "cards" as it is`,
		typoGame + "[variants.v]\nvalues.level2 = 2\ncomponents.carts.items = ['a']": "",
	} {
		variant := ""
		if strings.Contains(toml, "[variants.v") {
			variant = "v"
		}
		if _, actual := loadGame(variant, toml, "data/c.csv", "name\na"); !strings.Contains(actual, expected) || strings.Contains(actual, "\n") || expected == "" && actual != "" {
			t.Errorf("%s\nactual   %s\nexpected %s", strings.TrimPrefix(toml, typoGame), actual, expected)
		}
	}
}

func TestMisspelledComparisonLiteralIsReported(t *testing.T) {
	for test, expected := range map[string]string{
		`.kind == "Dinner"`: `did you mean "Diner"?`, `.type == "land"`: `did you mean "Land"?`, `.type != "Lnad"`: `did you mean "Land"?`,
		`.kind == "diner"`: "", `.kind == "Ghost"`: "", `.type == "Creature"`: "", `.tier == "Tier 2"`: "", `.name == "C"`: "", `.type == "Boat"`: "",
	} {
		diagnostics, actual := &diag.List{}, ""
		g := loadValidGame(t, "", typoGame+"[variants.v]\ncomponents.cards.change.a.type = 'Boat'\n[odds.o]\nof = 'draw(cards, 2, "+test+")'")
		g.ReportTypos(diagnostics, validate.Run(g, diagnostics))
		for _, diagnostic := range diagnostics.All() {
			actual += diagnostic.Hint
		}
		if actual != expected {
			t.Errorf("%s: actual %q, expected %q", test, actual, expected)
		}
	}
}
