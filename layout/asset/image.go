// Package asset loads a game's images and icons as scene nodes.
package asset

import (
	"sync"

	"punchboard/internal/scene"
	"punchboard/layout/asset/tint"
)

// An Image is a bitmap, an SVG drawing or an icon. It is safe for concurrent use.
type Image struct {
	Size   scene.Size   // defines the aspect ratio
	Bitmap scene.Bitmap // nil for vector images

	symbol     *scene.Symbol                   // spans (0, 0) to Size
	isBuiltIn  bool                            // filled entirely with the current colour
	isAllBlack bool                            // SVG only
	isIcon     bool                            // loaded from iconDirectory
	redraw     func(scene.Color) *scene.Symbol // nil unless the SVG uses currentColor
	digest     [32]byte

	hasNoAlphaChannel, hasOpaqueEdges bool
	edgeCheck                         sync.Once

	mu       sync.Mutex
	variants map[colorVariant]*scene.Symbol
}

type colorVariant struct {
	color    scene.Color
	isTinted bool
}

// NewNode returns the image stretched to box. Colour c applies to built-in icons, all-black custom SVG icons and currentColor.
func (p *Image) NewNode(box scene.Rect, c scene.Color) scene.Node {
	switch {
	case p.Bitmap != nil:
		return &scene.Image{Bitmap: p.Bitmap, Rect: box}
	case p.redraw != nil:
		return p.newUseNode(p.getVariant(colorVariant{color: c}), box, c)
	case p.isIcon && p.isAllBlack:
		return p.NewTintedNode(box, c)
	}
	return p.newUseNode(p.symbol, box, c)
}

// NewTintedNode returns the image stretched to box and recoloured entirely to c.
func (p *Image) NewTintedNode(box scene.Rect, c scene.Color) scene.Node {
	switch {
	case p.Bitmap != nil:
		return &scene.Image{Bitmap: tint.RecolorBitmap(p.Bitmap, c), Rect: box}
	case p.isBuiltIn:
		return p.newUseNode(p.symbol, box, c)
	}
	return p.newUseNode(p.getVariant(colorVariant{color: c, isTinted: true}), box, c)
}

// getVariant caches one symbol for each colour, so that writers can deduplicate it.
func (p *Image) getVariant(v colorVariant) *scene.Symbol {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.variants == nil {
		p.variants = map[colorVariant]*scene.Symbol{}
	}
	if p.variants[v] == nil {
		if v.isTinted {
			p.variants[v] = &scene.Symbol{Box: p.symbol.Box, Children: tint.RecolorNodes(p.symbol.Children, v.color)}
		} else {
			p.variants[v] = p.redraw(v.color)
		}
	}
	return p.variants[v]
}

func (p *Image) newUseNode(symbol *scene.Symbol, box scene.Rect, c scene.Color) scene.Node {
	return &scene.Use{Symbol: symbol, Transform: scene.StretchRect(p.Size.Rect(), box), Color: c}
}

// Digest returns the hash of a built-in icon's name, or of a file and the files that it links.
func (p *Image) Digest() [32]byte { return p.digest }
