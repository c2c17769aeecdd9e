package layout

import (
	"slices"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/scene"
)

// fillStrokeAttrs are a layer's fill and stroke attributes.
type fillStrokeAttrs struct {
	fills            []paintAttrs
	stroke           *attr[scene.Color]
	width, radius    *lengthAttr
	dash             []*lengthAttr
	cap, arrow       *attr[string]
	usesDefaultPaint bool // neither fill nor stroke is set
}

func (c *compiler) compileFillStroke(n *tomltree.Node) fillStrokeAttrs {
	attrs := fillStrokeAttrs{
		fills:            c.compilePaints(n.Get("fill")),
		stroke:           compileAttr(c, n.Get("stroke"), c.ParseColor),
		width:            compileAttr(c, n.Get("stroke_width"), parseExtent),
		radius:           compileAttr(c, n.Get("radius"), parseExtent),
		dash:             compileAttrs(c, n.Get("dash"), parseExtent),
		cap:              c.compileEnum(schema.Layer, n, "cap"),
		arrow:            c.compileEnum(schema.Layer, n, "arrow"),
		usesDefaultPaint: n.Get("fill") == nil && n.Get("stroke") == nil && n.Get("layers") == nil && (n.Get("shape") != nil || n.Get("path") != nil || n.Get("area") != nil),
	}
	if isPureContainer(n) {
		attrs.width = nil // inherited by children; this layer has no stroke
	}
	if attrs.arrow == nil && n.Get("shape").Text() == "arrow" {
		attrs.arrow = &attr[string]{literal: "end"}
	}
	return attrs
}

func (p *faceRenderer) buildLayerPath(l *layer, drawCtx *drawContext) *scene.Path {
	return drawCtx.outline.buildPath(drawCtx.box, p.resolveLength(l.fillStroke.radius, drawCtx.scope, min(drawCtx.box.W, drawCtx.box.H), 0))
}

// isStrokedByDefault reports whether a layer without a stroke key is stroked in the text colour.
func isStrokedByDefault(l *layer, drawCtx *drawContext) bool {
	if !l.fillStroke.usesDefaultPaint || l.fillStroke.width != nil || l.fillStroke.dash != nil {
		return l.fillStroke.width != nil || l.fillStroke.dash != nil
	}
	if !drawCtx.outline.isOpen {
		return false
	}
	for op := range drawCtx.outline.curve.Segments() {
		if op == scene.Close {
			return false
		}
	}
	return true
}

func (p *faceRenderer) drawFill(l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	fills := l.fillStroke.fills
	if l.fillStroke.usesDefaultPaint && !isStrokedByDefault(l, drawCtx) {
		fills = []paintAttrs{{color: &attr[scene.Color]{literal: drawCtx.style.color}}}
	}
	if len(fills) == 0 {
		return out
	}
	outline := p.buildLayerPath(l, drawCtx)
	fillPath := p.extendIntoBleed(outline, drawCtx)
	var edgeColor scene.Color
	for i := range fills {
		var basePaint scene.Paint
		basePaint, out = fills[i].drawPaint(p, l, drawCtx, outline.Bounds(), fillPath, out)
		if basePaint.Gradient != nil {
			basePaint.Color = basePaint.Gradient.ColorAt(0.5)
		}
		if basePaint.Color.A > 127 {
			edgeColor = basePaint.Color
		}
	}
	if p.isInkSaverActive(drawCtx) && l.fillStroke.stroke == nil && !drawCtx.outline.isPieceOutline {
		out = p.appendInkSaverEdge(out, outline, edgeColor, drawCtx)
	}
	return out
}

func (p *faceRenderer) drawStroke(l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	color, ok := l.fillStroke.stroke.resolve(p, drawCtx.scope)
	if l.fillStroke.stroke == nil && isStrokedByDefault(l, drawCtx) {
		color, ok = drawCtx.style.color, true
	}
	if !ok || color.A == 0 {
		return out
	}
	stroke := &scene.Stroke{Width: l.fillStroke.width.resolveOrDefault(p, drawCtx.scope, drawCtx.style.stroke.width).ResolveAgainst(min(drawCtx.box.W, drawCtx.box.H)), Cap: p.resolveCap(l.fillStroke.cap, drawCtx.scope, drawCtx.style.stroke.cap)}
	if stroke.Width == 0 {
		return out
	}
	if stroke.Cap == scene.RoundCap && drawCtx.outline.isOpen {
		stroke.Join = scene.RoundJoin
	}
	stroke.Paint, stroke.Dashes = scene.NewSolidPaint(p.adjustStrokeColor(color, stroke.Width, drawCtx)), p.resolveDashes(l, drawCtx)
	path, startIndex := p.buildLayerPath(l, drawCtx), len(out)
	if arrowMode := l.fillStroke.arrow.resolveOrDefault(p, drawCtx.scope, "none"); arrowMode != "none" {
		var headPaths *scene.Path
		path, headPaths = addArrowheads(path, stroke.Width, arrowMode != "end", arrowMode != "start")
		out = append(out, &scene.Shape{Path: headPaths, Fill: stroke.Paint})
	} else if p.isInkSaverActive(drawCtx) && isWideLightStroke(color, stroke.Width) {
		out = appendTintedStroke(out, path, *stroke, color)
		p.recordStroke(l, drawCtx, stroke.Width, out[startIndex:])
		return out
	} else if stroke.Dashes == nil {
		out = p.appendStrokeBleed(out, path, stroke, drawCtx)
	}
	out = append(out, &scene.Shape{Path: path, Stroke: stroke})
	p.recordStroke(l, drawCtx, stroke.Width, out[startIndex:])
	return out
}

func (p *faceRenderer) resolveDashes(l *layer, drawCtx *drawContext) []float64 {
	const minDashLength = 0.01 // PDF viewers render zero-length dashes inconsistently
	var dashes []float64
	for _, dash := range l.fillStroke.dash {
		dashes = append(dashes, max(p.resolveLength(dash, drawCtx.scope, drawCtx.box.W, 0), minDashLength))
	}
	if len(dashes) == 0 || slices.Max(dashes) < 5*minDashLength {
		return nil
	}
	return dashes
}

// addArrowheads returns path, shortened at each end that has an arrowhead, and the arrowheads.
func addArrowheads(path *scene.Path, width float64, atStart, atEnd bool) (shaft, heads *scene.Path) {
	length := 1.2 + 2.4*width
	var shafts, headPaths scene.PathBuilder
	for _, line := range path.Flatten(0.01) {
		for _, hasHead := range []bool{atStart, atEnd} {
			slices.Reverse(line)
			if !hasHead {
				continue
			}
			tip, lastIndex := line[len(line)-1], len(line)-2
			for lastIndex > 0 && line[lastIndex].Sub(tip).Length() < length {
				lastIndex--
			}
			backward := line[lastIndex].Sub(tip).Unit().Mul(length)
			halfBase := backward.LeftNormal().Mul(0.5)
			headPaths.AppendPath(scene.Polygon(tip, tip.Add(backward).Add(halfBase), tip.Add(backward).Sub(halfBase)))
			line = append(line[:lastIndex+1], tip.Add(backward.Mul(0.9)))
		}
		shafts.AppendPath(scene.Polyline(line...))
	}
	return shafts.Path(), headPaths.Path()
}
