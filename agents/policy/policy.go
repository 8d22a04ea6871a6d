// Package policy loads a trained driver, and reads what it makes of a decision.
package policy

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// Champion is the name of the trained driver that ships for each game.
const Champion = trained.Champion

// A Policy is a network, ready for the races of one series. It is safe for concurrent use.
type Policy struct {
	Game     string
	Encoding string // the name of the one that it reads
	Steps    int64  // the decisions that it trained on
	Recipe   string // the YAML that trained it; empty for weights from elsewhere

	series  *env.Series
	weights *nn.Weights
}

// Load reads [Champion], a checkpoint file or a run folder. It fails if that is
// for another game, or if its encoding cannot express the series' races.
func Load(series *env.Series, name string) (*Policy, error) {
	c, fitted, err := trained.Load(series, name)
	if err != nil {
		return nil, err
	}
	return &Policy{c.Game, c.Encoding, c.Steps, c.Recipe, fitted, c.Weights}, nil
}

// Entrant returns a driver for the series that plays the likeliest action.
func (p *Policy) Entrant(name string) env.Entrant { return trained.Entrant(name, p.series, p.weights) }

// An Evaluator runs a policy for one goroutine.
type Evaluator struct{ player *trained.Player }

// NewEvaluator returns an evaluator for views of the series' races.
func (p *Policy) NewEvaluator() *Evaluator { return &Evaluator{trained.NewPlayer(p.series, p.weights)} }

// Advice is what a policy makes of a decision.
type Advice struct {
	// Legal has the actions open to the seat, and Chances the probability that the policy gives each.
	Legal   []engine.Action
	Chances []float32
	// Value is the reward to come, in the units of the policy's recipe.
	Value float32
	// Win is the seat's chance of winning among drivers like the policy.
	Win float32
}

// Best returns the likeliest action.
func (a Advice) Best() engine.Action { return a.Legal[nn.Likeliest(a.Chances)] }

// Advise reads the view of the seat on turn. The advice is the caller's to keep.
func (e *Evaluator) Advise(view engine.View) (Advice, error) {
	if len(view.Legal(nil)) == 0 {
		return Advice{}, fmt.Errorf("seat %d has no decision to make", view.Seat())
	}
	advice, err := e.player.Advise(view)
	return Advice{slices.Clone(advice.Legal), slices.Clone(advice.Chances), advice.Value, advice.Win}, err
}
