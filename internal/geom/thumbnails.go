package geom

import (
	"image"
	"sync"

	"punchboard/internal/scene"
)

const maxSharedThumbnailBytes = 32 << 20

type contentKey struct {
	digest [32]byte
	size   int
}

// sharedThumbnails outlives a build, so that the preview doesn't decode unchanged art again after every edit.
var sharedThumbnails = struct {
	sync.Mutex
	entries   map[contentKey]*image.RGBA
	byteCount int
}{entries: map[contentKey]*image.RGBA{}}

// loadSharedThumbnail returns bitmap at size × size pixels, or nil if it can't be decoded.
func loadSharedThumbnail(bitmap scene.Bitmap, size int) *image.RGBA {
	cache, key := &sharedThumbnails, contentKey{bitmap.Digest(), size}
	cache.Lock()
	pixels := cache.entries[key]
	cache.Unlock()
	if pixels != nil {
		return pixels
	}
	pixels, err := bitmap.DecodePixels(size, size)
	if err != nil {
		return nil
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.entries[key] == nil {
		cache.entries[key] = pixels
		cache.byteCount += len(pixels.Pix)
	}
	// Random eviction: builds read in a fixed order, which would make a least-recently-used cache miss every time.
	for evictedKey, evicted := range cache.entries {
		if cache.byteCount <= maxSharedThumbnailBytes {
			break
		}
		delete(cache.entries, evictedKey)
		cache.byteCount -= len(evicted.Pix)
	}
	return pixels
}
