package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func title(circuit engine.Document) string {
	c := circuit.(*heat.Circuit)
	return cmp.Or(c.Name, c.ID)
}

func modulesText(rules engine.Document) (text string) {
	r := rules.(*heat.Rules)
	if m := r.Modules; m.Garage != "none" && (m.Draft || r.Championship.Race > 0) {
		text = m.Garage + " Garage drafted"
	} else if m.Garage != "none" {
		text = m.Garage + " Garage dealt"
	}
	if r.Modules.Weather {
		text = words.Joined(text, "with weather")
	}
	return words.Joined(append([]string{text}, r.Modules.Expansions...)...)
}

func fixtureText(rules engine.Document) string {
	f, parts := rules.(*heat.Rules).Championship.Fixture, []string(nil)
	for _, change := range []struct {
		format string
		n      int
	}{{"laps %+d", f.Laps}, {"Heat %+d", f.Heat}, {"Stress %+d", f.Stress}, {"a hand of %d", f.Hand}} {
		if change.n != 0 {
			parts = append(parts, fmt.Sprintf(change.format, change.n))
		}
	}
	if len(f.ExtraPoints) > 0 {
		parts = append(parts, fmt.Sprint("extra points ", f.ExtraPoints))
	}
	return words.Joined(append(parts, words.Spaced(f.Event))...)
}

func reveals(e engine.Event) bool {
	return slices.Contains([]heat.EventKind{heat.Flipped, heat.Scrapped, heat.Sponsored, heat.Drafted, heat.Swapped}, e.Detail.(heat.Event).Kind)
}

// silentDraws counts a seat's refills of its hand, and the Legends' cards.
func silentDraws(race engine.Race, seat int) [2]int {
	return [2]int{race.Standing(seat).Rounds, len(race.View(seat).Scene().(*heat.Scene).LegendsTurned)}
}
