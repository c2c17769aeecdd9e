package edit

import (
	"slices"
	"strings"

	"punchboard/components"
	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// A table is the source of a collection's items. Callers validate indexes, and load it again after each change.
type table interface {
	getGrid() Grid
	// locateCell returns the row and column that hold position. column is -1 if only the row is known.
	locateCell(position diag.Position) (row, column int, isFound bool)
	setCells(cells []CellEdit) error // appends rows as needed
	insertRows(index, count int) error
	deleteRows(ascendingIndexes []int) error
	reorderRows(order []int) error
	addColumn(header string) error
}

// loadTable returns the table of the component or [tables] entry name, and its grid without ids or diagnostics.
func (t *transaction) loadTable(name string) (table, Grid, error) {
	documents, err := t.loadDocuments("")
	if err != nil {
		return nil, Grid{}, err
	}
	root, section := mergeDocuments(documents), "components"
	if root.Get("tables").Get(name) != nil {
		section = "tables"
	}
	settings := root.Get(section).Get(name)
	var loaded table
	switch {
	case settings == nil:
		err = newErrorf(CodeNotFound, "table or component %q not found", name)
	case settings.Get("items").Kind() == tomltree.String:
		loaded, err = t.loadSheet(name, settings)
	default:
		d, path := locatePath(documents, Path{}.withKey(section).withKey(name).withKey("items"))
		loaded = newInlineTable(d, path, settings)
	}
	if err != nil {
		return nil, Grid{}, err
	}
	grid := loaded.getGrid()
	if grid.Name = name; grid.ReadOnlyReason == "" {
		grid.ReadOnlyReason = t.workspace.getReadOnlyReason(grid.File)
	}
	for _, collections := range []*tomltree.Node{root.Get("components"), root.Get("tables")} {
		for _, key := range collections.Keys() {
			if other := collections.Get(key); other.Get("url") != nil && t.source.GetCanonicalName(other.Get("items").Text()) == grid.File {
				grid.ReadOnlyReason = grid.File + " is downloaded from the url of " + key + ", so the next pull would discard an edit; edit the online sheet"
			}
		}
	}
	return loaded, grid, nil
}

func newGridColumns(headers []string) (columns []GridColumn) {
	for _, header := range headers {
		columns = append(columns, GridColumn{Header: header, Field: components.FieldName(header)})
	}
	return columns
}

// setEntry sets a key of a map that may be nil.
func setEntry(entries *map[int]string, key int, value string) {
	if *entries == nil {
		*entries = map[int]string{}
	}
	(*entries)[key] = value
}

// ReadGrid returns the items of the component or table name, with those of diagnostics that are located in them.
func (w *Workspace) ReadGrid(name string, diagnostics []diag.Record) (Grid, error) {
	return runTransaction(w, nil, func(t *transaction) (Grid, error) {
		loaded, grid, err := t.loadTable(name)
		if err != nil {
			return Grid{}, err
		}
		f, err := t.loadFile(grid.File)
		if err != nil {
			return Grid{}, err
		}
		grid.Version = w.retainContent(f.original)
		locateCell := func(position diag.Position) (row, column int, isFound bool) {
			if t.source.GetCanonicalName(position.File) != grid.File {
				return 0, 0, false
			}
			row, column, isFound = loaded.locateCell(position)
			return row, column, isFound && row < len(grid.Rows)
		}
		for _, diagnostic := range diagnostics {
			if row, column, isFound := locateCell(diag.Position{File: diagnostic.File, Line: diagnostic.Line, Column: diagnostic.Column, Cell: diagnostic.Cell}); isFound {
				grid.Diagnostics = append(grid.Diagnostics, GridRecord{row, column, diagnostic})
			}
		}
		game := components.Load(t.source, "", &diag.List{})
		if game == nil || game.GetCollection(name) == nil {
			return grid, nil
		}
		collection := game.GetCollection(name)
		for i, column := range grid.Columns {
			if field := collection.GetField(column.Header); field != nil {
				grid.Columns[i].Field = field.Name
			}
		}
		for _, item := range slices.Backward(collection.Items) {
			if row, _, isFound := locateCell(item.Location.Position()); isFound && row >= 0 {
				grid.Rows[row].ID = item.ID
			}
		}
		return grid, nil
	})
}

func (t *transaction) applyTableOperation(o Operation) error {
	loaded, grid, err := t.loadTable(o.Table)
	if err != nil {
		return err
	}
	if grid.ReadOnlyReason != "" {
		return newErrorf(CodeReadOnly, "%s", grid.ReadOnlyReason)
	}
	switch rowCount := len(grid.Rows); o.Type {
	case OpInsertRows:
		if o.Row < 0 || o.Row > rowCount || len(o.Rows) == 0 || rowCount+len(o.Rows) > limits.MaxRows {
			return newErrorf(CodeInvalid, "insertRows requires a row from 0 to %d, and 1 to %d rows", rowCount, limits.MaxRows-rowCount)
		}
		if err := loaded.insertRows(o.Row, len(o.Rows)); err != nil {
			return err
		}
		cells := slices.DeleteFunc(listBlockCells(o.Row, 0, o.Rows), func(cell CellEdit) bool { return cell.Text == "" })
		return t.applyTableOperation(Operation{Type: OpSetCells, Table: o.Table, Cells: cells})
	case OpDeleteRows:
		indexes, err := sortIndexes(o.Indexes, rowCount)
		if err != nil {
			return err
		}
		return loaded.deleteRows(indexes)
	case OpReorderRows:
		if !slices.Equal(slices.Sorted(slices.Values(o.Indexes)), newSequence(rowCount)) {
			return newErrorf(CodeInvalid, "indexes must hold each index from 0 to %d once", rowCount-1)
		} else if slices.IsSorted(o.Indexes) {
			return nil
		}
		return loaded.reorderRows(o.Indexes)
	case OpAddColumn:
		header := strings.TrimSpace(o.Text)
		if field := components.FieldName(header); field == "" || slices.ContainsFunc(grid.Columns, func(c GridColumn) bool { return c.Field == field }) {
			return newErrorf(CodeInvalid, "header %q must contain a letter or digit, and differ from the other headers of %s", header, o.Table)
		}
		return loaded.addColumn(header)
	case OpPaste:
		if o.Rows == nil {
			if o.Rows, err = splitClipboardText(o.Text); err != nil {
				return err
			}
		}
		o.Cells = listBlockCells(o.Row, o.Column, o.Rows)
	}
	cells, err := selectChangedCells(grid, o.Cells)
	if err != nil || cells == nil {
		return err
	}
	return loaded.setCells(cells)
}

func listBlockCells(top, left int, rows [][]string) (cells []CellEdit) {
	for y, row := range rows {
		for x, text := range row {
			cells = append(cells, CellEdit{top + y, left + x, text})
		}
	}
	return cells
}

// selectChangedCells validates cells, keeps the last edit of each, and drops those that repeat the present text.
func selectChangedCells(grid Grid, cells []CellEdit) (changed []CellEdit, err error) {
	isSeen := map[[2]int]bool{}
	for _, cell := range slices.Backward(cells) {
		switch {
		case cell.Row < 0 || cell.Row >= limits.MaxRows || cell.Column < 0 || cell.Column >= len(grid.Columns):
			return nil, newErrorf(CodeInvalid, "row %d, column %d is outside %s, which has %d columns and at most %d rows", cell.Row, cell.Column, grid.Name, len(grid.Columns), limits.MaxRows)
		case strings.Contains(cell.Text, "\x00"):
			return nil, newErrorf(CodeInvalid, "the text of row %d, column %d contains a NUL character", cell.Row, cell.Column)
		case isSeen[[2]int{cell.Row, cell.Column}]:
			continue
		}
		isSeen[[2]int{cell.Row, cell.Column}], cell.Text = true, normalizeLineEnds(cell.Text)
		if cell.Row < len(grid.Rows) {
			row := grid.Rows[cell.Row]
			if rawValue, hasRawValue := row.RawValues[cell.Column]; cell.Text == row.Cells[cell.Column] || hasRawValue && cell.Text == rawValue {
				continue
			} else if reason := row.ReadOnlyReasons[cell.Column]; reason != "" {
				return nil, newErrorf(CodeReadOnly, "column %q of row %d can't be set: %s", grid.Columns[cell.Column].Header, cell.Row+1, reason)
			}
		}
		changed = append(changed, cell)
	}
	slices.Reverse(changed)
	return changed, nil
}

func normalizeLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// splitClipboardText parses the tab-separated text that spreadsheet programs copy.
func splitClipboardText(text string) ([][]string, error) {
	records, diagnostic := spreadsheet.SplitRecords(&diag.Source{Text: "sep=\t\n" + normalizeLineEnds(text)}, spreadsheet.HeaderOptions{})
	if diagnostic != nil {
		return nil, newErrorf(CodeInvalid, "pasted text: %s", diagnostic.Message)
	}
	for _, row := range records.Rows {
		for i, cell := range row {
			if row[i] = strings.TrimSpace(cell); len(row[i]) > 1 && row[i][0] == '"' && row[i][len(row[i])-1] == '"' {
				if content := row[i][1 : len(row[i])-1]; !strings.Contains(strings.ReplaceAll(content, `""`, ""), `"`) {
					row[i] = strings.ReplaceAll(content, `""`, `"`)
				}
			}
		}
	}
	return records.Rows, nil
}

// A lineIndex converts positions in a text to byte offsets.
type lineIndex struct {
	text   string
	starts []int
}

func newLineIndex(text string) lineIndex {
	index := lineIndex{text, []int{0}}
	for line := range strings.Lines(text) {
		index.starts = append(index.starts, index.starts[len(index.starts)-1]+len(line))
	}
	return index
}

func (l lineIndex) getOffset(position diag.Position) int {
	start, column := l.starts[max(0, min(position.Line, len(l.starts))-1)], 1
	for offset := range l.text[start:] {
		if column++; column > position.Column {
			return start + offset
		}
	}
	return len(l.text)
}
