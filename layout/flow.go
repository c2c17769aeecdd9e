package layout

import (
	"math"
	"slices"

	"punchboard/components/tomltree"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A flowLayer is a row or a column.
type flowLayer struct {
	axis   axis
	layers []*layer
	gap    *lengthAttr
	// hasCosmeticLayer is true if one of layers, or a layer of a nested flow, is cosmetic.
	hasCosmeticLayer bool
}

// A flowItem is one layer instance and its span on the main axis.
type flowItem struct {
	layerInstance
	axisSpan
	grow      float64
	canShrink bool // true for text and nested flows
}

func (c *compiler) compileFlow(n *tomltree.Node, kind string) *flowLayer {
	fl := &flowLayer{layers: c.compileLayers(n.Get(kind).Items()), gap: compileAttr(c, n.Get("gap"), parseLength)}
	if kind == "column" {
		fl.axis = vertical
	}
	fl.hasCosmeticLayer = slices.ContainsFunc(fl.layers, func(l *layer) bool {
		nested, isFlow := l.content.(*flowLayer)
		return l.isCosmetic || isFlow && nested.hasCosmeticLayer
	})
	return fl
}

// resolveAlignment returns l's own align or valign. Inherited alignment applies only to text.
func (fl *flowLayer) resolveAlignment(p *faceRenderer, l *layer, drawCtx *drawContext, a axis) string {
	if a == horizontal {
		return l.style.align.resolveOrDefault(p, drawCtx.scope, "")
	}
	return l.style.valign.resolveOrDefault(p, drawCtx.scope, "")
}

func (fl *flowLayer) drawContent(p *faceRenderer, l *layer, outer *drawContext, out []scene.Node) []scene.Node {
	drawCtx := *outer
	drawCtx.outline = outlineShape{}
	if fl.axis == horizontal && drawCtx.style.valign == "" {
		drawCtx.style.valign = "middle"
	}
	start, availableSize := fl.axis.projectRect(drawCtx.box)
	items, usedSize := fl.measureItems(p, &drawCtx)
	// On overflow, shrink all text in a column by the same factor to keep relative font sizes.
	for previousSize := math.Inf(1); fl.axis == vertical && usedSize > availableSize+toleranceMM && usedSize < previousSize && drawCtx.style.shrinkFraction < 0.8; {
		previousSize = usedSize
		drawCtx.style.shrinkFraction += 0.03
		items, usedSize = fl.measureItems(p, &drawCtx)
	}
	freeSpace := distributeFreeSpace(items, availableSize-usedSize)
	if freeSpace < -toleranceMM && !drawCtx.style.isDecor {
		p.reportLayerWarning(l, "these layers overflow their box", "they need "+units.FormatLength(availableSize-freeSpace)+" mm, and it has "+units.FormatLength(availableSize))
	}
	gap, mainAlignment := p.resolveLength(fl.gap, drawCtx.scope, availableSize, 0), fl.resolveAlignment(p, l, &drawCtx, fl.axis)
	if mainAlignment == "justify" && len(items) > 1 && freeSpace > 0 {
		gap += freeSpace / float64(len(items)-1)
	} else {
		start += freeSpace * getAlignFraction(mainAlignment, fl.getDefaultAlignFraction(l))
	}
	crossStart, availableCrossSize := fl.axis.getCrossAxis().projectRect(drawCtx.box)
	crossAlignFraction := getAlignFraction(fl.resolveAlignment(p, l, &drawCtx, fl.axis.getCrossAxis()), 0.5)
	for _, s := range items {
		crossSpan := p.resolveSpan(s.layer, s.scope, drawCtx.box, fl.axis.getCrossAxis())
		if aspect, ok := p.resolveAspect(s.layer, s.scope); ok && !crossSpan.hasExplicitSize() {
			crossSpan.size, crossSpan.hasSize = min(fl.axis.getCrossAxis().computeSizeFromAspect(s.size, aspect), availableCrossSize), true
		}
		from, size := crossSpan.resolveInterval(crossStart, availableCrossSize, crossAlignFraction)
		box := fl.axis.newRect(start+s.startMargin, s.size, from, size)
		if fl.hasCosmeticLayer && !s.isCosmetic { // a cosmetic change may move or resize this layer
			p.inputHash.writeRect(box)
		}
		out = p.drawLayer(s.layerInstance, &drawCtx, box, out)
		start += s.startMargin + s.size + s.endMargin + gap
	}
	return out
}

// getDefaultAlignFraction aligns to the edge whose margin is set, if only one is. Otherwise a row is centred and a column is
// top-aligned.
func (fl *flowLayer) getDefaultAlignFraction(l *layer) float64 {
	switch s := l.box.spans[fl.axis]; {
	case s.endMargin != nil && s.startMargin == nil:
		return 1
	case fl.axis == vertical || s.startMargin != nil && s.endMargin == nil:
		return 0
	}
	return 0.5
}

// measureItems computes each item's preferred size. usedSize is their sum, including margins and gaps.
func (fl *flowLayer) measureItems(p *faceRenderer, drawCtx *drawContext) (items []flowItem, usedSize float64) {
	_, availableSize := fl.axis.projectRect(drawCtx.box)
	p.visitInstances(fl.layers, drawCtx.scope, func(inst layerInstance) {
		if w, ok := inst.content.(*textLayer); ok && w.evalSpans(p, inst.layer, inst.scope) == nil {
			return
		}
		s := flowItem{layerInstance: inst, axisSpan: p.resolveSpan(inst.layer, inst.scope, drawCtx.box, fl.axis), grow: inst.grow.resolveOrDefault(p, inst.scope, 0)}
		if !s.hasSize && s.grow == 0 {
			var isKnown bool
			if s.size, isKnown = p.measureIntrinsicSize(inst, drawCtx, fl.axis); !isKnown {
				s.grow = 1
			}
			switch inst.content.(type) {
			case *textLayer, *flowLayer:
				s.canShrink = true
			}
		}
		items, usedSize = append(items, s), usedSize+s.startMargin+s.size+s.endMargin
	})
	return items, usedSize + p.resolveLength(fl.gap, drawCtx.scope, availableSize, 0)*float64(max(len(items)-1, 0))
}

// distributeFreeSpace adds positive freeSpace to items by grow weight, or subtracts a deficit from the largest shrinkable item.
// It returns the remainder.
func distributeFreeSpace(items []flowItem, freeSpace float64) float64 {
	totalWeight, longestIndex := 0.0, -1
	for i, s := range items {
		totalWeight += s.grow
		if s.canShrink && (longestIndex < 0 || s.size > items[longestIndex].size) {
			longestIndex = i
		}
	}
	switch {
	case freeSpace > 0 && totalWeight > 0:
		for i := range items {
			items[i].size += freeSpace * items[i].grow / totalWeight
		}
		return 0
	case freeSpace < -toleranceMM && longestIndex >= 0 && items[longestIndex].size+freeSpace > 0:
		items[longestIndex].size += freeSpace
		return 0
	}
	return freeSpace
}

// measureIntrinsicSize returns the size of inst's content on axis a. isKnown is false if it has no intrinsic size.
func (p *faceRenderer) measureIntrinsicSize(inst layerInstance, parent *drawContext, a axis) (size float64, isKnown bool) {
	defer p.moveCosmeticInputs(inst.layer, len(p.inputHash))
	crossSpan := p.resolveSpan(inst.layer, inst.scope, parent.box, a.getCrossAxis())
	_, crossSize := a.getCrossAxis().projectRect(parent.box)
	_, crossSize = crossSpan.resolveInterval(0, crossSize, 0)
	if aspect, ok := p.resolveAspect(inst.layer, inst.scope); ok {
		return a.computeSizeFromAspect(crossSize, aspect), a == horizontal || crossSpan.hasExplicitSize()
	}
	_, length := a.projectRect(parent.box)
	drawCtx := drawContext{box: a.newRect(0, length, 0, crossSize), scope: inst.scope, style: inst.style.applyTo(p, inst.scope, parent.style), depth: parent.depth + 1}
	padding := p.resolvePadding(inst.layer, inst.scope, drawCtx.box)
	drawCtx.box = p.applyPadding(inst.layer, inst.scope, drawCtx.box)
	switch content := inst.content.(type) {
	case *textLayer:
		size, isKnown = content.measureSize(p, inst.layer, &drawCtx, a)+0.01, true // the margin prevents wrapping caused by rounding
	case *flowLayer:
		if drawCtx.depth <= limits.MaxNestingDepth {
			size, isKnown = content.measureExtent(p, &drawCtx, a)
		}
	case *shapeLayer:
		if form := content.form.resolveOrDefault(p, inst.scope, ""); form == "line" && a == vertical {
			return 0, true
		}
	}
	return size + 2*padding[a], isKnown
}

func (fl *flowLayer) measureExtent(p *faceRenderer, drawCtx *drawContext, a axis) (size float64, isKnown bool) {
	items, usedSize := fl.measureItems(p, drawCtx)
	if a == fl.axis {
		for _, s := range items {
			if s.grow > 0 {
				return 0, false
			}
		}
		return usedSize, true
	}
	_, availableSize := fl.axis.projectRect(drawCtx.box)
	_, crossSize := a.projectRect(drawCtx.box)
	distributeFreeSpace(items, availableSize-usedSize)
	isKnown = len(items) == 0
	for _, s := range items {
		itemSpan, ok := p.resolveSpan(s.layer, s.scope, drawCtx.box, a), false
		inner := *drawCtx
		inner.box = fl.axis.newRect(0, s.startMargin+s.size+s.endMargin, 0, crossSize)
		if _, hasAspect := p.resolveAspect(s.layer, s.scope); !itemSpan.hasSize && (!hasAspect || s.hasSize) {
			itemSpan.size, ok = p.measureIntrinsicSize(s.layerInstance, &inner, a)
		}
		if ok || itemSpan.hasSize {
			size, isKnown = max(size, itemSpan.startMargin+itemSpan.size+itemSpan.endMargin), true
		}
	}
	return size, isKnown
}
