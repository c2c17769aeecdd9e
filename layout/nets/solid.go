package nets

import (
	"cmp"
	"math"
	"slices"

	"punchboard/internal/scene"
)

const epsilon = 1e-7

// A vector is right-handed: x right, y up, z toward the viewer.
type vector struct{ x, y, z float64 }

func (a vector) addVector(b vector) vector      { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) subtractVector(b vector) vector { return a.addVector(b.scaleBy(-1)) }
func (a vector) scaleBy(k float64) vector       { return vector{a.x * k, a.y * k, a.z * k} }
func (a vector) dotProduct(b vector) float64    { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vector) computeLength() float64         { return math.Sqrt(a.dotProduct(a)) }
func (a vector) toUnitVector() vector           { return a.scaleBy(1 / a.computeLength()) }
func (a vector) crossProduct(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// A side is one face of a convex solid, projected upright as viewed from outside.
type side struct {
	corners   []scene.Point // clockwise from the top, relative to their bounding box
	cornerIDs []int         // indexes into the solid's corners
	center    scene.Point   // projection of the solid's centre
}

// An edge joins two corner indexes, clockwise around its side. The adjacent side has the reversed edge.
type edge struct{ from, to int }

func (e edge) swapEndpoints() edge { return edge{e.to, e.from} }

func (s side) getEdge(i int) edge { return edge{s.cornerIDs[i], s.cornerIDs[(i+1)%len(s.cornerIDs)]} }

// computeCorners returns the vertices of the convex solid bounded by planes. Each plane is given by its point nearest the
// origin.
func computeCorners(planes []vector) []vector {
	var corners []vector
	for i, a := range planes {
		for j, b := range planes[:i] {
			for _, c := range planes[:j] {
				determinant := a.dotProduct(b.crossProduct(c))
				if math.Abs(determinant) < epsilon {
					continue
				}
				point := b.crossProduct(c).scaleBy(a.dotProduct(a)).addVector(c.crossProduct(a).scaleBy(b.dotProduct(b))).addVector(a.crossProduct(b).scaleBy(c.dotProduct(c))).scaleBy(1 / determinant)
				isOutside := slices.ContainsFunc(planes, func(plane vector) bool { return computeSignedDistance(point, plane) > epsilon })
				if !isOutside && !slices.ContainsFunc(corners, func(existing vector) bool { return existing.subtractVector(point).computeLength() < epsilon }) {
					corners = append(corners, point)
				}
			}
		}
	}
	return corners
}

func computeSignedDistance(point, plane vector) float64 {
	return point.subtractVector(plane).dotProduct(plane.toUnitVector())
}

// projectSide projects the corners that lie on plane to 2D, with up pointing to the top.
func projectSide(plane, up vector, corners []vector) side {
	up = up.toUnitVector()
	right := up.crossProduct(plane.toUnitVector())
	projectCorner := func(id int) scene.Point {
		return scene.Point{X: corners[id].dotProduct(right), Y: -corners[id].dotProduct(up)}
	}
	var s side
	for id, corner := range corners {
		if computeSignedDistance(corner, plane) > -epsilon {
			s.cornerIDs = append(s.cornerIDs, id)
		}
	}
	// The small x term breaks ties in y in favour of the left corner.
	first := projectCorner(slices.MinFunc(s.cornerIDs, func(a, b int) int {
		return cmp.Compare(projectCorner(a).Y+projectCorner(a).X/1e4, projectCorner(b).Y+projectCorner(b).X/1e4)
	}))
	computeAngle := func(id int) float64 {
		return math.Mod(math.Atan2(first.Cross(projectCorner(id)), first.Dot(projectCorner(id)))+2*math.Pi+epsilon, 2*math.Pi)
	}
	slices.SortFunc(s.cornerIDs, func(a, b int) int { return cmp.Compare(computeAngle(a), computeAngle(b)) })
	for _, id := range s.cornerIDs {
		s.corners = append(s.corners, projectCorner(id))
	}
	box := scene.NewRectFromPoints(s.corners...)
	return s.applyTransform(scene.Translate(-box.X, -box.Y))
}

func (s side) applyTransform(m scene.Matrix) side {
	return side{m.MapPoints(s.corners), s.cornerIDs, m.Apply(s.center)}
}
