package formula

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Preview is what a seat can tell of an action before it plays it.
type Preview struct {
	Verb  string `json:"verb"`
	Card  string `json:"card,omitempty"`
	Set   int    `json:"set,omitempty"` // the speed chosen for a move
	Speed int    `json:"speed"`         // afterwards
	// Where the car ends, unless it spins.
	Distance int    `json:"distance"`
	Lane     int    `json:"lane"`
	Where    string `json:"where"`
	Blocked  bool   `json:"blocked,omitempty"`
	// Wear is what the braking adds. Over has the excess at each corner square that is to be checked.
	Wear
	Over []int       `json:"over,omitempty"`
	Spin engine.Risk `json:"spin,omitempty"`
}

var verbNames = [...]string{"drive", "free_corner", "no_card", "extra", "speed_up", "steer", "step", "step_to_pit", "stop"}

// Preview implements [engine.View].
func (v *View) Preview(a engine.Action) fmt.Stringer {
	r, o, car := v.r, v.r.option(a), v.Car(v.seat)
	if o == nil {
		return new(Preview)
	}
	end := o.Route.End
	p := &Preview{Verb: verbNames[o.Verb], Speed: int(o.Speed), Distance: int(end.Distance), Lane: int(end.Lane), Where: whereNames[end.Where], Blocked: o.Blocked}
	wear, speed := car.Wear, int(r.Turn.CheckSpeed)
	switch o.Verb {
	case Drive, StepToPit, Stop:
		if r.Turn.Extra {
			break
		}
		if p.Set, speed = int(o.Length), int(o.Speed); o.Crashes {
			p.Spin = engine.Certain
			return p
		}
		wear, _ = r.rules.Brake(wear, int(car.Speed), speed)
		p.Wear = Wear{wear.Brakes - car.Wear.Brakes, wear.Tyres - car.Wear.Tyres}
	case FreeCorner, Extra, SpeedUp:
		p.Card = r.rules.TacticCards[o.Card].ID
	case Steer:
		p.Set = int(o.Length)
		return p
	case Step:
		speed = max(speed, int(r.Turn.Length))
	}
	v.weighCorners(p, v.Corners(nil, o), speed, wear)
	return p
}

// weighCorners follows checkCorners, without the dice.
func (v *View) weighCorners(p *Preview, corners []Corner, speed int, wear Wear) {
	car, freed := v.Car(v.seat), -1
	if v.r.Turn.FreeCorner {
		freed = Freed(corners, speed)
	}
	for i, c := range corners {
		excess := speed - int(c.Safe)
		if excess <= 0 || i == freed {
			continue
		}
		switch p.Over = append(p.Over, excess); {
		case excess >= GrossExcess, wear.Tyres >= v.r.rules.Gauges.Tyres, car.Suffers(FaultyTyres), car.Suffers(BrakeFailure) && excess > 1:
			p.Spin = engine.Certain
		case p.Spin == "" && (car.Effect != SpecialTyres || len(p.Over) > 1):
			p.Spin = engine.Possible
		}
	}
}

// String reads as in "brakes +1, a corner 2 over, may spin". It is empty for a move that costs nothing.
func (p *Preview) String() string {
	var parts []string
	note := func(holds bool, text ...any) {
		if holds {
			parts = append(parts, fmt.Sprint(text...))
		}
	}
	note(p.Where == whereNames[InPit] && p.Verb != verbNames[FreeCorner], "into the pit")
	note(p.Blocked, "blocked")
	note(p.Brakes > 0, "brakes +", p.Brakes)
	note(p.Tyres > 0, "tyres +", p.Tyres)
	for _, excess := range p.Over {
		note(true, "a corner ", excess, " over")
	}
	note(p.Spin != "", p.Spin.Text())
	return strings.Join(parts, ", ")
}
