package preflight

import (
	"fmt"
	"math"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// The contrast limits are lower than screen guidelines, because print is easier to read and to avoid false positives.
const (
	minTextContrast      = 2.4
	minLargeTextContrast = 1.8
	contrastSampleCount  = 5
	occlusionSampleCount = 48
	minStrokeEms         = 0.25 // a thinner stroke is a rule or a strike-through, and the letters stay readable
)

// ExtractText returns the characters of a Text record.
func (r *Record) ExtractText() (text string) {
	for _, node := range r.Nodes {
		if run, ok := node.(*scene.Text); ok {
			text += run.Source
		}
	}
	return text
}

func (c *Checker) checkText(record *Record) {
	c.checkCollisions(record)
	count := len(c.diagnostics)
	c.checkLegibility(record)
	for _, node := range record.Nodes {
		if shape, isShape := node.(*scene.Shape); isShape && shape.Stroke != nil {
			continue // the outline or halo of letters need not differ from the background
		}
		if _, isText := node.(*scene.Text); !isText && len(c.diagnostics) == count {
			c.checkIcon(record, node)
		}
	}
}

// listGlyphBoxes returns the middle of each glyph's box. Letters don't fill the corners, so only a real overlap counts.
func listGlyphBoxes(record *Record) (boxes []scene.Rect) {
	geom.VisitOutlines(record.Nodes, record.Transform, func(path *scene.Path, transform scene.Matrix) {
		if box := path.Bounds(); !box.Empty() {
			boxes = append(boxes, transform.MapRect(box.Inset(0.15*min(box.W, box.H))))
		}
	})
	return boxes
}

func (c *Checker) checkCollisions(record *Record) {
	for _, i := range c.below {
		other := &c.records[i]
		if other.Kind != Text || other.IsDecor || other.Opacity == 0 {
			continue
		}
		if other.ExtractText() == record.ExtractText() && other.Color != record.Color && other.Bounds.Center().Sub(record.Bounds.Center()).Length() < 1.5 {
			continue // a drop shadow
		}
		otherBoxes := listGlyphBoxes(other)
		if slices.ContainsFunc(listGlyphBoxes(record), func(a scene.Rect) bool {
			return slices.ContainsFunc(otherBoxes, func(b scene.Rect) bool { return !a.Intersect(b).Empty() })
		}) {
			c.report(CauseContent, diag.Warnf(diag.CodeTextCollision, nil, "this text collides with other text"),
				fmt.Sprintf("it runs into %.40q: move one of them, or make its box smaller", other.ExtractText()))
			c.diagnostics[len(c.diagnostics)-1].OtherIndex = i
			return
		}
	}
}

// visitGlyphCenters calls visit for at most maxCount glyphs, evenly spread through the text, and returns their count.
// It sets the sampler's MinStrokeWidth for each.
func (c *Checker) visitGlyphCenters(record *Record, maxCount int, visit func(scene.Point)) (count int) {
	glyphCount := 0
	for _, node := range record.Nodes {
		if run, ok := node.(*scene.Text); ok {
			glyphCount += len(run.Glyphs)
		}
	}
	sampleCount, runStart := min(glyphCount, maxCount), 0
	for _, node := range record.Nodes {
		run, ok := node.(*scene.Text)
		if !ok {
			continue
		}
		c.sampler.MinStrokeWidth = minStrokeEms * run.Size
		for ; count < sampleCount; count++ {
			i := (2*count+1)*glyphCount/(2*sampleCount) - runStart
			if i >= len(run.Glyphs) {
				break
			}
			glyph := run.Glyphs[i]
			visit(record.Transform.Apply(run.GlyphTransform(glyph).Apply(scene.Point{X: run.Font.Advance(glyph.ID) / 2, Y: -0.3})))
		}
		runStart += len(run.Glyphs)
	}
	return count
}

func (c *Checker) checkLegibility(record *Record) {
	isOccluded := false
	if slices.ContainsFunc(c.above, func(i int) bool { return c.records[i].Kind != Text }) {
		c.visitGlyphCenters(record, occlusionSampleCount, func(point scene.Point) { isOccluded = isOccluded || c.isOccluded(point, Text) })
	}
	if isOccluded {
		c.report(CauseLayer, diag.Warnf(diag.CodeOccluded, nil, "a later layer covers some of this text"), orderHint)
		return
	}
	minContrast := minTextContrast
	if record.IsLargeText {
		minContrast = minLargeTextContrast
	}
	lowContrastCount, worstContrast, worstBackground, hasOverlay := 0, math.Inf(1), scene.White, false
	var lastColors [2]scene.Color // most text has one overlay and one background
	var lastContrast float64
	sampleCount := c.visitGlyphCenters(record, contrastSampleCount, func(point scene.Point) {
		overlay, _ := c.sampleRecords(c.above, point, Text)
		measureContrast := func(background scene.Color) float64 {
			if colors := [2]scene.Color{overlay, background}; colors != lastColors {
				foreground := geom.BlendColors(record.Color.MultiplyAlpha(record.Opacity), background, record.Blend)
				lastColors, lastContrast = colors, scene.ComputeContrast(overlay.CompositeOver(foreground), overlay.CompositeOver(background))
			}
			return lastContrast
		}
		if record.Halo.A == 255 && measureContrast(record.Halo) >= minContrast {
			return // the background doesn't matter, so no bitmap is decoded
		}
		background, isKnown := c.sampleBackground(point)
		if contrast := max(measureContrast(background), measureContrast(record.Halo.CompositeOver(background))); isKnown && contrast < minContrast {
			if lowContrastCount++; contrast < worstContrast {
				worstContrast, worstBackground, hasOverlay = contrast, background, overlay.A > 0
			}
		}
	})
	if lowContrastCount == 0 || 3*lowContrastCount < sampleCount {
		return
	}
	colors := record.Color.Hex() + " on " + worstBackground.Hex()
	if hasOverlay {
		colors += ", under a later translucent layer,"
	}
	c.report(CauseColor, diag.Warnf(diag.CodeLowContrast, nil, "this text has too little contrast to read"),
		fmt.Sprintf("%s is %.1f to 1, and it needs %.1f: change a colour or add a halo; %s", colors, worstContrast, minContrast, decorHint))
}
