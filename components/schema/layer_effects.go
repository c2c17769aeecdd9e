package schema

import "slices"

const shadowType = conditionType | Record | List

var effectKeys = []Key{
	{Name: "shadow", Type: shadowType, ElementType: Record, RecordSchema: Shadow, Doc: "A shadow under whatever the layer draws, or a list of them. `true` gives a soft one, 0.5 below."},
	{Name: "inner_shadow", Type: shadowType, ElementType: Record, RecordSchema: Shadow, Doc: "A shadow inside the layer's edges, or a list of them."},
	{Name: "blur", Type: lengthType, Doc: "Blurs the layer: how far each edge fades, to either side."},
	{Name: "blend", Type: Text, Doc: "How the layer's colours mix with those below it.", Enum: []string{
		"normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn",
		"hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity",
	}},
	{Name: "mask", Type: Text | Record, RecordSchema: Paint, Doc: "An image, gradient or pattern. The layer shows where that is opaque or, if it has no transparency, where it is white."},
	{Name: "text_fill", Type: paintType, ElementType: Text | Record, RecordSchema: Paint, Doc: "Paints a text's letters with a gradient, pattern or image."},
	{Name: "slice", Type: lengthType | List, ElementType: lengthType, Doc: "The border of an image that keeps its size while the middle stretches: one length, [vertical, horizontal] or [top, right, bottom, left]."},
}

// imageKeys apply to image layers and to image fills.
var imageKeys = []Key{
	{Name: "zoom", Type: lengthType, Doc: "Enlarges an image about its `focus`: 1 by default."},
	{Name: "tint", Type: Text, Doc: "A colour that an image's whites become. Its blacks stay black."},
	{Name: "grayscale", Type: conditionType | Number, Doc: "Removes an image's colour, before any `tint`: `true`, or a share from 0 to 1."},
}

var imageFillKeys = slices.Concat([]Key{
	{Name: "image", Type: Text, Doc: "An image file, drawn over `background`."},
	{Name: "tile", Type: lengthType, Doc: "Repeats the image, with each copy so wide."},
	{Name: "fit", Type: Text, Enum: []string{"contain", "cover", "stretch"}, Doc: "How an image without `tile` fills the shape: cover by default."},
	{Name: "focus", Type: List, ElementType: lengthType, Doc: "The part of the image that cropping keeps."},
}, imageKeys)

// Shadow describes a shadow or an inner shadow.
var Shadow = &Table{Name: "a shadow", Doc: "A shadow or, with a light colour, a glow.", Keys: []Key{
	{Name: "x", Type: lengthType, Doc: "How far it falls to the right: 0 by default."},
	{Name: "y", Type: lengthType, Doc: "How far it falls downward: 0 by default."},
	{Name: "blur", Type: lengthType, Doc: "How far its edge fades, to either side: 1 by default. 0 gives a sharp shadow."},
	{Name: "color", Type: Text, Doc: "Its colour: \"black 50%\" by default. A blank cell gives no shadow."},
}}
