package scene

import (
	"image"
	"image/draw"
)

// A Region is a part of a bitmap that has been scaled to Width × Height pixels.
type Region struct {
	Width, Height int
	Crop          image.Rectangle
}

// NewWholeRegion returns the region of all width × height pixels.
func NewWholeRegion(width, height int) Region {
	return Region{width, height, image.Rect(0, 0, width, height)}
}

// NewVisibleRegion returns a region that contains visible, which is in fractions of the bitmap, and a margin for interpolation.
// Similar rectangles give the same region, which caches can then share.
func NewVisibleRegion(width, height int, visible Rect) Region {
	const margin, grid, maxCroppedArea = 2, 8, 0.9
	region := NewWholeRegion(width, height)
	visible = visible.Intersect(UnitRect)
	if visible.Empty() {
		return region
	}
	roundDown := func(fraction float64, size int) int { return (int(fraction*float64(size)) - margin) / grid * grid }
	roundUp := func(fraction float64, size int) int {
		return (int(fraction*float64(size)) + margin + grid) / grid * grid
	}
	crop := image.Rect(roundDown(visible.X, width), roundDown(visible.Y, height), roundUp(visible.Right(), width), roundUp(visible.Bottom(), height)).Intersect(region.Crop)
	if !crop.Empty() && float64(crop.Dx())*float64(crop.Dy()) <= maxCroppedArea*float64(width)*float64(height) {
		region.Crop = crop
	}
	return region
}

// IsWhole reports whether nothing is cropped.
func (r Region) IsWhole() bool { return r == NewWholeRegion(r.Width, r.Height) }

// A FileBitmap is a Bitmap that is read from a file.
type FileBitmap interface {
	Bitmap
	// CacheKey identifies the decoded pixels in every process.
	CacheKey() string
	// IsOpaque reports whether the file's format rules out transparency.
	IsOpaque() bool
	// DecodeRegion returns that part of DecodePixels, with its origin at (0, 0). The result must not be modified.
	DecodeRegion(Region) (*image.RGBA, error)
	// DecodeYCbCr returns the region with 4:2:0 subsampling, or nil if that would require a colour conversion.
	DecodeYCbCr(Region) (*image.YCbCr, error)
}

// A regionDecoder computes a region without the rest of the bitmap.
type regionDecoder interface {
	DecodeRegion(Region) (*image.RGBA, error)
}

// DecodeRegion returns region of any bitmap, with its origin at (0, 0). The result must not be modified.
func DecodeRegion(bitmap Bitmap, region Region) (*image.RGBA, error) {
	if decoder, ok := bitmap.(regionDecoder); ok {
		return decoder.DecodeRegion(region)
	}
	whole, err := bitmap.DecodePixels(region.Width, region.Height)
	if err != nil || region.IsWhole() {
		return whole, err
	}
	cropped := image.NewRGBA(image.Rectangle{Max: region.Crop.Size()})
	draw.Draw(cropped, cropped.Rect, whole, region.Crop.Min, draw.Src)
	return cropped, nil
}
