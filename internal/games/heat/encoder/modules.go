package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// moduleFeatures is the layout of an observation with modules. Among the counts
// of cards, a special card counts as the plain one most like it.
type moduleFeatures struct {
	features

	ModulePhase [5]int8 `of:"draft swap pay pick_speed refresh"`
	// The symbols on the special cards in the hand, and on those in the deck and the discard pile.
	Held symbolTotals `per:"2" of:"cards choices plus heat limit cooldown tidy slipstream direct_play refresh"`
	Away symbolTotals `per:"3" of:"cards choices plus heat limit cooldown tidy slipstream direct_play refresh"`

	Added      int8 `per:"2"` // cards set aside for the play being chosen
	AddedSpeed int8 `per:"6"`
	// What the cards in play give or ask this turn.
	CardLimit      int8 `per:"2"`
	CardSlipstream int8 `per:"3"`
	CardScrap      int8 `per:"3"`
	CardSalvage    int8 `per:"2"`
	CardAccelerate int8 `per:"3"` // spaces

	Overheat   [3]int8
	Press      [3]int8
	Sector     sectorFlags `of:"free_boost slipstream_plus no_cooldown no_slipstream cooldown_plus"`
	NextSector sectorFlags `of:"free_boost slipstream_plus no_cooldown no_slipstream cooldown_plus"`
	Flooded    int8
	Tunnel     int8
	Event      [4]int8 `of:"first_three speed_15 passing spin_eliminates"`

	trafficFeatures
	outlookFeatures
}

type (
	symbolTotals [10]int8
	sectorFlags  [5]int8
)

var sectors = [heat.CooldownPlus1 + 1]sectorFlags{
	heat.FreeBoost: {0: 1}, heat.SlipstreamPlus1: {1: 1}, heat.SlipstreamPlus2: {1: 2},
	heat.NoCooldown: {2: 1}, heat.NoSlipstream: {3: 1}, heat.CooldownPlus1: {4: 1},
}

// A modulePosition is a position whose roads are surveyed afresh, since each race lays its own tokens.
type modulePosition struct {
	position
	laid    *heat.Road
	effects heat.Effects // of the seat's own turn, and otherwise none
	tows    tows
	hand    heat.Pile // with each special card as the plain one most like it
	midTurn bool      // the seat's cards are revealed, and its corners are not yet checked
	// slipLength is the spaces of its slipstream this round.
	slipLength int
	// plan is set only for heat-v5.
	plan *plan
}

func (e moduleView) Encode(view engine.View, legal []engine.Action, out []int8, tags []encoding.Tags) {
	var here, start road
	v, f := view.(*heat.View), layout.Over[moduleFeatures](out)
	p := e.locate(v, &f.features, &here, &start)
	e.describeModules(&p, f)
	p.tagAll(legal, tags[:len(legal)])
}

// locate returns the position of a view, with the room given for its features and its roads.
func (e *encoder) locate(v *heat.View, seen *features, here, start *road) modulePosition {
	_, rules := v.Indexes()
	p := modulePosition{
		position: position{View: v, car: v.Car(v.Seat()), rules: e.rules[rules], here: here, start: here, seen: seen},
		laid:     v.Road(), slipLength: v.SlipstreamLength(),
	}
	p.hand, _, _ = v.Piles()
	here.survey(v.Track(), p.laid, min(int(p.car.Distance), v.Length()), v.Length())
	if phase := v.Phase(); phase == heat.Reacting || phase == heat.Slipping || phase == heat.Paying || phase == heat.Choosing {
		turn := v.Turn()
		p.midTurn, p.effects, p.moved, p.speed = true, *v.Effects(), int(p.car.Distance-turn.Start), int(turn.Speed)
		if p.moved > 0 {
			start.survey(v.Track(), p.laid, int(turn.Start), v.Length())
			p.start = start
		}
		p.owed = p.toll(p.moved, p.speed, int(p.effects.Limit))
	}
	return p
}

func (e *encoder) describeModules(p *modulePosition, f *moduleFeatures) {
	circuit, _ := p.Indexes()
	phase := p.Phase()
	*f = moduleFeatures{Event: p.rules.event}
	if phase > heat.Discarding {
		if phase <= heat.Refreshing {
			f.ModulePhase[phase-heat.Drafting] = 1
		}
		phase = heat.Waiting
	}
	p.describe(p.seen, phase, p.Length()-int(p.car.Distance))
	p.describeCards(f)
	p.describeRoad(f)
	p.describeTraffic(&f.trafficFeatures)
	p.describeOutlook(&f.outlookFeatures, &e.paces[circuit])
}

// toll is the Heat that the corners within so many spaces of the turn's start charge, with a change to their limits.
func (p *modulePosition) toll(spaces, speed, added int) (owed int) {
	for _, line := range &p.start.lines {
		if int(line.after) > spaces {
			break
		}
		if over := speed - max(0, int(line.limit)+added); over > 0 {
			owed += over + int(layout.Flag(p.laid.Tokens[line.corner] == heat.Overheat))
		}
	}
	return owed
}

func (p *modulePosition) describeCards(f *moduleFeatures) {
	e := &p.effects
	f.CardLimit, f.CardSlipstream = layout.Clip(int(e.Limit), 9), int8(max(0, e.Slipstreams.Most()))
	f.CardScrap, f.CardSalvage, f.CardAccelerate = layout.Clip(int(e.Scrap), 9), layout.Clip(int(e.Salvage), 9), layout.Clip(int(e.Accelerate*e.Flips), 9)
	if p.Phase() == heat.Reacting {
		f.Room = layout.Clip(p.start.lowestLimit(p.moved)+int(e.Limit)-p.speed, 8)
	}
	owned, hand, deck, discard := p.Specials()
	if owned == 0 {
		return
	}
	_, plainDeck, plainDiscard := p.Piles()
	p.hand += p.Likes(hand)
	putBytes(&f.Hand, uint64(p.hand))
	putBytes(&f.Deck, uint64(plainDeck+p.Likes(deck)))
	putBytes(&f.Discard, uint64(plainDiscard+p.Likes(discard)))
	f.DeckSize += int8(deck.Size())
	f.Held, f.Away = p.totals(hand), p.totals(owned&^hand&^e.InPlay)
	if added := p.Added(); added != 0 {
		f.Added, f.AddedSpeed = int8(added.Size()), int8(p.Symbols(added).Speeds.Most())
	}
}

func (p *modulePosition) totals(cards heat.Slots) (totals symbolTotals) {
	const most = 12
	for card := range cards.Each() {
		c := p.Special(card)
		for i, n := range [...]int16{
			1, int16(layout.Flag(c.HasChoice())), c.Plus, c.Heat, c.Limit, c.Cooldown, c.ReduceStress + c.Salvage,
			int16(c.Slipstreams.Most()), c.DirectPlay, c.Refresh,
		} {
			totals[i] = layout.Clip(int(totals[i])+int(n), most)
		}
	}
	return totals
}

func (p *modulePosition) describeRoad(f *moduleFeatures) {
	track, space := p.Track(), int(p.car.Space)
	f.Flooded, f.Tunnel, f.Sector = layout.Flag(track.IsFlooded(space)), layout.Flag(track.InTunnel(space)), sectors[p.laid.Sector(track, space)]
	for i, line := range p.here.lines[:len(f.Press)] {
		if line.limit == never {
			break
		}
		token := p.laid.Tokens[line.corner]
		f.Overheat[i], f.Press[i] = layout.Flag(token == heat.Overheat), int8(p.laid.Press>>line.corner&1)
		if i == 0 {
			f.NextSector = sectors[token]
		}
	}
}
