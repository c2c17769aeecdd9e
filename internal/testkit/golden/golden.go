// Package golden compares rendered images with expected ones that are stored in the repository.
package golden

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/internal/testkit"
)

// The tolerance absorbs only floating-point differences between processors. It is a pixel count and
// not a share of the image, so that a small detail counts as much on a contact sheet as in a fixture.
const (
	maxChannelDelta     = 8
	maxJPEGChannelDelta = 24 // quantization amplifies a difference of one level
	maxDifferentPixels  = 3
)

// Compare fails the test unless actual matches the PNG or JPEG file at path. With -update, it rewrites a file that differs.
// A failure saves the expected, actual and difference images in out/golden.
func Compare(t testing.TB, path string, actual image.Image) {
	t.Helper()
	relative, _ := filepath.Abs(path)
	relative, _ = filepath.Rel(testkit.ModuleRoot, relative)
	err := compareFile(path, actual, *testkit.Update, filepath.Join(testkit.ModuleRoot, "out", "golden", relative))
	if err != nil {
		t.Errorf("%s: %v (to accept, run this test with -update)", path, err)
	}
}

// CheckOrphans fails the test for each image in dir whose file name is not in names. With -update, it deletes them.
func CheckOrphans(t testing.TB, dir string, names []string) {
	t.Helper()
	for _, path := range findOrphans(dir, names) {
		if !*testkit.Update {
			t.Errorf("%s: no test compares this image (to delete it, run this test with -update)", path)
		} else if err := os.Remove(path); err != nil {
			t.Error(err)
		}
	}
}

func findOrphans(dir string, names []string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	return slices.DeleteFunc(paths, func(path string) bool {
		return filepath.Ext(path) != ".png" && !isJPEG(path) || slices.Contains(names, filepath.Base(path))
	})
}

func compareFile(path string, actual image.Image, update bool, failurePath string) error {
	original, threshold := actual, maxChannelDelta
	if isJPEG(path) {
		actual, _ = jpeg.Decode(bytes.NewReader(encodeImage(path, actual)))
		threshold = maxJPEGChannelDelta
	}
	var difference *image.RGBA
	expected, err := readImage(path)
	if err == nil {
		var pixelCount int
		if difference, pixelCount = subtractImages(expected, actual, threshold); pixelCount <= maxDifferentPixels {
			return nil
		}
		err = fmt.Errorf("%d pixels differ (expected size %v, actual %v)", pixelCount, expected.Bounds().Size(), actual.Bounds().Size())
	}
	if update {
		return writeFile(path, encodeImage(path, original))
	}
	images, stem := map[string]image.Image{"actual": actual}, strings.TrimSuffix(failurePath, filepath.Ext(path))
	if difference != nil {
		images["expected"], images["difference"] = expected, difference
	}
	err = fmt.Errorf("%w; see %s-*.png", err, stem)
	for suffix, img := range images {
		err = errors.Join(err, writeFile(stem+"-"+suffix+".png", encodeImage(".png", img)))
	}
	return err
}

// subtractImages returns a pale copy of expected with each differing pixel in red, and the count of those pixels.
func subtractImages(expected, actual image.Image, threshold int) (difference *image.RGBA, pixelCount int) {
	difference = image.NewRGBA(expected.Bounds().Union(actual.Bounds()))
	shared := expected.Bounds().Intersect(actual.Bounds())
	for y := range difference.Rect.Dy() {
		for x := range difference.Rect.Dx() {
			a, b := getPixel(expected, x, y), getPixel(actual, x, y)
			delta := max(getDelta(a.R, b.R), getDelta(a.G, b.G), getDelta(a.B, b.B), getDelta(a.A, b.A))
			if delta > threshold || !image.Pt(x, y).In(shared) {
				pixelCount++
				difference.SetRGBA(x, y, color.RGBA{R: 255, A: 255})
			} else {
				gray := 192 + a.G/4
				difference.SetRGBA(x, y, color.RGBA{gray, gray, gray, 255})
			}
		}
	}
	return difference, pixelCount
}

func getPixel(img image.Image, x, y int) color.RGBA {
	r, g, b, a := img.At(x, y).RGBA()
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

func getDelta(a, b uint8) int { return int(max(a, b) - min(a, b)) }

func isJPEG(path string) bool { return filepath.Ext(path) == ".jpg" }

func encodeImage(path string, img image.Image) []byte {
	var file bytes.Buffer // writes to it can't fail
	if isJPEG(path) {
		_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: 80})
	} else {
		_ = png.Encode(&file, img)
	}
	return file.Bytes()
}

func readImage(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	return img, err
}

func writeFile(path string, data []byte) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, data, 0o666))
}
