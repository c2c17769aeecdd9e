package bitmap

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"slices"

	"golang.org/x/image/tiff"
)

// scanGIF checks only for the trailer, which a truncated file lacks. Decoding detects other damage.
func scanGIF(data []byte) (metadata fileMetadata, isComplete bool) {
	return metadata, bytes.HasSuffix(bytes.TrimRight(data, "\x00\r\n "), []byte(";"))
}

// decodeGIF returns the first frame, which may cover only part of the image.
func decodeGIF(r io.Reader) (image.Image, error) {
	var header bytes.Buffer
	config, err := gif.DecodeConfig(io.TeeReader(r, &header))
	if err != nil {
		return nil, err
	}
	frame, err := gif.Decode(io.MultiReader(&header, r))
	if bounds := image.Rect(0, 0, config.Width, config.Height); err == nil && frame.Bounds() != bounds {
		canvas := image.NewRGBA(bounds)
		draw.Draw(canvas, frame.Bounds(), frame, frame.Bounds().Min, draw.Src)
		return canvas, nil
	}
	return frame, err
}

// TIFF tags.
const (
	subfileTypeTag = 254
	compressionTag = 259
	planarTag      = 284
	iccProfileTag  = 34675
)

// scanTIFF reads the tags of the first page that the decoder ignores, or checks only while decoding.
func scanTIFF(data []byte) (metadata fileMetadata, isComplete bool) {
	const headerBytes, entryBytes = 8, 12
	if len(data) < headerBytes {
		return metadata, false
	}
	var order binary.ByteOrder = binary.BigEndian
	if data[0] == 'I' {
		order = binary.LittleEndian
	}
	getRange := func(offset, length uint32) []byte {
		if uint64(offset)+uint64(length) > uint64(len(data)) {
			return nil
		}
		return data[offset:][:length]
	}
	start := order.Uint32(data[4:])
	count := getRange(start, 2)
	if count == nil {
		return metadata, false
	}
	metadata.exif = data // EXIF has the layout of a TIFF
	if _, err := tiff.DecodeConfig(bytes.NewReader(data)); errors.As(err, new(tiff.UnsupportedError)) {
		metadata.unsupportedVariant = "a TIFF in CMYK, Lab or another uncommon colour mode"
	}
	supportedCompressions := []uint16{1, 3, 4, 5, 8, 32773, 32946} // none, CCITT, LZW, Deflate and PackBits
	for entry := range slices.Chunk(getRange(start+2, entryBytes*uint32(order.Uint16(count))), entryBytes) {
		switch tag, short := order.Uint16(entry), order.Uint16(entry[8:]); {
		case tag == iccProfileTag:
			metadata.icc = getRange(order.Uint32(entry[8:]), order.Uint32(entry[4:]))
		case tag == compressionTag && short != 0 && !slices.Contains(supportedCompressions, short):
			metadata.unsupportedVariant = "a TIFF with JPEG or another uncommon compression"
		case tag == planarTag && short == 2:
			metadata.unsupportedVariant = "a TIFF with separate colour planes"
		case tag == subfileTypeTag && order.Uint32(entry[8:])&1 != 0: // the first page is only a thumbnail
			metadata.unsupportedVariant = "a camera's raw file"
			return metadata, true
		}
	}
	return metadata, true
}
