package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// What the pace of an action adds to the plan's time, which deals a fresh hand every round.
const (
	sponsorTime = 30  // a sponsor card is gone once played
	handShare   = 142 // in 256, of the time of the next hand where a play is likely to end
	closePlays  = 150 // only those within this of the best have their next hands dealt
	// A discard brings spent Heat round sooner. Like [staying], that fades over the last cycleSpaces.
	discardTime, cycleSpaces = -2, 30

	unpaced = forever // is the pace of an action that does not move the car
)

// staying is what a card adds by staying in the hand after a play, beyond the next round.
var staying = burdens{5: -7, heat.Stress: 12, heat.Heat: 6}

func fading(time int32, toGo int) int32 {
	return time * int32(min(max(0, toGo), cycleSpaces)) / cycleSpaces
}

// A pacer looks through the present turn, with the true odds of its flips and the rivals'
// likely moves, and takes the time of what follows from a plan.
type pacer struct {
	*modulePosition
	plan      *plan
	toGo      int   // from the turn's start, within the plan
	skipped   int32 // the time of the laps that this leaves out
	heatPrice int32 // on top of the plan, where Heat that is shuffled into the deck stays there for good
	canPush   bool
	seesField bool // it is for heat-v6, and so allows for the gravel beside a rival that moves first
	// The next flip has the true odds. Later ones may find the deck shuffled.
	flip, laterFlips odds

	sheets [24]sheet
	used   int

	pack      pack
	drawings  drawings
	prospects []prospect // by legal action
}

// A prospect is what an action leads to.
type prospect struct {
	time int32
	// A play or a discard leaves some cards in the hand. A play is likely to end at an entry of the plan.
	kept heat.Pile
	next *planDetail
	// The play, or the next one after a discard, is of so many spaces on average.
	spaces int
}

// A stage is a turn in progress. Its engine counts all the cooling to come.
type stage struct {
	spaces, speed, gear, engine int
	limit                       int // what cards add to each corner's
	canBoost, canPush           bool
	canAccelerate               bool
	flips                       int // so far
	direct                      int // the speed of a card in the hand that can be played directly
}

// A sheet keeps the times of the plays that share a setting.
type sheet struct {
	setting
	// Level 0 is a move that is over, level 1 one that may be boosted, and each further level has one more flip to come.
	known [2 + heat.MaxGear]uint64 // a bit for each speed
	times [2 + heat.MaxGear][64]int32
}

// A setting is a gear and an engine, with what cards add to the limits and may add to a slipstream.
type setting struct {
	gear, engine, limit int
	slipstreams         heat.Sums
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
	if p.inPack() {
		p.gather()
	}
}

// stop is the time after a turn that ends at a stage, on a lane.
func (p *pacer) stop(s stage, lane int) int32 {
	had := s.engine
	for _, line := range &p.start.lines {
		if int(line.after) > s.spaces {
			break
		}
		if over := s.speed - max(0, int(line.limit)+s.limit); over > 0 {
			if s.engine -= over; p.laid.Tokens[line.corner] == heat.Overheat {
				s.engine--
			}
			if s.engine < 0 {
				return p.plan.spun(p.toGo-int(line.after), s.gear, had) + p.standing(int(line.after)-1)
			}
		}
	}
	if s.spaces >= p.toGo {
		s.engine, had = p.plan.engines, p.plan.engines // Heat has no price at the finish.
	}
	return p.plan.rest(p.toGo-s.spaces, s.gear, s.engine, lane) + p.plan.fee(p.toGo, had-s.engine) - p.heatPrice*int32(s.engine) + p.standing(s.spaces)
}

func (p *pacer) sheet(of setting) *sheet {
	for i := range p.used {
		if s := &p.sheets[i]; s.setting == of {
			return s
		}
	}
	s := &p.sheets[p.used]
	p.used++
	s.setting, s.known = of, [len(s.known)]uint64{}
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
		time = p.inTraffic(s, speed)
	case 1:
		cost := p.plan.boostCost
		if p.rules.Modules.Weather && p.laid.Sector(p.plan.track, int(p.car.Distance)+speed) == heat.FreeBoost {
			cost = 0
		}
		if time = p.planned(s, 0, speed); s.engine >= cost {
			boosted := s.setting
			boosted.engine -= cost
			time = min(time, p.flipped(&p.laterFlips, p.sheet(boosted), 0, speed)+p.plan.fee(p.toGo, cost))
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
		time := s.times[level][(speed+more)%64]
		if s.known[level]>>uint(speed+more)&1 == 0 { // Most are known, and the call would cost more than the rest.
			time = p.planned(s, level, speed+more)
		}
		sum += int64(flip.shares[i]) * int64(time)
	}
	return int32(sum / oddsWhole)
}

// play is the pace of some cards, with the Heat in the hand cooled as far as the rules allow. It leaves out the next hand.
func (p *pacer) play(plain heat.Pile, special heat.Slots, speed int) prospect {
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
	hand, _, discard := p.Piles()
	engine := max(0, int(p.car.Engine)-paid+max(cooledFirst, min(cooling, reach))+min(int(shown.SuperCool), discard.Count(heat.Heat)+paid))

	s, best, chosen := p.sheet(setting{gear, engine, int(shown.Limit), shown.Slipstreams | 1}), int32(forever), 0
	if shown.Accelerate > 0 {
		shown.Speeds |= shown.Speeds << flips
	}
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
	if usual += chosen; flips == 0 && p.planned(s, 1, usual) < p.planned(s, 0, usual) {
		usual, engine = usual+p.flip.mean, engine-p.plan.boostCost
	}
	next, kept := p.plan.detail(p.toGo-usual, gear, max(0, engine-p.toll(usual, usual, s.limit))), hand-plain
	if _, held, _, _ := p.Specials(); held != 0 {
		kept += p.likesAt(next, held&^special)
		best += sponsorTime * int32((special & heat.SponsorSlots).Size())
	}
	if !p.plan.coolFromDiscard {
		kept -= heat.Heat.Pile(min(kept.Count(heat.Heat), cooling))
	}
	best += p.plan.fee(p.toGo, paid) + fading(staying.of(kept), p.toGo-usual)
	return prospect{time: best, kept: kept, next: next, spaces: usual}
}

// roughly is the time of a play with the next hand judged card by card.
func (o *prospect) roughly() int32 { return o.time + o.next.kept.of(o.kept) }

// closely is that time with the next hand dealt, after the better of no discard and that of every card that is a burden.
func (p *pacer) closely(o *prospect) int32 {
	wanted := o.kept
	for c, burden := range &o.next.burden {
		if burden > 0 {
			wanted &^= heat.Card(c).Pile(0xff) & p.rules.Discardable
		}
	}
	time, _ := p.plan.handTime(o.next, o.kept, &p.drawings, laterAfterPlay)
	if wanted != o.kept {
		fewer, _ := p.plan.handTime(o.next, wanted, &p.drawings, laterAfterPlay)
		time = min(time, fewer)
	}
	return o.time + time*handShare/256
}

// adding is the best play that a special card can be added to.
func (p *pacer) adding(card heat.Slots, legal []engine.Action) prospect {
	added, best := p.Added()|card, prospect{time: unpaced}
	if p.CanShift(added.Size()) {
		best = p.play(0, added, 0)
	}
	for _, a := range legal {
		m := heat.Meaning(a)
		if gear := int(m.Gear) + added.Size(); m.Verb == heat.Play && gear <= heat.MaxGear && p.CanShift(gear) {
			if play := p.play(m.Cards, m.Slots|added, p.rules.PlaySpeed(a)); best.next == nil || play.roughly() < best.roughly() {
				best = play
			}
		}
	}
	return best
}
