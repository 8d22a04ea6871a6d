package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A rehearsal plays an action on a copy of the race, by the rules' own code. It turns
// no card: it counts the flips, and then weighs each sum that they can come to.
type rehearsal struct {
	race
	view *View // of the real race
	verb Verb
	// from and speed are the car's distance and the turn's speed before the action.
	from, speed int
	// cards are the special cards whose costs the action settles, and flips those that are due besides theirs.
	cards Slots
	flips int
}

// rehearse reports false for an action that has no bearing on the move or its corners.
func (v *View) rehearse(a engine.Action) (*rehearsal, bool) {
	r, m := v.r, &moves[a]
	if !slices.Contains([]Verb{Play, Settle, Boost, Adrenaline, StayOut, Slipstream, PayFor, PickSpeed, CoolFirst, Accelerate, DirectPlay, SuperCool, DraftMove}, m.Verb) {
		return nil, false
	}
	rules := *r.rules
	rules.SpeedCards = 0 // so that a flip draws nothing
	t := &rehearsal{race: race{state: new(*r.state), track: r.track, rules: &rules, modular: r.modular}, view: v, verb: m.Verb, from: int(v.own.Distance), speed: int(r.Turn.Speed)}
	switch s := t.own(); m.Verb {
	case Play:
		t.Turn, t.Effects, t.speed = Turn{Start: s.Distance}, Effects{Slipstreams: 1}, 0
		s.Choice, t.cards, t.flips = a, m.Slots|v.Added(), m.Cards.Count(Stress)
		t.reveal(s)
	case Settle:
		t.cool(s, m.Cool)
	case Slipstream:
		t.from = v.Landing(t.from + v.SlipstreamLength() + int(m.Number))
	case StayOut:
	case DraftMove:
		t.from = v.Landing(t.from + v.DraftGap(t.from))
	case Boost:
		t.flips = 1
		t.apply(a)
	case DirectPlay:
		t.cards = m.Slots
		t.apply(a)
	case PayFor:
		t.cards, t.flips = r.Effects.Revealed, int(r.Effects.FlipsDue)
		t.apply(a)
	default:
		t.apply(a)
	}
	return t, true
}

func (t *rehearsal) own() *seat { return &t.Seats[t.OnTurn] }

func (t *rehearsal) branch() *rehearsal {
	other := *t
	other.state = new(*t.state)
	return &other
}

// risks are in the order from the best to the worst.
var risks = []engine.Risk{"", engine.Possible, engine.Certain}

// safer is the risk when the driver chooses between two, and eitherRisk when luck does.
func safer(a, b engine.Risk) engine.Risk {
	return risks[min(slices.Index(risks, a), slices.Index(risks, b))]
}

func eitherRisk(a, b engine.Risk) engine.Risk {
	if a != b {
		return engine.Possible
	}
	return a
}

// payAndPick goes through the driver's choices of cards to pay for, the flips, and then its choices of speed.
func (t *rehearsal) payAndPick(p *Preview) (risk engine.Risk) {
	if t.Phase == Paying {
		risk = engine.Certain
		for card := range t.affordable(t.own()).Each() {
			other := t.branch()
			other.payFor(other.own(), card)
			risk = safer(risk, other.payAndPick(p))
		}
		return risk
	}
	picks := []*rehearsal{t}
	if t.Phase == Choosing {
		shown, unpaid := t.symbols(t.kit(), t.Effects.Revealed), (t.cards &^ t.Effects.Revealed).Size()
		t.flips, p.Unpaid, picks = t.flips+int(shown.Plus)+unpaid, max(p.Unpaid, unpaid), nil
		for speed := range shown.Speeds.Each() {
			other := t.branch()
			other.driveSpecials(other.own(), speed)
			picks = append(picks, other)
		}
	}
	sums := t.view.flipSums(t.flips)
	for flipped := range sums {
		best := engine.Certain
		for _, pick := range picks {
			best = safer(best, pick.land(p, sums[flipped]))
		}
		if flipped == 0 {
			risk = best
		}
		risk = eitherRisk(risk, best)
	}
	return risk
}

// flipSums lists what so many flips can add up to (H10).
func (v *View) flipSums(flips int) []int {
	sums := []int{0}
	for _, pile := range []Pile{v.own.Deck, v.own.Discard} {
		pile &= v.r.rules.SpeedCards
		drawn := min(flips, pile.Size())
		byCount := make([][]int, drawn+1)
		byCount[0] = sums
		for i := range pile.Size() {
			for n := drawn; n > 0; n-- {
				for _, sum := range byCount[n-1] {
					if sum += v.r.rules.Speeds[pile.nth(i)]; !slices.Contains(byCount[n], sum) {
						byCount[n] = append(byCount[n], sum)
					}
				}
			}
		}
		sums, flips = byCount[drawn], flips-drawn
	}
	return sums
}

// land moves the car with some flipped speed added, and enters the result in the preview.
func (t *rehearsal) land(p *Preview, flipped int) engine.Risk {
	v, s := t.view, t.own()
	speed := int(t.Turn.Speed) + flipped
	to := t.from + speed - t.speed
	if t.verb != Play && to > t.from {
		to = v.Landing(to)
	}
	cooled := int(t.Turn.Cooled)
	if t.verb != Play {
		cooled -= int(v.r.Turn.Cooled)
	}
	if t.verb == SuperCool {
		cooled = int(s.Engine - v.own.Engine)
	}
	p.Cool = max(p.Cool, cooled)
	paid := int(v.own.Engine) + cooled - int(s.Engine)

	risk, tolls := t.weigh(to, speed)
	least, most := t.cooling(to)
	for _, toll := range tolls {
		gravel := 0
		if left := int(s.Engine) + least - toll; left > 0 {
			gravel = min(t.gravelAt(to), left)
		}
		if p.include(speed, to, paid+toll+gravel); toll <= int(s.Engine)+most {
			p.MustCool = max(p.MustCool, toll-int(s.Engine))
		}
	}
	for back := 1; t.verb == Play && back <= t.fullSpaces(to) && to-back > t.from; back++ {
		if other, _ := t.weigh(to-back, speed); risk == engine.Certain {
			p.UnlessHeld = p.UnlessHeld || other != engine.Certain
		} else {
			risk = eitherRisk(risk, safer(other, engine.Possible))
		}
	}
	if t.verb == Play && risk == engine.Certain && to-t.fullSpaces(to) <= t.from {
		p.UnlessHeld = true
	}
	return risk
}

// fullSpaces is the most spaces on the way to a distance that rivals can have filled by the time that the car moves.
func (t *rehearsal) fullSpaces(to int) int {
	cars, movesFirst := 0, true
	for _, i := range t.Order[:t.Runners] {
		ahead := t.track.Space(int(t.Seats[i].Space) - t.from)
		if i == t.OnTurn {
			movesFirst = false
		} else if movesFirst || ahead > 0 && ahead <= to-t.from {
			cars++
		}
	}
	return cars / 2
}

// weigh returns the risk of a turn that has reached a distance, and the least and the most that its corners charge.
func (t *rehearsal) weigh(to, speed int) (risk engine.Risk, tolls [2]int) {
	toll := func(to, limit int) int {
		return t.Road.Toll(t.track, int(t.Turn.Start), min(to, int(t.Finish)), speed, int(t.Effects.Limit)+limit)
	}
	near, far := t.forcedSlipstream(to)
	tolls = [2]int{toll(near, 0), toll(far, 0)}
	least, most := t.cooling(to)
	switch left := int(t.own().Engine); {
	case tolls[1] <= left+least:
		return "", tolls
	case t.reacts() && toll(to, t.directHelp().limit) <= left+most, tolls[0] <= left+most:
		return engine.Possible, tolls
	}
	return engine.Certain, tolls
}

// reacts reports whether step 5 goes on after the action.
func (t *rehearsal) reacts() bool {
	return t.verb != Settle && t.verb != Slipstream && t.verb != StayOut
}

// forcedSlipstream is the nearest and the farthest that the car ends, under rules that make it slipstream (H15).
func (t *rehearsal) forcedSlipstream(to int) (near, far int) {
	length, allowed := t.slipLength(t.own())
	switch {
	case !t.rules.MustSlipstream || !allowed || t.Runners == 1 || t.verb == Slipstream || t.verb == StayOut:
		return to, to
	case t.verb == Play:
		return to, to + length
	}
	to = t.view.SlipstreamTo(to)
	return to, to
}

// A help is the most that cards can do against a spin.
type help struct{ cooldown, superCool, limit int }

// directHelp counts the cards in hand that can still be played in this turn (H32).
func (t *rehearsal) directHelp() (h help) {
	for card := range t.kit().Hand.Each() {
		if c := t.special(t.kit(), card); c.DirectPlay > 0 {
			h = help{h.cooldown + int(c.Cooldown), h.superCool + int(c.SuperCool), h.limit + max(0, int(c.Limit))}
		}
	}
	return h
}

// cooling bounds the Heat that the rest of step 5 can return to the engine, once the car is at a distance (H13, X10).
func (t *rehearsal) cooling(to int) (least, most int) {
	if !t.reacts() {
		return 0, 0
	}
	s, direct := t.own(), t.directHelp()
	allowanceAt := func(distance int) int {
		there := *s
		there.Distance = int32(distance)
		return max(0, t.allowance(&there))
	}
	allowance, best := allowanceAt(to), allowanceAt(to)
	if next := t.track.NextLine(to).At; t.modular && next <= to+1+t.farthestReaction(t.kit().Hand) {
		best = max(best, allowanceAt(next)) // a further move can reach a sector that cools more
	}
	// Flips may shuffle the discards away, or add the deck's Heat to them.
	sure, hoped := s.Discard.Count(Heat), s.Discard.Count(Heat)+s.Deck.Count(Heat)
	if t.flips > (s.Deck & t.view.r.rules.SpeedCards).Size() {
		sure = 0
	}
	super := int(t.symbols(t.kit(), t.Effects.SuperCools).SuperCool)
	if t.rules.CoolFromDiscard {
		return min(allowance+super, sure), min(best+super+direct.cooldown+direct.superCool, hoped)
	}
	inHand := s.Hand.Count(Heat)
	return min(allowance, inHand) + min(super, sure), min(best+direct.cooldown, inHand) + min(super+direct.superCool, hoped)
}

// gravelAt is what ending a turn at a distance costs. Until rivals have moved, the car is taken to get the race line.
func (t *rehearsal) gravelAt(to int) int {
	if t.verb != Play || to == t.from {
		return t.view.GravelCost(to)
	}
	return t.rules.GravelCost * int(bit(t.track.OnGravel(t.track.Space(to), 0)))
}
