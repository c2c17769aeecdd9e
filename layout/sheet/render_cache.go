package sheet

import (
	"cmp"
	"sync"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A renderCache holds the symbols and paths shared by a plan's pages. It is safe for concurrent use.
type renderCache struct {
	symbols map[*scene.Face]func() *scene.Symbol // for the faces that are placed more than once
	labels  *labeller

	offsetPaths cache.Once[offsetKey, func() (*scene.Path, error)]
}

type offsetKey struct {
	outline *scene.Path
	bleed   float64
}

func newRenderCache(p *Plan) *renderCache {
	a := &renderCache{symbols: map[*scene.Face]func() *scene.Symbol{}, labels: newLabeller(p.options)}
	seen := map[*scene.Face]bool{}
	for _, s := range p.Sheets {
		for _, placement := range s.Placements {
			for _, face := range [...]*scene.Face{placement.Piece.Front, placement.Piece.Back} {
				if face != nil && seen[face] && a.symbols[face] == nil {
					a.symbols[face] = sync.OnceValue(func() *scene.Symbol { return scene.NewSymbol(face.Nodes...) })
				}
				seen[face] = true
			}
		}
	}
	return a
}

// drawFace draws one side of piece. Curved and custom outlines are clipped exactly, since their hulls are too coarse.
func (a *renderCache) drawFace(piece *scene.Piece, face *scene.Face, bleed float64, side scene.Matrix) []scene.Node {
	if face == nil || len(face.Nodes) == 0 {
		return nil
	}
	nodes := face.Nodes
	if symbol := a.symbols[face]; symbol != nil {
		nodes = []scene.Node{&scene.Use{Symbol: symbol(), Transform: scene.Identity, Color: scene.Black}}
	}
	switch {
	case piece.OutlineKind == scene.Circle && piece.Size.W == piece.Size.H:
		return []scene.Node{scene.NewClipGroup(scene.Ellipse(piece.Size.Rect().Inset(-bleed)), nodes...)}
	case piece.OutlineKind == scene.Circle || piece.OutlineKind == scene.Custom:
		outline, _ := a.offsetOutline(piece.Outline, bleed) // checkOutlines has ruled out an error
		return []scene.Node{scene.NewClipGroup(outline.Transform(side), nodes...)}
	}
	return nodes
}

func (a *renderCache) offsetOutline(outline *scene.Path, bleed float64) (*scene.Path, error) {
	if bleed == 0 {
		return outline, nil
	}
	return a.offsetPaths.Get(offsetKey{outline, bleed}, func() func() (*scene.Path, error) {
		return sync.OnceValues(func() (*scene.Path, error) { return geom.Offset(outline, bleed) })
	})()
}

// checkOutlines runs the path operations that pages and cuts need, which are drawn too late to report an error.
func (p *Plan) checkOutlines() *diag.Diagnostic {
	for _, sheet := range p.Sheets {
		for _, placement := range sheet.Placements {
			piece := placement.Piece
			var frontErr, backErr, cutErr error
			if piece.OutlineKind == scene.Custom || piece.OutlineKind == scene.Circle && piece.Size.W != piece.Size.H {
				if _, frontErr = p.renderer.offsetOutline(piece.Outline, p.computeSheetBleed(&sheet, piece, false)); piece.Back != nil {
					_, backErr = p.renderer.offsetOutline(piece.Outline, p.computeSheetBleed(&sheet, piece, true))
				}
			}
			if placement.part != nil {
				_, cutErr = geom.Intersection(piece.DieLine(), placement.Window.Path())
			}
			if err := cmp.Or(frontErr, backErr, cutErr); err != nil {
				return diag.Errorf(diag.CodeGeometryFailed, piece.Location, "can't place this piece on a sheet: %v", err).WithPiece(piece.Ref())
			}
		}
	}
	return nil
}
