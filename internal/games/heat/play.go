package heat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var play = adapter.Play{
	NewNarrator: newNarrator, Explain: explain, Spread: 0.4, Questions: questions, Answered: answered, Points: points, Upgrades: upgrades,
	CardTitle: func(catalog engine.Catalog, name string) string {
		return cardNamed(catalog.(*heat.Catalog).Figures(0), name).Title
	},
}

// questions asks for the weather tile, and for a road token at each corner in the order in which the rules lay them (H34, H40).
func questions(catalog engine.Catalog) []adapter.Question {
	track, rules := catalog.(*heat.Catalog).Track(0), catalog.(*heat.Catalog).Figures(0)
	if !rules.Modules.Weather || rules.Championship.Weather != "" {
		return nil
	}
	var tiles, tokens []adapter.Option
	for _, name := range slices.Sorted(maps.Keys(rules.Weather)) {
		if !slices.Contains(rules.Without, name) {
			tiles = append(tiles, adapter.Option{Value: name, Label: words.Capital(words.Spaced(name))})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(rules.RoadTokens)) {
		tokens = append(tokens, adapter.Option{Value: name, Label: words.Capital(tokenTexts[name].name)})
	}
	asked := []adapter.Question{{Label: "Weather tile", Options: tiles}}
	for i, corner := range track.Corners {
		if !corner.Chicane {
			asked = append(asked, adapter.Question{Label: fmt.Sprintf("Token at %s (limit %d)", cornerName(track, i), corner.Limit), Options: tokens})
		}
	}
	return asked
}

func answered(catalog engine.Catalog, answers []string) engine.Document {
	rules := *catalog.Rules()[0].(*heat.Rules)
	rules.Championship.Weather, rules.Championship.RoadTokens = answers[0], answers[1:]
	rules.DraftBeforeWeather = false // the people know the weather by now, so Pitwall's drivers may too
	return &rules
}

func points(document engine.Document, place int) (points int) {
	rules := document.(*heat.Rules)
	for _, table := range [][]int{rules.Points, rules.Championship.ExtraPoints} {
		if place <= len(table) {
			points += table[place-1]
		}
	}
	return points
}

func upgrades(catalog engine.Catalog) (cards []display.Card) {
	rules := catalog.(*heat.Catalog).Figures(0)
	for set, faces := range map[string]map[string]heat.Face{"basic": rules.Garage.Basic, "advanced": rules.Garage.Advanced} {
		for name, face := range faces {
			inGarage := rules.Modules.Garage == set || rules.Modules.Garage == "mixed"
			if rules.Championship.Race > 0 && inGarage && rules.Modules.Has(face.Expansion) && !slices.Contains(rules.Without, name) {
				cards = append(cards, cardNamed(rules, name))
			}
		}
	}
	slices.SortFunc(cards, func(a, b display.Card) int { return strings.Compare(a.Name, b.Name) })
	return cards
}
