// Package geom implements path operations and samples a scene's colour at a point. It is the only package that imports canvas.
package geom

import (
	"errors"

	"github.com/tdewolff/canvas"

	"punchboard/internal/scene"
)

// ParsePath reads SVG path data.
func ParsePath(data string) (path *scene.Path, err error) {
	defer func() {
		if recover() != nil {
			path, err = nil, errors.New("bad path")
		}
	}()
	parsed, err := canvas.ParseSVGPath(data)
	if err != nil {
		return nil, err
	}
	return fromCanvas(parsed), nil
}

// ConvertToNonZero returns a path whose non-zero fill equals the even-odd fill of p.
func ConvertToNonZero(p *scene.Path) (*scene.Path, error) {
	return runGuarded(func() *canvas.Path { return toCanvas(p).Settle(canvas.EvenOdd) })
}

// Offset expands the closed outline p by distance, or shrinks it if distance is negative.
func Offset(p *scene.Path, distance float64) (*scene.Path, error) {
	return runGuarded(func() *canvas.Path {
		return toCanvas(p).Settle(canvas.NonZero).Offset(distance, canvas.Tolerance).Settle(canvas.Positive)
	})
}

// Union returns the area covered by p or q.
func Union(p, q *scene.Path) (*scene.Path, error) {
	return runGuarded(func() *canvas.Path { return toCanvas(p).Or(toCanvas(q)) })
}

// Intersection returns the area covered by both p and q.
func Intersection(p, q *scene.Path) (*scene.Path, error) {
	return runGuarded(func() *canvas.Path { return toCanvas(p).And(toCanvas(q)) })
}

// Difference returns the area covered by p but not q.
func Difference(p, q *scene.Path) (*scene.Path, error) {
	return runGuarded(func() *canvas.Path { return toCanvas(p).Not(toCanvas(q)) })
}

// IsInside reports whether a point lies within flattened outlines, by the non-zero rule.
func IsInside(outlines [][]scene.Point, point scene.Point) bool {
	return ComputeWinding(outlines, point) != 0
}

// ComputeWinding returns the winding number of outlines around point. It is odd where the even-odd rule fills.
func ComputeWinding(outlines [][]scene.Point, point scene.Point) (winding int) {
	for _, ring := range outlines {
		a := ring[len(ring)-1]
		for _, b := range ring {
			if isDownward := b.Y > point.Y; isDownward != (a.Y > point.Y) {
				if side := b.Sub(a).Cross(point.Sub(a)); isDownward && side > 0 {
					winding++
				} else if !isDownward && side < 0 {
					winding--
				}
			}
			a = b
		}
	}
	return winding
}

// ErrDegenerate is returned by a path operation that can't be computed.
var ErrDegenerate = errors.New("its edges nearly coincide or cross, so the outline can't be computed; move a point by 0.1 mm or simplify it")

// runGuarded converts a panic in canvas, which a few degenerate outlines cause, to an empty path and ErrDegenerate.
func runGuarded(operation func() *canvas.Path) (result *scene.Path, err error) {
	defer func() {
		if recover() != nil {
			result, err = &scene.Path{}, ErrDegenerate
		}
	}()
	return fromCanvas(operation()), nil
}

func toCanvas(p *scene.Path) *canvas.Path {
	out := &canvas.Path{}
	for op, points := range p.Segments() {
		switch op {
		case scene.MoveTo:
			out.MoveTo(points[0].X, points[0].Y)
		case scene.LineTo:
			out.LineTo(points[0].X, points[0].Y)
		case scene.QuadTo:
			out.QuadTo(points[0].X, points[0].Y, points[1].X, points[1].Y)
		case scene.CubeTo:
			out.CubeTo(points[0].X, points[0].Y, points[1].X, points[1].Y, points[2].X, points[2].Y)
		case scene.Close:
			out.Close()
		}
	}
	return out
}

func fromCanvas(p *canvas.Path) *scene.Path {
	var builder scene.PathBuilder
	for s := p.ReplaceArcs().Scanner(); s.Scan(); {
		end := scene.Point(s.End())
		switch s.Cmd() {
		case canvas.MoveToCmd:
			builder.MoveTo(end)
		case canvas.LineToCmd:
			builder.LineTo(end)
		case canvas.QuadToCmd:
			builder.QuadTo(scene.Point(s.CP1()), end)
		case canvas.CubeToCmd:
			builder.CubeTo(scene.Point(s.CP1()), scene.Point(s.CP2()), end)
		case canvas.CloseCmd:
			builder.Close()
		}
	}
	return builder.Path()
}
