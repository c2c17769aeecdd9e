package text

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/di"
	ot "github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"punchboard/internal/scene"
)

const englishSample = `AVAST, Tall Waves! The official "Y" flag of T. A. Yew flies; well-Trained crews pay 17 or 4 (at V) to waffle.`

func TestWordsMatchWholeParagraphShaping(t *testing.T) {
	s := newTestTypesetter(t, "DejaVuSans.ttf", "P052-Roman.otf", "Inter.var.ttf", "NotoNaskhArabic-Regular.ttf",
		"NotoSansHebrew-Regular.ttf", "NotoSansDevanagari-Regular.ttf", "NotoSansTamil-Regular.ttf", "NotoSansThai-Regular.ttf", "wqy-microhei.ttc")
	for _, c := range []struct{ font, text string }{
		{"Source Sans 3", englishSample}, {"Alegreya", englishSample}, {"Cinzel", englishSample}, {"Pirata One", englishSample},
		{"Kaushan Script", englishSample}, {"Pacifico", englishSample}, {"DejaVu Sans", englishSample}, {"P052", englishSample}, {"Inter.var", englishSample},
		{"Source Sans 3", "Гора У дома, Тут и там"},
		{"Noto Naskh Arabic", "اِسْحَبْ بطاقة ثم لا تلعب مرة أخرى"},
		{"Noto Sans Hebrew", "שָׁלוֹם עולם קח קלף"},
		{"Noto Sans Devanagari", "किसी क्षत्रिय को दो पत्ते दीजिए"},
		{"Noto Sans Tamil", "ஒரு அட்டையை கொடு"},
		{"Noto Sans Thai", "จั่วการ์ด น้ำหนึ่งใบ"},
		{"WenQuanYi Micro Hei", "抽一张牌，然后弃一张牌。"},
	} {
		const size = 1000
		f, runes := loadFamily(t, s, c.font), []rune(c.text)
		input := shaping.Input{
			Text: runes, RunEnd: len(runes), Face: f.GetFace(false, false).NewShapingFace(), Size: fixed.I(size),
			Script: language.LookupScript(runes[0]), FontFeatures: []shaping.FontFeature{{Tag: ot.MustNewTag("lnum"), Value: 1}},
		}
		if input.Script == language.Arabic || input.Script == language.Hebrew {
			input.Direction = di.DirectionRTL
		}
		expected := new(shaping.HarfbuzzShaper).Shape(input)
		actual := collectTextNodes(s.LayoutParagraph(Paragraph{Runs: []Run{{Text: c.text, Family: f}}, Size: size}, infiniteWidth).Nodes(scene.Point{}))
		if len(actual) != 1 || actual[0].Source != c.text || len(actual[0].Glyphs) != len(expected.Glyphs) {
			t.Errorf("%s: %d texts, the first %q with %d glyphs, expected%d", c.font, len(actual), actual[0].Source, len(actual[0].Glyphs), len(expected.Glyphs))
			continue
		}
		var penX fixed.Int26_6
		for i, w := range expected.Glyphs {
			g := actual[0].Glyphs[i]
			x, y, cluster := float64(penX+w.XOffset)/64, -float64(w.YOffset)/64, len(string(runes[:w.TextIndex()]))
			hasWrongPosition := math.Hypot(float64(g.X)-x, float64(g.Y)-y) > 1 && runes[w.TextIndex()] != ' '
			if g.ID != scene.GlyphID(w.GlyphID) || int(g.Cluster) != cluster || hasWrongPosition {
				t.Errorf("%s at %q: %+v, expectedglyph %d at %g, %g", c.font, c.text[cluster:], g, w.GlyphID, x, y)
				break
			}
			penX += w.Advance
		}
	}
}

// getVisualText returns line's characters in left-to-right order.
func getVisualText(line *Line) string {
	result := collectTextNodes(line.Nodes(scene.Point{}))
	slices.SortFunc(result, func(a, b *scene.Text) int { return cmp.Compare(a.Origin.X, b.Origin.X) })
	var characters []rune
	for _, text := range result {
		for _, g := range text.Glyphs {
			characters = append(characters, []rune(text.Source[g.Cluster:])[0])
		}
	}
	return string(characters)
}

func TestMixedDirections(t *testing.T) {
	s := newTestTypesetter(t, "DejaVuSans.ttf")
	for text, expected := range map[string]string{
		"אבג דה!":              "!הד גבא",
		"אב 12 גד":             "דג 12 בא",
		"12 אב":                "בא 12",
		"אב one two גד.":       ".דג one two בא",
		"one אב גד two":        "one דג בא two",
		"one אב 1.5 two 3":     "one 1.5 בא two 3",
		"one אב 12 גד, two":    "one דג 12 בא, two",
		"\u200fone two אב":     "בא one two",
		"one \u2067אב!\u2069.": "one !בא.",
	} {
		if actual := getVisualText(&s.LayoutParagraph(newPlainParagraph(text), infiniteWidth).Lines[0]); actual != expected {
			t.Errorf("%+q shows as %+q, expected%+q", text, actual, expected)
		}
	}
	wrapped := s.LayoutParagraph(newPlainParagraph("אבגדהוזחט 12 אב"), s.LayoutParagraph(newPlainParagraph("אבגדהוזחט"), infiniteWidth).Width)
	if actual := getVisualText(&wrapped.Lines[1]); actual != "בא 12" {
		t.Errorf("a wrapped line that starts with a number shows as %+q", actual)
	}
}

func TestArabicJoinsAcrossColours(t *testing.T) {
	s := newTestTypesetter(t, "NotoNaskhArabic-Regular.ttf")
	ids := func(runs ...Run) (result []scene.GlyphID) {
		for _, text := range slices.Backward(collectTextNodes(s.LayoutParagraph(Paragraph{Runs: runs, Size: 4}, infiniteWidth).Nodes(scene.Point{}))) {
			for _, g := range text.Glyphs {
				result = append(result, g.ID)
			}
		}
		return result
	}
	if original, split := ids(Run{Text: "بطاقة"}), ids(Run{Text: "بط", Color: scene.White}, Run{Text: "اقة"}); !slices.Equal(original, split) {
		t.Error(original, split)
	}
}

func TestChineseWrapsByUnicodeRules(t *testing.T) {
	text := strings.Repeat("抽一张牌，然后「弃掉」两张。好", 4)
	if b := newTestTypesetter(t).LayoutParagraph(newPlainParagraph(text), 40); len(b.Missing) == 0 || b.Missing[0] != (MissingGlyph{Rune: '抽'}) {
		t.Errorf("without a font: %v", b.Missing)
	}
	s := newTestTypesetter(t, "wqy-microhei.ttc")
	for width := 17.0; width < 60; width += 2 {
		b := s.LayoutParagraph(newPlainParagraph(text), width)
		if b.TooWide || b.Missing != nil || strings.Join(getLineTexts(b), "") != text {
			t.Errorf("width %g: %q", width, getLineTexts(b))
		}
		for _, line := range getLineTexts(b) {
			if strings.IndexAny(line, "，。」") == 0 || strings.HasSuffix(line, "「") {
				t.Errorf("width %g: the line %q", width, line)
			}
		}
	}
}
