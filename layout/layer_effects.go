package layout

import (
	"math"
	"slices"

	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/preflight"
	"punchboard/layout/shadow"
)

// effectAttrs are a layer's effects. They apply in the order text fill, inner shadow, mask, blur, shadow, blend.
type effectAttrs struct {
	shadows, innerShadows []shadowAttrs
	blur                  *attr[float64]
	blend                 *attr[string]
	mask, textFill        []paintAttrs
}

type shadowAttrs struct {
	isEnabled  *boolAttr
	x, y, blur *attr[float64]
	color      *attr[scene.Color]
}

// sigmaPerBlur converts a blur radius to a standard deviation, as CSS does for shadows.
const sigmaPerBlur = 0.5

// newMillimetreParser returns a parser for an absolute length of at most limit, in either direction if parse allows that.
func newMillimetreParser(parse parser[units.Length], name string, limit float64) parser[float64] {
	return func(text string, location diag.Location) (float64, *diag.Diagnostic) {
		length, diagnostic := parse(text, location)
		switch {
		case diagnostic != nil:
		case length.Fraction != 0:
			diagnostic = diag.Errorf(diag.CodeInvalidValue, location, "%s can't be a percentage, and it is %s", name, text).WithHint("give millimetres, such as 1.5")
		case math.Abs(length.MM) > limit:
			diagnostic = diag.Errorf(diag.CodeLimitExceeded, location, "%s of %s is past the limit of %s mm", name, text, units.FormatLength(limit))
		}
		return length.MM, diagnostic
	}
}

var (
	parseBlur         = newMillimetreParser(parseExtent, "a blur", limits.MaxBlurMM)
	parseShadowOffset = newMillimetreParser(parseLength, "a shadow's offset", limits.MaxShadowOffsetMM)
)

// compileEffects returns nil for a layer without effects.
func (c *compiler) compileEffects(n *tomltree.Node) *effectAttrs {
	if !slices.ContainsFunc([]string{"shadow", "inner_shadow", "blur", "blend", "mask", "text_fill"}, func(key string) bool { return n.Get(key) != nil }) {
		return nil
	}
	return &effectAttrs{
		shadows:      c.compileShadows(n.Get("shadow")),
		innerShadows: c.compileShadows(n.Get("inner_shadow")),
		blur:         compileAttr(c, n.Get("blur"), parseBlur),
		blend:        c.compileEnum(schema.Layer, n, "blend"),
		mask:         c.compileMask(n.Get("mask")),
		textFill:     c.compilePaints(n.Get("text_fill")),
	}
}

func (c *compiler) compileShadows(n *tomltree.Node) []shadowAttrs {
	if len(n.Entries()) > limits.MaxShadows {
		c.reportIfError(diag.Errorf(diag.CodeLimitExceeded, n, "%d shadows on one layer are past the limit of %d", len(n.Entries()), limits.MaxShadows))
		return nil
	}
	var shadows []shadowAttrs
	for _, entry := range n.Entries() {
		if _, isBool := entry.Bool(); entry.Kind() != tomltree.Table && !isBool && !hasInterpolation(entry) {
			c.reportIfError(diag.Errorf(diag.CodeInvalidValue, entry, "expected true, false or a table, found %q", entry.Text()).
				WithHint(`for example, shadow = { color = "black 50%", y = 0.5, blur = 1 }`))
			continue
		}
		if entry.Kind() != tomltree.Table {
			shadows = append(shadows, shadowAttrs{isEnabled: c.compileBool(entry), y: &attr[float64]{literal: 0.5}})
			continue
		}
		shadows = append(shadows, shadowAttrs{
			x:     compileAttr(c, entry.Get("x"), parseShadowOffset),
			y:     compileAttr(c, entry.Get("y"), parseShadowOffset),
			blur:  compileAttr(c, entry.Get("blur"), parseBlur),
			color: compileAttr(c, entry.Get("color"), c.ParseColor),
		})
	}
	return shadows
}

// resolveShadows returns the visible shadows. Their offsets follow the piece's axes, so that rotated layers share one light.
func (p *faceRenderer) resolveShadows(attrs []shadowAttrs, drawCtx *drawContext) []shadow.Shadow {
	var shadows []shadow.Shadow
	fromPiece, _ := drawCtx.toPiece.Inverse()
	toLayer := p.surface.toPiece.Then(fromPiece)
	toLayer.E, toLayer.F = 0, 0
	for _, a := range attrs {
		color, hasColor := a.color.resolve(p, drawCtx.scope)
		if a.color == nil {
			color, hasColor = scene.Black.MultiplyAlpha(0.5), true
		}
		offset := scene.Point{X: a.x.resolveOrDefault(p, drawCtx.scope, 0), Y: a.y.resolveOrDefault(p, drawCtx.scope, 0)}
		sigma := sigmaPerBlur * a.blur.resolveOrDefault(p, drawCtx.scope, 1)
		if a.isEnabled.resolveOrDefault(p, drawCtx.scope, true) && hasColor && color.A > 0 && !p.isInkSaverActive(drawCtx) {
			shadows = append(shadows, shadow.Shadow{Offset: toLayer.Apply(offset), Sigma: sigma, Color: color})
		}
	}
	return shadows
}

// getBleedBox returns the bounds of the printed area, in the layer's space.
func (p *faceRenderer) getBleedBox(drawCtx *drawContext) scene.Rect {
	fromPiece, _ := drawCtx.toPiece.Inverse()
	return fromPiece.MapRect(p.surface.cut.Bounds.Inset(-p.surface.bleed))
}

// applyEffects replaces the children of group, the drawn layer, and updates the layer's records, which start at firstRecord.
func (p *faceRenderer) applyEffects(l *layer, drawCtx *drawContext, group *scene.Group, firstRecord int) {
	effects, nodes, bleedBox := l.effects, group.Children, p.getBleedBox(drawCtx)
	if selectInnerShadowStage(l, drawCtx) == afterStroke {
		nodes = p.appendInnerShadows(nodes, l, drawCtx, nodes)
	}
	if mask := p.drawMask(l, drawCtx); mask != nil {
		nodes = []scene.Node{&scene.Group{Transform: scene.Identity, Mask: mask, Children: nodes}}
		maskRecords(p.drawRecords[firstRecord:], mask, drawCtx.toPiece)
	}
	sigma := sigmaPerBlur * effects.blur.resolveOrDefault(p, drawCtx.scope, 0)
	group.Children = nil
	for _, s := range p.resolveShadows(effects.shadows, drawCtx) {
		s.Sigma = math.Hypot(s.Sigma, sigma) // equals the shadow of the blurred layer
		group.Children = append(group.Children, p.shadows.DrawDropShadow(nodes, s, bleedBox))
		recordShadowAsHalo(p.drawRecords[firstRecord:], s)
	}
	group.Children = append(group.Children, p.shadows.DrawBlurred(nodes, sigma, bleedBox)...)
	p.consumePixelBudget(l)

	group.Blend, _ = scene.ParseBlendMode(effects.blend.resolveOrDefault(p, drawCtx.scope, "normal"))
	if group.Blend == scene.BlendNormal {
		return
	}
	if p.isInkSaverActive(drawCtx) { // on near-white tints, other modes would hide content or invert it to solid ink
		group.Blend = scene.BlendMultiply
	}
	for i := range p.drawRecords[firstRecord:] {
		p.drawRecords[firstRecord+i].blend = group.Blend
	}
}

// consumePixelBudget charges the face for the bitmaps built since the last call.
func (p *faceRenderer) consumePixelBudget(l *layer) {
	pixelCount := p.shadows.TakePixelCount()
	if p.effectPixelCount <= limits.MaxFaceEffectPixels && p.effectPixelCount+pixelCount > limits.MaxFaceEffectPixels {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeLimitExceeded, nil, "this face's shadows and blurs have more than %d million pixels, which is the limit", limits.MaxFaceEffectPixels/1_000_000).
			WithHint("put the effect on one layer that contains the others"))
	}
	p.effectPixelCount += pixelCount
}

// recordShadowAsHalo lets the contrast check count a shadow that text or icons cast, rather than a panel behind them.
func recordShadowAsHalo(records []drawRecord, s shadow.Shadow) {
	if slices.ContainsFunc(records, func(r drawRecord) bool { return r.kind != textRecord && r.kind != preflight.Icon }) {
		return
	}
	color := s.Color
	if s.Sigma > 0 {
		color = color.MultiplyAlpha(0.5) // a blurred edge has half the alpha
	}
	for i := range records {
		records[i].halo = geom.CompositeColors(records[i].halo, color)
	}
}

// An innerShadowStage is the step of drawing a layer after which its inner shadow is drawn. Later steps stay unshaded.
type innerShadowStage uint8

const (
	afterFill innerShadowStage = iota
	afterContent
	afterStroke
)

func selectInnerShadowStage(l *layer, drawCtx *drawContext) innerShadowStage {
	_, isImage := l.content.(*imageLayer)
	_, isOutlined := l.content.(outlinedContent)
	_, isRing := l.content.(*ringLayer)
	switch hasFill := len(l.fillStroke.fills) > 0; {
	case !hasFill && drawCtx.outline.isOpen && (l.fillStroke.stroke != nil || isStrokedByDefault(l, drawCtx)):
		return afterStroke
	case !isImage && (hasFill || isOutlined && !isRing):
		return afterFill
	}
	return afterContent
}

// drawBodyWithEffects is drawBody for a layer with effects.
func (p *faceRenderer) drawBodyWithEffects(l *layer, drawCtx *drawContext) []scene.Node {
	nodes, stage := p.drawFill(l, drawCtx, nil), selectInnerShadowStage(l, drawCtx)
	if stage == afterFill && l.effects.innerShadows != nil { // the shape casts it, even if its fill is transparent
		shape := scene.NewFilledShape(p.extendIntoBleed(p.buildLayerPath(l, drawCtx), drawCtx), scene.Black)
		nodes = p.appendInnerShadows(nodes, l, drawCtx, []scene.Node{shape})
	}
	inner, firstRecord := p.applyLayerPadding(l, drawCtx), len(p.drawRecords)
	nodes = append(nodes, p.applyTextFill(l, inner, l.content.drawContent(p, l, inner, nil), firstRecord)...)
	if stage == afterContent {
		nodes = p.appendInnerShadows(nodes, l, drawCtx, nodes)
	}
	return p.drawLayers(l.children, inner, nodes)
}

func (p *faceRenderer) appendInnerShadows(out []scene.Node, l *layer, drawCtx *drawContext, casters []scene.Node) []scene.Node {
	shadows := p.resolveShadows(l.effects.innerShadows, drawCtx)
	if len(shadows) == 0 {
		return out
	}
	var cut *scene.Path
	if fromPiece, ok := drawCtx.toPiece.Inverse(); ok && !p.surface.cut.ContainsRect(drawCtx.toPiece.MapRect(scene.ComputeBounds(casters)), 0) {
		cut = scene.Polygons(p.surface.cut.Rings).Transform(fromPiece)
	}
	for _, s := range shadows {
		out = append(out, p.shadows.DrawInnerShadow(casters, s, cut, p.getBleedBox(drawCtx)))
	}
	return out
}

// addPaper puts white under nodes that blend with their backdrop. Without it, an SVG or a PDF would blend with transparency,
// and a PNG with white.
func (s *surface) addPaper(nodes []scene.Node) []scene.Node {
	if !scene.BlendsWithBackdrop(nodes...) {
		return nodes
	}
	return append([]scene.Node{scene.NewFilledShape(s.cut.Bounds.Inset(-s.bleed).Path(), scene.White)}, nodes...)
}
