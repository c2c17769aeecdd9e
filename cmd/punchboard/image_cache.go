package main

import (
	"fmt"
	"os"
	"path/filepath"

	"punchboard/internal/cache"
)

const maxImageCacheBytes = 512 << 20

// openImageCache enables the disk cache of derived images. Its entries are valid only for this executable, so that no change to
// a decoder or an encoder can leave stale ones.
func openImageCache() {
	cacheDir, err := getUserCacheDir()
	if err != nil {
		return
	}
	executable, _ := os.Executable()
	if info, err := os.Stat(executable); err == nil {
		version := fmt.Sprint(executable, info.Size(), info.ModTime().UnixNano())
		cache.DerivedImages.Store(cache.NewDisk(filepath.Join(cacheDir, "punchboard", "images"), version, maxImageCacheBytes))
	}
}
