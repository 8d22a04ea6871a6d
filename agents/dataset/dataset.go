// Package dataset records a driver's decisions for offline learning, as a NumPy archive. docs/python.md has its arrays.
package dataset

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// mostDecisions keeps a recording, which is held in memory, to a few gigabytes.
const mostDecisions = 10_000_000

// A Recording says whose decisions to record, and in which races.
type Recording struct {
	// Series gives the races and the encoding.
	Series *env.Series
	Driver env.Entrant
	// Rivals fill the seats but the first in turn. With none, the driver has every seat, and all are recorded.
	Rivals []env.Entrant
	Races  int
	// Seed decides the races, which are not those of a match or a training with the same seed.
	Seed uint64
	// Threads is 0 for all cores. It does not change the file.
	Threads int
	// Progress, if set, is told of each race that ends, from any goroutine.
	Progress func()
}

// A race holds its decisions in the order of play. The entries of legal and tags lie end to end.
type race struct {
	features       []int8
	counts         []int16
	legal, actions []engine.Action
	tags           []encoding.Tags
	races          []int32
	seats, places  []int8
	rounds         []int32
}

// Archive plays the races, and returns the .npz file and the number of decisions in it.
func (r Recording) Archive(ctx context.Context) (file []byte, decisions int, err error) {
	switch cars := slices.Max(r.Series.Spec().Cars); {
	case r.Driver.NewDriver == nil:
		return nil, 0, input.Errorf("%s is moved by cards, and makes no decisions to record", r.Driver.Name)
	case r.Races < 1 || r.Threads < 0:
		return nil, 0, input.Errorf("a dataset cannot have %d races on %d threads", r.Races, r.Threads)
	case len(r.Rivals) >= cars:
		return nil, 0, input.Errorf("%d rivals do not go into the other seats of %d cars", len(r.Rivals), cars)
	}
	if err := r.Series.RefuseHeldOut(); err != nil {
		return nil, 0, err
	}
	var (
		races       = make([]race, r.Races)
		next, total atomic.Int64
	)
	workers, playing := errgroup.WithContext(ctx)
	for range min(cmp.Or(r.Threads, runtime.GOMAXPROCS(0)), r.Races) {
		workers.Go(func() error {
			w, err := r.newRecorder(playing)
			for n := int(next.Add(1) - 1); n < r.Races && err == nil; n = int(next.Add(1) - 1) {
				races[n], err = w.record(r.Series.Setup(engine.Derive(r.Seed, "dataset", 0), uint64(n)), n)
				if total.Add(int64(len(races[n].actions))) > mostDecisions {
					return input.Errorf("a dataset holds up to %d decisions, about %d of these races: make several, with different seeds", mostDecisions, n)
				}
				if r.Progress != nil {
					r.Progress()
				}
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, 0, err
	}
	file, err = r.archive(ctx, races)
	return file, int(total.Load()), err
}

// A recorder plays races for one goroutine, as the driver that is recorded.
type recorder struct {
	driver   env.Driver
	field    *env.Field
	played   engine.Race
	spec     *encoding.Spec
	observer *env.Observer
	features []float32
	legal    []engine.Action
	tags     []encoding.Tags
	race     race
}

func (r Recording) newRecorder(ctx context.Context) (w *recorder, err error) {
	catalog, spec := r.Series.Catalog(), r.Series.Encoding()
	w = &recorder{
		driver: r.Driver.NewDriver(), played: catalog.NewRaces(1)[0], spec: spec, observer: r.Series.NewObserver(),
		features: make([]float32, len(spec.Features)), legal: make([]engine.Action, catalog.MaxLegal()), tags: make([]encoding.Tags, catalog.MaxLegal()),
	}
	recorded := env.Entrant{Name: r.Driver.Name, NewDriver: func() env.Driver { return w }}
	seats, rivals := []env.Entrant{recorded}, lists.Or(r.Rivals, recorded)
	for seat := range slices.Max(r.Series.Spec().Cars) - 1 {
		seats = append(seats, rivals[seat%len(rivals)])
	}
	if w.field, err = env.NewField(seats); err == nil {
		w.field.StopAt(ctx)
	}
	return w, err
}

func (w *recorder) record(setup engine.Setup, n int) (race, error) {
	w.race = race{}
	if err := w.field.Race(w.played, setup); err != nil {
		return race{}, err
	}
	for _, seat := range w.race.seats {
		w.race.races = append(w.race.races, int32(n))
		w.race.places = append(w.race.places, int8(w.played.Standing(int(seat)).Place))
	}
	return w.race, nil
}

// Choose implements [env.Driver].
func (w *recorder) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	action, err := w.driver.Choose(view, rng)
	if err == nil {
		err = w.observer.Prepare(view)
	}
	if err != nil {
		return 0, err
	}
	r, count := &w.race, w.observer.Observe(view, w.features, w.legal, w.tags)
	for i, scaled := range w.features {
		r.features = append(r.features, int8(math.Round(float64(scaled/w.spec.Features[i].Scale))))
	}
	r.counts, r.legal, r.tags = append(r.counts, int16(count)), append(r.legal, w.legal[:count]...), append(r.tags, w.tags[:count]...)
	r.actions, r.seats = append(r.actions, action), append(r.seats, int8(view.Seat()))
	r.rounds = append(r.rounds, int32(w.played.Standing(view.Seat()).Rounds))
	return action, nil
}
