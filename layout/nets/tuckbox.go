package nets

import "punchboard/internal/scene"

// Indexes into Net.Faces of a tuck box.
const (
	Front = iota
	Back
	Left
	Right
	Top
	Bottom
)

// UnfoldTuckBox returns the net of a box whose lid hinges on the front and tucks in behind the back, which has a thumb notch.
// One seam and the bottom are glued.
func UnfoldTuckBox(width, height, depth float64) *Net {
	hinges := []hinge{{Front, Left}, {Front, Right}, {Right, Back}, {Front, Top}, {Front, Bottom}}
	return unfoldSolid(buildCuboidSides(width, height, depth), hinges).buildNet(min(3, depth/2), func(r cutEdge, length float64) edgeProfile {
		switch {
		case r.side == Back && r.adjacentSide == Left:
			seamWidth := min(12, 0.85*depth, height/3)
			return newTaperedFlap(length, seamWidth, seamWidth/2, true)
		case r.side == Back && r.adjacentSide == Top:
			return edgeProfile{path: buildThumbNotch(length, min(9, width/6), min(7, height/10, width/8))}
		case r.adjacentSide == Back && (r.side == Top || r.side == Bottom):
			return edgeProfile{buildTuckFlap(length, min(15, height/4, width/3)), true, r.side == Bottom}
		case (r.side == Left || r.side == Right) && (r.adjacentSide == Top || r.adjacentSide == Bottom):
			dustFlapDepth := min(15, width/3, max(depth, 8))
			return newTaperedFlap(length, dustFlapDepth, min(dustFlapDepth/4, depth/4), false)
		}
		return edgeProfile{}
	})
}

func buildCuboidSides(width, height, depth float64) []side {
	planes := []vector{Front: {z: depth / 2}, Back: {z: -depth / 2}, Left: {x: -width / 2}, Right: {x: width / 2}, Top: {y: height / 2}, Bottom: {y: -height / 2}}
	corners := computeCorners(planes)
	sides := make([]side, len(planes))
	for i, plane := range planes {
		sides[i] = projectSide(plane, computeUpVector(plane, corners), corners)
	}
	return sides
}

// bezierCircleFactor is the control point distance of a cubic Bézier quarter circle of radius 1.
const bezierCircleFactor = 0.5523

// buildTuckFlap returns a flap with rounded corners, narrower than length by a clearance on each side.
func buildTuckFlap(length, depth float64) *scene.Path {
	const clearance = 0.5
	radius := 0.75 * depth
	var builder scene.PathBuilder
	builder.MoveTo(scene.Point{})
	builder.LineTo(scene.Point{X: clearance, Y: radius - depth})
	builder.CubeTo(scene.Point{X: clearance, Y: radius*(1-bezierCircleFactor) - depth}, scene.Point{X: clearance + radius*(1-bezierCircleFactor), Y: -depth}, scene.Point{X: clearance + radius, Y: -depth})
	right := length - clearance
	builder.LineTo(scene.Point{X: right - radius, Y: -depth})
	builder.CubeTo(scene.Point{X: right - radius*(1-bezierCircleFactor), Y: -depth}, scene.Point{X: right, Y: radius*(1-bezierCircleFactor) - depth}, scene.Point{X: right, Y: radius - depth})
	builder.LineTo(scene.Point{X: length})
	return builder.Path()
}

// buildThumbNotch returns an edge of the given length with a semi-elliptical cutout at its midpoint.
func buildThumbNotch(length, halfWidth, depth float64) *scene.Path {
	center := length / 2
	var builder scene.PathBuilder
	builder.MoveTo(scene.Point{})
	builder.LineTo(scene.Point{X: center - halfWidth})
	builder.CubeTo(scene.Point{X: center - halfWidth, Y: depth * bezierCircleFactor}, scene.Point{X: center - halfWidth*bezierCircleFactor, Y: depth}, scene.Point{X: center, Y: depth})
	builder.CubeTo(scene.Point{X: center + halfWidth*bezierCircleFactor, Y: depth}, scene.Point{X: center + halfWidth, Y: depth * bezierCircleFactor}, scene.Point{X: center + halfWidth})
	builder.LineTo(scene.Point{X: length})
	return builder.Path()
}
