package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// aheadFeatures add what a [lookahead.Planner] makes of the position. Times are in sixteenths of a turn, unless they say otherwise.
type aheadFeatures struct {
	plannedFeatures

	TurnsToGo int8 `per:"32"` // whole ones
	// Doubt grows as the root of the turns to go, as the spread of a lead does.
	Doubt int8 `per:"32"`
	// Delay is what traffic and the corners yet to be checked cost the best option; CardGain, what a card saves over its price.
	Delay    int8 `per:"16"`
	CardGain int8 `per:"16"`
	MostHarm int8 `per:"16"`
	// Price is what a card in hand is worth if kept.
	Price [3]int8 `per:"16" of:"extra speed_up free"`

	// The rivals go by when they should finish, the soonest first. Lead is the time by
	// which one is sooner, and SureLead the same in sixteenths of the Doubt.
	Lead        [5]int8 `per:"32"`
	SureLead    [5]int8 `per:"16"`
	FineLead    [2]int8 `per:"32"` // in 128ths of a turn, since squares past the finish break ties
	MovesFirst  [2]int8
	RivalCards  [3]int8 `per:"3"`
	RivalTyres  [2]int8 `per:"4"` // left
	RivalBrakes [2]int8 `per:"3"`
	RivalGap    [2]int8 `per:"16"` // in rows

	figureFeatures
}

// figureFeatures are the rules that ruleFeatures leave out. They too are 0 under the published ones.
type figureFeatures struct {
	RuleExactStart int8
	RuleTyres      int8    `per:"4"`
	RuleBrakes     int8    `per:"3"`
	RuleBraking    [2]int8 `per:"2" of:"2 3"` // the wear for such a drop
	RuleTactics    int8    `per:"3"`
	RulePitTime    int8    `per:"8"`
}

func describeFigures(f *formula.Figures) figureFeatures {
	braking := func(drop int) int8 { return f.Braking[drop].Brakes + f.Braking[drop].Tyres }
	return figureFeatures{
		layout.Flag(f.ExactStart), f.Gauges.Tyres - 8, f.Gauges.Brakes - 5, [2]int8{braking(2) - 1, braking(3) - 3},
		int8(f.TacticsDealt - 5), layout.Clip(int(lookahead.MeanStop(f)/sixteenth)-11, 48),
	}
}

const sixteenth = turnTime / 16

func sixteenths(time int32, limit int) int8 { return layout.Clip(int(time/sixteenth), limit) }

func (p *position) describeAhead(f *aheadFeatures, figures figureFeatures) {
	plan, rules := p.planner, p.Figures()
	toGo := max(0, min(plan.ToGo, 127*turnTime))
	doubt := lookahead.Doubt(toGo)
	*f = aheadFeatures{plannedFeatures: f.plannedFeatures, figureFeatures: figures, TurnsToGo: int8(toGo / turnTime), Doubt: int8(doubt / (turnTime / 32))}

	plain, harm := plan.Best, int32(0)
	for i := range plan.Options {
		e := &plan.Options[i]
		if harm = max(harm, e.Harm); i == 0 || e.Plain < plain {
			plain = e.Plain
		}
	}
	f.Delay = sixteenths(plain-plan.Expected, 48)
	f.CardGain, f.MostHarm = sixteenths(plain-plan.Best, 48), sixteenths(harm, 48)
	for i, held := range p.Hand() {
		if held > 0 {
			card := &rules.TacticCards[i]
			kind := layout.Flag(card.SpeedUpTo > 0) + 2*layout.Flag(card.FreeCorner)
			f.Price[kind] = max(f.Price[kind], sixteenths(plan.Prices[i], 64))
		}
	}
	p.describeContenders(f, doubt)
}

func (p *position) describeContenders(f *aheadFeatures, doubt int32) {
	const mostLead, mostSure = 96, 48
	var sorted [len(f.Lead)]*lookahead.Rival
	rivals, gauges := p.planner.Rivals, p.Figures().Gauges
	for i := range rivals {
		at := i
		for ; at > 0 && sorted[at-1].ToGo > rivals[i].ToGo; at-- {
			sorted[at] = sorted[at-1]
		}
		sorted[at] = &rivals[i]
	}
	for i, r := range sorted {
		lead := -lookahead.Never
		if r != nil {
			lead = p.planner.ToGo - r.ToGo
		}
		f.Lead[i], f.SureLead[i] = sixteenths(lead, mostLead), layout.Clip(int(16*lead/doubt), mostSure)
		if i < len(f.FineLead) {
			f.FineLead[i] = layout.Clip(int(lead/(turnTime/128)), 32)
		}
		if r != nil && i < len(f.RivalCards) {
			f.RivalCards[i] = r.Cards
		}
		if r != nil && i < len(f.RivalGap) {
			f.MovesFirst[i], f.RivalGap[i] = layout.Flag(r.Number < p.car.Number), layout.Clip(int(r.Distance-p.car.Distance), 32)
			f.RivalTyres[i], f.RivalBrakes[i] = gauges.Tyres-r.Wear.Tyres, gauges.Brakes-r.Wear.Brakes
		}
	}
}

// bandOf counts the bands that begin at or below a time.
func bandOf(time int32, starts []int32) (band int) {
	for band < len(starts) && time >= starts[band] {
		band++
	}
	return band
}

// lookAhead puts the planner's times in place of the first two styles', and tags each option with its lane
// and any delay to rivals. It returns the second of those times for the card that frees a corner.
func (p *position) lookAhead(tags []encoding.Tags, times []turns) int32 {
	const widthByte = encoding.Tags(0xff) << (8 * widthColumn)
	for i := range times {
		e := &p.planner.Options[i]
		times[i].spending, times[i].coasting = e.Plain, e.WithCard
		if band := bandOf(e.Harm/sixteenth, harmBands[:]); band > 0 {
			tags[i] = tags[i]&^widthByte | harmTags.Of(band)
		}
		if end := p.Options()[i].Route.End; tags[i]&widthByte != 0 && end.Where == formula.OnTrack {
			off := int(2*end.Lane - p.roadAhead(int(end.Distance-p.car.Distance)+1).middle)
			tags[i] += offMiddle(max(off, -off) / 2)
		}
	}
	p.bestFreed.spending, p.bestFreed.coasting = p.planner.Freed, forbidden
	if options := p.Options(); p.mayFree {
		p.bestFreed.coasting = p.planner.Freed + p.planner.Prices[options[len(options)-1].Card]
	}
	return p.bestFreed.coasting
}
