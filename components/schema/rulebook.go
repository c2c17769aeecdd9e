package schema

// Rulebook describes [rulebook].
var Rulebook = &Table{Name: "[rulebook]", Doc: "The look of the rulebook that game.rulebook names.", Keys: []Key{
	{Name: "font", Type: Text, Doc: "The font of its text. By default, Source Sans 3."},
	{Name: "heading_font", Type: Text, Doc: "The font of its title and main headings. By default, the one that the templates name most."},
	{Name: "font_size", Type: Number, Doc: "The size of its text, in points. By default, 10. Small pages take a little less."},
	{Name: "color", Type: Text, Doc: "The colour of its text. By default, nearly black."},
	{Name: "accent", Type: Text, Doc: "The colour of headings, numbers, tables and call-outs. By default, the first strong one of [colors]."},
	{Name: "fill", Type: Text, Doc: "The colour of the page. By default, white."},
	{Name: "align", Type: Text, Enum: []string{"left", "justify"}, Doc: "Of its paragraphs."},
	{Name: "hyphenate", Type: Bool, Doc: "Divides words at the ends of lines, in the game's language. By default, only in justified text."},
	{Name: "smart_quotes", Type: Bool, Doc: "Replaces straight quotes with those of the game's language."},
	{Name: "keywords", Type: Bool, Doc: "Set it to false to leave the glossary's keywords unstyled."},
	{Name: "columns", Type: Number, Doc: "1 or 2. By default, 2 on a page over 170 mm wide."},
	{Name: "size", Type: Text | List, ElementType: Text | Number, Doc: "The page of rulebook.pdf: a paper's name, or [width, height]. By default, the paper."},
	{Name: "margin", Type: Text | Number, Doc: "The space at the page's edge. By default, a thirteenth of its width."},
	{Name: "banner", Type: Text, Doc: "A template in place of the title block, scaled to the page's width."},
	{Name: "cover", Type: Text, Doc: "A template that fills a first page of its own."},
	{Name: "toc", Type: Bool, Doc: "Whether a table of contents follows the title. By default, from 8 pages on."},
	{Name: "footer", Type: Text, Doc: "The text beside the page number, which may hold {…}. By default, the game's name and version."},
	{Name: "words", Type: Record, RecordSchema: RulebookWords, Doc: "The few words that Punchboard adds to a rulebook, for a translation."},
}}

// RulebookWords describes rulebook.words.
var RulebookWords = &Table{Name: "rulebook.words", Doc: "The few words that Punchboard adds to a rulebook.", Keys: []Key{
	{Name: "bring", Type: Text, Doc: `Before game.bring in @contents. By default, "You also need".`},
	{Name: "result", Type: Text, Doc: `A heading of @odds. By default, "Result".`},
	{Name: "chance", Type: Text, Doc: `A heading of @odds. By default, "Chance".`},
	{Name: "or_more", Type: Text, Doc: `A heading of @odds. By default, "Or more".`},
	{Name: "design", Type: Text, Doc: `In @credits. By default, "Game design".`},
	{Name: "version", Type: Text, Doc: `In @credits. By default, "Version".`},
	{Name: "icons", Type: Text, Doc: `In @credits. By default, "Icons".`},
	{Name: "fonts", Type: Text, Doc: `In @credits. By default, "Fonts".`},
}}
