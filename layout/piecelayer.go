package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/preflight"
)

// A pieceLayer draws the thumbnail of a piece.
type pieceLayer struct {
	item *attr[*components.Item]
	side *attr[string]
}

func (c *compiler) compilePieceLayer(n *tomltree.Node) *pieceLayer {
	return &pieceLayer{compileAttr(c, n.Get("piece"), c.FindItem), c.compileEnum(schema.Layer, n, "side")}
}

// An embeddedPiece is a piece drawn by a pieceLayer. Its layerCount is charged to each embedding face, because outputs render it
// again.
type embeddedPiece struct {
	*scene.Piece
	layerCount    int
	missingImages []pieceDiagnostic // the embedding face also shows these placeholders
}

func (pl *pieceLayer) resolveThumbnail(p *faceRenderer, s components.Scope) (thumbnail *Thumbnail, layerCount int) {
	item := pl.item.resolveOrDefault(p, s, nil)
	if item == nil {
		return nil, 0
	}
	if slices.Contains(p.itemStack, item) || len(p.itemStack) >= limits.MaxNestingDepth {
		p.diagnostics.AddDiagnostics(diag.Errorf(diag.CodeCircularReference, pl.item.node, "this piece layer draws its own piece recursively"))
		p.hasError = true
		return nil, 0
	}
	piece := p.embeddedPieces.Get(item, func() embeddedPiece {
		diagnostics, hashLength, previousLayerCount := p.pendingDiagnostics, len(p.inputHash), p.totalLayerCount // the item's diagnostics are reported by its own layout pass
		p.pendingDiagnostics = nil
		defer func() {
			p.pendingDiagnostics, p.inputHash, p.totalLayerCount = diagnostics, p.inputHash[:hashLength], previousLayerCount
		}()
		piece := p.renderPiece(item)
		return embeddedPiece{piece, p.totalLayerCount - previousLayerCount, slices.DeleteFunc(p.pendingDiagnostics, func(diagnostic pieceDiagnostic) bool {
			return diagnostic.missingImage == "" && !diagnostic.isBlankedCell
		})}
	})
	if piece.Piece == nil {
		return nil, 0
	}
	p.pendingDiagnostics = append(p.pendingDiagnostics, piece.missingImages...)
	thumbnail = p.GetThumbnail(piece.Piece, pl.side.resolveOrDefault(p, s, "front"))
	if thumbnail == nil {
		p.reportIfError(diag.Errorf(diag.CodeMissingFace, pl.item.node, "%s has no back to draw", piece.Ref()))
	}
	return thumbnail, piece.layerCount
}

func (pl *pieceLayer) isBlank(p *faceRenderer, s components.Scope) bool {
	thumbnail, _ := pl.resolveThumbnail(p, s)
	return thumbnail == nil
}

func (pl *pieceLayer) getAspect(p *faceRenderer, s components.Scope) (float64, bool) {
	thumbnail, _ := pl.resolveThumbnail(p, s)
	return thumbnail.Size.W / thumbnail.Size.H, true
}

func (pl *pieceLayer) drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	thumbnail, layerCount := pl.resolveThumbnail(p, drawCtx.scope)
	p.inputHash.writeDigest(thumbnail.inputDigest)
	p.cosmeticHash = chainHash(p.cosmeticHash, thumbnail.cosmeticHash)
	if !p.countReusedLayers(l, layerCount) || drawCtx.box.Empty() {
		return out
	}
	out = append(out, thumbnail.DrawInBox(drawCtx.box))
	p.addDrawRecord(l, drawCtx, drawRecord{kind: preflight.Image, nodes: out[len(out)-1:]}, drawCtx.box)
	return out
}
