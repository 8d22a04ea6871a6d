package balance

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/internal/stats"
)

// A sample is the sums of a variant's races. Each race has a deal of its own and lies in one batch,
// so all that is counted in one race, for any car or card, is left out together.
type sample struct {
	total   tally
	batches []tally
	groups  []tally // the sums of each training; none without training
	chart   chart
}

func sumOf(tallies []tally) tally {
	sum := tally{}
	for _, t := range tallies {
		for key, n := range t {
			sum[key] += n
		}
	}
	return sum
}

func newSample(batches []tally, trained bool) *sample {
	s := &sample{total: sumOf(batches), batches: batches}
	if trained {
		for part := range slices.Chunk(batches, batchesAPart) {
			s.groups = append(s.groups, sumOf(part))
		}
	}
	return s
}

// isFollowed says that all the races have the sums which an earlier release did not keep.
func (t tally) isFollowed() bool { return t[followed] > 0 && t[followed] == t["races"] }

func (s *sample) sum(key string) float64 { return s.total[key] }

// A resampling is a figure over all batches, then with each left out, then with each training left out.
type resampling struct {
	whole, leastError      float64
	lessABatch, lessAGroup []float64
}

func (s *sample) resample(g gauge) resampling {
	withoutEach := func(tallies []tally) []float64 {
		var left tally
		rest, values := func(key string) float64 { return s.total[key] - left[key] }, make([]float64, len(tallies))
		for i := range tallies {
			left = tallies[i]
			values[i] = g.of(rest)
		}
		return values
	}
	return resampling{g.of(s.sum), g.leastError(s.sum), withoutEach(s.batches), withoutEach(s.groups)}
}

func (r resampling) estimate() stats.Estimate {
	return stats.Jackknife(r.whole, r.lessABatch, r.lessAGroup).AtLeast(r.leastError)
}

// minus pairs each batch with the other's that had the same seeds.
func (r resampling) minus(other resampling) resampling {
	less := func(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }
	return resampling{r.whole - other.whole, max(r.leastError, other.leastError), less(r.lessABatch, other.lessABatch), less(r.lessAGroup, other.lessAGroup)}
}
