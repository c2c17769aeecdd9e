package sheet

import (
	"strconv"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// RulerExtent is the height of a ruler's ticks and labels on each side of its line.
const RulerExtent = 6.0

// DrawRuler draws a ruler of length millimetres along +x, with centimetres above the line and inches below.
func DrawRuler(length int, o Options) []scene.Node { return newLabeller(o).drawRuler(length) }

func (l *labeller) drawRuler(length int) []scene.Node {
	nodes := []scene.Node{strokePolyline(inkWidth, scene.Point{}, scene.Point{X: float64(length)})}
	for _, scale := range []struct {
		name       string
		unit, side float64
		steps      int
	}{{"cm", 10, -1, 10}, {"in", units.Inch, 1, 8}} {
		for step := 0; float64(step)*scale.unit <= float64(length*scale.steps); step++ {
			x, height := float64(step)*scale.unit/float64(scale.steps), 1.3
			if step%scale.steps == 0 {
				label := strconv.Itoa(step / scale.steps)
				if height = 3; step == 0 {
					label = scale.name
				}
				nodes = append(nodes, l.drawLine(label, 2.4, scene.Rect{X: x - 5, Y: scale.side*4.6 - 2, W: 10, H: 4}, false)...)
			} else if 2*step%scale.steps == 0 {
				height = 2.2
			}
			nodes = append(nodes, strokePolyline(inkWidth, scene.Point{X: x}, scene.Point{X: x, Y: scale.side * height}))
		}
	}
	return nodes
}
