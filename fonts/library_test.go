package fonts

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"

	"punchboard/fonts/fontstest"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
)

func openLibrary(t testing.TB, files ...string) (*Library, *diag.List) {
	diagnostics := &diag.List{}
	return NewLibrary(fontstest.NewGameFS(t, files...), diagnostics), diagnostics
}

func openFontData(data []byte) (*Library, *diag.List) {
	diagnostics := &diag.List{}
	return NewLibrary(gamefs.New(fstest.MapFS{"fonts/a.ttf": {Data: data}}, "."), diagnostics), diagnostics
}

func mustFindFamily(t testing.TB, l *Library, name string) *Family {
	t.Helper()
	family, diagnostic := l.FindFamily(name, nil)
	if diagnostic != nil {
		t.Fatal(diagnostic, diagnostic.Hint)
	}
	return family
}

func getOutline(f *Face, r rune) *scene.Path {
	id, _ := f.NewShapingFace().NominalGlyph(r)
	return f.Font().Outline(scene.GlyphID(id))
}

func joinStyleNames(f *Family) string {
	var names []string
	for style := range 4 {
		names = append(names, f.GetFace(style&1 != 0, style&2 != 0).Font().Name)
	}
	return strings.Join(names, " ")
}

func TestBuiltinFamiliesHaveFourDistinctStylesAndALicence(t *testing.T) {
	l, diagnostics := openLibrary(t)
	for _, b := range builtins {
		licence, _ := os.ReadFile("files/" + path.Dir(b.filePrefix) + "/LICENSE")
		if !bytes.Contains(bytes.ToLower(licence), []byte("open font license")) {
			t.Errorf("%s has no licence", b.name)
		}
		names := strings.Fields(joinStyleNames(mustFindFamily(t, l, strings.ToUpper(b.name))))
		slices.Sort(names)
		if distinct := len(slices.Compact(names)); distinct != 4 && !b.isSymbolFont || distinct != 1 && b.isSymbolFont {
			t.Errorf("%s has the styles %q", b.name, names)
		}
	}
	if diagnostics.All() != nil {
		t.Error(diagnostics.All())
	}
}

func TestOnlyFontsInUseAreParsedAndCredited(t *testing.T) {
	l, _ := openLibrary(t, "DejaVuSans.ttf")
	mustFindFamily(t, l, "Alegreya")
	if l.Credits() != nil {
		t.Errorf("credits before any use: %v", l.Credits())
	}
	face := mustFindFamily(t, l, "Knewave").GetFace(false, false)
	if face.FindFallback([]rune("中")) != nil || len(l.Credits()) != 1 || l.Credits()[0].Family != "Knewave" {
		t.Errorf("credits: %v", l.Credits())
	}
	if mustFindFamily(t, l, "DejaVu Sans").members[0].isUsed.Load() {
		t.Error("a fallback was parsed for a character that it lacks")
	}
}

func TestUnknownFamilyHasAHint(t *testing.T) {
	l, _ := openLibrary(t, "DejaVuSans.ttf")
	for name, hint := range map[string]string{"Pirate One": "Pirata One", "DejaVu Sens": "DejaVu Sans", "Helvetica": "fonts/"} {
		if _, diagnostic := l.FindFamily(name, diag.NewFileLocation("game.toml")); diagnostic == nil || !strings.Contains(diagnostic.Hint, hint) {
			t.Errorf("%s: %+v", name, diagnostic)
		}
	}
}

func TestFamiliesAreFoundByNameAndStyle(t *testing.T) {
	l, _ := openLibrary(t, "DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf", "DejaVuSans-ExtraLight.ttf", "DejaVuSans.ttf",
		"DejaVuSans-Bold.ttf", "DejaVuSans-Oblique.ttf", "DejaVuSans-BoldOblique.ttf", "Inter-roman.var.ttf", "Inter-italic.var.ttf")
	for name, expected := range map[string]string{
		"dejavu sans":           "DejaVuSans DejaVuSans-Bold DejaVuSans-Oblique DejaVuSans-BoldOblique",
		"DejaVuSans.ttf":        "DejaVuSans DejaVuSans-Bold",
		"DejaVu Sans Condensed": "DejaVuSansCondensed DejaVuSansCondensed-Bold DejaVuSansCondensed-Slanted",
		"DejaVu Sans Light":     "DejaVuSans-ExtraLight DejaVuSans-Bold",
		"DejaVu Sans Bold":      "DejaVuSans-Bold DejaVuSans-Bold-Thickened DejaVuSans-BoldOblique",
	} {
		if actual := joinStyleNames(mustFindFamily(t, l, name)); !strings.HasPrefix(actual+" ", expected+" ") {
			t.Errorf("%s: %s, expected%s", name, actual, expected)
		}
	}
}

func TestNestedFontOverridesOnlyMatchingStyle(t *testing.T) {
	bold, _ := embedded.ReadFile("files/alegreya/Alegreya_700Bold.ttf")
	diagnostics := &diag.List{}
	l := NewLibrary(gamefs.New(fstest.MapFS{
		"fonts/Alegreya/OFL.txt":                  {Data: []byte("licence")},
		"fonts/Alegreya/static/Alegreya-Bold.TTF": {Data: bold},
		"fonts/__MACOSX/._Alegreya-Bold.TTF":      {Data: []byte("resource fork")},
	}, "."), diagnostics)
	family := mustFindFamily(t, l, "Alegreya")
	if !family.GetFace(true, false).source.isGameFont || family.GetFace(false, false).source.isGameFont || diagnostics.All() != nil {
		t.Error(joinStyleNames(family), diagnostics.All())
	}
}

func TestOpenTypeFamilyNeedsNoSyntheticStyles(t *testing.T) {
	l, diagnostics := openLibrary(t, "P052-Roman.otf", "P052-Bold.otf", "P052-Italic.otf", "P052-BoldItalic.otf")
	family := mustFindFamily(t, l, "P052")
	if actual := joinStyleNames(family); actual != "P052-Roman P052-Bold P052-Italic P052-BoldItalic" || diagnostics.All() != nil {
		t.Error(actual, diagnostics.All())
	}
	if face := family.GetFace(false, false); getOutline(face, 'a').Len() == 0 {
		t.Error("a CFF glyph has no outline")
	}
}

func TestMissingStyleIsSynthesizedAndReported(t *testing.T) {
	for _, file := range []string{"P052-Roman.otf", "DejaVuSans.ttf"} { // their contours have opposite winding
		l, diagnostics := openLibrary(t, file)
		family := mustFindFamily(t, l, file)
		plain, bold, italic := family.GetFace(false, false), family.GetFace(true, false), family.GetFace(false, true)
		width := func(f *Face) float64 { return getOutline(f, 'I').Bounds().W }
		if math.Abs(width(bold)-width(plain)-emboldenAmount) > 0.005 || width(italic) < width(plain)+0.1 {
			t.Errorf("%s: I is %g wide, %g in bold and %g in italic", file, width(plain), width(bold), width(italic))
		}
		if all := diagnostics.All(); len(all) != 2 || diagnostics.HasErrors() || all[0].Position().File != "fonts/"+file {
			t.Error(all)
		}
	}
}

func TestVariableFontTakesStylesFromItsAxes(t *testing.T) {
	l, diagnostics := openLibrary(t, "Inter.var.ttf")
	name := l.getGameFonts().families[0].Name()
	family := mustFindFamily(t, l, name)
	stem := func(f *Face) float64 { return getOutline(f, 'l').Bounds().W }
	light, plain := stem(mustFindFamily(t, l, name+" Light").GetFace(false, false)), stem(family.GetFace(false, false))
	bold, italic := stem(family.GetFace(true, false)), stem(family.GetFace(false, true))
	if light >= plain || bold < plain*1.3 || italic < plain*1.5 || diagnostics.All() != nil {
		t.Error(light, plain, bold, italic, diagnostics.All())
	}
}

// Glyph bounds and advances must match those that go-text reads from each container.
func TestGlyphMetricsMatchGoTextInEveryContainer(t *testing.T) {
	for file, name := range map[string]string{
		"DejaVuSans.ttf": "DejaVu Sans", "DejaVuSans.woff": "DejaVu Sans", "DejaVuSans.woff2": "DejaVu Sans",
		"wqy-microhei.ttc": "WenQuanYi Micro Hei Mono",
	} {
		l, diagnostics := openLibrary(t, file)
		face := mustFindFamily(t, l, name).GetFace(false, false)
		actualFont := face.Font()
		all, err := font.ParseTTC(bytes.NewReader(face.source.tables().file))
		if err != nil {
			t.Fatal(file, err)
		}
		reference := all[len(all)-1]
		for _, r := range "Agé&Ж" {
			id, _ := reference.NominalGlyph(r)
			box, _ := reference.GlyphExtents(id)
			glyphBounds := actualFont.Outline(scene.GlyphID(id)).Bounds()
			actual := []float64{glyphBounds.X, -glyphBounds.Y, glyphBounds.W, -glyphBounds.H, actualFont.Advance(scene.GlyphID(id))}
			for i, expected := range []float32{box.XBearing, box.YBearing, box.Width, box.Height, reference.HorizontalAdvance(id)} {
				if math.Abs(actual[i]*float64(reference.Upem())-float64(expected)) > 1.5 {
					t.Errorf("%s %c: %v, expected%v", file, r, actual, box)
				}
			}
		}
		if diagnostics.All() != nil {
			t.Error(diagnostics.All())
		}
	}
}

func TestBitmapGlyphsAreExcluded(t *testing.T) {
	l, diagnostics := openLibrary(t, "NotoColorEmoji.ttf")
	if mustFindFamily(t, l, "Noto Color Emoji").GetFace(false, false).HasGlyph('🦀') || l.Default().GetFace(false, false).FindFallback([]rune("🦀")).source.isGameFont {
		t.Error("a bitmap glyph would print as nothing")
	}
	if diagnostics.All() != nil {
		t.Error(diagnostics.All())
	}
}

func TestDigestDependsOnFamilyFiles(t *testing.T) {
	digest := func(name string, files ...string) [32]byte {
		l, _ := openLibrary(t, files...)
		return mustFindFamily(t, l, name).Digest()
	}
	if digest("DejaVu Sans", "DejaVuSans.ttf") == digest("DejaVu Sans", "DejaVuSans.ttf", "DejaVuSans-Bold.ttf") {
		t.Error("a new bold must change the digest")
	}
	if digest("DejaVu Sans", "DejaVuSans.ttf") != digest("dejavusans", "DejaVuSans.ttf", "P052-Roman.otf") {
		t.Error("another family must not change the digest")
	}
}

func TestCorruptFileReportsOneError(t *testing.T) {
	ttfData, woff2Data := fontstest.Read(t, "DejaVuSans.ttf"), fontstest.Read(t, "DejaVuSans.woff2")
	for _, data := range [][]byte{nil, []byte("<!doctype html><title>Sign in</title>"), ttfData[:len(ttfData)/2], woff2Data[:len(woff2Data)/2]} {
		l, diagnostics := openFontData(data)
		l.Names()
		if all := diagnostics.All(); len(all) != 1 || all[0].Severity != diag.Error || all[0].Position().File != "fonts/a.ttf" {
			t.Error(all)
		}
	}
}

// exerciseFontFile uses every font in data. It must not panic, and every diagnostic must name the file.
func exerciseFontFile(t *testing.T, data []byte) {
	l, diagnostics := openFontData(data)
	for _, family := range l.getGameFonts().families {
		family.Digest()
		face := family.GetFace(true, true)
		face.CapMiddle()
		face.HasGlyph('a')
		face.FindFallback([]rune("中"))
		face.Font().Extent()
		for id := range scene.GlyphID(80) {
			face.Font().Outline(id)
			face.Font().Advance(id)
		}
	}
	for _, f := range diagnostics.All() {
		if f.Position().File != "fonts/a.ttf" {
			t.Error(f)
		}
	}
}

func readSmallFont() []byte {
	data, _ := embedded.ReadFile("files/lilita-one/LilitaOne_400Regular.ttf")
	return data
}

func TestMutatedFilesNeverPanic(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		data := readSmallFont()
		for range 1 + random.IntN(40) {
			data[random.IntN(1+random.IntN(len(data)))] = byte(random.Uint32())
		}
		exerciseFontFile(t, data)
	}
}

func FuzzFontFile(f *testing.F) {
	f.Add(readSmallFont())
	f.Add([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10\x00\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(exerciseFontFile)
}

func TestHeavyFamilyFallsBackToBold(t *testing.T) {
	library := NewLibrary(nil, &diag.List{})
	for name, isBold := range map[string]bool{"Lilita One": true, "Pirata One": false} {
		family, _ := library.FindFamily(name, nil)
		if actual := family.GetFace(false, false).FindFallback([]rune("Ж")); actual != library.Default().GetFace(isBold, false) {
			t.Errorf("%s falls back to %s", name, actual.Font().Name)
		}
	}
}

func TestFindCoveringPrefersTheRegionOfTheScript(t *testing.T) {
	var runes fontscan.RuneSet
	for _, r := range "フ한字" {
		runes.Add(r)
	}
	var families InstalledFamilies
	for _, name := range []string{"A Serif JP", "B Sans HK", "B Sans JP", "B Sans KR", "B Sans SC"} {
		families = append(families, &InstalledFamily{Name: name, coverage: []fontscan.RuneSet{runes}})
	}
	for r, expected := range map[rune]string{'フ': "B Sans JP", '한': "B Sans KR", '字': "B Sans SC"} {
		if actual := families.FindCovering(r).Name; actual != expected {
			t.Errorf("family for %c is %q, expected %q", r, actual, expected)
		}
	}
}

func TestChecksumDependsOnAllGameFonts(t *testing.T) {
	computeChecksum := func(files ...string) [32]byte {
		l, _ := openLibrary(t, files...)
		return l.ComputeChecksum()
	}
	regular := computeChecksum("DejaVuSans.ttf")
	if regular != computeChecksum("DejaVuSans.ttf") || regular == computeChecksum("DejaVuSans-Bold.ttf") || regular == computeChecksum("DejaVuSans.ttf", "P052-Roman.otf") {
		t.Error("expected a checksum that is equal only for equal files")
	}
}
