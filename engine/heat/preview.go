package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Preview is what a seat can tell of an action before it plays it. Each pair is a
// least and a most, which differ if there are flips or a choice of speeds to come.
type Preview struct {
	Verb  string   `json:"verb"`
	Cards []string `json:"cards,omitempty"`
	Gear  int      `json:"gear,omitempty"` // of a play
	// Speed is the turn's so far, and To the distance reached. For a play, rivals may yet fill that space.
	Speed [2]int `json:"speed"`
	To    [2]int `json:"to"`
	// Heat is the action's own cost and that of the corners and gravel, were the turn to end there.
	Heat [2]int      `json:"heat"`
	Cool int         `json:"cool,omitempty"`
	Spin engine.Risk `json:"spin,omitempty"`

	drives bool // the figures mean something
}

var verbNames = [...]string{
	"play", "clutter", "settle", "boost", "adrenaline", "stay_out", "slipstream", "discard", "add", "pay_for",
	"pick_speed", "cool_first", "scrap", "reduce_stress", "accelerate", "direct_play", "salvage", "refresh", "draft", "swap",
	"super_cool", "draft_move", "tune", "mulligan", "give_up",
}

// A plan is an action's part in a turn.
type plan struct {
	spaces       [2]int
	flips, cost  int
	limit        int  // added to the corners'
	free, closed bool // the spaces are no speed; the road ahead is as it will be
}

// Preview implements [engine.View].
func (v *View) Preview(a engine.Action) fmt.Stringer {
	r, m, at := v.r, moves[a], int(v.own.Distance)
	if m.Verb == Play {
		m.Slots |= v.Added()
	}
	p := &Preview{Verb: verbNames[m.Verb], Cards: r.faces(v.seat, m.Cards, m.Slots), To: [2]int{at, at}, Cool: int(m.Cool)}
	start, speed, step := int(r.Turn.Start), int(r.Turn.Speed), plan{limit: int(r.Effects.Limit), closed: true}
	switch m.Verb {
	case Play:
		p.Gear, start, speed = m.Cards.Size()+m.Slots.Size(), at, 0
		step = plan{cost: v.ShiftCost(p.Gear), flips: m.Cards.Count(Stress), spaces: twice(r.rules.PileSpeed(m.Cards))}
		p.Cool = step.add(v, p.Gear, m.Slots)
	case DirectPlay:
		p.Cool = step.add(v, int(v.own.Gear), m.Slots)
	case SuperCool:
		p.Cool = int(m.Number)
	case DraftMove:
		step.spaces, step.free = twice(v.DraftGap(at)), true
	case Mulligan:
		p.Heat = twice(int(m.Number) * r.rules.MulliganCost)
		return p
	case Boost:
		step.flips, step.cost = 1, v.BoostCost()
	case Adrenaline:
		step.spaces = twice(1)
	case Accelerate:
		step.spaces = twice(int(r.Effects.Flips))
	case PickSpeed:
		step.spaces, step.limit = twice(int(r.Effects.Speed)+int(m.Number)), step.limit+int(v.Symbols(r.Effects.Revealed).Limit)
	case Slipstream:
		step.spaces, step.free = twice(v.SlipstreamLength()+int(m.Number)), true
	case Settle, StayOut:
	case Clutter:
		p.Gear = int(m.Gear)
		return p
	case Draft, Swap:
		if m.Verb == Draft || m.Slots != 0 {
			p.Cards = append(p.Cards, v.Taken(m).Name)
		}
		return p
	default:
		return p
	}
	v.follow(p, step, start, speed)
	return p
}

func twice(n int) [2]int { return [2]int{n, n} }

// add brings special cards into the plan, and returns the Heat cooled to pay for them.
func (p *plan) add(v *View, gear int, cards Slots) (cooled int) {
	s, cooled := v.PayableIn(gear, cards)
	p.spaces[0], p.spaces[1] = p.spaces[0]+s.Speeds.Least(), p.spaces[1]+s.Speeds.Most()
	p.flips, p.cost, p.limit = p.flips+int(s.Plus), p.cost+int(s.Heat), p.limit+int(s.Limit)
	return cooled
}

// follow works out a turn that began at start and has some speed already.
func (v *View) follow(p *Preview, step plan, start, speed int) {
	engineLeft := int(v.own.Engine) + p.Cool
	for i, flipped := range v.flipRange(step.flips) {
		spaces := step.spaces[i] + flipped
		if p.To[i] += spaces; step.closed && spaces > 0 {
			p.To[i] = v.Landing(p.To[i])
		}
		if p.Speed[i] = speed; !step.free {
			p.Speed[i] += spaces
		}
		if p.Heat[i] = step.cost + v.r.Road.Toll(v.r.track, start, min(p.To[i], v.Length()), p.Speed[i], step.limit); p.Heat[i] > engineLeft {
			p.Spin = [...]engine.Risk{engine.Certain, engine.Possible}[i]
			engineLeft = 1 << 20
		} else {
			p.Heat[i] = min(p.Heat[i]+v.gravelAt(p.To[i], step.closed), engineLeft)
		}
	}
	p.drives = true
}

// gravelAt is what ending a turn at a distance costs. Until rivals have moved, the car is taken to get the race line.
func (v *View) gravelAt(to int, closed bool) int {
	if closed || to == int(v.own.Distance) {
		return v.GravelCost(to)
	}
	return v.r.rules.GravelCost * int(bit(v.r.track.OnGravel(v.r.track.Space(to), 0)))
}

// flipRange returns the least and the most that so many flips can add up to.
func (v *View) flipRange(flips int) (sums [2]int) {
	for _, pile := range []Pile{v.own.Deck, v.own.Discard} {
		pile &= v.r.rules.SpeedCards
		for i := range min(flips, pile.Size()) {
			sums[0] += v.r.rules.Speeds[pile.nth(i)]
			sums[1] += v.r.rules.Speeds[pile.nth(pile.Size()-1-i)]
		}
		flips = max(0, flips-pile.Size())
	}
	return sums
}

// String reads as in "speed 7 to 10, 1 to 4 Heat, may spin". It is empty for an action that moves nothing.
func (p *Preview) String() string {
	if !p.drives {
		return ""
	}
	span := func(n [2]int) string {
		if n[0] == n[1] {
			return fmt.Sprint(n[0])
		}
		return fmt.Sprint(min(n[0], n[1]), " to ", max(n[0], n[1]))
	}
	parts := []string{"speed " + span(p.Speed), "", p.Spin.Text()}
	if p.Heat != [2]int{} {
		parts[1] = span(p.Heat) + " Heat"
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}
