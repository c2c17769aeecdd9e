package server

import "punchboard/internal/scene"

// outlineText joins each run of glyphs into one path. An SVG file refers to its glyphs one by one,
// which is smaller, but a browser takes far longer to open it.
func outlineText(nodes []scene.Node) []scene.Node {
	var rewriter scene.Rewriter
	rewriter.Text = func(n *scene.Text) scene.Node {
		if n.IsInvisible {
			return nil
		}
		var builder scene.PathBuilder
		for _, glyph := range n.Glyphs {
			builder.AppendPath(n.Font.Outline(glyph.ID).Transform(n.GlyphTransform(glyph)))
		}
		return scene.NewFilledShape(builder.Path(), n.Color)
	}
	rewriter.Use = func(n *scene.Use) scene.Node {
		return &scene.Use{Symbol: rewriter.RewriteSymbol(n.Symbol), Transform: n.Transform, Color: n.Color}
	}
	return rewriter.Rewrite(nodes)
}
