package balance

import (
	"context"
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func prepared(t *testing.T, yaml string, files ...string) (dir string, err error) {
	t.Helper()
	dir = t.TempDir()
	for pair := range slices.Chunk(append(files, "s.yaml", yaml), 2) {
		want.NoError(t, os.WriteFile(filepath.Join(dir, pair[0]), []byte(pair[1]), 0o644))
	}
	study, err := Load(filepath.Join(dir, "s.yaml"), "")
	if dir = filepath.Join(dir, "out"); err == nil {
		err = Prepare(study, dir, false)
	}
	return dir, err
}

func studied(t *testing.T, yaml string, files ...string) *Results {
	t.Helper()
	return want.Must(Run(t.Context(), want.Must(prepared(t, yaml, files...)), Options{}))
}

func (v *Outcome) get(id string) Measure {
	return *v.Measure(id)
}

func says(t *testing.T, v Outcome, words ...string) {
	t.Helper()
	want.Error(t, errors.New(strings.Join(v.Findings, " ")), words...)
}

var nullBudget = flag.String("null-budget", "races: 240, trainings: 0, ladder_races: 0", "the budget of each study of the baseline against itself")

func TestABaselineAgainstItselfShowsNoDifference(t *testing.T) {
	t.Parallel()
	const seeds = 20
	differed, covered, compared := 0, 0, 0
	for seed := range seeds {
		v := studied(t, fmt.Sprintf("baseline: {circuits: usa, laps: 1}\nvariants: [{seed: %d}]\nseed: %d\nbudget: {%s}", 100+seed, 1+seed, *nullBudget)).Variants[1]
		if v.Differs {
			differed++
			t.Log(v.Findings)
		} else {
			says(t, v, "No detectable difference from the baseline")
		}
		for _, m := range v.Measures {
			if ci := m.Baseline.CI; ci[0] != ci[1] {
				if compared++; ci[0] <= 0 && ci[1] >= 0 {
					covered++
				}
			}
		}
	}
	rate := float64(covered) / float64(compared)
	if t.Logf("%d of %d studies found a difference; %.1f%% of %d intervals cover", differed, seeds, 100*rate, compared); differed > 1 || rate < 0.915 || rate > 0.985 {
		t.Fail()
	}
}

func TestAnOverpoweredUpgradeIsFlagged(t *testing.T) {
	t.Parallel()
	v := studied(t, `
baseline: {circuits: usa, garage: basic, set: {garage.basic.cooling_3.cooldown: 5, garage.basic.cooling_3.limit: 5, garage.basic.cooling_3.refresh: yes}}
budget: {races: 100, trainings: 0, ladder_races: 0, card_races: 900}`).Variants[0]
	want.Equal(t, "the best card, and whether it is flagged", []any{v.cardsOf(adapter.Upgrade)[0].Label, v.get("upgrade.cooling_3").Outlier}, []any{"cooling_3", true})
	says(t, v, "Outlier: the upgrade cooling_3")
}

func TestAFavouredGridSquareIsFound(t *testing.T) {
	t.Parallel()
	board := func(start string) string {
		return "rows: ['" + strings.Join(slices.Concat([]string{".#....."}, strings.Fields(start), slices.Repeat([]string{"......."}, 30)), "', '") +
			"']\ngrid: [6, 5, 4, 3, 2, 0]\npits: [20, 21, 22, 23, 24, 25]\nspin_points: [9]\nfaults_from: 12\n"
	}
	// Only the car in lane 0, which moves last, can reach the long square that saves it a turn.
	r := studied(t, "game: formula\ndriver: racer\nbaseline: {circuits: fair.yaml, laps: 1}\nvariants: [{circuits: unfair.yaml}]\nbudget: {races: 400, trainings: 0, ladder_races: 0}",
		"fair.yaml", board(strings.Repeat(".#..... ", 8)), "unfair.yaml", board(".#..... "+strings.Repeat("^#..... ", 7)))
	last := r.Variants[1].get("slot.6")
	want.Equal(t, "car 6 beside the baseline and an even share", []string{last.Baseline.Verdict, last.Even.Verdict}, []string{"higher", "higher"})
	says(t, r.Variants[1], "The grid is uneven: car 6 (grid lane 0) wins")
}

func TestACornerThatNobodyCanTakeIsFound(t *testing.T) {
	t.Parallel()
	r := studied(t, `
baseline: {circuits: usa, laps: 1}
variants:
  - set: {circuit.corners.1.limit: 1, circuit.heat: 0, deck.speed_cards: "[3, 4]", starting_upgrades: no}
budget: {races: 100, trainings: 0, ladder_races: 0}`)
	says(t, r.Variants[1], "100.0% of races stall", "spins a lap at USA's corner at 33")
	want.Lacks(t, "a warning for the baseline", fmt.Sprint(r.Variants[0].Findings), "Warning")
}

func TestAMechanicThatTheRulesLackIsWorthNothing(t *testing.T) {
	t.Parallel()
	r := studied(t, "baseline: {circuits: usa, laps: 1}\nvariants: [{set: {slipstream: 0}}]\nbudget: {races: 100, trainings: 0, ladder_races: 120, mechanic_races: 500}")
	want.Equal(t, "slipstreaming", []bool{r.Variants[0].get("mechanic.slipstream").Even.stands(), r.Variants[1].get("mechanic.slipstream").Even.stands()}, []bool{true, false})
	want.Above(t, "racer stands well over cautious", r.Variants[0].get("gap.2").CI[0], 100)

	v := studied(t, "game: formula\nbaseline: {laps: 2}\nbudget: {races: 100, trainings: 0, ladder_races: 0, mechanic_races: 120, card_races: 240}").Variants[0]
	want.Equal(t, "tactic cards: their worth, and their kinds", []any{v.get("mechanic.tactic_cards").Even.Verdict, len(v.cardsOf(adapter.Tactic))}, []any{"higher", 5})
	want.Above(t, "pit cards were drawn", len(v.cardsOf(adapter.PitCard)), 0)
}

func TestAStoppedStudyEndsLikeOneThatWasNot(t *testing.T) {
	t.Parallel()
	const yaml = "baseline: {circuits: usa, laps: 1, cars: 2}\nbudget: {races: 100, trainings: 3, train_steps: 20000, ladder_races: 0}"
	whole, stopped := want.Must(prepared(t, yaml)), want.Must(prepared(t, yaml))
	want.Must(Run(t.Context(), whole, Options{Threads: 2}))

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := Run(ctx, stopped, Options{Threads: 1, Progress: func(share float64) {
		if share > 0.45 {
			stop()
		}
	}})
	want.Equal(t, "the error, and what is left", []any{errors.Is(err, context.Canceled), want.Must(Pending(stopped))}, []any{true, []string{"0-2", "0-3"}})
	want.NoError(t, RunPart(t.Context(), stopped, "0-3", Options{}))
	want.Must(Run(t.Context(), stopped, Options{}))
	read := func(dir, name string) string { return string(want.Must(os.ReadFile(filepath.Join(dir, name)))) }
	want.Equal(t, "the results", read(stopped, resultsFile), read(whole, resultsFile))
	want.Differ(t, "two trainings end alike", read(whole, "parts/0-1.json"), read(whole, "parts/0-2.json"))

	other := NewStudy()
	want.Error(t, Prepare(other, whole, false), "holds another study")
	want.Error(t, Prepare(other, filepath.Dir(whole), false), "not empty")
	want.NoError(t, Prepare(other, whole, true))
	want.Equal(t, "the parts of a study that replaced it", len(want.Must(Pending(whole))), 6)
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	dir := want.Must(prepared(t, `
name: <script>alert(0)</script>
driver: cautious
baseline: {name: =1+1, circuits: usa, laps: 1, set: {circuit.name: '"><script>alert(1)</script>'}}
variants: [{name: <script>, cars: 2}]
budget: {races: 100, trainings: 0, ladder_races: 0}`))
	want.Must(Run(t.Context(), dir, Options{}))
	page := string(want.Must(os.ReadFile(filepath.Join(dir, reportFile))))
	want.Equal(t, "the page has a script, and the name", []bool{strings.Contains(page, "<script"), strings.Contains(page, "<h3>&lt;script&gt;</h3>")}, []bool{false, true})
	rows := want.Must(csv.NewReader(strings.NewReader(string(want.Must(os.ReadFile(filepath.Join(dir, tableFile)))))).ReadAll())
	want.Equal(t, "the names in the CSV", []string{rows[1][0], rows[len(rows)-1][0]}, []string{"'=1+1", "<script>"})
}

func TestABadStudyNamesItsLine(t *testing.T) {
	for yaml, words := range map[string][]string{
		"variants:\n  - set:\n      slipstrem: 3":                   {"s.yaml:3", "slipstream"},
		"variants:\n  - cars: 2\n  - sweep: {deck.hand: [5, 99]}":   {"s.yaml:3", "99"},
		"variants:\n  - set: {garage.basic.bdy_3.speed: 1}":         {"s.yaml:2", "body_3"},
		"variants:\n  - set: {circuit.corners.9.limit: 1}":          {"s.yaml:2", "entries 0 to 3"},
		"baseline: {}\nvariants:\n  - rules: nowhere.yaml":          {"s.yaml:3", "nowhere.yaml"},
		"ladder: [racer, 'exec:sh']":                                {"s.yaml:1", "exec:"},
		"seed: 1\nladder: [solver]":                                 {"s.yaml:2", "solver"},
		"budget:\n  trainings: 1":                                   {"s.yaml:2", "3 to 12"},
		"name: x\ndriver: racer":                                    {"s.yaml:2", "no network"},
		"variants:\n  - sweep: {slipstream: 1, boost_cost: [1, 2]}": {"s.yaml:2", "one figure"},
	} {
		dir, err := prepared(t, yaml)
		want.Error(t, err, words...)
		_, missing := os.Stat(dir)
		want.Equal(t, yaml+": it is bad input, and makes no folder", []bool{input.IsBad(err), missing != nil}, []bool{true, true})
	}
}

func TestTheShippedStudiesCanRun(t *testing.T) {
	for _, game := range env.Games() {
		for _, name := range configs.Studies(game) {
			study := want.Must(Load(name, game.Name()))
			want.Equal(t, name, want.Must(study.Check()), game.Name())
		}
	}
}
