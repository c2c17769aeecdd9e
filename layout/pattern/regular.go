package pattern

import (
	"math"

	"punchboard/internal/scene"
)

func drawStripes(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	f.appendHorizontalBars(&builder)
	return fillPath(&builder)
}

func (f fillRegion) appendHorizontalBars(builder *scene.PathBuilder) {
	thickness := f.Step * f.Weight
	for _, y := range f.iterateRows(f.Step) {
		builder.AppendPath(scene.Rect{X: f.X, Y: y - thickness/2, W: f.W, H: thickness}.Path())
	}
}

func drawGrid(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	f.appendHorizontalBars(&builder)
	thickness := f.Step * f.Weight
	for _, x := range f.iterateColumns(f.Step) {
		builder.AppendPath(scene.Rect{X: x - thickness/2, Y: f.Y, W: thickness, H: f.H}.Path())
	}
	return fillPath(&builder)
}

func drawChecks(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	for row, y := range f.iterateRows(f.Step) {
		for column, x := range f.iterateColumns(f.Step) {
			if (row+column)%2 == 0 {
				builder.AppendPath(scene.Rect{X: x, Y: y, W: f.Step, H: f.Step}.Inset(f.Step * (1 - f.Weight) / 2).Path())
			}
		}
	}
	return fillPath(&builder)
}

func drawDots(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	for row, y := range f.iterateRows(f.Step * math.Sqrt(3) / 2) {
		for _, x := range f.iterateColumns(f.Step) {
			builder.AppendPath(newCircle(newPoint(x+float64(row&1)*f.Step/2, y), f.Step*f.Weight))
		}
	}
	return fillPath(&builder)
}

// drawPeriodicLines draws horizontal lines that oscillate with period and peak-to-peak height. appendSegment connects
// consecutive extrema.
func (f fillRegion) drawPeriodicLines(period, height float64, appendSegment func(builder *scene.PathBuilder, from, to scene.Point)) []scene.Node {
	var builder scene.PathBuilder
	for _, y := range f.iterateRows(f.Step) {
		var previous *scene.Point
		for i, x := range f.iterateColumns(period / 2) {
			next := newPoint(x, y+height*(float64(i&1)-0.5))
			if previous == nil {
				builder.MoveTo(next)
			} else {
				appendSegment(&builder, *previous, next)
			}
			previous = &next
		}
	}
	return strokePath(&builder, f.Step*f.Weight)
}

func drawWaves(f fillRegion) []scene.Node {
	return f.drawPeriodicLines(2*f.Step, 0.4*f.Step, func(builder *scene.PathBuilder, from, to scene.Point) {
		controlOffset := newPoint(0.4*(to.X-from.X), 0)
		builder.CubeTo(from.Add(controlOffset), to.Sub(controlOffset), to)
	})
}

func drawZigzag(f fillRegion) []scene.Node {
	return f.drawPeriodicLines(1.5*f.Step, 0.5*f.Step, func(builder *scene.PathBuilder, _, to scene.Point) { builder.LineTo(to) })
}

func drawScales(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	for row, y := range f.iterateRows(f.Step / 2) {
		for _, x := range f.iterateColumns(f.Step) {
			x += float64(row&1) * f.Step / 2
			builder.MoveTo(newPoint(x, y))
			builder.CubeTo(newPoint(x, y+f.Step*2/3), newPoint(x+f.Step, y+f.Step*2/3), newPoint(x+f.Step, y))
		}
	}
	return strokePath(&builder, f.Step*f.Weight)
}

func drawRays(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	rayLength := 2 * math.Hypot(max(-f.X, f.Right()), max(-f.Y, f.Bottom()))
	rayCount := max(3, math.Round(360/f.Step))
	for i := range int(rayCount) {
		centerAngle, halfAngle := 360*float64(i)/rayCount, 180*f.Weight/rayCount
		builder.AppendPath(scene.Polygon(newPoint(0, 0), scene.Rotate(centerAngle-halfAngle).Apply(newPoint(0, -rayLength)), scene.Rotate(centerAngle+halfAngle).Apply(newPoint(0, -rayLength))))
	}
	return fillPath(&builder)
}
