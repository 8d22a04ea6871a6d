// Package lookahead times a Formula car's options one round ahead: with the rivals' likely moves, and with its tactic cards.
//
// It rests on a lone car's table, and so holds on any board and under any rules. All its sums are
// in whole numbers, so that an encoding made of them is the same on every CPU.
package lookahead

import (
	"context"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
)

// A Time is in 256ths of a turn.
type Time = int32

const (
	// Turn is the time of one turn.
	Turn Time = 256
	// Never is the time of what a car must not do.
	Never = 10000 * Turn
	// mostChances is the turns to go beyond which a card is worth no more.
	mostChances = 63
)

// TimeOf converts a figure of a lone car's table.
func TimeOf(turns float32) Time {
	if turns >= float32(Never/Turn) {
		return Never
	}
	return Time(turns * float32(Turn))
}

// A Plan is all that depends only on a board and its rules.
type Plan struct {
	Table *lonecar.Table
	// Stop is the mean time that a pit card costs.
	Stop   Time
	lap    Time                          // far from the finish
	room   []int8                        // by row
	reach  [][formula.MaxSpeed + 1]int16 // by row, and squares
	serial uint32                        // from 1
	// prices has what each tactic card saves if it is played at the best of so many turns. The last is for a card unseen.
	prices [formula.MaxTactics + 1][mostChances + 1]Time
}

var plansMade atomic.Uint32

// NewPlan takes about as long as [lonecar.NewTable], and fails only when the context is done.
func NewPlan(ctx context.Context, track *formula.Track, rules *formula.Figures) (*Plan, error) {
	table, err := lonecar.NewTable(ctx, lonecar.Key{Track: track, Rules: rules, Car: firstPit(track)})
	if err != nil {
		return nil, err
	}
	p := &Plan{Table: table, Stop: MeanStop(rules), serial: plansMade.Add(1)}
	for row := range track.Rows {
		p.room, p.reach = append(p.room, int8(track.Room(row))), append(p.reach, reachFrom(track, row))
	}
	restart := func(laps int) Time {
		return p.toGo(&formula.Car{Finish: int32(track.Line(laps))}, formula.Position{Where: formula.OffTrack}, 0, formula.Wear{})
	}
	p.lap = min(restart(2)-restart(1), Never/engine.MaxLaps)
	return p, p.priceCards()
}

// firstPit is the car whose pit comes first on the way round. Its table serves all six, at a sixth of the cost:
// with a later pit's, a car would count on a stop after it had passed its own.
func firstPit(t *formula.Track) (first int) {
	for car := range t.Pits {
		if t.PitAhead(0, car, formula.NoPit) < t.PitAhead(0, first, formula.NoPit) {
			first = car
		}
	}
	return first
}

// MeanStop is the time that a pit card costs on average.
func MeanStop(rules *formula.Figures) Time {
	missed, cards := 0, 0
	for _, card := range rules.PitCards {
		missed, cards = missed+card.Copies*card.Miss, cards+card.Copies
	}
	return Turn * Time(missed) / Time(cards)
}

func (p *Plan) toGo(car *formula.Car, at formula.Position, speed int8, wear formula.Wear) Time {
	return TimeOf(p.Table.ToGo(car, at, speed, wear))
}

// afterStop is the time to go on entering the pit at a distance.
func (p *Plan) afterStop(car *formula.Car, pit int32) Time {
	return p.Stop + p.toGo(car, formula.Position{Distance: pit, Where: formula.OffTrack}, 0, formula.Wear{})
}

// price is what a card is worth if it is kept, among so many in hand that share the turns to go.
func (p *Plan) price(card int, toGo Time, held int8) Time {
	return p.prices[card][min(uint32(max(toGo, 0))/uint32(Turn*Time(max(held, 1))), mostChances)]
}

// priceCards treats each card as a problem of optimal stopping, over what it would have saved in the turns of some lone races.
func (p *Plan) priceCards() error {
	savings, err := p.sampleSavings()
	if err != nil || len(savings) == 0 {
		return err
	}
	cards, copies := p.Table.Rules.TacticCards, 0
	for _, card := range cards {
		copies += card.Copies
	}
	for chances := 1; chances <= mostChances; chances++ {
		var unseen Time
		for card := range cards {
			var sum Time
			for i := range savings {
				sum += max(savings[i][card], p.prices[card][chances-1])
			}
			p.prices[card][chances] = sum / Time(len(savings))
			unseen += Time(cards[card].Copies) * p.prices[card][chances]
		}
		p.prices[formula.MaxTactics][chances] = unseen / Time(max(copies, 1))
	}
	return nil
}

// sampleSavings drives a lone car without cards, and notes what each card would have saved at each turn.
func (p *Plan) sampleSavings() (savings [][formula.MaxTactics]Time, err error) {
	const samples, mostSaved = 400, 4 * Turn
	rules := p.Table.Rules.Rules
	rules.TacticsDealt, rules.TacticsByCar = 0, nil
	catalog, err := formula.Game{}.Open([]engine.Document{&p.Table.Track.Board}, []engine.Document{&rules})
	if err != nil {
		return nil, err
	}
	race, planner := catalog.NewRaces(1)[0], new(Planner)
	for turn := uint64(0); turn < samples && err == nil; turn++ {
		if race.Status() != engine.Running {
			err = race.Reset(engine.Setup{Cars: 1, Seed: turn})
			continue
		}
		v := race.View(0).(*formula.View)
		planner.begin(p, v)
		options, best := v.Options(), planner.timeOptions()
		var saved [formula.MaxTactics]Time
		for card := range rules.TacticCards {
			var hand formula.Hand
			hand[card] = 1
			planner.addCards(hand, &[formula.MaxTactics]Time{}, planner.Options[best].Plain)
			least := planner.Freed
			for _, e := range planner.Options {
				least = min(least, e.WithCard)
			}
			saved[card] = max(0, min(planner.Options[best].Plain-least, mostSaved))
		}
		savings, err = append(savings, saved), race.Step(options[best].Action)
	}
	return savings, err
}
