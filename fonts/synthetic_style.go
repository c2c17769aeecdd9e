package fonts

import (
	"math"

	"punchboard/internal/scene"
)

// A syntheticStyle selects the transformations that replace a missing bold or italic font.
type syntheticStyle struct{ bold, italic bool }

const (
	emboldenAmount = 0.03 // ems added to each stem
	obliqueSkew    = 0.21 // about 12 degrees
)

func (f syntheticStyle) getExtraAdvance() float64 {
	if f.bold {
		return emboldenAmount
	}
	return 0
}

func (f syntheticStyle) getNameSuffix() string {
	return [...]string{"", "-Thickened", "-Slanted", "-ThickenedSlanted"}[getStyleIndex(f.bold, f.italic)]
}

func (f syntheticStyle) transformGlyph(glyph *scene.Path) *scene.Path {
	if f.bold {
		glyph = emboldenGlyph(glyph)
	}
	if f.italic {
		// Skewing about a point above the baseline keeps the glyph centred between upright neighbours.
		glyph = glyph.Transform(scene.Matrix{A: 1, C: -obliqueSkew, D: 1, E: -obliqueSkew * 0.25})
	}
	return glyph
}

// emboldenGlyph offsets every point, including control points, outward.
func emboldenGlyph(glyph *scene.Path) *scene.Path {
	var contours [][]scene.Point
	for op, points := range glyph.Segments() {
		if op == scene.MoveTo {
			contours = append(contours, nil)
		}
		contours[len(contours)-1] = append(contours[len(contours)-1], points...)
	}
	area := 0.0
	for _, c := range contours {
		area += scene.SignedArea(c)
	}
	var moved []scene.Point
	for _, c := range contours {
		for i, p := range c {
			out := computeMiterOffset(getTangent(c, i, -1).Mul(-1), getTangent(c, i, 1)).Mul(math.Copysign(emboldenAmount/2, area))
			// Halve the vertical offset to keep counters open and limit baseline overshoot.
			moved = append(moved, scene.Point{X: p.X + out.X + emboldenAmount/2, Y: p.Y + out.Y/2})
		}
	}
	var builder scene.PathBuilder
	for op, points := range glyph.Segments() {
		builder.AddSegment(op, moved[:len(points)])
		moved = moved[len(points):]
	}
	return builder.Path()
}

// getTangent returns the unit vector from contour[from] to the nearest distinct point in direction step.
func getTangent(contour []scene.Point, from, step int) scene.Point {
	const lookAhead = 8
	for n := 1; n < min(len(contour), lookAhead); n++ {
		d := contour[(from+n*step+len(contour))%len(contour)].Sub(contour[from])
		if d.Length() > 1e-6 {
			return d.Unit()
		}
	}
	return scene.Point{}
}

// computeMiterOffset returns a corner's displacement when both edges are offset one unit to the left, clamped for sharp corners.
func computeMiterOffset(in, out scene.Point) scene.Point {
	return in.Add(out).LeftNormal().Mul(1 / max(1+in.Dot(out), 0.5))
}
