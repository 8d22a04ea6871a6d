package tune

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/train/balance"
)

const sprint = `# My first circuit
game: heat
spaces: 30   # short
laps: 1
heat: 6
stress: 3
corners:
  - {at: 12, limit: 5}  # the hairpin
`

func request(t *testing.T, aims ...string) Request {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sprint.yaml")
	want.NoError(t, os.WriteFile(path, []byte(sprint), 0o644))
	r := NewRequest()
	r.Races, r.Driver, r.Aims, r.MayChange = env.Spec{Circuits: []string{path}, Cars: []int{2}}, "cautious", aims, []string{"laps", "corners.*.limit=4..6"}
	r.Budget.Races, r.Budget.Rounds = 100, 2
	return r
}

func tuned(t *testing.T, r Request) (*Results, string) {
	t.Helper()
	dir := t.TempDir()
	want.NoError(t, Prepare(t.Context(), r, dir, false))
	return want.Must(Run(t.Context(), dir, Options{})), dir
}

func TestAProposalIsTheUsersFileWithTheSmallestEditHoweverItWasRun(t *testing.T) {
	t.Parallel()
	r := request(t, "rounds=7..12")
	results, _ := tuned(t, r)
	want.Equal(t, results.Summary, []any{results.Outcome, results.Before[0].Met}, []any{Met, false})
	best := results.Proposals[0]
	want.Equal(t, "the changes", fmt.Sprint(best.Changes), "[circuit.laps 1 → 2]")
	want.Equal(t, "the file", string(want.Must(os.ReadFile(best.File))), strings.Replace(sprint, "laps: 1", "laps: 2", 1))

	dir := t.TempDir()
	want.NoError(t, Prepare(t.Context(), r, dir, false))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	_, err := Run(ctx, dir, Options{Threads: 1, Progress: func(stage string, share float64) {
		if stage != firstStage.name && share > 0.5 {
			stop()
		}
	}})
	want.Is(t, "it was stopped", err, context.Canceled)
	want.NoError(t, Prepare(t.Context(), r, dir, false))
	for study, parts, err := Pending(t.Context(), dir); len(parts) > 0 || err != nil; study, parts, err = Pending(t.Context(), dir) { // as on a cluster
		want.NoError(t, err)
		for _, part := range parts {
			want.NoError(t, balance.RunPart(t.Context(), study, part, balance.Options{}))
		}
	}
	again := want.Must(Run(t.Context(), dir, Options{}))
	want.Equal(t, "the figures after a stop, and in parts", string(jsonOf(again.Proposals[0].After)), string(jsonOf(best.After)))

	r.Seed++
	want.Error(t, Prepare(t.Context(), r, dir, false), "holds another search")
	r.Races.Circuits = []string{again.Proposals[0].File}
	want.Error(t, Prepare(t.Context(), r, dir, true), "would replace")
	want.Error(t, Prepare(t.Context(), r, filepath.Join(dir, planFile), true), "cannot hold a search")
}

func TestWhatMeetsTheAimsGetsNoProposal(t *testing.T) {
	t.Parallel()
	results, dir := tuned(t, request(t, "rounds=..20", "grid=30-70"))
	want.Equal(t, "the outcome, the proposals and the stages", []any{results.Outcome, results.Proposals, len(want.Must(os.ReadDir(filepath.Join(dir, stagesDir))))}, []any{AlreadyMet, []Proposal{}, 1})
}

func TestAnAimOutOfReachGivesOnlyTheNearest(t *testing.T) {
	t.Parallel()
	r := request(t, "rounds=90..")
	r.MayChange, r.Budget.Rounds = []string{"laps"}, 1
	results, _ := tuned(t, r)
	want.Equal(t, "the outcome, the proposals and the nearest", []any{results.Outcome, results.Proposals, fmt.Sprint(results.Nearest[0].Changes)}, []any{NotMet, []Proposal{}, "[circuit.laps 1 → 3]"})
}

func TestABadRequestMakesNoFolder(t *testing.T) {
	for cause, change := range map[string]func(*Request){
		"rounds":           func(r *Request) { r.Aims = []string{"ronds=3..4"} },
		"needs a range":    func(r *Request) { r.Aims = []string{"rounds=15..12"} },
		"state one":        func(r *Request) { r.Aims = []string{"upgrade"} },
		"bears on":         func(r *Request) { r.Aims, r.MayChange = []string{"upgrade=..5"}, nil },
		"stress":           func(r *Request) { r.MayChange = []string{"stres"} },
		"no effect":        func(r *Request) { r.MayChange = []string{"garage.dealt"} },
		"only one circuit": func(r *Request) { r.Races.Circuits, r.MayChange = []string{"usa", "italy"}, []string{"heat"} },
	} {
		r, dir := request(t), filepath.Join(t.TempDir(), "out")
		change(&r)
		err := Prepare(t.Context(), r, dir, false)
		want.Error(t, err, cause)
		want.Equal(t, cause+": it is bad input, and there is a folder", []bool{input.IsBad(err), safefile.Exists(dir)}, []bool{true, false})
	}
}
