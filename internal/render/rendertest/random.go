package rendertest

import (
	"math/rand/v2"

	"punchboard/internal/scene"
)

type sceneGenerator struct {
	*rand.Rand
	symbols []*scene.Symbol
}

// NewRandomPage makes a page that mixes and nests all the features of scenes.
func NewRandomPage(seed uint64) scene.Page {
	d := &sceneGenerator{Rand: rand.New(rand.NewPCG(seed, 0))}
	return NewPage(d.nextNodes(6, 3)...)
}

func (d *sceneGenerator) nextInRange(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d *sceneGenerator) nextPoint() scene.Point {
	return newPoint(d.nextInRange(-5, PageSizeMM+5), d.nextInRange(-5, PageSizeMM+5))
}

func (d *sceneGenerator) nextColor() scene.Color {
	return scene.Color{R: uint8(d.IntN(256)), G: uint8(d.IntN(256)), B: uint8(d.IntN(256)), A: uint8(min(255, 60+d.IntN(400)))}
}

func (d *sceneGenerator) nextTransform() scene.Matrix {
	return scene.Scale(d.nextInRange(0.5, 1.3), d.nextInRange(0.5, 1.3)).Then(scene.RotateAbout(d.nextInRange(0, 360), pageRect.Center()))
}

func (d *sceneGenerator) nextPath() *scene.Path {
	var builder scene.PathBuilder
	for range 1 + d.IntN(2) {
		builder.MoveTo(d.nextPoint())
		for range 2 + d.IntN(3) {
			switch d.IntN(3) {
			case 0:
				builder.LineTo(d.nextPoint())
			case 1:
				builder.QuadTo(d.nextPoint(), d.nextPoint())
			default:
				builder.CubeTo(d.nextPoint(), d.nextPoint(), d.nextPoint())
			}
		}
		if d.IntN(2) == 0 {
			builder.Close()
		}
	}
	return builder.Path()
}

func (d *sceneGenerator) nextPaint() scene.Paint {
	switch d.IntN(5) {
	case 0:
		return scene.Paint{IsCurrentColor: true}
	case 1:
		from := d.nextPoint()
		return newGradientPaint(scene.Gradient{
			IsRadial: d.IntN(2) == 0, From: from, To: from.Add(newPoint(d.nextInRange(8, 12), d.nextInRange(-8, 8))), Radius: 25, Spread: scene.Spread(d.IntN(3)),
			Stops: []scene.Stop{{Offset: 0, Color: d.nextColor()}, {Offset: d.nextInRange(0.2, 0.8), Color: d.nextColor()}, {Offset: 1, Color: d.nextColor()}}, Transform: d.nextTransform(),
		})
	}
	return scene.NewSolidPaint(d.nextColor())
}

func (d *sceneGenerator) nextNodes(count, depth int) []scene.Node {
	nodes := make([]scene.Node, count)
	for i := range nodes {
		nodes[i] = d.nextNode(depth)
	}
	return nodes
}

func (d *sceneGenerator) nextNode(depth int) scene.Node {
	switch kind := d.IntN(6 + 2*depth); {
	case kind < 2:
		return &scene.Shape{Path: d.nextPath(), Fill: d.nextPaint(), EvenOdd: kind == 0}
	case kind < 4:
		s := &scene.Stroke{Paint: d.nextPaint(), Width: d.nextInRange(0.2, 3), Cap: scene.Cap(d.IntN(3)), Join: scene.Join(d.IntN(3))}
		if kind == 2 {
			s.Dashes, s.DashOffset = []float64{d.nextInRange(1, 9), d.nextInRange(1, 9)}, d.nextInRange(0, 9)
		}
		return &scene.Shape{Path: d.nextPath(), Stroke: s}
	case kind == 4:
		return NewText("Sphinx 42", d.nextPoint(), d.nextInRange(3, 14), d.nextColor())
	case kind == 5:
		return &scene.Image{Bitmap: NewBitmap(64, 48, d.IntN(2) == 0), Rect: newRect(d.nextInRange(0, 20), d.nextInRange(0, 20), d.nextInRange(5, 20), d.nextInRange(5, 20))}
	case kind == 6:
		d.symbols = append(d.symbols, scene.NewSymbol(d.nextNodes(2, depth-1)...))
		return &scene.Use{Symbol: d.symbols[d.IntN(len(d.symbols))], Transform: d.nextTransform(), Color: d.nextColor()}
	}
	g := scene.NewTransformGroup(d.nextTransform(), d.nextNodes(3, depth-1)...)
	if d.IntN(2) == 0 {
		g.Clip = d.nextPath()
	}
	if d.IntN(3) == 0 {
		g.Transparency = d.nextInRange(0, 0.7)
	}
	if d.IntN(4) == 0 {
		g.Mask = newFilledShape(d.nextPath(), d.nextColor())
	}
	return g
}
