package geom

import "punchboard/internal/scene"

// VisitOutlines calls visit with the outline of every glyph, shape and image in nodes, and its transform.
func VisitOutlines(nodes []scene.Node, transform scene.Matrix, visit func(*scene.Path, scene.Matrix)) {
	scene.WalkLeaves(nodes, transform,
		func(n *scene.Shape, m scene.Matrix) { visit(n.Path, m) },
		func(n *scene.Text, m scene.Matrix) {
			for _, glyph := range n.Glyphs {
				visit(n.Font.Outline(glyph.ID), n.GlyphTransform(glyph).Then(m))
			}
		},
		func(n *scene.Image, m scene.Matrix) { visit(n.Rect.Path(), m) })
}
