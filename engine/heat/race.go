package heat

import (
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/saved"
)

// race implements [engine.Race].
type race struct {
	*state
	track    *Track
	rules    *Figures
	modular  bool // a module is in play; without one, the state's module part is never touched
	listener func(engine.Event)
	catalog  *Catalog
	views    [engine.MaxCars]View
}

func (r *race) bind() {
	r.track, r.rules = r.catalog.tracks[r.Circuit], r.catalog.figures[r.Ruleset]
	r.modular = r.rules.Modular
}

func (r *race) Listen(f func(engine.Event)) { r.listener = f }
func (r *race) Status() engine.Status       { return r.state.Status }
func (r *race) Cars() int                   { return int(r.CarCount) }
func (r *race) Length() int                 { return int(r.Finish) }
func (r *race) Seat() int                   { return int(r.OnTurn) }
func (r *race) View(seat int) engine.View   { return &r.views[seat] }

func (r *race) Standing(seat int) engine.Standing {
	s := &r.Seats[seat]
	return engine.Standing{Place: int(s.Place), Rounds: int(s.Turns), Distance: int(s.Distance), Finished: !s.Racing && !s.Retired, Retired: s.Retired}
}

func (r *race) Legal(dst []engine.Action) []engine.Action {
	if r.modular {
		return r.Extra.list(listBits(dst, r.Menu[:], firstAction[r.Phase]))
	}
	first := firstAction[r.Phase]
	if r.Phase == Reacting || r.Phase == Slipping {
		return listBits(dst, r.Menu[:1], first)
	}
	for w, word := range &r.Menu { // listBits, which is slower for not knowing its length
		for ; word != 0; word &= word - 1 {
			dst = append(dst, engine.Action(first+64*w+bits.TrailingZeros64(word)))
		}
	}
	return dst
}

func (r *race) Allows(a engine.Action) bool {
	if a >= Actions {
		return r.Extra.has(int(a))
	}
	return r.Menu.has(int(a) - firstAction[r.Phase])
}

func (r *race) Step(a engine.Action) error {
	if !r.Allows(a) {
		return engine.Illegal(r, a)
	}
	r.apply(a)
	if r.run(); r.Forfeited != 0 {
		r.playForfeits()
	}
	return nil
}

// run plays on until a seat has a real choice or the race is over.
func (r *race) run() {
	for r.state.Status == engine.Running {
		switch r.Phase {
		case roundOpening:
			r.openRound()
		case carChanging:
			r.nextCar()
		case Placing:
			r.offer()
			return
		default:
			r.offer()
			// Most decisions show a choice in their first word.
			if first := r.Menu[0]; first&(first-1) != 0 {
				return
			}
			count, entry := tally(r.Menu[:])
			only := firstAction[r.Phase] + entry
			if r.modular {
				if extra, entry := tally(r.Extra[:]); extra > 0 {
					count, only = count+extra, Actions+entry
				}
			}
			if count > 1 {
				return
			}
			r.apply(engine.Action(only))
		}
	}
	r.Phase = Waiting
	r.offer()
}

func (r *race) CopyFrom(other engine.Race) {
	*r.state = *other.(*race).state
	r.bind()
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
	trial := race{state: loaded, catalog: r.catalog}
	if err := trial.checkIndexes(); err != nil {
		return err
	}
	trial.bind()
	if err := trial.checkTable(); err != nil {
		return err
	}
	trial.offer()
	r.CopyFrom(&trial)
	return nil
}

func (r *race) RoundCap() int { return int(r.MaxRounds) }

func (r *race) Pilot(seat int) engine.Pilot {
	s := &r.Seats[seat]
	return engine.Pilot{
		Legend: s.Legend && !r.Decks[seat].Driven && !s.Outside, Bonus: int(s.Bonus), Automa: r.Decks.Automa(seat), Deck: r.Decks.Deck(seat),
		Outside: s.Outside, Drafts: r.Drafters>>seat&1 != 0,
	}
}
