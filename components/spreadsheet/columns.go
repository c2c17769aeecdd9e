package spreadsheet

import (
	"fmt"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// A Column describes the column with the same index in Table.Headers.
type Column struct {
	IsHidden bool // in the workbook, or because its header is a formula error

	// Errors is keyed by index into Table.Rows. An error fails the build only if its cell is read.
	Errors map[int]*diag.Diagnostic
	// Warnings are reported by the caller if it reports no entry of Errors.
	Warnings []*diag.Diagnostic

	firstDuplicateIndex int // the index of the first column with the same header; its own index if there is none
}

// readHeader names the table's columns. A repeated header "Notes" becomes "Notes 2".
func (g *grid) readHeader(t *Table) *diag.Diagnostic {
	header := &t.sources[0]
	toKey := func(name string) string { return strings.Join(strings.Fields(gamefs.FoldCase(name)), "_") }
	isTaken, firstIndex, repeatCount := map[string]bool{}, map[string]int{}, map[string]int{}
	for column, c := range header.cells {
		if len(c.text) > limits.MaxTextBytes {
			return diag.Errorf(diag.CodeLimitExceeded, t.locator.getLocation(header, column), "this header is longer than the limit of %d bytes", limits.MaxTextBytes)
		}
		isTaken[toKey(c.text)] = true
	}
	for column, c := range header.cells {
		name, key, location := collapseWhitespace(c.text), toKey(c.text), t.locator.getLocation(header, column)
		if name == "" {
			continue
		}
		info := Column{IsHidden: g.isColumnHidden(column), firstDuplicateIndex: len(t.columns)}
		if diagnostic := c.checkFormulaError(); diagnostic != nil {
			info.IsHidden, info.Warnings = true, append(info.Warnings, diag.Warnf(diag.CodeCellError, location, "%s", diagnostic.Message).WithHint(diagnostic.Hint))
		}
		if first, isRepeated := firstIndex[key]; isRepeated {
			original := name
			for isTaken[toKey(name)] {
				repeatCount[key]++
				name = fmt.Sprintf("%s %d", original, repeatCount[key]+1)
			}
			isTaken[toKey(name)], info.firstDuplicateIndex = true, first
			info.Warnings = append(info.Warnings, diag.Warnf(diag.CodeDuplicateName, location, "columns %s and %s both have the header %q, so the second is read as %q",
				formatColumnName(t.columns[first]), formatColumnName(column), original, name).WithHint(repeatedHeaderHint))
		} else {
			firstIndex[key] = len(t.columns)
		}
		t.Headers, t.columns, t.Columns = append(t.Headers, name), append(t.columns, column), append(t.Columns, info)
	}
	return nil
}

const repeatedHeaderHint = "give each column a unique name"

func (c *Column) setError(row int, diagnostic *diag.Diagnostic) {
	if c.Errors == nil {
		c.Errors = map[int]*diag.Diagnostic{}
	}
	c.Errors[row] = diagnostic
}

// markAmbiguousCells marks the cells of the first column with a repeated header that differ from those of the column at index.
func (t *Table) markAmbiguousCells(index int) {
	first := t.Columns[index].firstDuplicateIndex
	if first == index {
		return
	}
	diagnostic := diag.Errorf(diag.CodeDuplicateName, t.GetCellLocation(-1, index), "columns %s and %s both have the header %q",
		formatColumnName(t.columns[first]), formatColumnName(t.columns[index]), t.Headers[first]).WithHint(repeatedHeaderHint)
	for i, cells := range t.Rows {
		if cells[index].Text != "" && cells[index].Text != cells[first].Text && t.Columns[first].Errors[i] == nil {
			t.Columns[first].setError(i, diagnostic)
		}
	}
}

// checkFormulaError returns a diagnostic without a location if c is a formula that has no value.
func (c cell) checkFormulaError() *diag.Diagnostic {
	switch {
	case c.kind == notComputed:
		return diag.Errorf(diag.CodeCellError, nil, "this formula has no saved value").
			WithHint("open the workbook in your spreadsheet program and save it, so that its formulas are recalculated")
	case c.kind == formulaError, len(c.text) > 3 && c.text[0] == '#' && slices.Contains(formulaErrors, c.text):
		return diag.Errorf(diag.CodeCellError, nil, "this cell's formula gives the error %s", c.text).WithHint("fix the formula in your spreadsheet program")
	}
	return nil
}

// formulaErrors are the error values as a CSV export spells them.
var formulaErrors = strings.Fields(`#REF! #DIV/0! #VALUE! #NAME? #N/A #NUM! #NULL! #SPILL! #CALC! #ERROR!
	#NV #BEZUG! #WERT! #ZAHL! #VALEUR! #NOM? #NOMBRE! #N/D #¡REF! #¡VALOR! #¡DIV/0! #VALOR! #VALORE! #RIF! #N/B #VERW! #WAARDE!`)

// markFormulaErrors gives all failed formulas of a column one error, as a formula is usually filled down.
func (t *Table) markFormulaErrors(index int) {
	var first *diag.Diagnostic
	column, errorCount := &t.Columns[index], 0
	for i := range t.Rows {
		if diagnostic := t.sources[i+1].getCell(t.columns[index]).checkFormulaError(); diagnostic != nil {
			if errorCount++; first == nil {
				first, diagnostic.Location = diagnostic, t.GetCellLocation(i, index)
			}
			t.Rows[i][index].IsError = true
			column.setError(i, first)
		}
	}
	if errorCount > 1 {
		first.Message += fmt.Sprintf(" (and %d more in this column)", errorCount-1)
	}
	if first != nil {
		column.Warnings = append(column.Warnings, diag.Warnf(diag.CodeColumnSkipped, first.Location, "%s", first.Message).WithHint(first.Hint))
	}
}
