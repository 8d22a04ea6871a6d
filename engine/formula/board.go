package formula

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Limits of a board.
const (
	// MaxLanes is the width of the widest board.
	MaxLanes      = 8
	minRows       = MaxSpeed + 1
	maxRows       = 1000
	maxSquareRows = 8
	maxSpinPoints = 64
)

// A Board is a track of rows and lanes, as its file states it.
type Board struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Each row lists its lanes from the pit side outwards: "." is a square, a digit
	// a corner square with that safe speed, "#" no road, and "^" carries on the
	// square of the row before. Row 0 is the grid, the last row the finish line.
	Rows       []string `json:"rows" file:"required" figure:"rows"`
	Grid       []int    `json:"grid" file:"required"`                                 // each car's lane
	Pits       []int    `json:"pits" file:"required"`                                 // each car's row
	SpinPoints []int    `json:"spin_points" file:"required" figure:"spin-off points"` // rows with a spin-off point
	FaultsFrom int      `json:"faults_from" file:"required"`                          // the row past which a fault holds (F19)
	Laps       int      `json:"laps,omitempty"`                                       // 0 for the ruleset's
	Outline    [][]int  `json:"outline,omitempty"`                                    // x and y of each row, for drawing

	// strands says that a car off the track cannot rejoin where the next row has an eighth lane. See [storedBoard].
	strands bool
}

// Label implements [engine.Document].
func (b *Board) Label() string { return cmp.Or(b.ID, b.Name) }

// Validate implements [engine.Document].
func (b *Board) Validate() error {
	var v validate.Report
	if b.validateRows(&v); v.Err() != nil {
		return v.Err()
	}
	last := len(b.Rows) - 1
	v.Count("grid", len(b.Grid), mostCars, mostCars)
	v.Count("pits", len(b.Pits), mostCars, mostCars)
	v.Count("spin_points", len(b.SpinPoints), 1, maxSpinPoints)
	v.Range("laps", b.Laps, 0, engine.MaxLaps)
	v.Range("faults_from", b.FaultsFrom, 0, last)
	for key, rows := range map[string][]int{"pits": b.Pits, "spin_points": b.SpinPoints} {
		for i, row := range rows {
			v.Range(validate.Path(key, i), row, 0, last)
		}
	}
	for i, lane := range b.Grid {
		path := validate.Path("grid", i)
		v.That(lane >= 0 && lane < len(b.Rows[0]) && b.Rows[0][lane] != '#', path, "row 0 has no lane %d", lane)
		v.That(!slices.Contains(b.Grid[:i], lane), path, "two cars start in lane %d", lane)
	}
	v.Outline(b.Outline, len(b.Rows))
	if v.Err() == nil {
		b.validateWays(&v)
	}
	return v.Err()
}

func (b *Board) validateRows(v *validate.Report) {
	v.Count("rows", len(b.Rows), minRows, maxRows)
	var length [MaxLanes]int
	for i, row := range b.Rows {
		path := validate.Path("rows", i)
		v.That(len(row) <= MaxLanes, path, "row %d has %d lanes, and the most is %d", i, len(row), MaxLanes)
		v.That(len(row) == len(b.Rows[0]), path, "row %d has %d lanes, but row 0 has %d", i, len(row), len(b.Rows[0]))
		v.That(strings.Trim(row, ".#^123456789") == "", path, `row %d is %q: use only ".", "#", "^" and 1 to 9`, i, row)
		if v.Err() != nil {
			return
		}
		for lane := range len(row) {
			switch row[lane] {
			case '#':
				length[lane] = 0
			case '^':
				v.That(length[lane] > 0, path, `row %d has "^" in lane %d, but no square comes before it`, i, lane)
				v.That(i > 1, path, "a square of the grid cannot run on into row 1")
				length[lane]++
				v.That(length[lane] <= maxSquareRows, path, "a square in lane %d is over %d rows long", lane, maxSquareRows)
			default:
				length[lane] = 1
			}
		}
	}
}

// validateWays makes sure that a car can go on from wherever it may stand.
func (b *Board) validateWays(v *validate.Report) {
	t := newTrack(b)
	next := func(row int) *trackRow { return &t.rows[t.Row(row+1)] }
	for i, row := range t.rows {
		for lane := range MaxLanes {
			if row.begins>>lane&1 != 0 {
				end := i + int(row.length[lane]) - 1
				v.That(next(end).begins&spread(1<<lane) != 0, validate.Path("rows", end), "lane %d of row %d is a dead end", lane, end)
			}
		}
	}
	for i, row := range b.SpinPoints {
		v.That(next(row).begins != 0, validate.Path("spin_points", i), "no square begins in the row after %d", row)
	}
	for i, row := range b.Pits {
		before := b.Rows[t.Row(row-1)][0] != '#' && b.Rows[row][0] != '^'
		v.That(before, validate.Path("pits", i), "the pit in row %d cannot be reached: no square of lane 0 ends in the row before", row)
		v.That(next(row).begins&1 != 0, validate.Path("pits", i), "the pit in row %d cannot be left: no square of lane 0 begins in the next row", row)
	}
}
