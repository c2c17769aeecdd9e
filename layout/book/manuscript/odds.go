package manuscript

import (
	"math/big"

	"punchboard/components"
	"punchboard/components/dice"
	"punchboard/components/markup"
	"punchboard/internal/diag"
	"punchboard/layout/book"
	"punchboard/layout/text"
)

// An outcome is one line of @odds.
type outcome struct {
	dice.Outcome
	label            book.Text
	probability      *big.Rat
	probabilityFloat float64
}

func (r *reader) evaluateOutcomes(c commandCall) (rows []outcome) {
	value, ok := r.evaluateExpression(c.arguments, c.scope)
	if !ok {
		return nil
	}
	if value.Kind() != components.Odds && value.Kind() != components.List {
		r.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeTypeMismatch, c.arguments.getLocation(), "odds are needed here, and this is %s", value.Describe()).WithHint("name a die, or write a roll or a draw, such as roll(6, 2)"))
		return nil
	}
	odds, diagnostic := r.evaluator.GetDistribution(value, c.arguments.getLocation())
	if !r.reportIfError(diagnostic) || !r.consumeBudget(len(odds.Outcomes()), 0, c.frame.Location) {
		return nil
	}
	for result, chance := range odds.All() {
		o := outcome{Outcome: result, probability: chance}
		o.probabilityFloat, _ = chance.Float64()
		if o.label = r.convertSpans(markup.AppendSpans(nil, r.Game.Locale.FormatNumber(r.evaluator.LocalizeText(result.String(), nil)), c.frame.Location.Position(), markup.Span{}), nil); len(o.label) == 0 {
			o.label = book.NewPlainText("–", c.frame.Location)
		}
		rows = append(rows, o)
	}
	return rows
}

func (r *reader) formatPercent(chance *big.Rat, decimals int) book.Text {
	return book.NewPlainText(r.Game.Locale.FormatNumber(dice.FormatProbability(chance, decimals)), nil)
}

func (r *reader) runOddsCommand(c commandCall) []book.Block {
	rows, location := r.evaluateOutcomes(c), c.frame.Location
	if len(rows) == 0 {
		return nil
	}
	t := &book.Table{
		Frame: c.frame, Alignments: []text.Align{text.Center, text.Right, text.Left},
		Header: []book.Cell{{Text: r.translateLabel("result", "Result", location)}, {Text: r.translateLabel("chance", "Chance", location)}, {}},
	}
	maxProbability, isNumeric := 0.0, len(rows) > 2
	for _, o := range rows {
		maxProbability, isNumeric = max(maxProbability, o.probabilityFloat), isNumeric && o.Kind == dice.KindNumber
	}
	if isNumeric {
		t.Header, t.Alignments = append(t.Header, book.Cell{Text: r.translateLabel("or_more", "Or more", location)}), append(t.Alignments, text.Right)
	}
	remaining := big.NewRat(1, 1)
	for _, o := range rows {
		row := []book.Cell{{Text: book.ApplyBold(o.label)}, {Text: r.formatPercent(o.probability, 1)}, {Bar: o.probabilityFloat / maxProbability}, {Text: r.formatPercent(remaining, 1)}}
		t.Rows = append(t.Rows, row[:len(t.Alignments)])
		remaining.Sub(remaining, o.probability)
	}
	return []book.Block{t}
}

func (r *reader) runChartCommand(c commandCall) []book.Block {
	chart := &book.Chart{Frame: c.frame}
	for _, o := range r.evaluateOutcomes(c) {
		chart.Bars = append(chart.Bars, book.Bar{Label: o.label, ValueLabel: r.formatPercent(o.probability, 0), Value: o.probabilityFloat})
	}
	if len(chart.Bars) == 0 {
		return nil
	}
	return []book.Block{chart}
}
