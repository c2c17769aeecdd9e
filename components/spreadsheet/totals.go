package spreadsheet

import (
	"slices"

	"punchboard/internal/diag"
)

// A rowClass classifies a row as an item or a total.
type rowClass uint8

const (
	itemRow       rowClass = iota
	possibleTotal          // kept, with a warning
	totalByFormula
	totalByValues
)

// A totalsScan classifies rows from top to bottom, each against the item rows above it.
type totalsScan struct {
	columns          []int
	isCountColumn    []bool
	isFormulaColumn  []bool // most of its cells are aggregate formulas, which then belong to the items
	all              rowAccumulator
	section          rowAccumulator // since the last total
	block            rowAccumulator // since the last total or empty row
	followsTotal     bool
	acceptsSubtotals bool // whether weak evidence may classify a non-final row as a total
}

// dropTotals removes total and subtotal rows, with a warning for each.
func (t *Table) dropTotals(diagnostics *diag.List) {
	rows := t.sources[1:]
	if len(rows) < 2 {
		return
	}
	// Weak evidence for a subtotal is accepted only if the last row is the sum excluding that row.
	scan := t.newTotalsScan(true)
	classes := scan.classifyRows(rows)
	if last := len(rows) - 1; classes[last] != totalByValues && slices.Contains(classes, totalByValues) {
		scan = t.newTotalsScan(false)
		classes = scan.classifyRows(rows)
	}
	if first := readRowValues(&rows[0], t.columns); classes[0] < totalByFormula && first.numberCount > 0 && (first.textCount == 0 || first.hasTotalLabel) {
		scan = t.newTotalsScan(false)
		for i := 1; i < len(rows); i++ {
			if classes[i] < totalByFormula {
				scan.all.addRow(readRowValues(&rows[i], t.columns))
			}
		}
		if scan.classifyRow(first, &scan.all, false, false) == totalByValues {
			classes[0] = totalByValues
		}
	}
	retainedRows := t.sources[:1]
	for i, r := range rows {
		switch classes[i] {
		case totalByFormula, totalByValues:
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeRowSkipped, t.locateRow(r), "this row adds up other rows, so it is left out as a total").
				WithHint("if it is an item, fill in its empty cells or move it; if it is a total, move it to another tab or above the header"))
			continue
		case possibleTotal:
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeRowAmbiguous, t.locateRow(r), "this row may be a total, but is read as an item").
				WithHint("if it is a total, delete it or compute it with SUM; if it is an item, fill in its empty cells or move it"))
		}
		retainedRows = append(retainedRows, r)
	}
	t.sources = retainedRows
}

// locateRow returns the location of r's first filled cell. It copies r, as t.sources is compacted in place.
func (t *Table) locateRow(r row) diag.Location {
	return t.locator.getLocation(&r, max(0, slices.IndexFunc(r.cells, func(c cell) bool { return c.text != "" })))
}

func (t *Table) newTotalsScan(acceptsSubtotals bool) *totalsScan {
	width := len(t.columns)
	s := &totalsScan{columns: t.columns, acceptsSubtotals: acceptsSubtotals, all: newRowAccumulator(width), section: newRowAccumulator(width), block: newRowAccumulator(width)}
	for i, column := range t.columns {
		balance := 0
		for _, r := range t.sources[1:] {
			if c := r.getCell(column); c.classifyFormula(r.number) != noAggregate {
				balance++
			} else if c.text != "" {
				balance--
			}
		}
		s.isFormulaColumn, s.isCountColumn = append(s.isFormulaColumn, balance > 1), append(s.isCountColumn, IsCountHeader(t.Headers[i]))
	}
	return s
}

func (s *totalsScan) classifyRows(rows []row) []rowClass {
	classes := make([]rowClass, len(rows))
	for i := range rows {
		values := readRowValues(&rows[i], s.columns)
		isLast, isSeparated := i == len(rows)-1, i > 0 && rows[i].number > rows[i-1].number+1
		if values.numberCount > 0 && (values.textCount <= 1 || values.hasTotalLabel) {
			for _, scope := range []*rowAccumulator{&s.all, &s.section, &s.block} {
				classes[i] = max(classes[i], s.classifyRow(values, scope, isLast, isSeparated))
			}
		}
		if s.followsTotal = classes[i] >= totalByFormula; s.followsTotal {
			s.section.resetCounts()
			s.block.resetCounts()
			continue
		}
		if isSeparated {
			s.block.resetCounts()
		}
		s.all.addRow(values)
		s.section.addRow(values)
		s.block.addRow(values)
	}
	return classes
}

// totalEvidence describes how a row's numbers relate to the item rows of one scope.
type totalEvidence struct {
	sums           []float64 // the distinct values that equal their column's sum
	explainedCount int       // values that are a sum, a mean, the row count or an aggregate formula
	formula        aggregateKind

	copyCount         float64 // the value in the count column, if it equals that column's sum
	hasLargeSum       bool    // a sum of at least minLargeAddends numbers that is at least minLargeSum
	hasFractionalMean bool    // a value is the non-integer mean of an integer column
	hasMean           bool
	hasRowCount       bool

	gapCount        int // empty cells in columns that every item fills
	hasNumericGap   bool
	hasTextGap      bool
	partialGapCount int // empty cells in columns that most items fill
}

// Small numbers often add up by coincidence, as 1, 2 and 3 do.
const (
	minLargeAddends = 3
	minLargeSum     = 10
	minCopyCount    = 5
)

func (s *totalsScan) collectEvidence(r rowValues, scope *rowAccumulator) (e totalEvidence) {
	minAddends := 2
	if r.hasTotalLabel {
		minAddends = 1
	}
	for i, c := range r.cells {
		column, overall := scope.columns[i], s.all.columns[i]
		if filledCount := overall.numberCount + overall.textCount; c.kind == emptyValue && filledCount >= 2 && filledCount*2 > s.all.rowCount {
			e.partialGapCount++
			if isText := overall.textCount > overall.numberCount; filledCount == s.all.rowCount {
				e.gapCount++
				e.hasNumericGap, e.hasTextGap = e.hasNumericGap || !isText, e.hasTextGap || isText
			}
		}
		if c.kind != numberValue {
			continue
		}
		isAggregate := c.formula != noAggregate && !s.isFormulaColumn[i]
		if isAggregate {
			e.formula = max(e.formula, c.formula)
		}
		blankCount := float64(scope.rowCount - column.numberCount) // a blank count is one copy
		switch {
		case column.addendCount >= minAddends && (c.equalsNumber(column.sum) || s.isCountColumn[i] && c.equalsNumber(column.sum+blankCount)):
			if !slices.Contains(e.sums, c.value) {
				e.sums = append(e.sums, c.value)
			}
			if s.isCountColumn[i] {
				e.copyCount = c.value
			}
			e.hasLargeSum = e.hasLargeSum || column.addendCount >= minLargeAddends && c.value >= minLargeSum
		case column.numberCount >= 2 && c.equalsNumber(column.sum/float64(column.numberCount)):
			e.hasMean = true
			e.hasFractionalMean = e.hasFractionalMean || !column.hasFraction && c.isFractional()
		case scope.rowCount >= 2 && c.value == float64(scope.rowCount):
			e.hasRowCount = e.hasRowCount || column.numberCount == 0
		case !isAggregate && (c.value != 0 || column.addendCount > 0):
			continue
		}
		e.explainedCount++
	}
	return e
}

// classifyRow compares r with scope. A total label is never sufficient; it only confirms values that could match by coincidence.
func (s *totalsScan) classifyRow(r rowValues, scope *rowAccumulator, isLast, isSeparated bool) rowClass {
	e := s.collectEvidence(r, scope)
	isExplained, hasSum := e.explainedCount == r.numberCount, len(e.sums) > 0
	isNameless := r.textCount == 0 && e.hasTextGap
	isLabelled := r.hasTotalLabel && (r.textCount == 1 || e.gapCount > 0)
	isIncomplete := e.hasNumericGap || e.gapCount >= 2 || isSeparated && e.gapCount > 0
	isLargeDeckSize := e.hasLargeSum && e.copyCount >= minLargeSum && (e.partialGapCount >= 2 || isSeparated && isLast)
	hasStrongEvidence := isExplained && (isLargeDeckSize || isIncomplete && (e.copyCount >= minCopyCount || e.hasLargeSum) || e.hasLargeSum && len(e.sums) >= 2 ||
		e.hasFractionalMean && (e.gapCount > 0 || s.followsTotal))
	isLabelledMean := r.hasMeanLabel && isExplained && e.hasMean
	isAtEnd := isLast || s.followsTotal
	switch {
	case isLabelled && (hasSum || isExplained && (e.hasRowCount || e.gapCount > 0)),
		isNameless && (isExplained && (hasSum || e.hasRowCount || e.hasFractionalMean) || len(e.sums) >= 2),
		r.textCount == 1 && hasStrongEvidence && isAtEnd,
		r.textCount == 1 && isExplained && e.gapCount > 0 && (s.followsTotal && hasSum || s.acceptsSubtotals && hasSum && !isLast),
		r.textCount == 0 && hasStrongEvidence && isLast,
		isLabelledMean && (isAtEnd && e.gapCount > 0 || s.followsTotal || isSeparated),
		e.formula == sumAggregate && isExplained && hasSum:
		return totalByValues
	case e.formula == sumAggregate && (isExplained || isLabelled || isNameless),
		e.formula == otherAggregate && isExplained && (isLabelled || isNameless || isIncomplete || s.followsTotal):
		return totalByFormula
	case isLabelled && s.all.rowCount >= 2 && (e.gapCount > 0 || isLast),
		isLabelledMean, // may be an item, as in Weak 1, Strong 3, Average 2
		hasStrongEvidence && scope != &s.block,
		isExplained && isLast && (e.hasLargeSum || e.copyCount >= minCopyCount && (e.partialGapCount > 0 || isSeparated)):
		return possibleTotal
	}
	return itemRow
}
