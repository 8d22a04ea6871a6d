package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// laneWidth is in rows.
const laneWidth = 0.36

// A painter draws a board, with the pits on the inside of the ring.
type painter struct {
	*drawing.Picture
	board *formula.Board
	// lane is the width of one, and box that of a pit or a spin-off point.
	lane, box float64
	size      float64 // of the figures on the road
}

// kerb is the room between the road and a place beside it.
const kerb = 0.08

func draw(board engine.Document) *drawing.Picture {
	b := board.(*formula.Board)
	p := painter{board: b, lane: laneWidth, box: 0.47, size: 12}
	p.Picture = drawing.New(title(b), p.plan())
	for i, row := range b.Rows {
		var spots []drawing.Spot
		for l := range row {
			first := i
			for first > 0 && b.Rows[first][l] == '^' {
				first--
			}
			spots = append(spots, p.Spot(float64(first+i+1)/2, p.edge(l)-p.lane/2))
		}
		p.Spots = append(p.Spots, append(spots, p.Spot(float64(i)+0.5, p.spinEdge(i)-p.box/2), p.Spot(float64(i)+0.5, p.edge(0)+kerb+p.box/2)))
	}
	p.paint()
	p.Key = []string{p.figures(), "Red: safe speeds. P: pits. S: spin-off points. 1 to 6: the grid. Dashed: faults hold from here."}
	return p.Picture
}

func (p painter) figures() string {
	return fmt.Sprintf("Rows %d, lanes %d.", len(p.board.Rows), len(p.board.Rows[0]))
}

// edge is the offset of a lane's inner edge.
func (p painter) edge(lane int) float64 {
	return p.lane * (float64(len(p.board.Rows[0]))/2 - float64(lane))
}

// edges are those of the road in a row.
func (p painter) edges(row int) (inner, outer float64) {
	text := p.board.Rows[row]
	return p.edge(len(text) - len(strings.TrimLeft(text, "#"))), p.edge(len(strings.TrimRight(text, "#")))
}

// spinEdge is the inner one of a spin-off point.
func (p painter) spinEdge(row int) float64 {
	_, outer := p.edges(row)
	return outer - kerb
}

// A corner is a run of rows with corner squares.
type corner struct{ first, last, slowest int }

func cornersOf(b *formula.Board) (corners []corner) {
	for i, row := range b.Rows {
		for _, square := range row {
			if square < '1' || square > '9' {
				continue
			}
			if len(corners) == 0 || i > corners[len(corners)-1].last+2 {
				corners = append(corners, corner{i, i, 9})
			}
			k := &corners[len(corners)-1]
			k.last, k.slowest = i, min(k.slowest, int(square-'0'))
		}
	}
	return corners
}

func (p painter) plan() drawing.Plan {
	b, half := p.board, p.edge(0)
	bends := lists.Map(cornersOf(b), func(k corner) drawing.Bend {
		return drawing.Bend{At: float64(k.first+k.last)/2 + 1, Sharpness: drawing.Sharpness(k.slowest, 1, 7)}
	})
	reaches := make([][2]float64, len(b.Rows))
	for row := range reaches {
		inner, outer := p.edges(row)
		if slices.Contains(b.Pits, row) {
			inner = half + kerb + p.box
		}
		if slices.Contains(b.SpinPoints, row) {
			outer -= kerb + p.box
		}
		reaches[row] = [2]float64{max(inner, half-p.lane), max(-outer, half-p.lane)}
	}
	reach := func(row int) (inner, outer float64) { return reaches[row][0], reaches[row][1] }
	return drawing.Plan{Spaces: len(b.Rows), Bends: bends, Width: 2 * half, Reach: reach, Outline: b.Outline}
}

func (p painter) paint() {
	b := p.board
	for i, row := range b.Rows {
		for l, square := range row {
			if square != '#' && square != '^' {
				p.square(i, l, square)
			}
		}
	}
	p.FinishLine(float64(len(b.Rows) - 1))
	for car, lane := range b.Grid {
		p.Dot(0.5, p.edge(lane)-p.lane/2, 0.55*p.size, drawing.Paper)
		p.Label(0.5, p.edge(lane)-p.lane/2, 0.9*p.size, drawing.Ink, car+1)
	}
	p.boxes()
	inner, outer := p.edges(b.FaultsFrom)
	p.Across(float64(b.FaultsFrom+1), inner+0.15, outer-0.15, drawing.Violet, 3, 4)
	for row := 0; row < len(b.Rows); row += 5 {
		edge := p.spinEdge(row)
		if slices.Contains(b.SpinPoints, row) {
			edge -= p.box
		}
		p.Label(float64(row)+0.5, edge-0.2, 0.75*p.size, drawing.Ink, row)
	}
	p.Caption(float64(b.FaultsFrom+1), 1, 0.9*p.size, drawing.Violet, "faults")
	p.Arrow(1.5)
}

func (p painter) square(row, lane int, square rune) {
	end := row + 1
	for end < len(p.board.Rows) && p.board.Rows[end][lane] == '^' {
		end++
	}
	inner := p.edge(lane)
	if square == '.' {
		p.Patch(float64(row), float64(end), inner, inner-p.lane, drawing.Asphalt)
		return
	}
	p.Patch(float64(row), float64(end), inner, inner-p.lane, drawing.Kerb)
	p.Label(float64(row+end)/2, inner-p.lane/2, p.size+1, drawing.Paper, string(square))
}

// boxes draws the pits and the spin-off points. Cars may share the row of a pit.
func (p painter) boxes() {
	for row := range p.board.Rows {
		at, owners := float64(row), ""
		for car, pit := range p.board.Pits {
			if pit == row {
				owners += fmt.Sprint(car + 1)
			}
		}
		if edge := p.edge(0) + kerb; owners != "" {
			p.Patch(at, at+1, edge, edge+p.box, drawing.Water)
			p.Label(at+0.5, edge+p.box/2, p.size*min(0.9, 2.2/float64(1+len(owners))), drawing.Ink, "P"+owners)
		}
		if edge := p.spinEdge(row); slices.Contains(p.board.SpinPoints, row) {
			p.Patch(at, at+1, edge, edge-p.box, drawing.Sand)
			p.Label(at+0.5, edge-p.box/2, p.size, drawing.Ink, "S")
		}
	}
}
