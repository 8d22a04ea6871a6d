package balance

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

// mostMapped is the most circuits in a variant whose corners are measured.
const mostMapped = 12

// A watched is a race that notes what a study counts.
type watched struct {
	engine.Race
	catalog engine.Catalog
	game    *adapter.Study
	adapter.Notes
	circuit   int
	decisions int
	// rounds has every car's distance on the grid and after each round.
	rounds [][engine.MaxCars]int
}

func newWatched(race engine.Race, catalog engine.Catalog) *watched {
	w := &watched{Race: race, catalog: catalog, game: &games.Of(catalog.Game()).Study}
	race.Listen(func(e engine.Event) {
		for len(w.rounds) <= e.Round {
			w.rounds = append(w.rounds, w.rounds[len(w.rounds)-1])
		}
		if e.Seat != engine.NoSeat {
			w.rounds[e.Round][e.Seat] = race.Standing(e.Seat).Distance
		}
		w.game.Note(&w.Notes, race, e)
	})
	return w
}

func (w *watched) Reset(setup engine.Setup) error {
	course := w.game.Course(w.catalog, setup.Circuit)
	w.Notes = adapter.Notes{Course: course, Corners: make([]adapter.Counts, len(course.Corners)), Spaces: make([]adapter.Counts, course.Lap), Overshot: -1}
	w.circuit, w.decisions, w.rounds = setup.Circuit, 0, append(w.rounds[:0], [engine.MaxCars]int{})
	if err := w.Race.Reset(setup); err != nil {
		return err
	}
	if w.game.NoteDeal != nil {
		w.game.NoteDeal(&w.Notes, w.Race)
	}
	return nil
}

func (w *watched) Step(a engine.Action) error {
	w.decisions++
	return w.Race.Step(a)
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
	t[fmt.Sprint("slot.", w.Slots[winner]+1)]++
	t.add("stalled", w.Status() == engine.Truncated)
	if w.Cars() > 1 {
		countDrama(t, w, winner)
		countPasses(t, w, w.lastRound(winner))
		countLeads(t, w, winner)
	}
	countCosts(t, w)
	if len(w.catalog.Circuits()) > mostMapped {
		return
	}
	t[cornerKey("laps", w.circuit, 0)] += float64(w.Cars() * ((w.Length() + 1) / w.Course.Lap))
	for i, c := range w.Corners {
		t[cornerKey("paid", w.circuit, i)] += float64(c.Paid)
		t[cornerKey("spins", w.circuit, i)] += float64(c.Spins)
		t[cornerKey("blocked", w.circuit, i)] += float64(c.Blocked)
		t[cornerKey("passes", w.circuit, i)] += float64(c.Passes)
	}
}

// followed counts the races that have the sums of countPasses, countLeads and countCosts. A stored part may lack them.
const followed = "followed"

// countCosts sums what a race takes of the cars, and of the players' time.
func countCosts(t tally, w *watched) {
	t[followed]++
	t["cars"] += float64(w.Cars())
	t["table_rounds"] += float64(len(w.rounds) - 1)
	for seat := range w.Cars() {
		t["turns"] += float64(w.Standing(seat).Rounds)
	}
	for _, c := range w.Spaces {
		t["spent"] += float64(c.Paid)
		t["spins"] += float64(c.Spins)
	}
}

func (w *watched) lastRound(winner int) int { return min(w.Standing(winner).Rounds, len(w.rounds)-1) }

// countPasses counts each time that a car ends a round ahead of one that it was last behind, from the end of
// round 1 to some last one. A pass is put where the car that was passed ends the round.
func countPasses(t tally, w *watched, last int) {
	var wasAhead [engine.MaxCars][engine.MaxCars]bool
	for _, at := range w.rounds[1 : last+1] {
		for a := range w.Cars() {
			for b := range w.Cars() {
				if at[a] <= at[b] {
					continue
				}
				if wasAhead[b][a] {
					t["overtakes"]++
					w.At(at[b]).Passes++
					if len(w.Corners) > 0 {
						w.Corners[w.Course.Nearest(at[b])].Passes++
					}
				}
				wasAhead[a][b], wasAhead[b][a] = true, false
			}
		}
	}
}

// openingRounds is how long the start of a race lasts.
const openingRounds = 4

func leadKey(when string, slot int) string { return fmt.Sprint("distance.", when, ".", slot+1) }

// countLeads sums how far each slot's car has come, to tell when an advantage arises.
func countLeads(t tally, w *watched, winner int) {
	last := w.lastRound(winner)
	for seat := range w.Cars() {
		t[leadKey("opening", w.Slots[seat])] += float64(w.rounds[min(openingRounds, last)][seat])
		t[leadKey("end", w.Slots[seat])] += float64(w.rounds[last][seat])
	}
}

// A chart has what happened on each space of each circuit. It gives no verdicts, and so needs no batches.
type chart [][]adapter.Counts

func (c *chart) add(circuit int, spaces []adapter.Counts) {
	for len(*c) <= circuit {
		*c = append(*c, nil)
	}
	if (*c)[circuit] == nil {
		(*c)[circuit] = make([]adapter.Counts, len(spaces))
	}
	for i, more := range spaces[:min(len(spaces), len((*c)[circuit]))] {
		sum := &(*c)[circuit][i]
		*sum = adapter.Counts{Paid: sum.Paid + more.Paid, Spins: sum.Spins + more.Spins, Blocked: sum.Blocked + more.Blocked, Passes: sum.Passes + more.Passes}
	}
}

// countDrama follows the lead up to the round in which the winner finishes. A leader that is only caught stays the leader.
func countDrama(t tally, w *watched, winner int) {
	last := w.lastRound(winner)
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
		if d == distance && (first < 0 || w.Slots[seat] < w.Slots[first]) {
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
		for _, card := range w.Cards {
			if !slices.Contains(kinds, card.Kind) {
				continue
			}
			gain := 0.0
			switch card.Seat {
			case engine.NoSeat:
				gain = float64(w.Standing(winner).Rounds)
			case winner:
				gain = 1
			}
			for _, key := range []string{card.Kind, card.Kind + "." + card.Name} {
				t["held."+key]++
				t["gain."+key] += gain
			}
		}
	}
}

// countMechanic sums the wins of seat 0, which is forbidden it.
func countMechanic(id string) func(tally, *watched, []int) {
	return func(t tally, w *watched, _ []int) {
		t["mechanic."+id+".races"]++
		t.add("mechanic."+id+".wins", w.winner() == 0)
	}
}
