package components

import (
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
)

// markCellErrors attaches sheet's cell errors to their values, to be reported when read. An error in a name or ID is reported
// immediately.
func (c *Collection) markCellErrors(sheet *spreadsheet.Table) {
	for index, column := range sheet.Columns {
		field := c.Fields[index]
		field.isHidden = column.IsHidden
		c.sheetWarnings = append(c.sheetWarnings, column.Warnings...)
		for row, item := range c.Items {
			diagnostic := column.Errors[row]
			if diagnostic == nil {
				continue
			}
			original, isFormulaError := item.cells[index], sheet.Rows[row][index].IsError
			if field.Name == "id" || field.Name == "name" && isFormulaError {
				c.setError(diagnostic)
				return
			}
			fallback := original
			if isFormulaError {
				fallback = Value{}
			}
			item.cells[index] = original.withError(diagnostic)
			item.cells[index].payload.validEntries = []Value{fallback}
		}
	}
}

// GetFieldOrFallback is GetField for a column that is displayed without being referenced. A formula error yields a blank, and a
// column with a duplicate header yields its raw cell.
func (i *Item) GetFieldOrFallback(name string) Value {
	v := i.GetField(name)
	if field := i.Collection.GetField(name); v.getError() != nil && field != nil && field.rules == nil && len(v.payload.validEntries) == 1 {
		return v.payload.validEntries[0]
	}
	return v
}

// GetFormulaError returns the error of the cell that GetFieldOrFallback leaves blank, or nil.
func (i *Item) GetFormulaError(name string) *diag.Diagnostic {
	if diagnostic := i.GetField(name).getError(); diagnostic != nil && diagnostic.Code == diag.CodeCellError {
		return diagnostic
	}
	return nil
}

// checkSheet returns the warnings about the spreadsheet that depend on what passes have read.
func (c *Collection) checkSheet(passes []*Evaluator) []*diag.Diagnostic {
	warnings := slices.Clone(c.sheetWarnings)
	if c.game.Variant != "" || c.HasError { // The base game may use a column that the variant does not.
		return warnings
	}
	warnings = append(warnings, c.checkHeader(passes))
	if c.Kind == "" || slices.Contains(c.Fields, c.countField) || c.node.Get("count_column") != nil || c.node.Get("count") != nil {
		return warnings
	}
	for _, field := range c.Fields[:c.sheetColumnCount] {
		if !c.isUsed(field, passes) && c.mayBeCount(field) {
			warnings = append(warnings, diag.Warnf(diag.CodeColumnAmbiguous, c.node.Get("items"), "column %q may be the number of copies, but each item is printed once", field.Header).
				WithHint(`set count_column = "`+field.Header+`", or count_column = false`))
		}
	}
	return warnings
}

func (c *Collection) isUsed(field *Field, passes []*Evaluator) bool {
	return isFieldUsed(field, passes) || field.rules != nil && !field.IsComputed || field == c.countField
}

// checkHeader returns the warning about a header that may be an item, unless the game uses one of its names.
func (c *Collection) checkHeader(passes []*Evaluator) *diag.Diagnostic {
	if slices.ContainsFunc(c.Fields[:c.sheetColumnCount], func(field *Field) bool {
		return c.isUsed(field, passes) || strings.HasPrefix(FieldName(c.Name), field.Name)
	}) {
		return nil
	}
	return c.headerWarning
}

// ReportMissingHeaders warns of header rows that are probably data rows. It replaces ReportUnused after errors, which a missing
// header may have caused.
func (g *Game) ReportMissingHeaders(diagnostics *diag.List, passes ...*Evaluator) {
	for _, c := range g.listCollections() {
		if c.isHeaderMissing {
			diagnostics.AddDiagnostics(c.checkHeader(append([]*Evaluator{g.loadPass}, passes...)))
		}
	}
}
