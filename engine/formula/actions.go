package formula

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// Each length of move has a block of slots in the action space. Its routes
// fill them in the survey's order. If they do not all fit, the last slot lets
// the driver steer square by square, so that every route stays reachable.
const (
	slots     = 32
	steerSlot = slots - 1
)

// The action space.
const (
	firstDrive = 0
	freeCorner = firstDrive + MaxSpeed*slots

	noCard       = freeCorner + 1
	firstExtra   = noCard + 1
	firstSpeedUp = firstExtra + maxExtra*slots

	firstStep = firstSpeedUp + MaxTactics*MaxSpeed // one for each lane
	stepToPit = firstStep + MaxLanes
	stopHere  = stepToPit + 1

	// Actions is the size of the action space.
	Actions = stopHere + 1
	// MaxLegal bounds the actions open at once.
	MaxLegal = MaxSpeed*slots + 1
)

// A Verb is a kind of action.
type Verb uint8

// The verbs. The last four are needed only on boards with more routes than the action space lists.
const (
	Drive      Verb = iota // set a speed and take a route (F4 to F9)
	FreeCorner             // play the card that frees a corner, before the move (F23)
	NoCard                 // play no card after the move
	Extra                  // play a card for extra squares, and take a route (F21)
	SpeedUp                // play a card to raise the speed (F22)
	Steer                  // set a speed or play Extra, and choose the route by steps
	Step                   // go on to the next square in one lane
	StepToPit
	Stop
)

// An Option is a legal action with what it leads to, before any dice.
type Option struct {
	Route  Route // where the car ends; where it stands, if it does not move
	Action engine.Action
	Verb   Verb
	Length int8 // the speed chosen, or the card's extra squares
	Speed  int8 // the car's speed afterwards
	Card   int8 // index in the ruleset's TacticCards, for the verbs that play one
	// Blocked says that the route stops short behind a car (F8); Crashes, that
	// the car then spins off (F9).
	Blocked, Crashes bool
}

// ActionName is the name of an action in the action space, whatever the position.
func ActionName(a engine.Action) string {
	route := func(what string, i engine.Action) string {
		if i%slots == steerSlot {
			return fmt.Sprintf("%s %d, steered", what, i/slots+1)
		}
		return fmt.Sprintf("%s %d, route %d", what, i/slots+1, i%slots+1)
	}
	switch {
	case a < freeCorner:
		return route("speed", a-firstDrive)
	case a == freeCorner:
		return "free a corner"
	case a == noCard:
		return "no card"
	case a < firstSpeedUp:
		return route("extra", a-firstExtra)
	case a < firstStep:
		return fmt.Sprintf("card %d, speed up to %d", (a-firstSpeedUp)/MaxSpeed+1, (a-firstSpeedUp)%MaxSpeed+1)
	case a < stepToPit:
		return fmt.Sprintf("step to lane %d", a-firstStep)
	case a == stepToPit:
		return "step into the pit"
	}
	return "stop"
}

func (r *race) Describe(a engine.Action) string {
	o := r.option(a)
	if o == nil {
		return ActionName(a)
	}
	card := func() string { return r.rules.TacticCards[o.Card].ID }
	switch o.Verb {
	case Drive:
		return fmt.Sprintf("speed %d %s", o.Length, r.describeRoute(o))
	case Extra:
		return card() + " " + r.describeRoute(o)
	case FreeCorner:
		return card()
	case SpeedUp:
		return fmt.Sprintf("%s to speed %d", card(), o.Speed)
	default:
		return ActionName(a)
	}
}

// describeRoute reads as in "to 21/3 by 19/3".
func (r *race) describeRoute(o *Option) string {
	var text strings.Builder
	text.WriteString("to " + o.Route.End.String())
	var squares []string
	for t := r.survey.bundles[o.Route.bundle].trail; t != (trail{}); t = t.earlier() {
		row, lane := t.latest()
		squares = append([]string{fmt.Sprintf("%d/%d", int(r.survey.from.Distance)+row, lane)}, squares...)
	}
	if len(squares) > 0 {
		text.WriteString(" by " + strings.Join(squares, " "))
	}
	return text.String()
}

// String reads as in "16/3": the distance, then the lane.
func (p Position) String() string {
	switch p.Where {
	case OffTrack:
		return fmt.Sprintf("%d/off", p.Distance)
	case InPit:
		return fmt.Sprintf("%d/pit", p.Distance)
	default:
		return fmt.Sprintf("%d/%d", p.Distance, p.Lane)
	}
}
