package edit

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"punchboard/components/spreadsheet"
	"punchboard/internal/cache"
)

// A workbook adds to excelize what it lacks: storing a formula's result, and moving cells. Both rewrite the <c> elements that it saves.
type workbook struct {
	*excelize.File
	formulas []formulaCell // as of the last load
}

var (
	cellPattern       = cache.CompileRegexpLazily(`(?s)<c r="([A-Z]+)(\d+)"([^>]*?)(?:/>|>(.*?)</c>)`)
	formulaPattern    = cache.CompileRegexpLazily(`(?s)<f( [^>]*?)?(?:/>|>(.*?)</f>)`)
	savedValuePattern = cache.CompileRegexpLazily(`(?s)<v[^>/]*>(.*?)</v>`)
	cellTypePattern   = cache.CompileRegexpLazily(` t="(\w*)"`)
)

// A cellElement is the XML of one cell, without its r attribute.
type cellElement struct {
	cellRange
	attributes, content string
}

// visitCells passes each cell of the saved workbook to visit, and returns the workbook with the changes that visit made.
func (b *workbook) visitCells(visit func(*cellElement)) ([]byte, error) {
	for _, tab := range b.GetSheetList() {
		_, _ = b.GetCellStyle(tab, "A1") // loads the tab, so that it is saved in the syntax of cellPattern; fails for a chart tab
	}
	b.SetZipWriter(func(w io.Writer) excelize.ZipWriter { return storingZipWriter{zip.NewWriter(w)} })
	saved, err := b.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	tabNames, reader, err := spreadsheet.ListTabParts(saved.Bytes())
	if err != nil {
		return nil, err
	}
	var result bytes.Buffer
	writer := zip.NewWriter(&result)
	for _, part := range reader.File {
		source, err := part.Open()
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(source)
		if err != nil {
			return nil, err
		}
		if tab, isTab := tabNames[part]; isTab {
			content = []byte(rewriteCells(string(content), tab, visit))
		}
		target, err := writer.Create(part.Name)
		if err == nil {
			_, err = target.Write(content)
		}
		if err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return result.Bytes(), err
}

// A storingZipWriter does not compress, since visitCells reads its output at once.
type storingZipWriter struct{ *zip.Writer }

func (w storingZipWriter) Create(name string) (io.Writer, error) {
	return w.CreateHeader(&zip.FileHeader{Name: name})
}

func rewriteCells(sheetXML, tab string, visit func(*cellElement)) string {
	var splices []splice
	for _, match := range cellPattern().FindAllStringSubmatchIndex(sheetXML, -1) {
		columnNumber, _ := excelize.ColumnNameToNumber(sheetXML[match[2]:match[3]]) // excelize wrote the name
		row, _ := strconv.Atoi(sheetXML[match[4]:match[5]])
		original := cellElement{cellRange{tab, row, columnNumber - 1, row, columnNumber - 1}, sheetXML[match[6]:match[7]], sheetXML[max(0, match[8]):max(0, match[9])]}
		cell := original
		if visit(&cell); cell != original {
			splices = append(splices, splice{span{match[6], match[1]}, cell.attributes + ">" + cell.content + "</c>"})
		}
	}
	return applySplices(sheetXML, splices)
}

func escapeXML(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text)) // a strings.Builder never fails
	return escaped.String()
}

func findSubmatch(matches []string, index int) string {
	if matches == nil {
		return ""
	}
	return html.UnescapeString(matches[index])
}

// load replaces the workbook with data, and lists its formulas.
func (b *workbook) load(data []byte) error {
	opened, err := openWorkbook(data)
	if err != nil {
		return newErrorf(CodeReadOnly, "the workbook can't be opened for editing: %v", err)
	}
	if b.File != nil {
		b.Close()
	}
	b.File = opened
	return b.listFormulas()
}

func (b *workbook) listFormulas() error {
	b.formulas = nil
	_, err := b.visitCells(func(cell *cellElement) {
		if formula := formulaPattern().FindStringSubmatch(cell.content); formula != nil {
			b.formulas = append(b.formulas, formulaCell{
				cellRange: cell.cellRange, text: findSubmatch(formula, 2), attributes: formula[1],
				savedValue: findSubmatch(savedValuePattern().FindStringSubmatch(cell.content), 1),
				savedType:  findSubmatch(cellTypePattern().FindStringSubmatch(cell.attributes), 1),
			})
		}
	})
	for i, f := range b.formulas {
		if err == nil && f.text == "" {
			b.formulas[i].text, err = b.GetCellFormula(f.tab, f.formatName())
		}
	}
	return err
}

// rewriteAndLoad applies visit to each cell.
func (b *workbook) rewriteAndLoad(visit func(*cellElement)) error {
	data, err := b.visitCells(visit)
	if err != nil {
		return err
	}
	return b.load(data)
}

func (c *cellElement) setFormula(text string) {
	c.content = formulaPattern().ReplaceAllLiteralString(c.content, "<f>"+escapeXML(text)+"</f>")
}

// expandSharedFormulas gives each cell its own formula, since removing the first cell of a shared formula erases it from the others.
func (b *workbook) expandSharedFormulas() error {
	texts := map[cellRange]string{}
	for _, f := range b.formulas {
		if strings.Contains(f.attributes, `t="shared"`) {
			texts[f.cellRange] = f.text
		}
	}
	return b.replaceFormulas(texts)
}

func (b *workbook) replaceFormulas(texts map[cellRange]string) error {
	if len(texts) == 0 {
		return nil
	}
	return b.rewriteAndLoad(func(cell *cellElement) {
		if text, isReplaced := texts[cell.cellRange]; isReplaced {
			cell.setFormula(text)
		}
	})
}

// removeRows removes the ascending rowNumbers from tab. excelize would point a reference to a removed row at the row above, so
// ranges are first trimmed to the remaining rows, and a reference that has none is refused.
func (b *workbook) removeRows(tab string, rowNumbers []int) (err error) {
	isRemoved := func(row int) bool { _, isFound := slices.BinarySearch(rowNumbers, row); return isFound }
	texts := map[cellRange]string{}
	for _, f := range b.formulas {
		if f.tab == tab && isRemoved(f.top) {
			continue
		}
		text := replaceReferences(f.text, f.tab, func(r *reference) {
			for strings.EqualFold(r.tab, tab) && r.top <= r.bottom && isRemoved(r.top) {
				r.top++
			}
			if r.top > r.bottom {
				err = newErrorf(CodeReadOnly, "the formula in %s!%s reads row %d, so that row can't be deleted", f.tab, f.formatName(), r.bottom)
			}
		})
		if text != f.text {
			texts[f.cellRange] = text
		}
	}
	if err == nil {
		err = b.replaceFormulas(texts)
	}
	for i := len(rowNumbers) - 1; err == nil && i >= 0; i-- {
		err = b.RemoveRow(tab, rowNumbers[i])
	}
	return err
}

// moveRows permutes rows of tab. targetRows maps each row number that moves to its new one.
func (b *workbook) moveRows(tab string, targetRows map[int]int) error {
	anchoredCells, err := b.GetPictureCells(tab)
	if err != nil {
		return err
	}
	comments, err := b.GetComments(tab)
	if err != nil {
		return err
	}
	for _, comment := range comments {
		anchoredCells = append(anchoredCells, comment.Cell)
	}
	for _, f := range b.formulas {
		if f.tab == tab && strings.Contains(f.attributes, `t="array"`) {
			anchoredCells = append(anchoredCells, f.formatName())
		}
	}
	for _, name := range anchoredCells {
		if _, row, _ := excelize.CellNameToCoordinates(name); targetRows[row] != 0 {
			return newErrorf(CodeReadOnly, "%s!%s has an image, a comment or an array formula, so its row can't be moved; sort it in your spreadsheet program", tab, name)
		}
	}
	moved := map[[2]int]cellElement{}
	if _, err := b.visitCells(func(cell *cellElement) {
		if target := targetRows[cell.top]; cell.tab == tab && target != 0 {
			if formula := formulaPattern().FindStringSubmatch(cell.content); formula != nil {
				cell.setFormula(shiftRelativeRows(findSubmatch(formula, 2), target-cell.top))
			}
			moved[[2]int{target, cell.left}] = *cell
		}
	}); err != nil {
		return err
	}
	for position := range moved { // creates each target's element
		if err := b.SetCellInt(tab, formatCellName(position[1], position[0]), 0); err != nil {
			return err
		}
	}
	return b.rewriteAndLoad(func(cell *cellElement) {
		if source := moved[[2]int{cell.top, cell.left}]; cell.tab == tab && targetRows[cell.top] != 0 {
			cell.attributes, cell.content = source.attributes, source.content
		}
	})
}

// calculate returns the result of f, and its cell type.
func (b *workbook) calculate(f formulaCell) (value, cellType string, err error) {
	value, err = b.CalcCellValue(f.tab, f.formatName(), excelize.Options{RawCellValue: true})
	_, isNumber := spreadsheet.ParseNumber(value)
	switch {
	case err != nil && strings.HasPrefix(err.Error(), "#"):
		return err.Error(), "e", nil
	case err != nil && strings.HasPrefix(value, "#") && !strings.Contains(err.Error(), "not support"):
		return value, "e", nil
	case err != nil:
		return "", "", newRecalculationError(f)
	case value == "TRUE":
		return "1", "b", nil
	case value == "FALSE":
		return "0", "b", nil
	case isNumber && (value[0] != '+' && (f.savedType != "str" || !isNumeral(f.savedValue))):
		return value, "n", nil
	}
	return value, "str", nil
}

func isNumeral(text string) bool {
	_, isNumber := spreadsheet.ParseNumber(text)
	return isNumber
}

func newRecalculationError(f formulaCell) error {
	return newErrorf(CodeReadOnly, "the formula in %s!%s depends on this edit, and the editor can't recalculate it; make the edit in your spreadsheet program", f.tab, f.formatName())
}

// checkDependents fails unless excelize reproduces the saved value of each formula that depends on changed.
func (b *workbook) checkDependents(changed []cellRange) error {
	for _, f := range b.listDependents(changed) {
		value, cellType, err := b.calculate(f)
		if err != nil {
			return err
		}
		actual, isActualNumber := spreadsheet.ParseNumber(value)
		saved, isSavedNumber := spreadsheet.ParseNumber(f.savedValue)
		isEqual := value == f.savedValue || cellType == "e" && f.savedType == "e" || isActualNumber && isSavedNumber && math.Abs(actual-saved) <= 1e-9*math.Abs(saved)
		isPlaceholder := f.savedValue == "" // saved by a program that does not calculate
		if !isEqual && !isPlaceholder && !isVolatile(f.text) || strings.Contains(f.attributes, `t="array"`) && strings.Contains(f.attributes, ":") {
			return newRecalculationError(f)
		}
	}
	return nil
}

// saveRecalculated returns the file, with new saved values for the formulas that depend on changed.
func (b *workbook) saveRecalculated(changed []cellRange) ([]byte, error) {
	if err := b.rewriteAndLoad(func(*cellElement) {}); err != nil { // loading discards the results that excelize caches
		return nil, err
	}
	results := map[cellRange][2]string{}
	for _, f := range b.listDependents(changed) {
		value, cellType, err := b.calculate(f)
		if err != nil {
			return nil, err
		}
		results[f.cellRange] = [2]string{value, cellType}
	}
	return b.visitCells(func(cell *cellElement) {
		if result, isChanged := results[cell.cellRange]; isChanged {
			cell.attributes = cellTypePattern().ReplaceAllString(cell.attributes, "") + ` t="` + result[1] + `"`
			cell.content = formulaPattern().FindString(cell.content) + "<v>" + escapeXML(result[0]) + "</v>"
		}
	})
}
