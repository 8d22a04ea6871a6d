// Package coach tells a person what the champion makes of a decision.
package coach

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// worlds is how many redraws of what the seat cannot see each action is tried in.
const worlds = 2 * trained.Batch

// A Coach sees only a seat's view. It is not safe for concurrent use.
type Coach struct {
	adviser *trained.Player
	races   []engine.Race
}

// New returns a coach for the races of a series.
func New(series *env.Series) (*Coach, error) {
	c, series, err := trained.Load(series, trained.Champion)
	if err != nil {
		return nil, err
	}
	return &Coach{trained.NewPlayer(series, c.Weights), series.Catalog().NewRaces(worlds)}, nil
}

// A Tip is one of the champion's choices.
type Tip struct {
	Action engine.Action `json:"action"`
	// Liking is how often the champion would pick it, and Win the chance of winning after it, among champions.
	Liking float64 `json:"liking"`
	Win    float64 `json:"win"`
}

// Tips returns the champion's likeliest choices, its own first.
func (c *Coach) Tips(view engine.View) (tips []Tip, err error) {
	const most = 4
	advice, err := c.adviser.Advise(view)
	for i, a := range advice.Legal {
		tips = append(tips, Tip{Action: a, Liking: float64(advice.Chances[i])})
	}
	slices.SortStableFunc(tips, func(a, b Tip) int { return cmp.Compare(b.Liking, a.Liking) })
	tips = tips[:min(len(tips), most)]
	for i := 0; i < len(tips) && err == nil; i++ {
		var wins []float64
		wins, err = c.try(view, tips[i].Action)
		tips[i].Win = stat.Mean(wins, nil)
	}
	return tips, err
}

// Cost returns the champion's own choice, and the chance of winning that another gives away.
// That is 0 unless it stands clear of the luck of the redraws.
func (c *Coach) Cost(view engine.View, played engine.Action) (better engine.Action, cost float64, err error) {
	advice, err := c.adviser.Advise(view)
	if err != nil {
		return 0, 0, err
	}
	if better = advice.Legal[nn.Likeliest(advice.Chances)]; better == played {
		return better, 0, nil
	}
	best, failure := c.try(view, better)
	own, err := c.try(view, played)
	if err = cmp.Or(err, failure); err != nil {
		return 0, 0, err
	}
	for i := range best {
		best[i] -= own[i]
	}
	if mean, deviation := stat.MeanStdDev(best, nil); mean > 2*deviation/math.Sqrt(worlds) {
		cost = mean
	}
	return better, cost, nil
}

// try plays an action in each world, lets the champion drive all cars up to the seat's next turn, and asks it there.
func (c *Coach) try(view engine.View, a engine.Action) (wins []float64, err error) {
	seat := view.Seat()
	for i, race := range c.races {
		view.Imagine(race, uint64(i))
		if secret, ok := race.(engine.Simultaneous); ok {
			secret.Reopen(seat)
		}
	}
	turns := c.races[0].Standing(seat).Rounds
	for _, race := range c.races {
		if err := race.Step(a); err != nil {
			return nil, err
		}
	}
	for going := c.races; len(going) > 0 && err == nil; err = c.adviser.StepAll(going) {
		going = lists.Keep(going, func(race engine.Race) bool {
			s := race.Standing(seat)
			return s.Place == 0 && (race.Seat() != seat || s.Rounds == turns)
		})
	}
	wins = make([]float64, worlds)
	for i := 0; i < worlds && err == nil; i++ {
		var advice trained.Advice
		if place := c.races[i].Standing(seat).Place; place == 0 {
			advice, err = c.adviser.Advise(c.races[i].View(seat))
			wins[i] = float64(advice.Win)
		} else if place == 1 {
			wins[i] = 1
		}
	}
	return wins, err
}
