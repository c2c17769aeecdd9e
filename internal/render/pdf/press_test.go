package pdf_test

import (
	"bytes"
	"fmt"
	"image"
	"regexp"
	"strings"
	"testing"
	"time"

	"punchboard/internal/render/cmyk"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

func savePress(t *testing.T, press pdf.Press, pages ...scene.Page) string {
	t.Helper()
	d := newTestDocument(pages...)
	d.Press = &press
	return saveDocument(t, d)
}

func TestPressFilesFollowPDFX1a(t *testing.T) {
	pages := append(newRandomPages(6), rendertest.NewPage(rendertest.NewText("Press", scene.Point{X: 2, Y: 20}, 9, scene.Black)))
	pages[0].Size, pages[0].Trim = scene.Size{W: 76.2, H: 101.6}, scene.Rect{X: 6.35, Y: 6.35, W: 63.5, H: 88.9}
	pages[0].Links = []scene.Link{{Area: scene.Rect{W: 9, H: 9}, URL: "https://example.org"}}
	path := savePress(t, pdf.Press{InkLimit: 240, Bleed: 3.175, Date: time.Date(2024, 5, 6, 7, 8, 9, 0, time.UTC)}, pages...)
	all := dumpObjects(t, path)
	assertContainsAll(t, all, "%PDF-1.3", "/GTS_PDFXVersion (PDF/X-1a:2003)", "/GTS_PDFXConformance (PDF/X-1a:2003)", "/Title ",
		"/CreationDate (D:20240506070809Z)", "/ModDate (D:20240506070809Z)", "/Trapped /False", "/ID [",
		"/Type /OutputIntent", "/OutputConditionIdentifier (FOGRA39)", "/Info <", "/DestOutputProfile", "/N 4",
		"/TrimBox [ 18 18 198 270 ]", "/BleedBox [ 9 9 207 279 ]", "/FontFile2")
	for entry, expected := range map[string]int{"/S /GTS_PDFX ": 1, "/TrimBox": len(pages), "/BleedBox": len(pages)} {
		if actual := strings.Count(all, entry); actual != expected {
			t.Errorf("%s stands %d times, expected%d", entry, actual, expected)
		}
	}
	for _, forbidden := range strings.Fields(`RGB /ICCBased /Lab /SMask /Transparency /ca /CA /BM /ArtBox /Annots /Encrypt
		/JavaScript /OpenAction /EmbeddedFiles /LZW /JBIG2 /JPX /TR /Version /ViewerPreferences`) {
		if strings.Contains(all, forbidden) {
			t.Errorf("the file has %s", forbidden)
		}
	}
	streams := pdftest.RunProgram(t, "qpdf", "--qdf", "--decode-level=generalized", path, "-")
	if !bytes.Contains(streams, []byte(" k\n")) || regexp.MustCompile(`(?m)^([0-9.]+ ){3}(rg|RG)$`).Match(streams) {
		t.Error("want colours set in CMYK, and none in RGB")
	}
}

func TestFlattenedPagesMatchRasterizer(t *testing.T) {
	pages := append(listSamplePages(), newRandomPages(5)...)
	separator, err := cmyk.New(nil, 300)
	if err != nil {
		t.Fatal(err)
	}
	for i, actual := range pdftest.RenderPlates(t, savePress(t, pdf.Press{InkLimit: 300}, pages...), dpi) {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			expected := rasterizePage(t, pages[i], dpi).(*image.RGBA)
			separated := &image.CMYK{Pix: separator.SeparateImage(expected), Stride: expected.Stride, Rect: expected.Rect}
			// Plates have no smoothing, so edges differ more than on a screen.
			rendertest.AssertMatchWithin(t, actual, separated, 64, 0.08)
		})
	}
}

func TestInkLimitIsEnforced(t *testing.T) {
	all, navy, maroon := scene.Rect{W: 40, H: 40}, scene.Color{B: 50, A: 255}, scene.Color{R: 50, A: 255}
	dark := newJPEGBitmap(t, 64, 64)
	for i := range dark.Image.Pix {
		if i%4 != 3 {
			dark.Image.Pix[i] /= 5
		}
	}
	gradient := &scene.Gradient{To: scene.Point{X: 40}, Transform: scene.Identity,
		Stops: []scene.Stop{{Color: navy}, {Offset: 0.5, Color: scene.Black}, {Offset: 1, Color: maroon}}}
	pages := []scene.Page{
		rendertest.NewPage(newFilledRect(all, scene.Black), newFilledRect(all.Inset(10), navy), rendertest.NewText("Ink", scene.Point{X: 3, Y: 20}, 20, maroon)),
		rendertest.NewPage(&scene.Shape{Path: all.Path(), Fill: scene.Paint{Gradient: gradient}}),
		rendertest.NewPage(&scene.Image{Bitmap: dark, Rect: all}),
		rendertest.NewPage(newFilledRect(all, navy), newFilledRect(all.Inset(5), scene.Black.MultiplyAlpha(0.6))),
	}
	for _, limit := range []float64{180, 240} {
		for i, page := range pdftest.RenderPlates(t, savePress(t, pdf.Press{InkLimit: limit}, pages...), dpi) {
			if maxInk := pdftest.MeasureMaxInk(page); maxInk > limit+0.001 || maxInk < limit-5 {
				t.Errorf("page %d has up to %.2f%% ink, expectedjust under %g%%", i, maxInk, limit)
			}
		}
	}
}

func TestDarkTextUsesOnlyBlackInkOverTransparency(t *testing.T) {
	all, blue := scene.Rect{W: 40, H: 40}, scene.Color{R: 60, G: 140, B: 220, A: 255}
	frame := &scene.Shape{Path: scene.RoundedRect(all.Inset(2), 2), Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(blue.MultiplyAlpha(0.5)), Width: 1}}
	for _, ink := range []scene.Color{scene.Black, {R: 0x22, G: 0x22, B: 0x22, A: 255}} {
		letter := rendertest.NewText("l", scene.Point{X: 15, Y: 30}, 25, ink)
		face := scene.NewSymbol(newFilledRect(all, blue), newFilledRect(all.Inset(4), scene.White.MultiplyAlpha(0.6)), letter, frame)
		path := savePress(t, pdf.Press{InkLimit: 240}, rendertest.NewPage(&scene.Use{Symbol: face, Transform: scene.Identity}))
		stem := letter.Bounds()
		actual := pdftest.RenderPlates(t, path, dpi)[0].CMYKAt(int((stem.X+1)*10), int(stem.Center().Y*10))
		if actual.C != 0 || actual.M != 0 || actual.Y != 0 || actual.K < 250 {
			t.Errorf("%s text prints as %+v", ink.Hex(), actual)
		}
		assertContainsAll(t, pdftest.ExtractPopplerText(t, path), "l")
	}
}

func TestEqualArtIsFlattenedOnce(t *testing.T) {
	back := func(c scene.Color) scene.Page {
		return rendertest.NewPage(newFilledRect(scene.Rect{W: 30, H: 30}, c.MultiplyAlpha(0.5)))
	}
	path := savePress(t, pdf.Press{}, back(scene.Black), back(scene.Color{R: 255, A: 255}), back(scene.Black))
	if images := strings.Count(dumpObjects(t, path), "/Subtype /Image"); images != 2 {
		t.Errorf("%d images, expected2", images)
	}
}

func TestABadProfileWritesNothing(t *testing.T) {
	d := newTestDocument(rendertest.NewPage())
	d.Press = &pdf.Press{Profile: []byte("not a profile")}
	var out bytes.Buffer
	if err := pdf.Write(t.Context(), &out, d); err == nil || out.Len() > 0 {
		t.Errorf("got %v and %d bytes", err, out.Len())
	}
}
