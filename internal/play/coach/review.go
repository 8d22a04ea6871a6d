package coach

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A Review parts a driver's skill from its luck, as backgammon programs do. Each decision is judged by what
// could be seen then. Luck is what then came, against the mean of all that could have: cards, dice and traffic.
type Review struct {
	Turns int `json:"turns"`
	// Expected is the place to expect from the grid, and Place the one taken.
	Expected float64 `json:"expected"`
	Place    int     `json:"place"`
	// Lost is what all the decisions gave away, and Luck what chance added.
	Lost Worth `json:"lost"`
	Luck Worth `json:"luck"`
	// Rate is the spaces lost a turn, and Grade the same in a word.
	Rate  float64 `json:"rate"`
	Grade string  `json:"grade"`
	// Slips has the costliest decisions, and Breaks the turns with the most luck, good or bad.
	Slips  []Slip  `json:"slips"`
	Breaks []Break `json:"breaks"`
}

// A Moment is a place in a race's story.
type Moment struct {
	Round int `json:"round"`
	Turn  int `json:"turn"`
}

// A Slip is a decision that clearly lost something.
type Slip struct {
	Moment
	Where  string `json:"where"`
	Played string `json:"played"`
	Better string `json:"better"`
	Reason string `json:"reason"`
	Loss   Worth  `json:"loss"`
}

// A Break is the luck of one turn.
type Break struct {
	Moment
	Luck Worth `json:"luck"`
}

// A Reviewer is shown each decision of one seat in turn, and then the end of the race.
type Reviewer struct {
	coach  *Coach
	seat   int
	review Review
	// last is the trial of the latest decision, made when the seat had taken so many turns.
	last  *trial
	turns int
}

// NewReviewer returns one for a seat.
func (c *Coach) NewReviewer(seat int) *Reviewer {
	quick := *c
	quick.worlds = c.worlds[:len(c.worlds)/2] // it has a whole race to go through, on a phone too
	return &Reviewer{coach: &quick, seat: seat}
}

// See judges the choice that the seat, which is on turn, is about to make. turn is its place in the story.
func (r *Reviewer) See(race engine.Race, steps []engine.Action, turn int) error {
	c, view := r.coach, race.View(r.seat)
	seen := display.Of(c.game.Screen(view))
	choices := seen.Decision.Choices
	played := slices.IndexFunc(choices, func(choice display.Choice) bool { return slices.Equal(choice.Steps(), steps) })
	if played < 0 { // one step of a longer choice, as older races stored them
		return nil
	}
	order, err := c.rank(view, choices)
	if err != nil {
		return err
	}
	best, err := c.try(view, &choices[order[0]])
	own := best
	if played != order[0] && err == nil {
		own, err = c.try(view, &choices[played])
	}
	if err != nil {
		return err
	}
	moment := Moment{seen.Round, turn}
	if r.last == nil {
		r.review.Expected = best.odds.place(0)
	}
	if r.last != nil && race.Standing(r.seat).Rounds == r.turns {
		r.addLuck(best.mean())
	} else if err := r.closeTurn(race); err != nil {
		return err
	} else {
		r.review.Breaks = append(r.review.Breaks, Break{Moment: moment})
	}
	if loss := best.loss(own); loss.Spaces > 0 || loss.Places > 0 {
		r.review.Lost.add(loss)
		r.review.Slips = append(r.review.Slips, Slip{moment, seen.Cars[r.seat].Where, own.choice.Title(), best.choice.Title(), c.reason(view, best), loss})
	}
	r.last, r.turns = own, race.Standing(r.seat).Rounds
	return nil
}

// addLuck sets the value that came against the one that the last decision led the coach to expect.
func (r *Reviewer) addLuck(value float64) {
	luck := r.last.odds.worth(value - r.last.mean())
	r.review.Luck.add(luck)
	r.review.Breaks[len(r.review.Breaks)-1].Luck.add(luck)
}

func (r *Reviewer) closeTurn(race engine.Race) error {
	if r.last == nil {
		return nil
	}
	value, err := r.coach.value(race, r.seat)
	r.addLuck(value)
	return err
}

// grades has the highest rate of each.
var grades = []struct {
	rate float64
	word string
}{{0.1, "champion"}, {0.4, "expert"}, {0.9, "advanced"}, {1.8, "intermediate"}, {math.Inf(1), "beginner"}}

// Finish returns the review of a race that is over.
func (r *Reviewer) Finish(race engine.Race) (Review, error) {
	const mostSlips, mostBreaks = 5, 3
	err := r.closeTurn(race)
	review, standing := r.review, race.Standing(r.seat)
	review.Turns, review.Place, review.Rate = standing.Rounds, standing.Place, review.Lost.Spaces/float64(max(standing.Rounds, 1))
	for _, grade := range slices.Backward(grades) {
		if review.Rate <= grade.rate {
			review.Grade = grade.word
		}
	}
	slices.SortStableFunc(review.Slips, func(a, b Slip) int { return cmp.Compare(b.Loss.Spaces, a.Loss.Spaces) })
	slices.SortStableFunc(review.Breaks, func(a, b Break) int { return cmp.Compare(math.Abs(b.Luck.Spaces), math.Abs(a.Luck.Spaces)) })
	review.Slips, review.Breaks = review.Slips[:min(len(review.Slips), mostSlips)], review.Breaks[:min(len(review.Breaks), mostBreaks)]
	return review, err
}
