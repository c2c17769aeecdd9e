package server

import (
	"slices"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// The colours of guides, which the page's legend repeats.
var (
	cutColor   = scene.Color{R: 0xe5, G: 0x1e, B: 0x6b, A: 255}
	safeColor  = scene.Color{R: 0x00, G: 0x8c, B: 0xe6, A: 255}
	foldColor  = scene.Color{R: 0x0a, G: 0x9a, B: 0x4a, A: 255}
	bleedColor = scene.Color{R: 0x8a, G: 0x8a, B: 0x8a, A: 255}
)

// drawFace draws a side clipped to its die line or, if guides is true, with bleed and guide lines.
func (s *buildView) drawFace(piece *scene.Piece, back, guides bool) *scene.Page {
	face, mirror := piece.Front, scene.Identity
	if back {
		face, mirror = piece.Back, piece.Mirror()
	}
	width := max(piece.Size.W, piece.Size.H, 75) / 280
	line := func(path *scene.Path, color scene.Color, width float64, dashes ...float64) scene.Node {
		return &scene.Shape{Path: path, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(color), Width: width, Join: scene.RoundJoin, Dashes: dashes}}
	}
	guide := func(path *scene.Path, color scene.Color, dashes ...float64) []scene.Node {
		return []scene.Node{line(path, scene.White.MultiplyAlpha(0.8), 2*width), line(path, color, width, dashes...)}
	}
	cut := piece.DieLine().Transform(mirror)
	visibleOutline, margin := cut, 0.0
	if guides {
		margin = s.Settings.FaceBleed()
		if withBleed, err := geom.Offset(piece.Outline.Transform(mirror), margin); err == nil {
			visibleOutline = withBleed
		}
	}
	nodes := []scene.Node{scene.NewFilledShape(visibleOutline, scene.White), scene.NewClipGroup(visibleOutline, face.Nodes...)}
	if guides {
		var bleed scene.PathBuilder
		bleed.AppendPath(visibleOutline)
		bleed.AppendPath(cut)
		dimmingMask := &scene.Shape{Path: bleed.Path(), EvenOdd: true, Fill: scene.NewSolidPaint(scene.White.MultiplyAlpha(0.45))}
		safe, _ := geom.Offset(piece.Outline.Transform(mirror), -piece.Safe) // empty after an error, which omits the guide
		nodes = slices.Concat(nodes, []scene.Node{dimmingMask, line(visibleOutline, bleedColor, width)},
			guide(safe, safeColor, 4*width, 3*width), guide(cut, cutColor))
	} else {
		nodes = append(nodes, scene.NewClipGroup(cut, line(cut, scene.Black.MultiplyAlpha(0.25), width)))
	}
	for _, inner := range piece.Lines {
		switch path := inner.Path.Transform(mirror); {
		case !guides:
			nodes = append(nodes, line(path, scene.Black.MultiplyAlpha(0.3), width/2))
		case inner.Kind == scene.Slot:
			nodes = append(nodes, guide(path, cutColor)...)
		default:
			nodes = append(nodes, guide(path, foldColor, 7*width, 3*width)...)
		}
	}
	page := (&scene.Face{Nodes: nodes}).ToPage(piece.Size, margin)
	return &page
}
