package scene

import "punchboard/internal/diag"

// A ShrunkText is a text that is set smaller than its font_size. Sizes are in millimetres.
type ShrunkText struct {
	Source             string        // the layer's text, such as "{name}"
	Location           diag.Location // of the layer; nil in a built-in design
	Bounds             Rect          // on its face
	DeclaredSize, Size float64
	Group              string // its font_size_group, or ""
	IsLimitedByGroup   bool   // it would fit at a larger size
}
