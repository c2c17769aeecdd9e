package layout

import (
	"math"
	"slices"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// StampPieces returns copies of pieces with label on each front, at the lowest position inside the cut. A piece too small for
// label is returned unchanged.
func (e *Engine) StampPieces(pieces []*scene.Piece, label string) []*scene.Piece {
	p := e.newFaceRenderer()
	block := p.typesetter.LayoutParagraph(text.Paragraph{Runs: []text.Run{{Text: label, Color: scene.Black}}, Size: 4 * units.Point}, math.Inf(1))
	glyphNodes, inkBounds := block.Nodes(scene.Point{}), block.Ink()
	stamp := scene.NewSymbol(append(p.appendHalo(nil, glyphNodes, scene.White, 0.2), glyphNodes...)...)
	stamped := slices.Clone(pieces)
	for i, piece := range pieces {
		cut, margin := geom.NewRegion(piece.Outline, nil), piece.Safe/2.5
		for y := piece.Size.H - margin - inkBounds.H - toleranceMM; y > piece.Size.H/2; y -= 0.25 {
			if box := (scene.Rect{X: (piece.Size.W - inkBounds.W) / 2, Y: y, W: inkBounds.W, H: inkBounds.H}); cut.ContainsRect(box, margin) {
				stampedPiece, front := *piece, *piece.Front
				front.Nodes = append(slices.Clip(front.Nodes), &scene.Use{Symbol: stamp, Transform: scene.Translate(box.X-inkBounds.X, box.Y-inkBounds.Y)})
				stampedPiece.Front, stamped[i] = &front, &stampedPiece
				break
			}
		}
	}
	return stamped
}
