package nets

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// A netCase is a net with its solid's corner count and its fold angle, in radians, as a function of edge length.
type netCase struct {
	name         string
	net          *Net
	cornerCount  int
	getFoldAngle func(length float64) float64
}

func listNetCases() []netCase {
	newConstantAngle := func(radians float64) func(float64) float64 { return func(float64) float64 { return radians } }
	var cases []netCase
	for _, size := range []float64{6, 20, 55} {
		getD10Angle := func(length float64) float64 {
			if length > 0.7*size {
				return math.Acos(computeD10Normal(0).toUnitVector().dotProduct(computeD10Normal(2).toUnitVector()))
			}
			return math.Acos(computeD10Normal(0).toUnitVector().dotProduct(computeD10Normal(1).toUnitVector()))
		}
		for i, solid := range []netCase{
			{cornerCount: 4, getFoldAngle: newConstantAngle(math.Acos(-1.0 / 3))}, {cornerCount: 8, getFoldAngle: newConstantAngle(math.Pi / 2)}, {cornerCount: 6, getFoldAngle: newConstantAngle(math.Acos(1.0 / 3))},
			{cornerCount: 12, getFoldAngle: getD10Angle}, {cornerCount: 20, getFoldAngle: newConstantAngle(math.Atan(2))}, {cornerCount: 12, getFoldAngle: newConstantAngle(math.Acos(math.Sqrt(5) / 3))},
		} {
			solid.name, solid.net = fmt.Sprintf("d%d of %v", DieSideCounts[i], size), UnfoldDie(DieSideCounts[i], size)
			cases = append(cases, solid)
		}
	}
	r := rand.New(rand.NewPCG(4, 6))
	for range 12 {
		w, h, d := 10+r.Float64()*90, 10+r.Float64()*120, 3+r.Float64()*r.Float64()*70
		cases = append(cases, netCase{fmt.Sprintf("box of %.1f %.1f %.1f", w, h, d), UnfoldTuckBox(w, h, d), 8, newConstantAngle(math.Pi / 2)})
	}
	return cases
}

// A panel is a face or flap: its polygon in the net, and its mapping to 3D after folding.
type panel struct {
	netCorners []scene.Point
	mapTo3D    func(scene.Point) vector
}

func (l panel) hasCorner(point scene.Point) bool {
	return slices.ContainsFunc(l.netCorners, func(corner scene.Point) bool { return corner.Sub(point).Length() < 1e-6 })
}

func listPanels(n *Net) (panels []panel) {
	for _, face := range n.Faces {
		panels = append(panels, panel{netCorners: face.Transform.MapPoints(face.Corners)})
	}
	for _, flap := range n.Flaps {
		panels = append(panels, panel{netCorners: flap.Outline.Transform(flap.Transform).Flatten(0.05)[0]})
	}
	return panels
}

func computeCentroid(points []scene.Point) (sum scene.Point) {
	for _, point := range points {
		sum = sum.Add(point.Mul(1 / float64(len(points))))
	}
	return sum
}

// simulateFolding rotates the panels toward -z about each fold line.
func (s netCase) simulateFolding(t *testing.T) []panel {
	panels := listPanels(s.net)
	panels[0].mapTo3D = func(point scene.Point) vector { return vector{point.X, -point.Y, 0} }
	for range panels {
		for _, line := range s.net.Folds {
			ends := line.Flatten(1)[0]
			findPanel := func(isFolded bool) int {
				return slices.IndexFunc(panels, func(l panel) bool {
					return (l.mapTo3D != nil) == isFolded && l.hasCorner(ends[0]) && l.hasCorner(ends[1])
				})
			}
			parentIndex, childIndex := findPanel(true), findPanel(false)
			if parentIndex < 0 || childIndex < 0 {
				continue
			}
			mapParent, center := panels[parentIndex].mapTo3D, computeCentroid(panels[childIndex].netCorners)
			axis := mapParent(ends[1]).subtractVector(mapParent(ends[0])).toUnitVector()
			sin, cos := math.Sincos(math.Copysign(s.getFoldAngle(ends[1].Sub(ends[0]).Length()), ends[1].Sub(ends[0]).Cross(center.Sub(ends[0]))))
			panels[childIndex].mapTo3D = func(point scene.Point) vector {
				v := mapParent(point).subtractVector(mapParent(ends[0]))
				return mapParent(ends[0]).addVector(v.scaleBy(cos)).addVector(axis.crossProduct(v).scaleBy(sin)).addVector(axis.scaleBy(axis.dotProduct(v) * (1 - cos)))
			}
		}
	}
	if slices.ContainsFunc(panels, func(l panel) bool { return l.mapTo3D == nil }) || len(s.net.Folds) != len(panels)-1 {
		t.Fatalf("%s: its %d folds don't hold its %d parts together", s.name, len(s.net.Folds), len(panels))
	}
	return panels
}

func TestEachNetFoldsIntoItsSolid(t *testing.T) {
	for _, s := range listNetCases() {
		var corners []vector
		getCornerID := func(point vector) int {
			if i := slices.IndexFunc(corners, func(c vector) bool { return c.subtractVector(point).computeLength() < 1e-5 }); i >= 0 {
				return i
			}
			corners = append(corners, point)
			return len(corners) - 1
		}
		panels, lengths, panelsByEdge := s.simulateFolding(t), map[edge]float64{}, map[edge]panel{}
		for _, face := range panels[:len(s.net.Faces)] {
			for i, from := range face.netCorners {
				to := face.netCorners[(i+1)%len(face.netCorners)]
				e := edge{getCornerID(face.mapTo3D(from)), getCornerID(face.mapTo3D(to))}
				lengths[e], panelsByEdge[e] = to.Sub(from).Length(), face
			}
		}
		if len(corners) != s.cornerCount || len(corners)-len(lengths)/2+len(s.net.Faces) != 2 {
			t.Errorf("%s: folded, it has %d corners and %d edges", s.name, len(corners), len(lengths)/2)
		}
		for e, length := range lengths {
			if math.Abs(lengths[e.swapEndpoints()]-length) > 1e-6 {
				t.Errorf("%s: an edge of %v mm meets one of %v", s.name, length, lengths[e.swapEndpoints()])
			}
		}
		if slices.ContainsFunc(corners, func(c vector) bool { return c.z > 1e-6 }) {
			t.Errorf("%s: the print ends up inside", s.name)
		}
		seams := map[edge]bool{}
		for _, flap := range panels[len(s.net.Faces):] {
			e := edge{getCornerID(flap.mapTo3D(flap.netCorners[0])), getCornerID(flap.mapTo3D(flap.netCorners[len(flap.netCorners)-1]))}
			seams[edge{min(e.from, e.to), max(e.from, e.to)}] = true
			if !isFlapOnFace(flap, panelsByEdge[e.swapEndpoints()]) {
				t.Errorf("%s: a flap sticks out from the face that it lies against", s.name)
			}
		}
		if cutEdgeCount := len(lengths)/2 - (len(s.net.Faces) - 1); len(seams) != cutEdgeCount || len(s.net.Flaps) != cutEdgeCount {
			t.Errorf("%s: %d flaps close %d of %d open edges", s.name, len(s.net.Flaps), len(seams), cutEdgeCount)
		}
	}
}

func isFlapOnFace(flap, face panel) bool {
	origin := face.mapTo3D(scene.Point{})
	x, y := face.mapTo3D(scene.Point{X: 1}).subtractVector(origin), face.mapTo3D(scene.Point{Y: 1}).subtractVector(origin)
	return !slices.ContainsFunc(shrinkPolygon(flap.netCorners), func(point scene.Point) bool {
		v := flap.mapTo3D(point).subtractVector(origin)
		return math.Abs(v.dotProduct(x.crossProduct(y))) > 1e-5 || !geom.IsInside([][]scene.Point{face.netCorners}, scene.Point{X: v.dotProduct(x), Y: v.dotProduct(y)})
	})
}

func shrinkPolygon(points []scene.Point) []scene.Point {
	center := computeCentroid(points)
	return scene.Translate(-center.X, -center.Y).Then(scene.Scale(0.999, 0.999)).Then(scene.Translate(center.X, center.Y)).MapPoints(points)
}

// areSeparated reports whether convex polygons a and b have a separating axis.
func areSeparated(a, b []scene.Point) bool {
	for _, pair := range [][2][]scene.Point{{a, b}, {b, a}} {
		for i, from := range pair[0] {
			edgeVector := pair[0][(i+1)%len(pair[0])].Sub(from)
			if !slices.ContainsFunc(pair[1], func(point scene.Point) bool { return edgeVector.Cross(point.Sub(from)) >= 0 }) {
				return true
			}
		}
	}
	return false
}

func TestPanelsAreDisjointAndInsideOutline(t *testing.T) {
	for _, s := range listNetCases() {
		panels, outline := listPanels(s.net), s.net.Outline.Flatten(0.01)
		for i, l := range panels {
			for j, other := range panels[:i] {
				if !areSeparated(shrinkPolygon(l.netCorners), shrinkPolygon(other.netCorners)) {
					t.Errorf("%s: parts %d and %d overlap", s.name, i, j)
				}
			}
			if !geom.IsInside(outline, computeCentroid(l.netCorners)) || len(outline) != 1 {
				t.Errorf("%s: part %d is cut off", s.name, i)
			}
		}
		if box := scene.NewRectFromPoints(outline[0]...); math.Hypot(box.X, box.Y)+math.Hypot(box.W-s.net.Size.W, box.H-s.net.Size.H) > 1e-4 {
			t.Errorf("%s: it covers %v, and its size is %v", s.name, box, s.net.Size)
		}
	}
}

func TestBleedCoversNoOtherFace(t *testing.T) {
	for _, s := range listNetCases() {
		for i, face := range s.net.Faces {
			clip := face.Clip.Transform(face.Transform).Flatten(1)
			for j, other := range s.net.Faces {
				for _, corner := range other.Corners {
					if samplePoint := corner.Add(computeDirection(corner, other.Center).Mul(1.2)); geom.IsInside(clip, other.Transform.Apply(samplePoint)) != (i == j) {
						t.Errorf("%s: face %d paints the wrong area at a corner of face %d", s.name, i, j)
					}
				}
			}
		}
	}
}

func TestOppositeDieFacesHaveConstantSum(t *testing.T) {
	for _, s := range listNetCases()[1:len(DieSideCounts)] {
		panels, lastIndex := s.simulateFolding(t), len(s.net.Faces)-1
		getFaceCenter := func(i int) vector { return panels[i].mapTo3D(s.net.Faces[i].Transform.Apply(s.net.Faces[i].Center)) }
		for i := range s.net.Faces {
			if getFaceCenter(i).addVector(getFaceCenter(lastIndex-i)).subtractVector(getFaceCenter(0).addVector(getFaceCenter(lastIndex))).computeLength() > 1e-5 {
				t.Errorf("%s: %d is not opposite %d", s.name, i+1, lastIndex-i+1)
			}
		}
	}
}
