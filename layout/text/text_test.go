package text

import (
	"math"
	"slices"
	"strings"
	"testing"

	"punchboard/fonts"
	"punchboard/fonts/fontstest"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

var infiniteWidth = math.Inf(1)

var squareInline = &Inline{Aspect: 1, Draw: func(box scene.Rect, c scene.Color) scene.Node {
	return &scene.Shape{Path: box.Path(), Fill: scene.NewSolidPaint(c)}
}}

func newTestTypesetter(t testing.TB, files ...string) *Typesetter {
	diagnostics := &diag.List{}
	t.Cleanup(func() {
		if diagnostics.HasErrors() {
			t.Error(diagnostics.All())
		}
	})
	return NewTypesetter(fonts.NewLibrary(fontstest.NewGameFS(t, files...), diagnostics))
}

func loadFamily(t testing.TB, s *Typesetter, name string) *fonts.Family {
	t.Helper()
	f, diagnostic := s.library.FindFamily(name, nil)
	if diagnostic != nil {
		t.Fatal(diagnostic)
	}
	return f
}

func newPlainParagraph(text string) Paragraph { return Paragraph{Runs: []Run{{Text: text}}, Size: 4} }

func collectTextNodes(nodes []scene.Node) (result []*scene.Text) {
	for _, n := range nodes {
		if text, ok := n.(*scene.Text); ok {
			result = append(result, text)
		}
	}
	return result
}

// getLineTexts returns the text of each line, with @ for an inline image.
func getLineTexts(b *Block) []string {
	result := make([]string, len(b.Lines))
	for i := range b.Lines {
		for _, n := range b.Lines[i].Nodes(scene.Point{}) {
			if text, ok := n.(*scene.Text); ok {
				result[i] += text.Source
			} else {
				result[i] += "@"
			}
		}
	}
	return result
}

func isApproxEqual(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func TestLineBreakOpportunities(t *testing.T) {
	s := newTestTypesetter(t)
	for text, expected := range map[string]string{
		"one two  three":          "one|two|three",
		"well-known":              "well-|known",
		"10\u00a0gold now":        "10\u00a0gold|now",
		"non\u2011stop go":        "non\u2011stop|go",
		"trea\u00adsure":          "trea-|sure",
		"zero\u200bwidth":         "zero|width",
		"Vraiment ? ( oui ) -1":   "Vraiment ?|( oui )|-1",
		"a\n\nb\r\nc\u2028d\n":    "a||b|c|d",
		"  indented\n   \nplain ": "  indented||plain",
		"":                        "",
	} {
		if actual := strings.Join(getLineTexts(s.LayoutParagraph(newPlainParagraph(text), 0.1)), "|"); actual != expected {
			t.Errorf("%q: %q, expected%q", text, actual, expected)
		}
	}
}

func TestSoftHyphenShowsOnlyAtALineEnd(t *testing.T) {
	s := newTestTypesetter(t)
	soft, original := s.LayoutParagraph(newPlainParagraph("Av\u00adven\u00adture"), infiniteWidth), s.LayoutParagraph(newPlainParagraph("Avventure"), infiniteWidth)
	if getLineTexts(soft)[0] != "Avventure" || !isApproxEqual(soft.Width, original.Width) {
		t.Error(getLineTexts(soft), soft.Width, original.Width)
	}
	if actual := getLineTexts(s.LayoutParagraph(newPlainParagraph("Av\u00adven\u00adture"), original.Width-1)); !slices.Equal(actual, []string{"Avven-", "ture"}) {
		t.Error(actual)
	}
}

func TestStylesAndInlineImagesAddNoBreaks(t *testing.T) {
	s := newTestTypesetter(t)
	icon := Run{Inline: squareInline}
	p := Paragraph{Size: 4, Runs: []Run{{Text: "un"}, {Text: "real", Bold: true}, {Text: ", 2"}, icon, {Text: ". "}, icon, icon, icon, {Text: "."}}}
	if actual := strings.Join(getLineTexts(s.LayoutParagraph(p, 0.1)), "|"); actual != "unreal,|2@.|@|@|@." {
		t.Error(actual)
	}
}

func TestTabsAlignToTabStops(t *testing.T) {
	b := newTestTypesetter(t).LayoutParagraph(Paragraph{Size: 4, Runs: []Run{{Text: "i\t"}, {Inline: squareInline}, {Text: "\nW1\t"}, {Inline: squareInline}}}, infiniteWidth)
	if first, second := b.Lines[0].RunExtents[1], b.Lines[1].RunExtents[1]; !isApproxEqual(first.Left, 8) || !isApproxEqual(second.Left, 8) || getLineTexts(b)[0] != "i @" {
		t.Error(first, second, getLineTexts(b))
	}
}

func TestAlignment(t *testing.T) {
	s := newTestTypesetter(t, "DejaVuSans.ttf")
	for align, factors := range map[Align][2]float64{Start: {0, 1}, End: {1, 0}, Center: {0.5, 0.5}, Left: {0, 0}, Right: {1, 1}, Justify: {0, 1}} {
		p := newPlainParagraph("hello\nשלום")
		p.Align = align
		for i, line := range s.LayoutParagraph(p, 50).Lines {
			if !isApproxEqual(line.Left, (50-line.Width)*factors[i]) {
				t.Errorf("alignment %d, line %d starts at %g", align, i, line.Left)
			}
		}
	}
}

func TestJustifyFillsAllLinesExceptLast(t *testing.T) {
	s := newTestTypesetter(t, "DejaVuSans.ttf", "wqy-microhei.ttc")
	for _, words := range []string{"draw a card ", "שלום עולם טוב ", "抽一张牌"} {
		p := newPlainParagraph(strings.Repeat(words, 9) + words[:len(words)/2] + "\n")
		p.Runs[0].Text, p.Align = strings.ToValidUTF8(p.Runs[0].Text, ""), Justify
		b := s.LayoutParagraph(p, 50)
		for i, line := range b.Lines {
			ink := scene.ComputeBounds(line.Nodes(scene.Point{}))
			if full := isApproxEqual(line.Width, 50) && ink.X < 0.8 && ink.Right() > 49.2; full != (i < len(b.Lines)-1) {
				t.Errorf("%q, line %d: %+v", words, i, ink)
			}
		}
	}
}

func TestTrackingDisablesLigaturesAndSkipsArabic(t *testing.T) {
	s := newTestTypesetter(t, "DejaVuSans.ttf")
	set := func(text string, tracking float64) *Block {
		return s.LayoutParagraph(Paragraph{Runs: []Run{{Text: text, Family: loadFamily(t, s, "DejaVu Sans")}}, Size: 4, Tracking: tracking}, infiniteWidth)
	}
	glyphs := func(b *Block) int { return len(collectTextNodes(b.Nodes(scene.Point{}))[0].Glyphs) }
	if glyphs(set("fine", 0)) != 3 || glyphs(set("fine", 0.1)) != 4 {
		t.Error("fi must be one glyph only without tracking")
	}
	if widthIncrease := set("HH HH", 0.1).Width - set("HH HH", 0).Width; !isApproxEqual(widthIncrease, 4*0.4) {
		t.Errorf("four gaps grew by %g", widthIncrease)
	}
	if !isApproxEqual(set("مرحبا", 0.1).Width, set("مرحبا", 0).Width) {
		t.Error("tracking changed the width of an Arabic word")
	}
}

func TestMissingCharacters(t *testing.T) {
	s := newTestTypesetter(t)
	b := s.LayoutParagraph(Paragraph{Size: 4, Runs: []Run{{Text: "ok "}, {Inline: squareInline}, {Text: "é\u00ad中 a中", Bold: true}}}, infiniteWidth)
	if expected := []MissingGlyph{{2, 4, '中'}, {2, 9, '中'}}; !slices.Equal(b.Missing, expected) {
		t.Error(b.Missing)
	}
	const supportedText = "❤\ufe0f ⚓ ☠ ⚀ a\u200db\u200c \ufeff\u2060\u200e 1\u202f000\u2009m\u3000 e\u0301 Ωж x\u2011y \x01"
	for _, name := range s.library.Names() {
		b := s.LayoutParagraph(Paragraph{Size: 4, Runs: []Run{{Text: supportedText, Family: loadFamily(t, s, name)}}}, infiniteWidth)
		for _, text := range collectTextNodes(b.Nodes(scene.Point{})) {
			if b.Missing != nil || slices.ContainsFunc(text.Glyphs, func(g scene.Glyph) bool { return g.ID == 0 }) {
				t.Errorf("%s: %q, %v", name, text.Source, b.Missing)
			}
		}
	}
}

func TestCapitalsAndDigitsAreCentredInEveryFont(t *testing.T) {
	s := newTestTypesetter(t)
	for _, name := range s.library.Names() {
		if strings.HasPrefix(name, "Noto") {
			continue
		}
		for _, text := range []string{"HEN", "0", "3", "8", "12"} {
			b := s.LayoutParagraph(Paragraph{Size: 10, Runs: []Run{{Text: text, Family: loadFamily(t, s, name)}}}, infiniteWidth)
			if centerOffset := b.Ink().Center().Y - b.Height/2; math.Abs(centerOffset) > 0.6 {
				t.Errorf("%s: %s is %.2f mm off centre", name, text, centerOffset)
			}
		}
	}
}

func TestFitShrinksForWidthAndHeight(t *testing.T) {
	s := newTestTypesetter(t)
	const minSize = 6 * units.Point
	box := scene.Size{W: 40, H: 3 * 1.2 * 5}
	for _, text := range []string{"1\n2\n3\n4\n5\n6", "Donaudampfschifffahrtskapitän"} {
		p := newPlainParagraph(text)
		p.Size = 5
		if b, fits := s.FitParagraph(p, box, minSize); !fits || b.Size >= 5 || b.Width > box.W || b.Height > box.H {
			t.Errorf("%q: %+v", text, b)
		}
		p.Runs[0].Text = strings.Repeat(text, 4)
		if b, fits := s.FitParagraph(p, box, minSize); fits || b.Size != minSize || strings.Join(getLineTexts(b), "\n") != p.Runs[0].Text {
			t.Errorf("%q: %+v", text, b)
		}
	}
}

func TestSingleLineFitsBoxOfInkHeight(t *testing.T) {
	s := newTestTypesetter(t)
	for _, text := range []string{"12", "Ågy"} {
		box := scene.Size{W: 30, H: s.LayoutParagraph(newPlainParagraph(text), infiniteWidth).Ink().H + 0.01}
		b, fits := s.FitParagraph(newPlainParagraph(text), box, 1)
		if ink := scene.ComputeBounds(b.Nodes(scene.Point{})); !fits || b.Size != 4 || b.Height != box.H || !box.Rect().Inset(-1e-4).ContainsRect(ink) {
			t.Errorf("%s: size %g, ink %+v in %+v", text, b.Size, ink, box)
		}
	}
}

func TestOneTextForEachLineAndStyle(t *testing.T) {
	s := newTestTypesetter(t, "NotoSansHebrew-Regular.ttf")
	for _, text := range []string{"draw a well-known card, then another one", "שלום עולם טוב ויפה שלום עולם טוב ויפה"} {
		if b := s.LayoutParagraph(newPlainParagraph(text), 40); len(b.Lines) < 2 || len(b.Nodes(scene.Point{})) != len(b.Lines) {
			t.Errorf("%d nodes for %q", len(b.Nodes(scene.Point{})), getLineTexts(b))
		}
	}
}

func TestCacheIsBounded(t *testing.T) {
	var c cache[int, int]
	for i := range maxCacheCost {
		c.putEntry(i, i, 4)
	}
	if len(c.entries) > maxCacheCost/16 || c.entries[maxCacheCost-1] != maxCacheCost-1 {
		t.Error(len(c.entries))
	}
}
