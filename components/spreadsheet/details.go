package spreadsheet

import (
	"archive/zip"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// cellDetails holds optional workbook cell data. It is stored by pointer to keep cell small.
type cellDetails struct {
	markup  string // the text with tags for its formatting
	formula string
}

// getFormula returns the cell's formula with a leading "=", or "" if it has none. References have the file's own syntax:
// "=SUM(B2:B4)" in XLSX, "=SUM([.B2:.B4])" in ODS. The cells of an XLSX shared formula all return its first cell's text.
func (c cell) getFormula() string {
	if c.details == nil {
		return ""
	}
	return c.details.formula
}

// visibility records which rows and columns of a workbook tab are hidden. Its zero value hides none.
type visibility struct {
	hiddenColumns map[int]bool // by column index, from 0
	hiddenRows    map[int]bool // by row number, from 1; only rows that are not empty
}

func (v *visibility) isColumnHidden(column int) bool { return v.hiddenColumns[column] }

func (v *visibility) isRowHidden(number int) bool { return v.hiddenRows[number] }

// hideColumns marks the column indexes from first up to, but not including, end.
func (v *visibility) hideColumns(first, end int) {
	if v.hiddenColumns == nil {
		v.hiddenColumns = map[int]bool{}
	}
	for column := max(first, 0); column < min(end, limits.MaxColumns); column++ {
		v.hiddenColumns[column] = true
	}
}

func (v *visibility) hideRow(number int) {
	if v.hiddenRows == nil {
		v.hiddenRows = map[int]bool{}
	}
	v.hiddenRows[number] = true
}

// withDisplayText returns c as its format shows it. If that is blank, c keeps its text until the table is built,
// as a cell without text would lose its value.
func (c cell) withDisplayText(text string) cell {
	if text == "" {
		c.isConcealed = true
	} else {
		c.text = text
	}
	return c
}

// A cellWarning is a kind of warning that a workbook reader gives once for each column.
type cellWarning struct{ message, hint string }

var (
	struckTextWarning  = cellWarning{"struck-through text in this cell is left out", "delete that text, or remove its strikethrough to print it"}
	coveredCellWarning = cellWarning{"the image over this cell is ignored, as the cell already has a value", "move the image to an empty cell of its row"}
)

type columnWarning struct {
	cellWarning
	column int
}

type warningCount struct{ firstRowNumber, cellCount int }

// workbookContent is what a workbook tab holds besides its cells.
type workbookContent struct {
	images   map[string]*zip.File // keyed by the file name that their cells contain
	warnings map[columnWarning]warningCount
}

func (w *workbookContent) addWarning(rowNumber, column int, warning cellWarning) {
	if w.warnings == nil {
		w.warnings = map[columnWarning]warningCount{}
	}
	key := columnWarning{warning, min(column, limits.MaxColumns)}
	w.warnings[key] = warningCount{cmp.Or(w.warnings[key].firstRowNumber, rowNumber), w.warnings[key].cellCount + 1}
}

// applyWorkbookContent reports g's warnings, and gives t, which may be nil, its images and its concealed cells.
func (g *grid) applyWorkbookContent(t *Table, diagnostics *diag.List) {
	for _, key := range slices.SortedFunc(maps.Keys(g.warnings), func(a, b columnWarning) int {
		return cmp.Or(cmp.Compare(a.column, b.column), cmp.Compare(a.message, b.message))
	}) {
		count, message := g.warnings[key], key.message
		if count.cellCount > 1 {
			message += fmt.Sprintf(" (and %d more in this column)", count.cellCount-1)
		}
		diagnostics.AddDiagnostics(diag.Warnf(diag.CodeCellContent, g.locator.getLocation(&row{number: count.firstRowNumber}, key.column), "%s", message).WithHint(key.hint))
	}
	if t == nil || g.isDelimited {
		return
	}
	t.Images = g.images
	for i, cells := range t.Rows {
		for j, column := range t.columns {
			if t.sources[i+1].getCell(column).isConcealed {
				cells[j].Text = ""
			}
		}
	}
}
