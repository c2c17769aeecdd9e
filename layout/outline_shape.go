package layout

import (
	"math"

	spaces "punchboard/components/board"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// An outlineShape is the shape of a piece, space or layer. The zero value is the bounding box.
type outlineShape struct {
	corners        []scene.Point // polygon vertices, clockwise; edge 1 starts at corners[0]
	isEllipse      bool          // ellipse inscribed in the box
	curve          *scene.Path   // arbitrary outline
	isOpen         bool          // a line or path; unfilled by default
	isPieceOutline bool          // a fill of the piece's outline covers the entire bleed
}

func (s outlineShape) buildPath(box scene.Rect, radius float64) *scene.Path {
	switch {
	case s.curve != nil:
		return s.curve
	case s.isEllipse:
		return scene.Ellipse(box)
	}
	return scene.RoundedPolygon(s.getPolygon(box), radius)
}

func (s outlineShape) getPolygon(box scene.Rect) []scene.Point {
	if s.corners != nil {
		return s.corners
	}
	corners := box.Corners()
	return corners[:]
}

func (s outlineShape) applyTransform(m scene.Matrix) outlineShape {
	transformed := outlineShape{corners: m.MapPoints(s.corners), isEllipse: s.isEllipse, isOpen: s.isOpen}
	if s.curve != nil {
		transformed.curve = s.curve.Transform(m)
	}
	return transformed
}

type insetKey struct {
	curve    *scene.Path
	distance float64
}

// insetOutline offsets every edge of s inward by distance.
func (p *faceRenderer) insetOutline(s outlineShape, distance float64) outlineShape {
	inner := outlineShape{isEllipse: s.isEllipse}
	if s.curve != nil {
		inner.curve = p.insets.Get(insetKey{s.curve, distance}, func() *scene.Path {
			if path, err := geom.Offset(s.curve, -distance); err == nil {
				return path
			}
			return nil
		})
		if inner.curve == nil {
			p.reportIfError(diag.Errorf(diag.CodeGeometryFailed, nil, "can't inset the outline by %s mm: %v", units.FormatLength(distance), geom.ErrDegenerate))
		}
	}
	for i, corner := range s.corners {
		previous, next := s.corners[(i+len(s.corners)-1)%len(s.corners)], s.corners[(i+1)%len(s.corners)]
		inner.corners = append(inner.corners, corner.Sub(computeMiterOffset(computeOutwardNormal(previous, corner), computeOutwardNormal(corner, next)).Mul(distance)))
	}
	return inner
}

// computeOutwardNormal returns the outward unit normal of an edge of a clockwise outline.
func computeOutwardNormal(from, to scene.Point) scene.Point { return to.Sub(from).Unit().LeftNormal() }

// computeMiterOffset returns a vertex's displacement when its edges move by their unit normals a and b.
func computeMiterOffset(a, b scene.Point) scene.Point { return a.Add(b).Mul(1 / max(1+a.Dot(b), 0.2)) }

// hexAspect is the width / height ratio of a flat-topped regular hexagon.
var hexAspect = 2 / math.Sqrt(3)

// newNamedOutline returns the shape named form, inscribed in box.
func newNamedOutline(form string, box scene.Rect) outlineShape {
	switch form {
	case "circle", "ellipse":
		return outlineShape{isEllipse: true}
	case "hex", "pointy-hex", "triangle":
		return outlineShape{corners: convertSpaceCorners(spaces.NewOutline(form, box.X, box.Y, box.W, box.H))}
	case "diamond":
		center := box.Center()
		return outlineShape{corners: []scene.Point{{X: center.X, Y: box.Y}, {X: box.Right(), Y: center.Y}, {X: center.X, Y: box.Bottom()}, {X: box.X, Y: center.Y}}}
	}
	return outlineShape{}
}

func convertSpaceCorners(shape spaces.Shape) []scene.Point {
	corners := make([]scene.Point, len(shape.Polygon))
	for i, corner := range shape.Polygon {
		corners[i] = scene.Point{X: corner[0], Y: corner[1]}
	}
	return corners
}

// computeRegularCorners returns count vertices on the ellipse inscribed in box. Odd-indexed vertices are scaled by
// innerRadiusRatio.
func computeRegularCorners(box scene.Rect, count int, firstAngle, innerRadiusRatio float64) []scene.Point {
	corners := make([]scene.Point, count)
	for i := range corners {
		radial := scene.Rotate(firstAngle + 360*float64(i)/float64(count)).Apply(scene.Point{Y: -0.5})
		if i%2 == 1 {
			radial = radial.Mul(innerRadiusRatio)
		}
		corners[i] = box.Center().Add(scene.Point{X: radial.X * box.W, Y: radial.Y * box.H})
	}
	return corners
}

// inheritOutline returns the parent's outline, offset by l's inset or scaled to its box.
func (p *faceRenderer) inheritOutline(l *layer, parent, drawCtx *drawContext) outlineShape {
	switch {
	case drawCtx.box == parent.box:
		outline := parent.outline
		outline.isOpen = false
		return outline
	case l.box.hasOnlyInset() && drawCtx.box.Center().Sub(parent.box.Center()).Length() < toleranceMM:
		return p.insetOutline(parent.outline, drawCtx.box.X-parent.box.X)
	case parent.box.Empty():
		return outlineShape{}
	}
	return parent.outline.applyTransform(scene.StretchRect(parent.box, drawCtx.box))
}
