package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// A dash is a move that a choice leads to, on top of the turn so far.
type dash struct {
	gear, speed, flips int
	limit              int  // what the turn's cards add to each corner's
	engine             int  // before any cooling
	cooling            int  // allowed, wherever it ends
	reach              int  // the Heat that cooling can reach
	byRoad             bool // cooling has yet to allow for the sector where it ends
}

func (p *modulePosition) tagAll(legal []engine.Action, tags []encoding.Tags) {
	now := dash{gear: max(1, int(p.car.Gear)), limit: int(p.effects.Limit), engine: int(p.car.Engine), reach: p.coolable()}
	switch p.Phase() {
	case heat.Reacting, heat.Choosing:
		now.cooling = p.CoolingLeft()
	case heat.Playing:
		now.byRoad = true
	}
	for i, a := range legal {
		switch m := heat.Meaning(a); {
		case m.Verb == heat.Play:
			tags[i] = p.playTags(a, m, now)
		case a >= heat.ModuleActions:
			tags[i] = p.expansionTags(m, now)
		case m.Verb == heat.Discard && m.Slots == 0:
			p.tagDiscards(legal[i:i+1], tags[i:])
		case a < heat.Actions:
			tags[i] = fixedTags[a] | p.reactionTags(m, now)
		default:
			tags[i] = p.extraTags(m, now)
		}
	}
}

// playTags describes a play as if the car then cooled all it could and did no more.
func (p *modulePosition) playTags(a engine.Action, m heat.Move, d dash) encoding.Tags {
	special := m.Slots | p.Added()
	d.gear, d.speed, d.flips = m.Cards.Size()+special.Size(), p.rules.PlaySpeed(a), m.Cards.Count(heat.Stress)
	if d.engine, d.cooling = d.engine-p.ShiftCost(d.gear), p.rules.Cooldown[d.gear]; p.HasAdrenaline() {
		d.cooling++
	}
	if special == 0 {
		return fixedTags[a] | p.dashTags(d)
	}
	shown := p.Payable(special, d.engine)
	d = p.withCards(d, &shown)
	return moduleTags.gears[d.gear][min(d.flips, heat.MaxGear)] | moduleTags.cards(m.Cards+p.Likes(special), &shown) | p.dashTags(d)
}

// withCards adds special cards to a dash. Of their speeds it takes the highest that costs no more than the lowest.
func (p *modulePosition) withCards(d dash, shown *heat.Symbols) dash {
	d.flips, d.limit = d.flips+int(shown.Plus), d.limit+int(shown.Limit)
	d.engine, d.cooling = d.engine-int(shown.Heat), d.cooling+int(shown.Cooldown)
	toll := func(speed int) int {
		speed += d.speed + p.meanFlips(d.flips)
		return p.toll(p.moved+speed, p.speed+speed, d.limit)
	}
	best := shown.Speeds.Least()
	if shown.HasChoice() {
		least := toll(best)
		for speed := range shown.Speeds.Each() {
			if toll(speed) == least {
				best = speed
			}
		}
	}
	d.speed += best
	return d
}

func (p *modulePosition) meanFlips(flips int) int {
	return p.rules.means[heat.MaxGear]*(flips/heat.MaxGear) + p.rules.means[flips%heat.MaxGear]
}

// coolingAt is the cooling that the sector so many spaces on makes of an allowance.
func (p *modulePosition) coolingAt(spaces, cooling int) int {
	switch p.laid.Sector(p.Track(), int(p.car.Distance)+spaces) {
	case heat.NoCooldown:
		return 0
	case heat.CooldownPlus1:
		return cooling + 1
	}
	return cooling
}

// dashTags says where a dash ends, at the mean of its flips, and what it costs.
func (p *modulePosition) dashTags(d dash) encoding.Tags {
	mean := d.speed + p.meanFlips(d.flips)
	if d.byRoad {
		d.cooling = p.coolingAt(mean, d.cooling)
	}
	engine, owed := d.engine+min(d.cooling, d.reach), p.toll(p.moved+mean, p.speed+mean, d.limit)
	place := p.start.landingTag(p.moved+mean, min(d.flips, 1)) | p.start.onwardTag(p.moved+mean, d.gear)
	left := moduleTags.towed[p.tows.band(mean, d.flips)].Of(engine - owed)
	if d.flips == 0 {
		return place | costTags(owed, engine)&^(0xff<<(8*engineColumn)) | left
	}
	// room is the most that the flips may add, counting any past the fourth at their mean.
	flips := min(d.flips, heat.MaxGear)
	sure, room := mean-p.meanFlips(flips), flips*p.rules.FastestFlip
	for room >= 0 && p.toll(p.moved+sure+room, p.speed+sure+room, d.limit) > engine {
		room--
	}
	owed = min(owed, speeds-1)
	return place | outcomes.risk[p.rules.spinBands[flips][uint8(room)]][owed] | left
}

// stopTags describes a turn that ends so many spaces further on, at no more speed.
func (p *modulePosition) stopTags(further, engine int) encoding.Tags {
	spaces := p.moved + further
	return p.start.landingTag(spaces, 0) | p.start.onwardTag(spaces, int(p.car.Gear)) | costTags(p.toll(spaces, p.speed, int(p.effects.Limit)), engine)
}

func (p *modulePosition) slipTags(m heat.Move) encoding.Tags {
	from := int(p.car.Distance)
	return p.stopTags(p.Landing(from+p.slipLength+int(m.Number))-from, int(p.car.Engine))
}

// reactionTags describes the actions of steps 5 and 6 that the plain game has too.
func (p *modulePosition) reactionTags(m heat.Move, d dash) encoding.Tags {
	switch m.Verb {
	case heat.Settle:
		return p.stopTags(0, d.engine+int(m.Cool)) | slipTags[min(p.slipstream(0), 2)] | wasteTags[min(min(d.cooling, d.reach)-int(m.Cool), 2)]
	case heat.Boost:
		d.flips, d.engine = 1, d.engine-p.BoostCost()
		return p.dashTags(d)
	case heat.Adrenaline:
		if d.speed = 1; p.seen.RivalsAt[rivalsBehind+1] == 2 {
			return p.dashTags(d) | heldBackTag
		}
		return p.dashTags(d) | slipTags[min(p.slipstream(1), 2)]
	case heat.Slipstream:
		return p.slipTags(m)
	case heat.StayOut:
		return p.stopTags(0, d.engine)
	}
	return 0
}

// extraTags describes the actions that modules add, but for plays.
func (p *modulePosition) extraTags(m heat.Move, d dash) encoding.Tags {
	t := moduleTags
	verb := t.verbs[m.Verb]
	switch {
	case m.Verb == heat.Slipstream:
		return t.slips.Of(int(m.Number)) | p.slipTags(m)
	case m.Verb == heat.PickSpeed:
		shown := p.Symbols(p.effects.Revealed)
		d.speed, d.limit, d.cooling = int(p.effects.Speed)+int(m.Number), d.limit+int(shown.Limit), d.cooling+int(shown.Cooldown)
		return verb | p.dashTags(d)
	case m.Verb == heat.Accelerate:
		d.speed = int(p.effects.Flips)
		return verb | p.dashTags(d)
	case m.Verb == heat.DirectPlay:
		shown := p.Payable(m.Slots, d.engine)
		return verb | t.cards(p.Likes(m.Slots), &shown) | p.dashTags(p.withCards(d, &shown))
	case m.Verb == heat.Draft:
		return verb | t.card(p.Taken(m))
	case m.Verb == heat.Swap && m.Slots != 0:
		return t.swapFor[p.Special(m.Slots).Like] | t.card(p.Taken(m))
	case m.Slots != 0:
		return verb | t.card(p.Special(m.Slots))
	case m.Verb == heat.Salvage:
		for c, tag := range t.salvages {
			if m.Cards.Count(heat.Card(c)) > 0 {
				return tag
			}
		}
	case m.Verb == heat.Refresh || m.Verb == heat.Swap:
		return t.none[m.Verb]
	}
	return verb
}
