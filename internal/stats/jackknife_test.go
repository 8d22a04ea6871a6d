package stats

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var jackknifeNulls = flag.Int("jackknife-nulls", 4000, "how many nulls to simulate for each number of groups and size of their effect")

// jackknifedMean draws eight batches of unit variance for each group, whose own effect has some standard deviation.
func jackknifedMean(rng *rand.Rand, truth float64, groups int, effect float64) Estimate {
	const batches = 8
	n := float64(groups * batches)
	samples, lessAGroup := make([]float64, groups*batches), make([]float64, groups)
	for group := range groups {
		shift := truth + effect*rng.NormFloat64()
		for i := range batches {
			samples[group*batches+i] = shift + rng.NormFloat64()
		}
		lessAGroup[group] = floats.Sum(samples[group*batches:][:batches])
	}
	sum := floats.Sum(samples)
	for i, sample := range samples {
		samples[i] = (sum - sample) / (n - 1)
	}
	for i, own := range lessAGroup {
		lessAGroup[i] = (sum - own) / (n - batches)
	}
	return Jackknife(sum/n, samples, lessAGroup)
}

func TestJackknifeHoldsItsLevelWhateverTheGroupsShare(t *testing.T) {
	const farTail = 0.0005
	trials, tails, all := float64(*jackknifeNulls), 0.0, 0.0
	for _, groups := range []int{3, 4, 6, 9, 12} {
		for _, effect := range []float64{0, 0.35, 1, 5} {
			rng, covered, tail := rand.New(rand.NewPCG(uint64(groups), uint64(100*effect))), 0.0, 0.0
			for range *jackknifeNulls {
				e := jackknifedMean(rng, 0, groups, effect)
				if ci := e.Interval(0.95); ci[0] < 0 && ci[1] > 0 {
					covered++
				} else if e.P() < farTail {
					tail++
				}
			}
			t.Logf("%2d groups, effect %4g: %.2f%% cover, %.0f of %.0f in the far tail", groups, effect, 100*covered/trials, tail, trials)
			if tails, all = tails+tail, all+trials; math.Abs(covered/trials-0.95) > 0.015 {
				t.Errorf("%d groups with an effect of %g: %.3f of the intervals cover", groups, effect, covered/trials)
			}
		}
	}
	if expected := all * farTail; tails > expected+2*math.Sqrt(expected) {
		t.Errorf("p < %g came %.0f times, where %.0f is right", farTail, tails, expected)
	}
}

func TestTheBudgetThatSettlesDoesSoFourTimesInFive(t *testing.T) {
	const alpha, trials = 0.0002, 2000
	rng := rand.New(rand.NewPCG(1, 2))
	for _, groups := range []int{3, 6, 12} {
		sampling := 1 / math.Sqrt(float64(8*groups))
		times := Estimate{Value: 1, Error: sampling, Sampling: sampling, freedom: float64(groups - 1), grouped: true}.Settling(alpha, groups)
		found := 0.0
		for range trials {
			if jackknifedMean(rng, math.Sqrt(times), groups, 0).P() < alpha { // as if the noise had shrunk
				found++
			}
		}
		if power := found / trials; power < 0.74 || power > 0.88 {
			t.Errorf("with %d groups the power is %.2f", groups, power)
		}
	}
	want.Equal(t, "what the groups' own effect hides", Estimate{Value: 1, Error: 1, Sampling: 0.1, freedom: 5, grouped: true}.Settling(alpha, 12), math.Inf(1))
}

func TestExactPValuesMatchSumsByHand(t *testing.T) {
	got := fmt.Sprintf("%.6f", []float64{BinomialP(0, 10, 0.5), BinomialP(9, 10, 0.5), BinomialP(5, 10, 0.5), FisherP(4, 4, 4, 8), FisherP(1, 4, 4, 8), FisherP(0, 4, 0, 8)})
	want.Equal(t, "the p-values", got, fmt.Sprintf("%.6f", []float64{2.0 / 1024, 22.0 / 1024, 1, 2.0 / 70, 34.0 / 70, 1}))
}

func TestHolmStopsAtTheFirstThatFails(t *testing.T) {
	want.Equal(t, "those that stand", Holm([]float64{0.03, 0.0125, 0.04, 0.016}, 0.05), []bool{false, true, false, true})
}
