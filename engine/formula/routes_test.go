package formula

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// crowded has so many corner squares that its routes cannot all be listed.
func crowded() *Board {
	b := board("oval")
	for i, row := range []string{"#3456#", "#4^54#", "#5367#", "#6#45#", "#5566#"} {
		b.Rows[8+i] = row
	}
	b.Rows[25], b.Rows[26] = "876789", "987678"
	return b
}

// walk lists, by reading the board's text, every route of up to a length as
// "end, corners", by its length. Routes into the pit count only at full length.
func walk(s *stage, length int) (byLength map[int]map[string]bool, toPit map[string]bool) {
	rows, pit := s.track.Rows, s.pitAhead(s.seat)
	cell := func(distance, lane int) byte { return rows[s.track.Row(distance)][lane] }
	byLength, toPit = map[int]map[string]bool{}, map[string]bool{}
	var step func(distance, lane, done int, corners []Corner)
	step = func(distance, lane, done int, corners []Corner) {
		if byLength[done] == nil {
			byLength[done] = map[string]bool{}
		}
		byLength[done][fmt.Sprintf("%d/%d%v", distance, lane, corners)] = true
		if lane == 0 && distance+1 == pit && done+1 == length {
			toPit[fmt.Sprint(pit, "/pit", corners)] = true
		}
		for next := max(0, lane-1); next <= min(lane+1, len(rows[0])-1) && done < length; next++ {
			c, end := cell(distance+1, next), distance+1
			for cell(end+1, next) == '^' {
				end++
			}
			taken := slices.ContainsFunc(s.Seats[1:s.CarCount], func(o seat) bool {
				return s.track.Row(int(o.Distance)) == s.track.Row(end) && int(o.Lane) == next
			})
			switch {
			case c == '#' || c == '^' || taken:
			case c == '.':
				step(end, next, done+1, corners)
			default:
				step(end, next, done+1, append(slices.Clone(corners), Corner{int32(distance + 1), int8(c - '0')}))
			}
		}
	}
	step(int(s.Distance), int(s.Lane), 0, nil)
	return byLength, toPit
}

// reachable plays out every action for one speed, steering included.
func reachable(s *stage, speed int8, found map[string]bool) {
	before := *s.state
	for i := range s.options {
		o := s.options[i]
		if s.Phase == Driving && o.Length != speed {
			continue
		}
		if o.Verb == Steer || o.Verb == Step {
			s.take(&o)
			reachable(s, speed, found)
			*s.state = before
			s.offer()
			continue
		}
		found[fmt.Sprint(o.Route.End.String(), s.views[0].Corners(nil, &o))] = true
	}
}

func TestEveryRouteIsReachableAndNoOther(t *testing.T) {
	rng, steered := engine.RNG(1), 0
	for _, b := range []*Board{board("classic"), board("oval"), crowded()} {
		track := newTrack(b)
		for range 150 {
			// The slowest speed allowed is never dropped as a double of a lower one.
			speed, start := 1+rng.IntN(7), rng.IntN(len(b.Rows))
			var actors []actor
			for len(actors) < 4 {
				p := Position{Distance: int32(start + min(len(actors), 1)*(1+rng.IntN(6))), Lane: int8(rng.IntN(6))}
				if track.Ends(int(p.Distance))>>p.Lane&1 != 0 && !slices.ContainsFunc(actors, func(a actor) bool { return a.at == p.String() }) {
					actors = append(actors, actor{at: p.String(), speed: speed + 1, brakes: 5, parked: len(actors) > 0})
				}
			}
			s := scene{board: b, actors: actors}.start(t)
			byLength, wanted := walk(s, speed)
			maps.Copy(wanted, byLength[len(byLength)-1])
			got := map[string]bool{}
			reachable(s, int8(speed), got)
			want.Equal(t, fmt.Sprint(b.ID, " from ", actors, " at ", speed), slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(wanted)))
			steered += strings.Count(strings.Join(s.menu(), ""), "steered")
		}
	}
	want.Above(t, "some moves were steered", steered, 50)
}

func TestShippedBoardsNeedNoSteering(t *testing.T) {
	for _, name := range []string{"classic", "oval"} {
		b := board(name)
		for distance := range len(b.Rows) {
			for lane := range int8(6) {
				if p := (Position{Distance: int32(distance), Lane: lane}); newTrack(b).Ends(distance)>>lane&1 != 0 {
					menu := scene{board: b, actors: []actor{{at: p.String(), speed: 5}}}.start(t).menu()
					want.Lacks(t, fmt.Sprint("steering on ", name, " from ", p), strings.Join(menu, ""), "steered")
				}
			}
		}
	}
}

func TestBlockedSpeedsThatEndAlikeAreOneAction(t *testing.T) {
	want.Equal(t, "speeds", solo(t, actor{at: "24/2", speed: 4}, parked("27/2", 3)).speeds(), []int{1, 2, 3})
	want.Equal(t, "speeds behind a crawler", solo(t, actor{at: "24/2", speed: 2}, parked("27/2", 1)).speeds(), []int{1})
}
