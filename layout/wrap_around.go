package layout

import (
	"math"
	"slices"

	"punchboard/internal/scene"
	"punchboard/layout/text"
)

// An obstacle is the outline of a wrap_around layer in piece coordinates, linked to the other obstacles in effect.
type obstacle struct {
	outline *scene.Path
	next    *obstacle
}

// linkObstacles makes the wrap_around layers among siblings the obstacles of the others that may draw text.
func linkObstacles(siblings []*layer) {
	var obstacles []*layer
	var reads dependencies
	for _, l := range siblings {
		if l.wrapAround != nil {
			obstacles = append(obstacles, l)
			reads.addReads(l.dependencies.readsItem, l.dependencies.locals)
		}
	}
	for _, l := range siblings {
		if obstacles != nil && l.wrapAround == nil && l.mayDrawText() {
			l.obstacles = obstacles
			l.dependencies.addReads(reads.readsItem, reads.locals)
		}
	}
}

func (l *layer) mayDrawText() bool {
	switch l.content.(type) {
	case outlinedContent, aspectContent:
		return slices.ContainsFunc(l.children, (*layer).mayDrawText)
	}
	return true
}

// addObstacles returns the context in which to draw l: parent, with the outlines of l's obstacles.
func (p *faceRenderer) addObstacles(l *layer, parent *drawContext) *drawContext {
	if l.obstacles == nil {
		return parent
	}
	result := *parent
	var cosmeticOutlines []*scene.Path
	p.visitInstances(l.obstacles, parent.scope, func(inst layerInstance) {
		if !inst.wrapAround.resolveOrDefault(p, inst.scope, false) {
			return
		}
		drawCtx := *parent
		drawCtx.box, drawCtx.scope, drawCtx.outline = p.resolveBox(inst.layer, inst.scope, parent.box), inst.scope, outlineShape{}
		drawCtx.style = inst.style.applyTo(p, inst.scope, parent.style)
		if content, ok := inst.content.(outlinedContent); ok {
			drawCtx.outline = content.computeOutline(p, inst.layer, parent, &drawCtx)
		}
		outline := p.buildLayerPath(inst.layer, &drawCtx).Transform(p.resolveTransform(inst.layer, &drawCtx).Then(parent.toPiece))
		result.style.obstacles = &obstacle{outline, result.style.obstacles}
		if inst.isCosmetic {
			cosmeticOutlines = append(cosmeticOutlines, outline)
		}
	})
	for _, outline := range cosmeticOutlines { // visitInstances omits their inputs, yet they move l's text
		p.inputHash.writePath(outline)
	}
	return &result
}

// buildExclusion returns the area of drawCtx's box that its obstacles take from text in style st, or nil if none overlaps it.
func buildExclusion(drawCtx *drawContext, st *style) *text.Exclusion {
	const marginEms, flatness = 0.4, 0.05
	if st.obstacles == nil {
		return nil
	}
	fromPiece, isInvertible := drawCtx.toPiece.Inverse()
	box, margin := drawCtx.box.Size().Rect(), marginEms*st.size
	var polygons [][]scene.Point
	for o := st.obstacles; o != nil && isInvertible; o = o.next {
		if outline := o.outline.Transform(fromPiece.Then(scene.Translate(-drawCtx.box.X, -drawCtx.box.Y))); !outline.Bounds().Inset(-margin).Intersect(box).Empty() {
			polygons = append(polygons, outline.Flatten(flatness)...)
		}
	}
	if polygons == nil {
		return nil
	}
	return &text.Exclusion{VerticalAlign: getAlignFraction(st.valign, 0), MeasureInsets: func(top, bottom float64) (left, right float64) {
		for _, polygon := range polygons {
			// Text takes the wider side of each obstacle.
			if minX, maxX := measureBand(polygon, top-margin/4, bottom+margin/4); minX <= maxX && minX > box.W-maxX {
				right = max(right, box.W-minX+margin)
			} else if minX <= maxX {
				left = max(left, maxX+margin)
			}
		}
		return left, right
	}}
}

// measureBand returns the x range of polygon between top and bottom. minX exceeds maxX if it has no point there.
func measureBand(polygon []scene.Point, top, bottom float64) (minX, maxX float64) {
	minX, maxX = math.Inf(1), math.Inf(-1)
	for i, a := range polygon {
		if a.Y >= top && a.Y <= bottom {
			minX, maxX = min(minX, a.X), max(maxX, a.X)
		}
		b := polygon[(i+1)%len(polygon)]
		for _, y := range [...]float64{top, bottom} {
			if (a.Y < y) != (b.Y < y) {
				x := a.X + (b.X-a.X)*(y-a.Y)/(b.Y-a.Y)
				minX, maxX = min(minX, x), max(maxX, x)
			}
		}
	}
	return minX, maxX
}
