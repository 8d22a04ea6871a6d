package heat

import (
	"math"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// legendRounds returns the mean finishing round of the winner and of all cars.
func legendRounds(t *testing.T, r *race, races uint64, cars, bonus int) (winner, all float64) {
	t.Helper()
	setup := engine.Setup{Cars: cars}
	for seat := range cars {
		setup.Pilots[seat] = engine.Pilot{Legend: true, Bonus: bonus}
	}
	for setup.Seed = range races {
		reset(t, r, setup)
		for seat := range cars {
			s := r.Standing(seat)
			if all += float64(s.Rounds) / float64(races) / float64(cars); s.Place == 1 {
				winner += float64(s.Rounds) / float64(races)
			}
		}
	}
	return winner, all
}

func TestLegendsTakeTheReferenceRounds(t *testing.T) {
	// Six legend+0: the winner and all cars; the same for legend+2; a lone legend+0 and legend+2.
	for circuit, reference := range map[string][6]float64{
		"usa":           {17.14, 18.26, 16.52, 17.59, 18.10, 17.46},
		"france":        {17.68, 19.01, 17.27, 18.62, 18.82, 18.48},
		"great-britain": {14.70, 15.37, 14.24, 14.94, 15.25, 14.79},
		"italy":         {20.60, 21.88, 19.77, 21.03, 21.73, 20.94},
	} {
		const races = 20000
		r := open(t, circuit, "", nil)
		var got [6]float64
		got[0], got[1] = legendRounds(t, r, races, 6, 0)
		got[2], got[3] = legendRounds(t, r, races, 6, 2)
		got[4], _ = legendRounds(t, r, races, 1, 0)
		got[5], _ = legendRounds(t, r, races, 1, 2)
		for i := range got {
			if math.Abs(got[i]-reference[i]) > 0.04 {
				t.Errorf("%s: got %.2f, want %.2f", circuit, got, reference)
				break
			}
		}
	}
}

func TestLegendsDeckIsUsedUpBeforeItIsShuffled(t *testing.T) {
	r := open(t, "italy", "", nil)
	var speeds []int
	r.Listen(func(e engine.Event) {
		if d := e.Detail.(Event); d.Kind == LegendTurned {
			speeds = append(speeds, d.Speed)
		}
	})
	reset(t, r, engine.Setup{Cars: 1, Laps: 4, Pilots: engine.Pilots{{Legend: true}}})
	for _, ten := range [][]int{speeds[:10], speeds[10:20]} {
		want.Equal(t, "ten cards", slices.Sorted(slices.Values(ten)), []int{10, 11, 12, 13, 14, 15, 16, 17, 18, 19})
	}
}

func TestRaceGoesOnWithOnlyLegendsLeft(t *testing.T) {
	s := scene{actors: []actor{{at: 137, hand: "3"}, {at: 20, legend: true}, {at: 10, legend: true}}}.start(t)
	s.MaxRounds, s.HasLegends = 100, true
	s.finish("play 3")
	want.Equal(t, "status and the driver's standing", []any{s.Status(), s.Standing(0)}, []any{engine.Ended, engine.Standing{Place: 1, Rounds: 1, Distance: 140, Finished: true}})
	want.Equal(t, "both Legends finished", s.Standing(1).Finished && s.Standing(2).Finished, true)
}
