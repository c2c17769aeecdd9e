package components_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"punchboard/components"
	"punchboard/internal/diag"
)

const operandGame = `
values = { low = 1, high = 2, debug = false, rate = 1.1 }
game.players = 2
dice.harvest.roll = 2
tables.tribes.items = ["Crab", "Gull"]
[components.c]
items = "c.csv"
fields = { list.list = true, tribe.ref = "tribes", flag.type = "bool" }
`

// newRowEvaluator returns a function that describes an expression's value, or its error, for the sheet's first row.
func newRowEvaluator(t *testing.T, toml, csv string) func(string) string {
	t.Helper()
	game := loadValidGame(t, "", toml, "c.csv", csv)
	rows := game.GetCollection("c")
	return func(text string) string {
		v, diagnostic := evalExpression(game, text, components.CompileScope{Collection: rows}, components.Scope{Item: rows.Items[0]})
		if diagnostic != nil {
			return "error: " + diagnostic.Message + " [" + diagnostic.Hint + "]"
		}
		return v.Describe()
	}
}

const operandSheet = "name,blank,type,cost,flag,list,tribe,share\nA,,Fire,2,yes,\"2, 3\",Crab,0.7\n"

// Rows are the left operand and columns the right: blank, the text Fire, 2, true, the list [2, 3], the item Crab, odds.
// E is an error, T and F are true and false, _ is a blank, and "=" stands for the left operand.
var operatorResults = map[string]string{
	"==": `
		T F F F F F F
		F T F F F F E
		F F T F E F E
		F F F T E F E
		F F E E T F E
		F F F F F T E
		F E E E E E E`,
	"!=": `
		F T T T T T T
		T F T T T T E
		T T F T E T E
		T T T F E T E
		T T E E F T E
		T T T T T F E
		T E E E E E E`,
	"<": `
		F E T T E E E
		E F E E E E E
		F E F F E E E
		F E T F E E E`,
	"<=": `
		T E T T E E E
		E T E E E E E
		F E T F E E E
		F E T T E E E`,
	">": `
		F E F F E E E
		E F E E E E E
		T E F T E E E
		T E F F E E E`,
	">=": `
		T E F F E E E
		E T E E E E E
		T E T T E E E
		T E F T E E E`,
	"+": `
		0      "Fire"     2 1 [2,3]     "Crab"     E
		"Fire" "FireFire" E E E         "FireCrab" E
		2      E          4 3 E         E          E
		1      E          3 2 E         E          E
		[2,3]  E          E E [2,3,2,3] E          E
		"Crab" "CrabFire" E E E         "CrabCrab" E`,
	"-": `
		0 E -2 -1 E E E
		E E E  E  E E E
		2 E 0  1  E E E
		1 E -1 0  E E E`,
	"*": `
		0 E 0 0 E E E
		E E E E E E E
		0 E 4 2 E E E
		0 E 2 1 E E E`,
	"/": `
		E E 0   0 E E E
		E E E   E E E E
		E E 1   2 E E E
		E E 1/2 1 E E E`,
	"%": `
		E E 0 0 E E E
		E E E E E E E
		E E 0 0 E E E
		E E 1 0 E E E`,
	"** ^": `
		1 E 0 0 E E E
		E E E E E E E
		1 E 4 2 E E E
		1 E 1 1 E E E`,
	"..": `
		[0] E [0,1,2] [0,1] E E E
		E   E E       E     E E E
		[]  E [2]     []    E E E
		[]  E [1,2]   [1]   E E E`,
	"and &&": `
		F F F F F F F
		F T T T T T E
		F T T T T T E
		F T T T T T E
		F T T T T T E
		F T T T T T E`,
	"or ||": `
		F T T T T T E
		T T T T T T T
		T T T T T T T
		T T T T T T T
		T T T T T T T
		T T T T T T T`,
	"??": `
		_ "Fire" 2 yes [2,3] "Crab" asetofodds
		= = = = = = =
		= = = = = = =
		= = = = = = =
		= = = = = = =
		= = = = = = =
		= = = = = = =`,
	"in": `
		F F F E F F E
		F T F E F F E
		F F T E T F E
		F F F E F F E
		F E E E E E E
		F F F E F T E`,
	"contains": `
		T F F F E F E
		T T F F E F E
		T F T F E F E
		T F F T E F E
		F F T F E F E
		T F F F E T E`,
	"startsWith matches": `
		T F F F E F E
		T T F F E F E
		T F T F E F E
		T F F T E F E
		T F T F E F E
		T F F F E T E`,
	"endsWith": `
		T F F F E F E
		T T F F E F E
		T F T F E F E
		T F F T E F E
		T F F F E F E
		T F F F E T E`,
}

// Rows that a table omits are errors throughout.
func TestEveryOperatorWithEveryOperandType(t *testing.T) {
	describe := newRowEvaluator(t, operandGame, operandSheet)
	abbreviate := func(text string) string {
		result := describe(text)
		if strings.HasPrefix(result, "error: ") {
			return "E"
		}
		return strings.NewReplacer("true", "T", "false", "F", "blank", "_", " ", "").Replace(result)
	}
	operands := []string{"blank", "type", "cost", "flag", "list", "tribe", "harvest"}
	for operators, table := range operatorResults {
		results := strings.Fields(table + strings.Repeat(" E", len(operands)*len(operands)))
		for operator := range strings.FieldsSeq(operators) {
			for i := range len(operands) * len(operands) {
				left, expected := operands[i/len(operands)], results[i]
				if expected == "=" {
					expected = abbreviate(left)
				}
				text := left + " " + operator + " " + operands[i%len(operands)]
				if abbreviate(text) != expected {
					t.Errorf("%s is %s, expected %s", text, describe(text), expected)
				}
			}
		}
	}
	for format, row := range map[string]string{
		"not %s": "T F F F F F E", "!%s": "T F F F F F E", "-%s": "0 E -2 -1 E E E", "+%s": "0 E 2 1 E E E", "%s ? 1 : 0": "0 1 1 1 1 1 E",
		"%s[0]": `_ "Fire" 2 E 2 E E`, "%s[1:]": `_ "ire" _ E [3] "rab" E`, "%s.id": `_ E E E E "crab" E`,
	} {
		for i, expected := range strings.Fields(row) {
			if text := fmt.Sprintf(format, operands[i]); abbreviate(text) != expected {
				t.Errorf("%s is %s, expected %s", text, describe(text), expected)
			}
		}
	}
}

func TestOperatorPrecedenceAndCoercion(t *testing.T) {
	describe := newRowEvaluator(t, operandGame, operandSheet)
	for text, expected := range map[string]string{
		`not type == "Fire"`: "false", `not type == "Ice"`: "true", `!cost > 60`: "true", `!cost > 1`: "false", `not not type == "Fire"`: "true",
		`not type in ["Ice"]`: "true", `not type not in ["Ice"]`: "false", `not type contains "x"`: "true", `not cost + 1 > 5`: "true",
		`not 3 < cost < 5`: "true", `not 1 < cost < 5`: "false", `not cost > 1 or cost == 2`: "true", `flag and not cost == 3`: "true",
		`(not type) == "Ice"`: "false", `!blank == !type`: "false", `!blank + !cost == 1`: "true", `!cost == false`: "true", `not cost % 2`: "true",
		`0 < (not cost == 3) < 2`: "true", `count(list, not # == 2)`: "1", `1 < cost < 3`: "true", `3 > cost > 1`: "true", `(cost > 1) == (cost > 0)`: "true",
		`ceil(50*1.1)`: "55", `floor(90*0.7)`: "63", `round(45*0.7)`: "32", `ceil(50*rate)`: "55", `floor(90*share)`: "63", `floor(0.3/0.1)`: "3",
		`0.3 % 0.1`: "0", `(7/2) % (1/3)`: "1/6", `floor(1.1^2 * 100)`: "121", `ceil(1.1^2 * 100)`: "121", `3^-1`: "1/3", `-cost^2`: "-4", `floor(sum(map(1..10, 0.1)))`: "1",
		`sqrt(2) * sqrt(2) == 2`: "true", `10000000000000 == 10000000000001`: "false", `cost == "2"`: "true", `game.players == 2`: "true",
		`"" + 1 + 2`: `"12"`, `string(1) + 2`: `"12"`, `"0" + cost`: `"02"`, `7%4`: "3", "cost > 1 // more than the least": "true",
		`cost == low or debug`: "false", `list == [2, 3]`: "true", `[2, 3] in [[2, 3]]`: "true", `[[20], [20, 50], {a: [1]}]`: "[[20], [20, 50], {a [1]}]",
	} {
		if actual := describe(text); actual != expected {
			t.Errorf("%s is %s, expected %s", text, actual, expected)
		}
	}
}

func TestAmbiguousExpressionsReportErrorsWithHints(t *testing.T) {
	describe := newRowEvaluator(t, operandGame, operandSheet)
	for text, expected := range map[string]string{
		`type == "Fire" or "Ice"`: `type in ["Fire", "Ice"]`, `chance(harvest, # == 7 or 11)`: "# in [7, 11]", `type != "Fire" && "Ice"`: `type not in ["Fire", "Ice"]`,
		`type == ("Fire" or "Ice")`: "x in [a, b]", `"a" and "b" in list`: "whole condition", `type contains "a" or "b"`: `or type contains "b"`,
		`blank or "none"`: `blank ?? "none"`, `cost == low or high`: "cost in [low, high]", `tribe == tribes.gull or tribes.crab`: "tribe in [tribes.gull, tribes.crab]",
		`cost == 2 == 2`: "cost == 2 and 2 == 2", `cost > 1 == low > 0`: "in brackets", `cost != 1 != 2`: "follows another comparison",
		`-2^2`: "-(2 ^ 2) or (-2) ^ 2", `!flag * 5`: "(!flag) * 5", `"a" + flag ? "b" : "c"`: `"a" + (flag ? "b" : "c")`, `cost + flag ? 1 : 0`: "cost + (flag ? 1 : 0)",
		`cost == 1 | 2`: "x in [1, 2]", `flag | blank`: "write or", `flag & blank`: "write and", `cost in (1, 2)`: "x in [1, 2]", `cost == 1, 2`: "x in [1, 2]",
		`cost in 1-3`: "cost in 1..3", `cost in [1-3]`: "cost in 1..3", `cost in [1..3]`: "cost in 1..3", `6..1`: "reverse(1..6)", `type == ["Fire", "Ice"]`: "x in [a, b]",
		`50%`: "0.75", `50% + 1`: "0.75", `cost * 50% - 1`: "0.75", `cost // 2`: "floor(a / b)", `max(1,000, cost)`: "write 1000",
		`cost = 2`: "write ==", `cost => 2`: "write >=", `cost ≤ 2`: "<=", `cost <> 2`: "write !=", `cost is 2`: "write ==", `cost > 1 and < 5`: "repeat the name",
		`NOT flag`: "small letters", `flag == TRUE`: `"true"`, `cost × 2`: "write *", `type > 2`: "is not a number", `type > "2"`: "is not a number",
		`chance(harvest == 7)`: "chance(attack, # >= 7)", `harvest in [7, 11]`: "chance(attack", `c == 52`: "total(…)", `split("1/2", "/")[0] + 1`: "float(…)",
	} {
		if actual := describe(text); !strings.HasPrefix(actual, "error: ") || !strings.Contains(actual, expected) {
			t.Errorf("%s is %s, expected an error with %s", text, actual, expected)
		}
	}
}

func TestTruthOfCells(t *testing.T) {
	for column, expected := range map[string]string{
		"Y N y n": "TFTF", "N N": "FF", "Y N maybe": "TFT", "J N": "TF", "S N": "TF", "T F": "TF", "x -": "TF", "WAHR FALSCH": "TF", "VRAI FAUX": "TF",
		"Ja Nein": "TF", "oui non": "TF", "on off": "TF", "✓ ✗": "TF", "Flying Haste - n/a N/A — FALSCH N": "TTFFFFFF", "3 - 0": "TFF",
		"N E S W": "TTTT", "N R SR": "TTT", "M F": "TT", "A B C D E F G H N Y": "TTTTTTTTTT", "+ - ×": "TTT", "chat chien faux non": "TTTT",
	} {
		csv := "id,elite\n"
		for i, cell := range strings.Fields(column) {
			csv += fmt.Sprintf("row%d,%s\n", i, cell)
		}
		describe := newRowEvaluator(t, "components.c.items = 'c.csv'", csv)
		if actual := describe(`join(map(c, .elite ? "T" : "F"), "")`); actual != `"`+expected+`"` {
			t.Errorf("the column %s is %s, expected %s", column, actual, expected)
		}
	}
}

func TestDecimalArithmeticMatchesRationals(t *testing.T) {
	evaluator, random := loadValidGame(t, "", "").NewEvaluator(&diag.List{}), rand.New(rand.NewPCG(1, 2))
	createOperand := func() (string, *big.Rat) {
		exact := big.NewRat(1+random.Int64N(99999), []int64{1, 10, 100, 10_000, 1_000_000}[random.IntN(5)])
		return exact.FloatString(6), exact
	}
	operations := []func(z, x, y *big.Rat) *big.Rat{(*big.Rat).Add, (*big.Rat).Sub, (*big.Rat).Mul, (*big.Rat).Quo}
	for range 2000 {
		text, expected := createOperand()
		for range 3 {
			operand, exact := createOperand()
			i := random.IntN(len(operations))
			text, expected = fmt.Sprintf("(%s %c %s)", text, "+-*/"[i], operand), operations[i](expected, expected, exact)
		}
		expression, diagnostic := evaluator.CompileExpr(text, nil, components.CompileScope{})
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		if actual, diagnostic := expression.EvalValue(components.Scope{}); diagnostic != nil || actual.Fraction().Cmp(expected) != 0 {
			t.Fatalf("%s is %v with error %v, expected %v", text, actual.Fraction(), diagnostic, expected)
		}
	}
}

func TestTruthOfValuesDefaultsAndComputedCells(t *testing.T) {
	describe := newRowEvaluator(t, `values = { french = "N", signs = ["+", "-"] }
[components.c]
items = "c.csv"
fields = { elite.default = "N", bonus.default = "-", dear.value = 'cost > 3 ? "Y" : "N"', sign.value = 'cost > 3 ? "+" : "-"', facing.required = true }`,
		"id,cost,elite,bonus,facing\na,1,,,N\nb,5,Y,2,E\nc,5,Y,2,W\n")
	const text, expected = "map([french, elite, bonus, dear, sign, signs[1], facing], # ? 1 : 0)", "[0, 0, 0, 0, 1, 1, 1]"
	if actual := describe(text); actual != expected {
		t.Errorf("%s is %s, expected %s", text, actual, expected)
	}
}

func TestDeeplyNestedSharedOperandsAreRejected(t *testing.T) {
	describe := newRowEvaluator(t, operandGame, operandSheet)
	for opening, closing := range map[string]string{"(0 < ": " < 2)", "(": " ?: 1)"} {
		text := strings.Repeat(opening, 60) + "cost" + strings.Repeat(closing, 60)
		if actual := describe(text); !strings.Contains(actual, "which is the limit") {
			t.Errorf("%s is %s, expected a limit error", text, actual)
		}
	}
}
