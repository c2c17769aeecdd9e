// Package pipelinetest runs small games through the pipeline, for tests.
package pipelinetest

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"punchboard/app/pipeline"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

// Files maps a game's file names to their contents.
type Files map[string]string

// NewGame returns a game with only a game.toml.
func NewGame(toml string) Files { return Files{"game.toml": toml} }

// FS returns the files as an in-memory file system.
func (f Files) FS() fs.FS {
	mapFS := fstest.MapFS{}
	for name, text := range f {
		mapFS[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return mapFS
}

// WriteTempDir writes the files to a temporary directory and returns its path.
func (f Files) WriteTempDir(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "game")
	if err := os.Mkdir(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	f.WriteToDir(t, dir)
	return dir
}

// WriteToDir writes the files to dir, overwriting existing ones.
func (f Files) WriteToDir(t testing.TB, dir string) {
	t.Helper()
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// CheckGame runs the pipeline. Diagnostics do not fail the test.
func CheckGame(t testing.TB, files fs.FS, options pipeline.Options) *pipeline.Result {
	t.Helper()
	result, err := pipeline.Check(t.Context(), gamefs.New(files, "."), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// CheckWithoutDiagnostics runs the pipeline, and fails the test on any diagnostic.
func CheckWithoutDiagnostics(t testing.TB, files fs.FS, options pipeline.Options) *pipeline.Result {
	t.Helper()
	result := CheckGame(t, files, options)
	if diagnostics := FormatDiagnostics(result); diagnostics != "" {
		t.Fatalf("unexpected diagnostics:\n%s", diagnostics)
	}
	return result
}

// FormatDiagnostics returns one line per diagnostic, including its hint.
func FormatDiagnostics(result *pipeline.Result) string {
	var lines []string
	for _, diagnostic := range result.Diagnostics.All() {
		if lines = append(lines, diagnostic.Error()); diagnostic.Hint != "" {
			lines[len(lines)-1] += " [" + diagnostic.Hint + "]"
		}
	}
	return strings.Join(lines, "\n")
}

// EncodePDF returns the bytes of document.
func EncodePDF(t testing.TB, document pipeline.Document) []byte {
	t.Helper()
	var buffer bytes.Buffer
	if err := pdf.Write(t.Context(), &buffer, document.Document); err != nil {
		t.Fatal(err)
	}
	return buffer.Bytes()
}

// A FaceImage is a face with its bleed, rendered at 10 pixels per millimetre.
type FaceImage struct {
	*image.RGBA
	bleed float64
}

// RenderFace renders one face of a piece on white.
func RenderFace(t testing.TB, piece *scene.Piece, face *scene.Face) FaceImage {
	t.Helper()
	const bleed = 3
	page := face.ToPage(piece.Size, bleed)
	img, err := raster.New().DrawPage(page, raster.ToPixels(page.Size.W, 254), raster.ToPixels(page.Size.H, 254), scene.White)
	if err != nil {
		t.Fatal(err)
	}
	clone := *img
	clone.Pix = slices.Clone(img.Pix)
	return FaceImage{&clone, bleed}
}

// GetColorAt returns the colour at (x, y), in millimetres from the trim corner.
func (p FaceImage) GetColorAt(x, y float64) color.RGBA {
	return p.RGBAAt(int((x+p.bleed)*10), int((y+p.bleed)*10))
}

// FindColorBounds returns the bounding box of the pixels of colour c, in millimetres from the trim corner.
func (p FaceImage) FindColorBounds(c color.RGBA) scene.Rect {
	var bounds image.Rectangle
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if p.RGBAAt(x, y) == c {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if bounds.Empty() {
		return scene.Rect{}
	}
	return scene.Rect{X: float64(bounds.Min.X)/10 - p.bleed, Y: float64(bounds.Min.Y)/10 - p.bleed, W: float64(bounds.Dx()) / 10, H: float64(bounds.Dy()) / 10}
}
