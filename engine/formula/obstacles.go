package formula

import "math/bits"

// An Obstacle is a car on the track, as the cars behind it meet it (F7, F8).
type Obstacle struct {
	FirstRow    int16 // of its square
	Lane, Speed int8
}

// Obstacle describes a car that stands on the track at a position.
func (t *Track) Obstacle(p Position, speed int8) Obstacle {
	row := t.Row(int(p.Distance))
	return Obstacle{int16(row - int(t.rows[row].back[p.Lane&7])), p.Lane, speed}
}

// Among is [Survey.Clear] with cars in the way. It returns the length of the longest route that it found.
func (s *Survey) Among(t *Track, from Position, squares, finish int, cars []Obstacle) int {
	s.begin(t, from, finish)
	for _, car := range cars {
		s.block(int(car.FirstRow), car.Lane)
	}
	s.sweep(squares)
	return s.reach
}

// SpeedBehind is the speed of the fastest car that bars the next step from a position on the track (F8).
func (t *Track) SpeedBehind(at Position, cars []Obstacle) (fastest int8) {
	next := int16(t.Row(int(at.Distance) + 1))
	for _, car := range cars {
		if car.FirstRow == next && spread(1<<at.Lane)>>car.Lane&1 != 0 {
			fastest = max(fastest, car.Speed)
		}
	}
	return fastest
}

// Room is the lanes of a row whose neighbours are just like it: side by side, and without a corner or a long square. It is 0 for any other row.
func (t *Track) Room(row int) int {
	lanes := t.rows[row].begins
	for at := row - 1; at <= row+1; at++ {
		if r := &t.rows[t.Row(at)]; r.begins != lanes || r.special != 0 || t.Ends(at) != lanes {
			return 0
		}
	}
	if run := lanes >> bits.TrailingZeros8(lanes); run&(run+1) != 0 {
		return 0
	}
	return bits.OnesCount8(lanes)
}
