package cards

import (
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// A board has the cars, which players move by the game's own rules.
type board [engine.DefaultCars]car

type car struct {
	at, lane, last int
	gone           bool
}

func (cars *board) taken(self *car, at, lane, lap int) bool {
	for i := range cars {
		if c := &cars[i]; c != self && !c.gone && c.lane == lane && (c.at-at)%lap == 0 {
			return true
		}
	}
	return false
}

// advance moves a car in Heat to the furthest free spot within so many spaces, and returns how far that was.
func (cars *board) advance(c *car, spaces, lap int) int {
	for ; spaces > 0; spaces-- {
		if lane := slices.IndexFunc([]int{0, 1}, func(lane int) bool { return !cars.taken(c, c.at+spaces, lane, lap) }); lane >= 0 {
			c.at, c.lane = c.at+spaces, lane
			return spaces
		}
	}
	return 0
}

// steer moves a car in Formula to the outermost free square of the furthest row in reach.
func (cars *board) steer(c *car, spaces int, spins, overtakes bool, rows []string, finish int) {
	square := func(at, lane int) byte { return rows[at%len(rows)][lane] }
	from, best, bestRow := *c, *c, 0
	var walk func(at, lane int)
	seen := map[[2]int]bool{}
	walk = func(at, lane int) {
		lanes := []int{lane + 1, lane, lane - 1}
		if lane < 0 { // back on the track by the outermost square
			lanes = []int{strings.LastIndexAny(rows[(at+1)%len(rows)], ".123456789")}
		}
		for _, next := range lanes {
			if at+1 > from.at+spaces || next < 0 || next >= len(rows[0]) || strings.ContainsRune("#^", rune(square(at+1, next))) || seen[[2]int{at, next}] {
				continue
			}
			seen[[2]int{at, next}] = true
			end := at + 1
			for square(end+1, next) == '^' {
				end++
			}
			free := at+1 > finish || !cars.taken(c, end, next, len(rows)) // F7
			if free && (at+1 > bestRow || at+1 == bestRow && next > best.lane) {
				best, bestRow = car{at: end, lane: next}, at+1
			}
			if free || overtakes {
				walk(end, next)
			}
		}
	}
	walk(c.at, c.lane)
	*c = car{at: best.at, lane: best.lane, last: best.at - from.at}
	if spins && c.last >= spaces {
		*c = car{at: from.at + spaces, lane: -1}
	}
}
