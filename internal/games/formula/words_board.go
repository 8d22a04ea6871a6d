package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func kmh(squares int) string { return fmt.Sprint(squares*formula.KMHPerSquare, " km/h") }

// landmarks describe a square as people find it on a real board, which has no numbers for its rows or lanes.
type landmarks struct {
	track   *formula.Track
	corners []formula.Stretch
}

func landmarksOf(track *formula.Track) landmarks { return landmarks{track, track.Stretches()} }

// cornerAt returns the index of the corner that has a row, or else of the next one, or -1 on a board with none.
func (l landmarks) cornerAt(row int) int {
	return min(max(0, slices.IndexFunc(l.corners, func(c formula.Stretch) bool { return c.Last >= row })), len(l.corners)-1)
}

// cornerText reads as in "corner 1 (60 to 120 km/h)": from its slowest square to its fastest line.
func (l landmarks) cornerText(i int) string {
	switch c := l.corners[i]; c.Fastest {
	case 0:
		return fmt.Sprintf("corner %d (%s, but not in every lane)", i+1, kmh(c.Slowest))
	case c.Slowest:
		return fmt.Sprintf("corner %d (%s)", i+1, kmh(c.Slowest))
	default:
		return fmt.Sprintf("corner %d (%d to %s)", i+1, c.Slowest*formula.KMHPerSquare, kmh(c.Fastest))
	}
}

// laneText counts among the squares that lie side by side in a row.
func (l landmarks) laneText(row, lane int) string {
	switch lane {
	case engine.OffTrack:
		return "off the track"
	case engine.InPit:
		return fmt.Sprint("in pit P", slices.Index(l.track.Pits, row)+1)
	}
	squares := l.track.Rows[row]
	width, from := len(squares)-strings.Count(squares, "#"), lane-strings.Count(squares[:lane], "#")
	switch {
	case width == 1:
		return "the only lane"
	case from == 0:
		return "infield lane"
	case from == width-1:
		return "outer lane"
	case width == 3:
		return "middle lane"
	}
	return words.Ordinal(from+1) + " lane from the infield"
}

// where counts from the nearest corner or the finish line.
func (l landmarks) where(row, lane int) string {
	if lane == engine.InPit && slices.Contains(l.track.Pits, row) {
		return l.laneText(row, lane)
	}
	side, rows := "in the pit lane", len(l.track.Rows)
	if lane != engine.InPit {
		side = l.laneText(row, lane)
	}
	nearest, text := rows, ""
	count := func(squares int, from string) {
		if squares < nearest {
			nearest, text = squares, words.Counted(squares, "square")+" "+from
		}
	}
	if next := l.cornerAt(row); next >= 0 {
		c, last := l.corners[next], (next+len(l.corners)-1)%len(l.corners)
		if c.First <= row && row <= c.Last {
			if c.First == c.Last {
				return fmt.Sprintf("on %s, %s", l.cornerText(next), side)
			}
			return fmt.Sprintf("on the %s row of %s, %s", words.Ordinal(row-c.First+1), l.cornerText(next), side)
		}
		count(l.track.Row(c.First-row), "before "+l.cornerText(next))
		count(l.track.Row(row-l.corners[last].Last), fmt.Sprint("after corner ", last+1))
	}
	// The line lies before the last row, which is the first square after it (F3).
	count(l.track.Row(row+1)+1, "after the finish line")
	count(l.track.Row(rows-2-row)+1, "before the finish line")
	return text + ", " + side
}
