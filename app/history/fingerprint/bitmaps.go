package fingerprint

import (
	"crypto/sha256"
	"fmt"

	"punchboard/internal/cache"
	"punchboard/internal/render/embedded"
	"punchboard/internal/scene"
)

// NewLayoutDigester returns a Digester that identifies a bitmap by its size alone, and so decodes nothing.
func NewLayoutDigester() *Digester {
	digester := NewDigester()
	digester.digestBitmap = digestSize
	return digester
}

func digestSize(bitmap scene.Bitmap) Digest {
	width, height := bitmap.Size()
	return sha256.Sum256(fmt.Append(nil, width, height))
}

func digestPixels(bitmap scene.Bitmap) ([]byte, error) {
	pixels, err := bitmap.DecodePixels(bitmap.Size())
	if err != nil {
		return nil, err
	}
	hash, size := sha256.New(), digestSize(bitmap)
	hash.Write(size[:])
	hash.Write(pixels.Pix)
	return hash.Sum(nil), nil
}

// PixelDigests caches the digests of decoded bitmaps. Its zero value is ready, and it is safe for concurrent use.
type PixelDigests struct{ byFileDigest cache.Once[Digest, Digest] }

// NewDigester returns a Digester that identifies a bitmap by its decoded pixels, whatever the file's encoding.
func (p *PixelDigests) NewDigester() *Digester {
	digester := NewDigester()
	digester.digestBitmap = func(bitmap scene.Bitmap) Digest {
		return p.byFileDigest.Get(bitmap.Digest(), func() Digest {
			digest, err := embedded.Derive(bitmap, scene.NewWholeRegion(bitmap.Size()), "pixel digest", func() ([]byte, error) { return digestPixels(bitmap) })
			if err != nil { // fall back to the file digest; rendering reports the error
				return bitmap.Digest()
			}
			return Digest(digest)
		})
	}
	return digester
}
