package simd

// A Multiplier makes the three products of a dense layer. Under [BF16] it rounds both factors to bfloat16,
// and sums in float32. It keeps room for that and for transposing, so it is not safe for concurrent use.
type Multiplier struct {
	ISA
	left, right, transposed []float32
}

// Mul sets c (m by n) to a (m by k) times b (k by n).
func (x *Multiplier) Mul(c, a, b []float32, m, n, k int, finish Finish) {
	if !x.rounds(n) {
		x.MatMul(c, Left{a, k, 1}, b, m, n, k, finish)
		return
	}
	stride := pairColumns(&x.left, a, m, k)
	pairRows(&x.right, b, k, n)
	BF16.multiply(c, Left{x.left, stride, 1}, x.right, m, n, pairs(k), finish)
}

// MulLeftTransposed is Mul for an a that is stored k by m.
func (x *Multiplier) MulLeftTransposed(c, a, b []float32, m, n, k int) {
	if !x.rounds(n) {
		x.MatMul(c, Left{a, 1, m}, b, m, n, k, Finish{})
		return
	}
	stride := pairRows(&x.left, a, k, m)
	pairRows(&x.right, b, k, n)
	BF16.multiply(c, Left{x.left, 1, stride}, x.right, m, n, pairs(k), Finish{})
}

// MulRightTransposed is Mul for a b that is stored n by k.
func (x *Multiplier) MulRightTransposed(c, a, b []float32, m, n, k int, finish Finish) {
	if !x.rounds(n) {
		x.Transpose(room(&x.transposed, k*n), b, n, k)
		x.MatMul(c, Left{a, k, 1}, x.transposed, m, n, k, finish)
		return
	}
	pairColumns(&x.right, b, n, k)
	stride := pairColumns(&x.left, a, m, k)
	x.Transpose(room(&x.transposed, stride*n), x.right, n, stride)
	BF16.multiply(c, Left{x.left, stride, 1}, x.transposed, m, n, pairs(k), finish)
}

// rounds is false for a product with a remainder, since plain Go cannot read pairs.
func (x *Multiplier) rounds(n int) bool { return x.ISA == BF16 && x.Covers(n) }

// room grows some scratch space to n floats.
func room(scratch *[]float32, n int) []float32 {
	if len(*scratch) < n {
		*scratch = Aligned(n)
	}
	return *scratch
}
