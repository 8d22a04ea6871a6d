package formula

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Bend is a corner as an automa sees it: the corner squares that share a spin-off point (F27).
type Bend struct {
	Row  int // of the spin-off point
	Safe int // on the fastest line through those squares
}

// findBends lists those that no line can avoid, in order.
func (t *Track) findBends() (bends []Bend) {
	for _, point := range slices.Compact(slices.Sorted(slices.Values(t.SpinPoints))) {
		first, last := len(t.rows), -len(t.rows) // counted from the point
		for i, row := range t.rows {
			if gap := -int(row.spinOff); t.Row(i-gap) == point && row.safe != [MaxLanes]uint8{} {
				first, last = min(first, gap), max(last, gap)
			}
		}
		if safe := t.fastestLine(point+first, point+last); safe < noLimit {
			bends = append(bends, Bend{point, safe})
		}
	}
	return bends
}

// fastestLine is the highest speed that is safe all the way through some rows.
func (t *Track) fastestLine(first, last int) int {
	var best [MaxLanes]int
	for lane := range best {
		best[lane] = noLimit
	}
	for at := first; at <= last; at++ {
		row, ends, before := &t.rows[t.Row(at)], t.Ends(at-1), best
		for lane := range best {
			if row.back[lane] > 0 {
				continue
			}
			best[lane] = 0
			for from, safe := range before {
				if row.begins>>lane&1 != 0 && spread(ends&(1<<from))>>lane&1 != 0 {
					best[lane] = max(best[lane], safe)
				}
			}
			if row.safe[lane] > 0 {
				best[lane] = min(best[lane], int(row.safe[lane]))
			}
		}
	}
	return slices.Max(best[:])
}

// Approach is what an automa reads off the board at a distance (F27).
func (t *Track) Approach(from, finish int) engine.Approach {
	a := engine.Approach{Corner: engine.NoCorner, Second: engine.NoCorner}
	for lap := from - t.Row(from); lap <= finish && len(t.Bends) > 0; lap += len(t.rows) {
		for _, bend := range t.Bends {
			switch at := lap + bend.Row; {
			case at <= from || at > finish:
			case a.Corner == engine.NoCorner:
				a.Corner, a.Limit = at-from, bend.Safe
			default:
				a.Second = at - from
				return a
			}
		}
	}
	return a
}
