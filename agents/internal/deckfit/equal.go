package deckfit

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// equal works out the top level's card. That must match the champion alone among champions and one against one too,
// which the model cannot foresee. So it races several cards in those fields, and keeps the one that is nearest in all.
func (v *Venue) equal(ctx context.Context, design *automa.Design, effort Effort, what string) (best automa.Card, err error) {
	each, least := min(effort, Usual), math.Inf(1)
	// A pack of decks may do better than a lone one, so every other try lets the pack be a little too strong.
	shares, tries := [...]float64{automa.ChampionWins(automa.Levels), 0.145}, effort.of(2)
	for try := range tries {
		part := progress.With(ctx, func(_ string, share float64) {
			_ = progress.Report(ctx, what, 0.99*(float64(try)+share)/float64(tries))
		})
		share := shares[try%len(shares)]
		card, err := v.calibrate(part, design, each, share, engine.RNG(try), what)
		if err != nil || tries == 1 {
			return card, err
		}
		miss, err := v.unlikeness(ctx, design.Deck(card.CircuitCard()), each)
		if err != nil {
			return card, err
		}
		if miss += square((share - automa.ChampionWins(automa.Levels)) / 0.07); miss < least {
			best, least = card, miss
		}
	}
	return best, nil
}

// unlikeness is the sum of squares of how a deck differs from the champion, each difference over what is tolerable.
func (v *Venue) unlikeness(ctx context.Context, deck *engine.Deck, effort Effort) (float64, error) {
	champion, err := v.Champion(ctx)
	if err != nil {
		return 0, err
	}
	entrants, races := []env.Entrant{{Pilot: engine.Pilot{Deck: deck}}, champion}, effort.of(min(300, 5000/int(1+v.champion.finish)))
	mixed, err := v.newLineUp(entrants, oneAmong(fieldSize), races, true).race(ctx, "deck among champions", 0, races)
	if err != nil {
		return 0, err
	}
	duels, err := v.newLineUp(entrants, oneAmong(2), races, false).race(ctx, "deck duel", 0, races)
	if err != nil {
		return 0, err
	}
	own, others := seatsOf(mixed, 0, 1), seatsOf(mixed, 1, fieldSize)
	ownTimes, theirTimes := v.timesOf(own, v.champion.clock), v.timesOf(others, v.champion.clock)
	miss := square((meanOf(own, won)-1.0/fieldSize)/0.05) + square((meanOf(seatsOf(duels, 0, 1), won)-0.5)/0.08)
	miss += square((meanOf(own, v.rounds)/meanOf(others, v.rounds) - 1) / 0.02)
	miss += min(2, square((ownTimes.spins-theirTimes.spins)/(theirTimes.spins/3+0.02)))
	if len(v.lines) > 0 {
		miss += square(floats.Distance(ownTimes.splits, theirTimes.splits, math.Inf(1)) / 0.5)
	}
	return miss, nil
}
