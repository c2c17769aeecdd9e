package spreadsheet

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
)

// maxTitleRows is the maximum number of non-empty rows above the header.
const maxTitleRows = 10

// IsCommonHeader reports whether text is frequent in header rows and rare as a title or cell value.
func IsCommonHeader(text string) bool {
	switch strings.ToLower(text[:min(len(text), 16)]) {
	case "id", "name", "text", "count", "qty", "quantity", "copies", "word", "question", "prompt":
		return true
	}
	return false
}

func hasKnownHeaders(r *row) bool {
	if slices.ContainsFunc(r.cells, func(c cell) bool { return IsCommonHeader(c.text) }) {
		return true
	}
	headerOnlyCount, knownCount := r.countHeaderWords()
	return headerOnlyCount > 1 && knownCount > r.countNumbers() || headerOnlyCount > 0 && knownCount > 1 && knownCount == r.countNonEmptyCells()-r.countNumbers()
}

func (r *row) countNumbers() int {
	n := 0
	for _, c := range r.cells {
		if _, ok := c.getNumber(); ok {
			n++
		}
	}
	return n
}

// findHeaderRow returns the index of the first row that is not a title.
func (g *grid) findHeaderRow() int {
	top := g.rows[:min(len(g.rows), maxTitleRows+1)]
	for i := range top {
		if !g.isTitle(top[i:]) {
			return i
		}
	}
	return 0
}

// isTitle reports whether a better header than the first of rows follows it.
func (g *grid) isTitle(rows []row) bool {
	first := &rows[0]
	filledCount, hasKnownHeader := first.countNonEmptyCells(), hasKnownHeaders(first)
	isMerged := slices.ContainsFunc(g.merges, func(m mergedRange) bool { return m.top == first.number && m.right > m.left })
	for i := 1; i < len(rows); i++ {
		next := &rows[i]
		width, numberCount, nextHasKnownHeader := next.countNonEmptyCells(), next.countNumbers(), hasKnownHeaders(next)
		isSeparated := next.number > first.number+i
		switch {
		case hasKnownHeader && !nextHasKnownHeader, numberCount > 0 && !nextHasKnownHeader && (filledCount > 1 || numberCount*2 >= width && !isSeparated):
		case width > filledCount && (nextHasKnownHeader || isMerged):
			return true
		case width > filledCount && hasMultiCellRow(rows[i+1:]) && (isSeparated || filledCount*2 <= width || rows[i+1].countNumbers() > 0):
			return true
		case width == filledCount && (isSeparated || first.isComment()) && nextHasKnownHeader && !hasKnownHeader:
			return true
		}
		if width > filledCount {
			break
		}
	}
	return false
}

func (r *row) isComment() bool { return strings.HasPrefix(r.getCell(0).text, "# ") }

// checkAmbiguousTitle returns an error for a single-column sheet whose first row could be either a title or a header.
func (t *Table) checkAmbiguousTitle(body []row) *diag.Diagnostic {
	header := &t.sources[0]
	if len(t.columns) > 1 || len(body) < 2 || hasKnownHeaders(header) {
		return nil
	}
	isMultiWord := strings.Contains(t.Headers[0], " ")
	knownHeaderIndex := slices.IndexFunc(body[:min(len(body)-1, maxTitleRows)], func(r row) bool { return hasKnownHeaders(&r) })
	if knownHeaderIndex != 0 && (!isMultiWord || knownHeaderIndex < 0 && body[0].number == header.number+1) {
		return nil
	}
	return diag.Errorf(diag.CodeHeaderAmbiguous, t.GetCellLocation(-1, 0), "it is unclear whether %q is a title or the header of this column", t.Headers[0]).
		WithHint(`set header_row to the header's row, or columns = ["text"] if every row is an item`)
}

// hasMultiCellRow distinguishes a multi-column table from a single column with one adjacent note.
func hasMultiCellRow(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool { return r.countNonEmptyCells() > 1 })
}
