package svgin

import (
	"slices"
	"strings"

	"punchboard/fonts"
	"punchboard/internal/scene"
	"punchboard/layout/asset/csscolor"
)

// A paint is an unresolved fill or stroke value. The zero value is none.
type paint struct {
	server         *element // a gradient or pattern
	isCurrentColor bool
	color          scene.Color
	context        *paintContext // set for context-fill and context-stroke, whose server is in the context element's space
}

// A paintContext is the element that a marker or a <use> takes context-fill and context-stroke from.
type paintContext struct {
	*style
	box      scene.Rect
	needsBox bool // a paint server was drawn with box
}

// A style holds an element's computed inherited properties.
type style struct {
	viewport      scene.Size
	toRoot        scene.Matrix
	isClipPath    bool // only geometry is drawn
	context       *paintContext
	page          page
	filtersInSRGB bool

	color                      scene.Color
	hasExplicitColor           bool // if false, currentColor comes from the caller
	fill, stroke               paint
	fillOpacity, strokeOpacity float64
	evenOdd, clipEvenOdd       bool
	strokeStyle                scene.Stroke
	paintOrder                 string
	markers                    [3]*element
	hidden                     bool

	textStyle
}

func newInitialStyle(viewport scene.Size) *style {
	return &style{
		viewport: viewport, toRoot: scene.Identity, fill: paint{color: scene.Black}, fillOpacity: 1, strokeOpacity: 1,
		strokeStyle: scene.Stroke{Width: 1}, textStyle: textStyle{fontSize: 16, fontVariant: fonts.Variant{Weight: normalWeight}},
	}
}

// inheritedProperties is in evaluation order: font-size precedes all lengths that may use em.
var inheritedProperties = append([]string{
	"font-size", "color", "fill", "stroke", "fill-opacity", "stroke-opacity", "fill-rule", "clip-rule", "visibility", "paint-order",
	"stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-dasharray", "stroke-dashoffset",
	"marker-start", "marker-mid", "marker-end", "color-interpolation-filters",
}, textProperties...)

func (r *reader) computeStyle(e *element, parent *style) *style {
	s := *parent
	for _, name := range inheritedProperties {
		value := e.attrs[name]
		if value != "" && value != "inherit" && value != "unset" && !r.setProperty(&s, e, name, value) {
			r.warnInvalidValue(e, name, value)
		}
	}
	return &s
}

// computeDocumentStyle returns the style that a referenced element inherits from its document ancestors.
func (r *reader) computeDocumentStyle(e *element, referrer *style) *style {
	if e == nil {
		s := newInitialStyle(referrer.viewport)
		s.toRoot, s.page = referrer.toRoot, referrer.page
		return s
	}
	r.consumeBudget(e, 0, 10*stepCost+e.drawCost)
	return r.computeStyle(e, r.computeDocumentStyle(e.parent, referrer))
}

func (r *reader) setProperty(s *style, e *element, name, value string) bool {
	switch name {
	case "color":
		c, ok := readColor(value)
		if ok {
			s.color, s.hasExplicitColor = c, true
		}
		return ok || strings.EqualFold(value, "currentColor")
	case "fill":
		return r.setPaint(&s.fill, s, e, value)
	case "stroke":
		return r.setPaint(&s.stroke, s, e, value)
	case "fill-opacity":
		s.fillOpacity = r.readFractionAttribute(e, name, s.fillOpacity)
	case "stroke-opacity":
		s.strokeOpacity = r.readFractionAttribute(e, name, s.strokeOpacity)
	case "fill-rule":
		s.evenOdd = value == "evenodd"
	case "clip-rule":
		s.clipEvenOdd = value == "evenodd"
	case "visibility":
		s.hidden = value == "hidden" || value == "collapse"
	case "paint-order":
		parts := strings.Fields(value)
		for i, part := range parts {
			if !slices.Contains([]string{"fill", "stroke", "markers", "normal"}, part) || slices.Contains(parts[:i], part) {
				return false
			}
		}
		s.paintOrder = strings.Join(parts, " ")
	case "color-interpolation-filters":
		s.filtersInSRGB = !strings.EqualFold(value, "linearRGB")
	case "marker-start", "marker-mid", "marker-end":
		s.markers[slices.Index(markerProperties, name)] = r.resolveReference(e, name, "marker")
	default:
		if name == "stroke-linejoin" && value == "miter-clip" {
			return false
		}
		if strings.HasPrefix(name, "stroke-") {
			return s.setStrokeProperty(name, value)
		}
		return s.setTextProperty(name, value)
	}
	return true
}

var markerProperties = []string{"marker-start", "marker-mid", "marker-end"}

func (s *style) setLength(field *float64, value string, percentBase float64) bool {
	length, ok := readLength(value, percentBase, s.fontSize)
	if ok {
		*field = max(-maxMagnitude, min(length, maxMagnitude))
	}
	return ok
}

func (s *style) setStrokeProperty(name, value string) bool {
	switch percentBase := computeNormalizedDiagonal(s.viewport); name {
	case "stroke-width":
		return s.setLength(&s.strokeStyle.Width, value, percentBase)
	case "stroke-dashoffset":
		return s.setLength(&s.strokeStyle.DashOffset, value, percentBase)
	case "stroke-miterlimit":
		ok := s.setLength(&s.strokeStyle.MiterLimit, value, 0)
		s.strokeStyle.MiterLimit = max(s.strokeStyle.MiterLimit, 1)
		return ok
	case "stroke-linecap":
		s.strokeStyle.Cap = scene.Cap(max(0, slices.Index([]string{"butt", "round", "square"}, value)))
	case "stroke-linejoin":
		s.strokeStyle.Join = scene.Join(max(0, slices.Index([]string{"miter", "round", "bevel"}, value)))
	case "stroke-dasharray":
		dashes, ok := readLengths(value, percentBase, s.fontSize)
		if s.strokeStyle.Dashes = nil; len(dashes) > 0 && slices.Min(dashes) >= 0 && slices.Max(dashes) > 0 {
			s.strokeStyle.Dashes = slices.Repeat(dashes, 1+len(dashes)%2)
		}
		return ok || value == "none"
	}
	return true
}

// readColor skips the CMYK values that Inkscape and Scribus put after a colour.
func readColor(value string) (scene.Color, bool) {
	value, _, _ = strings.Cut(value, " icc-color(")
	value, _, _ = strings.Cut(value, " device-cmyk(")
	return csscolor.Parse(value)
}

func (r *reader) setPaint(p *paint, s *style, e *element, value string) bool {
	if reference, fallback, ok := cutURL(value); ok {
		server := r.findElement(e, reference)
		if server == nil && fallback == "" {
			r.warnDanglingReference(e, reference)
		}
		if *p = (paint{}); fallback != "" && !strings.HasPrefix(fallback, "url(") {
			r.setPaint(p, s, e, fallback)
		}
		p.server = server
		return true
	}
	switch keyword := strings.ToLower(value); {
	case keyword == "none":
		*p = paint{}
	case keyword == "currentcolor":
		*p = paint{isCurrentColor: true}
	case keyword == "context-fill" && s.context != nil:
		*p = s.context.adoptPaint(s.context.fill)
	case keyword == "context-stroke" && s.context != nil:
		*p = s.context.adoptPaint(s.context.stroke)
	case strings.HasPrefix(keyword, "context-"):
		*p = paint{}
	default:
		c, ok := readColor(value)
		if ok {
			*p = paint{color: c}
		}
		return ok
	}
	return true
}

func (c *paintContext) adoptPaint(p paint) paint {
	if p.server != nil && p.context == nil {
		p.context = c
	}
	return p
}

// resolveColor parses a colour or currentColor.
func (r *reader) resolveColor(value string, s *style) (scene.Color, bool) {
	if strings.EqualFold(value, "currentColor") {
		return r.resolveCurrentColor(s), true
	}
	return readColor(value)
}

func (r *reader) resolveCurrentColor(s *style) scene.Color {
	if s.hasExplicitColor {
		return s.color
	}
	r.usesCurrentColor = true
	return r.currentColor
}
