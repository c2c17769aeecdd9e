package report_test

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/components"
	"punchboard/components/report"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/testkit"
)

func loadDeck(t *testing.T, sheet, extraTOML string) *components.Game {
	t.Helper()
	files := fstest.MapFS{"game.toml": {Data: []byte("components.cards.items = 'cards.csv'\n" + extraTOML)}, "cards.csv": {Data: []byte(sheet)}}
	diagnostics := &diag.List{}
	g := components.Load(gamefs.New(files, "."), "", diagnostics)
	if diagnostics.HasErrors() {
		t.Fatal(diagnostics.All())
	}
	return g
}

func fitCost(t *testing.T, sheet string) *report.Fit {
	t.Helper()
	return report.ComputeBalance(loadDeck(t, sheet, ""), report.BalanceQuery{FitField: "Cost"}, &diag.List{}).Components[0].Fit
}

var plantedTerms = map[string]float64{"constant": 1, "attack": 0.5, "health": 0.25, "type: Spell": -1, "traits: Swift": 0.75, "text: Flying": 2}

// generateDeck prices 150 cards by plantedTerms, plus the result of getOffset.
func generateDeck(seed uint64, getOffset func(index int, random *rand.Rand) float64) string {
	random, sheet := rand.New(rand.NewPCG(seed, 0)), "name,cost,attack,health,type,traits,text,_notes,art\n"
	for index := range 150 {
		attack, health, isSpell, isSwift, isFlying := random.IntN(8), random.IntN(8), random.IntN(4)/3, random.IntN(2), random.IntN(2)
		cost := 1 + 0.5*float64(attack) + 0.25*float64(health) - float64(isSpell) + 0.75*float64(isSwift) + 2*float64(isFlying) + getOffset(index, random)
		sheet += fmt.Sprintf("Card %d,%.4f,%d,%d,%s,%q,%q,%d,%d.png\n", index, cost, attack, health, []string{"Unit", "Spell"}[isSpell],
			[]string{"Tall", "Tall, Swift"}[isSwift], []string{"", "**Flying**. "}[isFlying]+"Draw a card, then discard one.", index%7, index%3)
	}
	return sheet
}

func TestFitRecoversPlantedFormulaAndOutliers(t *testing.T) {
	for seed := range uint64(5) {
		fit := fitCost(t, generateDeck(seed, func(index int, _ *rand.Rand) float64 { return map[int]float64{17: 2, 90: -2}[index] }))
		if !fit.IsMeaningful || len(fit.Terms) != len(plantedTerms) {
			t.Fatalf("seed %d: terms are %v (%s), expected %v", seed, fit.Terms, fit.Note, plantedTerms)
		}
		for _, term := range fit.Terms {
			if expected, isPlanted := plantedTerms[term.Name]; !isPlanted || math.Abs(term.Coefficient-expected) > 0.15 {
				t.Errorf("seed %d: %s is %.3f, expected %v", seed, term.Name, term.Coefficient, expected)
			}
		}
		outliers := slices.DeleteFunc(fit.Residuals, func(outcome report.FitOutcome) bool { return !outcome.IsOutlier })
		if len(outliers) != 2 || outliers[0].ID != "card-17" || outliers[1].ID != "card-90" {
			t.Errorf("seed %d: outliers are %v, expected card-17 over and card-90 under", seed, outliers)
		}
	}
}

const numpyFit = `
import csv, json, sys, numpy
rows = list(csv.DictReader(sys.stdin))
x = numpy.array([[1, r["attack"], r["health"], int(r["type"] == "Spell"), int("Swift" in r["traits"]), int("Flying" in r["text"])] for r in rows], float)
b, squares, _, _ = numpy.linalg.lstsq(x, numpy.array([r["cost"] for r in rows], float), rcond=None)
print(json.dumps(list(zip(b, numpy.sqrt(numpy.diag(numpy.linalg.inv(x.T @ x)) * squares[0] / (len(x) - len(b)))))))`

func TestFitAgreesWithNumPy(t *testing.T) {
	python := testkit.RequireProgram(t, testkit.SystemPython)
	if exec.Command(python, "-c", "import numpy").Run() != nil {
		testkit.SkipMissingDependency(t, "python3-numpy")
	}
	sheet := generateDeck(41, func(_ int, random *rand.Rand) float64 { return random.NormFloat64() })
	command := exec.Command(python, "-c", numpyFit)
	command.Stdin = strings.NewReader(sheet)
	output, err := command.Output()
	var expected [][2]float64
	if err != nil || json.Unmarshal(output, &expected) != nil {
		t.Fatalf("%v: %s", err, output)
	}
	actual := fitCost(t, sheet).Terms
	if !slices.EqualFunc(actual, expected, func(a report.FitTerm, b [2]float64) bool {
		return math.Abs(a.Coefficient-b[0]) < 1e-9 && math.Abs(a.StandardError-b[1]) < 1e-9
	}) {
		t.Errorf("terms are %v, expected %v", actual, expected)
	}
}

func TestFitExplainsWhyItIsNotMeaningful(t *testing.T) {
	for sheet, expected := range map[string]string{
		"name,cost,attack\nA,1,1\nB,2,3\nC,4,4\nD,X,9":    "2 terms need at least 7 different cards, and there are 3",
		"name,cost,attack,health\nA,1,1,5\nB,2,3,1":       "Too few cards",
		"name,cost,attack\nA,1,1\nB,1,3":                  "doesn't have two different numbers",
		"name,cost,attack\nA,free,1":                      "doesn't have two different numbers",
		"name,cost,attack\nA,1,2\nB,2,2\nC,7,2\nD,11,2\n": "no other column varies",
	} {
		fit := fitCost(t, sheet)
		if _, err := json.Marshal(fit); err != nil || fit.IsMeaningful || !strings.Contains(fit.Note, expected) {
			t.Errorf("%q: note is %q (%v), expected %q", sheet, fit.Note, err, expected)
		}
	}
}

func TestRankOrdersItemsAndReportsThoseWithoutValue(t *testing.T) {
	g := loadDeck(t, "name,cost,attack\nAnt,2,1\nBee,1,3\nCat,0,5\nDog,2,6\n", "components.coins.items = [{ name = 'Coin' }]")
	diagnostics := &diag.List{}
	stats := report.ComputeBalance(g, report.BalanceQuery{RankExpression: "attack / cost"}, diagnostics)
	var actual strings.Builder
	if err := report.WriteBalance(&actual, stats); err != nil {
		t.Fatal(err)
	}
	const expected = "Cards by attack / cost 1 Bee 3 1 Dog 3 3 Ant 0.5 No value: cat"
	if words := strings.Join(strings.Fields(strings.ReplaceAll(actual.String(), "█", "")), " "); words != expected {
		t.Errorf("ranking is %q, expected %q", words, expected)
	}
	if all := diagnostics.All(); len(all) != 1 || all[0].Severity != diag.Warning || all[0].Code != diag.CodeArithmetic {
		t.Errorf("diagnostics are %v, expected one warning of a division by 0", all)
	}
	diagnostics = &diag.List{}
	if report.ComputeBalance(g, report.BalanceQuery{RankExpression: "cost + atack"}, diagnostics); !diagnostics.HasErrors() || !strings.Contains(diagnostics.All()[0].Hint, "attack") {
		t.Errorf("diagnostics are %v, expected an error that suggests attack", diagnostics.All())
	}
}

func TestStatsOmitLayoutOnlyColumns(t *testing.T) {
	g := loadDeck(t, "name,type,hp,frame,title_size,tint,art,_draft,elite,region\n"+
		"A,Fire,1,wide,9,#ff0000,a.png,1,yes,north\nB,Fire,2,wide,8,#ff0000,a.png,1,yes,north\nC,Ice,2,thin,8,#0000ff,b.png,2,no,south\n", `
[templates.card]
layers = [
  { use = "{frame}", fill = "{type}", width = "{hp * 5}", font_size = "{title_size}", if = "elite", with = { label = "{region}" } },
  { text = "{label}" },
]`)
	var actual []string
	for _, histogram := range report.ComputeStats(g).Components[0].Histograms {
		actual = append(actual, histogram.Field)
	}
	if expected := []string{"type", "hp", "elite", "region"}; !slices.Equal(actual, expected) {
		t.Errorf("histograms are of %v, expected %v", actual, expected)
	}
}
