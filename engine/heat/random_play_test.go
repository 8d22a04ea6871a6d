package heat

import (
	"encoding/json"
	"flag"
	"fmt"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var randomRaces = flag.Uint64("races", 48, "races of random play with the expansions")

// drawRules varies every switch and figure that the expansions bring, with cards that have all the new symbols at once.
func drawRules(r *Rules, n uint64, rng *engine.RNG) {
	coin := func() bool { return rng.IntN(2) == 0 }
	withExpansions(r)
	r.Modules.Draft, r.Modules.Weather, r.Mulligan, r.SnakeDraft = coin(), coin(), coin(), coin()
	r.CoolToPay, r.AdrenalineFirst, r.LateLegendCard, r.SlipstreamOverFinish = coin(), coin(), coin(), coin()
	if coin() {
		r.SlipstreamByPlace = map[int]int{1: 0, 2: 1, 9: 9}
	}
	if coin() {
		r.Modules.Garage, r.Garage.Copies = "basic", 9
		r.Garage.Basic = map[string]Face{
			"all_new": {Speed: []int{0, 3}, Heat: 1, Cooldown: 2, SuperCool: 3, Draft: 9, ExtraSlipstream: true, Slipstream: 3, DirectPlay: true, Refresh: true},
			"costly":  {Speed: []int{2}, Heat: 3, Draft: 1, Salvage: 2, Scrap: 2},
			"cooler":  {Speed: []int{1}, Heat: 2, Cooldown: 4, SuperCool: 1, Draft: 2},
			"one_hot": {IsHeat: true},
		}
	}
	if events := SeasonEvents(); n%3 > 0 {
		r.Championship = Championship{1 + rng.IntN(4), Fixture{Sponsors: 3, Press: []int{0, 1}, Event: events[n%uint64(len(events))]}}
	}
}

func TestRandomPlayKeepsTheContract(t *testing.T) {
	circuits := []string{"japan", "mexico", "netherlands", "spain", "germany", "south-africa"}
	for n := range *randomRaces {
		rng := engine.RNG(n)
		r := open(t, circuits[rng.IntN(len(circuits))], []string{"published", "summary"}[rng.IntN(2)], func(r *Rules) { drawRules(r, n, &rng) })
		setup := engine.Setup{Cars: []int{1, 2, 7, 9, 9}[rng.IntN(5)], Laps: 2, MaxRounds: 20, Seed: n}
		setup.Pilots[1].Legend = rng.IntN(2) == 0
		r.Listen(func(e engine.Event) { _ = e.Detail.String() })
		twin := r.catalog.NewRaces(1)[0]
		for reset(t, r, setup); r.Status() == engine.Running && !t.Failed(); {
			where, legal := fmt.Sprintf("race %d, round %d, %s", n, r.Round, phaseNames[r.Phase]), r.Legal(nil)
			want.Equal(t, where, r.Check(), nil)
			want.Above(t, where+": a choice within the action space", len(legal), 1)
			want.Below(t, where+": a choice within the action space", int(legal[len(legal)-1]), r.catalog.Actions())
			if r.Phase > Discarding || rng.IntN(60) == 0 {
				checkCopies(t, where, r, twin, rng.IntN(setup.Cars))
			}
			want.NoError(t, r.Step(legal[rng.IntN(len(legal))]))
		}
	}
}

// checkCopies wants a saved race to come back whole, and an imagined one to look the same from a seat.
func checkCopies(t *testing.T, where string, r *race, twin engine.Race, seat int) {
	t.Helper()
	legal, names := r.Legal(nil), map[string]bool{}
	for _, a := range legal {
		names[r.Describe(a)] = r.View(r.Seat()).Preview(a) != nil
	}
	want.Equal(t, where+": different names", len(names), len(legal))

	want.Equal(t, where+": loading", twin.Load(want.Must(r.Save())), nil)
	want.Equal(t, where+": the loaded state is the same", *twin.(*race).state == *r.state, true)

	r.View(seat).Imagine(twin, 1)
	want.Equal(t, where+": the imagined race", twin.Check(), nil)
	want.Equal(t, where+": its scene", string(want.Must(json.Marshal(twin.View(seat).Scene()))), string(want.Must(json.Marshal(r.View(seat).Scene()))))
	imagined := *twin.(*race).state
	twin.Determinize(seat, 2)
	twin.Determinize(seat, 1)
	want.Equal(t, where+": it depends on the view and the seed alone", *twin.(*race).state == imagined, true)
}
