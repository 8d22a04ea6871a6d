package engine

import "math/bits"

// An RNG is a SplitMix64 generator. It is a plain value, so a copy goes on to
// give the same numbers. Its output is part of the replay format.
type RNG uint64

const goldenGamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Derive hashes a seed, a purpose and an index into a new seed. Unlike
// seed+index, it gives neighbouring seeds, and different purposes, nothing in common.
func Derive(seed uint64, purpose string, index uint64) uint64 {
	name := uint64(0xcbf29ce484222325) // FNV-1a
	for i := range len(purpose) {
		name = (name ^ uint64(purpose[i])) * 0x100000001b3
	}
	return mix(mix(mix(seed+goldenGamma)^name) + index*goldenGamma)
}

// Uint64 returns the next 64 random bits, which makes an RNG a source for math/rand/v2.
func (r *RNG) Uint64() uint64 {
	*r += goldenGamma
	return mix(uint64(*r))
}

// IntN returns a number from 0 to n-1. Its bias is below n/2⁶⁴.
func (r *RNG) IntN(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// Shuffle puts items in random order.
func Shuffle[T any](r *RNG, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
