// Package tint recolours vector nodes and bitmaps to one colour, preserving geometry and alpha.
package tint

import (
	"crypto/sha256"
	"image"
	"slices"

	"punchboard/internal/scene"
)

// RecolorNodes returns a copy of nodes painted in c.
func RecolorNodes(nodes []scene.Node, c scene.Color) []scene.Node {
	mapColor := func(original scene.Color) scene.Color { return c.MultiplyAlpha(float64(original.A) / 255) }
	return mapColors(nodes, mapColor, func(scene.Color) scene.Color { return c }, func(b scene.Bitmap) scene.Bitmap { return RecolorBitmap(b, c) })
}

// RecolorBitmap returns b's alpha channel filled with c.
func RecolorBitmap(b scene.Bitmap, c scene.Color) scene.Bitmap { return tintedBitmap{b, c} }

// mapColors returns a copy of nodes with new colours and bitmaps. Masks are unchanged.
func mapColors(nodes []scene.Node, mapColor, mapUseColor func(scene.Color) scene.Color, mapBitmap func(scene.Bitmap) scene.Bitmap) []scene.Node {
	mapPaint := func(p scene.Paint) scene.Paint {
		if p.Gradient != nil {
			p.Gradient = new(*p.Gradient)
			p.Gradient.Stops = slices.Clone(p.Gradient.Stops)
			for i, stop := range p.Gradient.Stops {
				p.Gradient.Stops[i].Color = mapColor(stop.Color)
			}
		}
		p.Color = mapColor(p.Color)
		return p
	}
	rewriter := scene.Rewriter{
		Shape: func(n *scene.Shape) scene.Node { return n.MapPaints(mapPaint) },
		Text: func(n *scene.Text) scene.Node {
			text := *n
			text.Color = mapColor(text.Color)
			return &text
		},
		Image: func(n *scene.Image) scene.Node { return &scene.Image{Bitmap: mapBitmap(n.Bitmap), Rect: n.Rect} },
	}
	rewriter.Use = func(n *scene.Use) scene.Node {
		return &scene.Use{Symbol: rewriter.RewriteSymbol(n.Symbol), Transform: n.Transform, Color: mapUseColor(n.Color)}
	}
	return rewriter.Rewrite(nodes)
}

// A tintedBitmap is a bitmap's alpha channel filled with one colour.
type tintedBitmap struct {
	scene.Bitmap
	color scene.Color
}

func (s tintedBitmap) Digest() [32]byte {
	digest := s.Bitmap.Digest()
	return sha256.Sum256(append(digest[:], s.color.R, s.color.G, s.color.B, s.color.A))
}

func (s tintedBitmap) IsLossy() bool { return false }

func (s tintedBitmap) JPEG() ([]byte, error) { return nil, nil }

func (s tintedBitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	source, err := s.Bitmap.DecodePixels(width, height)
	if err != nil {
		return nil, err
	}
	out := image.NewRGBA(source.Rect)
	for i := 0; i < len(out.Pix); i += 4 {
		alpha := (uint32(source.Pix[i+3])*uint32(s.color.A) + 127) / 255
		for channel, v := range [4]uint8{s.color.R, s.color.G, s.color.B, 255} {
			out.Pix[i+channel] = uint8((uint32(v)*alpha + 127) / 255)
		}
	}
	return out, nil
}
