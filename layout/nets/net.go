// Package nets unfolds solids into flat nets that can be cut out, folded and glued: dice and tuck boxes.
package nets

import (
	"math"
	"slices"

	"punchboard/internal/scene"
)

// A Net is an unfolded solid, printed side up, with its bounding box at the origin. All folds are mountain folds.
type Net struct {
	Size      scene.Size
	Outline   *scene.Path
	Folds     []*scene.Path
	Faces     []Face
	Flaps     []Flap
	FlapBleed float64 // distance in millimetres that face content extends onto the flaps
}

// A Face is one exterior side of the solid. All fields except Transform are in upright face coordinates.
type Face struct {
	Size      scene.Size
	Corners   []scene.Point // clockwise from the top
	Center    scene.Point
	Clip      *scene.Path  // the face plus its bleed at cut edges
	Transform scene.Matrix // face coordinates to net coordinates
}

// A Flap folds inside the solid. In flap coordinates its fold starts at the origin along +x, and it extends toward -y.
type Flap struct {
	Outline   *scene.Path
	IsGlued   bool
	Transform scene.Matrix // flap coordinates to net coordinates
}

// A hinge attaches the side child to the already positioned side parent. Both are side indexes.
type hinge struct{ parent, child int }

// A cutEdge is a directed edge of side, in net coordinates, shared with adjacentSide.
type cutEdge struct {
	side, adjacentSide int
	startCorner        int // index into the side's corners
	from, to           scene.Point
}

// An edgeProfile is the cut path that replaces a cutEdge, in flap coordinates. The zero value is a straight cut.
type edgeProfile struct {
	path            *scene.Path // connects the edge's endpoints
	isFlap, isGlued bool
}

// An unfolding maps a solid's sides onto the plane.
type unfolding struct {
	sides       []side
	transforms  []scene.Matrix
	edgeIndexes map[edge][2]int // side index and edge index within that side
	isHinge     map[edge]bool
}

func unfoldSolid(sides []side, hinges []hinge) *unfolding {
	u := &unfolding{sides, make([]scene.Matrix, len(sides)), map[edge][2]int{}, map[edge]bool{}}
	for i, s := range sides {
		for corner := range s.cornerIDs {
			u.edgeIndexes[s.getEdge(corner)] = [2]int{i, corner}
		}
	}
	u.transforms[hinges[0].parent] = scene.Identity
	for _, h := range hinges {
		for corner := range sides[h.parent].cornerIDs {
			e := sides[h.parent].getEdge(corner)
			if r := u.getCutEdge(e); r.adjacentSide == h.child {
				childCorners, start := sides[h.child].corners, u.edgeIndexes[e.swapEndpoints()][1]
				toEdgeSpace, _ := alignXAxis(childCorners[start], childCorners[(start+1)%len(childCorners)]).Inverse()
				u.transforms[h.child] = toEdgeSpace.Then(alignXAxis(r.to, r.from))
				u.isHinge[e], u.isHinge[e.swapEndpoints()] = true, true
			}
		}
	}
	return u
}

// alignXAxis returns the transform that maps the origin to from and the x axis toward to.
func alignXAxis(from, to scene.Point) scene.Matrix {
	return scene.AlignToDirection(from, computeDirection(from, to))
}

func computeDirection(from, to scene.Point) scene.Point { return to.Sub(from).Unit() }

func (u *unfolding) getCutEdge(e edge) cutEdge {
	i, corner := u.edgeIndexes[e][0], u.edgeIndexes[e][1]
	corners := u.sides[i].corners
	return cutEdge{i, u.edgeIndexes[e.swapEndpoints()][0], corner, u.transforms[i].Apply(corners[corner]), u.transforms[i].Apply(corners[(corner+1)%len(corners)])}
}

// traceBoundary traverses the sides clockwise. It returns the cut edges in order, and each hinge once.
func (u *unfolding) traceBoundary() (cutEdges, hinges []cutEdge) {
	getNextEdge := func(e edge) edge {
		s := u.sides[u.edgeIndexes[e][0]]
		return s.getEdge((u.edgeIndexes[e][1] + 1) % len(s.cornerIDs))
	}
	start := u.sides[0].getEdge(0)
	for e := start; ; {
		r := u.getCutEdge(e)
		if !u.isHinge[e] {
			cutEdges, e = append(cutEdges, r), getNextEdge(e)
		} else if e = getNextEdge(e.swapEndpoints()); r.side < r.adjacentSide {
			hinges = append(hinges, r)
		}
		if e == start {
			return cutEdges, hinges
		}
	}
}

// buildNet applies getProfile to each cut edge, and extends each face's clip past its cut edges by bleed.
func (u *unfolding) buildNet(bleed float64, getProfile func(r cutEdge, length float64) edgeProfile) *Net {
	n := &Net{FlapBleed: bleed}
	cutEdges, folds := u.traceBoundary()
	var builder scene.PathBuilder
	builder.MoveTo(cutEdges[0].from)
	for _, r := range cutEdges {
		t, transform := getProfile(r, r.to.Sub(r.from).Length()), alignXAxis(r.from, r.to)
		if t.path == nil {
			builder.LineTo(r.to)
			continue
		}
		for op, points := range t.path.Transform(transform).Segments() {
			if op != scene.MoveTo {
				builder.AddSegment(op, points)
			}
		}
		if t.isFlap {
			n.Flaps, folds = append(n.Flaps, Flap{t.path, t.isGlued, transform}), append(folds, r)
		}
	}
	builder.Close()
	n.Outline = builder.Path()
	for _, fold := range folds {
		n.Folds = append(n.Folds, scene.Polyline(fold.from, fold.to))
	}
	for i, s := range u.sides {
		n.Faces = append(n.Faces, Face{scene.NewRectFromPoints(s.corners...).Size(), s.corners, s.center, u.computeFaceClip(i, cutEdges, bleed), u.transforms[i]})
	}
	n.normalizeOrientation(cutEdges)
	return n
}

// computeFaceClip splits the bleed of adjacent cut edges along their angle bisector, so that it covers no other face.
func (u *unfolding) computeFaceClip(side int, cutEdges []cutEdge, bleed float64) *scene.Path {
	toFace, _ := u.transforms[side].Inverse()
	computeMiterPoint := func(previous, next cutEdge) scene.Point {
		a, b := computeDirection(previous.from, previous.to), computeDirection(next.from, next.to)
		return toFace.Apply(next.from.Add(a.Add(b).LeftNormal().Mul(bleed / (1 + a.Dot(b)))))
	}
	// Overlap at hinges so that no gap is rendered between faces.
	const hingeOverlapMM = 0.04
	var points []scene.Point
	corners := u.sides[side].corners
	for corner, from := range corners {
		to := corners[(corner+1)%len(corners)]
		if i := slices.IndexFunc(cutEdges, func(r cutEdge) bool { return r.side == side && r.startCorner == corner }); i >= 0 {
			points = append(points, computeMiterPoint(cutEdges[(i+len(cutEdges)-1)%len(cutEdges)], cutEdges[i]), computeMiterPoint(cutEdges[i], cutEdges[(i+1)%len(cutEdges)]))
		} else {
			offset := computeDirection(from, to).LeftNormal().Mul(hingeOverlapMM)
			points = append(points, from.Add(offset), to.Add(offset))
		}
	}
	return scene.Polygon(points...)
}

// normalizeOrientation rotates n to minimize its bounding box area, and translates the box to the origin.
func (n *Net) normalizeOrientation(cutEdges []cutEdge) {
	transform, box := scene.Identity, n.Outline.Bounds()
	for _, r := range cutEdges {
		rotation, _ := alignXAxis(r.from, r.to).Inverse()
		if rotatedBounds := n.Outline.Transform(rotation).Bounds(); rotatedBounds.W*rotatedBounds.H < 0.99*box.W*box.H {
			transform, box = rotation, rotatedBounds
		}
	}
	transform = transform.Then(scene.Translate(-box.X, -box.Y))
	// Round so that the size, and thus sheet packing, is identical on every CPU architecture.
	n.Size, n.Outline = scene.Size{W: math.Round(box.W*1e6) / 1e6, H: math.Round(box.H*1e6) / 1e6}, n.Outline.Transform(transform)
	for i := range n.Folds {
		n.Folds[i] = n.Folds[i].Transform(transform)
	}
	for i := range n.Faces {
		n.Faces[i].Transform = n.Faces[i].Transform.Then(transform)
	}
	for i := range n.Flaps {
		n.Flaps[i].Transform = n.Flaps[i].Transform.Then(transform)
	}
}

// newTaperedFlap returns a trapezoidal flap whose outer edge is shortened by taper at each end.
func newTaperedFlap(length, depth, taper float64, isGlued bool) edgeProfile {
	line := scene.Polyline(scene.Point{}, scene.Point{X: taper, Y: -depth}, scene.Point{X: length - taper, Y: -depth}, scene.Point{X: length})
	return edgeProfile{line, true, isGlued}
}
