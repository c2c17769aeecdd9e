package spreadsheet

import (
	"slices"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// HeaderOptions are the keys that override header detection. The zero value detects the header.
type HeaderOptions struct {
	Row     int      // header_row, from 1
	Columns []string // replace the names in Row; without Row, every row is an item. "" skips a column

	rowLocation, columnsLocation diag.Location
}

// ReadHeaderOptions reads header_row and columns from a component or table.
func ReadHeaderOptions(settings *tomltree.Node) (HeaderOptions, *diag.Diagnostic) {
	var options HeaderOptions
	if node := settings.Get("header_row"); node != nil {
		number, _ := node.Number()
		if options.Row, options.rowLocation = int(number), node; number < 1 || number != float64(options.Row) {
			return options, diag.Errorf(diag.CodeInvalidValue, node, "header_row must be a whole number from 1").
				WithHint(`for a sheet with no header, set columns instead, as in columns = ["name", "text"]`)
		}
	}
	if node := settings.Get("columns"); node != nil {
		options.columnsLocation = node
		for _, name := range node.Items() {
			options.Columns = append(options.Columns, collapseWhitespace(name.Text()))
		}
		if len(options.Columns) > limits.MaxColumns || !slices.ContainsFunc(options.Columns, func(name string) bool { return name != "" }) {
			return options, diag.Errorf(diag.CodeLimitExceeded, node, "columns must name from 1 to %d columns", limits.MaxColumns)
		}
	}
	return options, nil
}

func (o HeaderOptions) isSet() bool { return o.Row > 0 || o.Columns != nil }

// splitHeader returns the header and the rows below it, as options declare or as detected.
func (g *grid) splitHeader(t *Table, options HeaderOptions, diagnostics *diag.List) (header row, body []row) {
	if !options.isSet() {
		index := g.findHeaderRow()
		diagnostics.AddDiagnostics(g.checkHeader(t, index))
		return g.rows[index], g.rows[index+1:]
	}
	body = g.rows
	for len(body) > 0 && body[0].number <= options.Row {
		header, body = body[0], body[1:]
	}
	if options.Columns == nil {
		if header.number != options.Row {
			diagnostics.AddDiagnostics(diag.Errorf(diag.CodeInvalidValue, options.rowLocation, "header_row = %d, but row %d of the sheet is empty", options.Row, options.Row).
				WithHint("rows count from 1, and empty rows count too"))
		}
		return header, body
	}
	// Empty columns on the left are a margin, unless columns has names for them.
	start, end := (&grid{rows: body}).getColumnRange()
	offset := max(0, min(start, end-len(options.Columns)))
	header = row{cells: make([]cell, offset+len(options.Columns))}
	for i, name := range options.Columns {
		header.cells[offset+i].text = name
		for j := 0; name == "" && j < len(body); j++ {
			if offset+i < len(body[j].cells) {
				body[j].cells[offset+i].text = ""
			}
		}
	}
	t.locator = declaredHeaderLocator{g.locator, options.columnsLocation}
	return header, body
}

// declaredHeaderLocator locates the header, whose row number is 0, at the columns key.
type declaredHeaderLocator struct {
	locator
	location diag.Location
}

func (o declaredHeaderLocator) getLocation(r *row, column int) diag.Location {
	if r != nil && r.number == 0 {
		return o.location
	}
	return o.locator.getLocation(r, column)
}

// scoreSeparator scores rows, as one separator splits them, against the declared header. It is 0 where they contradict it.
func (o HeaderOptions) scoreSeparator(rows []row) int {
	width, score := len(o.Columns), 0
	for _, r := range rows {
		if r.number == o.Row && o.Columns == nil {
			width = len(r.cells)
		}
		switch {
		case r.number < o.Row:
		case width == 1 && (len(r.cells) == 1 || r.countNonEmptyCells() > 1):
			return 0 // one column of sentences
		case len(r.cells) == width:
			score += 2
		case len(r.cells) > 1:
			score++
		}
	}
	return score
}
