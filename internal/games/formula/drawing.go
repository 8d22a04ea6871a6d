package formula

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// laneWidth is in rows.
const laneWidth = 0.36

func draw(board engine.Document) *drawing.Picture {
	b := board.(*formula.Board)
	const lane = laneWidth
	half := lane * float64(len(b.Rows[0])) / 2
	c := drawing.New(title(b), half, b.Outline, plan(b))
	spots := make([][]drawing.Spot, len(b.Rows))
	for i, row := range b.Rows {
		for l := range row {
			first := i
			for b.Rows[first][l] == '^' {
				first--
			}
			spots[i] = append(spots[i], c.Spot(float64(first+i+1)/2, half-lane*(float64(l)+0.5)))
		}
		spots[i] = append(spots[i], c.Spot(float64(i)+0.5, -half-0.3), c.Spot(float64(i)+0.5, half+0.32))
		for l, square := range row {
			if square == '#' || square == '^' {
				continue
			}
			end := i + 1
			for end < len(b.Rows) && b.Rows[end][l] == '^' {
				end++
			}
			inner, middle := half-lane*float64(l), float64(i+end)/2
			if square == '.' {
				c.Patch(float64(i), float64(end), inner, inner-lane, drawing.Asphalt)
				continue
			}
			c.Patch(float64(i), float64(end), inner, inner-lane, drawing.Kerb)
			c.Label(middle, inner-lane/2, 13, drawing.Paper, string(square))
		}
		if i%5 == 0 {
			c.Label(float64(i)+0.5, -half-0.25, 11, drawing.Shade, i)
		}
	}
	for car := range b.Grid {
		c.Label(0.5, half-lane*(float64(b.Grid[car])+0.5), 12, drawing.Ink, car+1)
		at := float64(b.Pits[car])
		c.Patch(at, at+1, half+0.08, half+0.55, drawing.Water)
		c.Label(at+0.5, half+0.32, 11, drawing.Ink, fmt.Sprint("P", car+1))
	}
	for _, row := range b.SpinPoints {
		at := float64(row) + 0.5
		c.Sign(at, -half-0.75, 12, drawing.Gold, "S")
	}
	c.FinishLine(float64(len(b.Rows))-1, half)
	key := []string{fmt.Sprintf("Rows %d, lanes %d.", len(b.Rows), len(b.Rows[0])), "Red: safe speeds. P: pits. S: spin-off points. 1 to 6: the grid."}
	c.Key, c.Spots = key, spots
	return c
}

// plan has a bend for each run of rows with corner squares.
func plan(b *formula.Board) drawing.Plan {
	var bends []drawing.Bend
	last := -9
	for i, row := range b.Rows {
		if at := strings.IndexAny(row, "123456789"); at >= 0 {
			if i > last+2 {
				bends = append(bends, drawing.Bend{At: float64(i) + 0.5, Sharpness: drawing.Sharpness(int(row[at]-'0'), 1, 7)})
			}
			last = i
		}
	}
	return drawing.Plan{Spaces: len(b.Rows), Bends: bends, Width: laneWidth * float64(len(b.Rows[0])-1)}
}
