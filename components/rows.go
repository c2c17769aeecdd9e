package components

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/components/spreadsheet"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/limits"
)

// ensureLoaded reads the collection's rows on first use. Their cells may still be pending.
func (c *Collection) ensureLoaded() *diag.Diagnostic {
	switch c.state {
	case stateResolving:
		return c.game.reportLoadError(diag.Errorf(diag.CodeCircularReference, c.node, "the items of %s depend on themselves", c.Name))
	case statePending:
		c.state, c.byHeader = stateResolving, map[string]*Field{}
		if diagnostic := c.game.runWithDepthLimit(c.node, c.readItems); diagnostic != nil {
			c.setError(diagnostic)
		}
		c.state = stateResolved
	}
	return c.err
}

func (c *Collection) readItems() {
	items := c.node.Get("items")
	if items.Kind() == tomltree.String {
		c.readSheet()
	} else {
		for _, key := range []string{"header_row", "columns"} {
			if c.node.Get(key) != nil && c.game.Variant == "" {
				c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeIneffectiveKey, c.node.KeyLocation(key), "%s applies only where items names a spreadsheet", key))
			}
		}
		c.readInline(items)
	}
	c.generateItems(c.node.Get("generate"))
	if c.hasImplicitItem = items == nil && c.node.Get("generate") == nil && c.node.Get("add") == nil; c.hasImplicitItem && c.Kind != "" {
		item := c.newItem(c.node)
		item.ID, item.name = c.Name, c.Title()
	}
	settings := c.node
	if c.readSpaces(); c.getItemCollection() != c {
		settings = c.node.RemoveKey("fields").RemoveKey("change")
	}
	c.finalizeItems(settings)
	if !c.HasError {
		c.listPayload = valuePayload{collection: c, list: c.getItemCollection().listItemValues()}
	}
}

// finalizeItems declares the fields in settings, assigns IDs and applies the variant patches.
func (c *Collection) finalizeItems(settings *tomltree.Node) {
	if c.HasError {
		return
	}
	c.declareFields(settings.Get("fields"))
	c.selectCountField(settings.Get("count_column"))
	c.assignIDs(0)
	c.applyVariantPatches(settings)
	if settings.Get("change") != nil || c.game.removals[c.Name] != nil || settings.Get("add") != nil {
		firstAdded := len(c.Items)
		c.readInline(settings.Get("add"))
		c.selectCountField(settings.Get("count_column"))
		c.assignIDs(firstAdded)
	}
	c.splitTwoPieceBoxes()
	if diagnostic := c.game.reserveCells(len(c.Items)*c.columnCount, c.node); diagnostic != nil {
		c.setError(diagnostic)
	}
	for _, field := range c.Fields {
		c.resolveTruth(field)
	}
	c.markPendingCells()
}

func (c *Collection) listItemValues() []Value {
	values := make([]Value, len(c.Items))
	for i, item := range c.Items {
		values[i] = ItemValue(item)
	}
	return values
}

func (c *Collection) newItem(location diag.Location) *Item {
	item := &Item{Location: location, Collection: c, Count: 1}
	item.payload.item = item
	switch rows := len(c.Items) + 1; {
	case c.HasError:
	case rows > limits.MaxRows:
		c.setError(diag.Errorf(diag.CodeLimitExceeded, location, "%s has more than %d items, which is the limit", c.Name, limits.MaxRows))
	case c.columnCount > limits.MaxColumns || rows*c.columnCount > limits.MaxCells+limits.MaxRows:
		c.setError(diag.Errorf(diag.CodeLimitExceeded, location, "%s has more than %d fields or %d cells, which is the limit", c.Name, limits.MaxColumns, limits.MaxCells))
	case c.game.reserveCells(cellsPerRow, location) != nil:
		c.setError(c.game.budget.cellLimitError)
	default:
		c.Items = append(c.Items, item)
	}
	return item
}

// getOrAddField returns the field for header, adding it if it does not exist.
func (c *Collection) getOrAddField(header string) *Field {
	if field := c.GetField(header); field != nil {
		return field
	}
	return c.addField(header, cmp.Or(FieldName(header), header))
}

func (c *Collection) addField(header, name string) *Field {
	field := &Field{Name: name, Header: header, index: c.columnCount}
	c.columnCount++
	c.Fields = append(c.Fields, field)
	c.byHeader[name], c.byHeader[header], c.byHeader[gamefs.FoldCase(header)] = field, field, field
	return field
}

func (c *Collection) readInline(items *tomltree.Node) {
	for _, entry := range items.Items() {
		item := c.newItem(entry)
		if c.HasError {
			return
		}
		if entry.Kind() == tomltree.String {
			item.setCell(c.getOrAddField("name"), newNodeText(entry))
		}
		for _, key := range entry.Keys() {
			field := c.getOrAddField(key)
			if item.getRawCell(field).location != nil {
				c.game.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeDuplicateKey, entry.KeyLocation(key), "this item sets %s twice", field.Name))
			}
			item.setCell(field, NodeValue(entry.Get(key)))
		}
	}
}

// readTable reads the spreadsheet that settings name. It returns nil after an error.
func (c *Collection) readTable(settings *tomltree.Node, reported *diag.List) *spreadsheet.Table {
	file := settings.Get("items")
	request := spreadsheet.Request{File: file.Text(), Name: c.Name, Location: file}
	if sheetName := settings.Get("sheet"); sheetName != nil {
		request.Sheet, request.SheetLocation = sheetName.Text(), sheetName
	}
	request.ReadsFormatting, _ = settings.Get("cell_formatting").Bool()
	var diagnostic *diag.Diagnostic
	if request.Header, diagnostic = spreadsheet.ReadHeaderOptions(settings); diagnostic != nil {
		reported.AddDiagnostics(diagnostic)
		return nil
	}
	return spreadsheet.Read(c.game.Files, request, reported)
}

func (c *Collection) readSheet() {
	reported := &diag.List{}
	sheet := c.readTable(c.node, reported)
	if c.addDiagnostics(reported); c.HasError {
		return
	}
	c.addHeaders(sheet)
	c.sheetColumnCount = c.columnCount
	if len(sheet.Rows) == 0 && c.node.Get("add") == nil {
		c.game.diagnostics.AddDiagnostics(diag.Warnf(diag.CodeSheetEmpty, sheet.GetCellLocation(-1, 0), "this sheet has a row of headers and no items"))
	} else if c.Kind != "" || sheet.HeaderStatus == spreadsheet.HeaderMissing {
		c.headerWarning, c.isHeaderMissing = sheet.HeaderWarning, sheet.HeaderStatus == spreadsheet.HeaderMissing
	}
	cells := make([]Value, len(sheet.Rows)*(c.columnCount+1)) // One extra cell per row is reserved for the count.
	for r, row := range sheet.Rows {
		item := c.newItem(sheet.GetCellLocation(r, 0))
		item.cells, cells = cells[:len(row):len(row)+1], cells[len(row)+1:]
		for column, cell := range row {
			v := TextValue(cell.Text).withLocation(sheet.GetCellLocation(r, column))
			if cell.IsNumber {
				v.kind, v.isNumeric, v.number, v.isHidden = Number, true, cell.Number, cell.Text == ""
			}
			if markup := sheet.GetMarkup(r, column); markup != "" {
				v = v.withFormatting(TextValue(markup).withLocation(opaqueLocation{v.location}))
			}
			item.cells[column] = v
		}
	}
	c.markCellErrors(sheet)
	c.compareWithBaseSheet(sheet)
}

// addHeaders adds a field per header. If several headers normalize to one name ("HP" and "HP+"), only an exact match gets it;
// the others use their case-folded text.
func (c *Collection) addHeaders(sheet *spreadsheet.Table) {
	normalizeHeader := func(header string) string { return strings.Join(strings.Fields(gamefs.FoldCase(header)), "_") }
	nameCounts := map[string]int{}
	for _, header := range sheet.Headers {
		nameCounts[FieldName(header)]++
	}
	for i, header := range sheet.Headers {
		name := FieldName(header)
		if name == "" || nameCounts[name] > 1 && normalizeHeader(header) != name {
			name = gamefs.FoldCase(header)
		}
		if j := slices.IndexFunc(c.Fields, func(field *Field) bool { return field.Name == name }); j >= 0 {
			c.setError(diag.Errorf(diag.CodeDuplicateName, sheet.GetCellLocation(-1, i), "the columns %q and %q have the same name", c.Fields[j].Header, header).WithHint("rename one of them"))
		}
		c.addField(header, name)
	}
}

// declareFields attaches rules to their columns, and adds the fields that are computed.
func (c *Collection) declareFields(fields *tomltree.Node) {
	for _, name := range fields.Keys() {
		rules := fields.Get(name)
		isNewInlineField := c.node.Get("items").Kind() != tomltree.String && diag.FindNearestName(name, c.listFieldNames()) == ""
		if c.GetField(name) == nil && rules.Get("value") == nil && rules.Get("default") == nil && !isNewInlineField && name != "id" && name != "count" {
			c.setError(c.newUnknownFieldError(name, fields.KeyLocation(name)))
			return
		}
		field := c.getOrAddField(name)
		field.rules, field.IsComputed = rules, rules.Get("value") != nil
		field.IsList, _ = rules.Get("list").Bool()
		if ref := rules.Get("ref"); ref != nil {
			if field.Ref = c.game.collections[ref.Text()]; field.Ref == nil {
				field.err = c.game.reportLoadError(diag.Errorf(diag.CodeComponentNotFound, ref, "table or component %q not found", ref.Text()).
					WithHint(diag.SuggestName(ref.Text(), slices.Concat(c.game.root.Get("tables").Keys(), c.game.root.Get("components").Keys()))))
			}
		}
	}
}
