package bots_test

import (
	"fmt"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/games/heat/bots"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// A record is what a field of one script did in some races.
type record struct {
	rounds     float64 // the mean for a car
	unfinished int
	events     map[string]int // by kind and cause
}

func drive(t *testing.T, driver env.Driver, circuit, preset string, cars int, change func(*heat.Rules)) record {
	t.Helper()
	const races = 6
	rules := want.Must(configs.Rules(heat.Game{}, preset)).(*heat.Rules)
	rules.Modules = heat.Modules{Garage: "advanced", Weather: true, Expansions: []string{"all"}}
	change(rules)
	race := want.Must(heat.Game{}.Open([]engine.Document{want.Must(configs.Circuit(heat.Game{}, circuit))}, []engine.Document{rules})).NewRaces(1)[0]
	r := record{events: map[string]int{}}
	race.Listen(func(e engine.Event) {
		d := e.Detail.(heat.Event)
		r.events[fmt.Sprint(d.Kind, " ", d.By)]++
	})
	for seed := range uint64(races) {
		for want.NoError(t, race.Reset(engine.Setup{Cars: cars, Seed: seed})); race.Status() == engine.Running; {
			want.NoError(t, race.Step(want.Must(driver.Choose(race.View(race.Seat()), nil))))
		}
		for seat := range cars {
			s := race.Standing(seat)
			if r.rounds += float64(s.Rounds) / float64(cars*races); !s.Finished {
				r.unfinished++
			}
		}
	}
	return r
}

func TestScriptsDriveTheExpansions(t *testing.T) {
	season := func(event string) func(*heat.Rules) {
		return func(r *heat.Rules) {
			r.Championship = heat.Championship{Race: 4, Fixture: heat.Fixture{Sponsors: 2, Press: []int{1}, Event: event}}
		}
	}
	for _, c := range []struct {
		circuit, preset string
		change          func(*heat.Rules)
	}{
		{"south-africa", "published", season("choose_heat_and_stress")},
		{"mexico", "published", season("discard_heat")},
		{"japan", "summary", season("short_slipstream")},
		{"spain", "published", func(r *heat.Rules) {
			r.SnakeDraft, r.Mulligan, r.SlipstreamByPlace = true, true, map[int]int{2: 0, 9: 5}
		}},
	} {
		racer, cautious := drive(t, bots.Racer(t.Context())(), c.circuit, c.preset, 9, c.change), drive(t, bots.Cautious(t.Context())(), c.circuit, c.preset, 9, c.change)
		want.Equal(t, c.circuit+": cars that did not finish", []int{racer.unfinished, cautious.unfinished}, []int{0, 0})
		if racer.rounds >= cautious.rounds {
			t.Errorf("%s: racer took %.1f rounds, and cautious %.1f", c.circuit, racer.rounds, cautious.rounds)
		}
		for _, event := range []string{"super_cool ", "move draft"} {
			if racer.events[event] == 0 {
				t.Errorf("%s: racer's races have no %q among %v", c.circuit, event, racer.events)
			}
		}
	}
}
