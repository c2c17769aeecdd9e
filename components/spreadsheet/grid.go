package spreadsheet

import (
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A grid is the format-independent content of a sheet before header detection.
type grid struct {
	locator   locator
	rows      []row // non-empty rows, in ascending order
	merges    []mergedRange
	cellCount int
	visibility
	workbookContent

	isDelimited            bool // CSV or TSV, where an overlong row indicates an unquoted separator
	isPointGroupingAllowed bool // the file's locale may use "." as the thousands separator
}

// A locator maps a grid row and column to a source location. A nil row denotes the whole sheet.
type locator interface {
	getLocation(r *row, column int) diag.Location
}

type row struct {
	number int // 1-based, including empty rows
	cells  []cell
}

type cell struct {
	text   string
	number float64
	offset int32 // byte offset of text in a delimited file
	kind   cellKind

	isConcealed bool         // its number format shows nothing
	details     *cellDetails // nil for most cells
}

type cellKind uint8

const (
	unquotedText cellKind = iota // text, which may parse as a number
	quotedText                   // quoted text in a delimited file
	numeric                      // a workbook's number
	nonNumeric                   // a workbook's date, time or boolean
	formulaError                 // a formula's error
	notComputed                  // a formula with no saved value
)

// A mergedRange displays the value of its top-left cell. top and bottom are row numbers; all bounds are inclusive.
type mergedRange struct{ top, left, bottom, right int }

func (r *row) getCell(column int) cell {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return cell{}
}

// setCell stores c unless its text is empty. column must be within the column limit.
func (r *row) setCell(column int, c cell) {
	if c.text == "" {
		return
	}
	if column >= len(r.cells) {
		r.cells = append(r.cells, make([]cell, column+1-len(r.cells))...)
	}
	r.cells[column] = c
}

func (r *row) countNonEmptyCells() int {
	n := 0
	for _, c := range r.cells {
		if c.text != "" {
			n++
		}
	}
	return n
}

// addRow appends r unless it is empty, and enforces the row and cell limits.
func (g *grid) addRow(r row) *diag.Diagnostic {
	if r.countNonEmptyCells() == 0 {
		return nil
	}
	if len(g.rows) > limits.MaxRows+maxTitleRows {
		return g.newRowLimitError()
	}
	g.rows = append(g.rows, r)
	return g.consumeCells(len(r.cells))
}

func (g *grid) consumeCells(cells int) *diag.Diagnostic {
	if g.cellCount += cells; g.cellCount > limits.MaxCells {
		return newCellLimitError(g.locator)
	}
	return nil
}

func (g *grid) addMerge(m mergedRange) *diag.Diagnostic {
	if m.right = min(m.right, limits.MaxColumns-1); m.left <= m.right && m.top <= m.bottom {
		g.merges = append(g.merges, m)
	}
	return g.consumeCells(1)
}

func newCellLimitError(source locator) *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, source.getLocation(nil, 0), "this spreadsheet has more cells than the limit of %d", limits.MaxCells)
}

// asError converts diagnostic to an error, avoiding a non-nil interface that holds a nil pointer.
func asError(diagnostic *diag.Diagnostic) error {
	if diagnostic == nil {
		return nil
	}
	return diagnostic
}

func (g *grid) newRowLimitError() *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, g.locator.getLocation(nil, 0), "this sheet has more rows than the limit of %d", limits.MaxRows)
}

func (g *grid) newColumnLimitError() *diag.Diagnostic {
	return diag.Errorf(diag.CodeLimitExceeded, g.locator.getLocation(nil, 0), "this sheet has more columns than the limit of %d", limits.MaxColumns)
}

// formatColumnName returns the letters of a column index: A for 0, AA for 26.
func formatColumnName(column int) string {
	name := ""
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		name = string(rune('A'+(n-1)%26)) + name
	}
	return name
}

// collapseWhitespace trims text and replaces each whitespace run with one space.
func collapseWhitespace(text string) string { return strings.Join(strings.Fields(text), " ") }
