package layout

import (
	"net/url"
	"path"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/asset"
	"punchboard/layout/preflight"
	"punchboard/layout/text"
)

// The fill is a translucent mid grey, so that light text over it and dark text under it both stay readable.
var (
	placeholderFill       = scene.Color{R: 112, G: 124, B: 145, A: 150}
	placeholderForeground = scene.Color{R: 45, G: 53, B: 70, A: 255}
)

// drawPlaceholder fills the layer's shape, and labels it with the missing image's name.
func (p *faceRenderer) drawPlaceholder(l *layer, drawCtx *drawContext, name string) []scene.Node {
	fill := placeholderFill
	if p.isInkSaverActive(drawCtx) {
		fill = fill.MultiplyAlpha(inkSaverImageOpacity)
	}
	p.addDrawRecord(l, drawCtx, drawRecord{kind: preflight.Placeholder}, drawCtx.box)
	return append([]scene.Node{scene.NewFilledShape(p.extendIntoBleed(p.buildLayerPath(l, drawCtx), drawCtx), fill)}, drawPlaceholderLabel(p.typesetter, drawCtx.box, name)...)
}

// DrawPlaceholder returns the placeholder for the missing image name, for use outside a piece.
func (e *Engine) DrawPlaceholder(box scene.Rect, name string) scene.Node {
	label := drawPlaceholderLabel(text.NewTypesetter(e.Fonts), box, name)
	return scene.NewTransformGroup(scene.Identity, append([]scene.Node{scene.NewFilledShape(box.Path(), placeholderFill)}, label...)...)
}

// drawPlaceholderLabel centres a pictogram and name in box. It omits a name that doesn't fit.
func drawPlaceholderLabel(typesetter *text.Typesetter, box scene.Rect, name string) (nodes []scene.Node) {
	minSide := min(box.W, box.H)
	content, iconSize := box.Inset(minSide*0.1), min(minSide*0.36, 14)
	paragraph := text.Paragraph{
		Runs: []text.Run{{Text: formatImageLabel(name), Color: placeholderForeground}},
		Size: min(max(minSide/9, 5*units.Point), 8*units.Point), Align: text.Center,
	}
	label, fits := typesetter.FitParagraph(paragraph, scene.Size{W: content.W, H: content.H - iconSize}, 3.5*units.Point)
	center := content.Center()
	iconTop := center.Y - iconSize/2
	if fits && len(label.Missing) == 0 {
		iconTop -= label.Height / 2
		nodes = label.Nodes(scene.Point{X: content.X, Y: iconTop + iconSize})
	}
	transform := scene.Scale(iconSize, iconSize).Then(scene.Translate(center.X-iconSize/2, iconTop))
	return append(nodes, &scene.Use{Symbol: placeholderIcon, Transform: transform})
}

// placeholderIcon is a framed landscape in the unit square.
var placeholderIcon = scene.NewSymbol(
	scene.NewStrokedShape(scene.RoundedRect(scene.Rect{X: 0.03, Y: 0.13, W: 0.94, H: 0.74}, 0.1), placeholderForeground, 0.05),
	scene.NewFilledShape(scene.Ellipse(scene.Rect{X: 0.65, Y: 0.25, W: 0.17, H: 0.17}), placeholderForeground),
	scene.NewFilledShape(scene.RoundedPolygon([]scene.Point{
		{X: 0.12, Y: 0.77}, {X: 0.37, Y: 0.36}, {X: 0.56, Y: 0.64}, {X: 0.68, Y: 0.52}, {X: 0.88, Y: 0.77},
	}, 0.015), placeholderForeground),
)

// formatImageLabel shortens name to fit a placeholder. A URL's query may hold an access token, so it is dropped.
func formatImageLabel(name string) string {
	const maxRuneCount = 32
	if link, err := url.Parse(name); asset.IsURL(name) {
		if name = "link"; err == nil {
			name = path.Base(link.Host + link.Path)
		}
	}
	if runes := []rune(name); len(runes) > maxRuneCount {
		return "…" + string(runes[len(runes)-maxRuneCount:])
	}
	return name
}

// recordMissingImage notes that the current piece uses reference, which matches no file.
func (p *faceRenderer) recordMissingImage(reference imageReference) {
	p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diag.Warnf(diag.CodeImageMissing, reference.location, "image not found"), missingImage: reference.name})
}

// ReportMissingImages adds one warning for all missing images. Call it once the pieces and the rulebook are laid out.
func (e *Engine) ReportMissingImages() {
	e.diagnostics.AddDiagnostics(e.Art.SummarizeMissing(diag.Warning, func(diag.PieceRef) bool { return true }))
}

// CheckMissingImages returns one error for all placeholders and fallbacks on pieces and in the rulebook, or nil if there are none.
// Call it after Pieces, for outputs that must have final art.
func (e *Engine) CheckMissingImages(pieces []*scene.Piece) *diag.Diagnostic {
	selected := map[diag.PieceRef]bool{}
	for _, piece := range pieces {
		selected[piece.Ref()] = true
	}
	return e.Art.SummarizeMissing(diag.Error, func(piece diag.PieceRef) bool { return selected[piece] })
}
