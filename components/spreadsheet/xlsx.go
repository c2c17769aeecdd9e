package spreadsheet

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"punchboard/internal/limits"
)

// xlsxReader holds the state that all tabs of an XLSX workbook share.
type xlsxReader struct {
	*archive
	strings            []richText
	formats            styleTable
	fonts              *xlsxFonts // nil unless formatting is read
	needsRecalculation bool       // fullCalcOnLoad is set

	workbookRelations map[string]relation
	getCellImages     func() ([]string, error)
}

type relation struct{ kind, part string }

// readRelations returns the parts that a part refers to, by id.
func (a *archive) readRelations(part string) (map[string]relation, error) {
	dir, base := path.Split(part)
	found := map[string]relation{}
	err := a.walkPart(dir+"_rels/"+base+".rels", xmlVisitor{start: func(e xmlElement) error {
		target := e.getAttribute("Target")
		if !path.IsAbs(target) {
			target = path.Join(dir, target)
		}
		if a.hasPart(target) && len(found) < limits.MaxRows {
			found[e.getAttribute("Id")] = relation{path.Base(e.getAttribute("Type")), target}
		}
		return nil
	}})
	return found, err
}

// readOptionalRelations is relations for a part that may have none.
func (a *archive) readOptionalRelations(part string) (map[string]relation, error) {
	found, err := a.readRelations(part)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return found, err
}

func findPartByKind(relations map[string]relation, kind string) string {
	part := ""
	for _, r := range relations {
		if r.kind == kind {
			part = max(part, r.part)
		}
	}
	return part
}

func readXLSXTabs(a *archive) ([]tab, error) {
	rootRelations, err := a.readRelations("")
	if err != nil {
		return nil, err
	}
	workbook := findPartByKind(rootRelations, "officeDocument")
	parts, err := a.readRelations(workbook)
	if err != nil {
		return nil, err
	}
	x := &xlsxReader{archive: a, workbookRelations: parts}
	x.getCellImages = sync.OnceValues(x.readCellImages)
	var tabs []tab
	err = a.walkPart(workbook, xmlVisitor{start: func(e xmlElement) error {
		switch e.Name.Local {
		case "workbookPr":
			x.formats.date1904 = x.formats.date1904 || isTrue(e.getAttribute("date1904"))
		case "calcPr":
			x.needsRecalculation = isTrue(e.getAttribute("fullCalcOnLoad"))
		case "sheet":
			if len(tabs) == limits.MaxTabs {
				return newTabLimitError(a.file)
			}
			if name, part := e.getAttribute("name"), parts[e.getAttribute("id")]; part.kind != "chartsheet" {
				isHidden := e.getAttribute("state") == "hidden" || e.getAttribute("state") == "veryHidden"
				tabs = append(tabs, tab{name, isHidden, func() (*grid, error) { return x.readTab(name, part.part) }})
			}
		}
		return nil
	}})
	if err == nil && a.readsFormatting {
		x.fonts, err = readFonts(a, parts)
	}
	if part := findPartByKind(parts, "sharedStrings"); err == nil && part != "" {
		err = x.readStrings(part)
	}
	if part := findPartByKind(parts, "styles"); err == nil && part != "" {
		err = x.formats.readStyles(a, part)
	}
	return tabs, err
}

func isTrue(text string) bool { return text == "1" || text == "true" }

// xlsxTab reads one tab's cells.
type xlsxTab struct {
	*xlsxReader
	grid   *grid
	row    row
	column int

	text                       cellText
	formatted                  *formattedText // the current cell's runs, or nil
	cellType                   string
	style                      int
	metadataIndex              int // from 1; 0 if the cell has no rich value
	drawingID                  string
	hasFormula, hasCachedValue bool

	formulaText    []byte
	inFormula      bool
	sharedIndex    string
	sharedFormulas map[string]*cellDetails
	rowHidden      bool
	nextColumn     int // index after the last <col> range

	zeroFormulaCells [][2]int // the row index and column of each formula that gives 0
	hasNonZeroResult bool     // at least one formula has a non-zero result
}

func (x *xlsxReader) readTab(name, part string) (*grid, error) {
	t := &xlsxTab{xlsxReader: x, text: cellText{fonts: x.fonts}, grid: &grid{locator: workbookTab{x.file, name}}, sharedFormulas: map[string]*cellDetails{}}
	if err := x.walkPart(part, xmlVisitor{t.startElement, t.addText, t.endElement}); err != nil {
		return nil, err
	}
	if x.needsRecalculation && !t.hasNonZeroResult {
		// Writers that do not evaluate formulas store 0 as each cached value.
		for _, cellIndex := range t.zeroFormulaCells {
			if rows := t.grid.rows; cellIndex[0] < len(rows) && cellIndex[1] < len(rows[cellIndex[0]].cells) {
				rows[cellIndex[0]].cells[cellIndex[1]].kind = notComputed
			}
		}
	}
	if t.drawingID == "" {
		return t.grid, nil
	}
	images, err := x.readAnchoredImages(part, t.drawingID)
	if err != nil {
		return nil, err
	}
	return t.grid, x.addAnchoredImages(t.grid, images)
}

var errInvalidCell = errors.New("invalid cell element")

func (t *xlsxTab) startElement(e xmlElement) error {
	switch e.Name.Local {
	case "row":
		t.row, t.column = row{number: e.getIntAttribute("r", t.row.number+1), cells: make([]cell, 0, min(len(t.row.cells), 32))}, -1
		t.rowHidden = isTrue(e.getAttribute("hidden"))
	case "col":
		if isTrue(e.getAttribute("hidden")) || e.getAttribute("width") == "0" {
			// Ranges ascend, and nextColumn keeps overlapping ones from costing more than the column limit.
			t.grid.hideColumns(max(e.getIntAttribute("min", 1)-1, t.nextColumn), e.getIntAttribute("max", 0))
			t.nextColumn = max(t.nextColumn, e.getIntAttribute("max", 0))
		}
	case "c":
		t.column++
		if column, _, ok := parseCellName(e.getAttribute("r")); ok {
			t.column = column
		}
		t.cellType, t.style, t.hasFormula, t.hasCachedValue = e.getAttribute("t"), e.getIntAttribute("s", 0), false, false
		t.metadataIndex = e.getIntAttribute("vm", 0)
	case "drawing":
		t.drawingID = e.getAttribute("id")
	case "f":
		t.hasFormula, t.inFormula, t.formulaText, t.sharedIndex = true, true, append(t.formulaText[:0], '='), e.getAttribute("si")
	case "v", "is":
		t.hasCachedValue = true
	case "mergeCell":
		from, to, _ := strings.Cut(e.getAttribute("ref"), ":")
		left, top, isStartValid := parseCellName(from)
		if right, bottom, isEndValid := parseCellName(to); isStartValid && isEndValid {
			return asError(t.grid.addMerge(mergedRange{top, left, bottom, right}))
		}
	case "extLst":
		return errSkip
	}
	return t.text.startElement(e)
}

func (t *xlsxTab) addText(data []byte) {
	if t.inFormula {
		t.formulaText = append(t.formulaText, data...)
	}
	t.text.addText(data)
}

// resolveFormula returns the details of the current formula cell.
func (t *xlsxTab) resolveFormula() *cellDetails {
	if shared := t.sharedFormulas[t.sharedIndex]; shared != nil && len(t.formulaText) == 1 {
		return shared
	}
	details := &cellDetails{formula: string(t.formulaText)}
	if t.sharedIndex != "" {
		t.sharedFormulas[t.sharedIndex] = details
	}
	return details
}

func (t *xlsxTab) endElement(name string) error {
	switch t.text.inTextElement, t.inFormula = false, false; name {
	case "row":
		if t.rowHidden && len(t.row.cells) > 0 {
			t.grid.hideRow(t.row.number)
		}
		return asError(t.grid.addRow(t.row))
	case "c":
		c, err := t.readCell()
		if t.hasFormula {
			c.details = t.resolveFormula()
		}
		if err != nil || c.text == "" {
			return err
		}
		if t.fonts != nil {
			c.setMarkup(*cmp.Or(t.formatted, &formattedText{}), t.fonts.getCellFormat(t.style))
		}
		if t.column < 0 { // end tag without a start tag
			return errInvalidCell
		}
		if t.column >= limits.MaxColumns {
			return t.grid.newColumnLimitError()
		}
		if t.hasFormula && c.kind == numeric && c.number == 0 {
			t.zeroFormulaCells = append(t.zeroFormulaCells, [2]int{len(t.grid.rows), t.column})
		} else if t.hasFormula {
			t.hasNonZeroResult = true
		}
		t.row.setCell(t.column, c)
	}
	return nil
}

// readCell returns the current cell as the sheet shows it.
func (t *xlsxTab) readCell() (cell, error) {
	content := t.text.flushText()
	if t.metadataIndex > 0 {
		parts, err := t.getCellImages()
		if err != nil {
			return cell{}, err
		} else if t.metadataIndex <= len(parts) && parts[t.metadataIndex-1] != "" {
			return t.createImageCell(t.grid, parts[t.metadataIndex-1]), nil
		}
	}
	isText := t.cellType == "str" || t.cellType == "inlineStr"
	if t.hasFormula && content.text == "" && (!t.hasCachedValue || !isText) {
		return cell{text: "=", kind: notComputed}, nil
	}
	if t.cellType == "s" && content.text != "" {
		index, err := strconv.Atoi(content.text)
		if err != nil || index < 0 || index >= len(t.strings) {
			return cell{}, errInvalidCell
		}
		content, isText = t.strings[index], true
	}
	t.formatted = content.formatted
	value, hasStrikethrough := content.resolveText(t.formats.isStruck(t.style))
	if hasStrikethrough {
		t.grid.addWarning(t.row.number, max(t.column, 0), struckTextWarning)
	}
	if value == "" || isText {
		c := t.formats.formatTextCell(value, t.style)
		return c, t.consumeUnpackedBytes(uint64(max(0, len(c.text)-len(value)))) // a format can multiply the text
	}
	switch t.cellType {
	case "b":
		return cell{text: strings.ToUpper(strconv.FormatBool(isTrue(value))), kind: nonNumeric}, nil
	case "e":
		return cell{text: value, kind: formulaError}, nil
	case "d":
		value = strings.TrimSuffix(value, "Z")
		if serial, ok := t.formats.parseISODate(value); ok {
			if c := t.formats.formatNumberCell(serial, t.style); c.kind == nonNumeric {
				return c, nil
			}
		}
		return cell{text: strings.TrimSuffix(value, "T00:00:00"), kind: nonNumeric}, nil
	}
	number, ok := ParseNumber(value)
	if !ok {
		return cell{}, errInvalidCell
	}
	c := t.formats.formatNumberCell(number, t.style)
	return c, t.consumeUnpackedBytes(uint64(max(0, len(c.text)-2*significantDigits)))
}

// parseCellName reads "B7" as column 1 of row 7.
func parseCellName(name string) (column, row int, ok bool) {
	letterCount := 0
	for ; letterCount < min(len(name), 3) && name[letterCount] >= 'A' && name[letterCount] <= 'Z'; letterCount++ {
		column = column*26 + int(name[letterCount]-'A') + 1
	}
	number, err := strconv.ParseUint(name[letterCount:], 10, 30)
	return column - 1, int(number), letterCount > 0 && err == nil
}
