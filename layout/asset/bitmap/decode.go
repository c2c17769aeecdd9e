package bitmap

import (
	"fmt"
	"image"

	"punchboard/internal/cache"
	"punchboard/internal/diag"
	"punchboard/internal/jpegcodec"
	"punchboard/internal/limits"
	"punchboard/internal/scene"
)

const (
	// maxThumbnailPixels is the size up to which raw pixels are cached on disk. The print checks sample such thumbnails.
	maxThumbnailPixels = 256 * 256
	// minOversampling is the least ratio of decoded to output resolution. Below it, the second resampling blurs visibly.
	minOversampling = 1.5
	// maxUnretainedDecodes is the number of times that a file is decoded before the result is kept in memory.
	maxUnretainedDecodes = 2
)

// DecodePixels decodes the image and scales it to width × height. A non-nil error is a *diag.Diagnostic.
func (b *Bitmap) DecodePixels(width, height int) (*image.RGBA, error) {
	region := scene.NewWholeRegion(max(width, 1), max(height, 1))
	if float64(region.Width)*float64(region.Height) > maxThumbnailPixels {
		return b.DecodeRegion(region)
	}
	pix, err := cache.DerivedImages.Load().Get(fmt.Sprint("pixels ", b.CacheKey(), " ", region), func() ([]byte, error) {
		pixels, err := b.DecodeRegion(region)
		if err != nil {
			return nil, err
		}
		return pixels.Pix, nil
	})
	if err != nil {
		return nil, err
	}
	return &image.RGBA{Pix: pix, Stride: 4 * region.Width, Rect: region.Crop}, nil
}

// DecodeRegion returns a part of the result of DecodePixels.
func (b *Bitmap) DecodeRegion(region scene.Region) (*image.RGBA, error) {
	scale := func() (pixels *image.RGBA, byteCount int, err error) {
		stored := b.orientation.mapToStored(region)
		err = b.useDecoded(stored, 1, func(d *decodedImage) {
			pixels = b.orientation.orientImage(b.convertToSRGB(d.scaleToRGBA(stored), d.isCMYK, b.isFullSize(stored)))
			byteCount = len(pixels.Pix)
		})
		return pixels, byteCount, err
	}
	// Most art is on one card, so a region is kept in memory only when it is requested again.
	if previous := b.lastRegion.Swap(&region); b.decodeCount.Load() < maxUnretainedDecodes && (previous == nil || *previous != region) {
		pixels, _, err := scale()
		return pixels, err
	}
	return b.cache.scaled.Get(scaledKey{b, region}, scale)
}

// DecodeYCbCr returns region without converting it to RGB, or nil unless the file is an upright sRGB colour JPEG.
func (b *Bitmap) DecodeYCbCr(region scene.Region) (pixels *image.YCbCr, err error) {
	if !b.isPassthroughJPEG || !b.isYCbCrJPEG || region.Crop.Min.X%2 != 0 || region.Crop.Min.Y%2 != 0 {
		return nil, nil
	}
	err = b.useDecoded(region, minOversampling/2, func(d *decodedImage) {
		if len(d.planes) == 3 {
			pixels = d.scaleToYCbCr(region)
		}
	})
	return pixels, err
}

// useDecoded calls use with at least the samples that region needs, while it holds their share of the memory budget.
// chromaOversampling is the least ratio of decoded chroma resolution to that of region.
func (b *Bitmap) useDecoded(region scene.Region, chromaOversampling float64, use func(*decodedImage)) error {
	if float64(region.Width)*float64(region.Height) > limits.MaxPixels {
		return diag.Errorf(diag.CodeLimitExceeded, b.source.Location, "%s would be drawn with more than %d million pixels", b.source.Name, int(limits.MaxPixels/1e6))
	}
	var reduction jpegcodec.Reduction
	if b.isBaselineJPEG && !b.isFullSize(region) {
		scale := min(float64(b.width)/float64(region.Width), float64(b.height)/float64(region.Height))
		reduction = jpegcodec.Reduction{Luma: floorToPowerOfTwo(scale/minOversampling, 8), Chroma: floorToPowerOfTwo(scale/chromaOversampling, 16)}
	}
	decoded, release, err := b.decodePlanes(reduction, b.computeSourceCrop(region))
	defer release()
	if err == nil {
		b.wasDecoded.Store(true)
		use(decoded)
	}
	return err
}

// isFullSize reports whether region has the stored resolution. Print records hash such pixels, so their rounding must never change:
// they come from the libraries' JPEG decoder and colour conversion.
func (b *Bitmap) isFullSize(region scene.Region) bool {
	return region.Width == b.width && region.Height == b.height
}

func floorToPowerOfTwo(value float64, limit int) int {
	power := 1
	for power < limit && float64(2*power) <= value {
		power *= 2
	}
	return power
}

// computeSourceCrop returns the stored pixels on which region depends.
func (b *Bitmap) computeSourceCrop(region scene.Region) image.Rectangle {
	const maxSampleStep = 16
	crop := region.Crop.Inset(-2)
	return image.Rect(crop.Min.X*b.width/region.Width, crop.Min.Y*b.height/region.Height, crop.Max.X*b.width/region.Width, crop.Max.Y*b.height/region.Height).Inset(-maxSampleStep)
}

// decodePlanes prefers our own decoders, whose samples outside crop are undefined. A zero reduction disables the one for JPEG.
func (b *Bitmap) decodePlanes(reduction jpegcodec.Reduction, crop image.Rectangle) (decoded *decodedImage, release func(), err error) {
	isReused := b.decodeCount.Add(1) > maxUnretainedDecodes
	if reduction.Luma > 0 || b.format == &pngFormat {
		decode := func(crop image.Rectangle) (*decodedImage, int, error) {
			data, err := b.readSource()
			if err != nil {
				return nil, 0, err
			}
			if d := b.decodeDirectly(data, reduction, crop); d != nil {
				return d, d.byteCount, nil
			}
			return nil, 0, nil
		}
		release = b.cache.acquirePixels(b.width * b.height / max(reduction.Luma*reduction.Luma, 1))
		if isReused { // for example, a sheet of which each card shows another part
			decoded, err = b.cache.decoded.Get(decodedKey{b, reduction, true}, func() (*decodedImage, int, error) {
				return decode(image.Rect(0, 0, b.width, b.height))
			})
		} else {
			decoded, _, err = decode(crop)
		}
		if decoded != nil || err != nil {
			return decoded, release, err
		}
		release()
	}
	release = b.cache.acquirePixels(b.width * b.height)
	decoded, err = b.cache.decoded.Get(decodedKey{bitmap: b}, b.decodeWithLibrary)
	return decoded, release, err
}

// decodeDirectly returns nil if the file must be left to the library.
func (b *Bitmap) decodeDirectly(data []byte, reduction jpegcodec.Reduction, crop image.Rectangle) *decodedImage {
	size := image.Pt(b.width, b.height)
	if b.format == &pngFormat {
		return decodeTruecolorPNG(data, size, crop.Max.Y)
	}
	planes := jpegcodec.Decode(data, reduction, crop)
	if planes == nil {
		return nil
	}
	d := &decodedImage{size: size}
	for _, p := range planes {
		d.addPlane(p.Pix, p.Stride, 1, p.Step)
	}
	return d
}

func (b *Bitmap) decodeWithLibrary() (decoded *decodedImage, byteCount int, err error) {
	data, err := b.readSource()
	if err != nil {
		return nil, 0, err
	}
	defer func() {
		if recover() != nil {
			decoded, err = nil, b.newDamagedError()
		}
	}()
	img, err := b.format.decode(b.format.newPixelReader(data))
	if err != nil || img.Bounds() != image.Rect(0, 0, b.width, b.height) {
		return nil, 0, b.newDamagedError()
	}
	decoded = splitIntoPlanes(img)
	return decoded, decoded.byteCount, nil
}
