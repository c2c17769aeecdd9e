package pipeline_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/cache"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/raster"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
)

func encodePNG(img image.Image) string {
	var file bytes.Buffer
	_ = png.Encode(&file, img)
	return file.String()
}

// buildFiles builds game, and returns the output directory and the contents of its files by name.
func buildFiles(t *testing.T, game pipelinetest.Files, flags ...pipeline.Flag) (dir string, files map[string]string) {
	t.Helper()
	dir, files = t.TempDir(), map[string]string{}
	if _, err := pipelinetest.CheckGame(t, game.FS(), pipeline.Options{Flags: flags}).WriteFiles(t.Context(), dir, nil); err != nil {
		t.Fatal(err)
	}
	for _, name := range listFiles(dir) {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); !strings.HasPrefix(name, ".") {
			files[name] = string(data)
		}
	}
	return dir, files
}

func listFiles(dir string) (names []string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names
}

// newCroppedArtGame has a card that shows a small part of a JPEG, and one of a translucent PNG.
func newCroppedArtGame() pipelinetest.Files {
	var photo bytes.Buffer
	_ = jpeg.Encode(&photo, rendertest.NewBitmap(1500, 500, true).Image, nil)
	return pipelinetest.Files{"photo.jpg": photo.String(), "ghost.png": encodePNG(rendertest.NewBitmap(400, 1200, false).Image), "game.toml": `
[components.cards]
size = [40, 40]
items = [{ name = "a" }]
front = "card"
[templates.card]
layers = [
  { image = "photo.jpg", fit = "cover", focus = ["20%", "50%"], left = 4, top = 4, width = 16, height = 16 },
  { image = "ghost.png", fit = "cover", focus = ["50%", "20%"], left = 20, top = 20, width = 16, height = 16 },
  { text = "{name}", left = 6, top = 6, width = 10, height = 10 },
]`}
}

func TestOutputDoesNotDependOnImageCache(t *testing.T) {
	game, formats := newCroppedArtGame(), pipeline.Flag{Key: "format", Value: "pdf,svg,png"}
	_, expected := buildFiles(t, game, formats)
	cacheDir := t.TempDir()
	cache.DerivedImages.Store(cache.NewDisk(cacheDir, "test", 64<<20))
	defer cache.DerivedImages.Store(nil)
	for _, state := range []string{"empty", "full", "damaged"} {
		entries := listFiles(cacheDir)
		if (len(entries) == 0) != (state == "empty") {
			t.Fatalf("the %s cache has %d entries", state, len(entries))
		}
		for i := 0; state == "damaged" && i < len(entries); i++ {
			data, _ := os.ReadFile(filepath.Join(cacheDir, entries[i]))
			data[len(data)/2]++
			if err := os.WriteFile(filepath.Join(cacheDir, entries[i]), data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if _, actual := buildFiles(t, game, formats); !maps.Equal(actual, expected) {
			t.Errorf("the output differs with the %s cache", state)
		}
	}
}

func TestCroppedArtKeepsItsPosition(t *testing.T) {
	result := pipelinetest.CheckGame(t, newCroppedArtGame().FS(), pipeline.Options{})
	page := result.Pieces[0].Front.ToPage(result.Pieces[0].Size, 0)
	const side = 472 // 40 mm at 300 DPI
	expected, err := raster.New().DrawPage(page, side, side, scene.White)
	if err != nil {
		t.Fatal(err)
	}
	var svgFile bytes.Buffer
	if err := svg.NewWriter().WritePage(&svgFile, page, ""); err != nil {
		t.Fatal(err)
	}
	rendertest.AssertMatch(t, rendertest.RenderWithRsvg(t, svgFile.Bytes(), side, side), expected)
	path := filepath.Join(t.TempDir(), "card.pdf")
	if err := os.WriteFile(path, pipelinetest.EncodePDF(t, pipeline.Document{Document: pdf.NewDocument("", page)}), 0o600); err != nil {
		t.Fatal(err)
	}
	printed, err := png.Decode(bytes.NewReader(pdftest.RunProgram(t, "pdftoppm", "-png", "-scale-to", fmt.Sprint(side), path)))
	if err != nil {
		t.Fatal(err)
	}
	rendertest.AssertMatch(t, printed, expected)
	for _, row := range strings.Split(strings.TrimSpace(string(pdftest.RunProgram(t, "pdfimages", "-list", path))), "\n")[2:] {
		var width, height int
		if _, _ = fmt.Sscan(strings.Join(strings.Fields(row)[3:5], " "), &width, &height); min(width, height) < 189 || max(width, height) > 210 {
			t.Errorf("expected about the visible 189 × 189 pixels: %s", row)
		}
	}
}

func TestLargeSharedImageIsLinkedOnce(t *testing.T) {
	frame, random := image.NewRGBA(image.Rect(0, 0, 470, 470)), rand.New(rand.NewPCG(1, 2))
	for i := range frame.Pix {
		frame.Pix[i] = [4]uint8{uint8(random.Uint32()), uint8(random.Uint32()), 0, 255}[i%4]
	}
	framePNG, svgOnly := encodePNG(frame), pipeline.Flag{Key: "format", Value: "svg"}
	newGame := func(cardCount int) pipelinetest.Files {
		return pipelinetest.Files{"frame.png": framePNG, "game.toml": fmt.Sprintf(`
[components.cards]
size = [40, 40]
generate.value = "1..%d"
front = "card"
[templates.card]
layers = [{ image = "frame.png" }, { text = "{value}" }]`, cardCount)}
	}
	countEmbedded := func(files map[string]string) (count int) {
		for _, content := range files {
			count += strings.Count(content, "data:image/")
		}
		return count
	}
	if _, files := buildFiles(t, newGame(3), svgOnly); countEmbedded(files) != 3 {
		t.Errorf("%d of 3 cards embed the image", countEmbedded(files))
	}
	if _, files := buildFiles(t, newGame(40), svgOnly, pipeline.Flag{Key: "embed_images", Value: "true"}); countEmbedded(files) != 40 {
		t.Errorf("with embed_images, %d of 40 cards embed the image", countEmbedded(files))
	}
	dir, files := buildFiles(t, newGame(40), svgOnly)
	images, _ := filepath.Glob(filepath.Join(dir, "svg/cards/images/*"))
	if countEmbedded(files) != 0 || len(images) != 1 {
		t.Fatalf("%d cards embed the image, and there are %d image files; expected 0 and 1", countEmbedded(files), len(images))
	}
	faces, _ := filepath.Glob(filepath.Join(dir, "svg/cards/*.svg"))
	output, err := exec.CommandContext(t.Context(), testkit.RequireProgram(t, "rsvg-convert"), faces[0]).Output()
	if err != nil {
		t.Fatal(err)
	}
	rendered, _ := png.Decode(bytes.NewReader(output))
	if _, _, blue, alpha := rendered.At(rendered.Bounds().Dx()*3/4, rendered.Bounds().Dy()*3/4).RGBA(); blue > 0x1000 || alpha != 0xffff {
		t.Errorf("librsvg does not draw the linked image: blue is %#x and alpha is %#x", blue, alpha)
	}
}
