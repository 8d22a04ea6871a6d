package agents_test

import (
	"flag"
	"fmt"
	"math"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// championSpecs has races for each champion that ships.
var championSpecs = map[string]env.Spec{
	"heat": {}, "heat-modules": {Garage: []string{"mixed"}, Weather: []bool{true}},
	"formula": {Game: "formula"}, "formula-boards": {Game: "formula", Circuits: []string{"random:5001-5005"}},
}

func TestTheRacesPickTheChampion(t *testing.T) {
	picked := func(spec env.Spec) string {
		_, label, err := trained.Read(want.Must(env.Open(spec)), "champion")
		want.NoError(t, err)
		return label
	}
	for name, spec := range championSpecs {
		want.Equal(t, "the champion", picked(spec), name)
	}
	want.Equal(t, "on both shipped boards", picked(env.Spec{Game: "formula", Circuits: []string{"Oval", "classic"}}), "formula")
	want.Equal(t, "with one new board", picked(env.Spec{Game: "formula", Circuits: []string{"classic", "random:1"}}), "formula-boards")
	want.Equal(t, "on a new Heat circuit", picked(env.Spec{Circuits: []string{"random:1"}}), "heat")
}

// The targets are for scripts/champions. This only notices weights that no longer fit their encoding.
func TestEachChampionHoldsItsOwnAgainstRacer(t *testing.T) {
	for name, spec := range championSpecs {
		want.Equal(t, name+" wins more than an even share", play(t, match(spec, 300, "champion", "racer")).WinRate > 0.2, true)
	}
}

var calibrationRaces = flag.Int("calibration-races", 150, "races over which the champions' chances of winning are checked")

func TestChampionsKnowTheirChances(t *testing.T) {
	for name, spec := range championSpecs {
		c, series, err := trained.Load(want.Must(env.Open(spec)), "champion")
		want.NoError(t, err)
		var bins [5]struct{ said, won, count float64 }
		adviser, race := trained.NewPlayer(series, c.Weights), series.Catalog().NewRaces(1)[0]
		for n := range uint64(*calibrationRaces) {
			var said [engine.MaxCars][]float32
			want.NoError(t, race.Reset(series.Setup(1000, n)))
			for race.Status() == engine.Running {
				view := race.View(race.Seat())
				said[race.Seat()] = append(said[race.Seat()], want.Must(adviser.Advise(view)).Win)
				want.NoError(t, race.Step(want.Must(adviser.Choose(view, nil))))
			}
			for seat, chances := range said {
				for _, chance := range chances {
					bin := &bins[min(int(5*chance), 4)]
					if bin.said, bin.count = bin.said+float64(chance), bin.count+1; race.Standing(seat).Place == 1 {
						bin.won++
					}
				}
			}
		}
		text, miss, count := "", 0.0, 0.0
		for _, bin := range bins {
			text += fmt.Sprintf(" %.1f%% → %.1f%%;", 100*bin.said/bin.count, 100*bin.won/bin.count)
			miss, count = miss+math.Abs(bin.said-bin.won), count+bin.count
		}
		t.Logf("%s: said → won:%s mean gap %.1f points", name, text, 100*miss/count)
		want.Equal(t, name+" is calibrated, and is sometimes sure", miss/count < 0.04 && bins[4].count > 0, true)
	}
}

func TestSearchSeesOnlyItsViewAndPlaysAlikeOnAnyThreads(t *testing.T) {
	for name, spec := range championSpecs {
		spec.Laps = 1
		series := want.Must(env.Open(spec))
		entrants := want.Must(agents.Open(series, "search:champion@40", "champion"))
		one, many, plain := entrants[0].NewDriver(), entrants[0].NewDriver(), entrants[1].NewDriver()
		many.(env.Spreader).Spread(3)
		races, departures := series.Catalog().NewRaces(2), 0
		want.NoError(t, races[0].Reset(series.Setup(1, 0)))
		for step := engine.RNG(0); races[0].Status() == engine.Running; step++ {
			view, luck, same := races[0].View(races[0].Seat()), step, step
			view.Imagine(races[1], 7)
			a := want.Must(one.Choose(view, &luck))
			want.Equal(t, name+": the choice in a redraw, on three threads", want.Must(many.Choose(races[1].View(view.Seat()), &same)), a)
			if a != want.Must(plain.Choose(view, nil)) {
				departures++
			}
			want.NoError(t, races[0].Step(a))
		}
		want.Equal(t, name+": it sometimes overrules the policy", departures > 0, true)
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
