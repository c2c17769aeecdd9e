package svgin

import (
	"iter"

	"punchboard/internal/scene"
)

// getTransform maps the run's own space, with its baseline on the x axis, to the layout's.
func (run *textRun) getTransform() scene.Matrix {
	m := scene.Rotate(run.degrees).Then(scene.Translate(run.origin.X, run.origin.Y))
	if run.isUpright {
		m = scene.RotateAbout(-90, scene.Point{X: run.width / run.stretch / 2, Y: -run.getCentralOffset()}).Then(m)
	}
	if run.stretch != 1 {
		m = scene.Scale(run.stretch, 1).Then(m)
	}
	return m
}

// getCentralOffset returns the height of the central baseline above the alphabetic one.
func (run *textRun) getCentralOffset() float64 {
	ascent, descent := run.face.Extent()
	return (ascent - descent) / 2 * run.span.style.fontSize
}

// A placedGlyph is a glyph in user space. The transforms map from its outline, and from its run's space.
type placedGlyph struct {
	outline                     *scene.Path
	outlineTransform, runToUser scene.Matrix
	left, advance               float64 // in its run's space
}

// placeGlyphs yields the glyphs of run, except those beyond the ends of its path.
func (l *textLayout) placeGlyphs(run *textRun) iter.Seq[placedGlyph] {
	return func(yield func(placedGlyph) bool) {
		transform := run.getTransform()
		for _, shaped := range run.texts {
			for _, glyph := range shaped.Glyphs {
				toRun, advance, toUser := shaped.GlyphTransform(glyph), shaped.Font.Advance(glyph.ID)*shaped.Size, l.getTransform()
				if run.span.textPath != nil {
					center := toRun.Then(transform).E + advance*run.stretch/2
					frame, isOnPath := run.path.getTransformAt(center)
					if toUser = scene.Translate(-center, 0).Then(frame); !isOnPath {
						continue
					}
				}
				if !yield(placedGlyph{shaped.Font.Outline(glyph.ID), toRun.Then(transform).Then(toUser), transform.Then(toUser), toRun.E, advance}) {
					return
				}
			}
		}
	}
}

// buildBand returns the strip along run from top to top + height, relative to its baseline.
func (l *textLayout) buildBand(run *textRun, top, height float64) *scene.Path {
	if run.isUpright { // the band follows the line, not the glyph
		sideways := *run
		run, sideways.isUpright = &sideways, false
	}
	if run.span.textPath == nil {
		return scene.Rect{Y: top, W: run.width / run.stretch, H: height}.Path().Transform(run.getTransform().Then(l.getTransform()))
	}
	var builder scene.PathBuilder
	for glyph := range l.placeGlyphs(run) {
		builder.AppendPath(scene.Rect{X: glyph.left, Y: top, W: glyph.advance, H: height}.Path().Transform(glyph.runToUser))
	}
	return builder.Path()
}

// drawRuns paints all runs. Their paints share one bounding box, the union of the glyph cells.
func (l *textLayout) drawRuns() (result drawResult) {
	for i := range l.runs {
		if run := &l.runs[i]; len(run.texts) > 0 {
			ascent, descent := run.face.Extent()
			result.box = result.box.Union(l.buildBand(run, -ascent*run.span.style.fontSize, (ascent+descent)*run.span.style.fontSize).Bounds())
		}
	}
	for i := range l.runs {
		if run := &l.runs[i]; len(run.texts) > 0 && !run.span.style.hidden && l.fatalError == nil {
			metrics := run.face.GetDecorationMetrics()
			ascent, _ := run.face.Extent()
			result.nodes = append(result.nodes, l.drawDecoration(run, 0, metrics.UnderlineOffset, result.box)...)
			result.nodes = append(result.nodes, l.drawDecoration(run, 1, -ascent, result.box)...)
			result.nodes = append(result.nodes, l.drawGlyphs(run, result.box)...)
			result.nodes = append(result.nodes, l.drawDecoration(run, 2, metrics.StrikeoutOffset, result.box)...)
		}
	}
	return result
}

// drawDecoration draws decorationNames[index], centred offset ems below the baseline, if the run has it.
func (l *textLayout) drawDecoration(run *textRun, index int, offset float64, box scene.Rect) []scene.Node {
	s := run.span.style
	if s.decorations[index] == nil {
		return nil
	}
	thickness := run.face.GetDecorationMetrics().Thickness * s.fontSize
	band := l.buildBand(run, offset*s.fontSize-thickness/2, thickness)
	if !l.consumeSegments(run.span.element, band.Len()) {
		return nil
	}
	return l.paintTextOutline(run.span, s.decorations[index], band, box)
}

func (r *reader) paintTextOutline(sp *span, s *style, path *scene.Path, box scene.Rect) []scene.Node {
	if path.Len() == 0 {
		return nil
	}
	solid := *s
	solid.evenOdd, solid.clipEvenOdd = false, false
	return applyOpacity(r.paintOutline(sp.element, &solid, &outline{path: path, box: box, paintedArea: path.Bounds()}), sp.opacity)
}

// drawGlyphs emits solid-filled text as text nodes, and all other text as outlines.
func (l *textLayout) drawGlyphs(run *textRun, box scene.Rect) []scene.Node {
	e, s := run.span.element, run.span.style
	var builder scene.PathBuilder
	for glyph := range l.placeGlyphs(run) {
		if !l.consumeSegments(e, glyph.outline.Len()) {
			return nil
		}
		builder.AppendPath(glyph.outline.Transform(glyph.outlineTransform))
	}
	if glyphs := builder.Path(); glyphs.Len() == 0 || s.isClipPath || run.span.textPath != nil || s.fill.server != nil || s.stroke != (paint{}) {
		return l.paintTextOutline(run.span, s, glyphs, box)
	}
	var nodes []scene.Node
	for _, shaped := range run.texts {
		colored := *shaped
		if colored.Color = l.resolvePaint(e, s, s.fill, s.fillOpacity*run.span.opacity, box).Color; colored.Color.A > 0 {
			nodes = append(nodes, &colored)
		}
	}
	return wrapInGroup(scene.Group{Transform: run.getTransform().Then(l.getTransform())}, nodes)
}
