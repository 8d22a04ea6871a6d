package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// rounded returns x to the nearest bfloat16, with ties to even.
func rounded(x []float32) []float32 {
	x = slices.Clone(x)
	for i, v := range x {
		bits := math.Float32bits(v)
		x[i] = math.Float32frombits((bits + 0x7fff + bits>>16&1) &^ 0xffff)
	}
	return x
}

func transposed(x []float32, m, n int) []float32 {
	result := make([]float32, m*n)
	Go.Transpose(result, x, m, n)
	return result
}

func TestAMultipliersProductsMatchThoseOfItsRoundedFactors(t *testing.T) {
	for _, isa := range slices.Compact(append(Available(), Training())) {
		x, rng := &Multiplier{ISA: isa}, rand.New(rand.NewPCG(1, 2))
		for _, n := range []int{16, 19, 80, 128} {
			for _, shape := range [][2]int{{1, 1}, {2, 5}, {9, 33}, {32, 64}, {27, 17}, {87, 403}, {16, 48}} {
				m, k := shape[0], shape[1]
				a, b, got, want := guarded(t, rng, m*k), guarded(t, rng, k*n), guarded(t, rng, m*n), make([]float32, m*n)
				left, right := a, b
				if isa == BF16 && n != 19 {
					left, right = rounded(a), rounded(b)
				}
				check := func(what string, finish Finish) {
					Go.MatMul(want, Left{left, k, 1}, right, m, n, k, finish)
					wantClose(t, fmt.Sprintf("%v, %s, %d by %d by %d", isa, what, m, k, n), got, want, 1e-4)
				}
				biased, gated := Finish{Bias: guarded(t, rng, n), ReLU: true}, Finish{Gate: rectified(guarded(t, rng, m*n))}
				x.Mul(got, a, b, m, n, k, biased)
				check("plain", biased)
				x.MulLeftTransposed(got, transposed(a, m, k), b, m, n, k)
				check("the left transposed", Finish{})
				x.MulRightTransposed(got, a, transposed(b, k, n), m, n, k, gated)
				check("the right transposed", gated)
			}
		}
	}
}

func TestListNumbersEachByteOnce(t *testing.T) {
	if Training() != BF16 {
		t.Skip("this CPU has no BF16")
	}
	const first = 2
	greatest, rng := [8]int{255, 0, 64, 65, 1, 128, 3, 200}, rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{1, 2, 9, 40, 2000} {
		words, want := make([]uint64, count), []int32{}
		for i := range words {
			before := first - 1
			for column, n := range greatest {
				if b := rng.IntN(n + 1); b > 0 {
					words[i], want = words[i]|uint64(b)<<(8*column), append(want, int32(before+b))
				}
				before += n
			}
		}
		slices.Sort(want)
		want = slices.Compact(want)
		got := make([]int32, len(want)+2*ListSlack)
		if n := NewLister(greatest, first).List(got, words); !slices.Equal(got[:n], want) || slices.Max(got[n+ListSlack:]) != 0 {
			t.Errorf("%d words: got %d of %v, want %v", count, n, got, want)
		}
	}
}
