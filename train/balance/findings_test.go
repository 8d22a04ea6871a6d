package balance

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestASmallChangeGetsTheDigitsThatShowIt(t *testing.T) {
	v := Outcome{Differs: true, Measures: []Measure{{
		Section: track, Label: "spins", Value: 0.012,
		Baseline: &Test{Difference: 0.004, CI: [2]float64{0.003, 0.005}, Verdict: "higher"},
	}}}
	want.Equal(t, "the finding", v.changes(), []string{"Spins: 0.012, up from 0.008."})
}

func TestAChangeIsSizedByTheOfficialRange(t *testing.T) {
	for difference, size := range map[float64]string{1: small, -3: moderate, 6: large} {
		m := Measure{Value: 15, CI: [2]float64{14, 16}, Baseline: &Test{Difference: difference, Verdict: higher}}
		m.setBeside(Range{Low: 3, High: 13})
		want.Equal(t, "its size and place", []string{m.Baseline.Size, m.Outside}, []string{size, "above"})
	}
}

func TestAnOpenTestNamesOnlyFlagsThatWouldChangeTheBudget(t *testing.T) {
	want.Equal(t, "more trainings", (&Test{RacesToSettle: 800, races: 800, NeedsTrainings: true}).remedy(pace), "to settle it, use --trainings 12")
	want.Equal(t, "more races", (&Test{RacesToSettle: 1600, races: 800}).remedy(cards), "to settle it, use --cards=1600")
}

const quickly = "\ndriver: cautious\nladder: [random]\nbudget: {races: 100, trainings: 0, ladder_races: 0}"

func TestARulesetIsSplitByChangeOnEachCircuit(t *testing.T) {
	t.Parallel()
	dir := want.Must(prepared(t, "baseline: {circuits: [usa, italy], cars: 4, laps: 1}\neach_circuit: true\nvariants: [{rules: house.yaml, split: true}]"+quickly,
		"house.yaml", "game: heat\ndeck: {speed_cards: [2, 3, 4, 6]}\ncooldown_by_gear: {2: 2, 3: 1}\npoints: [5, 4, 3, 2, 1, 0]"))
	r := want.Must(Run(t.Context(), dir, Options{NoReport: true}))
	want.Equal(t, "the variants and their baselines", lists.Map(r.Variants[:6], func(v Outcome) string { return v.Name + " / " + v.Against }), []string{
		"usa / ", "house on usa / usa", "house on usa: only cooldown_by_gear.2, cooldown_by_gear.3 / usa", "house on usa: only deck.speed_cards / usa", "italy / usa", "house on italy / italy",
	})
	want.Equal(t, "what was tested", r.Variants[3].Tested, "deck.speed_cards [1, 2, 3, 4] → [2, 3, 4, 6]; USA; four cars; 1 lap")
	says(t, r.Variants[1], "each change alone", "deck.speed_cards [1, 2, 3, 4] → [2, 3, 4, 6] gives −", "cannot place every slot: try --races")
	want.Equal(t, "whether it is fair", r.Variants[0].Fair, open)

	again := filepath.Join(t.TempDir(), "again")
	want.NoError(t, Prepare(want.Must(Load(dir, "")), again, false))
	family := func(a arm) []any { return []any{a.Name, a.Against, a.PartOf} }
	want.Equal(t, "the study in its folder", lists.Map(want.Must(readPlan(again)).Arms, family), lists.Map(want.Must(readPlan(dir)).Arms, family))
}

func TestNineCarsAndAnExpansionAreMapped(t *testing.T) {
	t.Parallel()
	dir := want.Must(prepared(t, "baseline: {circuits: south-africa, cars: 9, laps: 1, expansions: all}\nvariants: [{cars: 1}]"+quickly))
	r := want.Must(Run(t.Context(), dir, Options{}))
	v, passes := r.Variants[0], 0.0
	for _, c := range v.sample.chart[0] {
		passes += float64(c.Passes)
	}
	want.Equal(t, "the slots, with nine cars and with one", []int{len(v.in(fairness)), len(r.Variants[1].in(fairness))}, []int{9, 0})
	want.Equal(t, "the passes on the map", passes, math.Round(v.get("overtakes").Value*9*100))
	page := string(want.Must(os.ReadFile(filepath.Join(dir, reportFile))))
	want.Equal(t, "the maps of paying, and of passing", []int{strings.Count(page, "Where cars pay"), strings.Count(page, "Where they pass")}, []int{2, 1})
}

func TestAPassCountsOnceThroughATie(t *testing.T) {
	race := want.Must(env.Open(env.Spec{})).Catalog()
	w := newWatched(race.NewRaces(1)[0], race)
	want.NoError(t, w.Reset(engine.Setup{Cars: 2}))
	w.rounds = [][engine.MaxCars]int{{-1, -1}, {5, 3}, {8, 8}, {9, 12}, {14, 14}, {15, 18}, {21, 19}}
	sums := tally{}
	countPasses(sums, w, len(w.rounds)-1)
	want.Equal(t, "the passes, and those at 9 and 19", []int{int(sums["overtakes"]), w.At(9).Passes, w.At(19).Passes}, []int{2, 1, 1})
}
