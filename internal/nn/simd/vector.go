package simd

import (
	"math"
	"unsafe"
)

// vectorArgs describes arrays of count floats to the assembly.
type vectorArgs struct {
	x, y, z, w *float32
	count      int
	constants  [10]float32
}

// Adding rounder to a float leaves the nearest whole number in its low bits.
const rounder = 3 << 22

// expFloor is where Exp stops falling, well clear of denormal numbers.
const expFloor = -60

// Exp1 is e to the x, to about six digits, for x up to 80. Anything below -60 counts as -60.
func Exp1(x float32) float32 {
	if x < expFloor {
		x = expFloor
	}
	shifted := float32(x*math.Log2E) + rounder
	f := x - (shifted-rounder)*math.Ln2
	series := 1 + f*(1+f*(1./2+f*(1./6+f*(1./24+f*(1./120+f*(1./720))))))
	if x != x {
		return x
	}
	return math.Float32frombits(math.Float32bits(series) + math.Float32bits(shifted)<<23)
}

// Exp applies [Exp1] to x in place.
func (isa ISA) Exp(x []float32) {
	n := isa.whole(len(x))
	if n > 0 {
		isa.exp(&vectorArgs{x: &x[0], count: n, constants: [...]float32{
			expFloor, math.Log2E, rounder, math.Ln2, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1,
		}})
	}
	for i := n; i < len(x); i++ {
		x[i] = Exp1(x[i])
	}
}

// Blend sets x to a times x plus b times y.
func (isa ISA) Blend(x []float32, a float32, y []float32, b float32) {
	y = y[:len(x)]
	n := isa.whole(len(x))
	if n > 0 {
		isa.blend(&vectorArgs{x: &x[0], y: &y[0], count: n, constants: [10]float32{a, b}})
	}
	for i := n; i < len(x); i++ {
		x[i] = a*x[i] + b*y[i]
	}
}

// Rescale sets x to x less means, times gains, entry by entry.
func (isa ISA) Rescale(x, means, gains []float32) {
	means, gains = means[:len(x)], gains[:len(x)]
	n := isa.whole(len(x))
	if n > 0 {
		isa.rescale(&vectorArgs{x: &x[0], y: &means[0], z: &gains[0], count: n})
	}
	for i := n; i < len(x); i++ {
		x[i] = (x[i] - means[i]) * gains[i]
	}
}

// Prefetch asks for some bytes to be brought near, and does not wait for them. Without assembly it does nothing.
func Prefetch[T any](items []T) {
	if len(items) > 0 {
		prefetch(unsafe.Pointer(&items[0]), len(items)*int(unsafe.Sizeof(items[0])))
	}
}

// Widen sets x to bytes times scale, entry by entry.
func (isa ISA) Widen(x []float32, bytes []int8, scale []float32) {
	bytes, scale = bytes[:len(x)], scale[:len(x)]
	n := isa.whole(len(x))
	if n > 0 {
		isa.widen(&x[0], &bytes[0], &scale[0], n)
	}
	for i := n; i < len(x); i++ {
		x[i] = float32(bytes[i]) * scale[i]
	}
}

// SumSquares returns the sum of the squares of x.
func (isa ISA) SumSquares(x []float32) float32 { return isa.Dot(x, x) }

// Dot returns the dot product of x and y.
func (isa ISA) Dot(x, y []float32) float32 {
	var sums [DotsGroup]float32
	if len(x) > 0 {
		isa.Dots(sums[:], make([]int32, DotsGroup), y[:len(x)], x)
	}
	return sums[0]
}

// An AdamStep holds the coefficients of one step of Adam.
type AdamStep struct {
	Beta1, Beta2  float32
	Scale         float32 // multiplies the gradient
	Rate, Epsilon float32 // with the bias correction folded in
}

// tiny keeps the moments of weights that get no gradient from decaying into
// denormal numbers, on which some CPUs are a hundred times slower.
const tiny = 1e-24

// Adam updates the weights w and the moments m and v in place, by the gradient g.
func (isa ISA) Adam(w, g, m, v []float32, s AdamStep) {
	g, m, v = g[:len(w)], m[:len(w)], v[:len(w)]
	gain1, gain2 := (1-s.Beta1)*s.Scale, (1-s.Beta2)*s.Scale*s.Scale
	n := isa.whole(len(w))
	if n > 0 {
		isa.adam(&vectorArgs{
			x: &w[0], y: &g[0], z: &m[0], w: &v[0], count: n,
			constants: [10]float32{s.Beta1, gain1, s.Beta2, gain2, s.Rate, s.Epsilon, tiny},
		})
	}
	for i := n; i < len(w); i++ {
		m[i] = s.Beta1*m[i] + tiny + gain1*g[i]
		v[i] = s.Beta2*v[i] + tiny + gain2*g[i]*g[i]
		w[i] -= s.Rate * m[i] / (float32(math.Sqrt(float64(v[i]))) + s.Epsilon)
	}
}
