package lookahead

import (
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
)

const (
	// guesses is how often a planner that hedges draws the rivals' moves. A rival mostly has several that are about as
	// good, so the one that the table prefers says little of who will be in the way.
	guesses = 3
	// doubtful is how much worse than its best a rival's move may be.
	doubtful = 5 * Turn / 16
)

// drawMoves draws a rival's moves among other cars. The draws depend on the position alone.
func (p *Planner) drawMoves(rival int, others []formula.Obstacle) {
	r := &p.Rivals[rival]
	p.survey.Among(p.track, r.Position, p.fastest(r.Car), int(r.Finish), others)
	rng, least := engine.RNG(int(r.Distance)<<8|int(r.Speed)<<4|int(r.Number)), [guesses]Time{}
	for g := range least {
		least[g] = Never
	}
	for speed, hopeful := p.fastest(r.Car), true; speed >= 1 && hopeful; speed-- {
		wear, fits := p.rules.Brake(r.Wear, int(r.Speed), speed)
		if !fits {
			break
		}
		m, routes := lonecar.Move{Speed: int8(speed), Checked: int8(speed), Wear: wear}, p.survey.Routes(p.routes[:0], speed)
		hopeful = len(routes) == 0
		var time, held Time
		var end rest
		for i := range routes {
			route, before := &routes[i], held
			if held = p.plan.toGo(r.Car, route.End, m.Speed, wear); i == 0 || held != before || !route.Beside(&routes[i-1]) {
				time, end = p.bestRoute(r.Car, m, routes[i:i+1], r.time+doubtful)
			} else if end.Where == formula.OnTrack {
				end.Position = route.End
			}
			// Below a speed that is safe and too slow, all are.
			if hopeful = hopeful || route.Safe < m.Speed || time < r.time+doubtful; time >= r.time+doubtful {
				continue
			}
			square := p.obstacleAt(r.Car, end.Position, end.speed)
			for g := range least {
				if drawn := time + Time(rng.IntN(int(doubtful))); drawn < least[g] && !p.isGuessed(square, g, rival) {
					least[g], r.guessed[g] = drawn, square
				}
			}
		}
	}
}

// isGuessed reports whether one of the first few rivals ends on a square in a guess.
func (p *Planner) isGuessed(square formula.Obstacle, guess, rivals int) bool {
	for i := range rivals {
		if sameSquare(p.Rivals[i].guessed[guess], square) {
			return true
		}
	}
	return false
}

func sameSquare(a, b formula.Obstacle) bool {
	return a.FirstRow == b.FirstRow && a.Lane == b.Lane && a.FirstRow != offTrack
}

// guessedDelay is the mean of [Planner.delay] over the guesses. A rival that the car has turned from its move stays where that takes it.
func (p *Planner) guessedDelay(m *meeting, car *formula.Car, then []formula.Obstacle) (sum Time) {
	var (
		squares, last [mostRivals]formula.Obstacle
		delay         Time
	)
	me := p.obstacleAt(car, car.Position, car.Speed)
	for g := range guesses {
		for i := range p.Rivals {
			r := &p.Rivals[i]
			if squares[i] = r.guessed[g]; then[i] != r.then || sameSquare(squares[i], me) {
				squares[i] = then[i]
			}
		}
		if g == 0 || squares != last {
			delay = p.delay(m, car, squares[:len(then)])
		}
		sum, last = sum+delay, squares
	}
	return sum / guesses
}

// Doubt grows as the root of a time to go, as the spread of a lead does. A root is exact, and so the same on every CPU.
func Doubt(toGo Time) Time {
	return Turn/8 + Time(math.Sqrt(float64(max(0, min(toGo, 127*Turn))*Turn)))/4
}

// weighThreats shares a Turn among the rivals, by how likely each is to be the one to beat.
func (p *Planner) weighThreats() {
	if len(p.Rivals) == 0 {
		return
	}
	soonest := slices.MinFunc(p.Rivals, func(a, b Rival) int { return int(a.ToGo - b.ToGo) }).ToGo
	doubt, sum := 3*Doubt(soonest), Time(0)
	for i := range p.Rivals {
		r := &p.Rivals[i]
		near := Turn * doubt / (doubt + r.ToGo - soonest)
		r.Threat = near * near / Turn * near / Turn
		sum += r.Threat
	}
	for i := range p.Rivals {
		p.Rivals[i].Threat = p.Rivals[i].Threat * Turn / sum
	}
}

// A Landing is where an option leaves the car, with the card that is worth playing after it, unless the dice spin it.
type Landing struct {
	formula.Position
	Speed int8
	// Delay is what it should then lose in traffic, if the option is good enough for that to have been worked out.
	Delay Time
}

// Landing takes an index in Options, or the next for the card that frees a corner.
func (p *Planner) Landing(option int) Landing {
	if option == len(p.Options) && p.Freed < Never {
		return Landing{p.freedRest.Position, p.freedRest.speed, 0}
	}
	if option == len(p.Options) || p.options[option].Verb == formula.Steer {
		return Landing{p.car.Position, p.car.Speed, 0}
	}
	e := &p.Options[option]
	if e.followed < e.Plain {
		return Landing{e.onward.Position, e.onward.speed, e.onwardDelay}
	}
	return Landing{e.rest.Position, e.rest.speed, e.delay}
}

// Foreseen returns the first row of the rival's square after its likeliest move, if that is on the track.
func (r *Rival) Foreseen() (row int, onTrack bool) {
	return int(r.then.FirstRow), r.then.FirstRow != offTrack
}
