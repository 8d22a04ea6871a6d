package lonecar

import "github.com/pitwall-rl/pitwall/engine/formula"

// A passage is the corner squares of one turn, and what comes after them.
type passage struct {
	*Table
	corners []formula.Corner
	speed   int
	freed   int       // the index of a corner that is not checked, or -1
	after   []float32 // by wear; nil for a stop in the pit
	stop    float32
	// spinsFrom is the excess from which a spin is certain, which a fault lowers.
	spinsFrom int

	// known keeps the work linear in the corners. An entry counts if its serial is the passage's.
	serial uint64
	known  [formula.MaxCorners][mostWears]struct {
		serial uint64
		turns  float32
	}
}

// mostWears is the readings of two gauges of the greatest size.
const mostWears = 256

// lead starts a passage, as yet without corners, that ends at a position.
func (p *passage) lead(t *Table, end formula.Position, speed int) {
	p.Table, p.corners, p.speed, p.freed, p.spinsFrom = t, p.corners[:0], speed, -1, formula.GrossExcess
	p.serial++
	if end.Where == formula.InPit {
		p.after, p.stop = nil, t.stopAt(end.Distance)
	} else {
		p.after = t.turns(end, speed)
	}
}

// through is the turns to go for a car with some wear, from corner i on. spare
// says that special tyres will save a throw.
func (p *passage) through(i, wear int, spare bool) float32 {
	for i < len(p.corners) && (p.speed <= int(p.corners[i].Safe) || i == p.freed) {
		i++
	}
	switch {
	case i < len(p.corners):
	case p.after == nil:
		return p.stop
	default:
		return p.after[wear]
	}
	known := &p.known[i][wear]
	if known.serial != p.serial {
		known.serial, known.turns = p.serial, p.overCorner(i, wear, spare)
	}
	return known.turns
}

// overCorner is through for a corner that is taken too fast.
func (p *passage) overCorner(i, wear int, spare bool) (mean float32) {
	c := p.corners[i]
	excess := p.speed - int(c.Safe)
	if p.Careful {
		mean = riskCost
	}
	if excess >= formula.GrossExcess && p.Rules.GrossToPit {
		if p.Car == NoPit {
			return Never
		}
		return mean + p.stopAt(p.Track.PitBehind(c, p.Car).Distance)
	}
	spun := p.turns(p.Track.SpinPoint(c), 0)[wear]
	switch {
	case excess >= p.spinsFrom:
		return mean + spun
	case spare && len(p.throws[excess][wear]) > 1:
		return mean + p.through(i+1, wear, false)
	}
	last := p.after != nil
	for j := i + 1; j < len(p.corners); j++ {
		last = last && (p.speed <= int(p.corners[j].Safe) || j == p.freed)
	}
	for _, o := range p.throws[excess][wear] {
		switch {
		case o.spins:
			mean += float32(o.chance * spun)
		case last: // the usual case, and quicker without a call
			mean += float32(o.chance * p.after[o.wear])
		default:
			mean += float32(o.chance * p.through(i+1, int(o.wear), spare))
		}
	}
	return mean
}
