package components

import (
	"slices"
	"sync"

	"punchboard/components/board"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
)

// A Board is the spaces of a component, with their geometry in millimetres from its top left corner.
type Board struct {
	Width, Height  float64
	Spaces         *Collection
	Shapes         []board.Shape // Indexed like Spaces.Items.
	SeamsX, SeamsY []float64     // The coordinates of the lines that intersect no space.

	layout           *board.Layout
	spacesByCell     map[[2]int]*Item        // Keyed by {row, column}.
	symmetryMappings map[string]func() []int // Keyed by symmetry name; computed lazily.
}

var spaceFields = []string{"id", "row", "column", "left", "top", "width", "height", "neighbors", "letter"}

func (c *Collection) readSpaces() {
	if c.HasError || c.node.Get("map") == nil && c.node.Get("spaces") == nil {
		return
	}
	reported := &diag.List{}
	layout := board.Read(c.node, reported)
	if c.addDiagnostics(reported); c.HasError {
		return
	}
	spaces := &Collection{Name: c.Name, node: c.node, game: c.game, parentBoard: c, byHeader: map[string]*Field{}}
	for _, name := range spaceFields {
		spaces.getOrAddField(name)
	}
	// Declare the fields of every legend entry, even if a variant's map omits its letter.
	for _, letter := range c.node.Get("legend").Keys() {
		for _, key := range c.node.Get("legend").Get(letter).Keys() {
			spaces.getOrAddField(key)
		}
	}
	items := make([]*Item, len(layout.Spaces))
	for i, space := range layout.Spaces {
		items[i] = spaces.newItem(space.Location)
	}
	for i := 0; i < len(items) && !spaces.HasError; i++ {
		spaces.fillSpace(items, i, layout)
	}
	var settings *tomltree.Node
	if c.hasImplicitItem {
		settings = c.node
	}
	if spaces.finalizeItems(settings); spaces.HasError {
		c.setError(spaces.err)
		return
	}
	spaces.listPayload = valuePayload{collection: spaces, list: spaces.listItemValues()}
	c.Board = &Board{Width: layout.Width, Height: layout.Height, Spaces: spaces, Shapes: layout.Shapes, layout: layout}
	c.Board.SeamsX, c.Board.SeamsY = layout.Seams()
	c.Board.spacesByCell, c.Board.symmetryMappings = map[[2]int]*Item{}, map[string]func() []int{}
	for i, space := range slices.Backward(layout.Spaces) {
		c.Board.spacesByCell[[2]int{space.Row, space.Column}] = items[i]
	}
	for _, symmetry := range board.ListSymmetries() {
		c.Board.symmetryMappings[symmetry] = sync.OnceValue(func() []int { return layout.ComputeSymmetryMapping(symmetry) })
	}
}

func (c *Collection) fillSpace(items []*Item, i int, layout *board.Layout) {
	item, space, shape := items[i], layout.Spaces[i], layout.Shapes[i]
	neighbors := make([]Value, len(space.Neighbors))
	for n, other := range space.Neighbors {
		neighbors[n] = ItemValue(items[other])
	}
	item.spaceIndex = i
	item.cells = append(make([]Value, 0, c.columnCount+1), TextValue(space.ID).withLocation(space.Location), NumberValue(float64(space.Row)), NumberValue(float64(space.Column)),
		NumberValue(shape.X), NumberValue(shape.Y), NumberValue(shape.W), NumberValue(shape.H), ListValue(neighbors), TextValue(space.Letter))
	if space.Fields.Kind() == tomltree.String {
		item.setCell(c.getOrAddField("name"), newNodeText(space.Fields))
	}
	for _, key := range space.Fields.Keys() {
		if !slices.Contains(spaceFields, key) && key != "polygon" {
			item.setCell(c.getOrAddField(key), NodeValue(space.Fields.Get(key)))
		}
	}
}
