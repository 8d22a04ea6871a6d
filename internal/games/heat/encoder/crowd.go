package encoder

import "github.com/pitwall-rl/pitwall/engine/heat"

// A crowd covers packSpaces, from packBehind before the start of the seat's turn. No car stands in the last.
const packBehind, packSpaces = 16, 64

// farthestSlot is the last that a rival may aim for, which leaves room for its slipstream.
const farthestSlot = packSpaces - 2 - mostTowed

func slotOf(spaces int) int { return min(spaces+packBehind, packSpaces-1) }

// A crowd has, for each space, the deals in which a car stands there, and those in which two do.
type crowd struct{ one, two [packSpaces]dealSet }

func (c *crowd) put(slot int, in dealSet) {
	c.two[slot] |= c.one[slot] & in
	c.one[slot] |= in
}

// tows is the deals in which a car that stops at a slot may slipstream.
func (c *crowd) tows(slot int) dealSet { return c.one[slot] | c.one[min(slot+1, packSpaces-1)] }

// cars is their number at a slot, summed over the deals.
func (c *crowd) cars(slot int) int32 { return c.one[slot].size() + c.two[slot].size() }

// A mover is a rival, with the moves that it may make this round.
type mover struct {
	order, start int // its place in the round's order, and its slot
	slipstream   int
	later        bool  // it moves after the seat
	lead         int32 // the plan's time for it
	weight       int32 // its share, in 256, of the threat to the seat's win
	moves        []likelyMove
	room         [mostMoves]likelyMove
}

const mostMoves, mostHeldBack, mostTowed = 12, 2, 4

// A likelyMove is the slot that a rival aims for in some deals.
type likelyMove struct {
	deals dealSet
	slot  int
	// times are the plan's, if the turn ends from mostHeldBack before that slot to a slipstream beyond it.
	times [mostHeldBack + 1 + mostTowed]int32
}

func (m *likelyMove) timeAt(slot int) int32 { return m.times[max(0, slot-m.slot+mostHeldBack)] }

// drive moves a rival into a crowd, with any slipstream that gains it time, and returns its time summed over the deals.
func (m *mover) drive(c *crowd) (time int32) {
	for i := range m.moves {
		move := &m.moves[i]
		for slot, left := move.slot, move.deals; left != 0; slot-- {
			here := left
			if slot > m.start {
				here &^= c.two[slot]
			}
			left &^= here
			if towed := here & c.tows(slot); towed != 0 && move.timeAt(slot+m.slipstream) < move.timeAt(slot) {
				for to := slot + m.slipstream; to > slot && towed != 0; to-- {
					free := towed &^ c.two[to]
					c.put(to, free)
					time, here, towed = time+free.size()*move.timeAt(to), here&^free, towed&^free
				}
			}
			c.put(slot, here)
			time += here.size() * move.timeAt(slot)
		}
	}
	return time
}

// eighths splits the deals eight ways for each rival, so that any two rivals' parts share just one. They are the lines of the plane over GF(8).
var eighths = func() (all [mostRivals][len(planDetail{}.moves)]dealSet) {
	const modulus = 0b1011
	for slope := range all {
		for deal := range deals {
			part := deal % 8
			for bit, x := 0, deal/8; bit < 3; bit++ {
				part ^= slope >> bit & 1 * x
				x = x<<1 ^ x>>2*modulus
			}
			all[slope][part] |= 1 << deal
		}
	}
	return all
}()

// A runUp is a rival's entry of the plan, and the next corner on its way to the finish.
type runUp struct {
	planEntry
	toLine, limit int
}

func (p *pacer) runUpOf(rival *heat.Car) runUp {
	at, line := p.entryOf(rival), p.Track().NextLine(int(rival.Distance))
	if line.At > p.Length() {
		return runUp{at, forever, forever}
	}
	return runUp{at, line.At - int(rival.Distance), p.laid.Limit(line)}
}

// expect adds a move of so many spaces, in some deals, to those of a rival.
func (p *pacer) expect(m *mover, from *runUp, spaces int, in dealSet) {
	slot := min(m.start+spaces, farthestSlot)
	for i := range m.moves {
		if m.moves[i].slot == slot || i == mostMoves-1 {
			m.moves[i].deals |= in
			return
		}
	}
	m.moves = m.moves[:len(m.moves)+1]
	move := &m.moves[len(m.moves)-1]
	move.deals, move.slot = in, slot

	toGo, inEngine, toLine, toll := from.toGo, from.inEngine, from.toLine, max(0, spaces-from.limit)
	gear := min(max((spaces+2)/3, from.gear-1, 1), from.gear+1, heat.MaxGear)
	for i := range mostHeldBack + 1 + m.slipstream {
		end, paid := spaces+i-mostHeldBack, 0
		if end >= toLine {
			paid = toll
		}
		if end > spaces && (end >= toGo || paid > inEngine && spaces < toLine) { // No slipstream goes over the finish, or into a spin.
			move.times[i] = move.times[mostHeldBack]
		} else {
			move.times[i] = p.plan.time(toGo-end, gear, max(0, inEngine-paid)) + p.plan.fee(toGo, min(paid, inEngine))
		}
	}
}
