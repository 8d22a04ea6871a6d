package heat

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/decks"
)

// A Phase is the kind of decision that the seat on turn faces.
type Phase uint8

// The decisions of a round, in order, and then those that modules add. A seat
// that is not on turn is Waiting.
const (
	Waiting      Phase = iota
	Playing            // steps 1 and 2
	Reacting           // steps 4 and 5
	Slipping           // step 6
	Discarding         // step 8
	Drafting           // before the race (H29)
	Swapping           // after a season's draft (H38)
	Paying             // step 3, with too little Heat for the cards (H31)
	Choosing           // step 3, among the cards' speeds (H30)
	Refreshing         // step 9 (H33)
	Placing            // an outside car's turn
	GivingUp           // after the snake draft (X32)
	Tuning             // before the first hand (X29)
	Redrawing          // before round 1, with the mulligan (X31)
	roundOpening       // this phase and the next need no decision
	carChanging
)

// firstAction is where each phase's menu begins in the action space.
var firstAction = [...]int{Playing: firstPlay, Reacting: firstSettle, Slipping: stayOut, Discarding: keepHand, carChanging: 0}

// A Car is what every seat knows of one car (H6).
type Car struct {
	Distance int32 `json:"distance"`
	Space    int16 `json:"space"`
	Lane     int8  `json:"lane"` // 0 is the race line, 1 the outside
	Gear     int8  `json:"gear"` // last round's, until its cards are revealed
	Engine   int8  `json:"engine"`
	Legend   bool  `json:"legend"` // it holds no cards: a Legend, an automa or an outside car
	Racing   bool  `json:"racing"` // it is on the track
}

// A Turn is the public progress of the car that is taking steps 3 to 9.
type Turn struct {
	InPlay  Pile  `json:"in_play"`
	Start   int32 `json:"start"` // the distance at which the turn began
	Speed   int16 `json:"speed"`
	Cooled  int8  `json:"cooled"`
	Boosted bool  `json:"boosted"`
	Pushed  bool  `json:"pushed"` // it took adrenaline's extra space
}

// A seat is a car with all that is hidden. Its tags are the saved format.
type seat struct {
	Car
	Hand    Pile `json:"hand"`
	Deck    Pile `json:"deck"`
	Discard Pile `json:"discard"`
	// Unshown is the part of Discard that went there in step 8, and Shown the
	// part of Hand that rivals know of. Only Determinize reads them.
	Unshown Pile `json:"unshown"`
	Shown   Pile `json:"shown"`
	// Each seat has its own RNG, so that its draws do not shift with its rivals' choices.
	RNG   engine.RNG `json:"rng,string"`
	Turns int32      `json:"turns"`
	// Choice waits here from step 2 to step 3. Until then cards, gear and engine
	// stay as they were, so nothing public gives it away.
	Choice     engine.Action `json:"choice"`
	Chosen     bool          `json:"chosen"`
	Adrenaline bool          `json:"adrenaline"`
	Bonus      int8          `json:"bonus"`
	Place      int8          `json:"place"`
	Retired    bool          `json:"retired"`
	Outside    bool          `json:"outside,omitempty"`
}

// state is the whole of a race. It holds no pointers.
type state struct {
	Status    engine.Status `json:"status"`
	Phase     Phase         `json:"phase"`
	OnTurn    int8          `json:"on_turn"`
	CarCount  int8          `json:"cars"`
	Circuit   uint16        `json:"circuit"`
	Ruleset   uint16        `json:"ruleset"`
	Finish    int32         `json:"finish"`
	Round     int32         `json:"round"`
	MaxRounds int32         `json:"max_rounds"`

	// Order lists the cars still racing, front first; Next is the first yet to move.
	Order   [engine.MaxCars]int8 `json:"order"`
	Runners int8                 `json:"runners"`
	Next    int8                 `json:"next"`
	Retired int8                 `json:"retired"`

	// Forfeited has a bit for each seat that leaves at the end of the round.
	Forfeited uint16 `json:"forfeited,omitempty"`
	// Reopened says that in this round some seats must choose again.
	Reopened bool `json:"reopened,omitempty"`

	StressSupply int8 `json:"stress_supply"`
	// DiscardFrom is the lowest kind that a discard of over four cards may go on with.
	DiscardFrom Card `json:"discard_from"`
	// LegendsTurned has a bit for each card turned since the shuffle; LegendCard is the latest.
	LegendsTurned uint32 `json:"legends_turned"`
	LegendCard    int8   `json:"legend_card"`
	HasLegends    bool   `json:"has_legends"`
	// LegendCardDue says that this round's card waits for the first Legend's turn (X34).
	LegendCardDue bool       `json:"legend_card_due,omitempty"`
	RNG           engine.RNG `json:"rng,string"`

	Turn  Turn                 `json:"turn"`
	Menu  menu                 `json:"-"` // follows from the rest
	Seats [engine.MaxCars]seat `json:"seats"`

	moduleState `json:"modules,omitzero"`
	Decks       decks.Set `json:"automa,omitzero"`
}

// moduleState lies apart, so that the plain game never brings it into the cache.
type moduleState struct {
	Effects Effects             `json:"effects"`
	Extra   extraMenu           `json:"-"` // follows from the rest
	Kits    [engine.MaxCars]kit `json:"kits"`
	Road    Road                `json:"road"`
	Weather int8                `json:"weather"` // among the tiles in play
	Draft   draft               `json:"draft"`
	Box     box                 `json:"box"`
	// OverLapOne has a bit for each seat that has completed a lap.
	OverLapOne uint16 `json:"over_lap_one"`
	// Crossings counts, by seat, the laps on which a car has crossed the line that the race's event is about (X25, X28).
	Crossings [engine.MaxCars]int8 `json:"crossings,omitzero"`
	// Drafters has a bit for each outside car that takes part in the draft.
	Drafters uint16 `json:"drafters,omitempty"`
	// WeatherDue says that the weather waits for the end of the draft (X17).
	WeatherDue bool `json:"weather_due,omitempty"`
}
