package spreadsheet

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"punchboard/internal/diag"
)

// findNameColumn returns the sheet index of the first column that holds mostly text, or -1.
func (t *Table) findNameColumn() int {
	for _, column := range t.columns {
		if cells := sampleColumn(t.sources[1:], column); len(cells) > 0 && !isMajorityData(cells) {
			return column
		}
	}
	return -1
}

var serialHeaders = newWordSet("id # no nr index nummer card_id card_# card_no card_number")

// findSerialColumn returns the sheet index of a column such as ID whose numbers rise by 1 in each row, or -1.
func (t *Table) findSerialColumn() int {
	for i, column := range t.columns {
		isSerial := serialHeaders[strings.Join(splitWords(t.Headers[i]), " ")]
		for j := 2; isSerial && j < len(t.sources); j++ {
			previous, _ := t.sources[j-1].getCell(column).getNumber()
			number, ok := t.sources[j].getCell(column).getNumber()
			isSerial = ok && number == previous+1 || j+1 == len(t.sources) // the last row may be a total
		}
		if isSerial {
			return column
		}
	}
	return -1
}

// dropFillerRows removes rows that contain only auto-filled content: checkboxes, serial numbers, horizontal rules and results of
// formulas with no input. A row of unchecked checkboxes counts as empty, and produces no warning.
func (t *Table) dropFillerRows(diagnostics *diag.List) {
	nameColumn := t.findNameColumn()
	if nameColumn < 0 || len(t.columns) < 2 {
		return
	}
	var dropped []row
	serialColumn, lastNamedRow := t.findSerialColumn(), 0
	for _, r := range t.sources {
		if r.getCell(nameColumn).text != "" {
			lastNamedRow = r.number
		}
	}
	retainedRows := slices.DeleteFunc(t.sources[1:], func(r row) bool {
		isEmpty := true
		if r.getCell(nameColumn).text != "" && r.getCell(nameColumn).checkFormulaError() == nil && (!r.isHorizontalRule() || r.countNonEmptyCells() < 2) {
			return false
		}
		for _, column := range t.columns {
			c := r.getCell(column)
			if c.text == "" || c.isIn(uncheckedWords) {
				continue
			}
			isEmptyBrackets := c.text == "{}" || c.text == "[]" || c.text == "()"
			if r.number > lastNamedRow && (column == serialColumn && c.isNumber() || isEmptyBrackets) {
				isEmpty = false
				continue
			}
			number, isNumber := c.getNumber()
			isIdleFormula := c.checkFormulaError() != nil && c.kind != notComputed || isNumber && c.getFormula() != "" && c.classifyFormula(r.number) == noAggregate &&
				(number == 0 || r.number > lastNamedRow && r.countNonEmptyCells()*2 < len(t.columns))
			if isEmpty = false; !c.isCheckbox() && !isIdleFormula && !r.isHorizontalRule() {
				return false
			}
		}
		if !isEmpty {
			dropped = append(dropped, r)
		}
		return true
	})
	t.sources = t.sources[:1+len(retainedRows)]
	diagnostics.AddDiagnostics(t.newRowsWarning(dropped, "this row holds only checkboxes, a serial number, rule lines or formulas with no input, so it is left out", "if it is an item, give it a name"))
}

// reportAmbiguousRows warns about hidden, unnamed and heading-like rows that are parsed as items.
func (g *grid) reportAmbiguousRows(t *Table, diagnostics *diag.List) {
	const maxFragmentBytes = 10
	rows, nameColumn := t.sources[1:], t.findNameColumn()
	var hidden, unnamed, headings []row
	for i, r := range rows {
		if g.isRowHidden(r.number) {
			hidden = append(hidden, r)
		}
		if nameColumn < 0 || len(t.columns) < 2 {
			continue
		}
		if r.getCell(nameColumn).text == "" && !slices.ContainsFunc(t.columns, func(column int) bool {
			c := r.getCell(column)
			isFragment := r.countNonEmptyCells() == 1 && len(t.columns) > 2 && len(c.text) <= maxFragmentBytes && !c.isImageFile()
			return c.text != "" && !c.isNumericInAnyNotation() && !c.isCheckbox() && !isFragment
		}) {
			unnamed = append(unnamed, r)
		}
		isSeparated := r.number > t.sources[i].number+1 && t.sources[i].countNonEmptyCells() > 2 && i > 0
		if r.isCommentLine(len(t.columns)) || r.countNonEmptyCells() == 1 && (r.hasHeadingSyntax(nameColumn) || isSeparated && r.getCell(nameColumn).text != "" && (i+1 == len(rows) || rows[i+1].countNonEmptyCells() > 2)) {
			headings = append(headings, r)
		}
	}
	// The first heading has no empty row above it, so only the later ones reveal it.
	if len(headings) > 0 && headings[0].number != rows[0].number && rows[0].countNonEmptyCells() == 1 && rows[0].getCell(nameColumn).text != "" && rows[1].countNonEmptyCells() > 2 {
		headings = slices.Insert(headings, 0, rows[0])
	}
	// Multiple unnamed rows with as many non-empty cells as the other rows are number cards.
	maxFilled := 0
	for _, r := range rows {
		maxFilled = max(maxFilled, r.countNonEmptyCells())
	}
	if len(unnamed)*2 > len(rows) && !t.sources[0].getCell(nameColumn).isIn(headerOnlyWords) {
		unnamed = nil // the column holds optional notes, not item names
	}
	isSeveral := len(unnamed) > 1
	unnamed = slices.DeleteFunc(unnamed, func(r row) bool {
		return isSeveral && r.countNonEmptyCells() > 1 && r.countNonEmptyCells()+1 >= maxFilled || maxFilled < 2
	})
	diagnostics.AddDiagnostics(
		t.newRowsWarning(hidden, "this row is hidden or filtered in the workbook, and is still read as an item", "unhide it; to leave it out, set its count to 0 or move it to another tab"),
		t.newRowsWarning(unnamed, "this row holds only numbers or a fragment, and no name, but is read as an item", "if it is an item, give it a name; otherwise clear its cells"),
		t.newRowsWarning(headings, "this row may be a heading or a note, but is read as an item", "if it is an item, fill in another of its cells; otherwise delete it"))
}

// isCommentLine reports a short row that starts with # and a phrase, as programs that read CSV write comments.
func (r *row) isCommentLine(columnCount int) bool {
	text, isMarked := strings.CutPrefix(r.getCell(0).text, "#")
	first, _ := utf8.DecodeRuneInString(text)
	return isMarked && unicode.IsLetter(first) && strings.Contains(text, " ") && len(r.cells)*2 <= columnCount
}

// hasHeadingSyntax reports a cell such as "--- Spells ---", "// Spells", "Spells:" or "Total: 54 cards".
func (r *row) hasHeadingSyntax(column int) bool {
	text := r.getCell(column).text
	label, rest, _ := strings.Cut(text, ":")
	return isTotalLabel(label) && strings.ContainsAny(rest, "0123456789") || strings.HasSuffix(text, ":") && strings.Count(text, ":") == 1 ||
		slices.ContainsFunc([]string{"--", "==", "//", "# ", "## "}, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// newRowsWarning returns one warning for all of rows, or nil if there are none.
func (t *Table) newRowsWarning(rows []row, message, hint string) *diag.Diagnostic {
	if len(rows) == 0 {
		return nil
	}
	if len(rows) == 2 {
		message += fmt.Sprintf(" (as is row %d)", rows[1].number)
	} else if len(rows) > 2 {
		message += fmt.Sprintf(" (as are %d more, down to row %d)", len(rows)-1, rows[len(rows)-1].number)
	}
	return diag.Warnf(diag.CodeRowSkipped, t.locateRow(rows[0]), "%s", message).WithHint(hint)
}
