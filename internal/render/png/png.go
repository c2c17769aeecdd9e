// Package png encodes images as PNG with a resolution chunk, several times faster than image/png.
package png

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"

	"punchboard/internal/units"
)

const signature = "\x89PNG\r\n\x1a\n"

// PNG's colour types.
const (
	rgbType  = 2
	rgbaType = 6
)

// An Encoder reuses its buffers between images. It is not safe for concurrent use.
type Encoder struct {
	deflater   *zlib.Writer
	rows       rowFilter
	compressed bytes.Buffer
	file       []byte
}

// NewEncoder makes an Encoder.
func NewEncoder() *Encoder {
	deflater, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // higher levels save only 2 to 4% on cards; only an invalid level fails
	return &Encoder{deflater: deflater}
}

// Encode writes img in sRGB, without an alpha channel if it is opaque.
func (e *Encoder) Encode(w io.Writer, img *image.RGBA, dpi float64) error {
	if img.Rect.Empty() {
		return errors.New("a PNG needs at least one pixel")
	}
	colorType := byte(rgbType)
	isComplete, err := e.compressRows(img, 3)
	if err == nil && !isComplete {
		colorType = rgbaType
		_, err = e.compressRows(img, 4)
	}
	if err != nil {
		return err
	}
	perMetre := uint32(math.Round(dpi * 1000 / units.Inch))
	e.file = append(e.file[:0], signature...)
	e.appendChunk("IHDR", append(encodeUint32Pair(uint32(img.Rect.Dx()), uint32(img.Rect.Dy())), 8, colorType, 0, 0, 0))
	e.appendChunk("sRGB", []byte{0})
	e.appendChunk("pHYs", append(encodeUint32Pair(perMetre, perMetre), 1))
	e.appendChunk("IDAT", e.compressed.Bytes())
	e.appendChunk("IEND", nil)
	_, err = w.Write(e.file)
	return err
}

// compressRows deflates img. With three channels, it returns false at the first non-opaque pixel.
func (e *Encoder) compressRows(img *image.RGBA, channels int) (isComplete bool, err error) {
	e.compressed.Reset()
	e.deflater.Reset(&e.compressed)
	e.rows.resetBuffers(img.Rect.Dx(), channels)
	for y := range img.Rect.Dy() {
		line, ok := e.rows.filterRow(img.Pix[y*img.Stride:][:4*img.Rect.Dx()])
		if !ok {
			return false, nil
		}
		if _, err := e.deflater.Write(line); err != nil {
			return false, err
		}
	}
	return true, e.deflater.Close()
}

func (e *Encoder) appendChunk(name string, data []byte) {
	e.file = binary.BigEndian.AppendUint32(e.file, uint32(len(data)))
	start := len(e.file)
	e.file = append(append(e.file, name...), data...)
	e.file = binary.BigEndian.AppendUint32(e.file, crc32.ChecksumIEEE(e.file[start:]))
}

func encodeUint32Pair(a, b uint32) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, a), b)
}
