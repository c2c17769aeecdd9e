package layout

import (
	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/fonts"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A style holds the properties that child layers inherit.
type style struct {
	color, halo               scene.Color
	family                    *fonts.Family // nil for the default
	size, minSize             float64
	lineHeight, tracking      float64
	haloWidth                 float64
	shrinkFraction            float64 // font size reduction applied by an overflowing column, from 0 to 1
	align, valign             string
	bold, italic, isUppercase bool
	isDecor, keepInk          bool
	stroke                    strokeStyle
	typography
}

var defaultStyle = style{color: scene.Black, size: 9 * units.Point, minSize: 6 * units.Point, haloWidth: 0.4, stroke: defaultStrokeStyle, typography: defaultTypography}

type styleAttrs struct {
	color, halo              *attr[scene.Color]
	family                   *attr[*fonts.Family]
	size, minSize, haloWidth *lengthAttr
	lineHeight, tracking     *attr[float64]
	align, valign            *attr[string]
	bold, italic, uppercase  *boolAttr
	decor, keepInk           *boolAttr
	stroke                   *strokeStyleAttrs
	named                    *attr[*styleAttrs]
	typography               *typographyAttrs
	digest                   [32]byte
}

func (c *compiler) compileStyle(n *tomltree.Node) styleAttrs {
	return styleAttrs{
		color:      compileAttr(c, n.Get("color"), c.ParseColor),
		halo:       compileAttr(c, n.Get("halo"), c.ParseColor),
		family:     compileAttr(c, n.Get("font"), c.Fonts.FindFamily),
		size:       compileAttr(c, n.Get("font_size"), parseFontSize),
		minSize:    compileAttr(c, n.Get("min_font_size"), parseFontSize),
		haloWidth:  compileAttr(c, n.Get("halo_width"), parseExtent),
		lineHeight: compileAttr(c, n.Get("line_height"), newNumberParser(0.5, 5)),
		tracking:   compileAttr(c, n.Get("tracking"), newNumberParser(-0.3, 3)),
		align:      c.compileEnum(schema.Layer, n, "align"),
		valign:     c.compileEnum(schema.Layer, n, "valign"),
		bold:       c.compileBool(n.Get("bold")),
		italic:     c.compileBool(n.Get("italic")),
		uppercase:  c.compileBool(n.Get("uppercase")),
		decor:      c.compileBool(n.Get("decor")),
		keepInk:    c.compileBool(n.Get("keep_ink")),
		stroke:     c.compileStrokeStyle(n),
		named:      compileAttr(c, n.Get("style"), c.findNamedStyle),
		typography: c.compileTypography(n),
		digest:     hashNode(n, "layers", "row", "column", "grid", "ring"),
	}
}

func (a *styleAttrs) applyTo(p *faceRenderer, s components.Scope, st style) style {
	if named, ok := a.named.resolve(p, s); ok {
		st = p.applyNamedStyle(named, st)
	}
	if a.typography != nil {
		st.typography = a.typography.applyTo(p, s, st.typography)
	}
	st.color, st.halo = a.color.resolveOrDefault(p, s, st.color), a.halo.resolveOrDefault(p, s, st.halo)
	st.family = a.family.resolveOrDefault(p, s, st.family)
	st.size = p.resolveLength(a.size, s, st.size, st.size)
	st.minSize = p.resolveLength(a.minSize, s, st.size, st.minSize)
	st.haloWidth = p.resolveLength(a.haloWidth, s, st.size, st.haloWidth)
	st.lineHeight, st.tracking = a.lineHeight.resolveOrDefault(p, s, st.lineHeight), a.tracking.resolveOrDefault(p, s, st.tracking)
	st.align = a.align.resolveOrDefault(p, s, st.align)
	if valign := a.valign.resolveOrDefault(p, s, st.valign); valign != "justify" { // "justify" distributes a column's children and is not inherited
		st.valign = valign
	}
	st.bold, st.italic, st.isUppercase = a.bold.resolveOrDefault(p, s, st.bold), a.italic.resolveOrDefault(p, s, st.italic), a.uppercase.resolveOrDefault(p, s, st.isUppercase)
	st.isDecor, st.keepInk = a.decor.resolveOrDefault(p, s, st.isDecor), a.keepInk.resolveOrDefault(p, s, st.keepInk)
	if a.stroke != nil {
		st.stroke = a.stroke.applyTo(p, s, st.stroke)
	}
	return st
}

// withCenteredDefaults centres text whose alignment is unset, as in ring slots and grid cells.
func (st style) withCenteredDefaults() style {
	if st.align == "" {
		st.align = "center"
	}
	if st.valign == "" {
		st.valign = "middle"
	}
	return st
}

// getAlignFraction returns the fraction of free space that alignment puts before the content.
func getAlignFraction(alignment string, fallback float64) float64 {
	switch alignment {
	case "left", "top":
		return 0
	case "center", "middle":
		return 0.5
	case "right", "bottom":
		return 1
	}
	return fallback
}
