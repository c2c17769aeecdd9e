package shadow

import (
	"math"
	"slices"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// removeCoveredNodes omits shadows, invisible text, and the nodes inside an opaque first node.
func (r *Renderer) removeCoveredNodes(nodes []scene.Node) []scene.Node {
	var result []scene.Node
	var opaqueArea *geom.Region
	for _, node := range nodes {
		if r.opaqueImages[node] {
			node = scene.NewFilledShape(node.Bounds().Path(), scene.Black)
		}
		switch n := node.(type) {
		case *scene.Text:
			if n.IsInvisible {
				continue
			}
		case *scene.Group:
			if r.shadowGroups[n] {
				continue
			}
			node = r.simplifyGroup(n)
		}
		if len(result) == 1 && opaqueArea == nil {
			if path := getOpaquePath(result[0]); path != nil {
				opaqueArea = geom.NewRegion(path, nil)
			}
		}
		if opaqueArea == nil || !opaqueArea.ContainsRect(node.Bounds(), 0) {
			result = append(result, node)
		}
	}
	return result
}

// simplifyGroup returns a shape for a clip that an opaque child fills, as in a cropped photograph.
func (r *Renderer) simplifyGroup(original *scene.Group) scene.Node {
	group := *original
	group.Children = r.removeCoveredNodes(original.Children)
	if group.Transform != scene.Identity || group.IsComposited() {
		return &group
	}
	if group.Clip == nil && len(group.Children) == 1 {
		return group.Children[0]
	}
	const toleranceMM = 0.001
	if group.Clip != nil && slices.ContainsFunc(group.Children, func(child scene.Node) bool {
		path := getOpaquePath(child)
		return path != nil && geom.NewRegion(path, nil).ContainsRect(group.Clip.Bounds().Inset(toleranceMM), 0)
	}) {
		return scene.NewFilledShape(group.Clip, scene.Black)
	}
	return &group
}

// getOpaquePath returns the path that node fills opaquely by the non-zero rule, or nil.
func getOpaquePath(node scene.Node) *scene.Path {
	if shape, isShape := node.(*scene.Shape); isShape && !shape.EvenOdd && removeColor(shape.Fill) == scene.NewSolidPaint(scene.Black) {
		return shape.Path
	}
	return nil
}

// removeColor returns black with the alpha of paint. A gradient with varying alpha is unchanged.
func removeColor(paint scene.Paint) scene.Paint {
	if g := paint.Gradient; g != nil && !slices.ContainsFunc(g.Stops, func(stop scene.Stop) bool { return stop.Color.A != g.Stops[0].Color.A }) {
		paint = scene.NewSolidPaint(g.Stops[0].Color)
	}
	paint.Color = scene.Color{A: paint.Color.A}
	return paint
}

// roundLength rounds to 1/4096 mm. The integer conversion removes negative zero.
func roundLength(v float64) float64 { return float64(int64(math.Round(v*4096))) / 4096 }

func roundRect(r scene.Rect) scene.Rect {
	return scene.Rect{X: roundLength(r.X), Y: roundLength(r.Y), W: roundLength(r.W), H: roundLength(r.H)}
}

// normalizeNodes returns nodes with the same alpha, relative to origin. It discards colours and rounding noise, so that layers
// that differ only in those share one bitmap.
func normalizeNodes(nodes []scene.Node, origin scene.Point) []scene.Node {
	movePoint := func(p scene.Point) scene.Point {
		return scene.Point{X: roundLength(p.X - origin.X), Y: roundLength(p.Y - origin.Y)}
	}
	moveTransform := func(m scene.Matrix) scene.Matrix {
		m.E, m.F = roundLength(m.E-origin.X), roundLength(m.F-origin.Y)
		return m
	}
	result := make([]scene.Node, 0, len(nodes))
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			shape := n.MapPaints(func(paint scene.Paint) scene.Paint {
				if paint = removeColor(paint); paint.Gradient != nil {
					paint.Gradient = new(*paint.Gradient)
					paint.Gradient.Transform = moveTransform(paint.Gradient.Transform)
				}
				return paint
			})
			shape.Path = n.Path.MapPoints(movePoint)
			result = append(result, shape)
		},
		func(n *scene.Text) {
			text := *n
			text.Origin, text.Color = movePoint(n.Origin), scene.Color{A: n.Color.A}
			result = append(result, &text)
		},
		func(n *scene.Image) {
			result = append(result, &scene.Image{Bitmap: n.Bitmap, Rect: roundRect(n.Rect.Translate(origin.Mul(-1)))})
		},
		func(n *scene.Group) {
			group := *n
			if n.Transform != scene.Identity || n.Mask != nil {
				group.Transform, group.Children = moveTransform(n.Transform), normalizeNodes(n.Children, scene.Point{})
			} else if group.Children = normalizeNodes(n.Children, origin); n.Clip != nil {
				group.Clip = n.Clip.MapPoints(movePoint)
			}
			result = append(result, &group)
		},
		func(n *scene.Use) {
			result = append(result, &scene.Use{Symbol: n.Symbol, Transform: moveTransform(n.Transform), Color: scene.Color{A: n.Color.A}})
		})
	return result
}
