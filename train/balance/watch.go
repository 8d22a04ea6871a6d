package balance

import (
	"fmt"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// mostMapped is the most circuits in a variant whose corners are measured.
const mostMapped = 12

// A watched is a race that notes what a study counts.
type watched struct {
	engine.Race
	catalog engine.Catalog
	game    *game
	notes
}

type notes struct {
	circuit   int
	course    course
	decisions int
	slots     [engine.MaxCars]int
	cards     []holding
	corners   []cornerNotes
	// overshot is the corner that the car on turn has just taken too fast, or -1.
	overshot int

	// rounds has every car's distance on the grid and after each round.
	rounds [][engine.MaxCars]int
}

// A holding is a card that chance gave to a seat, or to the table.
type holding struct {
	kind, name string
	seat       int
}

type cornerNotes struct{ paid, spins, blocked int }

func newWatched(race engine.Race, catalog engine.Catalog) *watched {
	w := &watched{Race: race, catalog: catalog, game: games[catalog.Game().Name()]}
	race.Listen(func(e engine.Event) {
		for len(w.rounds) <= e.Round {
			w.rounds = append(w.rounds, w.rounds[len(w.rounds)-1])
		}
		if e.Seat != engine.NoSeat {
			w.rounds[e.Round][e.Seat] = race.Standing(e.Seat).Distance
		}
		w.game.note(w, e)
	})
	return w
}

func (w *watched) Reset(setup engine.Setup) error {
	w.notes = notes{circuit: setup.Circuit, course: w.game.course(w.catalog, setup.Circuit), rounds: append(w.rounds[:0], [engine.MaxCars]int{}), overshot: -1}
	w.corners = make([]cornerNotes, len(w.course.corners))
	if err := w.Race.Reset(setup); err != nil {
		return err
	}
	if w.game.noteDeal != nil {
		w.game.noteDeal(w)
	}
	return nil
}

func (w *watched) Step(a engine.Action) error {
	w.decisions++
	return w.Race.Step(a)
}

// A course is a circuit as a study sees it.
type course struct {
	name    string
	lap     int
	corners []int // their spaces or rows
}

// nearest returns the corner nearest to a distance, before or after it.
func (c course) nearest(distance int) (corner int) {
	least := math.MaxInt
	for i, at := range c.corners {
		ahead := ((at-distance)%c.lap + c.lap) % c.lap
		if gap := min(ahead, c.lap-ahead); gap < least {
			corner, least = i, gap
		}
	}
	return corner
}

func (w *watched) winner() int {
	seat := 0
	for w.Standing(seat).Place != 1 {
		seat++
	}
	return seat
}

func (t tally) add(key string, holds bool) {
	if holds {
		t[key]++
	}
}

func cornerKey(what string, circuit, corner int) string {
	return fmt.Sprint("corner.", circuit+1, ".", corner+1, ".", what)
}

// countRace sums a race among equals.
func countRace(t tally, w *watched, _ []int) {
	winner := w.winner()
	t["races"]++
	t["decisions"] += float64(w.decisions)
	t["rounds"] += float64(w.Standing(winner).Rounds)
	t[fmt.Sprint("slot.", w.slots[winner]+1)]++
	t.add("stalled", w.Status() == engine.Truncated)
	if w.Cars() > 1 {
		countDrama(t, w, winner)
	}
	if len(w.catalog.Circuits()) > mostMapped {
		return
	}
	t[cornerKey("laps", w.circuit, 0)] += float64(w.Cars() * ((w.Length() + 1) / w.course.lap))
	for i, c := range w.corners {
		t[cornerKey("paid", w.circuit, i)] += float64(c.paid)
		t[cornerKey("spins", w.circuit, i)] += float64(c.spins)
		t[cornerKey("blocked", w.circuit, i)] += float64(c.blocked)
	}
}

// countDrama follows the lead up to the round in which the winner finishes. A leader that is only caught stays the leader.
func countDrama(t tally, w *watched, winner int) {
	last := min(w.Standing(winner).Rounds, len(w.rounds)-1)
	leader, halfway := -1, false
	for round := 1; round <= last; round++ {
		at := w.rounds[round][:w.Cars()]
		front := slices.Max(at)
		if leader < 0 || at[leader] < front {
			t.add("lead_changes", leader >= 0)
			leader = w.firstAt(at, front)
		}
		if !halfway && 2*front >= w.Length() {
			halfway = true
			ahead := len(slices.DeleteFunc(slices.Clone(at), func(d int) bool { return d <= at[winner] }))
			t["halfway"]++
			t.add("halfway_leader_wins", leader == winner)
			t.add("comebacks", 2*ahead >= w.Cars())
		}
	}
	for seat := range w.Cars() {
		if s := w.Standing(seat); s.Place == 2 {
			gap := w.rounds[last][winner] - w.rounds[last][seat]
			t["margin"] += float64(max(gap, -gap))
			t.add("close_finishes", s.Finished && s.Rounds == w.Standing(winner).Rounds)
		}
	}
}

// firstAt breaks a tie for the lead by the grid.
func (w *watched) firstAt(at []int, distance int) int {
	first := -1
	for seat, d := range at {
		if d == distance && (first < 0 || w.slots[seat] < w.slots[first]) {
			first = seat
		}
	}
	return first
}

// ladder names the sums of the races among the study's drivers.
const ladder = "ladder"

func pairKey(job string, rung, other int) string {
	return fmt.Sprint(job, ".", rung, ".before.", other)
}

// countPairs sums how often each driver finishes ahead of each other one.
func countPairs(t tally, job string, w *watched, rungs []int) {
	for a, rung := range rungs {
		for b, other := range rungs {
			t.add(pairKey(job, rung, other), rung != other && w.Standing(a).Place < w.Standing(b).Place)
		}
	}
}

// countLadder sums a race among drivers of different strength.
func countLadder(t tally, w *watched, rungs []int) {
	countPairs(t, ladder, w, rungs)
	t["ladder.races"]++
	t.add("ladder.upsets", rungs[w.winner()] != slices.Min(rungs))
}

// countCards sums, for some kinds of card, the wins of each holder or, for the table's cards, the winner's rounds.
func countCards(kinds ...string) func(tally, *watched, []int) {
	return func(t tally, w *watched, _ []int) {
		winner := w.winner()
		for _, card := range w.cards {
			if !slices.Contains(kinds, card.kind) {
				continue
			}
			gain := 0.0
			switch card.seat {
			case engine.NoSeat:
				gain = float64(w.Standing(winner).Rounds)
			case winner:
				gain = 1
			}
			for _, key := range []string{card.kind, card.kind + "." + card.name} {
				t["held."+key]++
				t["gain."+key] += gain
			}
		}
	}
}
