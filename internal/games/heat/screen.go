package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type screen struct {
	*heat.View
	scene *heat.Scene
	// discarded is the part of a discard that earlier steps of the choice have named.
	discarded []string
}

func newScreen(view engine.View) display.Screen {
	return &screen{View: view.(*heat.View), scene: view.Scene().(*heat.Scene)}
}

func (v *screen) card(name string) display.Card { return cardNamed(v.Figures(), name) }

func (v *screen) ShowSeat() display.Seat {
	scene, rules := v.scene, v.Figures()
	s := display.Seat{Round: scene.Round, Laps: scene.Length / v.Track().Spaces, Hand: lists.Map(scene.Hand, v.card), Marks: v.marks(), Notes: v.notes()}
	for _, name := range scene.Added {
		s.Hand[slices.IndexFunc(s.Hand, func(c display.Card) bool { return c.Name == name && !c.Held })].Held = true
	}
	own := scene.Cars[scene.Seat]
	if len(scene.Hand) > 0 {
		s.Piles = []display.Pile{{Name: "Deck", Cards: titlesOf(rules, scene.Deck)}, {Name: "Discards", Cards: titlesOf(rules, scene.Discard)}}
	}
	inSight := slices.Concat(scene.Hand, scene.Market, own.Upgrades)
	if scene.Turn != nil && len(scene.Turn.InPlay) > 0 {
		s.Piles = append(s.Piles, display.Pile{Name: "In play", Cards: titlesOf(rules, scene.Turn.InPlay)})
		inSight = append(inSight, scene.Turn.InPlay...)
	}
	if s.Help = helpFor(rules, inSight); own.Adrenaline {
		s.Help = append(s.Help, "Adrenaline is yours this round, for being at the back: one more speed, "+map[bool]string{true: "or", false: "and"}[rules.AdrenalineEither]+" one more cooling.")
	}
	return s
}

// marks names each corner, with what lies there.
func (v *screen) marks() (marks []display.Mark) {
	for i, corner := range v.Track().Corners {
		text := cmp.Or(corner.Name, fmt.Sprint("C", i+1))
		if i < len(v.scene.Tokens) {
			text = words.Joined(text, tokenTexts[v.scene.Tokens[i]].name)
		}
		if slices.Contains(v.scene.Press, i) {
			text += ", press"
		}
		marks = append(marks, display.Mark{Space: corner.At, Text: text})
	}
	return marks
}

func (v *screen) notes() (notes []string) {
	scene, rules, track := v.scene, v.Figures(), v.Track()
	note := func(holds bool, format string, args ...any) {
		if holds {
			notes = append(notes, words.Capital(fmt.Sprintf(format, args...))+".")
		}
	}
	fixture := fixtureText(&rules.Rules)
	note(fixture != "", "this race: %s", fixture)
	note(scene.Weather != "", "%s", weatherText(scene.Weather, rules.Weather[scene.Weather]))
	for i, token := range scene.Tokens {
		note(token != "none", "%s has %s: %s", cornerName(track, i), tokenTexts[token].name, tokenTexts[token].effect)
	}
	press := words.Listed(lists.Map(scene.Press, func(corner int) string { return cornerName(track, corner) })...)
	if rules.Championship.Event == "press_wants_slow_cars" {
		note(press != "", "the press is at %s", press)
	} else {
		note(press != "", "the press is at %s: slipstream over its line, or cross it %d above the limit, for a sponsor card", press, rules.Sponsors.PressMargin)
	}
	note(len(track.Flooded) > 0, "shifting down on a flooded space (~) costs %d more Heat", rules.FloodCost)
	note(len(track.Tunnels) > 0, "nothing can be discarded in a tunnel (T)")
	note(track.HasGravel(), "a turn that ends on gravel costs %d Heat, if the engine has it", rules.GravelCost)
	return notes
}

// Where counts the free spaces to the next line, as the boards' own numbers do.
func (v *screen) Where(distance, lane int) (display.Place, string) {
	track, side := v.Track(), [...]string{"race line", "outside"}[lane&1]
	place, line := display.Place{Space: track.Space(distance), Spot: lane}, track.NextLine(distance)
	if track.OnGravel(place.Space, lane) {
		side += ", on gravel"
	}
	switch {
	case distance >= v.Length():
		return place, fmt.Sprintf("%s past the finish, %s", words.Counted(distance-v.Length()+1, "space"), side)
	case line.At > v.Length():
		return place, fmt.Sprintf("%s before the finish, %s", words.Counted(v.Length()-distance-1, "free space"), side)
	}
	return place, fmt.Sprintf("%s before %s (limit %d), %s", words.Counted(line.At-distance-1, "free space"), cornerName(track, line.Corner), v.Road().Limit(line), side)
}

func (v *screen) ShowCar(seat int) display.Car {
	c, lap := &v.scene.Cars[seat], v.Track().Spaces
	car := display.Car{Distance: c.Distance, Lap: min(max(c.Distance, 0), v.Length()-1)/lap + 1, Result: c.Place, Gone: c.Place > 0, Cards: lists.Map(c.Upgrades, v.card)}
	if car.Place, car.Where = v.Where(c.Distance, c.Lane); c.Pilot == "driver" && c.Hand+c.Deck > 0 { // the cards have been dealt
		full, _ := v.Figures().UsualCards(v.Track())
		full = max(0, full+v.Figures().Weather[v.scene.Weather].Setup.Heat+c.Tuning-c.HeatLost)
		car.Gauges = []display.Gauge{{Name: "gear", Value: c.Gear, Most: heat.MaxGear}, {Name: "engine", Value: c.Engine, Most: max(full, c.Engine)}}
	} else if deck, ok := v.DeckCar(seat); ok {
		car.Gauges = []display.Gauge{{Name: "Heat", Value: deck.Gauge, Most: max(deck.Full, deck.Gauge)}}
	}
	return car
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
			lines[1+lane] += edge + string(cmp.Or(token(display.Place{Space: track.Space(at), Spot: lane}), surface(track, track.Space(at), lane)))
		}
		if ahead := at - v.scene.Cars[v.Seat()].Distance; ahead > 0 && ahead%5 == 0 {
			lines[3] = fmt.Sprintf("%-*s+%d", 2*(at-from), lines[3], ahead)
		}
	}
	return lines
}

func surface(track *heat.Track, space, lane int) byte {
	switch {
	case track.OnGravel(space, lane):
		return ':'
	case track.IsFlooded(space):
		return '~'
	case track.InTunnel(space):
		return 'T'
	}
	return '.'
}

func (*screen) FirstToken() byte { return '1' }

func (v *screen) Entry() (speeds []string, mostBack int) { return nil, max(3, (v.Cars()+1)/2) }
