package bitmap

import (
	"bytes"
	"image"
	"io"

	"github.com/klauspost/compress/zlib"
)

// decodeTruecolorPNG decodes the rows above bottom of an 8-bit RGB or RGBA file without interlacing, twice as fast as
// image/png. It returns nil for every other or damaged file, which is left to that package.
func decodeTruecolorPNG(data []byte, size image.Point, bottom int) *decodedImage {
	var channelCount int
	compressed := make([]byte, 0, len(data))
	for chunkType, chunk := range iteratePNGChunks(data) {
		switch body := chunk[8 : len(chunk)-4]; chunkType {
		case "IHDR":
			if channelCount = map[string]int{"\x08\x02\x00\x00\x00": 3, "\x08\x06\x00\x00\x00": 4}[string(body[min(8, len(body)):])]; channelCount == 0 {
				return nil
			}
		case "tRNS":
			return nil
		case "IDAT":
			compressed = append(compressed, body...)
		}
	}
	reader, err := zlib.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil
	}
	stride := 1 + size.X*channelCount // each line starts with its filter type
	lines := make([]byte, (1+size.Y)*stride)
	for y := range size.Y {
		above, line := lines[y*stride:][:stride], lines[(y+1)*stride:][:stride]
		if _, err := io.ReadFull(reader, line); err != nil || line[0] > paethFilter {
			return nil
		}
		if y < bottom {
			unfilterRow(line[0], line[1:], above[1:], channelCount)
		}
	}
	if extraCount, err := reader.Read(make([]byte, 1)); extraCount > 0 || err != io.EOF { // verifies the checksum
		return nil
	}
	for y := 0; channelCount == 4 && y < min(bottom, size.Y); y++ {
		premultiplyAlpha(lines[(y+1)*stride+1:][:stride-1])
	}
	d := &decodedImage{size: size}
	d.addPlane(lines[stride+1:], stride, channelCount, fullResolution)
	return d
}

// PNG's filter types.
const (
	subFilter = 1 + iota
	upFilter
	averageFilter
	paethFilter
)

func unfilterRow(filter byte, row, above []byte, channelCount int) {
	above = above[:len(row)]
	current := row[channelCount:]
	left, up, upLeft := row[:len(current)], above[channelCount:][:len(current)], above[:len(current)]
	switch filter {
	case subFilter:
		for i := range current {
			current[i] += left[i]
		}
	case upFilter:
		for i := range row {
			row[i] += above[i]
		}
	case averageFilter:
		for i := range channelCount {
			row[i] += above[i] / 2
		}
		for i := range current {
			current[i] += uint8((uint(left[i]) + uint(up[i])) / 2)
		}
	case paethFilter:
		for i := range channelCount {
			row[i] += above[i]
		}
		for i := range current {
			current[i] += predictPaeth(int32(left[i]), int32(up[i]), int32(upLeft[i]))
		}
	}
}

// predictPaeth is the Paeth predictor in a form that compiles without branches.
func predictPaeth(left, up, upLeft int32) uint8 {
	threshold, low, high, result := 3*upLeft-left-up, min(left, up), max(left, up), upLeft
	if high <= threshold {
		result = low
	}
	if threshold <= low {
		result = high
	}
	return uint8(result)
}
