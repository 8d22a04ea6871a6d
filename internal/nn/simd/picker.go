package simd

// A Picker multiplies each of some vectors by a few picked rows of a matrix. Under [BF16] it rounds
// both to bfloat16, and keeps room for that, so it is not safe for concurrent use.
type Picker struct {
	ISA
	w, bias, vectors []float32 // the first and the last are pairs under BF16
	stride           int
}

// SetMatrix takes the matrix, which has a row for each entry of the bias. Call it again when they change.
func (p *Picker) SetMatrix(w, bias []float32) {
	if p.bias = bias; p.ISA == BF16 {
		pairColumns(&p.w, w, len(bias), len(w)/len(bias))
	} else {
		p.w = w
	}
}

// SetVectors takes so many vectors, each as long as a row of the matrix.
func (p *Picker) SetVectors(vectors []float32, count int) {
	if p.stride = len(vectors) / count; p.ISA == BF16 {
		p.stride = pairColumns(&p.vectors, vectors, count, p.stride)
	} else {
		p.vectors = vectors
	}
}

// Products sets each out[i] to the product of a vector and row picks[i], plus its bias. It goes on
// to the end of a [DotsGroup], so both need room for that, and the picks there must be rows too.
func (p *Picker) Products(out []float32, picks []int32, vector int) {
	v, whole := p.vectors[vector*p.stride:][:p.stride], picks[:(len(picks)+DotsGroup-1)&^(DotsGroup-1)]
	if p.ISA == BF16 {
		productsBF16(&rowArgs{picks: &picks[0], scalars: &out[:len(whole)][0], w: &p.w[0], bias: &p.bias[0], vector: &v[0], count: len(whole), width: 4 * p.stride})
		return
	}
	p.Dots(out, whole, p.w, v)
	for i, pick := range picks {
		out[i] += p.bias[pick]
	}
}
