package heat

import (
	"cmp"
	"math/bits"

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
	views    [engine.MaxCars]View
}

func (r *race) bind() {
	r.track, r.rules = r.catalog.tracks[r.Circuit], r.catalog.figures[r.Ruleset]
}

// roundCap leaves room for a car that averages half a space a round.
func roundCap(length int) int { return 100 + 2*length }

func (r *race) Reset(setup engine.Setup) error {
	if err := setup.Validate(r.catalog); err != nil {
		return err
	}
	*r.state = state{
		Phase: roundOpening, Circuit: uint16(setup.Circuit), Ruleset: uint16(setup.Rules),
		CarCount: int8(setup.Cars), Runners: int8(setup.Cars), Order: [...]int8{0, 1, 2, 3, 4, 5},
		RNG: engine.RNG(engine.Derive(setup.Seed, "table", 0)),
	}
	r.bind()
	length := cmp.Or(setup.Laps, r.rules.Laps, r.track.Laps) * r.track.Spaces
	r.Finish, r.MaxRounds = int32(length), int32(cmp.Or(setup.MaxRounds, roundCap(length)))
	r.StressSupply = int8(r.rules.Supply.Stress)

	engine.Shuffle(&r.RNG, r.Order[:setup.Cars]) // H2
	for slot, i := range r.Order[:setup.Cars] {
		s, pilot := &r.Seats[i], setup.Pilots[i]
		s.Racing, s.Legend, s.Bonus = true, pilot.Legend, int8(pilot.Bonus)
		s.RNG = engine.RNG(engine.Derive(setup.Seed, "seat", uint64(i)))
		r.put(s, -1-slot/2, int8(slot%2))
		if r.HasLegends = r.HasLegends || s.Legend; !s.Legend {
			r.deal(s)
		}
		if r.listener != nil {
			r.tell(i, Event{Kind: Gridded, To: int(s.Distance), Lane: int(s.Lane)})
		}
	}
	r.run()
	return nil
}

// deal gives a driver its deck, engine and hand (H3).
func (r *race) deal(s *seat) {
	s.Gear, s.Engine = 1, int8(r.track.Heat)
	s.Deck = r.rules.Dealt + Stress.Pile(r.track.Stress)
	r.StressSupply -= int8(r.track.Stress)
	s.refill(r.rules.Deck.Hand)
}

func (r *race) Listen(f func(engine.Event)) { r.listener = f }
func (r *race) Status() engine.Status       { return r.state.Status }
func (r *race) Cars() int                   { return int(r.CarCount) }
func (r *race) Length() int                 { return int(r.Finish) }
func (r *race) Seat() int                   { return int(r.OnTurn) }
func (r *race) View(seat int) engine.View   { return &r.views[seat] }

func (r *race) Standing(seat int) engine.Standing {
	s := &r.Seats[seat]
	return engine.Standing{Place: int(s.Place), Rounds: int(s.Turns), Distance: int(s.Distance), Finished: !s.Racing}
}

func (r *race) Legal(dst []engine.Action) []engine.Action {
	first := firstAction[r.Phase]
	for w, word := range &r.Menu {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, engine.Action(first+64*w+bits.TrailingZeros64(word)))
		}
	}
	return dst
}

func (r *race) Allows(a engine.Action) bool { return r.Menu.has(int(a) - firstAction[r.Phase]) }

func (r *race) Describe(a engine.Action) string { return moves[a].text(&r.rules.Speeds) }

func (r *race) Step(a engine.Action) error {
	if !r.Allows(a) {
		return engine.Illegal(r, a)
	}
	r.apply(a)
	r.run()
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
		default:
			r.offer()
			entry, forced := r.Menu.only()
			if !forced {
				return
			}
			r.apply(engine.Action(firstAction[r.Phase] + entry))
		}
	}
	r.Phase, r.Menu = Waiting, menu{}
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
