package encoder

import "github.com/pitwall-rl/pitwall/engine/heat"

// further is the stage after a move among the cars where they stand.
func (p *pacer) further(s stage, spaces, speed int) stage {
	start := int(p.car.Distance) - p.moved
	s.spaces, s.speed = max(s.spaces, p.Landing(start+s.spaces+spaces)-start), s.speed+speed
	return s
}

// stopAmongCars is stop, on the lane that is free.
func (p *pacer) stopAmongCars(s stage) int32 {
	lane := 0
	if track, at := p.plan.track, int(p.car.Distance)-p.moved+s.spaces; track.HasGravel() && (p.GravelCost(at) > 0) != track.OnGravel(track.Space(at), 0) {
		lane = 1
	}
	return p.stop(s, lane)
}

// settle is the time after step 5, with the best choice of slipstream.
func (p *pacer) settle(s stage) int32 {
	best, lengths := p.stopAmongCars(s), p.Slipstreams(int(p.car.Distance)-p.moved+s.spaces)
	if lengths != 0 && p.rules.MustSlipstream {
		best = forever
	}
	for extra := range lengths.Each() {
		best = min(best, p.slip(s, extra))
	}
	return best
}

// slip is the time after a slipstream, and one more if a card allows it.
func (p *pacer) slip(s stage, extra int) int32 {
	s = p.further(s, p.slipLength+extra, 0)
	best := p.stopAmongCars(s)
	if p.effects.ExtraSlipstreams > 0 {
		for extra := range p.Slipstreams(int(p.car.Distance) - p.moved + s.spaces).Each() {
			best = min(best, p.stopAmongCars(p.further(s, p.slipLength+extra, 0)))
		}
	}
	return best
}

func (p *pacer) push(s stage) int32 {
	s.canPush = false
	return p.react(p.further(s, 1, 1))
}

func (p *pacer) boost(s stage) int32 {
	s.canBoost, s.canPush, s.engine = false, s.canPush && !p.rules.AdrenalineFirst, max(0, s.engine-p.BoostCost())
	s.flips++
	var sum int64
	for i, speed := range p.flip.speeds[:p.flip.count] {
		sum += int64(p.flip.shares[i]) * int64(p.react(p.further(s, speed, speed)))
	}
	return int32(sum/oddsWhole) + p.plan.fee(p.toGo, p.BoostCost())
}

// react is the time after step 5, played as well as it can be.
func (p *pacer) react(s stage) int32 {
	best := p.settle(s)
	// Sure moves come to the same in any order, and are better made after a boost.
	sure := s
	sure.canBoost, sure.canAccelerate, sure.canPush = false, false, s.canPush && !p.rules.AdrenalineFirst
	if s.canAccelerate && s.flips > 0 {
		best = min(best, p.react(p.further(sure, s.flips, s.flips)))
	}
	if sure.direct = 0; s.direct > 0 {
		best = min(best, p.react(p.further(sure, s.direct, s.direct)))
	}
	if s.canPush && p.rules.AdrenalineFirst {
		best = min(best, p.push(s))
	} else if s.canPush {
		best = min(best, p.push(sure))
	}
	if s.canBoost && s.engine >= p.BoostCost() {
		best = min(best, p.boost(s))
	}
	return best
}

// directSpeed is the highest of the cards in the hand, but for some, that can be played directly at a sure speed and for no Heat.
func (p *pacer) directSpeed(but heat.Slots) (speed int) {
	_, hand, _, _ := p.Specials()
	for card := range (hand &^ but).Each() {
		if c := p.Special(card); c.DirectPlay > 0 && c.Plus+c.Heat == 0 {
			speed = max(speed, c.Speeds.Least())
		}
	}
	return speed
}

// reaction is the pace of an action of steps 3 to 6.
func (p *pacer) reaction(m heat.Move) int32 {
	turn, cooling := p.Turn(), p.CoolingLeft()
	s := stage{spaces: p.moved, speed: p.speed, gear: int(p.car.Gear), engine: int(p.car.Engine), limit: int(p.effects.Limit)}
	switch m.Verb {
	case heat.Settle:
		s.engine += int(m.Cool)
		return p.settle(s)
	case heat.Slipstream:
		return p.slip(s, int(m.Number))
	case heat.StayOut:
		return p.stopAmongCars(s)
	}
	s.canBoost, s.canPush = !turn.Boosted, p.CanPush() && (!p.rules.AdrenalineFirst || m.Verb == heat.Adrenaline || m.Verb == heat.PickSpeed)
	s.canAccelerate, s.flips, s.direct = p.effects.Accelerate > 0 && m.Verb != heat.Accelerate, int(p.effects.Flips), p.directSpeed(m.Slots)
	if s.canPush && p.rules.AdrenalineEither {
		cooling--
	}
	cooled := func(more int16) int { return s.engine + max(0, min(cooling+int(more), p.coolable())) }
	switch m.Verb {
	case heat.Boost:
		if s.engine = cooled(0); p.plan.coolFromDiscard {
			s.engine = int(p.car.Engine) + max(int(m.Cool), min(cooling, p.coolable()+p.BoostCost()))
		}
		return p.boost(s)
	case heat.Adrenaline:
		s.engine = cooled(0)
		return p.push(s)
	case heat.DraftMove:
		s.spaces, s.engine = s.spaces+p.DraftGap(int(p.car.Distance)), cooled(0)
		return p.react(s)
	case heat.Accelerate:
		s.engine = cooled(0)
		return p.react(p.further(s, int(p.effects.Flips), int(p.effects.Flips)))
	case heat.PickSpeed:
		shown, speed := p.Symbols(p.effects.Revealed), int(p.effects.Speed)+int(m.Number)
		s.engine, s.limit = cooled(shown.Cooldown), s.limit+int(shown.Limit)
		return p.react(p.further(s, speed, speed))
	case heat.DirectPlay:
		shown, _ := p.PayableIn(s.gear, m.Slots)
		speed := shown.Speeds.Least() + int(shown.Plus)*p.flip.mean
		s.engine, s.limit = max(0, cooled(shown.Cooldown)-int(shown.Heat)), s.limit+int(shown.Limit)
		return p.react(p.further(s, speed, speed))
	}
	return unpaced
}
