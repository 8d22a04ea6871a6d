package encoder

import (
	"math/bits"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// trafficFeatures say more of the rivals, though still nothing of their cards or engines.
type trafficFeatures struct {
	RivalsFar   [14]int8 `of:"6 7 8 9 10 11 12 13 14 15 16 17 18 19"`
	RivalGap    [5]int8  `per:"12"` // the foremost first; far behind for no car
	Legends     int8     `per:"4"`
	LegendBonus int8     `per:"3"` // the greatest
	LeaderDone  int8     // a rival has finished
	// The road of the foremost rival, which says whether its lead is about to shrink.
	LeaderToCorner int8 `per:"12"`
	LeaderLimit    int8 `per:"4"`
	CornersBehind  int8 `per:"2"` // corner lines between the car and that rival; negative if the car is ahead
	Outside        int8
}

const (
	firstFar    = 6
	farthestGap = 36
	towBands    = 4
)

// tows has, for each number of spaces that the car may move now, the chance that no slipstream follows.
type tows struct {
	any    bool
	missed [40]float32
}

// band grades the chance of a slipstream after a move, which some flips may make longer or shorter.
func (t *tows) band(spaces, flips int) int {
	if !t.any || spaces+1 >= len(t.missed) {
		return 0
	}
	chance := 1 - t.missed[spaces]
	if flips > 0 && spaces >= 2 {
		chance = 1 - (t.missed[spaces-2]+t.missed[spaces-1]+t.missed[spaces]+t.missed[spaces+1])/4
	}
	return int(layout.Flag(chance > 0.06) + layout.Flag(chance > 0.33) + layout.Flag(chance > 0.66))
}

var certain = func() (chances [len(tows{}.missed)]float32) {
	for i := range chances {
		chances[i] = 1
	}
	return chances
}()

// add counts a rival that will stand at one of some offsets, all equally likely.
func (t *tows) add(offsets []int, shift int) {
	if !t.any {
		t.any, t.missed = true, certain
	}
	const size = len(t.missed)
	var at [size + 1]int8
	var near uint64 // a bit for each space from which it may give a slipstream
	for _, offset := range offsets {
		if spaces := offset + shift; uint(spaces) <= uint(size) {
			at[spaces]++
			near |= 3 << spaces >> 1
		}
	}
	for all := float32(len(offsets)); near&(1<<size-1) != 0; near &= near - 1 {
		spaces := bits.TrailingZeros64(near)
		t.missed[spaces] *= 1 - float32(at[spaces]+at[spaces+1])/all
	}
}

func (p *modulePosition) describeTraffic(f *trafficFeatures) {
	var room [32]int
	var gapRoom [engine.MaxCars]int8
	track, gaps, leader, phase := p.Track(), gapRoom[:0], p.car, p.Phase()
	for seat := range p.Cars() {
		rival := p.Car(seat)
		if seat == p.Seat() {
			continue
		}
		gap := int(rival.Distance - p.car.Distance)
		if gaps = append(gaps, layout.Clip(-gap, farthestGap)); leader == p.car || rival.Distance > leader.Distance {
			leader = rival
		}
		f.Legends, f.LegendBonus = f.Legends+layout.Flag(rival.Legend), max(f.LegendBonus, int8(p.LegendBonus(seat)))
		if !rival.Racing {
			continue
		}
		offset := track.Space(gap)
		if far := offset - firstFar; far >= 0 && far < len(f.RivalsFar) {
			f.RivalsFar[far]++
		}
		movesFirst := phase == heat.Playing && (gap > 0 || gap == 0 && rival.Lane < p.car.Lane)
		switch {
		case offset >= len(p.tows.missed) || phase == heat.Discarding:
		case p.plan != nil && phase == heat.Playing: // The pack knows better.
		case !movesFirst:
			p.tows.add(append(room[:0], 0), offset)
		case rival.Legend:
			p.tows.add(p.LegendMoves(room[:0], seat), offset)
		}
	}
	for len(gaps) < len(f.RivalGap) {
		gaps = append(gaps, farthestGap)
	}
	slices.Sort(gaps)
	for i := range f.RivalGap {
		f.RivalGap[i] = -gaps[i]
	}
	f.Outside = p.car.Lane
	if leader != p.car {
		p.describeLeader(f, int(leader.Distance))
		f.LeaderDone = layout.Flag(!leader.Racing && int(leader.Distance) >= p.Length())
	}
}

func (p *modulePosition) describeLeader(f *trafficFeatures, at int) {
	const mostCorners = 4
	track, own := p.Track(), int(p.car.Distance)
	next := track.NextLine(at)
	if f.LeaderToCorner, f.LeaderLimit = farthestGap, 12; next.At <= p.Length() {
		f.LeaderToCorner, f.LeaderLimit = layout.Clip(next.At-at, farthestGap), layout.Clip(p.laid.Limit(next), 12)
	}
	for line := track.NextLine(min(at, own)); line.At <= min(max(at, own), p.Length()) && f.CornersBehind < mostCorners; line = track.NextLine(line.At) {
		f.CornersBehind++
	}
	if own > at {
		f.CornersBehind = -f.CornersBehind
	}
}
