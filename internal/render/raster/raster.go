// Package raster draws scenes into pixels.
package raster

import (
	"fmt"
	"image"
	"math"

	"punchboard/internal/cache"
	"punchboard/internal/geom"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// flatness is the curve flattening tolerance, in pixels.
const flatness = 0.05

// Images larger than bandPixels are drawn in bands, to bound the temporary buffers of groups and symbols.
const bandPixels = 4 << 20

// A Renderer rasterizes pages, with caches that persist between them. It is not safe for concurrent use.
type Renderer struct {
	scanner   scanner
	coverages cache.Generational[outline, coverage]
	sprites   cache.Generational[spriteKey, *sprite]
	bitmaps   cache.Generational[bitmapKey, scaledBitmap]
	ramp      ramp
	page      []byte
	saved     []byte // a stack of the pixels under the groups being drawn
	err       error  // from a bitmap on this page
}

// An outline is a path's fill or, with a stroke, that stroke.
type outline struct {
	placement
	path    *scene.Path
	stroke  *scene.Stroke
	evenOdd bool
}

// New makes a Renderer.
func New() *Renderer {
	r := &Renderer{}
	r.coverages.MaxBytes, r.sprites.MaxBytes, r.bitmaps.MaxBytes = 12<<20, 32<<20, 12<<20
	return r
}

// ToPixels is the whole number of pixels nearest to a length, and at least one.
func ToPixels(mm, dpi float64) int { return max(1, clampToPixel(math.Round(mm/units.Inch*dpi))) }

// DrawPage renders page at width × height pixels. The result is valid until the next call.
func (r *Renderer) DrawPage(page scene.Page, width, height int, background scene.Color) (*image.RGBA, error) {
	if width < 1 || height < 1 || !(page.Size.W > 0 && page.Size.H > 0) {
		return nil, fmt.Errorf("an image of %s in %d × %d pixels is empty", units.FormatSize(page.Size.W, page.Size.H), width, height)
	}
	if float64(width)*float64(height) > limits.MaxPixels {
		return nil, fmt.Errorf("an image of %d × %d pixels is past the limit of %d million pixels", width, height, int(limits.MaxPixels/1e6))
	}
	size := 4 * width * height
	if len(r.page) < size {
		r.page = make([]byte, size)
	}
	img := &image.RGBA{Pix: r.page[:size], Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	fillRow(img.Pix, premultiply(background))
	r.err = nil
	m := scene.Scale(float64(width)/page.Size.W, float64(height)/page.Size.H)
	if defaultMaxBytes := r.bitmaps.MaxBytes; width*height > bandPixels {
		r.bitmaps.MaxBytes = 2 * size // otherwise every band would rescale a large image
		defer func() { r.bitmaps = cache.Generational[bitmapKey, scaledBitmap]{MaxBytes: defaultMaxBytes} }()
	}
	for top, rows := 0, max(1, bandPixels/width); top < height; top += rows {
		r.drawNodes(&canvas{img, image.Rect(0, top, width, min(top+rows, height))}, page.Nodes, m, scene.Black)
	}
	if r.err != nil {
		r.sprites.Clear() // some may lack the failed image
		r.bitmaps.Clear()
		return nil, r.err
	}
	return img, nil
}

// ReleasePage transfers ownership of the last result of DrawPage to the caller.
func (r *Renderer) ReleasePage() { r.page = nil }

func (r *Renderer) drawNodes(c *canvas, nodes []scene.Node, m scene.Matrix, currentColor scene.Color) {
	scene.VisitNodes(nodes,
		func(n *scene.Shape) {
			r.paintOutline(c, outline{path: n.Path, evenOdd: n.EvenOdd}, n.Path.Bounds(), m, n.Fill, currentColor)
			if n.Stroke != nil {
				r.paintOutline(c, outline{path: n.Path, stroke: n.Stroke}, n.Bounds(), m, n.Stroke.Paint, currentColor)
			}
		},
		func(n *scene.Text) { r.drawText(c, n, m) },
		func(n *scene.Image) { r.drawImage(c, n, m) },
		func(n *scene.Group) { r.drawGroup(c, n, n.Transform.Then(m), currentColor) },
		func(n *scene.Use) { r.drawUse(c, n, n.Transform.Then(m)) })
}

func (r *Renderer) drawText(c *canvas, t *scene.Text, m scene.Matrix) {
	if t.IsInvisible {
		return
	}
	for _, g := range t.Glyphs {
		path := t.Font.Outline(g.ID)
		r.paintOutline(c, outline{path: path}, path.Bounds(), snapToSubpixel(path.Bounds(), t.GlyphTransform(g).Then(m)), scene.NewSolidPaint(t.Color), t.Color)
	}
}

func (r *Renderer) paintOutline(c *canvas, o outline, box scene.Rect, m scene.Matrix, paint scene.Paint, currentColor scene.Color) {
	if paint.IsNone() {
		return
	}
	mask, offset := r.getCoverage(c, o, box, m)
	switch {
	case len(mask) == 0:
	case paint.Gradient != nil:
		c.fillShader(mask, offset, r.ramp.newShader(paint.Gradient, m))
	case paint.IsCurrentColor:
		c.fillColor(mask, offset, currentColor)
	default:
		c.fillColor(mask, offset, paint.Color)
	}
}

// getCoverage returns the coverage of o, whose bounds are box, and the pixel offset at which it applies.
func (r *Renderer) getCoverage(c *canvas, o outline, box scene.Rect, m scene.Matrix) (mask coverage, offset image.Point) {
	var isVisible bool
	if o.placement, offset, isVisible = c.computePlacement(box, m); !isVisible {
		return nil, offset
	}
	return r.coverages.Get(o, func() (coverage, int) {
		var polygons [][]scene.Point
		if tolerance := flatness / m.MaxScale(); o.stroke != nil {
			polygons = geom.OutlineStroke(o.cullSubpaths(), o.stroke, tolerance)
		} else {
			polygons = o.path.Flatten(tolerance)
		}
		mask := r.scanner.scanPolygons(polygons, o.m, o.evenOdd, o.window)
		return mask, 16*len(mask) + 48*o.path.Len() // the key keeps the path alive
	}), offset
}
