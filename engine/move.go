package engine

import "fmt"

// A Spot is where an outside car ended its turn.
type Spot struct {
	Distance int `json:"distance"`
	Lane     int `json:"lane"`            // or, in Formula, OffTrack or InPit
	Speed    int `json:"speed,omitempty"` // Formula's, in squares a turn
}

// The lanes of a [Spot] that are beside the track.
const (
	OffTrack = -1
	InPit    = -2
)

// A Move is what came from the seat on turn: an action, unless Spot or Forfeit is set.
type Move struct {
	Action  Action
	Spot    *Spot
	Forfeit bool
}

// Apply makes the move in a race.
func (m Move) Apply(r Race) error {
	switch {
	case m.Forfeit:
		return r.Forfeit()
	case m.Spot != nil:
		return r.Place(*m.Spot)
	}
	return r.Step(m.Action)
}

// Find returns the legal action that [Race.Describe] names so.
func Find(r Race, name string) (Action, error) {
	for _, a := range r.Legal(nil) {
		if r.Describe(a) == name {
			return a, nil
		}
	}
	return 0, fmt.Errorf("%w: %q is not open to seat %d", ErrIllegalAction, name, r.Seat())
}
