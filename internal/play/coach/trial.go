package coach

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A trial is one choice, played out in every world.
type trial struct {
	choice *display.Choice
	// These are by world: the champion's value, the seat's standing and the seat's own events.
	values    []float64
	standings []engine.Standing
	events    [][]engine.Event
	odds      *odds
}

func stepAll(race engine.Race, steps []engine.Action) error {
	for _, a := range steps {
		if err := race.Step(a); err != nil {
			return err
		}
	}
	return nil
}

// try plays a choice, and lets the champion drive all cars up to the seat's next turn.
func (c *Coach) try(view engine.View, choice *display.Choice) (t *trial, err error) {
	seat, turns := view.Seat(), 0
	t = &trial{choice: choice, events: make([][]engine.Event, len(c.worlds))}
	for i, race := range c.worlds {
		runner.Imagine(race, view, uint64(i))
		turns = race.Standing(seat).Rounds
		race.Listen(func(e engine.Event) {
			if e.Seat == seat && race.Standing(seat).Rounds == turns {
				t.events[i] = append(t.events[i], e)
			}
		})
		defer race.Listen(nil)
		if err := stepAll(race, choice.Steps()); err != nil {
			return nil, err
		}
	}
	for going := c.worlds; len(going) > 0 && err == nil; err = c.champion.StepAll(going) {
		going = lists.Keep(going, func(race engine.Race) bool {
			s := race.Standing(seat)
			return s.Place == 0 && (race.Seat() != seat || s.Rounds == turns)
		})
	}
	for i := 0; i < len(c.worlds) && err == nil; i++ {
		var value float64
		value, err = c.value(c.worlds[i], seat)
		t.values, t.standings = append(t.values, value), append(t.standings, c.worlds[i].Standing(seat))
	}
	t.odds = c.oddsIn(c.worlds, seat)
	return t, err
}

// value is all that the champion expects a seat to have earned by the end. The seat is on turn, or placed.
func (c *Coach) value(race engine.Race, seat int) (float64, error) {
	if race.Standing(seat).Place > 0 {
		return c.reward.Earned(race, seat), nil
	}
	advice, err := c.champion.Advise(race.View(seat))
	return c.reward.Earned(race, seat) + float64(advice.Value), err
}

func (t *trial) mean() float64 { return stat.Mean(t.values, nil) }

// lead is the value by which a trial beats another, or 0 unless that is over two standard errors.
func (t *trial) lead(other *trial) float64 {
	gains := make([]float64, len(t.values))
	floats.SubTo(gains, t.values, other.values)
	if mean, deviation := stat.MeanStdDev(gains, nil); mean > 2*deviation/math.Sqrt(float64(len(gains))) {
		return mean
	}
	return 0
}

// loss is what another choice gives away against this one.
func (t *trial) loss(other *trial) Worth {
	lead := t.lead(other)
	if lead == 0 {
		return Worth{}
	}
	if slices.ContainsFunc(slices.Concat(t.standings, other.standings), func(s engine.Standing) bool { return s.Place == 0 }) {
		lost := t.odds.worth(-lead)
		return Worth{-lost.Places, -lost.Spaces}
	}
	var sum Worth // the race is over in every world, so nothing needs estimating
	for i, own := range t.standings {
		s := other.standings[i]
		sum.add(Worth{float64(s.Place - own.Place), float64(own.Distance-s.Distance) + t.odds.pace*float64(s.Rounds-own.Rounds)})
	}
	return Worth{max(0, sum.Places) / float64(len(t.standings)), max(0, sum.Spaces) / float64(len(t.standings))}
}
