package svgin

import (
	"cmp"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/render/filter"
	"punchboard/internal/scene"
)

// A filterReader adds the primitives of one <filter> to a graph.
type filterReader struct {
	*graphBuilder
	filterRegion   scene.Rect
	hasBoxUnits    bool           // primitiveUnits is objectBoundingBox
	source         int            // index of SourceGraphic
	previous       int            // index of the previous primitive's result, or -1
	results        map[string]int // by result attribute
	standardInputs map[string]int // by keyword

	// The current primitive.
	element        *element
	primitiveStyle *style
}

var primitiveNames = []string{
	"feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDropShadow",
	"feFlood", "feGaussianBlur", "feImage", "feMerge", "feMorphology", "feOffset", "feSpecularLighting", "feTile", "feTurbulence",
}

func selectChildren(e *element, names ...string) []*element {
	return slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool { return !slices.Contains(names, child.name) })
}

// hasVisibleEffect is false for the zero-radius blur that Inkscape emits.
func hasVisibleEffect(primitive *element) bool {
	radius, ok := readLength(primitive.attrs["stdDeviation"], 0, 0)
	return primitive.name != "feGaussianBlur" || !ok || radius > 0
}

// cutBackdropBlend removes a final feBlend with BackgroundImage, which is how Inkscape before 1.0 stores a blend mode.
func cutBackdropBlend(primitives []*element) ([]*element, scene.BlendMode) {
	count := len(primitives) - 1
	last := primitives[count]
	input := last.attrs["in"]
	readsPrevious := input == "" || count == 0 && input == "SourceGraphic" || count > 0 && input == primitives[count-1].attrs["result"]
	if last.name != "feBlend" || last.attrs["in2"] != "BackgroundImage" || !readsPrevious {
		return primitives, scene.BlendNormal
	}
	mode, _ := scene.ParseBlendMode(last.attrs["mode"])
	return primitives[:count], mode
}

func (b *graphBuilder) addFilterElement(definition *element) {
	if !b.enterReference(b.target, definition) {
		return
	}
	defer b.leaveReference(definition)
	e := b.mergeHrefChain(definition)
	primitives := selectChildren(e, primitiveNames...)
	if len(primitives) > 0 {
		if primitives, b.blend = cutBackdropBlend(primitives); !slices.ContainsFunc(primitives, hasVisibleEffect) {
			return
		}
	}
	f := &filterReader{graphBuilder: b, hasBoxUnits: e.attrs["primitiveUnits"] == "objectBoundingBox", source: b.result, previous: -1, results: map[string]int{}, standardInputs: map[string]int{}}
	f.filterRegion = b.readEffectRegion(e, "filterUnits", b.box, b.style)
	if len(primitives) == 0 || f.filterRegion.Empty() || f.hasBoxUnits && b.box.Empty() {
		b.addPrimitive(filter.Flood{}, false)
		return
	}
	b.graph[f.source].Subregion = b.graph[f.source].Subregion.Intersect(f.filterRegion)
	filterStyle := b.computeDocumentStyle(primitives[0].parent, b.style)
	for _, primitive := range primitives {
		if !b.countPrimitive() || !b.consumeBudget(primitive, len(primitive.children), primitive.drawCost) {
			return
		}
		f.element, f.primitiveStyle = primitive, b.computeStyle(primitive, filterStyle)
		f.previous = f.addElement()
		f.results[primitive.attrs["result"]] = f.previous
	}
}

// addElement adds the current primitive, and returns the index of its result.
func (f *filterReader) addElement() int {
	var names []string
	switch e := f.element; e.name {
	case "feFlood", "feImage", "feTurbulence":
	case "feMerge":
		for _, node := range selectChildren(e, "feMergeNode") {
			if f.countPrimitive() {
				names = append(names, node.attrs["in"])
			}
		}
	case "feBlend", "feComposite", "feDisplacementMap":
		names = []string{e.attrs["in"], e.attrs["in2"]}
	default:
		names = []string{e.attrs["in"]}
	}
	f.region = f.filterRegion
	inputs := make([]int, len(names))
	var defaultSubregion scene.Rect
	for i, name := range names {
		var subregion scene.Rect
		inputs[i], subregion = f.resolveInput(name)
		defaultSubregion = defaultSubregion.Union(subregion)
	}
	if len(inputs) == 0 || f.element.name == "feTile" {
		defaultSubregion = f.filterRegion
	}
	subregion, isLinear := f.readSubregion(defaultSubregion), !f.primitiveStyle.filtersInSRGB
	var index int
	if f.element.name == "feDropShadow" {
		f.region = unboundedRegion
		offset := f.scaleToUserSpace(scene.Point{X: f.readNumber("dx", 2), Y: f.readNumber("dy", 2)})
		index = f.addDropShadow(inputs[0], offset, f.readRadius("stdDeviation", 2), f.readFloodColor(), isLinear)
	} else {
		index = f.addPrimitive(f.buildOperation(inputs, subregion), isLinear, inputs...)
	}
	f.graph[index].Subregion = subregion.Intersect(f.filterRegion)
	return index
}

// resolveInput returns the index and the subregion of the input called name. An unknown name is the previous result.
func (f *filterReader) resolveInput(name string) (int, scene.Rect) {
	switch name {
	case "SourceGraphic":
		return f.source, f.filterRegion
	case "SourceAlpha", "BackgroundImage", "BackgroundAlpha", "FillPaint", "StrokePaint":
		if _, exists := f.standardInputs[name]; !exists {
			f.standardInputs[name] = f.addStandardInput(name)
		}
		return f.standardInputs[name], f.filterRegion
	}
	index, exists := f.results[name]
	if !exists || name == "" {
		index = f.previous
	}
	if index < 0 {
		return f.source, f.filterRegion
	}
	return index, f.graph[index].Subregion
}

func (f *filterReader) addStandardInput(name string) int {
	if name == "SourceAlpha" {
		return f.addPrimitive(filter.NewLevelsMatrix(0, 0, 1), false, f.source)
	}
	f.reportOnce(f.element, diag.Warnf(diag.CodeSVGUnsupported, f.element, "this filter reads %s, which programs draw differently", name).
		WithHint("check how the image looks, or "+pngHint))
	if strings.HasPrefix(name, "Background") {
		return f.addPrimitive(filter.Flood{}, false)
	}
	s := *f.style
	if name == "StrokePaint" {
		s.fill, s.fillOpacity = s.stroke, s.strokeOpacity
	}
	nodes := f.drawFill(f.target, &s, &outline{path: f.filterRegion.Path(), box: cmp.Or(f.box, f.filterRegion), paintedArea: f.filterRegion})
	return f.addPrimitive(filter.Drawing{Nodes: nodes}, false)
}

func (f *filterReader) readSubregion(fallback scene.Rect) scene.Rect {
	specified := f.readRegion(f.element, "", "", f.style.viewport, f.style)
	if f.hasBoxUnits {
		specified = scene.StretchRect(scene.UnitRect, f.box).MapRect(f.readRegion(f.element, "", "", scene.UnitRect.Size(), f.style))
	}
	choose := func(name string, specified, fallback float64) float64 {
		if f.element.attrs[name] == "" {
			return fallback
		}
		return specified
	}
	return scene.Rect{
		X: choose("x", specified.X, fallback.X), Y: choose("y", specified.Y, fallback.Y),
		W: choose("width", specified.W, fallback.W), H: choose("height", specified.H, fallback.H),
	}
}

// scaleToUserSpace converts a vector from primitiveUnits.
func (f *filterReader) scaleToUserSpace(v scene.Point) scene.Point {
	if f.hasBoxUnits {
		return scene.Point{X: v.X * f.box.W, Y: v.Y * f.box.H}
	}
	return v
}

func (f *filterReader) readNumber(name string, fallback float64) float64 {
	return f.readNumberAttribute(f.element, name, fallback)
}

// readPair reads one number for both axes, or one for each.
func (f *filterReader) readPair(name string, fallback float64) scene.Point {
	values := f.readNumberList(f.element, name)
	if len(values) > 2 {
		f.warnInvalidAttribute(name)
	}
	if len(values) == 0 || len(values) > 2 {
		values = []float64{fallback}
	}
	return scene.Point{X: values[0], Y: values[len(values)-1]}
}

// readRadius reads a pair of lengths. A negative one disables the primitive.
func (f *filterReader) readRadius(name string, fallback float64) scene.Point {
	radius := f.readPair(name, fallback)
	if radius.X < 0 || radius.Y < 0 {
		f.warnInvalidAttribute(name)
		return scene.Point{}
	}
	return f.checkRadius(f.scaleToUserSpace(radius))
}

func (f *filterReader) warnInvalidAttribute(name string) {
	f.warnInvalidValue(f.element, name, f.element.attrs[name])
}

func (f *filterReader) readColor(name, fallback string) scene.Color {
	color, ok := f.resolveColor(cmp.Or(f.element.attrs[name], fallback), f.primitiveStyle)
	if !ok {
		f.warnInvalidAttribute(name)
		color, _ = readColor(fallback)
	}
	return color
}

func (f *filterReader) readFloodColor() scene.Color {
	return f.readColor("flood-color", "black").MultiplyAlpha(f.readFractionAttribute(f.element, "flood-opacity", 1))
}
