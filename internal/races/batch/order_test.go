package batch

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestManyCircuitsAreRacedOneAfterAnother(t *testing.T) {
	const first, end = 30, 200
	series := want.Must(env.Open(env.Spec{Circuits: []string{"random:1-9"}}))
	order := raceOrder(series.Catalog(), first, end, func(n int) (engine.Setup, []int) { return series.Setup(1, uint64(n)), nil })
	var all, raced, circuits []int
	for n := first; n < end; n++ {
		all, raced, circuits = append(all, n), append(raced, order(n)), append(circuits, series.Setup(1, uint64(order(n))).Circuit)
	}
	want.Equal(t, "the races", slices.Sorted(slices.Values(raced)), all)
	want.Equal(t, "the circuits in turn", slices.Compact(circuits), []int{0, 1, 2, 3, 4, 5, 6, 7, 8})
}
