package tune

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A reading is a figure with its variance.
type reading struct{ value, variance float64 }

// pooled weighs two readings by their precision.
func (r reading) pooled(other reading) reading {
	if r.variance == 0 {
		return other
	}
	variance := 1 / (1/r.variance + 1/other.variance)
	return reading{variance * (r.value/r.variance + other.value/other.variance), variance}
}

// A trial is all that has been measured of an edit.
type trial struct {
	edit
	readings []reading // by goal
	// isLost says that its races stalled, or that its driver could not cope.
	isLost bool
}

// A model predicts one goal's measure by Bayesian linear regression. It takes the effects of an edit's
// knobs to add up, and each knob's to be a straight line plus a random walk over its values.
type model struct {
	knobs []knob
	first []int // for each knob, the index of its first feature
	width int
	// given is the measure without an edit, and scale the deviation of a weight before any race.
	given, scale float64
	weights      mat.VecDense
	precision    mat.Cholesky
}

// clash is how far, in scales, each further knob of an edit takes the truth from the sum of the effects.
const clash = 0.6

func newModel(knobs []knob, goal int, id string, trials []*trial) *model {
	m := &model{knobs: lists.Keep(knobs, func(k knob) bool { return k.For == "" || covers(k.For, id) }), width: 1, given: trials[0].readings[goal].value}
	for _, k := range m.knobs {
		m.first, m.width = append(m.first, m.width), m.width+1+max(k.High, k.Now)-min(k.Low, k.Now)
	}
	spread := math.Sqrt(trials[0].readings[goal].variance)
	for _, t := range trials {
		spread = max(spread, math.Abs(t.readings[goal].value-m.given))
	}
	best, most := spread, math.Inf(-1)
	for _, scale := range []float64{spread / 2, spread / 4, spread / 8, spread / 16} {
		if evidence := m.fit(scale, goal, trials); evidence > most {
			best, most = scale, evidence
		}
	}
	m.fit(best, goal, trials)
	return m
}

// visit calls f with each feature of an edit that is not 0.
func (m *model) visit(e edit, f func(feature int, value float64)) {
	f(0, 3) // the measure without an edit is itself unsure
	for i, k := range m.knobs {
		if value, ok := e[k.Path]; ok {
			f(m.first[i], 0.5*k.Size*float64(value-k.Now))
			for step := min(value, k.Now); step < max(value, k.Now); step++ {
				f(m.first[i]+1+step-min(k.Low, k.Now), 0.7*math.Sqrt(k.Size))
			}
		}
	}
}

// misfit is the variance of the truth about what the model's form allows.
func (m *model) misfit(e edit) float64 {
	const alone = 0.1
	knobs := 0
	for _, k := range m.knobs {
		if _, ok := e[k.Path]; ok {
			knobs++
		}
	}
	return m.scale * m.scale * (alone + clash*clash*float64(max(0, knobs-1)))
}

// fit returns the log of the evidence for a scale, but for a constant.
func (m *model) fit(scale float64, goal int, trials []*trial) (evidence float64) {
	m.scale = scale
	precision, pull := mat.NewSymDense(m.width, nil), mat.NewVecDense(m.width, nil)
	for i := range m.width {
		precision.SetSym(i, i, 1)
	}
	for _, t := range trials {
		row := mat.NewVecDense(m.width, nil)
		m.visit(t.edit, func(feature int, value float64) { row.SetVec(feature, scale*value) })
		change, variance := t.readings[goal].value-m.given, t.readings[goal].variance+m.misfit(t.edit)
		precision.SymRankOne(precision, 1/variance, row)
		pull.AddScaledVec(pull, change/variance, row)
		evidence -= (change*change/variance + math.Log(variance)) / 2
	}
	m.precision.Factorize(precision)             // it is at least the identity
	_ = m.precision.SolveVecTo(&m.weights, pull) // so it has a solution
	return evidence + (mat.Dot(pull, &m.weights)-m.precision.LogDet())/2
}

// draw returns weights that the races so far allow. A boldness of 1 is a sample from the posterior, and 0 its mean.
func (m *model) draw(rng *rand.Rand, boldness float64) []float64 {
	noise := make([]float64, m.width)
	for i := range noise {
		noise[i] = boldness * rng.NormFloat64()
	}
	blas64.Trsv(blas.NoTrans, m.precision.RawU().(*mat.TriDense).RawTriangular(), blas64.Vector{N: m.width, Inc: 1, Data: noise})
	floats.Add(noise, m.weights.RawVector().Data)
	return noise
}

func (m *model) predict(e edit, weights []float64) float64 {
	sum := 0.0
	m.visit(e, func(feature int, value float64) { sum += value * weights[feature] })
	return m.given + m.scale*sum
}

// estimate draws an edit's own reading towards what the other edits imply.
func (m *model) estimate(e edit, own reading) reading {
	predicted := reading{m.predict(e, m.weights.RawVector().Data), m.misfit(e) + own.variance}
	return own.pooled(predicted)
}
