package sheet

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"punchboard/internal/diag"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

var (
	a4     = scene.Size{W: 210, H: 297}
	letter = scene.Size{W: 215.9, H: 279.4}
	poker  = scene.Size{W: 63.5, H: 88.9}
	navy   = scene.Color{R: 20, G: 40, B: 90, A: 255}
	sand   = scene.Color{R: 240, G: 210, B: 140, A: 255}
	coral  = scene.Color{R: 255, G: 110, B: 80, A: 255}
)

func buildOutline(form scene.OutlineKind, s scene.Size) *scene.Path {
	fractions := map[scene.OutlineKind][]float64{
		scene.Rectangle: {0, 0, 1, 0, 1, 1, 0, 1},
		scene.FlatHex:   {.25, 0, .75, 0, 1, .5, .75, 1, .25, 1, 0, .5},
		scene.PointyHex: {.5, 0, 1, .25, 1, .75, .5, 1, 0, .75, 0, .25},
		scene.Triangle:  {.5, 0, 1, 1, 0, 1},
		scene.Custom:    {0, 0, .45, 0, .6, .5, 1, .6, 1, 1, 0, 1},
	}[form]
	if form == scene.Circle {
		return scene.Ellipse(s.Rect())
	}
	var corners []scene.Point
	for pair := range slices.Chunk(fractions, 2) {
		corners = append(corners, scene.Point{X: pair[0] * s.W, Y: pair[1] * s.H})
	}
	return scene.Polygon(corners...)
}

// newArrowFace returns a face with 20 mm of bleed and an asymmetric arrow that points up.
func newArrowFace(s scene.Size, background, ink scene.Color) *scene.Face {
	arrow := scene.Polygon(scene.Point{X: s.W * .4, Y: s.H * .4}, scene.Point{X: s.W * .6, Y: s.H * .8}, scene.Point{X: s.W * .35, Y: s.H * .8})
	return &scene.Face{Nodes: []scene.Node{
		&scene.Shape{Path: s.Rect().Inset(-20).Path(), Fill: scene.NewSolidPaint(background)},
		&scene.Shape{Path: arrow, Fill: scene.NewSolidPaint(ink)},
	}}
}

func newPiece(component string, form scene.OutlineKind, s scene.Size, back bool) *scene.Piece {
	p := &scene.Piece{
		Component: component, ID: component, Name: component, Kind: scene.Tile, Location: diag.Position{File: "game.toml", Line: 7},
		Geometry: scene.Geometry{Size: s, OutlineKind: form, Outline: buildOutline(form, s), Bleed: 3},
		Front:    newArrowFace(s, navy, sand),
	}
	if back {
		p.Back = newArrowFace(s, coral, navy)
	}
	return p
}

func computeRegularSize(form scene.OutlineKind, across float64) scene.Size {
	switch form {
	case scene.FlatHex, scene.Triangle:
		return scene.Size{W: across, H: across * math.Sqrt(3) / 2}
	case scene.PointyHex:
		return scene.Size{W: across * math.Sqrt(3) / 2, H: across}
	}
	return scene.Size{W: across, H: across}
}

func mustImpose(t testing.TB, o Options, jobs ...Job) *Plan {
	t.Helper()
	var diagnostics diag.List
	plan := Impose(jobs, o, &diagnostics)
	if plan == nil {
		t.Fatal(diagnostics.All())
	}
	return plan
}

// generateJobs returns seeded random outlines, paper and options. Each job has a distinct piece.
func generateJobs(seed uint64) ([]Job, Options) {
	r := rand.New(rand.NewPCG(seed, 1))
	randomOptional := func(maxValue float64) *float64 {
		if r.IntN(3) > 0 {
			return nil
		}
		return new(r.Float64() * maxValue)
	}
	randomLengths := func(maxValue float64) *scene.Point {
		if x := randomOptional(maxValue); x != nil {
			return &scene.Point{X: *x, Y: getValueOrDefault(randomOptional(maxValue), *x)}
		}
		return nil
	}
	o := Options{
		Paper: []scene.Size{a4, letter, {W: 297, H: 210}, {W: 250, H: 250}}[r.IntN(4)],
		Backs: []Backs{Duplex, Manual, Fold, NoBacks}[r.IntN(4)], Flip: Flip(r.IntN(2)),
		Margin: randomLengths(12), Gap: randomLengths(4), Bleed: randomOptional(3),
	}
	if r.IntN(2) == 0 {
		o.Offset = scene.Point{X: r.Float64()*4 - 2, Y: r.Float64()*4 - 2}
	}
	forms := []scene.OutlineKind{scene.Rectangle, scene.Rectangle, scene.FlatHex, scene.PointyHex, scene.Circle, scene.Triangle, scene.Custom}
	var jobs []Job
	for c := range 1 + r.IntN(5) {
		form, back := forms[r.IntN(len(forms))], r.IntN(2) == 0
		size := []scene.Size{computeRegularSize(form, 15+r.Float64()*60), {W: 15 + r.Float64()*70, H: 15 + r.Float64()*70}, poker, {W: poker.H, H: poker.W}}[r.IntN(4)]
		for i := range 1 + r.IntN(5) {
			p := newPiece(fmt.Sprint("c", c), form, size, back)
			p.ID = fmt.Sprint(i)
			jobs = append(jobs, Job{Piece: p, Copies: r.IntN(8)})
		}
	}
	return jobs, o
}

// mapBackToFront maps a back-page point to the coincident front-page point.
func mapBackToFront(o Options, s *Sheet, front, back scene.Point) scene.Point {
	mirroredX := scene.Point{X: s.Size.W - back.X, Y: back.Y}
	mirroredY := scene.Point{X: back.X, Y: s.Size.H - back.Y}
	if s.IsFolded {
		if front.Sub(mirroredX).Length() < front.Sub(mirroredY).Length() {
			return mirroredX
		}
		return mirroredY
	}
	if portrait := s.Size.H >= s.Size.W; portrait && o.Flip == LongEdge || !portrait && o.Flip == ShortEdge {
		return mirroredX.Add(scene.Point{X: o.Offset.X, Y: -o.Offset.Y})
	}
	return mirroredY.Add(scene.Point{X: -o.Offset.X, Y: o.Offset.Y})
}

// walkLeaves visits each leaf with its transform to the page.
func walkLeaves(nodes []scene.Node, m scene.Matrix, visit func(scene.Node, scene.Matrix)) {
	for _, n := range nodes {
		switch n := n.(type) {
		case *scene.Group:
			walkLeaves(n.Children, n.Transform.Then(m), visit)
		case *scene.Use:
			walkLeaves(n.Symbol.Children, n.Transform.Then(m), visit)
		default:
			visit(n, m)
		}
	}
}

// findFaceTransforms returns the transform of each occurrence of face on page.
func findFaceTransforms(page scene.Page, face *scene.Face) []scene.Matrix {
	var all []scene.Matrix
	walkLeaves(page.Nodes, scene.Identity, func(n scene.Node, m scene.Matrix) {
		if n == face.Nodes[0] {
			all = append(all, m)
		}
	})
	return all
}

// A renderedPage is a page rasterized at scale pixels per millimetre.
type renderedPage struct {
	*image.RGBA
	scale float64
}

func renderPage(t testing.TB, page scene.Page, scale float64) renderedPage {
	t.Helper()
	w, h := math.Ceil(page.Size.W*scale), math.Ceil(page.Size.H*scale)
	page.Size = scene.Size{W: w / scale, H: h / scale}
	img, err := raster.New().DrawPage(page, int(w), int(h), scene.White)
	if err != nil {
		t.Fatal(err)
	}
	return renderedPage{img, scale}
}

func (p renderedPage) samplePixel(point scene.Point) scene.Color {
	return scene.Color(p.RGBAAt(int(point.X*p.scale), int(point.Y*p.scale)))
}
