package formula

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

func knobs(board, rules engine.Document) []adapter.Knob {
	b, r := board.(*formula.Board), rules.(*formula.Rules)
	all := []adapter.Knob{
		adapter.Around("circuit.laps", cmp.Or(b.Laps, r.Laps), 3, 1, 2),
		adapter.Around("speed.top", r.Speed.Top, 2, 1, 2),
		adapter.Around("speed.max_rise", r.Speed.MaxRise, 1, 1, 2),
		adapter.Around("gauges.tyres", int(r.Gauges.Tyres), 3, 1, 1),
		adapter.Around("gauges.brakes", int(r.Gauges.Brakes), 2, 1, 1),
	}
	corners := cornersOf(b)
	for i, k := range corners {
		speed := adapter.Around(validate.Path("circuit.corner", i, "speed"), k.slowest, 3, 1, 1)
		speed.Set = func(doc engine.Document, slowest int) { setSpeed(doc.(*formula.Board), i, slowest) }
		all = append(all, speed)
	}
	for i := range len(corners) + 1 {
		first, end := straight(b, i)
		rows := adapter.Around(validate.Path("circuit.straight", i, "rows"), end-first, 8, 3, 0.4)
		rows.Set = func(doc engine.Document, rows int) { setRows(doc.(*formula.Board), i, rows) }
		all = append(all, rows)
	}
	if len(r.TacticsByCar) == 0 {
		all = append(all, adapter.Around("tactics_dealt", r.TacticsDealt, 2, 0, 1), handicap(r.TacticsDealt))
	}
	return all
}

// handicap takes some tactic cards from car 1 and gives them to car 6, and does the same in proportion between.
func handicap(dealt int) adapter.Knob {
	hands := func(most int) (cards []int) {
		for _, share := range []float64{-1, -0.6, -0.2, 0.2, 0.6, 1} {
			cards = append(cards, dealt+int(math.Round(share*float64(most))))
		}
		return cards
	}
	return adapter.Knob{
		Path: "tactics_by_car", High: dealt, Size: 1, For: "slot",
		Set:   func(doc engine.Document, most int) { doc.(*formula.Rules).TacticsByCar = hands(most) },
		Shown: func(most int) any { return lists.Map(hands(most), func(n int) any { return n }) },
	}
}

// setSpeed changes all the safe speeds of a corner alike.
func setSpeed(b *formula.Board, corner, slowest int) {
	corners := cornersOf(b)
	k := corners[min(corner, len(corners)-1)]
	for row := k.first; row <= k.last; row++ {
		b.Rows[row] = strings.Map(func(square rune) rune {
			if square < '1' || square > '9' {
				return square
			}
			return min('9', square+rune(slowest-k.slowest))
		}, b.Rows[row])
	}
}

// straight returns the rows before a corner, or those after the last.
func straight(b *formula.Board, corner int) (first, end int) {
	corners := cornersOf(b)
	if end = len(b.Rows); corner < len(corners) {
		end = corners[corner].first
	}
	if corner > 0 && corner <= len(corners) {
		first = corners[corner-1].last + 1
	}
	return first, end
}

// setRows repeats or removes plain rows near the middle of a straight, as far as it has any.
func setRows(b *formula.Board, corner, rows int) {
	for first, end := straight(b, corner); end-first != rows; first, end = straight(b, corner) {
		grows, row := end-first < rows, -1
		for i := max(first, 1); i < min(end, len(b.Rows)-1); i++ {
			isPlain := !strings.Contains(b.Rows[i]+b.Rows[i+1], "^") && !slices.Contains(b.Pits, i) && !slices.Contains(b.SpinPoints, i)
			isRepeated := b.Rows[i] == b.Rows[i-1] || b.Rows[i] == b.Rows[i+1]
			if isPlain && (grows || isRepeated) && (row < 0 || 2*i <= first+end) {
				row = i
			}
		}
		if row < 0 {
			break
		}
		by := 1
		if grows {
			b.Rows = slices.Insert(b.Rows, row, b.Rows[row])
		} else {
			b.Rows, by = slices.Delete(b.Rows, row, row+1), -1
		}
		moved := func(at int) int {
			if at >= row {
				return at + by
			}
			return at
		}
		b.Pits, b.SpinPoints, b.FaultsFrom = lists.Map(b.Pits, moved), lists.Map(b.SpinPoints, moved), moved(b.FaultsFrom)
	}
	b.Outline = drawing.Resampled(b.Outline, len(b.Rows))
}
