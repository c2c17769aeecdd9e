package edit

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"punchboard/components/spreadsheet"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A workbookTable is one tab of an XLSX or ODS file.
type workbookTable struct{ sheetTable }

func openWorkbook(data []byte) (*excelize.File, error) {
	return excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limits.MaxFileBytes + limits.MaxWorkbookBytes, UnzipXMLSizeLimit: limits.MaxWorkbookBytes})
}

// formatWorkbook lists the cells of an XLSX file as tab-separated text, or returns "" if it can't be read.
func formatWorkbook(data []byte) string {
	book, err := openWorkbook(data)
	if err != nil {
		return ""
	}
	defer book.Close()
	var text strings.Builder
	for _, tab := range book.GetSheetList() {
		fmt.Fprintf(&text, "[%s]\n", tab)
		rows, _ := book.GetRows(tab) // a chart tab has no rows
		for _, row := range rows {
			text.WriteString(strings.Join(row, "\t") + "\n")
		}
	}
	return text.String()
}

// formatCellName returns a name such as B7 for a column index and a row number.
func formatCellName(column, rowNumber int) string {
	name, _ := excelize.CoordinatesToCellName(column+1, rowNumber) // excelize rejects the "" of an invalid cell when it is used
	return name
}

func (t *workbookTable) getGrid() Grid {
	grid := t.sheetTable.getGrid()
	if _, _, err := spreadsheet.ListTabParts(t.file.data); err != nil {
		grid.ReadOnlyReason = t.file.name + " is an ODS file, whose formulas and styles the editor can't preserve; edit it in your spreadsheet program, or save it as .xlsx"
	}
	for i := range grid.Rows {
		row, rowNumber := &grid.Rows[i], t.getRowNumber(i)
		hasMerge := t.IsMerged(rowNumber, 0, rowNumber, limits.MaxColumns)
		for j, column := range t.Columns {
			switch cell := t.GetCell(rowNumber, column); {
			case cell.Formula != "":
				setEntry(&row.RawValues, j, cell.Formula)
				setEntry(&row.ReadOnlyReasons, j, formulaReason)
			case hasMerge && t.IsMerged(rowNumber, column, rowNumber, column):
				setEntry(&row.ReadOnlyReasons, j, "this cell is merged with others; edit it in your spreadsheet program")
			case cell.IsNumber && formatNumber(cell.Number) != cell.Text:
				setEntry(&row.RawValues, j, formatNumber(cell.Number))
			}
		}
	}
	return grid
}

const formulaReason = "this cell is a formula; edit the cells that it reads, or edit it in your spreadsheet program"

func formatNumber(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func (t *workbookTable) locateCell(position diag.Position) (row, column int, isFound bool) {
	if position.Cell == "" || position.Cell == t.Tab {
		return -1, -1, true
	}
	cellName, isInTab := strings.CutPrefix(position.Cell, t.Tab+"!")
	columnNumber, rowNumber, err := excelize.CellNameToCoordinates(cellName)
	return max(-1, rowNumber-t.getRowNumber(0)), slices.Index(t.Columns, columnNumber-1), isInTab && err == nil
}

// newRowRange returns the whole rows from the number top to bottom.
func (t *workbookTable) newRowRange(top, bottom int) cellRange {
	return cellRange{t.Tab, top, 0, bottom, excelize.MaxColumns}
}

func (t *workbookTable) setCells(cells []CellEdit) error {
	var changed []cellRange
	lastRow := t.LastRow
	for _, cell := range cells {
		rowNumber, column := t.getRowNumber(cell.Row), t.Columns[cell.Column]
		changed, lastRow = append(changed, cellRange{t.Tab, rowNumber, column, rowNumber, column}), max(lastRow, rowNumber)
	}
	if lastRow > t.LastRow {
		changed = append(changed, t.newRowRange(t.LastRow+1, lastRow))
	}
	return t.updateWorkbook(changed, lastRow > t.LastRow, func(book *workbook) error {
		for rowNumber := t.LastRow + 1; rowNumber <= lastRow; rowNumber++ {
			if err := t.copyRowTemplate(book, t.findTemplateRow(t.LastRow), rowNumber); err != nil {
				return err
			}
		}
		for i, cell := range cells {
			name := formatCellName(changed[i].left, changed[i].top)
			if formula, err := book.GetCellFormula(t.Tab, name); err != nil {
				return err
			} else if formula != "" && cell.Text == "" {
				continue
			} else if formula != "" {
				return newErrorf(CodeReadOnly, "%s!%s can't be set: %s", t.Tab, name, formulaReason)
			}
			if err := book.SetCellValue(t.Tab, name, t.parseCellText(cell.Text, t.GetCell(changed[i].top, changed[i].left))); err != nil {
				return err
			}
		}
		return nil
	})
}

// parseCellText returns nil, a number or a string. Text such as "007" and "+1" stays text unless it replaces a number.
func (t *workbookTable) parseCellText(text string, previous spreadsheet.SourceCell) any {
	if percentage, isNumber := spreadsheet.ParseNumber(strings.TrimSuffix(text, "%")); isNumber && previous.IsNumber && strings.HasSuffix(text, "%") && strings.HasSuffix(previous.Text, "%") {
		return percentage / 100
	}
	if number, isNumber := spreadsheet.ParseNumber(text); isNumber && (previous.IsNumber || formatNumber(number) == text) {
		return number
	} else if text == "" {
		return nil
	}
	return text
}

// findTemplateRow returns the number of the item row nearest to rowNumber, or 0. A row whose formulas read a range of rows is a total.
func (t *workbookTable) findTemplateRow(rowNumber int) int {
	for candidate := max(rowNumber, t.HeaderRow+1); candidate > t.HeaderRow && candidate <= t.LastRow; candidate-- {
		if !slices.ContainsFunc(t.Columns, func(column int) bool {
			return slices.ContainsFunc(listReferences(t.GetCell(candidate, column).Formula, t.Tab, nil), func(r cellRange) bool {
				return r.tab == t.Tab && r.left == column && r.top < r.bottom && r.bottom < candidate
			})
		}) {
			return candidate
		}
	}
	return 0
}

// copyRowTemplate copies the styles and formulas of the row number from, if it is not 0, to the empty row to.
func (t *workbookTable) copyRowTemplate(book *workbook, from, to int) error {
	for i := 0; from > 0 && i < len(t.Columns); i++ {
		source, target := formatCellName(t.Columns[i], from), formatCellName(t.Columns[i], to)
		style, err := book.GetCellStyle(t.Tab, source)
		if err == nil && style != 0 {
			err = book.SetCellStyle(t.Tab, target, target, style)
		}
		if formula, _ := book.GetCellFormula(t.Tab, source); err == nil && formula != "" { // GetCellStyle validated source
			err = book.SetCellFormula(t.Tab, target, shiftRelativeRows(formula, to-from))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *workbookTable) insertRows(index, count int) error {
	rowNumber := t.getRowNumber(index)
	return t.updateWorkbook([]cellRange{t.newRowRange(rowNumber-1, excelize.TotalRows)}, true, func(book *workbook) error {
		templateRow := t.findTemplateRow(rowNumber - 1)
		if templateRow >= rowNumber {
			templateRow += count
		}
		err := book.InsertRows(t.Tab, rowNumber, count)
		for i := 0; err == nil && i < count; i++ {
			err = t.copyRowTemplate(book, templateRow, rowNumber+i)
		}
		return err
	})
}

func (t *workbookTable) deleteRows(ascendingIndexes []int) error {
	return t.updateWorkbook([]cellRange{t.newRowRange(t.getRowNumber(ascendingIndexes[0])-1, excelize.TotalRows)}, true, func(book *workbook) error {
		var rowNumbers []int
		for _, index := range ascendingIndexes {
			rowNumbers = append(rowNumbers, t.getRowNumber(index))
		}
		return book.removeRows(t.Tab, rowNumbers)
	})
}

// reorderRows moves values, styles and formulas, as sorting does in a spreadsheet program.
func (t *workbookTable) reorderRows(order []int) error {
	return t.updateWorkbook([]cellRange{t.newRowRange(t.getRowNumber(0), t.LastRow)}, true, func(book *workbook) error {
		targetRows := map[int]int{}
		for i, sourceIndex := range order {
			if rowNumber := t.getRowNumber(i); i != sourceIndex {
				if targetRows[t.getRowNumber(sourceIndex)] = rowNumber; t.IsMerged(rowNumber, 0, rowNumber, limits.MaxColumns) {
					return newErrorf(CodeReadOnly, "row %d of tab %q has merged cells, so it can't be moved", rowNumber, t.Tab)
				}
			}
		}
		return book.moveRows(t.Tab, targetRows)
	})
}

func (t *workbookTable) addColumn(header string) error {
	column, err := t.getNewColumn()
	if err != nil {
		return err
	}
	rowNumber := max(1, t.HeaderRow)
	t.Headers = append(t.Headers, header)
	return t.updateWorkbook([]cellRange{{t.Tab, rowNumber, column, rowNumber, column}}, false, func(book *workbook) error {
		name := formatCellName(column, rowNumber)
		if formula, err := book.GetCellFormula(t.Tab, name); err != nil || formula != "" {
			return newErrorf(CodeReadOnly, "%s!%s can't be set: %s", t.Tab, name, formulaReason)
		}
		style, err := book.GetCellStyle(t.Tab, formatCellName(max(0, column-1), rowNumber))
		if err != nil {
			return err
		}
		if err := book.SetCellStyle(t.Tab, name, name, style); err != nil {
			return err
		}
		return book.SetCellStr(t.Tab, name, header)
	})
}

// updateWorkbook runs change, and stores new values for the formulas that depend on changed. movesFormulas is set if change adds,
// removes or moves formulas.
func (t *workbookTable) updateWorkbook(changed []cellRange, movesFormulas bool, change func(*workbook) error) error {
	book := &workbook{}
	if err := book.load(t.file.data); err != nil {
		return err
	}
	defer func() { book.Close() }()
	err := book.checkDependents(changed)
	if err == nil && movesFormulas {
		err = book.expandSharedFormulas()
	}
	if err == nil {
		err = change(book)
	}
	if err == nil {
		t.file.data, err = book.saveRecalculated(changed)
	}
	if err != nil {
		return err
	}
	return t.checkHeaders(t.Headers)
}
