package nets

import (
	"math"
	"slices"

	"punchboard/internal/scene"
)

// DieSideCounts lists the side counts that UnfoldDie supports.
var DieSideCounts = []int{4, 6, 8, 10, 12, 20}

// A die is a convex solid whose sides are tangent to the unit sphere.
type die struct {
	normals         []vector
	hinges          []hinge // in unfolding order; the last side has no tabs and is glued last
	tabSlopeDegrees float64 // must be smaller than the net's gap angles and the sides' corner angles
}

const phi = math.Phi

var diceBySideCount = map[int]die{
	4: {[]vector{{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}, []hinge{{0, 1}, {0, 2}, {0, 3}}, 40},
	6: {appendOppositeNormals(vector{0, 0, 1}, vector{0, 1, 0}, vector{-1, 0, 0}), []hinge{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {4, 5}}, 45},
	8: {appendOppositeNormals(vector{1, 1, 1}, vector{1, -1, -1}, vector{-1, 1, -1}, vector{-1, -1, 1}),
		[]hinge{{0, 4}, {4, 2}, {2, 6}, {6, 3}, {3, 7}, {7, 1}, {1, 5}}, 40},
	10: {appendOppositeNormals(computeD10Normal(0), computeD10Normal(3), computeD10Normal(6), computeD10Normal(9), computeD10Normal(2)),
		[]hinge{{4, 1}, {1, 9}, {4, 6}, {6, 2}, {2, 8}, {8, 0}, {9, 5}, {5, 3}, {3, 7}}, 40},
	12: {appendOppositeNormals(vector{0, 1, phi}, vector{0, 1, -phi}, vector{1, -phi, 0}, vector{-1, -phi, 0}, vector{phi, 0, 1}, vector{-phi, 0, 1}),
		[]hinge{{8, 4}, {8, 0}, {0, 9}, {0, 5}, {5, 3}, {3, 2}, {3, 7}, {4, 6}, {8, 1}, {3, 11}, {3, 10}}, 30},
	20: {appendOppositeNormals(vector{1, 1, 1}, vector{1, -1, -1}, vector{-1, 1, -1}, vector{-1, -1, 1}, vector{0, -phi, -1 / phi},
		vector{0, phi, -1 / phi}, vector{-1 / phi, 0, phi}, vector{-1 / phi, 0, -phi}, vector{phi, -1 / phi, 0}, vector{-phi, -1 / phi, 0}),
		[]hinge{{19, 7}, {7, 2}, {2, 5}, {19, 9}, {2, 11}, {19, 4}, {4, 14}, {14, 3}, {5, 15}, {14, 17}, {15, 18}, {5, 16}, {4, 1}, {17, 8}, {3, 6}, {15, 0}, {16, 10}, {0, 12}, {1, 13}}, 40},
}

// appendOppositeNormals appends the negated normals in reverse order, so side i is opposite side n-1-i.
func appendOppositeNormals(half ...vector) []vector {
	normals := slices.Clone(half)
	for _, normal := range slices.Backward(half) {
		normals = append(normals, normal.scaleBy(-1))
	}
	return normals
}

// computeD10Normal returns the normal of a ten-sided die's side at an azimuth of tenths × 36°.
func computeD10Normal(tenths int) vector {
	sin, cos := math.Sincos(float64(tenths) * math.Pi / 5)
	return vector{cos, 0.8 * math.Cos(float64(tenths)*math.Pi), sin}
}

// UnfoldDie returns the net of a die. sideCount must be in DieSideCounts; size is the longer side of one face's bounding box.
func UnfoldDie(sideCount int, size float64) *Net {
	d := diceBySideCount[sideCount]
	unfoldOrder := make([]int, sideCount)
	for i, h := range d.hinges {
		unfoldOrder[h.child] = i + 1
	}
	tabGradient := math.Tan(d.tabSlopeDegrees * math.Pi / 180)
	return unfoldSolid(d.buildSides(size), d.hinges).buildNet(min(1.5, size/20), func(r cutEdge, length float64) edgeProfile {
		if unfoldOrder[r.side] > unfoldOrder[r.adjacentSide] {
			return edgeProfile{}
		}
		depth := min(0.4*length*tabGradient, 0.28*size, 9)
		return newTaperedFlap(length, depth, depth/tabGradient, true)
	})
}

func (d die) buildSides(size float64) []side {
	planes := make([]vector, len(d.normals))
	for i, normal := range d.normals {
		planes[i] = normal.toUnitVector()
	}
	corners := computeCorners(planes)
	sides := make([]side, len(planes))
	for i, plane := range planes {
		s := projectSide(plane, computeUpVector(plane, corners), corners)
		box := scene.NewRectFromPoints(s.corners...)
		scale := size / max(box.W, box.H)
		sides[i] = s.applyTransform(scene.Scale(scale, scale))
	}
	return sides
}

// computeUpVector returns the direction to a side's farthest corner or, for an axis-aligned side, to an edge.
func computeUpVector(plane vector, corners []vector) (up vector) {
	if plane.y == 0 && plane.x*plane.z == 0 {
		return vector{y: 1}
	} else if plane.x == 0 && plane.z == 0 {
		return vector{z: -plane.y}
	}
	for _, corner := range corners {
		if radial := corner.subtractVector(plane); computeSignedDistance(corner, plane) > -epsilon && radial.computeLength() > up.computeLength()+epsilon {
			up = radial
		}
	}
	return up
}

// LayOutStickers arranges count separately cut faces in a grid. They are squares if count is not in DieSideCounts.
func LayOutStickers(count int, size float64) *Net {
	const gap = 3.0
	d, ok := diceBySideCount[count]
	if !ok {
		d = diceBySideCount[6]
	}
	s := d.buildSides(size)[0]
	box := scene.NewRectFromPoints(s.corners...)
	columnCount := int(math.Ceil(math.Sqrt(float64(count))))
	var builder scene.PathBuilder
	n := &Net{}
	for i := range count {
		transform := scene.Translate(float64(i%columnCount)*(box.W+gap), float64(i/columnCount)*(box.H+gap))
		n.Faces = append(n.Faces, Face{box.Size(), s.corners, s.center, box.Inset(-gap / 2).Path(), transform})
		builder.AppendPath(scene.Polygon(s.corners...).Transform(transform))
	}
	n.Outline = builder.Path()
	n.Size = n.Outline.Bounds().Size()
	return n
}
