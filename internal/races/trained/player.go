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
		a := network.NewDriver().(*Player)
		if a.ban = ban; a.home != nil {
			a.home.ban = ban
		}
		return a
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

	// home, if set, decides the races for which atHome is true.
	home   *Player
	atHome func(engine.View) bool
	sorted [2][]engine.Race // room for StepAll
}

// NewPlayer returns one for weights made for the series' encoding.
func NewPlayer(series *env.Series, weights *nn.Weights) *Player {
	return &Player{observer: series.NewObserver(), weights: weights, tags: make([]encoding.Tags, series.Catalog().MaxLegal())}
}

// PlaysLike reports whether one adviser can decide for another. Either may be nil.
func (a *Player) PlaysLike(other *Player) bool {
	return a == other || a != nil && other != nil && a.Identity() == other.Identity()
}

// Identity is equal for advisers that play alike. With StepAll, it lets an [env.Vec] batch their decisions.
func (a *Player) Identity() any {
	if a.ban != nil {
		return a
	}
	return a.weights
}

// run makes the largest pass that the first of so many views fill, and returns its size.
func (a *Player) run(count int, view func(row int) engine.View) (actor *nn.Actor, rows int, err error) {
	i := 0
	for passes[i] > count {
		i++
	}
	if rows = passes[i]; a.actors[i] == nil {
		a.actors[i] = nn.NewActor(simd.Best(), a.weights, rows, len(a.tags))
	}
	actor = a.actors[i]
	for row := range rows {
		if a.legal[row] == nil {
			a.legal[row] = make([]engine.Action, len(a.tags))
		}
		if err := a.observer.Prepare(view(row)); err != nil {
			return nil, 0, err
		}
		legal := a.observer.Observe(view(row), actor.Features[row*a.weights.Shape.Inputs:], a.legal[row], a.tags)
		a.legal[row] = a.legal[row][:legal]
		actor.SetTags(row, a.tags[:legal])
	}
	return actor, rows, actor.Run()
}

// pick returns the action to play in a row of the last pass.
func (a *Player) pick(actor *nn.Actor, row int, view engine.View) engine.Action {
	chances, _ := actor.Result(row)
	legal, logits, best := a.legal[row], actor.Logits(row), nn.Likeliest(chances)
	if a.ban == nil || !a.ban(view, legal[best]) {
		return legal[best]
	}
	allowed := -1
	for i, action := range legal {
		if !a.ban(view, action) && (allowed < 0 || logits[i] > logits[allowed]) {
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

func (a *Player) deciding(view engine.View) *Player {
	if a.home != nil && a.atHome(view) {
		return a.home
	}
	return a
}

// Advise runs the network on a seat's view.
func (a *Player) Advise(view engine.View) (Advice, error) {
	a = a.deciding(view)
	actor, _, err := a.run(1, func(int) engine.View { return view })
	if err != nil {
		return Advice{}, err
	}
	chances, value := actor.Result(0)
	return Advice{a.legal[0], chances, actor.Logits(0), value, actor.Win(0)}, nil
}

// Choose implements [env.Driver].
func (a *Player) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	a = a.deciding(view)
	actor, _, err := a.run(1, func(int) engine.View { return view })
	if err != nil {
		return 0, err
	}
	return a.pick(actor, 0, view), nil
}

// StepAll plays what Choose would for the seat on turn in each race, in a fraction of the time.
func (a *Player) StepAll(races []engine.Race) error {
	if a.home == nil {
		return a.stepOwn(races)
	}
	own, home := a.sorted[0][:0], a.sorted[1][:0]
	for _, race := range races {
		if a.atHome(race.View(race.Seat())) {
			home = append(home, race)
		} else {
			own = append(own, race)
		}
	}
	a.sorted = [...][]engine.Race{own, home}
	if err := a.stepOwn(own); err != nil {
		return err
	}
	return a.home.stepOwn(home)
}

func (a *Player) stepOwn(races []engine.Race) error {
	view := func(row int) engine.View { return races[row].View(races[row].Seat()) }
	for len(races) > 0 {
		actor, rows, err := a.run(len(races), view)
		for row := 0; row < rows && err == nil; row++ {
			err = races[row].Step(a.pick(actor, row, view(row)))
		}
		if err != nil {
			return err
		}
		races = races[rows:]
	}
	return nil
}
