package scene

import "math"

// Polyline joins points with straight lines.
func Polyline(points ...Point) *Path { return connectPoints(points).Path() }

// Polygon joins points with straight lines, and closes the outline.
func Polygon(points ...Point) *Path {
	builder := connectPoints(points)
	builder.Close()
	return builder.Path()
}

// Polygons is one path with a closed outline for each ring.
func Polygons(rings [][]Point) *Path {
	var builder PathBuilder
	for _, ring := range rings {
		builder.AppendPath(Polygon(ring...))
	}
	return builder.Path()
}

func connectPoints(points []Point) *PathBuilder {
	builder := &PathBuilder{ops: make([]Op, 0, len(points)+1), points: make([]Point, 0, len(points))}
	for i, p := range points {
		if i == 0 {
			builder.MoveTo(p)
		} else {
			builder.LineTo(p)
		}
	}
	return builder
}

// Path is the rectangle's outline, clockwise.
func (r Rect) Path() *Path {
	corners := r.Corners()
	return Polygon(corners[:]...)
}

// Ellipse returns the ellipse inscribed in r, clockwise from the top.
func Ellipse(r Rect) *Path {
	const kappa = 0.5522847498
	c, rx, ry := r.Center(), r.W/2, r.H/2
	radials := [...]Point{{0, -ry}, {rx, 0}, {0, ry}, {-rx, 0}, {0, -ry}}
	var builder PathBuilder
	builder.MoveTo(c.Add(radials[0]))
	for i, to := range radials[1:] {
		from := radials[i]
		builder.CubeTo(c.Add(from).Add(to.Mul(kappa)), c.Add(to).Add(from.Mul(kappa)), c.Add(to))
	}
	builder.Close()
	return builder.Path()
}

// RoundedRect is a rectangle with round corners.
func RoundedRect(r Rect, radius float64) *Path {
	corners := r.Corners()
	return RoundedPolygon(corners[:], radius)
}

// RoundedPolygon rounds each corner with an arc of the radius, or less where an edge is too short.
func RoundedPolygon(corners []Point, radius float64) *Path {
	if radius <= 0 {
		return Polygon(corners...)
	}
	var builder PathBuilder
	builder.Grow(2*len(corners)+1, 4*len(corners))
	for i, corner := range corners {
		toPrevious := corners[(i+len(corners)-1)%len(corners)].Sub(corner)
		toNext := corners[(i+1)%len(corners)].Sub(corner)
		angle := math.Abs(math.Atan2(toPrevious.Cross(toNext), toPrevious.Dot(toNext)))
		tangentLength := min(radius/math.Tan(angle/2), toPrevious.Length()/2, toNext.Length()/2)
		from, to := corner, corner
		if tangentLength > 1e-9 {
			from, to = corner.Add(toPrevious.Mul(tangentLength/toPrevious.Length())), corner.Add(toNext.Mul(tangentLength/toNext.Length()))
		}
		if i == 0 {
			builder.MoveTo(from)
		} else {
			builder.LineTo(from)
		}
		if from != to {
			handleRatio := 4.0 / 3 * math.Tan((math.Pi-angle)/4) * math.Tan(angle/2)
			builder.CubeTo(from.Add(corner.Sub(from).Mul(handleRatio)), to.Add(corner.Sub(to).Mul(handleRatio)), to)
		}
	}
	builder.Close()
	return builder.Path()
}
