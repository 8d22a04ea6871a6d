// Package deckfit distils automa decks from a driver's races, and works out the circuit cards that set them to a level.
package deckfit

import (
	"context"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/content"
)

// fieldSize is the number of cars for which the levels are defined.
const fieldSize = engine.DefaultCars

// A Venue is one circuit under one ruleset, over some laps.
type Venue struct {
	// Key is equal for venues whose races are.
	Key string
	adapter.DeckCourse
	game   *adapter.Automa
	series *env.Series
	laps   int // as a set-up gives them
	length int
	// lines has the corners of the whole race, and next the index there of the first beyond each distance from the last grid slot on.
	lines []engine.Line
	next  []int32
	first int

	champion *Study
}

// NewVenue returns the venue of a catalog's circuit and ruleset, over the laps that a set-up gives.
func NewVenue(catalog engine.Catalog, circuit, rules, laps int) (*Venue, error) {
	v := &Venue{game: games.Of(catalog.Game()).Automa, laps: laps}
	own, err := catalog.Game().Open(catalog.Circuits()[circuit:][:1], []engine.Document{v.game.Plain(catalog.Rules()[rules])})
	if err != nil {
		return nil, err
	}
	race := own.NewRaces(1)[0]
	if err := race.Reset(engine.Setup{Cars: fieldSize, Laps: v.laps}); err != nil {
		return nil, err
	}
	v.DeckCourse, v.length = v.game.Course(race), race.Length()
	v.layLines()
	digest, err := content.Digest(own.Circuits()[0], own.Rules()[0])
	if err != nil {
		return nil, err
	}
	v.Key = fmt.Sprint(digest, "-", v.length)
	v.series, err = env.Of(own)
	return v, err
}

func (v *Venue) layLines() {
	v.first = slices.Min(v.Grid)
	for lap := -v.Lap; lap <= v.length; lap += v.Lap {
		for i, corner := range v.Corners {
			if at := lap + corner.At; at > v.first && at <= v.length {
				v.lines = append(v.lines, engine.Line{At: at, Corner: i, Limit: corner.Limit})
			}
		}
	}
	for at, next := v.first, 0; at <= v.length; at++ {
		for next < len(v.lines) && v.lines[next].At <= at {
			next++
		}
		v.next = append(v.next, int32(next))
	}
}

// passed counts the race's corners that a car at a distance has behind it.
func (v *Venue) passed(distance int) int {
	return int(v.next[min(max(distance, v.first), v.length)-v.first])
}

// LineAfter implements [engine.Road].
func (v *Venue) LineAfter(distance int) (engine.Line, bool) {
	if next := v.passed(distance); next < len(v.lines) {
		return v.lines[next], true
	}
	return engine.Line{}, false
}

// lastLap is the distance at which the last lap begins.
func (v *Venue) lastLap() int {
	if v.length <= v.Lap {
		return v.first
	}
	return v.length - v.Lap
}

// listsCorners reports whether the venue's card has a row for each corner, and not one for all.
func (v *Venue) listsCorners() bool {
	return len(v.Corners) > 0 && len(v.Corners) <= engine.MaxCardCorners
}

// Label is the circuit's name.
func (v *Venue) Label() string { return v.Name }

// Champion opens the driver by which the levels are set.
func (v *Venue) Champion(ctx context.Context) (env.Entrant, error) {
	network, err := policy.Load(v.Series(ctx), policy.Champion)
	if err != nil {
		return env.Entrant{}, err
	}
	return network.Entrant(policy.Champion), nil
}

// Series is the one for which the venue's drivers must be opened.
func (v *Venue) Series(ctx context.Context) *env.Series { return v.series.WithContext(ctx) }

// describe adds to a circuit card what printing it needs.
func (v *Venue) describe(c engine.CircuitCard) automa.Card {
	card := automa.Card{Circuit: v.Label(), Laps: (v.length + v.Lap/2) / v.Lap, Key: v.Key, CircuitFigures: c.CircuitFigures}
	if rules := v.series.Catalog().Rules()[0].Label(); rules != configs.DefaultRules {
		card.Rules = rules
	}
	for i, row := range c.Corners {
		card.Corners = append(card.Corners, automa.Corner{CornerRow: row})
		if v.listsCorners() {
			card.Corners[i].At, card.Corners[i].Limit = v.Corners[i].At, v.Corners[i].Limit
		}
	}
	return card
}
