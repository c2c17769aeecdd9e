package svgin

import (
	"math"
	"slices"
	"strings"

	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/render/effect"
	"punchboard/internal/render/filter"
	"punchboard/internal/scene"
)

// A page describes the root viewport of a document, to which filter resolutions and limits are relative.
type page struct {
	side    float64    // its longer side; 0 if unknown
	visible scene.Rect // the area in which content can affect the result; empty if unknown
}

const (
	maxPagePixels  = 12_000 // along page.side: a metre at 300 DPI
	costPagePixels = 1_000  // along page.side, for estimating cost
	filterHint     = "remove or reduce the effect, or " + pngHint
)

// unboundedRegion is the filter region of CSS filter functions.
var unboundedRegion = scene.Rect{X: -1e9, Y: -1e9, W: 2e9, H: 2e9}

// A graphBuilder converts the filter property of one element to a filter.Graph. Index 0 is the element's content.
type graphBuilder struct {
	*reader
	target         *element
	style          *style
	box            scene.Rect
	graph          filter.Graph
	result         int             // index of the latest result
	region         scene.Rect      // of the current filter
	blend          scene.BlendMode // with the backdrop
	primitiveCount int
}

// applyFilter replaces content by its filtered image. It also returns the mode of a final feBlend with BackgroundImage.
func (r *reader) applyFilter(e *element, s *style, content drawResult) (drawResult, scene.BlendMode) {
	if !hasFilter(e) {
		return content, scene.BlendNormal
	}
	b := &graphBuilder{reader: r, target: e, style: s, box: content.box, region: unboundedRegion}
	b.addPrimitive(filter.Drawing{Nodes: content.nodes}, false)
	functions, ok := splitFunctions(e.attrs["filter"])
	for _, function := range functions {
		ok = ok && (r.fatalError != nil || b.addFunction(function))
	}
	switch {
	case !ok:
		r.warnInvalidValue(e, "filter", e.attrs["filter"])
		return content, scene.BlendNormal
	case b.result > 0 && r.fatalError == nil:
		content.nodes = b.buildNodes(content.nodes)
		r.filterDepth++
	}
	return content, b.blend
}

// hasFilter is false for none, and for values such as "0" that some exporters write in its place.
func hasFilter(e *element) bool { return strings.Contains(e.attrs["filter"], "(") }

func (b *graphBuilder) addPrimitive(operation filter.Operation, isLinear bool, inputs ...int) int {
	b.result = len(b.graph)
	b.graph = append(b.graph, filter.Primitive{Operation: operation, Inputs: inputs, Subregion: b.region, IsLinear: isLinear})
	b.consumeBudget(b.target, 1, 0)
	return b.result
}

func (b *graphBuilder) checkLimit(value float64, limit int, format string) bool {
	if !(value <= float64(limit)) {
		b.setFatalError(diag.Errorf(diag.CodeLimitExceeded, b.target, format, limit).WithHint(filterHint))
	}
	return b.fatalError == nil
}

// checkRadius returns radius, after checking it against the limit.
func (b *graphBuilder) checkRadius(radius scene.Point) scene.Point {
	if m, side := b.style.toRoot, b.style.page.side; side > 0 {
		length := max(math.Abs(radius.X)*math.Hypot(m.A, m.B), math.Abs(radius.Y)*math.Hypot(m.C, m.D))
		b.checkLimit(length/side, limits.MaxSVGFilterRadius, "this filter's radius is past the limit of %d times the size of the SVG")
	}
	return radius
}

// buildNodes returns the image of the graph, with the text of source kept searchable.
func (b *graphBuilder) buildNodes(source []scene.Node) []scene.Node {
	graph := b.graph[:b.result+1]
	last := &graph[b.result]
	// Content that is only drawn over an effect, such as its shadow, stays vector. Nested content does not, because each level
	// would double the work.
	_, isMerge := last.Operation.(filter.Merge)
	if top := len(last.Inputs) - 1; isMerge && top >= 0 && last.Inputs[top] == 0 && b.filterDepth == 0 && len(source) > 0 && (!last.IsLinear || isOpaque(source)) {
		last.Inputs = last.Inputs[:top]
		return append(b.buildImage(graph), clipToRect(last.Subregion, b.isolateBlending(source))...)
	}
	nodes := b.buildImage(graph)
	if len(nodes) > 0 {
		scene.WalkLeaves(source, scene.Identity, func(*scene.Shape, scene.Matrix) {}, func(text *scene.Text, m scene.Matrix) {
			invisible := *text
			invisible.IsInvisible = true
			nodes = append(nodes, scene.NewTransformGroup(m, &invisible))
		}, func(*scene.Image, scene.Matrix) {})
	}
	return nodes
}

// isOpaque reports whether nodes have only opaque paints, which composite alike in sRGB and linear RGB.
func isOpaque(nodes []scene.Node) bool {
	isOpaquePaint := func(p scene.Paint) bool {
		if p.Gradient != nil {
			return !slices.ContainsFunc(p.Gradient.Stops, func(stop scene.Stop) bool { return stop.Color.A < 255 })
		}
		return p.Color.A == 0 || p.Color.A == 255
	}
	result := true
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			result = result && isOpaquePaint(n.Fill) && (n.Stroke == nil || isOpaquePaint(n.Stroke.Paint))
		},
		func(n *scene.Text) { result = result && n.Color.A == 255 },
		func(*scene.Image) { result = false },
		func(n *scene.Group) { result = result && !n.IsComposited() && isOpaque(n.Children) },
		func(n *scene.Use) { result = result && isOpaque(n.Symbol.Children) })
	return result
}

func (b *graphBuilder) buildImage(graph filter.Graph) []scene.Node {
	area, m, side := graph.Bounds(), b.style.toRoot, b.style.page.side
	if fromRoot, ok := m.Inverse(); ok && !b.style.page.visible.Empty() {
		area = area.Intersect(fromRoot.MapRect(b.style.page.visible))
	}
	if area.Empty() {
		return nil
	}
	size := scene.Size{W: area.W * math.Hypot(m.A, m.B), H: area.H * math.Hypot(m.C, m.D)}
	if side == 0 {
		side = max(size.W, size.H)
	}
	countPixels := func(pagePixels float64) (width, height int) {
		return effect.CountPixels(size.W, pagePixels/side), effect.CountPixels(size.H, pagePixels/side)
	}
	width, height := countPixels(costPagePixels)
	b.filterCost += graph.EstimateCost(area, width, height) / (costPagePixels * costPagePixels)
	if !b.checkLimit(float64(b.filterDepth+1), limits.MaxSVGFilterDepth, "this SVG's filters are nested deeper than the limit of %d") ||
		!b.checkLimit(float64(width)*float64(height)/(costPagePixels*costPagePixels), limits.MaxSVGFilterArea, "this filter's region is past the limit of %d times the area of the SVG") ||
		!b.checkLimit(b.filterCost, limits.MaxSVGFilterCost, "this SVG's filters together process more than the limit of %d times its area") {
		return nil
	}
	width, height = countPixels(maxPagePixels)
	bitmap := filter.NewBitmap(graph, area, width, height)
	return []scene.Node{&scene.Image{Bitmap: b.filterBitmaps.Get(bitmap.Digest(), func() *filter.Bitmap { return bitmap }), Rect: area}}
}

// addDropShadow adds the primitives of feDropShadow.
func (b *graphBuilder) addDropShadow(input int, offset, deviation scene.Point, color scene.Color, isLinear bool) int {
	b.colorUsage.recordColor(color)
	var fill filter.ColorMatrix
	fill.Values[4], fill.Values[9], fill.Values[14], fill.Values[18] = float64(color.R)/255, float64(color.G)/255, float64(color.B)/255, float64(color.A)/255
	// The shadow has one colour, so its own steps can work in sRGB.
	shadow := b.addPrimitive(fill, false, input)
	shadow = b.addPrimitive(filter.Blur{Deviation: b.checkRadius(deviation)}, false, shadow)
	shadow = b.addPrimitive(filter.Offset{Delta: offset}, false, shadow)
	return b.addPrimitive(filter.Merge{}, isLinear, shadow, input)
}
