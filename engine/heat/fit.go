package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Admit returns a [*engine.FitError] if a ruleset has too few upgrades for so many drivers, Legends
// not counted (X7). Every catalog admits six. A race's Reset refuses what this does.
func (c *Catalog) Admit(drivers int) error {
	for i, f := range c.figures {
		if misfit := f.supplyUpgrades(drivers); misfit != nil {
			misfit.Rules = i
			return fmt.Errorf("rules %q: %w", f.Label(), misfit)
		}
	}
	return nil
}

func (f *Figures) supplyUpgrades(drivers int) *engine.FitError {
	dealt, drafted := f.upgradeRounds()
	if needed, boxed := drivers*(dealt+drafted), total(f.box[:f.firstSponsor]); needed > boxed {
		return &engine.FitError{RulesPath: "garage", Cause: fmt.Sprintf("%d drivers need %d upgrades, and the %s Garage has %d", drivers, needed, f.Modules.Garage, boxed)}
	}
	return nil
}

// fit reports why these rules cannot be raced on a track, or nil. The caller says which the two are.
func (f *Figures) fit(t *Track) *engine.FitError {
	misfit := func(rulesPath, circuitPath, format string, args ...any) *engine.FitError {
		return &engine.FitError{RulesPath: rulesPath, CircuitPath: circuitPath, Cause: fmt.Sprintf(format, args...)}
	}
	switch scarce := f.supplyUpgrades(boxCars); {
	case t.Stress*boxCars > f.Supply.Stress:
		return misfit("supply.stress", "stress", "six decks need %d Stress cards, and the supply has %d", t.Stress*boxCars, f.Supply.Stress)
	case scarce != nil:
		return scarce
	case f.Modules.Weather && len(f.tiles) == 0:
		return misfit("without", "", "the weather needs a tile, and none is left")
	case f.Modules.Weather && len(f.tokens) == 0:
		return misfit("road_tokens", "", "the weather needs a road token, and there is none")
	case f.Modules.Weather && f.Championship.Weather != "" && f.fixedTile() < 0:
		names := lists.Map(f.tiles, func(w weather) string { return w.name })
		return misfit("championship.weather", "", "%v", suggest.Unknown("weather tile", f.Championship.Weather, names))
	}
	dealt, drafted := f.upgradeRounds()
	if f.snakes() {
		drafted--
	}
	tuning := int(bit(f.event(tuningEvent)))
	tiles := f.tiles
	if len(tiles) == 0 {
		tiles = []weather{{}}
	}
	for _, tile := range tiles {
		heat, stress := f.startingCards(t, tile.Tile)
		switch deck := f.Dealt.Size() + dealt + drafted + stress; {
		case deck-min(tuning, stress) < f.Deck.Hand:
			return misfit("deck.hand", "stress", "a deck of %d cards is too small for a hand of %d", deck-min(tuning, stress), f.Deck.Hand)
		case deck+heat+2*tuning > maxDeck:
			return misfit("deck.copies", "heat", "a driver has %d cards, Heat included, and the most is %d", deck+heat+2*tuning, maxDeck)
		}
	}
	return nil
}
