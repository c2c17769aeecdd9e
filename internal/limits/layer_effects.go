package limits

// Shadows, blurs and image fills of layers.
const (
	MaxBlurMM            = 50          // the blur of a layer or a shadow
	MaxShadowOffsetMM    = 100         // on each axis
	MaxShadows           = 8           // in one shadow or inner_shadow key
	MaxLayerEffectPixels = 12_000_000  // in one effect's bitmap; a larger one gets a lower resolution
	MaxFaceEffectPixels  = 100_000_000 // in all effects of one face
	MaxFillTiles         = 10_000      // in one tiled image fill
)
