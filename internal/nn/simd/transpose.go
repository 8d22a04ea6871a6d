package simd

// Transpose sets dst (n by m) to the transpose of src (m by n).
func (isa ISA) Transpose(dst, src []float32, m, n int) {
	const block, blockColumns = 8, 4
	dst, src = dst[:m*n], src[:m*n]
	vectored := 0
	if isa >= AVX2 {
		vectored = n &^ (blockColumns - 1)
	}
	i := 0
	for ; i+block <= m; i += block {
		rows := src[i*n : (i+block)*n]
		if vectored > 0 {
			transposeAVX2(&dst[i], &rows[0], 4*m, 4*n, vectored/blockColumns)
		}
		for j := vectored; j < n; j++ {
			*(*[block]float32)(dst[j*m+i:]) = [block]float32{
				rows[j], rows[n+j], rows[2*n+j], rows[3*n+j], rows[4*n+j], rows[5*n+j], rows[6*n+j], rows[7*n+j],
			}
		}
	}
	for ; i < m; i++ {
		for j := range n {
			dst[j*m+i] = src[i*n+j]
		}
	}
}
