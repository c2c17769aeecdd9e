package engine

import "math/bits"

// Random is a SplitMix64 generator. Its whole state is its value, so that copying it forks it.
type Random uint64

// MixKeys returns a hash of two hashes.
func MixKeys(a, b uint64) uint64 {
	x := a*0x9e3779b97f4a7c15 + b + 0x632be59bd9b4e019
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// HashText returns the FNV-1a hash of text.
func HashText(text string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return hash
}

// Uint64 returns the next number.
func (r *Random) Uint64() uint64 {
	*r++
	return MixKeys(uint64(*r), 0)
}

// IntN returns a number from 0 to n-1.
func (r *Random) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Float64 returns a number from 0 up to 1.
func (r *Random) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }

func shuffleSlice[T any](r *Random, elements []T) {
	for i := len(elements) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		elements[i], elements[j] = elements[j], elements[i]
	}
}
