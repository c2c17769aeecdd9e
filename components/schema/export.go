package schema

import "slices"

// Export describes [export].
var Export = &Table{Name: "[export]", Doc: "Settings for each target of `punchboard export`. A flag of the same name wins.", Keys: slices.Concat([]Key{
	{Name: "thegamecrafter", Type: Record, RecordSchema: newVendorTable("thegamecrafter"), Doc: "Images for The Game Crafter."},
	{Name: "makeplayingcards", Type: Record, Doc: "Images for MakePlayingCards.", RecordSchema: newVendorTable("makeplayingcards",
		Key{Name: "stock", Type: Text, Enum: []string{"S27", "S30", "S33", "M31", "P10"}, Doc: "The card stock in the order file: S30 by default."},
	)},
	{Name: "drivethrucards", Type: Record, RecordSchema: newVendorTable("drivethrucards", profileKey), Doc: "PDF/X-1a decks for DriveThruCards."},
	{Name: "press", Type: Record, Doc: "PDF/X-1a for any print shop.", RecordSchema: &Table{Name: "[export.press]", Doc: "What the print shop asks for.", Keys: []Key{
		profileKey,
		{Name: "ink_limit", Type: Number, Doc: "The maximum ink coverage, in per cent: 300 by default, or what the shop's profile allows."},
		{Name: "bleed", Type: lengthType, Doc: "How far colour runs on past the cut: an eighth of an inch by default."},
		{Name: "safe", Type: lengthType, Doc: "How far inside the cut text and icons must stay. By default, each piece's own."},
		{Name: "marks", Type: Bool, Doc: "Draw crop marks outside the bleed."},
		{Name: "first", Type: Text, Enum: []string{"back", "front"}, Doc: "Which side of each piece comes first: the back by default."},
		{Name: "rulebook", Type: Bool, Doc: "Export the rulebook too, as by default."},
		{Name: "copies", Type: Bool, Doc: "Give every copy of a piece its own pages, as by default. With false, each design comes once."},
		{Name: "components", Type: Record, HasNamedEntries: true, Doc: "Changes to a component for this shop alone, by its name.",
			RecordSchema: &Table{Name: "a component at the press", Doc: "Changes to a component for the print shop alone.", Keys: []Key{sizeKey, skipKey}}},
	}}},
}, tabletopExports)}

var (
	profileKey = Key{Name: "profile", Type: Text, Doc: "The press's CMYK profile: an ICC file in the game's directory. By default, a built-in one."}
	sizeKey    = Key{Name: "size", Type: Text | Number | List, Doc: "Lay the component out at this size, in place of its own."}
	skipKey    = Key{Name: "skip", Type: Bool | Text, Doc: "Leave the component out of the order: true, or the reason for the order sheet."}
)

func newVendorTable(name string, extraKeys ...Key) *Table {
	return &Table{Name: "[export." + name + "]", Doc: "Settings for one vendor.", Keys: append(extraKeys,
		Key{Name: "rulebook", Type: Text | Bool, Doc: "The booklet to print the rulebook as, or false to leave it out. By default, the one nearest to the booklet made at home."},
		Key{Name: "components", Type: Record, HasNamedEntries: true, RecordSchema: VendorComponent, Doc: "Changes to a component for this vendor alone, by its name."},
		Key{Name: "products", Type: Record, HasNamedEntries: true, RecordSchema: Product, Doc: "Products to add to the vendor's list, or to correct in it, by name."},
	)}
}

// VendorComponent describes one entry of a vendor's components.
var VendorComponent = &Table{Name: "a component at a vendor", Doc: "Changes to a component for one vendor alone.", Keys: []Key{
	{Name: "product", Type: Text, Doc: "The product to order. The component is laid out again at its size and in its shape."},
	sizeKey,
	{Name: "print_on", Type: Text, Doc: "A product on which to print the pieces as they are, as many as fit, to be cut out by hand."},
	skipKey,
}}

// Product describes one entry of a vendor's products.
var Product = &Table{Name: "a product", Doc: "Something that a vendor makes, as it lies in the uploaded file. Pixels are at 300 DPI, from the top left.", Keys: []Key{
	{Name: "kind", Type: Text, Enum: []string{"card", "tile", "token", "board", "mat", "standee", "die", "sticker", "box", "booklet", "image"}, Doc: "What it serves as. By default, a card. An image has only pixels, and no known template."},
	{Name: "shape", Type: Text, Enum: []string{"rect", "hex", "pointy-hex", "circle", "triangle"}, Doc: "Its cut. By default, a rectangle."},
	{Name: "size", Type: Text | Number | List, Doc: "Its finished size, or that of a box's front. A new product needs one."},
	{Name: "pixels", Type: List, ElementType: Number, Doc: "The [width, height] of the upload. By default, its size with the vendor's bleed."},
	{Name: "at", Type: List, ElementType: Number, Doc: "The pixel [x, y] at the top left of its cut. By default, the cut is centred."},
	{Name: "safe", Type: lengthType, Doc: "How far inside the cut text and icons must stay. By default, the vendor's usual margin."},
	{Name: "sides", Type: Number, Doc: "How many of its sides are printed: 1, or 2 by default."},
	{Name: "most", Type: Number, Doc: "The maximum number of cards in one deck or box, or pages in one booklet."},
	{Name: "brackets", Type: List, ElementType: Number, Doc: "The sizes of deck that can be ordered, smallest first."},
	{Name: "folds", Type: List, ElementType: List, Doc: "Its folds: each from one pixel to another, as [x, y, x, y]."},
	{Name: "slots", Type: List, ElementType: List, Doc: "Its rectangular cut-outs: each from one corner's pixel to the opposite one, as [x, y, x, y]."},
	{Name: "holes", Type: List, ElementType: List, Doc: "Its round cut-outs and notches: each by the rectangle around it, as [x, y, x, y]."},
	{Name: "keep_outs", Type: List, ElementType: List, Doc: "Other rectangles that text, icons and packed pieces must stay off, as [x, y, x, y]."},
	{Name: "outline", Type: Text, Doc: "Its cut, where that removes more than its shape does: SVG path data, in pixels."},
	{Name: "flip", Type: Text, Enum: []string{"vertical", "horizontal"}, Doc: "The axis about which it turns over: vertical by default, like the page of a book."},
	{Name: "faces", Type: Number, Doc: "Of a die: 6 by default."},
	{Name: "per_sheet", Type: Number, Doc: "How many of it the vendor prints on one sheet."},
	{Name: "depth", Type: lengthType, Doc: "Of a box."},
	{Name: "panels", Type: Record, RecordSchema: BoxPanels, Doc: "Where each side of a box lies on the vendor's template."},
	{Name: "by_name", Type: Bool, Doc: "Use it only for a component that names it."},
	{Name: "note", Type: Text, Doc: "Something to say about it on the order sheet."},
}}

// BoxPanels describes a product's panels.
var BoxPanels = &Table{Name: "a box's panels", Doc: "The pixel [x, y] at the top left of each side. All lie upright.", Keys: []Key{
	newPanelKey("front"), newPanelKey("back"), newPanelKey("left"), newPanelKey("right"), newPanelKey("top"), newPanelKey("bottom"),
}}

func newPanelKey(name string) Key {
	return Key{Name: name, Type: List, ElementType: Number, Required: true, Doc: "The pixel [x, y] at the top left of the " + name + " side."}
}
