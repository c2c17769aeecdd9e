package spreadsheet

import (
	"cmp"
	"slices"

	"punchboard/internal/diag"
)

// getCoveredRows returns the rows that m spans, or nil if its top-left cell is empty.
func (m mergedRange) getCoveredRows(rows []row) []row {
	byNumber := func(r row, number int) int { return cmp.Compare(r.number, number) }
	from, found := slices.BinarySearchFunc(rows, m.top, byNumber)
	to, _ := slices.BinarySearchFunc(rows, m.bottom+1, byNumber)
	if !found || to <= from || rows[from].getCell(m.left).text == "" {
		return nil
	}
	return rows[from:to]
}

// fillMergedRows copies each merged value to the rows that its range spans. It creates no rows.
func (g *grid) fillMergedRows() *diag.Diagnostic {
	for _, m := range g.merges {
		rows := m.getCoveredRows(g.rows)
		for i := range rows {
			if diagnostic := g.consumeCells(max(1, m.left+1-len(rows[i].cells))); diagnostic != nil {
				return diagnostic
			}
			rows[i].setCell(m.left, rows[0].getCell(m.left))
		}
	}
	return nil
}

// fillMergedColumns copies each merged value across its columns. It runs after header detection, which counts a merged title as
// one cell.
func (g *grid) fillMergedColumns(body []row) *diag.Diagnostic {
	for _, m := range g.merges {
		rows := m.getCoveredRows(body)
		if diagnostic := g.consumeCells(len(rows) * (m.right - m.left)); diagnostic != nil {
			return diagnostic
		}
		for i := range rows {
			for column := m.right; column > m.left; column-- {
				rows[i].setCell(column, rows[0].getCell(m.left))
			}
		}
	}
	return nil
}

// dropMergedHeadings drops the rows that are one cell merged across the whole table.
func (g *grid) dropMergedHeadings(columns []int, body []row, diagnostics *diag.List) []row {
	headings := map[int]bool{}
	for _, m := range g.merges {
		if rows := m.getCoveredRows(body); rows != nil && len(columns) > 1 && m.left <= columns[0] && m.right >= columns[len(columns)-1] {
			headings[m.top] = true
			heading := rows[0]
			diagnostics.AddDiagnostics(diag.Warnf(diag.CodeRowSkipped, g.locator.getLocation(&heading, m.left), "this row is merged across the whole table, so it is left out as a heading").
				WithHint("if it is an item, unmerge its cells"))
		}
	}
	return slices.DeleteFunc(body, func(r row) bool { return headings[r.number] })
}
