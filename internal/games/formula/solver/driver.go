package solver

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// Driver returns the maker of drivers that take the best option that the traffic
// leaves. They plan a move and a tactic card together, and play the card only if it
// saves more now than it is likely to later.
func Driver(ctx context.Context) func() adapter.Driver {
	plans := memo.New(newPlan)
	return func() adapter.Driver { return &driver{ctx: ctx, plans: plans.NewCache()} }
}

type planKey struct {
	track *formula.Track
	rules *formula.Figures
}

// A plan is a solution for the last laps of any race; earlier ones are like its first.
type plan struct {
	*Solution
	prices *prices
	find   finder
}

func newPlan(ctx context.Context, key planKey, car int) (*plan, error) {
	const (
		mostRows, mostLaps = 400, 5
		squareWorth        = 0.02 // the squares past the line break ties
	)
	what := fmt.Sprintf("solving %s for car %d", key.track.Label(), car+1)
	s, err := solve(ctx, what, Problem{
		Track: key.track, Rules: key.rules, Laps: max(2, min(mostRows/len(key.track.Rows), mostLaps)), Car: car,
		Pits: true, Tolerance: 0.005, squareWorth: squareWorth,
	})
	if err != nil {
		return nil, err
	}
	p := &plan{Solution: s, find: s.known}
	if p.prices, err = newPrices(ctx, p); err != nil {
		return nil, err
	}
	return p, progress.Report(ctx, what, 1)
}

// Bytes implements [memo.Table].
func (p *plan) Bytes() int { return 8 * (p.States + len(p.slots) + formula.MaxTactics*p.finish*ranks) }

// known is a finder that adds nothing: a state that no lone car meets counts as one without a pit card.
func (s *Solution) known(at formula.Position, e effect, reached int) *node {
	for _, at := range [...]formula.Position{at, {Distance: max(0, min(at.Distance, int32(s.finish-1))), Where: formula.OffTrack}} {
		for _, e := range [...]effect{e, {}} {
			if slot, _ := s.slot(at, e, reached); *slot != nil {
				return *slot
			}
		}
	}
	return s.nodes[0]
}

type driver struct {
	ctx   context.Context
	plans *memo.Cache[planKey, *plan]
	room  passage
	judge
}

// A judge values the options of one decision, in turns to go.
type judge struct {
	*passage
	view   *formula.View
	car    *formula.Car
	shift  int32 // from the race's distances to the solution's
	effect effect

	survey           formula.Survey
	routes           []formula.Route
	entered, tooFast []formula.Corner
}

func (j *judge) begin(p *passage, v *formula.View) {
	rows := int32(len(p.Track.Rows))
	j.passage, j.view, j.car = p, v, v.Car(v.Seat())
	for j.shift = int32(p.finish) - j.car.Finish; j.car.Distance+j.shift < 0 && j.shift < 0; {
		j.shift += rows
	}
	if j.effect = (effect{kind: j.car.Effect}); j.car.Effect > formula.SpecialTyres {
		j.effect.lap, j.effect.holds = j.car.FaultLap+int8(j.shift/rows), j.car.FaultHolds
	}
}

// after values a move that has entered some corner squares, of which one may be freed.
func (j *judge) after(m move, entered []formula.Corner, wear int, free bool) float64 {
	freed := -1
	if free {
		freed = formula.Freed(entered, m.checked)
	}
	j.tooFast = j.tooFast[:0]
	for i, c := range entered {
		if c.At += j.shift; int(c.Safe) < m.checked && i != freed {
			j.tooFast = append(j.tooFast, c)
		}
	}
	m.corners = j.tooFast
	m.end.Distance += j.shift
	return j.turns(m, j.effect, wear, wear+1)[wear]
}

// option values an option as it stands, and returns its move and the wear before the dice.
func (j *judge) option(o *formula.Option) (turns float64, m move, wear int) {
	m, worn := move{end: o.Route.End, checked: int(j.view.Turn().CheckSpeed), endSpeed: int(o.Speed)}, j.car.Wear
	j.entered = j.view.Corners(j.entered[:0], o)
	switch {
	case o.Crashes:
		m.end.Where, m.end.Lane, m.endSpeed, j.entered = formula.OffTrack, 0, 0, j.entered[:0]
	case o.Verb == formula.Drive:
		m.checked = m.endSpeed
		worn, _ = j.Rules.Brake(worn, int(j.car.Speed), m.endSpeed)
	}
	wear = j.wearIndex(worn)
	return j.after(m, j.entered, wear, j.view.Turn().FreeCorner), m, wear
}

// withCard values the move last given to option, with a tactic card, as if the road beyond were clear.
func (j *judge) withCard(card *formula.TacticCard, m move, wear int) float64 {
	best := math.Inf(1)
	switch {
	case card.FreeCorner:
		return j.after(m, j.entered, wear, true)
	case m.end.Where != formula.OnTrack:
	case card.ExtraSquares > 0:
		j.survey.Clear(j.Track, m.end, card.ExtraSquares, int(j.car.Finish))
		j.routes = j.survey.Routes(j.routes[:0], card.ExtraSquares)
		for _, r := range j.routes {
			j.entered = slices.Grow(j.entered, formula.MaxCorners)
			m.end = r.End
			best = min(best, j.after(m, j.survey.Corners(j.entered, r), wear, false))
		}
	default:
		for m.endSpeed++; m.endSpeed <= min(card.SpeedUpTo, j.Rules.Speed.Top); m.endSpeed++ {
			best = min(best, j.after(m, j.entered, wear, false))
		}
	}
	return best
}

// mostSaved bounds what any card saves, so that hopeless moves need no further look.
const mostSaved = 1.6

// A choice is an action and the turns to go after it.
type choice struct {
	action engine.Action
	turns  float64
}

// weigh returns the best option, and for each card of a hand the best move to play it with.
func (j *judge) weigh(hand formula.Hand, price func(card int) float64) (plain choice, withCards [formula.MaxTactics]choice) {
	options := j.view.Options()
	plain = choice{options[0].Action, math.Inf(1)}
	for i := range withCards {
		withCards[i] = plain
	}
	for i := len(options) - 1; i >= 0; i-- { // the fastest first, which are likeliest to be good
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			continue
		}
		turns, m, wear := j.option(o)
		if o.Verb == formula.Extra || o.Verb == formula.SpeedUp {
			turns += price(int(o.Card))
		}
		if turns <= plain.turns {
			plain = choice{o.Action, turns}
		}
		if o.Verb != formula.Drive || o.Crashes || j.view.Turn().NoCards {
			continue
		}
		for k := range j.Rules.TacticCards {
			card, action := &j.Rules.TacticCards[k], o.Action
			if hand[k] == 0 || !card.FreeCorner && turns > plain.turns+mostSaved-price(k) {
				continue
			}
			if card.FreeCorner {
				action = options[len(options)-1].Action
			}
			if turns := j.withCard(card, m, wear) + price(k); turns < withCards[k].turns {
				withCards[k] = choice{action, turns}
			}
		}
	}
	return plain, withCards
}

func (d *driver) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*formula.View)
	p, err := d.plans.Get(d.ctx, v.Car(0), planKey{v.Track(), v.Figures()}, int(v.Car(v.Seat()).Number))
	if err != nil {
		return 0, err
	}
	d.room.use(p.Solution, p.find)
	d.begin(&d.room, v)
	hand, at := v.Hand(), int(d.car.Distance+d.shift)
	best, withCards := d.weigh(hand, func(card int) float64 { return p.prices.of(card, hand, at) })
	for _, c := range withCards {
		if c.turns < best.turns {
			best = c
		}
	}
	return best.action, nil
}
