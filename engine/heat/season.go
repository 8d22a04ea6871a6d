package heat

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// The events of a [Fixture] (H37, X18 to X29).
const (
	firstThreeEvent  = "sponsor_for_first_three_over_lap_one"
	speedEvent       = "sponsor_at_speed_15"
	passingEvent     = "sponsor_for_passing_three_cars"
	eliminationEvent = "spin_eliminates"

	doublePressEvent     = "press_gives_two"
	thirdGearEvent       = "slipstream_from_third_gear"
	discardHeatEvent     = "discard_heat"
	noAdrenalineEvent    = "no_adrenaline"
	oneDiscardEvent      = "one_discard"
	slowPressEvent       = "press_wants_slow_cars"
	discardStressEvent   = "discard_stress"
	heatLossEvent        = "lose_heat_each_lap"
	shortSlipstreamEvent = "short_slipstream"
	stressDiscardedEvent = "stress_starts_discarded"
	secondCornerEvent    = "sponsor_for_first_two_at_second_corner"
	tuningEvent          = "choose_heat_and_stress"
)

// SeasonEvents lists the values of [Fixture.Event]: the base box's four, and then four for each expansion.
func SeasonEvents() []string {
	return []string{
		firstThreeEvent, speedEvent, passingEvent, eliminationEvent,
		doublePressEvent, thirdGearEvent, discardHeatEvent, noAdrenalineEvent,
		oneDiscardEvent, slowPressEvent, discardStressEvent, heatLossEvent,
		shortSlipstreamEvent, stressDiscardedEvent, secondCornerEvent, tuningEvent,
	}
}

// A Fixture is what a season lays down for one of its races (H37).
type Fixture struct {
	Sponsors int `json:"sponsors"` // cards that each driver starts with
	// Press counts through the circuit's press corners from 0, wrapping round (X16).
	Press []int  `json:"press,omitempty"`
	Event string `json:"event,omitempty" file:"word"`
	// Laps, Heat and Stress are changes to the circuit's figures.
	Laps        int   `json:"laps,omitempty"`
	Heat        int   `json:"heat,omitempty"`
	Stress      int   `json:"stress,omitempty"`
	Hand        int   `json:"hand,omitempty"` // 0 for the ruleset's
	ExtraPoints []int `json:"extra_points,omitempty"`
	// Weather names a tile to use in place of a drawn one.
	Weather string `json:"weather,omitempty" file:"word"`
	// RoadTokens are laid at the first corners, a chicane counting once. Any further corners draw theirs.
	RoadTokens []string `json:"road_tokens,omitempty" file:"word"`
}

// Championship makes a race one of a season.
type Championship struct {
	Race int `json:"race" file:"required"` // from 1; 0 outside a season
	Fixture
}

// Validate returns a [*engine.FieldError] for a figure that is out of range.
func (f *Fixture) Validate() error {
	var v validate.Report
	v.Range("sponsors", f.Sponsors, 0, maxHand)
	v.Count("press", len(f.Press), 0, maxCorners)
	for i, corner := range f.Press {
		v.Range(validate.Path("press", i), corner, 0, maxCorners-1)
	}
	if f.Event != "" {
		v.OneOf("event", f.Event, SeasonEvents()...)
	}
	v.Range("laps", f.Laps, 1-engine.MaxLaps, engine.MaxLaps-1)
	v.Range("heat", f.Heat, -maxEngine, maxEngine)
	v.Range("stress", f.Stress, -maxSymbol, maxSymbol)
	if f.Hand != 0 {
		v.Range("hand", f.Hand, MaxGear, maxHand)
	}
	if len(f.ExtraPoints) > 0 {
		v.Points("extra_points", f.ExtraPoints)
	}
	v.Count("road_tokens", len(f.RoadTokens), 0, maxCorners)
	for i, token := range f.RoadTokens {
		v.OneOf(validate.Path("road_tokens", i), token, tokenNames[:weatherToken+1]...)
	}
	return v.Err()
}

// randomSeasonRaces is the length of a random season.
const randomSeasonRaces = 4

// A Pairing is a race of a random season, as indexes among the circuits and events that it was drawn from.
type Pairing struct{ Circuit, Event int }

// RandomSeason draws four different circuits and four different events (X30). The
// result depends only on the seed and on the two lists, in their order.
func RandomSeason(seed uint64, circuits []*Circuit, events []Fixture) ([]Pairing, error) {
	const attempts = 1000
	if len(circuits) < randomSeasonRaces || len(events) < randomSeasonRaces {
		return nil, fmt.Errorf("a random season needs %d circuits and as many events to draw from, not %d and %d", randomSeasonRaces, len(circuits), len(events))
	}
	rng := engine.RNG(engine.Derive(seed, "season", 0))
	shuffled := func(count int) []int {
		indexes := make([]int, count)
		for i := range indexes {
			indexes[i] = i
		}
		engine.Shuffle(&rng, indexes)
		return indexes
	}
	for range attempts {
		circuitOrder, eventOrder, races := shuffled(len(circuits)), shuffled(len(events)), make([]Pairing, randomSeasonRaces)
		for i := range races {
			races[i] = Pairing{circuitOrder[i], eventOrder[i]}
		}
		if !slices.ContainsFunc(races, func(p Pairing) bool { return circuits[p.Circuit].Laps+events[p.Event].Laps < 1 }) {
			return races, nil
		}
	}
	return nil, fmt.Errorf("no random season was found in %d draws: the events leave the circuits without a lap", attempts)
}
