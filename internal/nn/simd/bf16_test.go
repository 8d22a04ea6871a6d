package simd

import (
	"fmt"
	"maps"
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

func TestTagKernelsMatchPlainLoops(t *testing.T) {
	if Training() != BF16 {
		t.Skip("this CPU has no BF16")
	}
	const first = 2
	tags, rng := [8]int{255, 0, 64, 65, 1, 128, 3, 200}, rand.New(rand.NewPCG(1, 2))
	for _, count := range []int{1, 2, 9, 16, 17, 40, 2000} {
		actions, keyOf := make([]uint64, count), map[int32]uint16{}
		for i := range actions {
			before := first - 1
			for column, n := range tags {
				if tag := rng.IntN(n + 1); tag > 0 {
					actions[i], keyOf[int32(before+tag)] = actions[i]|uint64(tag)<<(8*column), uint16(column<<8+tag)
				}
				before += n
			}
		}
		numbers, keys := make([]int32, len(keyOf)+2*TagSlack), make([]uint16, len(keyOf)+2*TagSlack)
		n := NewTagLister(tags, first).List(numbers, keys, actions)
		if want := slices.Sorted(maps.Keys(keyOf)); !slices.Equal(numbers[:n], want) || slices.Max(numbers[n+TagSlack:]) != 0 || slices.Max(keys[n+TagSlack:]) != 0 {
			t.Fatalf("%d actions: listed %d of %v, want %v", count, n, numbers, want)
		}
		byTag, bias, byAction := guarded(t, rng, n), guarded(t, rng, int(numbers[n-1])+1), guarded(t, rng, count)
		wantByAction, wantByTag := make([]float32, count), make([]float32, n)
		for i, action := range actions {
			for j, number := range numbers[:n] {
				if key := keyOf[number]; uint8(action>>(key>>8*8)) == uint8(key) {
					wantByAction[i], wantByTag[j] = wantByAction[i]+byTag[j]+bias[number], wantByTag[j]+byAction[i]
				}
			}
		}
		gotByAction, gotByTag := guarded(t, rng, count), guarded(t, rng, n)
		SumByAction(gotByAction, actions, keys[:n], numbers, byTag, bias)
		wantClose(t, fmt.Sprint("SumByAction of ", count), gotByAction, wantByAction, 1e-5)
		SumByTag(gotByTag, keys[:n], actions, byAction)
		wantClose(t, fmt.Sprint("SumByTag of ", count), gotByTag, wantByTag, 1e-5)
	}
}
