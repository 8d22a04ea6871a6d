package formula

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var automa = adapter.Automa{
	Course: automaCourse, Plain: func(rules engine.Document) engine.Document { return rules }, Note: turnNote, Strain: strain,
	Blocks: true, UsualPace: 7, Sheet: deckSheet, Wording: wording,
}

func automaCourse(race engine.Race) adapter.DeckCourse {
	view := race.View(0).(*formula.View)
	speed := view.Figures().Speed
	c := adapter.DeckCourse{
		Name: cmp.Or(view.Track().Name, view.Track().ID), Grid: []int{0}, Lap: len(view.Track().Rows), Gauge: int(view.Figures().Gauges.Tyres),
		Start: min(speed.MaxRise, speed.Top), Second: min(2*speed.MaxRise, speed.Top),
	}
	for _, bend := range view.Track().Bends {
		c.Corners = append(c.Corners, adapter.DeckCorner{At: bend.Row, Limit: bend.Safe})
	}
	return c
}

func turnNote(event engine.Event) adapter.TurnNote {
	e := event.Detail.(formula.Event)
	if e.Kind == formula.Wore {
		return adapter.TurnNote{Spent: e.Brakes + e.Tyres}
	}
	return adapter.TurnNote{Spin: e.Kind == formula.Spun}
}

// strain counts a tactic card as wear, since it too is spent for good.
func strain(view engine.View, a engine.Action) float64 {
	p := view.Preview(a).(*formula.Preview)
	total := int(p.Brakes + p.Tyres)
	for _, excess := range p.Over {
		total += min(max(excess, 0), formula.GrossExcess-1)
	}
	if p.Card != "" {
		total += 2
	}
	return float64(total)
}

var deckSheet = adapter.DeckSheet{
	Step: "row", Gauge: "grip", Limit: "safe speed",
	Cars:       "They have no tactic cards or pit stops, and move in the order of the cars' numbers. Grip stands for their tyres and brakes.",
	Distance:   "Count the rows to that corner's spin-off point. Only the corners on the card count.",
	Spin:       "move it to that corner's row by step 5 and, if it gets there, put it on the spin-off point",
	Standstill: "In round 1, or from off the track,",
	Traffic: adapter.TurnStep{
		Title: "Traffic",
		Full: "It changes lanes as a player does, and cars block its way. It stops on the outermost free square that begins in the furthest row in reach, " +
			"even if that square is a long one.",
		Brief: "Cars block it. Outermost free square of the furthest row.",
	},
	Afterwards: adapter.TurnStep{
		Title: "Tolls",
		Full:  "It pays 1 grip, if it has any, for a push that took it through a second corner.",
		Brief: "1 grip for pushing through two corners.",
	},
	Notes: [][2]string{{"Blocking", "If one of these cars blocks a player, its speed in squares is the figure that step 1 gives where it stands, up to the top speed."}},
}

func wording(catalog engine.Catalog) adapter.Wording {
	w := adapter.Wording{
		Step: "row", Limit: "safe speed",
		SetUp:        "They have no gauges, tactic cards or pit stops, and move in the order of their numbers. If another car is blocked by one, its speed is its last move in squares, up to the top speed.",
		Corner:       "Count the rows to the next corner's spin-off point, and read the safe speed of its fastest line, in squares: 30 km/h or 20 mph each. A corner that has a way round every corner square does not count.",
		Spin:         "leave the track at the spin-off point, unless cars block the way there",
		Traffic:      "The car changes lanes as any other, and stops on the outermost free square of the furthest row that it can reach, even if that square is a long one. Cars block its way.",
		ShortTraffic: "Outermost free square.",
	}
	const mostBoards, mostBends = 3, 16
	for i := range catalog.Circuits() {
		if track := catalog.(*formula.Catalog).Track(i); len(w.Boards) < mostBoards && len(track.Bends) <= mostBends && len(track.Bends) > 0 {
			var bends []string
			for _, b := range track.Bends {
				bends = append(bends, fmt.Sprintf("%d (%d)", b.Row, b.Safe))
			}
			w.Boards = append(w.Boards, fmt.Sprintf("%.30s: %s.", cmp.Or(track.Name, track.ID), strings.Join(bends, ", ")))
		}
	}
	return w
}
