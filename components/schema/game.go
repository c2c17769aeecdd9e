package schema

import "slices"

// Game describes game.toml, and each file that it includes.
var Game = &Table{Name: "the game's file", Doc: "The top level of game.toml, and of each file that it includes.", Keys: slices.Concat(
	[]Key{
		{Name: "format", Type: Number, Doc: "The version of the file format. It is 1 if absent."},
		{Name: "include", Type: Text | List, ElementType: Text, Doc: "More TOML files of this game. Their paths, and the paths in them, start at the game's directory."},
	},
	newSectionKeys(Component, DataTable),
	[]Key{{Name: "variants", Type: Record, HasNamedEntries: true, IsPatch: true, RecordSchema: Variant, Doc: "Sets of changes, each laid over the game by --variant NAME."}},
)}

// newSectionKeys returns the top-level keys that a game and a variant share.
func newSectionKeys(component, table *Table) []Key {
	return []Key{
		{Name: "game", Type: Record, RecordSchema: GameMetadata, Doc: "What the game is called, and who plays it."},
		{Name: "values", Type: Record, HasNamedEntries: true, Doc: "Numbers, text, lists and tables that cards, checks and the rulebook share by name. Text may hold {…}."},
		{Name: "colors", Type: Record, HasNamedEntries: true, Doc: "Colours by name, for use in templates and cells."},
		{Name: "styles", Type: Record, HasNamedEntries: true, RecordSchema: Style, Doc: "Text styles by name, for tags, layers and keywords."},
		{Name: "text", Type: Record, RecordSchema: TextSettings, Doc: "Symbols and keywords."},
		{Name: "dice", Type: Record, HasNamedEntries: true, RecordSchema: Dice, Doc: "The game's rolls, by name."},
		{Name: "tables", Type: Record, HasNamedEntries: true, RecordSchema: table, Doc: "Data that is not itself printed, by name."},
		{Name: "components", Type: Record, HasNamedEntries: true, RecordSchema: component, Doc: "What is in the box, by name: decks, tiles, tokens, boards and the rest."},
		{Name: "templates", Type: Record, HasNamedEntries: true, RecordSchema: Template, Doc: "The designs of fronts and backs, by name."},
		{Name: "checks", Type: List, RecordSchema: Check, Doc: "Rules that the game's data must obey."},
		{Name: "odds", Type: Record, HasNamedEntries: true, RecordSchema: Odds, Doc: "Draws, contests and figures for `punchboard odds` to print, by name."},
		{Name: "simulation", Type: Record, RecordSchema: Simulation, Doc: "The script that `punchboard simulate` plays, and checks on its results."},
		{Name: "rulebook", Type: Record, RecordSchema: Rulebook, Doc: "The look of the rulebook."},
		{Name: "print", Type: Record, RecordSchema: Print, Doc: "Print settings. A flag of the same name wins."},
		{Name: "labels", Type: Record, HasNamedEntries: true, RecordSchema: Labels, Doc: "Sheets of pre-cut stickers or perforated cards, by name."},
		{Name: "export", Type: Record, RecordSchema: Export, Doc: "Settings for vendors, presses, virtual tabletops and cutters."},
	}
}

// GameMetadata describes [game].
var GameMetadata = &Table{Name: "[game]", Doc: "Facts about the game, which expressions read as game.name and so on. Facts of your own go under [values].", Keys: []Key{
	{Name: "name", Type: Text, Doc: "The game's title."},
	{Name: "subtitle", Type: Text, Doc: "A line that goes with the title."},
	{Name: "description", Type: Text, Doc: "What the game is about, in a sentence or two."},
	{Name: "version", Type: Text | Number, Doc: "The version of the game, such as \"0.3\"."},
	{Name: "designer", Type: Text, Doc: "Who designed the game."},
	{Name: "players", Type: Number | Record, RecordSchema: Players, Doc: "How many can play: one number, or { min = 2, max = 5 }."},
	{Name: "minutes", Type: Text | Number, Doc: "How long a game takes, such as 30 or \"20 to 30\"."},
	{Name: "age", Type: Text | Number, Doc: "The age from which the game can be played."},
	{Name: "language", Type: Text, Doc: "The language of its text, for hyphenation and quotation marks: a code such as \"de\" or \"pt-BR\". By default, \"en\"."},
	{Name: "rulebook", Type: Text, Doc: "The Markdown file that holds the rules."},
	{Name: "bring", Type: List, ElementType: Text, Doc: "What players need that the kit doesn't print, such as \"three six-sided dice\"."},
}}

// Players describes game.players.
var Players = &Table{Name: "players", Doc: "How many can play.", Keys: []Key{
	{Name: "min", Type: Number, Required: true, Doc: "The minimum number of players."},
	{Name: "max", Type: Number, Required: true, Doc: "The maximum number of players."},
}}

// Print describes [print].
var Print = &Table{Name: "[print]", Doc: "Print settings. A flag of the same name wins.", Keys: []Key{
	{Name: "paper", Type: Text | List, ElementType: Text | Number, Doc: "The paper: a name such as \"a4\" or \"letter\", WIDTHxHEIGHT, or [width, height]."},
	{Name: "backs", Type: Text, Enum: []string{"duplex", "manual", "fold", "none"}, Doc: "Where backs go: on the other side of the sheet, in a file of their own for a second pass, beside the fronts to be folded, or nowhere."},
	{Name: "flip", Type: Text, Enum: []string{"long", "short"}, Doc: "The edge over which the printer turns the sheet."},
	{Name: "offset", Type: Text | List, ElementType: Text | Number, Doc: "How far to move the backs, as [x, y]. `punchboard calibrate` measures it."},
	{Name: "margin", Type: Text | Number | List, ElementType: Text | Number, Doc: "The space left at the paper's edge: one length, or [left and right, top and bottom]."},
	{Name: "gap", Type: Text | Number | List, ElementType: Text | Number, Doc: "The space between pieces: one length, or [across, down]."},
	{Name: "cut_marks", Type: Bool, Doc: "Set it to false to print no cut marks or outlines."},
	{Name: "blank_backs", Type: Bool, Doc: "Put a blank page behind each one-sided sheet, so that the whole kit can be printed two-sided in one go."},
	{Name: "trim", Type: Bool, Doc: "SVG and PNG faces end at the cut, and are transparent outside it."},
	{Name: "only", Type: Text | List, ElementType: Text, Doc: "The pieces to print, such as `cards`, `cards/fire-*` or `cards[cost > 3]`."},
	{Name: "bleed", Type: Text | Number, Doc: "How far colour runs on past the cut."},
	{Name: "dpi", Type: Number, Doc: "The resolution of PNG files, in pixels to the inch."},
	{Name: "embed_images", Type: Bool, Doc: "Put all art inside each SVG face, even large art that many faces share."},
	{Name: "ink_saver", Type: Bool, Doc: "Print with as little ink as keeps the pieces readable."},
	{Name: "format", Type: Text | List, ElementType: Text, Doc: "What to write: any of \"pdf\", \"svg\" and \"png\"."},
	{Name: "stamp", Type: Bool | Text, Doc: "Mark each piece with the game's version, or with this text."},
}}

var itemKeys = []Key{
	{Name: "title", Type: Text, Doc: "What people call it, in the guide and in reports. By default, its name."},
	{Name: "items", Type: Text | List, ElementType: Record | Text, Doc: "A spreadsheet (.csv, .tsv, .xlsx, .ods), or a list of items, each a table of fields or only a name."},
	{Name: "sheet", Type: Text, Doc: "The workbook's tab. By default, the one with this table's or component's name, or the only one."},
	{Name: "header_row", Type: Number, Doc: "The spreadsheet's row that holds the headers, counted from 1. Rows above it are skipped. By default, it is detected."},
	{Name: "columns", Type: List, ElementType: Text, Doc: "Names for the columns of a spreadsheet that has no header, from the left; \"\" skips one. With `header_row`, they replace that row's names."},
	{Name: "url", Type: Text, Doc: "Where `punchboard pull` fetches the spreadsheet from."},
	{Name: "generate", Type: Record, HasNamedEntries: true, ElementType: Text | List, Doc: "Makes an item for every combination. Each key is a field, and takes a list, a table's name, or an expression that gives a list."},
	{Name: "fields", Type: Record, HasNamedEntries: true, RecordSchema: Field, Doc: "Rules for columns, and computed fields, by the field's name."},
	{Name: "cell_expressions", Type: Bool, Doc: "Set it to false to print all braces in cells as typed, as for costs such as `{2}{tap}`. Set it to true to evaluate even a single capital, as in `{X}`."},
	{Name: "cell_formatting", Type: Bool, Doc: "Prints the bold, italic, underline and colour that text has in the workbook's cells."},
	{Name: "count_column", Type: Text | Bool, Doc: "The column that says how many copies an item has, or false for none. By default, one with a header such as count, qty, copies or # of cards."},
	{Name: "count", Type: Number | Text, Doc: "The copies of a component without items, or of each item that gives no count. A number, or an expression in braces. By default, 1."},
}

// DataTable describes one entry of [tables].
var DataTable = &Table{Name: "a table", Doc: "Data that is not itself printed.", Keys: itemKeys}

// Kinds are the kinds of component.
var Kinds = []string{"card", "tile", "token", "board", "standee", "die", "box", "model"}

// Component describes one entry of [components].
var Component = &Table{Name: "a component", Doc: "A set of pieces of one kind and size.", Keys: slices.Concat(
	[]Key{{Name: "kind", Type: Text, Enum: Kinds, Doc: "What sort of piece it is. By default, a card."}},
	itemKeys, PieceKeys, BoardKeys,
)}

// Field describes one entry of a table's or a component's fields.
var Field = &Table{Name: "a field", Doc: "Rules for one column, or how to compute it. A blank cell breaks no rule but required.", Keys: []Key{
	{Name: "type", Type: Text, Enum: []string{"text", "int", "number", "bool"}, Doc: "What a cell holds: text, a whole number, any number, or yes or no. By default, a column of numbers computes as numbers."},
	{Name: "min", Type: Number | Text, Doc: "The lowest number allowed. A number, or an expression in braces."},
	{Name: "max", Type: Number | Text, Doc: "The highest number allowed. A number, or an expression in braces."},
	{Name: "options", Type: List, ElementType: Text | Number, Doc: "The only values allowed."},
	{Name: "required", Type: Bool, Doc: "No cell may be blank."},
	{Name: "unique", Type: Bool, Doc: "No two items may have the same value."},
	{Name: "list", Type: Bool, Doc: "A cell holds several values, with commas between them. The other rules apply to each."},
	{Name: "ref", Type: Text, Doc: "The table or component whose items the cells name, by id or else by name."},
	{Name: "mutual", Type: Bool, Doc: "An item that this one names must name this one too. The ref must be to the field's own table."},
	{Name: "default", Type: Any, Doc: "The value of a blank cell."},
	{Name: "value", Type: Text | Number | Bool, Doc: "An expression that computes the field for each item that leaves it blank."},
}}

var patchKeys = []Key{
	{Name: "change", Type: Record, HasNamedEntries: true, ElementType: Record, Doc: "New values for the fields of items, by the item's id."},
	{Name: "add", Type: List, ElementType: Record | Text, Doc: "Items to append."},
}

// Variant describes one entry of [variants].
var Variant = &Table{Name: "a variant", Doc: "Changes to the game. Tables merge with the game's, and lists replace them.", Keys: append(
	newSectionKeys(
		&Table{Name: "a variant's component", Doc: "Changes to a component.", Keys: slices.Concat(Component.Keys, patchKeys)},
		&Table{Name: "a variant's table", Doc: "Changes to a table.", Keys: slices.Concat(DataTable.Keys, patchKeys)},
	),
	Key{Name: "description", Type: Text, Doc: "What the variant is for."},
	Key{Name: "remove", Type: Text | List, ElementType: Text, Doc: "What to delete, such as \"components.raiders\" or the item \"components.raiders.gull-king\"."},
)}
