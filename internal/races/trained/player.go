// Package trained loads checkpoints and the champions, and makes drivers of their networks. agents/policy is its public face.
package trained

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// Entrant returns a driver that plays the likeliest action of weights made for
// the series' encoding. The weights must not change while it races.
func Entrant(name string, series *env.Series, weights *nn.Weights) env.Entrant {
	return env.Entrant{Name: name, NewDriver: func() env.Driver { return NewPlayer(series, weights) }}
}

// A Ban says whether a legal action is forbidden.
type Ban func(engine.View, engine.Action) bool

// Banned returns an [Entrant] that plays a forbidden action only when it has no other.
func Banned(network env.Entrant, ban Ban) env.Entrant {
	return env.Entrant{Name: network.Name, NewDriver: func() env.Driver {
		p := network.NewDriver().(*Player)
		p.ban = ban
		return p
	}}
}

// Batch is the most decisions in one pass of a Player's network.
const Batch = 48

// passes are the sizes of a pass. A decision comes out the same in any of them.
var passes = [...]int{Batch, 24, 6, 1}

// A Player runs a network on views. As a driver it plays the likeliest action.
type Player struct {
	observer *env.Observer
	weights  *nn.Weights
	actors   [len(passes)]*nn.Actor // made when first needed
	legal    [Batch][]engine.Action
	tags     []encoding.Tags
	ban      Ban
}

// NewPlayer returns one for weights made for the series' encoding.
func NewPlayer(series *env.Series, weights *nn.Weights) *Player {
	return &Player{observer: series.NewObserver(), weights: weights, tags: make([]encoding.Tags, series.Catalog().MaxLegal())}
}

// PlaysLike reports whether one player can decide for another. Either may be nil.
func (p *Player) PlaysLike(other *Player) bool {
	return p == other || p != nil && other != nil && p.Identity() == other.Identity()
}

// Identity is equal for players that play alike. With StepAll, it lets an [env.Vec] batch their decisions.
func (p *Player) Identity() any {
	if p.ban != nil {
		return p
	}
	return p.weights
}

// run makes the largest pass that the first of so many views fill, and returns its size.
func (p *Player) run(count int, view func(row int) engine.View) (actor *nn.Actor, rows int, err error) {
	i := 0
	for passes[i] > count {
		i++
	}
	if rows = passes[i]; p.actors[i] == nil {
		p.actors[i] = nn.NewActor(simd.Best(), p.weights, rows, len(p.tags))
	}
	actor = p.actors[i]
	for row := range rows {
		if p.legal[row] == nil {
			p.legal[row] = make([]engine.Action, len(p.tags))
		}
		if err := p.observer.Prepare(view(row)); err != nil {
			return nil, 0, err
		}
		legal := p.observer.Observe(view(row), actor.Features[row*p.weights.Shape.Inputs:], p.legal[row], p.tags)
		p.legal[row] = p.legal[row][:legal]
		actor.SetTags(row, p.tags[:legal])
	}
	return actor, rows, actor.Run()
}

// pick returns the action to play in a row of the last pass.
func (p *Player) pick(actor *nn.Actor, row int, view engine.View) engine.Action {
	chances, _ := actor.Result(row)
	legal, logits, best := p.legal[row], actor.Logits(row), nn.Likeliest(chances)
	if p.ban == nil || !p.ban(view, legal[best]) {
		return legal[best]
	}
	allowed := -1
	for i, action := range legal {
		if !p.ban(view, action) && (allowed < 0 || logits[i] > logits[allowed]) {
			allowed, best = i, i
		}
	}
	return legal[best]
}

// Advice is what a network makes of a decision. Its slices hold until the next.
type Advice struct {
	Legal           []engine.Action
	Chances, Logits []float32 // of each of those
	Value           float32
	Win             float32 // the chance of winning the race
}

// Advise runs the network on a seat's view.
func (p *Player) Advise(view engine.View) (advice Advice, err error) {
	_, err = p.AdviseFirst(1, func(int) engine.View { return view }, func(_ int, a Advice) { advice = a })
	return advice, err
}

// AdviseFirst gives advice on the first of so many views, as many as fill one pass, and returns their number.
func (p *Player) AdviseFirst(count int, view func(row int) engine.View, take func(row int, advice Advice)) (int, error) {
	actor, rows, err := p.run(count, view)
	if err != nil {
		return 0, err
	}
	for row := range rows {
		chances, value := actor.Result(row)
		take(row, Advice{p.legal[row], chances, actor.Logits(row), value, actor.Win(row)})
	}
	return rows, nil
}

// Choose implements [env.Driver].
func (p *Player) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	actor, _, err := p.run(1, func(int) engine.View { return view })
	if err != nil {
		return 0, err
	}
	return p.pick(actor, 0, view), nil
}

// StepAll plays what Choose would for the seat on turn in each race, in a fraction of the time.
func (p *Player) StepAll(races []engine.Race) error {
	view := func(row int) engine.View { return races[row].View(races[row].Seat()) }
	for len(races) > 0 {
		actor, rows, err := p.run(len(races), view)
		for row := 0; row < rows && err == nil; row++ {
			err = races[row].Step(p.pick(actor, row, view(row)))
		}
		if err != nil {
			return err
		}
		races = races[rows:]
	}
	return nil
}
