package components_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"punchboard/components"
)

const functionOperandGame = `
[components.deck]
items = [{ name = "Ant", cost = 2, count = 3, empty = "" }, { name = "Bee", cost = 5 }]
[components.field]
kind = "board"
cell = 25
map = ["w.", ".e"]
legend = { w = { id = "west" }, e = { id = "east" }, "." = "plain" }
[dice.d]
faces = 4
`

// functionOperands are a blank, text, a number, a boolean, a list, an item, a table and odds.
var functionOperands = []string{"empty", `"ab"`, "2", "true", "[1, 3]", "deck.bee", "{k: 2}", "d"}

// formatResult is "error", or the value with its type visible. Odds show their outcomes.
func formatResult(g *components.Game, text string) string {
	deck := g.GetCollection("deck")
	compileScope, scope := components.CompileScope{Collection: deck}, components.Scope{Item: deck.Items[0]}
	v, diagnostic := evalExpression(g, text, compileScope, scope)
	switch {
	case diagnostic != nil:
		return "error"
	case v.Kind() == components.Odds:
		return "odds" + formatResult(g, "map(outcomes("+text+"), .value)")
	case v.Kind() == components.Reference:
		return "@" + v.Item().ID
	}
	return v.Describe()
}

func TestEveryFunctionWithEveryOperandType(t *testing.T) {
	g := loadValidGame(t, "", functionOperandGame)
	data, err := os.ReadFile("testdata/function_operands.txt")
	if err != nil {
		t.Fatal(err)
	}
	untested := components.FunctionNames()
	for line := range strings.Lines(string(data)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		columns := strings.Split(strings.TrimSpace(line), " | ")
		call := strings.TrimSpace(columns[0])
		untested = slices.DeleteFunc(untested, func(name string) bool { return strings.HasPrefix(call, name+"(") })
		var actual []string
		for _, operand := range functionOperands {
			actual = append(actual, formatResult(g, "let X = "+operand+"; "+call))
		}
		if !slices.Equal(actual, columns[1:]) {
			t.Errorf("unexpected results:\n%s | %s\nexpected: %s", call, strings.Join(actual, " | "), strings.Join(columns[1:], " | "))
		}
	}
	if len(untested) > 0 {
		t.Errorf("no row tests %v", untested)
	}
}
