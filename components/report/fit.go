package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

// A Fit is a least-squares formula for one field of a component. Each distinct item counts once, whatever its copies.
type Fit struct {
	Field        string       `json:"field"`
	ItemCount    int          `json:"items"`
	IsMeaningful bool         `json:"meaningful"`
	Note         string       `json:"note,omitempty"` // why the fit is absent or not meaningful
	RSquared     float64      `json:"r_squared"`
	TypicalError float64      `json:"typical_error"` // the residual standard deviation
	Terms        []FitTerm    `json:"terms"`         // the first is the constant
	Residuals    []FitOutcome `json:"residuals"`     // from furthest over the formula to furthest under it
	OmittedTerms []string     `json:"omitted_terms,omitempty"`
	SkippedItems []string     `json:"skipped_items,omitempty"` // ids of items whose field is not a number
}

// A FitTerm is the change in the fitted field for one unit of a column, or for having a category or keyword.
type FitTerm struct {
	Name          string  `json:"name"`
	Coefficient   float64 `json:"coefficient"`
	StandardError float64 `json:"standard_error"`
}

// A FitOutcome compares one item with the formula.
type FitOutcome struct {
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Actual    float64 `json:"actual"`
	Predicted float64 `json:"predicted"`
	Residual  float64 `json:"residual"`
	IsOutlier bool    `json:"outlier"`
}

const (
	maxFitTerms      = 60 // time grows with the square of this
	minItemsPerTerm  = 3
	minSpareItems    = 5   // beyond one for each term
	outlierDeviation = 2.5 // in standard deviations of the other items' residuals
	zeroTolerance    = 1e-9
)

// addFits sets the Fit of each component in stats that has fieldName. It is an error if there is none.
func addFits(stats GameStats, g *components.Game, fieldName string, diagnostics *diag.List) {
	var knownNames []string
	hasFit := false
	for index, c := range g.Components {
		if field := c.GetField(fieldName); field != nil {
			stats.Components[index].Fit, hasFit = computeFit(g, c, field), true
		}
		for _, field := range c.Fields {
			knownNames = append(knownNames, field.Name)
		}
	}
	if !hasFit {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeUnknownName, nil, "no component has a column %q to fit", fieldName).WithHint(diag.SuggestName(fieldName, knownNames)))
	}
}

func computeFit(g *components.Game, c *components.Collection, field *components.Field) *Fit {
	fit := &Fit{Field: field.Name, Terms: []FitTerm{}, Residuals: []FitOutcome{}}
	var items []*components.Item
	var target []float64
	for _, item := range c.ListIncludedItems() {
		if number, isNumber := item.GetField(field.Name).Number(); isNumber {
			items, target = append(items, item), append(target, number)
		} else {
			fit.SkippedItems = append(fit.SkippedItems, item.ID)
		}
	}
	if fit.ItemCount = len(items); len(items) == 0 || slices.Min(target) == slices.Max(target) {
		fit.Note = fmt.Sprintf("There is nothing to fit: %s doesn't have two different numbers.", field.Name)
		return fit
	}
	numeric, indicators := listFitColumns(g, field, items)
	candidates := slices.Concat([]fitColumn{{"constant", slices.Repeat([]float64{1}, len(items))}}, numeric, indicators)
	var columns [][]float64
	for _, candidate := range candidates[:min(len(candidates), maxFitTerms)] {
		columns = append(columns, candidate.values)
	}
	solution := solveLeastSquares(columns, target)
	for index, candidate := range candidates {
		if !slices.Contains(solution.columnIndexes, index) {
			fit.OmittedTerms = append(fit.OmittedTerms, candidate.name)
		}
	}
	termCount, residualSquares := len(solution.columnIndexes), computeDotProduct(solution.residuals, solution.residuals)
	deviations := solveLeastSquares(columns[:1], target).residuals
	rSquared := 1 - residualSquares/computeDotProduct(deviations, deviations)
	minItemCount := max(minItemsPerTerm*termCount, termCount+minSpareItems)
	switch {
	case math.IsNaN(rSquared) || math.IsInf(rSquared, 0):
		fit.Note = "There is nothing to fit: the numbers are too large."
		return fit
	case termCount == 1:
		fit.Note = "There is nothing to fit: no other column varies as a number, a category or a keyword."
		return fit
	case len(items) < minItemCount:
		fit.Note = fmt.Sprintf("Too few cards for this fit to mean anything: %d terms need at least %d different cards, and there are %d.", termCount, minItemCount, len(items))
	}
	fit.IsMeaningful, fit.RSquared = fit.Note == "", rSquared
	if len(items) <= termCount {
		return fit // any numbers would fit exactly
	}
	fit.TypicalError = math.Sqrt(residualSquares / float64(len(items)-termCount))
	for index, columnIndex := range solution.columnIndexes {
		fit.Terms = append(fit.Terms, FitTerm{candidates[columnIndex].name, solution.coefficients[index], fit.TypicalError * math.Sqrt(solution.variances[index])})
	}
	for row, item := range items {
		residual := solution.residuals[row]
		if math.Abs(residual) < zeroTolerance {
			residual = 0
		}
		// The item's own share is left out of the variance, which a large outlier would otherwise inflate.
		ownSquare := residual * residual / max(1-solution.leverages[row], zeroTolerance)
		isOutlier := fit.IsMeaningful && ownSquare > outlierDeviation*outlierDeviation*max(residualSquares-ownSquare, 0)/float64(len(items)-termCount-1)
		fit.Residuals = append(fit.Residuals, FitOutcome{item.ID, item.Name(), target[row], target[row] - residual, residual, isOutlier})
	}
	slices.SortStableFunc(fit.Residuals, func(a, b FitOutcome) int { return cmp.Compare(b.Residual, a.Residual) })
	return fit
}

func writeFit(out *strings.Builder, title string, fit *Fit) {
	fmt.Fprintf(out, "%s: a formula for %s, from %s\n", replaceControlCharacters(title), fit.Field, units.FormatCount(fit.ItemCount, "different card"))
	if fit.Note != "" {
		fmt.Fprintf(out, "  %s\n", fit.Note)
	}
	if len(fit.Terms) == 0 {
		return
	}
	var rows []chartRow
	for _, term := range fit.Terms {
		row := chartRow{cells: []string{term.Name, formatSigned(term.Coefficient), fmt.Sprintf("± %.2f", term.StandardError)}}
		if math.Abs(term.Coefficient) < 2*term.StandardError {
			row.cells = append(row.cells, "within the noise")
		}
		rows = append(rows, row)
	}
	writeChart(out, rows)
	fmt.Fprintf(out, "  It explains %.0f%% of the variance of %s, with a typical error of %.2f.\n", 100*fit.RSquared, fit.Field, fit.TypicalError)
	if fit.OmittedTerms != nil {
		fmt.Fprintf(out, "  Omitted, as they follow from other terms or exceed %d terms: %s\n", maxFitTerms, formatShortList(fit.OmittedTerms))
	}
	if fit.SkippedItems != nil {
		fmt.Fprintf(out, "  Skipped, as %s is not a number: %s\n", fit.Field, formatShortList(fit.SkippedItems))
	}
	ascending := slices.Clone(fit.Residuals)
	slices.Reverse(ascending)
	writeResiduals(out, "Furthest over the formula", fit, fit.Residuals, 1)
	writeResiduals(out, "Furthest under the formula", fit, ascending, -1)
}

// writeResiduals prints the first few outcomes whose residual has the given sign, and up to maxOutliers if they are outliers.
func writeResiduals(out *strings.Builder, heading string, fit *Fit, outcomes []FitOutcome, sign float64) {
	const maxOrdinary, maxOutliers = 5, 20
	rows := []chartRow{{cells: []string{heading, fit.Field, "formula", "difference"}}}
	for index, outcome := range outcomes[:min(len(outcomes), maxOutliers)] {
		if sign*outcome.Residual < 0.005 || index >= maxOrdinary && !outcome.IsOutlier {
			continue
		}
		row := chartRow{cells: []string{"  " + outcome.Name, fmt.Sprint(outcome.Actual), fmt.Sprintf("%.2f", outcome.Predicted), formatSigned(outcome.Residual)}}
		if outcome.IsOutlier {
			row.cells = append(row.cells, "outlier")
		}
		rows = append(rows, row)
	}
	if len(rows) > 1 {
		out.WriteString("\n")
		writeChart(out, rows)
	}
}

func formatSigned(number float64) string {
	return strings.Replace(fmt.Sprintf("%+.2f", number), "-0.00", "+0.00", 1)
}
