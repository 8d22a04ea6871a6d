package nn

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	vectors "gonum.org/v1/gonum/floats"
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

const testLegal = 9

var testShapes = []Shape{
	{Inputs: 21, Hidden: []int{128, 192}, Tags: [8]int{9, 5, 0, 3, 255, 2, 7, 4}},
	{Inputs: 5, Hidden: []int{19}, Tags: [8]int{3, 4}, Auxiliary: 3},
	{Inputs: 8, Hidden: []int{24, 70, 33}, Tags: [8]int{1, 1, 1, 1, 1, 1, 1, 6}},
	{Inputs: 7, Hidden: []int{43}, Blocks: 2, Tags: [8]int{4, 0, 6}},
}

func randomWeights(shape Shape, rng *rand.Rand) *Weights {
	w := NewWeights(shape)
	for _, part := range w.Parts() {
		for i := range part {
			part[i] = float32(rng.NormFloat64() * 0.12)
		}
	}
	return w
}

func fillBatch(b *Batch, shape Shape, rng *rand.Rand) {
	for i := range b.Features {
		b.Features[i] = float32(rng.NormFloat64())
	}
	for row := range b.Rows {
		tags := make([]encoding.Tags, 1+rng.IntN(testLegal))
		for i := range tags {
			for column, n := range shape.Tags {
				tags[i] |= encoding.Tags(rng.IntN(n+1)) << (8 * column)
			}
		}
		b.SetTags(row, tags)
	}
}

func fillLearner(l *Learner, shape Shape, rng *rand.Rand) {
	fillBatch(&l.Batch, shape, rng)
	for row := range l.Targets {
		n := int(l.Offsets[row+1]-l.Offsets[row]) - estimates
		l.Targets[row] = Target{int32(rng.IntN(n)), float32(rng.NormFloat64()/3 - math.Log(float64(n))), float32(rng.NormFloat64()), float32(rng.NormFloat64()), rng.Float32(), rng.Float32(), row%3 == 2}
	}
	for i := range l.AuxiliaryTargets {
		l.AuxiliaryTargets[i] = float32(rng.NormFloat64())
	}
	l.Objective = Objective{Clip: 0.2, Value: 0.7, Auxiliary: 0.6, Entropy: 0.3, Weight: 1 / float32(l.Rows)}
}

func newLearner(t *testing.T, isa simd.ISA, w *Weights, rows int) *Learner {
	t.Helper()
	l, err := NewLearner(isa, w, rows, testLegal)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func run(t *testing.T, l *Learner) float64 {
	t.Helper()
	loss, err := l.Run()
	if err != nil {
		t.Fatal(err)
	}
	return float64(loss)
}

// plain is the network in float64, over the weights' Parts.
type plain struct {
	shape Shape
	parts [][]float64
}

func newPlain(w *Weights) plain {
	p := plain{shape: w.Shape}
	for _, part := range w.Parts() {
		wide := make([]float64, len(part))
		for i, v := range part {
			wide[i] = float64(v)
		}
		p.parts = append(p.parts, wide)
	}
	return p
}

// outputs returns a row's outputs of the head, by their index.
func (p plain) outputs(b *Batch, row int) func(int) float64 {
	var x []float64
	for _, v := range b.Features[row*p.shape.Inputs:][:p.shape.Inputs] {
		x = append(x, float64(v))
	}
	parts := p.parts
	linear := func(x []float64, floor float64) []float64 {
		y := slices.Clone(parts[1])
		for j := range y {
			for i, v := range x {
				y[j] += v * parts[0][i*len(y)+j]
			}
			y[j] = max(y[j], floor)
		}
		parts = parts[2:]
		return y
	}
	norm := func(x []float64) []float64 {
		return vectors.ScaleTo(slices.Clone(x), 1/math.Sqrt(vectors.Dot(x, x)/float64(len(x))+1e-5), x)
	}
	for range p.shape.Hidden {
		x = linear(x, 0)
	}
	for range p.shape.Blocks {
		vectors.Add(x, linear(linear(norm(x), 0), math.Inf(-1)))
	}
	return func(n int) float64 {
		sum := p.parts[len(p.parts)-1][n]
		for i, v := range x {
			sum += v * p.parts[len(p.parts)-2][n*len(x)+i]
		}
		return sum
	}
}

func (p plain) row(b *Batch, row int) (chances []float64, value, win float64) {
	output, total := p.outputs(b, row), 0.0
	for _, tags := range b.Tags[b.Offsets[row] : b.Offsets[row+1]-estimates] {
		logit, before := 0.0, 1
		for column, n := range p.shape.Tags {
			if tag := tags.At(column); tag > 0 {
				logit += output(before + tag)
			}
			before += n
		}
		chances, total = append(chances, math.Exp(logit)), total+math.Exp(logit)
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances, output(0), 1 / (1 + math.Exp(-output(1)))
}

func atTemperature(chances []float64, temperature float64) []float64 {
	chances = lists.Map(chances, func(c float64) float64 { return math.Pow(c, 1/temperature) })
	vectors.Scale(1/vectors.Sum(chances), chances)
	return chances
}

func estimatesLoss(o Objective, t Target, value, win float64) float64 {
	miss := value - float64(t.Return)
	return float64(o.Value)*miss*miss/2 - float64(t.WinWeight)*(float64(t.Win)*math.Log(win)+float64(1-t.Win)*math.Log(1-win))
}

func (p plain) loss(l *Learner) (loss float64) {
	o := l.Objective
	for row, t := range l.Targets {
		chances, value, win := p.row(&l.Batch, row)
		loss += estimatesLoss(o, t, value, win)
		for i, n := 0, p.shape.Auxiliary; i < n; i++ {
			miss := p.outputs(&l.Batch, row)(p.shape.Outputs()-n+i) - float64(l.AuxiliaryTargets[row*n+i])
			loss += float64(o.Auxiliary) * miss * miss / 2
		}
		weight, bonus := 1.0, float64(o.Entropy)
		if t.Explored {
			weight, bonus = exploringTemperature, exploringEntropy
			chances = atTemperature(chances, weight)
		}
		for _, c := range chances {
			loss += weight * bonus * c * math.Log(c)
		}
		ratio, advantage := chances[int(t.Choice)]/math.Exp(float64(t.LogChance)), float64(t.Advantage)
		loss -= weight * min(ratio*advantage, min(max(ratio, 1-float64(o.Clip)), 1+float64(o.Clip))*advantage)
	}
	return loss * float64(o.Weight)
}

// eachNetwork gives a test every shape on every instruction set.
func eachNetwork(t *testing.T, test func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand)) {
	for _, isa := range simd.Available() {
		t.Run(isa.String(), func(t *testing.T) {
			for i, shape := range testShapes {
				rng := rand.New(rand.NewPCG(1, uint64(i)))
				test(t, isa, randomWeights(shape, rng), rng)
			}
		})
	}
}

func TestActorMatchesFloat64OnEveryBatch(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		for _, rows := range []int{1, 37} {
			a := NewActor(isa, w, rows, testLegal)
			for batch := range 3 {
				fillBatch(&a.Batch, w.Shape, rng)
				if err := a.Run(); err != nil {
					t.Fatal(err)
				}
				for row := range rows {
					want, wantValue, wantWin := newPlain(w).row(&a.Batch, row)
					got, value := a.Result(row)
					for i, c := range append(slices.Clone(got), value, a.Win(row)) {
						if exact := append(want, wantValue, wantWin)[i]; !(math.Abs(float64(c)-exact) < 2e-5) {
							t.Fatalf("%v, batch %d, row %d: entry %d is %v, want %v", w.Shape, batch, row, i, c, exact)
						}
					}
				}
			}
		}
	})
}

// checkGradients compares a learner's loss, and its slope along a random direction in each part of the weights, with a plain loss.
func checkGradients(t *testing.T, l *Learner, w *Weights, loss func(plain, *Learner) float64, rng *rand.Rand) {
	t.Helper()
	if got, want := run(t, l), loss(newPlain(w), l); !(math.Abs(got-want) < 1e-4) {
		t.Fatalf("%v: loss %v, want %v", w.Shape, got, want)
	}
	for part, gradient := range l.Gradients {
		const h = 1e-8
		up, down, got := newPlain(w), newPlain(w), 0.0
		for i, g := range gradient {
			direction := rng.NormFloat64()
			up.parts[part][i] += h * direction
			down.parts[part][i] -= h * direction
			got += float64(g) * direction
		}
		if want := (loss(up, l) - loss(down, l)) / (2 * h); !(math.Abs(got-want) < 1e-4*max(1, math.Abs(want))) {
			t.Errorf("%v, part %d: slope %v, want %v", w.Shape, part, got, want)
		}
	}
}

func TestGradientsMatchFiniteDifferencesOnEveryBatch(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		l := newLearner(t, isa, w, 23)
		for range 3 {
			fillLearner(l, w.Shape, rng)
			checkGradients(t, l, w, plain.loss, rng)
		}
		if l.Stats.Clipped == 0 || l.Stats.Clipped == l.Stats.Rows {
			t.Errorf("%v of %v rows were clipped: the test needs some of both", l.Stats.Clipped, l.Stats.Rows)
		}
	})
}

// The first network has every kind of product in bfloat16. The others have widths that keep some or all in float32.
func TestBFloat16GivesNearlyTheGradientsOfFloat32(t *testing.T) {
	if simd.Training() != simd.BF16 {
		t.Skip("this CPU has no BF16")
	}
	for i, shape := range append([]Shape{{Inputs: 35, Hidden: []int{80, 64}, Blocks: 1, Tags: [8]int{9, 130, 0, 3}, Auxiliary: 2}}, testShapes...) {
		w := randomWeights(shape, rand.New(rand.NewPCG(1, 2)))
		gradientOn := func(isa simd.ISA) [][]float32 {
			l := newLearner(t, isa, w, 301)
			fillLearner(l, shape, rand.New(rand.NewPCG(3, 4)))
			l.Objective.Clip = 100 // which a rounding could put a row on either side of
			run(t, l)
			return l.Gradients
		}
		got, want := gradientOn(simd.BF16), gradientOn(simd.AVX512)
		for part := range want {
			size := simd.Go.SumSquares(want[part])
			simd.Go.Blend(got[part], 1, want[part], -1)
			// Most of the gap is from the few units that rounding turns on or off.
			if gap := math.Sqrt(float64(simd.Go.SumSquares(got[part]) / size)); !(gap < 0.1) || i == 0 && gap == 0 {
				t.Errorf("%v, part %d: the gradient is off by %v of its size", shape, part, gap)
			}
		}
	}
}

func worstGap(got, want []float32) (gap float64) {
	top := 0.0
	for i := range want {
		gap, top = max(gap, math.Abs(float64(got[i]-want[i]))), max(top, math.Abs(float64(want[i])))
	}
	return gap / top
}

// stockPart returns a stock learner's numbers in the layout of the weights' Parts.
func stockPart(w *Weights, part int, v G.Value) []float32 {
	numbers := slices.Clone(floats(v))
	if part == 2*len(w.Hidden) {
		simd.Best().Transpose(numbers, floats(v), w.Head.Inputs, w.Head.Outputs)
	}
	return numbers
}

func TestGradientsAndAdamMatchStockGorgonia(t *testing.T) {
	const rate = 1e-3
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		l := newLearner(t, isa, w, 23)
		fillLearner(l, w.Shape, rng)
		l.Objective.Auxiliary = 0 // the stock learner has no such loss, and does not explore
		for row := range l.Targets {
			l.Targets[row].Explored = false
		}
		stock, err := NewStock(w, l, rate, true)
		if err != nil {
			t.Fatal(err)
		}
		adam := NewOptimiser(isa, Method{}, w, parallel.NewPool(1), []*Learner{l})
		for step := range 3 {
			loss := run(t, l)
			if err := stock.Run(); err != nil {
				t.Fatal(err)
			}
			if want := float64(stock.loss.Value().Data().(float32)); !(math.Abs(loss-want) < 1e-4) {
				t.Fatalf("%v, step %d: loss %v, stock %v", w.Shape, step, loss, want)
			}
			for part, node := range stock.params {
				want, err := node.Grad()
				if gap := worstGap(l.Gradients[part], stockPart(w, part, want)); err != nil || !(gap < 2e-5) {
					t.Fatalf("%v, step %d: the gradient of part %d is off by %v of its largest (%v)", w.Shape, step, part, gap, err)
				}
			}
			if _, err := adam.Step(0, rate, math.Inf(1)); errors.Join(err, stock.Update()) != nil {
				t.Fatal("a step failed")
			}
			for part, node := range stock.params {
				if gap := worstGap(w.Parts()[part], stockPart(w, part, node.Value())); !(gap < 1e-4) {
					t.Fatalf("%v, step %d: part %d is off by %v after Adam", w.Shape, step, part, gap)
				}
			}
		}
	})
}

// A layer whose output is used twice gets a gradient that gorgonia has summed, and so not gated.
func TestDenseLayerUsedTwice(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	w := randomWeights(testShapes[1], rng)
	x := randomWeights(testShapes[0], rng).All[:4*w.Shape.Inputs]
	gradientOf := func(layer func(x, w, b *G.Node) *G.Node) []float32 {
		g := G.NewGraph()
		matrix, bias := parameters(g, w.Layers[0])
		h := layer(input(g, "x", slices.Clone(x), 4, w.Shape.Inputs), matrix, bias)
		gradients, err := G.Grad(G.Must(G.Add(G.Must(G.Sum(h)), G.Must(G.Sum(G.Must(G.Square(h)))))), matrix)
		if err != nil || G.NewTapeMachine(g).RunAll() != nil {
			t.Fatal("the graph did not run:", err)
		}
		return floats(gradients[0].Value())
	}
	got := gradientOf(func(x, w, b *G.Node) *G.Node { return dense(&simd.Multiplier{ISA: simd.Best()}, x, w, b) })
	want := gradientOf(func(x, w, b *G.Node) *G.Node {
		return G.Must(G.Rectify(G.Must(G.BroadcastAdd(G.Must(G.Mul(x, w)), b, nil, []byte{0}))))
	})
	if gap := worstGap(got, want); !(gap < 1e-5) {
		t.Errorf("the gradient is off by %v of its largest", gap)
	}
}

func TestWorkersSumTheirGradientsAndClipTheNorm(t *testing.T) {
	const workers, maxNorm = 3, 0.01
	rng := rand.New(rand.NewPCG(4, 4))
	w := randomWeights(testShapes[0], rng)
	learners, sum := make([]*Learner, workers), NewWeights(w.Shape)
	for i := range learners {
		learners[i] = newLearner(t, simd.Best(), w, 5+i)
		fillLearner(learners[i], w.Shape, rng)
		run(t, learners[i])
		for part, total := range sum.Parts() {
			simd.Go.Blend(total, 1, learners[i].Gradients[part], 1)
		}
	}
	team := parallel.NewPool(workers)
	defer team.Close()
	adam, norms := NewOptimiser(simd.Best(), Method{}, w, team, learners), make([]float64, workers)
	team.Run(func(worker int) { norms[worker], _ = adam.Step(worker, 1e-3, maxNorm) })

	norm := math.Sqrt(float64(simd.Go.SumSquares(sum.All)))
	if math.Abs(slices.Max(norms)/norm-1) > 1e-4 || slices.Min(norms) != slices.Max(norms) || adam.Steps != 1 {
		t.Errorf("norms %v after %d steps, want %v after 1", norms, adam.Steps, norm)
	}
	simd.Go.Blend(sum.All, float32((1-beta1)*maxNorm/norm), sum.All, 0)
	if gap := worstGap(adam.First.All, sum.All); !(gap < 1e-4) {
		t.Errorf("the first moment is off the clipped sum by %v", gap)
	}
}

func TestNaNLeavesTheWeightsAlone(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		l, before := newLearner(t, isa, w, 7), w.Clone()
		fillLearner(l, w.Shape, rng)
		l.Targets[3].Return = float32(math.NaN())
		run(t, l)
		for _, method := range []Method{{}, {Muon: true}} {
			if _, err := NewOptimiser(isa, method, w, parallel.NewPool(1), []*Learner{l}).Step(0, 1, 1); !errors.Is(err, ErrNotFinite) || !slices.Equal(w.All, before.All) {
				t.Errorf("got error %v, want ErrNotFinite and the same weights", err)
			}
		}
	})
}

func TestExtremeLogitsGiveLegalChoicesAndFiniteFigures(t *testing.T) {
	w := NewWeights(testShapes[1])
	w.Head.Bias[1], w.Head.Bias[2] = 1e9, -1e9
	for _, isa := range simd.Available() {
		for _, tags := range [][]encoding.Tags{{1}, {2}, {2, 2}, {2, 1, 2}, {1, 3, 2}, {2, 3, 3, 3, 3, 3, 3, 3, 2}} {
			a, l := NewActor(isa, w, 1, testLegal), newLearner(t, isa, w, 1)
			a.SetTags(0, tags)
			if err := a.Run(); err != nil {
				t.Fatal(err)
			}
			chances, _ := a.Result(0)
			for _, choice := range []int{Sample(chances, 0), Sample(chances, math.MaxUint64), Likeliest(chances)} {
				l.SetTags(0, tags)
				l.Targets[0] = Target{Choice: int32(choice), LogChance: float32(math.Log(float64(chances[choice]))), Advantage: 1}
				l.Objective = Objective{Clip: 0.2, Value: 1, Entropy: 0.1, Weight: 1}
				sum := run(t, l) + l.Stats.Entropy + float64(l.Targets[0].LogChance) + float64(isa.SumSquares(slices.Concat(l.Gradients...)))
				if math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Errorf("%s, tags %v, choice %d: loss, entropy, log-probability or gradient is %v", isa, tags, choice, sum)
				}
			}
		}
	}
	if got := Sample([]float32{0.25, 0.7499, 0}, math.MaxUint64); got != 1 {
		t.Errorf("chances that sum to just under 1 gave index %d, want the likeliest", got)
	}
}

func TestSampleFollowsTheChances(t *testing.T) {
	rng, chances := rand.New(rand.NewPCG(5, 5)), []float32{0.1, 0.6, 0.3}
	counts := make([]float32, len(chances))
	for range 40000 {
		counts[Sample(chances, rng.Uint64())] += 1.0 / 40000
	}
	if gap := worstGap(counts, chances); gap > 0.02 {
		t.Errorf("drew %v, want %v", counts, chances)
	}
}

func TestActorsAllocateNothing(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		a := NewActor(isa, w, 30, testLegal)
		fillBatch(&a.Batch, w.Shape, rng)
		if allocations := testing.AllocsPerRun(3, func() { _ = a.Run() }); allocations != 0 {
			t.Errorf("%v: %v allocations a run", w.Shape, allocations)
		}
	})
}

func TestHeapIsFlatOverThousandsOfUpdates(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	w := randomWeights(testShapes[1], rng)
	l := newLearner(t, simd.Best(), w, 8)
	fillLearner(l, w.Shape, rng)
	adam := NewOptimiser(simd.Best(), Method{}, w, parallel.NewPool(1), []*Learner{l})
	heapAfter := func(updates int) int64 {
		for range updates {
			run(t, l)
			if _, err := adam.Step(0, 1e-4, 1); err != nil {
				t.Fatal(err)
			}
		}
		runtime.GC()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := heapAfter(100)
	if growth := heapAfter(10000) - before; growth > 64<<10 {
		t.Errorf("the live heap grew by %d bytes", growth)
	}
	runtime.KeepAlive(adam)
}
