package heat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type screen struct {
	*heat.View
	scene *heat.Scene
}

func newScreen(view engine.View) display.Screen {
	return &screen{view.(*heat.View), view.Scene().(*heat.Scene)}
}

func (v *screen) ShowSeat() display.Seat {
	track, scene := v.Track(), v.scene
	s := display.Seat{Round: scene.Round, Laps: scene.Length / track.Spaces, Hand: lists.Map(scene.Hand, v.card)}
	for _, name := range scene.Added {
		s.Hand[slices.IndexFunc(s.Hand, func(c display.Card) bool { return c.Name == name && !c.Held })].Held = true
	}
	if own := scene.Cars[scene.Seat]; own.Pilot == "driver" && scene.Round > 0 {
		pile := func(cards []string) string { return cmp.Or(words.Spaced(strings.Join(cards, " ")), "empty") }
		s.Notes = []string{"Deck, in no order: " + pile(scene.Deck), "Discards: " + pile(scene.Discard)}
		if own.Adrenaline {
			s.Notes = append(s.Notes, "You have adrenaline this round.")
		}
	}
	if scene.Weather != "" {
		s.Notes = append(s.Notes, fmt.Sprintf("Weather: %s. Its sectors have %s.", scene.Weather, words.Spaced(v.Figures().Weather[scene.Weather].Sector)))
	}
	for i, token := range scene.Tokens {
		s.Marks = append(s.Marks, display.Mark{Space: track.Corners[i].At, Text: strings.NewReplacer("plus ", "+", "minus ", "−").Replace(words.Spaced(token))})
	}
	return s
}

func (v *screen) ShowCar(seat int) display.Car {
	c, lap := &v.scene.Cars[seat], v.Track().Spaces
	car := display.Car{Distance: c.Distance, Lap: min(max(c.Distance, 0), v.Length()-1)/lap + 1, Result: c.Place, Gone: c.Place > 0, Cards: lists.Map(c.Upgrades, v.card)}
	if car.Place, car.Where = v.Where(c.Distance, c.Lane); c.Pilot == "driver" {
		full, _ := v.Figures().UsualCards(v.Track())
		car.Gauges = []display.Gauge{{Name: "gear", Value: c.Gear, Most: heat.MaxGear}, {Name: "engine", Value: c.Engine, Most: max(full, c.Engine)}}
	}
	return car
}

func (v *screen) Where(distance, lane int) (display.Place, string) {
	track, side := v.Track(), [...]string{"race line", "outside"}[lane&1]
	place, line := display.Place{Space: track.Space(distance), Spot: lane}, track.NextLine(distance)
	switch {
	case distance >= v.Length():
		return place, fmt.Sprintf("%s past the finish, %s", words.Counted(distance-v.Length()+1, "space"), side)
	case line.At > v.Length():
		return place, fmt.Sprintf("%s before the finish, %s", words.Counted(v.Length()-distance-1, "free space"), side)
	}
	return place, fmt.Sprintf("%s before a corner of limit %d, %s", words.Counted(line.At-distance-1, "free space"), v.Road().Limit(line), side)
}

func (v *screen) card(name string) display.Card {
	switch specials := v.Figures().Specials; name {
	case "S":
		return display.Card{Name: name, Face: "?", Note: "Stress"}
	case "H":
		return display.Card{Name: name, Face: "H", Note: "Heat"}
	default:
		i := slices.IndexFunc(specials, func(s heat.Special) bool { return s.Name == name })
		if i < 0 {
			return display.Card{Name: name, Face: name}
		}
		return special(&specials[i])
	}
}

func special(s *heat.Special) display.Card {
	if s.IsHeat {
		return display.Card{Name: s.Name, Face: "H", Note: "one more Heat card"}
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
	return display.Card{Name: s.Name, Face: speeds, Note: words.Joined(notes...)}
}

func (v *screen) Prompt() string {
	return map[heat.Phase]string{
		heat.Playing: "Pick your cards. Their number is your gear.", heat.Reacting: "React, or end your move.", heat.Slipping: "Slipstream?",
		heat.Discarding: "Pick any cards to discard.", heat.Drafting: "Draft an upgrade.", heat.Swapping: "Swap an upgrade?",
		heat.Paying: "The engine cannot pay for all. Pick a card to pay for.", heat.Choosing: "Choose your speed.", heat.Refreshing: "Lay a card back on your deck?",
	}[v.Phase()]
}

func (v *screen) ShowChoice(c *display.Choice) {
	p, verb := v.Preview(c.Action).(*heat.Preview), heat.Meaning(c.Action).Verb
	c.Label, c.Cards, c.Risk, c.ByCards = words.Capital(words.Spaced(c.Text)), p.Cards, p.Spin, verb == heat.Play || verb == heat.Discard
	if verb == heat.Play {
		c.Note = words.Joined(fmt.Sprint("gear ", p.Gear), c.Note)
	}
	if c.Note == "" && !c.ByCards && len(p.Cards) > 0 {
		card := v.card(p.Cards[len(p.Cards)-1])
		c.Note = words.Joined("speed "+card.Face, card.Note)
	}
	if p.String() != "" {
		for to := p.To[0]; to <= p.To[1]; to++ {
			c.Lands = append(c.Lands, display.Place{Space: v.Track().Space(to), Spot: 0}, display.Place{Space: v.Track().Space(to), Spot: 1})
		}
	}
}

func (v *screen) DrawRoad(from, length int, token func(display.Place) byte) []string {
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
			lines[1+lane] += edge + string(cmp.Or(token(display.Place{Space: track.Space(at), Spot: lane}), '.'))
		}
		if ahead := at - v.scene.Cars[v.Seat()].Distance; ahead > 0 && ahead%5 == 0 {
			lines[3] = fmt.Sprintf("%-*s+%d", 2*(at-from), lines[3], ahead)
		}
	}
	return lines
}

func (*screen) FirstToken() byte { return '1' }

func (*screen) Entry() (speeds []string, mostBack int) { return nil, 3 }
