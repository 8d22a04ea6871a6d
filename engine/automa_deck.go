package engine

import "slices"

// The shape of a [Deck].
const (
	DeckCards = 24
	// DeckRows is the rows on a card, one for each car. A ninth car reads the first.
	DeckRows = 8
	// SpareCards is how many of the slowest, or of the quickest, a circuit may leave out.
	SpareCards = 4
	// MaxCardCorners is the most corners that a [CircuitCard] lists.
	MaxCardCorners = 20
	MaxGauge       = 12
)

// A Deck moves cars from outside the rules, by the procedure of [Deck.Plan]. It is the second
// design, after [Automa]. Cars with the same cards in play share one flip in each round.
type Deck struct {
	// Moves has one for each card, the slowest first. Every row of the cards has each of them once.
	Moves []DeckMove `json:"moves"`
	// Reserve is the part of the gauge that a car keeps for the last lap.
	Reserve int8        `json:"reserve,omitempty"`
	Circuit CircuitCard `json:"circuit"`
}

// A DeckMove is one row of a card: a figure to add to the [CircuitCard]'s, and its cost
// to the gauge, for a straight and for a corner. A negative cost is regained.
type DeckMove struct {
	Straight     int8 `json:"straight" file:"required"`
	StraightCost int8 `json:"straight_cost,omitempty"`
	Corner       int8 `json:"corner" file:"required"`
	CornerCost   int8 `json:"corner_cost,omitempty"`
	// Risk makes a car that cannot pay for the corner spin, where it would otherwise lift.
	Risk bool `json:"risk,omitempty"`
}

// A CircuitCard sets a deck to a level on one circuit.
type CircuitCard struct {
	CircuitFigures
	// Corners has a row for each corner of a lap, in order, or one row for all.
	Corners []CornerRow `json:"corners" file:"required"`
}

// CircuitFigures are those of a [CircuitCard] that hold all round the circuit.
type CircuitFigures struct {
	Level int8 `json:"level" file:"required"`
	// Gauge is full at the start. Lift is what a car regains when it lifts or spins.
	Gauge int8 `json:"gauge" file:"required"`
	Lift  int8 `json:"lift" file:"required"`
	// Launch is the pace in round 1, Start the longest move from a standstill, and Second
	// the longest in round 2. Each is 0 where it does not apply.
	Launch int8 `json:"launch,omitempty"`
	Start  int8 `json:"start,omitempty"`
	Second int8 `json:"second,omitempty"`
	// Sprint is the pace once no corner is left before the finish.
	Sprint int8 `json:"sprint" file:"required"`
	// Trim leaves out so many of the slowest cards or, if it is negative, of the quickest.
	Trim int8 `json:"trim,omitempty"`
	// Relative makes each row's Zone and Speed count from the corner's limit.
	Relative bool `json:"relative,omitempty"`
}

// A CornerRow is how a car drives while one corner is its next.
type CornerRow struct {
	// A car that is at most Zone from the corner takes it at Speed.
	Zone  int8 `json:"zone" file:"required"`
	Speed int8 `json:"speed" file:"required"`
	// From further off it drives at Pace, or on the last lap at LastPace.
	Pace     int8 `json:"pace" file:"required"`
	LastPace int8 `json:"last_pace" file:"required"`
	// Link lets the move through this corner go on through the next.
	Link bool `json:"link,omitempty"`
}

// Clone returns a copy that shares nothing.
func (c CircuitCard) Clone() CircuitCard {
	c.Corners = slices.Clone(c.Corners)
	return c
}

// InPlay has a bit for each card that is not left out.
func (f *CircuitFigures) InPlay() uint32 {
	const all = uint32(1)<<DeckCards - 1
	if f.Trim < 0 {
		return all >> -f.Trim
	}
	return all &^ (1<<f.Trim - 1)
}

// MoveOn returns the index in [Deck.Moves] of a row of a card, both from 0. The spare cards have
// the slowest and the quickest moves in all their rows, so that leaving them out trims all cars alike.
func MoveOn(card, row int) int {
	first, count := SpareCards, DeckCards-2*SpareCards
	if card < SpareCards {
		first, count = 0, SpareCards
	} else if card >= first+count {
		first, count = first+count, SpareCards
	}
	// Both counts are powers of two, so an odd stride meets every move once.
	return first + ((card-first)*(2*row+1)+5*row)%count
}

// A Line is a corner on one lap, as a deck's car sees it.
type Line struct {
	At     int // the first distance in the corner or past its line
	Corner int // its index in the lap
	Limit  int
	// Token is what the weather adds to the limit. With Overheat, a push costs 1 more.
	Token    int
	Overheat bool
}

// A Road finds the first corner beyond a distance, if one comes before the finish.
type Road interface {
	LineAfter(distance int) (Line, bool)
}

// A Situation is what a deck's car begins its turn with.
type Situation struct {
	From, Gauge, Round int
	OffTrack, LastLap  bool
	// The weather may make a push on a straight free, and add to what is regained or forbid that.
	FreePush, NoCooling bool
	ExtraCooling        int
}

// A Manner says how a deck's car takes its turn.
type Manner string

// A car Lifts when it cannot pay for a push, unless that is a risky one and it Spins.
const (
	Holds  Manner = "holds"
	Pushes Manner = "pushes"
	Eases  Manner = "eases"
	Lifts  Manner = "lifts"
	Spins  Manner = "spins"
)

// A Drive is a deck's turn on an empty track.
type Drive struct {
	Manner Manner
	// To is where the move ends. For a spin it is the corner's [Line.At].
	To int
	// Barrier is the first distance that nothing in this turn may take the car to.
	Barrier int
	Gauge   int // afterwards
	// Second is where a push meets a second corner, which costs 1 more.
	Second int
}

// Base returns the figure of the circuit card that holds at a distance: a corner's speed, or a pace.
func (c *CircuitCard) Base(next Line, ahead bool, from int, lastLap bool) (figure int, cornering bool) {
	row := c.row(next)
	zone, speed := int(row.Zone), int(row.Speed)
	if c.Relative {
		zone, speed = zone+next.Limit, speed+next.Limit
	}
	switch {
	case ahead && next.At-from <= max(zone, 1):
		return speed + next.Token, true
	case !lastLap:
		return int(row.Pace), false
	case ahead:
		return int(row.LastPace), false
	}
	return int(c.Sprint), false
}

func (c *CircuitCard) row(line Line) *CornerRow {
	if line.Corner < len(c.Corners) {
		return &c.Corners[line.Corner]
	}
	return &c.Corners[0]
}

// Plan works out a turn from one of the deck's moves. docs/automa.md has the steps.
func (d *Deck) Plan(m DeckMove, road Road, s Situation) Drive {
	card := &d.Circuit
	next, ahead := road.LineAfter(s.From)
	base, cornering := card.Base(next, ahead, s.From, s.LastLap)
	if s.Round == 1 && card.Launch > 0 && (!cornering || base > int(card.Launch)) {
		base = int(card.Launch)
	}
	figure, cost := int(m.Straight), int(m.StraightCost)
	if cornering {
		if figure, cost = int(m.Corner), int(m.CornerCost); next.Overheat && cost > 0 {
			cost++
		}
	} else if s.FreePush {
		cost = min(cost, 0)
	}

	drive, spare, risks := Drive{Manner: Holds, Barrier: NoCorner, Second: NoCorner}, s.Gauge, cornering && m.Risk
	if !s.LastLap && !risks {
		spare -= int(d.Reserve)
	}
	switch {
	case cost < 0:
		drive.Manner = Eases
	case cost == 0:
	case cost <= spare:
		drive.Manner = Pushes
	case risks:
		drive.Manner, cost = Spins, -int(card.Lift)
	default:
		drive.Manner, figure, cost = Lifts, 0, -int(card.Lift)
	}
	if drive.Gauge = s.Gauge; cost >= 0 {
		drive.Gauge -= cost
	} else if !s.NoCooling {
		drive.Gauge = max(s.Gauge, min(s.Gauge-cost+s.ExtraCooling, int(card.Gauge)))
	}
	if drive.Manner == Spins {
		drive.To = next.At
		return drive
	}

	spaces := max(1, base+figure)
	if card.Start > 0 && (s.Round == 1 || s.OffTrack) {
		spaces = min(spaces, int(card.Start))
	} else if card.Second > 0 && s.Round == 2 {
		spaces = min(spaces, int(card.Second))
	}
	for open := cornering; open && ahead; {
		open = card.row(next).Link && next.At-s.From <= 2*MaxAutomaSpeed
		if next, ahead = road.LineAfter(next.At); ahead && drive.Manner == Pushes {
			drive.Second = min(drive.Second, next.At)
		}
	}
	if ahead {
		drive.Barrier = next.At
	}
	drive.To = min(s.From+spaces, drive.Barrier-1)
	return drive
}

// A DeckCar is what every seat can see of a car that a [Deck] moves.
type DeckCar struct {
	Level int `json:"level"`
	// Gauge is what it has left of Full, and Reserve what it keeps for the last lap.
	Gauge   int `json:"gauge"`
	Full    int `json:"full"`
	Reserve int `json:"reserve,omitempty"`
	// Card is the latest flipped, from 1, or 0 before the first. Row is the car's, from 1.
	Card int `json:"card"`
	Row  int `json:"row"`
}
