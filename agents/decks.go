package agents

import (
	"sync"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/internal/deckfit"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
)

func openAutoma(series *env.Series, text, name string) (env.Entrant, error) {
	if games.Of(series.Catalog().Game()).Automa == nil {
		return env.Entrant{}, input.Errorf("no deck can drive %s", series.Spec().Game)
	}
	file, err := automa.Load(series.Spec().Game, name)
	if err != nil {
		return env.Entrant{}, err
	}
	if file.First != nil {
		return env.Entrant{Name: text, Pilot: engine.Pilot{Automa: file.First}}, nil
	}
	decks := &seriesDecks{series: series, design: &file.Design, ready: map[raceKind]*engine.Deck{}}
	rough := deckfit.Rough(file.Level, games.Of(series.Catalog().Game()).Automa.UsualPace)
	e := env.Entrant{Name: text, Pilot: engine.Pilot{Deck: file.Deck(rough)}, PilotFor: decks.pilotFor}
	released, err := automa.Released(series.Spec().Game, name)
	if released != nil {
		e.Released = &engine.Pilot{Automa: released}
	}
	return e, err
}

// seriesDecks gives each race of a series a deck with the card for its circuit, rules and laps.
type seriesDecks struct {
	series *env.Series
	design *automa.Design
	mu     sync.RWMutex
	ready  map[raceKind]*engine.Deck
}

type raceKind struct{ circuit, rules, laps int }

func (d *seriesDecks) pilotFor(setup engine.Setup) (engine.Pilot, error) {
	kind := raceKind{setup.Circuit, setup.Rules, setup.Laps}
	d.mu.RLock()
	deck := d.ready[kind]
	d.mu.RUnlock()
	if deck != nil {
		return engine.Pilot{Deck: deck}, nil
	}
	venue, err := deckfit.NewVenue(d.series.Catalog(), kind.circuit, kind.rules, kind.laps)
	if err != nil {
		return engine.Pilot{}, err
	}
	card, err := venue.CardOf(d.series.Context(), d.design)
	if err != nil {
		return engine.Pilot{}, err
	}
	deck = d.design.Deck(card.CircuitCard())
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ready[kind] = deck
	return engine.Pilot{Deck: deck}, nil
}
