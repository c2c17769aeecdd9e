package jpegcodec

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"sync"
)

// MaxSide is the largest width or height that common JPEG readers accept.
const MaxSide = 65500

// baseQuantization holds the luminance and chrominance tables of ITU-T T.81, annex K, in row-major order.
var baseQuantization = [2][64]uint8{{
	16, 11, 10, 16, 24, 40, 51, 61, 12, 12, 14, 19, 26, 58, 60, 55, 14, 13, 16, 24, 40, 57, 69, 56, 14, 17, 22, 29, 51, 87, 80, 62,
	18, 22, 37, 56, 68, 109, 103, 77, 24, 35, 55, 64, 81, 104, 113, 92, 49, 64, 78, 87, 103, 121, 120, 101, 72, 92, 95, 98, 112, 100, 103, 99,
}, {
	17, 18, 24, 47, 99, 99, 99, 99, 18, 21, 26, 66, 99, 99, 99, 99, 24, 26, 56, 99, 99, 99, 99, 99, 47, 66, 99, 99, 99, 99, 99, 99,
	99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99, 99,
}}

const (
	inputBits      = 6  // the fraction of samples in the forward transform
	reciprocalBits = 36 // the fraction of quantization reciprocals
)

// A token is a symbol and the bits that follow its code: bits<<16 | table<<8 | symbol. The tables are DC and AC of luma, then
// of chroma.
type token uint32

// An encoder collects all tokens first, so that the Huffman codes can be fitted to them.
type encoder struct {
	reciprocals [2][64]int64 // in zigzag order
	tokens      []token
	scan        []byte
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// Encode returns img as a baseline JPEG. img has 4:2:0 subsampling, its origin at (0, 0) and no side above MaxSide. quality is
// from 50 to 100, on libjpeg's scale.
func Encode(img *image.YCbCr, quality int) []byte {
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	var tables []byte
	for class := range baseQuantization {
		tables = append(tables, byte(class))
		for position, index := range zigzag {
			step := max((int64(baseQuantization[class][index])*int64(200-2*quality)+50)/100, 1)
			tables = append(tables, byte(step))
			e.reciprocals[class][position] = 1 << (reciprocalBits + 2*scaleBits - 3 - inputBits) / (step * scaleFactors[index%8] * scaleFactors[index/8])
		}
	}
	size := img.Rect.Size()
	chromaSize := size.Add(image.Pt(1, 1)).Div(2)
	var samples [64]int64
	var previousDC [3]int64
	e.tokens = e.tokens[:0]
	for y := 0; y < size.Y; y += 16 {
		for x := 0; x < size.X; x += 16 {
			for i := range 4 {
				loadBlock(&samples, img.Y, img.YStride, x+i%2*8, y+i/2*8, size)
				e.tokenizeBlock(&samples, 0, &previousDC[0])
			}
			for i, pix := range [2][]uint8{img.Cb, img.Cr} {
				loadBlock(&samples, pix, img.CStride, x/2, y/2, chromaSize)
				e.tokenizeBlock(&samples, 1, &previousDC[1+i])
			}
		}
	}
	huffmanTables := e.writeScan()
	file := append(make([]byte, 0, len(e.scan)+len(e.scan)/64+1024), FileHeader...)
	file = appendSegment(file, markerDQT, tables)
	file = appendSegment(file, markerSOF0, []byte{8, byte(size.Y >> 8), byte(size.Y), byte(size.X >> 8), byte(size.X), 3, 1, 0x22, 0, 2, 0x11, 1, 3, 0x11, 1})
	file = appendSegment(file, markerDHT, huffmanTables)
	file = appendSegment(file, MarkerSOS, []byte{3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0})
	return append(appendStuffed(file, e.scan), 0xff, MarkerEOI)
}

func appendSegment(file []byte, marker byte, body []byte) []byte {
	return append(binary.BigEndian.AppendUint16(append(file, 0xff, marker), uint16(2+len(body))), body...)
}

// loadBlock copies the block at (left, top), and repeats the last row and column of a plane of the given size.
func loadBlock(samples *[64]int64, pix []uint8, stride, left, top int, size image.Point) {
	for y := range 8 {
		row, out := pix[min(top+y, size.Y-1)*stride:][:size.X], (*[8]int64)(samples[8*y:])
		if left+8 > size.X {
			for x := range out {
				out[x] = int64(row[min(left+x, size.X-1)]) << inputBits
			}
			continue
		}
		in := (*[8]uint8)(row[left:])
		out[0], out[1], out[2], out[3] = int64(in[0])<<inputBits, int64(in[1])<<inputBits, int64(in[2])<<inputBits, int64(in[3])<<inputBits
		out[4], out[5], out[6], out[7] = int64(in[4])<<inputBits, int64(in[5])<<inputBits, int64(in[6])<<inputBits, int64(in[7])<<inputBits
	}
}

// tokenizeBlock transforms samples in place, and appends their tokens. class is 0 for luma and 1 for chroma.
func (e *encoder) tokenizeBlock(samples *[64]int64, class int, previousDC *int64) {
	var values [64]int64
	transformRows(&values, samples)
	transformRows(samples, &values)
	samples[0] -= 64 * 128 << inputBits // the level shift
	reciprocals, nonzeroMask := &e.reciprocals[class], uint64(0)
	for position := 63; position >= 0; position-- {
		value := (samples[zigzag[position]&63]*reciprocals[position] + 1<<(reciprocalBits-1)) >> reciprocalBits
		values[position] = value
		nonzeroMask = nonzeroMask<<1 | uint64(-value|value)>>63
	}
	dcTable, acTable := token(2*class)<<8, token(2*class+1)<<8
	tokens := append(e.tokens, dcTable|newValueToken(values[0]-*previousDC))
	*previousDC = values[0]
	previous := 0
	for nonzeroMask &^= 1; nonzeroMask != 0; nonzeroMask &= nonzeroMask - 1 {
		position := bits.TrailingZeros64(nonzeroMask)
		run := position - previous - 1
		for ; run > 15; run -= 16 {
			tokens = append(tokens, acTable|0xf0)
		}
		tokens, previous = append(tokens, acTable|token(run<<4)|newValueToken(values[position&63])), position
	}
	if previous < 63 {
		tokens = append(tokens, acTable)
	}
	e.tokens = tokens
}

// newValueToken returns the bit count and the bits of value.
func newValueToken(value int64) token {
	sign := value >> 63
	size := bits.Len32(uint32(value ^ sign - sign))
	return token((value+sign)&(1<<(size&31)-1))<<16 | token(size)
}

// SubsampleImage converts img to the input of Encode. It ignores alpha.
func SubsampleImage(img *image.RGBA) *image.YCbCr {
	size := img.Rect.Size()
	out := image.NewYCbCr(image.Rectangle{Max: size}, image.YCbCrSubsampleRatio420)
	for y := range size.Y {
		row, luma := img.Pix[y*img.Stride:], out.Y[y*out.YStride:][:size.X]
		for x := range luma {
			p := row[4*x:][:3]
			luma[x] = uint8((19595*int(p[0]) + 38470*int(p[1]) + 7471*int(p[2]) + 1<<15) >> 16)
		}
		if y%2 == 1 {
			continue
		}
		below := img.Pix[min(y+1, size.Y-1)*img.Stride:]
		for x := 0; x < size.X; x += 2 {
			left, right, index := 4*x, 4*min(x+1, size.X-1), y/2*out.CStride+x/2
			var mean [3]uint8
			for c := range mean {
				mean[c] = uint8((int(row[left+c]) + int(row[right+c]) + int(below[left+c]) + int(below[right+c]) + 2) / 4)
			}
			_, out.Cb[index], out.Cr[index] = color.RGBToYCbCr(mean[0], mean[1], mean[2])
		}
	}
	return out
}
