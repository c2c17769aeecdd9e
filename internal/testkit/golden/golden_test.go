package golden

import (
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// newTestImage returns a white image with a black square of the given side.
func newTestImage(width, squareSide int) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, width, 300))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(img, image.Rect(9, 9, 9+squareSide, 9+squareSide), image.Black, image.Point{}, draw.Src)
	return img
}

func TestCompareFileDetectsSmallChangesAndSavesThem(t *testing.T) {
	for _, name := range []string{"face.png", "face.jpg"} {
		path, failureDir := filepath.Join(t.TempDir(), name), t.TempDir()
		compare := func(img image.Image, update bool) error {
			return compareFile(path, img, update, filepath.Join(failureDir, name))
		}
		if compare(newTestImage(400, 0), false) == nil {
			t.Errorf("%s: a missing file passed", name)
		}
		for _, update := range []bool{true, false} {
			if err := compare(newTestImage(400, 0), update); err != nil {
				t.Errorf("%s with update = %v: %v", name, update, err)
			}
		}
		if compare(newTestImage(401, 0), false) == nil {
			t.Errorf("%s: another size passed", name)
		}
		if compare(newTestImage(400, 2), false) == nil {
			t.Errorf("%s: 4 changed pixels passed", name)
		}
		for _, suffix := range []string{"expected", "actual", "difference"} {
			if _, err := readImage(filepath.Join(failureDir, "face-"+suffix+".png")); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestFindOrphansListsOnlyUnownedImages(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"owned.png", "orphan.png", "orphan.jpg", "fixture.toml"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	expected := []string{filepath.Join(dir, "orphan.jpg"), filepath.Join(dir, "orphan.png")}
	if actual := findOrphans(dir, []string{"owned.png"}); !slices.Equal(actual, expected) {
		t.Errorf("orphans are %v, expected %v", actual, expected)
	}
}
