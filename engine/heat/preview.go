package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Preview is what a seat can tell of an action before it plays it. Each pair is a
// least and a most, which differ if there are flips or further choices to come.
type Preview struct {
	Verb  string   `json:"verb"`
	Cards []string `json:"cards,omitempty"`
	Gear  int      `json:"gear,omitempty"` // of a play
	// Speed is the turn's so far, and To the distance reached. For a play, rivals may yet fill that space.
	Speed [2]int `json:"speed"`
	To    [2]int `json:"to"`
	// Heat is the action's own cost and that of the corners and gravel, were the car to go no further.
	Heat [2]int `json:"heat"`
	// Cool is the Heat that the action itself cools. MustCool is the most that is still to be cooled afterwards, to pay for the corners.
	Cool     int `json:"cool,omitempty"`
	MustCool int `json:"must_cool,omitempty"`
	// Unpaid counts the cards that the engine cannot pay for. Each is discarded, and a flip takes its place.
	Unpaid int `json:"unpaid,omitempty"`
	// Spin takes the rest of the turn to be played so as to avoid one.
	Spin engine.Risk `json:"spin,omitempty"`
	// UnlessHeld says that rivals could prevent a certain spin, by filling the spaces past the corner.
	UnlessHeld bool `json:"unless_held,omitempty"`

	drives bool // the figures mean something
}

var verbNames = [...]string{
	"play", "clutter", "settle", "boost", "adrenaline", "stay_out", "slipstream", "discard", "add", "pay_for",
	"pick_speed", "cool_first", "scrap", "reduce_stress", "accelerate", "direct_play", "salvage", "refresh", "draft", "swap",
	"super_cool", "draft_move", "tune", "mulligan", "give_up",
}

// Preview implements [engine.View].
func (v *View) Preview(a engine.Action) fmt.Stringer {
	m, at := moves[a], int(v.own.Distance)
	if m.Verb == Play {
		m.Slots |= v.Added()
	}
	p := &Preview{Verb: verbNames[m.Verb], Cards: v.r.faces(v.seat, m.Cards, m.Slots), To: twice(at)}
	switch m.Verb {
	case Play:
		p.Gear = m.Cards.Size() + m.Slots.Size()
	case Clutter:
		p.Gear, p.Heat = int(m.Gear), twice(v.ShiftCost(int(m.Gear)))
	case Mulligan:
		p.Heat = twice(int(m.Number) * v.r.rules.MulliganCost)
	case Draft, Swap:
		if m.Verb == Draft || m.Slots != 0 {
			p.Cards = append(p.Cards, v.Taken(m).Name)
		}
	}
	if t, ok := v.rehearse(a); ok {
		p.Spin = t.payAndPick(p)
		p.UnlessHeld = p.UnlessHeld && p.Spin == engine.Certain
	}
	return p
}

func twice(n int) [2]int { return [2]int{n, n} }

// include widens the figures to take in one way that the action can turn out.
func (p *Preview) include(speed, to, heat int) {
	if !p.drives {
		p.drives, p.Speed, p.To, p.Heat = true, twice(speed), twice(to), twice(heat)
	}
	widen := func(span [2]int, n int) [2]int { return [2]int{min(span[0], n), max(span[1], n)} }
	p.Speed, p.To, p.Heat = widen(p.Speed, speed), widen(p.To, to), widen(p.Heat, heat)
}

// Drives reports whether Speed, To and Spin mean something for the action.
func (p *Preview) Drives() bool { return p.drives }

// String reads as in "speed 7 to 10, 1 to 4 Heat, may spin". It is empty for an action that moves nothing.
func (p *Preview) String() string {
	if !p.drives {
		return ""
	}
	span := func(n [2]int) string {
		if n[0] == n[1] {
			return fmt.Sprint(n[0])
		}
		return fmt.Sprint(n[0], " to ", n[1])
	}
	parts := []string{"speed " + span(p.Speed), "", p.Spin.Text()}
	if p.Heat != [2]int{} {
		parts[1] = span(p.Heat) + " Heat"
	}
	if p.MustCool > 0 && p.Spin != engine.Certain {
		parts[1] += fmt.Sprintf(" (cool %d to pay it)", p.MustCool)
	}
	if p.UnlessHeld {
		parts[2] += " unless traffic holds it back"
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ")
}

// After returns the view once an action is made that leaves a play or a discard unfinished, and nil
// for any other. That view may have a single legal action, which the race makes by itself.
func (v *View) After(a engine.Action) *View {
	if verb := moves[a].Verb; verb != Add && verb != Discard {
		return nil
	}
	r := &race{state: new(*v.r.state), track: v.r.track, rules: v.r.rules, modular: v.r.modular, catalog: v.r.catalog}
	if r.apply(a); r.Phase != v.r.Phase {
		return nil
	}
	r.offer()
	return &View{r, v.seat, &r.Seats[v.seat]}
}
