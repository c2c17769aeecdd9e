package layout

import (
	"slices"

	"punchboard/internal/scene"
)

// Ink saver mode preserves hue and reduces coverage: fills become outlined tints, patterns are omitted, images are translucent,
// and light-on-dark content becomes dark-on-light.
const (
	tintCoverage         = 0.07  // maximum ink coverage of a fill, from 0 to 1
	largeFillCoverage    = 0.045 // for a fill of at least largeFillArea
	backgroundCoverage   = 0.02  // for a large fill that covers at least half of the face
	largeFillArea        = 900.0 // in mm²
	smallFillArea        = 9.0   // smaller fills stay solid; as tints they would be invisible
	maxPipArea           = 50.0
	edgeWidth            = 0.15
	edgeClearance        = 0.5 // distance from the cut; viewers round a clip outward to whole pixels
	largeIconArea        = 120.0
	wideStrokeWidth      = 0.6
	inkSaverImageOpacity = 0.2
)

func (p *faceRenderer) isInkSaverActive(drawCtx *drawContext) bool {
	return p.options.InkSaver && !drawCtx.style.keepInk
}

func computeInkCoverage(c scene.Color) float64 {
	return 1 - (float64(c.R)+float64(c.G)+float64(c.B))/(3*255)
}

// limitInkCoverage lightens c until its ink coverage is at most maxCoverage.
func limitInkCoverage(c scene.Color, maxCoverage float64) scene.Color {
	if computeInkCoverage(c) <= maxCoverage {
		return c
	}
	return applyShade(c, "+", 1-maxCoverage/computeInkCoverage(c))
}

// darkenForContrast darkens c until its luminance is at most 0.09, which is readable on a tint.
func darkenForContrast(c scene.Color) scene.Color {
	for c.Luminance() > 0.09 {
		c = applyShade(c, "-", 0.1)
	}
	return c
}

func (p *faceRenderer) adjustFillPaint(paint scene.Paint, l *layer, box scene.Rect, drawCtx *drawContext) scene.Paint {
	if !p.isInkSaverActive(drawCtx) {
		return paint
	}
	area, maxCoverage := box.W*box.H, tintCoverage
	if face := p.surface.box; area >= max(largeFillArea, face.W*face.H/2) {
		maxCoverage = backgroundCoverage
	} else if area >= largeFillArea {
		maxCoverage = largeFillCoverage
	}
	if paint.Gradient != nil {
		tinted := *paint.Gradient
		tinted.Stops = slices.Clone(tinted.Stops)
		for i := range tinted.Stops {
			tinted.Stops[i].Color = limitInkCoverage(tinted.Stops[i].Color, maxCoverage)
		}
		return scene.Paint{Gradient: &tinted}
	}
	isPip := drawCtx.outline.isEllipse && area < maxPipArea && l.children == nil && (l.repeat != nil || !l.repeatList.literal.IsBlank())
	if (area < smallFillArea || isPip) && !drawCtx.style.isDecor {
		return scene.NewSolidPaint(darkenForContrast(paint.Color))
	}
	return scene.NewSolidPaint(limitInkCoverage(paint.Color, maxCoverage))
}

func computeEdgePaint(fill scene.Color) scene.Paint {
	return scene.NewSolidPaint(limitInkCoverage(darkenForContrast(fill), 0.5))
}

// appendInkSaverEdge strokes outline, except along the cut, where a stroke would expose cutting misalignment.
func (p *faceRenderer) appendInkSaverEdge(out []scene.Node, outline *scene.Path, fill scene.Color, drawCtx *drawContext) []scene.Node {
	if fill.A == 0 {
		return out
	}
	var edge scene.Node = &scene.Shape{Path: outline, Stroke: &scene.Stroke{Paint: computeEdgePaint(fill), Width: edgeWidth}}
	if fromPiece, ok := drawCtx.toPiece.Inverse(); ok && p.surface.cut.IsRect && !p.surface.cut.ContainsRect(drawCtx.toPiece.MapRect(outline.Bounds()), edgeWidth) {
		edge = scene.NewClipGroup(p.surface.cut.Bounds.Inset(edgeClearance).Path().Transform(fromPiece), edge)
	}
	return append(out, edge)
}

// isWideLightStroke reports whether a stroke is wide and light enough to be treated as a fill.
func isWideLightStroke(c scene.Color, width float64) bool {
	return width > 1.5*wideStrokeWidth && c.CompositeOver(scene.White).Luminance() > 0.09
}

// appendTintedStroke draws stroke as a tint, with a thin outline if color is opaque.
func appendTintedStroke(out []scene.Node, path *scene.Path, stroke scene.Stroke, color scene.Color) []scene.Node {
	if color.A == 255 {
		edge := stroke
		edge.Paint = computeEdgePaint(color)
		out, stroke.Width = append(out, &scene.Shape{Path: path, Stroke: &edge}), stroke.Width-2*edgeWidth
	}
	stroke.Paint = scene.NewSolidPaint(limitInkCoverage(color, tintCoverage))
	return append(out, &scene.Shape{Path: path, Stroke: &stroke})
}

func (p *faceRenderer) adjustStrokeColor(c scene.Color, width float64, drawCtx *drawContext) scene.Color {
	if !p.isInkSaverActive(drawCtx) {
		return c
	}
	return limitInkCoverage(darkenForContrast(c), max(0.2, 0.6*min(1, wideStrokeWidth/width)))
}

func (p *faceRenderer) adjustTextColors(drawCtx *drawContext) (color, halo scene.Color) {
	switch {
	case !p.isInkSaverActive(drawCtx):
		return drawCtx.style.color, drawCtx.style.halo
	case drawCtx.style.isDecor:
		return limitInkCoverage(darkenForContrast(drawCtx.style.color), 0.25), scene.Color{}
	}
	return darkenForContrast(drawCtx.style.color), scene.Color{}
}

func (p *faceRenderer) adjustIconColors(box scene.Rect, drawCtx *drawContext) (color, halo scene.Color) {
	color, halo = p.adjustTextColors(drawCtx)
	if p.isInkSaverActive(drawCtx) && box.W*box.H > largeIconArea {
		if color = limitInkCoverage(color, 0.35); drawCtx.style.halo.A > 0 { // the halo separates the icon from icons below it
			halo = scene.White
		}
	}
	return color, halo
}
