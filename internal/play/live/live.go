// Package live runs races in which people take part: on a screen, at a terminal or at a real table.
// Each move goes into a journal before it is answered, so a race outlasts the process.
package live

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// ErrStale is the error for a request made on an earlier state of the race.
var ErrStale = errors.New("the race has moved on since that was shown")

// An Opener makes the driver that has a name.
type Opener func(series *env.Series, name string) (env.Entrant, error)

// A Race is not safe for concurrent use.
type Race struct {
	header
	journal, lock string
	series        *env.Series
	open          Opener
	inMiles       bool
	// These are made when first needed.
	runner *runner.Runner
	coach  *coach.Coach

	race  *engine.Recorder
	story story
	board board
	// Revision counts the changes, undoing among them, so it tells every state that was ever shown from every other.
	revision int
	// size is the journal's, as last read or written. Any other size means that another process has written to it.
	size     int64
	moves    []move
	entries  []entry
	forfeits env.Forfeits
	// sealed counts the entries that can no longer be undone.
	sealed int
}

// An entry is a person's choice, with how many moves and turns came before it.
type entry struct{ seat, moves, turns int }

// Seats lists who drives each car.
func (r *Race) Seats() (seats []Seat) {
	for i, driver := range r.Drivers {
		seats = append(seats, Seat{driver, r.Names[i], r.Colours[i]})
	}
	return seats
}

func (r *Race) isPerson(seat int) bool { return Seat{Driver: r.Drivers[seat]}.IsPerson() }

// People lists their seats.
func (r *Race) People() (seats []int) {
	for seat := range r.Drivers {
		if r.isPerson(seat) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// IsCompanion reports whether the people are at a real table.
func (r *Race) IsCompanion() bool { return slices.Contains(r.Drivers, AtTable) }

// IsOver reports whether the race has ended.
func (r *Race) IsOver() bool { return r.race.Status() != engine.Running }

// Series is that of the race's one circuit and ruleset.
func (r *Race) Series() *env.Series { return r.series }

// Revision is that of [State].
func (r *Race) Revision() int { return r.revision }

// Outcome returns a race that is over, for its standings, and who gave it up.
func (r *Race) Outcome() (engine.Race, env.Forfeits) { return r.race, r.forfeits }

// TellInMiles gives the story's speeds in mph.
func (r *Race) TellInMiles() error {
	r.inMiles = true
	return r.rewind(r.moves)
}

// rewind makes the race again from its start and some moves.
func (r *Race) rewind(moves []move) error {
	r.race, r.moves, r.entries, r.sealed, r.forfeits = engine.NewRecorder(r.series.Catalog()), nil, nil, 0, env.Forfeits{}
	r.story = newStory(r.game(), r.race, r.inMiles)
	r.race.Listen(r.note)
	err := r.race.Reset(r.Setup)
	for i := 0; i < len(moves) && err == nil; i++ {
		err = r.apply(moves[i])
	}
	return err
}

func (r *Race) note(e engine.Event) {
	r.story.note(e)
	if !r.IsCompanion() && (e.Seat == engine.NoSeat || r.Drivers[e.Seat] != Human || r.game().Reveals(e) || len(r.entries) > 0 && r.entries[len(r.entries)-1].seat != e.Seat) {
		r.sealed = len(r.entries)
	}
}

// in returns the move as a race that waits for it takes it.
func (m move) in(race engine.Race) (made engine.Move, err error) {
	if made = (engine.Move{Spot: m.Spot, Forfeit: m.Forfeit}); m.Spot == nil && !m.Forfeit {
		made.Action, err = engine.Find(race, m.Action)
	}
	return made, err
}

// apply makes a move. After an error, rewind.
func (r *Race) apply(m move) error {
	if r.IsOver() {
		return errors.New("the race is over")
	}
	seat := r.race.Seat()
	made, err := m.in(r.race)
	if err != nil {
		return err
	}
	if r.isPerson(seat) && !m.Follows {
		r.entries = append(r.entries, entry{seat, len(r.moves), len(r.story.turns)})
	}
	r.moves, r.forfeits[seat] = append(r.moves, m), r.forfeits[seat] || m.Forfeit
	if r.IsCompanion() || len(r.entries) == r.sealed {
		return made.Apply(r.race)
	}
	viewer := r.entries[len(r.entries)-1].seat
	before := r.game().SilentDraws(r.race, viewer)
	if err = made.Apply(r.race); r.game().SilentDraws(r.race, viewer) != before {
		r.sealed = len(r.entries)
	}
	return err
}

// drive plays on until a person is on turn. The drivers' random numbers depend on the number of the move, so a restart does not change them.
func (r *Race) drive() error {
	if r.IsOver() || r.isPerson(r.race.Seat()) {
		return nil
	}
	if r.runner == nil {
		field := runner.New()
		for seat, name := range r.Drivers {
			var e env.Entrant
			if !r.isPerson(seat) && r.Setup.Pilots[seat].Plays() {
				var err error
				if e, err = r.open(r.series, name); err != nil {
					return err
				}
			}
			field.Add(name, e.Driver())
		}
		r.runner, field.Context = field, r.series.Context()
	}
	state := runner.NewState(engine.Derive(r.Setup.Seed, "live", uint64(len(r.moves))))
	if err := r.runner.Drive(runner.Lane{Race: journaled{r.race, r}, State: &state}); err != nil {
		return err
	}
	if !r.IsOver() && !r.isPerson(r.race.Seat()) {
		return errors.New("a car has no driver")
	}
	return nil
}

// A journaled race makes each step one of the moves of a live one.
type journaled struct {
	engine.Race
	live *Race
}

func (j journaled) Step(a engine.Action) error {
	if !j.Allows(a) {
		return engine.Illegal(j.Race, a)
	}
	return j.live.apply(move{Action: j.Describe(a)})
}

func (j journaled) Forfeit() error { return j.live.apply(move{Forfeit: true}) }

func (r *Race) game() *adapter.Game { return games.Of(r.series.Catalog().Game()) }

// Screen is what a seat can see.
func (r *Race) Screen(seat int) display.Screen { return r.game().Screen(r.race.View(seat)) }

// change keeps so many moves, lets a job add more, and stores that. If anything fails, the race stays as it was.
func (r *Race) change(revision, keep int, job func() error) (err error) {
	if revision != r.revision {
		return ErrStale
	}
	before, boardBefore := slices.Clip(r.moves), r.board
	if r.board.PutBack = nil; keep < len(before) {
		err = r.rewind(before[:keep])
	}
	if err == nil {
		err = job()
	}
	if err == nil {
		err = r.record(change{keep, r.moves[keep:], r.board, r.IsOver()})
	}
	if err != nil {
		r.board = boardBefore
		return errors.Join(err, r.rewind(before))
	}
	r.revision++
	return nil
}

// enter makes a person's move, and those of the drivers that follow.
func (r *Race) enter(revision int, own func() error) error {
	return r.change(revision, len(r.moves), func() error {
		if r.IsOver() {
			return input.Errorf("the race is over")
		}
		if err := own(); err != nil {
			return input.Bad(err)
		}
		return r.drive()
	})
}

// Play makes a choice of the person on turn, given as its [display.Choice.Steps].
func (r *Race) Play(revision int, steps ...engine.Action) error {
	return r.enter(revision, func() error {
		decision := display.Of(r.Screen(r.race.Seat())).Decision
		if decision == nil || !slices.ContainsFunc(decision.Choices, func(c display.Choice) bool { return slices.Equal(c.Steps(), steps) }) {
			return fmt.Errorf("%w: %v is not among the choices", engine.ErrIllegalAction, steps)
		}
		for i, a := range steps {
			if err := r.apply(move{Action: r.race.Describe(a), Follows: i > 0}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Forfeit takes the person on turn out of the race.
func (r *Race) Forfeit(revision int) error {
	return r.enter(revision, func() error { return r.apply(move{Forfeit: true}) })
}

func (r *Race) canUndo() bool {
	return len(r.entries) > r.sealed && (r.IsCompanion() || !r.IsOver() && r.entries[len(r.entries)-1].seat == r.race.Seat())
}

// Undo takes back a person's last choice. On the screen that works only while it has revealed nothing.
func (r *Race) Undo(revision int) error {
	if revision != r.revision {
		return ErrStale
	} else if !r.canUndo() {
		return input.Errorf("there is nothing to undo since the last card or die was revealed")
	}
	shown := r.State()
	return r.change(revision, r.entries[len(r.entries)-1].moves, func() error {
		r.putBack(&shown)
		return nil
	})
}

// Replay returns the file of a race that is over. Until then it would give the seed away.
func (r *Race) Replay() ([]byte, error) {
	file, err := r.race.Replay(r.Names)
	return file, input.Bad(err)
}
