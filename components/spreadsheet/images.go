package spreadsheet

import (
	"archive/zip"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// An anchoredImage is drawn over a cell, and is not its value. Google Sheets and LibreOffice export a cell's image so.
type anchoredImage struct {
	rowNumber, column int
	part              string
}

// createImageCell returns a cell whose text is a file name for the image in part, such as "cards.xlsx/1c291ca3-5120.png".
// The name comes from the content, as programs renumber the parts on each save.
func (a *archive) createImageCell(g *grid, part string) cell {
	file := a.parts[normalizePartName(part)]
	name := fmt.Sprintf("%s/%08x-%d%s", a.file, file.CRC32, file.UncompressedSize64, getExtension(part))
	if g.images == nil {
		g.images = map[string]*zip.File{}
	}
	g.images[name] = file
	return cell{text: name, kind: nonNumeric}
}

// selectAnchorIndex returns the row or column that holds an image's centre, as one that is dragged into a cell often overlaps
// its neighbours. The image reaches from index first to endOffset inside index last, and its whole extent is in the same unit.
func selectAnchorIndex(first, last int, endOffset, extent float64) int {
	if last <= first {
		return first
	} else if extent > 0 && endOffset > extent/2 {
		return last
	}
	return (first + last) / 2
}

// addAnchoredImages makes each image the value of its empty cell, in columns of images. Logos and screenshots are ignored.
func (a *archive) addAnchoredImages(g *grid, images []anchoredImage) error {
	slices.SortStableFunc(images, func(x, y anchoredImage) int { return cmp.Compare(x.rowNumber, y.rowNumber) })
	byColumn := map[int][]anchoredImage{}
	for _, image := range images {
		byColumn[image.column] = append(byColumn[image.column], image)
	}
	headerRows := map[int]int{}
	for column, columnImages := range byColumn {
		if number, found := g.findImageHeader(column, columnImages); found {
			headerRows[column] = number
		}
	}
	remaining := g.rows
	g.rows = make([]row, 0, len(remaining))
	for _, image := range images {
		for len(remaining) > 0 && remaining[0].number <= image.rowNumber {
			g.rows, remaining = append(g.rows, remaining[0]), remaining[1:]
		}
		if header, found := headerRows[image.column]; !found || image.rowNumber <= header || len(g.rows) == 0 {
			continue
		}
		last := &g.rows[len(g.rows)-1]
		if last.number != image.rowNumber {
			// An image alone is an item only in a list of images.
			if last.number+1 == image.rowNumber && last.countNonEmptyCells() == 1 && last.getCell(image.column).text != "" {
				r := row{number: image.rowNumber}
				r.setCell(image.column, a.createImageCell(g, image.part))
				if diagnostic := g.addRow(r); diagnostic != nil {
					return diagnostic
				}
			}
		} else if last.getCell(image.column).hasValue() {
			g.addWarning(image.rowNumber, image.column, coveredCellWarning)
		} else if diagnostic := g.consumeCells(max(0, image.column+1-len(last.cells))); diagnostic != nil {
			return diagnostic
		} else {
			last.setCell(image.column, a.createImageCell(g, image.part))
		}
	}
	g.rows = append(g.rows, remaining...)
	return nil
}

// hasValue is false for an empty cell and for a formula without a result, which is how IMAGE() is exported.
func (c cell) hasValue() bool { return c.text != "" && c.kind != formulaError && c.kind != notComputed }

// findImageHeader returns the row number of a column's header, if the cells below it hold mostly images.
// A column without text has the row number 0, and counts if at least half of the rows have an image.
func (g *grid) findImageHeader(column int, images []anchoredImage) (rowNumber int, found bool) {
	textCount := 0
	for i := range g.rows {
		r := &g.rows[i]
		c := r.getCell(column)
		switch {
		case !c.hasValue():
		case rowNumber == 0, r.number < images[0].rowNumber && textCount == 0 && i > 0 && g.rows[i-1].countNonEmptyCells() == 1 && r.countNonEmptyCells() > 1:
			rowNumber = r.number // the second case is a header below a title
		case c.kind == numeric || path.Ext(c.text) == "" || strings.HasSuffix(c.text, "."):
			textCount++
		}
	}
	if rowNumber == 0 {
		return 0, len(images) > 1 && 2*len(images) >= len(g.rows)
	}
	return rowNumber, textCount <= len(images)/2
}
