package simd

import "math"

// The kernels here work on a batch whose row i has the entries from offsets[i] up to offsets[i+1]:
// some logits, the logit of a sigmoid, and one more that they leave to the caller.

// Tail counts the entries of a row after its logits.
const Tail = 2

// A Softmax has the figures of one row. A gap is a logit less the top, and its odds are exp(gap).
type Softmax struct {
	// [ISA.Odds] sets these: the greatest logit, the sum of the odds, and that of the odds times the gaps.
	Top, Total, Weighted float32
	// [ISA.Weigh] reads these.
	Scale, Level, Slope, Centre float32
}

// softmaxArgs describes a batch to the assembly.
type softmaxArgs struct {
	z, odds, out *float32
	offsets      *int32
	rows         *Softmax
	count        int
}

// mostAgainst caps the exponent of a sigmoid against overflow.
const mostAgainst = 60

// Sigmoid1 is the probability of one logit.
func Sigmoid1(logit float32) float32 { return 1 / (1 + Exp1(min(-logit, mostAgainst))) }

// Odds is the first half of a stable softmax. It sets the odds of each logit, and exp(-logit) for the sigmoid's.
func (isa ISA) Odds(odds []float32, rows []Softmax, z []float32, offsets []int32) {
	odds, z = odds[:offsets[len(rows)]], z[:offsets[len(rows)]]
	args := softmaxArgs{z: &z[0], odds: &odds[0], offsets: &offsets[0], rows: &rows[0], count: len(rows)}
	if isa == BF16 {
		gapsBF16(&args)
	}
	for row := range rows {
		first, end := offsets[row], offsets[row+1]-Tail
		if isa != BF16 {
			rows[row].Top = subtractGreatest(odds[first:end], z[first:end])
		}
		odds[end], odds[end+1] = min(-z[end], mostAgainst), 0
	}
	if isa.Exp(odds); isa == BF16 {
		sumOddsBF16(&args)
		return
	}
	for row := range rows {
		var total, weighted float32
		top, odds := rows[row].Top, odds[offsets[row]:]
		for i, logit := range z[offsets[row] : offsets[row+1]-Tail] {
			total += odds[i]
			weighted += odds[i] * (logit - top)
		}
		rows[row].Total, rows[row].Weighted = total, weighted
	}
}

// subtractGreatest compares floats as whole numbers in the same order, which takes no branch and has no care for NaN.
func subtractGreatest(gaps, logits []float32) float32 {
	ordered := func(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }
	greatest := int32(math.MinInt32)
	for _, v := range logits {
		greatest = max(greatest, ordered(int32(math.Float32bits(v))))
	}
	top := math.Float32frombits(uint32(ordered(greatest)))
	for i, logit := range logits {
		gaps[i] = logit - top
	}
	return top
}

// Weigh sets each logit's entry of out to its odds times Scale × (Level + Slope × (gap + Centre)).
// That is the form of its probability, and of the gradient of a log-probability or of the entropy.
func (isa ISA) Weigh(out, odds []float32, rows []Softmax, z []float32, offsets []int32) {
	if end := offsets[len(rows)]; isa == BF16 {
		weighBF16(&softmaxArgs{z: &z[:end][0], odds: &odds[:end][0], out: &out[:end][0], offsets: &offsets[0], rows: &rows[0], count: len(rows)})
		return
	}
	for row, s := range rows {
		out, odds := out[offsets[row]:], odds[offsets[row]:]
		for i, logit := range z[offsets[row] : offsets[row+1]-Tail] {
			out[i] = odds[i] * (s.Scale * (s.Level + s.Slope*(logit-s.Top+s.Centre)))
		}
	}
}

// Log is the natural logarithm: [Log1] under [BF16], and otherwise the nearest float.
func (isa ISA) Log(x float32) float32 {
	if isa == BF16 {
		return Log1(x)
	}
	return float32(math.Log(float64(x)))
}

// Log1 is the natural logarithm of a positive, normal x, to about six digits.
func Log1(x float32) float32 {
	const rootHalf = 0x3f3504f3
	bits := int32(math.Float32bits(x))
	exponent := (bits - rootHalf) >> 23
	near1 := math.Float32frombits(uint32(bits - exponent<<23))
	s := (near1 - 1) / (near1 + 1)
	square := s * s
	return float32(exponent)*math.Ln2 + s*(2+square*(2./3+square*(2./5+square*(2./7))))
}
