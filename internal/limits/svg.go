package limits

// SVG filters. Lengths and areas are relative to a square on the longer side of the SVG's page.
const (
	MaxSVGFilterPrimitives = 200   // on one element
	MaxSVGFilterDepth      = 10    // filtered elements inside one another
	MaxSVGFilterRadius     = 2     // of a blur, morphology or displacement
	MaxSVGFilterKernel     = 625   // values in one convolution matrix
	MaxSVGFilterArea       = 25    // of one filter region, after cropping to what can reach the page
	MaxSVGFilterCost       = 1_000 // area of all primitives in one SVG, weighted by their time per pixel
)
