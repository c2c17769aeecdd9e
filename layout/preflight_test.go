package layout_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// createGameWithImages returns a one-card game with the uniform images that layers may name. frame.png has a transparent window.
func createGameWithImages(t *testing.T, layers string) pipelinetest.Files {
	t.Helper()
	files := pipelinetest.NewGame(formatCardGame(layers))
	addImage := func(name string, encode func(io.Writer, image.Image) error, fill color.Color, window image.Rectangle) {
		if !strings.Contains(layers, name) {
			return
		}
		img := image.NewNRGBA(image.Rect(0, 0, 402, 536))
		draw.Draw(img, img.Rect, image.NewUniform(fill), image.Point{}, draw.Src)
		draw.Draw(img, window, image.Transparent, image.Point{}, draw.Src)
		var file bytes.Buffer
		if err := encode(&file, img); err != nil {
			t.Fatal(err)
		}
		files[name] = file.String()
	}
	addImage("black.jpg", func(w io.Writer, img image.Image) error { return jpeg.Encode(w, img, nil) }, color.Black, image.Rectangle{})
	addImage("white.png", png.Encode, color.White, image.Rectangle{})
	addImage("half.png", png.Encode, color.NRGBA{A: 128}, image.Rectangle{})
	addImage("frame.png", png.Encode, color.Black, image.Rect(20, 20, 382, 516))
	files["half.svg"] = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 80"><rect width="60" height="80" opacity=".5"/></svg>`
	return files
}

// assertCenterHasContrast fails unless the middle 16 mm square of the first face has both dark and light pixels.
func assertCenterHasContrast(t *testing.T, files pipelinetest.Files) {
	t.Helper()
	face, minRed, maxRed := renderFirstFront(t, files), uint8(255), uint8(0)
	for y := 32.0; y < 48; y += 0.1 {
		for x := 22.0; x < 38; x += 0.1 {
			minRed, maxRed = min(minRed, face.GetColorAt(x, y).R), max(maxRed, face.GetColorAt(x, y).R)
		}
	}
	if minRed > 64 || maxRed < 192 {
		t.Errorf("the red channel ranges from %d to %d, expected dark marks on a light background", minRed, maxRed)
	}
}

func TestPrintChecksCoverEveryKindOfLayer(t *testing.T) {
	const text, code = `{ text = "Some words", inset = 9, valign = "middle" }`, `{ qr = "abc", width = 20 }`
	for layers, expected := range map[string]string{
		text + `, { image = "black.jpg" }`:                                          "a later layer covers some of this text",
		text + `, { image = "white.png" }`:                                          "a later layer covers some of this text",
		text + `, { shape = "line", stroke = "red", stroke_width = 8, height = 8 }`: "a later layer covers some of this text",
		text + `, { shape = "outline", stroke = "red", stroke_width = 40 }`:         "a later layer covers some of this text",
		text + `, { image = "frame.png" }`:                                          "",
		text + `, { shape = "outline", stroke = "red", stroke_width = 6 }`:          "",
		`{ image = "black.jpg", layers = [` + text + `] }`:                          "this text has too little contrast",
		`{ icon = "hearts", width = 9 }, { shape = "rect", fill = "red" }`:          "a later layer covers much of this icon",
		`{ icon = "hearts", width = 9, color = "white" }`:                           "this icon has too little contrast",
		`{ text = ":hearts:", inset = 9, color = "white" }`:                         "this icon has too little contrast",
		`{ icon = "hearts", width = 9, left = 70 }`:                                 "this icon is entirely outside the piece",
		code + `, { shape = "rect", fill = "red" }`:                                 "a later layer covers some of this QR code",
		`{ shape = "rect", fill = "black" }, ` + code:                               "",
		`{ qr = "abc", width = 20, color = "yellow" }`:                              "this QR code has too little contrast",
		`{ qr = "abc", width = 20, fill = "navy" }`:                                 "this QR code has too little contrast",
		`{ qr = "abc", width = 20, left = 50 }`:                                     "this QR code runs off the piece",
		`{ image = "white.png", width = 20, left = 100 }`:                           "this image is entirely outside the piece",
	} {
		t.Run(layers, func(t *testing.T) {
			actual := pipelinetest.CheckGame(t, createGameWithImages(t, layers).FS(), pipeline.Options{}).Diagnostics.All()
			if expected == "" && len(actual) > 0 || expected != "" && (len(actual) != 1 || !strings.Contains(actual[0].Error(), "warning: "+expected)) {
				t.Errorf("diagnostics are %v, expected %q", actual, expected)
			}
			if expected == "" {
				assertCenterHasContrast(t, createGameWithImages(t, layers))
			}
		})
	}
}

func TestMirroredBleedOfTranslucentImageStaysOutsideTheCut(t *testing.T) {
	for _, name := range []string{"half.png", "half.svg"} {
		face := renderFirstFront(t, createGameWithImages(t, `{ image = "`+name+`", fit = "stretch" }`))
		expected := face.GetColorAt(30, 40)
		for _, point := range [][2]float64{{0.05, 40}, {59.95, 40}, {30, 0.05}, {30, 79.95}, {0.05, 0.05}, {-1, 40}} {
			if actual := face.GetColorAt(point[0], point[1]); actual != expected {
				t.Errorf("%s: colour at %v is %v, expected %v", name, point, actual, expected)
			}
		}
	}
}
