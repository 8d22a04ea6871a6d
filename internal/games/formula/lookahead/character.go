package lookahead

import (
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A Character is what a lone car's races say of a whole board. It decides how well a lead lasts there.
type Character struct {
	// Luck is the standard deviation of what the dice and the pit cards add to a turn.
	Luck Time
	// Crowding is what a move loses on average if its best square is taken, and if its best three are.
	Crowding [2]Time
}

// Character takes about a hundredth of a second.
func (p *Plan) Character() (c Character, err error) {
	const samples, mostSurprise = 3000, 4 * Turn
	var (
		turns, squares int64
		lastRound      = math.MaxInt
		lastFinish     Time
	)
	err = p.driveAlone(samples, func(planner *Planner, best, round int) {
		finish := Turn*Time(round) + planner.Options[best].Plain + p.lap*p.Table.LapsLeftOut(planner.car)
		if round > lastRound { // and so it is the same race
			surprise := int64(max(-mostSurprise, min(finish-lastFinish, mostSurprise)))
			squares += surprise * surprise
		}
		lastRound, lastFinish, turns = round, finish, turns+1
		losses := planner.lossesBySquare()
		c.Crowding[0], c.Crowding[1] = c.Crowding[0]+losses[1], c.Crowding[1]+losses[3]
	})
	turns = max(turns, 1)
	return Character{Time(math.Sqrt(float64(squares / turns))), [2]Time{c.Crowding[0] / Time(turns), c.Crowding[1] / Time(turns)}}, err
}

// lossesBySquare is what the best few squares to end on lose to the very best, up to a turn.
func (p *Planner) lossesBySquare() (losses [4]Time) {
	var taken [len(losses)]formula.Position
	least := Never
	for rank := range losses {
		time := 2 * Never
		for i := range p.options {
			if end := p.options[i].Route.End; p.Options[i].Plain < time && !slices.Contains(taken[:rank], end) {
				time, taken[rank] = p.Options[i].Plain, end
			}
		}
		least = min(least, time)
		losses[rank] = min(time-least, Turn)
	}
	return losses
}

// Spread is the standard deviation of a lead with so much time to go. Traffic gives it some even where the dice give none.
func (c *Character) Spread(toGo Time) Time {
	const least, traffic = Turn / 8, Turn / 12
	return least + Time(math.Sqrt(float64(2*int64(c.Luck*c.Luck+traffic*traffic)*int64(max(0, toGo))/int64(Turn))))
}
