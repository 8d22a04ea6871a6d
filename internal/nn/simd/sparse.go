package simd

import (
	"math"
	"math/bits"
)

// nonzeros are those of up to passDepth entries of a row of A, as picks of the rows of B.
type nonzeros struct {
	picks   [passDepth]int32
	scalars [passDepth]float32
	count   int
}

// setLanes lists the set bits of each mask, for the assembly to move those lanes to the front.
var setLanes = func() (table [256][8]uint8) {
	for mask := range table {
		for i, rest := 0, uint8(mask); rest != 0; i, rest = i+1, rest&(rest-1) {
			table[mask][i] = uint8(bits.TrailingZeros8(rest))
		}
	}
	return table
}()

// oneUnlessZero does not branch, as no CPU could predict which units fire.
func oneUnlessZero(v float32) int {
	return int((uint64(math.Float32bits(v)<<1) + math.MaxUint32) >> 32)
}

func (z *nonzeros) list(isa ISA, entries []float32) {
	count, p := 0, 0
	if isa >= AVX2 && len(entries) >= 8 {
		p = len(entries) &^ 7
		count = nonzerosAVX2(&z.picks[0], &z.scalars[0], &entries[0], &setLanes[0][0], p)
	}
	for ; p < len(entries); p++ {
		z.picks[count], z.scalars[count] = int32(p), entries[p]
		count += oneUnlessZero(entries[p])
	}
	if z.count = count; count == 0 { // The assembly needs a pick.
		z.picks[0], z.scalars[0], z.count = 0, 0, 1
	}
}

// paysToSkipZeros judges a by the start of its first row. A tile reads B once for six rows, so it is the quicker unless
// most entries are zeros, as in a network that has trained for long. For a lone row, picking is always the quicker.
func (isa ISA) paysToSkipZeros(a Left, m, n, k int) bool {
	const mostPercent, sample = 40, 2 * passDepth
	if isa == Go || isa == BF16 || a.Stride != 1 || n%(blockVectors*min(isa, AVX2).lanes()) != 0 {
		return false
	}
	if m == 1 {
		return true
	}
	count, entries := 0, a.Data[:min(k, sample)]
	for _, v := range entries {
		count += oneUnlessZero(v)
	}
	return 100*count <= mostPercent*len(entries)
}

// multiplySparse is multiply without the products of a's zeros. It adds up in the tiles' order, and so gives their bits.
func (isa ISA) multiplySparse(c []float32, a Left, b []float32, m, n, k int, finish *Finish) {
	var room [tileRows]nonzeros
	for first := 0; first < m; first += tileRows {
		rows := room[:min(tileRows, m-first)]
		for p := 0; p < k; p += passDepth {
			end := min(k, p+passDepth)
			for i := range rows {
				rows[i].list(isa, a.Data[(first+i)*a.RowStride:][p:end])
			}
			args := rowArgs{width: 4 * n}
			if end == k && finish.ReLU {
				args.relu = 1
			}
			// The rows take turns at a block of columns, since they pick much the same parts of B.
			for j, block := 0, isa.blockFor(n); block != Go; block = block.blockFor(n - j) {
				args.w = &b[p*n+j]
				for i := range rows {
					at := (first+i)*n + j
					args.picks, args.scalars, args.count, args.vector = &rows[i].picks[0], &rows[i].scalars[0], rows[i].count, &c[at]
					if args.bias = args.vector; p == 0 {
						args.bias = finish.start(j)
					}
					if end == k && finish.Gate != nil {
						args.gate = &finish.Gate[at]
					}
					block.gather(&args)
				}
				j += blockVectors * block.lanes()
			}
		}
	}
}
