package formula

import (
	"fmt"
	"math"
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
	// SpinChance is exact, if the car goes no further. Throws says that the dice will be thrown.
	SpinChance float64 `json:"spin_chance,omitempty"`
	Throws     bool    `json:"throws,omitempty"`
}

var verbNames = [...]string{"drive", "free_corner", "no_card", "extra", "speed_up", "steer", "step", "step_to_pit", "stop"}

// Preview implements [engine.View].
func (v *View) Preview(a engine.Action) fmt.Stringer {
	r, found, s := v.r, v.r.option(a), &v.r.Seats[v.seat]
	if found == nil {
		return new(Preview)
	}
	o := *found
	corners := v.Corners(nil, &o)
	if r.Phase == Steering {
		corners = r.steered(s, &o, corners)
	}
	end := o.Route.End
	p := &Preview{Verb: verbNames[o.Verb], Speed: int(o.Speed), Distance: int(end.Distance), Lane: int(end.Lane), Where: whereNames[end.Where], Blocked: o.Blocked}
	wear, speed := s.Wear, int(r.Turn.CheckSpeed)
	switch o.Verb {
	case Drive, Step, StepToPit, Stop:
		if r.Turn.Extra {
			break
		}
		if p.Set, speed = int(o.Length), int(o.Speed); o.Crashes {
			p.Spin, p.SpinChance = engine.Certain, 1
			return p
		}
		wear, _ = r.rules.Brake(wear, int(s.Speed), speed)
		p.Wear = Wear{wear.Brakes - s.Wear.Brakes, wear.Tyres - s.Wear.Tyres}
	case FreeCorner, Extra, SpeedUp:
		p.Card = r.rules.TacticCards[o.Card].ID
	case Steer:
		if p.Set = int(o.Length); r.Phase == Driving {
			return p
		}
		p.Card = r.rules.TacticCards[o.Card].ID
	}
	v.weighCorners(p, corners, speed, wear)
	return p
}

// steered fills in what an option of a steered move leaves to the turn, and adds the corner square that it enters.
func (r *race) steered(s *seat, o *Option, corners []Corner) []Corner {
	t, at := &r.Turn, s.Distance+1
	if safe := r.track.rows[r.track.Row(int(at))].safe[o.Route.End.Lane]; o.Verb == Step && safe != 0 && at <= s.Finish {
		corners = append(corners, Corner{at, int8(safe)})
	}
	if t.Extra {
		return corners
	}
	o.Length, o.Speed = t.Length, t.Length
	if o.Blocked = o.Verb == Stop && t.Left > 0 || o.Verb == Step && t.Clear == 1 && t.Left > 1; o.Blocked {
		o.Speed, o.Crashes = r.blocked(s, o.Route.End, t.Length)
	}
	return corners
}

// weighCorners follows checkCorners through every throw of the dice.
func (v *View) weighCorners(p *Preview, corners []Corner, speed int, wear Wear) {
	car, rules, freed := v.Car(v.seat), v.r.rules, -1
	if v.r.Turn.FreeCorner {
		freed = Freed(corners, speed)
	}
	onTrack, special := map[Wear]float64{wear: 1}, car.Effect == SpecialTyres // the chance of each wear
	for i, c := range corners {
		excess := speed - int(c.Safe)
		if excess <= 0 || i == freed {
			continue
		}
		p.Over = append(p.Over, excess)
		after := map[Wear]float64{}
		for w, chance := range onTrack {
			switch {
			case excess >= GrossExcess, w.Tyres >= rules.Gauges.Tyres, car.Suffers(FaultyTyres), car.Suffers(BrakeFailure) && excess > 1:
				p.SpinChance += chance
			case special:
				after[w] += chance
			default:
				p.Throws = true
				for throw := range 36 {
					if worn, spins := rules.Throw(w, excess, throw/6+1, throw%6+1); spins {
						p.SpinChance += chance / 36
					} else {
						after[worn] += chance / 36
					}
				}
			}
		}
		onTrack, special = after, false
	}
	if len(onTrack) == 0 {
		p.Spin = engine.Certain
	} else if p.SpinChance > 0 {
		p.Spin = engine.Possible
	}
	p.SpinChance = math.Round(p.SpinChance*1e6) / 1e6 // the order of a map must not show in the last digits
}

// String reads as in "brakes +1, a corner 60 km/h over, may spin (11%)". It is empty for a move that costs nothing.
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
		note(true, "a corner ", excess*KMHPerSquare, " km/h over")
	}
	note(p.Spin == engine.Certain, p.Spin.Text())
	note(p.Spin == engine.Possible, fmt.Sprintf("%s (%.0f%%)", p.Spin.Text(), min(max(100*p.SpinChance, 1), 99)))
	return strings.Join(parts, ", ")
}
