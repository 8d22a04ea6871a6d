package stats

import "math"

// A Sequence follows the mean of independent samples. The zero value is ready.
type Sequence struct{ n, sum, squares float64 }

// Add takes a sample.
func (s *Sequence) Add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }

// Interval returns the mean and an interval that holds at a confidence however
// often it is looked at: the asymptotic confidence sequence of Waudby-Smith,
// Arbour, Sinha, Kennedy and Ramdas (2024). There must be a sample.
func (s *Sequence) Interval(confidence float64) (mean, low, high float64) {
	const (
		rhoSquared = 0.02 // makes it tightest at about 400 samples
		// doubt is added to the squares, so that a run of alike samples does not pass for certainty.
		doubt = 0.25
	)
	mean = s.sum / s.n
	variance, mixture := (s.squares-s.sum*mean+doubt)/s.n, s.n*rhoSquared+1
	reach := math.Sqrt(variance * 2 * mixture / (s.n * s.n * rhoSquared) * math.Log(math.Sqrt(mixture)/(1-confidence)))
	return mean, mean - reach, mean + reach
}
