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
	return words.Joined(append(parts, eventTexts[f.Event])...)
}

func reveals(e engine.Event) bool {
	return slices.Contains([]heat.EventKind{heat.Flipped, heat.Scrapped, heat.Sponsored, heat.Drafted, heat.Swapped, heat.Redrew}, e.Detail.(heat.Event).Kind)
}

// silentDraws counts a seat's first hand and its refills, and the Legends' cards.
func silentDraws(race engine.Race, seat int) [2]int {
	scene := race.View(seat).Scene().(*heat.Scene)
	return [2]int{race.Standing(seat).Rounds + min(len(scene.Hand)+len(scene.Deck), 1), len(scene.LegendsTurned)}
}

// eventTexts says what each event of a season does (H37, X18 to X29).
var eventTexts = map[string]string{
	"sponsor_for_first_three_over_lap_one":   "the first three to complete lap one get a sponsor card",
	"sponsor_at_speed_15":                    "a turn at speed 15 or more earns a sponsor card",
	"sponsor_for_passing_three_cars":         "passing three cars in a turn earns a sponsor card",
	"spin_eliminates":                        "a car that spins is out",
	"press_gives_two":                        "the press gives two sponsor cards for one",
	"slipstream_from_third_gear":             "only a car in gear 3 or 4 may slipstream",
	"discard_heat":                           "Heat may be discarded",
	"no_adrenaline":                          "no car has adrenaline",
	"one_discard":                            "one discard a turn at most",
	"press_wants_slow_cars":                  "the press rewards only a car below the limit",
	"discard_stress":                         "Stress may be discarded",
	"lose_heat_each_lap":                     "each lap costs one Heat for the rest of the race",
	"short_slipstream":                       "every slipstream is one space shorter",
	"stress_starts_discarded":                "Stress starts in the discard pile",
	"sponsor_for_first_two_at_second_corner": "the first two over the second corner get a sponsor card, each lap",
	"choose_heat_and_stress":                 "each driver takes one more Heat and Stress, or one fewer",
}

// tokenTexts has each road token's name, and what it does (H35, H36).
var tokenTexts = map[string]struct{ name, effect string }{
	"limit_plus_1":      {"limit +1", "the corner's limit is one higher"},
	"limit_minus_1":     {"limit −1", "the corner's limit is one lower"},
	"overheat":          {"overheat", "breaking the corner's limit costs one more Heat"},
	"free_boost":        {"free boost", "up to the next corner, a boost costs no Heat"},
	"slipstream_plus_1": {"slipstream +1", "up to the next corner, a slipstream may be one space longer"},
	"slipstream_plus_2": {"slipstream +2", "up to the next corner, a slipstream may be two spaces longer"},
	"no_cooldown":       {"no cooling", "up to the next corner, no car can cool"},
	"no_slipstream":     {"no slipstream", "up to the next corner, no car can slipstream"},
	"cooldown_plus_1":   {"cooling +1", "up to the next corner, a car can cool one more"},
	"weather":           {"weather", "up to the next corner, the weather's own effect holds"},
}

// weatherText reads as in "sun: 3 Heat start in the discard pile, and a weather token means slipstream +2".
func weatherText(name string, tile heat.Tile) string {
	var parts []string
	for _, change := range []struct {
		format string
		n      int
	}{
		{"%+d Stress in each deck", tile.Setup.Stress}, {"%+d Heat in each engine", tile.Setup.Heat},
		{"%d Heat start in the deck", tile.Setup.HeatToDeck}, {"%d Heat start in the discard pile", tile.Setup.HeatToDiscard},
	} {
		if change.n != 0 {
			parts = append(parts, fmt.Sprintf(change.format, change.n))
		}
	}
	return words.Spaced(name) + ": " + words.Listed(append(parts, "a weather token means "+tokenTexts[tile.Sector].name)...)
}

// cornerName is the corner's own, or its number from the start.
func cornerName(track *heat.Track, corner int) string {
	return cmp.Or(track.Corners[corner].Name, fmt.Sprint("corner ", corner+1))
}

// cornerAt names the corner whose line lies just before a distance.
func cornerAt(track *heat.Track, distance int) string {
	return cornerName(track, track.NextLine(distance-1).Corner)
}
