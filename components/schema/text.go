package schema

import "slices"

// Style describes one entry of [styles].
var Style = &Table{Name: "a style", Doc: "Text keys under a name, for a tag such as `<fire>…</fire>`, a layer's `style` or a keyword.", Keys: slices.Concat(fontKeys, TypographyKeys)}

// TextSettings describes [text].
var TextSettings = &Table{Name: "[text]", Doc: "Symbols and keywords, for all text of the game.", Keys: []Key{
	{Name: "symbols", Type: Record, HasNamedEntries: true, ElementType: Text, Doc: "Replacements that are made in every cell before it is read, such as `\"{R}\" = \":flame:\"`."},
	{Name: "keywords", Type: Text, Doc: "The table that is the glossary. Its columns are name and, optionally, forms, style, icon and reminder."},
	{Name: "not_keywords", Type: Text | List, ElementType: Text, Doc: "Words that resemble a keyword, and phrases that contain one, which print plain and without a warning."},
}}

var styleKeys = slices.Concat([]Key{{Name: "style", Type: Text, Doc: "An entry of [styles]. Keys beside it win."}}, fontKeys, TypographyKeys)

// TypographyKeys are the text keys that most templates leave unset.
var TypographyKeys = []Key{
	{Name: "outline", Type: Text, Doc: "The colour of a sharp line around each letter. With `color = \"none\"`, the letters are hollow."},
	{Name: "outline_width", Type: lengthType, Doc: "That line's width, or a percentage of the font size: 4% by default."},
	{Name: "small_caps", Type: conditionType, Doc: "Sets small letters as small capitals."},
	{Name: "underline", Type: conditionType, Doc: "Underlines text."},
	{Name: "strikethrough", Type: conditionType, Doc: "Strikes text through."},
	{Name: "superscript", Type: conditionType, Doc: "Sets text small and raised."},
	{Name: "subscript", Type: conditionType, Doc: "Sets text small and lowered."},
	{Name: "features", Type: Text | List, ElementType: Text, Doc: "OpenType features of the font, such as [\"onum\", \"ss01\", \"-liga\"]."},
	{Name: "lists", Type: conditionType, Doc: "A line that starts with `- `, `• ` or `1. ` hangs under its first word."},
	{Name: "paragraph_gap", Type: lengthType, Doc: "Space after each line break other than `<br>`: a length, or a percentage of the font size."},
	{Name: "smart_quotes", Type: conditionType, Doc: "Replaces straight quotes with those of the game's language."},
	{Name: "hyphenate", Type: conditionType, Doc: "Divides words at the ends of lines, in the game's language."},
	{Name: "keywords", Type: conditionType, Doc: "Set it to false to leave the glossary's keywords unstyled."},
	{Name: "reminders", Type: conditionType, Doc: "Adds each keyword's reminder after the first sentence that uses it."},
	{Name: "font_size_group", Type: Text, Doc: "Any name. The texts that share it, on all pieces, take the largest size that fits them all."},
}

var textLayoutKeys = []Key{
	{Name: "curve", Type: lengthType, Doc: "Sets text on an arc of this radius: an arch or, below 0, a smile."},
	{Name: "along", Type: Text, Doc: "Sets text along SVG path data, in millimetres from the box's corner."},
	{Name: "wrap_around", Type: conditionType, Doc: "Text of the other layers in the same `layers` flows around this layer's shape."},
	{Name: "cosmetic", Type: Bool, Doc: "A change to this layer alone causes no reprint."},
}
