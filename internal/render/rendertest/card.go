package rendertest

import (
	"math/rand/v2"
	"strconv"
	"strings"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// NewDeck makes typical poker cards with bleed, for benchmarks: a coloured frame, a large icon and thirty words.
func NewDeck(cardCount int) []scene.Page {
	words := strings.Fields("draw discard a the card from your deck hand each turn when this enters play you may gain lose damage to target then")
	var symbols []*scene.Symbol
	for index := range 24 {
		symbols = append(symbols, scene.NewSymbol(&scene.Shape{Path: joinGlyphOutlines(string(rune('A'+index)) + "&@g"), Fill: scene.Paint{IsCurrentColor: true}}))
	}
	size, bleed := scene.Size{W: 63.5, H: 88.9}, 3.175
	background, frame, disc := size.Rect().Inset(-bleed).Path(), scene.RoundedRect(size.Rect().Inset(3), 3), scene.Ellipse(newRect(49.5, 5, 9, 9))
	d := sceneGenerator{Rand: rand.New(rand.NewPCG(1, 0))}
	randomPhrase := func(count int) string {
		selected := make([]string, count)
		for i := range selected {
			selected[i] = words[d.IntN(len(words))]
		}
		return strings.Join(selected, " ")
	}
	pages := make([]scene.Page, cardCount)
	for i := range pages {
		c := []scene.Color{red, green, blue}[i%3]
		face := scene.Face{Nodes: []scene.Node{
			newFilledShape(background, c), newFilledShape(frame, scene.White), newFilledShape(disc, c),
			NewText(randomPhrase(2), newPoint(5.5, 11), 12*units.Point, scene.Black), NewText(strconv.Itoa(i%10), newPoint(52.8, 11), 12*units.Point, scene.White),
			&scene.Use{Symbol: symbols[i%len(symbols)], Transform: scene.StretchRect(symbols[i%len(symbols)].Box, newRect(15.75, 15, 32, 32)), Color: scene.Black},
		}}
		for line := range 5 {
			face.Nodes = append(face.Nodes, NewText(randomPhrase(6), newPoint(5.5, 56+3.4*float64(line)), 8*units.Point, scene.Black))
		}
		pages[i] = face.ToPage(size, bleed)
	}
	return pages
}

// joinGlyphOutlines returns one path for all of source, which has about as many curves as an icon.
func joinGlyphOutlines(source string) *scene.Path {
	var builder scene.PathBuilder
	run := NewText(source, scene.Point{}, 100, scene.Black)
	for _, glyph := range run.Glyphs {
		builder.AppendPath(run.Font.Outline(glyph.ID).Transform(run.GlyphTransform(glyph)))
	}
	return builder.Path()
}
