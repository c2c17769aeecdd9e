package svgin

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

func isPattern(p paint) bool { return p.server != nil && p.server.name == "pattern" }

func isGradient(e *element) bool { return e.name == "linearGradient" || e.name == "radialGradient" }

// getServerSpace returns the bounding box that p's server is relative to, and the transform from its space to that of a shape with
// style s and bounding box box.
func (p paint) getServerSpace(s *style, box scene.Rect) (scene.Rect, scene.Matrix) {
	if p.context == nil {
		return box, scene.Identity
	}
	p.context.needsBox = true
	fromRoot, _ := s.toRoot.Inverse()
	return p.context.box, p.context.toRoot.Then(fromRoot)
}

// resolvePaint resolves a colour or gradient for a shape with bounding box box.
func (r *reader) resolvePaint(e *element, s *style, p paint, opacity float64, box scene.Rect) scene.Paint {
	switch {
	case p.server == nil:
	case isGradient(p.server):
		box, toShape := p.getServerSpace(s, box)
		gradient := r.mergeHrefChain(p.server)
		if (!box.Empty() || gradient.attrs["gradientUnits"] == "userSpaceOnUse") && len(selectChildren(gradient, "stop")) > 0 {
			result := r.buildGradient(gradient, s, opacity, box)
			if result.Gradient != nil && toShape != scene.Identity {
				result.Gradient.Transform = result.Gradient.Transform.Then(toShape)
			}
			return result
		}
	case strings.HasPrefix(p.server.name, "mesh"):
		r.reportUnsupported(e, "a mesh gradient", "use a linear or radial gradient, or "+pngHint)
	default:
		r.reportUnsupported(e, "a <"+p.server.name+"> as paint", "use a colour, a gradient or a pattern, or "+pngHint)
	}
	if p.isCurrentColor {
		p.color = r.resolveCurrentColor(s)
	}
	p.color = p.color.MultiplyAlpha(opacity)
	r.colorUsage.recordColor(p.color)
	return scene.NewSolidPaint(p.color)
}

// mergeHrefChain returns a copy of server with the attributes and children inherited through href.
func (r *reader) mergeHrefChain(server *element) *element {
	result := *server
	result.attrs = map[string]string{}
	result.children = nil
	for chain := []*element{}; server != nil && !slices.Contains(chain, server); server = r.findElement(server, server.attrs["href"]) {
		if server.name != result.name && (!isGradient(server) || !isGradient(&result)) {
			break
		}
		if chain = append(chain, server); len(chain) > limits.MaxNestingDepth {
			r.setFatalError(newDepthLimitError(server))
		}
		if !r.consumeBudget(server, 0, 10*stepCost+server.drawCost+len(server.children)) {
			break
		}
		previous := result.attrs
		result.attrs = maps.Clone(server.attrs)
		if server.name != result.name { // the two kinds of gradient share no geometry
			maps.DeleteFunc(result.attrs, func(name, _ string) bool { return len(name) <= len("x1") })
		}
		maps.Copy(result.attrs, previous)
		if result.children == nil && slices.ContainsFunc(server.children, func(child *element) bool { return child.name != "metadata" }) {
			result.children = server.children
		}
	}
	return &result
}

func (r *reader) readStops(e *element, s *style, opacity float64) []scene.Stop {
	var stops []scene.Stop
	offset := 0.0
	for _, stop := range e.children {
		if stop.name != "stop" || !r.consumeBudget(stop, 0, 5*stepCost+stop.drawCost) {
			continue
		}
		value := stop.attrs["stop-color"]
		c, ok := readColor(value)
		if strings.EqualFold(value, "currentColor") {
			c = r.resolveCurrentColor(r.computeDocumentStyle(stop, s))
		} else if !ok {
			if c = scene.Black; value != "" {
				r.warnInvalidValue(stop, "stop-color", value)
			}
		}
		offset, c = max(offset, r.readFractionAttribute(stop, "offset", 0)), c.MultiplyAlpha(opacity*r.readFractionAttribute(stop, "stop-opacity", 1))
		r.colorUsage.recordColor(c)
		stops = append(stops, scene.Stop{Offset: offset, Color: c})
	}
	return stops
}

func (r *reader) buildGradient(e *element, s *style, opacity float64, box scene.Rect) scene.Paint {
	g := &scene.Gradient{IsRadial: e.name == "radialGradient", Stops: r.readStops(e, s, opacity), Transform: r.readTransformAboutOrigin(e, "gradientTransform", s)}
	if len(g.Stops) == 0 {
		return scene.Paint{}
	}
	g.Spread = scene.Spread(max(0, slices.Index([]string{"pad", "repeat", "reflect"}, e.attrs["spreadMethod"])))
	percentBase := s.viewport
	if e.attrs["gradientUnits"] != "userSpaceOnUse" {
		percentBase, g.Transform = scene.UnitRect.Size(), g.Transform.Then(scene.StretchRect(scene.UnitRect, box))
	}
	point := func(x, y, fallbackX, fallbackY string) scene.Point {
		return scene.Point{X: r.readLengthAttribute(e, x, fallbackX, percentBase.W, s), Y: r.readLengthAttribute(e, y, fallbackY, percentBase.H, s)}
	}
	if g.IsRadial {
		g.To, g.Radius = point("cx", "cy", "50%", "50%"), r.readLengthAttribute(e, "r", "50%", computeNormalizedDiagonal(percentBase), s)
		g.From = point("fx", "fy", cmp.Or(e.attrs["cx"], "50%"), cmp.Or(e.attrs["cy"], "50%"))
		r.normalizeFocus(e, g, r.readLengthAttribute(e, "fr", "", computeNormalizedDiagonal(percentBase), s))
	} else {
		g.From, g.To = point("x1", "y1", "", ""), point("x2", "y2", "100%", "")
	}
	first, last := g.Stops[0], g.Stops[len(g.Stops)-1]
	hasMultipleColors := slices.ContainsFunc(g.Stops, func(stop scene.Stop) bool { return stop.Color != last.Color })
	if !hasMultipleColors || !isValidTransform(g.Transform) || g.IsRadial && g.Radius <= 0 || !g.IsRadial && g.From == g.To {
		return scene.NewSolidPaint(last.Color)
	}
	exposeFirstStop(g, box)
	if first.Offset > 0 {
		g.Stops = slices.Insert(g.Stops, 0, scene.Stop{Color: first.Color})
	}
	if last.Offset < 1 {
		g.Stops = append(g.Stops, scene.Stop{Offset: 1, Color: last.Color})
	}
	return scene.Paint{Gradient: g}
}

// exposeFirstStop moves the later stops at offset 0 slightly, if box extends before the start of a linear gradient. Writers would
// otherwise pad with the last of them.
func exposeFirstStop(g *scene.Gradient, box scene.Rect) {
	const epsilon = 1e-4
	fromShape, _ := g.Transform.Inverse()
	axis, corners := g.To.Sub(g.From), box.Corners()
	isBeforeStart := func(p scene.Point) bool { return fromShape.Apply(p).Sub(g.From).Dot(axis) < -0.01*axis.Dot(axis) }
	if g.IsRadial || g.Spread != scene.Pad || g.Stops[1].Offset > 0 || g.Stops[1].Color == g.Stops[0].Color || !slices.ContainsFunc(corners[:], isBeforeStart) {
		return
	}
	for i := 1; i < len(g.Stops); i++ {
		g.Stops[i].Offset = max(g.Stops[i].Offset, epsilon)
	}
}

// normalizeFocus clamps the focal point to the circle, and converts focalRadius to stop offsets.
func (r *reader) normalizeFocus(e *element, g *scene.Gradient, focalRadius float64) {
	const maxFocusRatio = 0.999
	offset := g.From.Sub(g.To)
	if offset.Length() > maxFocusRatio*g.Radius {
		g.From = g.To.Add(offset.Unit().Mul(maxFocusRatio * g.Radius))
	}
	if focalRadius <= 0 {
		return
	}
	if offset != (scene.Point{}) || g.Spread != scene.Pad || focalRadius >= g.Radius {
		r.reportUnsupported(e, "a gradient with a focal radius", "remove its fr, or "+pngHint)
		return
	}
	for i, stop := range g.Stops {
		g.Stops[i].Offset = 1 - (1-stop.Offset)*(1-focalRadius/g.Radius)
	}
}

// drawPatternTiles tiles area with the pattern of p, for a shape with bounding box box.
func (r *reader) drawPatternTiles(referrer *element, s *style, p paint, box, area scene.Rect) []scene.Node {
	server := p.server
	box, toShape := p.getServerSpace(s, box)
	if !r.enterReference(referrer, server) {
		return nil
	}
	defer r.leaveReference(server)
	e := r.mergeHrefChain(server)
	tile := r.readRegion(e, "", "", s.viewport, s)
	if e.attrs["patternUnits"] != "userSpaceOnUse" {
		tile = scene.StretchRect(scene.UnitRect, box).MapRect(r.readRegion(e, "", "", scene.UnitRect.Size(), s))
	}
	toUser := scene.Translate(tile.X, tile.Y).Then(r.readTransformAboutOrigin(e, "patternTransform", s)).Then(toShape)
	if tile.Empty() || !isValidTransform(toUser) || len(e.children) == 0 {
		return nil
	}
	viewportRect := tile.Size().Rect()
	toTile, _ := r.computeViewTransform(e, viewportRect)
	if e.attrs["viewBox"] == "" && e.attrs["patternContentUnits"] == "objectBoundingBox" {
		toTile = scene.Scale(box.W, box.H)
	}
	elements, segments, work := r.elementCount, r.segmentCount, r.totalCost
	inner := r.computeDocumentStyle(e.children[0].parent, s).withTransform(toTile.Then(toUser))
	inner.page.visible = scene.Rect{} // any part of the tile can repeat onto the page
	content := r.drawChildren(e, inner).applyTransform(toTile)
	if len(content.nodes) == 0 {
		return nil
	}
	fromUser, _ := toUser.Inverse()
	const epsilon = 1e-6
	span := fromUser.Then(scene.Scale(1/tile.W, 1/tile.H)).MapRect(area).Inset(epsilon)
	left, top := math.Floor(span.X), math.Floor(span.Y)
	columns, rows := max(1, math.Ceil(span.Right())-left), max(1, math.Ceil(span.Bottom())-top)
	count := limits.MaxSVGElements + 1
	if columns*rows < float64(count) {
		count = int(columns * rows)
	}
	if !r.consumeBudget(referrer, (count-1)*max(1, r.elementCount-elements), (count-1)*(r.totalCost-work)) || !r.consumeSegments(referrer, (count-1)*(r.segmentCount-segments)) {
		return nil
	}
	symbol, nodes := scene.NewSymbol(clipToRect(viewportRect, r.isolateBlending(content.nodes))...), make([]scene.Node, count)
	for i := range nodes {
		column, row := left+float64(i%int(columns)), top+float64(i/int(columns))
		nodes[i] = &scene.Use{Symbol: symbol, Transform: scene.Translate(column*tile.W, row*tile.H).Then(toUser)}
	}
	return nodes
}
