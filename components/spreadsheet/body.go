package spreadsheet

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// buildTable converts the rows of any file format to a Table. It returns nil after an error.
func (g *grid) buildTable(options HeaderOptions, diagnostics *diag.List) *Table {
	if len(g.rows) == 0 {
		diagnostics.AddDiagnostics(diag.Errorf(diag.CodeSheetEmpty, g.locator.getLocation(nil, 0), "this sheet is empty").
			WithHint("give it a row of headers, such as name and count, and then a row for each item"))
		return nil
	}
	if diagnostic := g.fillMergedRows(); diagnostic != nil {
		diagnostics.AddDiagnostics(diagnostic)
		return nil
	}
	t := &Table{locator: g.locator}
	header, body := g.splitHeader(t, options, diagnostics)
	if diagnostics.HasErrors() {
		return nil
	}
	t.sources = append(make([]row, 0, len(body)+1), header)
	if diagnostics.AddDiagnostics(g.readHeader(t)); diagnostics.HasErrors() {
		return nil
	}
	if !options.isSet() {
		diagnostics.AddDiagnostics(t.checkAmbiguousTitle(body))
	}
	g.reportHeaderlessCells(&header, body, diagnostics)
	body = g.dropMergedHeadings(t.columns, body, diagnostics)
	diagnostics.AddDiagnostics(g.fillMergedColumns(body))
	if len(body) > 0 && body[0].isHorizontalRule() {
		body = body[1:]
	}
	for _, r := range body {
		isEmpty := !slices.ContainsFunc(t.columns, func(i int) bool { return r.getCell(i).text != "" })
		isRepeatedHeader := len(t.columns) > 1 && r.repeatsHeader(&header)
		if !isEmpty && !isRepeatedHeader {
			t.sources = append(t.sources, r)
		}
	}
	diagnostics.AddDiagnostics(t.dropUnitsRow())
	t.dropFillerRows(diagnostics)
	t.dropTotals(diagnostics)
	g.reportAmbiguousRows(t, diagnostics)
	rowCount, columnCount := len(t.sources)-1, len(t.columns)
	if rowCount > limits.MaxRows {
		diagnostics.AddDiagnostics(g.newRowLimitError())
	}
	g.cellCount = 0
	if diagnostics.AddDiagnostics(g.consumeCells(rowCount * columnCount)); diagnostics.HasErrors() {
		return nil
	}
	cells := make([]Cell, rowCount*columnCount)
	t.Rows = make([][]Cell, rowCount)
	for i := range t.Rows {
		t.Rows[i] = cells[i*columnCount : (i+1)*columnCount : (i+1)*columnCount]
		for j, column := range t.columns {
			c := t.sources[i+1].getCell(column)
			t.Rows[i][j] = Cell{Text: c.text, Number: c.number, IsNumber: c.kind == numeric}
		}
	}
	for column := range t.columns {
		t.markFormulaErrors(column)
		t.markAmbiguousCells(column)
		diagnostics.AddDiagnostics(t.readNumbers(column, g.isPointGroupingAllowed || !g.isDelimited))
	}
	return t
}

// isHorizontalRule reports whether r is a separator line, such as the one below a Markdown table header.
func (r *row) isHorizontalRule() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool {
		return c.text != "" && (len(c.text) < 3 || strings.Trim(c.text, "-=:") != "")
	})
}

// dropUnitsRow removes the first body row if it has no name and no number, and has text above a numeric column.
func (t *Table) dropUnitsRow() *diag.Diagnostic {
	if len(t.sources) < 3 || t.sources[1].countNumbers() > 0 {
		return nil
	}
	first, items := t.sources[1], t.sources[2:]
	unitColumn, unnamed := -1, false
	for _, column := range t.columns {
		text, filledCount, numberCount := first.getCell(column).text, 0, 0
		for _, r := range items {
			if c := r.getCell(column); c.text != "" {
				if filledCount++; c.isNumericInAnyNotation() {
					numberCount++
				}
			}
		}
		isBracketed := text != "" && strings.ContainsAny(text[:1], "([") && strings.ContainsAny(text[len(text)-1:], ")]")
		switch {
		case numberCount > 0 && numberCount == filledCount && text != "" && !first.getCell(column).isNumericInAnyNotation():
			unitColumn = column
		case text != "" && text != "-" && !isBracketed && !slices.Contains([]string{"unit", "units", "text", "string"}, strings.ToLower(text)):
			return nil
		case numberCount < filledCount && filledCount == len(items):
			unnamed = true
		}
	}
	if unitColumn < 0 || !unnamed {
		return nil
	}
	t.sources = slices.Delete(t.sources, 1, 2)
	return diag.Warnf(diag.CodeRowSkipped, t.locator.getLocation(&first, unitColumn), "this row gives the units of the columns, so it is left out").
		WithHint("if it is an item, move it below the next row")
}

// maxLongRowErrors caps the errors for overlong rows, so that other diagnostics stay visible.
const maxLongRowErrors = 10

// reportHeaderlessCells reports non-empty cells in columns that have no header.
func (g *grid) reportHeaderlessCells(header *row, body []row, diagnostics *diag.List) {
	reported, longRowCount := map[int]bool{}, 0
	for i := range body {
		r := &body[i]
		for column, c := range r.cells {
			if c.text == "" || header.getCell(column).text != "" {
				continue
			}
			if g.isDelimited && len(r.cells) > len(header.cells) {
				if longRowCount++; longRowCount <= maxLongRowErrors {
					diagnostics.AddDiagnostics(diag.Errorf(diag.CodeSheetSyntax, g.locator.getLocation(r, column), "this row has %d cells, but the header has only %d", len(r.cells), len(header.cells)).
						WithHint(`put a cell that holds the separator in quotes, as in "Draw 2, then discard", or name the column in the header or in columns`))
				}
				break
			}
			if !reported[column] {
				reported[column] = true
				diagnostics.AddDiagnostics(diag.Warnf(diag.CodeColumnSkipped, g.locator.getLocation(r, column), "column %s has no header, so it is left out", formatColumnName(column)).
					WithHint(`give it a header, such as "notes"`))
			}
		}
	}
}
