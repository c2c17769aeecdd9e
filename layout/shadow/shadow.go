// Package shadow builds the nodes of drop shadows, inner shadows and blurs. Only the soft part of each becomes a bitmap.
package shadow

import (
	"punchboard/internal/cache"
	"punchboard/internal/scene"
	"punchboard/layout/asset/tint"
)

// A Shadow is an offset, blurred copy of a layer's alpha in one colour.
type Shadow struct {
	Offset scene.Point
	Sigma  float64 // the standard deviation of the blur, in millimetres
	Color  scene.Color
}

// A Renderer builds effects, and caches the shadows of glyphs. It is not safe for concurrent use.
type Renderer struct {
	opaqueImages map[scene.Node]bool
	pixelCount   int
	shadowGroups map[*scene.Group]bool // shadows cast no shadows, so the cost of nested layers stays linear
	glyphShadows map[glyphKey]*scene.Image
}

// TakePixelCount returns the size of the bitmaps built since the last call. Those of glyphs are shared, and not counted.
func (r *Renderer) TakePixelCount() (pixelCount int) {
	pixelCount, r.pixelCount = r.pixelCount, 0
	return pixelCount
}

// ForgetNodes releases the nodes seen so far. Call it when no further effect will apply to them.
func (r *Renderer) ForgetNodes() {
	clear(r.shadowGroups)
	clear(r.opaqueImages)
}

// MarkOpaque records that node fills its bounds opaquely, so that its shadow needs none of its pixels.
func (r *Renderer) MarkOpaque(node scene.Node) {
	if r.opaqueImages == nil {
		r.opaqueImages = map[scene.Node]bool{}
	}
	r.opaqueImages[node] = true
}

func (r *Renderer) registerShadow(group *scene.Group) scene.Node {
	if r.shadowGroups == nil {
		r.shadowGroups = map[*scene.Group]bool{}
	}
	r.shadowGroups[group] = true
	return group
}

// DrawDropShadow returns the shadow to draw under nodes. bleedBox is the printed area, in the space of nodes.
func (r *Renderer) DrawDropShadow(nodes []scene.Node, s Shadow, bleedBox scene.Rect) scene.Node {
	group := &scene.Group{Transform: scene.Translate(s.Offset.X, s.Offset.Y)}
	if s.Sigma < minSigma {
		opaque := s.Color
		opaque.A, group.Transparency = 255, 1-float64(s.Color.A)/255
		group.Children = Recolor(r.removeCoveredNodes(nodes), opaque)
	} else if isPlainText(nodes, s.Sigma) {
		group.Children = r.drawGlyphShadows(nodes, s)
	} else {
		silhouette := r.removeCoveredNodes(nodes)
		bounds := scene.ComputeBounds(silhouette)
		origin := scene.Point{X: bounds.X, Y: bounds.Y}
		toLocal := origin.Mul(-1)
		job := blurJob{nodes: normalizeNodes(silhouette, origin), sigma: s.Sigma, color: s.Color, bleedBox: bleedBox.Translate(toLocal)}
		group.Children = r.positionImage(job.createImage(job.computeArea(s.Offset)), origin)
	}
	return r.registerShadow(group)
}

// DrawInnerShadow returns the shadow to draw over nodes. The edge of cut also casts a shadow, so that the result does not depend
// on the bleed.
func (r *Renderer) DrawInnerShadow(nodes []scene.Node, s Shadow, cut *scene.Path, bleedBox scene.Rect) scene.Node {
	silhouette := r.removeCoveredNodes(nodes)
	group, bounds := &scene.Group{Transform: scene.Identity}, scene.ComputeBounds(silhouette).Intersect(bleedBox)
	if bounds.Empty() {
		return group
	}
	if path := getOpaquePath(silhouette[0]); len(silhouette) == 1 && path != nil && silhouette[0].(*scene.Shape).Stroke == nil {
		group.Clip = path
	} else {
		group.Mask = scene.NewTransformGroup(scene.Identity, Recolor(silhouette, scene.White)...)
	}
	if cut != nil {
		silhouette = []scene.Node{scene.NewClipGroup(cut, silhouette...)}
	}
	origin := scene.Point{X: bounds.X, Y: bounds.Y}
	job := blurJob{nodes: normalizeNodes(silhouette, origin.Sub(s.Offset)), sigma: s.Sigma, color: s.Color, isInverted: true}
	const marginMM = 0.2 // keeps the bitmap's edge outside the clip
	group.Children = r.positionImage(job.createImage(bounds.Size().Rect().Inset(-job.getExtent()-marginMM)), origin)
	return r.registerShadow(group)
}

// DrawBlurred returns a blurred bitmap of nodes, and their text as invisible text.
func (r *Renderer) DrawBlurred(nodes []scene.Node, sigma float64, bleedBox scene.Rect) []scene.Node {
	if sigma < minSigma {
		return nodes
	}
	job := blurJob{nodes: nodes, sigma: sigma, bleedBox: bleedBox}
	return append(r.positionImage(job.createImage(job.computeArea(scene.Point{})), scene.Point{}), scene.ExtractInvisibleText(nodes...)...)
}

// Recolor returns nodes in one colour, with their alpha, and without searchable text.
func Recolor(nodes []scene.Node, color scene.Color) []scene.Node {
	return tint.RecolorNodes(scene.ConvertTextToShapes(nodes), color)
}

// positionImage returns img, which may be nil, translated by offset.
func (r *Renderer) positionImage(img *scene.Image, offset scene.Point) []scene.Node {
	if img == nil {
		return nil
	}
	width, height := img.Bitmap.Size()
	r.pixelCount += width * height
	return []scene.Node{&scene.Image{Bitmap: img.Bitmap, Rect: img.Rect.Translate(offset)}}
}

// isPlainText reports whether nodes are a title's worth of text, whose glyphs are large relative to sigma. A blur is linear, so
// the shadow of such text is close to the shadows of its glyphs, which all pieces share.
func isPlainText(nodes []scene.Node, sigma float64) bool {
	const maxGlyphCount, maxSigmaEms = 100, 0.3
	glyphCount := 0
	var check func(nodes []scene.Node) bool
	check = func(nodes []scene.Node) bool {
		for _, node := range nodes {
			if text, isText := node.(*scene.Text); isText && !text.IsInvisible && sigma <= maxSigmaEms*text.Size {
				glyphCount += len(text.Glyphs)
			} else if group, isGroup := node.(*scene.Group); !isGroup || group.IsComposited() || group.Clip != nil || !isRigid(group.Transform) || !check(group.Children) {
				return false
			}
		}
		return true
	}
	return check(nodes) && glyphCount <= maxGlyphCount
}

func isRigid(m scene.Matrix) bool { return roundLength(m.MaxScale()) == 1 }

type glyphKey struct {
	outline     *scene.Path
	size, sigma float64
	color       scene.Color
}

// drawGlyphShadows requires that isPlainText holds for nodes.
func (r *Renderer) drawGlyphShadows(nodes []scene.Node, s Shadow) []scene.Node {
	const maxCachedGlyphs = 4096
	var result []scene.Node
	for _, node := range nodes {
		text, isText := node.(*scene.Text)
		if !isText {
			group := node.(*scene.Group)
			result = append(result, scene.NewTransformGroup(group.Transform, r.drawGlyphShadows(group.Children, s)...))
			continue
		}
		images := make([]scene.Image, len(text.Glyphs))
		for i, glyph := range text.Glyphs {
			key := glyphKey{text.Font.Outline(glyph.ID), text.Size, s.Sigma, s.Color.MultiplyAlpha(float64(text.Color.A) / 255)}
			if img := cache.GetOrCreate(&r.glyphShadows, key, maxCachedGlyphs, key.createImage); img != nil {
				images[i] = scene.Image{Bitmap: img.Bitmap, Rect: img.Rect.Translate(text.Origin.Add(scene.Point{X: float64(glyph.X), Y: float64(glyph.Y)}))}
				result = append(result, &images[i])
			}
		}
	}
	return result
}

// createImage returns nil for a blank glyph.
func (k glyphKey) createImage() *scene.Image {
	if k.outline.Len() == 0 || k.color.A == 0 {
		return nil
	}
	glyph := scene.NewFilledShape(k.outline.Transform(scene.Scale(k.size, k.size)), scene.Black)
	job := blurJob{nodes: []scene.Node{glyph}, sigma: k.sigma, color: k.color}
	return job.createImage(glyph.Bounds().Inset(-job.getExtent()))
}
