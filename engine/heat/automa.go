package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

// The events of a car that an [engine.Deck] moves. In each, Heat is what its gauge then shows.
const (
	DeckRead EventKind = "deck"     // Count (the card), Place (the row), Name (an [engine.Manner]), Heat
	DeckPaid EventKind = "deck_pay" // By, Count (the cost), Heat
)

func (e Event) deckText() string {
	if e.Kind == DeckPaid {
		return fmt.Sprintf("pays %d Heat for the %s, and has %d", e.Count, e.By, e.Heat)
	}
	doing := map[engine.Manner]string{
		engine.Holds: "holds its pace", engine.Pushes: "pushes", engine.Eases: "eases off to cool",
		engine.Lifts: "is short of Heat, so it lifts and cools", engine.Spins: "risks the corner without the Heat for it",
	}
	return fmt.Sprintf("reads card %d and %s, with %d Heat left", e.Count, doing[engine.Manner(e.Name)], e.Heat)
}

// DeckCar returns the gauge and the card of a seat's car, if an [engine.Deck] moves it.
func (v *View) DeckCar(seat int) (engine.DeckCar, bool) { return v.r.Decks.Seen(seat) }

// deckRoad is a race as an [engine.Road].
type deckRoad race

func (r *deckRoad) LineAfter(distance int) (engine.Line, bool) {
	next := r.track.NextLine(distance)
	line := engine.Line{At: next.At, Corner: next.Corner, Limit: next.Limit}
	if r.modular {
		line.Token, line.Overheat = r.Road.Limit(next)-next.Limit, r.Road.Tokens[next.Corner] == Overheat
	}
	return line, next.At <= int(r.Finish)
}

// weatherGauge changes a deck's gauge by as much as the weather changes a driver's engine (H34, H43).
func (r *race) weatherGauge(seat int8) {
	if r.Decks.HasGauge(int(seat)) {
		weather, car := r.tile().Setup, &r.Decks[seat]
		car.Gauge = int8(min(max(int(car.Gauge)+weather.Heat-weather.HeatToDeck-weather.HeatToDiscard, 0), engine.MaxGauge))
	}
}

func (r *race) planDeck(seat, card int) engine.Drive {
	from := int(r.Seats[seat].Distance)
	sector := r.sector(from)
	return r.Decks[seat].Plan(card, (*deckRoad)(r), engine.Situation{
		From: from, Round: int(r.Round), LastLap: int(r.Finish) <= max(from, 0)+r.track.Spaces,
		FreePush: sector == FreeBoost, NoCooling: sector == NoCooldown, ExtraCooling: int(bit(sector == CooldownPlus1)),
	})
}

// moveByDeck takes the turn of a car that an [engine.Deck] moves (H43).
func (r *race) moveByDeck(s *seat) {
	seat, from := int(r.OnTurn), int(s.Distance)
	car := &r.Decks[seat]
	card := r.Decks.CardOf(r.Round, seat, &r.Seats[car.Owner].RNG)
	drive := r.planDeck(seat, card)
	if car.Gauge = int8(drive.Gauge); r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: DeckRead, Count: card + 1, Place: int(car.Row) + 1, Name: string(drive.Manner), Heat: drive.Gauge})
	}
	if drive.Manner == engine.Spins {
		if r.move(s, drive.To-1-from, ByAutoma); r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Spun, From: drive.To, To: int(s.Distance), Lane: int(s.Lane)})
		}
	} else {
		r.move(s, drive.To-from, ByAutoma)
		r.takeTows(s, drive.Barrier)
		if int(s.Distance) >= drive.Second {
			r.chargeDeck(1, ByCorner)
		}
	}
	if r.track.hasGravel && r.track.OnGravel(int(s.Space), int(s.Lane)) {
		r.chargeDeck(r.rules.GravelCost, ByGravel)
	}
}

// takeTows gives a deck's car adrenaline's space, and then the longest slipstream, if they end before a barrier (H12, H15).
func (r *race) takeTows(s *seat, barrier int) {
	if int(r.Runners-r.Next) < r.rules.AdrenalineCars[r.CarCount] && int(s.Distance)+1 < barrier {
		r.move(s, 1, ByAdrenaline)
	}
	if !r.inDeckReach(s) {
		return
	}
	length, _ := r.slipLength(s)
	longest := 0
	for extra := range r.slipstreamsOnceNear(int(s.Distance), s).Each() {
		if int(s.Distance)+length+extra < barrier {
			longest = length + extra
		}
	}
	if longest > 0 {
		r.move(s, longest, BySlipstream)
	}
}

// inDeckReach reports whether a deck's car has another to slipstream. Behind a driver it reaches a space further than drivers do, who
// pick where to stop. Beside another deck's car it gets none, or a pack of them would be much quicker than one alone.
func (r *race) inDeckReach(self *seat) bool {
	for i := range r.CarCount {
		s := &r.Seats[i]
		if ahead := r.track.Space(int(s.Space - self.Space)); s != self && s.Racing && (ahead == 1 || ahead <= 2 && !r.Decks[i].Driven) {
			return true
		}
	}
	return false
}

func (r *race) chargeDeck(cost int, by Cause) {
	car := &r.Decks[r.OnTurn]
	if paid := car.Pay(cost); paid > 0 && r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: DeckPaid, By: by, Count: paid, Heat: int(car.Gauge)})
	}
}

// Approach is what a deck of the first design reads off the board at a distance (H43). A chicane is one corner.
func (t *Track) Approach(road *Road, from, finish int) engine.Approach {
	a := engine.Approach{Corner: engine.NoCorner, Second: engine.NoCorner}
	line := t.NextLine(from)
	if line.At > finish {
		return a
	}
	a.Corner, a.Limit = line.At-from, road.Limit(line)
	for line = t.NextLine(line.At); t.Corners[line.Corner].Chicane; {
		line = t.NextLine(line.At)
	}
	if line.At <= finish {
		a.Second = line.At - from
	}
	return a
}

// automaMove is where one of its cards takes a seat's automa on a clear road.
func (r *race) automaMove(seat, card int) (spaces int, spins bool) {
	if r.Decks.HasGauge(seat) {
		drive := r.planDeck(seat, card)
		spins = drive.Manner == engine.Spins
		return drive.To - int(bit(spins)) - int(r.Seats[seat].Distance), spins
	}
	road := r.track.Approach(&r.Road, int(r.Seats[seat].Distance), int(r.Finish))
	if spaces, spins = r.Decks.Card(seat, card).Move(r.Decks[seat].Pace, road); spins {
		spaces--
	}
	return spaces, spins
}

// moveAutoma flips a card for the car on turn, and drives it (H43).
func (r *race) moveAutoma(s *seat) {
	seat, from := int(r.OnTurn), int(s.Distance)
	if r.Decks.HasGauge(seat) {
		r.moveByDeck(s)
		return
	}
	card := r.Decks.Flip(seat, &r.Seats[r.Decks[seat].Owner].RNG)
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: AutomaFlipped, Count: card + 1})
	}
	spaces, spins := r.automaMove(seat, card)
	if r.move(s, spaces, ByAutoma); !spins {
		r.Decks.Note(seat, int(s.Distance)-from)
		return
	}
	if r.Decks.Note(seat, 0); r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Spun, From: from + spaces + 1, To: int(s.Distance), Lane: int(s.Lane)})
	}
}
