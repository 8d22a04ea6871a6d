package agents_test

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// championSpecs has races at home and away for each champion.
var championSpecs = map[string]env.Spec{
	"heat/home": {}, "heat/away": {Circuits: []string{"wild:5001-5010"}}, "heat/modules": {Garage: []string{"mixed"}, Weather: []bool{true}, Expansions: []string{"all"}},
	"formula/home": {Game: "formula"}, "formula/away": {Game: "formula", Circuits: []string{"wild:5001-5003"}},
}

// The targets are for scripts/champions. This only notices weights that no longer fit their encoding.
func TestEachChampionHoldsItsOwnAgainstRacer(t *testing.T) {
	for name, spec := range championSpecs {
		want.Above(t, name+" wins more than an even share", play(t, match(spec, 300, "champion", "racer")).WinRate, 0.2)
	}
}

var (
	calibrationRaces = flag.Int("calibration-races", 100, "races over which the champions' chances of winning are checked")
	calibrationGap   = flag.Float64("calibration-gap", 0, "if above 0, how far off the chance of winning may be in any band")
	calibrationAway  = flag.String("calibration-away", "", "if set, the circuits of the races away from home, with spaces between")
)

// A band sums the estimates within a fifth of the scale, and how often they came true.
type band struct{ said, won, count float64 }

func bandsOf(t *testing.T, spec env.Spec) (bands [5]band) {
	c, series, err := trained.Load(want.Must(env.Open(spec)), "champion")
	want.NoError(t, err)
	player, race := trained.NewPlayer(series, c.Weights), series.Catalog().NewRaces(1)[0]
	for n := range uint64(*calibrationRaces) {
		var said [engine.MaxCars][]float32
		want.NoError(t, race.Reset(series.Setup(1000, n)))
		for race.Status() == engine.Running {
			advice := want.Must(player.Advise(race.View(race.Seat())))
			said[race.Seat()] = append(said[race.Seat()], advice.Win)
			want.NoError(t, race.Step(advice.Legal[nn.Likeliest(advice.Chances)]))
		}
		for seat, chances := range said {
			for _, chance := range chances {
				b := &bands[min(int(5*chance), 4)]
				if b.said, b.count = b.said+float64(chance), b.count+1; race.Standing(seat).Place == 1 {
					b.won++
				}
			}
		}
	}
	return bands
}

func TestChampionsKnowTheirChances(t *testing.T) {
	for name, spec := range championSpecs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if *calibrationAway != "" && strings.HasSuffix(name, "/away") {
				spec.Circuits = strings.Fields(*calibrationAway)
			}
			bands, text, miss, count := bandsOf(t, spec), "", 0.0, 0.0
			for i, b := range bands {
				text += fmt.Sprintf(" %.0f → %.0f |", 100*b.said/b.count, 100*b.won/b.count)
				if miss, count = miss+math.Abs(b.said-b.won), count+b.count; *calibrationGap > 0 {
					want.Below(t, fmt.Sprint("the gap in band ", i+1), math.Abs(b.said-b.won)/b.count, *calibrationGap)
				}
			}
			t.Log("said → won:" + text)
			want.Below(t, "the mean gap", miss/count, 0.05)
			want.Above(t, "the times that it is sure", bands[4].count, 0)
		})
	}
}

func TestSearchSeesOnlyItsViewAndPlaysAlikeOnAnyThreads(t *testing.T) {
	for name, spec := range championSpecs {
		spec.Laps = 1
		series := want.Must(env.Open(spec))
		entrants := want.Must(agents.Open(series, "search:champion@40", "search:champion@320", "champion"))
		drivers := func(e env.Entrant) (one, many env.Driver) {
			one, many = e.NewDriver(), e.NewDriver()
			many.(env.Spreader).Spread(3)
			return one, many
		}
		quick, quickSpread := drivers(entrants[0])
		slow, slowSpread := drivers(entrants[1])
		plain := entrants[2].NewDriver()
		races, departures := series.Catalog().NewRaces(2), 0
		want.NoError(t, races[0].Reset(series.Setup(1, 0)))
		for step := engine.RNG(0); races[0].Status() == engine.Running; step++ {
			view, luck, same := races[0].View(races[0].Seat()), step, step
			one, many := quick, quickSpread
			if step%7 == 0 { // Only so many rollouts give a second thread some, but they take their time.
				one, many = slow, slowSpread
			}
			view.Imagine(races[1], 7)
			a := want.Must(one.Choose(view, &luck))
			want.Equal(t, name+": the choice in a redraw, on three threads", want.Must(many.Choose(races[1].View(view.Seat()), &same)), a)
			if a != want.Must(plain.Choose(view, nil)) {
				departures++
			}
			want.NoError(t, races[0].Step(a))
		}
		want.Above(t, name+": it sometimes overrules the policy", departures, 0)
	}
}

func TestSearchNames(t *testing.T) {
	series := want.Must(env.Open(env.Spec{Laps: 1}))
	for name, cause := range map[string]string{
		"search:racer": "search needs a policy", "search:": "search needs a policy", "search:champion@0": "no budget", "search:champion@fast": "no budget",
	} {
		_, err := agents.Open(series, name)
		want.Error(t, err, cause)
	}
	// Even a time too short for one rollout gives legal play.
	want.Equal(t, "truncated races", play(t, match(env.Spec{Laps: 1}, 2, "Search:Champion@1us", "legend")).Truncated, 0)
}
