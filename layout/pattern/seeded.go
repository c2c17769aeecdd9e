package pattern

import (
	"math/rand/v2"

	"punchboard/internal/scene"
)

// drawStains draws three layers of blobs. With a translucent colour, overlaps are darker.
func drawStains(f fillRegion) []scene.Node {
	var layers [3]scene.PathBuilder
	for row, y := range iterateSteps(f.Y-f.Step, f.Bottom(), f.Step) {
		for column, x := range iterateSteps(f.X-f.Step, f.Right(), f.Step) {
			r := f.newCellRandom(column, row)
			if r.Float64() > f.Weight {
				continue
			}
			center, radius := newPoint(x+r.Float64()*f.Step, y+r.Float64()*f.Step), f.Step*(0.2+0.45*r.Float64())
			appendBlob(&layers[r.IntN(2)], r, center, radius)
			appendBlob(&layers[2], r, center.Add(generateOffset(r, radius*0.5)), radius*0.55)
			for range 3 {
				layers[2].AppendPath(newCircle(center.Add(generateOffset(r, radius*1.5)), radius*(0.05+0.15*r.Float64())))
			}
		}
	}
	var nodes []scene.Node
	for i := range layers {
		nodes = append(nodes, fillPath(&layers[i])...)
	}
	return nodes
}

func generateOffset(r *rand.Rand, maxDistance float64) scene.Point {
	return scene.Rotate(360 * r.Float64()).Apply(newPoint(maxDistance*(0.6+0.4*r.Float64()), 0))
}

func appendBlob(builder *scene.PathBuilder, r *rand.Rand, center scene.Point, radius float64) {
	var vertices [13]scene.Point
	distortion := scene.Scale(1, 0.6+0.4*r.Float64()).Then(scene.Rotate(360 * r.Float64()))
	for i := range vertices {
		radial := scene.Rotate(360 * float64(i) / float64(len(vertices))).Apply(newPoint(radius*(0.7+0.45*r.Float64()), 0))
		vertices[i] = center.Add(distortion.Apply(radial))
	}
	builder.AddSmoothLoop(vertices[:])
}

func drawSpeckle(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	for row, y := range f.iterateRows(f.Step) {
		for column, x := range f.iterateColumns(f.Step) {
			r := f.newCellRandom(column, row)
			for range 1 + r.IntN(2) {
				builder.AppendPath(newCircle(newPoint(x+r.Float64()*f.Step, y+r.Float64()*f.Step), f.Step*f.Weight*(0.1+0.4*r.Float64())))
			}
		}
	}
	return fillPath(&builder)
}

// drawGrain draws long tapered curves that resemble wood grain.
func drawGrain(f fillRegion) []scene.Node {
	var builder scene.PathBuilder
	length := 5 * f.Step
	for row, y := range f.iterateRows(f.Step / 3) {
		for column, x := range iterateSteps(f.X-2*length, f.Right(), length) {
			r := f.newCellRandom(column, row)
			from := newPoint(x+r.Float64()*length, y+r.Float64()*f.Step/3)
			span := newPoint(length*(0.4+r.Float64()), (r.Float64()-0.5)*f.Step/4)
			curveOffset, thickness := newPoint(0, (r.Float64()-0.5)*f.Step/2), newPoint(0, f.Step*f.Weight*(0.1+0.3*r.Float64()))
			control1, control2 := from.Add(span.Mul(0.35)).Add(curveOffset), from.Add(span.Mul(0.65)).Sub(curveOffset)
			builder.MoveTo(from)
			builder.CubeTo(control1, control2, from.Add(span))
			builder.CubeTo(control2.Add(thickness), control1.Add(thickness), from)
			builder.Close()
		}
	}
	return fillPath(&builder)
}
