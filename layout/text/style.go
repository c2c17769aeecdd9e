package text

import (
	"cmp"

	"punchboard/internal/scene"
)

// A Style holds the properties in which a run may differ from its paragraph. The zero Style is plain text.
type Style struct {
	Scale                               float64 // multiple of the paragraph's font size; 0 means 1
	ExtraTracking                       float64 // ems, added to the paragraph's
	Features                            string  // OpenType features in HarfBuzz syntax, separated by spaces
	Script                              Script
	SmallCaps, Underline, Strikethrough bool
	Outline, Halo                       Stroke
}

// A Stroke is a line around glyphs. Width is in millimetres.
type Stroke struct {
	Color scene.Color
	Width float64
}

func (s Stroke) isVisible() bool { return s.Color.A > 0 && s.Width > 0 }

// Script is the vertical position of a run.
type Script uint8

// Superscripts and subscripts are smaller, and do not affect the line's height.
const (
	Baseline Script = iota
	Superscript
	Subscript
)

var plainStyle Style

func (r *Run) getStyle() *Style { return cmp.Or(r.Style, &plainStyle) }

func (s *Style) getLineScale() float64 { return cmp.Or(s.Scale, 1) }

func (s *Style) getGlyphScale() float64 {
	const scriptScale = 0.65
	if s.Script != Baseline {
		return scriptScale * s.getLineScale()
	}
	return s.getLineScale()
}

// getBaselineShift returns the downward offset of the baseline, in ems of the paragraph.
func (s *Style) getBaselineShift() float64 {
	return [...]float64{Superscript: -0.33, Subscript: 0.14}[s.Script] * s.getLineScale()
}

// buildRules returns the underline and strike-through of a span with box. s may be nil.
func (s *Style) buildRules(box scene.Rect) (rules []scene.Rect) {
	const underlineOffset, strikethroughOffset, thickness = 0.11, -0.3, 0.06
	if s != nil && s.Underline {
		rules = append(rules, scene.Rect{X: box.X, Y: box.Y + underlineOffset*box.H, W: box.W, H: thickness * box.H})
	}
	if s != nil && s.Strikethrough {
		rules = append(rules, scene.Rect{X: box.X, Y: box.Y + strikethroughOffset*box.H, W: box.W, H: thickness * box.H})
	}
	return rules
}

// buildGlyphPath returns the outlines of t's glyphs as one path.
func buildGlyphPath(t *scene.Text) *scene.Path {
	var builder scene.PathBuilder
	for _, g := range t.Glyphs {
		builder.AppendPath(t.Font.Outline(g.ID).Transform(t.GlyphTransform(g)))
	}
	return builder.Path()
}

// appendStrokes appends the halo and outline of t, which are drawn below it. An opaque fill hides their inner half.
func (s *Style) appendStrokes(nodes []scene.Node, t *scene.Text) []scene.Node {
	if !s.Halo.isVisible() && !s.Outline.isVisible() {
		return nodes
	}
	return s.appendPathStrokes(nodes, buildGlyphPath(t), t.Color)
}

func (s *Style) appendPathStrokes(nodes []scene.Node, path *scene.Path, fill scene.Color) []scene.Node {
	if s.Halo.isVisible() {
		nodes = append(nodes, &scene.Shape{Path: path, Stroke: &scene.Stroke{Paint: scene.NewSolidPaint(s.Halo.Color), Width: 2 * s.Halo.Width, Join: scene.RoundJoin}})
	}
	if s.Outline.isVisible() {
		stroke := &scene.Stroke{Paint: scene.NewSolidPaint(s.Outline.Color), Width: 2 * s.Outline.Width, Join: scene.MiterJoin, MiterLimit: 2}
		if fill.A == 0 {
			stroke.Width = s.Outline.Width
		}
		nodes = append(nodes, &scene.Shape{Path: path, Stroke: stroke})
	}
	return nodes
}
