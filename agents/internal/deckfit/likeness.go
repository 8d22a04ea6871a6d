package deckfit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Likeness compares a deck with a driver at one venue. Each pair has the deck's figure, and then the driver's.
type Likeness struct {
	Circuit string `json:"circuit"`
	Races   int    `json:"races"`
	// Wins is the share that one car of the deck wins among five of the driver's. The next six come from the same races.
	Wins float64 `json:"win_rate"`
	// Rounds is the mean finishing round, and Spread the standard deviation of the finishing time.
	Rounds [2]float64 `json:"rounds"`
	Spread [2]float64 `json:"spread"`
	// Slipstreams and Spins are for one car in one race.
	Slipstreams [2]float64 `json:"slipstreams"`
	Spins       [2]float64 `json:"spins"`
	// CornerGap and WorstCornerGap are how far apart the two are in the mean round of taking a corner.
	CornerGap      float64 `json:"corner_gap"`
	WorstCornerGap float64 `json:"worst_corner_gap"`
	// LeadChanges is for a race of six alike.
	LeadChanges [2]float64 `json:"lead_changes"`
	// Surge is the share by which the last lap is quicker than the earlier ones.
	Surge [2]float64 `json:"surge"`
}

const measuring = "deck measurement" // a purpose of seeds that no fit uses

// Wins is the share of races that an entrant wins in one seat against some cars of another.
func (v *Venue) Wins(ctx context.Context, one, others env.Entrant, cars, races int) (float64, error) {
	all, err := v.newLineUp([]env.Entrant{one, others}, oneAmong(cars), races, false).race(ctx, measuring, 0, races)
	if err != nil {
		return 0, err
	}
	return meanOf(seatsOf(all, 0, 1), won), nil
}

// Compare races one car of a deck among a driver's.
func (v *Venue) Compare(ctx context.Context, deck *engine.Deck, driver env.Entrant, races int) (l Likeness, err error) {
	l.Circuit, l.Races = v.Label(), races
	entrants := []env.Entrant{{Pilot: engine.Pilot{Deck: deck}}, driver}
	mixed, err := v.newLineUp(entrants, oneAmong(fieldSize), races, true).race(ctx, measuring, 0, races)
	if err != nil {
		return l, err
	}
	var splits [2][]float64
	for i, runs := range [...][]run{seatsOf(mixed, 0, 1), seatsOf(mixed, 1, fieldSize)} {
		alike, err := v.Study(ctx, entrants[i], max(1, races/8))
		if err != nil {
			return l, err
		}
		for race := range slices.Chunk(alike.runs, fieldSize) {
			l.LeadChanges[i] += float64(leadChanges(race)*fieldSize) / float64(len(alike.runs))
		}
		t := v.timesOf(runs, alike.clock)
		splits[i], l.Spread[i], l.Spins[i], l.Surge[i] = t.splits, t.spread, t.spins, alike.surge()
		l.Rounds[i], l.Slipstreams[i] = meanOf(runs, v.rounds), meanOf(runs, slipstreams)
	}
	if l.Wins = meanOf(seatsOf(mixed, 0, 1), won); len(v.lines) > 0 {
		l.CornerGap, l.WorstCornerGap = floats.Distance(splits[0], splits[1], 1)/float64(len(v.lines)), floats.Distance(splits[0], splits[1], math.Inf(1))
	}
	return l, nil
}

func meanOf(runs []run, of func(run) float64) float64 { return stat.Mean(lists.Map(runs, of), nil) }

func won(r run) float64 {
	if r.Place == 1 {
		return 1
	}
	return 0
}

// rounds lets a car that the race's end overtook drive on at its mean pace.
func (v *Venue) rounds(r run) float64 {
	return float64(r.Rounds) * max(1, float64(v.length)/float64(max(r.Distance, 1)))
}

func slipstreams(r run) (count float64) {
	for _, t := range r.turns {
		count += float64(t.slips)
	}
	return count
}

// leadChanges counts the rounds that end with another car strictly ahead of the last leader, until one finishes.
func leadChanges(race []run) (changes int) {
	leader := 0
	for round := range slices.Min(lists.Map(race, func(r run) int { return len(r.turns) })) {
		before := leader
		for seat, r := range race {
			if r.turns[round].to > race[leader].turns[round].to {
				leader = seat
			}
		}
		if round > 0 && leader != before {
			changes++
		}
	}
	return changes
}
