package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Sequence tests whether the mean of independent samples is 0, and may stop at any look. Each sample
// has a companion, a second figure whose mean the stop biases too. The zero value is ready.
type Sequence struct {
	n, sum, squares                       float64
	companions, companionSquares, product float64
	// passed has the looks at which the test did not stop.
	passed []look
}

// A look stops the test if the mean of n samples is further from 0 than the bar, in standard deviations of a sample.
type look struct{ n, bar float64 }

// NextLook is the number of samples at which to look, after a look at n.
func NextLook(n int) int { return n + max(25, n/50) }

// Add takes a sample.
func (s *Sequence) Add(x, companion float64) {
	s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x
	s.companions, s.companionSquares, s.product = s.companions+companion, s.companionSquares+companion*companion, s.product+x*companion
}

func (s *Sequence) residuals() float64 { return max(0, s.squares-s.sum*s.sum/s.n) }

// deviation is that of a sample, with some doubt added, so that a run of alike samples does not pass for certainty.
func (s *Sequence) deviation() float64 {
	const doubt = 0.25
	return math.Sqrt((s.residuals() + doubt/(1+s.residuals())) / max(1, s.n-1))
}

// Look returns the sign of the mean if that is known, or else 0. Its bar is the asymptotic confidence sequence of
// Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas (2024), which holds however often it is looked at. There must be a sample.
func (s *Sequence) Look(confidence float64) int {
	const rhoSquared = 0.02 // makes it tightest at about 400 samples
	mixture := s.n*rhoSquared + 1
	bar := math.Sqrt(2 * mixture / (s.n * s.n * rhoSquared) * math.Log(math.Sqrt(mixture)/(1-confidence)))
	if math.Abs(s.sum/s.n) > bar*s.deviation() {
		return int(math.Copysign(1, s.sum))
	}
	s.passed = append(s.passed, look{s.n, bar})
	return 0
}

// Interval returns the mean, and its interval for a test that ends now.
func (s *Sequence) Interval(confidence float64) (mean, low, high float64) {
	zLow, zHigh := s.reach(confidence, 1)
	widening := distuv.StudentsT{Sigma: 1, Nu: max(1, s.n-1)}.Quantile((1+confidence)/2) / normalQuantile(confidence)
	mean, unit := s.sum/s.n, widening*s.deviation()/math.Sqrt(s.n)
	return mean, mean + zLow*unit, mean + zHigh*unit
}

// CompanionReach says how many of its standard errors the interval of the companions' mean
// reaches below it (a negative number) and above it, for a test that ends now.
func (s *Sequence) CompanionReach(confidence float64) (low, high float64) {
	correlation := 0.0
	if spread := s.residuals() * (s.companionSquares - s.companions*s.companions/s.n); spread > 1e-12 {
		correlation = max(-1, min(1, (s.product-s.sum*s.companions/s.n)/math.Sqrt(spread)))
	}
	return s.reach(confidence, correlation)
}

// reach gives the interval of the stagewise ordering (Tsiatis, Rosner and Mehta), in standard errors, for a figure with
// some correlation to the mean. Each simulated path of errors has one true mean above which the test would have ended
// higher than it did: stopped earlier on the high side, or got this far with a higher mean. The bounds are quantiles of those.
func (s *Sequence) reach(confidence, correlation float64) (low, high float64) {
	const paths = 4000
	earlier := s.passed
	if n := len(earlier); n > 0 && earlier[n-1].n == s.n {
		earlier = earlier[:n-1]
	}
	if len(earlier) == 0 {
		return -normalQuantile(confidence), normalQuantile(confidence)
	}
	mean, rng := s.sum/s.n/s.deviation(), rand.New(rand.NewPCG(1, 1))
	errors := make([]float64, paths)
	for i := range errors {
		least, most, n, sum := math.Inf(-1), math.Inf(1), 0.0, 0.0 // the true means with which the path goes on
		within := func(x float64) float64 { return max(least, min(most, x)) }
		for _, l := range earlier {
			n, sum = l.n, sum+rng.NormFloat64()*math.Sqrt(l.n-n)
			least, most = within(-l.bar-sum/n), within(l.bar-sum/n)
		}
		sum += rng.NormFloat64() * math.Sqrt(s.n-n)
		errors[i] = correlation*(within(mean-sum/s.n)-mean)*math.Sqrt(s.n) + math.Sqrt(1-correlation*correlation)*rng.NormFloat64()
	}
	slices.Sort(errors)
	tail := int(paths * (1 - confidence) / 2)
	return min(0, errors[tail]), max(0, errors[paths-1-tail])
}
