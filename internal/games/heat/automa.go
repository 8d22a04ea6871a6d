package heat

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var automa = adapter.Automa{Course: automaCourse, IsSpin: isSpin, SpinsBack: true, Wording: wording}

// automaCourse leaves out road tokens, which differ from race to race.
func automaCourse(race engine.Race) (grid []int, ahead func(int) engine.Approach) {
	for slot := range race.Cars() {
		grid = append(grid, -1-slot/2)
	}
	track := race.View(0).(*heat.View).Track()
	return grid, func(from int) engine.Approach { return track.Approach(new(heat.Road), from, race.Length()) }
}

func isSpin(e engine.Event) bool { return e.Detail.(heat.Event).Kind == heat.Spun }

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
