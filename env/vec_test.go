package env_test

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func replaceOnce(t *testing.T, text, old, replacement string) string {
	t.Helper()
	if !strings.Contains(text, old) {
		t.Fatalf("%q is not in %s", old, text)
	}
	return strings.Replace(text, old, replacement, 1)
}

func newVec(t *testing.T, s *env.Series, options env.VecOptions) (*env.Vec, *env.Buffers) {
	t.Helper()
	vec, out := want.Must(env.NewVec(s, options)), s.NewBuffers(options.Races)
	t.Cleanup(vec.Close)
	want.NoError(t, vec.Reset(7, out))
	return vec, out
}

func pick(s *env.Series, out *env.Buffers, actions []engine.Action, rng *engine.RNG) []engine.Action {
	for row, count := range out.Counts {
		actions[row] = out.Legal[row*s.Catalog().MaxLegal()+rng.IntN(int(count))]
	}
	return actions
}

func rowOf[T any](buffer []T, row, rows int) []T {
	width := len(buffer) / rows
	return buffer[row*width:][:width]
}

func padded[T any](part []T, length int) []T { return append(part, make([]T, length-len(part))...) }

// A shadow is an Env that plays along with one row of a Vec.
type shadow struct {
	*env.Env
	step   env.Step
	number uint64
	totals [engine.MaxCars]float64
}

func (sh *shadow) start(number uint64) {
	sh.number, sh.step, sh.totals = number, want.Must(sh.Reset(7, number)), [engine.MaxCars]float64{}
}

var shaped = env.Reward{Places: []float32{8, 4, 2, 0, -1, -2}, Round: -1, Distance: 0.25, Beyond: 0.5}

func TestVecAgreesWithSingleEnvs(t *testing.T) {
	// The caps stop some races short, and in Heat only after some cars have finished.
	for game, limit := range map[string]int{"heat": 24, "formula": 15} {
		s := want.Must(env.Open(env.Spec{Game: game, Laps: 1, MaxRounds: limit}))
		rivals := append([]env.Entrant{{}, {}}, want.Must(agents.Open(s, "random", "random"))...)
		for name, options := range map[string]env.Options{"self-play": {}, "shaped": {Reward: shaped}, "with rivals": {Entrants: rivals}} {
			t.Run(game+"/"+name, func(t *testing.T) { compareVec(t, s, options) })
		}
	}
}

func compareVec(t *testing.T, s *env.Series, options env.Options) {
	t.Helper()
	const rows = 5
	vec, out := newVec(t, s, env.VecOptions{Options: options, Races: rows, Threads: 3})
	shadows, actions, rng, endings := make([]*shadow, rows), make([]engine.Action, rows), engine.RNG(1), map[bool]int{}
	for row := range shadows {
		shadows[row] = &shadow{Env: want.Must(env.New(s, options))}
		shadows[row].start(uint64(row))
	}
	for step := 0; endings[true] < 3 || endings[false] < 3; step++ {
		for row, sh := range shadows {
			most := s.Catalog().MaxLegal()
			got := []any{int(out.Seats[row]), rowOf(out.Features, row, rows), rowOf(out.Mask, row, rows), rowOf(out.Legal, row, rows), rowOf(out.Tags, row, rows)}
			if !reflect.DeepEqual(got, []any{sh.step.Seat, sh.step.Features, sh.step.Mask, padded(sh.step.Legal, most), padded(sh.step.Tags, most)}) || step > 1e5 {
				t.Fatalf("step %d, row %d: the observations differ, or some ending never came: %v", step, row, endings)
			}
			if len(options.Entrants) > 0 && (sh.step.Seat == 2 || sh.step.Seat == 3) {
				t.Fatal("the caller was asked for a driver's seat")
			}
		}
		want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
		for row, sh := range shadows {
			sh.step = want.Must(sh.Step(actions[row]))
			if !slices.Equal(rowOf(out.Rewards, row, rows), padded(sh.step.Rewards, engine.MaxCars)) || out.Terminated[row] != sh.step.Terminated || out.Truncated[row] != sh.step.Truncated {
				t.Fatalf("step %d, row %d: the rewards or flags differ", step, row)
			}
			for seat, r := range sh.step.Rewards {
				sh.totals[seat] += float64(r)
			}
			if sh.step.Terminated || sh.step.Truncated {
				endings[sh.step.Truncated]++
				want.Equal(t, "the last observation", rowOf(out.FinalFeatures, row, rows), sh.step.Features)
				sh.checkTotals(t, s, options.Reward, rowOf(out.FinalStandings, row, rows)[:sh.Race().Cars()])
				sh.start(sh.number + rows)
			}
		}
	}
}

// checkTotals wants every seat to have been paid for its place exactly once.
func (sh *shadow) checkTotals(t *testing.T, s *env.Series, reward env.Reward, standings []engine.Standing) {
	t.Helper()
	start := newRace(s)
	want.NoError(t, start.Reset(s.Setup(7, sh.number)))
	for seat, end := range standings {
		want.Equal(t, "the final standing", end, sh.Race().Standing(seat))
		total, length := 1-0.4*float64(end.Place-1), start.Length()
		if reward.Places != nil {
			total = float64(reward.Places[end.Place-1]) - float64(end.Rounds) + 0.25*float64(min(end.Distance, length)-start.Standing(seat).Distance) +
				0.5*float64(min(max(end.Distance-length, 0), 12))
		}
		if math.Abs(sh.totals[seat]-total) > 1e-4 {
			t.Errorf("seat %d, with %+v, was paid %v in all, want %v", seat, end, sh.totals[seat], total)
		}
	}
}

// raceLogs plays the middle legal action everywhere, and returns the standings of the first races by number.
func raceLogs(t *testing.T, s *env.Series, rows, threads int) []string {
	t.Helper()
	const races = 12
	vec, out := newVec(t, s, env.VecOptions{Races: rows, Threads: threads})
	logs, done, actions := make([]string, races), make([]int, rows), make([]engine.Action, rows)
	for slices.Contains(logs, "") {
		for row, count := range out.Counts {
			actions[row] = rowOf(out.Legal, row, rows)[count/2]
		}
		want.NoError(t, vec.Step(actions, out))
		for row := range rows {
			if n := row + done[row]*rows; (out.Terminated[row] || out.Truncated[row]) && n < races {
				logs[n] = fmt.Sprint(rowOf(out.FinalStandings, row, rows))
				done[row]++
			}
		}
	}
	return logs
}

func TestARaceIsTheSameInAnyBatch(t *testing.T) {
	for _, game := range env.Games() {
		s := want.Must(env.Open(env.Spec{Game: game.Name(), Laps: 1, MaxRounds: 60}))
		alone := raceLogs(t, s, 1, 1)
		want.Equal(t, "5 rows on 2 threads", raceLogs(t, s, 5, 2), alone)
		want.Equal(t, "12 rows on 4 threads", raceLogs(t, s, 12, 4), alone)
	}
}

func TestNetworksPlayInBatchesAsTheyDoOneByOne(t *testing.T) {
	const rows = 32
	for _, game := range env.Games() {
		s := want.Must(env.Open(env.Spec{Game: game.Name(), Laps: 1, MaxRounds: 20}))
		batched := append([]env.Entrant{{}}, want.Must(agents.Open(s, "champion", "random", "champion", "champion"))...)
		single := slices.Clone(batched)
		for seat := 1; seat < len(single); seat++ {
			single[seat].NewDriver = func() env.Driver { return struct{ env.Driver }{batched[seat].NewDriver()} }
		}
		open := func(entrants []env.Entrant) (*env.Vec, *env.Buffers) {
			return newVec(t, s, env.VecOptions{Options: env.Options{Reward: shaped, Entrants: entrants}, Races: rows, Threads: 1, Linger: true})
		}
		vec, out := open(batched)
		plain, plainOut := open(single)
		actions, rng := make([]engine.Action, rows), engine.RNG(1)
		for step, ends := 0, 0; ends < 5; step++ {
			want.NoError(t, errors.Join(vec.Step(pick(s, out, actions, &rng), out), plain.Step(actions, plainOut)))
			if !reflect.DeepEqual(out, plainOut) {
				t.Fatalf("%s: the buffers differ after step %d", game.Name(), step)
			}
			if out.Terminated[0] || out.Truncated[0] {
				ends++
			}
		}
	}
}

func TestVecAllocatesNothing(t *testing.T) {
	for _, game := range env.Games() {
		s := want.Must(env.Open(env.Spec{Game: game.Name(), Laps: 1}))
		for name, options := range map[string]env.VecOptions{
			"one thread":  {Races: 8, Threads: 1, Options: env.Options{Reward: shaped}},
			"two threads": {Races: 8, Threads: 2},
			"with a bot":  {Races: 8, Threads: 1, Options: env.Options{Entrants: want.Must(agents.Open(s, "racer"))}},
		} {
			vec, out := newVec(t, s, options)
			actions, rng := make([]engine.Action, 8), engine.RNG(1)
			// Long enough for every row to start new races.
			want.Equal(t, game.Name()+", "+name, testing.AllocsPerRun(3, func() {
				for range 800 {
					want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
				}
			}), 0)
		}
	}
}

func TestOneIllegalActionChangesNothingInAVec(t *testing.T) {
	s := want.Must(env.Open(env.Spec{}))
	vec, out := newVec(t, s, env.VecOptions{Races: 6, Threads: 2})
	rng, before := engine.RNG(1), string(want.Must(vec.Save()))
	actions := pick(s, out, make([]engine.Action, 6), &rng)
	actions[4] = engine.Action(slices.Index(rowOf(out.Mask, 4, 6), false))
	err := vec.Step(actions, out)
	want.Error(t, err, "row 4")
	want.Is(t, "it is ErrIllegalAction", err, engine.ErrIllegalAction)
	want.Equal(t, "the races", string(want.Must(vec.Save())), before)
	want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
}

func TestARaceLingersForOneStepAndARowResetsAlone(t *testing.T) {
	s := want.Must(env.Open(env.Spec{MaxRounds: 1}))
	vec, out := newVec(t, s, env.VecOptions{Races: 2, Linger: true})
	single, rng, actions := want.Must(env.New(s, env.Options{})), engine.RNG(1), make([]engine.Action, 2)
	want.NoError(t, vec.ResetRow(1, 9, 40, out))
	want.Error(t, vec.ResetRow(2, 9, 40, out), "no row 2")
	for _, number := range []uint64{40, 42} {
		step := want.Must(single.Reset(9, number))
		for want.Equal(t, "the first observation", rowOf(out.Features, 1, 2), step.Features); !step.Truncated; {
			actions[0], actions[1] = out.Legal[0], step.Legal[rng.IntN(len(step.Legal))]
			step = want.Must(single.Step(actions[1]))
			want.NoError(t, vec.Step(actions, out))
		}
		want.NoError(t, vec.Load(want.Must(vec.Save()), out))
		want.Equal(t, "the end", []any{rowOf(out.Features, 1, 2), out.Truncated[1], out.Counts[1]}, []any{step.Features, true, int32(0)})
		want.NoError(t, vec.Step([]engine.Action{out.Legal[0], -1}, out))
	}
}

func TestMisuseIsAnError(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Cars: []int{2}}))
	vec, out := newVec(t, s, env.VecOptions{Races: 2})
	want.Error(t, vec.Step(make([]engine.Action, 3), out), "3 actions for 2 races")
	want.Error(t, vec.Step(make([]engine.Action, 2), s.NewBuffers(3)), "Seats has 3 entries")
	vec.Close()
	want.Error(t, vec.Step(make([]engine.Action, 2), out), "closed")
	want.Error(t, vec.Reset(1, out), "closed")

	_, err := want.Must(env.New(s, env.Options{})).Step(0)
	want.Error(t, err, "needs a Reset")
	_, err = env.New(s, env.Options{Entrants: want.Must(agents.Open(s, "legend", "random"))})
	want.Error(t, err, "no seat to the caller")
	_, err = env.NewVec(s, env.VecOptions{})
	want.Error(t, err, "0 races")
}

func TestASavedVecGoesOnAlike(t *testing.T) {
	for _, game := range env.Games() {
		s := want.Must(env.Open(env.Spec{Game: game.Name(), Laps: 1}))
		options := env.VecOptions{Races: 3, Options: env.Options{Reward: shaped, Entrants: want.Must(agents.Open(s, "random"))}}
		vec, out := newVec(t, s, options)
		twin, twinOut := newVec(t, s, options)
		actions, rng := make([]engine.Action, 3), engine.RNG(1)
		for step := range 1500 {
			want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
			if step == 500 {
				want.NoError(t, twin.Load(want.Must(vec.Save()), twinOut))
			} else if step > 500 {
				want.NoError(t, twin.Step(actions, twinOut))
				if !slices.Equal(out.Features, twinOut.Features) || !slices.Equal(out.Rewards, twinOut.Rewards) {
					t.Fatalf("%s: they part ways at step %d", game.Name(), step)
				}
			}
		}
	}
}

func TestAStepIsTheCallersToKeep(t *testing.T) {
	e := want.Must(env.New(want.Must(env.Open(env.Spec{})), env.Options{Reward: shaped}))
	step := want.Must(e.Reset(1, 0))
	for range 50 {
		kept, text := step, fmt.Sprint(step)
		step = want.Must(e.Step(step.Legal[0]))
		want.Equal(t, "an earlier step", kept, text)
	}
}

func TestSmallerFieldsSpanTheSameRewards(t *testing.T) {
	for cars, rewards := range map[int][]float32{1: {0}, 2: {-1, 1}, 3: {-1, 0, 1}, 5: {-1, -0.5, 0, 0.5, 1}} {
		e := want.Must(env.New(want.Must(env.Open(env.Spec{Cars: []int{cars}, MaxRounds: 2})), env.Options{}))
		step := want.Must(e.Reset(1, 0))
		for !step.Truncated {
			step = want.Must(e.Step(step.Legal[0]))
		}
		want.Equal(t, fmt.Sprint(cars, " cars"), slices.Sorted(slices.Values(step.Rewards)), rewards)
	}
}

func TestSeedsAndPurposesShareNoDeal(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Circuits: []string{"usa"}}))
	race, seen := newRace(s), map[string]string{}
	for seed := uint64(1); seed <= 2; seed++ {
		for _, purpose := range []string{"", "training", "match"} {
			derived := seed
			if purpose != "" {
				derived = engine.Derive(seed, purpose, 0)
			}
			for n := range uint64(1500) {
				want.NoError(t, race.Reset(s.Setup(derived, n)))
				var deal []byte
				for seat := range 6 {
					deal = fmt.Append(deal, observe(s, race.View(seat)).features[:8], race.Standing(seat))
				}
				here := fmt.Sprint("race ", n, " of seed ", seed, " for ", purpose)
				if first, again := seen[string(deal)]; again {
					t.Fatalf("%s repeats %s", here, first)
				}
				seen[string(deal)] = here
			}
		}
	}
}

func TestAMaskSwappedInIsWrittenWhole(t *testing.T) {
	s := want.Must(env.Open(env.Spec{}))
	vec, out := newVec(t, s, env.VecOptions{Races: 1})
	actions, rng := make([]engine.Action, 1), engine.RNG(1)
	for range 20 {
		out.Mask = slices.Repeat([]bool{true}, len(out.Mask))
		want.NoError(t, vec.Step(pick(s, out, actions, &rng), out))
		want.Equal(t, "open actions", len(slices.DeleteFunc(slices.Clone(out.Mask), func(open bool) bool { return !open })), out.Counts[0])
	}
}
