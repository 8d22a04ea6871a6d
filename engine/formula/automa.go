package formula

import (
	"fmt"
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

// The events of a car that an [engine.Deck] moves. In each, Tyres is the grip that its gauge then shows.
const (
	DeckRead EventKind = "deck"     // Number (the card), Place (the row), Card (an [engine.Manner]), Tyres
	DeckPaid EventKind = "deck_pay" // Tyres
)

func (e Event) deckText() string {
	if e.Kind == DeckPaid {
		return fmt.Sprint("pays 1 grip for a second corner, and has ", e.Tyres)
	}
	doing := map[engine.Manner]string{
		engine.Holds: "holds its pace", engine.Pushes: "pushes", engine.Eases: "nurses its tyres",
		engine.Lifts: "is short of grip, so it lifts", engine.Spins: "risks the corner on worn tyres",
	}
	return fmt.Sprintf("reads card %d and %s, with %d grip left", e.Number, doing[engine.Manner(e.Card)], e.Tyres)
}

// DeckCar returns the gauge and the card of a seat's car, if an [engine.Deck] moves it.
func (v *View) DeckCar(seat int) (engine.DeckCar, bool) { return v.r.Decks.Seen(seat) }

// deckRoad is the [engine.Road] of the car on turn.
type deckRoad race

func (r *deckRoad) LineAfter(distance int) (engine.Line, bool) {
	t := r.track
	if len(t.Bends) == 0 {
		return engine.Line{}, false
	}
	row, next := t.Row(distance), 0
	for next < len(t.Bends) && t.Bends[next].Row <= row {
		next++
	}
	if next == len(t.Bends) {
		row, next = row-len(t.rows), 0
	}
	at := distance - row + t.Bends[next].Row
	return engine.Line{At: at, Corner: next, Limit: t.Bends[next].Safe}, at <= int(r.Seats[r.OnTurn].Finish)
}

func (r *race) onLastLap(s *seat) bool { return int(s.Finish-s.Distance) <= len(r.track.rows) }

// moveByDeck takes the turn of a car that an [engine.Deck] moves (F27).
func (r *race) moveByDeck(s *seat) {
	seat, from, road := int(r.OnTurn), int(s.Distance), (*deckRoad)(r)
	car := &r.Decks[seat]
	card := r.Decks.CardOf(r.Round, seat, &r.Seats[car.Owner].RNG)
	drive := car.Plan(card, road, engine.Situation{From: from, Round: int(r.Round), OffTrack: s.Where != OnTrack, LastLap: r.onLastLap(s)})
	car.Gauge = int8(drive.Gauge)
	end, blocked := r.furthest(s, drive.To-from, false)
	r.put(s, end)
	if s.Speed, s.Stranded = 0, end.Where != OnTrack; !s.Stranded {
		// A car that this one blocks slows to the circuit card's figure, so that nobody need remember a move.
		deck := car.Deck()
		next, ahead := road.LineAfter(int(end.Distance))
		figure, _ := deck.Circuit.Base(next, ahead, int(end.Distance), r.onLastLap(s))
		s.Speed = int8(min(max(figure, 1), r.rules.Speed.Top))
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: DeckRead, Number: card + 1, Place: int(car.Row) + 1, Card: string(drive.Manner), Tyres: drive.Gauge})
		r.tell(r.OnTurn, Event{Kind: Drove, Chosen: min(drive.To-from, r.rules.Speed.Top), Speed: r.speedShown(s, drive.To-from, blocked), To: end.String(), Blocked: blocked})
	}
	if drive.Manner == engine.Spins && !blocked {
		r.spin(s, Position{Distance: int32(drive.To), Where: OffTrack})
	} else if int(s.Distance) >= drive.Second && car.Pay(1) > 0 && r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: DeckPaid, Tyres: int(car.Gauge)})
	}
	r.countLaps(s, int(s.Distance))
	r.endTurn(s)
}

// speedShown is that of a deck's move, for its event.
func (r *race) speedShown(s *seat, rows int, blocked bool) int {
	if blocked {
		rows = min(rows, int(s.Speed))
	}
	return min(rows, r.rules.Speed.Top)
}

// moveAutoma flips a card for the car on turn, and drives it (F27).
func (r *race) moveAutoma(s *seat) {
	seat, from := int(r.OnTurn), int(s.Distance)
	if r.Decks.HasGauge(seat) {
		r.moveByDeck(s)
		return
	}
	number := r.Decks.Flip(seat, &r.Seats[r.Decks[seat].Owner].RNG)
	card := r.Decks.Card(seat, number)
	rows, spins := card.Move(r.Decks[seat].Pace, r.track.Approach(from, int(s.Finish)))
	end, blocked := r.furthest(s, rows, card.Overtake)
	r.put(s, end)
	moved := int(end.Distance) - from
	s.Speed, s.Stranded = int8(min(moved, r.rules.Speed.Top)), end.Where != OnTrack
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: AutomaFlipped, Number: number + 1})
		r.tell(r.OnTurn, Event{Kind: Drove, Chosen: min(rows, r.rules.Speed.Top), Speed: int(s.Speed), To: end.String(), Blocked: blocked})
	}
	if spins && !blocked {
		moved = 0
		r.spin(s, Position{Distance: int32(from + rows), Where: OffTrack})
	}
	r.Decks.Note(seat, moved)
	r.countLaps(s, int(s.Distance))
	r.endTurn(s)
}

// furthest finds the outermost free square of those that begin furthest on, within so many rows.
func (r *race) furthest(s *seat, rows int, overtakes bool) (end Position, blocked bool) {
	survey := &r.survey
	r.lookFrom(survey, s.Position, s)
	end = s.Position
	var on uint8 // the lanes in which a way reaches the row
	for n := 1; n <= rows; n++ {
		at, row := int(s.Distance)+n, survey.row(n)
		ends := r.track.Ends(at - 1)
		open := spread(on&ends) & row.begins
		if n == 1 {
			open = survey.firstLanes()
		}
		free := open &^ survey.taken[n]
		if free != 0 {
			lane := bits.Len8(free) - 1
			end = Position{Distance: int32(at) + int32(row.length[lane]) - 1, Lane: int8(lane)}
		}
		if on = on&^ends | free; overtakes {
			on |= open
		}
	}
	return end, int(end.Distance-s.Distance) < rows
}
