// Package live runs races in which people take part, on a screen or at a real table. Each
// move goes into a journal before it is answered, so a race outlasts the process.
package live

import (
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// The drivers that are people.
const (
	// Human plays by the full rules, on the screen.
	Human = agents.Human
	// AtTable plays on a real board, and enters only where the car ended.
	AtTable = "table"
)

// ErrStale is the error for a request made on an earlier state of the race.
var ErrStale = errors.New("the race has moved on since that was shown")

// An Opener makes the drivers that have some names.
type Opener func(series *env.Series, name string) (env.Entrant, error)

// A Race is not safe for concurrent use.
type Race struct {
	header
	journal string
	series  *env.Series
	open    Opener
	runner  *runner.Runner // made when first needed

	race  *engine.Recorder
	story story
	// Revision counts the changes, undoing among them, so it tells every state that was ever shown from every other.
	revision int
	// size is the journal's, as last read or written. Any other size means that another process has written to it.
	size    int64
	moves   []move
	entries []entry
	// sealed counts the entries that can no longer be undone.
	sealed int
}

// A move is as in a replay.
type move struct {
	Action string       `json:"action,omitempty"`
	Spot   *engine.Spot `json:"spot,omitempty"`
}

// An entry is a person's move: how many moves and turns came before it.
type entry struct{ moves, turns int }

func (r *Race) isPerson(seat int) bool { return r.Drivers[seat] == Human || r.Drivers[seat] == AtTable }

// IsCompanion reports whether the people are at a real table.
func (r *Race) IsCompanion() bool { return slices.Contains(r.Drivers, AtTable) }

// IsOver reports whether the race has ended.
func (r *Race) IsOver() bool { return r.race.Status() != engine.Running }

// Series is that of the race's one circuit and ruleset.
func (r *Race) Series() *env.Series { return r.series }

// rewind makes the race again from its start and some moves.
func (r *Race) rewind(moves []move) error {
	r.race, r.story, r.moves, r.entries, r.sealed = engine.NewRecorder(r.series.Catalog()), story{}, nil, nil, 0
	r.race.Listen(r.note)
	err := r.race.Reset(r.Setup)
	for i := 0; i < len(moves) && err == nil; i++ {
		err = r.apply(moves[i])
	}
	return err
}

func (r *Race) note(e engine.Event) {
	r.story.note(r.game(), r.race, e)
	if !r.IsCompanion() && (e.Seat == engine.NoSeat || r.Drivers[e.Seat] != Human || r.game().Reveals(e)) {
		r.sealed = len(r.entries)
	}
}

// apply makes a move. After an error, rewind.
func (r *Race) apply(m move) (err error) {
	if r.IsOver() {
		return errors.New("the race is over")
	}
	made, seat, viewer := engine.Move{Spot: m.Spot}, r.race.Seat(), slices.Index(r.Drivers, Human)
	if m.Spot == nil {
		if made.Action, err = engine.Find(r.race, m.Action); err != nil {
			return err
		}
	}
	if r.isPerson(seat) {
		r.entries = append(r.entries, entry{len(r.moves), len(r.story.turns)})
	}
	r.moves = append(r.moves, m)
	if viewer < 0 {
		return made.Apply(r.race)
	}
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

func (j journaled) Step(a engine.Action) error { return j.live.apply(move{Action: j.Describe(a)}) }

func (r *Race) game() *adapter.Game { return games.Of(r.series.Catalog().Game()) }

func (r *Race) screen(seat int) display.Screen { return r.game().Screen(r.race.View(seat)) }

// change keeps so many moves, lets a job add more, and stores that. If anything fails, the race stays as it was.
func (r *Race) change(revision, keep int, job func() error) (err error) {
	if revision != r.revision {
		return ErrStale
	}
	before := r.moves[:len(r.moves):len(r.moves)]
	if keep < len(before) {
		err = r.rewind(before[:keep])
	}
	if err == nil {
		err = job()
	}
	if err == nil {
		err = r.record(change{keep, r.moves[keep:]})
	}
	if err != nil {
		return errors.Join(err, r.rewind(before))
	}
	r.revision++
	return nil
}

// Play makes the move of the person on turn, and those of the drivers that follow.
func (r *Race) Play(revision int, m engine.Move) error {
	return r.change(revision, len(r.moves), func() error {
		own := move{Spot: m.Spot}
		if m.Spot == nil && !r.race.Allows(m.Action) {
			return input.Bad(engine.Illegal(r.race, m.Action))
		} else if m.Spot == nil {
			own.Action = r.race.Describe(m.Action)
		}
		if err := r.apply(own); err != nil {
			return input.Bad(err)
		}
		return r.drive()
	})
}

func (r *Race) canUndo() bool { return len(r.entries) > r.sealed && (r.IsCompanion() || !r.IsOver()) }

// Undo takes back a person's last move. On the screen that works only while it has revealed nothing.
func (r *Race) Undo(revision int) error {
	if revision == r.revision && !r.canUndo() {
		return input.Errorf("there is nothing to undo since the last card or die was revealed")
	} else if revision != r.revision {
		return ErrStale
	}
	return r.change(revision, r.entries[len(r.entries)-1].moves, func() error { return nil })
}

// Replay returns the file of a race that is over. Until then it would give the seed away.
func (r *Race) Replay() ([]byte, error) {
	file, err := r.race.Replay(r.Names)
	return file, input.Bad(err)
}
