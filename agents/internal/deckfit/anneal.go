package deckfit

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A Goal is the times that a deck should keep on a course.
type Goal struct {
	Course *Course
	Times  Times
	// Share is the goal's weight, and its part of the cars that the model drives.
	Share float64
	// Drag is how much later the real races finish than the model, as a share of its rounds.
	Drag float64
	// Scatter is how much more widely the real races spread than the model, in rounds.
	Scatter float64
}

// Model returns the times that the model gives a deck, without drag or scatter.
func (g *Goal) Model(deck *engine.Automa) Times {
	const cars = 4000
	return g.Course.drive(deck, cars, modelDraws())
}

var modelDraws = sync.OnceValue(func() draws { return newDraws(new(engine.RNG)) })

// The misses that count alike: in the finishing round as a share, in rounds at a
// corner, in the logarithm of the spread, and in a figure's distance from the draft.
const (
	finishMiss = 0.007
	cornerMiss = 0.17
	spreadMiss = 0.08
	figureMiss = 12
)

func (g *Goal) loss(got Times) (loss float64) {
	square := func(x float64) float64 { return x * x }
	for i, round := range got.Corners {
		loss += square((round*(1+g.Drag)-g.Times.Corners[i])/cornerMiss) / float64(len(got.Corners))
	}
	const leastSpread = 0.1
	loss += square((got.Finish*(1+g.Drag)/g.Times.Finish-1)/finishMiss) + square(math.Log((max(0, got.Spread+g.Scatter)+leastSpread)/(g.Times.Spread+leastSpread))/spreadMiss)
	return loss * g.Share
}

// A chain is one run of the annealing.
type chain struct {
	tried *atomic.Int64 // by both chains
	goals []Goal
	draft *engine.Automa
	rng   engine.RNG
	cards draws
	deck  engine.Automa
}

func figures(c *engine.AutomaCard) [5]*int8 {
	return [...]*int8{&c.Slow, &c.Steady, &c.Fast, &c.Corner, &c.Wait}
}

// loss drives about so many turns.
func (c *chain) loss(deck *engine.Automa, turns int) (loss float64) {
	for i := range c.goals {
		g := &c.goals[i]
		own := c.cards[i*len(c.cards)/2/len(c.goals)/engine.MaxAutomaCards*engine.MaxAutomaCards:] // so that the goals do not share their luck
		loss += g.loss(g.Course.drive(deck, max(len(g.Course.Grid), int(g.Share*float64(turns)/g.Times.Finish)), own))
	}
	for i := range deck.Cards {
		drafted := figures(&c.draft.Cards[i])
		for j, figure := range figures(&deck.Cards[i]) {
			away := float64(*figure-*drafted[j]) / figureMiss
			loss += away * away
		}
	}
	return loss
}

// vary changes a copy of the deck a little, and reports whether that is one to try.
func (c *chain) vary(deck *engine.Automa) bool {
	const mostStray = 3
	deck.Counter, deck.Cards = c.deck.Counter, append(deck.Cards[:0], c.deck.Cards...)
	pick := func(figure int) *int8 { return figures(&deck.Cards[c.rng.IntN(len(deck.Cards))])[figure] }
	figure, step := c.rng.IntN(5), int8(2*c.rng.IntN(2)-1)
	switch kind := c.rng.IntN(20); {
	case kind == 0:
		*[...]*int8{&deck.Counter.SlowUpTo, &deck.Counter.FastFrom}[figure%2] += step
	case kind < 10:
		*pick(figure) += step
	case kind < 14:
		*pick(figure) += step
		*pick(figure) -= step
	default:
		*pick(figure) += step
		*pick(c.rng.IntN(5)) += int8(2*c.rng.IntN(2) - 1)
	}
	for i := range deck.Cards {
		card := &deck.Cards[i]
		if card.Steady = max(card.Slow, card.Steady); card.Wait > mostWait {
			return false
		}
		card.Fast = max(card.Steady, card.Fast)
	}
	// A counter that strayed far from the source's moves would leave a column of the cards unused.
	strays := func(figure, drafted int8) bool { return max(figure-drafted, drafted-figure) > mostStray }
	return deck.Validate() == nil && !strays(deck.Counter.SlowUpTo, c.draft.Counter.SlowUpTo) && !strays(deck.Counter.FastFrom, c.draft.Counter.FastFrom)
}

func (c *chain) run(ctx context.Context, tries int) {
	const turns, warmth = 40_000, 0.03
	loss, trial := c.loss(&c.deck, turns), engine.Automa{}
	for try := 0; try < tries && progress.Report(ctx, "annealing", float64(c.tried.Add(1))/float64(2*tries)) == nil; try++ {
		if !c.vary(&trial) {
			continue
		}
		slack := -warmth * (1 - float64(try)/float64(tries)) * math.Log(float64(c.rng.Uint64()>>11+1)/(1<<53))
		if next := c.loss(&trial, turns); next < loss+slack {
			c.deck, trial, loss = trial, c.deck, next
		}
	}
}

// Anneal returns a full deck that keeps closer to the goals than start, and near the draft.
// The threads, if there are two, change only how long that takes.
func Anneal(ctx context.Context, goals []Goal, draft, start *engine.Automa, tries, threads int, seed uint64) *engine.Automa {
	var (
		chains  [2]chain
		workers sync.WaitGroup
		tried   atomic.Int64
	)
	for i := range chains {
		c := &chains[i]
		*c = chain{tried: &tried, goals: goals, draft: draft, rng: engine.RNG(engine.Derive(seed, "chain", uint64(i)))}
		c.cards, c.deck = newDraws(&c.rng), engine.Automa{Counter: start.Counter, Cards: slices.Clone(start.Cards)}
		if workers.Go(func() { c.run(ctx, tries) }); threads == 1 {
			workers.Wait()
		}
	}
	workers.Wait()
	const turns = 400_000
	judge := chain{goals: goals, draft: draft, cards: modelDraws()}
	if judge.loss(&chains[1].deck, turns) < judge.loss(&chains[0].deck, turns) {
		return &chains[1].deck
	}
	return &chains[0].deck
}
