// Package jpegcodec decodes baseline JPEG files at a reduced scale, which no Go library does, and encodes them several times
// faster than image/jpeg. All arithmetic is on integers, so the results are identical on every CPU.
package jpegcodec

import (
	"bytes"
	"encoding/binary"
	"iter"
)

// The markers that start segments.
const (
	markerSOF0, markerSOF1, markerDHT = 0xc0, 0xc1, 0xc4
	markerRST0, markerRST7            = 0xd0, 0xd7
	MarkerEOI, MarkerSOS              = 0xd9, 0xda
	markerDQT, markerDRI              = 0xdb, 0xdd
	MarkerAPP0                        = 0xe0 // this and all higher markers start metadata
)

// FileHeader is the start-of-image marker and a JFIF segment.
const FileHeader = "\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"

// IterateSegments yields each marker and segment up to EOI. An SOS segment includes its entropy-coded data.
func IterateSegments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for rest := data[min(2, len(data)):]; len(rest) >= 2; {
			marker := rest[1]
			if !startsSegment(rest) { // padding
				rest = rest[1:]
				continue
			}
			if marker == MarkerEOI {
				yield(marker, rest[:2])
				return
			}
			if len(rest) < 4 {
				return
			}
			end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
			if end < 4 || end > len(rest) {
				return
			}
			if marker == MarkerSOS {
				end += findNextSegment(rest[end:])
			}
			if !yield(marker, rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

func startsSegment(data []byte) bool {
	return data[0] == 0xff && data[1] != 0 && data[1] != 0xff && (data[1] < markerRST0 || data[1] > markerRST7)
}

// findNextSegment returns the offset of the first segment in data, or len(data).
func findNextSegment(data []byte) int {
	for offset := 0; ; offset++ {
		distance := bytes.IndexByte(data[offset:], 0xff)
		if offset += distance; distance < 0 || offset+2 > len(data) {
			return len(data)
		}
		if startsSegment(data[offset:]) {
			return offset
		}
	}
}
