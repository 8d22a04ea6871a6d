package formula

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/decks"
)

// A Phase is the kind of decision that the seat on turn faces.
type Phase uint8

// The decisions of a turn. A seat that is not on turn is Waiting.
const (
	Waiting     Phase = iota
	Driving           // speed and route, or first the card that frees a corner
	Following         // a tactic card after the move
	Steering          // the next square of a route that is too much to list
	Placing           // an outside car's turn
	carChanging       // needs no decision
)

// MaxCorners is the most corner squares that one turn can enter.
const MaxCorners = MaxSpeed + maxExtra

// A Car is what every seat knows of one car (F2).
type Car struct {
	Position
	Wear   Wear  `json:"wear"`
	Speed  int8  `json:"speed"`
	Number int8  `json:"number"` // from 0: its grid square, its pit and its place in the order
	Laps   int8  `json:"laps"`   // completed
	Finish int32 `json:"finish"` // the distance of its final finish line
	Cards  int8  `json:"cards"`  // tactic cards in hand

	Miss  int8 `json:"miss"`  // turns still to be lost (F17)
	Start int8 `json:"start"` // the most speed for the move out of the pit; 0 once that is made
	// Stranded says that it is off the track after a spin or F12 (F20).
	Stranded bool   `json:"stranded"`
	Effect   Effect `json:"effect"`
	// FaultLap counts the laps before the one that a fault belongs to; FaultHolds
	// says that the fault has set in (F19).
	FaultLap   int8 `json:"fault_lap"`
	FaultHolds bool `json:"fault_holds"`
}

// Suffers reports whether a fault holds.
func (c *Car) Suffers(fault Effect) bool { return c.FaultHolds && c.Effect == fault }

// A Hand counts tactic cards by their index in the ruleset.
type Hand [MaxTactics]int8

// A Turn is the public progress of the car that is moving.
type Turn struct {
	Entered    [MaxCorners]Corner `json:"entered"`
	Corners    int8               `json:"corners"`     // how many of Entered count
	CheckSpeed int8               `json:"check_speed"` // the speed of the normal move (F10)
	NoCards    bool               `json:"no_cards"`    // no tactic card may be played, or no more
	FreeCorner bool               `json:"free_corner"`
	Pitting    bool               `json:"pitting"` // the move ended in the pit

	// While Steering: the move's Length, the squares Left of it, how many of
	// those can be driven, and whether it is a card's move.
	Length int8 `json:"length"`
	Left   int8 `json:"left"`
	Clear  int8 `json:"clear"`
	Extra  bool `json:"extra"`
}

// A seat is a car with all that is hidden. Its tags are the saved format.
type seat struct {
	Car
	Hand Hand `json:"hand"`
	// Shown is the part of Hand that rivals saw it take. Only Determinize reads it.
	Shown Hand `json:"shown"`
	// Each seat has its own dice, so that its throws do not shift with its rivals' choices.
	RNG      engine.RNG `json:"rng,string"`
	FirstRow int16      `json:"first_row"` // of the square that it stands on
	Outside  bool       `json:"outside,omitempty"`
	Retired  bool       `json:"retired,omitempty"`
	Place    int8       `json:"place"`
	Turns    int32      `json:"turns"`
	LapRound int32      `json:"lap_round"` // when it completed its latest lap (F24)
	Arrived  int32      `json:"arrived"`   // the turn of the race in which it got to its distance (F25)
}

// state is the whole of a race. It holds no pointers.
type state struct {
	Status    engine.Status `json:"status"`
	Phase     Phase         `json:"phase"`
	OnTurn    int8          `json:"on_turn"`
	CarCount  int8          `json:"cars"`
	Circuit   uint16        `json:"circuit"`
	Ruleset   uint16        `json:"ruleset"`
	Laps      int8          `json:"laps"`
	Flagged   bool          `json:"flagged"` // a car has finished
	Round     int32         `json:"round"`
	MaxRounds int32         `json:"max_rounds"`

	// Order lists the seats by car number; Next is the first yet to move this round.
	Order [mostCars]int8 `json:"order"`
	Next  int8           `json:"next"`
	Turn  Turn           `json:"turn"`
	Seats [mostCars]seat `json:"seats"`

	// Tactics is the face-down pile from the bottom up. Its lowest Undealt cards were never seen.
	Tactics     [maxDeck]int8 `json:"tactics"`
	TacticCount int8          `json:"tactic_count"`
	Undealt     int8          `json:"undealt"`
	// PitCards is a ring. PitsDrawn counts the draws, so it tells the top card and what was seen.
	PitCards  [maxDeck]int8 `json:"pit_cards"`
	PitCount  int8          `json:"pit_count"`
	PitsDrawn int32         `json:"pits_drawn"`

	Decks decks.Set `json:"automa,omitzero"`
}
