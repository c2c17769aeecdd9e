package bitmap

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"io"

	"github.com/kovidgoyal/imaging/jpeg"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

type format struct {
	name           string
	scan           func(data []byte) (metadata fileMetadata, isComplete bool)
	newPixelReader func(data []byte) io.Reader // input of decodeConfig and decode
	decodeConfig   func(io.Reader) (image.Config, error)
	decode         func(io.Reader) (image.Image, error)
}

// fileMetadata is the result of scanning a file without decoding it.
type fileMetadata struct {
	exif, icc          []byte
	isLossy            bool
	isPassthroughJPEG  bool   // grey or YCbCr, which every JPEG decoder supports
	unsupportedVariant string // description of an encoding that can't be decoded, or ""
}

var (
	pngFormat  = format{"PNG", scanPNG, stripPNGMetadata, png.DecodeConfig, png.Decode}
	jpegFormat = format{"JPEG", scanJPEG, newFileReader, jpeg.DecodeConfig, jpeg.Decode}
	webpFormat = format{"WebP", scanWebP, newFileReader, webp.DecodeConfig, decodeWebP}
	gifFormat  = format{"GIF", scanGIF, newFileReader, gif.DecodeConfig, decodeGIF}
	tiffFormat = format{"TIFF", scanTIFF, newFileReader, tiff.DecodeConfig, tiff.Decode}
)

func hasPrefixAt(data []byte, offset int, signature string) bool {
	return len(data) >= offset+len(signature) && string(data[offset:offset+len(signature)]) == signature
}

func detectFormat(data []byte) *format {
	switch {
	case hasPrefixAt(data, 0, pngSignature):
		return &pngFormat
	case hasPrefixAt(data, 0, "\xff\xd8\xff"):
		return &jpegFormat
	case hasPrefixAt(data, 0, "RIFF") && hasPrefixAt(data, 8, "WEBP"):
		return &webpFormat
	case hasPrefixAt(data, 0, "GIF8"):
		return &gifFormat
	case hasPrefixAt(data, 0, "II*\x00") || hasPrefixAt(data, 0, "MM\x00*"):
		return &tiffFormat
	}
	return nil
}

func newFileReader(data []byte) io.Reader { return bytes.NewReader(data) }
