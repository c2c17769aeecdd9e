package layout

import (
	"math"

	"punchboard/components"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/preflight"
	"punchboard/layout/shadow"
	"punchboard/layout/text"
)

// A faceRenderer draws faces sequentially. It is not safe for concurrent use.
type faceRenderer struct {
	*Engine
	typesetter         *text.Typesetter
	shadows            shadow.Renderer
	checker            preflight.Checker
	preflightRecords   []preflight.Record // reused between faces
	runs               []text.Run         // reused between paragraphs
	contexts           []*drawContext     // the first contextCount are of the layers being drawn
	contextCount       int
	itemStack          []*components.Item // items being rendered through piece layers, outermost first
	pendingDiagnostics []pieceDiagnostic
	totalLayerCount    int            // summed over all faces rendered so far
	trace              *traceRecorder // nil outside TraceFace
	faceState

	stores      *cacheStores // nil without a BuildCache, as is fitCache
	fitCache    *text.FitCache
	fontsDigest [32]byte
	keyBuilder  cache.KeyBuilder
}

// A faceState is the mutable state of the face being drawn.
type faceState struct {
	surface          *surface
	drawRecords      []drawRecord
	inputHash        inputHash
	cosmeticHash     [32]byte
	drawnLayerCount  int  // checked against the per-face limit
	reusedLayerCount int  // the part of drawnLayerCount that came from a cache
	effectPixelCount int  // checked against the per-face limit
	hasError         bool // preflight is skipped after an error
}

// A drawContext is the box, transform, scope and inherited style in which a layer is drawn.
type drawContext struct {
	box       scene.Rect
	outline   outlineShape
	toPiece   scene.Matrix
	scope     components.Scope
	style     style
	opacity   float64
	clip      *geom.Region
	connector *scene.Path // in a grid, the line from this cell to the target cell
	spaces    spaceCorners
	depth     int
}

// A layerInstance is one repetition of a layer, with its scope.
type layerInstance struct {
	*layer
	scope     components.Scope
	slotIndex int // 0-based, counting skipped instances
}

func (e *Engine) newFaceRenderer() *faceRenderer {
	return &faceRenderer{Engine: e, typesetter: text.NewTypesetter(e.Fonts)}
}

func (p *faceRenderer) reportIfError(diagnostic *diag.Diagnostic) bool {
	if diagnostic != nil {
		p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{Diagnostic: diagnostic, causeLocation: diagnostic.Location})
		p.hasError = true
	}
	return diagnostic == nil
}

func (p *faceRenderer) evalInterpolation(interpolated *components.InterpolatedString, s components.Scope) components.Value {
	v, diagnostic := interpolated.EvalValue(s)
	p.reportIfError(diagnostic)
	p.inputHash.writeValue(v)
	return v
}

func (p *faceRenderer) evalExpression(expr *components.Expr, s components.Scope) components.Value {
	v, diagnostic := expr.EvalValue(s)
	p.reportIfError(diagnostic)
	return v
}

func (p *faceRenderer) evalCondition(condition *components.Expr, s components.Scope) bool {
	isTrue, diagnostic := condition.EvalCondition(s)
	p.reportIfError(diagnostic)
	return isTrue
}

// enterTemplate returns drawCtx with t's default locals and style applied.
func (p *faceRenderer) enterTemplate(t *template, drawCtx drawContext) drawContext {
	p.hasError = p.hasError || t.hasError
	p.inputHash.writeDigest(t.style.digest)
	drawCtx.scope = p.bindLocals(t.defaults, drawCtx.scope)
	drawCtx.style = t.style.applyTo(p, drawCtx.scope, drawCtx.style)
	return drawCtx
}

func (p *faceRenderer) drawLayers(layers []*layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	var previous, lastWarned *layer
	p.visitInstances(layers, drawCtx.scope, func(inst layerInstance) {
		if inst.layer == previous && previous.hasIdenticalCopies && previous != lastWarned {
			lastWarned = previous
			p.reportLayerWarning(previous, "the copies of this layer lie on top of each other, so only one shows", "put it in a row, column, grid or ring, or position each copy by its {n}")
		}
		previous = inst.layer
		out = p.drawLayer(inst, p.addObstacles(inst.layer, drawCtx), p.resolveBox(inst.layer, inst.scope, drawCtx.box), out)
	})
	return out
}

// visitInstances calls visit for each visible instance of layers. slotCount includes skipped instances.
func (p *faceRenderer) visitInstances(layers []*layer, s components.Scope, visit func(layerInstance)) (slotCount int) {
	visitIfVisible := func(l *layer, s components.Scope) {
		slotCount++
		checkpoint := p.saveErrors()
		s = p.bindLocals(l.locals, s)
		p.restoreErrorsIfSkipped(checkpoint, l, s, true)
		isVisible := !l.isDisabled && (l.condition == nil || p.evalCondition(l.condition, s))
		if content, ok := l.content.(optionalContent); isVisible && ok {
			isVisible = !content.isBlank(p, s)
		}
		p.inputHash.writeValue(components.BoolValue(isVisible))
		if isVisible {
			visit(layerInstance{l, s, slotCount - 1})
		}
	}
	for _, l := range layers {
		hashLength := len(p.inputHash)
		if l.repeat == nil && l.repeatList.literal.IsBlank() {
			if p.consumeLayerBudget(l, 1) {
				visitIfVisible(l, s)
			}
			p.moveCosmeticInputs(l, hashLength)
			continue
		}
		checkpoint := p.saveErrors()
		copies := p.resolveRepeatValues(l, s)
		p.restoreErrorsIfSkipped(checkpoint, l, s, false)
		for i, element := range copies {
			visitIfVisible(l, s.WithLocal("it", element).WithLocal("n", components.NumberValue(float64(i+1))))
		}
		p.moveCosmeticInputs(l, hashLength)
	}
	return slotCount
}

func (p *faceRenderer) resolveRepeatValues(l *layer, s components.Scope) []components.Value {
	v := l.repeatList.evaluateInScope(p, s)
	if l.repeat != nil {
		v = p.evalExpression(l.repeat, s)
	}
	var list []components.Value
	count, isNumber := v.Number()
	if isNumber = isNumber && v.Kind() != components.List; !isNumber {
		list = v.List()
		count = float64(len(list))
	}
	switch {
	case count > limits.MaxRepeats:
		p.reportLayerError(l, v.Location(), diag.Errorf(diag.CodeLimitExceeded, nil, "this repeats a layer more than %d times, which is the limit", limits.MaxRepeats))
		return nil
	case count < 0 || count != math.Trunc(count):
		p.reportLayerError(l, v.Location(), diag.Errorf(diag.CodeOutOfRange, nil, "a layer can't be repeated %s times", v.Text()).WithHint("repeat takes a whole number from 0, or a list"))
		return nil
	case !p.consumeLayerBudget(l, int(count)+1):
		return nil
	}
	for i := 0; isNumber && i < int(count); i++ {
		list = append(list, components.NumberValue(float64(i+1)))
	}
	return list
}

// consumeLayerBudget adds layerCount to the face's count and reports whether it is within the limit.
func (p *faceRenderer) consumeLayerBudget(l *layer, layerCount int) bool {
	previousCount := p.drawnLayerCount
	p.drawnLayerCount += layerCount
	if previousCount <= limits.MaxFaceLayers && p.drawnLayerCount > limits.MaxFaceLayers {
		diagnostic := diag.Errorf(diag.CodeLimitExceeded, nil, "this face draws more than %d layers, which is the limit", limits.MaxFaceLayers)
		p.reportLayerError(l, nil, diagnostic)
		p.layerLimitError.CompareAndSwap(nil, diagnostic)
	}
	return p.drawnLayerCount <= limits.MaxFaceLayers
}

// countReusedLayers is consumeLayerBudget for layers taken from a cache.
func (p *faceRenderer) countReusedLayers(l *layer, layerCount int) bool {
	p.reusedLayerCount += layerCount
	return p.consumeLayerBudget(l, layerCount)
}

// computeLayerCost returns the face's contribution to the game's layer count. Reused layers are discounted because they need
// little time and no memory.
func (s *faceState) computeLayerCost() int64 {
	const reuseCostDivisor = 32
	return int64(min(s.drawnLayerCount-s.reusedLayerCount+s.reusedLayerCount/reuseCostDivisor, limits.MaxFaceLayers))
}

// drawLayer draws inst in box and appends its nodes to out.
func (p *faceRenderer) drawLayer(inst layerInstance, parent *drawContext, box scene.Rect, out []scene.Node) []scene.Node {
	if p.shouldTraceLayer() {
		return p.traceLayer(inst, parent, box, out)
	}
	l, drawCtx := inst.layer, p.pushContext(parent)
	defer func() { p.contextCount-- }()
	defer p.moveCosmeticInputs(l, len(p.inputHash))
	if drawCtx.depth++; drawCtx.depth > limits.MaxNestingDepth {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeLimitExceeded, nil, "layers are nested more than %d deep here, which is the limit", limits.MaxNestingDepth).
			WithHint("does a template use itself?"))
		p.drawnLayerCount = limits.MaxFaceLayers + 1
		return out
	}
	if box.W < -toleranceMM || box.H < -toleranceMM {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeEmptyBox, nil, "this layer's box has a negative width or height").WithHint("its parent's box is "+parent.box.Size().Text()))
		return out
	}
	p.inputHash.writeDigest(l.digest)
	drawCtx.box, drawCtx.scope, drawCtx.connector = box, inst.scope, nil
	drawCtx.style = l.style.applyTo(p, drawCtx.scope, parent.style)
	transform, opacity := p.resolveTransform(l, drawCtx), l.opacity.resolveOrDefault(p, drawCtx.scope, 1)
	drawCtx.toPiece, drawCtx.opacity = transform.Then(drawCtx.toPiece), drawCtx.opacity*opacity
	if content, ok := l.content.(outlinedContent); ok {
		drawCtx.outline = content.computeOutline(p, l, parent, drawCtx)
	} else if box != parent.box {
		drawCtx.outline = outlineShape{}
	}
	drawCtx.outline.isPieceOutline = drawCtx.outline.isPieceOutline && transform == scene.Identity
	isClipped := l.clip.resolveOrDefault(p, drawCtx.scope, false)
	if transform == scene.Identity && opacity == 1 && !isClipped && l.effects == nil {
		return p.drawStroke(l, drawCtx, p.drawBody(l, drawCtx, out))
	}
	group, firstRecord := &scene.Group{Transform: transform, Transparency: 1 - opacity}, len(p.drawRecords)
	if isClipped {
		inner := *drawCtx
		outline := p.buildLayerPath(l, drawCtx)
		inner.clip = geom.NewRegion(outline.Transform(drawCtx.toPiece), drawCtx.clip)
		group.Children = []scene.Node{scene.NewClipGroup(p.extendIntoBleed(outline, drawCtx), p.drawBody(l, &inner, nil)...)}
	} else {
		group.Children = p.drawBody(l, drawCtx, nil)
	}
	group.Children = p.drawStroke(l, drawCtx, group.Children)
	if l.effects != nil {
		p.applyEffects(l, drawCtx, group, firstRecord)
	}
	return append(out, group)
}

// pushContext returns a copy of parent that is valid until contextCount is decremented. Reuse saves an allocation per layer.
func (p *faceRenderer) pushContext(parent *drawContext) *drawContext {
	if p.contextCount == len(p.contexts) {
		p.contexts = append(p.contexts, new(drawContext))
	}
	drawCtx := p.contexts[p.contextCount]
	*drawCtx = *parent
	p.contextCount++
	return drawCtx
}

func (p *faceRenderer) drawBody(l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	if l.effects != nil {
		return append(out, p.drawBodyWithEffects(l, drawCtx)...)
	}
	out = p.drawFill(l, drawCtx, out)
	drawCtx = p.applyLayerPadding(l, drawCtx)
	return p.drawLayers(l.children, drawCtx, l.content.drawContent(p, l, drawCtx, out))
}

// applyLayerPadding returns the context of the layer's content and children.
func (p *faceRenderer) applyLayerPadding(l *layer, drawCtx *drawContext) *drawContext {
	if len(l.box.padding) == 0 {
		return drawCtx
	}
	inner := *drawCtx
	inner.box, inner.outline = p.applyPadding(l, drawCtx.scope, drawCtx.box), outlineShape{}
	return &inner
}

func (p *faceRenderer) resolveTransform(l *layer, drawCtx *drawContext) scene.Matrix {
	transform, center := scene.Identity, drawCtx.box.Center()
	switch l.flip.resolveOrDefault(p, drawCtx.scope, "") {
	case "horizontal":
		transform = scene.Matrix{A: -1, D: 1, E: 2 * center.X}
	case "vertical":
		transform = scene.Matrix{A: 1, D: -1, F: 2 * center.Y}
	}
	if degrees := l.rotate.resolveOrDefault(p, drawCtx.scope, 0); degrees != 0 {
		transform = transform.Then(scene.RotateAbout(degrees, center))
	}
	return transform
}
