package cmyk

import (
	"encoding/binary"
	"image"
	"sync/atomic"
)

// gridSpacing divides 255, so that black and white are grid nodes.
const (
	gridSpacing = 5
	gridSize    = 255/gridSpacing + 1
)

// A lookupTable caches the inks of an RGB grid, lazily. Each entry is four 16-bit values, inverted so that 0 means not computed.
// Interpolated values stay within the ink limit.
type lookupTable [gridSize * gridSize * gridSize]atomic.Uint64

// getGridNode returns the packed inks of node i, in 8.8 fixed point.
func (s *Separator) getGridNode(i int) uint64 {
	if cached := s.table[i].Load(); cached != 0 {
		return ^cached
	}
	return s.separateNode(i)
}

func (s *Separator) separateNode(i int) (packed uint64) {
	r, g, b := i/gridSize/gridSize, i/gridSize%gridSize, i%gridSize
	for plate, v := range s.separateRGB([4]float64{float64(r) / (gridSize - 1), float64(g) / (gridSize - 1), float64(b) / (gridSize - 1)}) {
		packed |= uint64(uint16(v*255*256)) << (16 * plate)
	}
	s.table[i].Store(^packed)
	return packed
}

// SeparateImage converts an opaque image to CMYK, four bytes per pixel.
func (s *Separator) SeparateImage(img *image.RGBA) []byte {
	size := img.Rect.Size()
	inks := make([]byte, size.X*size.Y*4)
	last, ink := uint32(0), s.interpolateInk(0)
	for y := range size.Y {
		row, out := img.Pix[y*img.Stride:][:size.X*4], inks[y*size.X*4:]
		for x := 0; x < len(row); x += 4 {
			if pixel := binary.LittleEndian.Uint32(row[x : x+4]); pixel != last {
				last, ink = pixel, s.interpolateInk(pixel)
			}
			binary.LittleEndian.PutUint32(out[x:x+4], ink)
		}
	}
	return inks
}

// locateOnAxis returns the index offset of the node below value, and remainder<<16 | stride, which sorts by remainder.
func locateOnAxis(value uint8, stride uint32) (offset, axis uint32) {
	node := min(uint32(value)/gridSpacing, gridSize-2)
	return node * stride, (uint32(value)-node*gridSpacing)<<16 | stride
}

// interpolateInk does tetrahedral interpolation of a little-endian pixel. It rounds down, to stay within the ink limit.
func (s *Separator) interpolateInk(pixel uint32) uint32 {
	const evenInks, divisor = 0x0000ffff0000ffff, gridSpacing * 256
	redOffset, red := locateOnAxis(uint8(pixel), gridSize*gridSize)
	greenOffset, green := locateOnAxis(uint8(pixel>>8), gridSize)
	blueOffset, blue := locateOnAxis(uint8(pixel>>16), 1)
	first, third := max(red, green, blue), min(red, green, blue)
	second, corner := red+green+blue-first-third, redOffset+greenOffset+blueOffset
	const diagonal = gridSize*gridSize + gridSize + 1
	p, q := s.getGridNode(int(corner)), s.getGridNode(int(corner+first&0xffff))
	r, t := s.getGridNode(int(corner+diagonal-third&0xffff)), s.getGridNode(int(corner+diagonal))
	a, b, c := uint64(first>>16), uint64(second>>16), uint64(third>>16)
	even := p&evenInks*(gridSpacing-a) + q&evenInks*(a-b) + r&evenInks*(b-c) + t&evenInks*c
	odd := p>>16&evenInks*(gridSpacing-a) + q>>16&evenInks*(a-b) + r>>16&evenInks*(b-c) + t>>16&evenInks*c
	return uint32(even)/divisor | uint32(odd)/divisor<<8 | uint32(even>>32)/divisor<<16 | uint32(odd>>32)/divisor<<24
}
