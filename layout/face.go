package layout

import (
	"crypto/sha256"
	"slices"

	"punchboard/components"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// renderFace draws one side of a piece with drawContent and runs the preflight checks on it.
func (p *faceRenderer) renderFace(s *surface, scope components.Scope, drawContent func(drawCtx *drawContext) []scene.Node) *scene.Face {
	outer := p.faceState
	p.faceState = faceState{surface: s, drawRecords: outer.drawRecords[len(outer.drawRecords):], inputHash: outer.inputHash[len(outer.inputHash):]}
	p.inputHash.writeDigest(p.digest)
	p.inputHash.writeDigest(s.digest)
	nodes := drawContent(&drawContext{box: s.box, outline: s.outline, toPiece: s.toPiece, scope: scope, style: defaultStyle, opacity: 1})
	if s.toPiece != scene.Identity {
		nodes = []scene.Node{scene.NewTransformGroup(s.toPiece, nodes...)}
	}
	nodes = s.addPaper(nodes)
	if outer.surface == nil { // not a face inside another
		p.shadows.ForgetNodes()
	}
	face := &scene.Face{Nodes: nodes, InputHash: sha256.Sum256(p.inputHash), CosmeticHash: p.cosmeticHash, ShrunkTexts: p.listShrunkTexts()}
	if !p.hasError && p.sizeGroups.measured == nil { // the measuring pass discards diagnostics
		p.checkFace(face)
	}
	p.layerCount.Add(p.computeLayerCost())
	p.totalLayerCount += min(p.drawnLayerCount, limits.MaxFaceLayers+1)
	if len(outer.drawRecords) == 0 {
		outer.drawRecords = p.drawRecords[:0] // reuse the capacity for the next face
	}
	p.faceState = outer
	p.inputHash.writeDigest(face.InputHash)
	p.cosmeticHash = chainHash(p.cosmeticHash, face.CosmeticHash)
	return face
}

// renderTemplateFace draws t over all of s. If t is nil, the face is empty.
func (p *faceRenderer) renderTemplateFace(s *surface, t *template, scope components.Scope) *scene.Face {
	return p.renderFace(s, scope, func(drawCtx *drawContext) []scene.Node { return p.drawRootTemplate(t, drawCtx, nil) })
}

// drawRootTemplate draws t, caching each run of item-independent layers as a shared symbol.
func (p *faceRenderer) drawRootTemplate(t *template, outer *drawContext, out []scene.Node) []scene.Node {
	if t == nil {
		return out
	}
	drawCtx := p.enterTemplate(t, *outer)
	for remaining := t.layers; len(remaining) > 0; {
		staticCount := slices.IndexFunc(remaining, func(l *layer) bool { return !l.dependencies.isEmpty() })
		if staticCount < 0 {
			staticCount = len(remaining)
		}
		if staticCount == 0 {
			out, remaining = p.drawLayers(remaining[:1], &drawCtx, out), remaining[1:]
		} else {
			out, remaining = p.drawSharedLayers(remaining[:staticCount], &drawCtx, out), remaining[staticCount:]
		}
	}
	return out
}

type sharedKey struct {
	firstLayer *layer
	surface    *surface
	style      style
}

type sharedDrawing struct {
	faceState
	nodes       []scene.Node
	diagnostics []pieceDiagnostic
	digest      [32]byte
}

func (p *faceRenderer) drawSharedLayers(layers []*layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	if p.isTracing() {
		return p.drawLayers(layers, drawCtx, out)
	}
	shared := p.sharedDrawings.Get(sharedKey{layers[0], p.surface, drawCtx.style}, func() *sharedDrawing {
		outer, diagnostics := p.faceState, p.pendingDiagnostics
		p.faceState, p.pendingDiagnostics = faceState{surface: outer.surface}, nil
		d := &sharedDrawing{nodes: p.drawLayers(layers, drawCtx, nil)}
		if len(d.nodes) > 1 {
			d.nodes = []scene.Node{&scene.Use{Symbol: scene.NewSymbol(d.nodes...), Transform: scene.Identity}}
		}
		d.faceState, d.diagnostics, d.digest = p.faceState, p.pendingDiagnostics, sha256.Sum256(p.inputHash)
		p.faceState, p.pendingDiagnostics = outer, diagnostics
		p.layerCount.Add(d.computeLayerCost())
		return d
	})
	if shared.drawnLayerCount > limits.MaxFaceLayers { // shared.diagnostics already has the limit error
		p.drawnLayerCount = shared.drawnLayerCount
	} else {
		p.countReusedLayers(layers[0], shared.drawnLayerCount)
	}
	p.drawRecords, p.pendingDiagnostics = append(p.drawRecords, shared.drawRecords...), append(p.pendingDiagnostics, shared.diagnostics...)
	p.hasError = p.hasError || shared.hasError
	p.inputHash.writeDigest(shared.digest)
	p.cosmeticHash = chainHash(p.cosmeticHash, shared.cosmeticHash)
	return append(out, shared.nodes...)
}
