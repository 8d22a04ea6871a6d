package formula

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

var drafting = adapter.Drafting{
	Controls: controls,
	Outline: func(circuit engine.Document) (*[][]int, int) {
		b := circuit.(*formula.Board)
		return &b.Outline, len(b.Rows)
	},
	SpaceName: func(row int) string { return fmt.Sprint("row ", row) },
}

func controls(circuit engine.Document, row int) (whole, here []adapter.Control) {
	b := circuit.(*formula.Board)
	whole = []adapter.Control{
		adapter.TextControl("Name", &b.Name), adapter.NumberControl("Laps (0 for the rules')", &b.Laps), adapter.NumberControl("Faults hold from row", &b.FaultsFrom),
	}
	for car := range b.Pits {
		whole = append(whole, adapter.NumberControl(fmt.Sprintf("Row of car %d's pit", car+1), &b.Pits[car]))
	}
	squares := []adapter.Option{{Value: ".", Label: "Road"}, {Value: "#", Label: "No road"}, {Value: "^", Label: "More of the square before"}}
	for safe := 1; safe <= 9; safe++ {
		squares = append(squares, adapter.Option{Value: strconv.Itoa(safe), Label: fmt.Sprintf("Corner, safe at %d squares", safe)})
	}
	for lane := range len(b.Rows[row]) {
		here = append(here, adapter.Control{
			Label: fmt.Sprintf("Lane %d from the pits", lane+1), Kind: "select", Value: b.Rows[row][lane : lane+1], Options: squares,
			Set: func(square string) error {
				if len(square) != 1 {
					return input.Errorf("%q is no kind of square", square)
				}
				b.Rows[row] = b.Rows[row][:lane] + square + b.Rows[row][lane+1:]
				return nil
			},
		})
	}
	return whole, append(here,
		adapter.CheckControl("Spin-off point", slices.Contains(b.SpinPoints, row), func(isOn bool) {
			if b.SpinPoints = slices.DeleteFunc(b.SpinPoints, func(at int) bool { return at == row }); isOn {
				b.SpinPoints = slices.Sorted(slices.Values(append(b.SpinPoints, row)))
			}
		}),
		adapter.ButtonControl("Repeat this row", func() error { return resize(b, row, 1) }),
		adapter.ButtonControl("Remove this row", func() error { return resize(b, row, -1) }))
}

// resize doubles or removes a row, and moves all that lies beyond it.
func resize(b *formula.Board, row, by int) error {
	if by < 0 && (slices.Contains(b.Pits, row) || slices.Contains(b.SpinPoints, row)) {
		return input.Errorf("this row has a pit or a spin-off point: move that first")
	}
	moved := func(at int) int {
		if at > row {
			return at + by
		}
		return at
	}
	b.Rows = slices.Replace(b.Rows, row, row+1, slices.Repeat(b.Rows[row:row+1], 1+by)...)
	b.Pits, b.SpinPoints, b.FaultsFrom = lists.Map(b.Pits, moved), lists.Map(b.SpinPoints, moved), moved(b.FaultsFrom)
	return nil
}
