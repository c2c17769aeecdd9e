package asset

import (
	"punchboard/fonts"
	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/gamefs"
	"punchboard/internal/scene"
	"punchboard/layout/asset/bitmap"
)

// A FileCache holds loaded image files between builds. It has only those that load without diagnostics and without other files
// or fonts. The zero value is ready to use.
type FileCache struct {
	bitmaps  cache.Recent[gamefs.FileVersion, bitmapHeader]
	drawings cache.Recent[drawingKey, *Image] // nil for a file that can't be cached
}

type bitmapHeader struct {
	bitmap.Header
	hasNoAlphaChannel bool
}

type drawingKey struct {
	name, fragmentID string
	content          cache.ContentKey
}

// EndPass evicts the files that recent builds did not use, and returns the number that remain.
func (c *FileCache) EndPass() (entryCount int) { return c.bitmaps.EndPass() + c.drawings.EndPass() }

// loadCachedFile is loadFile through l.FileCache. An unchanged bitmap is not read.
func (l *Library) loadCachedFile(name, fragmentID string) (*Image, *diag.Diagnostic) {
	if l.FileCache == nil {
		return l.loadFile(name, fragmentID)
	}
	version, isReliable := l.files.GetFileVersion(name)
	if header, found := l.FileCache.bitmaps.Load(version); found && isReliable {
		return l.bitmapFiles.getOrLoad(name, nil, func() (*Image, *diag.Diagnostic) {
			return newBitmapImage(l.bitmaps.ReopenBitmap(header.Header, l.newFileSource(name)), header.hasNoAlphaChannel), nil
		})
	}
	image, diagnostic := l.loadFile(name, fragmentID)
	if diagnostic == nil && isReliable {
		if loaded, ok := image.Bitmap.(*bitmap.Bitmap); ok && !loaded.HasWarning() {
			l.FileCache.bitmaps.Store(version, bitmapHeader{loaded.Header, image.hasNoAlphaChannel})
		}
	}
	return image, diagnostic
}

// loadDrawing returns the SVG file in data, or nil if it can't be cached or c is nil.
func (c *FileCache) loadDrawing(name, fragmentID string, data []byte) *Image {
	if c == nil {
		return nil
	}
	key := drawingKey{name, fragmentID, cache.ComputeContentKey(data)}
	image, found := c.drawings.Load(key)
	if !found {
		resources, diagnostics := &absentResources{}, &diag.List{}
		if image, _ = readDrawing(name, fragmentID, data, resources, diagnostics); resources.wasRequested || len(diagnostics.All()) > 0 {
			image = nil
		}
		c.drawings.Store(key, image)
	}
	return image
}

// absentResources implements svgin.Resources without a game, to detect whether an SVG depends on one.
type absentResources struct{ wasRequested bool }

func (r *absentResources) refuseRequest() *diag.Diagnostic {
	r.wasRequested = true
	return diag.Errorf(diag.CodeFileNotFound, nil, "a cached SVG has no access to other files")
}

func (r *absentResources) Fonts() *fonts.Library {
	r.wasRequested = true
	return fonts.NewLibrary(nil, &diag.List{})
}

func (r *absentResources) ReadFile(string, diag.Location) ([]byte, *diag.Diagnostic) {
	return nil, r.refuseRequest()
}

func (r *absentResources) OpenLinkedBitmap(string, []byte) (scene.Bitmap, *diag.Diagnostic) {
	return nil, r.refuseRequest()
}

func (r *absentResources) OpenEmbeddedBitmap([]byte, diag.Location) (scene.Bitmap, *diag.Diagnostic) {
	return nil, r.refuseRequest()
}
