package tint

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"

	"punchboard/internal/scene"
)

// A Filter desaturates colours, then multiplies them by a tint. Its zero value changes nothing. It is linear, so it applies
// equally to gradient stops and premultiplied pixels.
type Filter struct {
	Grayscale float64     // from 0 to 1
	Tint      scene.Color // its alpha is the strength
}

// FilterNodes returns a copy of nodes with f applied. Vectors stay vectors.
func (f Filter) FilterNodes(nodes []scene.Node) []scene.Node {
	return mapColors(nodes, f.newColorMapper(), f.newColorMapper(), func(b scene.Bitmap) scene.Bitmap { return filteredBitmap{b, f} })
}

func (f Filter) newColorMapper() func(scene.Color) scene.Color {
	tint, grayWeight := f.Tint.CompositeOver(scene.White), int(math.Round(f.Grayscale*256))
	return func(c scene.Color) scene.Color {
		gray := (54*int(c.R) + 183*int(c.G) + 19*int(c.B) + 128) >> 8
		mapChannel := func(value, factor uint8) uint8 {
			return uint8(((int(value)*(256-grayWeight)+gray*grayWeight)*int(factor) + 255*128) / (255 * 256))
		}
		return scene.Color{R: mapChannel(c.R, tint.R), G: mapChannel(c.G, tint.G), B: mapChannel(c.B, tint.B), A: c.A}
	}
}

// A filteredBitmap is a scene.DerivedBitmap.
type filteredBitmap struct {
	source scene.Bitmap
	filter Filter
}

func (b filteredBitmap) Size() (width, height int) { return b.source.Size() }
func (b filteredBitmap) IsLossy() bool             { return b.source.IsLossy() }
func (b filteredBitmap) JPEG() ([]byte, error)     { return nil, nil }

func (b filteredBitmap) Digest() [32]byte {
	return sha256.Sum256(fmt.Append(nil, b.source.Digest(), b.filter))
}

func (b filteredBitmap) Inputs() (nodes []scene.Node, parameters string) {
	return []scene.Node{&scene.Image{Bitmap: b.source}}, fmt.Sprintf("tint %.3f %v", b.filter.Grayscale, b.filter.Tint)
}

func (b filteredBitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	source, err := b.source.DecodePixels(width, height)
	if err != nil {
		return nil, err
	}
	out, mapColor := image.NewRGBA(source.Rect), b.filter.newColorMapper()
	for y := range height {
		for from, to := source.Pix[y*source.Stride:][:4*width], out.Pix[y*out.Stride:]; len(from) >= 4; from, to = from[4:], to[4:] {
			c := mapColor(scene.Color{R: from[0], G: from[1], B: from[2], A: from[3]})
			to[0], to[1], to[2], to[3] = c.R, c.G, c.B, c.A
		}
	}
	return out, nil
}
