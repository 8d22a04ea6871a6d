package simd

// The kernels here work on a few picked rows of a matrix w, which is as wide
// as their vector. They do not check that the picks lie within w.

// rowArgs describes picked rows to the assembly. Widths are in bytes.
type rowArgs struct {
	picks                             *int32
	scalars, w, vector, gate, bias    *float32
	count, width, vectoredWidth, relu int
}

// blockVectors is the width of the assembly for Gather and Scatter.
const blockVectors = 8

// blockFor returns the instruction set, no faster than isa, whose block fits in n floats.
func (isa ISA) blockFor(n int) ISA {
	switch {
	case blockVectors*isa.lanes() <= n:
		return isa
	case isa >= AVX512:
		return AVX2.blockFor(n)
	}
	return Go
}

// DotsGroup is how many picks the assembly for Dots takes at once. A remainder costs a second call.
const DotsGroup = 4

// Dots sets each out[i] to the product of v and row picks[i] of w.
func (isa ISA) Dots(out []float32, picks []int32, w, v []float32) {
	n := len(v)
	out = out[:len(picks)]
	vectored := isa.whole(n)
	if vectored == 0 {
		clear(out)
	} else {
		args := rowArgs{w: &w[0], vector: &v[0], width: 4 * n, vectoredWidth: 4 * vectored}
		grouped := len(picks) &^ (DotsGroup - 1)
		if grouped > 0 {
			args.picks, args.scalars, args.count = &picks[0], &out[0], grouped
			isa.dots(&args)
		}
		if grouped < len(picks) {
			var (
				lastPicks [DotsGroup]int32
				lastOut   [DotsGroup]float32
			)
			copy(lastPicks[:], picks[grouped:])
			args.picks, args.scalars, args.count = &lastPicks[0], &lastOut[0], DotsGroup
			isa.dots(&args)
			copy(out[grouped:], lastOut[:])
		}
	}
	if vectored < n {
		for i, pick := range picks {
			out[i] += dot(v[vectored:], w[int(pick)*n+vectored:][:n-vectored])
		}
	}
}

// Gather sets v to the sum of scalars[i] times row picks[i] of w, gated as by
// [Finish] unless gate is nil. There must be a pick.
func (isa ISA) Gather(v []float32, picks []int32, scalars, w, gate []float32) {
	n, j := len(v), 0
	_ = scalars[len(picks)-1]
	args := rowArgs{picks: &picks[0], scalars: &scalars[0], bias: &zeros[0], count: len(picks), width: 4 * n}
	for isa = isa.blockFor(n); isa != Go; isa = isa.blockFor(n - j) {
		args.w, args.vector = &w[j], &v[j]
		if gate != nil {
			args.gate = &gate[:n][j]
		}
		isa.gather(&args)
		j += blockVectors * isa.lanes()
	}
	if j == n {
		return
	}
	clear(v[j:])
	for i, pick := range picks {
		axpy(v[j:], scalars[i], w[int(pick)*n+j:])
	}
	(&Finish{Gate: gate}).end(v[j:], j)
}

// Scatter adds scalars[i] times v to each row picks[i] of w. There must be a pick.
func (isa ISA) Scatter(w []float32, picks []int32, scalars, v []float32) {
	n, j := len(v), 0
	_ = scalars[len(picks)-1]
	args := rowArgs{picks: &picks[0], scalars: &scalars[0], count: len(picks), width: 4 * n}
	for isa = isa.blockFor(n); isa != Go; isa = isa.blockFor(n - j) {
		args.w, args.vector = &w[j], &v[j]
		isa.scatter(&args)
		j += blockVectors * isa.lanes()
	}
	if j == n {
		return
	}
	for i, pick := range picks {
		axpy(w[int(pick)*n:][j:n], scalars[i], v[j:])
	}
}
