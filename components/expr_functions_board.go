package components

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"punchboard/components/board"
	"punchboard/components/schema"
	"punchboard/components/size"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/units"
)

// newBoardFunctions returns the expression functions for piece geometry and board traversal.
func newBoardFunctions() []function {
	return []function{
		{"dimensions(component)", func(c callContext) Value {
			var w, h float64
			for _, shape := range c.evalShapesArg(0, false) {
				w, h = max(w, shape.W), max(h, shape.H)
			}
			return newRecordValue([]string{"width", "height"}, NumberValue(w), NumberValue(h))
		}},
		{"space(board, row, column)", func(c callContext) Value {
			spaces, row, column := c.evalArg(0), c.evalArg(1), c.evalArg(2)
			if collection := spaces.getPayload().collection; collection != nil && collection.Board != nil {
				spaces = collection.Board.Spaces.getListValue()
				if item := collection.Board.spacesByCell[[2]int{c.toNonNegativeInt(row, c.getArgLocation(1)), c.toNonNegativeInt(column, c.getArgLocation(2))}]; item != nil {
					return ItemValue(item)
				}
			}
			for _, space := range c.toList(spaces, c.getArgLocation(0)) {
				if areEqual(space.GetField("row"), row) && areEqual(space.GetField("column"), column) {
					return space
				}
			}
			return c.setErrorf("there is no space in row %s, column %s", row.Text(), column.Text())
		}},
		{"distance(from, to, [#through])", evalDistance},
		{"fits(space, piece, [n])", evalFits},
		{"opposite(space, symmetry)", func(c callContext) Value {
			b, spaces := c.evalSpacesArg(0)
			if len(spaces) > 1 {
				return c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(0), "opposite needs one space, and this is a list of %d", len(spaces)))
			}
			if mapping := c.evalSymmetryMapping(b); len(spaces) == 1 && mapping != nil && mapping[spaces[0]] >= 0 {
				return ItemValue(b.Spaces.Items[mapping[spaces[0]]])
			}
			return Value{}
		}},
		{"symmetric(board, symmetry, [#key], [swaps])", evalSymmetric},
	}
}

// evalSpacesArg evaluates argument i as a space or a list of spaces of one board. b is nil if the list is empty.
func (c callContext) evalSpacesArg(i int) (b *Board, indexes []int) {
	argument := c.evalArg(i)
	if collection := argument.getPayload().collection; collection != nil && collection.Board != nil {
		argument = collection.Board.Spaces.getListValue()
	}
	for _, v := range c.toList(argument, c.getArgLocation(i)) {
		item := v.Item()
		if item == nil || item.Collection.parentBoard == nil || b != nil && item.Collection != b.Spaces {
			c.setError(diag.Errorf(diag.CodeTypeMismatch, c.getArgLocation(i), "spaces of one board are needed here, and %s is not one", v.Describe()).
				WithHint(`name a space as in lookup(board, "start") or space(board, 1, 2)`))
			return nil, nil
		}
		b, indexes = item.Collection.parentBoard.Board, append(indexes, item.spaceIndex)
	}
	return b, indexes
}

func evalDistance(c callContext) Value {
	b, from := c.evalSpacesArg(0)
	other, to := c.evalSpacesArg(1)
	if b == nil || b != other {
		return c.setErrorf("distance needs a start and an end on one board")
	}
	// Paths are reversible, so the search starts at a constant end, where its result serves every item.
	starts, ends := from, to
	if target := c.site.args[1]; !target.needsScope && !target.needsEntry {
		starts, ends = to, from
	}
	distances, minDistance := c.computeDistances(b, starts), math.MaxInt
	if c.err != nil {
		return Value{}
	}
	for _, end := range ends {
		if distances[end] != board.Unreachable {
			minDistance = min(minDistance, distances[end])
		}
	}
	if minDistance == math.MaxInt {
		return c.setErrorf("no path leads from %s to %s", b.Spaces.Items[from[0]].ID, b.Spaces.Items[to[0]].ID)
	}
	return NumberValue(float64(minDistance))
}

// A distanceTable is the last search of a call site.
type distanceTable struct {
	board      *Board
	isPassable []bool
	starts     []int
	distances  []int
}

func (c callContext) computeDistances(b *Board, starts []int) []int {
	table, last := distanceTable{board: b, starts: starts}, c.site.distances.Load()
	isReusable := last != nil && last.board == b && (!c.hasArg(2) || !c.site.args[2].needsScope)
	if isReusable && slices.Equal(last.starts, starts) {
		return last.distances
	}
	if isReusable {
		table.isPassable = last.isPassable
	} else if c.hasArg(2) {
		for index, space := range b.Spaces.listPayload.list {
			table.isPassable = append(table.isPassable, c.testEntry(2, space, index))
		}
	}
	if c.consumeSteps(len(b.Shapes) / 4) {
		table.distances = b.layout.ComputeDistances(starts, table.isPassable)
		c.site.distances.Store(&table)
	}
	return table.distances
}

func evalFits(c callContext) Value {
	b, spaces := c.evalSpacesArg(0)
	pieceShapes, n := c.evalShapesArg(1, true), 1
	if c.hasArg(2) {
		n = c.evalIntArg(2)
	}
	for _, index := range spaces {
		for _, piece := range pieceShapes {
			if space := b.Shapes[index]; c.consumeSteps(4*len(space.Polygon)) && !board.CanFit(space, piece, n) {
				return c.failCondition(func() string {
					return fmt.Sprintf("%s is %s mm, and the piece takes up %s mm", b.Spaces.Items[index].ID, formatShapeSize(space), formatShapeSize(piece))
				})
			}
		}
	}
	return BoolValue(true)
}

func formatShapeSize(s board.Shape) string {
	return units.FormatLength(s.W) + " × " + units.FormatLength(s.H)
}

// evalShapesArg evaluates argument i as a component, item or size, and returns its distinct outlines. If useFootprint is set, a
// standee's outline is its base.
func (c callContext) evalShapesArg(i int, useFootprint bool) []board.Shape {
	v := c.evalArg(i)
	var items []*Item
	switch collection := v.getPayload().collection; {
	case collection != nil && collection.Kind != "":
		items = collection.Items
	case v.Item() != nil && v.Item().Collection.Kind != "":
		items = []*Item{v.Item()}
	case v.Item() != nil && v.Item().Collection.parentBoard != nil:
		return []board.Shape{v.Item().Collection.parentBoard.Board.Shapes[v.Item().spaceIndex]}
	default:
		w, h, diagnostic := size.ParseText(formatSizeValue(v), c.getArgLocation(i), "rect")
		if diagnostic != nil {
			c.setError(diagnostic)
		}
		return []board.Shape{board.NewOutline("rect", 0, 0, w, h)}
	}
	var shapes []board.Shape
	for _, item := range items {
		shape := c.computeOutline(item, useFootprint)
		if c.consumeSteps(10+len(shapes)) && !slices.ContainsFunc(shapes, func(s board.Shape) bool { return slices.Equal(s.Polygon, shape.Polygon) }) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

func formatSizeValue(v Value) string {
	if v.kind != List {
		return v.Text()
	}
	var dimensions []string
	for _, side := range v.List() {
		dimensions = append(dimensions, side.Text())
	}
	return strings.Join(dimensions, " x ")
}

func (c callContext) computeOutline(item *Item, useFootprint bool) board.Shape {
	collection := item.Collection
	if collection.Board != nil {
		return board.NewOutline("rect", 0, 0, collection.Board.Width, collection.Board.Height)
	}
	getSetting := func(key string) Value {
		return convertNode(collection.node.Get(key), func(n *tomltree.Node) Value { return c.interpolateSetting(n, item) })
	}
	if collection.node.Get("size") == nil && (collection.node.Get("outline") != nil || collection.Kind == "box") {
		c.setErrorf("%s has no size to measure: give it one", collection.Name)
	}
	shape := getSetting("shape").Text()
	w, h, diagnostic := size.ParseText(cmp.Or(formatSizeValue(getSetting("size")), size.GetDefault(collection.Kind)), collection.node.Get("size"), shape)
	if diagnostic != nil {
		c.setError(diagnostic)
	}
	if orientation := getSetting("orientation").Text(); orientation == "landscape" && w < h || orientation == "portrait" && w > h {
		w, h = h, w
	}
	if useFootprint && collection.Kind == "standee" {
		base := units.Length{Fraction: size.DefaultBaseRatio}
		if baseLength, err := units.ParseLength(getSetting("base").Text(), 1); err == nil {
			base = baseLength
		}
		return board.NewOutline("rect", 0, 0, w, 2*base.ResolveAgainst(w))
	}
	return board.NewOutline(shape, 0, 0, w, h)
}

// interpolateSetting interpolates n's text for item within the current evaluation, so that the depth limit catches circular
// references.
func (c callContext) interpolateSetting(n *tomltree.Node, item *Item) Value {
	p, diagnostic := c.evaluator.CompileString(n.Text(), n, CompileScope{Collection: item.Collection})
	if diagnostic != nil {
		return c.setError(diagnostic)
	}
	values := make([]Value, len(p.placeholders))
	for i, placeholder := range p.placeholders {
		values[i] = c.evalNested(placeholder.expr.root, Scope{Item: item}, n)
	}
	return TextValue(p.substituteRange(0, len(p.text), values))
}

// evalSymmetryMapping evaluates argument 1 as a symmetry, and returns the index that each space of b maps to.
func (c callContext) evalSymmetryMapping(b *Board) []int {
	symmetry := c.evalTextArg(1)
	if !slices.Contains(board.ListSymmetries(), symmetry) {
		c.setError(schema.NewEnumError("a symmetry", symmetry, board.ListSymmetries(), c.getArgLocation(1)))
	}
	if b == nil || c.err != nil {
		return nil
	}
	return b.symmetryMappings[symmetry]()
}

func evalSymmetric(c callContext) Value {
	b, spaces := c.evalSpacesArg(0)
	mapping, swaps := c.evalSymmetryMapping(b), map[string]Value{}
	pairs := c.evalTableArg(3)
	for _, key := range pairs.Keys() {
		swaps[key], swaps[pairs.GetField(key).Key()] = pairs.GetField(key), TextValue(key)
	}
	var applySwaps func(v Value) Value
	applySwaps = func(v Value) Value {
		if other, ok := swaps[c.computeKey(v)]; ok {
			return other
		}
		if v.kind != List || c.err != nil {
			return v
		}
		entries := slices.Clone(v.payload.list)
		for i := range entries {
			entries[i] = applySwaps(entries[i])
		}
		return ListValue(entries)
	}
	for n := 0; n < len(spaces) && mapping != nil; n++ {
		space, mappedIndex := b.Spaces.Items[spaces[n]], mapping[spaces[n]]
		if mappedIndex < 0 {
			return c.failCondition(func() string { return "no space lies opposite " + space.ID })
		}
		if !c.hasArg(2) {
			continue
		}
		other := b.Spaces.Items[mappedIndex]
		if key, oppositeKey := c.evalForEntry(2, ItemValue(space), n), c.evalForEntry(2, ItemValue(other), n); !areEqual(applySwaps(key), oppositeKey) {
			return c.failCondition(func() string {
				return fmt.Sprintf("%s has %s, and %s opposite has %s", space.ID, key.Describe(), other.ID, oppositeKey.Describe())
			})
		}
	}
	return BoolValue(true)
}
