package embedded

import (
	"fmt"
	"image"

	"punchboard/internal/cache"
	"punchboard/internal/jpegcodec"
	"punchboard/internal/scene"
)

const jpegQuality = 92

// Derive returns the result of encode, from the disk cache if bitmap is a file. encoding names encode and all its settings.
func Derive(bitmap scene.Bitmap, region scene.Region, encoding string, encode func() ([]byte, error)) ([]byte, error) {
	if file, ok := bitmap.(scene.FileBitmap); ok {
		return cache.DerivedImages.Load().Get(fmt.Sprint(encoding, " ", file.CacheKey(), " ", region), encode)
	}
	return encode()
}

// ReadOriginalJPEG returns the file of bitmap if region has its resolution and it can be embedded unchanged, and otherwise nil.
// The file holds the whole bitmap: cropping it would add a generation of loss.
func ReadOriginalJPEG(bitmap scene.Bitmap, region scene.Region) ([]byte, error) {
	if width, height := bitmap.Size(); width != region.Width || height != region.Height {
		return nil, nil
	}
	return bitmap.JPEG()
}

// EncodeOpaqueJPEG returns region as a JPEG file. The result is empty if region has transparency or is too large for the format.
func EncodeOpaqueJPEG(bitmap scene.Bitmap, region scene.Region) ([]byte, error) {
	return Derive(bitmap, region, "jpeg", func() ([]byte, error) {
		if file, ok := bitmap.(scene.FileBitmap); ok && fitsJPEG(region.Crop) {
			planes, err := file.DecodeYCbCr(region)
			if err != nil {
				return nil, err
			}
			if planes != nil {
				return jpegcodec.Encode(planes, jpegQuality), nil
			}
		}
		pixels, err := scene.DecodeRegion(bitmap, region)
		if err != nil || !pixels.Opaque() {
			return nil, err
		}
		return EncodeJPEG(pixels), nil
	})
}

// EncodeJPEG returns the colours of pixels as a JPEG file, or nil if they are too large for the format.
func EncodeJPEG(pixels *image.RGBA) []byte {
	if !fitsJPEG(pixels.Rect) {
		return nil
	}
	return jpegcodec.Encode(jpegcodec.SubsampleImage(pixels), jpegQuality)
}

func fitsJPEG(r image.Rectangle) bool { return max(r.Dx(), r.Dy()) <= jpegcodec.MaxSide }
