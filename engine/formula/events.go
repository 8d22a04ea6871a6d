package formula

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// An EventKind says what happened, and so which fields of an [Event] are set.
type EventKind string

// The kinds of event, each with its fields.
const (
	Gridded       EventKind = "grid"     // Number, To
	Drove         EventKind = "drive"    // Chosen, Speed, To, Blocked
	Wore          EventKind = "wear"     // Brakes, Tyres
	Played        EventKind = "tactic"   // Card
	Advanced      EventKind = "advance"  // To
	SpedUp        EventKind = "speed_up" // Speed
	Overshot      EventKind = "corner"   // At, Speed, Safe
	Threw         EventKind = "dice"     // Dice
	Spun          EventKind = "spin"     // To
	Pitted        EventKind = "pit"      // Card
	Missed        EventKind = "miss"     // none
	Lapped        EventKind = "lap"      // Laps
	Placed        EventKind = "finish"   // Place
	AutomaFlipped EventKind = "automa"   // Number (the card's)
	Forfeits      EventKind = "forfeit"  // none
)

// KMHPerSquare turns a speed into what people see.
const KMHPerSquare = 30

// An Event is the Detail of an [engine.Event] in Formula.
type Event struct {
	Kind    EventKind `json:"kind"`
	Number  int       `json:"number,omitempty"`
	Chosen  int       `json:"chosen,omitempty"`
	Speed   int       `json:"speed,omitempty"`
	To      string    `json:"to,omitempty"` // as [Position.String] writes it
	Blocked bool      `json:"blocked,omitempty"`
	At      int       `json:"at,omitempty"`
	Safe    int       `json:"safe,omitempty"`
	Dice    [2]int    `json:"dice,omitzero"`
	Brakes  int       `json:"brakes,omitempty"`
	Tyres   int       `json:"tyres,omitempty"`
	Card    string    `json:"card,omitempty"`
	Laps    int       `json:"laps,omitempty"`
	Place   int       `json:"place,omitempty"`
}

func (r *race) tell(seat int8, e Event) {
	r.listener(engine.Event{Round: int(r.Round), Seat: int(seat), Detail: e})
}

// String tells the event as the rest of a sentence that begins with the driver.
func (e Event) String() string { return e.Text(KMHPerSquare, "km/h") }

// Text is String with speeds in another unit, such as 20 "mph" to the square.
func (e Event) Text(perSquare int, unit string) string {
	speed := func(squares int) string { return fmt.Sprint(squares*perSquare, " ", unit) }
	card := strings.ReplaceAll(e.Card, "_", " ")
	switch e.Kind {
	case Gridded:
		return fmt.Sprintf("starts in car %d at %s", e.Number, e.To)
	case Drove:
		if e.Blocked {
			return fmt.Sprintf("sets %s, is blocked at %s and goes on at %s", speed(e.Chosen), e.To, speed(e.Speed))
		}
		return fmt.Sprintf("drives at %s to %s", speed(e.Speed), e.To)
	case Wore:
		return fmt.Sprintf("wears the brakes by %d and the tyres by %d", e.Brakes, e.Tyres)
	case Played:
		return "plays " + card
	case Advanced:
		return "moves on to " + e.To
	case SpedUp:
		return "speeds up to " + speed(e.Speed)
	case Overshot:
		return fmt.Sprintf("takes the corner at %d, safe at %s, at %s", e.At, speed(e.Safe), speed(e.Speed))
	case Threw:
		return fmt.Sprintf("throws %d and %d", e.Dice[0], e.Dice[1])
	case Spun:
		return "spins to " + e.To
	case Pitted:
		return "stops in the pit and draws " + card
	case Missed:
		return "misses a turn"
	case Lapped:
		return fmt.Sprintf("completes lap %d", e.Laps)
	case DeckRead, DeckPaid:
		return e.deckText()
	case AutomaFlipped:
		return fmt.Sprint("flips card ", e.Number)
	case Forfeits:
		return "forfeits"
	case Placed:
		return fmt.Sprintf("takes place %d", e.Place)
	}
	return string(e.Kind)
}
