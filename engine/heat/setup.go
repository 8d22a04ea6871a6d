package heat

import (
	"cmp"
	"slices"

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
		if drivers := countDrivers(&setup); drivers > boxCars {
			if misfit := rules.supplyUpgrades(drivers); misfit != nil {
				return misfit
			}
		}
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
	r.StressSupply = int8(r.rules.stressSupply(setup.Cars))
	r.lineUp(&setup)
	r.Decks.Lay(&setup)
	if r.modular {
		r.moduleState = fresh
		for seat, pilot := range setup.Pilots[:setup.Cars] {
			r.Drafters |= uint16(bit(pilot.Drafts)) << seat
		}
		r.layRoad()
		r.equip(setup.Handover != nil)
	} else {
		r.deal()
	}
	r.run()
	return nil
}

func countDrivers(setup *engine.Setup) (drivers int) {
	for _, pilot := range setup.Pilots[:setup.Cars] {
		drivers += int(bit(pilot.Plays() || pilot.Drafts))
	}
	return drivers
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

// layRoad sets out the press stands, and the weather unless that follows the draft (X16, X17).
func (r *race) layRoad() {
	r.WeatherDue = r.rules.Modules.Weather && r.rules.DraftBeforeWeather && r.rules.Championship.Race > 0
	if r.rules.Modules.Weather && !r.WeatherDue {
		r.drawWeather()
	}
	for _, n := range r.rules.Championship.Press {
		corner := n % len(r.track.Corners)
		if r.rules.PressCountsChicaneOnce || len(r.track.PressCorners) > 0 {
			corner = r.track.pressCorner(n)
		}
		if r.Road.Press |= 1 << corner; r.listener != nil {
			r.tell(engine.NoSeat, Event{Kind: PressStand, To: r.track.Corners[corner].At})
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

// start takes the set-up on from the end of the draft (H39, X17).
func (r *race) start() {
	r.Draft = draft{}
	for _, i := range r.Order[:r.CarCount] {
		if !r.Seats[i].Legend {
			r.OnTurn = i
			r.sponsor(r.rules.Championship.Sponsors, ByStart)
		}
	}
	if r.WeatherDue {
		r.WeatherDue = false
		r.drawWeather()
	}
	if !r.rules.event(tuningEvent) || !r.askGrid(Tuning, 0) {
		r.deal()
	}
}

// askGrid gives a decision to the first driver from a slot of the grid on, and reports whether there is one.
func (r *race) askGrid(phase Phase, slot int) bool {
	for _, i := range r.Order[slot:r.CarCount] {
		if !r.Seats[i].Legend || phase == GivingUp && r.drafts(i) {
			r.Phase, r.OnTurn = phase, i
			return true
		}
	}
	return false
}

// askBehind passes the present decision down the grid, and reports whether a driver was left.
func (r *race) askBehind() bool {
	return r.askGrid(r.Phase, slices.Index(r.Order[:r.CarCount], r.OnTurn)+1)
}

// tune notes a driver's choice of more or less Heat and Stress (X29).
func (r *race) tune(change int8) {
	if r.kit().Tuning = change; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Tuned, Count: int(change)})
	}
	if !r.askBehind() {
		r.deal()
	}
}

// startingCards is one driver's Heat and Stress (X29).
func (r *race) startingCards(seat int8) (heat, stress int) {
	if heat, stress = r.rules.startingCards(r.track, r.tile()); !r.modular {
		return heat, stress
	}
	change := int(r.Kits[seat].Tuning)
	return max(0, heat+change), max(0, stress+change)
}

// stressCards is the Stress in the whole race. If the decks take more than the supply has, it is just that (X6).
func (r *race) stressCards() int {
	dealt := 0
	for i := range r.CarCount {
		if _, stress := r.startingCards(i); !r.Seats[i].Legend && !r.beforeTheStart() {
			dealt += stress
		}
	}
	return max(dealt, r.rules.stressSupply(int(r.CarCount)))
}

// deal gives each driver its deck, engine and hand (H3, H34, X27).
func (r *race) deal() {
	weather := r.tile().Setup
	for _, i := range r.Order[:r.CarCount] {
		s := &r.Seats[i]
		if s.Legend {
			r.weatherGauge(i)
			continue
		}
		heat, stress := r.startingCards(i)
		toDeck := min(weather.HeatToDeck, heat)
		toDiscard := min(weather.HeatToDiscard, heat-toDeck)
		r.OnTurn, s.Engine = i, int8(heat-toDeck-toDiscard)
		s.Deck, s.Discard = r.rules.Dealt+Stress.Pile(stress)+Heat.Pile(toDeck), Heat.Pile(toDiscard)
		r.StressSupply = max(0, r.StressSupply-int8(stress))
		if r.modular {
			k := r.kit()
			hot := r.heatUpgrades(k)
			s.Deck, k.Deck = s.Deck+Heat.Pile(hot.Size()), k.Owned&^hot&^k.Hand
			if r.rules.event(stressDiscardedEvent) {
				s.Deck, s.Discard = s.Deck-Stress.Pile(stress), s.Discard+Stress.Pile(stress)
			}
		}
		r.refill(s)
	}
	if !r.rules.Mulligan || !r.askGrid(Redrawing, 0) {
		r.Phase = roundOpening
	}
}

// redraw shuffles the hand into the deck and draws another (X31).
func (r *race) redraw(s *seat) {
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Redrew})
	}
	k := r.kit()
	s.Hand, s.Shown, s.Deck = 0, 0, s.Deck+s.Hand
	k.Hand, k.Shown, k.Deck = 0, 0, k.Deck|k.Hand
	r.refill(s)
	r.pay(s, r.rules.MulliganCost, ByMulligan)
}

func (r *race) heatUpgrades(k *kit) Slots {
	return r.those(k, k.Owned, func(s *Special) bool { return s.IsHeat })
}
