package solver

import (
	"context"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A route is a way to make a move, with its distances counted from where the move begins.
type route struct {
	end     formula.Position
	corners []formula.Corner // those taken too fast, up to the first that ends the move
}

// A routeKey is all that decides the routes of a move.
type routeKey struct {
	row, speed      int
	lane            int8
	where           formula.Where
	toPit, toFinish int // or beyond
}

// beyond is further than any move goes.
const beyond = 8*formula.MaxSpeed + 1

// A routeFinder lists routes square by square. The engine's survey thins a
// crowded list, but this merges only routes that end alike, so it misses none.
type routeFinder struct {
	*Solution
	// ctx cuts a list short, since one can take long on a board full of corners. The solution is then dropped.
	ctx   context.Context
	known map[routeKey][]route
}

func (f *routeFinder) routes(from formula.Position, speed int) []route {
	at := int(from.Distance)
	key := routeKey{f.Track.Row(at), speed, from.Lane, from.Where, beyond, min(f.finish-at, beyond)}
	if f.Pits {
		key.toPit = min(f.Track.PitAhead(at, f.Car, f.finish)-at, beyond)
	}
	routes, ok := f.known[key]
	if !ok {
		routes = f.list(key)
		f.known[key] = routes
	}
	return routes
}

func (f *routeFinder) list(key routeKey) (done []route) {
	routes := []route{{end: formula.Position{Lane: key.lane, Where: key.where}}}
	for step := 1; step <= key.speed; step++ {
		var longer []route
		seen := map[string]bool{}
		for _, r := range routes {
			if f.ctx.Err() != nil {
				return nil
			}
			if step == key.speed && r.end == (formula.Position{Distance: int32(key.toPit - 1)}) {
				done = append(done, route{formula.Position{Distance: int32(key.toPit), Where: formula.InPit}, r.corners})
			}
			for _, lane := range f.nextLanes(key.row, r.end) {
				next, leaves := f.step(key, r, lane)
				if id := f.identity(key, next, leaves); !seen[id] && leaves {
					seen[id], done = true, append(done, next)
				} else if !seen[id] {
					seen[id], longer = true, append(longer, next)
				}
			}
		}
		routes = longer
	}
	return append(done, routes...)
}

func (f *routeFinder) square(row int, lane int8) byte { return f.Track.Rows[f.Track.Row(row)][lane] }

// nextLanes lists the squares that a step may go to (F6, F14, F16).
func (f *routeFinder) nextLanes(firstRow int, from formula.Position) (lanes []int8) {
	for lane := range int8(len(f.Track.Rows[0])) {
		if square := f.square(firstRow+int(from.Distance)+1, lane); square == '#' || square == '^' {
			continue
		}
		switch {
		case from.Where == formula.OffTrack:
			lanes = []int8{lane}
		case from.Where == formula.InPit && lane == 0, from.Where == formula.OnTrack && max(lane-from.Lane, from.Lane-lane) <= 1:
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// step takes a route one square on, and reports whether the car is sure to leave the track there.
func (f *routeFinder) step(key routeKey, r route, lane int8) (next route, leaves bool) {
	next = route{formula.Position{Distance: r.end.Distance + 1, Lane: lane}, r.corners}
	square := f.square(key.row+int(next.end.Distance), lane)
	if excess := key.speed - int(square-'0'); square != '.' && excess > 0 && int(next.end.Distance) <= key.toFinish {
		next.corners, leaves = append(slices.Clip(r.corners), formula.Corner{At: next.end.Distance, Safe: int8(square - '0')}), excess >= formula.GrossExcess
	}
	for f.square(key.row+int(next.end.Distance)+1, lane) == '^' {
		next.end.Distance++
	}
	return next, leaves
}

// identity is the same for two routes that nothing can tell apart.
func (f *routeFinder) identity(key routeKey, r route, leaves bool) string {
	var id []byte
	if !leaves {
		id = fmt.Append(id, r.end)
	}
	for _, c := range r.corners {
		c.At += int32(key.row)
		id = fmt.Append(id, " ", min(key.speed-int(c.Safe), formula.GrossExcess), f.Track.SpinPoint(c).Distance, int(c.At)/len(f.Track.Rows))
	}
	return string(id)
}
