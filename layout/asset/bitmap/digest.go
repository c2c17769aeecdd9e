package bitmap

import (
	"crypto/sha256"
	"fmt"

	"punchboard/internal/jpegcodec"
)

// computeContentDigest excludes metadata, because editors update its timestamp on every export.
func (b *Bitmap) computeContentDigest(data []byte, metadata fileMetadata) [32]byte {
	const adobeMarker = 0xee // the Adobe segment defines the colour transform
	sum := sha256.New()
	switch b.format {
	case &pngFormat:
		for chunkType, chunk := range iteratePNGChunks(data) {
			if isPixelChunk(chunkType) {
				sum.Write(chunk)
			}
		}
	case &jpegFormat:
		for marker, segment := range jpegcodec.IterateSegments(data) {
			if marker < jpegcodec.MarkerAPP0 || marker == adobeMarker {
				sum.Write(segment)
			}
		}
	default:
		sum.Write(data)
	}
	fmt.Fprint(sum, b.orientation)
	if b.profile != nil {
		sum.Write(metadata.icc)
	}
	return [32]byte(sum.Sum(nil))
}
