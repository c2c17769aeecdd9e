package effect

import (
	"image"
	"image/draw"
	"math"
	"testing"

	"punchboard/internal/scene"
)

func TestBlurredEdgeFollowsErrorFunction(t *testing.T) {
	for _, sigma := range []float64{0.8, 1.9, 2, 3.3, 12} {
		img := image.NewRGBA(image.Rect(0, 0, 200, 200))
		draw.Draw(img, image.Rect(60, 0, 200, 140), image.White, image.Point{}, draw.Src)
		Blur(img, sigma, sigma/2)
		computeExpected := func(distance, sigma float64) float64 { return 255 * (1 + math.Erf(distance/sigma/math.Sqrt2)) / 2 }
		tolerance := 3 + 6/sigma // a sampled kernel is narrower than an integrated one
		for offset := -40; offset < 40; offset++ {
			distance := float64(offset) + 0.5
			if actual, expected := float64(img.RGBAAt(60+offset, 70).R), computeExpected(distance, sigma); math.Abs(actual-expected) > tolerance {
				t.Errorf("sigma %v, x offset %d: got %v, expected %.0f", sigma, offset, actual, expected)
			}
			if actual, expected := float64(img.RGBAAt(130, 140+offset).A), computeExpected(-distance, sigma/2); math.Abs(actual-expected) > 2*tolerance {
				t.Errorf("sigma %v, y offset %d: got %v, expected %.0f", sigma/2, offset, actual, expected)
			}
		}
		if center := img.RGBAAt(130, 70); center.A != 255 {
			t.Errorf("sigma %v: the interior has alpha %d, expected 255", sigma, center.A)
		}
	}
}

func TestEqualSpecsAreComputedOnce(t *testing.T) {
	callCount := 0
	newBitmap := func(color scene.Color, parameters string) *Bitmap {
		area := scene.Rect{X: 5, Y: 5, W: 10, H: 10}
		return NewBitmap(Spec{
			Nodes: []scene.Node{scene.NewFilledShape(area.Inset(2).Path(), color)}, Area: area, Width: 10, Height: 10, Parameters: parameters,
			Filter: func(pixels *image.RGBA) (*image.RGBA, error) { callCount++; return pixels, nil },
		})
	}
	first := newBitmap(scene.White, t.TempDir())
	_, parameters := first.Inputs()
	if newBitmap(scene.White, parameters) != first || newBitmap(scene.Black, parameters) == first || newBitmap(scene.White, "other") == first {
		t.Error("expected exactly the equal specs to share a bitmap")
	}
	for _, size := range []int{10, 5, 10} {
		pixels, err := first.DecodePixels(size, size)
		if err != nil || pixels.RGBAAt(size/2, size/2).R != 255 || pixels.RGBAAt(0, 0).A > 16 {
			t.Fatalf("size %d: expected a white square on transparency; error: %v", size, err)
		}
	}
	if callCount != 1 {
		t.Errorf("the filter ran %d times, expected 1", callCount)
	}
}

func BenchmarkBlur(b *testing.B) {
	img := image.NewRGBA(image.Rect(0, 0, 750, 1050))
	for b.Loop() {
		draw.Draw(img, img.Rect.Inset(50), image.White, image.Point{}, draw.Src)
		Blur(img, 10, 10)
	}
}
