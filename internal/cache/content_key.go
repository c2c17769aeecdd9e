package cache

import (
	"encoding/binary"
	"hash/maphash"
	"math"
)

// A ContentKey identifies a sequence of bytes within one process. It is 128 bits of randomly seeded hashes.
type ContentKey [2]uint64

var contentSeeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

// ComputeContentKey returns the key of data.
func ComputeContentKey(data []byte) ContentKey {
	return ContentKey{maphash.Bytes(contentSeeds[0], data), maphash.Bytes(contentSeeds[1], data)}
}

// A KeyBuilder concatenates the inputs of a ContentKey.
type KeyBuilder []byte

// WriteText appends text and its length.
func (b *KeyBuilder) WriteText(text string) {
	*b = append(binary.AppendUvarint(*b, uint64(len(text))), text...)
}

// WriteBytes appends values, whose number must be fixed.
func (b *KeyBuilder) WriteBytes(values ...byte) { *b = append(*b, values...) }

// WriteNumbers appends values exactly.
func (b *KeyBuilder) WriteNumbers(values ...float64) {
	for _, value := range values {
		*b = binary.LittleEndian.AppendUint64(*b, math.Float64bits(value))
	}
}

// WriteFlags appends up to eight flags.
func (b *KeyBuilder) WriteFlags(flags ...bool) {
	var bits byte
	for i, isSet := range flags {
		if isSet {
			bits |= 1 << i
		}
	}
	*b = append(*b, bits)
}

// TakeKey returns the key of what was written, and empties b.
func (b *KeyBuilder) TakeKey() ContentKey {
	key := ComputeContentKey(*b)
	*b = (*b)[:0]
	return key
}

// WriteKey appends another key.
func (b *KeyBuilder) WriteKey(key ContentKey) {
	*b = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(*b, key[0]), key[1])
}
