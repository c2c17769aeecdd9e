package text

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"punchboard/fonts"
	"punchboard/fonts/fontstest"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
)

// benchmarkDeck typesets six text boxes per card. Each iteration starts with unloaded fonts and empty caches.
func benchmarkDeck(b *testing.B, files *gamefs.FS, font string, cards int, height float64, word func(*rand.Rand) string) {
	random := rand.New(rand.NewPCG(1, 1))
	words := func(count int) (text string) {
		for range count {
			text += word(random)
		}
		return text
	}
	var deck [][]Run
	for range cards {
		deck = append(deck, []Run{{Text: words(2), Bold: true}}, []Run{{Text: words(1)}},
			[]Run{{Text: words(12)}, {Text: words(2), Bold: true}, {Inline: squareInline}, {Text: words(16)}})
		for range 3 {
			deck = append(deck, []Run{{Text: strconv.Itoa(random.IntN(12)), Bold: true}})
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		s := NewTypesetter(fonts.NewLibrary(files, &diag.List{}))
		f := loadFamily(b, s, font)
		for _, runs := range deck {
			for i := range runs {
				runs[i].Family = f
			}
			block, _ := s.FitParagraph(Paragraph{Runs: runs, Size: 2.8}, scene.Size{W: 52, H: height}, 1)
			block.Nodes(scene.Point{})
		}
	}
}

func BenchmarkDeck(b *testing.B) {
	wordList := strings.SplitAfter("draw discard a the card cards from your deck hand each turn when this enters play you may gain "+
		"lose deal damage to target ally foe if then put on top of it and or all other one two three until end. ", " ")
	english := func(r *rand.Rand) string { return wordList[r.IntN(len(wordList)-1)] }
	chinese := func(r *rand.Rand) string { return string([]rune{0x4e00 + r.Int32N(3000), 0x4e00 + r.Int32N(3000)}) }
	fontFiles := fontstest.NewGameFS(b, "DejaVuSans.ttf", "DejaVuSans-Bold.ttf")
	b.Run("1/built-in", func(b *testing.B) { benchmarkDeck(b, nil, "Source Sans 3", 1, 25, english) })
	b.Run("1/own", func(b *testing.B) { benchmarkDeck(b, fontFiles, "DejaVu Sans", 1, 25, english) })
	b.Run("1000/own", func(b *testing.B) { benchmarkDeck(b, fontFiles, "DejaVu Sans", 1000, 25, english) })
	b.Run("1000/shrinking", func(b *testing.B) { benchmarkDeck(b, fontFiles, "DejaVu Sans", 1000, 9, english) })
	b.Run("1000/chinese", func(b *testing.B) {
		benchmarkDeck(b, fontstest.NewGameFS(b, "NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc"), "Noto Sans CJK SC", 1000, 25, chinese)
	})
}
