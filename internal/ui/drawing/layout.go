package drawing

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Bend is where a track should turn. Its sharpness runs from 0 for a kink to 1 for a hairpin.
type Bend struct{ At, Sharpness float64 }

// A Plan is a track without an outline. Lengths are in spaces.
type Plan struct {
	Spaces int
	Bends  []Bend
	Width  float64
}

// layOut returns the middle of each space, as x + iy. It tries many ways of turning
// at the bends, closes each into a ring, and keeps the best that does not touch itself.
func (p Plan) layOut() []complex128 {
	best, least := trace(slices.Repeat([]float64{2 * math.Pi / float64(p.Spaces)}, p.Spaces)), math.Inf(1)
	rng := engine.RNG(p.Spaces)
	for range min(600, 60_000/p.Spaces) {
		turns, give := p.sketch(&rng)
		strain, ok := closeRing(turns, give)
		if !ok {
			continue
		}
		points := trace(turns)
		if cost := strain + sprawl(points); cost < least && p.isClear(points, turns) {
			best, least = points, cost
		}
	}
	return landscape(best)
}

// sketch returns the turn after each space, and the shapes by which those may be changed, with how readily.
func (p Plan) sketch(rng *engine.RNG) (turns []float64, give [][]float64) {
	random := func() float64 { return float64(rng.Uint64()>>11) / (1 << 53) }
	bump := func(at, spread, size float64) []float64 {
		shape, sum := make([]float64, p.Spaces), 0.0
		for i := range shape {
			gap := math.Remainder(float64(i)+0.5-at, float64(p.Spaces)) / spread
			shape[i] = math.Exp(-gap * gap * gap * gap / 2)
			sum += shape[i]
		}
		for i := range shape {
			shape[i] *= size / sum
		}
		return shape
	}
	turns = make([]float64, p.Spaces)
	for _, b := range p.Bends {
		angle := (1 + 1.9*b.Sharpness) * (0.8 + 0.4*random())
		if random() < 0.3 {
			angle = -angle
		}
		spread := (1.0 + 0.55*p.Width) * (1.2 - 0.2*b.Sharpness)
		for i, part := range bump(b.At, spread, angle) {
			turns[i] += part
		}
		give = append(give, bump(b.At, spread, 0.45))
	}
	const sweeps = 10 // gentle curves that any stretch may take
	for i := range sweeps {
		stretch := float64(p.Spaces) / sweeps
		give = append(give, bump((float64(i)+0.5)*stretch, 0.55*stretch, 0.3))
	}
	return turns, give
}

// trace walks a space at a time, turning after each.
func trace(turns []float64) []complex128 {
	points, heading := make([]complex128, len(turns)), 0.0
	for i := range points[1:] {
		heading += turns[i]
		points[i+1] = points[i] + cmplx.Rect(1, heading)
	}
	return points
}

// closeRing changes turns, by as little of each shape as it can, until they make
// one full turn and end where they began. It returns the sum of the squared amounts.
func closeRing(turns []float64, shapes [][]float64) (strain float64, ok bool) {
	amounts := make([]float64, len(shapes))
	for range 25 {
		points, total := trace(append(turns[:len(turns):len(turns)], 0)), 0.0
		end, slopes := points[len(turns)], mat.NewDense(3, len(shapes), nil)
		for _, turn := range turns {
			total += turn
		}
		if math.Abs(total-2*math.Pi)+cmplx.Abs(end) < 1e-3 {
			for _, amount := range amounts {
				strain += amount * amount
			}
			return strain, true
		}
		for j, shape := range shapes {
			var swing complex128 // A turn swings the end round the point at which it is made.
			sum := 0.0
			for i, part := range shape {
				swing, sum = swing+complex(0, part)*(end-points[i]), sum+part
			}
			slopes.SetCol(j, []float64{sum, real(swing), imag(swing)})
		}
		var step mat.VecDense
		if step.SolveVec(slopes, mat.NewVecDense(3, []float64{2*math.Pi - total, -real(end), -imag(end)})) != nil {
			break
		}
		step.ScaleVec(1/max(1, step.Norm(2)/2), &step)
		for j, shape := range shapes {
			amounts[j] += step.AtVec(j)
			for i, part := range shape {
				turns[i] += step.AtVec(j) * part
			}
		}
	}
	return 0, false
}

// isClear reports whether the track keeps its distance from itself, and turns no tighter than its width allows.
func (p Plan) isClear(points []complex128, turns []float64) bool {
	gap := p.Width + 1.3
	apart := int(math.Ceil(gap * math.Pi / 2))
	for i, a := range points {
		if math.Abs(turns[i])*(p.Width/2+0.45) > 1 {
			return false
		}
		for j := i + apart; j < min(len(points), len(points)+i-apart+1); j++ {
			if d := points[j] - a; real(d)*real(d)+imag(d)*imag(d) < gap*gap {
				return false
			}
		}
	}
	return true
}

// sprawl counts against a track that is long and thin.
func sprawl(points []complex128) float64 {
	low, high := bounds(landscape(points))
	return 6 * math.Abs(math.Log(real(high-low)/imag(high-low)/1.5))
}

// landscape turns points so that their longest axis lies level.
func landscape(points []complex128) []complex128 {
	var mean, moment complex128
	for _, p := range points {
		mean += p / complex(float64(len(points)), 0)
	}
	for _, p := range points {
		moment += (p - mean) * (p - mean)
	}
	turned, turn := make([]complex128, len(points)), cmplx.Rect(1, -cmplx.Phase(moment)/2)
	for i, p := range points {
		turned[i] = (p - mean) * turn
	}
	return turned
}

func bounds(points []complex128) (low, high complex128) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = complex(min(real(low), real(p)), min(imag(low), imag(p))), complex(max(real(high), real(p)), max(imag(high), imag(p)))
	}
	return low, high
}
