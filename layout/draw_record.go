package layout

import (
	"punchboard/components"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/layout/preflight"
)

const (
	shapeRecord = preflight.Shape
	textRecord  = preflight.Text
)

// A drawRecord describes nodes drawn on a face, for the preflight checks.
type drawRecord struct {
	kind    preflight.Kind
	layer   *layer
	nodes   []scene.Node
	toPiece scene.Matrix
	bounds  scene.Rect // in piece coordinates
	opacity float64
	clip    *geom.Region
	isDecor bool
	blend   scene.BlendMode

	color, halo  scene.Color // of text, an icon or a QR code
	isLargeText  bool
	isCurvedText bool
	item         *components.Item
	textLocation diag.Location     // source location of the longest span
	shrunkText   *scene.ShrunkText // nil unless the text is below its font_size
}

func (p *faceRenderer) addDrawRecord(l *layer, drawCtx *drawContext, m drawRecord, bounds scene.Rect) {
	m.layer, m.toPiece, m.bounds = l, drawCtx.toPiece, drawCtx.toPiece.MapRect(bounds)
	m.opacity, m.clip, m.isDecor = drawCtx.opacity, drawCtx.clip, drawCtx.style.isDecor
	p.drawRecords = append(p.drawRecords, m)
}

func (m *drawRecord) toRecord() preflight.Record {
	return preflight.Record{
		Kind: m.kind, Nodes: m.nodes, Transform: m.toPiece, Bounds: m.bounds, Opacity: m.opacity, Clip: m.clip, Blend: m.blend,
		Color: m.color, Halo: m.halo, IsDecor: m.isDecor, IsLargeText: m.isLargeText, IsCurvedText: m.isCurvedText,
	}
}

// recordStroke records the nodes of a stroke, unless it is too thin to be an occluder or a background.
func (p *faceRenderer) recordStroke(l *layer, drawCtx *drawContext, width float64, nodes []scene.Node) {
	const minWidth = 0.5
	if width >= minWidth {
		p.addDrawRecord(l, drawCtx, drawRecord{kind: shapeRecord, nodes: nodes}, scene.ComputeBounds(nodes))
	}
}
