// Package nineslice resizes a drawing by stretching its middle, so that its corners keep their shape.
//
// It moves the points of paths and composes bitmaps into one, because nine separately clipped copies would show seams.
package nineslice

import (
	"math"

	"punchboard/internal/limits"
	"punchboard/internal/render/effect"
	"punchboard/internal/scene"
)

// An Axis maps [0, Length] to [0, NewLength], and keeps the lengths of the borders Start and End.
type Axis struct{ Start, End, Length, NewLength float64 }

// A Grid has the two axes of a drawing, in the drawing's units. On each, Start + End must be less than Length.
type Grid struct{ X, Y Axis }

func (a Axis) mapCoordinate(v float64) float64 {
	middle := a.Length - a.Start - a.End
	return v + (a.NewLength-a.Length)*max(0, min((v-a.Start)/middle, 1))
}

// splitSpan returns the boundaries of the three slices of the span from low to high. A slice may be empty.
func (a Axis) splitSpan(low, high float64) [4]float64 {
	return [4]float64{low, max(low, min(a.Start, high)), max(low, min(a.Length-a.End, high)), high}
}

// ResizeNodes returns a copy of nodes that spans the grid's new lengths.
func (g Grid) ResizeNodes(nodes []scene.Node) []scene.Node { return g.warpNodes(nodes, scene.Identity) }

// warpNodes keeps each node in its own space, which toRoot maps to the grid's, so that strokes keep their widths.
func (g Grid) warpNodes(nodes []scene.Node, toRoot scene.Matrix) []scene.Node {
	fromRoot, isInvertible := toRoot.Inverse()
	if !isInvertible {
		return nil
	}
	warpPoint := func(p scene.Point) scene.Point {
		p = toRoot.Apply(p)
		return fromRoot.Apply(scene.Point{X: g.X.mapCoordinate(p.X), Y: g.Y.mapCoordinate(p.Y)})
	}
	// stretchBounds is the affine approximation of warpPoint over bounds.
	stretchBounds := func(bounds scene.Rect) scene.Matrix {
		corners := bounds.Inset(-1e-6).Corners()
		return scene.StretchRect(bounds.Inset(-1e-6), scene.NewRectFromPoints(warpPoint(corners[0]), warpPoint(corners[1]), warpPoint(corners[2]), warpPoint(corners[3])))
	}
	var result []scene.Node
	warpGroup := func(n *scene.Group) {
		group := *n
		inner := n.Transform.Then(toRoot)
		group.Children = g.warpNodes(n.Children, inner)
		if n.Clip != nil && len(group.Children) > 0 {
			group.Clip = g.warpNodes([]scene.Node{&scene.Shape{Path: n.Clip}}, inner)[0].(*scene.Shape).Path
		}
		if n.Mask != nil {
			group.Mask = scene.NewTransformGroup(scene.Identity, g.warpNodes([]scene.Node{n.Mask}, inner)...)
		}
		result = append(result, &group)
	}
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			shape := n.MapPaints(func(paint scene.Paint) scene.Paint {
				if paint.Gradient != nil {
					paint.Gradient = new(*paint.Gradient)
					paint.Gradient.Transform = paint.Gradient.Transform.Then(stretchBounds(n.Path.Bounds()))
				}
				return paint
			})
			shape.Path = n.Path.MapPoints(warpPoint)
			result = append(result, shape)
		},
		func(n *scene.Text) {
			center := n.Bounds().Center()
			offset := warpPoint(center).Sub(center)
			result = append(result, scene.NewTransformGroup(scene.Translate(offset.X, offset.Y), n))
		},
		func(n *scene.Image) {
			result = append(result, scene.NewTransformGroup(fromRoot, g.composeImage(n, toRoot)...))
		},
		warpGroup,
		func(n *scene.Use) { warpGroup(n.Inline()) })
	return result
}

// composeImage returns img as one bitmap in the grid's space. Its slices meet at whole pixels.
func (g Grid) composeImage(img *scene.Image, toRoot scene.Matrix) []scene.Node {
	bounds := toRoot.MapRect(img.Rect)
	target := scene.NewRectFromPoints(
		scene.Point{X: g.X.mapCoordinate(bounds.X), Y: g.Y.mapCoordinate(bounds.Y)},
		scene.Point{X: g.X.mapCoordinate(bounds.Right()), Y: g.Y.mapCoordinate(bounds.Bottom())})
	if bounds.Empty() || target.Empty() {
		return nil
	}
	width, height := img.Bitmap.Size()
	resolution := min(math.Sqrt(float64(width*height)/(bounds.W*bounds.H)), math.Sqrt(limits.MaxLayerEffectPixels/(target.W*target.H)))
	xs, ys := g.X.splitSpan(bounds.X, bounds.Right()), g.Y.splitSpan(bounds.Y, bounds.Bottom())
	getPixelPosition := func(column, row int) scene.Point {
		return scene.Point{X: math.Round((g.X.mapCoordinate(xs[column]) - target.X) * resolution), Y: math.Round((g.Y.mapCoordinate(ys[row]) - target.Y) * resolution)}
	}
	var slices []scene.Node
	for i := range 9 {
		column, row := i%3, i/3
		from := scene.NewRectFromPoints(scene.Point{X: xs[column], Y: ys[row]}, scene.Point{X: xs[column+1], Y: ys[row+1]})
		if to := scene.NewRectFromPoints(getPixelPosition(column, row), getPixelPosition(column+1, row+1)); !to.Empty() {
			slices = append(slices, scene.NewClipGroup(to.Path(), scene.NewTransformGroup(toRoot.Then(scene.StretchRect(from, to)), img)))
		}
	}
	if slices == nil {
		return nil
	}
	size := getPixelPosition(3, 3)
	bitmap := effect.NewBitmap(effect.Spec{Nodes: slices, Area: scene.Rect{W: size.X, H: size.Y}, Width: int(size.X), Height: int(size.Y), Parameters: "slice"})
	return []scene.Node{&scene.Image{Bitmap: bitmap, Rect: target}}
}
