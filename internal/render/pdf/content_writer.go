package pdf

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// resolution is the coordinate step on paper, in millimetres (2,540 dpi).
const resolution = 0.01

// contentWriter writes one content stream: a page's or a form's.
type contentWriter struct {
	content
	drawState
	doc         *writer
	resources   [len(resourceKinds)][]ref
	hasResource map[ref]bool
	line        textLine
	// currentColor resolves a symbol's IsCurrentColor paints. If inheritsColor is set, they use the colour that is active where the
	// form is drawn instead.
	currentColor  scene.Color
	inheritsColor bool
}

// drawState is the part of the graphics state that q saves and Q restores.
type drawState struct {
	scale                  float64 // millimetres per unit
	step                   float64 // the coordinate resolution, in units
	precision              int     // the decimal digits that step requires
	fill, stroke           color   // zero where unknown
	fillAlpha, strokeAlpha uint8
	strokeStyle            *scene.Stroke
	font                   ref
	fontSize               float64
}

// A color is opaque. isFine marks text and thin lines, which a press separates differently.
type color struct {
	scene.Color
	isFine bool
}

type resourceKind int

const (
	xObject resourceKind = iota
	fontResource
	shading
	graphicsState
)

var resourceKinds = [...]string{xObject: "XObject", fontResource: "Font", shading: "Shading", graphicsState: "ExtGState"}

func (w *writer) newContentWriter(scale, step float64) *contentWriter {
	return &contentWriter{doc: w, hasResource: map[ref]bool{}, currentColor: scene.Black, drawState: drawState{
		scale: scale, step: step, precision: computePrecision(step), fillAlpha: 255, strokeAlpha: 255,
	}}
}

// writeResourceName writes a resource's name as an operand.
func (p *contentWriter) writeResourceName(kind resourceKind, r ref) *content {
	if !p.hasResource[r] {
		p.hasResource[r] = true
		p.resources[kind] = append(p.resources[kind], r)
	}
	p.bytes = append(strconv.AppendInt(append(p.bytes, "/R"...), int64(r), 10), ' ')
	return &p.content
}

func (p *contentWriter) formatResources() string {
	var out strings.Builder
	out.WriteString("/Resources<<")
	for kind, refs := range p.resources {
		if len(refs) == 0 {
			continue
		}
		out.WriteString("/" + resourceKinds[kind] + "<<")
		slices.Sort(refs)
		for _, r := range refs {
			out.WriteString("/R" + strconv.Itoa(int(r)) + " " + r.String())
		}
		out.WriteString(">>")
	}
	return out.String() + ">>"
}

// saveState writes q, and returns the state to pass to restoreState.
func (p *contentWriter) saveState() drawState {
	p.endText()
	p.writeOperator("q")
	return p.drawState
}

func (p *contentWriter) restoreState(saved drawState) {
	p.endText()
	p.writeOperator("Q")
	p.drawState = saved
}

func (p *contentWriter) applyTransform(m scene.Matrix) {
	if m == scene.Identity {
		return
	}
	p.writeMatrix(computePrecision(p.step/10), m).writeOperator("cm")
	k := m.MaxScale()
	p.scale, p.step = p.scale*k, p.step/k
	p.precision = computePrecision(p.step)
}

func isSingular(m scene.Matrix) bool {
	_, invertible := m.Inverse()
	return !invertible
}

// drawStream writes nodes as a complete content stream.
func (p *contentWriter) drawStream(nodes ...scene.Node) {
	p.drawNodes(nodes)
	p.endText()
	p.writeOperator("") // even a blank page has a stream
}

func (p *contentWriter) drawNodes(nodes []scene.Node) {
	for _, n := range nodes {
		if p.inheritsColor {
			saved := p.saveState() // restores the inherited colour for the next node
			p.drawNode(n)
			p.restoreState(saved)
		} else {
			p.drawNode(n)
		}
	}
}

func (p *contentWriter) drawNode(n scene.Node) {
	scene.VisitNodes([]scene.Node{n}, p.drawShape, p.drawText, p.drawImage, p.drawGroup, p.drawUse)
}

func (p *contentWriter) drawGroup(g *scene.Group) {
	if len(g.Children) == 0 || g.Transparency >= 1 || isSingular(g.Transform) || g.Clip != nil && g.Clip.Len() == 0 {
		return
	}
	defer p.restoreState(p.saveState())
	p.applyTransform(g.Transform)
	if g.Clip != nil {
		p.writePath(p.precision, g.Clip)
		p.writeOperator("W n")
	}
	if g.IsComposited() {
		p.drawTransparencyGroup(g)
	} else {
		p.drawNodes(g.Children)
	}
}

// maxFineLineMM is the width in millimetres up to which a stroke is separated like text.
const maxFineLineMM = 0.5

func (p *contentWriter) drawShape(s *scene.Shape) {
	p.endText()
	if s.EvenOdd {
		p.fillPath(s.Fill, s.Path, "*")
	} else {
		p.fillPath(s.Fill, s.Path, "")
	}
	if s.Stroke == nil || s.Stroke.Width <= 0 || s.Stroke.Paint.IsNone() || s.Path.Len() == 0 {
		return
	}
	if s.Stroke.Paint.Gradient != nil {
		p.fillPath(s.Stroke.Paint, scene.Polygons(geom.OutlineStroke(s.Path, s.Stroke, p.step)), "")
		return
	}
	p.setPaint(s.Stroke.Paint, true, s.Stroke.Width*p.scale <= maxFineLineMM)
	p.setStrokeStyle(s.Stroke)
	p.writePath(p.precision, s.GetPathForViewers())
	p.writeOperator("S")
}

// fillPath takes the suffix that selects an operator's fill rule: "*" for even-odd.
func (p *contentWriter) fillPath(paint scene.Paint, path *scene.Path, rule string) {
	switch {
	case paint.IsNone() || path.Len() == 0:
	case paint.Gradient != nil:
		p.fillGradient(paint.Gradient, path, rule)
	default:
		p.setPaint(paint, false, false)
		p.writePath(p.precision, path)
		p.writeOperator("f" + rule)
	}
}

func (p *contentWriter) setStrokeStyle(s *scene.Stroke) {
	if p.strokeStyle == s {
		return
	}
	p.strokeStyle = s
	precision := computePrecision(p.step / 100)
	p.writeNumbers(precision, s.Width).writeOperator("w")
	p.writeNumbers(0, float64(s.Cap)).writeOperator("J")
	p.writeNumbers(0, float64(s.Join)).writeOperator("j")
	p.writeNumbers(2, max(1, s.EffectiveMiterLimit())).writeOperator("M")
	dashes, offset := normalizeDashes(s, 1/powersOfTen[precision])
	p.bytes = append(p.bytes, formatArray(precision, dashes...)...)
	p.writeNumbers(precision, offset).writeOperator("d")
}

// normalizeDashes removes what PDF forbids: negative lengths, a zero-length pattern and a negative offset.
func normalizeDashes(s *scene.Stroke, minLength float64) (dashes []float64, offset float64) {
	if len(s.Dashes) == 0 || slices.Min(s.Dashes) < 0 || slices.Max(s.Dashes) < minLength {
		return nil, 0
	}
	period := 0.0
	for _, length := range s.Dashes {
		period += 2 * length                            // an odd-length pattern repeats after two cycles
		dashes = append(dashes, max(length, minLength)) // PDFium lengthens zero-length dashes, which changes their spacing
	}
	return dashes, s.DashOffset - period*math.Floor(s.DashOffset/period)
}

// setPaint sets a solid stroke or fill colour and its alpha.
func (p *contentWriter) setPaint(paint scene.Paint, isStroke, isFine bool) {
	if paint.IsCurrentColor {
		paint.Color = p.currentColor
	}
	if isStroke {
		p.setAlpha(p.fillAlpha, paint.Color.A)
	} else {
		p.setAlpha(paint.Color.A, p.strokeAlpha)
	}
	if paint.IsCurrentColor && p.inheritsColor {
		return
	}
	activeColor, operators := &p.fill, [2]string{"rg", "k"}
	if isStroke {
		activeColor, operators = &p.stroke, [2]string{"RG", "K"}
	}
	c := color{paint.Color, isFine}
	c.A = 255
	if *activeColor == c {
		return
	}
	*activeColor = c
	if p.doc.press == nil {
		p.writeNumbers(3, normalizeRGB(c.Color)...).writeOperator(operators[0])
	} else {
		p.writeNumbers(3, p.doc.press.getInk(c)...).writeOperator(operators[1])
	}
}

func normalizeRGB(c scene.Color) []float64 {
	return []float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

func (p *contentWriter) setAlpha(fill, stroke uint8) {
	if fill == p.fillAlpha && stroke == p.strokeAlpha {
		return
	}
	p.fillAlpha, p.strokeAlpha = fill, stroke
	p.setState(fmt.Sprintf("/ca %.3f/CA %.3f", float64(fill)/255, float64(stroke)/255))
}

func (p *contentWriter) setState(entries string) {
	p.writeResourceName(graphicsState, p.doc.addSharedObject(entries, nil)).writeOperator("gs")
}
