package board

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"

	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/units"
)

// A mapCell is one letter of a map.
type mapCell struct {
	letter   string
	location diag.Location
}

// emojiVariationSelector is the invisible U+FE0F, which input methods append to many symbols.
const emojiVariationSelector = "\ufe0f"

func (r *reader) readMap() {
	node := r.node.Get("map")
	if node == nil {
		return
	}
	legend := r.readLegend()
	_, isSpaceSignificant := legend[" "]
	rows := r.readRows(node, isSpaceSignificant)
	if len(rows) == 0 {
		return
	}
	r.checkRowLengths(rows)
	r.checkLetters(rows, legend)
	if r.hasError {
		return
	}
	getCellShape := r.layoutGrid(len(rows), len(rows[0]))
	if r.hasError {
		return
	}
	for y, row := range rows {
		for x, cell := range row {
			entry := legend[cell.letter]
			if entry.Kind() == tomltree.Bool {
				continue
			}
			id := cmp.Or(entry.Get("id").Text(), fmt.Sprintf("r%dc%d", y+1, x+1))
			r.Spaces = append(r.Spaces, Space{ID: id, Row: y + 1, Column: x + 1, Letter: cell.letter, Fields: entry, Location: cell.location})
			r.Shapes = append(r.Shapes, getCellShape(y, x))
		}
	}
	r.mapSpaceCount = len(r.Spaces)
}

// readLegend returns each letter's entry: fields, a name, or false for a hole.
func (r *reader) readLegend() map[string]*tomltree.Node {
	node, legend := r.node.Get("legend"), map[string]*tomltree.Node{}
	if node == nil {
		r.reportIfError(diag.Errorf(diag.CodeMissingKey, r.node.KeyLocation("map"), "this map has no legend").WithHint(`say what each letter means: legend.w = { terrain = "water" }`))
	}
	for _, key := range node.Keys() {
		entry, letter := node.Get(key), strings.ReplaceAll(key, emojiVariationSelector, "")
		if len([]rune(letter)) != 1 {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, node.KeyLocation(key), "a legend explains single letters, and %q is not one", key))
		}
		if isTrue, isBool := entry.Bool(); entry.Kind() != tomltree.Table && entry.Kind() != tomltree.String && (isTrue || !isBool) {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, entry, `a letter stands for a name, for fields such as { terrain = "water" }, or for false, which leaves a hole`))
		}
		for _, geometryKey := range []string{"row", "column", "left", "top", "width", "height", "polygon"} {
			if entry.Get(geometryKey) != nil {
				r.reportIfError(diag.Errorf(diag.CodeConflictingKeys, entry.KeyLocation(geometryKey), "the map gives each space its %q, so a legend can't", geometryKey))
			}
		}
		legend[letter] = entry
	}
	return legend
}

// readRows splits node, a list of rows or a multi-line string, into cells. Space characters are skipped unless
// isSpaceSignificant is set.
func (r *reader) readRows(node *tomltree.Node, isSpaceSignificant bool) [][]mapCell {
	texts := []*tomltree.Node{node}
	if node.Kind() == tomltree.List {
		texts = node.Items()
	}
	var rows [][]mapCell
	count := 0
	for _, text := range texts {
		if text.Kind() != tomltree.String {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, text, `each row of a map is text in quotes, such as "..ww.."`))
			return nil
		}
		var row []mapCell
		for offset, letter := range text.Text() + "\n" {
			switch {
			case letter == '\n' && row != nil:
				rows, row = append(rows, row), nil
			case letter == ' ' && isSpaceSignificant || !unicode.IsSpace(letter) && string(letter) != emojiVariationSelector:
				row = append(row, mapCell{string(letter), diag.OffsetLocation(text, offset)})
				count++
			}
			if count > limits.MaxSpaces {
				r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, node, "this map has more than the limit of %d spaces", limits.MaxSpaces))
				return nil
			}
		}
	}
	return rows
}

// checkRowLengths reports the rows that differ from the most frequent length, so that a short first row is one error.
func (r *reader) checkRowLengths(rows [][]mapCell) {
	lengthCounts, expectedLength := map[int]int{}, len(rows[0])
	for _, row := range rows {
		if lengthCounts[len(row)]++; lengthCounts[len(row)] > lengthCounts[expectedLength] {
			expectedLength = len(row)
		}
	}
	reported := 0
	for y, row := range rows {
		if len(row) != expectedLength && reported < maxSimilarErrors {
			reported++
			r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, row[min(expectedLength, len(row)-1)].location, "row %d of the map is %d long, and the others are %d", y+1, len(row), expectedLength).
				WithHint(`to leave a hole, use a letter that the legend sets to false: legend."-" = false`))
		}
	}
}

func (r *reader) checkLetters(rows [][]mapCell, legend map[string]*tomltree.Node) {
	letters := r.node.Get("legend").Keys()
	reported := map[string]bool{}
	for _, row := range rows {
		for _, cell := range row {
			if r.node.Get("legend") != nil && legend[cell.letter] == nil && !reported[cell.letter] && len(reported) < maxSimilarErrors {
				reported[cell.letter] = true
				r.reportIfError(diag.Errorf(diag.CodeUnknownName, cell.location, "the legend has no %q", cell.letter).WithHint("it has " + strings.Join(letters, " ")))
			}
		}
	}
}

// layoutGrid computes the cell size, and returns a function for the shape of cell (y, x). Flat hexes offset even columns down by
// half a cell; pointy hexes offset even rows right by half a cell.
func (r *reader) layoutGrid(rows, columns int) func(y, x int) Shape {
	grid, stepX, stepY, shiftX, shiftY, aspect := r.getGridType(), 1.0, 1.0, 0.0, 0.0, 1.0
	switch grid {
	case "hex":
		stepX, shiftY, aspect = 0.75, 0.5, math.Sqrt(3)/2
	case "pointy-hex":
		stepY, shiftX, aspect = 0.75, 0.5, 2/math.Sqrt(3)
	}
	totalX := 1 + stepX*float64(columns-1) + shiftX*float64(min(1, rows-1))
	totalY := 1 + stepY*float64(rows-1) + shiftY*float64(min(1, columns-1))
	w, h, left, top := r.cellWidth, r.cellHeight, r.left, r.top
	if r.Width > 0 {
		availableWidth, availableHeight := r.Width-r.left-r.right, r.Height-r.top-r.bottom
		if w == 0 {
			w = max(1, min(availableWidth/totalX, availableHeight/totalY/aspect))
			h = w * aspect
		}
		if totalX*w > availableWidth+toleranceMM || totalY*h > availableHeight+toleranceMM {
			r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, r.node.Get("size"), "the map and its margin need %s, and the board is %s",
				units.FormatSize(totalX*w+r.left+r.right, totalY*h+r.top+r.bottom), units.FormatSize(r.Width, r.Height)).
				WithHint("leave out size, and the board is as large as its map"))
		}
		if r.node.Get("spaces") == nil {
			left, top = left+(availableWidth-totalX*w)/2, top+(availableHeight-totalY*h)/2
		}
	} else if w == 0 {
		r.reportIfError(diag.Errorf(diag.CodeMissingKey, r.node.KeyLocation("map"), "this map has no cell size").WithHint("add cell = 25, or give the whole board a size"))
	} else if r.node.Get("spaces") == nil {
		r.Width, r.Height = left+totalX*w+r.right, top+totalY*h+r.bottom // Holes at the edge count towards the size.
	}
	return func(y, x int) Shape {
		return NewOutline(grid, left+(float64(x)*stepX+float64(y%2)*shiftX)*w, top+(float64(y)*stepY+float64(x%2)*shiftY)*h, w, h)
	}
}
