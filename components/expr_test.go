package components_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/components"
	"punchboard/internal/diag"
)

const sampleGame = `
game.players = { min = 2, max = 4 }
values = { hand = 5, motto = "**Go** {hand}" }
[tables.tribes]
items = [{ id = "crab", name = "The Crabs", next = ["gull"] }, { id = "gull", next = ["eel"] }, { id = "eel" }, { id = "cod" }]
fields.next.ref = "tribes"
[components.deck]
items = [
  { name = "Big *Crab*", tribe = "the crabs", cost = 2, max = 9, count = 4, blank = "", tags = "a, b", icon = "gem" },
  { name = "Gull", tribe = "gull", cost = 5, count = 3 },
]
fields.tribe.ref = "tribes"
[components.pawns]
kind = "standee"
size = [20, 30]
[components.field]
kind = "board"
cell = 25
map = ["w#.", "...", ".#f"]
legend = { w = { id = "west", t = "water" }, f = { id = "east", t = "forest" }, "#" = { wall = true }, "." = "plain" }
[dice]
rivers = { roll = 3, result = "len(uniq(rolls))" }
dig = { roll = 3, result = "max(rolls)" }
move = { roll = 2, result = "rolls[0] == rolls[1] ? rolls[0] : abs(rolls[0] - rolls[1])" }
wave = { faces = ["", "", 1, 1, 2, 3] }
hits = { roll = 40, faces = ["", "hit"], result = 'count(rolls, # == "hit") >= 1' }
words = { roll = 2, faces = ["sun", "moon"] }
`

func newSampleScope(t testing.TB) (*components.Game, components.CompileScope, components.Scope) {
	t.Helper()
	g, messages := loadGame("", sampleGame)
	if messages != "" {
		t.Fatal(messages)
	}
	deck := g.GetCollection("deck")
	return g, components.CompileScope{Collection: deck}, components.Scope{Item: deck.Items[0]}
}

func evalExpression(g *components.Game, text string, compileScope components.CompileScope, scope components.Scope) (components.Value, *diag.Diagnostic) {
	expr, diagnostic := g.NewEvaluator(&diag.List{}).CompileExpr(text, &diag.Source{Text: text}, compileScope)
	if diagnostic != nil {
		return components.Value{}, diagnostic
	}
	return expr.EvalValue(scope)
}

func TestExpressions(t *testing.T) {
	g, compileScope, scope := newSampleScope(t)
	for text, expected := range map[string]string{
		"max(max, count) + item.cost * values.hand":                               "19",
		`blank + 1 == 1 && !blank && blank == "" && (blank ?? true)`:              "true",
		`tribe == "crab" && tribe == "The Crabs" && tribe.next[0] == tribes.gull`: "true",
		`0.1 + 0.2 == 0.3 && 1/3 * 3 == 1 && 7 % 4 == 3 && 2 ** 3 == 8`:           "true",
		`"art/" + id + cost`: "art/big-crab2",
		`len(get(components, "de" + "ck")) + len(tables[lower("TRIBES")])`: "6",
		"10 / 3": "3.3333",
		`"b" in tags && "c" not in tags && name startsWith "Big" && id matches "^b.*b$"`:        "true",
		"let x = cost * 2; if x > 3 { x } else { 0 }":                                           "4",
		"[total(deck), len(deck), total(deck, .cost), sum(deck, .cost), mean(deck, .cost) * 7]": "7, 2, 23, 7, 23",
		`join(map(sortBy(deck, .cost, "desc"), upper(.id)), ", ", " and ")`:                     "GULL and BIG-CRAB",
		"deck | filter(.cost > 2) | map(.name)":                                                 "Gull",
		"reduce(1..4, #acc * #) + reduce([5], #acc + #index, 1) + median(1, [2, 9])":            "27",
		"concat(take(reverse(1..5), 2), flatten([[1], [[2]]]), (1..9)[-2:], uniq([1, 1.0]))":    "5, 4, 1, 2, 8, 9, 1",
		`map(reachable(tribes.crab, .next), .id)`:                                               "crab, gull, eel",
		"tally(deck, .tribe.id)": "value crab, count 4, value gull, count 3",
		`[unique(deck), even(deck, .cost), ascending(deck, .cost), has(tribes, "cod"), len(copies(deck))]`:                             "true, false, true, true, 7",
		`[round(2.345, 1), plural(2, "die", "dice"), plural(1, "card"), title("sea dog"), sin(30), repeat("ab", 2)]`:                   "2.3, dice, card, Sea Dog, 0.5, abab",
		`[distance(field.west, field.east), distance(field.west, space(field, 1, 3), !.wall), len(field.west.neighbors)]`:              "4, 4, 2",
		`[symmetric(field, "turn", [.t, .wall], {water: "forest"}), symmetric(field, "turn", .t), opposite(field.west, "turn").id]`:    "true, false, east",
		`[fits(field, pawns, 2), fits(field, pawns, 3), fits(field.west, [25, 25]), dimensions(field).width, dimensions(deck).height]`: "true, false, true, 75, 88.9",
		"map(outcomes(rivers), fraction(.chance))":                        "1/36, 5/12, 5/9",
		"map(1..3, fraction(mean(roll(dig, #))))":                         "7/2, 161/36, 119/24",
		"map(outcomes(move), fraction(.chance))":                          "11/36, 1/4, 7/36, 5/36, 1/12, 1/36",
		"map([mean(move), wins(move, move, 1), mean(wave)], fraction(#))": "91/36, 791/1081, 7/6",
		"map(outcomes(draw(deck, 5, .cost == 5)), fraction(.chance))":     "1/7, 4/7, 2/7",
		"fraction(chance(roll(wave, 6), # > 8))":                          "3253/11664",
		"chance(roll(wave, 18), # > 20) == 106324383353/198359290368":     "true",
		"1 - chance(hits) == (1/2) ** 40":                                 "true",
		`percent(chance(words, "moon, sun"))`:                             "50%",
		`fraction(chance(hands({a: 2, b: 2}, 2, len(uniq(#))), 1))`:       "1/3",
		"mean(reroll(combine(roll(2, 1), 1), 2)) + mean(convert(dig, 1))": "4",
	} {
		if v, diagnostic := evalExpression(g, text, compileScope, scope); diagnostic != nil || v.Text() != expected {
			t.Errorf("%s gives %q and %v, expected %q", text, v.Text(), diagnostic, expected)
		}
	}
}

func TestInterpolatedValuesParseMarkupIndependently(t *testing.T) {
	g, compileScope, scope := newSampleScope(t)
	for text, expected := range map[string]string{
		"**{name}**!":              "<Big /Crab/>!",
		"*{name}*":                 "/Big /Crab",
		"{cost}*{cost}*{cost}":     "2*2*2",
		"{cost}:{cost}:{cost}":     "2:2:2",
		"{cost}:{icon}: {motto}":   "2[gem] <Go> 5",
		`**{blank}**\{cost} {"}"}`: "{cost} }",
		`{"*a"} and {"b*"}`:        "*a and b*",
	} {
		interpolated, diagnostic := g.NewEvaluator(&diag.List{}).CompileString(text, nil, compileScope)
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		spans, diagnostic := interpolated.EvalSpans(scope)
		var actual string
		for _, s := range spans {
			if s.Icon != "" {
				s.Text = "[" + s.Icon + "]"
			}
			if s.Italic {
				s.Text = "/" + s.Text + "/"
			}
			if s.Bold {
				s.Text = "<" + s.Text + ">"
			}
			actual += s.Text
		}
		if actual = strings.ReplaceAll(actual, "><", ""); diagnostic != nil || actual != expected {
			t.Errorf("%s gives %q and %v, expected %q", text, actual, diagnostic, expected)
		}
	}
}

// Each distribution algorithm must match exhaustive enumeration of the rolls.
func TestResultsMatchBruteForce(t *testing.T) {
	results := map[string]func([]int) int{
		"sum(rolls)":                       func(r []int) int { return sumInts(r) },
		"min(rolls) * 2 + 1":               func(r []int) int { return slices.Min(r)*2 + 1 },
		"sum(rolls, # * #) % 3":            func(r []int) int { return sumInts(squareInts(r)) % 3 },
		"sum(rolls) - max(rolls)":          func(r []int) int { return sumInts(r) - slices.Max(r) },
		"sort(rolls)[0] + sort(rolls)[-1]": func(r []int) int { return slices.Min(r) + slices.Max(r) },
		"rolls[0] * 2 - last(rolls)":       func(r []int) int { return r[0]*2 - r[len(r)-1] },
		"first(map(rolls, # + 1))":         func(r []int) int { return r[0] + 1 },
		"sum(rolls, #index == 0 ? # : 0)":  func(r []int) int { return r[0] },
		"sum([1, 2], # * 0 + max(rolls))":  func(r []int) int { return 2 * slices.Max(r) },
		"let k = 2; count(rolls, # >= k)":  func(r []int) int { return len(slices.DeleteFunc(slices.Clone(r), func(n int) bool { return n < 2 })) },
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 12 {
		faces, n := make([]int, 1+random.IntN(5)), 1+random.IntN(4)
		for i := range faces {
			faces[i] = random.IntN(5)
		}
		for text, result := range results {
			g := loadValidGame(t, "", fmt.Sprintf("[dice.d]\nroll = %d\nfaces = %s\nresult = '%s'", n, strings.ReplaceAll(fmt.Sprint(faces), " ", ","), text))
			wayCounts, total := map[float64]int64{}, int64(0)
			visitRolls(faces, nil, n, func(roll []int) { wayCounts[float64(result(roll))]++; total++ })
			odds, diagnostic := g.NewEvaluator(&diag.List{}).GetDistribution(g.GetDie("d").Value(), nil)
			if diagnostic != nil {
				t.Fatal(diagnostic)
			}
			for outcome, chance := range odds.All() {
				if expected := big.NewRat(wayCounts[outcome.Number], total); chance.Cmp(expected) != 0 {
					t.Errorf("%s with %d of %v: %s has %s, not %s", text, n, faces, outcome, chance, expected)
				}
			}
		}
	}
}

func visitRolls(faces, prefix []int, n int, visit func([]int)) {
	if len(prefix) == n {
		visit(prefix)
		return
	}
	for _, face := range faces {
		visitRolls(faces, append(prefix, face), n, visit)
	}
}

func sumInts(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func squareInts(numbers []int) (squares []int) {
	for _, n := range numbers {
		squares = append(squares, n*n)
	}
	return squares
}

func FuzzInterpolatedString(f *testing.F) {
	for _, name := range components.FunctionNames() {
		f.Add("{" + name + "(deck, .cost)} {" + name + "(wave, 2, 1)}")
		f.Add("**{" + name + "(field, 'turn')}** :{" + name + "(tags)}:")
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, compileScope, scope := newSampleScope(t)
		interpolated, diagnostic := g.NewEvaluator(&diag.List{}).CompileString(text, &diag.Source{Text: text}, compileScope)
		if diagnostic == nil {
			_, diagnostic = interpolated.EvalSpans(scope)
		}
		if diagnostic != nil && (diagnostic.Error() == "" || strings.Contains(diagnostic.Message, "%!") && !strings.Contains(text, "!")) {
			t.Fatalf("%q gives a malformed diagnostic: %v", text, diagnostic)
		}
	})
}

func TestComponentCountAcceptsNumberInBraces(t *testing.T) {
	g, messages := loadGame("", "[components.coins]\ncount = '{20}'")
	if messages != "" || g.GetCollection("coins").PieceCount() != 20 {
		t.Errorf("%d coins: %s", g.GetCollection("coins").PieceCount(), messages)
	}
}
