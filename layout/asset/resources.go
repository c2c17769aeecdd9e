package asset

import (
	"punchboard/fonts"
	"punchboard/internal/diag"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
	"punchboard/layout/asset/bitmap"
)

// svgResources implements svgin.Resources, the only file access that an SVG has.
type svgResources struct{ library *Library }

func (r svgResources) Fonts() *fonts.Library { return r.library.fonts }

func (r svgResources) ReadFile(name string, location diag.Location) ([]byte, *diag.Diagnostic) {
	return r.library.files.ReadFile(name, limits.MaxFileBytes, location)
}

func (r svgResources) OpenLinkedBitmap(name string, data []byte) (scene.Bitmap, *diag.Diagnostic) {
	img, diagnostic := r.library.loadBitmapFile(r.library.files.GetCanonicalName(name), data)
	if diagnostic != nil {
		return nil, diagnostic
	}
	return img.Bitmap, nil
}

func (r svgResources) OpenEmbeddedBitmap(data []byte, location diag.Location) (scene.Bitmap, *diag.Diagnostic) {
	return r.library.openBitmap(data, bitmap.Source{
		Name:     "the embedded image",
		Location: location,
		Read:     func() ([]byte, *diag.Diagnostic) { return data, nil },
	})
}
