package layout

import (
	"math"
	"strings"

	"punchboard/components"
	"punchboard/components/schema"
	"punchboard/components/tomltree"
	"punchboard/internal/diag"
	"punchboard/internal/scene"
	"punchboard/internal/units"
	"punchboard/layout/asset"
	"punchboard/layout/preflight"
)

// minDPI is the resolution below which a printed image is visibly blurred.
const minDPI = 150

// seamOverlapMM is how far adjacent copies of an opaque image overlap.
const seamOverlapMM = 0.15

// An imageReference is a resolved name of an icon or an image file. Its image is nil if no file matches.
type imageReference struct {
	image      *asset.Image
	name       string
	location   diag.Location
	isComputed bool // location is that of a value, not of the layer's key
}

// An imageSource is an attribute that names an icon or image file.
type imageSource struct{ name *attr[imageReference] }

func (c *compiler) compileSource(n *tomltree.Node, find parser[*asset.Image]) imageSource {
	return imageSource{compileAttr(c, n, func(name string, location diag.Location) (imageReference, *diag.Diagnostic) {
		image, diagnostic := find(name, location)
		return imageReference{image, name, location, location != diag.Location(n)}, diagnostic
	})}
}

// resolveReference returns the zero value after an error, and where the name or a cell that is part of it is blank.
func (src imageSource) resolveReference(p *faceRenderer, s components.Scope) imageReference {
	if src.name != nil && src.name.interpolated != nil && src.name.interpolated.HasBlank(s) {
		return imageReference{}
	}
	return src.name.resolveOrDefault(p, s, imageReference{})
}

func (src imageSource) isBlank(p *faceRenderer, s components.Scope) bool {
	return src.resolveReference(p, s).name == ""
}

func (src imageSource) getAspect(p *faceRenderer, s components.Scope) (float64, bool) {
	return src.resolveReference(p, s).computeAspect(), true
}

// computeAspect returns width over height. A placeholder is square.
func (r imageReference) computeAspect() float64 {
	if r.image == nil {
		return 1
	}
	return r.image.Size.W / r.image.Size.H
}

type imageLayer struct {
	primary, fallback imageSource
	fit               *attr[string]
	focus             *pointAttr
	bleed             *lengthAttr
	zoom, grayscale   *attr[float64]
	tint              *attr[scene.Color]
	slice             []*lengthAttr
}

func (c *compiler) compileImage(n *tomltree.Node) *imageLayer {
	return &imageLayer{
		primary:   c.compileImageSource(n.Get("image")),
		fallback:  c.compileImageSource(n.Get("fallback")),
		fit:       c.compileEnum(schema.Layer, n, "fit"),
		focus:     c.compilePoint(n.Get("focus")),
		bleed:     compileAttr(c, n.Get("bleed"), parseExtent),
		zoom:      compileAttr(c, n.Get("zoom"), newNumberParser(0.05, 20)),
		grayscale: c.compileGrayscale(n.Get("grayscale")),
		tint:      compileAttr(c, n.Get("tint"), c.ParseColor),
		slice:     c.compileSlice(n.Get("slice")),
	}
}

// compileImageSource searches subdirectories only for a name that comes wholly from a value, as in "{picture}".
// A path that the template spells out, as in "art/{id}.png", must not match another directory's file.
func (c *compiler) compileImageSource(n *tomltree.Node) imageSource {
	pattern, library := strings.TrimSpace(n.Text()), c.Art
	searchSubdirectories := strings.HasPrefix(pattern, "{") && strings.HasSuffix(pattern, "}") && !strings.Contains(pattern, "}/")
	return c.compileSource(n, func(name string, location diag.Location) (*asset.Image, *diag.Diagnostic) {
		return library.FindOptional(name, searchSubdirectories, location)
	})
}

// resolveReferences returns the reference that the layer names, and the one to draw: that one, or else the fallback.
func (img *imageLayer) resolveReferences(p *faceRenderer, s components.Scope) (primary, drawn imageReference) {
	if primary = img.primary.resolveReference(p, s); primary.image != nil {
		return primary, primary
	}
	if fallback := img.fallback.resolveReference(p, s); fallback.image != nil || primary.name == "" {
		return primary, fallback
	}
	return primary, primary
}

func (img *imageLayer) isBlank(p *faceRenderer, s components.Scope) bool {
	_, drawn := img.resolveReferences(p, s)
	return drawn.name == ""
}

// resolveFitMode defaults to "cover" if the bleed key is set, since such an image must fill its box, and otherwise to "contain".
func (img *imageLayer) resolveFitMode(p *faceRenderer, s components.Scope) string {
	if img.slice != nil {
		return "stretch"
	}
	if img.bleed != nil {
		return img.fit.resolveOrDefault(p, s, "cover")
	}
	return img.fit.resolveOrDefault(p, s, "contain")
}

func (img *imageLayer) getAspect(p *faceRenderer, s components.Scope) (float64, bool) {
	if img.resolveFitMode(p, s) != "contain" {
		return 0, false
	}
	_, drawn := img.resolveReferences(p, s)
	return drawn.computeAspect(), true
}

func (img *imageLayer) drawContent(p *faceRenderer, l *layer, drawCtx *drawContext, out []scene.Node) []scene.Node {
	primary, drawn := img.resolveReferences(p, drawCtx.scope)
	image := drawn.image
	if image != nil {
		p.inputHash.writeDigest(image.Digest())
	}
	if drawCtx.box.Empty() {
		return out
	}
	if image == nil {
		p.recordMissingImage(drawn)
		return append(out, p.drawPlaceholder(l, drawCtx, drawn.name)...)
	}
	if primary.image == nil && primary.name != "" {
		p.recordMissingImage(primary)
	}
	imageRect := img.computeImageRect(p, drawCtx, image.Size)
	visibleCtx := *drawCtx
	if !imageRect.Inset(-toleranceMM).ContainsRect(drawCtx.box) {
		visibleCtx.box, visibleCtx.outline = imageRect.Intersect(drawCtx.box), outlineShape{}
	}
	clipPath := p.extendIntoBleed(p.buildLayerPath(l, &visibleCtx), &visibleCtx)
	grid := img.resolveSliceGrid(p, l, drawCtx, image, imageRect)
	node := img.createNode(p, drawCtx, image, imageRect, grid)
	group := scene.NewClipGroup(clipPath, append(mirrorIntoBleed(image, node, imageRect, clipPath.Bounds()), node)...)
	if p.isInkSaverActive(drawCtx) {
		group.Transparency = 1 - inkSaverImageOpacity
	}
	if grid.X.NewLength > 0 { // only the corners of a sliced image need to be sharp
		imageRect.W, imageRect.H = imageRect.W*grid.X.Length/grid.X.NewLength, imageRect.H*grid.Y.Length/grid.Y.NewLength
	}
	p.checkResolution(l, drawCtx, drawn, imageRect)
	out = append(out, group)
	p.addDrawRecord(l, drawCtx, drawRecord{kind: preflight.Image, nodes: out[len(out)-1:]}, visibleCtx.box)
	return out
}

// computeImageRect returns the rectangle of the whole image before cropping.
func (img *imageLayer) computeImageRect(p *faceRenderer, drawCtx *drawContext, size scene.Size) scene.Rect {
	box := drawCtx.box.Inset(-p.resolveLength(img.bleed, drawCtx.scope, drawCtx.box.W, 0))
	scale, zoom := min(box.W/size.W, box.H/size.H), img.zoom.resolveOrDefault(p, drawCtx.scope, 1)
	switch img.resolveFitMode(p, drawCtx.scope) {
	case "stretch":
		if zoom == 1 || img.slice != nil {
			return box
		}
		size, scale = box.Size(), 1
	case "cover":
		scale = max(box.W/size.W, box.H/size.H)
	}
	w, h := size.W*scale*zoom, size.H*scale*zoom
	corner := img.focus.resolveInBox(p, drawCtx.scope, scene.Rect{X: box.X, Y: box.Y, W: box.W - w, H: box.H - h}, 0.5, 0.5)
	return scene.Rect{X: corner.X, Y: corner.Y, W: w, H: h}
}

// mirrorIntoBleed returns copies of node, mirrored at the edges of imageRect, that cover requiredRect. Copies of an opaque image
// overlap slightly to hide seams; with transparency the overlap would be visible.
func mirrorIntoBleed(image *asset.Image, node scene.Node, imageRect, requiredRect scene.Rect) []scene.Node {
	if imageRect.Inset(-toleranceMM).ContainsRect(requiredRect) {
		return nil
	}
	overlap := 0.0
	if image.HasOpaqueEdges() {
		overlap = seamOverlapMM
	}
	listMirrorTransforms := func(a axis) [][2]float64 {
		start, size := a.projectRect(imageRect)
		from, span := a.projectRect(requiredRect)
		transforms := [][2]float64{{1, 0}}
		if from < start-toleranceMM {
			transforms = append(transforms, [2]float64{-1, 2*start + overlap})
		}
		if from+span > start+size+toleranceMM {
			transforms = append(transforms, [2]float64{-1, 2*(start+size) - overlap})
		}
		return transforms
	}
	var copies []scene.Node
	for _, x := range listMirrorTransforms(horizontal) {
		for _, y := range listMirrorTransforms(vertical) {
			if m := (scene.Matrix{A: x[0], E: x[1], D: y[0], F: y[1]}); m != scene.Identity {
				copies = append([]scene.Node{scene.NewTransformGroup(m, node)}, copies...)
			}
		}
	}
	return copies
}

func (p *faceRenderer) checkResolution(l *layer, drawCtx *drawContext, reference imageReference, imageRect scene.Rect) {
	image := reference.image
	if image.Bitmap == nil || drawCtx.style.isDecor || l.effects != nil && l.effects.blur != nil {
		return
	}
	width, height := image.Bitmap.Size()
	dpi := units.Inch * min(float64(width)/imageRect.W, float64(height)/imageRect.H)
	if math.Round(dpi) >= minDPI {
		return
	}
	name, location := reference.name, l.location
	if reference.isComputed {
		location = reference.location
	}
	p.pendingDiagnostics = append(p.pendingDiagnostics, pieceDiagnostic{causeLocation: l.location, Diagnostic: diag.Warnf(diag.CodeLowResolution, location, "this image has too few pixels for its printed size").WithHint(
		name + " prints at " + units.FormatLength(math.Round(dpi)) + " DPI; for 300 it needs to be " +
			units.FormatLength(math.Ceil(float64(width)*300/dpi)) + " pixels wide")})
}
