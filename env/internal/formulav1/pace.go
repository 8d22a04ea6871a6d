package formulav1

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A paceMap sums up a board's geometry: the turns that a lone car needs from
// each square at each speed. It knows nothing of gauges, cards, pits or rivals.
// It has one figure for each style of driving, and leaves it to the policy to
// weigh them by the wear that the car has left.
type paceMap struct {
	track *formula.Track
	rules *formula.Figures
	// finish is that of the race that the map covers; cells begin at first.
	first, finish int
	cells         []cell // by distance, place and speed
	// throws is what a corner square costs each style at 0, 1 and 2 over.
	throws [formula.GrossExcess][styles]struct{ spins, price int32 }
	// braking is what each drop in speed costs each style.
	braking [formula.MaxSpeed + 1]turns
}

const (
	// turnTime is the time of one turn. Whole numbers give the same tags on every CPU.
	turnTime  = 256
	forbidden = 1000 * turnTime
	// mapLaps are mapped; further from the finish, each lap is like the first of them.
	mapLaps = 3
	places  = formula.MaxLanes + 2 // the lanes, off the track, and in the pit
)

// The styles: one that spends wear at a price, one that spends only tyres, and one that has none to spend.
const (
	spending = iota
	coasting
	worn
	styles
)

var prices = [styles]struct{ brakes, tyres int32 }{
	spending: {turnTime * 3 / 16, turnTime * 3 / 16},
	coasting: {0, turnTime * 3 / 16},
}

type turns [styles]int32

type cell struct {
	turns turns
	// The spending style's move from here: its rows, and its speed.
	rows, speed uint8
}

func (m *paceMap) at(p formula.Position, speed int8) *cell {
	place := int(p.Lane)
	if p.Where != formula.OnTrack {
		place = formula.MaxLanes + int(p.Where-formula.OffTrack)
	}
	row := max(0, min(int(p.Distance), m.finish)-m.first)
	return &m.cells[(row*places+place)*(m.rules.Speed.Top+1)+int(speed)]
}

// shift is what to add to a car's distances to find them on the map.
func (m *paceMap) shift(car *formula.Car) int32 {
	shift := int32(m.finish) - car.Finish
	if behind := -(car.Distance + shift); behind > 0 {
		rows := int32(len(m.track.Rows))
		shift += (behind + rows - 1) / rows * rows
	}
	return shift
}

func newPaceMap(t *formula.Track, f *formula.Figures) *paceMap {
	m := &paceMap{track: t, rules: f, first: -len(t.Rows) / 2, finish: t.Line(mapLaps)}
	m.cells = make([]cell, (m.finish-m.first+1)*places*(f.Speed.Top+1))
	m.priceWear()
	// A spin can send a car back, to a cell that a sweep from the finish has yet to fill.
	for range 8 {
		before := slices.Clone(m.cells)
		for distance := m.finish - 1; distance >= m.first; distance-- {
			for lane := range int8(formula.MaxLanes) {
				if t.Ends(distance)>>lane&1 != 0 {
					m.fill(formula.Position{Distance: int32(distance), Lane: lane})
				}
			}
			m.fill(formula.Position{Distance: int32(distance), Where: formula.OffTrack})
			m.fill(formula.Position{Distance: int32(distance), Where: formula.InPit})
		}
		if slices.Equal(before, m.cells) {
			break
		}
	}
	return m
}

func (m *paceMap) priceWear() {
	for drop := range m.braking {
		wear, fits := m.rules.Brake(formula.Wear{}, drop, 0)
		m.braking[drop] = turns{forbidden, forbidden, forbidden}
		if fits {
			m.braking[drop][spending] = prices[spending].brakes*int32(wear.Brakes) + prices[spending].tyres*int32(wear.Tyres)
		}
		if fits && wear == (formula.Wear{}) {
			m.braking[drop] = turns{}
		}
	}
	for excess := 1; excess < formula.GrossExcess; excess++ {
		m.throws[excess][worn].spins = 36
		for style := range worn {
			// The coasting style's tyres are half gone, which on some lines of the chart means a spin.
			before := formula.Wear{Tyres: int8(style) * m.rules.Gauges.Tyres / 2}
			for throw := range 36 {
				wear, spins := m.rules.Throw(before, excess, throw/6+1, throw%6+1)
				if spins {
					m.throws[excess][style].spins++
				}
				m.throws[excess][style].price += prices[style].brakes*int32(wear.Brakes) + prices[style].tyres*int32(wear.Tyres-before.Tyres)
			}
		}
	}
}

// fill works out the cells of one position from those further on.
func (m *paceMap) fill(from formula.Position) {
	var (
		survey  formula.Survey
		routes  [64]formula.Route
		corners [formula.MaxSpeed]formula.Corner
		best    [formula.MaxSpeed + 1]cell // by the speed of the move
	)
	limits := m.rules.Speed
	survey.Clear(m.track, from, limits.Top, m.finish)
	for speed := 1; speed <= limits.Top; speed++ {
		b := &best[speed]
		b.turns = turns{forbidden, forbidden, forbidden}
		for _, route := range survey.Routes(routes[:0], speed) {
			after := m.through(survey.Corners(corners[:0], route), -1, int8(speed), 0, m.at(route.End, int8(speed)).turns)
			if after[spending] < b.turns[spending] {
				b.rows, b.speed = uint8(route.End.Distance-from.Distance), uint8(speed)
			}
			for style, t := range after {
				b.turns[style] = min(b.turns[style], t)
			}
		}
	}
	for last := range limits.Top + 1 {
		c := cell{turns: turns{forbidden, forbidden, forbidden}}
		for speed := 1; speed <= min(last+limits.MaxRise, limits.Top); speed++ {
			for style, t := range best[speed].turns {
				if t += turnTime + m.braking[max(0, last-speed)][style]; t < c.turns[style] {
					if c.turns[style] = t; style == spending {
						c.rows, c.speed = best[speed].rows, best[speed].speed
					}
				}
			}
		}
		*m.at(from, int8(last)) = c
	}
}

// through is the time from the end of a move, given the time after it if the
// car holds all its corners but the freed one. shift puts them on the map.
func (m *paceMap) through(corners []formula.Corner, freed int, speed int8, shift int32, after turns) turns {
	for i := len(corners) - 1; i >= 0; i-- {
		c := corners[i]
		excess := speed - c.Safe
		if excess <= 0 || i == freed {
			continue
		}
		c.At += shift
		spun := m.at(m.track.SpinPoint(c), 0).turns
		if excess >= formula.GrossExcess {
			if after = spun; m.rules.GrossToPit {
				after = turns{forbidden, forbidden, forbidden}
			}
			continue
		}
		for style := range after {
			throws := m.throws[excess][style]
			after[style] = (throws.spins*spun[style] + (36-throws.spins)*after[style] + throws.price) / 36
		}
	}
	return after
}
