package png

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	stdpng "image/png"
	"math/rand/v2"
	"testing"

	"punchboard/internal/render/raster"
	"punchboard/internal/render/rendertest"
	"punchboard/internal/scene"
)

func encodeImage(t testing.TB, e *Encoder, img *image.RGBA) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := e.Encode(&file, img, 300); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// newMixedImage returns a subimage with noisy, flat and repeated rows.
func newMixedImage(r *rand.Rand, opaque bool) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 2+r.IntN(200), 2+r.IntN(200)))
	var c color.NRGBA
	for y := range img.Rect.Dy() {
		runs := []int{1, 40, 100_000}[r.IntN(3)]
		for x := range img.Rect.Dx() {
			if r.IntN(runs) == 0 || c.A == 0 {
				c = color.NRGBA{R: uint8(r.Uint32()), G: uint8(r.Uint32()), B: uint8(r.Uint32()), A: 255}
				if !opaque && r.IntN(3) == 0 {
					c.A = uint8(r.Uint32())
				}
			}
			img.Set(x, y, c)
		}
	}
	return img.SubImage(image.Rectangle{Min: image.Pt(1, 1), Max: img.Rect.Max}).(*image.RGBA)
}

func TestImagePNGReadsBackEveryPixel(t *testing.T) {
	r, reusedEncoder := rand.New(rand.NewPCG(1, 2)), NewEncoder()
	for iteration := range 60 {
		img := newMixedImage(r, iteration%3 > 0)
		if iteration%3 == 1 {
			img.SetRGBA(img.Rect.Max.X-1, img.Rect.Max.Y-1, color.RGBA{})
		}
		file := encodeImage(t, reusedEncoder, img)
		if !bytes.Equal(file, encodeImage(t, NewEncoder(), img)) {
			t.Fatalf("round %d: the bytes depend on earlier pictures", iteration)
		}
		decoded, err := stdpng.Decode(bytes.NewReader(file))
		if err != nil || decoded.Bounds().Size() != img.Rect.Size() {
			t.Fatalf("round %d: %v", iteration, err)
		}
		if _, hasAlpha := decoded.(*image.NRGBA); hasAlpha == img.Opaque() {
			t.Fatalf("round %d: opaque is %v, and so is having alpha", iteration, hasAlpha)
		}
		for y := range img.Rect.Dy() {
			for x := range img.Rect.Dx() {
				if actual, expected := color.RGBAModel.Convert(decoded.At(x, y)).(color.RGBA), img.RGBAAt(x+1, y+1); !isSameColor(actual, expected) {
					t.Fatalf("round %d: pixel %d, %d is %v, expected%v", iteration, x, y, actual, expected)
				}
			}
		}
	}
}

// isSameColor tolerates the rounding error of unpremultiplying a translucent pixel.
func isSameColor(a, b color.RGBA) bool {
	isClose := func(p, q uint8) bool { return max(p, q)-min(p, q) <= 1 }
	return a == b || a.A == b.A && a.A < 255 && isClose(a.R, b.R) && isClose(a.G, b.G) && isClose(a.B, b.B)
}

func TestEncodeWritesResolutionChunk(t *testing.T) {
	_, chunk, _ := bytes.Cut(encodeImage(t, NewEncoder(), image.NewRGBA(image.Rect(0, 0, 1, 1))), []byte("pHYs"))
	if x, y := binary.BigEndian.Uint32(chunk), binary.BigEndian.Uint32(chunk[4:]); x != 11811 || y != 11811 || chunk[8] != 1 {
		t.Errorf("%d × %d in unit %d, expected11811 to the metre", x, y, chunk[8])
	}
}

func BenchmarkCard(b *testing.B) {
	deck, r, e := rendertest.NewDeck(200), raster.New(), NewEncoder()
	total := 0
	for i := 0; b.Loop(); i++ {
		img, err := r.DrawPage(deck[i%len(deck)], 825, 1125, scene.White)
		if err != nil {
			b.Fatal(err)
		}
		total += len(encodeImage(b, e, img))
	}
	b.ReportMetric(float64(total/b.N), "bytes/file")
}
