package bitmap

import (
	"bytes"
	"encoding/binary"
	"image"

	"punchboard/internal/scene"
)

const exifSignature = "Exif\x00\x00"

// An orientation maps a displayed pixel to a stored pixel: swap the axes first, then flip.
type orientation struct{ swap, flipX, flipY bool }

var identityOrientation orientation

// exifOrientations are EXIF's values 1 to 8.
var exifOrientations = [...]orientation{
	{}, {flipX: true}, {flipX: true, flipY: true}, {flipY: true},
	{swap: true}, {swap: true, flipY: true}, {swap: true, flipX: true, flipY: true}, {swap: true, flipX: true},
}

// parseEXIFOrientation reads only the orientation tag, so other malformed EXIF data is ignored.
func parseEXIFOrientation(exif []byte) orientation {
	const tag, entryBytes = 0x0112, 12
	exif = bytes.TrimPrefix(exif, []byte(exifSignature))
	if len(exif) < 8 {
		return identityOrientation
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	start := uint64(order.Uint32(exif[4:]))
	if start+2 > uint64(len(exif)) {
		return identityOrientation
	}
	entries := exif[start+2:]
	for remaining := order.Uint16(exif[start:]); remaining > 0 && len(entries) >= entryBytes; remaining-- {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return exifOrientations[value-1]
		}
		entries = entries[entryBytes:]
	}
	return identityOrientation
}

func (o orientation) orientSize(width, height int) (int, int) {
	if o.swap {
		return height, width
	}
	return width, height
}

// mapToStored returns the region of the stored image that is displayed as region.
func (o orientation) mapToStored(region scene.Region) scene.Region {
	region.Width, region.Height = o.orientSize(region.Width, region.Height)
	low, high := &region.Crop.Min, &region.Crop.Max
	low.X, low.Y = o.orientSize(low.X, low.Y)
	high.X, high.Y = o.orientSize(high.X, high.Y)
	if o.flipX {
		low.X, high.X = region.Width-high.X, region.Width-low.X
	}
	if o.flipY {
		low.Y, high.Y = region.Height-high.Y, region.Height-low.Y
	}
	return region
}

func (o orientation) orientImage(decoded *image.RGBA) *image.RGBA {
	if o == identityOrientation {
		return decoded
	}
	w, h := decoded.Rect.Dx(), decoded.Rect.Dy()
	width, height := o.orientSize(w, h)
	oriented := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			fromX, fromY := o.orientSize(x, y)
			if o.flipX {
				fromX = w - 1 - fromX
			}
			if o.flipY {
				fromY = h - 1 - fromY
			}
			*(*[4]uint8)(oriented.Pix[y*oriented.Stride+4*x:]) = [4]uint8(decoded.Pix[fromY*decoded.Stride+4*fromX:])
		}
	}
	return oriented
}
