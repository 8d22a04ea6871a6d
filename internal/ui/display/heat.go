package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type heatView struct {
	*heat.View
	scene *heat.Scene
}

func (v *heatView) seat() Seat {
	track, scene := v.Track(), v.scene
	s := Seat{Round: scene.Round, Laps: scene.Length / track.Spaces, Hand: lists.Map(scene.Hand, v.card)}
	for _, name := range scene.Added {
		s.Hand[slices.IndexFunc(s.Hand, func(c Card) bool { return c.Name == name && !c.Held })].Held = true
	}
	if own := scene.Cars[scene.Seat]; own.Pilot == "driver" && scene.Round > 0 {
		pile := func(cards []string) string { return cmp.Or(spaced(strings.Join(cards, " ")), "empty") }
		s.Notes = []string{"Deck, in no order: " + pile(scene.Deck), "Discards: " + pile(scene.Discard)}
		if own.Adrenaline {
			s.Notes = append(s.Notes, "You have adrenaline this round.")
		}
	}
	if scene.Weather != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("Weather: %s. Its sectors have %s.", scene.Weather, spaced(v.Figures().Weather[scene.Weather].Sector)))
	}
	for i, token := range scene.Tokens {
		s.Marks = append(s.Marks, Mark{track.Corners[i].At, strings.NewReplacer("plus ", "+", "minus ", "−").Replace(spaced(token))})
	}
	return s
}

func (v *heatView) count() int { return v.Cars() }

func (v *heatView) car(seat int) Car {
	c, lap := &v.scene.Cars[seat], v.Track().Spaces
	car := Car{Distance: c.Distance, Lap: min(max(c.Distance, 0), v.Length()-1)/lap + 1, Result: c.Place, Gone: c.Place > 0, Cards: lists.Map(c.Upgrades, v.card)}
	if car.Place, car.Where = v.where(c.Distance, c.Lane); c.Pilot == "driver" {
		full, _ := v.Figures().UsualCards(v.Track())
		car.Gauges = []Gauge{{"gear", c.Gear, heat.MaxGear}, {"engine", c.Engine, max(full, c.Engine)}}
	}
	return car
}

func (v *heatView) where(distance, lane int) (Place, string) {
	track, side := v.Track(), [...]string{"race line", "outside"}[lane&1]
	place, line := Place{track.Space(distance), lane}, track.NextLine(distance)
	switch {
	case distance >= v.Length():
		return place, fmt.Sprintf("%s past the finish, %s", counted(distance-v.Length()+1, "space"), side)
	case line.At > v.Length():
		return place, fmt.Sprintf("%s before the finish, %s", counted(v.Length()-distance-1, "free space"), side)
	}
	return place, fmt.Sprintf("%s before a corner of limit %d, %s", counted(line.At-distance-1, "free space"), v.Road().Limit(line), side)
}

func (v *heatView) card(name string) Card {
	switch specials := v.Figures().Specials; name {
	case "S":
		return Card{Name: name, Face: "?", Note: "Stress"}
	case "H":
		return Card{Name: name, Face: "H", Note: "Heat"}
	default:
		i := slices.IndexFunc(specials, func(s heat.Special) bool { return s.Name == name })
		if i < 0 {
			return Card{Name: name, Face: name}
		}
		return special(&specials[i])
	}
}

func special(s *heat.Special) Card {
	if s.IsHeat {
		return Card{Name: s.Name, Face: "H", Note: "one more Heat card"}
	}
	speeds := strings.Join(lists.Map(slices.Collect(s.Speeds.Each()), func(n int) string { return fmt.Sprint(n) }), "/")
	if s.Plus > 0 {
		speeds = strings.TrimPrefix(speeds, "0") + strings.Repeat("+", int(s.Plus))
	}
	var notes []string
	for _, symbol := range []struct {
		n    int16
		text string
	}{
		{s.Plus, "flip #"}, {s.Heat, "pay # Heat"}, {s.Scrap, "scrap #"}, {s.Cooldown, "cool #"}, {s.ReduceStress, "shed # Stress"}, {s.Salvage, "salvage #"},
		{s.Limit, fmt.Sprintf("limit %+d", s.Limit)}, {int16(s.Slipstreams.Most()), "slipstream +#"}, {s.DirectPlay, "direct play"}, {s.Accelerate, "accelerate"}, {s.Refresh, "refresh"},
	} {
		if symbol.n != 0 {
			notes = append(notes, strings.Replace(symbol.text, "#", fmt.Sprint(symbol.n), 1))
		}
	}
	return Card{Name: s.Name, Face: speeds, Note: joined(notes...)}
}

func (v *heatView) prompt() string {
	return map[heat.Phase]string{
		heat.Playing: "Pick your cards. Their number is your gear.", heat.Reacting: "React, or end your move.", heat.Slipping: "Slipstream?",
		heat.Discarding: "Pick any cards to discard.", heat.Drafting: "Draft an upgrade.", heat.Swapping: "Swap an upgrade?",
		heat.Paying: "The engine cannot pay for all. Pick a card to pay for.", heat.Choosing: "Choose your speed.", heat.Refreshing: "Lay a card back on your deck?",
	}[v.Phase()]
}

func (v *heatView) choice(c *Choice) {
	p, verb := v.Preview(c.Action).(*heat.Preview), heat.Meaning(c.Action).Verb
	c.Label, c.Cards, c.Risk, c.ByCards = words.Capital(spaced(c.Text)), p.Cards, p.Spin, verb == heat.Play || verb == heat.Discard
	if verb == heat.Play {
		c.Note = joined(fmt.Sprint("gear ", p.Gear), c.Note)
	}
	if c.Note == "" && !c.ByCards && len(p.Cards) > 0 {
		card := v.card(p.Cards[len(p.Cards)-1])
		c.Note = joined("speed "+card.Face, card.Note)
	}
	if p.String() != "" {
		for to := p.To[0]; to <= p.To[1]; to++ {
			c.Lands = append(c.Lands, Place{v.Track().Space(to), 0}, Place{v.Track().Space(to), 1})
		}
	}
}

func (v *heatView) road(cars []Car, from, length int) []string {
	track, lines := v.Track(), make([]string, 4)
	for at := from; at < from+length; at++ {
		edge, sign := " ", ""
		if line := track.NextLine(at - 1); line.At == at {
			edge, sign = "|", fmt.Sprint(v.Road().Limit(line))
		} else if track.Space(at) == 0 {
			edge, sign = "#", "#"
		}
		if sign != "" {
			lines[0] = fmt.Sprintf("%-*s%s", 2*(at-from), lines[0], sign)
		}
		for lane := range 2 {
			lines[1+lane] += edge + string(cmp.Or(tokenAt(v.View, cars, Place{track.Space(at), lane}), '.'))
		}
		if ahead := at - cars[v.Seat()].Distance; ahead > 0 && ahead%5 == 0 {
			lines[3] = fmt.Sprintf("%-*s+%d", 2*(at-from), lines[3], ahead)
		}
	}
	return lines
}
