package schema

// PieceKeys are the keys of a component that only layout reads.
var PieceKeys = []Key{
	{Name: "size", Type: Text | Number | List, Doc: "A standard size's name, [width, height], or one length. Cards are poker by default."},
	{Name: "orientation", Type: Text, Enum: []string{"portrait", "landscape"}, Doc: "Turns the size so that it is tall or wide."},
	{Name: "shape", Type: Text, Enum: []string{"rect", "square", "hex", "pointy-hex", "circle", "triangle"}, Doc: "The shape that is cut out."},
	{Name: "radius", Type: lengthType, Doc: "Of a rectangle's corners, in images and for cutters: 3 for cards."},
	{Name: "safe", Type: lengthType, Doc: "How far inside the cut text and icons must stay."},
	{Name: "front", Type: Text, Doc: "The template of the front. Without one, the piece is designed from its columns."},
	{Name: "back", Type: Text, Doc: "The template of the back, or \"default\" for a built-in one. Without one, the piece has one side."},
	{Name: "labels", Type: Text, Doc: "The pre-cut sheet to print on: an entry of [labels], or a built-in one such as \"avery-5160\"."},
	{Name: "outline", Type: Text | List, ElementType: List, Doc: "The cut, in millimetres: its corners, each [x, y], or SVG path data."},
	{Name: "folds", Type: List, ElementType: Text | Record, RecordSchema: Crease, Doc: "Lines to fold along, such as { from = [30, 0], to = [30, 40] }."},
	{Name: "slots", Type: List, ElementType: Text | Record, RecordSchema: Crease, Doc: "Cuts inside the outline, such as { from = [10, 0], to = [10, 8] }."},
	{Name: "tabs", Type: List, RecordSchema: Tab, Doc: "Glue tabs on straight edges of the outline."},
	{Name: "space", Type: Text, Doc: "The template of each space of a board. It sees the space's fields."},
	{Name: "overlay", Type: Text, Doc: "A template that is drawn over a board's spaces."},
	{Name: "base", Type: lengthType, Doc: "The depth of each of a standee's two feet: 0.3 times its width by default."},
	{Name: "foot", Type: Text, Doc: "The template of a standee's feet. Without one, the faces run on over them."},
	{Name: "dice", Type: Text, Doc: "The entry of [dice] whose faces a die shows. Its front is the template of one face, and sees `face` and `n`."},
	{Name: "form", Type: Text, Enum: []string{"net", "stickers", "tuck", "two-piece"}, Doc: "How a die is printed: as a net to fold, the default, or as stickers for a blank die. How a box closes: tuck, the default, or two-piece, with a lid and a base."},
	{Name: "holds", Type: Text | List, ElementType: Text, Doc: "The components that a box is sized for."},
	{Name: "thickness", Type: lengthType, Doc: "Of one of the pieces in a box: 0.35 by default."},
	{Name: "depth", Type: lengthType, Doc: "Of the stack in a box. By default, the number of pieces times their thickness."},
	{Name: "side", Type: Text, Doc: "The template of a box's four narrow panels, each drawn lying down."},
	{Name: "lid", Type: Text, Doc: "The template of a tuck box's top and bottom, or of the walls of a two-piece box's lid. By default, its side."},
}

// Crease describes a fold or a slot.
var Crease = &Table{Name: "a fold or slot", Keys: []Key{
	{Name: "from", Type: List, ElementType: lengthType, Doc: "Where it starts: [x, y]."},
	{Name: "to", Type: List, ElementType: lengthType, Doc: "Where it ends: [x, y]."},
	{Name: "path", Type: Text, Doc: "SVG path data, in place of `from` and `to`."},
	{Name: "kind", Type: Text, Enum: []string{"mountain", "valley"}, Doc: "A mountain fold, the default, leaves the print outside."},
	{Name: "width", Type: lengthType, Doc: "Of a slot that takes a thickness of card. Without one, it is a single cut."},
}}

// Tab describes a glue tab.
var Tab = &Table{Name: "a tab", Keys: []Key{
	{Name: "from", Type: List, ElementType: lengthType, Required: true, Doc: "One end of its edge: [x, y]."},
	{Name: "to", Type: List, ElementType: lengthType, Required: true, Doc: "The other end: [x, y]."},
	{Name: "depth", Type: lengthType, Doc: "How far it sticks out: 6 by default."},
	{Name: "kind", Type: Text, Enum: []string{"mountain", "valley"}, Doc: "Which way it folds: mountain by default."},
}}
