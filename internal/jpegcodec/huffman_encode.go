package jpegcodec

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// writeScan fits Huffman codes to e.tokens, writes e.scan without byte stuffing, and returns the body of the DHT segment.
func (e *encoder) writeScan() (tables []byte) {
	var frequencies [4 * 256]int
	for _, t := range e.tokens {
		frequencies[t%1024]++
	}
	var codes [4 * 256]struct{ bits, length uint32 } // each includes the space for a token's bits
	bitCount := 0
	for table := range 4 {
		counts, symbols := fitCodeLengths(frequencies[256*table:][:256])
		tables = append(append(append(tables, byte(table%2<<4|table/2)), counts[1:]...), symbols...)
		code := uint32(0)
		for length, count := range counts {
			for _, symbol := range symbols[:count] {
				index, size := 256*table+int(symbol), uint32(symbol&15)
				codes[index].bits, codes[index].length = code<<size, uint32(length)+size
				bitCount += frequencies[index] * int(codes[index].length)
				code++
			}
			code, symbols = code<<1, symbols[count:]
		}
	}
	scan := slices.Grow(e.scan[:0], bitCount/8+8)[:bitCount/8+8]
	pending, pendingCount, offset := uint64(0), uint32(0), 0
	for _, t := range e.tokens {
		code := codes[t%1024]
		pending, pendingCount = pending<<(code.length&63)|uint64(code.bits|uint32(t>>16)), pendingCount+code.length
		binary.BigEndian.PutUint64(scan[offset:offset+8], pending<<(-pendingCount&63))
		offset, pendingCount = offset+int(pendingCount>>3), pendingCount&7
	}
	scan[offset] |= 0xff >> pendingCount
	e.scan = scan[:(bitCount+7)/8]
	return tables
}

// fitCodeLengths returns the number of codes of each length, and the symbols in the order of their codes.
func fitCodeLengths(frequencies []int) (counts [maxCodeLength + 1]byte, symbols []byte) {
	for symbol, frequency := range frequencies {
		if frequency > 0 {
			symbols = append(symbols, byte(symbol))
		}
	}
	slices.SortStableFunc(symbols, func(a, b byte) int { return cmp.Compare(frequencies[b], frequencies[a]) })
	for minWeight := 1; ; minWeight *= 2 { // raising the smallest weights flattens a tree that is too deep
		weights := []int{0} // reserves the code of all ones, which JPEG forbids
		for _, symbol := range slices.Backward(symbols) {
			weights = append(weights, max(frequencies[symbol], minWeight))
		}
		if depths := computeLeafDepths(weights); depths[0] <= maxCodeLength {
			for _, depth := range depths[1:] {
				counts[depth]++
			}
			return counts, symbols
		}
	}
}

// computeLeafDepths builds the Huffman tree of weights, which are ascending. The first leaf is the deepest.
func computeLeafDepths(weights []int) []int {
	leafCount := len(weights)
	parents := make([]int, 2*leafCount-1)
	for nextLeaf, nextBranch := 0, leafCount; len(weights) < len(parents); {
		sum := 0
		for range 2 {
			next := &nextBranch
			if nextLeaf < leafCount && (nextBranch == len(weights) || weights[nextLeaf] <= weights[nextBranch]) {
				next = &nextLeaf
			}
			sum, parents[*next] = sum+weights[*next], len(weights)
			*next++
		}
		weights = append(weights, sum)
	}
	depths := make([]int, len(parents))
	for i := len(parents) - 2; i >= 0; i-- {
		depths[i] = depths[parents[i]] + 1
	}
	return depths[:leafCount]
}

// appendStuffed appends scan with a zero after each 0xff.
func appendStuffed(file, scan []byte) []byte {
	for {
		index := bytes.IndexByte(scan, 0xff)
		if index < 0 {
			return append(file, scan...)
		}
		file, scan = append(append(file, scan[:index+1]...), 0), scan[index+1:]
	}
}
