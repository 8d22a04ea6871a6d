package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// fieldFeatures is the layout of heat-v6.
type fieldFeatures struct {
	fullFeatures
	farFeatures
	formFeatures
}

// formFeatures say how well the cars have driven so far. A slow field pays for other risks than a pack of equals does.
type formFeatures struct {
	Round int8 `per:"12"`
	// The sixteenths of a round that the car has lost to the plan since the start, and that its rivals have on average.
	OwnLoss, FieldLoss int8 `per:"12"`
	// FieldLossRate is the rivals' loss for each round, in 256ths of one.
	FieldLossRate int8 `per:"16"`
}

// form takes the time that the car needs after this round.
func (p *pacer) form(leads *[mostRivals]int8, own int32) formFeatures {
	const mostLoss, mostRate, doubt = 48, 64, 3 // the doubt, in rounds, keeps early luck from passing for form
	if p.Round() == 0 {
		return formFeatures{}
	}
	toGo, skipped := p.plan.fold(p.Length() + 2) // from the middle of the grid
	lost := p.Round()*roundTime + int(own-skipped-p.plan.time(toGo, 1, max(0, p.plan.track.Heat+p.plan.extraHeat)))
	led, rivals := 0, 0
	for _, lead := range leads {
		if lead > -farthestLead && lead < farthestLead {
			led, rivals = led+int(lead)*sixteenth, rivals+1
		}
	}
	field := lost - led/max(1, rivals)
	return formFeatures{
		Round: layout.Clip(p.Round(), 40), OwnLoss: layout.Clip(lost/sixteenth, mostLoss),
		FieldLoss: layout.Clip(field/sixteenth, mostLoss), FieldLossRate: layout.Clip(field/(p.Round()+doubt), mostRate),
	}
}

// byQueue splits heat-v5's tags by the cars that will be close ahead next round, and so take the best spaces first.
var byQueue = layout.Refinement{
	Column: riskColumn, Levels: []string{"", "half a car ahead", "1 car ahead", "1.5 cars ahead", "2 cars ahead", "3 cars ahead", "4 cars ahead"},
}

const queueSpaces = 10

// tagQueues follows the tags of heat-v5.
func (p *pacer) tagQueues(legal []engine.Action, prospects []prospect, tags []encoding.Tags) {
	if !p.inPack() {
		for i := range legal {
			tags[i] = byQueue.Refine(tags[i], 0)
		}
		return
	}
	var (
		known  uint64 // a bit for each slot
		queues [packSpaces]int32
	)
	queue := func(spaces int) int32 {
		slot := slotOf(spaces)
		if known>>slot&1 == 0 {
			known, queues[slot] = known|1<<slot, p.pack.before.cars(slot)
			for ahead := slot + 1; ahead <= min(slot+queueSpaces, packSpaces-1); ahead++ {
				queues[slot] += p.pack.after.cars(ahead)
			}
		}
		return queues[slot]
	}
	for i, a := range legal {
		spaces, maySlip := p.aim(heat.Meaning(a), &prospects[i])
		cars := queue(spaces)
		if towed := p.pack.before.tows(slotOf(spaces)).size(); maySlip && towed > 0 {
			cars += (queue(spaces+p.slipLength) - cars) * towed / deals
		}
		halves := int(4*cars+deals) / (2 * deals)
		tags[i] = byQueue.Refine(tags[i], min(halves, (halves+4)/2))
	}
}

// aim is the spaces from the turn's start that an action is likely to cover, before any slipstream that it leaves open.
func (p *pacer) aim(m heat.Move, o *prospect) (spaces int, maySlip bool) {
	switch m.Verb {
	case heat.Play, heat.Add:
		return o.spaces, true
	case heat.Boost:
		return p.moved + p.flip.mean, true
	case heat.Adrenaline:
		return p.moved + 1, true
	case heat.Slipstream:
		return p.further(stage{spaces: p.moved}, p.slipLength+int(m.Number), 0).spaces, false
	default:
		return p.moved, m.Verb != heat.StayOut
	}
}
