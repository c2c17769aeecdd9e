// Package effect turns scene nodes into filtered bitmaps, such as blurs and shadows.
package effect

import (
	"crypto/sha256"
	"fmt"
	"image"
	"math"
	"runtime"
	"sync"
	"weak"

	"golang.org/x/image/draw"

	"punchboard/internal/cache"
	"punchboard/internal/render/raster"
	"punchboard/internal/scene"
)

// A Spec describes a bitmap: Nodes, rasterized over Area at Width × Height pixels, and passed through Filter.
type Spec struct {
	Nodes         []scene.Node // IsCurrentColor paints are black; see scene.ResolveCurrentColor
	Area          scene.Rect   // in the space of Nodes
	Width, Height int
	// Filter receives premultiplied pixels, which it may modify and return. Its result must have the same size. It may be nil.
	Filter func(pixels *image.RGBA) (*image.RGBA, error)
	// Parameters and ExtraNodes together must determine what Filter does. Print records store their digest, so Parameters
	// must contain no pointers, and its numbers should be rounded.
	Parameters string
	ExtraNodes []scene.Node // any other nodes that Filter draws
}

// A Bitmap is a lazily computed scene.DerivedBitmap. Equal specs share one *Bitmap, so writers store it once.
type Bitmap struct {
	spec   Spec
	digest [32]byte
}

var (
	liveBitmaps sync.Map // digest → weak.Pointer[Bitmap]
	pixelCache  = cache.LRU[[32]byte, *image.RGBA]{MaxBytes: 48 << 20}
	renderers   = sync.Pool{New: func() any { return raster.New() }}
)

// NewImage returns the bitmap of spec, placed over spec.Area. It computes no pixels.
func NewImage(spec Spec) *scene.Image { return &scene.Image{Bitmap: NewBitmap(spec), Rect: spec.Area} }

// NewBitmap returns the bitmap of spec. It computes no pixels.
func NewBitmap(spec Spec) *Bitmap {
	identity := fmt.Appendf(nil, "%v %d %d %q %x %x", spec.Area, spec.Width, spec.Height, spec.Parameters, scene.HashNodes(spec.Nodes...), scene.HashNodes(spec.ExtraNodes...))
	created := &Bitmap{spec, sha256.Sum256(identity)}
	pointer := weak.Make(created)
	for {
		stored, isLoaded := liveBitmaps.LoadOrStore(created.digest, pointer)
		if !isLoaded {
			runtime.AddCleanup(created, func(digest [32]byte) { liveBitmaps.CompareAndDelete(digest, pointer) }, created.digest)
			return created
		}
		if existing := stored.(weak.Pointer[Bitmap]).Value(); existing != nil {
			return existing
		}
		liveBitmaps.CompareAndDelete(created.digest, stored)
	}
}

// Size is in pixels.
func (b *Bitmap) Size() (width, height int) { return b.spec.Width, b.spec.Height }

// Digest hashes the inputs, not the pixels.
func (b *Bitmap) Digest() [32]byte { return b.digest }

// IsLossy is false.
func (b *Bitmap) IsLossy() bool { return false }

// JPEG is nil.
func (b *Bitmap) JPEG() ([]byte, error) { return nil, nil }

// Inputs implements scene.DerivedBitmap.
func (b *Bitmap) Inputs() (nodes []scene.Node, parameters string) {
	return []scene.Node{
		&scene.Group{Transform: scene.Identity, Clip: b.spec.Area.Path(), Children: b.spec.Nodes},
		scene.NewTransformGroup(scene.Identity, b.spec.ExtraNodes...),
	}, b.spec.Parameters
}

// DecodePixels computes the bitmap, or takes it from a process-wide cache, and resamples it to width × height.
func (b *Bitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	pixels, err := b.getPixels()
	if err != nil || width == b.spec.Width && height == b.spec.Height {
		return pixels, err
	}
	scaled := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.BiLinear.Scale(scaled, scaled.Rect, pixels, pixels.Rect, draw.Src, nil)
	return scaled, nil
}

func (b *Bitmap) getPixels() (*image.RGBA, error) {
	compute := func() (*image.RGBA, int, error) {
		pixels, err := Rasterize(b.spec.Nodes, b.spec.Area, b.spec.Width, b.spec.Height)
		if err == nil && b.spec.Filter != nil {
			pixels, err = b.spec.Filter(pixels)
		}
		return pixels, 4 * b.spec.Width * b.spec.Height, err
	}
	pixels, err := pixelCache.Get(b.digest, compute)
	if err != nil { // the cache outlives a build, and a source file may be readable again
		pixels, _, err = compute()
	}
	return pixels, err
}

// Rasterize draws area of nodes on a new transparent image of width × height pixels.
func Rasterize(nodes []scene.Node, area scene.Rect, width, height int) (*image.RGBA, error) {
	renderer := renderers.Get().(*raster.Renderer)
	defer renderers.Put(renderer)
	page := scene.Page{Size: area.Size(), Nodes: []scene.Node{scene.NewTransformGroup(scene.Translate(-area.X, -area.Y), nodes...)}}
	pixels, err := renderer.DrawPage(page, width, height, scene.Color{})
	renderer.ReleasePage()
	return pixels, err
}

// CountPixels returns the number of pixels, at least 1, that cover length at pixelsPerUnit.
func CountPixels(length, pixelsPerUnit float64) int {
	return int(max(1, min(math.Ceil(length*pixelsPerUnit-1e-6), math.MaxInt32)))
}
