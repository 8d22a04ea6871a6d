package solver

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A passage values one turn's corner squares, and what comes after them, for every wear at once.
type passage struct {
	*Solution
	find  finder
	plain [2][]float64 // written by turns, one for each corner square
	level []float64
}

func newPassage(s *Solution, find finder) *passage {
	p := new(passage)
	p.use(s, find)
	return p
}

// use turns the passage to a solution, keeping its room.
func (p *passage) use(s *Solution, find finder) {
	fitted := func(row []float64) []float64 { return slices.Grow(row[:0], s.wears)[:s.wears] }
	*p = passage{s, find, [2][]float64{fitted(p.plain[0]), fitted(p.plain[1])}, fitted(p.level)}
}

// A move is a turn up to its dice.
type move struct {
	end formula.Position
	// corners has the squares taken above their safe speed, in order.
	corners           []formula.Corner
	checked, endSpeed int
}

// turns returns the turns to go after a move, by the wear before its dice, from
// least up to end. The slice holds until the next call.
func (p *passage) turns(m move, e effect, least, end int) []float64 {
	used := e // the effect after a square that would have needed a throw
	if e.kind == formula.SpecialTyres {
		used = effect{}
	}
	var kept, after []float64
	if m.end.Where == formula.InPit {
		kept = p.filled(p.level, p.stop(p.find, m.end))
		after = kept
	} else {
		kept = p.toGo(p.find, m.end, m.endSpeed, e)
		if after = kept; used != e && len(m.corners) > 0 {
			after = p.toGo(p.find, m.end, m.endSpeed, used)
		}
	}
	for i := len(m.corners) - 1; i >= 0; i-- {
		c, excess := m.corners[i], m.checked-int(m.corners[i].Safe)
		// Only the first square can use the tyres up, and wear never falls within a turn.
		if i > 0 {
			after = p.corner(p.plain[i%2], after, c, excess, used, least, p.wears)
		} else {
			kept = p.corner(p.plain[0], after, c, excess, e, least, end)
		}
	}
	return kept
}

func (p *passage) filled(row []float64, turns float64) []float64 {
	for wear := range row {
		row[wear] = turns
	}
	return row
}

// corner fills dst with the turns to go before a square, given those after it (F11 to F13, F18, F19).
func (p *passage) corner(dst, after []float64, c formula.Corner, excess int, e effect, least, end int) []float64 {
	if excess >= formula.GrossExcess && p.Rules.GrossToPit {
		return p.filled(dst, p.stop(p.find, p.Track.PitBehind(c, p.Car)))
	}
	spun := p.spun(p.find, c, e)
	if excess >= formula.GrossExcess || e.suffers(formula.FaultyTyres) || e.suffers(formula.BrakeFailure) && excess > 1 {
		return spun
	}
	for wear := least; wear < end; wear++ {
		switch {
		case p.worn(wear):
			dst[wear] = spun[wear]
		case e.kind == formula.SpecialTyres:
			dst[wear] = after[wear]
		default:
			mean := 0.0
			for _, o := range p.throws[excess][wear] {
				if o.wear < 0 {
					mean += float64(o.chance * spun[wear])
				} else {
					mean += float64(o.chance * after[o.wear])
				}
			}
			dst[wear] = mean
		}
	}
	return dst
}
