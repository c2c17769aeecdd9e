package components

import "slices"

// TwoPieceForm is the value of a box's form key that makes each item a lid and a base.
const TwoPieceForm = "two-piece"

// The values of Item.BoxPart.
const (
	BoxLid  = "lid"
	BoxBase = "base"
)

// splitTwoPieceBoxes replaces each item of a two-piece box with its lid and its base, which are counted and printed separately.
func (c *Collection) splitTwoPieceBoxes() {
	if c.Kind != "box" || c.node.Get("form").Text() != TwoPieceForm {
		return
	}
	var parts []*Item
	for _, item := range c.Items {
		for _, name := range []string{BoxLid, BoxBase} {
			part := *item
			part.ID, part.BoxPart, part.cells, part.number = item.ID+"-"+name, name, slices.Clone(item.cells), len(parts)+1
			part.payload.item = &part
			parts = append(parts, &part)
		}
	}
	c.Items = parts
}
