package agents

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/internal/deckfit"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A Fitting makes automa decks, and their cards for the races of a series. docs/automa.md has the method.
type Fitting struct {
	// Series gives the circuits, rules and laps. The levels are always for six cars.
	Series *env.Series
	// Effort multiplies the races behind each card. With 0 a card is the one that a race would work out for itself.
	Effort float64
	// Threads is 0 for all cores. It changes no result.
	Threads int
	// Progress, if set, is told the share of a call that is done, from any goroutine.
	Progress func(share float64)

	venues []*deckfit.Venue
}

// A Source opens a driver for a series.
type Source func(*env.Series) (env.Entrant, error)

// Named is the source of a driver that [Open] knows.
func Named(name string) Source {
	return func(series *env.Series) (env.Entrant, error) { return open(series, strings.TrimSpace(name)) }
}

// open finds the distinct venues of the series.
func (f *Fitting) open() error {
	catalog := f.Series.Catalog()
	if games.Of(catalog.Game()).Automa == nil {
		return input.Errorf("no deck can drive %s", f.Series.Spec().Game)
	}
	if f.venues != nil {
		return nil
	}
	const draws = 20 // for each pair, since a series may draw its rules by lot
	var kinds []raceKind
	for n := range draws * len(catalog.Circuits()) * len(catalog.Rules()) {
		setup := f.Series.Setup(0, uint64(n))
		kinds = append(kinds, raceKind{setup.Circuit, setup.Rules, setup.Laps})
	}
	slices.SortFunc(kinds, func(a, b raceKind) int { return cmp.Or(a.circuit-b.circuit, a.rules-b.rules) })
	var venues []*deckfit.Venue
	for _, kind := range slices.Compact(kinds) {
		v, err := deckfit.NewVenue(catalog, kind.circuit, kind.rules, kind.laps)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(venues, func(other *deckfit.Venue) bool { return other.Key == v.Key }) {
			venues = append(venues, v)
		}
	}
	f.venues = venues
	return nil
}

// atEach does some work at every venue, side by side.
func atEach[T any](ctx context.Context, f *Fitting, work func(context.Context, *deckfit.Venue) (T, error)) ([]T, error) {
	if err := f.open(); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	results, shares := make([]T, len(f.venues)), make([]float64, len(f.venues))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(f.Threads, runtime.GOMAXPROCS(0)))
	for i, v := range f.venues {
		report := func(_ string, share float64) {
			mu.Lock()
			defer mu.Unlock()
			if shares[i] = share; f.Progress != nil {
				f.Progress(floats.Sum(shares) / float64(len(shares)))
			}
		}
		group.Go(func() (err error) {
			defer report("", 1)
			if err = ctx.Err(); err == nil {
				results[i], err = work(progress.With(ctx, report), v)
			}
			return err
		})
	}
	return results, group.Wait()
}

// with opens a source at a venue for some work.
func (s Source) with(ctx context.Context, v *deckfit.Venue, work func(env.Entrant) error) error {
	driver, err := s(v.Series(ctx))
	if err != nil {
		return err
	}
	defer Close(driver)
	return work(driver)
}

// Distil returns a deck that races in a driver's manner. It has no level or circuit cards yet.
func (f *Fitting) Distil(ctx context.Context, source Source) (automa.Design, error) {
	races := deckfit.Effort(cmp.Or(f.Effort, 1)).StudyRaces()
	pairs, err := atEach(ctx, f, func(ctx context.Context, v *deckfit.Venue) (pair [2]*deckfit.Study, err error) {
		if pair[1], err = v.StudyChampion(ctx, races); err != nil {
			return pair, err
		}
		err = source.with(ctx, v, func(driver env.Entrant) error {
			pair[0], err = v.Study(ctx, driver, races)
			return err
		})
		return pair, err
	})
	if err != nil {
		return automa.Design{}, err
	}
	side := func(i int) []*deckfit.Study {
		return lists.Map(pairs, func(p [2]*deckfit.Study) *deckfit.Study { return p[i] })
	}
	return deckfit.Distil(side(0), side(1)), nil
}

// Cards returns a design's circuit cards at its level. It works out those that the design lacks.
func (f *Fitting) Cards(ctx context.Context, design *automa.Design) ([]automa.Card, error) {
	if design.Level < 1 || design.Level > automa.Levels {
		return nil, input.Errorf("the levels are 1 to %d, not %d", automa.Levels, design.Level)
	}
	return atEach(ctx, f, func(ctx context.Context, v *deckfit.Venue) (automa.Card, error) {
		if f.Effort == 0 || design.Card(v.Key) != nil {
			return v.CardOf(ctx, design)
		}
		return v.Card(ctx, design, deckfit.Effort(f.Effort))
	})
}

// A Likeness compares a deck with a driver on one circuit.
type Likeness = deckfit.Likeness

// Compare races one car of a design among five of a driver's on each circuit, on seeds that no fit uses.
func (f *Fitting) Compare(ctx context.Context, design *automa.Design, source Source, races int) ([]Likeness, error) {
	return atEach(ctx, f, func(ctx context.Context, v *deckfit.Venue) (l Likeness, err error) {
		card, err := v.CardOf(ctx, design)
		if err == nil {
			err = source.with(ctx, v, func(driver env.Entrant) error {
				l, err = v.Compare(ctx, design.Deck(card.CircuitCard()), driver, races)
				return err
			})
		}
		return l, err
	})
}

// ChampionWins returns, for each circuit, the champion's share of some races in which all other cars are a design's.
func (f *Fitting) ChampionWins(ctx context.Context, design *automa.Design, cars, races int) ([]float64, error) {
	return atEach(ctx, f, func(ctx context.Context, v *deckfit.Venue) (float64, error) {
		card, err := v.CardOf(ctx, design)
		if err != nil {
			return 0, err
		}
		champion, err := v.Champion(ctx)
		if err != nil {
			return 0, err
		}
		return v.Wins(ctx, champion, env.Entrant{Pilot: engine.Pilot{Deck: design.Deck(card.CircuitCard())}}, cars, races)
	})
}
