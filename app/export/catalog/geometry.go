package catalog

import (
	"slices"

	"punchboard/internal/scene"
)

// ComputeFaceBounds returns the area of the canvas in which a face is laid out: Trim, or for a standee the part above its slot.
func (p *Product) ComputeFaceBounds() scene.Rect {
	face := p.Trim
	for _, obstacle := range p.Obstacles {
		if top := obstacle.Path.Bounds().Y; p.Kind == Kind(scene.Standee) && obstacle.Kind == scene.CutOutObstacle && top > p.Trim.Center().Y {
			face.H = min(face.H, top-face.Y)
		}
	}
	return face
}

// ListPackingAreas returns equally sized rectangles of Trim that no obstacle crosses.
func (p *Product) ListPackingAreas() []scene.Rect {
	areas := []scene.Rect{p.Trim}
	for _, obstacle := range p.Obstacles {
		var remainders []scene.Rect
		for _, area := range areas {
			remainders = append(remainders, subtractRect(area, obstacle.Path.Bounds())...)
		}
		areas = remainders
	}
	var largest scene.Size
	for _, area := range areas {
		if area.W*area.H > largest.W*largest.H {
			largest = area.Size()
		}
	}
	const minSideRatio = 0.85 // a smaller area would shrink the others too much
	areas = slices.DeleteFunc(areas, func(area scene.Rect) bool { return area.W < minSideRatio*largest.W || area.H < minSideRatio*largest.H })
	common := largest
	for _, area := range areas {
		common = scene.Size{W: min(common.W, area.W), H: min(common.H, area.H)}
	}
	for i, area := range areas {
		areas[i] = common.Rect().Translate(area.Center().Sub(common.Rect().Center()))
	}
	return areas
}

// subtractRect splits area into the rectangles around removed, whose width or height may be 0.
func subtractRect(area, removed scene.Rect) []scene.Rect {
	if removed.X >= area.Right() || removed.Right() <= area.X || removed.Y >= area.Bottom() || removed.Bottom() <= area.Y {
		return []scene.Rect{area}
	}
	left, right := max(area.X, removed.X), min(area.Right(), removed.Right())
	return slices.DeleteFunc([]scene.Rect{
		{X: area.X, Y: area.Y, W: left - area.X, H: area.H},
		{X: left, Y: area.Y, W: right - left, H: removed.Y - area.Y},
		{X: left, Y: removed.Bottom(), W: right - left, H: area.Bottom() - removed.Bottom()},
		{X: right, Y: area.Y, W: area.Right() - right, H: area.H},
	}, scene.Rect.Empty)
}

// CanCarryPieces reports whether other pieces can be printed on p, for manual cutting.
func (p *Product) CanCarryPieces() bool {
	return p.IsFlat() && p.Kind != Image && p.OutlineKind == scene.Rectangle && p.Outline == nil && len(p.ListPackingAreas()) > 0
}

// buildArchPath returns r with a semicircular top.
func buildArchPath(r scene.Rect) *scene.Path {
	const bezierKappa = 0.5523 // control point ratio for a quarter circle
	radius := min(r.W/2, r.H)
	arcStartY, controlOffset, center := r.Y+radius, bezierKappa*radius, r.Center().X
	var builder scene.PathBuilder
	builder.MoveTo(scene.Point{X: r.X, Y: r.Bottom()})
	builder.LineTo(scene.Point{X: r.X, Y: arcStartY})
	builder.CubeTo(scene.Point{X: r.X, Y: arcStartY - controlOffset}, scene.Point{X: center - controlOffset, Y: r.Y}, scene.Point{X: center, Y: r.Y})
	builder.CubeTo(scene.Point{X: center + controlOffset, Y: r.Y}, scene.Point{X: r.Right(), Y: arcStartY - controlOffset}, scene.Point{X: r.Right(), Y: arcStartY})
	builder.LineTo(scene.Point{X: r.Right(), Y: r.Bottom()})
	builder.Close()
	return builder.Path()
}
