package pdf_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/render/pdf/pdftest"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
	"punchboard/internal/testkit"
	"punchboard/layout/text"
)

// loadSystemFonts is a library with some of Debian's fonts as a game's own.
func loadSystemFonts(t testing.TB, files ...string) *fonts.Library {
	fsys := fstest.MapFS{}
	for _, file := range files {
		data, err := fs.ReadFile(os.DirFS("/usr/share/fonts"), file)
		if err != nil {
			testkit.SkipMissingDependency(t, "the font "+file)
		}
		fsys["fonts/"+filepath.Base(file)] = &fstest.MapFile{Data: data}
	}
	return fonts.NewLibrary(gamefs.New(fsys, "."), new(diag.List))
}

func requireFamily(t testing.TB, library *fonts.Library, name string) *fonts.Family {
	found, diagnostic := library.FindFamily(name, nil)
	if diagnostic != nil {
		t.Fatalf("%+v", diagnostic)
	}
	return found
}

// normalizeText drops the direction marks that Poppler adds, and evens out white space.
func normalizeText(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, text)), " ")
}

func TestShapedTextIsRenderedAndExtractable(t *testing.T) {
	const dejaVu = "truetype/dejavu/DejaVuSans.ttf"
	for _, c := range []struct{ name, file, family, text string }{
		{"ligatures", dejaVu, "DejaVu Sans", "official fjord affluent AVATAR (x)"},
		{"one glyph for two characters", dejaVu, "DejaVu Sans", "é e\u0301 é"},
		{"stacked marks", dejaVu, "DejaVu Sans", "aq\u0323\u0307b x\u0302y"},
		{"above U+FFFF", dejaVu, "DejaVu Sans", "play 🂡 😀 now"},
		{"Hebrew", dejaVu, "DejaVu Sans", "שלום עולם"},
		{"pointed Hebrew", "truetype/noto/NotoSansHebrew-Regular.ttf", "Noto Sans Hebrew", "שָׁלוֹם"},
		{"Arabic", dejaVu, "DejaVu Sans", "السلام عليكم"},
		{"vowelled Arabic", "truetype/noto/NotoNaskhArabic-Regular.ttf", "Noto Naskh Arabic", "كَتَبَ"},
		{"Devanagari", "truetype/noto/NotoSansDevanagari-Regular.ttf", "Noto Sans Devanagari", "हिन्दी किताब क्षत्रिय"},
		{"CJK with CFF outlines", "opentype/noto/NotoSansCJK-Regular.ttc", "Noto Sans CJK JP", "カードを引く漢字"},
		{"built in", dejaVu, "Alegreya", "Draw fifty cards"},
	} {
		t.Run(c.name, func(t *testing.T) {
			library := loadSystemFonts(t, c.file)
			run := text.Run{Text: c.text, Family: requireFamily(t, library, c.family), Color: scene.Black}
			block := text.NewTypesetter(library).LayoutParagraph(text.Paragraph{Runs: []text.Run{run}, Size: 6}, 120)
			page := scene.Page{Size: scene.Size{W: 130, H: 20}, Nodes: block.Nodes(scene.Point{X: 5, Y: 5})}
			path := saveDocument(t, newTestDocument(page))
			reader := pdftest.Open(t, path)
			for reader, actual := range map[string]string{"PDFium": reader.ExtractText(0), "Poppler": pdftest.ExtractPopplerText(t, path)} {
				if c.name == "pointed Hebrew" {
					actual = norm.NFD.String(actual) // PDFium lists a letter's points in another, equivalent order
				}
				if normalizeText(actual) != c.text {
					t.Errorf("%s reads %+q, expected%+q", reader, actual, c.text)
				}
			}
			rendertest.AssertMatchWithin(t, reader.RenderPage(0, dpi), rasterizePage(t, page, dpi), 140, 0.001)
			listed := pdftest.RunProgram(t, "pdffonts", path)
			if !regexp.MustCompile(`(?m)^[A-Z]{6}\+\S+ +CID TrueType +Identity-H +yes yes yes`).Match(listed) {
				t.Errorf("want a font that is embedded, subset and mapped to Unicode:\n%s", listed)
			}
		})
	}
}

func TestInvisibleTextIsExtractableButNotPainted(t *testing.T) {
	hidden := rendertest.NewText("hidden", scene.Point{X: 2, Y: 10}, 10, scene.Black)
	hidden.IsInvisible = true
	shown := rendertest.NewText("shown", scene.Point{X: 2, Y: 30}, 10, scene.Black)
	path := saveDocument(t, newTestDocument(rendertest.NewPage(hidden, shown)))
	reader := pdftest.Open(t, path)
	assertContainsAll(t, reader.ExtractText(0), "hidden", "shown")
	assertContainsAll(t, pdftest.ExtractPopplerText(t, path), "hidden", "shown")
	rendertest.AssertMatchWithin(t, reader.RenderPage(0, dpi), rasterizePage(t, rendertest.NewPage(shown), dpi), 140, 0.001)
}

func TestCodeExhaustionStartsNewSubset(t *testing.T) {
	var runs []scene.Node
	for i := range 1 << 16 {
		run := rendertest.NewText(" ", scene.Point{}, 1, scene.Black)
		run.Source, runs = string(rune(0x20000+i)), append(runs, run)
	}
	last := rendertest.NewPage(rendertest.NewText("The end", scene.Point{X: 2, Y: 20}, 9, scene.Black))
	reader := pdftest.Read(t, encodeDocument(t, newTestDocument(rendertest.NewPage(runs...), last)))
	assertContainsAll(t, reader.ExtractText(1), "The end")
	rendertest.AssertMatch(t, reader.RenderPage(1, dpi), rasterizePage(t, last, dpi))
}
