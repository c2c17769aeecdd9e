package layout

import (
	"math"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/pattern"
)

// paintAttrs describe one entry of a fill: a colour, a gradient, or a pattern or an image over a colour.
type paintAttrs struct {
	color *attr[scene.Color]

	gradientColors []*attr[scene.Color]
	stops          []*attr[float64]
	isRadial       bool

	pattern, seed *attr[string]
	patternColor  *attr[scene.Color]
	size          *lengthAttr
	weight, angle *attr[float64]
	center        *pointAttr

	image *imageFill
}

func (c *compiler) compilePaints(n *tomltree.Node) []paintAttrs {
	var paints []paintAttrs
	for _, entry := range n.Entries() {
		if entry.Kind() == tomltree.Table {
			paints = append(paints, c.compilePaint(entry))
		} else {
			paints = append(paints, paintAttrs{color: compileAttr(c, entry, c.ParseColor)})
		}
	}
	return paints
}

func (c *compiler) compilePaint(n *tomltree.Node) paintAttrs {
	colors, kindCount := n.Get("gradient"), 0
	for _, key := range []string{"gradient", "radial", "pattern", "image"} {
		if n.Get(key) != nil {
			kindCount++
		}
	}
	if colors == nil {
		colors = n.Get("radial")
	}
	for _, key := range []string{"tile", "fit", "focus", "zoom", "tint", "grayscale"} {
		if kindCount == 1 && n.Get("image") == nil && n.Get(key) != nil {
			c.reportIfError(diag.Errorf(diag.CodeIneffectiveKey, n.KeyLocation(key), "%s does nothing in a fill without an image", key))
		}
	}
	switch stops := n.Get("stops"); {
	case kindCount == 0 && !schema.Paint.HasValidDirectKeys(n): // the unknown key is reported separately
		c.hasError = true
	case kindCount != 1:
		c.reportIfError(diag.Errorf(diag.CodeConflictingKeys, n, "a fill like this has exactly one of gradient, radial, pattern and image").WithHint("to lay one over another, list them: fill = [ { … }, { … } ]"))
	case colors != nil && len(colors.Items()) < 2:
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, colors, "a gradient needs at least two colours"))
	case stops != nil && len(stops.Items()) != len(colors.Items()):
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, stops, "there are %d stops for %d colours", len(stops.Items()), len(colors.Items())))
	default:
		return paintAttrs{
			color:          compileAttr(c, n.Get("background"), c.ParseColor),
			gradientColors: compileAttrs(c, colors, c.ParseColor),
			stops:          compileAttrs(c, stops, parseFraction),
			isRadial:       n.Get("radial") != nil,
			pattern:        c.compileEnum(schema.Paint, n, "pattern"),
			seed:           compileAttr(c, n.Get("seed"), parseText),
			patternColor:   compileAttr(c, n.Get("color"), c.ParseColor),
			size:           compileAttr(c, n.Get("size"), parseExtent),
			weight:         compileAttr(c, n.Get("weight"), newNumberParser(0.01, 1)),
			angle:          compileAttr(c, n.Get("angle"), parseAngle),
			image:          c.compileImageFill(n),
			center:         c.compilePoint(n.Get("center")),
		}
	}
	return paintAttrs{}
}

// drawPaint fills fillPath, the shape in box extended into the bleed. It also returns the paint before ink saver adjustment.
func (pt *paintAttrs) drawPaint(p *faceRenderer, l *layer, drawCtx *drawContext, box scene.Rect, fillPath *scene.Path, out []scene.Node) (scene.Paint, []scene.Node) {
	basePaint := scene.NewSolidPaint(pt.color.resolveOrDefault(p, drawCtx.scope, scene.Color{}))
	if pt.gradientColors != nil && !box.Empty() {
		basePaint.Gradient = pt.resolveGradient(p, drawCtx, box)
	}
	if !basePaint.IsNone() {
		node := &scene.Shape{Path: fillPath, Fill: p.adjustFillPaint(basePaint, l, box, drawCtx)}
		out = append(out, node)
		p.addDrawRecord(l, drawCtx, drawRecord{kind: shapeRecord, nodes: out[len(out)-1:]}, fillPath.Bounds())
	}
	if pt.image != nil && !box.Empty() {
		return basePaint, pt.image.drawImage(p, l, *drawCtx, box, fillPath, pt.angle.resolveOrDefault(p, drawCtx.scope, 0), out)
	}
	name, ok := pt.pattern.resolve(p, drawCtx.scope)
	if !ok || box.Empty() || p.isInkSaverActive(drawCtx) {
		return basePaint, out
	}
	step := 5.0
	if name == "rays" {
		step = 20
	}
	requested := pattern.Pattern{
		Name: name, Area: box.Size(), Step: p.resolveLength(pt.size, drawCtx.scope, min(box.W, box.H), step),
		Weight: pt.weight.resolveOrDefault(p, drawCtx.scope, 0), Angle: pt.angle.resolveOrDefault(p, drawCtx.scope, 0), Seed: pt.seed.resolveOrDefault(p, drawCtx.scope, ""),
		Center: pt.center.resolveInBox(p, drawCtx.scope, box.Size().Rect(), 0.5, 0.5),
	}
	bounds := fillPath.Bounds()
	requested.Margin = math.Ceil(max(box.X-bounds.X, box.Y-bounds.Y, bounds.Right()-box.Right(), bounds.Bottom()-box.Bottom()))
	if requested.ExceedsMarkLimit() {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeLimitExceeded, nil, "this pattern has more than %d marks, which is the limit", limits.MaxPatternMarks).WithHint("give it a larger size"))
		return basePaint, out
	}
	symbol := p.patterns.Get(requested, func() *scene.Symbol {
		p.layerCount.Add(int64(requested.EstimateMarkCount()) / 8) // 8 pattern marks count as one layer
		return requested.BuildSymbol()
	})
	texture := &scene.Use{Symbol: symbol, Transform: scene.Translate(box.X, box.Y), Color: pt.patternColor.resolveOrDefault(p, drawCtx.scope, drawCtx.style.color.MultiplyAlpha(0.15))}
	return basePaint, append(out, scene.NewClipGroup(fillPath, texture))
}

func (pt *paintAttrs) resolveGradient(p *faceRenderer, drawCtx *drawContext, box scene.Rect) *scene.Gradient {
	g := &scene.Gradient{IsRadial: pt.isRadial, Transform: scene.Identity}
	previousOffset := 0.0
	for i, color := range pt.gradientColors {
		offset := float64(i) / float64(len(pt.gradientColors)-1)
		if pt.stops != nil {
			offset = pt.stops[i].resolveOrDefault(p, drawCtx.scope, offset)
		}
		previousOffset = max(previousOffset, offset)
		g.Stops = append(g.Stops, scene.Stop{Offset: previousOffset, Color: color.resolveOrDefault(p, drawCtx.scope, scene.Color{})})
	}
	g.Stops = normalizeStops(g.Stops)
	if pt.isRadial {
		center := pt.center.resolveInBox(p, drawCtx.scope, box, 0.5, 0.5)
		g.Radius = math.Sqrt2 / 2 // reaches the corners of the unit square
		if drawCtx.outline.isEllipse {
			g.Radius = 0.5
		}
		g.Transform = scene.Scale(box.W, box.H).Then(scene.Translate(center.X, center.Y))
		return g
	}
	direction := scene.Rotate(pt.angle.resolveOrDefault(p, drawCtx.scope, 0)).Apply(scene.Point{Y: 1})
	halfVector := direction.Mul((math.Abs(direction.X)*box.W + math.Abs(direction.Y)*box.H) / 2)
	g.From, g.To = box.Center().Sub(halfVector), box.Center().Add(halfVector)
	return g
}

// normalizeStops extends stops to span 0 to 1. A transparent stop takes its neighbours' RGB, so interpolation does not pass
// through grey.
func normalizeStops(stops []scene.Stop) []scene.Stop {
	var normalized []scene.Stop
	for i, stop := range stops {
		if stop.Color.A > 0 {
			normalized = append(normalized, stop)
			continue
		}
		for _, neighborIndex := range []int{i - 1, i + 1} {
			if neighborIndex >= 0 && neighborIndex < len(stops) {
				normalized = append(normalized, scene.Stop{Offset: stop.Offset, Color: stops[neighborIndex].Color.MultiplyAlpha(0)})
			}
		}
	}
	if normalized[0].Offset > 0 {
		normalized = append([]scene.Stop{{Color: normalized[0].Color}}, normalized...)
	}
	if lastStop := normalized[len(normalized)-1]; lastStop.Offset < 1 {
		normalized = append(normalized, scene.Stop{Offset: 1, Color: lastStop.Color})
	}
	return normalized
}
