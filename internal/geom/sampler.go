package geom

import (
	"image"
	"image/color"
	"math"
	"slices"

	"punchboard/internal/cache"
	"punchboard/internal/scene"
)

// A Sampler computes the colour that scene nodes paint at a point, without rasterizing them. It ignores text.
// The zero value is ready. It is not safe for concurrent use.
type Sampler struct {
	MinStrokeWidth float64 // in millimetres; thinner strokes paint nothing
	SkipBitmaps    bool    // treats their colours as unknown

	outlines   map[*scene.Path][][]scene.Point
	strokes    map[*scene.Shape][][]scene.Point
	thumbnails map[thumbnailKey]*image.RGBA
}

type thumbnailKey struct {
	bitmap scene.Bitmap
	size   int
}

const maxCachedPaths, maxCachedThumbnails = 2000, 16

func computeTolerance(path *scene.Path) float64 {
	return max(path.Bounds().W, path.Bounds().H, 1e-3) / 400
}

// FlattenPath is a cached path.Flatten, with a tolerance relative to the path's size.
func (s *Sampler) FlattenPath(path *scene.Path) [][]scene.Point {
	return cache.GetOrCreate(&s.outlines, path, maxCachedPaths, func() [][]scene.Point { return path.Flatten(computeTolerance(path)) })
}

// SampleColor returns what nodes paint at point, where one of their units is scale millimetres.
// known is false where a bitmap that can't be decoded is visible.
func (s *Sampler) SampleColor(nodes []scene.Node, point scene.Point, scale float64) (result scene.Color, isKnown bool) {
	return s.sampleNodes(nodes, point, scale, scene.Black)
}

func (s *Sampler) sampleNodes(nodes []scene.Node, point scene.Point, scale float64, currentColor scene.Color) (result scene.Color, isKnown bool) {
	for index, node := range slices.Backward(nodes) {
		var sample scene.Color
		isKnown = true
		scene.VisitNodes([]scene.Node{node},
			func(n *scene.Shape) { sample = s.sampleShape(n, point, scale, currentColor) },
			func(*scene.Text) {},
			func(n *scene.Image) { sample, isKnown = s.sampleImage(n, point, scale) },
			func(n *scene.Group) { sample, isKnown = s.sampleGroup(n, point, scale, currentColor) },
			func(n *scene.Use) {
				if inverse, ok := n.Transform.Inverse(); ok {
					sample, isKnown = s.sampleNodes(n.Symbol.Children, inverse.Apply(point), scale*n.Transform.MaxScale(), n.Color)
				}
			})
		if group, isGroup := node.(*scene.Group); isGroup && group.Blend != scene.BlendNormal && sample.A > 0 && isKnown {
			backdrop, isBackdropKnown := s.sampleNodes(nodes[:index], point, scale, currentColor)
			return CompositeColors(result, BlendColors(sample, backdrop, group.Blend)), isBackdropKnown
		}
		if result = CompositeColors(result, sample); !isKnown || result.A == 255 {
			return result, isKnown
		}
	}
	return result, true
}

func (s *Sampler) sampleGroup(group *scene.Group, point scene.Point, scale float64, currentColor scene.Color) (scene.Color, bool) {
	inverse, ok := group.Transform.Inverse()
	point, scale = inverse.Apply(point), scale*group.Transform.MaxScale()
	if !ok || group.Clip != nil && !s.isFilled(group.Clip, false, point) {
		return scene.Color{}, true
	}
	sample, isKnown := s.sampleNodes(group.Children, point, scale, currentColor)
	if group.Mask != nil {
		mask, isMaskKnown := s.sampleNodes([]scene.Node{group.Mask}, point, scale, currentColor)
		sample, isKnown = sample.MultiplyAlpha(mask.Luminance()*float64(mask.A)/255), isKnown && isMaskKnown
	}
	return sample.MultiplyAlpha(1 - group.Transparency), isKnown
}

func (s *Sampler) sampleShape(shape *scene.Shape, point scene.Point, scale float64, currentColor scene.Color) (result scene.Color) {
	if !shape.Fill.IsNone() && s.isFilled(shape.Path, shape.EvenOdd, point) {
		result = samplePaint(shape.Fill, point, currentColor)
	}
	if stroke := shape.Stroke; stroke != nil && stroke.Width*scale >= s.MinStrokeWidth && shape.Bounds().Contains(point) {
		polygons := cache.GetOrCreate(&s.strokes, shape, maxCachedPaths, func() [][]scene.Point { return OutlineStroke(shape.Path, stroke, computeTolerance(shape.Path)) })
		if IsInside(polygons, point) {
			result = CompositeColors(samplePaint(stroke.Paint, point, currentColor), result)
		}
	}
	return result
}

func (s *Sampler) isFilled(path *scene.Path, evenOdd bool, point scene.Point) bool {
	if !path.Bounds().Contains(point) {
		return false
	}
	winding := ComputeWinding(s.FlattenPath(path), point)
	return winding%2 != 0 || winding != 0 && !evenOdd
}

// sampleImage averages over about 0.5 mm, to suppress image noise.
func (s *Sampler) sampleImage(img *scene.Image, point scene.Point, scale float64) (scene.Color, bool) {
	if !img.Rect.Contains(point) || img.Rect.Empty() {
		return scene.Color{}, true
	}
	if s.SkipBitmaps {
		return scene.Color{}, false
	}
	const pixelsPerMM, minSize, maxSize = 1.4, 64, 1024
	size := minSize
	for size < maxSize && float64(size) < pixelsPerMM*scale*max(img.Rect.W, img.Rect.H) {
		size *= 2
	}
	pixels := s.LoadThumbnail(img.Bitmap, size)
	if pixels == nil {
		return scene.Color{}, false
	}
	x, y := (point.X-img.Rect.X)/img.Rect.W, (point.Y-img.Rect.Y)/img.Rect.H
	return GetPixel(pixels, min(int(x*float64(size)), size-1), min(int(y*float64(size)), size-1)), true
}

// LoadThumbnail returns bitmap at size × size pixels, or nil if it can't be decoded. Writers report that error.
func (s *Sampler) LoadThumbnail(bitmap scene.Bitmap, size int) *image.RGBA {
	return cache.GetOrCreate(&s.thumbnails, thumbnailKey{bitmap, size}, maxCachedThumbnails, func() *image.RGBA { return loadSharedThumbnail(bitmap, size) })
}

// GetPixel returns one pixel with straight alpha.
func GetPixel(pixels *image.RGBA, x, y int) scene.Color {
	return scene.Color(color.NRGBAModel.Convert(pixels.RGBAAt(x, y)).(color.NRGBA))
}

func samplePaint(paint scene.Paint, point scene.Point, currentColor scene.Color) scene.Color {
	if g := paint.Gradient; g != nil {
		inverse, _ := g.Transform.Inverse()
		return g.ColorAt(g.ComputeOffset(inverse.Apply(point)))
	}
	if paint.IsCurrentColor {
		return currentColor
	}
	return paint.Color
}

// CompositeColors returns top over bottom. Either may be translucent.
func CompositeColors(top, bottom scene.Color) scene.Color {
	if top.A == 0 {
		return bottom
	}
	topAlpha := float64(top.A) / 255
	alpha := topAlpha + float64(bottom.A)/255*(1-topAlpha)
	mixed := bottom.MixWith(top, topAlpha/alpha)
	mixed.A = uint8(math.Round(255 * alpha))
	return mixed
}

// BlendColors is CompositeColors with a blend mode.
func BlendColors(top, bottom scene.Color, mode scene.BlendMode) scene.Color {
	if mode != scene.BlendNormal {
		normalize := func(c scene.Color) [3]float64 {
			return [3]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
		}
		rgb := mode.BlendColors(normalize(bottom), normalize(top))
		top = top.MixWith(scene.Color{R: uint8(255*rgb[0] + 0.5), G: uint8(255*rgb[1] + 0.5), B: uint8(255*rgb[2] + 0.5), A: top.A}, float64(bottom.A)/255)
	}
	return CompositeColors(top, bottom)
}
