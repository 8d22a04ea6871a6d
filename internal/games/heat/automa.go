package heat

import (
	"cmp"
	"math"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var automa = adapter.Automa{Course: automaCourse, Plain: plainRules, Note: turnNote, Strain: strain, UsualPace: 13, Sheet: deckSheet, Wording: wording}

func automaCourse(race engine.Race) (c adapter.DeckCourse) {
	view := race.View(0).(*heat.View)
	for slot := range race.Cars() {
		c.Grid = append(c.Grid, -1-slot/2)
	}
	for _, corner := range view.Track().Corners {
		c.Corners = append(c.Corners, adapter.DeckCorner{At: corner.At, Limit: corner.Limit, Chicane: corner.Chicane})
	}
	c.Name, c.Lap = cmp.Or(view.Track().Name, view.Track().ID), view.Track().Spaces
	c.Gauge, _ = view.Figures().UsualCards(view.Track())
	return c
}

// plainRules drops the expansions where they bring no cards or tiles. A circuit's own comes back with it.
func plainRules(doc engine.Document) engine.Document {
	rules := *doc.(*heat.Rules)
	if m := rules.Modules; m.Garage == "none" && !m.Weather && rules.Championship.Race == 0 {
		rules.Modules.Expansions = nil
	}
	return &rules
}

func turnNote(event engine.Event) (n adapter.TurnNote) {
	switch e := event.Detail.(heat.Event); {
	case e.Kind == heat.Paid:
		n.Spent = e.Heat
	case e.Kind == heat.Cooled:
		n.Spent = -e.Heat
	case e.Kind == heat.Moved && (e.By == heat.BySlipstream || e.By == heat.ByAdrenaline):
		n.Towed, n.Slips = e.To-e.From, e.By == heat.BySlipstream
	case e.Kind == heat.Spun:
		n.Spin = true
	}
	return n
}

// strain is NaN for a certain spin, which no taste should make attractive.
func strain(view engine.View, a engine.Action) float64 {
	p := view.Preview(a).(*heat.Preview)
	if p.Spin == engine.Certain {
		return math.NaN()
	}
	return float64(p.Heat[0]+p.Heat[1]) / 2
}

var deckSheet = adapter.DeckSheet{
	Step: "space", Gauge: "Heat", Limit: "limit",
	Cars:       "They hold no cards. They move in race order, after the players have chosen their cards, and fill spots and give slipstream as any car does.",
	Distance:   "Count the spaces to the first one past that corner's line. Each line of a chicane is a corner.",
	Spin:       "move it to the last space before the line, and go to step 6",
	Standstill: "In round 1",
	Traffic: adapter.TurnStep{
		Title: "Traffic",
		Full: "If its space is full, it takes the first free spot behind, the race line first. With adrenaline it then moves 1 more. " +
			"Then it slipstreams, never over the finish, if it is right behind an automa's car, or beside or up to 2 spaces behind any other. It leaves out either one if that would take it past a line that step 4 bars.",
		Brief: "Adrenaline +1, then slipstream: 1 behind an automa, or 0 to 2 behind a player. Never over a barred line.",
	},
	Afterwards: adapter.TurnStep{
		Title: "Tolls",
		Full:  "It pays 1 Heat, if it has any, for a push that took it through a second corner, and pays for ending on gravel as a player does.",
		Brief: "1 Heat for pushing through two corners, 1 for gravel.",
	},
	Notes: [][2]string{{"Weather", "A car starts with as much more or less Heat as a player's engine. A limit token changes SPEED as it does the limit, and overheat adds 1 to the cost of a push there. " +
		"In the sector where its turn begins, a free boost makes a push on the straight free, and cooldown tokens add 1 to what it regains, or forbid it. It takes the longest slipstream that it may."}},
}

func wording(engine.Catalog) adapter.Wording {
	return adapter.Wording{
		Step: "space", Limit: "limit",
		SetUp:        "They hold no cards, pay no Heat, and take neither slipstream nor adrenaline. They move in race order, fill spots and give slipstream, as Legends do.",
		Corner:       "Count the spaces to the first one past the next corner line, and read that corner's limit, with any road token. The two lines of a chicane are one corner, with the limit of the line ahead.",
		Spin:         "stop on the last space before the line",
		Traffic:      "The car passes through others. If its space is full it takes the first free spot behind, the race line first.",
		ShortTraffic: "Full space: stop behind.",
	}
}
