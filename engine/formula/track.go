package formula

import "math/bits"

// A Track is a board made ready for racing. Do not change it.
type Track struct {
	Board
	Bends   []Bend
	rows    []trackRow
	longest int // the rows of the longest square
}

// A trackRow describes the squares that begin in one row. Masks have a bit a lane.
type trackRow struct {
	begins  uint8
	special uint8 // corner squares and long squares
	spinOff int16 // rows from here to the nearest spin-off point
	length  [MaxLanes]uint8
	safe    [MaxLanes]uint8 // 0 for no corner
	back    [MaxLanes]uint8 // for a square that ends in this row, rows back to its first
}

func newTrack(b *Board) *Track {
	t := &Track{Board: *b, rows: make([]trackRow, len(b.Rows)), longest: 1}
	for i, text := range b.Rows {
		row := &t.rows[i]
		row.spinOff = int16(t.nearestSpinPoint(i))
		for lane := range len(text) {
			switch c := text[lane]; c {
			case '#':
			case '^':
				row.back[lane] = t.rows[i-1].back[lane] + 1
				first := &t.rows[i-int(row.back[lane])]
				first.length[lane]++
				first.special |= 1 << lane
				t.longest = max(t.longest, int(first.length[lane]))
			default:
				row.begins |= 1 << lane
				row.length[lane] = 1
				if c != '.' {
					row.safe[lane] = c - '0'
					row.special |= 1 << lane
				}
			}
		}
	}
	t.Bends = t.findBends()
	return t
}

// nearestSpinPoint counts the rows to it, preferring the earlier of two (F14).
func (t *Track) nearestSpinPoint(row int) int {
	nearest := len(t.rows)
	for _, point := range t.SpinPoints {
		ahead := t.Row(point - row)
		for _, gap := range [...]int{ahead - len(t.rows), ahead} {
			if d, best := max(gap, -gap), max(nearest, -nearest); d < best || d == best && gap < nearest {
				nearest = gap
			}
		}
	}
	return nearest
}

// spread adds to a mask of lanes the lanes beside them.
func spread(lanes uint8) uint8 { return lanes | lanes<<1 | lanes>>1 }

// outermost keeps the highest lane of a mask.
func outermost(lanes uint8) uint8 { return 0x80 >> bits.LeadingZeros8(lanes) }

// Row returns the row that a distance falls on.
func (t *Track) Row(distance int) int {
	row := int(int32(distance) % int32(len(t.rows)))
	if row < 0 {
		row += len(t.rows)
	}
	return row
}

// Ends has a bit for each lane in which a square has its last row at a distance.
func (t *Track) Ends(distance int) (lanes uint8) {
	row, next := t.Rows[t.Row(distance)], t.Rows[t.Row(distance+1)]
	for lane := range len(row) {
		if row[lane] != '#' && next[lane] != '^' {
			lanes |= 1 << lane
		}
	}
	return lanes
}

// Line is the distance at which a car completes so many laps (F3).
func (t *Track) Line(laps int) int { return laps*len(t.rows) - 1 }

// lapsAt counts the laps that a car at a distance has behind it.
func (t *Track) lapsAt(distance int) int { return max(0, (distance+1)/len(t.rows)) }

// SpinPoint is where a car goes that spins on a corner (F14).
func (t *Track) SpinPoint(c Corner) Position {
	return Position{Distance: c.At + int32(t.rows[t.Row(int(c.At))].spinOff), Where: OffTrack}
}

// pitAfter is the distance of a car's pit at the end of a lap; lap 0 ends at the grid (F15).
func (t *Track) pitAfter(lap, car int) int {
	row := t.Pits[car]
	if 2*row >= len(t.rows) {
		row -= len(t.rows)
	}
	return lap*len(t.rows) + row
}

// PitBehind is where F12 sends a car, counted from 0, that leaves the track at a corner.
func (t *Track) PitBehind(c Corner, car int) Position {
	return Position{Distance: int32(t.pitAfter(t.lapsAt(int(c.At)-1), car)), Where: InPit}
}

// PitAhead is the distance of the next pit that a car, counted from 0, may stop
// in before the finish, or [NoPit] (F15).
func (t *Track) PitAhead(distance, car, finish int) int {
	rows := len(t.rows)
	lap := 1
	if first := t.pitAfter(1, car); distance >= first {
		lap += int(int32(distance-first)/int32(rows)) + 1
	}
	if t.Line(lap) >= finish {
		return NoPit
	}
	return t.pitAfter(lap, car)
}

// NoPit is a distance that no car reaches.
const NoPit = 1 << 30

// Where says what a car stands on.
type Where uint8

// A car that is OffTrack is at a spin-off point or beside the track.
const (
	OnTrack Where = iota
	OffTrack
	InPit
	Gone // it has left the race
)

// A Position is a car's place. A long square goes by its last row (F3).
type Position struct {
	Distance int32 `json:"distance"`
	Lane     int8  `json:"lane"`
	Where    Where `json:"where"`
}

// A Corner is a corner square on one particular lap.
type Corner struct {
	At   int32 `json:"at"` // the distance of its first row
	Safe int8  `json:"safe"`
}
