package encoder

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// certainSpin is the top band of the chance of a spin. Band 0 is none, and the
// four between are quarters.
const certainSpin = 5

func spinBand(spins, outcomes int) uint8 {
	switch spins {
	case 0:
		return 0
	case outcomes:
		return certainSpin
	}
	return uint8(1 + (4*spins-1)/outcomes)
}

// A play is what the rules make of one set of cards.
type play struct {
	tags                 encoding.Tags
	sum, mean            uint8 // speed without its Stress cards, and with them at their mean
	stress, unsure, gear uint8
}

// ruleTables holds what depends on the ruleset alone.
type ruleTables struct {
	*heat.Figures
	features ruleFeatures
	house    houseFeatures
	event    [4]int8
	forPlans *planRules
	plays    []play // by action, for those that play cards
	// spinBands[stress][room] is the band for flips from a full deck that may add at most room, an int8.
	spinBands [8][256]uint8
	means     [heat.MaxGear + 1]int // of so many flips
	weights   heat.Pile             // each kind's speed, in reverse, so that a product sums a pile's
}

func newRuleTables(f *heat.Figures) *ruleTables {
	t := &ruleTables{Figures: f, features: describeRules(f), house: describeHouse(f)}
	if i := slices.Index(heat.SeasonEvents()[:len(t.event)], f.Championship.Event); i >= 0 {
		t.event[i] = 1
	}
	for c, speed := range f.Speeds {
		t.weights += (heat.Heat - heat.Card(c)).Pile(speed)
	}
	means := &t.means
	totals := []int{0} // of every sequence of so many flips
	for stress := range means {
		for i := range t.spinBands[stress] {
			spins := 0
			for _, total := range totals {
				if total > int(int8(i)) {
					spins++
				}
			}
			t.spinBands[stress][i] = spinBand(spins, len(totals))
		}
		var next []int
		for _, total := range totals {
			means[stress] += total
			for c, speed := range f.Speeds {
				if f.SpeedCards.Count(heat.Card(c)) > 0 {
					next = append(next, total+speed)
				}
			}
		}
		means[stress], totals = (2*means[stress]+len(totals))/(2*len(totals)), next
	}
	for a := engine.Action(0); heat.Meaning(a).Verb == heat.Play; a++ {
		m := heat.Meaning(a)
		stress, sum := m.Cards.Count(heat.Stress), f.PlaySpeed(a)
		mean := min(sum+means[stress], speeds-1)
		t.plays = append(t.plays, play{fixedTags[a], uint8(sum), uint8(mean), uint8(stress), uint8(min(stress, 1)), uint8(m.Gear)})
	}
	return t
}

// middleFlip is 2.5 in sixteenths.
const middleFlip = 40

// meanFlip is the mean speed of some Speed cards in sixteenths, less middleFlip.
func (t *ruleTables) meanFlip(cards heat.Pile) int8 {
	total := uint32(cards * t.weights >> 56)
	return int8(min(16*total/uint32(max(cards.Size(), 1)), 160) - middleFlip)
}

// outcomes has the tags of the risk and engine columns, by the band of a spin's
// chance and the Heat owed, and by the Heat in the engine less that owed.
var outcomes = func() (t struct {
	risk   [8][speeds]encoding.Tags
	engine [256]encoding.Tags
}) {
	for band := range t.risk {
		for owed := range t.risk[band] {
			if t.risk[band][owed] = owedTags.Of(owed); band > 0 {
				t.risk[band][owed] = spinTags.Of(band)
			}
		}
	}
	for left := range t.engine {
		t.engine[left] = engineTags.Of(int(int8(left)))
	}
	return t
}()

// coolable is the Heat within reach of cooling, were nothing paid before.
func (p *position) coolable() int {
	hand, _, discard := p.Piles()
	if p.rules.CoolFromDiscard {
		hand = discard
	}
	return hand.Count(heat.Heat)
}

// tagPlays describes each set of cards as if the car then cooled all it could and did no more.
func (p *position) tagPlays(legal []engine.Action, tags []encoding.Tags) {
	var engines, fastest [8]uint8 // by gear
	road, rules, plays := p.here, p.rules, p.rules.plays
	tags = tags[:len(legal)]
	coolable, extra := p.coolable(), 0
	if p.HasAdrenaline() {
		extra = 1
	}
	for gear := 1; gear <= heat.MaxGear; gear++ {
		engine := max(0, int(p.car.Engine)-p.ShiftCost(gear)) + min(rules.Cooldown[gear]+extra, coolable)
		engines[gear], fastest[gear] = uint8(engine), road.fastest[min(engine, speeds-1)]
	}
	for i, a := range legal {
		if uint(a) >= uint(len(plays)) {
			tags[i] = fixedTags[a]
			continue
		}
		s := &plays[a]
		to, gear := &road.moves[s.mean%speeds], s.gear%8
		band := rules.spinBands[s.stress%8][fastest[gear]-s.sum]
		tags[i] = s.tags | to.tags(gear, s.unsure) | outcomes.risk[band%8][to.owed%speeds] | outcomes.engine[engines[gear]-to.owed]
	}
}

// tagReactions describes steps 5 and 6. A boost or adrenaline is described as
// if the car then cooled all it could and did no more.
func (p *position) tagReactions(legal []engine.Action, tags []encoding.Tags) {
	engine, cooling := int(p.car.Engine), 0
	if p.Phase() == heat.Reacting {
		cooling = min(p.CoolingLeft(), p.coolable())
	}
	here, slip := p.start.placeTags(p.moved, p.car.Gear, 0), p.slipstream(0)
	for i, a := range legal {
		tag := fixedTags[a]
		switch m := heat.Meaning(a); m.Verb {
		case heat.Settle:
			tag |= here | costTags(p.owed, engine+int(m.Cool)) | slipTags[min(slip, 2)] | wasteTags[min(cooling-int(m.Cool), 2)]
		case heat.Boost:
			tag |= p.boostOutcome(engine + cooling - p.rules.BoostCost)
		case heat.Adrenaline:
			if full := p.seen.RivalsAt[rivalsBehind+1] == 2; full {
				tag |= p.outcome(0, p.speed+1, engine+cooling) | heldBackTag
			} else {
				tag |= p.outcome(1, p.speed+1, engine+cooling) | slipTags[min(p.slipstream(1), 2)]
			}
		case heat.Slipstream:
			tag |= p.outcome(slip, p.speed, engine)
		default:
			tag |= here | costTags(p.owed, engine)
		}
		tags[i] = tag
	}
}

// slipstream is the spaces that one would gain from 0 or 1 further on.
func (p *position) slipstream(further int) int {
	if near := p.seen.RivalsAt[rivalsBehind+further:]; near[0]|near[1] == 0 {
		return 0
	}
	from := int(p.car.Distance) + further
	return p.SlipstreamTo(from) - from
}

// costTags says what owing some Heat for certain does to an engine.
func costTags(owed, engine int) encoding.Tags {
	owed, band := min(owed, speeds-1), 0
	if owed > engine {
		band = certainSpin
	}
	return outcomes.risk[band][owed] | outcomes.engine[uint8(engine-owed)]
}

// outcome tags a turn that ends so many spaces further on, at a speed, with Heat in the engine.
func (p *position) outcome(further, speed, engine int) encoding.Tags {
	return p.start.placeTags(p.moved+further, p.car.Gear, 0) | costTags(p.start.owed(p.moved+further, speed), engine)
}

func (p *position) boostOutcome(engine int) encoding.Tags {
	owed, band := 0, uint8(0)
	mean := (int(p.seen.FlipSpeed) + middleFlip + 8) / 16
	if p.moved+p.rules.FastestFlip >= int(p.start.lines[0].after) {
		// Once a card is slow enough, so are all below it.
		cards, spins := p.Flippable(), 0
		for c := int(heat.Stress) - 1; c >= 0; c-- {
			n, flip := cards.Count(heat.Card(c)), p.rules.Speeds[c]
			if n > 0 && p.start.owed(p.moved+flip, p.speed+flip) <= engine {
				break
			}
			spins += n
		}
		owed, band = min(p.start.owed(p.moved+mean, p.speed+mean), speeds-1), spinBand(spins, cards.Size())
	}
	return p.start.placeTags(p.moved+mean, p.car.Gear, 1) | outcomes.risk[band][owed] | outcomes.engine[uint8(engine-owed)]
}

// tagDiscards describes each discard by the cards that it keeps, since those decide the next round.
func (p *position) tagDiscards(legal []engine.Action, tags []encoding.Tags) {
	hand, _, _ := p.Piles()
	for i, a := range legal {
		kept := hand - heat.Meaning(a).Cards
		kept |= kept >> 4 // each pair's two counts share a byte
		tags[i] = fixedTags[a] | keptTags[0][uint8(kept)] | keptTags[1][uint8(kept>>16)] | keptTags[2][uint8(kept>>32)]
	}
}
