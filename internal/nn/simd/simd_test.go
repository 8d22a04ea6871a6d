package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const guard = 12345.0

// guarded returns n random floats at an odd address, and fails the test if
// anything writes just outside them.
func guarded(t testing.TB, rng *rand.Rand, n int) []float32 {
	const margin = 67
	all := slices.Repeat([]float32{guard}, n+2*margin)
	inner := all[margin : margin+n : margin+n]
	for i := range inner {
		inner[i] = float32(rng.NormFloat64())
	}
	t.Cleanup(func() {
		for _, v := range slices.Concat(all[:margin], all[margin+n:]) {
			if v != guard {
				t.Fatalf("a kernel wrote outside a slice of %d", n)
			}
		}
	})
	return inner
}

func rectified(x []float32) []float32 {
	for i, v := range x {
		x[i] = max(v, 0)
	}
	return x
}

func wantClose(t *testing.T, what string, got, want []float32, tolerance float64) {
	t.Helper()
	for i := range want {
		if diff := math.Abs(float64(got[i] - want[i])); !(diff <= tolerance*max(1, math.Abs(float64(want[i])))) {
			t.Fatalf("%s: entry %d is %v, want %v", what, i, got[i], want[i])
		}
	}
}

func eachISA(t *testing.T, test func(t *testing.T, isa ISA, rng *rand.Rand)) {
	for _, isa := range Available() {
		t.Run(isa.String(), func(t *testing.T) { test(t, isa, rand.New(rand.NewPCG(1, 2))) })
	}
}

var oddWidths = []int{1, 7, 8, 17, 48, 64, 83, 128, 199, 257}

func TestMatMulMatchesItsTwin(t *testing.T) {
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		for _, n := range oddWidths {
			for trial, shape := range [][2]int{{1, 1}, {2, 5}, {9, 33}, {6, 193}, {27, 192}, {29, 300}, {5, 7}, {13, 260}} {
				m, k := shape[0], shape[1]
				a, b := Left{guarded(t, rng, m*k), k, 1}, guarded(t, rng, k*n)
				if trial%2 == 1 {
					a.RowStride, a.Stride = 1, m
				}
				for _, finish := range []Finish{{}, {Bias: guarded(t, rng, n), ReLU: true}, {Gate: rectified(guarded(t, rng, m*n))}} {
					got, want := guarded(t, rng, m*n), make([]float32, m*n)
					isa.MatMul(got, a, b, m, n, k, finish)
					Go.MatMul(want, a, b, m, n, k, finish)
					wantClose(t, fmt.Sprintf("%d by %d by %d", m, k, n), got, want, 1e-4)
				}
			}
		}
	})
}

func TestGoMatMulIsTheProduct(t *testing.T) {
	a, b := Left{[]float32{1, 2, 3, 4, 5, -1, -2, -3, -4, -5}, 5, 1}, []float32{1, 0, 0, 1, 1, 0, 0, 1, 2, 2}
	c := make([]float32, 4)
	Go.MatMul(c, a, b, 2, 2, 5, Finish{})
	wantClose(t, "plain", c, []float32{14, 16, -14, -16}, 0)
	Go.MatMul(c, a, b, 2, 2, 5, Finish{Bias: []float32{1, 20}, ReLU: true})
	wantClose(t, "bias and ReLU", c, []float32{15, 36, 0, 4}, 0)
	Go.MatMul(c, a, b, 2, 2, 5, Finish{Gate: []float32{0, 3, 1, 0}})
	wantClose(t, "gate", c, []float32{0, 16, -14, 0}, 0)
}

func TestRowKernelsMatchPlainLoops(t *testing.T) {
	const rows = 11
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		for _, n := range oddWidths {
			for _, count := range []int{1, 3, 4, 9, 18} {
				w, v, scalars, gate := guarded(t, rng, rows*n), guarded(t, rng, n), guarded(t, rng, count), rectified(guarded(t, rng, n))
				picks := make([]int32, count)
				dots, gathered, scattered := make([]float32, count), make([]float32, n), slices.Clone(w)
				for i := range picks {
					picks[i] = rng.Int32N(rows)
					for j := range n {
						at := int(picks[i])*n + j
						dots[i] += w[at] * v[j]
						scattered[at] += scalars[i] * v[j]
						if gate[j] > 0 {
							gathered[j] += scalars[i] * w[at]
						}
					}
				}
				shape := fmt.Sprintf(" of %d rows, %d wide", count, n)
				got := guarded(t, rng, count)
				isa.Dots(got, picks, w, v)
				wantClose(t, "Dots"+shape, got, dots, 1e-4)
				got = guarded(t, rng, n)
				isa.Gather(got, picks, scalars, w, gate)
				wantClose(t, "Gather"+shape, got, gathered, 1e-5)
				isa.Scatter(w, picks, scalars, v)
				wantClose(t, "Scatter"+shape, w, scattered, 1e-5)
			}
		}
	})
}

func TestVectorKernelsMatchPlainLoops(t *testing.T) {
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		for _, n := range oddWidths {
			x, y, bytes := guarded(t, rng, n), guarded(t, rng, n), make([]int8, n)
			blended, widened, exps, squares := make([]float32, n), make([]float32, n), make([]float32, n), float32(0)
			for i := range n {
				bytes[i] = int8(rng.Int())
				blended[i], widened[i], squares = 3*x[i]-2*y[i], float32(bytes[i])*y[i], squares+y[i]*y[i]
				exps[i] = float32(math.Exp(float64(blended[i])))
			}
			wantClose(t, "SumSquares", []float32{isa.SumSquares(y)}, []float32{squares}, 1e-5)
			isa.Blend(x, 3, y, -2)
			wantClose(t, "Blend", x, blended, 1e-6)
			isa.Exp(x)
			wantClose(t, "Exp", x, exps, 1e-5)
			isa.Widen(x, bytes, y)
			wantClose(t, "Widen", x, widened, 0)
			for i := range n {
				widened[i] = (widened[i] - blended[i]) * y[i]
			}
			Prefetch(x)
			isa.Rescale(x, blended, y)
			wantClose(t, "Rescale", x, widened, 0)
		}
	})
}

func TestExpOfHugeNegativesIsTinyButPositive(t *testing.T) {
	eachISA(t, func(t *testing.T, isa ISA, _ *rand.Rand) {
		x := slices.Repeat([]float32{-2e9, float32(math.Inf(-1)), -61}, 11)
		isa.Exp(x)
		if slices.Min(x) <= 0 || slices.Max(x) > 1e-25 {
			t.Errorf("got %v", x)
		}
	})
}

func TestAdamMatchesItsTwin(t *testing.T) {
	step := AdamStep{Beta1: 0.9, Beta2: 0.99, Scale: 0.5, Rate: 0.1, Epsilon: 1e-3}
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		for _, n := range oddWidths {
			w, g, m, v := guarded(t, rng, n), guarded(t, rng, n), guarded(t, rng, n), rectified(guarded(t, rng, n))
			wantW, wantM, wantV := slices.Clone(w), slices.Clone(m), slices.Clone(v)
			isa.Adam(w, g, m, v, step)
			Go.Adam(wantW, g, wantM, wantV, step)
			wantClose(t, "Adam", slices.Concat(w, m, v), slices.Concat(wantW, wantM, wantV), 1e-5)
		}
	})
}

func TestTranspose(t *testing.T) {
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		for _, shape := range [][2]int{{19, 5}, {8, 3}, {7, 12}, {32, 46}} {
			m, n := shape[0], shape[1]
			src, dst := guarded(t, rng, m*n), guarded(t, rng, m*n)
			isa.Transpose(dst, src, m, n)
			for i, v := range src {
				if dst[i%n*m+i/n] != v {
					t.Fatalf("entry %d of %d by %d went astray", i, m, n)
				}
			}
		}
	})
}

// BenchmarkMatMul takes turns between the core's peak and the five products in one thread's share of a minibatch of Heat.
func BenchmarkMatMul(b *testing.B) {
	const rows, features, width = 256, 96, 128
	rng := rand.New(rand.NewPCG(1, 2))
	matrix := func(n int) []float32 { return slices.Clone(guarded(b, rng, n)) }
	x, h, dz, out, w, bias := matrix(rows*features), rectified(matrix(rows*width)), matrix(rows*width), matrix(rows*width), matrix(width*width), matrix(width)
	products := []struct {
		a       Left
		b       []float32
		m, n, k int
		finish  Finish
	}{
		{Left{x, features, 1}, w, rows, width, features, Finish{Bias: bias, ReLU: true}},
		{Left{h, width, 1}, w, rows, width, width, Finish{Bias: bias, ReLU: true}},
		{Left{h, 1, width}, dz, width, width, rows, Finish{}},
		{Left{dz, width, 1}, w, rows, width, width, Finish{Gate: h}},
		{Left{x, 1, features}, dz, features, width, rows, Finish{}},
	}
	for _, isa := range Available()[1:] {
		b.Run(isa.String(), func(b *testing.B) {
			// Of each product, then of the peak. The fastest turn counts, since another machine may share the core.
			var operations, took [6]float64
			timed := func(i int, work func() int) {
				began := time.Now()
				operations[i] = float64(work())
				if spent := float64(time.Since(began)); took[i] == 0 || spent < took[i] {
					took[i] = spent
				}
			}
			for b.Loop() {
				for i, p := range products {
					timed(i, func() int { isa.MatMul(out, p.a, p.b, p.m, p.n, p.k, p.finish); return 2 * p.m * p.n * p.k })
				}
				timed(len(products), isa.Peak)
			}
			peak, all, allTook := operations[5]/took[5], 0.0, 0.0
			for i := range products {
				all, allTook = all+operations[i], allTook+took[i]
				b.ReportMetric(operations[i]/took[i]/peak, fmt.Sprint("product-", i+1))
			}
			b.ReportMetric(peak, "peak-GFLOP/s")
			b.ReportMetric(all/allTook/peak, "of-peak")
		})
	}
}
