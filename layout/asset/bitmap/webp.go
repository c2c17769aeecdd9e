package bitmap

import (
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"
)

func scanWebP(data []byte) (metadata fileMetadata, isComplete bool) {
	size := uint64(binary.LittleEndian.Uint32(data[4:])) + 8
	if size < 12 || size > uint64(len(data)) {
		return metadata, false
	}
	for rest := data[12:size]; len(rest) >= 8; {
		length := uint64(binary.LittleEndian.Uint32(rest[4:]))
		if length > uint64(len(rest)-8) {
			return metadata, false
		}
		switch body := rest[8 : 8+length]; string(rest[:4]) {
		case "VP8 ":
			metadata.isLossy, isComplete = true, true
		case "VP8L":
			isComplete = true
		case "ANIM":
			metadata.unsupportedVariant, isComplete = "an animated WebP", true
		case "EXIF":
			metadata.exif = body
		case "ICCP":
			metadata.icc = body
		}
		rest = rest[min(8+length+length%2, uint64(len(rest))):]
	}
	return metadata, isComplete
}

// decodeWebP expands lossy WebP's limited-range YCbCr to the full range that image.YCbCr assumes.
func decodeWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	planes, lossy := decoded.(*image.YCbCr)
	if withAlpha, ok := decoded.(*image.NYCbCrA); ok {
		planes, lossy = &withAlpha.YCbCr, true
	}
	if err == nil && lossy {
		expandRange(planes.Y, 16, 0, 219)
		expandRange(planes.Cb, 128, 128, 224)
		expandRange(planes.Cr, 128, 128, 224)
	}
	return decoded, err
}

func expandRange(plane []uint8, from, to, span float64) {
	var lookupTable [256]uint8
	for i := range lookupTable {
		lookupTable[i] = quantizeChannel(((float64(i)-from)*255/span + to) / 255)
	}
	for i, v := range plane {
		plane[i] = lookupTable[v]
	}
}
