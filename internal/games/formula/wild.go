package formula

import (
	"bytes"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// A paver lays a board row by row. The road runs from lane first up to, but not including, lane end.
type paver struct {
	*generate.Dice
	formula.Board
	lanes, first, end int
}

// wildBoard draws from the whole range that people design: short and long, twisty and open, narrow and wide.
func wildBoard(id string, d *generate.Dice) engine.Document {
	const longestRace, pitRun = 520, 6
	lanes := generate.Pick(d, 6, 6, 6, 7, 8)
	p := &paver{Dice: d, Board: formula.Board{ID: id}, lanes: lanes, end: lanes}
	length := d.Between(24, 76)
	if d.OneIn(3) {
		length += d.Between(0, 64)
	}
	var (
		width   = generate.Pick(d, 2, 3, 3, 3, 4, 4, 4, 5, 6)
		slowest = generate.Pick(d, 1, 2, 2, 2, 3, 3, 4, 5)
		fastest = min(slowest+d.Between(1, 4), 7)
		weights = make([]int, max(1, (length-pitRun)/generate.Pick(d, 6, 7, 8, 9, 10, 12, 15, 22))+1)
	)
	for i := range weights {
		weights[i] = generate.Pick(d, 0, 1, 2, 2, 3, 4, 9)
	}
	weights[len(weights)-1]++
	p.straight(pitRun-1, lanes)
	for i, rows := range generate.Split(max(0, length-2*pitRun-4*len(weights)), weights) {
		p.straight(2+rows, max(2, min(width+generate.Pick(d, -1, 0, 0, 0, 1), lanes)))
		if i < len(weights)-1 {
			p.corner(d.Between(slowest, fastest))
		}
	}
	p.straight(max(p.first, lanes-p.end, 1)+pitRun-1, lanes)

	rows, firstPit := len(p.Rows), generate.Pick(d, 2, 2, 3, 1)
	for car := range 6 {
		p.Grid, p.Pits = append(p.Grid, 5-car), append(p.Pits, (firstPit-car+rows)%rows)
	}
	p.FaultsFrom, p.Laps = d.Between(rows/3, rows/2), d.Between(1, min(8, max(3, longestRace/rows)))
	return &p.Board
}

func (p *paver) row() []byte {
	row := bytes.Repeat([]byte{'#'}, p.lanes)
	copy(row[p.first:p.end], bytes.Repeat([]byte{'.'}, p.lanes))
	return row
}

// straight lays rows whose edges move a lane at a time towards a width. Its first and last rows keep the
// edges of their neighbours, so that every square leads into a corner, and out of one.
func (p *paver) straight(rows, width int) {
	first := max(0, min((p.first+p.end-width)/2+p.Between(-1, 1), p.lanes-width))
	towards := func(from, to int) int { return from + max(-1, min(to-from, 1)) }
	neck := -1
	if rows >= 8 && p.OneIn(8) {
		neck = p.Between(4, rows-4)
	}
	for i := range rows {
		arrived := p.first == first && p.end == first+width
		if i > 0 && i < rows-1 {
			p.first, p.end = towards(p.first, first), towards(p.end, first+width)
		}
		row := p.row()
		if i == neck && arrived && width <= 3 {
			row[p.first] = '#'
		}
		p.Rows = append(p.Rows, string(row))
	}
}

// corner lays one to three rows, which are slowest and shortest on the inside, and their spin-off point.
func (p *paver) corner(speed int) {
	width, rows := p.end-p.first, make([][]byte, generate.Pick(p.Dice, 1, 1, 2, 2, 2, 3))
	for i := range rows {
		rows[i] = bytes.Repeat([]byte{'.'}, width)
	}
	var (
		rise      = generate.Pick(p.Dice, 0, 1, 1, 2, 2, 3) // in halves of a speed, from lane to lane
		short     = p.Between(0, (width+1)/2)               // the lanes that save squares
		staggered = p.OneIn(4)
		twice     = len(rows) == 3 && p.OneIn(2) // the outer lanes have a second corner square
	)
	for lane := range width {
		safe := byte('0' + min(speed+(lane*rise+1)/2, 9))
		switch {
		case lane < short:
			rows[0][lane] = safe
			for _, row := range rows[1:max(min(2, len(rows)), len(rows)-lane)] {
				row[lane] = '^'
			}
		case staggered:
			rows[min(lane-short, len(rows)-1)][lane] = safe
		case twice:
			rows[0][lane], rows[2][lane] = safe, safe
		default:
			rows[0][lane] = safe
		}
	}
	if width >= 3 && p.OneIn(3) {
		island := p.Between(1, width-2)
		for _, row := range rows {
			row[island] = '#'
		}
	}
	mirrored := p.OneIn(3)
	for _, lanes := range rows {
		if mirrored {
			slices.Reverse(lanes)
		}
		row := p.row()
		copy(row[p.first:], lanes)
		p.Rows = append(p.Rows, string(row))
	}
	p.SpinPoints = append(p.SpinPoints, len(p.Rows)-1-p.IntN(min(2, len(rows))))
}
