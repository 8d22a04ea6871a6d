package heat_test

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// choices sorts the words of each too, since two cards of one name may change places.
func choices(race engine.Race) []string {
	return slices.Sorted(slices.Values(lists.Map(race.Legal(nil), func(a engine.Action) string {
		return strings.Join(slices.Sorted(strings.FieldsSeq(race.Describe(a))), " ")
	})))
}

// An app does not know the slots of its cards, and may send anything.
func TestModulesAreStagedFromNamesAlone(t *testing.T) {
	number, phases := regexp.MustCompile(`-?\b\d+\b`), map[string]bool{}
	for _, rules := range []string{"published", "wild:3", "wild:4"} {
		series := want.Must(env.Open(env.Spec{
			Circuits: []string{"japan"}, Rules: []string{rules}, Cars: []int{3}, Laps: 1,
			Garage: []string{"mixed"}, Draft: []bool{true}, Weather: []bool{true}, Expansions: []string{"all"},
		}))
		races, rng := series.Catalog().NewRaces(2), engine.RNG(1)
		race, staged := races[0], races[1]
		step := func(r engine.Race) { legal := r.Legal(nil); want.NoError(t, r.Step(legal[rng.IntN(len(legal))])) }
		for n := range uint64(6) {
			for want.NoError(t, race.Reset(series.Setup(1, n))); race.Status() == engine.Running; step(race) {
				scene := race.View(race.Seat()).Scene().(*heat.Scene)
				scene.Slots, phases[scene.Phase] = nil, true
				text := want.Must(json.Marshal(scene))
				want.NoError(t, staged.Stage(text))
				want.Equal(t, "the choices in "+string(text), choices(staged), choices(race))

				numbers := number.FindAllIndex(text, -1)
				at := numbers[rng.IntN(len(numbers))]
				if staged.Stage(slices.Concat(text[:at[0]], []byte(strconv.Itoa(rng.IntN(40)-3)), text[at[1]:])) == nil {
					for i := 0; i < 10 && staged.Status() == engine.Running && len(staged.Legal(nil)) > 0; i++ {
						step(staged)
					}
				}
			}
		}
	}
	for _, phase := range []string{"drafting", "choosing", "paying", "refreshing"} {
		if !phases[phase] {
			t.Errorf("no race reached %s, only %v", phase, slices.Collect(maps.Keys(phases)))
		}
	}
}
