package formula

import (
	"fmt"
	"math"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
)

// An oracle finds the least expected turns of a lone car by trying every option
// and every throw in the engine itself.
type oracle struct {
	*race
	careful, pits bool
	// The turns to go before a turn, and once its speed is set and its braking paid.
	before, atSpeed map[Car]float64
	dice            map[[3]int]engine.RNG
}

// throws has one throw for each line of the published chart, with the number like it.
var throws = []struct{ die1, die2, like int }{{1, 1, 4}, {1, 2, 4}, {1, 3, 11}, {1, 5, 7}, {1, 6, 10}}

func (o *oracle) begin(car Car) *seat {
	s := &o.Seats[0]
	s.Car, o.Next, o.PitsDrawn, o.Flagged, o.Round = car, 0, 0, false, 2
	o.nextCar()
	return s
}

func (o *oracle) turns(car Car) float64 {
	if car.Where == Gone {
		return 0
	}
	missed := float64(car.Miss)
	car.Miss, car.Stranded = 0, false
	if turns, ok := o.before[car]; ok {
		return missed + turns
	}
	s := o.begin(car)
	started, best := s.Car, math.Inf(1)
	least, most := o.speedRange(s)
	for speed := least; speed <= most; speed++ {
		if wear, fits := o.rules.Brake(car.Wear, int(car.Speed), speed); fits {
			braked := started
			braked.Speed, braked.Wear, braked.Start = int8(speed), wear, 0
			best = min(best, o.bestRoute(braked))
		}
	}
	o.before[car] = 1 + best
	return missed + 1 + best
}

// A branch is one way in which a move can come out.
type branch struct {
	car    Car
	chance float64
}

func (o *oracle) bestRoute(car Car) float64 {
	if turns, ok := o.atSpeed[car]; ok {
		return turns
	}
	o.begin(car)
	o.offer()
	var routes [][]branch
	for i := range o.options {
		option := &o.options[i]
		if option.Length == car.Speed && (o.pits || option.Route.End.Where != InPit) && (!o.careful || option.Route.Safe >= car.Speed) {
			routes = append(routes, o.branches(nil, car, option, [3]int{}, 0, 1))
		}
	}
	best := math.Inf(1)
	for _, branches := range routes {
		mean := 0.0
		for _, b := range branches {
			mean += b.chance * o.turns(b.car)
		}
		best = min(best, mean)
	}
	o.atSpeed[car] = best
	return best
}

// branches plays an option with its first few throws fixed, and splits on the next if there is one.
func (o *oracle) branches(dst []branch, car Car, option *Option, lines [3]int, fixed int, chance float64) []branch {
	play := func() *seat {
		s := o.begin(car)
		s.RNG = o.luck(lines)
		o.apply(option)
		return s
	}
	s, unused := play(), o.luck(lines)
	for range 2 * fixed {
		unused.Uint64()
	}
	switch {
	case s.RNG != unused:
		for line, throw := range throws {
			lines[fixed] = line
			dst = o.branches(dst, car, option, lines, fixed+1, chance*float64(throw.like)/36)
		}
	case o.PitsDrawn > 0:
		for kind, card := range o.rules.PitCards {
			o.PitCards[0] = int8(kind)
			dst = append(dst, branch{play().Car, chance * float64(card.Copies) / 16})
		}
	default:
		dst = append(dst, branch{s.Car, chance})
	}
	return dst
}

func (o *oracle) luck(lines [3]int) engine.RNG {
	if _, ok := o.dice[lines]; !ok {
		var dice []int
		for _, line := range lines {
			dice = append(dice, throws[line].die1, throws[line].die2)
		}
		o.dice[lines] = diceFor(dice...)
	}
	return o.dice[lines]
}

func TestReferenceFigures(t *testing.T) {
	for _, c := range []struct {
		board               string
		laps                int
		best, careful, pits float64
	}{
		{"classic", 1, 10.8106, 13, 10.8106},
		{"classic", 3, 31.6770, 37, 31.6765},
		{"classic", 5, 53.3797, 61, 53.1762},
		{"oval", 1, 5.0000, 5, 5.0000},
		{"oval", 3, 13.6946, 15, 13.6946},
		{"oval", 5, 22.8306, 25, 22.8306},
	} {
		t.Run(fmt.Sprint(c.board, c.laps), func(t *testing.T) {
			if t.Parallel(); testing.Short() && c.laps > 1 {
				t.Skip("solving several laps takes seconds")
			}
			noCards := func(r *Rules) { r.TacticCards, r.TacticsDealt = nil, 0 }
			for i, reference := range []float64{c.best, c.careful, c.pits} {
				r := reset(t, open(board(c.board), "", noCards), engine.Setup{Cars: 1, Laps: c.laps})
				o := oracle{r, i == 1, i == 2, map[Car]float64{}, map[Car]float64{}, map[[3]int]engine.RNG{}}
				if got := o.turns(r.Seats[0].Car); math.Abs(got-reference) > 0.00005 {
					t.Errorf("%s: got %.5f turns, want %.4f", []string{"best", "careful", "with pits"}[i], got, reference)
				}
			}
		})
	}
}
