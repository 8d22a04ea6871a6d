package formula

import (
	"math/bits"
	"slices"
)

const (
	// maxBundles bounds the work of a survey: rows of corner squares multiply the routes.
	maxBundles = 16
	// horizon is more rows than one move can cover.
	horizon = 128
	// noLimit stands for the safe speed of a route without corner squares.
	noLimit = 99
)

// A trail lists the corner squares of a route, the latest in the lowest bits.
// Each is its row, counted from the survey's start, and its lane.
type trail struct{ low, high uint64 }

const trailBits = 10

func (t trail) with(row, lane int) trail {
	return trail{t.low<<trailBits | uint64(row<<3|lane), t.high<<trailBits | t.low>>(64-trailBits)}
}

func (t trail) latest() (row, lane int) { return int(t.low >> 3 & (horizon - 1)), int(t.low & 7) }

func (t trail) earlier() trail {
	return trail{t.low>>trailBits | t.high<<(64-trailBits), t.high >> trailBits}
}

// A bundle is the routes of one length that end in one row, by way of the same corner squares.
type bundle struct {
	trail trail
	row   uint8 // counted from the start
	lanes uint8
	safe  int8 // the lowest safe speed on the trail
}

// A Route is one way to make a move. Routes with the same end and the same
// corner squares are one.
type Route struct {
	End Position
	// Safe is the lowest safe speed on the way, and above any speed if there is none.
	Safe   int8
	bundle uint8
}

// Beside reports whether two routes of one survey differ at most in the lane that they end in.
func (r *Route) Beside(other *Route) bool {
	return r.bundle == other.bundle && r.End.Where == other.End.Where
}

// A Survey finds the routes from one position (F6, F7). The zero value is ready.
type Survey struct {
	track   *Track
	from    Position
	fromRow int
	finish  int // counted from the start
	// reach is the longest length with a route listed. From crowdedAt on, the lists lack some.
	reach, crowdedAt int
	starts           [MaxSpeed + 2]uint8 // where each length's bundles begin
	taken            [horizon]uint8      // by first row from the start, the squares that hold a car
	bundles          [1 + MaxSpeed*maxBundles]bundle
}

// Clear surveys an empty track for moves of up to so many squares. Corners
// past the finish are left out (F10).
func (s *Survey) Clear(t *Track, from Position, squares, finish int) {
	s.begin(t, from, finish)
	s.sweep(squares)
}

func (s *Survey) begin(t *Track, from Position, finish int) {
	s.track, s.from, s.fromRow, s.finish = t, from, t.Row(int(from.Distance)), finish-int(from.Distance)
	s.taken = [horizon]uint8{}
}

// block marks the square of a car, unless it lies beyond the finish (F7).
func (s *Survey) block(firstRow int, lane int8) {
	rows, last := len(s.track.rows), min(horizon-1, s.finish)
	row := firstRow - s.fromRow
	row += rows & ((row - 1) >> 63)
	// Branches on the row could not be predicted. So a mark that is too far goes to row 0, which no move enters.
	for lap := 0; lap < horizon; lap += rows {
		s.taken[(row+lap)&((row+lap-last-1)>>63)&(horizon-1)] |= 1 << (lane & 7)
	}
}

func (s *Survey) row(fromStart int) *trackRow {
	rows := s.track.rows
	row := s.fromRow + fromStart
	for row >= len(rows) {
		row -= len(rows)
	}
	return &rows[row]
}

// firstLanes are the squares that the first step may go to, were they free (F6, F14, F16).
func (s *Survey) firstLanes() uint8 {
	switch next := s.row(1).begins; s.from.Where {
	case InPit:
		return 1
	case OffTrack:
		if s.track.strands && next>>(MaxLanes-1) != 0 {
			return 0
		}
		return outermost(next)
	default:
		return next & spread(1<<(s.from.Lane&7))
	}
}

// sweep lists the routes of each length from those one square shorter.
func (s *Survey) sweep(squares int) {
	s.bundles[0] = bundle{lanes: 1 << (s.from.Lane & 7), safe: noLimit}
	s.starts[0], s.starts[1] = 0, 1
	s.reach, s.crowdedAt = 0, MaxSpeed+1
	for length := 1; length <= squares; length++ {
		first, end := s.starts[length-1], s.starts[length]
		s.starts[length+1] = end
		for i := first; i < end; i++ {
			b := &s.bundles[i]
			at := b.row + 1
			row := s.row(int(at))
			open := spread(b.lanes) & row.begins
			if length == 1 {
				open = s.firstLanes()
			}
			open &^= s.taken[at%horizon]
			// Most lengths have one bundle, or begin with a plain one.
			if plain := open &^ row.special; plain != 0 && s.starts[length+1] == end {
				next := &s.bundles[end]
				next.trail, next.row, next.lanes, next.safe = b.trail, at, plain, b.safe
				s.starts[length+1]++
			} else if plain != 0 {
				s.add(length, b.trail, at, plain, b.safe)
			}
			for open &= row.special; open != 0; open &= open - 1 {
				s.addSpecial(length, b, row, bits.TrailingZeros8(open)&7)
			}
		}
		if s.starts[length+1] == end {
			return
		}
		s.reach = length
	}
}

func (s *Survey) addSpecial(length int, from *bundle, row *trackRow, lane int) {
	trail, at, lowest := from.trail, from.row+1, from.safe
	if safe := int8(row.safe[lane]); safe != 0 && int(at) <= s.finish {
		trail, lowest = trail.with(int(at), lane), min(lowest, safe)
	}
	s.add(length, trail, at+row.length[lane]-1, 1<<lane, lowest)
}

// add lists a bundle. When the list is full, the one with the slowest corner gives way.
// It takes the fields one by one, since a struct put together in memory stalls the CPU when it is copied.
func (s *Survey) add(length int, trail trail, row, lanes uint8, safe int8) {
	end := s.starts[length+1]
	listed := s.bundles[s.starts[length]:end]
	for i := range listed {
		if other := &listed[i]; other.row == row && other.trail == trail {
			other.lanes |= lanes
			return
		}
	}
	var slot *bundle
	if len(listed) < maxBundles {
		slot = &s.bundles[end]
		s.starts[length+1]++
	} else {
		s.crowdedAt, slot = min(s.crowdedAt, length), &listed[0]
		for i := range listed {
			if listed[i].safe < slot.safe {
				slot = &listed[i]
			}
		}
		if safe <= slot.safe {
			return
		}
	}
	slot.trail, slot.row, slot.lanes, slot.safe = trail, row, lanes, safe
}

// Routes appends the routes of exactly a length that stay on the track.
func (s *Survey) Routes(dst []Route, length int) []Route {
	for i, end := s.span(length); i < end; i++ {
		for lanes := s.bundles[i].lanes; lanes != 0; lanes &= lanes - 1 {
			dst = append(dst, s.route(i, lanes))
		}
	}
	return dst
}

// PitRoutes appends the routes of exactly a length that end in the pit at a distance (F15).
func (s *Survey) PitRoutes(dst []Route, length, pit int) []Route {
	if length == 1 && s.from.Where != OnTrack {
		return dst
	}
	for i, end := s.span(length - 1); i < end; i++ {
		if b := &s.bundles[i]; b.lanes&1 != 0 && int(s.from.Distance)+int(b.row)+1 == pit {
			dst = append(dst, Route{Position{Distance: int32(pit), Where: InPit}, b.safe, i})
		}
	}
	return dst
}

// mayEnterPit is a quick test that spares most calls of PitRoutes.
func (s *Survey) mayEnterPit(length, pit int) bool {
	rows := pit - int(s.from.Distance)
	return rows >= length && rows <= length*s.track.longest
}

// span returns the indexes of the bundles of a length.
func (s *Survey) span(length int) (first, end uint8) {
	if length > s.reach {
		return 0, 0
	}
	return s.starts[length], s.starts[length+1]
}

// route is the route of bundle i that ends in the lowest of the lanes.
func (s *Survey) route(i, lanes uint8) Route {
	b := &s.bundles[i]
	end := Position{Distance: s.from.Distance + int32(b.row), Lane: int8(bits.TrailingZeros8(lanes))}
	if i == 0 {
		end = s.from
	}
	return Route{end, b.safe, i}
}

// Corners appends a route's corner squares, in the order in which it enters them.
func (s *Survey) Corners(dst []Corner, r Route) []Corner {
	first := len(dst)
	for t := s.bundles[r.bundle].trail; t != (trail{}); t = t.earlier() {
		row, lane := t.latest()
		dst = append(dst, Corner{s.from.Distance + int32(row), int8(s.row(row).safe[lane])})
	}
	slices.Reverse(dst[first:])
	return dst
}

// explore finds how long a route can be, up to so many squares, and the lengths
// that end in a pit, as a bit set. It ignores corners, so it is exact where the
// lists of sweep are crowded.
func (s *Survey) explore(squares, pit int) (longest int, pitLengths uint) {
	var lanes [horizon]uint8 // by last row, where routes of the present length end
	lanes[0] = 1 << (s.from.Lane & 7)
	pitRow := pit - int(s.from.Distance)
	for length := 1; length <= squares; length++ {
		if pitRow > 0 && pitRow <= horizon && lanes[pitRow-1]&1 != 0 && (length > 1 || s.from.Where == OnTrack) {
			pitLengths |= 1 << length
		}
		var next [horizon]uint8
		for at := length - 1; at <= (length-1)*maxSquareRows; at++ {
			row := s.row(at + 1)
			open := spread(lanes[at]) & row.begins
			if length == 1 {
				open = s.firstLanes()
			}
			for open &^= s.taken[at+1]; open != 0; open &= open - 1 {
				lane := bits.TrailingZeros8(open)
				next[at+int(row.length[lane])] |= 1 << lane
				longest = length
			}
		}
		lanes = next
	}
	return longest, pitLengths
}
