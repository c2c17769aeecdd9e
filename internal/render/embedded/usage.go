// Package embedded chooses the part and the resolution of each bitmap that a PDF or SVG stores, and encodes it. Both writers
// make the same choice for the same placement, so they share entries in the disk cache.
package embedded

import (
	"math"

	"punchboard/internal/scene"
	"punchboard/internal/units"
)

// A Usage summarizes the placements of one bitmap.
type Usage struct {
	Size    scene.Size // the maximum size of the whole bitmap, in millimetres
	Visible scene.Rect // bounds all unclipped parts, in fractions of the bitmap
}

// Merge returns the usage that covers u and other.
func (u Usage) Merge(other Usage) Usage {
	return Usage{u.Size.Max(other.Size), u.Visible.Union(other.Visible)}
}

// CollectUsages returns the usage of each bitmap in nodes, or nil if there is none.
func CollectUsages(nodes []scene.Node) map[scene.Bitmap]Usage {
	var c collector
	c.visitNodes(nodes, 1, nil)
	return c.usages
}

type collector struct {
	usages       map[scene.Bitmap]Usage
	symbolScales map[*scene.Symbol]float64 // the largest scale at which each was visited
}

// A clipChain lists the enclosing groups, innermost first, so that clips are computed only where there is an image.
type clipChain struct {
	group  *scene.Group
	parent *clipChain
}

// computeBounds returns the bounds of all clips in the space of the innermost group's children.
func (c *clipChain) computeBounds() (bounds scene.Rect, isClipped bool) {
	if c == nil {
		return bounds, false
	}
	if bounds, isClipped = c.parent.computeBounds(); isClipped {
		inverse, _ := c.group.Transform.Inverse()
		bounds = inverse.MapRect(bounds)
	}
	switch {
	case c.group.Clip == nil:
		return bounds, isClipped
	case isClipped:
		return bounds.Intersect(c.group.Clip.Bounds()), true
	}
	return c.group.Clip.Bounds(), true
}

func (c *collector) visitNodes(nodes []scene.Node, scale float64, clips *clipChain) {
	scene.VisitNodes(nodes, func(*scene.Shape) {}, func(*scene.Text) {},
		func(n *scene.Image) {
			if n.Rect.Empty() {
				return
			}
			usage := Usage{scene.Size{W: n.Rect.W * scale, H: n.Rect.H * scale}, scene.UnitRect}
			if bounds, isClipped := clips.computeBounds(); isClipped {
				usage.Visible = scene.StretchRect(n.Rect, scene.UnitRect).MapRect(bounds).Intersect(scene.UnitRect)
			}
			if c.usages == nil {
				c.usages = map[scene.Bitmap]Usage{}
			}
			c.usages[n.Bitmap] = c.usages[n.Bitmap].Merge(usage)
		},
		func(n *scene.Group) {
			innerScale, innerClips := scale*n.Transform.MaxScale(), &clipChain{n, clips}
			c.visitNodes(n.Children, innerScale, innerClips)
			if n.Mask != nil {
				c.visitNodes([]scene.Node{n.Mask}, innerScale, innerClips)
			}
		},
		func(n *scene.Use) { // a symbol is stored once, so the clips around one use do not apply
			if innerScale := scale * n.Transform.MaxScale(); innerScale > c.symbolScales[n.Symbol] {
				if c.symbolScales == nil {
					c.symbolScales = map[*scene.Symbol]float64{}
				}
				c.symbolScales[n.Symbol] = innerScale
				c.visitNodes(n.Symbol.Children, innerScale, nil)
			}
		})
}

// ComputeRegion returns the visible region of bitmap at dpi. It keeps the original resolution unless that exceeds dpi by more
// than the factor maxOversampling.
func (u Usage) ComputeRegion(bitmap scene.Bitmap, dpi, maxOversampling float64) scene.Region {
	width, height := bitmap.Size()
	columnCount, rowCount := math.Round(u.Size.W/units.Inch*dpi), math.Round(u.Size.H/units.Inch*dpi)
	if columnCount*maxOversampling < float64(width) || rowCount*maxOversampling < float64(height) {
		width, height = max(1, int(min(columnCount, float64(width)))), max(1, int(min(rowCount, float64(height))))
	}
	return scene.NewVisibleRegion(width, height, u.Visible)
}
