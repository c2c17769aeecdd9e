package layout

import (
	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/scene"
)

// A shapeLayer only defines an outline, which the layer's fill and stroke draw.
type shapeLayer struct {
	form             *attr[string]
	sideCount        *attr[int]
	innerRadiusRatio *attr[float64]
	from, to         *pointAttr
}

var parseSides = newIntegerParser(3, 360)

func (c *compiler) compileShape(n *tomltree.Node) *shapeLayer {
	return &shapeLayer{
		form:             c.compileEnum(schema.Layer, n, "shape"),
		sideCount:        compileAttr(c, n.Get("sides"), parseSides),
		innerRadiusRatio: compileAttr(c, n.Get("inner"), parseFraction),
		from:             c.compilePoint(n.Get("from")),
		to:               c.compilePoint(n.Get("to")),
	}
}

func (*shapeLayer) drawContent(_ *faceRenderer, _ *layer, _ *drawContext, out []scene.Node) []scene.Node {
	return out
}

func (sh *shapeLayer) isBlank(p *faceRenderer, s components.Scope) bool {
	return sh.form.resolveOrDefault(p, s, "") == ""
}

func (sh *shapeLayer) getAspect(p *faceRenderer, s components.Scope) (float64, bool) {
	switch sh.form.resolveOrDefault(p, s, "") {
	case "circle", "diamond", "polygon", "star":
		return 1, true
	case "hex", "triangle":
		return hexAspect, true
	case "pointy-hex":
		return 1 / hexAspect, true
	}
	return 0, false
}

func (sh *shapeLayer) computeOutline(p *faceRenderer, l *layer, parent, drawCtx *drawContext) outlineShape {
	form := sh.form.resolveOrDefault(p, drawCtx.scope, "")
	switch form {
	case "outline":
		return p.inheritOutline(l, parent, drawCtx)
	case "circle":
		drawCtx.box = fitAspect(1, drawCtx.box)
	case "polygon":
		sideCount := sh.sideCount.resolveOrDefault(p, drawCtx.scope, 5)
		return outlineShape{corners: computeRegularCorners(drawCtx.box, sideCount, -180*float64(1-sideCount%2)/float64(sideCount), 1)}
	case "star":
		return outlineShape{corners: computeRegularCorners(drawCtx.box, 2*sh.sideCount.resolveOrDefault(p, drawCtx.scope, 5), 0, sh.innerRadiusRatio.resolveOrDefault(p, drawCtx.scope, 0.45))}
	case "line", "arrow":
		return outlineShape{isOpen: true, curve: sh.buildLine(p, l, parent, drawCtx)}
	}
	return newNamedOutline(form, drawCtx.box)
}

// buildLine returns the segment between the from and to attributes. They default to the box's centre line along its longer axis.
func (sh *shapeLayer) buildLine(p *faceRenderer, l *layer, parent, drawCtx *drawContext) *scene.Path {
	if parent.connector != nil {
		return parent.connector
	}
	x, y := 0.0, 0.5
	if horizontalSpan := l.box.spans[horizontal]; drawCtx.box.H > drawCtx.box.W && (horizontalSpan.size != nil || l.box.spans[vertical].size != nil) {
		x, y = 0.5, 0
	}
	return scene.Polyline(sh.from.resolveInBox(p, drawCtx.scope, drawCtx.box, x, y), sh.to.resolveInBox(p, drawCtx.scope, drawCtx.box, 1-x, 1-y))
}

// fitAspect returns the largest rectangle with ratio aspect (width / height) centred in box.
func fitAspect(aspect float64, box scene.Rect) scene.Rect {
	w := min(box.W, box.H*aspect)
	return scene.Rect{X: box.X + (box.W-w)/2, Y: box.Y + (box.H-w/aspect)/2, W: w, H: w / aspect}
}
