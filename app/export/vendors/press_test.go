package vendors_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"punchboard/app/pipeline/pipelinetest"
	"punchboard/internal/render/cmyk"
	"punchboard/internal/render/pdf/pdftest"
)

const driveThruTarget = "drivethrucards"

// darkDeck uses the features that press files forbid: RGB, transparency and ink above the limit.
const darkDeck = `
[game]
name = "Night"
[components.deck]
front = "face"
back = "reverse"
items = [{ name = "Owl", count = 2 }, { name = "Bat" }]
[templates.face]
fill = "#00001e"
layers = [
  { shape = "rect", left = 5, right = 5, top = 5, height = 30, fill = "white" },
  { shape = "circle", bottom = 10, width = 30, height = 30, fill = "#600000", opacity = 0.5 },
  { text = "{name}", left = 8, right = 8, top = 8, height = 24, font_size = 40, bold = true, color = "black" },
]
[templates.reverse]
fill = "black"
layers = [{ text = "Reverse", inset = 8, color = "white" }]
`

func extractPageTexts(t *testing.T, path string) string {
	t.Helper()
	return strings.Join(strings.Fields(strings.ReplaceAll(pdftest.ExtractPopplerText(t, path), "\f", "|")), "")
}

func readPageBoxes(t *testing.T, path string) string {
	t.Helper()
	return strings.Join(strings.Fields(string(pdftest.RunProgram(t, "pdfinfo", "-box", path))), " ")
}

func TestBackPagePrecedesFrontPage(t *testing.T) {
	e := mustExport(t, driveThruTarget, newGame(darkDeck))
	e.assertUploads("deck.pdf")
	if actual := extractPageTexts(t, e.getPath("upload/deck.pdf")); actual != "Reverse|Owl|Reverse|Owl|Reverse|Bat|" {
		t.Errorf("the pages say %s", actual)
	}
	assertContainsAll(t, readPageBoxes(t, e.getPath("upload/deck.pdf")), "MediaBox: 0.00 0.00 198.00 270.00", "BleedBox: 0.00 0.00 198.00 270.00", "TrimBox: 9.00 9.00 189.00 261.00")
	assertContainsAll(t, e.readOrderSheet(), "1 deck of 3 cards us-poker", "6 pages", "at most 240% ink", "SWOP")
}

func TestLandscapeDeckIsRotatedToPortrait(t *testing.T) {
	e := mustExport(t, driveThruTarget, newGame("[components.a]\nsize = \"poker landscape\"\nfront = \"arrow\"\nback = \"arrow\""))
	d := pdftest.Open(t, e.getPath("upload/a.pdf"))
	if back, front := detectArrowDirection(d.RenderPage(0, 100)), detectArrowDirection(d.RenderPage(1, 100)); back != "left" || front != "right" || d.GetPageSize(0).W > d.GetPageSize(0).H {
		t.Errorf("on %v, the back points %s and the front %s", d.GetPageSize(0), back, front)
	}
}

func TestInkLimitAndPureBlackText(t *testing.T) {
	for _, c := range []struct {
		target string
		flags  []string
		limit  float64
	}{{driveThruTarget, nil, 240}, {"press", []string{"ink_limit=200"}, 200}, {"press", nil, 300}} {
		pages := pdftest.RenderPlates(t, mustExport(t, c.target, newGame(darkDeck), c.flags...).getPath("upload/deck.pdf"), 127)
		maxInk := 0.0
		for _, page := range pages {
			maxInk = max(maxInk, pdftest.MeasureMaxInk(page))
			if corner := page.CMYKAt(0, 0); corner.K < 128 {
				t.Errorf("%s: the bleed's corner has only %+v", c.target, corner)
			}
		}
		if maxInk > c.limit+0.001 || maxInk < c.limit-15 {
			t.Errorf("%s: up to %.1f%% ink, expectedjust under %g%%", c.target, maxInk, c.limit)
		}
		inks := map[color.CMYK]int{} // pixel counts in the white panel, at 5 px/mm
		for y := 45; y < 185; y++ {
			for x := 45; x < 300; x++ {
				inks[pages[1].CMYKAt(x, y)]++
			}
		}
		if len(inks) != 2 || inks[color.CMYK{K: 255}] < 1000 {
			t.Errorf("%s: black text on white prints as %v", c.target, inks)
		}
	}
}

func TestFilesFollowEachRuleOfPDFX1a(t *testing.T) {
	press := mustExport(t, "press", newGame(darkDeck), "marks=true")
	for _, path := range []string{mustExport(t, driveThruTarget, newGame(darkDeck)).getPath("upload/deck.pdf"), press.getPath("upload/deck.pdf"), press.getPath("upload/deck.die-lines.pdf")} {
		pdftest.AssertValid(t, path)
		var file struct {
			Pages []struct{ Object string }
			Qpdf  []json.RawMessage
		}
		if err := json.Unmarshal(pdftest.RunProgram(t, "qpdf", "--json=2", path), &file); err != nil {
			t.Fatal(err)
		}
		all := strings.Join(strings.Fields(string(file.Qpdf[0])+string(file.Qpdf[1])), "")
		assertContainsAll(t, all, `"pdfversion":"1.3"`, `"/GTS_PDFXVersion":"u:PDF/X-1a:2003"`, `"/GTS_PDFXConformance":"u:PDF/X-1a:2003"`,
			`"/Title":"u:Night:Deck"`, `"/CreationDate":"u:D:`, `"/ModDate":"u:D:`, `"/Trapped":"/False"`, `"/ID":[`,
			`"/Type":"/OutputIntent"`, `"/OutputConditionIdentifier":"u:FOGRA39"`, `"/RegistryName":"u:http://www.color.org"`, `"/Info":"u:ISO`, `"/N":4`)
		if n := strings.Count(all, `"/S":"/GTS_PDFX"`); n != 1 {
			t.Errorf("%d output intents", n)
		}
		for _, forbidden := range strings.Fields(`RGB /ICCBased /Lab /SMask /Transparency "/ca" "/CA" /BM /ArtBox /CropBox /Annots /AcroForm /Encrypt
			/JavaScript /OpenAction "/AA" "/PS" /LZW /JBIG2 /JPX "/TR" /ObjStm "/XRef" /OCProperties`) {
			if strings.Contains(all, forbidden) {
				t.Errorf("%s has %s", path, forbidden)
			}
		}
		profile := regexp.MustCompile(`"/DestOutputProfile":"(\d+)0R"`).FindStringSubmatch(all)
		if header := pdftest.RunProgram(t, "qpdf", "--show-object="+profile[1], "--filtered-stream-data", path); string(header[12:20]) != "prtrCMYK" {
			t.Errorf("the profile is of the class and space %q", header[12:20])
		}
		for _, box := range []string{`"/TrimBox"`, `"/BleedBox"`} {
			if strings.Count(all, box) < len(file.Pages) {
				t.Errorf("not every page has a %s", box)
			}
		}
		if regexp.MustCompile(`(?m)\d (rg|RG)$`).Match(pdftest.RunProgram(t, "qpdf", "--qdf", "--decode-level=generalized", path, "-")) {
			t.Error("a colour is set in RGB")
		}
		for _, font := range strings.Split(strings.TrimSpace(string(pdftest.RunProgram(t, "pdffonts", path))), "\n")[2:] {
			if columns := strings.Fields(font); columns[len(columns)-5] != "yes" {
				t.Errorf("a font is not embedded: %s", font)
			}
		}
	}
}

func TestPressBleedMarksAndPageOrder(t *testing.T) {
	e := mustExport(t, "press", newGame(darkDeck+"[export.press]\nbleed = \"0.25in\"\nmarks = true\nfirst = \"front\"\ncopies = false"))
	path := e.getPath("upload/deck.pdf")
	if actual := extractPageTexts(t, path); actual != "Owl|Reverse|Bat|Reverse|" {
		t.Errorf("the pages say %s", actual)
	}
	assertContainsAll(t, e.readOrderSheet(), "from page 1 owl, 2 copies", "from page 3 bat, 1 copy")
	assertContainsAll(t, readPageBoxes(t, path), "MediaBox: 0.00 0.00 250.02 322.02", "BleedBox: 17.01 17.01 233.01 305.01", "TrimBox: 35.01 35.01 215.01 287.01")
	page := pdftest.Open(t, path).RenderPage(1, 254)
	hasInk := func(c color.RGBA) bool { return c.R < 200 }
	if solid := findPixelBounds(page.SubImage(image.Rect(0, 0, 882, 1136)), func(c color.RGBA) bool { return c.R < 60 }); !image.Rect(62, 62, 820, 1074).In(solid) {
		t.Errorf("the art covers %v, and not its bleed", solid)
	}
	// Above the bleed, only the two crop marks are drawn, aligned with the trim box.
	if marks := findPixelBounds(page.SubImage(image.Rect(0, 0, 882, 58)), hasInk); math.Abs(float64(marks.Min.X)-123) > 1 || math.Abs(float64(marks.Max.X)-759) > 1 || marks.Max.Y > 51 {
		t.Errorf("the marks are at %v", marks)
	}
}

func TestDieLinesMatchOutline(t *testing.T) {
	e := mustExport(t, "press", newGame(`
[components.tent]
kind = "model"
outline = "M0 40 L20 0 L40 40 Z"
folds = [{ from = [20, 0], to = [20, 40] }]
front = "plain"`), "bleed=5")
	art, lines := e.getPath("upload/tent.pdf"), e.getPath("upload/tent.die-lines.pdf")
	for _, path := range []string{art, lines} {
		assertContainsAll(t, readPageBoxes(t, path), "Pages: 1 ", "TrimBox: 14.17 14.17 127.56 127.56")
	}
	page := pdftest.Open(t, lines).RenderPage(0, 508)
	hasInk := func(x, y float64) bool {
		point := image.Pt(int((x+5)*20), int((y+5)*20))
		return page.RGBAAt(point.X, point.Y).R < 200 || page.RGBAAt(point.X-1, point.Y-1).R < 200
	}
	if !hasInk(10, 20) || !hasInk(30, 40) || !hasInk(20, 12.5) || hasInk(15, 30) || hasInk(0, 0) {
		t.Error("expectedlines on the outline and the fold, and none elsewhere")
	}
}

func TestCustomProfileIsEmbedded(t *testing.T) {
	builtIn, err := cmyk.New(nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	files := newGame(darkDeck + "[export.press]\nprofile = \"shop.icc\"")
	files["shop.icc"] = string(builtIn.Profile)
	outside := filepath.Join(t.TempDir(), "other.icc")
	if err := os.WriteFile(outside, builtIn.Profile, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, e := range []exportResult{mustExport(t, "press", files), mustExport(t, driveThruTarget, newGame(darkDeck), "profile="+outside)} {
		assertContainsAll(t, string(pdftest.RunProgram(t, "qpdf", "--json=2", e.getPath("upload/deck.pdf"))), `"/OutputConditionIdentifier": "u:Custom"`)
	}
	files["shop.icc"] = "no profile"
	assertContainsAll(t, runExport(t, "press", files).diagnostics, "game.toml:19:11: error: can't use shop.icc")
	outsideResult := runExport(t, "press", pipelinetest.NewGame(darkDeck+fmt.Sprintf("[export.press]\nprofile = %q", outside)))
	if outsideResult.err == nil {
		t.Error("a game read a profile outside its directory")
	}
}
