package pdf

import (
	"math"

	"punchboard/internal/scene"
)

// A form is a form XObject, stored once and drawn by name.
type form struct{ ref ref }

const transparencyGroup = "/Group<</S/Transparency/CS/DeviceRGB/I true>>"

// blendModeNames is indexed by scene.BlendMode.
var blendModeNames = [...]string{
	"Normal", "Multiply", "Screen", "Overlay", "Darken", "Lighten", "ColorDodge", "ColorBurn",
	"HardLight", "SoftLight", "Difference", "Exclusion", "Hue", "Saturation", "Color", "Luminosity",
}

// createForm stores the content written so far, which must lie inside box.
func (p *contentWriter) createForm(box scene.Rect, entries string) form {
	box = box.Inset(-max(box.W, box.H)/100 - 0.2/p.scale) // readers clip to the box, which would cut antialiased edges
	entries = "/Subtype/Form/BBox" + formatArray(p.precision, box.X, box.Y, box.Right(), box.Bottom()) + entries
	return form{p.doc.addSharedObject(entries+p.formatResources(), p.bytes)}
}

func (p *contentWriter) drawForm(f form) {
	p.writeResourceName(xObject, f.ref).writeOperator("Do")
}

// createTransparencyGroup stores nodes as a transparency group in the current coordinate space.
func (p *contentWriter) createTransparencyGroup(box scene.Rect, nodes ...scene.Node) form {
	inner := p.doc.newContentWriter(p.scale, p.step)
	inner.currentColor = p.currentColor
	inner.drawStream(nodes...)
	return inner.createForm(box, transparencyGroup)
}

func (p *contentWriter) setMask(mask form) {
	p.setState("/SMask<</S/Luminosity/G " + mask.ref.String() + ">>")
}

// drawTransparencyGroup composites the children of g as a unit, with its mask, opacity and blend mode.
func (p *contentWriter) drawTransparencyGroup(g *scene.Group) {
	box := scene.ComputeBounds(g.Children)
	if g.Clip != nil {
		box = box.Intersect(g.Clip.Bounds())
	}
	p.setAlpha(255, 255)
	if g.Mask != nil {
		p.setMask(p.createTransparencyGroup(box, g.Mask))
	}
	opacity := uint8(math.Round(255 * (1 - g.Transparency)))
	p.setAlpha(opacity, opacity)
	if g.Blend != scene.BlendNormal {
		p.setState("/BM/" + blendModeNames[g.Blend])
	}
	p.drawForm(p.createTransparencyGroup(box, g.Children...))
}

// A symbolSet caches the form of each used symbol.
type symbolSet struct {
	coloring map[*scene.Symbol]colorDependency
	forms    map[symbolKey]form
}

// A symbolKey includes the colour only if the form can't inherit it.
type symbolKey struct {
	symbol   *scene.Symbol
	color    scene.Color
	hasColor bool
}

// colorDependency describes how a symbol depends on the colour of its Use.
type colorDependency uint8

const (
	colorIndependent colorDependency = iota // no IsCurrentColor paint
	colorInherited                          // the form can inherit the active colour
	colorInsideGroup                        // used inside a transparency group, where readers disagree on inheritance
)

func computeColorDependency(nodes ...scene.Node) colorDependency {
	result := colorIndependent
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			if n.UsesCurrent() {
				result = max(result, colorInherited)
			}
		},
		func(*scene.Text) {},
		func(*scene.Image) {},
		func(n *scene.Group) {
			inner := max(computeColorDependency(n.Children...), computeColorDependency(n.Mask))
			if inner != colorIndependent && n.IsComposited() {
				inner = colorInsideGroup
			}
			result = max(result, inner)
		},
		func(*scene.Use) {}) // a nested Use sets its symbol's colour
	return result
}

func (s *symbolSet) getColorDependency(symbol *scene.Symbol) colorDependency {
	c, isCached := s.coloring[symbol]
	if !isCached {
		c = computeColorDependency(symbol.Children...)
		s.coloring[symbol] = c
	}
	return c
}

const (
	// maxFineSymbolMM is the largest size at which a symbol is separated like text.
	maxFineSymbolMM = 8
	// symbolSteps is the minimum number of coordinate steps across a symbol, because a later use may be larger than the first.
	symbolSteps = 5000
)

func (p *contentWriter) drawUse(u *scene.Use) {
	if len(u.Symbol.Children) == 0 || isSingular(u.Transform) {
		return
	}
	defer p.restoreState(p.saveState())
	p.setAlpha(255, 255)
	p.applyTransform(u.Transform)
	symbols, key := &p.doc.symbols, symbolKey{symbol: u.Symbol}
	extent := max(u.Symbol.Box.W, u.Symbol.Box.H)
	coloring := symbols.getColorDependency(u.Symbol)
	inherits := coloring == colorInherited && u.Color.A == 255
	if inherits {
		isFine := extent*p.scale <= maxFineSymbolMM
		p.setPaint(scene.NewSolidPaint(u.Color), false, isFine)
		p.setPaint(scene.NewSolidPaint(u.Color), true, isFine)
	} else if coloring != colorIndependent {
		key.color, key.hasColor = u.Color, true
	}
	f, isCached := symbols.forms[key]
	if !isCached {
		inner := p.doc.newContentWriter(p.scale, min(p.step, extent/symbolSteps))
		inner.currentColor, inner.inheritsColor = u.Color, inherits
		inner.drawStream(u.Symbol.Children...)
		f = inner.createForm(u.Symbol.Box, "")
		symbols.forms[key] = f
	}
	p.drawForm(f)
}
