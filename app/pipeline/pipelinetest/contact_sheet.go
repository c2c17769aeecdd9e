package pipelinetest

import (
	"image"
	"testing"

	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// RenderContactSheet rasterizes the result of LayOutContactSheet.
func RenderContactSheet(t testing.TB, pieces []*scene.Piece, maxWidth, pixelsPerMM float64) *image.RGBA {
	t.Helper()
	sheet := LayOutContactSheet(pieces, maxWidth)
	dpi := pixelsPerMM * units.Inch
	img, err := raster.New().DrawPage(sheet, raster.ToPixels(sheet.Size.W, dpi), raster.ToPixels(sheet.Size.H, dpi), scene.White)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// LayOutContactSheet draws every distinct face of pieces, with its bleed, cut, folds and slots, in rows
// of at most maxWidth millimetres. A face that is wider than that is scaled down to fit.
func LayOutContactSheet(pieces []*scene.Piece, maxWidth float64) scene.Page {
	const gap = 1
	var sheet scene.Page
	cursor, drawn := scene.Point{X: gap, Y: gap}, map[*scene.Face]bool{nil: true}
	for _, piece := range pieces {
		for _, face := range []*scene.Face{piece.Front, piece.Back} {
			if drawn[face] {
				continue
			}
			drawn[face] = true
			page := drawFaceWithDieLines(piece, face)
			scale := min(1, maxWidth/page.Size.W)
			box := scene.Rect{X: cursor.X, Y: cursor.Y, W: page.Size.W * scale, H: page.Size.H * scale}
			if box.X > gap && box.X+box.W > maxWidth {
				box.X, box.Y = gap, sheet.Size.H
			}
			sheet.Nodes = append(sheet.Nodes, scene.NewTransformGroup(scene.FitRect(page.Size.Rect(), box), page.Nodes...))
			cursor = scene.Point{X: box.X + box.W + gap, Y: box.Y}
			sheet.Size = scene.Size{W: max(sheet.Size.W, cursor.X), H: max(sheet.Size.H, box.Y+box.H+gap)}
		}
	}
	return sheet
}

func drawFaceWithDieLines(piece *scene.Piece, face *scene.Face) scene.Page {
	const bleed = 2
	dashes := map[scene.LineKind][]float64{scene.MountainFold: {2, 1}, scene.ValleyFold: {0.5, 1}}
	strokePath := func(path *scene.Path, dashes []float64) scene.Node {
		if face != piece.Front {
			path = path.Transform(piece.Mirror())
		}
		return &scene.Shape{Path: path, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.Color{R: 255, B: 255, A: 255}), Width: 0.2, Dashes: dashes}}
	}
	overlay := []scene.Node{strokePath(piece.DieLine(), nil)}
	for _, line := range piece.Lines {
		overlay = append(overlay, strokePath(line.Path, dashes[line.Kind]))
	}
	page := face.ToPage(piece.Size, bleed)
	page.Nodes = []scene.Node{scene.NewClipGroup(scene.RoundedRect(page.Size.Rect(), 0), page.Nodes...), scene.NewTransformGroup(scene.Translate(bleed, bleed), overlay...)}
	return page
}
