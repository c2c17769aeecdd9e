package components_test

import (
	"testing"

	"punchboard/components"
	"punchboard/internal/diag"
)

func TestEvaluatorsTrackReadsIndependently(t *testing.T) {
	game := loadValidGame(t, "", "tables.c.items = [{ title = 'A', fee = 9 }]")
	for text, expectedField := range map[string]string{
		"c[0].fee": "fee", `get(c[0], "fee")`: "fee", "c[0]": "title", "c[0].name": "title", "join(c)": "title", "upper(c[0])": "title", "len(c)": "",
	} {
		evaluator := game.NewPrintEvaluator(&diag.List{})
		expression, diagnostic := evaluator.CompileExpr(text, nil, components.CompileScope{})
		if diagnostic == nil {
			_, diagnostic = expression.EvalValue(components.Scope{})
		}
		if diagnostic != nil {
			t.Fatal(diagnostic)
		}
		for _, field := range []string{"title", "fee"} {
			if actual := game.CollectPrintedData(evaluator).HasField("c", field); actual != (field == expectedField) {
				t.Errorf("%s: printed is %v for the field %s", text, actual, field)
			}
		}
	}
}
