package deckfit

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
)

// A turn is one round of one car.
type turn struct {
	from, to     int
	towed, spent int
	slips        int
	spun         bool
}

// move is the distance that the car made by itself.
func (t *turn) move() int { return t.to - t.from - t.towed }

// A run is one car's race. It has turns only if the race was traced.
type run struct {
	engine.Standing
	turns []turn
}

// A traced is a race that notes each car's turns.
type traced struct {
	engine.Race
	at    [fieldSize]int
	turns [fieldSize][]turn
}

func (v *Venue) trace(race engine.Race) engine.Race {
	t := &traced{Race: race}
	race.Listen(func(e engine.Event) {
		if e.Seat != engine.NoSeat {
			t.note(e, v.game.Note(e))
		}
	})
	return t
}

func (t *traced) note(e engine.Event, n adapter.TurnNote) {
	turns, from, to := &t.turns[e.Seat], t.at[e.Seat], t.Standing(e.Seat).Distance
	if t.at[e.Seat] = to; e.Round == 0 {
		return
	}
	for len(*turns) < e.Round {
		*turns = append(*turns, turn{from: from, to: from})
	}
	last := &(*turns)[e.Round-1]
	last.to, last.towed, last.spent, last.spun = to, last.towed+n.Towed, last.spent+n.Spent, last.spun || n.Spin
	if n.Slips {
		last.slips++
	}
}

// A lineUp races one field again and again.
type lineUp struct {
	venue *Venue
	batch *batch.Batch
	seats []int
}

// newLineUp seats the entrants as seats says. It is sized for so many races at a time, on one thread.
func (v *Venue) newLineUp(entrants []env.Entrant, seats []int, races int, traces bool) *lineUp {
	var wrap func(engine.Race) engine.Race
	if traces {
		wrap = v.trace
	}
	return &lineUp{v, batch.New(v.series, entrants, 1, races, wrap), seats}
}

// oneAmong seats the first entrant once, and the second everywhere else. The grid is drawn by lot.
func oneAmong(cars int) []int { return append([]int{0}, slices.Repeat([]int{1}, cars-1)...) }

// race returns the runs, by race and then by seat, of some races from a number on.
func (p *lineUp) race(ctx context.Context, purpose string, first, count int) ([][]run, error) {
	races := make([][]run, count)
	seated := func(n int) (engine.Setup, []int) {
		return engine.Setup{Cars: len(p.seats), Laps: p.venue.laps, Seed: engine.Derive(0, purpose, uint64(n))}, p.seats
	}
	return races, p.batch.Play(ctx, first, first+count, seated, func(r batch.Result) {
		runs := make([]run, len(p.seats))
		for seat := range runs {
			runs[seat].Standing = r.Race.Standing(seat)
			if t, ok := r.Race.(*traced); ok {
				runs[seat].turns, t.turns[seat] = t.turns[seat], nil
			}
		}
		races[r.N-first] = runs
	})
}

// seatsOf joins the runs of some seats, from first up to end.
func seatsOf(races [][]run, first, end int) (runs []run) {
	for _, race := range races {
		runs = append(runs, race[first:end]...)
	}
	return runs
}
