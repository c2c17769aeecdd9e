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

const oddsGame = `
values.costs = "{map(cards, .cost)}"
[components.c]
items = [{ name = "A", type = "Fire", count = 2 }, { name = "B", type = "Ice", count = 2 }]
[components.cards]
items = [{ name = "A", cost = 1, count = 30 }, { name = "X", cost = 2, count = 9 }, { name = "Y", cost = 3, count = 1 }]
[components.large]
items = "large.csv"
[dice]
harvest = { roll = 2 }
hit = { faces = ["", "hit"] }
sky = { roll = 2, faces = ["sun", "moon"] }
`

func assertResults(t *testing.T, expectedByExpression map[string]string) {
	t.Helper()
	sheet := "name,rank,count\n"
	for rank := range 13 {
		sheet += fmt.Sprintf("R%d,%[1]d,4\n", rank)
	}
	g := loadValidGame(t, "", oddsGame, "large.csv", sheet)
	for text, expected := range expectedByExpression {
		v, diagnostic := evalExpression(g, text, components.CompileScope{}, components.Scope{})
		expectedError, isError := strings.CutPrefix(expected, "error: ")
		if isError && (diagnostic == nil || !strings.Contains(diagnostic.Message+" "+diagnostic.Hint, expectedError)) || !isError && (diagnostic != nil || v.Text() != expected) {
			t.Errorf("%s: actual %q, %v; expected %q", text, v.Text(), diagnostic, expected)
		}
	}
}

func TestOddsRespectCountsAndOrder(t *testing.T) {
	assertResults(t, map[string]string{
		`fraction(chance(hands(c, 2, #[0].type == "Fire")))`:                                   "1/2",
		`fraction(chance(draw(map(cards, .cost), 2), 2))`:                                      "29/52",
		`fraction(chance(draw(costs, 2), 2))`:                                                  "29/52",
		`fraction(chance(roll(map(cards, .cost), 1), 3))`:                                      "1/40",
		`fraction(chance(roll(cards, 1), "Y"))`:                                                "1/40",
		`fraction(chance(map(cards, .cost), 3))`:                                               "1/40",
		`fraction(chance(uniq(map(cards, .cost)), 3))`:                                         "1/3",
		`fraction(chance([map(cards, .cost)[0], 3], 3))`:                                       "1/2",
		`fraction(chance(hands(concat(c, cards), 1, #[0] == c.a)))`:                            "1/22",
		`[total(copies(cards)), total(copies(cards, 1)), mean(copies(cards), .cost)]`:          "40, 3, 1.275",
		`map(outcomes(hands(c, 2, map(#, .type))), .value + ";")`:                              "Fire, Fire;, Fire, Ice;, Ice, Ice;",
		`fraction(chance(hands(large, 6, let h = #; len(uniq(h))), 6))`:                        "67584/195755",
		`chance(hands(large, 6, any(values(groupBy(#, .rank)), len(#) == 4))) > 0`:             "true",
		`hands(large, 6, #[0].rank)`:                                                           "error: depends on the order",
		`[chance(hit), chance(hit, ""), chance(hit, "blank"), chance(hit, # == "")]`:           "0.5, 0.5, 0.5, 0.5",
		`fraction(chance(roll([1/3, 2/3], 3), 1))`:                                             "1/8",
		`[percent(chance(roll(2, 12), # > 12)), percent(1 - chance(roll(2, 12), # > 12), 20)]`: ">99%, 0.02441406250000000000%",
	})
}

func TestMisleadingArgumentsAreErrors(t *testing.T) {
	assertResults(t, map[string]string{
		`chance(harvest == 7)`:            "error: chance(",
		`chance(harvest in [7, 11])`:      "error: chance(",
		`chance(harvest, "seven")`:        "error: can't be an outcome",
		`chance(harvest, 3 > 2)`:          "error: doesn't mention #",
		`chance(hit, "Hit")`:              `error: but "hit" is`,
		`chance(sky, "sun, moon")`:        `error: but "moon, sun" is`,
		`chance(sky)`:                     "error: which one",
		`chance([harvest, harvest], 7)`:   "error: odds are needed",
		`map(2..3, chance(harvest, #))`:   "error: let n = #",
		`map(c, chance(harvest, #index))`: "error: let i = #index",
		`max(harvest, 3)`:                 "error: convert(",
		`count([6, 1], 6)`:                "error: # == 6",
		`filter(1..3, [1, 2])`:            "error: # in [1, 2]",
		`sortBy(cards, "cost")`:           "error: .cost",
		`sum(1, 2)`:                       "error: sum([a, b])",
	})
}

func TestFunctionsAreExactOnDecimals(t *testing.T) {
	assertResults(t, map[string]string{
		"[ceil(50 * 1.1), floor(90 * 0.7), round(45 * 0.7), int(4.35 * 100)]":          "55, 63, 32, 435",
		"[round(1.005, 2), round(2.675, 2), round(-2.5), round(-0.4), round(1.45, 1)]": "1.01, 2.68, -3, 0, 1.5",
		"[floor(-1.5), ceil(-1.5), int(-1.5), ceil(sqrt(1.21) * 10)]":                  "-2, -1, -1, 11",
		"[floor(sum([0.1, 0.7]) * 10), ceil(mean([0.1, 0.2]) * 20), float(1/3) * 3]":   "8, 3, 1",
	})
}

func TestStatisticOverMappedItemsWarnsOfIgnoredCounts(t *testing.T) {
	g := loadValidGame(t, "", oddsGame, "large.csv", "name\nA\n")
	for text, expectsWarning := range map[string]bool{
		"mean(map(cards, .cost))": true, "total(map(cards, .cost))": true, "tally(map(c, .type))": true, "even(map(cards, .cost))": true,
		"even(map(c, .type))": false, "mean(map(copies(cards), .cost))": false, "mean(copies(cards, 1), .cost)": false, "sum(map(cards, .cost))": false,
	} {
		diagnostics := &diag.List{}
		expression, diagnostic := g.NewEvaluator(diagnostics).CompileExpr(text, nil, components.CompileScope{})
		if diagnostic == nil {
			_, diagnostic = expression.EvalValue(components.Scope{})
		}
		if diagnostic != nil || (len(diagnostics.All()) == 1) != expectsWarning {
			t.Errorf("%s: actual %v, %v", text, diagnostic, diagnostics.All())
		}
	}
}

// visitDraws calls visit with every ordered draw of drawCount physical cards.
func visitDraws(deck, hand []int, drawCount int, visit func(hand []int)) {
	if len(hand) == drawCount {
		visit(hand)
		return
	}
	for index, card := range deck {
		visitDraws(slices.Concat(deck[:index], deck[index+1:]), append(hand, card), drawCount, visit)
	}
}

func TestDrawsMatchBruteForce(t *testing.T) {
	getFirst := func(hand []int) int { return hand[0] }
	getLast := func(hand []int) int { return hand[len(hand)-1] }
	countDistinct := func(hand []int) int { return len(slices.Compact(slices.Sorted(slices.Values(hand)))) }
	results := map[string]func(hand []int) int{
		"draw(deck, N, .cost)":                                            sumInts,
		"draw(map(deck, .cost), N)":                                       sumInts,
		"draw(copies(deck), N, .cost)":                                    sumInts,
		"draw(map(copies(deck), .cost), N)":                               sumInts,
		"draw(copies(map(deck, .cost)), N)":                               sumInts,
		"draw(sort(filter(map(map(deck, ({k: .cost})), .k), # >= 0)), N)": sumInts,
		"draw(flatten(map(deck, [.cost]))[0:], N)":                        sumInts,
		"hands(deck, N, total(#, .cost))":                                 sumInts,
		"hands(map(deck, .cost), N, mean(#) * N)":                         sumInts,
		"hands(deck, N, sum(tally(#, .cost), .value * .count))":           sumInts,
		"hands(deck, N, #[0].cost)":                                       getFirst,
		"hands(map(deck, .cost), N, first(#))":                            getFirst,
		"hands(deck, N, let h = #; sum(take(h, 1), .cost))":               getFirst,
		"hands(deck, N, sum(#, #index == 0 ? .cost : 0))":                 getFirst,
		"hands(deck, N, find(#, .cost >= 0).cost)":                        getFirst,
		"hands(deck, N, uniq(map(#, .cost))[0])":                          getFirst,
		"hands(deck, N, sum(values(groupBy(#, 1)), #[0].cost))":           getFirst,
		"hands(deck, N, sortBy(#, 1)[0].cost)":                            getFirst,
		"hands(deck, N, reduce(#, .cost, 0))":                             getLast,
		"hands(deck, N, reverse(#)[0].cost)":                              getLast,
		"hands(deck, N, sum(#[N - 1:], .cost))":                           getLast,
		"hands(deck, N, sort(map(#, .cost))[0])":                          slices.Min[[]int],
		"hands(deck, N, len(groupBy(#, .cost)))":                          countDistinct,
		"hands(deck, N, let h = #; count(0..3, # in map(h, .cost)))":      countDistinct,
		"convert(hands(deck, N, ascending(#, .cost)), # == true ? 1 : 0)": func(hand []int) int { return map[bool]int{true: 1}[slices.IsSorted(hand)] },
	}
	random := rand.New(rand.NewPCG(5, 6))
	for range 15 {
		deck, sheet := []int{1}, "name,cost,count\nFirst,1,1\n"
		for row := range 1 + random.IntN(3) {
			cost, copyCount := random.IntN(4), random.IntN(4)
			deck, sheet = append(deck, slices.Repeat([]int{cost}, copyCount)...), sheet+fmt.Sprintf("R%d,%d,%d\n", row, cost, copyCount)
		}
		g, drawCount := loadValidGame(t, "", "components.deck.items = 'deck.csv'", "deck.csv", sheet), 1+random.IntN(min(len(deck), 4))
		for text, computeResult := range results {
			wayCounts, totalCount := map[float64]int64{}, int64(0)
			visitDraws(deck, nil, drawCount, func(hand []int) { wayCounts[float64(computeResult(hand))]++; totalCount++ })
			text = strings.ReplaceAll(text, "N", fmt.Sprint(drawCount))
			v, diagnostic := evalExpression(g, text, components.CompileScope{}, components.Scope{})
			if diagnostic != nil {
				t.Fatalf("%s: %v", text, diagnostic)
			}
			odds, _ := g.NewEvaluator(&diag.List{}).GetDistribution(v, nil)
			for outcome, actual := range odds.All() {
				if expected := big.NewRat(wayCounts[outcome.Number], totalCount); actual.Cmp(expected) != 0 {
					t.Errorf("%s from %v: outcome %s has chance %s, expected %s", text, deck, outcome, actual, expected)
				}
			}
		}
	}
}
