// Package rendertest provides sample scenes and image comparison for renderer tests.
package rendertest

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"punchboard/internal/testkit"
)

// Two images match if the fraction of pixels that differ by more than Threshold in any channel is below Tolerance.
const (
	Threshold = 48
	Tolerance = 0.02
)

// MeasureDifference returns the fraction of pixels that differ by more than threshold, composited on white. Renderers round
// sizes differently, so one extra row or column is ignored; a larger mismatch returns 1.
func MeasureDifference(a, b image.Image, threshold int) float64 {
	p, q := compositeOnWhite(a), compositeOnWhite(b)
	shared := p.Rect.Intersect(q.Rect)
	if excess := p.Rect.Union(q.Rect).Max.Sub(shared.Max); excess.X > 1 || excess.Y > 1 || shared.Empty() {
		return 1
	}
	mismatchCount := 0
	for y := range shared.Dy() {
		for x := range shared.Dx() {
			c, d := p.RGBAAt(x, y), q.RGBAAt(x, y)
			if max(getDelta(c.R, d.R), getDelta(c.G, d.G), getDelta(c.B, d.B)) > threshold {
				mismatchCount++
			}
		}
	}
	return float64(mismatchCount) / float64(shared.Dx()*shared.Dy())
}

func getDelta(a, b uint8) int { return int(max(a, b) - min(a, b)) }

func compositeOnWhite(img image.Image) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return flat
}

// AssertMatch fails the test unless the images match.
func AssertMatch(t testing.TB, actual, expected image.Image) {
	t.Helper()
	AssertMatchWithin(t, actual, expected, Threshold, Tolerance)
}

// AssertMatchWithin is AssertMatch with explicit limits. With go test -artifacts, a failure saves both images.
func AssertMatchWithin(t testing.TB, actual, expected image.Image, threshold int, tolerance float64) {
	t.Helper()
	fraction := MeasureDifference(actual, expected, threshold)
	if fraction < tolerance {
		return
	}
	t.Errorf("%.2f%% of pixels are off by more than %d (sizes %v and %v)", 100*fraction, threshold, actual.Bounds().Size(), expected.Bounds().Size())
	for name, img := range map[string]image.Image{"actual.png": actual, "expected.png": expected} {
		var file bytes.Buffer
		if err := png.Encode(&file, img); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(t.ArtifactDir(), name), file.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// RenderWithRsvg draws an SVG file with rsvg-convert, stretched over so many pixels.
func RenderWithRsvg(t testing.TB, svg []byte, width, height int) image.Image {
	t.Helper()
	cmd := exec.Command(testkit.RequireProgram(t, "rsvg-convert"), "-w", strconv.Itoa(width), "-h", strconv.Itoa(height))
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(svg), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("rsvg-convert: %v: %s", err, &stderr)
	}
	img, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		t.Fatal(err)
	}
	return img
}
