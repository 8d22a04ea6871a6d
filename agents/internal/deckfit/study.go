package deckfit

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/env"
)

// A Study is how a driver races at a venue, among cars like itself.
type Study struct {
	venue *Venue
	runs  []run
	clock clock
	times
}

// times are the means over some runs.
type times struct {
	// splits has the round in which a car takes each corner of the race.
	splits []float64
	// finish is the time of a [clock], and spread its standard deviation.
	finish, spread float64
	spins          float64
}

// A clock turns a result into a time in rounds, with a fraction for how far the car is from the line.
type clock struct{ length, stride float64 }

func (c clock) read(rounds, distance int) float64 {
	const mostGained = 0.95 // no overshoot makes up for a round
	return float64(rounds) - min((float64(distance)-c.length)/c.stride, mostGained)
}

// Study races a driver, which must have been opened for the venue's [Venue.Series], against itself.
func (v *Venue) Study(ctx context.Context, driver env.Entrant, races int) (*Study, error) {
	all, err := v.newLineUp([]env.Entrant{driver}, make([]int, fieldSize), races, true).race(ctx, "deck study", 0, races)
	if err != nil {
		return nil, err
	}
	s := &Study{venue: v, runs: seatsOf(all, 0, fieldSize)}
	moves := s.values(func(_ int, t *turn) (int, bool) { return t.to - t.from, true })
	s.clock = clock{float64(v.length), max(1, quantile(moves, 0.9))}
	s.times = v.timesOf(s.runs, s.clock)
	return s, nil
}

// StudyChampion is Study for the champion, which it makes only once.
func (v *Venue) StudyChampion(ctx context.Context, races int) (*Study, error) {
	if v.champion != nil {
		return v.champion, nil
	}
	champion, err := v.Champion(ctx)
	if err == nil {
		v.champion, err = v.Study(ctx, champion, races)
	}
	return v.champion, err
}

func (v *Venue) timesOf(runs []run, c clock) times {
	t, finishes := times{splits: make([]float64, len(v.lines))}, make([]float64, len(runs))
	for i, r := range runs {
		finishes[i] = c.read(r.Rounds, r.Distance)
		passed := 0
		for round, turn := range r.turns {
			for ; passed < v.passed(turn.to); passed++ {
				t.splits[passed] += float64(round + 1)
			}
			if turn.spun {
				t.spins++
			}
		}
		for ; passed < len(v.lines); passed++ { // The race ended first, so it drives on at its mean pace.
			t.splits[passed] += float64(r.Rounds*v.lines[passed].At)/float64(max(r.Distance, 1)) + 0.5
		}
	}
	floats.Scale(1/float64(len(runs)), t.splits)
	t.finish, t.spread = stat.PopMeanStdDev(finishes, nil)
	t.spins /= float64(len(runs))
	return t
}

// values collects a figure from the turns that have one. Rounds count from 1.
func (s *Study) values(of func(round int, t *turn) (int, bool)) (values []float64) {
	for _, r := range s.runs {
		for i := range r.turns {
			if value, ok := of(i+1, &r.turns[i]); ok {
				values = append(values, float64(value))
			}
		}
	}
	return values
}

// quantile sorts some values, and returns 0 for none.
func quantile(values []float64, p float64) float64 {
	if slices.Sort(values); len(values) == 0 {
		return 0
	}
	return stat.Quantile(p, stat.Empirical, values, nil)
}

// A stretch is where a turn was made: in a corner, on the straight before one, or in the sprint.
type stretch struct {
	corner    int // -1 for the sprint
	cornering bool
}

// stretchOf passes over the turns that show no choice of speed: the start, a spin, and drawing up before a corner.
func (v *Venue) stretchOf(round int, t *turn) (s stretch, ok bool) {
	const drawsUp = 3
	if t.spun || t.move() <= 0 || round <= 2 {
		return s, false
	}
	line, ahead := v.LineAfter(t.from)
	if !ahead {
		return stretch{corner: -1}, true
	}
	return stretch{line.Corner, t.to >= line.At}, t.to >= line.At || line.At-t.to > drawsUp
}

// moves returns the driver's moves in each stretch, sorted.
func (s *Study) moves() map[stretch][]float64 {
	moves := map[stretch][]float64{}
	s.values(func(round int, t *turn) (int, bool) {
		if where, ok := s.venue.stretchOf(round, t); ok {
			moves[where] = append(moves[where], float64(t.move()))
		}
		return 0, false
	})
	for _, list := range moves {
		slices.Sort(list)
	}
	return moves
}
