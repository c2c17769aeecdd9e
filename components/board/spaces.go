package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
)

// readSpaces reads the explicitly positioned spaces. Their coordinates are relative to the margin's inner edge.
func (r *reader) readSpaces() {
	node := r.node.Get("spaces")
	if len(r.Spaces)+len(node.Items()) > limits.MaxSpaces {
		r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, node, "this board has more than the limit of %d spaces", limits.MaxSpaces))
		return
	}
	for _, entry := range node.Items() {
		if entry.Kind() != tomltree.Table {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, entry, "a space is a box, such as { left = 0, top = 0, width = 30, height = 30 }, or has a polygon"))
			continue
		}
		if neighborsNode := entry.Get("neighbors"); neighborsNode != nil && neighborsNode.Kind() != tomltree.List {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, neighborsNode, `neighbors is a list of ids, such as ["harbor", "fort"]`))
		}
		readShape := r.readBox
		if entry.Get("polygon") != nil {
			readShape = r.readPolygon
		}
		r.Shapes = append(r.Shapes, readShape(entry))
		r.Spaces = append(r.Spaces, Space{
			ID: entry.Get("id").Text(), Row: r.readOrdinal(entry, "row"), Column: r.readOrdinal(entry, "column"), Fields: entry, Location: entry,
		})
	}
	r.assignRowsAndColumns()
}

func (r *reader) readOrdinal(entry *tomltree.Node, key string) int {
	node := entry.Get(key)
	n, _ := node.Number()
	if node != nil && (n < 1 || n > limits.MaxSpaces || n != math.Trunc(n)) {
		r.reportIfError(diag.Errorf(diag.CodeInvalidValue, node, "a space's %s is a whole number from 1", key))
		return 1
	}
	return int(n)
}

// spanKeys names a box's keys on one axis, and the alias for start (x or y) that other tools use.
type spanKeys struct{ start, end, size, unsupportedAlias string }

func (r *reader) readBox(entry *tomltree.Node) Shape {
	left, width, ok := r.readSpan(entry, spanKeys{"left", "right", "width", "x"}, r.cellWidth, r.Width-r.left-r.right)
	if !ok {
		return Shape{}
	}
	top, height, _ := r.readSpan(entry, spanKeys{"top", "bottom", "height", "y"}, r.cellHeight, r.Height-r.top-r.bottom)
	return NewOutline("", r.left+left, r.top+top, width, height)
}

// readSpan returns a box's start and length on one axis, within availableLength.
func (r *reader) readSpan(entry *tomltree.Node, keys spanKeys, defaultLength, availableLength float64) (start, length float64, ok bool) {
	var firstError *diag.Diagnostic
	readLength := func(key string, fallback float64) (float64, bool) {
		if entry.Get(key) == nil {
			return fallback, false
		}
		mm, diagnostic := size.ParseLength(entry.Get(key))
		firstError = cmp.Or(firstError, diagnostic)
		return mm, true
	}
	start, hasStart := readLength(keys.start, 0)
	length, hasLength := readLength(keys.size, defaultLength)
	end, hasEnd := 0.0, false
	if !hasStart || !hasLength { // If start and size are both set, keys.end is a user-defined field.
		end, hasEnd = readLength(keys.end, 0)
	}
	if hasStart && hasEnd {
		length = availableLength - start - end
	} else if hasEnd {
		start = availableLength - end - length
	}
	switch {
	case firstError != nil:
	case !hasStart && !hasEnd && entry.Get(keys.unsupportedAlias) != nil:
		firstError = diag.Errorf(diag.CodeIneffectiveKey, entry.KeyLocation(keys.unsupportedAlias), "%s is not a position key for a space", keys.unsupportedAlias).WithHint(fmt.Sprintf("did you mean %q?", keys.start))
	case hasEnd && r.Width == 0:
		firstError = diag.Errorf(diag.CodeInvalidValue, entry.KeyLocation(keys.end), "%s is measured from the board's edge, and this board has no size", keys.end).
			WithHint(fmt.Sprintf("give the board a size, or the space a %s and a %s", keys.start, keys.size))
	case length > 0:
	case hasLength || hasStart && hasEnd:
		firstError = diag.Errorf(diag.CodeOutOfRange, cmp.Or(entry.Get(keys.size), entry), "a space's %s must be more than 0", keys.size)
	default:
		hint := "give it left, top, width and height, or a polygon; the board's cell is the default size"
		if similarKey := diag.FindNearestName(keys.size, entry.Keys()); similarKey != "" {
			hint = fmt.Sprintf("is %q meant to be %q?", similarKey, keys.size)
		}
		firstError = diag.Errorf(diag.CodeMissingKey, entry, "this space has no %s", keys.size).WithHint(hint)
	}
	return start, length, r.reportIfError(firstError)
}

func (r *reader) readPolygon(entry *tomltree.Node) Shape {
	node := entry.Get("polygon")
	for _, key := range []string{"left", "top", "width", "height"} {
		if entry.Get(key) != nil {
			r.reportIfError(diag.Errorf(diag.CodeConflictingKeys, entry.KeyLocation(key), "a space with a polygon takes its %s from the corners", key))
			return Shape{}
		}
	}
	if n := len(node.Items()); n < 3 || n > limits.MaxPolygonCorners {
		r.reportIfError(diag.Errorf(diag.CodeLimitExceeded, node, "a polygon is a list of 3 to %d corners, such as [[0, 0], [30, 0], [15, 20]]", limits.MaxPolygonCorners))
		return Shape{}
	}
	var corners []Point
	for _, corner := range node.Items() {
		xy := corner.Items()
		if len(xy) != 2 {
			r.reportIfError(diag.Errorf(diag.CodeInvalidValue, corner, "a corner is two lengths: [from the left, from the top]"))
			return Shape{}
		}
		x, errorX := size.ParseLength(xy[0])
		y, errorY := size.ParseLength(xy[1])
		if !r.reportIfError(cmp.Or(errorX, errorY)) {
			return Shape{}
		}
		corners = append(corners, Point{r.left + x, r.top + y})
	}
	shape := NewPolygon(corners)
	if shape.isSelfIntersecting() {
		r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, node, "this polygon crosses itself").WithHint("list its corners in order, once round"))
	} else if shape.Area() < toleranceMM {
		r.reportIfError(diag.Errorf(diag.CodeBoardGeometry, node, "this polygon has no area"))
	}
	return shape
}

// assignRowsAndColumns sets the omitted rows, columns and IDs. Spaces with the same top form a row, columns count from its left,
// and the ID is rNcM.
func (r *reader) assignRowsAndColumns() {
	var order []int
	for i := r.mapSpaceCount; i < len(r.Spaces); i++ {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.Shapes[i].Y, r.Shapes[j].Y) })
	row, top := 0, math.Inf(-1)
	if r.mapSpaceCount > 0 {
		row = r.Spaces[r.mapSpaceCount-1].Row
	}
	for _, i := range order {
		if r.Shapes[i].Y > top+toleranceMM {
			row, top = row+1, r.Shapes[i].Y
		}
		r.Spaces[i].Row = cmp.Or(r.Spaces[i].Row, row)
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(r.Shapes[i].X, r.Shapes[j].X) })
	columns := map[int]int{}
	for _, i := range order {
		space := &r.Spaces[i]
		columns[space.Row]++
		space.Column = cmp.Or(space.Column, columns[space.Row])
		space.ID = cmp.Or(space.ID, fmt.Sprintf("r%dc%d", space.Row, space.Column))
	}
}
