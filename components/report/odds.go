package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"

	"punchboard/components"
	"punchboard/components/dice"
	"punchboard/components/validate"
	"punchboard/internal/diag"
)

// A Distribution is the probability distribution of a die or an [odds] entry, or the entry's scalar result.
type Distribution struct {
	Name     string    `json:"name"` // TOML key, with the 1-based element index appended if `each` is set
	Title    string    `json:"title"`
	Outcomes []Outcome `json:"outcomes,omitempty"`
	Mean     *Rational `json:"mean,omitempty"`
	Figure   *Rational `json:"figure,omitempty"`
}

// An Outcome is one value of a distribution and its probability.
type Outcome struct {
	Value  string   `json:"value"`
	Chance Rational `json:"chance"`
}

// Rational is an exact fraction, with the nearest decimal.
type Rational struct {
	Fraction string  `json:"fraction"`
	Decimal  float64 `json:"decimal"`
	Percent  string  `json:"percent,omitempty"` // rounded to one decimal; set only for a probability
}

func newRational(exact *big.Rat) *Rational {
	decimal, _ := exact.Float64()
	return &Rational{Fraction: exact.RatString(), Decimal: decimal}
}

func newProbability(chance *big.Rat) *Rational {
	number := newRational(chance)
	number.Percent = dice.FormatProbability(chance, 1)
	return number
}

func (f Rational) toRat() *big.Rat {
	exact, _ := new(big.Rat).SetString(f.Fraction)
	return exact
}

// String is the fraction, with its decimal unless it is whole.
func (f Rational) String() string { return f.formatWithPrecision(3) }

// formatWithPrecision raises decimals if f needs more for two significant digits.
func (f Rational) formatWithPrecision(decimals int) string {
	if f.Decimal != 0 {
		decimals = max(decimals, 1-int(math.Floor(math.Log10(math.Abs(f.Decimal)))))
	}
	if exact := f.toRat(); !exact.IsInt() {
		return f.Fraction + " (" + dice.FormatDecimal(exact, decimals) + ")"
	}
	return f.Fraction
}

// ComputeOdds evaluates every die, then every entry of [odds], and adds evaluation errors to diagnostics.
func ComputeOdds(g *components.Game, diagnostics *diag.List) []Distribution {
	distributions, evaluator := []Distribution{}, g.NewEvaluator(diagnostics)
	add := func(name, title string, v components.Value, location diag.Location) {
		d, diagnostic := NewDistribution(evaluator, v, location)
		if diagnostics.AddDiagnostics(diagnostic); diagnostic == nil {
			d.Name, d.Title = name, title
			distributions = append(distributions, d)
		}
	}
	for _, die := range g.Dice {
		add(die.Name, cmp.Or(die.Config().Title.Text(), die.Name), die.Value(), die.Config().Location())
	}
	entries := g.Config.Odds
	for _, name := range entries.Keys() {
		entry := entries.Get(name)
		statement, diagnostic := validate.CompileOdds(evaluator, entry)
		diagnostics.AddDiagnostics(diagnostic)
		for i := range statement.Entries {
			v, diagnostic := statement.Expr.EvalValue(statement.GetScope(i))
			title, titleDiagnostic := statement.FormatMessage(statement.GetScope(i))
			if diagnostics.AddDiagnostics(diagnostic, titleDiagnostic); diagnostic != nil {
				break
			}
			if !entry.Each.IsSet() {
				add(name, cmp.Or(title, name), v, entry.Of.Location())
			} else {
				add(fmt.Sprintf("%s.%d", name, i+1), cmp.Or(title, name+" "+statement.Entries[i].Text()), v, entry.Of.Location())
			}
		}
	}
	g.ReportTypos(diagnostics, evaluator)
	return distributions
}

// NewDistribution converts v, a distribution or a number. The caller sets Name and Title.
func NewDistribution(evaluator *components.Evaluator, v components.Value, location diag.Location) (d Distribution, diagnostic *diag.Diagnostic) {
	if v.IsProbability() {
		return Distribution{Figure: newProbability(v.Fraction())}, nil
	}
	if v.Kind() == components.Number {
		return Distribution{Figure: newRational(v.Fraction())}, nil
	}
	odds, diagnostic := evaluator.GetDistribution(v, location)
	if diagnostic != nil {
		return d, diagnostic
	}
	for outcome, chance := range odds.All() {
		d.Outcomes = append(d.Outcomes, Outcome{outcome.String(), *newProbability(chance)})
	}
	if mean, err := odds.Mean(); err == nil && odds.Outcomes()[0].Kind == dice.KindNumber {
		d.Mean = newRational(mean)
	}
	return d, nil
}

// WriteOdds prints each distribution as fractions, percentages and bars.
func WriteOdds(w io.Writer, distributions []Distribution) error {
	var out strings.Builder
	if len(distributions) == 0 {
		out.WriteString("This game has no [dice] and no [odds].\n")
	}
	for i, d := range distributions {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteString(replaceControlCharacters(d.Title) + "\n")
		var rows []chartRow
		for _, o := range d.Outcomes {
			rows = append(rows, chartRow{[]string{o.Value, o.Chance.Fraction, o.Chance.Percent}, o.Chance.Decimal})
		}
		writeChart(&out, rows)
		switch {
		case d.Mean != nil:
			fmt.Fprintf(&out, "  mean %s\n", d.Mean)
		case d.Figure != nil && d.Figure.Percent != "":
			fmt.Fprintf(&out, "  %s  %s\n", d.Figure.Fraction, d.Figure.Percent)
		case d.Figure != nil:
			fmt.Fprintf(&out, "  %s\n", d.Figure.formatWithPrecision(2))
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}
