package formulav1

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/env/internal/layout"
)

// traffic is where the rivals are likely to be at the car's next turn, by when
// each will have moved once. Its masks have a bit for each row ahead of the car.
type traffic struct {
	// stops marks the rows in which one stands.
	stops uint64
	// slow marks those that stand there at less than each speed, once settle has run.
	slow [formula.MaxSpeed + 2]uint64
	// passing marks the rows that one drives through on its way.
	passing uint64
	// tight and shut mark the stops that leave one lane free, and none.
	tight, shut uint64
}

// foresee adds a rival, which is taken to drive as the pace map does.
func (p *position) foresee(rival *formula.Car, gap int) {
	at := rival.Position
	at.Distance += p.pace.shift(rival)
	move := p.pace.at(at, rival.Speed)
	stop := gap + int(move.rows)
	if rival.Miss > 0 || stop <= 0 || stop >= 64 {
		return
	}
	t, row := &p.traffic, uint64(1)<<stop
	free := p.roadAhead(stop).width - 1
	if t.stops&row != 0 {
		free--
	}
	t.stops |= row
	if free <= 0 {
		t.shut |= row
	} else if free == 1 {
		t.tight |= row
	}
	t.passing |= (2*row - 1) &^ (2<<max(gap, 0) - 1)
	t.slow[move.speed+1] |= row
}

// settle follows the last call of foresee.
func (t *traffic) settle() {
	var slower uint64
	for speed, rows := range t.slow {
		slower |= rows
		t.slow[speed] = slower
	}
}

// meetTag says what the car meets next turn if it stops so many rows on, from
// where it would want to make a move.
func (t *traffic) meetTag(rows int, next *cell) encoding.Tags {
	met := t.stops & ((1<<(next.rows%64) - 1) << uint(rows+1))
	if met == 0 {
		return 0
	}
	room := 2
	if tight := met & t.tight; tight != 0 && met&t.shut == 0 {
		room, met = 1, tight
	}
	if shut := met & t.shut; shut != 0 {
		room, met = 0, shut
	}
	return meetTags[room].Of(int(layout.Flag(met&t.slow[next.speed] != 0) + layout.Flag(met&t.slow[max(next.speed, 2)-2] != 0)))
}
