package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

// An EventKind says what happened, and so which fields of an [Event] are set.
type EventKind string

// The kinds of event, each with its fields.
const (
	Gridded       EventKind = "grid"    // To, Lane
	Played        EventKind = "play"    // Gear, Cards
	Cluttered     EventKind = "clutter" // none
	Flipped       EventKind = "flip"    // Cards
	Moved         EventKind = "move"    // By, From, To, Lane, Short
	Paid          EventKind = "pay"     // By, Heat
	Cooled        EventKind = "cool"    // Heat
	Cornered      EventKind = "corner"  // To (the first distance after the line), Speed, Limit, Name
	Spun          EventKind = "spin"    // From, To, Lane, Count (Stress cards)
	Discarded     EventKind = "discard" // Count
	LegendTurned  EventKind = "legend"  // Speed, Diamond
	Finished      EventKind = "finish"  // Place
	AutomaFlipped EventKind = "automa"  // Count (the card's number)
	Forfeits      EventKind = "forfeit" // none
)

// The kinds of event that come with modules. The first four are the table's, not a seat's.
const (
	WeatherTurned  EventKind = "weather"       // Name
	TokenLaid      EventKind = "token"         // To (the corner's first space), Name
	PressStand     EventKind = "press"         // To (the same)
	Offered        EventKind = "offer"         // Cards
	Dealt          EventKind = "deal"          // Cards
	Drafted        EventKind = "draft"         // Cards
	Swapped        EventKind = "swap"          // Name (given), Cards (taken)
	Dropped        EventKind = "drop"          // Cards that the engine could not pay for
	PlayedDirectly EventKind = "direct_play"   // Cards
	Scrapped       EventKind = "scrap"         // Cards
	Relieved       EventKind = "reduce_stress" // Cards
	Salvaged       EventKind = "salvage"       // Cards
	Refreshed      EventKind = "refresh"       // Cards
	Sponsored      EventKind = "sponsor"       // By, Count
	Retired        EventKind = "retire"        // Place
	GaveUp         EventKind = "give_up"       // Cards
	Tuned          EventKind = "tune"          // Count (1 or -1)
	Redrew         EventKind = "mulligan"      // none
	SuperCooled    EventKind = "super_cool"    // Heat
	LostHeat       EventKind = "lose_heat"     // Heat, Name (of where it was)
)

// A Cause is why a car moved, paid or was given a sponsor card.
type Cause string

// The causes.
const (
	ByCards      Cause = "cards"
	ByShift      Cause = "shift"
	ByBoost      Cause = "boost"
	ByAdrenaline Cause = "adrenaline"
	BySlipstream Cause = "slipstream"
	ByCorner     Cause = "corner"
	ByLegend     Cause = "legend"
	ByAutoma     Cause = "automa"
	ByHand       Cause = "hand" // at a real table
	ByDirectPlay Cause = "direct_play"
	ByAccelerate Cause = "accelerate"
	ByStart      Cause = "start"
	ByPress      Cause = "press"
	ByEvent      Cause = "event"
	ByDraft      Cause = "draft"
	ByGravel     Cause = "gravel"
	ByMulligan   Cause = "mulligan"
)

// An Event is the Detail of an [engine.Event] in Heat.
type Event struct {
	Kind    EventKind `json:"kind"`
	By      Cause     `json:"by,omitempty"`
	Gear    int       `json:"gear,omitempty"`
	Cards   string    `json:"cards,omitempty"` // as in "2 S H wings_6"
	Name    string    `json:"name,omitempty"`
	From    int       `json:"from,omitempty"`
	To      int       `json:"to,omitempty"`
	Lane    int       `json:"lane,omitempty"`
	Short   int       `json:"short,omitempty"` // spaces lost because the way was full
	Speed   int       `json:"speed,omitempty"`
	Limit   int       `json:"limit,omitempty"`
	Diamond int       `json:"diamond,omitempty"`
	Heat    int       `json:"heat,omitempty"`
	Count   int       `json:"count,omitempty"`
	Place   int       `json:"place,omitempty"`
}

func (r *race) tell(seat int8, e Event) {
	r.listener(engine.Event{Round: int(r.Round), Seat: int(seat), Detail: e})
}

// String tells the event as the rest of a sentence that begins with the driver.
func (e Event) String() string {
	spot := fmt.Sprint(e.To, [...]string{"", " (outside)"}[e.Lane&1])
	switch e.Kind {
	case Gridded:
		return "starts at " + spot
	case Played:
		return fmt.Sprintf("plays %s in gear %d", e.Cards, e.Gear)
	case Cluttered:
		return "stalls with a cluttered hand"
	case Flipped:
		return "flips " + e.Cards
	case Moved:
		return e.moveText(spot)
	case Paid:
		return fmt.Sprintf("pays %d Heat for the %s", e.Heat, e.By)
	case Cooled:
		return fmt.Sprintf("cools %d", e.Heat)
	case Cornered:
		if e.Name != "" {
			return fmt.Sprintf("takes %s, of limit %d, at speed %d", e.Name, e.Limit, e.Speed)
		}
		return fmt.Sprintf("takes a corner of limit %d at speed %d", e.Limit, e.Speed)
	case Spun:
		if e.Count == 0 {
			return "spins back to " + spot
		}
		return fmt.Sprintf("spins back to %s and takes %d Stress", spot, e.Count)
	case Discarded:
		return fmt.Sprintf("discards %d", e.Count)
	case LegendTurned:
		return fmt.Sprintf("turns speed %d with diamond %d", e.Speed, e.Diamond)
	case DeckRead, DeckPaid:
		return e.deckText()
	case AutomaFlipped:
		return fmt.Sprint("flips card ", e.Count)
	case Forfeits:
		return "forfeits"
	case Finished:
		return fmt.Sprintf("finishes in place %d", e.Place)
	}
	return e.moduleText()
}

var cardVerbs = map[EventKind]string{
	Offered: "offers", Dealt: "is dealt", Drafted: "drafts", Dropped: "cannot pay for", PlayedDirectly: "adds",
	Scrapped: "scraps", Relieved: "sheds", Salvaged: "salvages", Refreshed: "refreshes", GaveUp: "gives up",
}

func (e Event) moduleText() string {
	switch e.Kind {
	case WeatherTurned:
		return "has " + e.Name
	case TokenLaid:
		return fmt.Sprintf("%s at %d", e.Name, e.To)
	case PressStand:
		return fmt.Sprintf("the press at %d", e.To)
	case Swapped:
		return fmt.Sprintf("swaps %s for %s", e.Name, e.Cards)
	case Sponsored:
		if e.Count == 1 {
			return fmt.Sprintf("gets a sponsor card from the %s", e.By)
		}
		return fmt.Sprintf("gets %d sponsor cards from the %s", e.Count, e.By)
	case Tuned:
		return "takes " + tuningText(e.Count)
	case Redrew:
		return "takes a mulligan"
	case SuperCooled:
		return fmt.Sprintf("super cools %d", e.Heat)
	case LostHeat:
		return fmt.Sprintf("loses %d Heat from the %s", e.Heat, e.Name)
	case Retired:
		return fmt.Sprintf("is out of the race, in place %d", e.Place)
	}
	return cardVerbs[e.Kind] + " " + e.Cards
}

func (e Event) moveText(spot string) string {
	verb := "moves"
	switch e.By {
	case ByBoost:
		verb = "boosts"
	case ByAdrenaline:
		verb = "takes adrenaline"
	case BySlipstream:
		verb = "slipstreams"
	case ByAccelerate:
		verb = "accelerates"
	case ByDraft:
		verb = "drafts"
	}
	if e.Short > 0 {
		return fmt.Sprintf("%s to %s, held back by %d", verb, spot, e.Short)
	}
	return verb + " to " + spot
}
