package edit

import (
	"slices"
	"strconv"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// An inlineTable is a list of items in a TOML file. An item is a table, or a string that is its name.
type inlineTable struct {
	document       *document
	path           Path
	items          []*tomltree.Node
	headers        []string
	columnsByKey   map[string]int
	lines          lineIndex
	readOnlyReason string
}

const nameKey = "name"

func newInlineTable(d *document, path Path, settings *tomltree.Node) *inlineTable {
	t := &inlineTable{document: d, path: path, items: d.getNode(path).Items(), columnsByKey: map[string]int{}, lines: newLineIndex(d.text)}
	columnsByField := map[string]int{}
	addKey := func(key string) {
		if _, isKnown := t.columnsByKey[key]; isKnown {
			return
		}
		field := components.FieldName(key)
		if _, isKnown := columnsByField[field]; !isKnown {
			columnsByField[field], t.headers = len(t.headers), append(t.headers, key)
		}
		t.columnsByKey[key] = columnsByField[field]
	}
	for _, item := range t.items {
		if item.Kind() == tomltree.String {
			addKey(nameKey)
		}
		for _, key := range item.Keys() {
			addKey(key)
		}
	}
	if t.headers == nil {
		addKey(nameKey)
	}
	for _, key := range settings.Get("fields").Keys() {
		if settings.Get("fields").Get(key).Get("value") == nil {
			addKey(key)
		}
	}
	for _, key := range []string{"generate", "map", "spaces"} {
		if settings.Get("items") == nil && settings.Get(key) != nil {
			t.readOnlyReason = path.getParent().String() + " has no items key: its content is defined by " + key
		}
	}
	return t
}

// getCell returns the key and value of a cell. The value is nil if the cell is empty.
func (t *inlineTable) getCell(item *tomltree.Node, column int) (string, *tomltree.Node) {
	if nameColumn, hasName := t.columnsByKey[nameKey]; item.Kind() == tomltree.String && hasName && column == nameColumn {
		return nameKey, item
	}
	for _, key := range item.Keys() {
		if t.columnsByKey[key] == column {
			return key, item.Get(key)
		}
	}
	return t.headers[column], nil
}

func (t *inlineTable) getGrid() Grid {
	grid := Grid{File: t.document.name, Columns: newGridColumns(t.headers), ReadOnlyReason: t.readOnlyReason}
	for _, item := range t.items {
		row := GridRow{Cells: make([]string, len(t.headers))}
		for column := range t.headers {
			if _, node := t.getCell(item, column); node.Kind() == tomltree.List || node.Kind() == tomltree.Table {
				row.Cells[column] = formatValue(convertNode(node), "", false)
			} else {
				row.Cells[column] = node.Text()
			}
		}
		grid.Rows = append(grid.Rows, row)
	}
	return grid
}

func (t *inlineTable) locateCell(position diag.Position) (row, column int, isFound bool) {
	offset, statements := t.lines.getOffset(position), t.document.statements
	index, _ := slices.BinarySearchFunc(statements, offset+1, func(s *statement, offset int) int { return s.start - offset })
	if position.Line == 0 || index == 0 || len(statements[index-1].path) <= len(t.path) || !statements[index-1].path.hasPrefix(t.path) {
		return 0, 0, false
	}
	cellPath := statements[index-1].path[len(t.path):]
	if len(cellPath) == 1 {
		return cellPath[0].index, -1, true
	}
	return cellPath[0].index, t.columnsByKey[cellPath[1].key], true
}

// parseCellText returns a number or boolean if text is spelled as one, or a list or table if the column already holds such.
func (t *inlineTable) parseCellText(text string, previous *tomltree.Node, column int) Value {
	tree, _ := tomltree.Parse(&diag.Source{Text: "value = " + text + "\nend = 0"})
	node := tree.Get("value")
	value := convertNode(node)
	switch value.kind {
	case tomltree.Number, tomltree.Bool:
		if _, err := strconv.ParseFloat(previous.Text(), 64); value.text == text && (previous.Kind() != tomltree.String || err != nil) {
			return value
		}
	case tomltree.List, tomltree.Table:
		if slices.ContainsFunc(t.items, func(item *tomltree.Node) bool {
			_, other := t.getCell(item, column)
			return other.Kind() == value.kind
		}) {
			return value
		}
	}
	return newString(text)
}

func (t *inlineTable) setCells(cells []CellEdit) error {
	if lastRow := slices.MaxFunc(cells, func(a, b CellEdit) int { return a.Row - b.Row }).Row; lastRow >= len(t.items) {
		if err := t.insertRows(len(t.items), lastRow+1-len(t.items)); err != nil {
			return err
		}
	}
	for _, cell := range cells {
		if err := t.setCell(cell); err != nil {
			return err
		}
	}
	return nil
}

func (t *inlineTable) setCell(cell CellEdit) error {
	itemPath := t.path.withIndex(cell.Row)
	item := t.document.getNode(itemPath)
	key, previous := t.getCell(item, cell.Column)
	if item.Kind() == tomltree.String {
		if previous == item {
			return t.document.setValue(itemPath, newString(cell.Text))
		}
		if err := t.document.setValue(itemPath, newTable(nameKey, t.document.readValue(itemPath))); err != nil {
			return err
		}
	}
	if cell.Text != "" {
		return t.document.setValue(itemPath.withKey(key), t.parseCellText(cell.Text, previous, cell.Column))
	}
	// Columns are ordered by their first use, so removing that key would reorder or remove the column.
	isFirstUse := !slices.ContainsFunc(t.document.getNode(t.path).Items()[:cell.Row], func(item *tomltree.Node) bool { return item.Get(key) != nil })
	if previous != nil && isFirstUse {
		return t.document.setValue(itemPath.withKey(key), newString(""))
	}
	return t.document.deleteValue(itemPath.withKey(key))
}

func (t *inlineTable) insertRows(index, count int) error {
	item := Value{kind: tomltree.Table}
	if index == 0 && len(t.items) > 0 { // keeps the order of the columns
		item.keys, item.children = t.headers, slices.Repeat([]Value{newString("")}, len(t.headers))
	}
	return t.document.insertElements(t.path.withIndex(index), nil, slices.Repeat([]Value{item}, count)...)
}

func (t *inlineTable) deleteRows(ascendingIndexes []int) error {
	for _, index := range slices.Backward(ascendingIndexes) {
		if err := t.document.deleteValue(t.path.withIndex(index)); err != nil {
			return err
		}
	}
	return nil
}

func (t *inlineTable) reorderRows(order []int) error {
	return t.document.reorderElements(t.path, order)
}

// addColumn adds an empty key to the last item or, if there are no items, an entry of fields.
func (t *inlineTable) addColumn(header string) error {
	if len(t.items) == 0 {
		return t.document.setValue(t.path.getParent().withKey("fields").withKey(header), Value{kind: tomltree.Table})
	}
	itemPath := t.path.withIndex(len(t.items) - 1)
	if t.items[len(t.items)-1].Kind() == tomltree.String {
		if err := t.document.setValue(itemPath, newTable(nameKey, t.document.readValue(itemPath))); err != nil {
			return err
		}
	}
	return t.document.setValue(itemPath.withKey(header), newString(""))
}
