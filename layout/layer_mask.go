package layout

import (
	"punchboard/components/tomltree"
	"punchboard/internal/geom"
	"punchboard/internal/render/effect"
	"punchboard/internal/scene"
	"punchboard/layout/asset/tint"
	"punchboard/layout/preflight"
	"punchboard/layout/shadow"
)

// compileMask compiles an image name, or a paint.
func (c *compiler) compileMask(n *tomltree.Node) []paintAttrs {
	switch n.Kind() {
	case tomltree.Missing:
		return nil
	case tomltree.Table:
		paint := c.compilePaint(n)
		if paint.patternColor == nil {
			paint.patternColor = &attr[scene.Color]{literal: scene.Black}
		}
		return []paintAttrs{paint}
	default:
		return []paintAttrs{{image: &imageFill{imageLayer: imageLayer{primary: c.compileImageSource(n), fit: &attr[string]{literal: "stretch"}}}}}
	}
}

// drawDetachedPaints fills fillPath with paints laid out in box. The ink saver and the print checks don't see them.
func (p *faceRenderer) drawDetachedPaints(paints []paintAttrs, l *layer, drawCtx drawContext, box scene.Rect, fillPath *scene.Path) (nodes []scene.Node) {
	recordCount := len(p.drawRecords)
	drawCtx.style.keepInk = true
	for i := range paints {
		_, nodes = paints[i].drawPaint(p, l, &drawCtx, box, fillPath, nodes)
	}
	p.drawRecords = p.drawRecords[:recordCount]
	return nodes
}

// drawMask returns the layer's luminance mask, or nil. A source with transparency masks by its alpha, and an opaque one by its
// luminance.
func (p *faceRenderer) drawMask(l *layer, drawCtx *drawContext) scene.Node {
	if l.effects.mask == nil || drawCtx.box.Empty() {
		return nil
	}
	maskCtx := *drawCtx
	maskCtx.style.isDecor = true // a soft mask needs few pixels
	if l.effects.mask[0].image == nil {
		maskCtx.outline = outlineShape{isEllipse: true} // a radial gradient ends at the box's sides, so that it leaves no hard edge
	}
	area := p.getBleedBox(drawCtx) // a gradient continues over the layer's stroke, and over content outside its box
	if l.effects.mask[0].gradientColors == nil {
		area = p.extendIntoBleed(drawCtx.box.Path(), drawCtx).Bounds()
	}
	nodes := p.drawDetachedPaints(l.effects.mask, l, maskCtx, drawCtx.box, area.Path())
	if len(nodes) == 0 {
		return nil
	}
	source := scene.NewTransformGroup(scene.Identity, nodes...)
	return p.effectCaches.masks.Get(scene.HashNodes(scene.NewClipGroup(drawCtx.box.Path(), source)), func() scene.Node {
		if hasTransparency(nodes, drawCtx.box) {
			return scene.NewTransformGroup(scene.Identity, shadow.Recolor(nodes, scene.White)...)
		}
		// PDF and SVG weight the channels differently, and agree on greys.
		return scene.NewTransformGroup(scene.Identity, tint.Filter{Grayscale: 1}.FilterNodes(scene.ConvertTextToShapes(nodes))...)
	})
}

func hasTransparency(nodes []scene.Node, box scene.Rect) bool {
	const size, minOpaqueAlpha = 128, 230 // allows for antialiased seams
	pixels, err := effect.Rasterize(nodes, box, size, size)
	for i := 3; err == nil && i < len(pixels.Pix); i += 4 { // writers report err
		if pixels.Pix[i] < minOpaqueAlpha {
			return true
		}
	}
	return false
}

// maskRecords applies mask to the records that the print checks sample as backgrounds and occluders.
func maskRecords(records []drawRecord, mask scene.Node, maskToPiece scene.Matrix) {
	for i := range records {
		record := &records[i]
		if fromPiece, ok := record.toPiece.Inverse(); ok && (record.kind == shapeRecord || record.kind == preflight.Image) {
			record.nodes = []scene.Node{&scene.Group{Transform: scene.Identity, Mask: scene.NewTransformGroup(maskToPiece.Then(fromPiece), mask), Children: record.nodes}}
		}
	}
}

// applyTextFill paints the glyphs in nodes that have the layer's colour with its text_fill, and keeps them as invisible text.
// The text's records start at firstRecord.
func (p *faceRenderer) applyTextFill(l *layer, drawCtx *drawContext, nodes []scene.Node, firstRecord int) []scene.Node {
	if l.effects.textFill == nil || p.isInkSaverActive(drawCtx) {
		return nodes
	}
	var builder scene.PathBuilder
	remaining := extractGlyphs(nodes, drawCtx.style.color, scene.Identity, &builder)
	glyphs := builder.Path()
	bounds := glyphs.Bounds()
	if bounds.Empty() {
		return nodes
	}
	paints := p.drawDetachedPaints(l.effects.textFill, l, *drawCtx, bounds, glyphs)
	if len(paints) == 0 {
		return nodes
	}
	for i := range p.drawRecords[firstRecord:] {
		p.drawRecords[firstRecord+i].color = computeAverageColor(paints, glyphs)
	}
	return append(remaining, paints...)
}

// extractGlyphs moves the letters of one colour from nodes to builder, and returns the other nodes and the invisible text.
func extractGlyphs(nodes []scene.Node, color scene.Color, m scene.Matrix, builder *scene.PathBuilder) (remaining []scene.Node) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *scene.Text:
			if !n.IsInvisible && n.Color == color {
				n.AppendOutline(builder, m)
				node = n.ToInvisible()
			}
		case *scene.Shape: // curved text, or an underline
			if n.Stroke == nil && n.Fill == scene.NewSolidPaint(color) {
				builder.AppendPath(n.Path.Transform(m))
				continue
			}
		case *scene.Group:
			if n.Clip == nil && !n.IsComposited() {
				node = scene.NewTransformGroup(n.Transform, extractGlyphs(n.Children, color, n.Transform.Then(m), builder)...)
			}
		}
		remaining = append(remaining, node)
	}
	return remaining
}

// computeAverageColor returns the mean colour that nodes paint inside path, on a coarse grid.
func computeAverageColor(nodes []scene.Node, path *scene.Path) (average scene.Color) {
	const columnCount, rowCount = 24, 5
	var sampler geom.Sampler
	bounds, sampleCount := path.Bounds(), 0
	for i := range columnCount * rowCount {
		point := scene.Point{X: bounds.X + bounds.W*(float64(i%columnCount)+0.5)/columnCount, Y: bounds.Y + bounds.H*(float64(i/columnCount)+0.5)/rowCount}
		if color, _ := sampler.SampleColor(nodes, point, 1); color.A > 0 {
			sampleCount++
			average = average.MixWith(color, 1/float64(sampleCount))
		}
	}
	return average
}
