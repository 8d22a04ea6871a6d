package formula

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var automa = adapter.Automa{Course: automaCourse, IsSpin: isSpin, Blocks: true, TimedAlone: true, Wording: wording}

func automaCourse(race engine.Race) (grid []int, ahead func(int) engine.Approach) {
	track := race.View(0).(*formula.View).Track()
	return []int{0}, func(from int) engine.Approach { return track.Approach(from, race.Length()) }
}

func isSpin(e engine.Event) bool { return e.Detail.(formula.Event).Kind == formula.Spun }

func wording(catalog engine.Catalog) adapter.Wording {
	w := adapter.Wording{
		Step: "row", Limit: "safe speed",
		SetUp:        "They have no gauges, tactic cards or pit stops, and move in the order of their numbers. If another car is blocked by one, its speed is its last move in squares, up to the top speed.",
		Corner:       "Count the rows to the next corner's spin-off point, and read the safe speed of its fastest line, in squares: 30 km/h or 20 mph each. A corner that has a way round every corner square does not count.",
		Spin:         "leave the track at the spin-off point, unless cars block the way there",
		Traffic:      "The car changes lanes as any other, and stops on the outermost free square of the furthest row that it can reach, even if that square is a long one. Cars block its way, unless the card says OVERTAKE.",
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
