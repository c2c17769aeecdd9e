package sheet

import (
	"fmt"
	"math"
	"strconv"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// Each scale is a vernier: successive back marks shift by one more scaleUnit. scalePitch exceeds the scale's range, so a mark
// can align only with its counterpart.
const (
	scaleSteps      = 8 // steps on each side of the centre
	scaleUnit       = 0.5
	scalePitch      = 8.5
	scaleMarkLength = 5.0
)

// calibrationSize is the design size. On smaller paper, everything except the measured distances is scaled down.
var calibrationSize = scene.Size{W: 190, H: 260}

// vernierScale is one scale on the front of the calibration sheet.
type vernierScale struct {
	name              string
	center            scene.Point
	direction, normal scene.Point
}

// DrawCalibration draws both pages of the sheet that measures a printer's duplex offset. The back is printed with o.Offset and
// the labels include it, so a reading is the total offset.
func DrawCalibration(o Options) []scene.Page {
	availableArea := o.Paper.Rect().Inset(defaultMargin)
	k := min(1, availableArea.W/calibrationSize.W, availableArea.H/calibrationSize.H)
	c := calibrator{options: o, labels: newLabeller(o), scale: k}
	centre := availableArea.Center()
	left, top := centre.X-k*calibrationSize.W/2, centre.Y-k*calibrationSize.H/2
	c.drawInstructions(scene.Point{X: left + 5*k, Y: top + 2*k}, k*(calibrationSize.W-10))
	c.drawVernier(vernierScale{"X", centre.Add(scene.Point{X: -16 * k, Y: 25 * k}), scene.Point{X: 1}, scene.Point{Y: 1}})
	c.drawVernier(vernierScale{"Y", centre.Add(scene.Point{X: 82 * k, Y: 25 * k}), scene.Point{Y: 1}, scene.Point{X: 1}})
	c.drawRuler(scene.Point{X: left + 5*k, Y: top + k*(calibrationSize.H-18)})
	note := scene.Rect{X: availableArea.X, Y: centre.Y + 122*k, W: availableArea.W, H: 8 * k}
	c.back = append(c.back, c.labels.drawLine("This is the back. Read the sheet from the other side.", 3.5*k, o.computeDuplexTransform().MapRect(note), false)...)
	return []scene.Page{{Size: o.Paper, Nodes: c.front}, {Size: o.Paper, Nodes: c.back}}
}

type calibrator struct {
	options     Options
	labels      *labeller
	scale       float64
	front, back []scene.Node
}

func strokePolyline(width float64, points ...scene.Point) scene.Node {
	return scene.NewStrokedShape(scene.Polyline(points...), scene.Black, width)
}

func (c *calibrator) drawLabel(content string, size float64, position scene.Point, bold bool) {
	box := scene.Rect{X: position.X - 50, Y: position.Y - 5, W: 100, H: 10}
	c.front = append(c.front, c.labels.drawLine(content, size*c.scale, box, bold)...)
}

func (c *calibrator) drawInstructions(position scene.Point, width float64) {
	edge, flag := "long", ""
	if c.options.Flip == ShortEdge {
		edge, flag = "short", " --flip short"
	}
	title := c.labels.typesetText("Line up your printer's backs", 7*c.scale, width, true)
	c.front = append(c.front, title.Nodes(position)...)
	position.Y += title.Height + 3*c.scale
	for i, step := range []string{
		"Print both pages on one sheet: two-sided, flipped on the " + edge + " edge, at 100% (actual size).",
		"Hold the sheet up to a window or a lamp, with this side toward you. Marks on the back show through beside each scale.",
		"On each scale, find the one mark that runs straight on into a mark on the back, and read its number. " +
			"If two are equally close, take the number halfway between them.",
		"Give the two numbers as X,Y. For X = 1.5 and Y = -0.5, that is: punchboard build GAME" + flag + " --offset 1.5,-0.5",
		"To check, print this sheet again with the same --offset. The long middle marks now line up.",
	} {
		number, body := c.labels.typesetText(strconv.Itoa(i+1), 3.8*c.scale, width, true), c.labels.typesetText(step, 3.8*c.scale, width-7*c.scale, false)
		c.front = append(append(c.front, number.Nodes(position)...), body.Nodes(position.Add(scene.Point{X: 7 * c.scale}))...)
		position.Y += body.Height + 2*c.scale
	}
}

func (c *calibrator) drawVernier(g vernierScale) {
	backTransform := c.options.computeDuplexTransform()
	steps := int(scaleSteps * c.scale)
	for step := -steps; step <= steps; step++ {
		extraOffset := float64(step) * scaleUnit
		position := g.center.Add(g.direction.Mul(float64(step) * scalePitch))
		length := scaleMarkLength * c.scale
		if step == 0 {
			length *= 1.8
		}
		markVector := g.normal.Mul(length)
		c.front = append(c.front, strokePolyline(0.25, position, position.Sub(markVector)))
		// The back mark is shifted by extraOffset, so it aligns if the printer requires that correction.
		shift := g.direction.Mul(extraOffset)
		c.back = append(c.back, strokePolyline(0.35, backTransform.Apply(position).Add(shift), backTransform.Apply(position.Add(markVector)).Add(shift)))
		value := units.FormatLength(c.options.Offset.Dot(g.direction) + extraOffset)
		c.drawLabel(value, 3, position.Sub(g.normal.Mul(length+(2.5+1.5*g.normal.X)*c.scale)), step%2 == 0)
	}
	end := g.direction.Mul((float64(steps) + 0.5) * scalePitch)
	c.front = append(c.front, strokePolyline(0.1, g.center.Sub(end), g.center.Add(end)))
	title := g.center.Sub(g.normal.Mul(20 * c.scale))
	if g.direction.Y != 0 {
		title = g.center.Sub(end).Sub(scene.Point{X: 4 * c.scale, Y: 6 * c.scale})
	}
	c.drawLabel(g.name+" = ______", 5, title, true)
}

func (c *calibrator) drawRuler(position scene.Point) {
	length := int(math.Min(100, math.Floor(c.scale*17)*10))
	c.front = append(c.front, scene.NewTransformGroup(scene.Translate(position.X, position.Y-RulerExtent/2), c.labels.drawRuler(length)...))
	content := fmt.Sprintf("This ruler is %d mm long. If yours disagrees, turn off “fit to page” and print again.", length)
	c.front = append(c.front, c.labels.typesetText(content, 3.2*c.scale, 180*c.scale, false).Nodes(position.Add(scene.Point{Y: RulerExtent/2 + c.scale}))...)
}
