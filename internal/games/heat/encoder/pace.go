package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// What the pace of an action adds to the plan's time, which deals a fresh hand every round.
const (
	keptShare   = 77 // in 256, of the burden of the cards that a play keeps
	stuckTime   = 51 // is added to the burden of a card that cannot be discarded
	sponsorTime = 30 // a sponsor card is gone once played
	cyclingTime = 8  // is gained by a discard, which brings Heat round to be cooled sooner

	unpaced = forever // is the pace of an action that does not move the car
)

// A pacer looks through the present turn, with the true odds of its flips and the cars where they
// stand, and takes the time of what follows from a plan.
type pacer struct {
	*modulePosition
	plan      *plan
	toGo      int   // from the turn's start, within the plan
	skipped   int32 // the time of the laps that this leaves out
	heatPrice int32 // on top of the plan, where Heat that is shuffled into the deck stays there for good
	canPush   bool
	// The next flip has the true odds. Later ones may find the deck shuffled.
	flip, laterFlips odds

	sheets [24]sheet
	used   int
}

// A stage is a turn in progress. Its engine counts all the cooling to come.
type stage struct {
	spaces, speed, gear, engine int
	limit                       int // what cards add to each corner's
	canBoost, canPush           bool
}

// A sheet keeps the times of the plays that share a gear, an engine and a change of limit.
type sheet struct {
	gear, engine, limit int
	// Level 0 is a move that is over, level 1 one that may be boosted, and each further level has one more flip to come.
	known [2 + heat.MaxGear]uint64 // a bit for each speed
	times [2 + heat.MaxGear][64]int32
}

func (p *pacer) begin(position *modulePosition, plan *plan) {
	p.modulePosition, p.plan, p.used, p.canPush = position, plan, 0, position.HasAdrenaline()
	toGo := p.Length() - int(p.car.Distance) + p.moved
	p.toGo, p.skipped = plan.fold(toGo)
	if p.heatPrice = 0; plan.coolFromDiscard {
		p.heatPrice = int32(min(toGo, 120)) / 2
	}
	p.flip = newOdds(&plan.speeds, p.Flippable())
	p.laterFlips = p.flip
	if _, deck, discard := p.Piles(); p.Flippable().Size() < heat.MaxGear {
		p.laterFlips = newOdds(&plan.speeds, (deck+discard)&plan.speedCards)
	}
}

// stop is the time after a turn that ends at a stage, on a lane.
func (p *pacer) stop(s stage, lane int) int32 {
	for _, line := range &p.start.lines {
		if int(line.after) > s.spaces {
			break
		}
		if over := s.speed - max(0, int(line.limit)+s.limit); over > 0 {
			if s.engine -= over; p.laid.Tokens[line.corner] == heat.Overheat {
				s.engine--
			}
			if s.engine < 0 {
				return p.plan.spun(p.toGo-int(line.after), s.gear)
			}
		}
	}
	if s.spaces >= p.toGo {
		s.engine = p.plan.engines // Heat has no price at the finish.
	}
	return p.plan.rest(p.toGo-s.spaces, s.gear, s.engine, lane) - p.heatPrice*int32(s.engine)
}

func (p *pacer) sheet(gear, engine, limit int) *sheet {
	for i := range p.used {
		if s := &p.sheets[i]; s.gear == gear && s.engine == engine && s.limit == limit {
			return s
		}
	}
	s := &p.sheets[p.used]
	p.used++
	s.gear, s.engine, s.limit, s.known = gear, engine, limit, [len(s.known)]uint64{}
	return s
}

// planned is the time of a play at a level of its sheet, before the rivals have moved.
func (p *pacer) planned(s *sheet, level, speed int) (time int32) {
	speed = min(speed, len(s.times[0])-1)
	if s.known[level]>>speed&1 != 0 {
		return s.times[level][speed]
	}
	switch level {
	case 0:
		if time = p.towed(s, speed); p.canPush {
			time = min(time, p.towed(s, speed+1))
		}
	case 1:
		cost := p.plan.boostCost
		if p.rules.Modules.Weather && p.laid.Sector(p.plan.track, int(p.car.Distance)+speed) == heat.FreeBoost {
			cost = 0
		}
		if time = p.planned(s, 0, speed); s.engine >= cost {
			time = min(time, p.flipped(&p.laterFlips, p.sheet(s.gear, s.engine-cost, s.limit), 0, speed))
		}
	default:
		time = p.flipped(&p.laterFlips, s, level-1, speed)
	}
	s.known[level], s.times[level][speed] = s.known[level]|1<<speed, time
	return time
}

func (p *pacer) flipped(flip *odds, s *sheet, level, speed int) int32 {
	var sum int64
	for i, more := range flip.speeds[:flip.count] {
		sum += int64(flip.shares[i]) * int64(p.planned(s, level, speed+more))
	}
	return int32(sum / oddsWhole)
}

// towed is the time after a move, with the chance that a slipstream follows it.
func (p *pacer) towed(s *sheet, speed int) int32 {
	at := stage{spaces: speed, speed: speed, gear: s.gear, engine: s.engine, limit: s.limit}
	stay, chance := p.stop(at, 0), p.tows.sixteenths(speed)
	if at.spaces += p.slipLength; chance == 0 || at.spaces >= p.toGo && !p.rules.SlipstreamOverFinish {
		return stay
	}
	gain := stay - p.stop(at, 0)
	if gain < 0 && !p.rules.MustSlipstream {
		return stay
	}
	return stay - gain*chance/16
}

// play is the pace of some cards, with the Heat in the hand cooled as far as the rules allow.
func (p *pacer) play(plain heat.Pile, special heat.Slots, speed int) int32 {
	if p.used > len(p.sheets)-3 { // A play needs its own sheet, and one for a boost.
		p.used = 0
	}
	gear, flips := plain.Size()+special.Size(), plain.Count(heat.Stress)
	paid, cooling, reach := p.ShiftCost(gear), p.plan.cooldown[gear], p.coolable()
	shown, cooledFirst := heat.Symbols{Speeds: 1}, 0
	if special != 0 {
		shown, cooledFirst = p.PayableIn(gear, special)
		paid, flips, cooling = paid+int(shown.Heat), flips+int(shown.Plus), cooling+int(shown.Cooldown)
	}
	if p.canPush && !p.rules.AdrenalineEither {
		cooling++
	}
	if p.plan.coolFromDiscard {
		reach += paid
	}
	if flips > heat.MaxGear { // Any more count at their mean.
		speed, flips = speed+(flips-heat.MaxGear)*p.laterFlips.mean, heat.MaxGear
	}
	usual := speed + flips*p.flip.mean
	if p.rules.Modules.Weather {
		cooling = p.coolingAt(usual+shown.Speeds.Least(), cooling)
	}
	_, _, discard := p.Piles()
	engine := max(0, int(p.car.Engine)-paid+max(cooledFirst, min(cooling, reach))+min(int(shown.SuperCool), discard.Count(heat.Heat)+paid))

	s, best, chosen := p.sheet(gear, engine, int(shown.Limit)), int32(forever), 0
	for choice := range shown.Speeds.Each() {
		time := int32(0)
		if flips == 0 {
			time = p.planned(s, 1, speed+choice)
		} else {
			time = p.flipped(&p.flip, s, flips, speed+choice)
		}
		if time < best {
			best, chosen = time, choice
		}
	}
	usual += chosen
	kept := p.hand - plain
	if special != 0 {
		kept -= p.Likes(special)
		best += sponsorTime * int32((special & heat.SponsorSlots).Size())
	}
	return best + p.keptBurden(kept, p.plan.detail(p.toGo-usual, gear, max(0, engine-p.toll(usual, usual, s.limit))))
}

// keptBurden is what the cards that a play leaves in the hand are likely to cost the next round.
func (p *pacer) keptBurden(kept heat.Pile, next *planDetail) (sum int32) {
	fresh := p.freshBurden(next)
	for c := range heat.Heat {
		burden := int32(next.burden[c]) - fresh
		if p.rules.Discardable.Count(c) > 0 {
			burden = min(burden, 0)
		} else {
			burden += stuckTime
		}
		sum += burden * int32(kept.Count(c))
	}
	return sum * keptShare / 256
}

func (d *planDetail) burdenOf(cards heat.Pile) (sum int32) {
	for _, burden := range &d.burden {
		sum, cards = sum+int32(burden)*int32(uint8(cards)), cards>>8
	}
	return sum
}

// freshBurden is the mean burden of a card drawn now.
func (p *pacer) freshBurden(next *planDetail) int32 {
	_, deck, discard := p.Piles()
	if deck.Size() < heat.MaxGear {
		deck += discard
	}
	return next.burdenOf(deck) / int32(max(1, deck.Size()))
}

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
	var sum int64
	for i, speed := range p.flip.speeds[:p.flip.count] {
		sum += int64(p.flip.shares[i]) * int64(p.react(p.further(s, speed, speed)))
	}
	return int32(sum / oddsWhole)
}

// react is the time after step 5, played as well as it can be.
func (p *pacer) react(s stage) int32 {
	best := p.settle(s)
	if pushed := s; s.canPush {
		pushed.canBoost = s.canBoost && p.rules.AdrenalineFirst // Otherwise a boost is better made first.
		best = min(best, p.push(pushed))
	}
	if s.canBoost && s.engine >= p.BoostCost() {
		best = min(best, p.boost(s))
	}
	return best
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

// adding is the pace of the best play that a special card can be added to.
func (p *pacer) adding(card heat.Slots, legal []engine.Action) int32 {
	added, best := p.Added()|card, int32(unpaced)
	if p.CanShift(added.Size()) {
		best = p.play(0, added, 0)
	}
	for _, a := range legal {
		m := heat.Meaning(a)
		if gear := int(m.Gear) + added.Size(); m.Verb == heat.Play && gear <= heat.MaxGear && p.CanShift(gear) {
			best = min(best, p.play(m.Cards, m.Slots|added, p.rules.PlaySpeed(a)))
		}
	}
	return best
}

// pace fills in the time that the plan expects after each legal action, and returns the least.
// The times of discards only compare with each other.
func (p *pacer) pace(legal []engine.Action, times []int32) (least int32) {
	least = unpaced
	var next *planDetail
	var fresh int32
	if p.Phase() == heat.Discarding {
		next = p.plan.detail(p.toGo, int(p.car.Gear), int(p.car.Engine))
		fresh = p.freshBurden(next) - cyclingTime
	}
	for i, a := range legal {
		switch m := heat.Meaning(a); {
		case m.Verb == heat.Play:
			times[i] = p.play(m.Cards, m.Slots|p.Added(), p.rules.PlaySpeed(a))
		case m.Verb == heat.Add:
			times[i] = p.adding(m.Slots, legal)
		case m.Verb == heat.Discard && m.Slots == 0:
			times[i] = fresh*int32(m.Cards.Size()) - next.burdenOf(m.Cards)
		case p.midTurn:
			times[i] = p.reaction(m)
		default:
			times[i] = unpaced
		}
		least = min(least, times[i])
	}
	return least
}
