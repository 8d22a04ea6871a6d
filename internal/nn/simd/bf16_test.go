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

func withTraining() []ISA { return slices.Compact(append(Available(), Training())) }

func transposed(x []float32, m, n int) []float32 {
	result := make([]float32, m*n)
	Go.Transpose(result, x, m, n)
	return result
}

func TestAMultipliersProductsMatchThoseOfItsRoundedFactors(t *testing.T) {
	for _, isa := range withTraining() {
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

func TestAPickersProductsMatchThoseOfItsRoundedFactors(t *testing.T) {
	const rows, count = 11, 3
	for _, isa := range withTraining() {
		p, rng := Picker{ISA: isa}, rand.New(rand.NewPCG(1, 2))
		for _, width := range []int{1, 19, 32, 128, 80} {
			w, bias, vectors := guarded(t, rng, rows*width), guarded(t, rng, rows), guarded(t, rng, count*width)
			p.SetMatrix(w, bias)
			if p.SetVectors(vectors, count); isa == BF16 {
				w, vectors = rounded(w), rounded(vectors)
			}
			for vector, n := range [count]int{1, 8, 10} {
				picks, got, want := make([]int32, n, n+DotsGroup), guarded(t, rng, (n+DotsGroup-1)/DotsGroup*DotsGroup), make([]float32, n)
				for i := range picks {
					pick := rng.IntN(rows)
					picks[i], want[i] = int32(pick), bias[pick]+dot(w[pick*width:][:width], vectors[vector*width:])
				}
				p.Products(got, picks, vector)
				wantClose(t, fmt.Sprint(isa, ": ", n, " products of ", width), got[:n], want, 1e-4)
			}
		}
	}
}
