package cutter_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
)

const tolerance = 0.05

// Debian's ezdxf is installed for this Python.
const python, readDXFScript = "/usr/bin/python3", `
import ezdxf, json, sys
drawing = ezdxf.readfile(sys.argv[1])
audit = drawing.audit()
assert not audit.errors and not audit.fixes and drawing.units == ezdxf.units.MM
top, layers = drawing.header["$EXTMAX"][1], {}
for line in drawing.modelspace():
    points = [{"X": p.x, "Y": top - p.y} for p in line.points()]
    layers.setdefault(drawing.layers.get(line.dxf.layer).dxf.name, []).append(points + points[:line.is_closed])
print(json.dumps(layers))`

type polylines [][]scene.Point

func readDXFLayers(t *testing.T, dir, name string) (layers map[string]polylines) {
	t.Helper()
	if exec.Command(python, "-c", "import importlib.metadata as m; m.version('ezdxf')").Run() != nil {
		testkit.SkipMissingDependency(t, "python3-ezdxf")
	}
	if err := json.Unmarshal(pdftest.RunProgram(t, python, "-c", readDXFScript, filepath.Join(dir, name+".dxf")), &layers); err != nil {
		t.Fatal(err)
	}
	return layers
}

func (l polylines) forEachSegment(visit func(from, to scene.Point)) {
	for _, line := range l {
		for i, to := range line[1:] {
			visit(line[i], to)
		}
	}
}

func (l polylines) computeLength() (sum float64) {
	l.forEachSegment(func(from, to scene.Point) { sum += to.Sub(from).Length() })
	return sum
}

func exportCutter(t *testing.T, toml, marks string) string {
	t.Helper()
	dir, diagnostics := pipelinetest.RunExport(t, "cutter", pipelinetest.NewGame(toml+"\n[templates.red]\nfill = '#ff0000'"), pipeline.Options{}, map[string]string{"marks": marks})
	if diagnostics != "" {
		t.Fatal(diagnostics)
	}
	return dir
}

// A colorSampler returns the red and green channels, from 0 to 1, at a page position in millimetres.
type colorSampler func(scene.Point) (red, green float64)

func scanPDF(t *testing.T, dir string, page int, dpi float64) colorSampler {
	data := pdftest.RunProgram(t, "pdftoppm", "-r", fmt.Sprint(dpi), "-f", fmt.Sprint(page), "-l", fmt.Sprint(page), filepath.Join(dir, "kit.pdf"))
	var w, h int
	if _, err := fmt.Fscanf(bytes.NewReader(data), "P6\n%d %d", &w, &h); err != nil {
		t.Fatal(err)
	}
	pixels := data[len(data)-3*w*h:]
	return func(p scene.Point) (float64, float64) {
		offset := 3 * (int(p.Y/25.4*dpi)*w + int(p.X/25.4*dpi))
		return float64(pixels[offset]) / 255, float64(pixels[offset+1]) / 255
	}
}

// measureDeviation returns the segment's distance from the centre of a non-red line or, if none is near, from the edge of the
// red fill.
func (s colorSampler) measureDeviation(from, to scene.Point) (distance float64, found bool) {
	const maxDistance, step = 0.4, 0.002
	direction := to.Sub(from)
	midpoint, normal := from.Add(direction.Mul(0.5)), scene.Point{X: -direction.Y, Y: direction.X}.Mul(1/direction.Length())
	var ink, moment, red float64
	for d := -maxDistance + step/2; d < maxDistance; d += step {
		r, g := s(midpoint.Add(normal.Mul(d)))
		ink, moment, red = ink+(1-r)*step, moment+(1-r)*step*d, red+(1-g)*step
	}
	if ink > 0.03 {
		return math.Abs(moment / ink), true
	}
	return math.Abs(red - maxDistance), false
}

const mixedTOML = `print = { paper = "130x110", bleed = 0, gap = 3 }
[components]
card = { kind = "card", size = [30, 22], radius = 0, front = "red", count = 2 }
hex = { kind = "tile", shape = "hex", size = 27, front = "red", count = 2 }
coin = { kind = "token", shape = "circle", size = 17, front = "red" }
flag = { kind = "token", outline = "M0 0H18Q28 8 18 16H5V28H0Z", front = "red", slots = [{ from = [8, 5], to = [14, 9] }], folds = [{ from = [0, 20], to = [5, 20] }] }
`

func TestCutPathsMatchPrintedLines(t *testing.T) {
	t.Parallel()
	dir := exportCutter(t, mixedTOML, "corners")
	layers := readDXFLayers(t, dir, "page-01")
	if len(layers["cut"]) != 7 || len(layers["score"]) != 1 || len(layers["registration"]) != 6 {
		t.Fatalf("there are %d cuts, %d scores and %d bars", len(layers["cut"]), len(layers["score"]), len(layers["registration"]))
	}
	svg, err := os.ReadFile(filepath.Join(dir, "page-01.svg"))
	if err != nil || !bytes.Contains(svg, []byte(`width="130mm" height="110mm" viewBox="0 0 368.5039 311.811"`)) || bytes.Contains(svg, []byte("transform")) {
		t.Fatalf("%v\n%s", err, svg)
	}
	const scale = 20
	drawn := rendertest.RenderWithRsvg(t, svg, 130*scale, 110*scale)
	inSVG := colorSampler(func(p scene.Point) (float64, float64) {
		_, _, _, a := drawn.At(int(p.X*scale), int(p.Y*scale)).RGBA()
		return 1 - float64(a)/0xffff, 1
	})
	inPDF, maxError := scanPDF(t, dir, 1, 900), 0.0
	slices.Concat(layers["cut"], layers["score"]).forEachSegment(func(from, to scene.Point) {
		pdfDeviation, _ := inPDF.measureDeviation(from, to)
		svgDeviation, found := inSVG.measureDeviation(from, to)
		if maxError = max(maxError, pdfDeviation); pdfDeviation > tolerance || svgDeviation > tolerance || !found {
			t.Errorf("the DXF's line from %v to %v is %.3f mm off the PDF and %.3f mm off the SVG", from, to, pdfDeviation, svgDeviation)
		}
	})
	for _, bar := range layers["registration"] {
		box := scene.NewRectFromPoints(bar...)
		half := scene.Point{X: box.W - box.H}
		if box.H > box.W {
			half = scene.Point{Y: 1}
		}
		if deviation, found := inPDF.measureDeviation(box.Center().Sub(half), box.Center().Add(half)); deviation > tolerance || !found {
			t.Errorf("the mark at %v is %.3f mm off the PDF", box, deviation)
		}
	}
	t.Logf("the worst is %.3f mm", maxError)
}

const deckTOML = "[components.cards]\nkind = 'card'\nfront = 'red'\nback = 'red'\ncount = 12\n"

func TestSheetsMatchKitPDF(t *testing.T) {
	dir := exportCutter(t, deckTOML, "corners")
	result := pipelinetest.CheckWithoutDiagnostics(t, pipelinetest.NewGame(deckTOML+"[templates.red]\nfill = '#ff0000'").FS(), pipeline.Options{})
	built, marked := pdftest.Read(t, pipelinetest.EncodePDF(t, result.Documents()[0])), pdftest.Open(t, filepath.Join(dir, "kit.pdf"))
	if built.PageCount() != 4 || marked.PageCount() != 4 || !strings.Contains(marked.ExtractText(2), "page-03") {
		t.Fatalf("%d pages and %d; the third says %q", built.PageCount(), marked.PageCount(), marked.ExtractText(2))
	}
	for page := range 4 {
		a, b := built.RenderPage(page, 50.8), marked.RenderPage(page, 50.8)
		inner := image.Rect(13, 18, 407, 581)
		for y := inner.Min.Y; y < inner.Max.Y; y++ {
			if from, to := a.PixOffset(inner.Min.X, y), a.PixOffset(inner.Max.X, y); !bytes.Equal(a.Pix[from:to], b.Pix[from:to]) {
				t.Fatalf("page %d differs %d mm down", page+1, y/2)
			}
		}
	}
	// Shared edges are cut once: four lines on each axis, plus each card's rounded corners.
	expected := 12*(63.5-6) + 12*(88.9-6) + 9*2*math.Pi*3
	if actual := readDXFLayers(t, dir, "page-01")["cut"].computeLength(); math.Abs(actual-expected) > 0.2 {
		t.Errorf("the blade travels %.2f mm, not %.2f", actual, expected)
	}
}

func TestRegistrationMarksDoNotOverlapPieces(t *testing.T) {
	t.Parallel()
	const chits = "[components.chits]\nkind = 'token'\nsize = 19.7\nfront = 'red'\ncount = 150\n"
	for _, c := range []struct{ marks, toml string }{
		{"corners", chits}, {"corners", "print.margin = 0\n" + chits}, {"silhouette", chits}, {"silhouette", "print.paper = 'letter'\n" + deckTOML},
	} {
		dir := exportCutter(t, c.toml, c.marks)
		layers, paper := readDXFLayers(t, dir, "page-01"), scanPDF(t, dir, 1, 254)
		for _, bar := range layers["registration"] {
			box := scene.NewRectFromPoints(bar...)
			if red, _ := paper(box.Center()); red > 0.2 {
				t.Errorf("%v: no mark is printed at %v", c, box)
			}
			for _, corner := range box.Inset(-0.5).Corners() {
				if _, green := paper(corner); green < 0.9 {
					t.Errorf("%v: there is ink beside the mark at %v", c, box)
				}
			}
			layers["cut"].forEachSegment(func(from, to scene.Point) {
				if !scene.NewRectFromPoints(from, to).Inset(-1.4).Intersect(box).Empty() {
					t.Fatalf("%v: a cut from %v to %v is too near the mark at %v", c, from, to, box)
				}
			})
		}
	}
}

func TestSplitBoardHasCutPathsPerPart(t *testing.T) {
	t.Parallel()
	dir := exportCutter(t, "[components.map]\nkind = 'board'\nsize = [380, 250]\nfront = 'red'\nfolds = [{ from = [0, 100], to = [380, 100] }]", "corners")
	scored := 0.0
	for page, name := range []string{"page-01", "page-02"} {
		layers, paper := readDXFLayers(t, dir, name), scanPDF(t, dir, page+1, 254)
		part := scene.NewRectFromPoints(slices.Concat(layers["cut"]...)...)
		if !part.Inset(-1e-3).ContainsRect(scene.NewRectFromPoints(slices.Concat(layers["score"]...)...)) || math.Abs(layers["cut"].computeLength()-2*(part.W+part.H)) > tolerance {
			t.Errorf("%s has %v", name, layers)
		}
		layers["cut"].forEachSegment(func(from, to scene.Point) {
			if deviation, found := paper.measureDeviation(from, to); !found || deviation > 0.15 { // a part's line is printed just outside its cut path
				t.Errorf("%s: the cut from %v is %.2f mm off", name, from, deviation)
			}
		})
		scored += layers["score"].computeLength()
	}
	if math.Abs(scored-390) > tolerance {
		t.Errorf("%.2f mm are scored, not the board's width and one flap", scored)
	}
}

func TestAFoldedSheetHasCutsForBothSides(t *testing.T) {
	dir := exportCutter(t, "print = { backs = 'fold', bleed = 0 }\n[components.a]\nkind = 'tile'\nshape = 'triangle'\nfront = 'red'\nback = 'red'", "corners")
	cuts, paper := readDXFLayers(t, dir, "page-01")["cut"], scanPDF(t, dir, 1, 254)
	cuts.forEachSegment(func(from, to scene.Point) {
		if deviation, _ := paper.measureDeviation(from, to); deviation > 0.1 || len(cuts) != 2 {
			t.Errorf("of %d cuts, the one from %v is %.2f mm off", len(cuts), from, deviation)
		}
	})
}

func TestInsufficientMarkMarginReportsError(t *testing.T) {
	dir, diagnostics := pipelinetest.RunExport(t, "cutter", pipelinetest.NewGame("[components.mat]\nkind = 'card'\nsize = [195, 280]\nitems = ['Mat']"), pipeline.Options{}, map[string]string{"marks": "silhouette"})
	if files, _ := os.ReadDir(dir); len(files) > 0 || !strings.Contains(diagnostics, `"mat"`) || !strings.Contains(diagnostics, "the registration marks need a margin of 12.5 mm") {
		t.Errorf("%d files, and: %s", len(files), diagnostics)
	}
}
