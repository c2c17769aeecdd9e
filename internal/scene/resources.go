package scene

import "image"

// GlyphID numbers a glyph in its font file.
type GlyphID uint16

// A Font is one face, or one instance of a variable font. There is one *Font for each.
type Font struct {
	Name string // its PostScript name
	Glyphs
}

// Glyphs is what writers need of a font. It is safe for concurrent use.
type Glyphs interface {
	// Outline is the glyph at a size of 1, with y down and the origin on the baseline.
	// It is never nil, and always the same pointer.
	Outline(GlyphID) *Path
	// Advance is the glyph's own width at a size of 1.
	Advance(GlyphID) float64
	// Extent is the font's ascent and descent at a size of 1, both positive.
	Extent() (ascent, descent float64)
}

// A Bitmap is an upright sRGB image, decoded lazily. There is one Bitmap per file. It is comparable, and safe for concurrent
// use.
type Bitmap interface {
	// Size is in pixels.
	Size() (width, height int)
	// Digest returns a hash of the image's content.
	Digest() [32]byte
	// IsLossy reports whether the source format was lossy, so that JPEG output is acceptable.
	IsLossy() bool
	// DecodePixels returns the image at width × height, with premultiplied alpha. The result must not be modified.
	DecodePixels(width, height int) (*image.RGBA, error)
	// JPEG is the file itself where any JPEG reader would show it as Pixels does, and otherwise nil.
	JPEG() ([]byte, error)
}

// A DerivedBitmap is computed from other nodes. Its inputs identify it independently of rounding and of file encodings.
type DerivedBitmap interface {
	Bitmap
	// Inputs returns the source nodes, and a description of the computation.
	Inputs() (nodes []Node, parameters string)
}
