package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// traffic is where the rivals are likely to be at the car's next turn, by when
// each will have moved once. Its masks have a bit for each row ahead of the car.
type traffic struct {
	// stops marks the rows in which one stands.
	stops uint64
	// slow marks those that stand there at less than each speed, once settle has run.
	// Those past the top speed stay 0, for the look-ups that wrap round.
	slow [16]uint64
	// passing marks the rows that one drives through on its way.
	passing uint64
	// tight and shut mark the stops that leave one lane free, and none.
	tight, shut uint64
}

// foresee adds a rival, which is taken to drive as the pace map does.
func (p *position) foresee(rival *formula.Car, gap int, move *cell) {
	stop := gap + int(move.rows)
	if rival.Miss > 0 || stop <= 0 || stop >= 64 {
		return
	}
	t, row := &p.traffic, uint64(1)<<stop
	free := p.roadAhead(stop).width - 1 - layout.Flag(t.stops&row != 0)
	t.stops |= row
	t.shut |= row * uint64(layout.Flag(free <= 0))
	t.tight |= row * uint64(layout.Flag(free == 1))
	t.passing |= (2*row - 1) &^ (2<<uint(max(gap, 0)) - 1)
	t.slow[(move.speed+1)%16] |= row
}

// settle follows the last call of foresee.
func (t *traffic) settle() {
	var slower uint64
	for speed, rows := range t.slow[:formula.MaxSpeed+1] {
		slower |= rows
		t.slow[speed] = slower
	}
}

// met marks the cars in the way of the move that the car would want to make next, from so many rows on.
func (t *traffic) met(rows int, next *cell) uint64 {
	return t.stops >> uint(rows) & (2<<(next.rows%64) - 2) << uint(rows)
}

// meetTag describes the worst of the cars met.
func (t *traffic) meetTag(met uint64, next *cell) encoding.Tags {
	// Choosing without branches is quicker, since they could not be predicted.
	tight, shut := met&t.tight, met&t.shut
	room := layout.Flag(met != 0) + layout.Flag(tight|shut != 0) + layout.Flag(shut != 0)
	if tight != 0 {
		met = tight
	}
	if shut != 0 {
		met = shut
	}
	slower := layout.Flag(met&t.slow[next.speed%16] != 0) + layout.Flag(met&t.slow[(next.speed-2)%16] != 0)
	return meetTags[uint8(room)%4][uint8(slower)%4]
}
