package raster_test

import (
	"bytes"
	"testing"

	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

func TestCullingPreservesStrokesAtEdges(t *testing.T) {
	full, separate := scene.Page{Size: scene.Size{W: 100, H: 100}}, scene.Page{Size: scene.Size{W: 100, H: 100}}
	var builder scene.PathBuilder
	for y := -21.0; y < 140; y += 20 { // the second row's lines lie just off the page, and their strokes reach it
		for x := -30.0; x < 140; x += 12 {
			line := scene.Polyline(scene.Point{X: x, Y: y}, scene.Point{X: x + 8, Y: y})
			builder.AppendPath(line)
			separate.Nodes = append(separate.Nodes, scene.NewStrokedShape(line, scene.Black, 6))
		}
	}
	full.Nodes = []scene.Node{scene.NewStrokedShape(builder.Path(), scene.Black, 6)}
	if !bytes.Equal(drawPage(t, raster.New(), full, side).Pix, drawPage(t, raster.New(), separate, side).Pix) {
		t.Error("one path of many lines differs from those lines")
	}
}
