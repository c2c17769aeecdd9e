package layout

import (
	"math"
	"strings"

	"punchboard/components/tomltree"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/asset"
	"punchboard/layout/asset/nineslice"
	"punchboard/layout/asset/tint"
)

// effectCaches lets the faces of a game share the results of equal effects, so that writers store each once.
type effectCaches struct {
	masks  cache.Map[[32]byte, scene.Node]
	images cache.Map[imageVariant, *scene.Symbol]
}

// An imageVariant is an image with a colour filter, a nine-slice grid or both.
type imageVariant struct {
	image  *asset.Image
	color  scene.Color
	filter tint.Filter
	grid   nineslice.Grid
}

// compileGrayscale compiles true, false or a fraction.
func (c *compiler) compileGrayscale(n *tomltree.Node) *attr[float64] {
	fractionsByName := map[string]float64{"true": 1, "yes": 1, "false": 0, "no": 0}
	return compileAttr(c, n, func(text string, location diag.Location) (float64, *diag.Diagnostic) {
		if fraction, isNamed := fractionsByName[strings.ToLower(text)]; isNamed {
			return fraction, nil
		}
		return parseFraction(text, location)
	})
}

func (c *compiler) compileSlice(n *tomltree.Node) []*lengthAttr {
	if count := len(n.Entries()); n != nil && count != 1 && count != 2 && count != 4 {
		c.reportIfError(diag.Errorf(diag.CodeInvalidValue, n, "slice takes 1, 2 or 4 lengths, and has %d", count).WithHint("give one length, [vertical, horizontal] or [top, right, bottom, left]"))
		return nil
	}
	return compileAttrs(c, n, parseExtent)
}

// createNode returns image stretched over rect, with the layer's colour filter and grid.
func (img *imageLayer) createNode(p *faceRenderer, drawCtx *drawContext, image *asset.Image, rect scene.Rect, grid nineslice.Grid) (node scene.Node) {
	if image.IsKnownOpaque() {
		defer func() { p.shadows.MarkOpaque(node) }()
	}
	variant := imageVariant{image: image, color: drawCtx.style.color, grid: grid, filter: tint.Filter{
		Grayscale: img.grayscale.resolveOrDefault(p, drawCtx.scope, 0), Tint: img.tint.resolveOrDefault(p, drawCtx.scope, scene.Color{}),
	}}
	hasFilter, hasGrid, size := variant.filter != tint.Filter{}, grid != nineslice.Grid{}, image.Size
	if !hasFilter && !hasGrid {
		return image.NewNode(rect, variant.color)
	}
	if hasGrid {
		size = scene.Size{W: grid.X.NewLength, H: grid.Y.NewLength}
	}
	symbol := p.effectCaches.images.Get(variant, func() *scene.Symbol {
		nodes := []scene.Node{image.NewNode(image.Size.Rect(), variant.color)}
		if hasFilter {
			nodes = variant.filter.FilterNodes(nodes)
		}
		if hasGrid {
			nodes = grid.ResizeNodes(nodes)
		}
		return scene.NewSymbol(nodes...)
	})
	return &scene.Use{Symbol: symbol, Transform: scene.StretchRect(size.Rect(), rect)}
}

// resolveSliceGrid returns the grid that resizes image to rect, or the zero grid if the layer has no valid slice.
func (img *imageLayer) resolveSliceGrid(p *faceRenderer, l *layer, drawCtx *drawContext, image *asset.Image, rect scene.Rect) nineslice.Grid {
	if len(img.slice) == 0 {
		return nineslice.Grid{}
	}
	unit := units.Inch / 96 // an SVG's size is in CSS pixels
	if image.Bitmap != nil {
		unit = units.Inch / 300
	}
	resolveBorder := func(side int, length float64) float64 {
		return p.resolveLength(img.slice[side%len(img.slice)], drawCtx.scope, length*unit, 0) / unit
	}
	size := image.Size
	x := nineslice.Axis{Start: resolveBorder(3, size.W), End: resolveBorder(1, size.W), Length: size.W}
	y := nineslice.Axis{Start: resolveBorder(0, size.H), End: resolveBorder(2, size.H), Length: size.H}
	if x.Start+x.End >= x.Length || y.Start+y.End >= y.Length {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeOutOfRange, nil, "slice leaves no middle to stretch in this image, which is %s", units.FormatSize(size.W*unit, size.H*unit)).
			WithHint(`give a smaller length, or a share of the image, such as "25%"; zoom enlarges the corners`))
		return nineslice.Grid{}
	}
	// The corners shrink where the box is too small for them.
	scale := min(unit*img.zoom.resolveOrDefault(p, drawCtx.scope, 1), rect.W/(x.Start+x.End), rect.H/(y.Start+y.End))
	x.NewLength, y.NewLength = rect.W/scale, rect.H/scale
	return nineslice.Grid{X: x, Y: y}
}

// An imageFill is a paint that covers a shape with an image, or tiles it.
type imageFill struct {
	imageLayer
	tile *lengthAttr
}

func (c *compiler) compileImageFill(n *tomltree.Node) *imageFill {
	if n.Get("image") == nil {
		return nil
	}
	fill := &imageFill{*c.compileImage(n), compileAttr(c, n.Get("tile"), parseExtent)}
	if fill.fit == nil {
		fill.fit = &attr[string]{literal: "cover"}
	}
	return fill
}

// drawImage fills fillPath, the shape in box extended into the bleed. It draws nothing while the file is missing.
func (f *imageFill) drawImage(p *faceRenderer, l *layer, drawCtx drawContext, box scene.Rect, fillPath *scene.Path, degrees float64, out []scene.Node) []scene.Node {
	reference := f.primary.resolveReference(p, drawCtx.scope)
	image := reference.image
	if image == nil {
		if reference.name != "" {
			p.recordMissingImage(reference)
		}
		return out
	}
	p.inputHash.writeDigest(image.Digest())
	drawCtx.box = box
	var nodes []scene.Node
	rect := f.computeImageRect(p, &drawCtx, image.Size)
	if width := p.resolveLength(f.tile, drawCtx.scope, box.W, 0); width > 0 {
		rect = scene.Rect{W: width, H: width / reference.computeAspect()}
		nodes = f.drawTiles(p, l, &drawCtx, image, rect.Size(), scene.Rotate(degrees).Then(scene.Translate(box.X, box.Y)), fillPath.Bounds())
	} else if nodes = []scene.Node{f.createNode(p, &drawCtx, image, rect, nineslice.Grid{})}; rect.Inset(-toleranceMM).ContainsRect(box) {
		nodes = append(mirrorIntoBleed(image, nodes[0], rect, fillPath.Bounds()), nodes...)
	}
	group := scene.NewClipGroup(fillPath, nodes...)
	if p.isInkSaverActive(&drawCtx) {
		group.Transparency = 1 - inkSaverImageOpacity
	}
	p.checkResolution(l, &drawCtx, reference, rect)
	out = append(out, group)
	p.addDrawRecord(l, &drawCtx, drawRecord{kind: shapeRecord, nodes: []scene.Node{group}}, fillPath.Bounds())
	return out
}

// drawTiles covers area with copies of image. toLayer maps the tile grid, which has a corner at its origin, to the layer.
func (f *imageFill) drawTiles(p *faceRenderer, l *layer, drawCtx *drawContext, image *asset.Image, size scene.Size, toLayer scene.Matrix, area scene.Rect) []scene.Node {
	toGrid, _ := toLayer.Inverse()
	area = toGrid.MapRect(area.Intersect(p.getBleedBox(drawCtx)))
	firstColumn, firstRow := math.Floor(area.X/size.W), math.Floor(area.Y/size.H)
	columnCount, rowCount := math.Ceil(area.Right()/size.W)-firstColumn, math.Ceil(area.Bottom()/size.H)-firstRow
	if !(columnCount*rowCount <= limits.MaxFillTiles) {
		p.reportLayerError(l, nil, diag.Errorf(diag.CodeLimitExceeded, nil, "this fill has more than %d tiles, which is the limit", limits.MaxFillTiles).WithHint("give it a larger tile"))
		return nil
	}
	if !p.consumeLayerBudget(l, int(columnCount*rowCount)) {
		return nil
	}
	overlap := 0.0
	if image.HasOpaqueEdges() { // hides seams; with transparency the overlap would be visible
		overlap = min(seamOverlapMM, min(size.W, size.H)/50)
	}
	tile := f.createNode(p, drawCtx, image, scene.Rect{W: size.W + overlap, H: size.H + overlap}, nineslice.Grid{})
	group := scene.NewTransformGroup(toLayer)
	for row := range int(rowCount) {
		for column := range int(columnCount) {
			group.Children = append(group.Children, scene.NewTransformGroup(scene.Translate((firstColumn+float64(column))*size.W, (firstRow+float64(row))*size.H), tile))
		}
	}
	return []scene.Node{group}
}
