package env_test

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Random drivers are the slowest there are, and so have the most to gain by quitting.
func TestQuittingNeverPaysMoreThanRacingOn(t *testing.T) {
	reward := env.Reward{Round: -1, Distance: 0.125, Beyond: 0.05}
	for _, game := range env.Games() {
		for _, spec := range []env.Spec{{Cars: []int{1}}, {Cars: []int{2}, MaxRounds: 2}, {MaxRounds: 9}, {}} {
			spec.Game, spec.Laps = game.Name(), 1
			s := want.Must(env.Open(spec))
			options := env.VecOptions{Options: env.Options{Reward: reward}, Races: 1, Linger: true, Disqualify: true}
			vec, out := newVec(t, s, options)
			twin, twinOut := newVec(t, s, options)
			actions, rng := make([]engine.Action, 1), engine.RNG(1)
			var earned [engine.MaxCars]float32
			var byQuitting [engine.MaxCars][]float32
			for !out.Terminated[0] && !out.Truncated[0] {
				seat := out.Seats[0]
				want.NoError(t, twin.Load(want.Must(vec.Save()), twinOut))
				want.NoError(t, twin.Step([]engine.Action{engine.Action(slices.Index(out.Mask, false))}, twinOut))
				want.Equal(t, "ended, flagged, legal actions and place",
					[]any{twinOut.Terminated[0], twinOut.Disqualified[0], slices.Index(twinOut.Mask, true), twinOut.FinalStandings[seat].Place},
					[]any{true, true, -1, vec.Race(0).Cars()})
				byQuitting[seat] = append(byQuitting[seat], earned[seat]+twinOut.Rewards[seat])
				want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
				for seat, pay := range out.Rewards {
					earned[seat] += pay
				}
			}
			for seat := range vec.Race(0).Cars() {
				if best := slices.Max(byQuitting[seat]); best > earned[seat]+1e-3 {
					t.Errorf("%+v: seat %d earns %v by quitting, and %v by racing on", spec, seat, best, earned[seat])
				}
			}
		}
	}
}

type quitter struct{}

func (quitter) Choose(engine.View, *engine.RNG) (engine.Action, error) { return 0, env.ErrForfeit }

func TestAVecReportsForfeitsWithTheirRace(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Cars: []int{2, 3}, Circuits: []string{"usa"}, MaxRounds: 3}))
	for _, rival := range []string{"random", "champion"} {
		entrants := []env.Entrant{{}, want.Must(agents.Open(s, rival))[0], {NewDriver: func() env.Driver { return quitter{} }}}
		vec, out := newVec(t, s, env.VecOptions{Options: env.Options{Entrants: entrants}, Races: 2, Threads: 1})
		actions, rng := make([]engine.Action, 2), engine.RNG(1)
		for range 60 {
			want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
		}
		want.Equal(t, "the forfeits beside "+rival, out.FinalForfeits, []env.Forfeits{{}, {2: true}})
	}
}
