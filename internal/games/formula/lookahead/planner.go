package lookahead

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
)

// An Estimate has the times to go after one option.
type Estimate struct {
	// Plain counts the cars that will be in the way next turn, and takes no account of cards.
	Plain Time
	// WithCard adds the price of a card that the option plays, or else the gain of one that is worth playing after it.
	WithCard Time
	// Harm is the time that rivals lose behind the car where it ends.
	Harm Time

	rest rest
	// delay is the part of Plain that is traffic, and onwardDelay that of followed.
	delay, onwardDelay Time
	// followed is the time, price included, with the best card played after the option, or Never. That leaves the car at onward.
	followed Time
	onward   rest
	met      bool // the times count traffic, and Harm is known
}

// A rest is where a turn leaves a car, unless the dice spin it.
type rest struct {
	formula.Position
	speed int8
	wear  formula.Wear
}

// A Planner weighs decisions. The zero value is ready, for one goroutine.
type Planner struct {
	// Hedges makes it guess at several moves of each rival, and weigh harm by the threat that a rival is.
	Hedges bool

	// Options has an estimate for each of the view's options, but for the card that frees a corner.
	Options []Estimate
	// Freed is the best time with that card, before its price, or Never.
	Freed Time
	// Prices has what the seat's cards are worth if kept, by their index in the rules.
	Prices [formula.MaxTactics]Time
	// Expected is the time after this turn that the table gives for where the car stands. Clear is
	// that after the best option were the road beyond it empty, and Best the least with traffic and cards.
	Expected, Clear, Best Time
	// ToGo is the car's time to its finish, less what its cards should save. Rivals has theirs, from the start of this round.
	ToGo   Time
	Rivals []Rival

	plan    *Plan
	view    *formula.View
	car     *formula.Car
	track   *formula.Track
	rules   *formula.Figures
	options []formula.Option
	// freedRest is where the move behind Freed leaves the car.
	freedRest rest
	meetings  []meeting // of this decision, if it Hedges

	recalled recalled
	judge    lonecar.Judge
	survey   formula.Survey
	// Room for the slices.
	estimates   [formula.MaxLegal]Estimate
	rivals      [mostRivals]Rival
	meetingRoom [32]meeting
	routes      [mostRoutes]formula.Route
	corners     [2][formula.MaxCorners]formula.Corner
}

const (
	mostRivals = 5
	mostRoutes = 16 * formula.MaxLanes
	// cardReach is how far behind the best a move may be, for a card to make up for it.
	cardReach = 5 * Turn / 4
)

// Weigh fills in the planner's figures for a view. They hold until the next call.
func (p *Planner) Weigh(plan *Plan, v *formula.View) {
	p.begin(plan, v)
	p.foresee()
	if p.timeCards(); len(p.options) > 0 && v.Phase() != formula.Steering {
		p.addTraffic()
	}
	p.ToGo = Turn + p.Best + plan.lap*plan.Table.LapsLeftOut(p.car)
	held := int8(0)
	for card, copies := range v.Hand() {
		for range copies {
			held++
			p.ToGo -= plan.price(card, p.Clear, held)
		}
	}
}

// timeCards times the options on an empty road, without cards and with them.
func (p *Planner) timeCards() {
	if p.Expected = p.plan.toGo(p.car, p.car.Position, p.car.Speed, p.car.Wear); p.view.Phase() != formula.Following {
		p.Expected -= Turn
	}
	if p.Clear = p.Expected; len(p.options) > 0 {
		p.Clear = p.Options[p.timeOptions()].Plain
	}
	for card := range p.rules.TacticCards {
		// The cards in hand compete for the same chances, and lone cars do best if they ask a little less.
		p.Prices[card] = p.plan.price(card, p.Clear, p.car.Cards) * 13 / 16
	}
	if p.Best = p.Clear; len(p.options) > 0 {
		hand := p.view.Hand()
		if p.view.Turn().NoCards {
			hand = formula.Hand{}
		}
		p.addCards(hand, &p.Prices, p.Clear)
	}
}

func (p *Planner) begin(plan *Plan, v *formula.View) {
	p.plan, p.view, p.car, p.track, p.rules = plan, v, v.Car(v.Seat()), v.Track(), v.Figures()
	if p.options = v.Options(); len(p.options) > 0 && p.options[len(p.options)-1].Verb == formula.FreeCorner {
		p.options = p.options[:len(p.options)-1]
	}
	p.Options, p.Rivals, p.Freed, p.meetings = p.estimates[:len(p.options)], p.rivals[:0], Never, p.meetingRoom[:0]
}

// moveOf returns the turn so far, were it to end with an option.
func (p *Planner) moveOf(o *formula.Option) lonecar.Move {
	turn := p.view.Turn()
	m := lonecar.Move{End: o.Route.End, Speed: o.Speed, Checked: turn.CheckSpeed, Wear: p.car.Wear, Freed: turn.FreeCorner}
	switch {
	case o.Crashes:
		return lonecar.Move{End: formula.Position{Distance: m.End.Distance, Where: formula.OffTrack}, Wear: m.Wear}
	case o.Verb == formula.Drive:
		m.Wear, _ = p.rules.Brake(m.Wear, int(p.car.Speed), int(o.Speed))
		m.Checked = o.Speed
	case m.Checked == 0 && p.view.Phase() == formula.Steering:
		m.Checked = turn.Length
	}
	if o.Route.Safe < m.Checked || turn.Corners > 0 {
		m.Corners = p.view.Corners(p.corners[0][:0], o)
	}
	return m
}

// after returns the time to go after a car's move, and where that leaves it.
func (p *Planner) after(car *formula.Car, m *lonecar.Move) (Time, rest) {
	r, freed, throws := rest{m.End, m.Speed, m.Wear}, -1, false
	if m.Freed {
		freed = formula.Freed(m.Corners, int(m.Checked))
	}
	for i, c := range m.Corners {
		if i == freed || m.Checked <= c.Safe {
			continue
		}
		if m.Checked-c.Safe >= formula.GrossExcess {
			r.Position, r.speed, throws = p.track.SpinPoint(c), 0, throws || p.rules.GrossToPit
			break
		}
		throws = true
	}
	switch {
	case r.Where == formula.InPit && r.Position != car.Position:
		return p.plan.afterStop(car, r.Distance), r
	case !throws:
		return p.plan.toGo(car, r.Position, r.speed, r.wear), r
	}
	return TimeOf(p.judge.AfterMove(p.plan.Table, car, m)), r
}

// timeOptions times the options on an empty road, and returns the best.
func (p *Planner) timeOptions() (best int) {
	for i := range p.options {
		o, e := &p.options[i], &p.Options[i]
		*e = Estimate{Plain: Never, met: o.Verb == formula.Steer}
		if o.Verb != formula.Steer {
			m := p.moveOf(o)
			e.Plain, e.rest = p.after(p.car, &m)
		}
		if e.Plain < p.Options[best].Plain {
			best = i
		}
	}
	return best
}

// addTraffic looks into the options from the most promising on, for as long as they may be the best.
// Blocking is worth a greater loss where the one blocked is most of the field.
func (p *Planner) addTraffic() {
	margin := Turn / 3
	if len(p.Rivals) <= 2 {
		margin = 2 * Turn / 3
	}
	var direct, onward meeting
	for p.Best = Never; ; {
		var e *Estimate
		next := -1
		for i := range p.Options {
			if other := &p.Options[i]; !other.met && other.WithCard <= p.Best+margin && (e == nil || other.WithCard < e.WithCard) {
				next, e = i, other
			}
		}
		if e == nil {
			break
		}
		p.meet(&direct, e.rest)
		e.Plain, e.delay, e.Harm, e.met = e.Plain+direct.delay, direct.delay, direct.harm, true
		if e.followed < min(e.Plain, p.Best) {
			p.meet(&onward, e.onward)
			e.followed, e.onwardDelay = e.followed+onward.delay, onward.delay
		}
		e.WithCard = min(p.withPrice(next, e.Plain), e.followed)
		p.Best = min(p.Best, e.WithCard)
	}
	if p.Freed < p.Best {
		p.meet(&onward, p.freedRest)
		p.Freed += onward.delay
	}
}
