package rendertest

import (
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// PageSizeMM is the width and height of every sample page, in millimetres.
const PageSizeMM = 40

// A Sample exercises one scene feature, at a size where omitting it fails AssertMatch.
type Sample struct {
	Name string
	Page scene.Page
}

var (
	red      = scene.Color{R: 200, G: 30, B: 40, A: 255}
	green    = scene.Color{R: 20, G: 140, B: 60, A: 255}
	blue     = scene.Color{R: 20, G: 60, B: 190, A: 255}
	pageRect = scene.Rect{W: PageSizeMM, H: PageSizeMM}
)

func newPoint(x, y float64) scene.Point { return scene.Point{X: x, Y: y} }

func newRect(x, y, w, h float64) scene.Rect { return scene.Rect{X: x, Y: y, W: w, H: h} }

func parsePath(data string) *scene.Path { return must(geom.ParsePath(data)) }

func newFilledShape(p *scene.Path, c scene.Color) *scene.Shape {
	return scene.NewFilledShape(p, c)
}

func newStrokedShape(data string, s scene.Stroke) *scene.Shape {
	if s.Paint.IsNone() {
		s.Paint = scene.NewSolidPaint(blue)
	}
	return &scene.Shape{Path: parsePath(data), Stroke: &s}
}

func newGradientPaint(g scene.Gradient) scene.Paint {
	if g.Stops == nil {
		g.Stops = []scene.Stop{{Offset: 0, Color: red}, {Offset: 0.4, Color: scene.White}, {Offset: 1, Color: blue}}
	}
	if g.Transform == (scene.Matrix{}) {
		g.Transform = scene.Identity
	}
	return scene.Paint{Gradient: &g}
}

func newGradientShape(g scene.Gradient) *scene.Shape {
	return &scene.Shape{Path: pageRect.Path(), Fill: newGradientPaint(g)}
}

// NewPage puts nodes on a page of the samples' size.
func NewPage(nodes ...scene.Node) scene.Page { return scene.Page{Size: pageRect.Size(), Nodes: nodes} }

// ListSamples has a page for each feature of scenes.
func ListSamples() []Sample {
	star, disc := parsePath("M20 2L31 37L2 15H38L9 37Z"), scene.Ellipse(pageRect.Inset(4))
	fade := []scene.Stop{{Offset: 0, Color: blue}, {Offset: 1, Color: red.MultiplyAlpha(0)}}
	overlap := []scene.Node{newFilledShape(newRect(4, 4, 24, 24).Path(), scene.Black), newFilledShape(scene.Ellipse(newRect(12, 12, 26, 26)), red)}
	badge := scene.NewSymbol(&scene.Shape{Path: disc, Fill: scene.Paint{IsCurrentColor: true}}, newFilledShape(star, scene.Black))
	nestedSymbol := scene.NewSymbol(newGradientShape(scene.Gradient{To: newPoint(PageSizeMM, 0), Stops: fade}),
		newStrokedShape("M5 5L35 35", scene.Stroke{Width: 8, Paint: scene.Paint{IsCurrentColor: true}}),
		&scene.Use{Symbol: badge, Transform: scene.StretchRect(pageRect, newRect(20, 0, 20, 20)), Color: green})
	uses := func(s *scene.Symbol) scene.Page {
		return NewPage(&scene.Use{Symbol: s, Transform: scene.Scale(0.5, 0.5), Color: red},
			&scene.Use{Symbol: s, Transform: scene.StretchRect(pageRect, newRect(20, 0, 20, 30)), Color: blue.MultiplyAlpha(0.5)},
			&scene.Use{Symbol: s, Transform: scene.Scale(0.4, 0.4).Then(scene.Rotate(30)).Then(scene.Translate(9, 18)), Color: green})
	}
	img, hidden := NewBitmap(120, 90, true), NewText("Hidden", newPoint(2, 38), 11, scene.Black)
	hidden.IsInvisible = true
	backdrop := newGradientShape(scene.Gradient{To: newPoint(PageSizeMM, 0), Stops: []scene.Stop{{Offset: 0, Color: red}, {Offset: 1, Color: scene.Color{R: 90, G: 220, B: 160, A: 255}}}})
	var swatches []scene.Node
	for mode := range scene.BlendModeNames {
		swatch := newFilledShape(newRect(float64(mode%4*10), float64(mode/4*10), 10, 10).Path(), scene.Color{R: 60, G: 110, B: 230, A: 255})
		swatches = append(swatches, &scene.Group{Transform: scene.Identity, Blend: scene.BlendMode(mode), Children: []scene.Node{swatch}})
	}
	difference := &scene.Group{Transform: scene.Identity, Blend: scene.BlendDifference, Transparency: 0.2, Children: []scene.Node{newFilledShape(disc, scene.White)}}
	return []Sample{
		{"blend-modes", NewPage(backdrop, scene.NewTransformGroup(scene.Identity, swatches...))},
		{"blend-in-clip", NewPage(backdrop, scene.NewClipGroup(star, &scene.Use{Symbol: scene.NewSymbol(difference), Transform: scene.Translate(1, 1)}))},
		{"blend-isolated", NewPage(backdrop, &scene.Group{Transform: scene.Identity, IsIsolated: true, Children: []scene.Node{newFilledShape(star, blue), difference}})},
		{"fill", NewPage(newFilledShape(scene.RoundedRect(pageRect.Inset(3), 6), green), newFilledShape(parsePath("M5 30Q20-20 35 30C25 10 15 50 5 30"), red))},
		{"alpha", NewPage(overlap[0], newFilledShape(disc, red.MultiplyAlpha(0.5)))},
		{"non-zero", NewPage(newFilledShape(star, blue))},
		{"even-odd", NewPage(&scene.Shape{Path: star, Fill: scene.NewSolidPaint(blue), EvenOdd: true})},
		{"windings", NewPage(newFilledShape(parsePath("M2 2H22V22H2ZM2 2H22V22H2ZM12 12V32H32V12ZM32 12H39V39H32Z"), green))},
		{"far-outside", NewPage(newFilledShape(parsePath("M-9000-8990L9000 9010L9000-9000Z"), red), newFilledShape(newRect(-900, 5, 20, 20).Path(), blue))},
		{"caps", NewPage(newStrokedShape("M8 7H32", scene.Stroke{Width: 10}), newStrokedShape("M8 20H32", scene.Stroke{Width: 10, Cap: scene.RoundCap}),
			newStrokedShape("M8 33H32", scene.Stroke{Width: 10, Cap: scene.SquareCap}))},
		{"joins", NewPage(newStrokedShape("M2 3L22 7L2 11", scene.Stroke{Width: 5, MiterLimit: 10}), newStrokedShape("M3 16L16 19L3 22", scene.Stroke{Width: 4}),
			newStrokedShape("M5 36L12 27L19 36Z", scene.Stroke{Width: 6, Join: scene.RoundJoin}), newStrokedShape("M26 18H35V34H26Z", scene.Stroke{Width: 7, Join: scene.BevelJoin}))},
		{"dashes", NewPage(newStrokedShape("M4 4H36V36H4Z", scene.Stroke{Width: 3, Dashes: []float64{7, 3, 2}, DashOffset: 2.4}),
			newStrokedShape("M10 30C10 0 30 0 30 30", scene.Stroke{Width: 4, Cap: scene.RoundCap, Dashes: []float64{0, 6}}))},
		{"stretched-stroke", NewPage(scene.NewTransformGroup(scene.Scale(3, 1), &scene.Shape{Path: scene.Ellipse(newRect(2, 5, 9, 30)), Fill: scene.NewSolidPaint(red),
			Stroke: &scene.Stroke{Width: 3, Paint: scene.NewSolidPaint(blue.MultiplyAlpha(0.6))}}))},
		{"linear", NewPage(newGradientShape(scene.Gradient{From: newPoint(0, 8), To: newPoint(0, 32)}))},
		{"radial", NewPage(newGradientShape(scene.Gradient{IsRadial: true, From: newPoint(12, 14), To: newPoint(20, 20), Radius: 18}))},
		{"gradient-repeat", NewPage(newGradientShape(scene.Gradient{From: newPoint(10, 10), To: newPoint(24, 20), Spread: scene.Repeat}))},
		{"gradient-reflect", NewPage(newGradientShape(scene.Gradient{IsRadial: true, Radius: 6, Spread: scene.Reflect, Transform: scene.Scale(2, 1).Then(scene.Rotate(30)).Then(scene.Translate(20, 20))}))},
		{"gradient-alpha", NewPage(newFilledShape(star, scene.Black), newGradientShape(scene.Gradient{To: newPoint(PageSizeMM, 0), Stops: fade}))},
		{"gradient-stroke", NewPage(newStrokedShape("M6 6H34V34H6Z", scene.Stroke{Width: 8, Paint: newGradientPaint(scene.Gradient{To: newPoint(PageSizeMM, PageSizeMM)})}))},
		{"clip", NewPage(&scene.Group{Transform: scene.RotateAbout(20, pageRect.Center()), Clip: star, Children: []scene.Node{scene.NewClipGroup(disc, overlap...)}})},
		{"mask", NewPage(&scene.Group{Transform: scene.Translate(2, 1), Children: overlap,
			Mask: &scene.Shape{Path: disc, Fill: newGradientPaint(scene.Gradient{To: newPoint(PageSizeMM, 0), Stops: []scene.Stop{{Offset: 0, Color: scene.White}, {Offset: 1, Color: green}}})}})},
		{"opacity", NewPage(newFilledShape(star, green), &scene.Group{Transform: scene.Identity, Transparency: 0.4, Children: overlap})},
		{"symbol", uses(badge)},
		{"nested-symbol", uses(nestedSymbol)},
		{"image", NewPage(&scene.Image{Bitmap: img, Rect: newRect(2, 2, 36, 20)}, &scene.Image{Bitmap: img, Rect: newRect(2, 26, 8, 12)})},
		{"image-turned", NewPage(scene.NewTransformGroup(scene.Matrix{A: -0.8, B: 0.3, C: 0.2, D: 0.7, E: 32}, &scene.Image{Bitmap: img, Rect: pageRect}))},
		{"image-alpha", NewPage(newFilledShape(star, scene.Black), &scene.Image{Bitmap: NewBitmap(500, 500, false), Rect: pageRect.Inset(2)})},
		{"text", NewPage(NewText("Quick fox", newPoint(2, 10), 8, scene.Black), hidden,
			scene.NewTransformGroup(scene.RotateAbout(-10, pageRect.Center()), NewText("Añejo", newPoint(2, 27), 14, red.MultiplyAlpha(0.7))))},
	}
}
