package lookahead

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
)

// withPrice adds to a time the price of the card that an option plays, if any.
func (p *Planner) withPrice(option int, time Time) Time {
	if o := &p.options[option]; o.Verb == formula.Extra || o.Verb == formula.SpeedUp {
		return time + p.Prices[o.Card]
	}
	return time
}

// addCards sets each option's WithCard, and Freed, for a hand with some prices. best is the least of the plain times.
func (p *Planner) addCards(hand formula.Hand, prices *[formula.MaxTactics]Time, best Time) {
	mayFree, mayFollow := false, false
	for card, c := range p.rules.TacticCards {
		mayFree, mayFollow = mayFree || hand[card] > 0 && c.FreeCorner, mayFollow || hand[card] > 0 && !c.FreeCorner
	}
	p.Freed = Never
	for i := range p.options {
		o, e := &p.options[i], &p.Options[i]
		if e.WithCard, e.followed = p.withPrice(i, e.Plain), Never; o.Verb != formula.Drive || o.Crashes || o.Route.End.Where != formula.OnTrack {
			continue
		}
		// Lanes side by side with the same time mostly gain the same.
		if i > 0 && e.Plain == p.Options[i-1].Plain && o.Route.Beside(&p.options[i-1].Route) && o.Speed == p.options[i-1].Speed && e.rest.Where == formula.OnTrack {
			e.WithCard, e.followed, e.onward = p.Options[i-1].WithCard, p.Options[i-1].followed, p.Options[i-1].onward
			continue
		}
		if mayFree && o.Route.Safe < o.Speed {
			m := p.moveOf(o)
			m.Freed = true
			if time, r := p.after(p.car, &m); time < p.Freed {
				p.Freed, p.freedRest = time, r
			}
		}
		if mayFollow && e.Plain <= best+cardReach && e.rest.Where == formula.OnTrack {
			e.followed, e.onward = p.followed(o, hand, prices)
			e.WithCard = min(e.Plain, e.followed)
		}
	}
}

// followed is the least time, price included, of a move with a card played after it, and where that leaves the car (F21, F22).
func (p *Planner) followed(o *formula.Option, hand formula.Hand, prices *[formula.MaxTactics]Time) (least Time, end rest) {
	m, farthest := p.moveOf(o), 0
	least = Never
	for card := range p.rules.TacticCards {
		if hand[card] == 0 {
			continue
		}
		c, faster := &p.rules.TacticCards[card], m
		farthest = max(farthest, c.ExtraSquares)
		for faster.Speed++; int(faster.Speed) <= min(c.SpeedUpTo, p.rules.Speed.Top); faster.Speed++ {
			if time, r := p.after(p.car, &faster); time+prices[card] < least {
				least, end = time+prices[card], r
			}
		}
	}
	if farthest == 0 {
		return least, end
	}
	var room [mostRivals]formula.Obstacle
	p.survey.Among(p.track, m.End, farthest, int(p.car.Finish), p.obstacles(room[:0], 0, -1))
	for card := range p.rules.TacticCards {
		squares := p.rules.TacticCards[card].ExtraSquares
		if hand[card] == 0 || squares == 0 {
			continue
		}
		if time, r := p.bestRoute(p.car, m, p.survey.Routes(p.routes[:0], squares), least-prices[card]); time+prices[card] < least {
			least, end = time+prices[card], r
		}
	}
	return least, end
}
