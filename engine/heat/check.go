package heat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

func (r *race) Check() error {
	if err := r.checkIndexes(); err != nil {
		return err
	}
	if r.state.Status == engine.Running && r.Phase != Placing && r.Menu == (menu{}) && r.Extra == (extraMenu{}) {
		return errors.New("the race runs, but no action is legal")
	}
	return r.checkTable()
}

// checkIndexes makes sure that whatever indexes an array is in range.
func (r *race) checkIndexes() error {
	running := r.state.Status == engine.Running
	switch {
	case int(r.Circuit) >= len(r.catalog.tracks) || int(r.Ruleset) >= len(r.catalog.figures):
		return errors.New("the race names a circuit or ruleset that the catalog lacks")
	case r.CarCount < 1 || r.CarCount > engine.MaxCars || r.OnTurn < 0 || r.OnTurn >= r.CarCount:
		return fmt.Errorf("seat %d is on turn among %d cars", r.OnTurn, r.CarCount)
	case r.Next < 0 || r.Next > r.Runners || r.Retired < 0 || r.Retired > r.CarCount-r.Runners || r.Runners > r.CarCount:
		return fmt.Errorf("%d of %d cars have moved", r.Next, r.Runners)
	case r.state.Status > engine.Truncated || r.Phase >= roundOpening || running == (r.Phase == Waiting) || running && (r.Phase == Placing) != r.Seats[r.OnTurn].Legend && (!r.beforeTheStart() || !r.drafts(r.OnTurn)):
		return fmt.Errorf("phase %d does not go with status %d", r.Phase, r.state.Status)
	case r.LegendCard < 0 || int(r.LegendCard) >= len(r.catalog.figures[r.Ruleset].Legends.Cards):
		return fmt.Errorf("the Legends have no card %d", r.LegendCard)
	}
	for _, i := range r.Order[:r.Runners] {
		if i < 0 || i >= r.CarCount || !r.Seats[i].Racing {
			return fmt.Errorf("seat %d is in the order, but not racing", i)
		}
	}
	return cmp.Or(r.Decks.Check(), r.checkModuleIndexes(r.catalog.figures[r.Ruleset]))
}

// checkTable looks for shared spots and for cards made or lost.
func (r *race) checkTable() error {
	stress := int(r.StressSupply)
	for i := range r.CarCount {
		s := &r.Seats[i]
		if int(s.Space) != r.track.Space(int(s.Distance)) || s.Lane&^1 != 0 {
			return fmt.Errorf("seat %d is at distance %d, but in space %d, lane %d", i, s.Distance, s.Space, s.Lane)
		}
		if s.Racing && r.lanesTaken(s.Space, s)>>s.Lane&1 != 0 {
			return fmt.Errorf("seat %d shares its spot in space %d", i, s.Space)
		}
		if s.Legend || r.beforeTheStart() {
			continue
		}
		cards := s.Hand + s.Deck + s.Discard + Heat.Pile(int(s.Engine))
		if i == r.OnTurn {
			cards += r.Turn.InPlay
		}
		stress += cards.Count(Stress)
		err := r.checkKit(i)
		if err == nil {
			err = r.checkDriver(i, cards)
		}
		if err != nil {
			return fmt.Errorf("seat %d %w", i, err)
		}
	}
	if stress != r.stressCards() || r.StressSupply < 0 {
		return fmt.Errorf("there are %d Stress cards, not %d", stress, r.stressCards())
	}
	return r.checkBox()
}

// beforeTheStart reports whether the decks are yet to be dealt.
func (r *race) beforeTheStart() bool {
	return r.Phase == Drafting || r.Phase == Swapping || r.Phase == GivingUp || r.Phase == Tuning
}

func (r *race) checkDriver(seat int8, cards Pile) error {
	s, k := &r.Seats[seat], &r.Kits[seat]
	heat, _ := r.startingCards(seat)
	switch {
	case s.Gear < 1 || s.Gear > MaxGear || s.Engine < 0:
		return fmt.Errorf("is in gear %d with %d Heat", s.Gear, s.Engine)
	case cards&^Stress.every() != r.rules.Dealt+Heat.Pile(heat+r.heatUpgrades(k).Size()-int(k.HeatLost)) || (s.Hand|s.Deck|s.Discard)&(everyByte<<7) != 0:
		return errors.New("has gained or lost a card")
	case !s.Hand.Holds(s.Shown) || !(s.Discard & r.rules.Discardable).Holds(s.Unshown):
		return errors.New("is thought to hold a card that it lacks")
	case s.Chosen && (!slices.Contains(r.openPlays(nil, s, k), s.Choice) || moves[s.Choice].Verb == Add):
		return errors.New("has chosen cards that it cannot play")
	}
	return nil
}
