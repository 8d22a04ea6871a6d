package encoder

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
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
	lanes, speeds int
	reciprocal    int64                       // 2³² over the rows of a lap, rounded up: quicker than dividing, and exact over any race
	cells         []cell                      // by distance, speed and place
	coarse        uint                        // the low bits of a time that a cell drops
	gambles       [formula.GrossExcess]gamble // by excess
	braking       [formula.MaxSpeed + 1]turns // by drop
	lap           turns                       // far from the finish
	lapFeatures   lapFeatures
}

// mapLaps are mapped; further from the finish, each lap is like the first of them.
const mapLaps = 3

// A plan is the time from a position, and the spending style's move from it.
type plan struct {
	turns       turns
	rows, speed uint8
}

// A cell is a plan packed into eight bytes, so that the map stays in the cache.
type cell struct {
	spending, coasting, worn uint16
	rows, speed              uint8
}

func (m *paceMap) pack(p plan) cell {
	short := func(time int32) uint16 { return uint16(min((time+1<<m.coarse/2)>>m.coarse, math.MaxUint16)) }
	return cell{short(p.turns.spending), short(p.turns.coasting), short(p.turns.worn), p.rows, p.speed}
}

func (m *paceMap) turnsOf(c *cell) turns {
	by := m.coarse % 32
	return turns{int32(c.spending) << by, int32(c.coasting) << by, int32(c.worn) << by}
}

// offRoad is the index among a row's cells of a position that is in no lane, and else 0.
func (m *paceMap) offRoad(p formula.Position) int {
	if p.Where == formula.OnTrack {
		return 0
	}
	return m.lanes + int(p.Where-formula.OffTrack)
}

// row returns the cells of the lanes, then off the track, then in the pit.
func (m *paceMap) row(distance int32, speed int8) []cell {
	return m.cells[(max(0, min(int(distance), m.finish)-m.first)*m.speeds+int(speed))*(m.lanes+2):]
}

func (m *paceMap) at(p formula.Position, speed int8) *cell {
	return &m.row(p.Distance, speed)[max(m.offRoad(p), int(p.Lane))]
}

// shift is what to add to a car's distances to find them on the map. That skips so many laps.
func (m *paceMap) shift(car *formula.Car) (shift, laps int32) {
	shift, rows := int32(m.finish)-car.Finish, int32(len(m.track.Rows))
	behind := rows - 1 - car.Distance - shift
	laps = int32(int64(behind&^(behind>>31)) * m.reciprocal >> 32)
	return shift + laps*rows, laps
}

// find returns the cell of a car that is in the race, and the laps that it skips.
func (m *paceMap) find(car *formula.Car) (here *cell, laps int32) {
	shift, laps := m.shift(car)
	return m.at(formula.Position{Distance: car.Distance + shift, Lane: car.Lane, Where: car.Where}, car.Speed), laps
}

func newPaceMap(ctx context.Context, t *formula.Track, f *formula.Figures) (*paceMap, error) {
	m := &paceMap{track: t, rules: f, first: -len(t.Rows) / 2, finish: t.Line(mapLaps), lanes: len(t.Rows[0]), speeds: f.Speed.Top + 1}
	// Even at a row a turn, the whole map must fit a cell.
	m.coarse = uint(bits.Len(uint((m.finish - m.first) * turnTime / math.MaxUint16)))
	m.reciprocal = 1<<32/int64(len(t.Rows)) + 1
	perRow := m.speeds * (m.lanes + 2)
	m.cells = append(slices.Repeat([]cell{m.pack(plan{turns: never})}, (m.finish-m.first)*perRow), make([]cell, perRow)...)
	for drop := range m.braking {
		m.braking[drop] = brakingTime(f, drop)
	}
	for excess := 1; excess < formula.GrossExcess; excess++ {
		m.gambles[excess] = newGamble(f, excess)
	}
	// A spin can send a car back, to a cell that a sweep from the finish has yet to fill.
	const mostSweeps = 4
	what := "mapping " + t.Label()
	for sweep := range mostSweeps {
		before := slices.Clone(m.cells)
		for distance := m.finish - 1; distance >= m.first; distance-- {
			swept := float64(m.finish-1-distance) / float64(m.finish-m.first)
			if err := progress.Report(ctx, what, (float64(sweep)+swept)/mostSweeps); err != nil {
				return nil, err
			}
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
	restart := func(distance int) turns {
		return m.turnsOf(m.at(formula.Position{Distance: int32(distance), Where: formula.OffTrack}, 0))
	}
	m.lap = restart(0).plus(restart(len(t.Rows)).times(-1))
	m.lapFeatures = describeLap(m.lap, len(t.Rows))
	return m, progress.Report(ctx, what, 1)
}

// fill works out the cells of one position from those further on.
func (m *paceMap) fill(from formula.Position) {
	var (
		survey  formula.Survey
		routes  [64]formula.Route
		corners [formula.MaxSpeed]formula.Corner
		best    [formula.MaxSpeed + 1]plan // by the speed of the move
	)
	limits := m.rules.Speed
	survey.Clear(m.track, from, limits.Top, m.finish)
	for speed := 1; speed <= limits.Top; speed++ {
		b := &best[speed]
		b.turns = never
		for _, route := range survey.Routes(routes[:0], speed) {
			after := m.through(survey.Corners(corners[:0], route), -1, int8(speed), 0, m.turnsOf(m.at(route.End, int8(speed))))
			b.improve(plan{after, uint8(route.End.Distance - from.Distance), uint8(speed)})
		}
	}
	for last := range limits.Top + 1 {
		c := plan{turns: never}
		for speed := 1; speed <= min(last+limits.MaxRise, limits.Top); speed++ {
			move := best[speed]
			move.turns = move.turns.plus(turns{turnTime, turnTime, turnTime}).plus(m.braking[max(0, last-speed)])
			c.improve(move)
		}
		*m.at(from, int8(last)) = m.pack(c)
	}
}

func (c *plan) improve(by plan) {
	if by.turns.spending < c.turns.spending {
		c.rows, c.speed = by.rows, by.speed
	}
	c.turns = c.turns.least(by.turns)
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
		switch spun := m.turnsOf(m.at(m.track.SpinPoint(c), 0)); {
		case excess < formula.GrossExcess:
			after = m.gambles[excess].mean(spun, after)
		case m.rules.GrossToPit:
			after = never
		default:
			after = spun
		}
	}
	return after
}
