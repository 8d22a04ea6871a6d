package heat

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/saved"
)

func (r *race) Stage(data []byte) error {
	var scene Scene
	if err := saved.Strict(data, &scene); err != nil {
		return err
	}
	staged := race{state: new(state), catalog: r.catalog}
	staged.bind()
	if err := scene.fit(&staged); err != nil {
		return err
	}
	*staged.state = state{
		Phase: Phase(slices.Index(phaseNames[:], scene.Phase)), OnTurn: int8(scene.Seat), CarCount: int8(len(scene.Cars)),
		Finish: int32(scene.Length), Round: int32(scene.Round), MaxRounds: int32(scene.Round + roundCap(scene.Length)),
		Runners: int8(len(scene.Order)), Next: int8(scene.Begun), Reopened: true,
	}
	for seat, car := range scene.Cars {
		staged.Seats[seat].Legend = car.Pilot != "" && car.Pilot != "driver"
	}
	if err := staged.stageTable(&scene); err != nil {
		return err
	}
	staged.StressSupply = int8(staged.stressCards())
	legendMoved := slices.ContainsFunc(scene.Order[:scene.Begun], func(seat int) bool { return staged.Seats[seat].Legend })
	staged.LegendCardDue = staged.rules.LateLegendCard && !legendMoved
	for i, seat := range scene.Order {
		staged.Order[i] = int8(seat)
	}
	for _, card := range scene.LegendsTurned {
		staged.LegendsTurned, staged.LegendCard = staged.LegendsTurned|1<<card, int8(card)
	}
	if err := staged.stageOwn(&scene); err != nil {
		return err
	}
	for seat, car := range scene.Cars {
		staged.stageCar(seat, car)
	}
	if staged.Phase == Reacting && staged.allowance(&staged.Seats[scene.Seat]) < 0 {
		return errors.New("the turn has cooled more Heat than it could")
	}
	staged.stageBox()
	return r.adopt(staged.state)
}

// fit refuses what would not survive the narrower types of a state.
func (s *Scene) fit(r *race) error {
	within := func(n, low, high int) bool { return n >= low && n <= high }
	phase := Phase(slices.Index(phaseNames[:], s.Phase))
	revealed := phase >= Reacting && phase <= Discarding || phase >= Paying && phase <= Refreshing
	switch {
	case phase == Waiting || phase == Placing || phase >= roundOpening || !r.modular && phase > Discarding:
		return fmt.Errorf("the phase is playing, reacting, slipping, discarding or one of a module in play, not %q", s.Phase)
	case (s.Turn != nil) != revealed:
		return errors.New("turn is needed once the cards are revealed, and only then")
	case !within(len(s.Cars), 1, engine.MaxCars) || !within(s.Seat, 0, len(s.Cars)-1):
		return fmt.Errorf("there is no seat %d among %d cars", s.Seat, len(s.Cars))
	case s.Length%r.track.Spaces != 0 || !within(s.Length/r.track.Spaces, 1, engine.MaxLaps) || !within(s.Round, 0, 1<<20):
		return fmt.Errorf("round %d of a race of length %d does not fit a circuit of %d spaces", s.Round, s.Length, r.track.Spaces)
	case !within(s.Begun, 0, len(s.Order)) || s.Turn != nil && (s.Begun == 0 || s.Order[s.Begun-1] != s.Seat):
		return fmt.Errorf("seat %d cannot be on turn with %d cars of the order %v begun", s.Seat, s.Begun, s.Order)
	case s.Turn != nil && (!within(s.Cars[s.Seat].Distance-s.Turn.Start, 0, 200) || !within(s.Turn.Speed, 0, 200) || !within(s.Turn.Cooled, 0, maxCooling)):
		return errors.New("the turn in progress is impossible")
	case slices.ContainsFunc(s.LegendsTurned, func(card int) bool { return !within(card, 0, len(r.rules.Legends.Cards)-1) }):
		return errors.New("legends_turned names a card that the rules lack")
	}
	heat, _ := r.rules.UsualCards(r.track)
	if r.modular { // weather, tuning and upgrades may add some
		heat += maxSymbol + 1 + MaxUpgrades
	}
	var racing []int
	for seat, c := range s.Cars {
		if !within(c.Distance, -engine.MaxCars, s.Length+200) || !within(c.Lane, 0, 1) || !within(c.Gear, 0, MaxGear) || !within(c.Place, 0, len(s.Cars)) ||
			!within(c.Engine, 0, heat+r.rules.Dealt.Count(Heat)) || !within(c.Bonus, engine.MinBonus, engine.MaxBonus) {
			return fmt.Errorf("the car of seat %d is impossible", seat)
		}
		if c.Place == 0 {
			racing = append(racing, seat)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(s.Order)), racing) || !slices.Contains(racing, s.Seat) {
		return fmt.Errorf("the order must hold the seats still racing, %v, with seat %d among them", racing, s.Seat)
	}
	return nil
}

func (r *race) stageOwn(scene *Scene) (err error) {
	pile := func(faces ...string) (cards Pile) {
		for _, face := range faces {
			if r.kindOf(face) >= 0 {
				continue
			}
			c := Card(0)
			for c <= Heat && spell(c.Pile(1), &r.rules.Speeds) != face {
				c++
			}
			if cards += c.Pile(1); c > Heat || len(faces) > maxDeck {
				err = cmp.Or(err, fmt.Errorf("these rules have no pile of %d cards with %q in it", len(faces), face))
			}
		}
		return cards
	}
	s := &r.Seats[scene.Seat]
	s.Hand, s.Deck, s.Discard = pile(scene.Hand...), pile(scene.Deck...), pile(scene.Discard...)
	if t := scene.Turn; t != nil {
		if r.Turn = (Turn{pile(t.InPlay...), int32(t.Start), int16(t.Speed), int8(t.Cooled), t.Boosted, t.Pushed}); t.DiscardFrom != "" {
			r.DiscardFrom = pile(t.DiscardFrom).highest()
		}
	}
	r.StressSupply -= int8((s.Hand + s.Deck + s.Discard + r.Turn.InPlay).Count(Stress))
	return cmp.Or(err, r.stageSpecials(scene))
}

// stageCar gives a rival the cards that it started with. One that is moved from outside passes for a Legend.
func (r *race) stageCar(seat int, car SceneCar) {
	s := &r.Seats[seat]
	r.put(s, car.Distance, int8(car.Lane))
	s.Gear, s.Engine, s.Adrenaline, s.Bonus = int8(car.Gear), int8(car.Engine), car.Adrenaline, int8(car.Bonus)
	s.Place, s.Racing, s.Retired, s.Turns = int8(car.Place), car.Place == 0, car.Retired, max(r.Round-1, 0)
	if r.HasLegends = r.HasLegends || s.Legend; s.Retired {
		r.Retired++
	}
	if seat == int(r.OnTurn) || s.Legend || r.beforeTheStart() {
		return
	}
	heat, stress := r.startingCards(int8(seat))
	stress = max(0, min(stress, int(r.StressSupply)))
	r.StressSupply -= int8(stress)
	if k := &r.Kits[seat]; r.modular {
		heat += r.heatUpgrades(k).Size() - int(k.HeatLost)
		k.Deck = k.Owned &^ r.heatUpgrades(k)
	}
	inDeck := max(0, r.rules.Dealt.Count(Heat)+heat-car.Engine) // an engine with too much fails the check of the table
	s.Deck = r.rules.Dealt&^Heat.every() + Stress.Pile(stress) + Heat.Pile(inDeck)
	own := r.OnTurn
	r.OnTurn = int8(seat) // whose kit refill draws from
	r.refill(s)
	r.OnTurn = own
}
