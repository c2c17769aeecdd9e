package spreadsheet

import (
	"archive/zip"
	"bytes"
	"slices"

	"punchboard/internal/diag"
)

// A SourceSheet describes where a table is stored in its file, for programs that edit the file.
type SourceSheet struct {
	Tab       string // "" for CSV and TSV
	HeaderRow int    // the row number above the first item, from 1; 0 if there is none
	LastRow   int    // the number of the last non-empty row
	Width     int    // the number of columns up to the last non-empty one
	Headers   []string
	Columns   []int // the sheet column index of each header

	grid *grid
}

// A SourceCell is one cell of a SourceSheet.
type SourceCell struct {
	Text     string // as displayed
	Formula  string
	Number   float64
	IsNumber bool // a workbook's number, other than a date
}

// ParseSource reads the header and cells of a spreadsheet. Unlike Parse, it keeps every row, and ignores errors in them.
func ParseSource(data []byte, r Request) (*SourceSheet, *diag.Diagnostic) {
	g, diagnostic := readGrid(data, r)
	if diagnostic != nil {
		return nil, diagnostic
	}
	sheet := &SourceSheet{grid: g}
	if tab, isTab := g.locator.(workbookTab); isTab {
		sheet.Tab = tab.name
	}
	if len(g.rows) == 0 {
		return sheet, nil
	}
	if diagnostic := g.fillMergedRows(); diagnostic != nil {
		return nil, diagnostic
	}
	_, sheet.Width = g.getColumnRange()
	t, diagnostics := &Table{locator: g.locator}, &diag.List{}
	header, _ := g.splitHeader(t, r.Header, diagnostics)
	t.sources = []row{header}
	if diagnostic := g.readHeader(t); len(t.columns) == 0 && diagnostic != nil {
		return nil, diagnostic
	}
	sheet.HeaderRow, sheet.LastRow = max(header.number, r.Header.Row), g.rows[len(g.rows)-1].number
	sheet.Headers, sheet.Columns = t.Headers, t.columns
	return sheet, nil
}

// GetCell returns the cell at a row number and a sheet column index.
func (s *SourceSheet) GetCell(rowNumber, column int) SourceCell {
	i, isFound := slices.BinarySearchFunc(s.grid.rows, rowNumber, func(r row, number int) int { return r.number - number })
	if !isFound {
		return SourceCell{}
	}
	c := s.grid.rows[i].getCell(column)
	return SourceCell{Text: c.text, Formula: c.getFormula(), Number: c.number, IsNumber: c.kind == numeric}
}

// IsMerged reports whether a merged range intersects the inclusive range of row numbers and column indexes.
func (s *SourceSheet) IsMerged(top, left, bottom, right int) bool {
	return slices.ContainsFunc(s.grid.merges, func(m mergedRange) bool {
		return m.top <= bottom && m.bottom >= top && m.left <= right && m.right >= left
	})
}

// Records are the rows of a CSV or TSV file, split into cells that keep their quotes and padding.
type Records struct {
	Preamble  string // the sep= line
	Separator byte   // '\n' in a file of one column
	Rows      [][]string
}

// SplitRecords splits source as Parse does. Joining the result restores the text, except for a final newline.
func SplitRecords(source *diag.Source, options HeaderOptions) (Records, *diag.Diagnostic) {
	if openingFence().MatchString(source.Text) {
		return Records{}, diag.Errorf(diag.CodeSheetSyntax, source, "this table is inside a Markdown code block").WithHint("delete the lines with ```")
	}
	s := chooseSeparator(source, options)
	records := Records{Preamble: source.Text[:min(s.offset, len(source.Text))], Separator: s.separator}
	for !s.isAtEOF() {
		var cells []string
		for hasMore := true; hasMore; s.offset++ {
			start := s.offset
			if _, diagnostic := s.scanCell(); diagnostic != nil {
				return Records{}, diagnostic
			}
			cells, hasMore = append(cells, source.Text[start:s.offset]), !s.isAtEOF() && source.Text[s.offset] != '\n'
		}
		records.Rows = append(records.Rows, cells)
	}
	return records, nil
}

// ListTabParts returns the tab name of each worksheet part of an XLSX file.
func ListTabParts(data []byte) (map[*zip.File]string, *zip.Reader, error) {
	zipReader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, nil, err
	}
	a := &archive{parts: map[string]*zip.File{}}
	for _, part := range zipReader.File {
		a.parts[normalizePartName(part.Name)] = part
	}
	rootRelations, err := a.readRelations("")
	if err != nil {
		return nil, nil, err
	}
	workbook, tabNames := findPartByKind(rootRelations, "officeDocument"), map[*zip.File]string{}
	relations, err := a.readRelations(workbook)
	if err != nil {
		return nil, nil, err
	}
	err = a.walkPart(workbook, xmlVisitor{start: func(e xmlElement) error {
		if r := relations[e.getAttribute("id")]; e.Name.Local == "sheet" && r.kind == "worksheet" {
			tabNames[a.parts[normalizePartName(r.part)]] = e.getAttribute("name")
		}
		return nil
	}})
	return tabNames, zipReader, err
}
