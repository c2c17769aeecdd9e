package geom

import (
	"errors"
	"image"
	"testing"

	"github.com/tdewolff/canvas"

	"punchboard/internal/scene"
)

func TestPanicInPathOperationReturnsError(t *testing.T) {
	actual, err := runGuarded(func() *canvas.Path { panic("degenerate") })
	if !errors.Is(err, ErrDegenerate) || actual.Len() != 0 {
		t.Errorf("result is %v, %v; expected an empty path and ErrDegenerate", actual, err)
	}
}

// countingBitmap counts the calls to Pixels.
type countingBitmap struct {
	scene.Bitmap
	digest      [32]byte
	decodeCount int
}

func (b *countingBitmap) Digest() [32]byte { return b.digest }

func (b *countingBitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	b.decodeCount++
	return image.NewRGBA(image.Rect(0, 0, width, height)), nil
}

func TestThumbnailsAreSharedByContentWithinByteLimit(t *testing.T) {
	original, reopened := &countingBitmap{}, &countingBitmap{}
	new(Sampler).LoadThumbnail(original, 64)
	if new(Sampler).LoadThumbnail(reopened, 64); reopened.decodeCount != 0 {
		t.Error("a bitmap with a cached digest was decoded again")
	}
	for i := range byte(10) {
		new(Sampler).LoadThumbnail(&countingBitmap{digest: [32]byte{i}}, 1024)
	}
	if actual := sharedThumbnails.byteCount; actual > maxSharedThumbnailBytes {
		t.Errorf("the cache holds %d bytes, expected at most %d", actual, maxSharedThumbnailBytes)
	}
}
