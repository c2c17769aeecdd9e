package layout

import (
	"punchboard/components"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

type axis int

const (
	horizontal axis = iota
	vertical
)

func (a axis) getCrossAxis() axis { return 1 - a }

func (a axis) projectRect(r scene.Rect) (start, size float64) {
	if a == horizontal {
		return r.X, r.W
	}
	return r.Y, r.H
}

// newRect builds a rectangle from an interval on axis a and an interval on the cross axis.
func (a axis) newRect(start, size, crossStart, crossSize float64) scene.Rect {
	if a == horizontal {
		return scene.Rect{X: start, Y: crossStart, W: size, H: crossSize}
	}
	return scene.Rect{X: crossStart, Y: start, W: crossSize, H: size}
}

// computeSizeFromAspect returns the size on axis a for crossSize and aspect (width / height).
func (a axis) computeSizeFromAspect(crossSize, aspect float64) float64 {
	if a == horizontal {
		return crossSize * aspect
	}
	return crossSize / aspect
}

type spanAttrs struct{ startMargin, endMargin, size *lengthAttr }

type boxAttrs struct {
	spans   [2]spanAttrs
	inset   *lengthAttr
	padding []*lengthAttr
}

func (c *compiler) compileBox(n *tomltree.Node) boxAttrs {
	compileSpan := func(startKey, endKey, sizeKey string) spanAttrs {
		s := spanAttrs{compileAttr(c, n.Get(startKey), parseLength), compileAttr(c, n.Get(endKey), parseLength), compileAttr(c, n.Get(sizeKey), parseExtent)}
		if s.startMargin != nil && s.endMargin != nil && s.size != nil {
			c.reportIfError(diag.Errorf(diag.CodeConflictingKeys, n.KeyLocation(sizeKey), "%s, %s and %s can't all be given", startKey, endKey, sizeKey).WithHint("any two of them determine the third"))
		}
		return s
	}
	if len(n.Get("padding").Items()) > 2 {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, n.Get("padding"), "padding is one length, or two: [vertical, horizontal]"))
	}
	return boxAttrs{
		spans:   [2]spanAttrs{compileSpan("left", "right", "width"), compileSpan("top", "bottom", "height")},
		inset:   compileAttr(c, n.Get("inset"), parseLength),
		padding: compileAttrs(c, n.Get("padding"), parseExtent),
	}
}

// hasOnlyInset reports whether no edge or size is set, so the box is the parent's box inset uniformly.
func (b *boxAttrs) hasOnlyInset() bool { return b.spans == [2]spanAttrs{} }

// An axisSpan is a box's margins and size on one axis, in millimetres.
type axisSpan struct {
	startMargin, endMargin, size          float64
	hasStartMargin, hasEndMargin, hasSize bool
}

func (p *faceRenderer) resolveSpan(l *layer, s components.Scope, parent scene.Rect, a axis) axisSpan {
	_, parentSize := a.projectRect(parent)
	inset := p.resolveLength(l.box.inset, s, min(parent.W, parent.H), 0)
	resolveLength := func(attribute *lengthAttr, fallback float64) (float64, bool) {
		if length, ok := attribute.resolve(p, s); ok {
			return length.ResolveAgainst(parentSize), true
		}
		return fallback, false
	}
	var sp axisSpan
	sp.startMargin, sp.hasStartMargin = resolveLength(l.box.spans[a].startMargin, inset)
	sp.endMargin, sp.hasEndMargin = resolveLength(l.box.spans[a].endMargin, inset)
	sp.size, sp.hasSize = resolveLength(l.box.spans[a].size, 0)
	return sp
}

// hasExplicitSize reports whether the size is set directly or by both margins.
func (sp axisSpan) hasExplicitSize() bool { return sp.hasSize || sp.hasStartMargin && sp.hasEndMargin }

// resolveInterval positions the span in its parent. If only the size is set, alignFraction is the fraction of free space before
// it.
func (sp axisSpan) resolveInterval(start, parentSize, alignFraction float64) (from, size float64) {
	availableSize := parentSize - sp.startMargin - sp.endMargin
	switch {
	case !sp.hasSize:
		return start + sp.startMargin, availableSize
	case sp.hasStartMargin:
		alignFraction = 0
	case sp.hasEndMargin:
		alignFraction = 1
	}
	return start + sp.startMargin + (availableSize-sp.size)*alignFraction, sp.size
}

// resolveBox returns l's box inside parent. Content with an intrinsic aspect ratio needs a size on one axis only.
func (p *faceRenderer) resolveBox(l *layer, s components.Scope, parent scene.Rect) scene.Rect {
	spans := [2]axisSpan{p.resolveSpan(l, s, parent, horizontal), p.resolveSpan(l, s, parent, vertical)}
	for a := range axis(2) {
		if spans[a].hasExplicitSize() || !spans[a.getCrossAxis()].hasExplicitSize() {
			continue
		}
		if aspect, ok := p.resolveAspect(l, s); ok {
			start, parentSize := a.getCrossAxis().projectRect(parent)
			_, crossSize := spans[a.getCrossAxis()].resolveInterval(start, parentSize, 0)
			start, parentSize = a.projectRect(parent)
			_, availableSize := spans[a].resolveInterval(start, parentSize, 0)
			spans[a].size, spans[a].hasSize = a.computeSizeFromAspect(crossSize, aspect), true
			if _, isImage := l.content.(*imageLayer); isImage {
				spans[a].size = min(spans[a].size, availableSize)
			}
		}
	}
	x, w := spans[horizontal].resolveInterval(parent.X, parent.W, 0.5)
	y, h := spans[vertical].resolveInterval(parent.Y, parent.H, 0.5)
	return scene.Rect{X: x, Y: y, W: w, H: h}
}

func (p *faceRenderer) resolveAspect(l *layer, s components.Scope) (float64, bool) {
	if content, ok := l.content.(aspectContent); ok {
		return content.getAspect(p, s)
	}
	return 0, false
}

// resolvePadding returns the padding per side in millimetres, indexed by axis.
func (p *faceRenderer) resolvePadding(l *layer, s components.Scope, box scene.Rect) (padding [2]float64) {
	if sides := l.box.padding; len(sides) > 0 {
		padding[vertical], padding[horizontal] = p.resolveLength(sides[0], s, box.H, 0), p.resolveLength(sides[len(sides)-1], s, box.W, 0)
	}
	return padding
}

func (p *faceRenderer) applyPadding(l *layer, s components.Scope, box scene.Rect) scene.Rect {
	padding := p.resolvePadding(l, s, box)
	return scene.Rect{X: box.X + padding[horizontal], Y: box.Y + padding[vertical], W: box.W - 2*padding[horizontal], H: box.H - 2*padding[vertical]}
}
