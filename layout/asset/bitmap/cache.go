package bitmap

import (
	"context"
	"image"

	"golang.org/x/sync/semaphore"

	"punchboard/internal/cache"
	"punchboard/internal/jpegcodec"
	"punchboard/internal/scene"
)

const (
	maxDecodedBytes     = 64 << 20 // decoded images, cached for scaling to other sizes
	maxScaledBytes      = 96 << 20 // scaled images
	maxConcurrentPixels = 40e6     // independent of the core count
)

// A Cache opens bitmaps and caches their pixels in bounded memory. It is safe for concurrent use.
type Cache struct {
	decoded         cache.LRU[decodedKey, *decodedImage]
	scaled          cache.LRU[scaledKey, *image.RGBA]
	decodeSemaphore *semaphore.Weighted
	profiles        cache.Once[[32]byte, *colorProfile]
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	return &Cache{
		decoded:         cache.LRU[decodedKey, *decodedImage]{MaxBytes: maxDecodedBytes},
		scaled:          cache.LRU[scaledKey, *image.RGBA]{MaxBytes: maxScaledBytes},
		decodeSemaphore: semaphore.NewWeighted(maxConcurrentPixels),
	}
}

// acquirePixels blocks until pixels more can be decoded within maxConcurrentPixels.
func (c *Cache) acquirePixels(pixels int) (release func()) {
	weight := min(int64(pixels), maxConcurrentPixels)
	_ = c.decodeSemaphore.Acquire(context.Background(), weight) // fails only if the context is cancelled
	return func() { c.decodeSemaphore.Release(weight) }
}

type decodedKey struct {
	bitmap    *Bitmap
	reduction jpegcodec.Reduction
	isDirect  bool // not decoded by the library
}

type scaledKey struct {
	bitmap *Bitmap
	region scene.Region
}
