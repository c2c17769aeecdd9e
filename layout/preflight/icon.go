package preflight

import (
	"iter"
	"slices"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/geom"
	"punchboard/internal/scene"
)

// An icon is a large shape, so it is visible if it differs from its background in either luminance or hue.
const (
	minIconContrast      = 1.25
	minChannelDifference = 48
	iconGridSize         = 7
	iconThumbnailSize    = 64
	maxCachedIcons       = 1000
)

type iconKey struct {
	symbol *scene.Symbol
	color  scene.Color
	bitmap scene.Bitmap
}

// iconSamples holds the painted points and the colours of an icon.
type iconSamples struct {
	nodes        []scene.Node
	colors       []scene.Color // alpha is forced to 255, because translucency is intentional
	points       []scene.Point // painted positions found so far, with the icon's bounds as the unit square
	sampledCount int           // of the grid's points
}

// iteratePoints yields the painted points. It samples on demand, because most checks end at the first.
func (s *iconSamples) iteratePoints(sampler *geom.Sampler) iter.Seq[scene.Point] {
	return func(yield func(scene.Point) bool) {
		for i := 0; ; i++ {
			for ; i == len(s.points) && s.sampledCount < iconGridSize*iconGridSize; s.sampledCount++ {
				point, minStrokeWidth := getGridPoint(scene.UnitRect, iconGridSize, s.sampledCount), sampler.MinStrokeWidth
				sampler.MinStrokeWidth = 0
				// A scale of 0 selects the smallest thumbnail, so that the cached result is the same at any size.
				if color, _ := sampler.SampleColor(s.nodes, scene.StretchRect(scene.UnitRect, s.nodes[0].Bounds()).Apply(point), 0); color.A > 0 {
					s.points = append(s.points, point)
				}
				sampler.MinStrokeWidth = minStrokeWidth
			}
			if i == len(s.points) || !yield(s.points[i]) {
				return
			}
		}
	}
}

// checkIcon checks node, which is the record's icon or one inside its text.
func (c *Checker) checkIcon(record *Record, node scene.Node) {
	samples, bounds := c.analyzeIcon(node), node.Bounds()
	subject := "icon"
	if record.IsCurvedText {
		subject = "text"
	}
	toPiece := scene.StretchRect(scene.UnitRect, bounds).Then(record.Transform)
	c.sampler.MinStrokeWidth = min(bounds.W, bounds.H) / 4
	points, occludedCount := samples.iteratePoints(&c.sampler), 0
	if slices.ContainsFunc(c.above, func(i int) bool { return c.records[i].Kind != Text && c.records[i].Kind != Icon }) {
		for point := range points {
			if c.isOccluded(toPiece.Apply(point), Icon) { // icons are often stacked or partly covered by a badge
				occludedCount++
			}
		}
	}
	if occludedCount > 0 && 5*occludedCount >= 2*len(samples.points) {
		c.report(CauseLayer, diag.Warnf(diag.CodeOccluded, nil, "a later layer covers much of this %s", subject), orderHint+"; "+decorHint)
		return
	}
	isDuplicate := slices.ContainsFunc(c.below, func(i int) bool { return c.records[i].Kind == Icon && c.records[i].Bounds == record.Bounds })
	if isDuplicate || len(samples.colors) == 0 {
		return
	}
	isVisibleOn := func(background scene.Color) bool {
		return slices.ContainsFunc(samples.colors, func(color scene.Color) bool { return areDistinct(color, background) })
	}
	if record.Halo.A == 255 && isVisibleOn(record.Halo) {
		return
	}
	var background scene.Color
	for point := range points {
		var isKnown bool
		if background, isKnown = c.sampleBackground(toPiece.Apply(point)); !isKnown || isVisibleOn(background) || areDistinct(record.Halo.CompositeOver(background), background) {
			return
		}
	}
	if len(samples.points) == 0 {
		return
	}
	c.report(CauseColor, diag.Warnf(diag.CodeLowContrast, nil, "this %s has too little contrast to see", subject),
		"it is "+samples.colors[0].Hex()+" on "+background.Hex()+": change a colour or add a halo; "+decorHint)
}

func areDistinct(a, b scene.Color) bool {
	computeDifference := func(p, q uint8) uint8 { return max(p, q) - min(p, q) }
	return scene.ComputeContrast(a, b) >= minIconContrast || max(computeDifference(a.R, b.R), computeDifference(a.G, b.G), computeDifference(a.B, b.B)) >= minChannelDifference
}

// analyzeIcon resets the position of node first, so that the cached result doesn't depend on which face came first.
func (c *Checker) analyzeIcon(node scene.Node) *iconSamples {
	computeSamples := func() *iconSamples {
		samples := &iconSamples{nodes: []scene.Node{node}}
		seen := map[scene.Color]bool{}
		c.visitColors(samples.nodes, scene.Black, func(color scene.Color) {
			if quantized := (scene.Color{R: color.R >> 4, G: color.G >> 4, B: color.B >> 4}); color.A > 0 && !seen[quantized] {
				color.A, seen[quantized] = 255, true
				samples.colors = append(samples.colors, color)
			}
		})
		return samples
	}
	switch n := node.(type) {
	case *scene.Use:
		node = &scene.Use{Symbol: n.Symbol, Transform: scene.Identity, Color: n.Color}
		return cache.GetOrCreate(&c.iconCache, iconKey{symbol: n.Symbol, color: n.Color}, maxCachedIcons, computeSamples)
	case *scene.Image:
		node = &scene.Image{Bitmap: n.Bitmap, Rect: scene.UnitRect}
		return cache.GetOrCreate(&c.iconCache, iconKey{bitmap: n.Bitmap}, maxCachedIcons, computeSamples)
	default:
		return computeSamples()
	}
}

// visitColors calls visit with every colour in nodes, including those of details that a sampling grid would miss.
func (c *Checker) visitColors(nodes []scene.Node, current scene.Color, visit func(scene.Color)) {
	visitPaint := func(paint scene.Paint) {
		switch {
		case paint.Gradient != nil:
			for _, stop := range paint.Gradient.Stops {
				visit(stop.Color)
			}
		case paint.IsCurrentColor:
			visit(current)
		default:
			visit(paint.Color)
		}
	}
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			if visitPaint(n.Fill); n.Stroke != nil {
				visitPaint(n.Stroke.Paint)
			}
		},
		func(n *scene.Text) { visit(n.Color) },
		func(n *scene.Image) {
			pixels := c.sampler.LoadThumbnail(n.Bitmap, iconThumbnailSize)
			for i := 0; pixels != nil && i < iconThumbnailSize*iconThumbnailSize; i++ {
				const minAlpha = 32 // below it, premultiplied colours are mostly rounding error
				if color := geom.GetPixel(pixels, i%iconThumbnailSize, i/iconThumbnailSize); color.A >= minAlpha {
					visit(color)
				}
			}
		},
		func(n *scene.Group) { c.visitColors(n.Children, current, visit) },
		func(n *scene.Use) { c.visitColors(n.Symbol.Children, n.Color, visit) })
}

// checkImage warns if nothing of an image shows. One image may replace another, so images don't count as occluders.
func (c *Checker) checkImage(record *Record) {
	c.sampler.MinStrokeWidth = 0
	if len(c.above) == 0 {
		return
	}
	box := record.Bounds.Intersect(c.surface.Cut.Bounds).Inset(2 * toleranceMM)
	isHidden := func(point scene.Point) bool { return c.isOccluded(point, Image) }
	corners := box.Corners() // an image under a panel may serve as its border
	if !slices.ContainsFunc(corners[:], func(corner scene.Point) bool { return !isHidden(corner) }) && visitGrid(box, 16, isHidden) {
		c.report(CauseLayer, diag.Warnf(diag.CodeOccluded, nil, "a later layer covers all of this image"), orderHint+"; "+decorHint)
	}
}
