package layout_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"punchboard/app/pipeline"
	"punchboard/app/pipeline/pipelinetest"
)

// newTradingDeck returns cardCount cards with distinct titles. frameKeys and titleKeys are added to those two layers.
func newTradingDeck(cardCount int, frameKeys, titleKeys string) pipelinetest.Files {
	words := strings.Fields("Ancient Blazing Crystal Dread Ember Frost Gilded Hollow Iron Jade Knight Lantern Mystic Night Oracle Phoenix Quill Raven Storm Titan")
	random, rows := rand.New(rand.NewPCG(1, 2)), []string{"name,tone,cost,text"}
	pickWord := func() string { return words[random.IntN(len(words))] }
	for i := range cardCount {
		rows = append(rows, fmt.Sprintf("%s %s %d,%s,%d,**Flying.** When %s enters play draw %d cards and then discard a %s.",
			pickWord(), pickWord(), i, []string{"ivory", "wheat", "lavender"}[i%3], i%9, pickWord(), i%4+2, pickWord()))
	}
	return pipelinetest.Files{"cards.csv": strings.Join(rows, "\n"), "game.toml": `
[components.cards]
items = "cards.csv"
front = "card"
[templates.card]
fill = "steelblue"
layers = [
  { text = "{name}", top = 5, left = 5, right = 5, height = 8, font_size = 12, bold = true, color = "white"` + titleKeys + ` },
  { icon = "hearts", top = 18, width = 28 },
  { shape = "rect", top = 50, left = 5, right = 5, bottom = 5, radius = 2, fill = "{tone}"` + frameKeys + `, layers = [
    { text = "{text}", inset = 3 },
    { text = "{cost}", right = 3, bottom = 2, height = 5 },
  ] },
]`}
}

const frameShadow, titleShadow = `, shadow = { y = 0.6, blur = 1.2 }`, `, shadow = { y = 0.3, blur = 0.6, color = "black 80%" }`

// BenchmarkThousandCardsToPDF measures from the game's files to the bytes of kit.pdf.
func BenchmarkThousandCardsToPDF(b *testing.B) {
	const glossary = "\n[text]\nkeywords = 'glossary'\n[tables.glossary]\nitems = [{ name = 'Flying' }, { name = 'Draw' }, { name = 'Discard' }]"
	for _, deck := range []struct{ name, frameKeys, titleKeys, glossary string }{
		{"plain", "", "", ""},
		{"keywords-and-shadows", frameShadow, titleShadow, glossary},
	} {
		b.Run(deck.name, func(b *testing.B) {
			game := newTradingDeck(1000, deck.frameKeys, deck.titleKeys)
			game["game.toml"] += deck.glossary
			files := game.FS()
			for b.Loop() {
				result := pipelinetest.CheckWithoutDiagnostics(b, files, pipeline.Options{})
				b.ReportMetric(float64(len(pipelinetest.EncodePDF(b, result.Documents()[0]))), "pdf-bytes")
			}
		})
	}
}
