package formula

import (
	"cmp"
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/saved"
)

// race implements [engine.Race].
type race struct {
	*state
	track    *Track
	rules    *Figures
	listener func(engine.Event)
	catalog  *Catalog
	views    [mostCars]View

	// The options and their survey follow from the state; offer keeps them in step with it.
	options    []Option
	survey     Survey
	optionRoom [MaxLegal]Option
}

func (r *race) bind() {
	r.track, r.rules = r.catalog.tracks[r.Circuit], r.catalog.figures[r.Ruleset]
}

// roundCap is ample for random drivers, whom F12 can send back lap after lap.
func roundCap(length int) int { return 20 * length }

func (r *race) Reset(setup engine.Setup) error {
	if err := setup.Validate(r.catalog); err != nil {
		return err
	}
	if slices.ContainsFunc(setup.Pilots[:], func(p engine.Pilot) bool { return p.Legend || p.Bonus != 0 }) {
		return errors.New("formula has no Legends")
	}
	if setup.Handover != nil {
		return errors.New("formula hands nothing over from race to race")
	}
	*r.state = state{
		Phase: carChanging, Circuit: uint16(setup.Circuit), Ruleset: uint16(setup.Rules),
		CarCount: int8(setup.Cars),
	}
	r.bind()
	r.Laps = int8(cmp.Or(setup.Laps, r.track.Laps, r.rules.Laps))
	r.MaxRounds = int32(cmp.Or(setup.MaxRounds, roundCap(r.Length())))

	rng := engine.RNG(engine.Derive(setup.Seed, "table", 0))
	grid := setup.Grid(&rng) // F1
	r.Order = [mostCars]int8(grid[:])
	for number, i := range r.Order[:setup.Cars] {
		s := &r.Seats[i]
		s.Number, s.Finish = int8(number), int32(r.Length())
		s.Outside = setup.Pilots[i].Outside
		s.RNG = engine.RNG(engine.Derive(setup.Seed, "seat", uint64(i)))
		r.put(s, Position{Lane: int8(r.track.Grid[number])})
		if r.listener != nil {
			r.tell(i, Event{Kind: Gridded, Number: number + 1, To: s.String()})
		}
	}
	r.Decks.Lay(&setup)
	r.deal(&rng)
	r.Round = 1
	r.run()
	return nil
}

// deal shuffles both decks and hands out tactic cards (F2).
func (r *race) deal(rng *engine.RNG) {
	tactics, pits := r.Tactics[:0], r.PitCards[:0]
	for i, card := range r.rules.TacticCards {
		for range card.Copies {
			tactics = append(tactics, int8(i))
		}
	}
	for i, card := range r.rules.PitCards {
		for range card.Copies {
			pits = append(pits, int8(i))
		}
	}
	engine.Shuffle(rng, tactics)
	engine.Shuffle(rng, pits)
	r.TacticCount, r.Undealt, r.PitCount = int8(len(tactics)), int8(len(tactics)), int8(len(pits))
	for i := range r.CarCount {
		for n := 0; n < r.rules.dealtTo(r.Seats[i].Number) && !r.Decks[i].Driven; n++ {
			r.takeTactic(&r.Seats[i])
		}
	}
}

func (r *race) Listen(f func(engine.Event)) { r.listener = f }
func (r *race) Status() engine.Status       { return r.state.Status }
func (r *race) Cars() int                   { return int(r.CarCount) }
func (r *race) Length() int                 { return r.track.Line(int(r.Laps)) }
func (r *race) Seat() int                   { return int(r.OnTurn) }
func (r *race) View(seat int) engine.View   { return &r.views[seat] }

func (r *race) Standing(seat int) engine.Standing {
	s := &r.Seats[seat]
	return engine.Standing{Place: int(s.Place), Rounds: int(s.Turns), Distance: int(s.Distance), Finished: s.Laps >= r.Laps, Retired: s.Retired}
}

// Points are a tournament's (F26).
func (r *race) Points(seat int) int {
	if place := int(r.Seats[seat].Place); place > 0 && place <= len(r.rules.Points) && !r.Seats[seat].Retired {
		return r.rules.Points[place-1]
	}
	return 0
}

func (r *race) Kept(int) []string { return nil }

func (r *race) Legal(dst []engine.Action) []engine.Action {
	for i := range r.options {
		dst = append(dst, r.options[i].Action)
	}
	return dst
}

// option returns what a legal action does, or nil.
func (r *race) option(a engine.Action) *Option {
	for i := range r.options {
		if r.options[i].Action == a {
			return &r.options[i]
		}
	}
	return nil
}

func (r *race) Allows(a engine.Action) bool { return r.option(a) != nil }

func (r *race) Step(a engine.Action) error {
	o := r.option(a)
	if o == nil {
		return engine.Illegal(r, a)
	}
	r.apply(o)
	r.run()
	return nil
}

// run plays on until a seat has a real choice or the race is over.
func (r *race) run() {
	for r.state.Status == engine.Running {
		if r.Phase == carChanging {
			r.nextCar()
			continue
		}
		if r.offer(); len(r.options) > 1 || r.Phase == Placing {
			return
		}
		r.apply(&r.options[0])
	}
	r.Phase, r.options = Waiting, r.options[:0]
}

func (r *race) CopyFrom(other engine.Race) {
	*r.state = *other.(*race).state
	r.bind()
	r.offer()
}

func (r *race) Save() ([]byte, error) { return saved.Encode(Game{}.Name(), r.state) }

func (r *race) Load(data []byte) error {
	loaded, err := saved.Decode[state](Game{}.Name(), data)
	if err != nil {
		return err
	}
	return r.adopt(loaded)
}

// adopt takes over a state from elsewhere, if it is sound.
func (r *race) adopt(loaded *state) error {
	trial := &race{state: loaded, catalog: r.catalog}
	if err := trial.checkIndexes(); err != nil {
		return err
	}
	trial.bind()
	if err := trial.checkTable(); err != nil {
		return err
	}
	r.CopyFrom(trial)
	return nil
}

func (r *race) RoundCap() int { return int(r.MaxRounds) }

func (r *race) Pilot(seat int) engine.Pilot {
	return engine.Pilot{Automa: r.Decks.Automa(seat), Deck: r.Decks.Deck(seat), Outside: r.Seats[seat].Outside}
}
