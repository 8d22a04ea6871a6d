package lookahead

import (
	"strings"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// A move depends only on the cars within its reach. So most of those that a decision
// works out come up again at the next car's decision, and in every rollout of a search.
type recalled struct {
	moves   memo.Recent[moveKey, timedMove]
	guesses memo.Recent[guessKey, [guesses]formula.Obstacle]
}

type moveKey struct {
	plan   uint32 // its serial number, so that no table is kept alive
	enough Time
	car    formula.Car
	others [mostRivals]formula.Obstacle
}

type timedMove struct {
	time Time
	end  rest
}

type guessKey struct {
	moveKey
	taken [guesses][mostRivals - 1]formula.Obstacle // by the rivals that move earlier
}

// reachFrom bounds the rows that so many squares cover from a row, and one more for the car that bars the way.
func reachFrom(t *formula.Track, row int) (reach [formula.MaxSpeed + 1]int16) {
	rows := 1
	for squares := range reach {
		for rows < len(t.Rows) && strings.Contains(t.Rows[t.Row(row+rows)], "^") {
			rows++
		}
		reach[squares], rows = int16(rows), rows+1
	}
	return reach
}

// keepInReach copies to dst the cars that a car's move may meet. Its other entries stay 0, so each copy has a lane from 1.
func (p *Planner) keepInReach(dst []formula.Obstacle, car *formula.Car, others []formula.Obstacle) {
	row := p.track.Row(int(car.Distance))
	reach := int(p.plan.reach[row][p.fastest(car)])
	for _, o := range others {
		if o.FirstRow != offTrack && p.rowsOn(row, int(o.FirstRow)) <= reach {
			o.Lane++
			dst[0], dst = o, dst[1:]
		}
	}
}

// bestMove is [Planner.findMove], unless that is recalled.
func (p *Planner) bestMove(car *formula.Car, others []formula.Obstacle, enough Time) (Time, rest) {
	key := moveKey{plan: p.plan.serial, enough: enough, car: *car}
	p.keepInReach(key.others[:], car, others)
	move, known := p.recalled.moves.Find(&key)
	if !known {
		move.time, move.end = p.findMove(car, others, enough)
	}
	return move.time, move.end
}

// guess is [Planner.drawMoves], unless that is recalled.
func (p *Planner) guess(rival int, others []formula.Obstacle) {
	r := &p.Rivals[rival]
	key := guessKey{moveKey: moveKey{plan: p.plan.serial, car: *r.Car}}
	p.keepInReach(key.others[:], r.Car, others)
	for g := range guesses {
		var taken [mostRivals - 1]formula.Obstacle
		for i := range rival {
			taken[i] = p.Rivals[i].guessed[g]
		}
		p.keepInReach(key.taken[g][:], r.Car, taken[:rival])
	}
	guessed, known := p.recalled.guesses.Find(&key)
	if !known {
		p.drawMoves(rival, others)
		*guessed = r.guessed
	}
	r.guessed = *guessed
}
