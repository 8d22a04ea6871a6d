package solver

import (
	"cmp"
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
)

// ranks is how many of the best chances to play a card have a price.
const ranks = 6

// prices has, for each tactic card and distance, what the card would save at the
// best of the later turns, at the second best, and so on: the mean over some lone races.
type prices [formula.MaxTactics][][ranks]float64

// of is what a card of a hand is worth if kept. Its twins take the better chances, and other cards some of them.
func (p *prices) of(card int, hand formula.Hand, distance int) float64 {
	// A driver cannot know which chance will turn out the best, so it settles for a little less.
	const foresight = 0.9
	others := 0
	for _, n := range hand {
		others += int(n)
	}
	others -= int(hand[card])
	return float64(foresight * p[card][max(0, min(distance, len(p[card])-1))][min(int(hand[card])-1+others/2, ranks-1)])
}

func newPrices(ctx context.Context, plan *plan) (*prices, error) {
	const races = 40
	rules := plan.Rules.Rules
	rules.TacticsDealt, rules.TacticsByCar = 0, nil
	catalog, err := formula.Game{}.Open([]engine.Document{&plan.Track.Board}, []engine.Document{&rules})
	if err != nil {
		return nil, err
	}
	p, race, passage := new(prices), catalog.NewRaces(1)[0], newPassage(plan.Solution, plan.known)
	for card := range p {
		p[card] = make([][ranks]float64, plan.finish)
	}
	for seed := range uint64(races) {
		if err := race.Reset(engine.Setup{Cars: 1, Laps: plan.Laps, Seed: seed}); err != nil {
			return nil, err
		}
		chances, err := chancesIn(ctx, race, passage)
		if err != nil {
			return nil, err
		}
		for card := range plan.Rules.TacticCards {
			p.add(card, chances, 1.0/races)
		}
	}
	return p, nil
}

// A chance is what each card would have saved in one turn.
type chance struct {
	distance int
	saved    [formula.MaxTactics]float64
}

// chancesIn drives a lone car without cards.
func chancesIn(ctx context.Context, race engine.Race, p *passage) (chances []chance, err error) {
	var j judge
	every := formula.Hand{1, 1, 1, 1, 1, 1, 1, 1}
	for race.Status() == engine.Running && err == nil {
		j.begin(p, race.View(0).(*formula.View))
		best, withCards := j.weigh(every, func(int) float64 { return 0 })
		c := chance{distance: int(j.car.Distance)}
		for card, with := range withCards {
			c.saved[card] = max(0, best.turns-with.turns)
		}
		chances, err = append(chances, c), cmp.Or(race.Step(best.action), ctx.Err())
	}
	return chances, err
}

func (p *prices) add(card int, chances []chance, weight float64) {
	var best [ranks + 1]float64 // rising; the first is room for a newcomer
	next := len(chances) - 1
	for distance := len(p[card]) - 1; distance >= 0; distance-- {
		for ; next >= 0 && chances[next].distance > distance; next-- {
			best[0] = chances[next].saved[card]
			slices.Sort(best[:])
		}
		for rank := range ranks {
			p[card][distance][rank] += float64(weight * best[ranks-rank])
		}
	}
}
