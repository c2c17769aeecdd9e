package schema

// Dice describes one entry of [dice].
var Dice = &Table{Name: "a die", Doc: "A roll of one or more dice that are alike.", Keys: []Key{
	{Name: "title", Type: Text, Doc: "What people call the roll, in reports. By default, its name."},
	{Name: "roll", Type: Number | Text, Doc: "How many dice are rolled: a number, or an expression in braces. By default, 1."},
	{Name: "faces", Type: List | Number | Text, ElementType: Number | Text | Record, Doc: "The faces: numbers, words, \"\" for a blank, or tables of fields. A number N means 1 to N. By default, 6."},
	{Name: "result", Type: Text, Doc: "What a roll is worth: an expression over the list `rolls`. By default, sum(rolls), or the faces shown if they are words."},
}}

// Odds describes one entry of [odds].
var Odds = &Table{Name: "an entry of [odds]", Doc: "A draw, a contest or a figure for `punchboard odds` to print.", Keys: []Key{
	{Name: "of", Type: Text, Required: true, Doc: "An expression that gives odds, such as draw(deck, 5, .cost), or one number, such as chance(attack, # > 8)."},
	{Name: "title", Type: Text, Doc: "The heading, which may hold {…}. By default, the entry's name."},
	{Name: "each", Type: Text | List, Doc: "Prints it once for each entry of a table, a component or a list, which is `it`."},
}}

// Check describes one entry of [[checks]].
var Check = &Table{Name: "a check", Doc: "A rule that the game's data must obey.", Keys: []Key{
	{Name: "that", Type: Text, Required: true, Doc: "An expression that must be true."},
	{Name: "each", Type: Text | List, Doc: "Checks every entry of a table, a component or a list. The entry is `it`, and an item's fields go by their names."},
	{Name: "message", Type: Text, Doc: "What to say when it fails. It may hold {…}."},
	{Name: "severity", Type: Text, Enum: []string{"error", "warning"}, Doc: "An error, the default, stops the build."},
}}

// BoardKeys are the keys of a component that make it a board.
var BoardKeys = []Key{
	{Name: "map", Type: Text | List, ElementType: Text, Doc: "A board's grid, one letter for each space: a list of rows, or one text of several lines. Blanks are skipped."},
	{Name: "legend", Type: Record, HasNamedEntries: true, ElementType: Record | Text | Bool, Doc: "What each letter of the map means: a table of fields, a name, or false for a hole."},
	{Name: "grid", Type: Text, Enum: []string{"square", "hex", "pointy-hex"}, Doc: "The shape of the map's spaces. By default, square."},
	{Name: "cell", Type: Number | Text | List, Doc: "The size of one space: one length, or [width, height]. Without it, the map fills the board's size."},
	{Name: "spaces", Type: List, RecordSchema: Space, Doc: "Spaces that are placed one by one, measured from inside the margin."},
	{Name: "margin", Type: Number | Text | List, ElementType: Number | Text, Doc: "The space around a board's spaces: one length, or [top, right, bottom, left]."},
}

// Space describes one entry of a board's spaces.
var Space = &Table{Name: "a space", Doc: "One space of a board. Other keys are fields of your own.", AllowsExtraKeys: true, Keys: []Key{
	{Name: "id", Type: Text | Number, Doc: "What references call it. By default, its row and column, as in \"r2c3\"."},
	{Name: "left", Type: Number | Text, Doc: "Where its box starts. By default, 0."},
	{Name: "top", Type: Number | Text, Doc: "Where its box starts. By default, 0."},
	{Name: "right", Type: Number | Text, Doc: "From the right of a board that has a size, in place of `left` or `width`."},
	{Name: "bottom", Type: Number | Text, Doc: "From the bottom of a board that has a size, in place of `top` or `height`."},
	{Name: "width", Type: Number | Text, Doc: "Of its box. By default, that of the board's cell."},
	{Name: "height", Type: Number | Text, Doc: "Of its box. By default, that of the board's cell."},
	{Name: "polygon", Type: List, ElementType: List, Doc: "Its corners, each [x, y], in place of a box."},
	{Name: "row", Type: Number, Doc: "From 1. By default, spaces with the same top make a row."},
	{Name: "column", Type: Number, Doc: "From 1. By default, counted from the left within its row."},
	{Name: "neighbors", Type: List, ElementType: Text | Number, Doc: "The ids of spaces that it is joined to, besides those with which it shares an edge."},
}}
