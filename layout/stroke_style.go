package layout

import (
	"slices"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A strokeStyle holds the stroke settings that child layers inherit.
type strokeStyle struct {
	width   units.Length
	cap     scene.Cap
	hasView bool
	view    scene.Point
}

var defaultStrokeStyle = strokeStyle{width: units.Length{MM: 0.3}, cap: scene.RoundCap}

var capsByName = map[string]scene.Cap{"butt": scene.ButtCap, "round": scene.RoundCap, "square": scene.SquareCap}

type strokeStyleAttrs struct {
	width *lengthAttr
	cap   *attr[string]
	view  *pointAttr
}

// isPureContainer reports whether n is a template, or a container layer without its own stroke.
func isPureContainer(n *tomltree.Node) bool {
	kinds := listKindKeys(n)
	return n.Get("stroke") == nil && n.Get("dash") == nil && (len(kinds) == 0 ||
		slices.Contains([]string{"use", "row", "column", "grid", "ring"}, kinds[0]) || n.Get("shape").Text() == "rect" && n.Get("layers") != nil)
}

// compileStrokeStyle returns nil if n sets no inheritable stroke key.
func (c *compiler) compileStrokeStyle(n *tomltree.Node) *strokeStyleAttrs {
	if !isPureContainer(n) || n.Get("stroke_width") == nil && n.Get("cap") == nil && n.Get("view") == nil {
		return nil
	}
	return &strokeStyleAttrs{compileAttr(c, n.Get("stroke_width"), parseExtent), c.compileEnum(schema.Layer, n, "cap"), c.compilePoint(n.Get("view"))}
}

func (a *strokeStyleAttrs) applyTo(p *faceRenderer, s components.Scope, inherited strokeStyle) strokeStyle {
	inherited.width, inherited.cap = a.width.resolveOrDefault(p, s, inherited.width), p.resolveCap(a.cap, s, inherited.cap)
	if a.view != nil {
		inherited.view, inherited.hasView = a.view.resolveInBox(p, s, scene.Rect{}, 0, 0), true
	}
	return inherited
}

func (p *faceRenderer) resolveCap(a *attr[string], s components.Scope, fallback scene.Cap) scene.Cap {
	if name, ok := a.resolve(p, s); ok {
		return capsByName[name]
	}
	return fallback
}
