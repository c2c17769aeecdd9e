package preflight

import (
	"fmt"

	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// checkPosition checks record against its clips, the cut and the safe area. It returns false if none of it prints.
func (c *Checker) checkPosition(record *Record) (isVisible bool) {
	if record.Kind != Text && !c.checkVisibility(record) {
		return false
	}
	if record.Kind == Image { // images may be cropped, and may bleed
		return true
	}
	for clip := record.Clip; clip != nil; clip = clip.Parent {
		if c.measureMinDepth(record, clip, 0) >= -toleranceMM {
			continue
		}
		switch record.Kind { // a clip on an icon is intentional
		case Text:
			c.report(CauseLayer, diag.Errorf(diag.CodeClipped, nil, "a clip cuts off some of this text"), "move it or make it smaller; "+decorHint)
		case QRCode:
			c.report(CauseLayer, diag.Warnf(diag.CodeClipped, nil, "a clip cuts off some of this QR code"), "move it or make it smaller")
		}
		return true
	}
	margin := c.surface.SafeMargin
	switch depth := c.measureMinDepth(record, c.surface.Cut, margin); {
	case depth < -toleranceMM:
		diagnostic := diag.Warnf(diag.CodeOutsidePiece, nil, "this %s runs off the piece", record.Kind)
		if record.Kind == Text {
			diagnostic.Severity = diag.Error
		}
		c.report(CauseLayer, diagnostic, "it reaches "+units.FormatLength(-depth)+" mm past the cut; "+decorHint)
	case depth < margin-toleranceMM:
		c.report(CauseContent, diag.Warnf(diag.CodeOutsideSafeArea, nil, "this %s is outside the safe area, so a misaligned cut may trim it", record.Kind),
			fmt.Sprintf("move it in by %s mm, to stay %s mm from the cut; %s", units.FormatLength(margin-depth), units.FormatLength(margin), decorHint))
	case c.surface.VendorCut != nil && c.measureMinDepth(record, c.surface.VendorCut, margin) < margin-toleranceMM:
		c.report(CauseLayer, diag.Warnf(diag.CodeOutsideSafeArea, nil, "this %s is where the vendor's shape may cut it off", record.Kind), "see the proof, and move it towards the middle; "+decorHint)
	default:
		c.checkObstacles(record)
	}
	return true
}

// checkVisibility warns and returns false if record lies entirely outside the cut or a clip.
func (c *Checker) checkVisibility(record *Record) bool {
	if !intersectsRegion(record.Bounds, c.surface.Cut) {
		c.report(CauseLayer, diag.Warnf(diag.CodeOutsidePiece, nil, "this %s is entirely outside the piece, so it doesn't print", record.Kind),
			"positions are millimetres from the top left corner, and the piece is "+c.surface.Cut.Bounds.Size().Text())
		return false
	}
	for clip := record.Clip; clip != nil; clip = clip.Parent {
		if !intersectsRegion(record.Bounds, clip) {
			c.report(CauseLayer, diag.Warnf(diag.CodeClipped, nil, "this %s is entirely outside its clip, so it doesn't print", record.Kind), "move it inside the layer that has clip = true; "+decorHint)
			return false
		}
	}
	return true
}

func intersectsRegion(box scene.Rect, region *geom.Region) bool {
	overlap := box.Intersect(region.Bounds.Inset(toleranceMM))
	return !overlap.Empty() && (region.IsRect || !visitGrid(overlap, 16, func(point scene.Point) bool { return !geom.IsInside(region.Rings, point) }))
}

// measureMinDepth returns how far inside region the record's outermost ink lies, capped at maxDepth.
func (c *Checker) measureMinDepth(record *Record, region *geom.Region, maxDepth float64) float64 {
	minDepth := maxDepth
	if region.ContainsRect(record.Bounds, maxDepth) {
		return minDepth
	}
	geom.VisitOutlines(record.Nodes, record.Transform, func(path *scene.Path, transform scene.Matrix) {
		if path.Len() == 0 || region.ContainsRect(transform.MapRect(path.Bounds()), minDepth) {
			return
		}
		for _, ring := range c.sampler.FlattenPath(path) {
			for _, point := range ring {
				minDepth = min(minDepth, region.MeasureDepth(transform.Apply(point)))
			}
		}
	})
	return minDepth
}
