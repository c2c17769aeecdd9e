package vendors_test

import (
	"image"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	white = color.RGBA{R: 255, G: 255, B: 255, A: 255}
)

// The arrow points up: its head is red, and its tail green.
const templates = `
[templates.plain]
fill = "#0000ff"
[templates.arrow]
fill = "#0000ff"
layers = [
  { shape = "triangle", top = "25%", width = 4, height = 4, fill = "#ff0000" },
  { shape = "rect", bottom = "25%", width = 2, height = 4, fill = "#00ff00" },
]
`

// newGame appends the entries of templates that toml references.
func newGame(toml string) pipelinetest.Files {
	for _, template := range strings.Split(templates, "[templates.")[1:] {
		if name, _, _ := strings.Cut(template, "]"); strings.Contains(toml, `"`+name+`"`) {
			toml += "\n[templates." + template
		}
	}
	return pipelinetest.NewGame(toml)
}

// An exportResult is the output directory, diagnostics and error of one export.
type exportResult struct {
	*testing.T
	dir         string
	diagnostics string
	err         error
}

// runExport exports files to a temporary directory. Each flag is key=value.
func runExport(t *testing.T, target string, files pipelinetest.Files, flags ...string) exportResult {
	t.Helper()
	return runExportInDirectory(t, filepath.Join(t.TempDir(), target), target, files, flags...)
}

func runExportInDirectory(t *testing.T, dir, target string, files pipelinetest.Files, flags ...string) exportResult {
	t.Helper()
	targetFlags := map[string]string{}
	for _, flag := range flags {
		key, value, _ := strings.Cut(flag, "=")
		targetFlags[key] = value
	}
	x := pipelinetest.CheckExport(t, target, files, pipeline.Options{}, targetFlags)
	_, err := x.WriteFiles(t.Context(), dir, nil)
	return exportResult{t, dir, pipelinetest.FormatDiagnostics(x.Result), err}
}

// mustExport fails the test on any diagnostic.
func mustExport(t *testing.T, target string, files pipelinetest.Files, flags ...string) exportResult {
	t.Helper()
	e := runExport(t, target, files, flags...)
	if e.err != nil || e.diagnostics != "" {
		t.Fatalf("%v\n%s", e.err, e.diagnostics)
	}
	return e
}

func (e exportResult) getPath(name string) string { return filepath.Join(e.dir, name) }

func (e exportResult) readFile(name string) []byte {
	e.Helper()
	data, err := os.ReadFile(e.getPath(name))
	if err != nil {
		e.Fatalf("%v; the uploads are %q", err, e.listUploads())
	}
	return data
}

// readOrderSheet returns order.txt with whitespace collapsed.
func (e exportResult) readOrderSheet() string {
	return strings.Join(strings.Fields(string(e.readFile("order.txt"))), " ")
}

func (e exportResult) listUploads() (names []string) {
	_ = fs.WalkDir(os.DirFS(e.getPath("upload")), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	return names
}

func (e exportResult) assertUploads(expected ...string) {
	e.Helper()
	if actual := e.listUploads(); !slices.Equal(slices.Sorted(slices.Values(actual)), slices.Sorted(slices.Values(expected))) {
		e.Errorf("the uploads are %q, expected%q", actual, expected)
	}
}

func (e exportResult) loadImage(name string) image.Image {
	e.Helper()
	return pipelinetest.ReadPNG(e, e.dir, "upload", name)
}

func assertContainsAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// findPixelBounds returns the bounding box of the pixels that satisfy match.
func findPixelBounds(img image.Image, match func(color.RGBA) bool) (box image.Rectangle) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if match(color.RGBAModel.Convert(img.At(x, y)).(color.RGBA)) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func matchColor(expected color.RGBA) func(color.RGBA) bool {
	return func(c color.RGBA) bool { return c == expected }
}

// detectArrowDirection returns the arrow's direction. Its thresholds tolerate CMYK conversion.
func detectArrowDirection(img image.Image) string {
	head := findPixelBounds(img, func(c color.RGBA) bool { return c.R > 200 && c.G < 80 && c.B < 80 })
	tail := findPixelBounds(img, func(c color.RGBA) bool { return c.G > 150 && c.R < 140 && c.B < 100 })
	direction := head.Min.Add(head.Max).Sub(tail.Min.Add(tail.Max))
	switch {
	case head.Empty() || tail.Empty():
		return "nowhere"
	case direction.X*direction.X > direction.Y*direction.Y:
		return map[bool]string{true: "right", false: "left"}[direction.X > 0]
	}
	return map[bool]string{true: "down", false: "up"}[direction.Y > 0]
}
