package layout

import (
	"math"

	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

type pathShape struct {
	data *attr[*scene.Path]
	view *pointAttr
}

func (c *compiler) compilePath(n *tomltree.Node) *pathShape {
	return &pathShape{compileAttr(c, n.Get("path"), parsePath), c.compilePoint(n.Get("view"))}
}

func parsePath(text string, location diag.Location) (*scene.Path, *diag.Diagnostic) {
	path, err := geom.ParsePath(text)
	if err != nil || path.Len() < 2 {
		return nil, diag.Errorf(diag.CodePathSyntax, location, "this is not path data that can be drawn").WithHint(`a path reads like "M 0 0 L 10 0 L 5 8 Z", as in SVG`)
	}
	b := path.Bounds()
	if maxCoordinate := max(-b.X, -b.Y, b.Right(), b.Bottom()); math.IsNaN(maxCoordinate) || maxCoordinate > limits.MaxLengthMM {
		return nil, diag.Errorf(diag.CodeLimitExceeded, location, "this path reaches past the limit of %d mm", limits.MaxLengthMM)
	}
	return path, nil
}

func (*pathShape) drawContent(_ *faceRenderer, _ *layer, _ *drawContext, out []scene.Node) []scene.Node {
	return out
}

func (ps *pathShape) isBlank(p *faceRenderer, s components.Scope) bool {
	return ps.data.resolveOrDefault(p, s, nil) == nil
}

func (ps *pathShape) computeOutline(p *faceRenderer, l *layer, _, drawCtx *drawContext) outlineShape {
	transform := scene.Translate(drawCtx.box.X, drawCtx.box.Y)
	if view := drawCtx.style.stroke.view; ps.view != nil || drawCtx.style.stroke.hasView {
		if ps.view != nil {
			view = ps.view.resolveInBox(p, drawCtx.scope, drawCtx.box.Size().Rect(), 1, 1)
		}
		if view.X <= 0 || view.Y <= 0 {
			p.reportLayerError(l, nil, diag.Errorf(diag.CodeOutOfRange, nil, "a path's view needs a width and a height above 0"))
			return outlineShape{}
		}
		transform = scene.StretchRect(scene.Rect{W: view.X, H: view.Y}, drawCtx.box)
	}
	return outlineShape{isOpen: true, curve: ps.data.resolveOrDefault(p, drawCtx.scope, nil).Transform(transform)}
}
