package png

import (
	"bytes"
	"encoding/binary"
)

// PNG's filter types.
const (
	noFilter = 0
	upFilter = 2
)

// A rowFilter turns rows of premultiplied pixels into the lines of a PNG.
type rowFilter struct {
	channels int
	source   []byte // the previous input row
	// Lines begin with their filter type.
	line, above, difference, unchanged []byte
}

func (f *rowFilter) resetBuffers(width, channels int) {
	size := 1 + width*channels
	f.channels, f.source = channels, nil
	for _, line := range []*[]byte{&f.line, &f.above, &f.difference, &f.unchanged} {
		*line = append((*line)[:0], make([]byte, size)...)
	}
	f.line[0], f.above[0], f.difference[0], f.unchanged[0] = noFilter, noFilter, upFilter, upFilter
}

// filterRow returns the filtered scanline for row, or false if row has alpha and channels is 3.
func (f *rowFilter) filterRow(row []byte) ([]byte, bool) {
	if bytes.Equal(row, f.source) {
		return f.unchanged, true
	}
	f.source, f.line, f.above = row, f.above, f.line
	if f.channels == 4 {
		unpremultiply(f.line[1:], row)
	} else if !DropAlpha(f.line[1:], row) {
		return nil, false
	}
	if isFlat(row) {
		return f.line, true
	}
	SubtractBytes(f.difference[1:], f.line[1:], f.above[1:])
	return f.difference, true
}

// isFlat reports whether a sample of row has few colours. Such rows compress best unfiltered, unlike photos and gradients.
func isFlat(row []byte) bool {
	const stride = 4 * 13
	var last, secondLast uint32
	sampleCount, newColorCount := 0, 0
	for ; len(row) >= stride; row = row[stride:] {
		sampleCount++
		if color := binary.LittleEndian.Uint32(row); color != last {
			if color != secondLast {
				newColorCount++
			}
			last, secondLast = color, last
		}
	}
	return 2*newColorCount <= sampleCount
}

// DropAlpha copies the colours, four pixels at a time, and reports whether all were opaque.
func DropAlpha(to, from []byte) bool {
	const alphas = 0xff000000ff000000
	alphaBits := uint64(alphas)
	for ; len(from) >= 16 && len(to) >= 12; from, to = from[16:], to[12:] {
		a, b := binary.LittleEndian.Uint64(from), binary.LittleEndian.Uint64(from[8:])
		alphaBits &= a & b
		binary.LittleEndian.PutUint64(to, a&0xffffff|a>>8&0xffffff000000|b<<48)
		binary.LittleEndian.PutUint32(to[8:], uint32(b>>16&0xff|b>>24&0xffffff00))
	}
	for ; len(from) >= 4; from, to = from[4:], to[3:] {
		alphaBits &= uint64(from[3])<<24 | 0xff<<56
		copy(to, from[:3])
	}
	return alphaBits == alphas
}

func unpremultiply(to, from []byte) {
	copy(to, from)
	for ; len(to) >= 4; to = to[4:] {
		if alpha := uint(to[3]); alpha != 0 && alpha != 255 {
			for i, v := range to[:3] {
				to[i] = uint8(min(255, (uint(v)*255+alpha/2)/alpha))
			}
		}
	}
}

// SubtractBytes takes b from a, eight bytes at a time, with no borrowing between them.
func SubtractBytes(to, a, b []byte) {
	const high = 0x8080808080808080
	for ; len(to) >= 8 && len(a) >= 8 && len(b) >= 8; to, a, b = to[8:], a[8:], b[8:] {
		x, y := binary.LittleEndian.Uint64(a), binary.LittleEndian.Uint64(b)
		binary.LittleEndian.PutUint64(to, ((x|high)-(y&^high))^((x^^y)&high))
	}
	for i := range to {
		to[i] = a[i] - b[i]
	}
}
