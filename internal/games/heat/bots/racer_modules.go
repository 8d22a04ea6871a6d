package bots

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A memoShelf has a playMemo for each engine and change of limit that one hand's plays lead to.
type memoShelf struct {
	used  int
	keys  [12]struct{ engine, limit int }
	memos [12]playMemo
}

func (s *memoShelf) clear() { s.used = 0 }

func (s *memoShelf) get(engine, limit int, canPush bool) *playMemo {
	for i, key := range s.keys[:s.used] {
		if key.engine == engine && key.limit == limit {
			return &s.memos[i]
		}
	}
	s.used = min(s.used+1, len(s.keys))
	key, m := &s.keys[s.used-1], &s.memos[s.used-1]
	key.engine, key.limit = engine, limit
	m.known, m.limit, m.canPush = [heat.MaxGear][heat.MaxGear + 1]uint64{}, limit, canPush
	return m
}

// specialPlay values a play with its symbols and the road's tokens, at the best of its speeds.
func (r *racer) specialPlay(v *heat.View, first *odds, plain heat.Pile, special heat.Slots) float32 {
	rules, gear := v.Figures(), plain.Size()+special.Size()
	engine := int(v.Car(v.Seat()).Engine) - v.ShiftCost(gear)
	shown, cooledFirst := v.PayableIn(gear, special)
	engine -= int(shown.Heat)
	cooling, reach := rules.Cooldown[gear]+int(shown.Cooldown), coolable(v)
	if v.HasAdrenaline() && !rules.AdrenalineEither {
		cooling++
	}
	if rules.CoolFromDiscard {
		reach += int(v.Car(v.Seat()).Engine) - engine
	}
	hand, _, discard := v.Piles()
	if shown.SuperCool > 0 {
		engine += min(int(shown.SuperCool), discard.Count(heat.Heat)+v.ShiftCost(gear)+int(shown.Heat))
	}
	relief := min(int(shown.ReduceStress), (hand - plain).Count(heat.Stress))
	flips, best := plain.Count(heat.Stress)+int(shown.Plus), float32(never)
	for choice := range shown.Speeds.Each() {
		// The memo has room for four flips, so any more count at their mean.
		p := play{gear, rules.PileSpeed(plain) + choice + 5*max(0, flips-heat.MaxGear)/2, min(flips, heat.MaxGear)}
		p.speed = min(p.speed, speeds-1-p.stress*rules.FastestFlip)
		cooled := min(cooling, reach)
		switch r.road.Sector(v.Track(), r.from+p.speed+5*p.stress/2) {
		case heat.NoCooldown:
			cooled = 0
		case heat.CooldownPlus1:
			cooled = min(cooling+1, reach)
		}
		cooled = max(cooled, cooledFirst)
		memo := r.memos.get(engine+cooled, int(shown.Limit), v.HasAdrenaline())
		best = min(best, memo.afterFlip(&r.outlook, first, p, engine+cooled)+r.keptBurden(v, plain, p, engine+cooled))
	}
	return best + spent(v, special) - float32(reliefWorth*float32(relief))
}

// spent is what it costs to have played some special cards.
func spent(v *heat.View, special heat.Slots) (cost float32) {
	for card := range special.Each() {
		if c := v.Special(card); card&heat.SponsorSlots != 0 {
			cost += sponsorWorth
		} else if c.DirectPlay > 0 || c.Limit > 0 {
			cost += upgradeWorth
		}
	}
	return cost
}

// symbolMove values a choice of speed, or a move by a symbol in step 5.
func (r *racer) symbolMove(v *heat.View, m heat.Move, s stage, allowance int) float32 {
	effects, shown := v.Effects(), heat.Symbols{}
	switch m.Verb {
	case heat.PickSpeed:
		shown = v.Symbols(effects.Revealed)
		shown.Speeds, shown.Heat, shown.Plus = 1<<m.Number, 0, 0
	case heat.Accelerate:
		shown.Speeds = 1 << min(effects.Flips, 63)
	case heat.DirectPlay:
		shown, _ = v.PayableIn(s.gear, m.Slots)
	case heat.DraftMove:
		s.at += v.DraftGap(s.at - r.shift)
		s.engine += max(0, min(allowance, coolable(v)))
		return r.react(s)
	case heat.CoolFirst, heat.SuperCool, heat.ReduceStress, heat.Scrap: // asked only beside adrenaline, which they forgo
		s.engine += max(0, min(allowance, coolable(v)))
		return r.react(s)
	default:
		return never // a salvage worth making has been made already
	}
	s.limit += int(shown.Limit)
	s.engine += min(allowance+int(shown.Cooldown), coolable(v)) - int(shown.Heat)
	if v.Figures().CoolToPay {
		s.engine = max(0, s.engine)
	}
	best := float32(never)
	for speed := range shown.Speeds.Each() {
		best = min(best, r.react(r.moved(s, int(effects.Speed)+speed+3*int(shown.Plus))))
	}
	return best + spent(v, m.Slots)
}

// mulliganCost is the rounds that a new first hand adds, for its Heat and for what the present hand is worth.
func (r *racer) mulliganCost(v *heat.View, now *entry) float32 {
	hand, deck, _ := v.Piles()
	_, special, specialDeck, _ := v.Specials()
	hand += v.Likes(special)
	all, engine := hand+deck+v.Likes(specialDeck), int(v.Car(v.Seat()).Engine)
	usual := float32(now.burdenOf(all)*float32(hand.Size())) / float32(all.Size())
	return r.roundsFrom(r.from, 1, engine-v.Figures().MulliganCost) - r.roundsFrom(r.from, 1, engine) + usual - now.burdenOf(hand)
}

// chooseWithModules makes a decision that only modules ask for, if this is one.
func (r *racer) chooseWithModules(v *heat.View) (engine.Action, bool) {
	if a, ok := routine(v, r.legal); ok {
		return orAdrenaline(v, r.legal, a, func(a engine.Action) float32 { return r.reaction(v, heat.Meaning(a)) }), true
	}
	car := v.Car(v.Seat())
	next := r.table.at(min(int(car.Distance)+r.shift, r.table.finish-1), int(car.Gear), int(car.Engine))
	fresh := freshBurden(v, next)
	// burden is what a card is to the next round, beside one drawn at random.
	burden := func(m heat.Move) float32 {
		return next.burdenOf(m.Cards+v.Likes(m.Slots)) - fresh - spent(v, m.Slots)
	}
	best, least := engine.Action(-1), float32(0)
	for _, a := range r.legal {
		var cost float32
		switch m := heat.Meaning(a); {
		case m.Verb == heat.Refresh && m.Slots == 0:
			best = max(best, a)
		case m.Verb == heat.Refresh, m.Verb == heat.Salvage && m.Cards.Count(heat.Heat)+m.Cards.Count(heat.Stress) == 0:
			cost = burden(m)
		case m.Verb == heat.Discard && (m.Slots != 0 || m.Cards.Count(heat.Heat) > 0):
			cost = -burden(m)
		case m.Verb == heat.Tune && m.Number == racerTuning, m.Verb == heat.Mulligan && m.Number == 0:
			best = max(best, a)
		case m.Verb == heat.Mulligan:
			cost = r.mulliganCost(v, next)
		}
		if cost < least {
			best, least = a, cost
		}
	}
	return best, best >= 0
}
