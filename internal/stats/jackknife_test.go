package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/internal/want"
)

func TestJackknifeIntervalsCoverWhateverTheGroupsShare(t *testing.T) {
	const groups, batches, trials = 6, 8, 4000
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shared := range []float64{0, 0.3, 1, 5} {
		covered, blind := 0, 0
		for range trials {
			var samples, lessABatch, lessAGroup []float64
			for range groups {
				luck := shared * rng.NormFloat64()
				for range batches {
					samples = append(samples, luck+rng.NormFloat64())
				}
			}
			sum := floats.Sum(samples)
			for i, sample := range samples {
				if lessABatch = append(lessABatch, (sum-sample)/(groups*batches-1)); i%batches == 0 {
					lessAGroup = append(lessAGroup, (sum-floats.Sum(samples[i:i+batches]))/((groups-1)*batches))
				}
			}
			if e := Jackknife(sum/(groups*batches), lessABatch, lessAGroup); math.Abs(e.Value) < e.Reach(0.95) {
				covered++
			}
			if Jackknife(sum/(groups*batches), lessABatch, nil).P() > 0.05 {
				blind++
			}
		}
		if rate := float64(covered) / trials; rate < 0.94 || rate > 0.985 || shared >= 1 && blind > trials*8/10 {
			t.Errorf("with shared luck of %g, the interval covers %.3f, and one blind to it %d of %d", shared, rate, blind, trials)
		}
	}
}

func TestHolmStopsAtTheFirstThatFails(t *testing.T) {
	want.Equal(t, "those that stand", Holm([]float64{0.03, 0.0125, 0.04, 0.016}, 0.05), []bool{false, true, false, true})
}
