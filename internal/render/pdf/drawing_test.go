package pdf_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/raster"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

// dpi makes a sample page a whole number of pixels.
const dpi = 254

func rasterizePage(t *testing.T, page scene.Page, dpi float64) image.Image {
	t.Helper()
	img, err := raster.New().DrawPage(page, raster.ToPixels(page.Size.W, dpi), raster.ToPixels(page.Size.H, dpi), scene.White)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// renderWithPoppler draws all the pages of a file in one run.
func renderWithPoppler(t *testing.T, path string) (pages []image.Image) {
	t.Helper()
	dir := t.TempDir()
	pdftest.RunProgram(t, "pdftoppm", "-png", "-r", fmt.Sprint(dpi), path, filepath.Join(dir, "page"))
	files, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		img, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, img)
	}
	return pages
}

func listSamplePages() (pages []scene.Page) {
	for _, sample := range rendertest.ListSamples() {
		pages = append(pages, sample.Page)
	}
	return pages
}

func TestEachFeatureMatchesRasterizer(t *testing.T) {
	path := saveDocument(t, newTestDocument(listSamplePages()...))
	reader, byPoppler := pdftest.Open(t, path), renderWithPoppler(t, path)
	for i, sample := range rendertest.ListSamples() {
		t.Run(sample.Name+"/PDFium", func(t *testing.T) {
			resolution := float64(dpi)
			if sample.Name == "far-outside" {
				resolution /= 4 // PDFium misplaces points that are tens of thousands of pixels away
			}
			rendertest.AssertMatch(t, reader.RenderPage(i, resolution), rasterizePage(t, sample.Page, resolution))
		})
		t.Run(sample.Name+"/Poppler", func(t *testing.T) { rendertest.AssertMatch(t, byPoppler[i], rasterizePage(t, sample.Page, dpi)) })
	}
}

func TestRandomScenesMatchRasterizer(t *testing.T) {
	pages := newRandomPages(16)
	reader := pdftest.Open(t, saveDocument(t, newTestDocument(pages...)))
	for seed, page := range pages {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rendertest.AssertMatch(t, reader.RenderPage(seed, dpi), rasterizePage(t, page, dpi))
		})
	}
}

func TestASymbolIsStoredOnceForAllColoursAndPages(t *testing.T) {
	symbol := scene.NewSymbol(
		newFilledRect(scene.Rect{W: 40, H: 20}, scene.Color{G: 200, A: 255}),
		&scene.Shape{Path: scene.Ellipse(scene.Rect{W: 40, H: 40}), Fill: scene.Paint{IsCurrentColor: true}})
	var pages []scene.Page
	for i := range 4 {
		use := &scene.Use{Symbol: symbol, Transform: scene.Identity, Color: scene.Color{R: uint8(80 * i), B: 90, A: 255}}
		pages = append(pages, rendertest.NewPage(use))
	}
	path := saveDocument(t, newTestDocument(pages...))
	if forms := strings.Count(dumpObjects(t, path), "/Subtype /Form"); forms != 1 {
		t.Errorf("%d forms, expected1", forms)
	}
	reader := pdftest.Open(t, path)
	for i, page := range pages {
		rendertest.AssertMatch(t, reader.RenderPage(i, dpi), rasterizePage(t, page, dpi))
	}
}

func newJPEGBitmap(t testing.TB, width, height int) *rendertest.Bitmap {
	bitmap := rendertest.NewBitmap(width, height, true)
	var file bytes.Buffer
	if err := jpeg.Encode(&file, bitmap.Image, nil); err != nil {
		t.Fatal(err)
	}
	bitmap.Lossy, bitmap.File = true, file.Bytes()
	return bitmap
}

func TestImageIsStoredOnceAtPrintResolution(t *testing.T) {
	fitting, huge, drawing := newJPEGBitmap(t, 360, 360), newJPEGBitmap(t, 1200, 600), rendertest.NewBitmap(1000, 1000, false)
	transform := func(b scene.Bitmap, w, h float64) scene.Node {
		return &scene.Image{Bitmap: b, Rect: scene.Rect{W: w, H: h}}
	}
	symbol := scene.NewSymbol(scene.NewTransformGroup(scene.Scale(0.5, 0.5), transform(huge, 25.39, 12)))
	use := func(k float64) scene.Node { return &scene.Use{Symbol: symbol, Transform: scene.Scale(k, k)} }
	d := newTestDocument(
		rendertest.NewPage(transform(fitting, 25.4, 25.4), use(1), transform(drawing, 12.69, 12.69)),
		rendertest.NewPage(transform(fitting, 5, 5), use(2)))
	path := saveDocument(t, d)
	all := dumpObjects(t, path)
	if images := strings.Count(all, "/Subtype /Image"); images != 4 {
		t.Errorf("%d images, expected three and a soft mask", images)
	}
	assertContainsAll(t, strings.Join(strings.Fields(string(pdftest.RunProgram(t, "pdfimages", "-list", path))), " "),
		"image 360 360 rgb 3 8 jpeg", "image 300 142 rgb 3 8 jpeg", "image 150 150 rgb 3 8 image", "smask 150 150")
	if !bytes.Contains(encodeDocument(t, d), fitting.File) {
		t.Error("a JPEG of the right size was not passed through")
	}
}

func TestDegenerateArtIsStillAValidFile(t *testing.T) {
	square := scene.Rect{X: 5, Y: 5, W: 30, H: 30}
	red, empty := scene.Color{R: 255, A: 255}, new(scene.PathBuilder).Path()
	stops := []scene.Stop{{Color: scene.White}, {Color: red}, {Offset: 1, Color: red}}
	page := rendertest.NewPage(
		&scene.Shape{Path: square.Path(), Fill: scene.Paint{Gradient: &scene.Gradient{Stops: stops, Transform: scene.Identity}}},
		&scene.Shape{Path: square.Path(), Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.Black), Width: 2, Dashes: []float64{0, 0}}},
		&scene.Shape{Path: empty, Fill: scene.NewSolidPaint(red)},
		scene.NewClipGroup(empty, newFilledRect(square, scene.Black)),
		scene.NewTransformGroup(scene.Scale(0, 1), newFilledRect(square, scene.Black)),
		&scene.Use{Symbol: scene.NewSymbol(), Transform: scene.Identity},
		&scene.Group{Transform: scene.Identity, Mask: scene.NewTransformGroup(scene.Identity), Children: []scene.Node{newFilledRect(square, scene.Black)}},
		rendertest.NewText(" ", scene.Point{}, 4, red))
	rendertest.AssertMatch(t, pdftest.Open(t, saveDocument(t, newTestDocument(page))).RenderPage(0, dpi), rasterizePage(t, page, dpi))
}
