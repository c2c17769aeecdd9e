package raster

import (
	"image"

	"punchboard/internal/scene"
)

// A symbol is cached as a sprite if its cost exceeds maxDirectDrawCost and its area is at most maxSpritePixels.
const (
	maxDirectDrawCost = 8
	maxSpritePixels   = 4 << 20
)

type spriteKey struct {
	placement
	symbol *scene.Symbol
	color  scene.Color
}

// A sprite is a rasterized symbol. Its runs omit transparent pixels, and have alpha 255 where all pixels are opaque.
type sprite struct {
	runs   coverage
	pixels []byte // of each run in turn
}

func (r *Renderer) drawUse(c *canvas, u *scene.Use, m scene.Matrix) {
	m = snapToSubpixel(u.Symbol.Box, m)
	margin := 1 / m.MaxScale() // for what snap moves inside the symbol
	p, offset, isVisible := c.computePlacement(u.Symbol.Box.Inset(-margin), m)
	if !isVisible {
		return
	}
	// Use the full bounds, because the window of a large image is only one band.
	if full := toPixelBounds(m.MapRect(u.Symbol.Box)).Intersect(c.Rect); estimateDrawCost(u.Symbol.Children) <= maxDirectDrawCost || full.Dx()*full.Dy() > maxSpritePixels || scene.BlendsWithBackdrop(u) {
		r.drawNodes(c, u.Symbol.Children, m, u.Color)
		return
	}
	c.drawSprite(r.sprites.Get(spriteKey{p, u.Symbol, u.Color}, func() (*sprite, int) {
		layer := &canvas{image.NewRGBA(p.window), p.window}
		r.drawNodes(layer, u.Symbol.Children, p.m, u.Color)
		s := layer.toSprite()
		return s, 16*len(s.runs) + len(layer.Pix)
	}), offset)
}

// estimateDrawCost counts the solid fills in nodes, and stops above maxDirectDrawCost.
func estimateDrawCost(nodes []scene.Node) int {
	const overThreshold = maxDirectDrawCost + 1
	total := 0
	for i := 0; i < len(nodes) && total < overThreshold; i++ {
		total++
		scene.VisitNodes(nodes[i:i+1],
			func(n *scene.Shape) {
				if n.Fill.Gradient != nil || n.Stroke != nil && n.Stroke.Paint.Gradient != nil {
					total = overThreshold
				}
			},
			func(*scene.Text) {},
			func(*scene.Image) { total = overThreshold },
			func(n *scene.Group) {
				if n.IsComposited() {
					total = overThreshold
				} else {
					total += estimateDrawCost(n.Children)
				}
			},
			func(n *scene.Use) { total += estimateDrawCost(n.Symbol.Children) })
	}
	return total
}

// toSprite packs the canvas's pixels in place, which uses it up.
func (c *canvas) toSprite() *sprite {
	s := &sprite{pixels: c.Pix[:0]}
	kind := func(alpha uint8) uint8 {
		if alpha == 255 {
			return 255
		}
		return min(alpha, 1)
	}
	for y := c.Rect.Min.Y; y < c.Rect.Max.Y; y++ {
		for row, x := c.getRowPixels(y, c.Rect.Min.X, c.Rect.Max.X); len(row) > 0; {
			alpha, end := kind(row[3]), 4
			for end < len(row) && kind(row[end+3]) == alpha {
				end += 4
			}
			if alpha != 0 {
				s.runs, s.pixels = append(s.runs, span{int32(y), int32(x), int32(x + end/4), alpha}), append(s.pixels, row[:end]...)
			}
			row, x = row[end:], x+end/4
		}
	}
	return s
}

func (c *canvas) drawSprite(s *sprite, offset image.Point) {
	pixels := s.pixels
	for _, run := range s.runs {
		left := int(run.left) + offset.X
		if row, x := c.getRowPixels(int(run.y)+offset.Y, left, int(run.right)+offset.X); len(row) > 0 {
			if source := pixels[4*(x-left):]; run.alpha == 255 {
				copy(row, source)
			} else {
				blendRow(row, source, 255)
			}
		}
		pixels = pixels[4*(run.right-run.left):]
	}
}
