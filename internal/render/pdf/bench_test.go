package pdf_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/render/pdf"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

func newRandomSymbol(random *rand.Rand) *scene.Symbol {
	const segments = 90
	position := func(step int) scene.Point {
		sin, cos := math.Sincos(2 * math.Pi * float64(step) / (3 * segments))
		return scene.Point{X: cos, Y: sin}.Mul(200 + 50*random.Float64()).Add(scene.Point{X: 256, Y: 256})
	}
	var builder scene.PathBuilder
	builder.MoveTo(position(0))
	for i := range segments {
		builder.CubeTo(position(3*i+1), position(3*i+2), position(3*i+3))
	}
	return scene.NewSymbol(&scene.Shape{Path: builder.Path(), Fill: scene.Paint{IsCurrentColor: true}})
}

// newTestDeck returns distinct cards, nine per page, each with a frame, three icons, five labels and thirty words.
func newTestDeck(cards int) (pages []scene.Page) {
	random := rand.New(rand.NewPCG(1, 1))
	setter := text.NewTypesetter(fonts.NewLibrary(nil, new(diag.List)))
	vocabulary := strings.Fields(`draw discard a the card cards from your deck hand each turn when this enters play you may
		gain lose deal damage to target ally foe if then put on top of it and or all other one two three until end pay`)
	words := func(n int, bold bool) text.Run {
		run := text.Run{Bold: bold, Color: scene.Black}
		for range n {
			run.Text += vocabulary[random.IntN(len(vocabulary))] + " "
		}
		return run
	}
	var icons []*scene.Symbol
	for range 24 {
		icons = append(icons, newRandomSymbol(random))
	}
	icon := func(r scene.Rect, c scene.Color) scene.Node {
		return &scene.Use{Symbol: icons[random.IntN(len(icons))], Transform: scene.StretchRect(scene.Rect{W: 512, H: 512}, r), Color: c}
	}
	inline := text.Run{Color: scene.Black, Inline: &text.Inline{Aspect: 1, Draw: icon}}
	set := func(x, y, points float64, runs ...text.Run) []scene.Node {
		return setter.LayoutParagraph(text.Paragraph{Runs: runs, Size: points * units.Point}, 52.5).Nodes(scene.Point{X: x, Y: y})
	}
	trim := scene.Rect{W: 63.5, H: 88.9}
	for i := range cards {
		if i%9 == 0 {
			pages = append(pages, scene.Page{Size: scene.Size{W: 210, H: 297}})
		}
		tint := scene.Color{R: uint8(40 * random.IntN(6)), G: 90, B: 120, A: 255}
		face := slices.Concat([]scene.Node{
			newFilledRect(trim, tint),
			&scene.Shape{Path: scene.RoundedRect(trim.Inset(3), 3), Fill: scene.NewSolidPaint(scene.White)},
			&scene.Shape{Path: scene.Ellipse(scene.Rect{X: 49.5, Y: 5, W: 9, H: 9}), Fill: scene.NewSolidPaint(tint)},
			icon(scene.Rect{X: 15.75, Y: 15, W: 32, H: 32}, scene.Black)},
			set(5.5, 7, 12, words(2, true)), set(50, 7, 12, words(1, true)), set(22, 48.5, 7, words(3, false)),
			set(5.5, 53.5, 8, words(8, false), inline, words(8, false), words(2, true), words(5, false), inline, words(5, false)),
			set(5.5, 79, 12, words(1, true)), set(45, 79, 12, words(1, true)))
		transform := scene.Translate(9.75+float64(i%3)*trim.W, 15.15+float64(i%9/3)*trim.H)
		page := &pages[len(pages)-1]
		page.Nodes = append(page.Nodes, &scene.Group{Transform: transform, Clip: trim.Path(), Children: face})
	}
	return pages
}

func BenchmarkCards(b *testing.B) {
	for _, c := range []struct {
		cards int
		press *pdf.Press
	}{{54, nil}, {1000, nil}, {1000, &pdf.Press{InkLimit: 240}}} {
		b.Run(fmt.Sprintf("cards=%d/press=%t", c.cards, c.press != nil), func(b *testing.B) {
			d := newTestDocument(newTestDeck(c.cards)...)
			d.Press = c.press
			size := 0
			for b.Loop() {
				size = len(encodeDocument(b, d))
			}
			b.ReportMetric(float64(size), "file-bytes")
		})
	}
}
