package text

import (
	"slices"
	"testing"

	"punchboard/fonts"
	"punchboard/internal/scene"
)

func TestAdjacentSymbolsWrapTogether(t *testing.T) {
	s := newTestTypesetter(t)
	icon := Run{Inline: squareInline}
	for _, runs := range [][]Run{{{Text: "pay "}, icon, icon, icon}, {{Text: "pay ★★★"}}, {{Text: "pay {2}{G}{G}"}}} {
		paragraph := Paragraph{Size: 4, Runs: runs}
		b := s.LayoutParagraph(paragraph, s.LayoutParagraph(paragraph, infiniteWidth).Width-1)
		if actual := getLineTexts(b); len(actual) != 2 || actual[0] != "pay" {
			t.Errorf("%+v wraps as %q", runs, actual)
		}
	}
	// Each icon takes 4.32 mm, so three fit.
	if b := s.LayoutParagraph(Paragraph{Size: 4, Runs: slices.Repeat([]Run{icon}, 7)}, 14); b.TooWide || len(b.Lines) != 3 {
		t.Errorf("a row wider than its box takes %d lines, with TooWide = %t", len(b.Lines), b.TooWide)
	}
}

func TestEmojiAndSymbolsHaveGlyphs(t *testing.T) {
	s := newTestTypesetter(t)
	for text, expectedGlyphCount := range map[string]int{
		"🔥": 1, "🎲": 1, "✅": 1, "❌": 1, "↻": 1, "⤵": 1, "⤵\ufe0f": 1, "℃": 2, "℉": 2,
		"👍🏽": 1, "✌🏿": 1, "🇫🇷": 1, "🇫🇷🇩🇪": 2, "1\ufe0f\u20e3": 1, "#\u20e3": 1,
		"👨\u200d👩\u200d👧": 1, "🧙🏽\u200d♀\ufe0f": 1, "❤\ufe0f\u200d🔥": 1, "🐈\u200d⬛": 1, "🏴\u200d☠\ufe0f": 1,
		"🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f": 1,
	} {
		for _, tracking := range []float64{0, 0.1} {
			b := s.LayoutParagraph(Paragraph{Size: 4, Tracking: tracking, Runs: []Run{{Text: text, Bold: tracking > 0}}}, infiniteWidth)
			glyphCount := 0
			for _, run := range collectTextNodes(b.Nodes(scene.Point{})) {
				glyphCount += len(run.Glyphs)
			}
			if b.Missing != nil || b.Ink().Empty() || glyphCount != expectedGlyphCount {
				t.Errorf("%+q with tracking %g: %d glyphs, missing %v", text, tracking, glyphCount, b.Missing)
			}
		}
	}
}

func TestEmojiFontIsLoadedOnlyWhenNeeded(t *testing.T) {
	s := newTestTypesetter(t)
	isLoaded := func() bool {
		return slices.ContainsFunc(s.library.Credits(), func(c fonts.Credit) bool { return c.Family == "Noto Emoji" })
	}
	if s.LayoutParagraph(newPlainParagraph("12 # ⚓ ⚔ ☠ ❤\ufe0f 👍 ↻"), infiniteWidth); isLoaded() {
		t.Error("Noto Emoji replaced a symbol font")
	}
	if s.LayoutParagraph(newPlainParagraph("🦀"), infiniteWidth); !isLoaded() {
		t.Error("Noto Emoji is not credited")
	}
}
