package edit

import (
	"bytes"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A sheetTable holds what CSV files and workbooks share. Grid row 0 is the sheet row below HeaderRow.
type sheetTable struct {
	*spreadsheet.SourceSheet
	file    *workingFile
	request spreadsheet.Request
}

func (t *transaction) loadSheet(name string, settings *tomltree.Node) (table, error) {
	f, err := t.loadFile(settings.Get("items").Text())
	if err != nil {
		return nil, err
	}
	if f.data == nil {
		return nil, newErrorf(CodeNotFound, "file %q not found", f.name)
	}
	sheet := sheetTable{file: f, request: spreadsheet.Request{File: f.name, Name: name, Sheet: settings.Get("sheet").Text()}}
	var diagnostic *diag.Diagnostic
	if sheet.request.Header, diagnostic = spreadsheet.ReadHeaderOptions(settings); diagnostic == nil {
		sheet.SourceSheet, diagnostic = spreadsheet.ParseSource(f.data, sheet.request)
	}
	if diagnostic != nil {
		return nil, convertDiagnostic(CodeInvalid, diagnostic)
	}
	if bytes.HasPrefix(f.data, []byte("PK\x03\x04")) {
		return &workbookTable{sheet}, nil
	}
	_, text, err := t.loadText(f.name)
	if err != nil {
		return nil, err
	}
	records, diagnostic := spreadsheet.SplitRecords(&diag.Source{Name: f.name, Text: text}, sheet.request.Header)
	csv := &csvTable{sheetTable: sheet, Records: records, text: text}
	if diagnostic != nil {
		csv.readOnlyReason = convertDiagnostic(CodeReadOnly, diagnostic).Error()
	}
	sheet.LastRow = max(sheet.LastRow, len(records.Rows), sheet.HeaderRow)
	return csv, nil
}

func (t sheetTable) getRowNumber(row int) int { return t.HeaderRow + 1 + row }

func (t sheetTable) getGrid() Grid {
	grid := Grid{File: t.file.name, Tab: t.Tab, Columns: newGridColumns(t.Headers), Rows: make([]GridRow, max(0, t.LastRow-t.HeaderRow))}
	for i := range grid.Rows {
		grid.Rows[i].Cells = make([]string, len(t.Columns))
		for j, column := range t.Columns {
			grid.Rows[i].Cells[j] = t.GetCell(t.getRowNumber(i), column).Text
		}
	}
	return grid
}

// getNewColumn returns the sheet column index for a new header.
func (t sheetTable) getNewColumn() (int, error) {
	if t.request.Header.Columns != nil {
		return 0, newErrorf(CodeReadOnly, "the headers of %s are set by its columns key; add the name there", t.request.Name)
	}
	return t.Width, nil
}

// checkHeaders fails if the edited file has other headers than expected, since the header row and separator are inferred.
func (t sheetTable) checkHeaders(expected []string) error {
	edited, diagnostic := spreadsheet.ParseSource(t.file.data, t.request)
	if diagnostic != nil {
		return convertDiagnostic(CodeInvalid, diagnostic)
	}
	if len(edited.Headers) != len(expected) || t.HeaderRow > 0 && edited.HeaderRow != t.HeaderRow {
		return newErrorf(CodeInvalid, "after this edit, the headers of %s would be read as %q; set header_row = %d in %s", t.file.name, edited.Headers, t.HeaderRow, t.request.Name)
	}
	return nil
}

// A csvTable is a CSV or TSV file.
type csvTable struct {
	sheetTable
	spreadsheet.Records
	text           string
	readOnlyReason string
	lines          lineIndex // built by locateCell
	rowOffsets     []int
}

func (t *csvTable) getGrid() Grid {
	grid := t.sheetTable.getGrid()
	grid.ReadOnlyReason = t.readOnlyReason
	return grid
}

func (t *csvTable) locateCell(position diag.Position) (row, column int, isFound bool) {
	if t.rowOffsets == nil {
		t.lines, t.rowOffsets = newLineIndex(t.text), []int{len(t.Preamble)}
		for i, cells := range t.Rows {
			t.rowOffsets = append(t.rowOffsets, t.rowOffsets[i]+len(strings.Join(cells, ","))+1)
		}
	}
	offset := t.lines.getOffset(position)
	rowNumber, _ := slices.BinarySearch(t.rowOffsets, offset+1)
	if position.Line == 0 || rowNumber == 0 || rowNumber > len(t.Rows) {
		return -1, -1, true
	}
	row, column = max(-1, rowNumber-t.getRowNumber(0)), -1
	for i, cell := range t.Rows[rowNumber-1] {
		if offset -= len(cell) + 1; offset < t.rowOffsets[rowNumber-1] && position.Column > 0 {
			return row, slices.Index(t.Columns, i), true
		}
	}
	return row, column, true
}

// setCell keeps the cell's padding and, if it has them, its quotes.
func (t *csvTable) setCell(rowNumber, column int, text string) {
	for len(t.Rows) < rowNumber {
		t.Rows = append(t.Rows, t.newEmptyRow())
	}
	cells := t.Rows[rowNumber-1]
	cells = append(cells, make([]string, max(0, column+1-len(cells)))...)
	previous := strings.Trim(cells[column], " \t")
	specialCharacters := "\"\n" + string(t.Separator)
	if t.Separator == '\n' {
		specialCharacters += ",;|\t"
	}
	if strings.ContainsAny(text, specialCharacters) || len(previous) > 1 && previous[0] == '"' && previous[len(previous)-1] == '"' {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	cells[column] = strings.Replace(cells[column], previous, text, 1)
	t.Rows[rowNumber-1] = cells
}

func (t *csvTable) newEmptyRow() []string {
	if len(t.Rows) == 0 {
		return make([]string, max(1, len(t.Columns)))
	}
	return make([]string, len(t.Rows[max(0, min(t.HeaderRow, len(t.Rows))-1)]))
}

func (t *csvTable) saveRows(expectedHeaders []string) error {
	lines := make([]string, len(t.Rows))
	for i, cells := range t.Rows {
		lines[i] = strings.Join(cells, string(t.Separator))
	}
	text := t.Preamble + strings.Join(lines, "\n")
	if len(lines) > 0 && (strings.HasSuffix(t.text, "\n") || t.text == "" || lines[len(lines)-1] == "") {
		text += "\n"
	}
	if err := t.file.setText(text); err != nil {
		return err
	}
	return t.checkHeaders(expectedHeaders)
}

func (t *csvTable) setCells(cells []CellEdit) error {
	for _, cell := range cells {
		t.setCell(t.getRowNumber(cell.Row), t.Columns[cell.Column], cell.Text)
	}
	return t.saveRows(t.Headers)
}

func (t *csvTable) insertRows(index, count int) error {
	rows := make([][]string, count)
	for i := range rows {
		rows[i] = t.newEmptyRow()
	}
	t.Rows = slices.Insert(t.Rows, min(t.HeaderRow+index, len(t.Rows)), rows...)
	return t.saveRows(t.Headers)
}

func (t *csvTable) deleteRows(ascendingIndexes []int) error {
	for _, index := range ascendingIndexes {
		t.Rows[t.HeaderRow+index] = nil
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(cells []string) bool { return cells == nil })
	return t.saveRows(t.Headers)
}

func (t *csvTable) reorderRows(order []int) error {
	body := slices.Clone(t.Rows[t.HeaderRow:])
	for i, sourceIndex := range order {
		t.Rows[t.HeaderRow+i] = body[sourceIndex]
	}
	return t.saveRows(t.Headers)
}

func (t *csvTable) addColumn(header string) error {
	column, err := t.getNewColumn()
	if err != nil {
		return err
	}
	if t.Separator == '\n' {
		if t.Separator = ','; strings.HasSuffix(strings.ToLower(t.file.name), ".tsv") {
			t.Separator = '\t'
		}
		for i, cells := range t.Rows {
			if strings.Contains(cells[0], string(t.Separator)) {
				t.setCell(i+1, 0, t.GetCell(i+1, 0).Text)
			}
		}
	}
	t.setCell(max(1, t.HeaderRow), column, header)
	for i := t.HeaderRow; i < len(t.Rows); i++ {
		if len(t.Rows[i]) == column && strings.Join(t.Rows[i], "") != "" {
			t.Rows[i] = append(t.Rows[i], "")
		}
	}
	return t.saveRows(append(t.Headers, header))
}
