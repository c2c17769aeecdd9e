package jpegcodec

import "encoding/binary"

// A header holds the segments that precede a scan.
type header struct {
	width, height   int
	components      []component
	quantization    [4]*[64]uint16
	huffman         [2][4]*huffmanTable // DC, then AC
	restartInterval int                 // in MCUs; 0 for none
}

// A component is one channel of the frame.
type component struct {
	id                    byte
	columnCount, rowCount int // blocks per MCU
	quantizationIndex     byte
	dc, ac                *huffmanTable
}

// readSegment reports whether the segment is valid in a baseline file.
func (h *header) readSegment(marker byte, body []byte) bool {
	switch marker {
	case markerSOF0, markerSOF1:
		return h.components == nil && h.readFrame(body)
	case markerDQT:
		return h.readQuantizationTables(body)
	case markerDHT:
		return h.readHuffmanTables(body)
	case markerDRI:
		if len(body) != 2 {
			return false
		}
		h.restartInterval = int(binary.BigEndian.Uint16(body))
		return true
	}
	return marker >= MarkerAPP0
}

// readFrame accepts grey, and three channels of which only the first has more than one block per MCU.
func (h *header) readFrame(body []byte) bool {
	if len(body) < 6 || body[0] != 8 || body[5] != 1 && body[5] != 3 || len(body) != 6+3*int(body[5]) {
		return false
	}
	h.height, h.width = int(binary.BigEndian.Uint16(body[1:])), int(binary.BigEndian.Uint16(body[3:]))
	for rest := body[6:]; len(rest) > 0; rest = rest[3:] {
		c := component{id: rest[0], columnCount: int(rest[1] >> 4), rowCount: int(rest[1] & 15), quantizationIndex: rest[2]}
		if min(c.columnCount, c.rowCount) < 1 || max(c.columnCount, c.rowCount) > 2 || h.components != nil && rest[1] != 0x11 || c.quantizationIndex > 3 {
			return false
		}
		if body[5] == 1 { // a scan of one channel is not interleaved
			c.columnCount, c.rowCount = 1, 1
		}
		h.components = append(h.components, c)
	}
	return h.width > 0 && h.height > 0
}

func (h *header) readQuantizationTables(body []byte) bool {
	for len(body) > 0 {
		index, valueBytes := body[0]&15, 1+int(body[0]>>4)
		if index > 3 || valueBytes > 2 || len(body) < 1+64*valueBytes {
			return false
		}
		table := new([64]uint16)
		for i, v := range body[1 : 1+64*valueBytes] {
			table[i/valueBytes] = table[i/valueBytes]<<8 | uint16(v)
		}
		h.quantization[index], body = table, body[1+64*valueBytes:]
	}
	return true
}

func (h *header) readHuffmanTables(body []byte) bool {
	for len(body) > maxCodeLength {
		class, index, counts, rest := body[0]>>4, body[0]&15, body[1:1+maxCodeLength], body[1+maxCodeLength:]
		symbolCount := 0
		for _, count := range counts {
			symbolCount += int(count)
		}
		if class > 1 || index > 3 || symbolCount > min(256, len(rest)) {
			return false
		}
		h.huffman[class][index], body = newHuffmanTable(counts, rest[:symbolCount], class == 0), rest[symbolCount:]
	}
	return len(body) == 0
}

// readScanHeader accepts a scan of all channels and coefficients, and returns its entropy-coded data.
func (h *header) readScanHeader(segment []byte) (data []byte, isValid bool) {
	end := 2 + int(binary.BigEndian.Uint16(segment[2:]))
	body := segment[4:end]
	if h.components == nil || len(body) != 4+2*len(h.components) || int(body[0]) != len(h.components) || string(body[len(body)-3:]) != "\x00\x3f\x00" {
		return nil, false
	}
	for i := range h.components {
		c, id, tables := &h.components[i], body[1+2*i], body[2+2*i]
		if id != c.id || tables&^0x33 != 0 {
			return nil, false
		}
		if c.dc, c.ac = h.huffman[0][tables>>4], h.huffman[1][tables&15]; c.dc == nil || c.ac == nil || h.quantization[c.quantizationIndex] == nil {
			return nil, false
		}
	}
	return segment[end:], true
}
