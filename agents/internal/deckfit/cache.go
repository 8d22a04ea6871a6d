package deckfit

import (
	"context"
	"fmt"
	"sync"

	"github.com/pitwall-rl/pitwall/agents/automa"
)

// workedOut has the cards that this process has worked out, as values of *cardJob by the venue and the design.
var workedOut sync.Map

type cardJob struct {
	busy chan struct{} // a lock that a context can give up on
	card *automa.Card
}

// CardOf returns the design's own card for the venue, or else works one out, once in a process.
func (v *Venue) CardOf(ctx context.Context, design *automa.Design) (automa.Card, error) {
	if card := design.Card(v.Key); card != nil {
		return *card, nil
	}
	found, _ := workedOut.LoadOrStore(fmt.Sprint(v.Key, design.Level, design.Reserve, design.Style, design.Moves), &cardJob{busy: make(chan struct{}, 1)})
	job := found.(*cardJob)
	select {
	case job.busy <- struct{}{}:
		defer func() { <-job.busy }()
	case <-ctx.Done():
		return automa.Card{}, context.Cause(ctx)
	}
	if job.card == nil {
		card, err := v.Card(ctx, design, Usual)
		if err != nil {
			return card, err
		}
		job.card = &card
	}
	return v.describe(job.card.CircuitCard()), nil // under this venue's names
}
