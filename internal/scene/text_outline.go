package scene

// AppendOutline adds the glyph outlines of t, transformed by m, to builder.
func (t *Text) AppendOutline(builder *PathBuilder, m Matrix) {
	for _, glyph := range t.Glyphs {
		builder.AppendPath(t.Font.Outline(glyph.ID).Transform(t.GlyphTransform(glyph).Then(m)))
	}
}

// ToInvisible returns a copy of t that is searchable, but not painted.
func (t *Text) ToInvisible() *Text {
	text := *t
	text.IsInvisible = true
	return &text
}

// ExtractInvisibleText returns invisible copies of all text in nodes. They keep it searchable where nodes are rasterized.
func ExtractInvisibleText(nodes ...Node) []Node {
	var result []Node
	WalkLeaves(nodes, Identity, func(*Shape, Matrix) {}, func(t *Text, m Matrix) {
		if m == Identity {
			result = append(result, t.ToInvisible())
		} else {
			result = append(result, NewTransformGroup(m, t.ToInvisible()))
		}
	}, func(*Image, Matrix) {})
	return result
}

// ConvertTextToShapes returns a copy of nodes that looks the same, and has no searchable text.
func ConvertTextToShapes(nodes []Node) []Node {
	rewriter := Rewriter{Masks: true, Text: func(t *Text) Node {
		if t.IsInvisible {
			return nil
		}
		var builder PathBuilder
		t.AppendOutline(&builder, Identity)
		return NewFilledShape(builder.Path(), t.Color)
	}}
	rewriter.Use = func(u *Use) Node { return &Use{rewriter.RewriteSymbol(u.Symbol), u.Transform, u.Color} }
	return rewriter.Rewrite(nodes)
}

// MapPoints returns a copy of p with mapPoint applied to each end point and control point.
func (p *Path) MapPoints(mapPoint func(Point) Point) *Path {
	points := make([]Point, len(p.points))
	for i, point := range p.points {
		points[i] = mapPoint(point)
	}
	builder := PathBuilder{ops: p.ops, points: points}
	return builder.Path()
}
