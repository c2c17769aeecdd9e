package layout_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/effect"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/render/svg"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
	"punchboard/internal/units"
)

// Two renderings agree if no square of 1.5 mm has a mean error above maxLocalError, out of 255.
const (
	agreementPixelsPerMM = 10
	agreementDPI         = agreementPixelsPerMM * units.Inch
	agreementBlockSize   = 15
	maxLocalError        = 15
)

type namedPage struct {
	name string
	scene.Page
}

func (p namedPage) getPixelSize() image.Point {
	return image.Pt(int(p.Size.W*agreementPixelsPerMM), int(p.Size.H*agreementPixelsPerMM))
}

// newNamedPage returns a contact sheet of a whole number of millimetres, so that every renderer has the same pixel grid.
func newNamedPage(name string, pieces []*scene.Piece) namedPage {
	page := pipelinetest.LayOutContactSheet(pieces, 160)
	page.Size = scene.Size{W: math.Ceil(page.Size.W), H: math.Ceil(page.Size.H)}
	return namedPage{name, page}
}

func rasterizeNamedPage(t *testing.T, page namedPage) image.Image {
	t.Helper()
	img, err := effect.Rasterize(page.Nodes, page.Size.Rect(), page.getPixelSize().X, page.getPixelSize().Y)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func writePagesToPDF(t *testing.T, press *pdf.Press, pages ...namedPage) (path string) {
	t.Helper()
	document := pdf.Document{PageCount: len(pages), Page: func(i int) scene.Page { return pages[i].Page }, Press: press}
	dir := pipelinetest.Files{"pages.pdf": string(pipelinetest.EncodePDF(t, pipeline.Document{Document: document}))}.WriteTempDir(t)
	return filepath.Join(dir, "pages.pdf")
}

func renderWithPDFium(t *testing.T, pages []namedPage) (images []image.Image) {
	document := pdftest.Open(t, writePagesToPDF(t, nil, pages...))
	for i := range pages {
		images = append(images, document.RenderPage(i, agreementDPI))
	}
	return images
}

func renderWithPoppler(t *testing.T, pages []namedPage) (images []image.Image) {
	dir := t.TempDir()
	pdftest.RunProgram(t, "pdftoppm", "-png", "-r", fmt.Sprint(agreementDPI), writePagesToPDF(t, nil, pages...), filepath.Join(dir, "page"))
	paths, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	for _, path := range paths {
		images = append(images, pipelinetest.ReadPNG(t, path))
	}
	return images
}

// renderWithChromium takes one screenshot of a page that has every SVG file.
func renderWithChromium(t *testing.T, pages []namedPage) (images []image.Image) {
	const windowWidth, windowChromeHeight = 4000, 200
	program, files, writer := testkit.RequireProgram(t, "chromium"), pipelinetest.Files{"index.html": "<!doctype html>"}, svg.NewWriter()
	var boxes []image.Rectangle
	var cursor image.Point
	height := 0
	for _, page := range pages {
		var file strings.Builder
		if err := writer.WritePage(&file, page.Page, ""); err != nil {
			t.Fatal(err)
		}
		size := page.getPixelSize()
		if cursor.X+size.X > windowWidth {
			cursor = image.Pt(0, height)
		}
		files[page.name+".svg"] = file.String()
		files["index.html"] += fmt.Sprintf(`<img src="%s.svg" width=%d height=%d style="position:absolute;left:%dpx;top:%dpx">`, page.name, size.X, size.Y, cursor.X, cursor.Y)
		boxes = append(boxes, image.Rectangle{Min: cursor, Max: cursor.Add(size)})
		cursor.X, height = cursor.X+size.X, max(height, cursor.Y+size.Y)
	}
	dir := files.WriteTempDir(t)
	command := exec.CommandContext(t.Context(), program, "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars", "--force-color-profile=srgb",
		"--disable-background-networking", "--disable-component-update", "--no-first-run", "--user-data-dir="+filepath.Join(dir, "profile"),
		fmt.Sprintf("--window-size=%d,%d", windowWidth, height+windowChromeHeight), "--screenshot="+filepath.Join(dir, "all.png"), filepath.Join(dir, "index.html"))
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("chromium: %v\n%s", err, output)
	}
	screenshot := pipelinetest.ReadPNG(t, dir, "all.png").(interface {
		SubImage(image.Rectangle) image.Image
	})
	for _, box := range boxes {
		images = append(images, screenshot.SubImage(box))
	}
	return images
}

func saveArtifact(t *testing.T, name string, img image.Image) {
	t.Helper()
	var file bytes.Buffer
	if err := errors.Join(png.Encode(&file, img), os.WriteFile(filepath.Join(t.ArtifactDir(), name+".png"), file.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestPDFAndSVGAgreeWithPNGForEveryFixture(t *testing.T) {
	t.Parallel()
	var pages []namedPage
	for _, fixture := range readGoldenFixtures(t) {
		result := pipelinetest.CheckGame(t, fixture.files.FS(), pipeline.Options{NoSheets: true})
		for _, component := range slices.Sorted(slices.Values(fixture.components)) {
			pages = append(pages, newNamedPage(component, slices.DeleteFunc(slices.Clone(result.Pieces), func(piece *scene.Piece) bool { return piece.Component != component })))
		}
	}
	for name, render := range map[string]func(*testing.T, []namedPage) []image.Image{"PDFium": renderWithPDFium, "Poppler": renderWithPoppler, "Chromium": renderWithChromium} {
		t.Run(name, func(t *testing.T) {
			images := render(t, pages)
			for i, page := range pages {
				if name == "Poppler" && page.name == "blend_hue_saturation" { // Poppler alone departs from the specification
					continue
				}
				expected := rasterizeNamedPage(t, page)
				if localError, block := rendertest.MeasureLocalDifference(images[i], expected, agreementBlockSize); localError > maxLocalError {
					t.Errorf("%s: the mean error in pixels %v is %.1f, and the limit is %d; go test -artifacts saves the images", page.name, block, localError, maxLocalError)
					saveArtifact(t, page.name+"-actual", images[i])
					saveArtifact(t, page.name+"-expected", expected)
				}
			}
		})
	}
}

func TestAgreementMeasureDetectsMissingShadow(t *testing.T) {
	for _, layer := range []string{
		`shape = "rect", inset = 6, fill = "white", shadow = %v`,
		`shape = "rect", inset = 6, fill = "white", inner_shadow = %v`,
		`text = "Title", inset = 6, font_size = 12, bold = true, shadow = %v`,
		`icon = "hearts", width = 5, shadow = %v`,
	} {
		render := func(hasShadow bool) image.Image {
			game := fmt.Sprintf("[components.tile]\nsize = [40, 22]\nfront = 'tile'\n[templates.tile]\nfill = 'wheat'\nlayers = [{ "+layer+" }]", hasShadow)
			return rasterizeNamedPage(t, newNamedPage("tile", pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(game).FS(), pipeline.Options{NoSheets: true}).Pieces))
		}
		localError, _ := rendertest.MeasureLocalDifference(render(true), render(false), agreementBlockSize)
		t.Logf("%s: %.1f", layer, localError)
		if localError <= maxLocalError {
			t.Errorf("%s: the missing shadow has an error of %.1f, which is within the limit of %d", layer, localError, maxLocalError)
		}
	}
}
