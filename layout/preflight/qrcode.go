package preflight

import (
	"fmt"
	"math"
	"slices"

	"punchboard/internal/diag"
	"punchboard/internal/scene"
)

const (
	minQRContrast = 3.0
	qrGridSize    = 21
	// maxDamagedFraction is about half of what error correction level M restores, which allows a small logo.
	maxDamagedFraction = 0.08
	finderFraction     = 0.2 // of a side: the three corner patterns have no error correction
)

// checkQRCode checks a record whose nodes are the dark modules, without the quiet zone.
func (c *Checker) checkQRCode(record *Record) {
	c.sampler.MinStrokeWidth = 0
	bounds := record.Transform.MapRect(scene.ComputeBounds(record.Nodes))
	isUnderText := slices.ContainsFunc(c.above, func(i int) bool {
		other := &c.records[i]
		return other.Kind == Text && other.Opacity*float64(other.Color.A) > 127 &&
			slices.ContainsFunc(listGlyphBoxes(other), func(box scene.Rect) bool { return !box.Intersect(bounds).Empty() })
	})
	toPiece := scene.StretchRect(scene.UnitRect, scene.ComputeBounds(record.Nodes)).Then(record.Transform)
	occludedCount, lowContrastCount, isFinderOccluded := 0, 0, false
	worstContrast, worstBackground := math.Inf(1), scene.White
	visitGrid(scene.UnitRect, qrGridSize, func(unit scene.Point) bool {
		point := toPiece.Apply(unit)
		overlay, _ := c.sampleRecords(c.above, point, Text)
		if overlay.A > 127 {
			occludedCount++
			isFinderOccluded = isFinderOccluded || min(unit.X, unit.Y) < finderFraction && math.Abs(max(unit.X, unit.Y)-0.5) > 0.5-finderFraction
			return true
		}
		background, isKnown := c.sampleBackground(point)
		contrast := scene.ComputeContrast(overlay.CompositeOver(record.Color.MultiplyAlpha(record.Opacity).CompositeOver(background)), overlay.CompositeOver(background))
		if isKnown && contrast < minQRContrast {
			if lowContrastCount++; contrast < worstContrast {
				worstContrast, worstBackground = contrast, background
			}
		}
		return true
	})
	switch maxCount := maxDamagedFraction * qrGridSize * qrGridSize; {
	case isUnderText || isFinderOccluded || float64(occludedCount) > maxCount:
		c.report(CauseLayer, diag.Warnf(diag.CodeOccluded, nil, "a later layer covers some of this QR code, so it may not scan"), orderHint)
	case float64(lowContrastCount) > maxCount:
		c.report(CauseColor, diag.Warnf(diag.CodeLowContrast, nil, "this QR code has too little contrast to scan"),
			fmt.Sprintf("%s on %s is %.1f to 1, and it needs %.1f: use a dark colour on a light fill", record.Color.Hex(), worstBackground.Hex(), worstContrast, minQRContrast))
	}
}
