package agents

import (
	"context"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/internal/deckfit"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A Fitting makes an automa deck that races like a driver. docs/automa.md has the method.
type Fitting struct {
	// Series must have one number of cars, and no season. Each circuit counts by its share of the races.
	Series *env.Series
	Source env.Entrant
	// Races is the size of each measurement, or 0 for 1,800. The annealing grows with it.
	Races int
	Seed  uint64
	// Threads is 0 for all cores. It does not change the deck.
	Threads int
	// Progress, if set, is told the share done, often and from any goroutine.
	Progress func(share float64)
}

// levelStep is how much longer each level takes than the one above, as a share of the source's rounds.
const levelStep = 0.04

// A fit is a Fitting in progress.
type fit struct {
	Fitting
	paced    *env.Series // the races in which times are taken
	goals    []deckfit.Goal
	circuits []int // of the goals
	draft    *engine.Automa
	deck     *engine.Automa
	passes   uint64
	// stages counts the timings and annealings that a fit has, and stage those begun.
	stage, stages int
}

func (f Fitting) open() (*fit, error) {
	if f.Races == 0 {
		f.Races = 1800
	}
	if len(f.Series.Spec().Cars) != 1 || f.Series.Season() != nil || f.Races < 1 || f.Threads < 0 {
		return nil, input.Errorf("an automa is fitted to some races with one number of cars, on circuits and not on a season")
	}
	if automaOf(f.Series) == nil {
		return nil, input.Errorf("no deck can drive %s", f.Series.Spec().Game)
	}
	paced, err := f.Series, error(nil)
	if automaOf(f.Series).TimedAlone {
		paced, err = f.Series.WithCars(1)
	}
	return &fit{Fitting: f, paced: paced}, err
}

func (f *fit) time(ctx context.Context, series *env.Series, driver env.Entrant) (*timing, error) {
	f.passes++
	return timeDriver(f.nextStage(ctx), series, driver, f.Source, f.Races, f.Threads, engine.Derive(f.Seed, "fitting", f.passes))
}

// nextStage returns a context that reports a stage's progress as its part of the whole fit's.
func (f *fit) nextStage(ctx context.Context) context.Context {
	done := float64(f.stage)
	f.stage++
	return progress.With(ctx, func(_ string, share float64) {
		if f.Progress != nil {
			f.Progress(min((done+share)/float64(f.stages), 0.99))
		}
	})
}

func automaEntrant(deck *engine.Automa) env.Entrant {
	return env.Entrant{Pilot: engine.Pilot{Automa: deck}}
}

// Fit returns a deck for each of some levels, from 1 for a beginner's rival to 5 for the source's equal.
func (f Fitting) Fit(ctx context.Context, levels ...int) (decks []*engine.Automa, err error) {
	if i := slices.IndexFunc(levels, func(level int) bool { return level < 1 || level > automa.Levels }); i >= 0 {
		return nil, input.Errorf("the levels are 1 to %d, not %d", automa.Levels, levels[i])
	}
	fit, err := f.open()
	if err != nil {
		return nil, err
	}
	const plainStages, trafficStages = 8, 4
	fit.stages = plainStages + len(slices.DeleteFunc(slices.Clone(levels), func(level int) bool { return level == automa.Levels }))
	if fit.paced != f.Series && f.Series.Spec().Cars[0] > 1 {
		fit.stages += trafficStages
	}
	if err := fit.study(ctx); err != nil {
		return nil, err
	}
	lead, err := fit.match(ctx)
	if err != nil {
		return nil, err
	}
	for _, level := range levels {
		decks = append(decks, fit.slowed(ctx, automa.Levels-level, lead))
	}
	return decks, ctx.Err()
}

// study times the source, and drafts a deck from its moves.
func (f *fit) study(ctx context.Context) error {
	source, err := f.time(ctx, f.paced, f.Source)
	if err != nil {
		return err
	}
	cars := float64(f.Races * f.paced.Spec().Cars[0])
	for i, times := range source.times {
		if times.Cars > 0 {
			f.goals, f.circuits = append(f.goals, deckfit.Goal{Course: source.courses[i], Times: times, Share: float64(times.Cars) / cars}), append(f.circuits, i)
		}
	}
	f.draft = source.habits.Draft()
	f.deck = f.draft
	return nil
}

// anneal aims at the source's times, longer by a share.
func (f *fit) anneal(ctx context.Context, start *engine.Automa, longer float64, tries int) *engine.Automa {
	goals := slices.Clone(f.goals)
	for i := range goals {
		goals[i].Drag = (1+goals[i].Drag)/(1+longer) - 1
	}
	return deckfit.Anneal(f.nextStage(ctx), goals, f.draft, start, tries, f.Threads, engine.Derive(f.Seed, "annealing", f.passes))
}

// match tunes the deck until it keeps the source's times and wins its share. To
// win that it may have to be a little quicker or slower, by the share returned.
func (f *fit) match(ctx context.Context) (longer float64, err error) {
	const (
		passes      = 3
		mostLeeway  = 0.008
		winsPerPace = 1.8 // the share of wins that a car gains for each share of its rounds saved, near an even one
	)
	cars := f.Series.Spec().Cars[0]
	for pass := range passes {
		f.deck = f.anneal(ctx, f.deck, longer, f.Races*(passes-pass))
		timed, err := f.time(ctx, f.paced, automaEntrant(f.deck))
		if err != nil {
			return 0, err
		}
		f.learnTraffic(ctx, timed, pass)
		if f.paced != f.Series && cars > 1 && pass == 0 {
			err = f.setOvertakes(ctx)
		}
		if f.paced != f.Series && cars > 1 && pass > 0 {
			timed, err = f.time(ctx, f.Series, automaEntrant(f.deck))
		}
		if err != nil {
			return 0, err
		}
		if pass > 0 && cars > 1 {
			longer = min(max(longer+(timed.winRate-1/float64(cars))/winsPerPace/float64(pass+1), -mostLeeway), mostLeeway)
		}
	}
	f.deck = f.anneal(ctx, f.deck, longer, f.Races)
	return longer, nil
}

// learnTraffic averages in how the real races differ from the model. A circuit with few of them leans on the others.
func (f *fit) learnTraffic(ctx context.Context, timed *timing, pass int) {
	const priorCars = 60
	type gap struct{ drag, scatter float64 }
	gaps, common := make([]gap, len(f.goals)), gap{}
	for i := range f.goals {
		if times := timed.times[f.circuits[i]]; times.Cars > 0 && ctx.Err() == nil {
			model, share := f.goals[i].Model(f.deck), float64(times.Cars)/float64(f.Races)
			gaps[i] = gap{times.Finish/model.Finish - 1, times.Spread - model.Spread}
			common = gap{common.drag + share*gaps[i].drag, common.scatter + share*gaps[i].scatter}
		}
	}
	for i := range f.goals {
		g, n := &f.goals[i], float64(timed.times[f.circuits[i]].Cars)
		g.Drag += ((n*gaps[i].drag+priorCars*common.drag)/(n+priorCars) - g.Drag) / float64(pass+1)
		g.Scatter += ((n*gaps[i].scatter+priorCars*common.scatter)/(n+priorCars) - g.Scatter) / float64(pass+1)
	}
}

// setOvertakes finds how many cards must overtake for traffic to cost the deck what it costs the source.
func (f *fit) setOvertakes(ctx context.Context) error {
	var wins [2]float64
	for i := range wins {
		deckfit.SetOvertakes(f.deck, i*len(f.deck.Cards))
		timed, err := f.time(ctx, f.Series, automaEntrant(f.deck))
		if err != nil {
			return err
		}
		wins[i] = timed.winRate
	}
	share := (1/float64(f.Series.Spec().Cars[0]) - wins[0]) / max(wins[1]-wins[0], 0.01)
	deckfit.SetOvertakes(f.deck, int(math.Round(share*float64(len(f.deck.Cards)))))
	return nil
}

// slowed returns the deck some levels down: slower all round, and with a spin more for every second one.
func (f *fit) slowed(ctx context.Context, steps int, longer float64) *engine.Automa {
	if steps == 0 {
		return f.deck
	}
	start := &engine.Automa{Counter: f.deck.Counter, Cards: slices.Clone(f.deck.Cards)}
	deckfit.AddSpins(start, steps/2)
	return f.anneal(ctx, start, longer+levelStep*float64(steps), 2*f.Races)
}

// A Likeness compares a deck with its source.
type Likeness struct {
	Circuits []CircuitLikeness `json:"circuits"`
	// WinRate is the deck's, with one car among the source's, over Races.
	WinRate float64 `json:"win_rate"`
	Races   int     `json:"races"`
}

// A CircuitLikeness has times among the source's cars in Heat, and alone in Formula.
type CircuitLikeness struct {
	Circuit string `json:"circuit"`
	// The mean of the finishing round, and its standard deviation.
	Rounds       float64 `json:"rounds"`
	SourceRounds float64 `json:"source_rounds"`
	Spread       float64 `json:"spread"`
	SourceSpread float64 `json:"source_spread"`
	// How far apart the two are in the mean round of reaching a corner: over all corners, and at the worst.
	CornerGap      float64 `json:"corner_gap"`
	WorstCornerGap float64 `json:"worst_corner_gap"`
}

// Compare races a deck and the source, on seeds that no fit uses.
func (f Fitting) Compare(ctx context.Context, deck *engine.Automa) (Likeness, error) {
	f.Seed, f.Progress = engine.Derive(f.Seed, "likeness", 0), nil
	fit, err := f.open()
	if err != nil {
		return Likeness{}, err
	}
	source, err := fit.time(ctx, fit.paced, f.Source)
	if err != nil {
		return Likeness{}, err
	}
	own, err := fit.time(ctx, fit.paced, automaEntrant(deck))
	mixed := own
	if err == nil && fit.paced != f.Series {
		mixed, err = fit.time(ctx, f.Series, automaEntrant(deck))
	}
	if err != nil {
		return Likeness{}, err
	}
	l := Likeness{WinRate: mixed.winRate, Races: fit.Races}
	for i, circuit := range f.Series.Catalog().Circuits() {
		if a, b := own.times[i], source.times[i]; a.Cars > 0 && b.Cars > 0 {
			mean, worst := a.Gaps(b)
			l.Circuits = append(l.Circuits, CircuitLikeness{circuit.Label(), a.Finish, b.Finish, a.Spread, b.Spread, mean, worst})
		}
	}
	return l, nil
}
