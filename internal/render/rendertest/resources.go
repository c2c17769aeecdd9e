package rendertest

import (
	"crypto/sha256"
	"image"
	"image/color"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"punchboard/internal/cache"
	"punchboard/internal/scene"
)

// goGlyphs is Go Regular, read without the fonts package so that writers are tested by themselves.
type goGlyphs struct {
	file     *sfnt.Font
	outlines cache.Map[scene.GlyphID, *scene.Path]
}

const em = fixed.Int26_6(2048)

var goRegular = sync.OnceValue(func() *scene.Font {
	return &scene.Font{Name: "GoRegular", Glyphs: &goGlyphs{file: must(sfnt.Parse(goregular.TTF))}}
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func toEms(v fixed.Int26_6) float64 { return float64(v) / float64(em) }

func (g *goGlyphs) Outline(id scene.GlyphID) *scene.Path {
	return g.outlines.Get(id, func() *scene.Path { return g.loadOutline(id) })
}

func (g *goGlyphs) loadOutline(id scene.GlyphID) *scene.Path {
	var builder scene.PathBuilder
	for _, s := range must(g.file.LoadGlyph(nil, sfnt.GlyphIndex(id), em, nil)) {
		first := newPoint(toEms(s.Args[0].X), toEms(s.Args[0].Y))
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			builder.Close()
			builder.MoveTo(first)
		case sfnt.SegmentOpLineTo:
			builder.LineTo(first)
		default:
			builder.QuadTo(first, newPoint(toEms(s.Args[1].X), toEms(s.Args[1].Y)))
		}
	}
	builder.Close()
	return builder.Path()
}

func (g *goGlyphs) Advance(id scene.GlyphID) float64 {
	return toEms(must(g.file.GlyphAdvance(nil, sfnt.GlyphIndex(id), em, font.HintingNone)))
}

func (g *goGlyphs) Extent() (ascent, descent float64) {
	metrics := must(g.file.Metrics(nil, em, font.HintingNone))
	return toEms(metrics.Ascent), toEms(metrics.Descent)
}

// NewText sets one line in Go Regular, without kerning.
func NewText(source string, origin scene.Point, size float64, c scene.Color) *scene.Text {
	t := &scene.Text{Font: goRegular(), Size: size, Color: c, Origin: origin, Source: source}
	file, x := t.Font.Glyphs.(*goGlyphs).file, 0.0
	for offset, r := range source {
		id := scene.GlyphID(must(file.GlyphIndex(nil, r)))
		t.Glyphs = append(t.Glyphs, scene.Glyph{ID: id, X: float32(x), Cluster: int32(offset)})
		x += t.Font.Advance(id) * size
	}
	return t
}

// A Bitmap is a scene.Bitmap in memory.
type Bitmap struct {
	Image *image.RGBA
	Lossy bool
	File  []byte // what JPEG returns
	Err   error  // returned by DecodePixels
}

// NewBitmap returns an image whose corners all differ. Unless isOpaque, its alpha decreases to the right.
func NewBitmap(width, height int, isOpaque bool) *Bitmap {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			c := color.NRGBA{R: uint8(255 * x / width), G: uint8(255 * y / height), B: 40, A: 255}
			if 3*x < width && 4*y < height {
				c.B = 255
			}
			if !isOpaque {
				c.A = 255 - c.R
			}
			img.Set(x, y, c)
		}
	}
	return &Bitmap{Image: img}
}

// Size is in pixels.
func (b *Bitmap) Size() (width, height int) { return b.Image.Rect.Dx(), b.Image.Rect.Dy() }

// Digest identifies the pixels.
func (b *Bitmap) Digest() [32]byte { return sha256.Sum256(b.Image.Pix) }

// IsLossy returns Lossy.
func (b *Bitmap) IsLossy() bool { return b.Lossy }

// JPEG returns File.
func (b *Bitmap) JPEG() ([]byte, error) { return b.File, nil }

// DecodePixels returns Image scaled to width × height.
func (b *Bitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	scaled := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.BiLinear.Scale(scaled, scaled.Rect, b.Image, b.Image.Rect, draw.Src, nil)
	return scaled, b.Err
}
