package schema

import (
	"slices"
	"strings"

	"punchboard/internal/diag"
)

// keyAliases maps names from CSS and other tools to canonical names. The first candidate that is valid in context is suggested.
var keyAliases = map[string][]string{
	"x": {"left"}, "y": {"top"}, "w": {"width", "size"}, "h": {"height", "size"}, "width": {"size"}, "height": {"size"},
	"margin": {"inset"}, "spacing": {"gap"}, "cols": {"columns"}, "angle": {"rotate"}, "rotation": {"rotate"}, "alpha": {"opacity"},
	"text_size": {"font_size"}, "font_family": {"font"}, "font_weight": {"bold"}, "weight": {"bold"},
	"font_style": {"italic"}, "text_align": {"align"}, "justify": {"align"}, "vertical_align": {"valign"}, "letter_spacing": {"tracking"},
	"font_color": {"color"}, "text_color": {"color"}, "background": {"fill"}, "bg": {"fill"}, "fill_color": {"fill"}, "gradient": {"fill"}, "pattern": {"fill"},
	"border": {"stroke"}, "border_color": {"stroke"}, "stroke_color": {"stroke"}, "border_width": {"stroke_width"}, "line_width": {"stroke_width"},
	"border_radius": {"radius"}, "corner_radius": {"radius"}, "points": {"sides"}, "corners": {"around"}, "edge": {"at"},
	"img": {"image"}, "picture": {"image"}, "src": {"image"}, "svg": {"image"}, "rect": {"shape"}, "circle": {"shape"}, "type": {"kind", "shape"},
	"when": {"if"}, "visible": {"if"}, "condition": {"if", "that"}, "assert": {"that"}, "children": {"layers"}, "template": {"use", "front"},
	"linear": {"gradient"}, "colors": {"gradient"}, "direction": {"angle", "kind"},
	"data": {"items"}, "csv": {"items"}, "file": {"items", "image"}, "source": {"items"}, "name": {"title"},
	"quantity": {"count"}, "qty": {"count"}, "copies": {"count"}, "count": {"repeat", "roll"}, "sides": {"faces"},
	"deck": {"holds"}, "contains": {"holds"}, "stickers": {"form"}, "net": {"form"}, "pointy": {"shape", "pointy-hex"}, "tab": {"sheet"},
	"title": {"name"}, "author": {"designer"}, "rules": {"rulebook"}, "enum": {"options"}, "values": {"options"}, "allowed": {"options"}, "level": {"severity"},

	"hexagon": {"hex"}, "rectangle": {"rect"}, "square": {"rect"}, "round": {"circle"}, "oval": {"ellipse"}, "middle": {"center"},
	"string": {"text"}, "integer": {"int"}, "float": {"number"}, "boolean": {"bool"}, "warn": {"warning"}, "crop": {"cover"}, "dice": {"die"},
}

// getSpecialHint returns a hint for an unknown key that renaming alone would not fix, or "".
func (t *Table) getSpecialHint(name string) string {
	switch {
	case name == "include":
		return "move it to the top of the file, above the first [heading]"
	case name == "size" && t.FindKey("font_size") != nil:
		return "write font_size for text, and otherwise width and height"
	case name == "landscape" && t.FindKey("orientation") != nil:
		return `write orientation = "landscape"`
	}
	return ""
}

// suggestWord returns the candidate that is an alias of word or nearest to it, or "".
func suggestWord(word string, candidates []string) string {
	for _, suggestion := range keyAliases[strings.ReplaceAll(strings.ToLower(word), "-", "_")] {
		if slices.Contains(candidates, suggestion) {
			return suggestion
		}
	}
	return diag.FindNearestName(word, candidates)
}

func formatSuggestion(word string, candidates []string) string {
	if suggestion := suggestWord(word, candidates); suggestion != "" {
		return `did you mean "` + suggestion + `"?`
	}
	return ""
}
