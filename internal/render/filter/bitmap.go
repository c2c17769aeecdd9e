package filter

import (
	"crypto/sha256"
	"fmt"
	"image"
	"strings"

	"punchboard/internal/cache"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

// A Bitmap is the result of a Graph, as a scene.DerivedBitmap. Unlike an effect.Bitmap it has no fixed resolution, because an SVG
// is imported before its printed size is known: Size is only an upper bound.
type Bitmap struct {
	graph         Graph
	area          scene.Rect
	width, height int
	digest        [32]byte
}

type pixelKey struct {
	digest [32]byte
	region scene.Region
}

var pixelCache = cache.LRU[pixelKey, *image.RGBA]{MaxBytes: 48 << 20}

// NewBitmap returns area of the result of graph, with at most width × height pixels. It computes no pixels.
func NewBitmap(graph Graph, area scene.Rect, width, height int) *Bitmap {
	b := &Bitmap{graph: graph, area: area, width: width, height: height}
	nodes, parameters := b.Inputs()
	b.digest = sha256.Sum256(fmt.Appendf(nil, "%d %d %s %x", width, height, parameters, scene.HashNodes(nodes...)))
	return b
}

// Size returns the largest useful size, in pixels.
func (b *Bitmap) Size() (width, height int) { return b.width, b.height }

// Digest hashes the inputs, not the pixels.
func (b *Bitmap) Digest() [32]byte { return b.digest }

// IsLossy is false.
func (b *Bitmap) IsLossy() bool { return false }

// JPEG is nil.
func (b *Bitmap) JPEG() ([]byte, error) { return nil, nil }

// Inputs implements scene.DerivedBitmap. Print records store a digest of parameters, which includes the operations' type names.
func (b *Bitmap) Inputs() (nodes []scene.Node, parameters string) {
	var text strings.Builder
	fmt.Fprintf(&text, "%.6v", b.area)
	for _, p := range b.graph {
		if drawing, ok := p.Operation.(Drawing); ok {
			nodes = append(nodes, &scene.Group{Transform: scene.Identity, IsIsolated: true, Children: drawing.Nodes})
			p.Operation = Drawing{}
		}
		fmt.Fprintf(&text, "%T%.6v", p.Operation, p)
	}
	return nodes, text.String()
}

// DecodePixels evaluates the graph at width × height.
func (b *Bitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	return b.DecodeRegion(scene.NewWholeRegion(max(width, 1), max(height, 1)))
}

// DecodeRegion evaluates only region, or takes the result from a process-wide cache.
func (b *Bitmap) DecodeRegion(region scene.Region) (*image.RGBA, error) {
	width, height := region.Crop.Dx(), region.Crop.Dy()
	if float64(width)*float64(height) > limits.MaxPixels {
		return nil, fmt.Errorf("an SVG filter of %d × %d pixels is past the limit of %d million pixels", width, height, int(limits.MaxPixels/1e6))
	}
	crop := scene.Rect{X: float64(region.Crop.Min.X), Y: float64(region.Crop.Min.Y), W: float64(width), H: float64(height)}
	area := scene.StretchRect(scene.Rect{W: float64(region.Width), H: float64(region.Height)}, b.area).MapRect(crop)
	pixels, err := pixelCache.Get(pixelKey{b.digest, region}, func() (*image.RGBA, int, error) {
		pixels, err := b.graph.Render(area, width, height)
		return pixels, 4 * width * height, err
	})
	if err != nil { // the cache outlives a build, and a linked file may be readable again
		return b.graph.Render(area, width, height)
	}
	return pixels, nil
}
