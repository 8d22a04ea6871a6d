package simd

// A Left is the left factor of a product: entry (i, p) is Data[i*RowStride+p*Stride].
// Swapping the strides transposes it, and zero strides repeat one number.
type Left struct {
	Data              []float32
	RowStride, Stride int
}

// tileArgs describes a column of tiles to the assembly. Strides are in bytes.
type tileArgs struct {
	a, b, c, start, gate                         *float32
	rowA, stepA, stepB, width, startWidth, depth int
	tiles, relu                                  int
}

const (
	tileRows = 6
	// passDepth keeps the part of B that a column of tiles reads in the nearest caches.
	passDepth = 128
	// AVX2's tiles read one cache line from each row of B. At our widths those lines
	// share a few sets of the cache and evict one another, so from packFrom rows of
	// A on it pays to copy them side by side.
	panelWidth, packFrom = 16, 24
)

// MatMul sets c (m by n) to a (m by k) times b (k by n). No dimension may be 0.
func (isa ISA) MatMul(c []float32, a Left, b []float32, m, n, k int, finish Finish) {
	min(isa, AVX512).multiply(c, a, b, m, n, k, finish)
}

// multiply is MatMul, but under BF16 the entries of a and b are pairs.
func (isa ISA) multiply(c []float32, a Left, b []float32, m, n, k int, finish Finish) {
	_, _, _ = c[m*n-1], a.Data[(m-1)*a.RowStride+(k-1)*a.Stride], b[k*n-1]
	if finish.Bias != nil {
		_ = finish.Bias[n-1]
	}
	if finish.Gate != nil {
		_ = finish.Gate[m*n-1]
	}
	if isa.paysToSkipZeros(a, m, n, k) {
		isa.multiplySparse(c, a, b, m, n, k, &finish)
	} else {
		isa.multiplyTiles(c, a, b, m, n, k, &finish)
	}
}

func (isa ISA) multiplyTiles(c []float32, a Left, b []float32, m, n, k int, finish *Finish) {
	vectored := isa.whole(n)
	var panel []float32
	if isa == AVX2 && m >= packFrom && n > panelWidth {
		var room [panelWidth * (passDepth*3/2 + 1)]float32
		panel = fromCacheLine(room[:])
	}
	for p := 0; p < k && vectored > 0; {
		depth := k - p
		if depth > passDepth*3/2 {
			depth = passDepth
		}
		t := tileArgs{rowA: 4 * a.RowStride, stepA: 4 * a.Stride, width: 4 * n, depth: depth}
		last := p+depth == k
		if last && finish.ReLU {
			t.relu = 1
		}
		for j := 0; j < vectored; {
			columns := [...]int{NEON: 16, AVX2: 16, AVX512: 64, BF16: 64}[isa]
			wide := vectored-j >= columns
			if !wide {
				columns = isa.lanes()
			}
			t.b, t.stepB = &b[p*n+j], t.width
			if panel != nil && wide {
				packAVX2(&panel[0], t.b, t.width, depth)
				t.b, t.stepB = &panel[0], 4*panelWidth
			}
			i := 0
			for _, rows := range [...]int{tileRows, 2, 1} {
				if t.tiles = (m - i) / rows; t.tiles == 0 {
					continue
				}
				t.a, t.c = &a.Data[i*a.RowStride+p*a.Stride], &c[i*n+j]
				if t.start = finish.start(j); p > 0 {
					t.start, t.startWidth = t.c, t.width
				}
				if last && finish.Gate != nil {
					t.gate = &finish.Gate[i*n+j]
				}
				i += t.tiles * rows
				isa.tiles(&t, rows, wide)
			}
			j += columns
		}
		p += depth
	}
	if vectored < n {
		matMulGo(c, a, b, m, n, k, vectored, finish)
	}
}

// matMulGo is MatMul for the columns from first on.
func matMulGo(c []float32, a Left, b []float32, m, n, k, first int, finish *Finish) {
	for i := range m {
		row := c[i*n+first : (i+1)*n]
		finish.begin(row, first)
		p := 0
		for ; p+4 <= k; p += 4 {
			at := a.Data[i*a.RowStride+p*a.Stride:]
			a0, a1, a2, a3 := at[0], at[a.Stride], at[2*a.Stride], at[3*a.Stride]
			from := b[p*n+first:]
			b0, b1, b2, b3 := from[:len(row)], from[n:][:len(row)], from[2*n:][:len(row)], from[3*n:][:len(row)]
			for j := range row {
				row[j] += a0*b0[j] + a1*b1[j] + a2*b2[j] + a3*b3[j]
			}
		}
		for ; p < k; p++ {
			axpy(row, a.Data[i*a.RowStride+p*a.Stride], b[p*n+first:])
		}
		finish.end(row, i*n+first)
	}
}
