package jpegcodec

import (
	"bytes"
	"image"
	"sync"
)

// A Reduction is the maximum number of image pixels per decoded sample, along each axis. Each is a power of two.
type Reduction struct{ Luma, Chroma int }

// A Plane is one decoded channel.
type Plane struct {
	Pix    []uint8
	Stride int
	Step   image.Point // image pixels per sample
}

// IsSequential reports whether data's first frame is sequential and Huffman-coded, as Decode requires.
func IsSequential(data []byte) bool {
	for marker := range IterateSegments(data) {
		if marker == markerSOF0 || marker == markerSOF1 || marker == MarkerSOS {
			return marker != MarkerSOS
		}
	}
	return false
}

// Decode returns the Y plane of a grey file, or the Y, Cb and Cr planes. Samples outside crop, which is in image pixels, are
// checked but may be left zero. It returns nil for a file that is damaged in any way, or is not a baseline JPEG with one scan:
// a general decoder must then decide. The caller checks the image's size, and that its colour space is not RGB.
func Decode(data []byte, reduction Reduction, crop image.Rectangle) (planes []Plane) {
	var h header
	for marker, segment := range IterateSegments(data) {
		switch {
		case marker == MarkerEOI:
			return planes
		case marker == MarkerSOS && planes == nil:
			scan, isValid := h.readScanHeader(segment)
			if !isValid {
				return nil
			}
			if planes = h.decodeScan(scan, reduction, crop); planes == nil {
				return nil
			}
		case !h.readSegment(marker, segment[4:]):
			return nil
		}
	}
	return nil
}

// A channelDecoder is the state of one component during a scan.
type channelDecoder struct {
	component
	Plane
	blockSize   int // samples along each side
	multipliers [64]int64
	previousDC  int16
}

var intervalBuffers = sync.Pool{New: func() any { return new([]byte) }}

func (h *header) decodeScan(scan []byte, reduction Reduction, crop image.Rectangle) []Plane {
	mcuSize := image.Pt(8*h.components[0].columnCount, 8*h.components[0].rowCount)
	columnCount, rowCount := (h.width+mcuSize.X-1)/mcuSize.X, (h.height+mcuSize.Y-1)/mcuSize.Y
	mcuCount := columnCount * rowCount
	if mcuCount > 4*len(scan) { // a block takes at least two bits
		return nil
	}
	planes, channels := make([]Plane, len(h.components)), make([]channelDecoder, len(h.components))
	for i, c := range h.components {
		blockPixels, maxStep := image.Pt(mcuSize.X/c.columnCount, mcuSize.Y/c.rowCount), reduction.Luma
		if i > 0 {
			maxStep = reduction.Chroma
		}
		size := min(max(max(blockPixels.X, blockPixels.Y)/maxStep, 1), 8)
		stride := columnCount * c.columnCount * size
		planes[i] = Plane{make([]uint8, stride*rowCount*c.rowCount*size), stride, blockPixels.Div(size)}
		channels[i] = channelDecoder{c, planes[i], size, scaleQuantization(h.quantization[c.quantizationIndex], size), 0}
	}
	visibleMCUs := image.Rect(crop.Min.X/mcuSize.X, crop.Min.Y/mcuSize.Y, (crop.Max.X+mcuSize.X-1)/mcuSize.X, (crop.Max.Y+mcuSize.Y-1)/mcuSize.Y)
	intervalLength := h.restartInterval
	if intervalLength == 0 {
		intervalLength = mcuCount
	}
	buffer := intervalBuffers.Get().(*[]byte)
	defer intervalBuffers.Put(buffer)
	for first := 0; first < mcuCount; first += intervalLength {
		if first > 0 {
			if len(scan) < 2 || int(scan[1]) != markerRST0+(first/intervalLength-1)%8 {
				return nil
			}
			scan = scan[2:]
		}
		*buffer, scan = appendUnstuffed((*buffer)[:0], scan)
		*buffer = append(*buffer, make([]byte, maxBlockBytes)...)
		if !decodeInterval(channels, *buffer, first, min(first+intervalLength, mcuCount), columnCount, visibleMCUs) {
			return nil
		}
	}
	return planes
}

// appendUnstuffed appends scan up to its first marker, without the zero that follows each 0xff.
func appendUnstuffed(out, scan []byte) (unstuffed, rest []byte) {
	for {
		index := bytes.IndexByte(scan, 0xff)
		if index < 0 {
			return append(out, scan...), nil
		}
		if index+1 == len(scan) || scan[index+1] != 0 {
			return append(out, scan[:index]...), scan[index:]
		}
		out, scan = append(out, scan[:index+1]...), scan[index+2:]
	}
}

// decodeInterval decodes MCUs first to end-1, and reports whether they consume data exactly, apart from its maxBlockBytes of padding.
func decodeInterval(channels []channelDecoder, data []byte, first, end, columnCount int, visibleMCUs image.Rectangle) bool {
	var b block
	bitOffset, bitCount := uint(0), uint(8*(len(data)-maxBlockBytes))
	for i := range channels {
		channels[i].previousDC = 0
	}
	mcu := image.Pt(first%columnCount, first/columnCount)
	for range end - first {
		isVisible := mcu.In(visibleMCUs)
		for i := range channels {
			c := &channels[i]
			for y := range c.rowCount {
				for x := range c.columnCount {
					var isValid bool
					if bitOffset, isValid = readBlock(&b, data, bitOffset, c.dc, c.ac); !isValid || bitOffset > bitCount {
						return false
					}
					c.previousDC += b[0]
					if b[0] = c.previousDC; isVisible {
						invertBlock(c.Pix[((mcu.Y*c.rowCount+y)*c.Stride+mcu.X*c.columnCount+x)*c.blockSize:], c.Stride, c.blockSize, &b, &c.multipliers)
					}
				}
			}
		}
		if mcu.X++; mcu.X == columnCount {
			mcu = image.Pt(0, mcu.Y+1)
		}
	}
	return bitCount-bitOffset < 8
}
