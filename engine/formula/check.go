package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

func (r *race) Check() error {
	if err := r.checkIndexes(); err != nil {
		return err
	}
	if r.state.Status == engine.Running && r.Phase != Placing && len(r.options) == 0 {
		return errors.New("the race runs, but no action is legal")
	}
	return r.checkTable()
}

func within[T int8 | int32](value T, low, high int) bool {
	return int(value) >= low && int(value) <= high
}

// checkIndexes makes sure that whatever indexes an array is in range.
func (r *race) checkIndexes() error {
	cars, t := int(r.CarCount), &r.Turn
	switch {
	case int(r.Circuit) >= len(r.catalog.tracks) || int(r.Ruleset) >= len(r.catalog.figures):
		return errors.New("the race names a board or ruleset that the catalog lacks")
	case !within(r.CarCount, 1, mostCars) || !within(r.OnTurn, 0, cars-1) || !within(r.Next, 0, cars):
		return fmt.Errorf("seat %d is on turn among %d cars", r.OnTurn, cars)
	case r.state.Status > engine.Truncated || r.Phase > Placing || (r.state.Status == engine.Running) == (r.Phase == Waiting):
		return fmt.Errorf("phase %d does not go with status %d", r.Phase, r.state.Status)
	case !within(r.TacticCount, 0, maxDeck) || !within(r.Undealt, 0, int(r.TacticCount)) || !within(r.PitCount, 1, maxDeck) || r.PitsDrawn < 0:
		return errors.New("a pile has an impossible size")
	case !within(t.Corners, 0, MaxCorners) || !within(t.Length, 0, MaxSpeed) || !within(t.Left, 0, int(t.Length)) || !within(t.Clear, 0, int(t.Left)):
		return errors.New("the move in progress is impossible")
	}
	for number, i := range r.Order[:cars] {
		if !within(i, 0, cars-1) || int(r.Seats[i].Number) != number {
			return fmt.Errorf("car %d has no seat", number+1)
		}
	}
	return r.Decks.Check()
}

// checkTable looks for shared squares, impossible gauges, and cards made or lost.
func (r *race) checkTable() error {
	for i := range r.CarCount {
		if err := r.checkCar(&r.Seats[i]); err != nil {
			return fmt.Errorf("seat %d %w", i, err)
		}
	}
	tactics := slices.Clone(r.Tactics[:r.TacticCount])
	for _, s := range r.Seats[:r.CarCount] {
		for card, n := range s.Hand {
			tactics = append(tactics, slices.Repeat([]int8{int8(card)}, int(n))...)
		}
	}
	if !isWholeDeck(tactics, r.rules.TacticCards, func(c TacticCard) int { return c.Copies }) {
		return errors.New("a tactic card was made or lost")
	}
	if !isWholeDeck(r.PitCards[:r.PitCount], r.rules.PitCards, func(c PitCard) int { return c.Copies }) {
		return errors.New("a pit card was made or lost")
	}
	return nil
}

func isWholeDeck[C any](cards []int8, kinds []C, copies func(C) int) bool {
	var whole []int8
	for i, kind := range kinds {
		whole = append(whole, slices.Repeat([]int8{int8(i)}, copies(kind))...)
	}
	return slices.Equal(slices.Sorted(slices.Values(cards)), whole)
}

func (r *race) checkCar(s *seat) error {
	top, gauges := r.rules.Speed.Top, r.rules.Gauges
	if !within(s.Speed, 0, top) || !within(s.Start, 0, top) || !within(s.Wear.Brakes, 0, int(gauges.Brakes)) || !within(s.Wear.Tyres, 0, int(gauges.Tyres)) {
		return fmt.Errorf("has speed %d and wear %d, %d", s.Speed, s.Wear.Brakes, s.Wear.Tyres)
	}
	for card, n := range s.Hand {
		if !within(s.Shown[card], 0, int(n)) || s.Cards != s.Hand.size() {
			return errors.New("is thought to hold cards that it lacks")
		}
	}
	if s.Where > Gone || !within(s.Lane, 0, MaxLanes-1) || s.Where == OnTrack && r.track.Ends(int(s.Distance))>>s.Lane&1 == 0 {
		return fmt.Errorf("stands on %s, which is no square", s.Position)
	}
	if other := r.sharesSquare(s); other >= 0 {
		return fmt.Errorf("shares %s with seat %d", s.Position, other)
	}
	return nil
}

// sharesSquare returns a seat on the same square, or -1. Beyond its final line
// nothing blocks a car (F7), so until its turn ends it may share a square there.
func (r *race) sharesSquare(s *seat) int {
	inTheWay := func(s *seat) bool { return s.Where == OnTrack && s.Distance <= s.Finish }
	for i := range int(r.CarCount) {
		if other := &r.Seats[i]; other != s && inTheWay(s) && inTheWay(other) && other.FirstRow == s.FirstRow && other.Lane == s.Lane {
			return i
		}
	}
	return -1
}
