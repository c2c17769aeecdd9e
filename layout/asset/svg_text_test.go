package asset_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"punchboard/fonts/fontstest"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

// A textLine is the text on one baseline, with its ink bounds in SVG units.
type textLine struct {
	text, fontName string
	baseline       float64
	ink            scene.Rect
}

func extractTextLines(t *testing.T, body string, fontNames ...string) (lines []textLine) {
	t.Helper()
	files := map[string]string{"a.svg": wrapSVG(body)}
	for _, name := range fontNames {
		files["fonts/"+name] = string(fontstest.Read(t, name))
	}
	library, diagnostics := newTestLibrary(files)
	img, diagnostic := library.LoadImage("a.svg", nil)
	if diagnostics.AddDiagnostics(diagnostic); len(diagnostics.All()) > 0 {
		t.Fatal(diagnostics.All())
	}
	scene.WalkLeaves([]scene.Node{img.NewNode(img.Size.Rect(), scene.Black)}, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(text *scene.Text, m scene.Matrix) {
		if baseline := m.Apply(text.Origin).Y; len(lines) == 0 || lines[len(lines)-1].baseline != baseline {
			lines = append(lines, textLine{baseline: baseline, fontName: text.Font.Name})
		}
		line := &lines[len(lines)-1]
		line.text, line.ink = line.text+strings.ReplaceAll(text.Source, "\u00a0", " "), line.ink.Union(m.MapRect(text.Bounds()))
	}, func(*scene.Image, scene.Matrix) {})
	return lines
}

const (
	sentence  = "Take one card from the deck and discard two"
	frameRect = `<rect id="r" x="10" y="10" width="80" height="80"/>`
)

var flowedTextCases = map[string]string{
	"flowRoot":       `<flowRoot><flowRegion>` + frameRect + `</flowRegion><flowPara>Take one <flowSpan fill="red">card</flowSpan> from the deck and discard two</flowPara></flowRoot>`,
	"shape-inside":   `<defs>` + frameRect + `</defs><text style="shape-inside:url(#r)">` + sentence + `</text>`,
	"stale fallback": `<defs>` + frameRect + `</defs><text style="shape-inside:url(#r)"><tspan x="10" y="20">` + sentence + `</tspan></text>`,
	"inline-size":    `<text x="10" y="20" style="inline-size:80">` + sentence + `</text>`,
}

func TestFlowedTextWrapsInItsFrame(t *testing.T) {
	for name, body := range flowedTextCases {
		for align, measureError := range map[string]func(scene.Rect) float64{
			"start":   func(ink scene.Rect) float64 { return ink.X - 10 },
			"center":  func(ink scene.Rect) float64 { return ink.Center().X - 50 },
			"end":     func(ink scene.Rect) float64 { return ink.Right() - 90 },
			"justify": func(ink scene.Rect) float64 { return ink.W - 80 },
		} {
			if name == "inline-size" && align != "start" {
				continue
			}
			lines := extractTextLines(t, `<g style="font-size:12px;line-height:1.5;text-align:`+align+`">`+body+`</g>`)
			var texts []string
			for _, line := range lines {
				texts = append(texts, line.text)
			}
			if strings.Join(texts, " ") != sentence || len(lines) != 3 {
				t.Errorf("%s, %s: lines %q", name, align, texts)
			} else if math.Abs(lines[1].baseline-lines[0].baseline-18) > 1e-6 || math.Abs(measureError(lines[0].ink)) > 1.5 {
				t.Errorf("%s, %s: lines %+v", name, align, lines)
			}
		}
	}
}

func TestFlowedTextFollowsItsShapeAndParagraphs(t *testing.T) {
	lines := extractTextLines(t, `<flowRoot font-size="9"><flowRegion><path d="M50 0 100 100H0z"/></flowRegion><flowPara>`+sentence+`</flowPara><flowPara/><flowPara>End</flowPara></flowRoot>`)
	for _, line := range lines {
		if halfWidth := line.baseline / 2; line.ink.X < 50-halfWidth || line.ink.Right() > 50+halfWidth {
			t.Errorf("%+v leaves the triangle", line)
		}
	}
	if last := len(lines) - 1; lines[last].text != "End" || math.Abs(lines[last].baseline-lines[last-1].baseline-2*9*1.25) > 1e-6 {
		t.Errorf("lines %+v, expected an empty one before the last", lines)
	}
	assertSingleDiagnostic(t, wrapSVG(`<g font-size="30">`+flowedTextCases["flowRoot"]+`</g>`), "doesn't fit", diag.Warning)
}

func TestFontWeightSelectsFilesAndVariations(t *testing.T) {
	for style, expected := range map[string]string{
		"font-family:DejaVu Sans;font-weight:200":                              "ExtraLight",
		"font-family:DejaVu Sans;font-weight:lighter":                          "ExtraLight",
		"font:900 16px DejaVu Sans":                                            "Bold",
		"font-family:Inter;font-weight:300":                                    "300wght",
		"font-family:Inter;font-weight:900":                                    "900wght",
		"font-family:Inter;font-weight:700;font-variation-settings:'wght' 150": "150wght",
	} {
		lines := extractTextLines(t, `<text y="50" style="`+style+`">Ahoy</text>`, "DejaVuSans.ttf", "DejaVuSans-ExtraLight.ttf", "DejaVuSans-Bold.ttf", "Inter-roman.var.ttf")
		if actual := lines[0].fontName; !strings.HasSuffix(actual, expected) {
			t.Errorf("%s: actual font %s, expected %s", style, actual, expected)
		}
	}
}

func TestTextGeometry(t *testing.T) {
	measureInk := func(attributes string) (ink scene.Rect) {
		for _, line := range extractTextLines(t, `<g `+attributes+`><text x="20" y="20" `+strings.Replace(attributes, "style", "class", 1)+`>Hoo</text></g>`) {
			ink = ink.Union(line.ink)
		}
		return ink
	}
	plain := measureInk(``)
	if ink := measureInk(`style="writing-mode:vertical-rl"`); math.Abs(ink.H-plain.W) > 1e-6 || math.Abs(ink.Center().X-20) > 2 {
		t.Errorf("vertical text covers %v, and horizontal text %v", ink, plain)
	}
	if ink := measureInk(`style="font-variant:small-caps"`); ink.W == plain.W {
		t.Error("small capitals are as wide as plain text")
	}
	for _, attributes := range []string{`textLength="70"`, `textLength="70" lengthAdjust="spacingAndGlyphs"`} {
		if ink := measureInk(attributes); ink.Right() > 90 || ink.Right() < 87 {
			t.Errorf("%s: the text covers %v, expected it to end near 90", attributes, ink)
		}
	}
}

func TestDecorationHasThePaintOfItsElement(t *testing.T) {
	page := newImagePage(t, wrapSVG(`<text y="50" font-size="20" fill="red" text-decoration="underline line-through overline"><tspan fill="blue">Ahoy</tspan></text>`))
	var centers []float64
	textCount := 0
	scene.WalkLeaves(page.Nodes, scene.Identity, func(shape *scene.Shape, _ scene.Matrix) {
		if shape.Fill.Color == red {
			centers = append(centers, shape.Path.Bounds().Center().Y)
		}
	}, func(*scene.Text, scene.Matrix) { textCount++ }, func(*scene.Image, scene.Matrix) {})
	if slices.Sort(centers); textCount != 1 || len(centers) != 3 || centers[0] > 36 || math.Abs(centers[1]-44.5) > 2 || centers[2] < 50 {
		t.Errorf("%d text nodes, and red lines at %v", textCount, centers)
	}
}

func compressGzip(text string) string {
	var file bytes.Buffer
	writer := gzip.NewWriter(&file)
	fmt.Fprint(writer, text)
	_ = writer.Close() // writing to memory can't fail
	return file.String()
}

func TestSVGZAndMarkupEntities(t *testing.T) {
	const star = `<path ` + starPathData + `/>`
	expected := renderSVG(t, wrapSVG(star))
	rendertest.AssertMatchWithin(t, renderSVG(t, compressGzip(wrapSVG(star))), expected, 0, 0.0001)
	rendertest.AssertMatchWithin(t, renderSVG(t, `<!DOCTYPE svg [<!ENTITY star '`+star+`'>]>`+wrapSVG(`&star;`)), expected, 0, 0.0001)
	compressed := compressGzip(wrapSVG(star))
	assertSingleDiagnostic(t, compressed[:len(compressed)-9], "damaged", diag.Error)
	assertSingleDiagnostic(t, compressGzip("<svg>"+strings.Repeat(" ", limits.MaxTextFileBytes)), "limit", diag.Error)
}

func FuzzSVGText(f *testing.F) {
	for _, body := range flowedTextCases {
		f.Add(wrapSVG(body))
	}
	f.Add(wrapSVG(`<text id="a" textLength="50" writing-mode="tb" text-decoration="underline" style="font:small-caps 300 9px/2 serif;font-variation-settings:'wght' 5;font-feature-settings:'liga' off">` +
		`A <textPath path="M0 0h90" side="right">b<tref href="#a"/></textPath></text>`))
	f.Fuzz(assertDrawsOrFails)
}
