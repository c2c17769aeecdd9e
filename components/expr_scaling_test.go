package components_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"punchboard/components"
	"punchboard/components/validate"
	"punchboard/internal/diag"
)

func loadRandomDeck(cardCount int, toml string) *components.Game {
	random, sheet := rand.New(rand.NewPCG(3, 4)), "name,type,cost,attack,text,rival\n"
	for index := range cardCount {
		sheet += fmt.Sprintf("C%d,%s,%s,%d,Text %d,C%d\n", index, []string{"Land", "Spell", "Beast", ""}[random.IntN(4)],
			[]string{"", "0", "1", "1.0", "2", "3", "4", "5"}[random.IntN(8)], random.IntN(9), index, random.IntN(cardCount))
	}
	g, _ := loadGame("", "components.cards.items = 'cards.csv'\ncomponents.cards.fields.rival.ref = 'cards'\n"+toml, "cards.csv", sheet)
	return g
}

func evalToKey(g *components.Game, text string) string {
	v, diagnostic := evalExpression(g, text, components.CompileScope{}, components.Scope{})
	if diagnostic != nil {
		return "error: " + diagnostic.Message
	}
	return v.Key()
}

func TestGroupedHandsMatchUngroupedHands(t *testing.T) {
	g := loadRandomDeck(14, "")
	for _, result := range []string{
		`count(#, .type == "Land") >= 2 and any(#, .cost == 1)`, `len(uniq(#))`, `len(uniq(map(#, .type)))`, `#[0].cost + last(#).attack`,
		`sum(filter(#, .cost > 0), .attack / .cost) > 4`, `let top = max(map(#, .cost)); count(#, .cost == top)`, `sortBy(#, .cost)[0].type`,
		`max(map(values(groupBy(#, .type)), len(#)))`, `cards["c3"] in #`, `count(#, # == "C3")`, `sum(#, #index * .cost)`, `len(#)`,
		`let hand = #; any(hand, .rival in hand)`, `join(sort(map(#, string(.attack))), " ")`, `total(take(#, 2), .attack)`, `find(#, .cost > 3).type`,
		`let hand = #; count(["Land", "Spell"], let type = #; any(hand, .type == type))`, `sum(#, .attack / .cost)`, `reduce(#, #acc + .cost, 0)`,
	} {
		// concat hides the hand from the analysis.
		actual := evalToKey(g, "outcomes(hands(cards, 3, "+result+"))")
		if expected := evalToKey(g, "outcomes(hands(cards, 3, first(map([concat(#)], "+result+"))))"); actual != expected {
			t.Errorf("%s: grouped %q, expected %q", result, actual, expected)
		}
	}
}

func TestHandOfSevenFromSixtyDistinctCards(t *testing.T) {
	sheet := "name,type,cost\n"
	for index := range 60 { // 24 lands, and 6 spells of each cost from 1 to 6
		sheet += fmt.Sprintf("C%d,%s,%d\n", index, []string{"Land", "Spell", "Beast"}[index/24], max(0, index/6-3))
	}
	g := loadValidGame(t, "", "components.cards.items = 'cards.csv'", "cards.csv", sheet)
	wayCount := new(big.Int)
	for landCount := int64(2); landCount < 7; landCount++ {
		withOneDrop := new(big.Int).Sub(new(big.Int).Binomial(36, 7-landCount), new(big.Int).Binomial(30, 7-landCount))
		wayCount.Add(wayCount, withOneDrop.Mul(withOneDrop, new(big.Int).Binomial(24, landCount)))
	}
	expected := new(big.Rat).SetFrac(wayCount, new(big.Int).Binomial(60, 7)).RatString()
	if actual := evalToKey(g, `fraction(chance(hands(cards, 7, count(#, .type == "Land") >= 2 and any(#, .cost == 1))))`); actual != expected {
		t.Errorf("chance is %s, expected %s", actual, expected)
	}
}

func TestIndexedQueriesMatchScans(t *testing.T) {
	g := loadRandomDeck(80, "")
	for _, query := range []string{
		`count(LIST, .cost == c.cost)`, `filter(LIST, # != c and c.type == .type and .attack > c.attack)`, `all(LIST, # == c or .attack != c.attack or .cost != c.cost)`,
		`findIndex(LIST, .rival == c)`, `any(LIST, .rival == c.name)`, `one(LIST, .name == c.rival)`, `none(LIST, .cost < c.cost and .attack > c.attack)`,
		`count(LIST, .cost != c.cost and 6 / (.cost - c.cost) > 2)`, `count(LIST, c.cost > 0 and .attack / c.cost > 2)`, `count(LIST, .attack / c.cost > 2)`,
		`find(LIST, #index == c.attack)`, `count(LIST, .type == c.cost)`, `count(LIST, .attack / 3 == c.cost / 3)`, `count(LIST, string(.cost) == string(c.cost))`,
	} {
		// A list that depends on c is not constant, and so is scanned.
		actual := evalToKey(g, "map(cards, let c = #; "+strings.Replace(query, "LIST", "cards", 1)+")")
		if expected := evalToKey(g, "map(cards, let c = #; "+strings.Replace(query, "LIST", "c ? cards : []", 1)+")"); actual != expected {
			t.Errorf("%s: indexed %q, expected %q", query, actual, expected)
		}
	}
}

func TestAllPairsChecksTakeLinearSteps(t *testing.T) {
	const cardCount = 3000
	toml := "[components.land]\nkind = 'board'\ngrid = 'square'\ncell = 5\nlegend.a = 'x'\nmap = '''\n" + strings.Repeat(strings.Repeat("a", 60)+"\n", 60) + "'''\n"
	for _, condition := range []string{
		`count(cards, .name == name) == 1`, `none(cards, # != it and .text == text)`, `all(cards, .id == id or .text != text)`, `count(cards, .type == type) > 3`,
		`none(cards, .type == type and .cost < cost and .attack > attack + 9)`,
	} {
		toml += fmt.Sprintf("[[checks]]\neach = 'cards'\nthat = '%s'\n", condition)
	}
	toml += "[[checks]]\neach = 'land'\nthat = 'distance(it, space(land, 1, 1), .name == \"x\") == row + column - 2'"
	diagnostics := &diag.List{}
	if stepCount := validate.Run(loadRandomDeck(cardCount, toml), diagnostics).StepCount(); diagnostics.All() != nil || stepCount > 600*cardCount {
		t.Errorf("%d steps and diagnostics %v, expected at most %d and none", stepCount, diagnostics.All(), 600*cardCount)
	}
}

func TestQuadraticCheckIsRefusedEarly(t *testing.T) {
	diagnostics := &diag.List{}
	g := loadRandomDeck(4000, "[[checks]]\neach = 'cards'\nthat = 'count(cards, .text contains name) == 0'")
	stepCount := validate.Run(g, diagnostics).StepCount()
	if all := diagnostics.All(); len(all) != 1 || !strings.Contains(all[0].Message, "for each of its 4000 entries") || stepCount > 5e6 {
		t.Errorf("after %d steps, diagnostics are %v; expected one refusal within 5,000,000", stepCount, all)
	}
}
