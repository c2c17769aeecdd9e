package pdf_test

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

// Inkscape scales gradients about a distant origin, which can overflow in Cairo and abort the page.
func TestCairoDrawsAStretchedGradient(t *testing.T) {
	centre := scene.Point{X: 21.5, Y: 30.4}
	page := rendertest.NewPage(&scene.Shape{
		Path: scene.Ellipse(scene.Rect{X: 2, Y: 2, W: 36, H: 36}),
		Fill: scene.Paint{Gradient: &scene.Gradient{
			IsRadial: true, From: centre, To: centre, Radius: 19,
			Stops:     []scene.Stop{{Color: scene.White}, {Offset: 1, Color: scene.Black}},
			Transform: scene.Matrix{B: -1.25, C: 47.3, E: -1418, F: 57.4},
		}},
	})
	path := saveDocument(t, newTestDocument(page))
	actual, err := png.Decode(bytes.NewReader(pdftest.RunProgram(t, "pdftocairo", "-png", "-singlefile", "-r", fmt.Sprint(dpi), path, "-")))
	if err != nil {
		t.Fatal(err)
	}
	rendertest.AssertMatch(t, actual, rasterizePage(t, page, dpi))
}
