package schema

import "slices"

const (
	lengthType    = Number | Text // a number, a length with a unit, or an interpolated string
	conditionType = Bool | Text
	paintType     = Text | Record | List
)

// Template describes one entry of [templates].
var Template = &Table{Name: "a template", Doc: "The design of one side of a piece.", Keys: slices.Concat([]Key{
	{Name: "extends", Type: Text, Doc: "Another template, whose settings and layers come first."},
	{Name: "layers", Type: List, RecordSchema: Layer, Doc: "What is drawn, from the bottom up."},
	{Name: "fill", Type: paintType, ElementType: Text | Record, RecordSchema: Paint, Doc: "The background: a colour, gradient, pattern or image, or a list of them."},
	{Name: "with", Type: Record, HasNamedEntries: true, Doc: "Names for the template's layers, with the values that they have unless a layer's `with` gives others."},
	{Name: "built_in_names", Type: Bool, Doc: "Gives the template the names that the built-in design works out from the columns, such as `title`, `paragraphs` and `tone`."},
	{Name: "size", Type: Text | Number | List, Doc: "The size of a template that is drawn as a diagram in the rulebook."},
	{Name: "stroke_width", Type: lengthType, Doc: "The width of lines that give none."},
	{Name: "cap", Type: Text, Enum: []string{"butt", "round", "square"}, Doc: "How lines end, where they don't say."},
	{Name: "view", Type: List, ElementType: lengthType, Doc: "The view of paths that give none."},
}, styleKeys)}

// Layer describes one entry of a template's layers.
var Layer = &Table{Name: "a layer", Doc: "One thing that a template draws. It has exactly one of the keys from `shape` to `area`."}

// LayerKinds are the keys of which a layer has exactly one.
var LayerKinds = []string{"shape", "path", "text", "icon", "image", "qr", "row", "column", "grid", "ring", "use", "piece", "area"}

// Layer is recursive, so a package-level initializer would be an initialization cycle.
func init() {
	Layer.Keys = slices.Concat(layerKindKeys, boxKeys, anyLayerKeys, detailKeys, textLayoutKeys, effectKeys, imageKeys, styleKeys)
}

var layerKindKeys = []Key{
	{Name: "shape", Type: Text, Doc: "Draws a shape that fills the box. `outline` follows the piece, the space or the parent shape.",
		Enum: []string{"rect", "circle", "ellipse", "hex", "pointy-hex", "triangle", "diamond", "polygon", "star", "line", "arrow", "outline"}},
	{Name: "path", Type: Text, Doc: "Draws SVG path data, in millimetres from the box's corner or in the units of `view`."},
	{Name: "text", Type: Text | Number, Doc: "Sets text, which wraps and shrinks to fit the box."},
	{Name: "icon", Type: Text, Doc: "Draws an icon, by name, as large as fits the box."},
	{Name: "image", Type: Text, Doc: "Draws a PNG, JPEG, WebP, GIF, TIFF or SVG file of the game's directory."},
	{Name: "qr", Type: Text, Doc: "Draws a QR code of the text."},
	{Name: "row", Type: List, RecordSchema: Layer, Doc: "Sets layers side by side."},
	{Name: "column", Type: List, RecordSchema: Layer, Doc: "Sets layers one below another."},
	{Name: "grid", Type: List, RecordSchema: Layer, Doc: "Sets layers in cells, in reading order or where their `at` says."},
	{Name: "ring", Type: List, RecordSchema: Layer, Doc: "Sets layers along the edges of the outline, clockwise from the top."},
	{Name: "use", Type: Text, Doc: "Draws another template in the box."},
	{Name: "piece", Type: Text, Doc: "Draws an image of a piece: \"component/id\", or \"component\" for its first item."},
	{Name: "area", Type: Text, Doc: "On a board: an expression that gives some of its spaces. Draws one outline around them."},
}

var boxKeys = []Key{
	{Name: "left", Type: lengthType, Doc: "From the parent's left edge."},
	{Name: "right", Type: lengthType, Doc: "From the parent's right edge."},
	{Name: "top", Type: lengthType, Doc: "From the parent's top edge."},
	{Name: "bottom", Type: lengthType, Doc: "From the parent's bottom edge."},
	{Name: "width", Type: lengthType, Doc: "The box's width."},
	{Name: "height", Type: lengthType, Doc: "The box's height."},
	{Name: "inset", Type: lengthType, Doc: "From every edge that has no distance of its own."},
	{Name: "padding", Type: lengthType | List, ElementType: lengthType, Doc: "Space between the box and its content: one length, or [vertical, horizontal]."},
}

var anyLayerKeys = []Key{
	{Name: "layers", Type: List, RecordSchema: Layer, Doc: "Layers drawn on this one, inside its box."},
	{Name: "name", Type: Text, Doc: "Lets a template that extends this one change the layer, with a layer of the same name."},
	{Name: "if", Type: conditionType, Doc: "An expression. The layer is drawn only where it holds."},
	{Name: "repeat", Type: lengthType | List, Doc: "A number or a list, or an expression that gives one. Each copy sees `it`, and `n` from 1."},
	{Name: "with", Type: Record, HasNamedEntries: true, Doc: "Names for this layer, the layers in it and the template that it uses."},
	{Name: "rotate", Type: lengthType, Doc: "Degrees clockwise about the middle of the box."},
	{Name: "flip", Type: Text, Enum: []string{"none", "horizontal", "vertical"}, Doc: "Mirrors the layer."},
	{Name: "opacity", Type: lengthType, Doc: "From 0 to 1, or a percentage."},
	{Name: "clip", Type: conditionType, Doc: "Hides whatever reaches outside the layer's shape."},
	{Name: "fill", Type: paintType, ElementType: Text | Record, RecordSchema: Paint, Doc: "A colour, gradient, pattern or image, or a list of them from the bottom up."},
	{Name: "stroke", Type: Text, Doc: "The colour of a line along the layer's shape."},
	{Name: "stroke_width", Type: lengthType, Doc: "The line's width: 0.3 by default."},
	{Name: "dash", Type: lengthType | List, ElementType: lengthType, Doc: "Lengths of dashes and gaps. With round caps, [0, 2] makes dots."},
	{Name: "cap", Type: Text, Enum: []string{"butt", "round", "square"}, Doc: "How lines end: round by default."},
	{Name: "radius", Type: lengthType, Doc: "Rounds the corners."},
	{Name: "decor", Type: conditionType, Doc: "Marks ornament, which may be faint, overlap and run off the piece without a finding."},
	{Name: "keep_ink", Type: conditionType, Doc: "Keeps the layer's colours under --ink-saver."},
	{Name: "grow", Type: lengthType, Doc: "In a row or column: this layer's share of the space that is left."},
	{Name: "at", Type: lengthType | List, ElementType: lengthType, Doc: "In a grid: [column, row], from 1. In a ring: the number of the edge or corner."},
}

var detailKeys = []Key{
	{Name: "sides", Type: lengthType, Doc: "Of a polygon; a star's points; the places in a ring on a round outline."},
	{Name: "inner", Type: lengthType, Doc: "A star's inner radius, as a share of its outer: 0.45 by default."},
	{Name: "from", Type: List, ElementType: lengthType, Doc: "Where a line or arrow starts: [x, y] in its box."},
	{Name: "to", Type: List, ElementType: lengthType, Doc: "Where a line or arrow ends: [x, y] in its box or, beside `at` in a grid, a cell."},
	{Name: "view", Type: List, ElementType: lengthType, Doc: "The [width, height] of a path's own units, which are stretched over the box."},
	{Name: "arrow", Type: Text, Enum: []string{"none", "start", "end", "both"}, Doc: "Puts arrowheads on a line or path."},
	{Name: "spread", Type: lengthType, Doc: "Moves an area's edge outward or, below 0, inward."},
	{Name: "rough", Type: lengthType, Doc: "How far an area's edge may wander, as a coast does."},
	{Name: "fit", Type: Text, Enum: []string{"contain", "cover", "stretch"}, Doc: "How an image fills its box: contain by default."},
	{Name: "fallback", Type: Text, Doc: "The image to draw while the `image` file is missing, or where its cell is blank."},
	{Name: "focus", Type: List, ElementType: lengthType, Doc: "The part of an image that cropping keeps: [\"50%\", \"0%\"] is the top."},
	{Name: "bleed", Type: lengthType, Doc: "How much bleed the image already has on each side."},
	{Name: "side", Type: Text, Enum: []string{"front", "back", "flat"}, Doc: "Which side of a piece to draw. `flat` shows a folding piece as printed."},
	{Name: "gap", Type: lengthType, Doc: "Between the layers of a row, column or grid."},
	{Name: "columns", Type: lengthType, Doc: "Of a grid."},
	{Name: "rows", Type: lengthType, Doc: "Of a grid."},
	{Name: "cells", Type: Text, Enum: []string{"rect", "square", "hex", "pointy-hex"}, Doc: "The shape of a grid's cells. Even columns of hexes sit lower, and even rows of pointy hexes further right."},
	{Name: "around", Type: Text, Enum: []string{"edges", "corners"}, Doc: "Where a ring's layers stand."},
	{Name: "upright", Type: conditionType, Doc: "Keeps a ring's layers upright, where they would turn with their edge."},
}

var fontKeys = []Key{
	{Name: "color", Type: Text, Doc: "Of text and icons."},
	{Name: "font", Type: Text, Doc: "A font family."},
	{Name: "font_size", Type: lengthType, Doc: "In points: 9 by default."},
	{Name: "min_font_size", Type: lengthType, Doc: "How far text may shrink, in points: 6 by default."},
	{Name: "bold", Type: conditionType, Doc: "Bold text."},
	{Name: "italic", Type: conditionType, Doc: "Italic text."},
	{Name: "uppercase", Type: conditionType, Doc: "Sets text in capitals."},
	{Name: "align", Type: Text, Enum: []string{"left", "center", "right", "justify"}, Doc: "Of text, and of the layers in a row or column."},
	{Name: "valign", Type: Text, Enum: []string{"top", "middle", "center", "bottom", "justify"}, Doc: "Of text, and of the layers in a row or column."},
	{Name: "line_height", Type: lengthType, Doc: "As a multiple of the font size: 1.2 by default."},
	{Name: "tracking", Type: lengthType, Doc: "Extra space between letters, as a share of the font size."},
	{Name: "halo", Type: Text, Doc: "The colour of a rim around text and icons, which lifts them off a busy background."},
	{Name: "halo_width", Type: lengthType, Doc: "The rim's width: 0.4 by default."},
}

// Paint describes a gradient, a pattern or an image fill.
var Paint = &Table{Name: "a gradient or pattern", Doc: "A gradient, a pattern or an image.", Keys: slices.Concat([]Key{
	{Name: "gradient", Type: List, ElementType: Text, Doc: "Colours that blend from top to bottom, or along `angle`."},
	{Name: "radial", Type: List, ElementType: Text, Doc: "Colours that blend from the middle outward."},
	{Name: "stops", Type: List, ElementType: lengthType, Doc: "Where each colour of a gradient stands, from 0 to 1."},
	{Name: "pattern", Type: Text, Doc: "A pattern, drawn in `color` over `background`.",
		Enum: []string{"stripes", "waves", "zigzag", "dots", "checks", "grid", "scales", "rays", "stains", "speckle", "grain"}},
	{Name: "color", Type: Text, Doc: "The pattern's colour."},
	{Name: "background", Type: Text, Doc: "The colour behind the pattern: none by default."},
	{Name: "size", Type: lengthType, Doc: "The pattern's step, or the size of its stains: 5 by default. For rays, the degrees from one to the next."},
	{Name: "weight", Type: lengthType, Doc: "How much of each step is inked, from 0 to 1."},
	{Name: "angle", Type: lengthType, Doc: "Turns it by so many degrees clockwise. A gradient runs down at 0, right to left at 90, up at 180, and left to right at 270."},
	{Name: "seed", Type: lengthType, Doc: "Any number or text. The same seed gives the same stains, speckle or grain."},
	{Name: "center", Type: List, ElementType: lengthType, Doc: "The middle of a radial gradient or of rays: [x, y] in the box."},
}, imageFillKeys)}
