package lookahead

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
)

// A Rival is another car, with what it is likely to do before the seat's next turn.
type Rival struct {
	*formula.Car
	// ToGo is its time to the finish from the start of this round, less what its cards should save.
	ToGo Time
	// Threat is its share of a Turn, by how likely it is to be the one to beat. Only a planner that hedges sets it.
	Threat Time

	// now and then are its squares before and after its move. One that is not on the track has a FirstRow of offTrack.
	now, then formula.Obstacle
	guessed   [guesses]formula.Obstacle
	row       int
	// span is the rows that its move covers, and 0 for one that was not worked out. time is the time to go after it.
	span int
	time Time
}

const (
	offTrack = -1
	// rounding is how far two ways of working out one time may differ.
	rounding = 2
	// mostLoss bounds what one meeting is taken to cost.
	mostLoss = 3 * Turn
)

func (p *Planner) obstacleAt(car *formula.Car, at formula.Position, speed int8) formula.Obstacle {
	if at.Where != formula.OnTrack || at.Distance >= car.Finish {
		return formula.Obstacle{FirstRow: offTrack}
	}
	return p.track.Obstacle(at, speed)
}

// obstacles appends the rivals on the track once so many of them have moved, but for one.
func (p *Planner) obstacles(dst []formula.Obstacle, moved, except int) []formula.Obstacle {
	for i := range p.Rivals {
		at := p.Rivals[i].now
		if i < moved {
			at = p.Rivals[i].then
		}
		if i != except && at.FirstRow != offTrack {
			dst = append(dst, at)
		}
	}
	return dst
}

// rowsOn counts the rows from one to the next time round that another comes.
func (p *Planner) rowsOn(from, to int) int {
	if to <= from {
		return to - from + len(p.track.Rows)
	}
	return to - from
}

// foresee lists the rivals in the order in which they move next. Those nearby make a lone car's best move
// among the others, as if the seat's car were not there.
func (p *Planner) foresee() {
	var byNumber [mostRivals + 1]*formula.Car
	for seat := range p.view.Cars() {
		car := p.view.Car(seat)
		byNumber[car.Number] = car
	}
	for i := 1; i < len(byNumber); i++ {
		if car := byNumber[(int(p.car.Number)+i)%len(byNumber)]; car != nil && (car.Where != formula.Gone || car.Distance >= car.Finish) {
			at := p.obstacleAt(car, car.Position, car.Speed)
			p.Rivals = append(p.Rivals, Rival{Car: car, now: at, then: at, row: p.track.Row(int(car.Distance))})
		}
	}
	row, top := p.track.Row(int(p.car.Distance)), p.rules.Speed.Top
	for i := range p.Rivals {
		r := &p.Rivals[i]
		r.ToGo = p.plan.toGo(r.Car, r.Position, r.Speed, r.Wear)
		near := p.rowsOn(row, r.row) <= 2*top || p.rowsOn(r.row, row) <= top || r.row == row
		var room [mostRivals]formula.Obstacle
		others := room[:0]
		if near && r.Miss == 0 && r.Where != formula.Gone && len(p.options) > 0 {
			others = p.obstacles(others, i, i)
			time, end := p.bestMove(r.Car, others, r.ToGo-Turn)
			r.time, r.ToGo, r.then = time, Turn+time, p.obstacleAt(r.Car, end.Position, end.speed)
			if r.span = int(end.Distance - r.Distance); end.Where != formula.OnTrack {
				r.span = max(r.span, min(int(r.Speed)+p.rules.Speed.MaxRise, top))
			}
		}
		if p.Hedges {
			for g := range r.guessed {
				r.guessed[g] = r.then
			}
			if r.span > 0 {
				p.guess(i, others)
			}
		}
		turns := r.ToGo
		for held := range r.Cards {
			r.ToGo -= p.plan.price(formula.MaxTactics, turns, held+1)
		}
		r.ToGo += Turn*Time(r.Miss) + p.plan.lap*p.plan.Table.LapsLeftOut(r.Car)
		if r.Number < p.car.Number { // it has had this round's turn
			r.ToGo += Turn
		}
	}
	if p.Hedges {
		p.weighThreats()
	}
}

func (p *Planner) pitAhead(car *formula.Car) int {
	return p.track.PitAhead(int(car.Distance), int(car.Number), int(car.Finish))
}

func (p *Planner) fastest(car *formula.Car) int {
	if car.Start > 0 {
		return int(car.Start)
	}
	return min(int(car.Speed)+p.rules.Speed.MaxRise, p.rules.Speed.Top)
}

// findMove returns the time to go after a car's best move among others, and where that leaves it (F4 to F9).
// It stops looking once a move is as good as enough.
func (p *Planner) findMove(car *formula.Car, others []formula.Obstacle, enough Time) (least Time, end rest) {
	fastest := p.fastest(car)
	longest := p.survey.Among(p.track, car.Position, fastest, int(car.Finish), others)
	least, end = Never, rest{car.Position, car.Speed, car.Wear}
	consider := func(time Time, r rest) {
		if time < least {
			least, end = time, r
		}
	}
	pit := p.pitAhead(car)
	pitNear := pit-int(car.Distance) <= fastest+1
	if pitNear {
		enough = min(enough, p.plan.afterStop(car, int32(pit)))
	}
	for speed := fastest; speed >= 1 && least > enough+rounding; speed-- {
		wear, fits := p.rules.Brake(car.Wear, int(car.Speed), speed)
		if !fits {
			break
		}
		m, routes := lonecar.Move{Speed: int8(speed), Checked: int8(speed), Wear: wear}, p.survey.Routes(p.routes[:0], min(speed, longest))
		if speed > longest {
			for i := 0; i < len(routes) && speed == fastest; i++ { // the lower speeds mostly end alike
				consider(p.blockedAt(car, routes[i], m.Speed, others))
			}
			routes = routes[:0]
		}
		if pitNear {
			routes = p.survey.PitRoutes(routes, speed, pit)
		}
		consider(p.bestRoute(car, m, routes, least))
	}
	return least, end
}

// blockedAt times a route that ends behind another car (F8, F9).
func (p *Planner) blockedAt(car *formula.Car, route formula.Route, speed int8, others []formula.Obstacle) (Time, rest) {
	if route.End.Where == formula.OnTrack {
		speed = min(speed, p.track.SpeedBehind(route.End, others))
	}
	wear, fits := p.rules.Brake(car.Wear, int(car.Speed), int(speed))
	if !fits {
		return p.after(car, &lonecar.Move{End: formula.Position{Distance: route.End.Distance, Where: formula.OffTrack}, Wear: car.Wear})
	}
	return p.bestRoute(car, lonecar.Move{Speed: speed, Checked: speed, Wear: wear}, []formula.Route{route}, Never)
}

// bestRoute is the best way to carry a move on, by one of the latest survey's routes. It may skip those no better than a time to beat.
func (p *Planner) bestRoute(car *formula.Car, m lonecar.Move, routes []formula.Route, beat Time) (least Time, end rest) {
	entered, held := m.Corners, Never
	least = Never
	for i := range routes {
		route := &routes[i]
		// Most lanes side by side have the same time ahead of them, and after a spin all do.
		beside, gross := i > 0 && route.Beside(&routes[i-1]), m.Checked-route.Safe >= formula.GrossExcess
		if beside && gross {
			continue
		}
		if before := held; !gross {
			held = p.plan.toGo(car, route.End, m.Speed, m.Wear)
			if beside && held == before || held >= min(least, beat) && route.End.Where != formula.InPit { // the dice seldom help
				continue
			}
		}
		time, r := held, rest{route.End, m.Speed, m.Wear}
		if route.Safe < m.Checked || len(entered) > 0 || route.End.Where == formula.InPit {
			m.End, m.Corners = route.End, p.survey.Corners(append(p.corners[1][:0], entered...), *route)
			time, r = p.after(car, &m)
		}
		if time < least {
			least, end = time, r
		}
	}
	return least, end
}
