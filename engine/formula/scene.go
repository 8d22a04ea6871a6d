package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/saved"
)

// A Scene is a [View] in readable form. docs/protocol.md explains each key.
type Scene struct {
	Seat   int        `json:"seat"`
	Phase  string     `json:"phase"`
	Round  int        `json:"round"`
	Length int        `json:"length"`
	Cars   []SceneCar `json:"cars"` // by seat
	Hand   []string   `json:"hand"` // the seat's own tactic cards
	// Turn is set while the seat is on turn.
	Turn *SceneTurn `json:"turn,omitempty"`
}

// A SceneCar is a [Car] in readable form.
type SceneCar struct {
	Pilot    string `json:"pilot"`  // driver, automa or outside
	Number   int    `json:"number"` // from 1
	Distance int32  `json:"distance"`
	Lane     int8   `json:"lane"`
	Where    string `json:"where"` // track, off, pit or gone
	Speed    int8   `json:"speed"`
	Wear
	Laps   int8  `json:"laps"`
	Finish int32 `json:"finish"`
	Cards  int8  `json:"cards"`
	Place  int8  `json:"place"`

	Retired    bool   `json:"retired,omitempty"`
	Miss       int8   `json:"miss,omitempty"`
	Start      int8   `json:"start,omitempty"`
	Stranded   bool   `json:"stranded,omitempty"`
	Effect     string `json:"effect,omitempty"`
	FaultLap   int8   `json:"fault_lap,omitempty"`
	FaultHolds bool   `json:"fault_holds,omitempty"`
}

// A SceneTurn is a [Turn] in readable form.
type SceneTurn struct {
	Corners    []Corner `json:"corners,omitempty"`
	CheckSpeed int8     `json:"check_speed,omitempty"`
	NoCards    bool     `json:"no_cards,omitempty"`
	FreeCorner bool     `json:"free_corner,omitempty"`
	Length     int8     `json:"length,omitempty"`
	Left       int8     `json:"left,omitempty"`
	Clear      int8     `json:"clear,omitempty"`
	Extra      bool     `json:"extra,omitempty"`
}

var (
	phaseNames  = []string{"waiting", "driving", "following", "steering", "placing"}
	whereNames  = []string{"track", "off", "pit", "gone"}
	effectNames = []string{"", "special_tyres", "faulty_tyres", "brake_failure"}
)

// Scene implements [engine.View].
func (v *View) Scene() any {
	r, phase := v.r, v.Phase()
	if phase > Placing { // a listener is looking between two decisions
		phase = Waiting
	}
	scene := &Scene{Seat: v.seat, Phase: phaseNames[phase], Round: int(r.Round), Length: r.Length(), Hand: []string{}}
	for seat, s := range r.Seats[:r.CarCount] {
		pilot := "driver"
		if s.Outside {
			pilot = "outside"
		} else if r.Decks[seat].Driven {
			pilot = "automa"
		}
		scene.Cars = append(scene.Cars, SceneCar{
			pilot, int(s.Number) + 1, s.Distance, s.Lane, whereNames[s.Where], s.Speed, s.Wear, s.Laps, s.Finish, s.Cards, s.Place,
			s.Retired, s.Miss, s.Start, s.Stranded, effectNames[s.Effect], s.FaultLap, s.FaultHolds,
		})
	}
	for i, card := range r.rules.TacticCards {
		scene.Hand = append(scene.Hand, slices.Repeat([]string{card.ID}, int(v.Hand()[i]))...)
	}
	if t := r.Turn; phase != Waiting && phase != Placing {
		scene.Turn = &SceneTurn{t.Entered[:t.Corners], t.CheckSpeed, t.NoCards, t.FreeCorner, t.Length, t.Left, t.Clear, t.Extra}
	}
	return scene
}

func (r *race) Stage(data []byte) error {
	var scene Scene
	if err := saved.Strict(data, &scene); err != nil {
		return err
	}
	staged := &race{state: new(state), catalog: r.catalog}
	staged.bind()
	phase, laps := slices.Index(phaseNames, scene.Phase), staged.track.lapsAt(scene.Length)
	switch {
	case phase < int(Driving) || phase > int(Steering):
		return fmt.Errorf("the phase is driving, following or steering, not %q", scene.Phase)
	case scene.Seat < 0 || scene.Seat >= len(scene.Cars) || len(scene.Cars) > mostCars:
		return fmt.Errorf("there is no seat %d among %d cars", scene.Seat, len(scene.Cars))
	case laps < 1 || laps > engine.MaxLaps || staged.track.Line(laps) != scene.Length || scene.Round < 1 || scene.Round > 1<<20:
		return fmt.Errorf("round %d of a race of length %d does not fit a board of %d rows", scene.Round, scene.Length, len(staged.track.rows))
	}
	*staged.state = state{
		Phase: Phase(phase), OnTurn: int8(scene.Seat), Laps: int8(laps), Next: int8(scene.Cars[scene.Seat].Number),
		Round: int32(scene.Round), MaxRounds: int32(scene.Round + roundCap(scene.Length)),
	}
	staged.deal(new(engine.RNG)) // to no car yet
	staged.CarCount = int8(len(scene.Cars))
	if err := staged.stageOwn(&scene); err != nil {
		return err
	}
	for seat, car := range scene.Cars {
		if err := staged.stageCar(seat, car); err != nil {
			return fmt.Errorf("seat %d %w", seat, err)
		}
	}
	return r.adopt(staged.state)
}

func (r *race) stageOwn(scene *Scene) error {
	for _, name := range scene.Hand {
		pile := r.Tactics[:r.TacticCount]
		i := slices.IndexFunc(pile, func(card int8) bool { return r.rules.TacticCards[card].ID == name })
		if i < 0 {
			return fmt.Errorf("these rules have no tactic card %q, or not so many", name)
		}
		pile[i], pile[len(pile)-1] = pile[len(pile)-1], pile[i]
		r.takeTactic(&r.Seats[scene.Seat])
	}
	if t := scene.Turn; t != nil {
		room := MaxCorners - int(t.Left)
		switch r.Phase {
		case Driving:
			room = 0
		case Following:
			room = MaxSpeed
		}
		if len(t.Corners) > room || !within(t.CheckSpeed, 0, r.rules.Speed.Top) {
			return errors.New("the move in progress is impossible")
		}
		r.Turn = Turn{CheckSpeed: t.CheckSpeed, NoCards: t.NoCards, FreeCorner: t.FreeCorner, Length: t.Length, Left: t.Left, Clear: t.Clear, Extra: t.Extra}
		r.Turn.Corners = int8(copy(r.Turn.Entered[:], t.Corners))
	}
	return nil
}

// stageCar deals a rival as many cards as it holds. One that is moved from outside passes for a driver.
func (r *race) stageCar(seat int, c SceneCar) error {
	s, where, effect := &r.Seats[seat], slices.Index(whereNames, c.Where), slices.Index(effectNames, c.Effect)
	if where < 0 || effect < 0 || c.Number < 1 || c.Number > int(r.CarCount) || !within(c.Finish, 1, r.Length()) ||
		!within(c.Distance, -2*len(r.track.rows), r.Length()+2*horizon) || !within(c.Laps, 0, int(r.Laps)) ||
		seat == int(r.OnTurn) && (Where(where) == Gone || c.Distance > c.Finish+horizon) {
		return errors.New("has an impossible car")
	}
	for seat != int(r.OnTurn) && s.Cards < c.Cards && r.TacticCount > 0 {
		r.takeTactic(s)
	}
	s.Car = Car{
		Wear: c.Wear, Speed: c.Speed, Number: int8(c.Number - 1), Laps: c.Laps, Finish: c.Finish, Cards: s.Cards,
		Miss: c.Miss, Start: c.Start, Stranded: c.Stranded, Effect: Effect(effect), FaultLap: c.FaultLap, FaultHolds: c.FaultHolds,
	}
	r.put(s, Position{c.Distance, c.Lane, Where(where)})
	r.Order[s.Number], s.Turns, s.Retired = int8(seat), r.Round-1, c.Retired
	r.Flagged = r.Flagged || s.Where == Gone && !s.Retired
	return nil
}
