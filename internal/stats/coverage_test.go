package stats

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPlackettLuceIntervalsCoverTheTruth(t *testing.T) {
	const trials = 150
	truth, rng, covered := []float64{-1, 0, 0, 1}, rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		groups := make([][][]int, 100)
		for i := range groups {
			order, pace := []int{0, 1, 2, 3}, make([]float64, len(truth))
			for player, strength := range truth {
				pace[player] = rng.ExpFloat64() / math.Exp(strength)
			}
			slices.SortFunc(order, func(a, b int) int { return cmp.Compare(pace[a], pace[b]) })
			groups[i] = [][]int{order, order, order} // as dependent as can be
		}
		strengths, reaches := PlackettLuce(len(truth), groups, 0.95)
		centre := (strengths[0] + strengths[1] + strengths[2] + strengths[3]) / 4
		for player := range truth {
			if math.Abs(strengths[player]-centre-truth[player]) <= reaches[player] {
				covered++
			}
		}
	}
	if rate := float64(covered) / (4 * trials); rate < 0.91 || rate > 0.98 {
		t.Errorf("the 95%% intervals cover %.3f", rate)
	}
}

func TestASequenceSeldomErrsHoweverOftenItIsLookedAt(t *testing.T) {
	const trials = 400
	rng := rand.New(rand.NewPCG(3, 4))
	decisions := func(mean float64) (count int) {
		for range trials {
			var s Sequence
			for n := 1; n <= 2000; n++ {
				s.Add(mean + 0.15*rng.NormFloat64())
				if _, low, high := s.Interval(0.95); n%25 == 0 && (low > 0 || high < 0) {
					count++
					break
				}
			}
		}
		return count
	}
	if wrong, right := decisions(0), decisions(0.02); wrong > trials/20 || right < trials*19/20 {
		t.Errorf("of %d trials it decided %d with no difference, and %d with one", trials, wrong, right)
	}
}
