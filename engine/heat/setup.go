package heat

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
)

// roundCap leaves room for a car that averages half a space a round.
func roundCap(length int) int { return 100 + 2*length }

func (r *race) Reset(setup engine.Setup) error {
	if err := setup.Validate(r.catalog); err != nil {
		return err
	}
	var fresh moduleState
	if rules := r.catalog.figures[setup.Rules]; rules.Modular || setup.Handover != nil {
		if fresh.Box = rules.box; setup.Handover != nil {
			if err := rules.takeOver(&setup, &fresh.Kits, &fresh.Box); err != nil {
				return err
			}
		}
	}
	*r.state = state{
		Circuit: uint16(setup.Circuit), Ruleset: uint16(setup.Rules),
		CarCount: int8(setup.Cars), Runners: int8(setup.Cars),
		RNG: engine.RNG(engine.Derive(setup.Seed, "table", 0)),
	}
	r.bind()
	length := r.rules.laps(r.track, setup.Laps) * r.track.Spaces
	r.Finish, r.MaxRounds = int32(length), int32(cmp.Or(setup.MaxRounds, roundCap(length)))
	r.StressSupply = int8(r.rules.Supply.Stress)
	r.lineUp(&setup)
	r.Decks.Lay(&setup)
	if r.modular {
		r.moduleState = fresh
		r.layRoad()
		r.equip(setup.Handover != nil)
	} else {
		r.start()
	}
	r.run()
	return nil
}

// lineUp puts the cars on the grid (H2).
func (r *race) lineUp(setup *engine.Setup) {
	r.Order = setup.Grid(&r.RNG)
	for slot, i := range r.Order[:r.CarCount] {
		s, pilot := &r.Seats[i], setup.Pilots[i]
		s.Racing, s.Legend, s.Bonus = true, !pilot.Plays(), int8(pilot.Bonus)
		s.Outside = pilot.Outside
		s.RNG = engine.RNG(engine.Derive(setup.Seed, "seat", uint64(i)))
		r.put(s, -1-slot/2, int8(slot%2))
		if r.HasLegends = r.HasLegends || pilot.Legend; !s.Legend {
			s.Gear = 1
		}
		if r.listener != nil {
			r.tell(i, Event{Kind: Gridded, To: int(s.Distance), Lane: int(s.Lane)})
		}
	}
}

// layRoad sets out the weather and the press stands.
func (r *race) layRoad() {
	if r.rules.Modules.Weather {
		r.drawWeather()
	}
	for _, corner := range r.rules.Championship.Press {
		corner %= len(r.track.Corners)
		if r.Road.Press |= 1 << corner; r.listener != nil {
			r.tell(engine.Table, Event{Kind: PressStand, To: r.track.Corners[corner].At})
		}
	}
}

// tile returns the weather, which is no change at all without that module.
func (r *race) tile() Tile {
	if !r.rules.Modules.Weather {
		return Tile{}
	}
	return r.rules.tiles[r.Weather].Tile
}

// start gives each driver its deck, engine and hand (H3, H34, H39).
func (r *race) start() {
	weather := r.tile()
	heat, stress := r.rules.startingCards(r.track, weather)
	toDeck := min(weather.Setup.HeatToDeck, heat)
	toDiscard := min(weather.Setup.HeatToDiscard, heat-toDeck)
	for _, i := range r.Order[:r.CarCount] {
		s := &r.Seats[i]
		if s.Legend {
			continue
		}
		r.OnTurn, s.Engine = i, int8(heat-toDeck-toDiscard)
		s.Deck, s.Discard = r.rules.Dealt+Stress.Pile(stress)+Heat.Pile(toDeck), Heat.Pile(toDiscard)
		r.StressSupply -= int8(stress)
		if r.modular {
			k := r.kit()
			hot := r.heatUpgrades(k)
			s.Deck, k.Deck = s.Deck+Heat.Pile(hot.Size()), k.Owned&^hot
			r.sponsor(r.rules.Championship.Sponsors, ByStart)
		}
		r.refill(s)
	}
	if r.Phase = roundOpening; r.modular {
		r.Draft = draft{}
	}
}

func (r *race) heatUpgrades(k *kit) Slots {
	return r.those(k, k.Owned, func(s *Special) bool { return s.IsHeat })
}
