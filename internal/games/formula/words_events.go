package formula

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var effectTexts = map[string]string{
	"special_tyres": "the next corner taken 1 or 2 over needs no dice",
	"faulty_tyres":  "once the fault sets in, and to the end of that lap, any speed over a safe one is a spin and no tactic card can be played",
	"brake_failure": "once the fault sets in, and to the end of that lap, the car cannot slow down, and 2 over a safe speed is a spin",
}

// A narrator remembers why a spin would come, since the spin's own event does not say.
type narrator struct {
	perSquare int
	unit      string
	board     landmarks
	cause     string
	excess    int
}

func newNarrator(inMiles bool) adapter.Narrator {
	const mphPerSquare = 20
	n := &narrator{perSquare: formula.KMHPerSquare, unit: "km/h"}
	if inMiles {
		n.perSquare, n.unit = mphPerSquare, "mph"
	}
	return func(view engine.View, event engine.Event) adapter.Line {
		v, e := view.(*formula.View), event.Detail.(formula.Event)
		if n.board.track == nil {
			n.board = landmarksOf(v.Track())
		}
		return adapter.Line{Text: n.tell(v.Figures(), v.Car(event.Seat), e), Spin: e.Kind == formula.Spun}
	}
}

func (n *narrator) speed(squares int) string { return fmt.Sprint(squares*n.perSquare, " ", n.unit) }

// spot names where a car stands, with its row as the map numbers it.
func (n *narrator) spot(car *formula.Car) string {
	row := n.board.track.Row(int(car.Distance))
	switch {
	case car.Where == formula.InPit && slices.Contains(n.board.track.Pits, row):
		return fmt.Sprint("pit P", slices.Index(n.board.track.Pits, row)+1)
	case car.Where != formula.OnTrack:
		return fmt.Sprintf("row %d, off the track", row)
	}
	return fmt.Sprintf("row %d, %s", row, n.board.laneText(row, int(car.Lane)))
}

func (n *narrator) tell(rules *formula.Figures, car *formula.Car, e formula.Event) string {
	switch e.Kind {
	case formula.Gridded:
		return fmt.Sprintf("starts on grid square %d, with pit P%[1]d", e.Number)
	case formula.AutomaFlipped:
		n.cause = "its card says so"
	case formula.DeckRead:
		n.cause = "it has too little grip for that corner"
	case formula.Drove:
		if !e.Blocked {
			return fmt.Sprintf("drives at %s to %s", n.speed(e.Speed), n.spot(car))
		}
		if n.cause = "the brakes are too worn to stop behind that car"; car.Suffers(formula.BrakeFailure) {
			n.cause = "the brakes have failed"
		} else if int(car.Speed)-e.Speed > rules.Speed.MaxDrop {
			n.cause = "no brakes can shed so much speed at once"
		} else if wear, _ := rules.Brake(car.Wear, int(car.Speed), e.Speed); wear.Brakes <= rules.Gauges.Brakes {
			n.cause = "the tyres are too worn to stop behind that car"
		}
		return fmt.Sprintf("sets %s, is blocked at %s, and goes on at %s", n.speed(e.Chosen), n.spot(car), n.speed(e.Speed))
	case formula.Advanced:
		return "moves on to " + n.spot(car)
	case formula.Wore:
		return wearText(e)
	case formula.Overshot:
		n.excess = e.Speed - e.Safe
		n.cause = n.causeWithoutDice(rules, car)
		return fmt.Sprintf("takes corner %d at %s, where %s is safe", n.board.cornerAt(n.board.track.Row(e.At))+1, n.speed(e.Speed), n.speed(e.Safe))
	case formula.Threw:
		n.cause = "the dice say so"
		if _, evenIfNew := rules.Throw(formula.Wear{}, n.excess, e.Dice[0], e.Dice[1]); !evenIfNew {
			n.cause = fmt.Sprintf("tyres with %d wear cannot take that throw", car.Wear.Tyres)
		}
	case formula.Spun:
		return fmt.Sprintf("spins, as %s, and stands at %s", n.cause, n.spot(car))
	case formula.Pitted:
		return "stops in the pit, mends all wear and draws " + n.pitCardText(rules, e.Card)
	case formula.Placed:
		return "finishes " + words.Ordinal(e.Place)
	}
	return e.Text(n.perSquare, n.unit)
}

// causeWithoutDice is why a car would spin at a corner before any throw (F12, F13, F19).
func (n *narrator) causeWithoutDice(rules *formula.Figures, car *formula.Car) string {
	switch {
	case n.excess >= formula.GrossExcess:
		return "that is " + n.speed(n.excess) + " too fast"
	case car.Wear.Tyres >= rules.Gauges.Tyres:
		return "the tyres are worn out"
	case car.Suffers(formula.FaultyTyres):
		return "the tyres are faulty"
	}
	return "the brakes have failed"
}

func wearText(e formula.Event) string {
	var parts []string
	if e.Brakes > 0 {
		parts = append(parts, fmt.Sprint("the brakes by ", e.Brakes))
	}
	if e.Tyres > 0 {
		parts = append(parts, fmt.Sprint("the tyres by ", e.Tyres))
	}
	return "wears " + words.Listed(parts...)
}

func (n *narrator) pitCardText(rules *formula.Figures, id string) string {
	card := rules.PitCards[slices.IndexFunc(rules.PitCards, func(c formula.PitCard) bool { return c.ID == id })]
	parts := []string{"it leaves at up to " + n.speed(rules.StartSpeed(card)), effectTexts[id]}
	if card.Miss > 0 {
		parts[0] = words.Counted(card.Miss, "turn") + " missed, then " + parts[0]
	}
	if card.ExtraTacticCard {
		parts = append(parts, "one more tactic card")
	}
	return fmt.Sprintf("%s (%s)", words.Spaced(id), words.Joined(parts...))
}
