package layout

import (
	"math"
	"sort"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/text"
)

// A placedText is a typeset text in its layer's coordinates.
type placedText struct {
	block      *text.Block
	nodes      []scene.Node
	searchText scene.Node // the invisible copy of curved text, otherwise nil
	ink        scene.Rect
	size       scene.Size // the space that it needs
	fits       bool
}

// A bender draws block on a curve.
type bender func(block *text.Block) placedText

// resolveBender returns nil if w is straight.
func (w *textLayer) resolveBender(p *faceRenderer, l *layer, drawCtx *drawContext, st *style) bender {
	align, valign := st.align, st.valign // capturing st would move it to the heap for every text
	if w.along != nil && !w.along.isBlank(p, drawCtx.scope) {
		path := w.along.computeOutline(p, l, nil, drawCtx).curve
		if path == nil {
			return nil
		}
		if curve, length := text.NewPathCurve(path); length > 0 {
			return func(block *text.Block) placedText { return bendAlongPath(block, curve, length, align) }
		}
		p.reportLayerError(l, nil, diag.Errorf(diag.CodePathSyntax, nil, "the path of along has no length"))
	}
	if radius := p.resolveLength(w.curve, drawCtx.scope, drawCtx.box.W, 0); radius != 0 {
		return func(block *text.Block) placedText { return bendOnArc(block, radius, drawCtx.box, align, valign) }
	}
	return nil
}

// fitCurvedText bends paragraph at the largest size that fits, decreasing in quarter points to minSize.
func (p *faceRenderer) fitCurvedText(paragraph text.Paragraph, minSize float64, bend bender) placedText {
	const step, maxSteps = units.Point / 4, 1 << 24
	maxSize := paragraph.Size
	getTransformAt := func(steps int) placedText {
		paragraph.Size = max(minSize, maxSize-float64(steps)*step)
		return bend(p.typesetter.LayoutParagraph(paragraph, math.Inf(1)))
	}
	placed := getTransformAt(0)
	if !placed.fits {
		placed = getTransformAt(sort.Search(int(min(math.Ceil((maxSize-minSize)/step), maxSteps)), func(steps int) bool { return getTransformAt(steps).fits }))
	}
	if !placed.ink.Empty() {
		placed.searchText = placed.block.BuildSearchText(placed.ink)
	}
	return placed
}

func bendAlongPath(block *text.Block, curve text.Curve, length float64, align string) placedText {
	placed := placedText{block: block, fits: block.Width <= length+toleranceMM, size: scene.Size{W: block.Width, H: block.Height}}
	for i, line := range block.Lines {
		offset := line.Baseline - block.Lines[0].Baseline
		parallelCurve := func(distance float64) (point, tangent scene.Point) {
			point, tangent = curve(distance)
			return point.Add(scene.Point{X: -tangent.Y, Y: tangent.X}.Mul(offset)), tangent
		}
		placed.nodes = append(placed.nodes, block.BendLine(i, parallelCurve, (length-line.Width)*getAlignFraction(align, 0.5))...)
	}
	placed.ink = scene.ComputeBounds(placed.nodes)
	return placed
}

// bendOnArc sets the lines of block on concentric arcs, and aligns them in box. radius is that of the middle of the first line.
func bendOnArc(block *text.Block, radius float64, box scene.Rect, align, valign string) placedText {
	placed := placedText{block: block, fits: true}
	var nodes []scene.Node
	firstMiddle := block.Lines[0].Height / 2
	for i, line := range block.Lines {
		// Distances are measured at mid-height, so that letters neither collide in a smile nor spread on an arch.
		offset, baselineOffset := line.Top+line.Height/2-firstMiddle, line.Baseline-line.Top-line.Height/2
		lineRadius := radius - offset
		if lineRadius*radius <= 0 || line.Width > 2*math.Pi*math.Abs(lineRadius) {
			placed.fits, lineRadius = false, radius
		}
		arc := text.NewArc(lineRadius)
		nodes = append(nodes, block.BendLine(i, func(distance float64) (point, tangent scene.Point) {
			point, tangent = arc(distance)
			return point.Add(scene.Point{X: -tangent.Y * baselineOffset, Y: offset + tangent.X*baselineOffset}), tangent
		}, -line.Width/2)...)
	}
	ink := scene.ComputeBounds(nodes)
	// The apex is aligned by its line box, so that it stays in place whatever the letters.
	top, bottom := min(ink.Y, -firstMiddle), max(ink.Bottom(), block.Height-firstMiddle)
	if placed.size = (scene.Size{W: 2 * max(-ink.X, ink.Right()), H: bottom - top}); placed.size.H > box.H {
		top, bottom = ink.Y, ink.Bottom()
	}
	shift := scene.Point{
		X: box.X + placed.size.W/2 + (box.W-placed.size.W)*getAlignFraction(align, 0.5),
		Y: box.Y - top + (box.H-bottom+top)*getAlignFraction(valign, 0),
	}
	placed.fits = placed.fits && placed.size.W <= box.W+toleranceMM && ink.H <= box.H+toleranceMM
	placed.nodes, placed.ink = []scene.Node{scene.NewTransformGroup(scene.Translate(shift.X, shift.Y), nodes...)}, ink.Translate(shift)
	return placed
}
