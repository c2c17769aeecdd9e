package raster

import "punchboard/internal/scene"

const rampSteps = 2048

// A ramp is a lazily computed colour table for one gradient.
type ramp struct {
	gradient   *scene.Gradient
	colors     [rampSteps + 1]rgba
	isComputed [rampSteps + 1]bool
}

func (r *ramp) newShader(g *scene.Gradient, m scene.Matrix) shader {
	if r.gradient != g {
		r.gradient, r.isComputed = g, [rampSteps + 1]bool{}
	}
	inverse, _ := g.Transform.Then(m).Inverse()
	xStep := scene.Point{X: inverse.A, Y: inverse.B}
	isRowConstant := !g.IsRadial && xStep.Dot(g.To.Sub(g.From)) == 0
	return func(row []byte, x, y int) {
		point := inverse.Apply(scene.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5})
		if isRowConstant {
			fillRow(row, r.getColor(g.ComputeOffset(point)))
			return
		}
		for ; len(row) >= 4; row, point = row[4:], point.Add(xStep) {
			r.getColor(g.ComputeOffset(point)).storeTo(row)
		}
	}
}

func (r *ramp) getColor(position float64) rgba {
	i := 0
	if position > 0 {
		i = min(int(position*rampSteps+0.5), rampSteps)
	}
	if !r.isComputed[i] {
		r.colors[i], r.isComputed[i] = premultiply(r.gradient.ColorAt(float64(i)/rampSteps)), true
	}
	return r.colors[i]
}
