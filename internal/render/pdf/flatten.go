package pdf

import (
	"slices"

	"punchboard/internal/cache"
	"punchboard/internal/scene"
)

// A flattener removes transparency from pages. It is safe for concurrent use.
type flattener struct {
	symbols cache.Map[*scene.Symbol, bool] // whether it is opaque, given an opaque colour
	tiles   cache.Map[[32]byte, *rasterTile]
}

// A leaf is a node that is flattened either entirely or not at all.
type leaf struct {
	node     scene.Node
	toPage   scene.Matrix
	box      scene.Rect // in page coordinates
	isOpaque bool
	// needsFlattening is set if the leaf is translucent, or lies under a leaf that needs flattening. All other leaves can be drawn
	// last, as vectors.
	needsFlattening bool
	paintedBoxes    []scene.Rect // bounds the painted area; set only if needsFlattening
}

// flattenPage returns opaque nodes equivalent to page: the opaque leaves that need flattening, then raster tiles of the
// translucent areas, then all other leaves. Translucent text stays searchable as invisible text.
func (f *flattener) flattenPage(page scene.Page) []scene.Node {
	if f.isOpaque(scene.NewTransformGroup(scene.Identity, page.Nodes...)) {
		return page.Nodes
	}
	var leaves []leaf
	nodes := f.collectLeaves(page.Nodes, scene.Identity, page.Size.Rect(), &leaves)
	covered := &coverageGrid{page: page.Size}
	var translucent []leaf
	var rasterizedText []scene.Node
	for i := range slices.Backward(leaves) {
		l := &leaves[i]
		if l.needsFlattening = !l.isOpaque || covered.overlapsBox(l.box); l.needsFlattening {
			l.paintedBoxes = l.computePaintedBoxes()
			for _, box := range l.paintedBoxes {
				covered.markBox(box)
			}
		}
		if !l.isOpaque && !l.box.Empty() {
			translucent = append(translucent, *l)
		}
	}
	for _, l := range slices.Backward(translucent) {
		if text := scene.ExtractInvisibleText(l.node); len(text) > 0 {
			rasterizedText = append(rasterizedText, scene.NewTransformGroup(l.toPage, text...))
		}
	}
	return slices.Concat(
		rasterizedText,
		filterLeaves(nodes, leaves, func(l leaf) bool { return l.needsFlattening && l.isOpaque }),
		f.rasterizeTranslucentAreas(translucent, nodes, leaves, page.Size),
		filterLeaves(nodes, leaves, func(l leaf) bool { return !l.needsFlattening }))
}

// isLeaf is false for groups that only transform and clip.
func isLeaf(n scene.Node) bool {
	g, isGroup := n.(*scene.Group)
	return !isGroup || g.IsComposited()
}

// collectLeaves appends to leaves, and returns nodes with each translucent symbol inlined.
func (f *flattener) collectLeaves(nodes []scene.Node, toPage scene.Matrix, clip scene.Rect, leaves *[]leaf) []scene.Node {
	expanded := make([]scene.Node, len(nodes))
	for i, n := range nodes {
		if u, ok := n.(*scene.Use); ok && !f.isOpaque(u) {
			n = u.Inline()
		}
		if isLeaf(n) {
			*leaves = append(*leaves, leaf{node: n, toPage: toPage, box: toPage.MapRect(n.Bounds()).Intersect(clip), isOpaque: f.isOpaque(n)})
		} else {
			g := *n.(*scene.Group)
			inner, innerClip := g.Transform.Then(toPage), clip
			if g.Clip != nil {
				innerClip = clip.Intersect(inner.MapRect(g.Clip.Bounds()))
			}
			g.Children = f.collectLeaves(g.Children, inner, innerClip, leaves)
			n = &g
		}
		expanded[i] = n
	}
	return expanded
}

func (f *flattener) isOpaque(node scene.Node) bool {
	translucent := func(n scene.Node) bool { return !f.isOpaque(n) }
	isOpaque := true
	scene.VisitNodes([]scene.Node{node},
		func(n *scene.Shape) {
			isOpaque = isOpaquePaint(n.Fill) && (n.Stroke == nil || isOpaquePaint(n.Stroke.Paint))
		},
		func(n *scene.Text) { isOpaque = n.IsInvisible || isOpaquePaint(scene.NewSolidPaint(n.Color)) },
		func(n *scene.Image) {
			// A file that can't be read fails when it is drawn.
			isOpaque = isOpaqueFile(n.Bitmap)
		},
		func(n *scene.Group) { isOpaque = !isLeaf(n) && !slices.ContainsFunc(n.Children, translucent) },
		func(n *scene.Use) {
			isOpaque = (n.Color.A == 255 || computeColorDependency(n.Symbol.Children...) == colorIndependent) &&
				f.symbols.Get(n.Symbol, func() bool { return !slices.ContainsFunc(n.Symbol.Children, translucent) })
		})
	return isOpaque
}

func isOpaquePaint(p scene.Paint) bool {
	if p.Gradient != nil {
		return !slices.ContainsFunc(p.Gradient.Stops, func(s scene.Stop) bool { return s.Color.A != 255 })
	}
	return p.IsCurrentColor || p.IsNone() || p.Color.A == 255
}

// filterLeaves returns the result of collectLeaves with only the leaves that match keep.
func filterLeaves(nodes []scene.Node, leaves []leaf, keep func(leaf) bool) []scene.Node {
	var from func(nodes []scene.Node) []scene.Node
	from = func(nodes []scene.Node) (result []scene.Node) {
		for _, n := range nodes {
			if isLeaf(n) {
				if keep(leaves[0]) {
					result = append(result, n)
				}
				leaves = leaves[1:]
				continue
			}
			g := *n.(*scene.Group)
			if g.Children = from(g.Children); len(g.Children) > 0 {
				result = append(result, &g)
			}
		}
		return result
	}
	return from(nodes)
}

// computePaintedBoxes excludes the interior of an unfilled shape, so that text inside it is not rasterized.
func (l *leaf) computePaintedBoxes() []scene.Rect {
	s, isShape := l.node.(*scene.Shape)
	if !isShape || !s.Fill.IsNone() || s.Stroke == nil {
		return []scene.Rect{l.box}
	}
	const tolerance = 0.1
	scale := l.toPage.MaxScale()
	margin := (s.Path.Bounds().X-s.Bounds().X)*scale + tolerance
	var boxes []scene.Rect
	for _, line := range s.Path.Transform(l.toPage).Flatten(tolerance) {
		for i := range line[1:] {
			boxes = append(boxes, scene.NewRectFromPoints(line[i], line[i+1]).Inset(-margin).Intersect(l.box))
		}
	}
	return boxes
}
