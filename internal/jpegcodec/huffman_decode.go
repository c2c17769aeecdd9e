package jpegcodec

import "encoding/binary"

const (
	maxCodeLength = 16
	lookupBits    = 11
	// endOfBlock is the advance of an end-of-block symbol. It exceeds every position that a run can reach.
	endOfBlock = 128
	// maxBlockBytes exceeds what readBlock can read past its starting position.
	maxBlockBytes = 64*4 + 16
)

// A huffmanTable decodes the symbols of one DHT table.
type huffmanTable struct {
	// lookup is indexed by the next bits. An entry is value<<16 | advance<<8 | bit count, or 0 if the code and its value do not
	// fit in lookupBits.
	lookup [1 << lookupBits]int32
	// Codes of length n, left-aligned in 16 bits, are below limits[n]. offsets[n] plus such a code is its index in symbols.
	limits, offsets [maxCodeLength + 1]int
	symbols         [256]uint8
	isDC            bool
}

// newHuffmanTable returns nil if counts, the number of codes of each length, is not a prefix code, or a symbol is invalid.
func newHuffmanTable(counts, symbols []byte, isDC bool) *huffmanTable {
	t := &huffmanTable{isDC: isDC}
	copy(t.symbols[:], symbols)
	code, index := 0, 0
	for length := 1; length <= maxCodeLength; length++ {
		t.offsets[length] = index - code
		for range counts[length-1] {
			symbol := symbols[index]
			size := int(symbol & 15)
			if code >= 1<<length || isDC && symbol > 11 || size == 0 && symbol != 0 && symbol != 0xf0 {
				return nil
			}
			if spareBits := lookupBits - length - size; spareBits >= 0 {
				for suffix := range 1 << (size + spareBits) {
					value := extendSign(suffix>>spareBits, uint(size))
					t.lookup[code<<(size+spareBits)|suffix] = int32(value<<16 | t.getAdvance(symbol)<<8 | (length + size))
				}
			}
			code, index = code+1, index+1
		}
		t.limits[length] = code << (maxCodeLength - length)
		code <<= 1
	}
	return t
}

// getAdvance returns the distance from the previous coefficient to that of symbol.
func (t *huffmanTable) getAdvance(symbol uint8) int {
	if symbol == 0 && !t.isDC {
		return endOfBlock
	}
	return int(symbol>>4) + 1
}

// extendSign converts the size bits that follow a code to a signed value.
func extendSign(bits int, size uint) int {
	if 2*bits < 1<<size {
		return bits + 1 - 1<<size
	}
	return bits
}

// peekBits returns at least 57 bits from bitOffset, left-aligned.
func peekBits(data []byte, bitOffset uint) uint64 {
	return binary.BigEndian.Uint64(data[bitOffset>>3:bitOffset>>3+8]) << (bitOffset & 7)
}

// decodeLongCode returns a lookup entry for bits that have none. An invalid code advances to position 64 or later.
func (t *huffmanTable) decodeLongCode(bits uint64) int32 {
	prefix := int(bits >> (64 - maxCodeLength))
	for length := 1; length <= maxCodeLength; length++ {
		if prefix < t.limits[length] {
			symbol := t.symbols[uint8(t.offsets[length]+prefix>>(maxCodeLength-length))]
			size := uint(symbol & 15)
			return int32(extendSign(int(bits<<length>>(64-size)), size)<<16 | t.getAdvance(symbol)<<8 | (length + int(size)))
		}
	}
	return 65 << 8
}

// readBlock decodes the block at bitOffset into b, with its DC coefficient as a difference, and returns the next block's offset.
// data must extend maxBlockBytes past bitOffset.
func readBlock(b *block, data []byte, bitOffset uint, dc, ac *huffmanTable) (nextOffset uint, isValid bool) {
	*(*[64]int16)(b[:]) = [64]int16{}
	bits := peekBits(data, bitOffset)
	entry := dc.lookup[bits>>(64-lookupBits)]
	if entry == 0 {
		entry = dc.decodeLongCode(bits)
	}
	b[0] = int16(entry >> 16)
	bitOffset += uint(uint8(entry))
	position := uint(uint8(entry>>8)) - 1
	for position < 63 {
		// Adding entries to state sums both their bit counts and their advances. The bias makes position 63 set a flag.
		const endFlags = 0xc000
		bits, state := peekBits(data, bitOffset), int32(position+1)<<8
		for range 57 / lookupBits {
			if entry = ac.lookup[bits>>(64-lookupBits)]; entry == 0 {
				break
			}
			bits <<= entry & 63
			b[uint8((state+entry)>>8-1)] = int16(entry >> 16)
			if state += entry; state&endFlags != 0 {
				return bitOffset + uint(uint8(state)), uint8(state>>8) == 64 || uint8(state>>8) > endOfBlock
			}
		}
		bitOffset, position = bitOffset+uint(uint8(state)), uint(uint8(state>>8))-1
		if entry == 0 {
			entry = ac.decodeLongCode(peekBits(data, bitOffset))
			bitOffset, position = bitOffset+uint(uint8(entry)), position+uint(uint8(entry>>8))
			b[uint8(position)] = int16(entry >> 16)
		}
	}
	return bitOffset, position == 63 || position >= endOfBlock
}
