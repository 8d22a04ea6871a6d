package balance

import (
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

const noCooldown = "set: {cooldown_by_gear.1: 0, cooldown_by_gear.2: 0}"

// unadapted names a driver that never met such rules, as the champion has.
var unadapted = fmt.Sprintf("driver: %q\n", want.Must(filepath.Abs("../../checkpoints/released/heat.safetensors")))

// verdicts lists the different ones among some measures' tests against the baseline, and against even.
func verdicts(measures []Measure) (baseline, even []string) {
	seen := [2]map[string]bool{{}, {}}
	for _, m := range measures {
		for i, t := range []*Test{m.Baseline, m.Even} {
			if t != nil {
				seen[i][t.Verdict] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(seen[0])), slices.Sorted(maps.Keys(seen[1]))
}

func TestADriverBehindItsLadderGivesNoVerdictInAnyFile(t *testing.T) {
	t.Parallel()
	dir := want.Must(prepared(t, unadapted+"baseline: {circuits: usa}\nvariants: [{name: hot, "+noCooldown+"}]\nbudget: {races: 100, trainings: 0, ladder_races: 100}"))
	r := want.Must(Run(t.Context(), dir, Options{}))
	v := r.Variants[1]
	baseline, even := verdicts(v.Measures)
	want.Equal(t, "its verdicts, whether it differs, and its findings", []any{baseline, even, v.Differs, v.Findings}, []any{[]string{withheld}, []string{withheld}, false, []string{v.Withheld}})
	says(t, v, "No verdict", "lost its way", "ahead of racer only")
	want.Equal(t, "why the baseline's are withheld", r.Variants[0].Withheld, "")
	want.Error(t, errors.New(r.Next), "pitwall balance ", "--trainings 6", "out-trained")

	read := func(name string) string { return string(want.Must(os.ReadFile(filepath.Join(dir, name)))) }
	for _, row := range want.Must(csv.NewReader(strings.NewReader(read(tableFile))).ReadAll()) {
		if row[0] == "hot" {
			want.Equal(t, row[2]+" in the CSV", []string{row[12], row[16], row[17]}, []string{withheld, v.Withheld, r.Next})
		}
	}
	page := read(reportFile)
	want.Equal(t, "the page's verdicts and commands", []int{strings.Count(page, "▲") + strings.Count(page, "▼"), strings.Count(page, "--trainings 6")}, []int{0, 1})
}

func TestALostBaselineIsFoundWithoutALadder(t *testing.T) {
	t.Parallel()
	for name, yaml := range map[string]string{
		"no ladder races": "baseline: {circuits: usa, cars: 2, " + noCooldown + "}",
		"no ladder":       "ladder: []\nbaseline: {circuits: usa, cars: 2, " + noCooldown + "}",
	} {
		r := studied(t, unadapted+yaml+"\nvariants: [{set: {cooldown_by_gear.1: 3, cooldown_by_gear.2: 1}}]\nbudget: {races: 100, trainings: 0, ladder_races: 0}")
		says(t, r.Variants[0], "lost its way", "racer")
		says(t, r.Variants[1], "the baseline's driver")
		baseline, even := verdicts(r.Variants[1].Measures)
		want.Equal(t, name+": the variant's verdicts, and how many of its own are withheld", []any{baseline, slices.Index(even, withheld)}, []any{[]string{withheld}, -1})
	}
}

func TestALoneCarIsCheckedByItsRounds(t *testing.T) {
	t.Parallel()
	const yaml = "\nbaseline: {circuits: usa, cars: 1, laps: 1}\nbudget: {races: 100, trainings: 0, max_rounds: 500}"
	weak := string(want.Must(os.ReadFile("testdata/study-v1-source/tiny.safetensors")))
	says(t, studied(t, "driver: weak.safetensors"+yaml, "weak.safetensors", weak).Variants[0], "weak has lost its way", "more rounds than racer")
	want.Equal(t, "why the champion's verdicts are withheld", studied(t, yaml).Variants[0].Withheld, "")
}

func TestStalledRacesGiveNoVerdict(t *testing.T) {
	t.Parallel()
	r := studied(t, "driver: racer\nbaseline: {circuits: usa, laps: 1, cars: 2}\nvariants: [{laps: 2}]\nbudget: {races: 100, trainings: 0, ladder_races: 0, max_rounds: 14}")
	baseline, _ := verdicts(r.Variants[1].Measures)
	want.Equal(t, "the verdicts", baseline, []string{withheld})
	want.Error(t, errors.New(r.Next), "--max-rounds 56")
}

func TestCardsRacedByALostChampionGiveNoVerdict(t *testing.T) {
	p := &plan{Game: "heat", Drivers: []string{"champion"}, Labels: []string{"champion"}, Budget: Budget{Trainings: 6}}
	total := tally{pairKey(check, 0, 1): 70, pairKey(check, 1, 0): 30, pairKey(cardCheck, 0, 1): 30, pairKey(cardCheck, 1, 0): 70}
	v := Outcome{Measures: []Measure{{Section: fairness, Even: &Test{}}, {Section: cards, Even: &Test{}}}}
	v.lost = p.lossOf(&v, total, total)
	a := &analysis{game: new(adapter.Study), Results: &Results{Budget: p.Budget, Variants: []Outcome{v}}}
	a.withhold(0)
	want.Equal(t, "the grid's verdict and the card's", []string{v.Measures[0].Even.Verdict, v.Measures[1].Even.Verdict}, []string{"", withheld})
	want.Error(t, errors.New(a.nextCommand(p, "out")), "--garage mixed --weather")
}

func TestWhoCountsAsLost(t *testing.T) {
	ahead, behind := tally{pairKey(ladder, 0, 2): 60, pairKey(ladder, 2, 0): 40}, tally{pairKey(ladder, 0, 2): 40, pairKey(ladder, 2, 0): 60}
	for _, c := range []struct {
		name, driver    string
		total, baseline tally
		lost            bool
	}{
		{"a network ahead", "champion", ahead, behind, false},
		{"a network behind its second rung", "champion", behind, behind, true},
		{"a search behind", "search:champion@8", behind, behind, true},
		{"a script that is always behind", "cautious", behind, behind, false},
		{"a script that falls behind", "cautious", behind, ahead, true},
		{"a script level with itself", "racer", behind, ahead, false},
	} {
		drivers := []string{c.driver, "random", "racer"}
		p := &plan{Drivers: drivers, Labels: drivers}
		want.Equal(t, c.name+" is lost", p.lossOf(&Outcome{}, c.total, c.baseline).race != "", c.lost)
	}
}

func TestATrainedDriverThatIsLostIsToldToTrainLonger(t *testing.T) {
	p := &plan{Drivers: []string{"champion"}}
	a := &analysis{game: new(adapter.Study), Results: &Results{Budget: NewStudy().Budget, Variants: []Outcome{{lost: loss{race: "behind"}}}}}
	want.Error(t, errors.New(a.nextCommand(p, "out")), "--train-steps 6000000")
}
