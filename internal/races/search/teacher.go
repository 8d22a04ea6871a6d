package search

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

const (
	// lessonWorlds is the fewest that are stratified. A network averages out the noise, so many rough lessons teach it more than a few exact ones.
	lessonWorlds = faces
	// leastTaughtLogOdds leaves out the actions that a lesson would hardly move.
	leastTaughtLogOdds = -28
)

// A Teacher measures what a policy's likeliest actions gain over its first choice. It is not safe for concurrent use.
type Teacher struct {
	driver *driver
	trials []Trial
}

// A Trial is a noisy measure of one action's gain, as the network values it.
type Trial struct {
	Index int // among the legal actions
	Gain  float32
}

// NewTeacher returns one for weights whose values are in a reward. They may change between decisions.
// winWeight is 0 if they have not learned their chance of winning in such a field. The policy takes each seat that has no rival.
func NewTeacher(series *env.Series, weights *nn.Weights, reward env.Reward, winWeight float64, rivals [engine.MaxCars]env.Driver) *Teacher {
	how := newMethod(series.Catalog())
	how.reward, how.winWeight = reward, winWeight
	t := &Teacher{driver: newDriver(series, weights, how, Budget{})}
	t.driver.rivals = rivals
	return t
}

// Try takes the policy's advice for a view. It returns no trials if only one action is worth any, and they hold until the next call.
func (t *Teacher) Try(view engine.View, advice trained.Advice, seed uint64) ([]Trial, error) {
	d := t.driver
	if !d.begin(view, advice, leastTaughtLogOdds, seed) {
		return nil, nil
	}
	if err := d.playWorlds(lessonWorlds); err != nil {
		return nil, err
	}
	t.trials = t.trials[:0]
	for i, c := range d.candidates {
		gain, _, _ := d.measure(i)
		t.trials = append(t.trials, Trial{slices.Index(advice.Legal, c.action), float32(gain)})
	}
	return t.trials, nil
}
