package bitmap

import (
	"encoding/binary"
	"image"
	"math"
)

// The fixed-point precision of tap weights. Integer arithmetic gives identical pixels on every CPU, and lets one 64-bit
// multiplication weight several samples: four in the vertical pass, and two in the horizontal.
const (
	verticalBits, horizontalBits = 8, 14
	resultShift                  = verticalBits + horizontalBits
	rounding                     = 1 << (resultShift - 1)
	evenBytes, evenWords         = 0x00ff00ff00ff00ff, 0x0000ffff0000ffff
)

// A filterTap holds the weights of the consecutive source samples for one output pixel.
type filterTap struct {
	first   int
	weights []uint64
}

// computeTaps returns a box filter for downscaling or linear interpolation for upscaling, for output pixels start to end-1. step
// is the number of samples per output pixel.
func computeTaps(sampleCount int, step float64, start, end, weightBits int) []filterTap {
	width := max(step, 1)
	taps := make([]filterTap, end-start)
	weights := make([]uint64, 0, len(taps)*(int(width)+2))
	for i := range taps {
		center := float64((float64(start+i) + 0.5) * step) // the conversion prevents a fused multiply-add
		from, to := max(center-width/2, 0), min(center+width/2, float64(sampleCount))
		previousTotal, offset := uint64(0), len(weights)
		for position := math.Floor(from); position < to; position++ {
			total := uint64(math.Round((min(position+1, to) - from) / (to - from) * float64(int(1)<<weightBits)))
			weights, previousTotal = append(weights, total-previousTotal), total
		}
		taps[i] = filterTap{int(from), weights[offset:]}
	}
	return taps
}

// A plane is rows of samples with one, three or four channels.
type plane struct {
	pix          []uint8
	stride       int
	convertRow   func(y int, buffer []uint8) []uint8 // replaces pix if the rows must be converted to RGBA
	channelCount int
	step         image.Point // image pixels per sample
}

// newRowReader returns a function whose result is valid until its next call.
func (p plane) newRowReader(width int) func(y int) []uint8 {
	if p.convertRow == nil {
		return func(y int) []uint8 { return p.pix[y*p.stride:] }
	}
	row, rowIndex := make([]uint8, 4*width), -1
	return func(y int) []uint8 {
		if y != rowIndex {
			row, rowIndex = p.convertRow(y, row), y
		}
		return row
	}
}

// resampleInto writes the samples in crop to out, where scale is the number of image pixels per output sample. A plane of three
// channels is written as opaque RGBA.
func (p plane) resampleInto(out []uint8, stride int, imageSize image.Point, scale [2]float64, crop image.Rectangle) {
	readRow := p.newRowReader(imageSize.X)
	if p.channelCount != 3 && scale == [2]float64{float64(p.step.X), float64(p.step.Y)} {
		for y := range crop.Dy() {
			copy(out[y*stride:], readRow(crop.Min.Y + y)[crop.Min.X*p.channelCount:crop.Max.X*p.channelCount])
		}
		return
	}
	columns := computeTaps((imageSize.X+p.step.X-1)/p.step.X, scale[0]/float64(p.step.X), crop.Min.X, crop.Max.X, horizontalBits)
	rows := computeTaps((imageSize.Y+p.step.Y-1)/p.step.Y, scale[1]/float64(p.step.Y), crop.Min.Y, crop.Max.Y, verticalBits)
	left, right := columns[0].first, 0
	for i := range columns {
		right = max(right, columns[i].first+len(columns[i].weights))
		columns[i].first = 2 * p.channelCount * (columns[i].first - left) // from here on, a byte offset in sums
	}
	left, right = left*p.channelCount, right*p.channelCount
	lanes := make([][2]uint64, (right-left+7)/8)
	sums := make([]byte, 16*len(lanes)+8) // 16-bit values, and padding for the last load
	var packedTaps []packedTap
	if p.channelCount == 1 {
		packedTaps = packTaps(columns)
	}
	for y, tap := range rows {
		clear(lanes)
		for i, weight := range tap.weights {
			accumulateRow(lanes, readRow(tap.first + i)[left:right], weight)
		}
		interleaveLanes(sums, lanes)
		if p.channelCount == 1 {
			filterSamples(out[y*stride:][:len(columns)], sums, packedTaps)
		} else {
			filterPixels(out[y*stride:], sums, columns, p.channelCount)
		}
	}
}

// accumulateRow adds weight × row to lanes, each of which holds the even and the odd samples of eight.
func accumulateRow(lanes [][2]uint64, row []uint8, weight uint64) {
	wholeCount := len(row) / 8
	for i := range lanes[:wholeCount] {
		samples := binary.LittleEndian.Uint64(row[8*i : 8*i+8])
		lanes[i][0] += samples & evenBytes * weight
		lanes[i][1] += samples >> 8 & evenBytes * weight
	}
	for i, sample := range row[8*wholeCount:] {
		lanes[wholeCount][i%2] += uint64(sample) * weight << (i / 2 * 16)
	}
}

func interleaveLanes(sums []byte, lanes [][2]uint64) {
	for i := range lanes {
		even, odd, out := lanes[i][0], lanes[i][1], sums[16*i:16*i+16]
		first, second := even&evenWords|odd&evenWords<<16, even>>16&evenWords|odd&^evenWords
		binary.LittleEndian.PutUint64(out, first&0xffffffff|second<<32)
		binary.LittleEndian.PutUint64(out[8:], first>>32|second&^0xffffffff)
	}
}

// A packedTap holds up to four weights in reverse order, so that the upper half of a product is a dot product.
type packedTap struct {
	offset    int
	even, odd uint64
}

// packTaps returns the same number of packedTaps for each tap.
func packTaps(taps []filterTap) []packedTap {
	groupCount := 0
	for _, tap := range taps {
		groupCount = max(groupCount, (len(tap.weights)+3)/4)
	}
	packed := make([]packedTap, groupCount*len(taps))
	for x, tap := range taps {
		for i := 0; i < len(tap.weights); i += 4 {
			var w [4]uint64
			copy(w[:], tap.weights[i:])
			packed[x*groupCount+i/4] = packedTap{tap.first + 2*i, w[0]<<32 | w[2], w[1]<<32 | w[3]}
		}
	}
	return packed
}

func (t *packedTap) computeProduct(sums []byte) uint64 {
	samples := binary.LittleEndian.Uint64(sums[t.offset : t.offset+8])
	return (samples&evenWords*t.even + samples>>16&evenWords*t.odd) >> 32
}

// filterSamples is the horizontal pass for one channel.
func filterSamples(out, sums []byte, taps []packedTap) {
	if len(taps) == len(out) {
		for x := range out {
			out[x] = uint8((taps[x].computeProduct(sums) + rounding) >> resultShift)
		}
		return
	}
	groupCount := len(taps) / len(out)
	for x := range out {
		sum := uint64(rounding)
		for i := range groupCount {
			sum += taps[x*groupCount+i].computeProduct(sums)
		}
		out[x] = uint8(sum >> resultShift)
	}
}

// filterPixels is the horizontal pass for three or four channels.
func filterPixels(out, sums []byte, taps []filterTap, channelCount int) {
	const lowBytes = 0xff000000ff
	alpha := uint32(0)
	if channelCount == 3 {
		alpha = 0xff << 24
	}
	for x := range taps {
		even, odd, offset := uint64(rounding<<32|rounding), uint64(rounding<<32|rounding), taps[x].first
		for _, weight := range taps[x].weights {
			pixel := binary.LittleEndian.Uint64(sums[offset : offset+8])
			even, odd, offset = even+pixel&evenWords*weight, odd+pixel>>16&evenWords*weight, offset+2*channelCount
		}
		channels := even>>resultShift&lowBytes | odd>>resultShift&lowBytes<<8
		binary.LittleEndian.PutUint32(out[4*x:4*x+4], uint32(channels|channels>>16)|alpha)
	}
}
