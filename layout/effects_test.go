package layout_test

import (
	"bytes"
	"image/color"
	"slices"
	"strings"
	"testing"

	"punchboard/app/history/fingerprint"
	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
	"punchboard/components/schema"
	"punchboard/internal/render/pdf"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

// checkEffectTile lays out layers on a 40 × 22 mm tile, among the golden fixtures' art.
func checkEffectTile(t *testing.T, layers string, flags ...pipeline.Flag) *pipeline.Result {
	t.Helper()
	files := readGoldenInputs(t)
	files["game.toml"] = "[components.tile]\nkind = 'tile'\nsize = [40, 22]\nsafe = 0.5\nfront = 'tile'\n[templates.tile]\nlayers = [" + layers + "]"
	return pipelinetest.CheckGame(t, files.FS(), pipeline.Options{NoSheets: true, Flags: flags})
}

func renderEffectTile(t *testing.T, layers string, flags ...pipeline.Flag) pipelinetest.FaceImage {
	t.Helper()
	piece := checkEffectTile(t, layers, flags...).Pieces[0]
	return pipelinetest.RenderFace(t, piece, piece.Front)
}

func TestSchemaListsEveryBlendMode(t *testing.T) {
	if actual := schema.Layer.FindKey("blend").Enum; !slices.Equal(actual, scene.BlendModeNames) {
		t.Errorf("got %v, expected %v", actual, scene.BlendModeNames)
	}
}

func TestTextIsSearchableOnceUnderEveryEffect(t *testing.T) {
	effects := []string{
		`shadow = true`, `shadow = { x = 1, blur = 0 }`, `shadow = [{ blur = 9 }, { y = 1 }], halo = "white"`, `inner_shadow = true`, `blur = 1`,
		`blur = 1, shadow = true, rotate = 180`, `blend = "multiply"`, `opacity = 0.8`, `mask = { gradient = ["black", "none"] }`, `mask = "art/spot.png"`,
		`text_fill = { image = "art/quadrants.png" }, shadow = true, inner_shadow = true`, `text_fill = { gradient = ["red", "blue"] }, blur = 0.5`,
	}
	var pages []namedPage
	for _, effect := range effects {
		pages = append(pages, newNamedPage(effect, checkEffectTile(t, `{ text = "Dragon", inset = 4, font_size = 14, `+effect+` }`).Pieces))
	}
	pages = append(pages, newNamedPage("curve", checkEffectTile(t, `{ text = "Dragon", inset = 4, curve = 40, text_fill = "red", shadow = true }`).Pieces))
	for name, press := range map[string]*pdf.Press{"PDF": nil, "PDF/X": {}} {
		t.Run(name, func(t *testing.T) {
			path := writePagesToPDF(t, press, pages...)
			document := pdftest.Open(t, path)
			for i, page := range pages {
				if actual := strings.TrimSpace(document.ExtractText(i)); actual != "Dragon" {
					t.Errorf("%s: PDFium reads %q", page.name, actual)
				}
			}
			// Readers merge overlapping copies of a word, so count the operators too.
			content := pdftest.RunProgram(t, "qpdf", "--qdf", "--object-streams=disable", path, "-")
			if actual := bytes.Count(content, []byte("]TJ")) + bytes.Count(content, []byte("] TJ")); actual != len(pages) {
				t.Errorf("got %d text operators, expected %d", actual, len(pages))
			}
			if actual := strings.Count(pdftest.ExtractPopplerText(t, path), "Dragon"); actual != len(pages) {
				t.Errorf("Poppler reads the word %d times, expected %d", actual, len(pages))
			}
		})
	}
}

func TestEffectsSurvivePressFlattening(t *testing.T) {
	const panel = `{ shape = "rect", fill = "#ccc" }, { shape = "rect", inset = 6, fill = "#888", `
	for _, effect := range []string{`shadow = { y = 2, color = "black" }`, `inner_shadow = { y = 2, color = "black" }`, `blur = 3`, `blend = "difference"`, `mask = "art/spot.png"`} {
		page, plain := newNamedPage("", checkEffectTile(t, panel+effect+" }").Pieces), newNamedPage("", checkEffectTile(t, panel+"radius = 0 }").Pieces)
		page.Nodes, plain.Nodes = page.Nodes[:1], plain.Nodes[:1]
		path := writePagesToPDF(t, &pdf.Press{}, page, plain)
		document := pdftest.Open(t, path)
		if localError, _ := rendertest.MeasureLocalDifference(document.RenderPage(0, agreementDPI), document.RenderPage(1, agreementDPI), agreementBlockSize); localError <= maxLocalError {
			t.Errorf("%s: the PDF/X page is within %.1f of one without the effect", effect, localError)
		}
		content := pdftest.RunProgram(t, "qpdf", "--qdf", "--stream-data=preserve", path, "-")
		for _, key := range []string{"/SMask", "/BM ", "/Transparency", "/DeviceRGB"} {
			if bytes.Contains(content, []byte(key)) {
				t.Errorf("%s: the PDF/X file has %s", effect, key)
			}
		}
	}
}

func collectBitmaps(pieces []*scene.Piece) map[scene.Bitmap]bool {
	bitmaps := map[scene.Bitmap]bool{}
	for _, piece := range pieces {
		scene.WalkLeaves(piece.Front.Nodes, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(*scene.Text, scene.Matrix) {},
			func(n *scene.Image, _ scene.Matrix) { bitmaps[n.Bitmap] = true })
	}
	return bitmaps
}

func TestEqualShadowsShareBitmaps(t *testing.T) {
	countBitmaps := func(frameKeys, titleKeys string) int {
		return len(collectBitmaps(pipelinetest.CheckWithoutDiagnostics(t, newTradingDeck(200, frameKeys, titleKeys).FS(), pipeline.Options{NoSheets: true}).Pieces))
	}
	if actual := countBitmaps(frameShadow, ""); actual != 1 {
		t.Errorf("frames of different colours and texts have %d shadow bitmaps, expected 1", actual)
	}
	if actual := countBitmaps("", titleShadow); actual == 0 || actual > 62 {
		t.Errorf("200 titles have %d shadow bitmaps, expected at most one for each letter and digit", actual)
	}
	for _, layers := range []string{
		`{ inset = 3, gap = 1.1, row = [{ icon = "hearts", width = 4.3, repeat = 5, shadow = true }] }`,
		`{ inset = 3, gap = 1.1, row = [{ shape = "circle", width = 4.3, fill = "{it}", repeat = ["red", "blue", "teal"], inner_shadow = true }] }`,
	} {
		if actual := len(collectBitmaps(checkEffectTile(t, layers).Pieces)); actual != 1 {
			t.Errorf("%s: got %d bitmaps, expected 1", layers, actual)
		}
	}
}

func TestEachEffectChangeAltersFingerprint(t *testing.T) {
	effectsByDigest := map[fingerprint.Digest]string{}
	for _, effect := range []string{
		`zoom = 1`, `zoom = 1.1`, `shadow = true`, `shadow = { y = 0.6 }`, `shadow = { y = 0.6, blur = 1.1 }`, `shadow = { y = 0.6, color = "red 50%" }`,
		`inner_shadow = true`, `inner_shadow = { y = 0.6 }`, `blur = 1`, `blur = 1.1`, `blur = 1, tint = "red"`, `blend = "multiply"`, `blend = "screen"`,
		`mask = "art/spot.png"`, `mask = "art/frame.png"`, `tint = "red"`, `tint = "blue"`, `grayscale = true`, `grayscale = 0.5`, `slice = 2`, `slice = 3`,
	} {
		digest := func() fingerprint.Digest {
			piece := checkEffectTile(t, `{ image = "art/quadrants.png", inset = 4, `+effect+` }`).Pieces[0]
			return fingerprint.NewDigester().DigestFace(piece, piece.Front)
		}
		if other, isDuplicate := effectsByDigest[digest()]; isDuplicate {
			t.Errorf("%s has the fingerprint of %s", effect, other)
		}
		if effectsByDigest[digest()] = effect; effectsByDigest[digest()] != effect {
			t.Errorf("%s: the fingerprint differs between builds", effect)
		}
	}
}

func TestBlurDoesNotFadeIntoBleed(t *testing.T) {
	face := renderEffectTile(t, `{ shape = "rect", top = 0, height = 18, fill = "red", blur = 6 }`)
	for _, point := range []scene.Point{{X: -2.9, Y: -2.9}, {X: 0, Y: 0}, {X: 42.9, Y: 2}} {
		if actual := face.GetColorAt(point.X, point.Y); actual != (color.RGBA{R: 255, A: 255}) {
			t.Errorf("at %v: got %v, expected red", point, actual)
		}
	}
	if actual := face.GetColorAt(20, 18).G; actual < 120 || actual > 135 {
		t.Errorf("the inner edge has green %d, expected half of 255", actual)
	}
}

func TestInkSaverOmitsShadowsUnlessKept(t *testing.T) {
	for keys, expected := range map[string]uint8{"": 255, ", keep_ink = true": 0} {
		face := renderEffectTile(t, `{ shape = "rect", inset = 8, fill = "red", shadow = { y = 5, color = "black" }`+keys+` }`, pipeline.Flag{Key: "ink_saver", Value: "true"})
		if actual := face.GetColorAt(20, 16).R; actual != expected {
			t.Errorf("%q: the shadow has red %d, expected %d", keys, actual, expected)
		}
	}
}

func TestEffectDiagnostics(t *testing.T) {
	const word = `{ text = "Word", inset = 6, font_size = 12`
	for layers, expected := range map[string]string{
		word + `, color = "white", shadow = { color = "black" } }`:                                                             "",
		word + `, color = "white", fill = "white", shadow = { color = "black" } }`:                                             "too little contrast",
		word + `, color = "white", blend = "difference" }`:                                                                     "",
		word + `, blend = "screen" }`:                                                                                          "too little contrast",
		word + `, text_fill = { gradient = ["white", "ivory"] } }`:                                                             "too little contrast",
		word + `}, { shape = "rect", fill = "wheat", blend = "multiply" }`:                                                     "",
		word + `}, { shape = "rect", fill = { image = "art/quadrants.png" } }`:                                                 "a later layer covers",
		word + `}, { shape = "rect", mask = { gradient = ["none", "black"], stops = [0.8, 1] } }`:                              "",
		`{ shape = "rect", fill = "navy" }, { shape = "rect", fill = "white", blend = "multiply" }, ` + word + `}`:             "too little contrast",
		`{ shape = "rect", blur = 51 }`:                                                                                        "a blur of 51 is past the limit of 50 mm",
		`{ shape = "rect", shadow = { blur = -1 } }`:                                                                           "can't be negative",
		`{ shape = "rect", shadow = { x = -101 } }`:                                                                            "past the limit of 100 mm",
		`{ shape = "rect", shadow = { blur = "5%" } }`:                                                                         "can't be a percentage",
		`{ shape = "rect", shadow = [{}, {}, {}, {}, {}, {}, {}, {}, {}] }`:                                                    "past the limit of 8",
		`{ shape = "rect", shadow = { blurr = 1 } }`:                                                                           "blurr",
		`{ shape = "rect", shadow = "black" }`:                                                                                 "shadow = { color",
		`{ shape = "rect", blend = "multiple" }`:                                                                               "multiply",
		`{ shape = "rect", tint = "red" }`:                                                                                     "tint does nothing on a shape layer",
		`{ shape = "rect", mask = "art/none.png" }`:                                                                            `"art/none.png" not found`,
		`{ shape = "rect", fill = { image = "art/none.png" } }`:                                                                `"art/none.png" not found`,
		`{ shape = "rect", fill = { image = "art/spot.png", tile = 0.01 } }`:                                                   "more than 10000 tiles",
		`{ shape = "rect", fill = { pattern = "dots", tile = 3 } }`:                                                            "tile does nothing",
		`{ image = "art/frames.svg#rar" }`:                                                                                     `did you mean "rare"`,
		`{ image = "art/frames.svg#metal" }`:                                                                                   "draws nothing",
		`{ image = "art/frames.svg", slice = 6 }`:                                                                              "leaves no middle",
		`{ image = "art/frames.svg", slice = [1, 2, 3] }`:                                                                      "1, 2 or 4 lengths",
		`{ image = "art/frame.png", slice = 4, zoom = 2.5, inset = -20 }`:                                                      "too few pixels",
		`{ shape = "rect", repeat = 2000, inset = "{n / 1000}", blur = 0.1 }`:                                                  "more than 100 million pixels",
		`{ shape = "rect", width = 0, shadow = true, inner_shadow = true, blur = 1, mask = "art/spot.png", blend = "screen" }`: "",
	} {
		if actual := pipelinetest.FormatDiagnostics(checkEffectTile(t, layers)); !strings.Contains(actual, expected) || expected == "" && actual != "" {
			t.Errorf("%s:\ngot %q, expected %q", layers, actual, expected)
		}
	}
}
