package tune

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
	"github.com/pitwall-rl/pitwall/train/balance"
)

var searches = flag.Int("searches", 3, "how many simulated searches to run")

// simulatedWins has a grid that tilts by the first corner's place and limit and by the Heat, none of which can even it alone.
func simulatedWins(e edit, slot int) float64 {
	tilt := 0.06
	for path, effect := range map[string][2]float64{"circuit.corners.0.limit": {7, -0.008}, "circuit.corners.0.at": {12, -0.003}, "circuit.heat": {6, 0.004}} {
		if value, ok := e[path]; ok {
			tilt += (float64(value) - effect[0]) * effect[1]
		}
	}
	return 1.0/6 + tilt*(2.5-float64(slot))/2.5
}

func TestASearchEvensASimulatedGrid(t *testing.T) {
	found, races := 0, 0
	for seed := range uint64(*searches) {
		rng := rand.New(rand.NewPCG(seed, 1))
		measure := func(e edit, times int) balance.Outcome {
			v, deviation := balance.Outcome{Verdict: "raced"}, math.Sqrt(5.0/36/float64(600*times))
			races += 600 * times
			for slot := range 6 {
				wins := simulatedWins(e, slot) + deviation*rng.NormFloat64()
				v.Measures = append(v.Measures, balance.Measure{ID: fmt.Sprint("slot.", slot+1), Value: wins, CI: [2]float64{wins - 2*deviation, wins + 2*deviation}})
			}
			return v
		}
		aims, given := want.Must(parseAims([]string{"grid"})), measure(nil, firstStage.times)
		s := &search{draft: newDraft(want.Must(env.Open(env.Spec{Circuits: []string{"usa"}}))), goals: want.Must(goalsOf(aims, &given, 6, true)), mostEdits: 3}
		want.NoError(t, s.chooseKnobs(nil, aims))
		s.note(edit{}, &given)
		s.keepUseful(s.isAtRisk)
		edits, outcomes, err := s.run(4, seed, func(st stage, edits []edit) ([]edit, []balance.Outcome, error) {
			return edits, lists.Map(edits, func(e edit) balance.Outcome { return measure(e, st.times) }), nil
		})
		want.NoError(t, err)
		for i, e := range edits {
			if s.isMetBy(&outcomes[i]) && len(e) <= 3 && simulatedWins(e, 5) > 0.135 {
				t.Log(e, simulatedWins(e, 5))
				found++
				break
			}
		}
	}
	if t.Logf("%d of %d searches succeeded, in %d races each", found, *searches, races / *searches); found < *searches*2/3 {
		t.Fail()
	}
}

func TestEveryKnobCanBeTurnedAndWritten(t *testing.T) {
	for _, races := range []env.Spec{
		{Circuits: []string{"usa"}, Garage: []string{"basic"}}, {Circuits: []string{"classic"}, Rules: []string{"summary"}},
	} {
		w := writer{draft: newDraft(want.Must(env.Open(races))), preset: cmp.Or(append(races.Rules, "published")...)}
		want.NoError(t, w.chooseKnobs([]string{"circuit", "rules"}, nil))
		w.knobs = lists.Keep(w.knobs, func(k knob) bool { return k.For == "" || k.For == slot || k.For == "upgrade.four_wheel_4_plus" })
		paths := lists.Map(w.knobs, func(k knob) string { return k.Path })
		w.keepUseful(func(string) bool { return true })
		want.Equal(t, "the knobs that have another value", lists.Map(w.knobs, func(k knob) string { return k.Path }), paths)
		for _, k := range w.knobs {
			e, dir := edit{k.Path: k.values[0]}, t.TempDir()
			circuit, rules, err := w.write(e, filepath.Join(dir, "c.yaml"), filepath.Join(dir, "r.yaml"))
			want.NoError(t, err)
			edited := env.Spec{Circuits: lists.NonZero(circuit), Rules: lists.NonZero(rules)}.Over(races)
			read := newDraft(want.Must(env.OpenLinted(edited)))
			wantedCircuit, wantedRules, _ := w.apply(e)
			want.Equal(t, k.Path+" read back", len(figures.Changes(read.circuits[0], wantedCircuit))+len(figures.Changes(read.rules, wantedRules)), 0)
			if text, _ := os.ReadFile(rules); len(text) > 200 {
				t.Errorf("%s states more than its change:\n%s", k.Path, text)
			}
		}
	}
}

func TestAGridThatIsFarFromEvenIsMadeFairThoughAnOfficialOneIsAsBad(t *testing.T) {
	for last, isMissed := range map[float64]bool{0.12: true, 0.138: false} {
		var given balance.Outcome
		for i, wins := range []float64{0.18, 0.18, 0.17, 0.17, 0.3 - last, last} {
			given.Measures = append(given.Measures, balance.Measure{ID: fmt.Sprint("slot.", i+1), Unit: "share", Value: wins, CI: [2]float64{wins, wins}, Official: &balance.Range{Low: 0.05, High: 0.23}})
		}
		goals := want.Must(goalsOf(want.Must(parseAims(nil)), &given, 6, true))
		want.Equal(t, fmt.Sprint("the last slot, at ", last), []any{goals[5].isMissed, goals[5].span == fairWins(6)}, []any{isMissed, isMissed})
	}
}
