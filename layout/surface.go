package layout

import (
	"crypto/sha256"
	"fmt"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// toleranceMM is the distance below which two positions are indistinguishable in print.
const toleranceMM = 0.05

// A surface is the drawing geometry of one flat side.
type surface struct {
	box               scene.Rect // reference box for template coordinates
	outline           outlineShape
	toPiece           scene.Matrix
	cut               *geom.Region
	vendorCut         *geom.Region     // nil unless a vendor's die is smaller than cut
	obstacles         []scene.Obstacle // of a vendor's product
	bleed, safeMargin float64
	digest            [32]byte // hash of the declared geometry, written to inputHash
	outputDigest      [32]byte // hash of the output-dependent geometry, including bleed
}

// newSurface returns a surface whose cut is outline.
func newSurface(box scene.Rect, outline outlineShape, bleed, safeMargin float64) *surface {
	return newSurfaceWithCut(box, outline, outline.buildPath(box, 0), scene.Identity, bleed, safeMargin)
}

// newSurfaceWithCut returns a surface whose cut, in piece coordinates, may be larger than outline.
func newSurfaceWithCut(box scene.Rect, outline outlineShape, cut *scene.Path, toPiece scene.Matrix, bleed, safeMargin float64) *surface {
	outline.isPieceOutline = true
	s := &surface{box: box, outline: outline, toPiece: toPiece, cut: geom.NewRegion(cut, nil), bleed: bleed, safeMargin: safeMargin}
	s.digest = sha256.Sum256(fmt.Appendf(nil, "%.2f %.1f", box, cut.Bounds()))
	s.outputDigest = sha256.Sum256(fmt.Appendf(nil, "%v %v %v", s.cut.Rings, outline.corners, bleed))
	return s
}
