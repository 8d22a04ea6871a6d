package search

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestThirtySixWorldsShowEveryThrowOfTheSeatsDice(t *testing.T) {
	d, race := openDriver(t, env.Spec{Game: "formula", Cars: []int{1}})
	world, throws := d.series.Catalog().NewRaces(1)[0], map[[2]int]int{}
	for number := range faces * faces {
		race.View(0).Imagine(world, evenSeed(5, 0, number))
		thrown := false
		world.Listen(func(event engine.Event) {
			if e := event.Detail.(formula.Event); e.Kind == formula.Threw && !thrown {
				throws[e.Dice]++
				thrown = true
			}
		})
		for !thrown {
			want.NoError(t, world.Step(want.Must(d.prior.Choose(world.View(0), nil))))
		}
	}
	want.Equal(t, "different first throws", len(throws), faces*faces)
}

func TestSixWorldsDrawFromEverySixthOfTheSeatsDeck(t *testing.T) {
	d, race := openDriver(t, env.Spec{Cars: []int{1}})
	deckIn := func(r engine.Race) heat.Pile {
		_, deck, _ := r.View(0).(*heat.View).Piles()
		return deck
	}
	world, deck := d.series.Catalog().NewRaces(1)[0], sortedCards(deckIn(race))
	for seed := range uint64(10) {
		var drawn []heat.Card
		for number := range faces {
			race.View(0).Imagine(world, evenSeed(seed, 0, number))
			for deckIn(world) == deckIn(race) {
				want.NoError(t, world.Step(world.Legal(nil)[0])) // one card, with no boost or discard
			}
			drawn = append(drawn, sortedCards(deckIn(race)-deckIn(world))...)
		}
		want.Equal(t, "cards drawn", len(drawn), faces)
		for i, card := range slices.Sorted(slices.Values(drawn)) {
			if sixth := deck[i*len(deck)/faces : ((i+1)*len(deck)+faces-1)/faces]; !slices.Contains(sixth, card) {
				t.Errorf("seed %d drew %v, with none of %v", seed, drawn, sixth)
			}
		}
	}
}

func sortedCards(pile heat.Pile) (cards []heat.Card) {
	for card := range heat.Heat + 1 {
		cards = append(cards, slices.Repeat([]heat.Card{card}, pile.Count(card))...)
	}
	return cards
}
