package deckfit

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// An Effort multiplies the races that a card is worked out from.
type Effort float64

// Usual is the effort behind a card that a race is waiting for.
const Usual Effort = 1

// StudyRaces is the size of a study at that effort.
func (e Effort) StudyRaces() int { return e.of(60) }

func (e Effort) of(count int) int { return max(1, int(float64(e)*float64(count))) }

// A calibration is the work on one card.
type calibration struct {
	venue  *Venue
	study  *Study
	effort Effort
	target float64 // the champion's share of wins
	deck   *engine.Deck
	aim    aim
	rng    engine.RNG
	// rough serves the annealing, and fine the last corrections.
	rough, fine *model
	raced       int
}

// A trial is what real races of the champion against five of a deck have shown.
type trial struct {
	card engine.CircuitCard
	wins int
	// leads has, for each race, the rounds by which the champion was ahead of its best rival.
	leads []float64
}

// Card works out the card that puts a deck at its level. It depends only on the design, the venue and the effort.
func (v *Venue) Card(ctx context.Context, design *automa.Design, effort Effort) (automa.Card, error) {
	const usualLength = 600
	// A very long race gets fewer trials, and needs fewer: its result hangs less on one card.
	effort *= Effort(max(0.15, min(1, usualLength/float64(v.length))))
	what := fmt.Sprintf("the card of level %d for %s", design.Level, v.Label())
	defer func() { _ = progress.Report(ctx, what, 1) }()
	_ = progress.Report(ctx, what, 0) // the races heed the context themselves
	if design.Level == automa.Levels {
		return v.equal(ctx, design, effort, what)
	}
	return v.calibrate(ctx, design, effort, automa.ChampionWins(design.Level), 0, what)
}

// calibrate works out a card against five of which the champion wins a share.
func (v *Venue) calibrate(ctx context.Context, design *automa.Design, effort Effort, share float64, seed engine.RNG, what string) (automa.Card, error) {
	const usualRounds = 60
	study, err := v.StudyChampion(ctx, effort.StudyRaces())
	if err != nil {
		return automa.Card{}, err
	}
	champion, err := v.Champion(ctx)
	if err != nil {
		return automa.Card{}, err
	}
	cars := min(1, usualRounds/study.finish)
	c := &calibration{
		venue: v, study: study, effort: effort, target: share, rng: seed, deck: design.Deck(study.draft(design.Level)),
		rough: newModel(study, 16+int(144*cars)), fine: newModel(study, 64+int(576*cars)),
	}
	c.deck.Circuit.Gauge = min(max(c.deck.Circuit.Gauge, design.Reserve+2), engine.MaxGauge)
	c.takeAim(design)
	field := []env.Entrant{champion, {PilotFor: func(engine.Setup) (engine.Pilot, error) { return engine.Pilot{Deck: c.deck}, nil }}}
	if err := c.shape(ctx, field, what); err != nil {
		return automa.Card{}, err
	}
	card, err := c.level(ctx, field, what)
	return v.describe(card), err
}

// takeAim starts from the champion's times, in the design's style.
func (c *calibration) takeAim(design *automa.Design) {
	const leastSpread, spinsPerLevel = 0.25, 0.004
	s, v, below := c.study, c.venue, float64(automa.Levels-design.Level)
	surgeOnStraights(&c.deck.Circuit, design.Style.Surge)
	a := aim{times: s.times, draft: c.deck.Circuit.Clone(), spinRatio: 1, leeway: 1 + min(below, 2)*1.25}
	a.traffic.splits, a.splits = make([]float64, len(s.splits)), slices.Clone(s.splits)
	a.spread = max(s.spread, leastSpread)
	// The best of five is about 1.2 deviations from the champion's time, whose own scatter is the greater part of that.
	a.front = s.finish + 1.2*a.spread*distuv.UnitNormal.Quantile(c.target)
	a.spins = max(0, s.spins+float64(len(s.splits))*(float64(design.Style.Spins)/1000+spinsPerLevel*below))

	lastLap, surge := s.finish*float64(max(v.lastLap(), 0))/float64(v.length), float64(design.Style.Surge)/100
	for i, split := range a.splits {
		a.splits[i] -= surge * max(0, split-lastLap)
	}
	a.finish -= surge * (s.finish - lastLap)
	c.aim = a
}

// shape anneals the card, and learns from real races what traffic adds to the model.
func (c *calibration) shape(ctx context.Context, field []env.Entrant, what string) error {
	races := c.effort.of(100)
	lineUp := c.venue.newLineUp(field, oneAmong(fieldSize), races, true)
	for pass, heat := range [...]float64{2, 0.7} {
		_ = progress.Report(ctx, what, 0.1+0.2*float64(pass))
		tries := 300 + 70*len(c.deck.Circuit.Corners)
		c.deck.Circuit = search{c.rough, tries * (2 - pass), heat}.run(ctx, *c.deck, &c.aim, &c.rng)
		t := trial{card: c.deck.Circuit}
		runs, err := c.try(ctx, lineUp, &t, races)
		if err != nil {
			return err
		}
		raced, modelled := c.venue.timesOf(seatsOf(runs, 1, fieldSize), c.study.clock), c.rough.forecast(c.deck)
		floats.SubTo(c.aim.traffic.splits, raced.splits, modelled.splits)
		c.aim.traffic.finish, c.aim.traffic.spread = raced.finish-modelled.finish, raced.spread-modelled.spread
		c.aim.spinRatio = (raced.spins + 0.05) / (modelled.spins + 0.05)
		c.aim.front = modelled.front + t.shift(c.target)
	}
	c.deck.Circuit = search{c.rough, 200, 0.1}.run(ctx, *c.deck, &c.aim, &c.rng)
	return ctx.Err()
}

// level races a card until it proves right or wrong, corrects one that is wrong, and returns the best that it has tried.
func (c *calibration) level(ctx context.Context, field []env.Entrant, what string) (engine.CircuitCard, error) {
	step, enough, most := c.effort.of(150), c.effort.of(750), c.raced+c.effort.of(2400)
	lineUp := c.venue.newLineUp(field, oneAmong(fieldSize), step, false)
	t := &trial{card: c.deck.Circuit}
	trials := []*trial{t}
	for c.raced < most {
		_ = progress.Report(ctx, what, 0.5+0.49*float64(c.raced)/float64(most))
		if _, err := c.try(ctx, lineUp, t, step); err != nil {
			return t.card, err
		}
		const closeEnough = 0.012
		if off, doubt := t.off(c.target); off <= closeEnough+1.2*doubt {
			if len(t.leads) >= enough {
				break
			}
			continue
		}
		c.aim.front = c.fine.forecast(c.deck).front + t.shift(c.target)
		c.aim.leeway *= 1.15 // the level comes first
		c.deck.Circuit = search{c.fine, 100, 0}.run(ctx, *c.deck, &c.aim, &c.rng)
		if i := slices.IndexFunc(trials, func(t *trial) bool { return reflect.DeepEqual(t.card, c.deck.Circuit) }); i >= 0 {
			t = trials[i]
		} else {
			t = &trial{card: c.deck.Circuit}
			trials = append(trials, t)
		}
	}
	risk := func(t *trial) float64 { off, doubt := t.off(c.target); return off + 1.5*doubt }
	return slices.MinFunc(trials, func(a, b *trial) int { return cmp.Compare(risk(a), risk(b)) }).card, ctx.Err()
}

// try adds some races of the present deck to a trial.
func (c *calibration) try(ctx context.Context, p *lineUp, t *trial, count int) ([][]run, error) {
	races, err := p.race(ctx, "deck level", c.raced, count)
	if c.raced += count; err != nil {
		return nil, err
	}
	for _, runs := range races {
		best := math.Inf(1)
		for _, r := range runs[1:] {
			best = min(best, c.study.clock.read(r.Rounds, r.Distance))
		}
		if t.leads = append(t.leads, best-c.study.clock.read(runs[0].Rounds, runs[0].Distance)); runs[0].Place == 1 {
			t.wins++
		}
	}
	return races, nil
}

// off returns how far the champion's share of wins is from a target, and the standard error of that.
func (t *trial) off(target float64) (off, doubt float64) {
	races := float64(len(t.leads))
	if races == 0 {
		return 1, 1
	}
	return math.Abs(float64(t.wins)/races - target), math.Sqrt(target * (1 - target) / races)
}

// shift is the rounds that the deck should take longer for the champion to win a share, if its leads are normal.
func (t *trial) shift(target float64) float64 {
	const fewest, leastSpread = 3, 0.2
	mean, spread := stat.PopMeanStdDev(t.leads, nil)
	// A few races lost by a wide margin would overstate the spread near a dead heat.
	sorted := slices.Clone(t.leads)
	spread = max(min(spread, (quantile(sorted, 0.84)-quantile(sorted, 0.16))/2), leastSpread)
	z := distuv.UnitNormal.Quantile((float64(t.wins) + 0.5) / float64(len(t.leads)+1))
	if t.wins < fewest {
		z = min(z, mean/spread)
	} else if len(t.leads)-t.wins < fewest {
		z = max(z, mean/spread)
	}
	return spread * (distuv.UnitNormal.Quantile(target) - z)
}
