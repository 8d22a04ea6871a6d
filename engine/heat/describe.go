package heat

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// String names the move, with the presets' numbers on the plain cards, and
// special cards by their slots.
func (m Move) String() string {
	names := spell(m.Cards, &[Stress]int{0, 1, 2, 3, 4, 5})
	for card := range m.Slots.Each() {
		names += fmt.Sprint(" slot_", card.First())
	}
	switch names = strings.TrimSpace(names); {
	case m.Verb == Play && names == "":
		names = "no more"
	case m.Verb == PickSpeed:
		return fmt.Sprint("special cards at speed ", m.Number)
	case m.Verb == Draft:
		names = fmt.Sprint("kind ", m.Number)
	case m.Verb == Swap && names != "":
		names += fmt.Sprint(" for leftover ", m.Number)
	}
	return m.text(names)
}

func (r *race) Describe(a engine.Action) string {
	m := &moves[a]
	named := cards{m.Cards, m.Slots}
	switch {
	case m.Verb == Play:
		named.special |= r.kit().Added
	case m.Verb == PickSpeed:
		return fmt.Sprint("speed ", int(r.Effects.Speed)+int(m.Number))
	case m.Verb == Draft:
		return m.text(r.rules.Specials[m.Number].Name)
	case m.Verb == Swap && m.Slots != 0:
		return m.text(r.spell(named) + " for " + r.rules.Specials[r.Draft.Market[m.Number]].Name)
	}
	return m.text(r.spell(named))
}

// verbWords has each verb's words when the move names no card, and when it does.
var verbWords = [...][2]string{
	Play: {1: "play"}, Settle: {"done"}, Boost: {"boost"}, Adrenaline: {"adrenaline"},
	StayOut: {"no slipstream"}, Slipstream: {"slipstream"}, Discard: {"keep hand", "discard"},
	Add: {1: "add"}, PayFor: {1: "pay for"}, CoolFirst: {"cool first"}, Scrap: {"scrap"}, ReduceStress: {1: "reduce"},
	Accelerate: {"accelerate"}, DirectPlay: {1: "direct play"}, Salvage: {1: "salvage"},
	Refresh: {"no refresh", "refresh"}, Draft: {1: "draft"}, Swap: {"no swap", "swap"},
	DraftMove: {1: "draft with"}, GiveUp: {1: "give up"},
}

func (m Move) text(names string) string {
	switch {
	case m.Verb == Clutter:
		return fmt.Sprintf("clutter in gear %d", m.Gear)
	case m.Verb == Settle && m.Cool > 0:
		return fmt.Sprintf("cool %d", m.Cool)
	case m.Verb == Boost && m.Cool > 0:
		return fmt.Sprintf("cool %d and boost", m.Cool)
	case m.Verb == Slipstream && m.Number > 0:
		return fmt.Sprintf("slipstream +%d", m.Number)
	case m.Verb == SuperCool:
		return fmt.Sprint("super cool ", m.Number)
	case m.Verb == Tune:
		return tuningText(int(m.Number))
	case m.Verb == Mulligan:
		return [...]string{"no mulligan", "mulligan"}[m.Number]
	case names == "":
		return verbWords[m.Verb][0]
	}
	return verbWords[m.Verb][1] + " " + names
}

func tuningText(change int) string {
	if change < 0 {
		return "less Heat and Stress"
	}
	return "more Heat and Stress"
}

// spell writes a pile as in "2 2 S H".
func spell(p Pile, speeds *[Stress]int) string {
	faces := make([]string, p.Size())
	for i := range faces {
		switch c := p.nth(i); c {
		case Stress:
			faces[i] = "S"
		case Heat:
			faces[i] = "H"
		default:
			faces[i] = strconv.Itoa(speeds[c])
		}
	}
	return strings.Join(faces, " ")
}
