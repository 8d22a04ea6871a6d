package env

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A stop is why a [Vec] has ended a race that its rules would go on with. The values are part of a saved Vec.
type stop uint8

const (
	notStopped   stop = iota
	disqualified      // the seat on turn chose an illegal action
	outOfSteps
)

// status is the race's, as the caller sees it.
func (s *slot) status() engine.Status {
	switch s.Stop {
	case disqualified:
		return engine.Ended
	case outOfSteps:
		return engine.Truncated
	}
	return s.race.Status()
}

// standings are the race's, by seat. A disqualification settles every place: the culprit
// is last, and the cars still racing are ranked by distance.
func (s *slot) standings() (all [engine.MaxCars]engine.Standing) {
	cars := s.race.Cars()
	for seat := range cars {
		all[seat] = s.race.Standing(seat)
	}
	if s.Stop != disqualified {
		return all
	}
	culprit := s.race.Seat()
	all[culprit].Retired, all[culprit].Finished = true, false
	group := func(seat int) int {
		switch {
		case seat == culprit:
			return 3
		case all[seat].Retired:
			return 2
		case all[seat].Place == 0:
			return 1
		}
		return 0
	}
	var order [engine.MaxCars]int
	for seat := range order {
		order[seat] = seat
	}
	slices.SortStableFunc(order[:cars], func(a, b int) int {
		return cmp.Or(group(a)-group(b), all[a].Place-all[b].Place, all[b].Distance-all[a].Distance)
	})
	for i, seat := range order[:cars] {
		all[seat].Place = i + 1
	}
	return all
}
