package report_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components"
	"punchboard/components/report"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
)

func TestOnlyChancesPrintAsPercentages(t *testing.T) {
	for expression, expected := range map[string]string{
		"mean(hit)":                            "2/3 (0.67)",
		"mean(hit) / 1000":                     "1/1500 (0.00067)",
		"2 * chance(hit, 0)":                   "2/3 (0.67)",
		"chance(hit, 1)":                       "2/3  66.7%",
		"1 - chance(hit, 1) ** 2":              "5/9  55.6%",
		"chance(hit, 1) * wins(hit, hit)":      "1/3  33.3%",
		"sum(outcomes(hit), .chance)":          "1  100.0%",
		"1 - p":                                "1/3  33.3%",
		"chance(roll(2, 12), # > 12)":          "4095/4096  >99.9%",
		"max(chance(hit, 0), chance(hit, 1)) ": "2/3  66.7%",
	} {
		toml := "values.p = '{chance(hit, 1)}'\ndice.hit.faces = [0, 1, 1]\nodds.x.of = '" + expression + "'"
		diagnostics := &diag.List{}
		g := components.Load(gamefs.New(fstest.MapFS{"game.toml": {Data: []byte(toml)}}, "."), "", diagnostics)
		var actual strings.Builder
		if err := report.WriteOdds(&actual, report.ComputeOdds(g, diagnostics)); err != nil || !strings.HasSuffix(actual.String(), "x\n  "+expected+"\n") {
			t.Errorf("%s: actual %q, %v; expected %q", expression, &actual, diagnostics.All(), expected)
		}
	}
}
