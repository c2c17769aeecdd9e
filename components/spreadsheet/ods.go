package spreadsheet

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// odsReader parses an OpenDocument workbook, which stores all tabs in one part.
type odsReader struct {
	*archive
	tabs            []tab
	style           string
	isHiddenByStyle map[string]bool // by table style
	cellCount       int             // cells in the tabs so far

	grid       *grid
	tabError   *diag.Diagnostic // affects only the current tab
	row        row
	rowRepeats int
	rowHidden  bool
	column     int

	declaredColumns int

	cell             xmlElement
	text             runBuffer
	hasStrikethrough bool
	paragraphCount   int
	inText           bool

	odsStyles
	frame  *anchoredImage
	images []anchoredImage
}

func readODSTabs(a *archive) ([]tab, error) {
	o := &odsReader{archive: a, isHiddenByStyle: map[string]bool{}}
	o.struckByStyle = map[string]bool{}
	if a.readsFormatting {
		o.propertiesByStyle = map[string]xmlElement{}
	}
	err := a.walkPart("content.xml", xmlVisitor{o.startElement, o.addText, o.endElement})
	if err == nil && len(o.tabs) == 0 {
		err = errInvalidCell
	}
	return o.tabs, err
}

func (o *odsReader) startElement(e xmlElement) error {
	if e.Name.Space == "draw" {
		return o.startDrawing(e)
	}
	switch e.Name.Local {
	case "annotation", "tracked-changes", "dde-links", "ruby-text", "shapes", "title", "desc":
		return errSkip
	case "style":
		o.style = e.getAttribute("name")
	case "number-style", "text-style", "date-style", "time-style", "currency-style", "percentage-style", "boolean-style":
		return errSkip
	case "text-properties":
		if o.readsFormatting {
			o.propertiesByStyle[o.style] = e
		}
		if line := cmp.Or(e.getAttribute("text-line-through-style"), e.getAttribute("text-line-through-type")); line != "" {
			o.struckByStyle[o.style] = line != "none"
		}
	case "span":
		o.pushStyle(e.getAttribute("style-name"))
	case "table-properties":
		if e.getAttribute("display") == "false" && len(o.isHiddenByStyle) < limits.MaxTabs {
			o.isHiddenByStyle[o.style] = true
		}
	case "table":
		if o.grid != nil {
			return errSkip
		} else if len(o.tabs) == limits.MaxTabs {
			return newTabLimitError(o.file)
		}
		o.tabs = append(o.tabs, tab{name: e.getAttribute("name"), isHidden: o.isHiddenByStyle[e.getAttribute("style-name")]})
		o.grid = &grid{locator: workbookTab{o.file, e.getAttribute("name")}, cellCount: o.cellCount}
		o.row, o.tabError, o.declaredColumns = row{number: 1}, nil, 0
		o.columnStyles, o.images = nil, nil
	case "table-column":
		first := o.declaredColumns
		o.declaredColumns = min(first+max(1, e.getIntAttribute("number-columns-repeated", 1)), limits.MaxColumns)
		for len(o.columnStyles) < o.declaredColumns {
			o.columnStyles = append(o.columnStyles, e.getAttribute("default-cell-style-name"))
		}
		if o.grid != nil && isCollapsed(e) {
			o.grid.hideColumns(first, o.declaredColumns)
		}
	case "table-row":
		if o.grid == nil || o.tabError != nil {
			return errSkip
		}
		o.row.cells, o.column, o.rowRepeats = nil, 0, max(1, e.getIntAttribute("number-rows-repeated", 1))
		o.rowHidden, o.rowStyle = isCollapsed(e), e.getAttribute("default-cell-style-name")
	case "covered-table-cell":
		o.advanceColumn(e)
		return errSkip
	case "table-cell":
		if o.grid == nil {
			return errSkip
		}
		o.cell, o.hasStrikethrough, o.paragraphCount = e, false, 0
		o.text.resetRuns()
		o.startCell(e.getAttribute("style-name"), o.column)
	case "p", "h":
		if o.paragraphCount++; o.paragraphCount > 1 {
			o.text.appendRun([]byte{'\n'}, false)
		}
		o.inText = true
	case "s":
		spaces := min(e.getIntAttribute("c", 1), limits.MaxCellBytes+1)
		if err := o.consumeUnpackedBytes(uint64(spaces)); err != nil {
			return err
		}
		o.addText(bytes.Repeat([]byte{' '}, spaces))
	case "tab":
		o.addText([]byte{'\t'})
	case "line-break":
		o.addText([]byte{'\n'})
	}
	if len(o.text.data) > limits.MaxCellBytes {
		return o.newCellSizeError()
	}
	return nil
}

// isCollapsed reports whether a row or column is hidden, by hand or by a filter.
func isCollapsed(e xmlElement) bool {
	return e.getAttribute("visibility") == "collapse" || e.getAttribute("visibility") == "filter"
}

func (o *odsReader) addText(text []byte) {
	if o.inText {
		if o.readsFormatting {
			o.changes = append(o.changes, formatChange{offset: len(o.text.data), format: o.getFormat()})
		}
		o.text.appendRun(text, o.isStruck())
		o.hasStrikethrough = o.hasStrikethrough || o.isStruck()
	}
}

// advanceColumn moves past a cell and its repeats. Programs pad each row with thousands of empty ones.
func (o *odsReader) advanceColumn(e xmlElement) {
	o.column = min(o.column+max(1, e.getIntAttribute("number-columns-repeated", 1)), limits.MaxColumns+1)
}

func (o *odsReader) endElement(name string) error {
	if o.grid == nil {
		o.text.resetRuns()
		return nil
	}
	switch name {
	case "p", "h":
		o.inText = false
	case "span":
		o.popStyle()
	case "table-cell":
		if o.struckStack = o.struckStack[:0]; o.tabError == nil {
			o.tabError = o.endCell()
		}
	case "table-row":
		for i := 0; i < o.rowRepeats && len(o.row.cells) > 0 && o.tabError == nil; i++ {
			o.tabError = o.grid.addRow(row{o.row.number + i, slices.Clone(o.row.cells)})
			if o.rowHidden {
				o.grid.hideRow(o.row.number + i)
			}
		}
		o.row.number += o.rowRepeats
	case "table":
		g, tabError := o.grid, asError(o.tabError)
		if tabError == nil && len(o.images) > 0 {
			tabError = o.addAnchoredImages(g, o.images)
		}
		o.tabs[len(o.tabs)-1].read = func() (*grid, error) { return g, tabError }
		o.grid, o.cellCount = nil, g.cellCount
	}
	return nil
}

func (o *odsReader) endCell() *diag.Diagnostic {
	c, left := o.readCell(), o.column
	if o.hasStrikethrough {
		o.grid.addWarning(o.row.number, left, struckTextWarning)
	}
	if o.advanceColumn(o.cell); c.text == "" {
		return nil
	} else if o.column > limits.MaxColumns {
		return o.grid.newColumnLimitError()
	}
	if _, formula, found := strings.Cut(o.cell.getAttribute("formula"), "="); found {
		c.details = &cellDetails{formula: "=" + formula}
	}
	if o.readsFormatting && len(o.formatStack) > 0 {
		c.setMarkup(formattedText{string(o.text.data), o.changes}, o.formatStack[0])
	}
	for column := left; column < o.column; column++ {
		o.row.setCell(column, c)
	}
	if rows, columns := o.cell.getIntAttribute("number-rows-spanned", 1), o.cell.getIntAttribute("number-columns-spanned", 1); rows > 1 || columns > 1 {
		return o.grid.addMerge(mergedRange{o.row.number, left, o.row.number + rows - 1, left + columns - 1})
	}
	return nil
}

func (o *odsReader) readCell() cell {
	e, kind := o.cell, o.cell.getAttribute("value-type")
	c := cell{text: normalizeCellText(string(o.text.data))}
	if o.paragraphCount == 0 {
		c.text = normalizeCellText(cmp.Or(e.getAttribute("string-value"), e.getAttribute("value"), e.getAttribute("date-value"), e.getAttribute("boolean-value")))
	}
	isError := false
	for _, a := range e.Attr {
		isError = isError || a.Name.Local == "value-type" && a.Value == "error"
	}
	switch {
	case isError:
		c.kind = formulaError
	case e.getAttribute("formula") != "" && c.text == "" && o.paragraphCount == 0 && kind != "string":
		return cell{text: "=", kind: notComputed}
	case kind == "float" || kind == "percentage" || kind == "currency":
		if number, ok := ParseNumber(e.getAttribute("value")); ok && !o.hasStrikethrough {
			c = cell{text: formatGeneral(number), number: number, kind: numeric}.withDisplayText(c.text)
		}
	case kind == "date" || kind == "time" || kind == "boolean":
		c.kind = nonNumeric
	}
	return c
}
