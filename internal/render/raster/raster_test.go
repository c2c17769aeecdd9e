package raster_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/render/raster"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
)

const side = 400

func drawPage(t *testing.T, r *raster.Renderer, page scene.Page, side int) *image.RGBA {
	t.Helper()
	img, err := r.DrawPage(page, side, side, scene.Color{})
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func renderViaSVG(t *testing.T, page scene.Page) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := svg.NewWriter().WritePage(&file, page, ""); err != nil {
		t.Fatal(err)
	}
	return rendertest.RenderWithRsvg(t, file.Bytes(), side, side)
}

func TestEachFeatureMatchesRsvg(t *testing.T) {
	for _, sample := range rendertest.ListSamples() {
		t.Run(sample.Name, func(t *testing.T) {
			actual, expected := drawPage(t, raster.New(), sample.Page, side), renderViaSVG(t, sample.Page)
			rendertest.AssertMatchWithin(t, actual, expected, rendertest.Threshold, 0.002)
			rendertest.AssertMatchWithin(t, actual, expected, 6, 0.03)
			if rendertest.MeasureDifference(actual, image.NewRGBA(actual.Rect), rendertest.Threshold) < rendertest.Tolerance {
				t.Error("the sample is all but blank")
			}
		})
	}
}

func TestRandomScenesMatchRsvg(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			page := rendertest.NewRandomPage(seed)
			rendertest.AssertMatchWithin(t, drawPage(t, raster.New(), page, side), renderViaSVG(t, page), rendertest.Threshold, 0.005)
		})
	}
}

func TestPixelsDoNotDependOnWhatWasDrawnBefore(t *testing.T) {
	pages := rendertest.NewDeck(6)
	for _, sample := range rendertest.ListSamples() {
		pages = append(pages, sample.Page)
	}
	for seed := range uint64(10) {
		page := rendertest.NewRandomPage(seed)
		symbol := scene.NewSymbol(page.Nodes...)
		for _, x := range []float64{0, 8, 8.03, -16} {
			pages = append(pages, rendertest.NewPage(&scene.Use{Symbol: symbol, Transform: scene.Translate(x, x), Color: scene.Black}))
		}
	}
	reusedRenderer := raster.New()
	for _, page := range slices.Backward(pages) {
		drawPage(t, reusedRenderer, page, 200)
	}
	for i, page := range pages {
		if !bytes.Equal(drawPage(t, reusedRenderer, page, 200).Pix, drawPage(t, raster.New(), page, 200).Pix) {
			t.Errorf("page %d differs", i)
		}
	}
}

func newBlackShape(p *scene.Path) *scene.Shape {
	return &scene.Shape{Path: p, Fill: scene.NewSolidPaint(scene.Black)}
}

func TestCoverageEqualsArea(t *testing.T) {
	disc := scene.Ellipse(scene.Rect{X: 10.03, Y: 9.71, W: 20, H: 20})
	var twice scene.PathBuilder
	twice.AppendPath(disc)
	twice.AppendPath(disc)
	for name, c := range map[string]struct {
		node scene.Node
		area float64
	}{
		"disc":     {newBlackShape(disc), math.Pi * 100},
		"twice":    {newBlackShape(twice.Path()), math.Pi * 100},
		"hairline": {&scene.Shape{Path: disc, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.Black), Width: 0.02}}, math.Pi * 20 * 0.02},
		"too many dashes": {
			&scene.Shape{Path: disc, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(scene.Black), Width: 1, Dashes: []float64{1e-9, 1e-12}}}, math.Pi * 20,
		},
		"vast": {newBlackShape(scene.Rect{X: -1e12, Y: -1e12, W: 2e12, H: 2e12}.Path()), 1600},
	} {
		ink := 0.0
		for p := range slices.Chunk(drawPage(t, raster.New(), rendertest.NewPage(c.node), side).Pix, 4) {
			ink += float64(p[3]) / 255 / 100
		}
		if math.Abs(ink/c.area-1) > 0.01 {
			t.Errorf("%s covers %.3f mm², expected%.3f", name, ink, c.area)
		}
	}
}

func TestDegenerateTransformsPaintNothing(t *testing.T) {
	for _, sample := range rendertest.ListSamples() {
		for _, m := range []scene.Matrix{{}, scene.Scale(0, 1), scene.Scale(math.NaN(), 1), scene.Translate(math.Inf(1), 0), scene.Translate(1e15, 0)} {
			if pix := drawPage(t, raster.New(), rendertest.NewPage(scene.NewTransformGroup(m, sample.Page.Nodes...)), 40).Pix; slices.Max(pix) != 0 {
				t.Errorf("%s through %v leaves a mark", sample.Name, m)
			}
		}
	}
}

func TestFineStripesShrinkToGrey(t *testing.T) {
	stripes := &rendertest.Bitmap{Image: image.NewRGBA(image.Rect(0, 0, 600, 600))}
	for i := range 600 * 600 {
		stripes.Image.Set(i%600, i/600, color.Gray{Y: uint8(255 * (i % 2))})
	}
	full := scene.Rect{W: rendertest.PageSizeMM, H: rendertest.PageSizeMM}
	page := rendertest.NewPage(scene.NewTransformGroup(scene.RotateAbout(20, full.Center()), &scene.Image{Bitmap: stripes, Rect: full}))
	img := drawPage(t, raster.New(), page, 70)
	for x := 20; x < 50; x++ {
		if grey := img.RGBAAt(x, 35).R; grey < 120 || grey > 135 {
			t.Fatalf("pixel %d is %d", x, grey)
		}
	}
}

func TestDrawPageReturnsErrors(t *testing.T) {
	r := raster.New()
	if _, err := r.DrawPage(rendertest.NewPage(), 1<<30, 1<<30, scene.White); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a huge picture gives %v", err)
	}
	if _, err := r.DrawPage(scene.Page{}, 10, 10, scene.White); err == nil {
		t.Error("an empty page is drawn")
	}
	broken := rendertest.NewBitmap(4, 4, true)
	broken.Err = errors.New("cut short")
	page := rendertest.NewPage(&scene.Use{Transform: scene.Identity, Symbol: scene.NewSymbol(&scene.Image{Bitmap: broken, Rect: scene.Rect{W: 9, H: 9}})})
	for range 2 {
		if _, err := r.DrawPage(page, 40, 40, scene.White); !errors.Is(err, broken.Err) {
			t.Errorf("a broken bitmap gives %v", err)
		}
	}
}

func TestPokerCardWithBleed(t *testing.T) {
	if w, h := raster.ToPixels(69.85, 300), raster.ToPixels(95.25, 300); w != 825 || h != 1125 {
		t.Errorf("%d × %d", w, h)
	}
}

func BenchmarkCard(b *testing.B) {
	deck, r := rendertest.NewDeck(200), raster.New()
	for i := 0; b.Loop(); i++ {
		if _, err := r.DrawPage(deck[i%len(deck)], 825, 1125, scene.White); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFeatureCold(b *testing.B) {
	for _, sample := range rendertest.ListSamples() {
		b.Run(sample.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := raster.New().DrawPage(sample.Page, 1000, 1000, scene.White); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestBandedRenderingHasNoSeams(t *testing.T) {
	const side = 2100 // more than one band
	all := scene.Rect{W: 40, H: 40}
	translucent := &scene.Group{Transform: scene.Identity, Clip: scene.Rect{X: 3.33, W: 20, H: 40}.Path(), Transparency: 0.5,
		Children: []scene.Node{&scene.Shape{Path: all.Path(), Fill: scene.NewSolidPaint(scene.Black)}}}
	img := drawPage(t, raster.New(), scene.Page{Size: all.Size(), Nodes: []scene.Node{translucent}}, side)
	if alpha := img.RGBAAt(side/4, 0).A; alpha < 126 || alpha > 129 {
		t.Fatalf("the veil's alpha is %d", alpha)
	}
	for y := range side {
		if !bytes.Equal(img.Pix[:img.Stride], img.Pix[y*img.Stride:][:img.Stride]) {
			t.Fatalf("row %d differs from the first", y)
		}
	}
}
