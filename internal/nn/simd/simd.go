// Package simd holds the float32 kernels of the tuned path. Each has a fallback in
// plain Go, which defines what it does, serves other CPUs, and takes the
// remainders that do not fill a vector.
//
// Matrices are row-major and dense. No output may overlap an input, unless a
// kernel is said to work in place. An ISA's own methods are safe for concurrent use.
package simd

import (
	"math"
	"os"
	"sync"
	"unsafe"
)

//go:generate go run ./gen

// An ISA is an instruction set with kernels.
type ISA uint8

// The instruction sets, slowest first.
const (
	Go ISA = iota
	NEON
	AVX2
	AVX512
	// BF16 is AVX512 with products in bfloat16, and sums in another order. Its results are not float32's, so only [Training] gives it.
	BF16
)

func (isa ISA) String() string {
	return [...]string{"go", "neon", "avx2", "avx512", "avx512-bf16"}[isa]
}

// lanes is the number of floats in a vector.
func (isa ISA) lanes() int { return 2 << min(isa, AVX512) }

// whole is how many of n floats the assembly takes.
func (isa ISA) whole(n int) int {
	if isa == Go {
		return 0
	}
	return n &^ (isa.lanes() - 1)
}

// Covers reports whether the assembly takes all of n floats, with no remainder for plain Go.
func (isa ISA) Covers(n int) bool { return isa.whole(n) == n }

// Best is the fastest instruction set that this CPU has, unless the variable
// PITWALL_SIMD names a slower one.
var Best = sync.OnceValue(func() ISA {
	available := Available()
	for _, isa := range available {
		if isa.String() == os.Getenv("PITWALL_SIMD") {
			return isa
		}
	}
	return available[len(available)-1]
})

// Training is [Best], or BF16 where the CPU has that and PITWALL_SIMD names no other.
func Training() ISA {
	if Best() == AVX512 && hasBF16() && os.Getenv("PITWALL_SIMD") != AVX512.String() {
		return BF16
	}
	return Best()
}

// CacheLine is the floats in one.
const CacheLine = 16

// Aligned returns floats that start on a cache line. Go aligns a large array, but not a small one.
func Aligned(size int) []float32 {
	return fromCacheLine(make([]float32, size+CacheLine))[:size:size]
}

func fromCacheLine(room []float32) []float32 {
	return room[-uintptr(unsafe.Pointer(&room[0]))/4%CacheLine:]
}

// Peak does nothing but multiply and add in registers, and returns how many operations that was.
// It measures the core's peak FLOP/s, and has no fallback in Go.
func (isa ISA) Peak() (operations int) {
	const rounds, sums = 1 << 14, 24
	isa.peak(rounds)
	return 2 * rounds * sums * isa.lanes()
}

// A Finish is what a kernel does to its sums before it stores them.
type Finish struct {
	Bias []float32 // one row, added to each
	ReLU bool
	// Gate has the result's shape and no negative entry. Where it is 0, so is the result.
	Gate []float32
}

func (f *Finish) begin(row []float32, column int) {
	if f.Bias == nil {
		clear(row)
	} else {
		copy(row, f.Bias[column:])
	}
}

// start is begin for the assembly: what the sums from a column on start as.
func (f *Finish) start(column int) *float32 {
	if f.Bias == nil {
		return &zeros[0]
	}
	return &f.Bias[column]
}

func (f *Finish) end(row []float32, at int) {
	if f.ReLU {
		for j, v := range row {
			row[j] = max(v, 0)
		}
	}
	if f.Gate != nil {
		Gate(row, f.Gate[at:])
	}
}

// Gate zeroes x, in place, wherever gates is 0. It does not branch.
func Gate(x, gates []float32) {
	for j, gate := range gates[:len(x)] {
		keep := uint32(-int32(math.Float32bits(gate)&math.MaxInt32) >> 31)
		x[j] = math.Float32frombits(math.Float32bits(x[j]) & keep)
	}
}

// zeros is where accumulators start when there is no bias.
var zeros [128]float32

// axpy adds a times x to y.
func axpy(y []float32, a float32, x []float32) {
	x = x[:len(y)]
	for j := range y {
		y[j] += a * x[j]
	}
}

func dot(x, y []float32) float32 {
	var a, b, c, d float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
	}
	for j := range x {
		a += x[j] * y[j]
	}
	return a + b + c + d
}
