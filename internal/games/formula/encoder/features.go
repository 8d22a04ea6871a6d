package encoder

import (
	"math/bits"
	"strings"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// features is the layout of an observation.
type features struct {
	Phase       [3]int8 `of:"drive card steer"`
	Speed       int8    `per:"4"`
	Lane        int8    `per:"4"`
	OffTrack    int8
	InPit       int8
	Number      int8    `per:"3"`
	TyresLeft   int8    `per:"4"`
	BrakesLeft  int8    `per:"3"`
	TyresBelow  [5]int8 `of:"1 2 3 5 7"` // of what is left
	BrakesBelow [4]int8 `of:"1 2 3 4"`

	// Tactic cards go by their effect.
	CardExtra   [3]int8 `per:"2" of:"2 3 4"`
	CardSpeedUp int8    `per:"2"`
	CardFree    int8    `per:"2"`
	Cards       int8    `per:"3"`
	CardsALap   int8    `per:"16"` // of the laps to go
	NoCards     int8
	CornerFreed int8
	Excess      int8    `per:"2"` // the greatest so far this turn
	Effect      [3]int8 `of:"special_tyres faulty_tyres brake_failure"`
	FaultHolds  int8

	ToGo         int8    `per:"32"` // in fours of rows
	FinishWithin [5]int8 `of:"8 16 32 64 128"`
	PitNear      int8    `per:"12"` // 24 less the rows to the next stop allowed

	roadFeatures

	Rivals      int8 `per:"5"`
	RivalsAhead int8 `per:"3"`
	GapToLeader int8 `per:"16"` // negative for the leader's own lead
	// The nearest cars on the road, whatever their lap. Near is 24 less the gap.
	AheadNear   [2]int8 `per:"16"`
	AheadSpeed  [2]int8 `per:"4"`
	BehindNear  int8    `per:"16"`
	BehindSpeed int8    `per:"4"`

	outlookFeatures
	ruleFeatures
}

// roadFeatures describe the next three rows with corner squares, and the road's width.
type roadFeatures struct {
	ToCorner     [3]int8 `per:"12"`
	CornerWithin [5]int8 `of:"2 4 6 9 13"`
	BestSafe     [3]int8 `per:"4"` // of that row's squares; 10 if one is no corner
	WorstSafe    [3]int8 `per:"4"`
	Width        [3]int8 `per:"2" of:"1_to_4 5_to_8 9_to_12"` // the least in those rows ahead
}

// ruleFeatures are 0 under the published rules.
type ruleFeatures struct {
	RuleGrossToPit int8
	RuleEndsByLap  int8
	RuleTopSpeed   int8 `per:"2"`
	RuleMaxRise    int8 `per:"2"`
	RuleMaxDrop    int8 `per:"2"`
	// Of the 36 throws at 1 and at 2 over, with no wear: those that spin, and those that cost wear.
	RuleSpins [2]int8 `per:"8"`
	RuleWears [2]int8 `per:"8"`
}

func describeRules(f *formula.Figures) ruleFeatures {
	r := ruleFeatures{
		layout.Flag(f.GrossToPit), layout.Flag(f.EndsByLap),
		int8(f.Speed.Top - 8), int8(f.Speed.MaxRise - 3), int8(f.Speed.MaxDrop - 5), [2]int8{-4, -4}, [2]int8{-11, -28},
	}
	for i := range r.RuleSpins {
		for throw := range 36 {
			wear, spins := f.Throw(formula.Wear{}, i+1, throw/6+1, throw%6+1)
			r.RuleSpins[i] += layout.Flag(spins)
			r.RuleWears[i] += layout.Flag(wear != formula.Wear{})
		}
	}
	return r
}

// A road is the way ahead from one row.
type road struct {
	features  roadFeatures
	width     int8
	safe      int8             // the best of its squares
	middle    int8             // twice its lane
	widthTags [2]encoding.Tags // out of and in a rival's way
}

func newRoads(t *formula.Track) []road {
	roads := make([]road, len(t.Rows))
	for i, text := range t.Rows {
		for _, c := range text {
			roads[i].width += layout.Flag(c != '#')
		}
		roads[i].safe, _ = safeSpeeds(text)
		roads[i].middle = int8(len(text) - len(strings.TrimLeft(text, "#")) + len(strings.TrimRight(text, "#")) - 1)
	}
	const sight = 48
	for i := range roads {
		f, found, width := &roads[i].features, 0, int(roads[i].width)
		roads[i].widthTags = [...]encoding.Tags{widthTags[0].Of(width), widthTags[1].Of(width)}
		f.ToCorner, f.BestSafe, f.WorstSafe = [3]int8{sight, sight, sight}, [3]int8{10, 10, 10}, [3]int8{10, 10, 10}
		f.Width = [3]int8{formula.MaxLanes, formula.MaxLanes, formula.MaxLanes}
		for ahead := 1; ahead < sight; ahead++ {
			row := t.Row(i + ahead)
			if band := (ahead - 1) / 4; band < len(f.Width) {
				f.Width[band] = min(f.Width[band], roads[row].width)
			}
			if best, worst := safeSpeeds(t.Rows[row]); worst < 10 && found < len(f.ToCorner) {
				f.ToCorner[found], f.BestSafe[found], f.WorstSafe[found] = int8(ahead), best, worst
				found++
			}
		}
		for j, rows := range [...]int8{2, 4, 6, 9, 13} {
			f.CornerWithin[j] = layout.Flag(f.ToCorner[0] <= rows)
		}
	}
	return roads
}

func safeSpeeds(row string) (best, worst int8) {
	worst = 10
	for _, c := range row {
		safe := int8(10)
		if c >= '1' && c <= '9' {
			safe = int8(c - '0')
		} else if c != '.' {
			continue
		}
		best, worst = max(best, safe), min(worst, safe)
	}
	return best, worst
}

func (p *position) describeCar(f *features) {
	car, rules := p.car, p.Figures()
	f.Speed, f.Lane, f.Number = car.Speed, car.Lane, car.Number
	f.OffTrack, f.InPit = layout.Flag(car.Where == formula.OffTrack), layout.Flag(car.Where == formula.InPit)
	tyres, brakes := rules.Gauges.Tyres-car.Wear.Tyres, rules.Gauges.Brakes-car.Wear.Brakes
	f.TyresLeft, f.BrakesLeft = tyres, brakes
	f.TyresBelow = [...]int8{layout.Flag(tyres < 1), layout.Flag(tyres < 2), layout.Flag(tyres < 3), layout.Flag(tyres < 5), layout.Flag(tyres < 7)}
	f.BrakesBelow = [...]int8{layout.Flag(brakes < 1), layout.Flag(brakes < 2), layout.Flag(brakes < 3), layout.Flag(brakes < 4)}
	if car.Effect != formula.NoEffect {
		f.Effect[car.Effect-1], f.FaultHolds = 1, layout.Flag(car.FaultHolds)
	}

	toGo := max(0, int(car.Finish-car.Distance))
	f.ToGo = layout.Clip(toGo/4, 127)
	for i := bits.Len(uint(max(toGo-1, 0)) >> 3); i < len(f.FinishWithin); i++ {
		f.FinishWithin[i] = 1
	}
	f.PitNear = int8(max(0, 24-(p.Track().PitAhead(int(car.Distance), int(car.Number), int(car.Finish))-int(car.Distance))))
	if car.Cards > 0 {
		p.describeCards(f)
		f.CardsALap = layout.Clip(int(uint32(16*int(car.Cards)*len(p.roads))/uint32(toGo+1)), 64)
	}
	if phase := p.Phase(); phase != formula.Waiting {
		turn := p.Turn()
		f.Phase[phase-1], f.NoCards, f.CornerFreed = 1, layout.Flag(turn.NoCards), layout.Flag(turn.FreeCorner)
		for _, c := range turn.Entered[:turn.Corners] {
			f.Excess = max(f.Excess, min(p.checkSpeed(turn.Length)-c.Safe, formula.GrossExcess))
		}
	}
}

func (p *position) describeCards(f *features) {
	hand, cards := p.Hand(), p.Figures().TacticCards
	f.Cards = p.car.Cards
	for i := range cards {
		switch card := &cards[i]; {
		case card.FreeCorner:
			f.CardFree += hand[i]
		case card.SpeedUpTo > 0:
			f.CardSpeedUp += hand[i]
		default:
			f.CardExtra[max(0, min(card.ExtraSquares-2, 2))] += hand[i]
		}
	}
}

// checkSpeed is the speed at which the turn's corners are checked, if a move yet to be made is at speed.
func (p *position) checkSpeed(speed int8) int8 {
	if made := p.Turn().CheckSpeed; made > 0 || p.Phase() == formula.Following {
		return made
	}
	return speed
}

// describeRivals uses only where the cars are and how fast they go, so that a
// policy can race people, whose cards and gauges it does not know. time is the car's own to go.
func (p *position) describeRivals(f *features, time int) {
	const near, far, eighth = 24, 60, turnTime / 8
	var (
		ahead, behind uint64   // a bit for each gap at which a car is on the road
		speeds        [64]int8 // by that gap, wrapping round behind
	)
	me, lead, rows, cars := p.car, -far, len(p.roads), p.Cars()
	leads := layout.NoLeads()
	for i := 1; i < cars; i++ {
		seat := p.Seat() + i - cars
		rival := p.Car(seat + cars&(seat>>63))
		gap := int(rival.Distance - me.Distance)
		lead = max(lead, gap)
		f.RivalsAhead += layout.Flag(gap > 0)
		// A lower number has already had this round's turn.
		sooner := time - turnTime*(int(rival.Miss)+int(layout.Flag(rival.Number < me.Number)))
		if rival.Where == formula.Gone {
			if rival.Distance >= rival.Finish {
				leads = leads.With(sooner / eighth)
			}
			continue
		}
		here, laps := p.pace.find(rival)
		if rival.Distance < rival.Finish {
			sooner -= int(p.pace.turnsOf(here).spending + laps*p.pace.lap.spending)
		}
		leads = leads.With(sooner / eighth)
		if gap > rows/2 || gap < -rows/2 {
			gap = p.Track().Row(gap+rows/2) - rows/2
		}
		if uint(gap+near-1) < 2*near-1 {
			ahead, behind, speeds[gap&63] = ahead|1<<uint(gap), behind|1<<uint(-gap), rival.Speed
			p.foresee(rival, gap, here)
		}
	}
	f.Leads = leads
	p.traffic.settle()
	f.Rivals, f.GapToLeader = int8(cars-1), layout.Clip(lead, far)
	ahead &^= 1
	for i := range f.AheadNear {
		gap := bits.TrailingZeros64(ahead | 1<<near)
		f.AheadNear[i], f.AheadSpeed[i], ahead = int8(near-gap), speeds[gap&63], ahead&(ahead-1)
	}
	gap := bits.TrailingZeros64(behind | 1<<near)
	f.BehindNear, f.BehindSpeed = int8(near-gap), speeds[-gap&63]
}
