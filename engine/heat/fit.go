package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

// fit reports why these rules cannot be raced on a track, or nil. The caller says which the two are.
func (f *Figures) fit(t *Track) *engine.FitError {
	misfit := func(rulesPath, circuitPath, format string, args ...any) *engine.FitError {
		return &engine.FitError{RulesPath: rulesPath, CircuitPath: circuitPath, Cause: fmt.Sprintf(format, args...)}
	}
	dealt, drafted := f.upgradeRounds()
	needed, boxed := boxCars*(dealt+drafted)+f.Garage.Spare*drafted, total(f.box[:f.firstSponsor])
	switch {
	case t.Stress*boxCars > f.Supply.Stress:
		return misfit("supply.stress", "stress", "six decks need %d Stress cards, and the supply has %d", t.Stress*boxCars, f.Supply.Stress)
	case needed > boxed:
		return misfit("garage", "", "six drivers need %d upgrades, and the %s Garage has %d", needed, f.Modules.Garage, boxed)
	case f.Modules.Weather && len(f.tiles) == 0:
		return misfit("without", "", "the weather needs a tile, and none is left")
	case f.Modules.Weather && len(f.tokens) == 0:
		return misfit("road_tokens", "", "the weather needs a road token, and there is none")
	}
	tiles := f.tiles
	if len(tiles) == 0 {
		tiles = []weather{{}}
	}
	for _, tile := range tiles {
		heat, stress := f.startingCards(t, tile.Tile)
		switch deck := f.Dealt.Size() + dealt + drafted + stress; {
		case deck < f.Deck.Hand:
			return misfit("deck.hand", "stress", "a deck of %d cards is too small for a hand of %d", deck, f.Deck.Hand)
		case deck+heat > maxDeck:
			return misfit("deck.copies", "heat", "a driver has %d cards, Heat included, and the most is %d", deck+heat, maxDeck)
		}
	}
	return nil
}
