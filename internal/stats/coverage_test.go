package stats

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// wantCoverage fails unless an interval holds the truth in 93% of some trials, and in no more than a share of them.
func wantCoverage(t *testing.T, name string, trials int, most float64, trial func() (truth, low, high float64)) {
	t.Helper()
	covered := 0.0
	for range trials {
		if truth, low, high := trial(); low <= truth && truth <= high {
			covered++
		}
	}
	rate := covered / float64(trials)
	if t.Logf("%s: %.1f%%", name, 100*rate); rate < 0.93 || rate > most {
		t.Errorf("%s: the 95%% interval covers %.1f%%, want 93%% to %.0f%%", name, 100*rate, 100*most)
	}
}

// dealWins draws the wins of six races at a rate, any two of which have a correlation.
func dealWins(rng *rand.Rand, rate, correlation float64) (wins int64) {
	shared := rng.Float64()
	for range 6 {
		draw := shared
		if rng.Float64() >= math.Sqrt(correlation) {
			draw = rng.Float64()
		}
		if draw < rate {
			wins++
		}
	}
	return wins
}

func TestAClusteredRateIsCovered(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		deals      int
		rate, most float64
	}{
		{10, 0.5, 0.97}, {25, 0.17, 0.97}, {50, 0.17, 0.97}, {50, 0.5, 0.97}, {50, 0.9, 0.97}, {200, 0.03, 0.97}, {200, 0.97, 0.97},
		// With fewer than four deals' worth of wins, there are too few outcomes to hit 95%: it errs on the wide side.
		{3, 0.3, 1}, {10, 0.17, 0.99}, {25, 0.05, 0.99}, {50, 0.95, 0.99}, {300, 0.01, 0.99},
	} {
		for _, correlation := range []float64{0, 0.3, 0.7, 1} {
			wantCoverage(t, fmt.Sprint(c.deals, " deals at ", c.rate, " with correlation ", correlation), 3000, c.most, func() (rate, low, high float64) {
				// Coverage is a sawtooth in the rate, so the rate varies a little.
				rate = c.rate + min(c.rate, 1-c.rate)*0.4*(rng.Float64()-0.5)
				var sums Clusters
				for range c.deals {
					sums.Add(dealWins(rng, rate, correlation), 6)
				}
				if low, high = sums.Interval(0.95); !(0 <= low && low < high && high <= 1) {
					t.Fatalf("%+v has the interval %v to %v", sums, low, high)
				}
				return rate, low, high
			})
		}
	}
}

// drawGroups draws groups of three orders of the first players of a shuffle. A later order repeats the first with a chance.
func drawGroups(rng *rand.Rand, truth []float64, cars, count int, repeat float64) [][][]int {
	groups := make([][][]int, count)
	for i := range groups {
		players := rng.Perm(len(truth))[:cars]
		for race := range 3 {
			order, pace := slices.Clone(players), make([]float64, len(truth))
			for _, player := range players {
				pace[player] = rng.ExpFloat64() / math.Exp(truth[player])
			}
			slices.SortFunc(order, func(a, b int) int { return cmp.Compare(pace[a], pace[b]) })
			if race > 0 && rng.Float64() < repeat {
				order = groups[i][0]
			}
			groups[i] = append(groups[i], order)
		}
	}
	return groups
}

func TestStrengthsAreCovered(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		truth        []float64
		cars, groups int
	}{{[]float64{0, 0}, 2, 15}, {[]float64{1.3, -1.3}, 2, 60}, {[]float64{0, -1, 0, 1}, 4, 25}, {make([]float64, 4), 2, 40}} {
		for _, repeat := range []float64{0, 0.6, 1} {
			wantCoverage(t, fmt.Sprint(c, " repeating ", repeat), 2500, 0.97, func() (truth, low, high float64) {
				s := PlackettLuce(len(c.truth), drawGroups(rng, c.truth, c.cars, c.groups, repeat), 0.95)[0]
				return c.truth[0], s.Low, s.High
			})
		}
	}
}

func TestACleanSweepSeparatesTheStrengths(t *testing.T) {
	for _, group := range [][][]int{{{0, 1}, {0, 1}}, {{0, 1, 2}, {0, 2, 1}}} {
		s := PlackettLuce(len(group[0]), slices.Repeat([][][]int{group}, 100), 0.95)
		if !(s[0].High > s[0].Value && s[0].Value > s[0].Low && s[0].Low > s[1].High) {
			t.Errorf("after 100 groups of the orders %v, the strengths are %+v", group, s)
		}
	}
}

// stopped runs a sequential test on up to so many samples.
func stopped(most int, sample func() (x, companion float64)) *Sequence {
	s := new(Sequence)
	for n := 0; n < most && (n == 0 || s.Look(0.95) == 0); {
		for end := min(most, NextLook(n)); n < end; n++ {
			s.Add(sample())
		}
	}
	return s
}

func TestTheIntervalsOfAStoppedTestCover(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct{ own, other, correlation float64 }{{0.3, 0.3, 0.3}, {0.3, 0.22, 0}, {0.3, 0.15, 0.7}, {0.9, 0.3, 0.3}} {
		var wins Clusters
		test := func() *Sequence {
			wins = Clusters{}
			return stopped(200, func() (gain, rate float64) {
				own := dealWins(rng, c.own, c.correlation)
				wins.Add(own, 6)
				return float64(own-dealWins(rng, c.other, c.correlation)) / 6, float64(own) / 6
			})
		}
		wantCoverage(t, fmt.Sprint("the difference of ", c), 700, 0.97, func() (truth, low, high float64) {
			_, low, high = test().Interval(0.95)
			return c.own - c.other, low, high
		})
		wantCoverage(t, fmt.Sprint("the win rate of ", c), 700, 0.98, func() (truth, low, high float64) {
			zLow, zHigh := test().CompanionReach(0.95)
			return c.own, wins.Bound(zLow), wins.Bound(zHigh)
		})
	}
}

func TestASequenceSeldomStopsWronglyHoweverOftenItLooks(t *testing.T) {
	const trials, most = 400, 2000
	rng := rand.New(rand.NewPCG(3, 4))
	stops := func(mean float64) (count int) {
		for range trials {
			if stopped(most, func() (x, companion float64) { return mean + 0.15*rng.NormFloat64(), 0 }).n < most {
				count++
			}
		}
		return count
	}
	if wrong, right := stops(0), stops(0.02); wrong > trials/20 || right < trials*19/20 {
		t.Errorf("of %d trials it stopped %d with no difference, and %d with one", trials, wrong, right)
	}
}
