package memo

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// A claim is a table that only says that it is large.
type claim int

func (c claim) Bytes() int { return int(c) }

func counting(bytes int) (*Map[int, claim], *atomic.Int64) {
	builds := new(atomic.Int64)
	return New(func(context.Context, int, int) (claim, error) {
		builds.Add(1)
		return claim(bytes), nil
	}), builds
}

func inMemory(m *Map[int, claim]) (tables int) {
	runtime.GC()
	for _, r := range m.records {
		if r.kept.Value() != nil {
			tables++
		}
	}
	return tables
}

func TestTablesThatNoRaceUsesStayWithinTheBudget(t *testing.T) {
	m, _ := counting(usualBudget / 10)
	cache, race := m.NewCache(), new(int)
	for key := range 500 {
		want.Must(cache.Get(t.Context(), race, key, 0))
	}
	want.Equal(t, "tables in memory", inMemory(m), 10)
}

func TestRacesInLanesKeepTheirTablesWhateverTheBudget(t *testing.T) {
	const threads, lanes, cars = 3, 20, 6
	m, builds := counting(usualBudget)
	var workers sync.WaitGroup
	for thread := range threads {
		workers.Go(func() {
			cache, races := m.NewCache(), make([]int, lanes)
			for range 4 {
				for i := range lanes * cars {
					want.Must(cache.Get(t.Context(), &races[i%lanes], thread*lanes+i%lanes, i/lanes))
				}
				runtime.GC()
			}
		})
	}
	workers.Wait()
	want.Equal(t, "builds", int(builds.Load()), threads*lanes*cars)
}

func TestWorkThatComesBackKeepsItsTablesIfTheyAllFit(t *testing.T) {
	const keys = 40
	for bytes, fits := range map[int]bool{revisitBudget / keys: true, revisitBudget / keys * 2: false} {
		m, _ := counting(bytes)
		cache, race := m.NewCache(), new(int)
		for i := range 3 * keys {
			want.Must(cache.Get(t.Context(), race, i%keys, 0))
			runtime.GC()
		}
		want.Equal(t, "tables in memory", inMemory(m), map[bool]int{true: keys, false: engine.MaxCars}[fits])
	}
}

func TestWorkThatSaysItComesBackBuildsEachTableOnce(t *testing.T) {
	const keys = 40
	m, builds := counting(revisitBudget / keys)
	cache, race := m.NewCache(), new(int)
	for i := range 2 * keys {
		want.Must(cache.Get(Revisiting(t.Context()), race, i%keys, 0))
		runtime.GC()
	}
	want.Equal(t, "builds", int(builds.Load()), keys)
}

func TestACancelledBuildIsNotKeptAndHoldsUpNobody(t *testing.T) {
	first, cancel := context.WithCancel(t.Context())
	began := make(chan struct{})
	m := New(func(ctx context.Context, _, _ int) (claim, error) {
		if ctx == first {
			close(began)
			<-ctx.Done()
		}
		return 7, ctx.Err()
	})
	failure := make(chan error)
	go func() {
		_, err := m.NewCache().Get(first, nil, 1, 0)
		failure <- err
	}()
	<-began
	done, stop := context.WithCancel(t.Context())
	stop()
	_, err := m.NewCache().Get(done, nil, 1, 0)
	want.Equal(t, "the error of one that waits", err, context.Canceled)
	cancel()
	want.Equal(t, "the next one's table", want.Must(m.NewCache().Get(t.Context(), nil, 1, 0)), claim(7))
	want.Equal(t, "the builder's error", <-failure, context.Canceled)
}
