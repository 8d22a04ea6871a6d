package live

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/filelock"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	format, version = "pitwall-live", 1
	maxJournalBytes = 32 << 20
)

// A journal is JSON lines: a header, then a change for each revision.
type header struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Started time.Time       `json:"started"`
	Game    string          `json:"game"`
	Drivers []string        `json:"drivers"`
	Names   []string        `json:"names"`
	Setup   engine.Setup    `json:"setup"`
	Circuit json.RawMessage `json:"circuit"`
	Rules   json.RawMessage `json:"rules"`
}

type change struct {
	Keep  int    `json:"keep"`
	Moves []move `json:"moves"`
}

// Start begins a race on a series of one circuit and ruleset, and its journal. No car moves until [Race.Refresh].
func Start(journal string, series *env.Series, laps int, seed uint64, drivers, names []string, open Opener) (r *Race, err error) {
	r = &Race{journal: journal, series: series, open: open}
	r.header = header{Format: format, Version: version, Started: time.Now().UTC(), Game: series.Spec().Game, Drivers: drivers, Names: names, Setup: series.Setup(seed, 0)}
	r.Setup.Cars, r.Setup.Laps = len(drivers), laps
	if err := r.check(series.Catalog().Game()); err != nil {
		return nil, input.Bad(err)
	}
	for seat, name := range drivers {
		if r.Setup.Pilots[seat].Outside = name == AtTable; !r.isPerson(seat) {
			e, err := open(series, name)
			if err != nil {
				return nil, err
			}
			r.Setup.Pilots[seat] = e.Pilot
		}
	}
	var failures [2]error
	r.Circuit, failures[0] = engine.StoreJSON(series.Catalog().Circuits()[0])
	r.Rules, failures[1] = engine.StoreJSON(series.Catalog().Rules()[0])
	line, err := json.Marshal(r.header)
	if err = cmp.Or(err, failures[0], failures[1], r.rewind(nil)); err == nil {
		r.size, err = int64(len(line)+1), safefile.Write(journal, append(line, '\n'))
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Race) check(game engine.Game) error {
	humans := len(slices.DeleteFunc(slices.Clone(r.Drivers), func(d string) bool { return d != Human }))
	switch {
	case len(r.Drivers) > game.MostCars() || len(r.Names) != len(r.Drivers) || r.Setup.Cars != len(r.Drivers):
		return fmt.Errorf("a race has up to %d cars, each with a driver and a name", game.MostCars())
	case r.IsCompanion() && humans > 0, !r.IsCompanion() && humans != 1:
		return errors.New("a race has one person on the screen, or any number at a table")
	}
	return nil
}

// lockFile is held for each write, so that two servers on one folder take turns.
const lockFile = "lock"

// record adds a line, unless another process has added one. A line that was cut short is left alone, and Resume passes over it.
func (r *Race) record(c change) error {
	line, err := json.Marshal(c)
	if err != nil {
		return err
	}
	release, err := filelock.Hold(filepath.Join(filepath.Dir(r.journal), lockFile))
	if err != nil {
		return err
	}
	defer release()
	file, err := os.OpenFile(r.journal, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	last := []byte{0}
	if _, unread := file.ReadAt(last, size-1); unread != nil || last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	if err == nil && size != r.size {
		err = ErrStale
	} else if err == nil {
		var written int
		written, err = file.Write(append(line, '\n'))
		r.size += int64(written)
	}
	return errors.Join(err, file.Close())
}

// Resume reads a journal, and moves no car. share may swap the series for an equal one that is open already.
func Resume(journal string, open Opener, share func(*env.Series) *env.Series) (*Race, error) {
	data, err := safefile.Read(journal, maxJournalBytes)
	if err != nil {
		return nil, err
	}
	r := &Race{journal: journal, open: open, size: int64(len(data))}
	if err := r.read(data, share); err != nil {
		return nil, input.Errorf("%s cannot be resumed: %w", journal, err)
	}
	return r, nil
}

// Refresh takes in what other processes have added to the journal, and makes the drivers' first moves if a stop
// came before those. If the journal has been deleted, the error is [fs.ErrNotExist].
func (r *Race) Refresh() error {
	info, err := os.Stat(r.journal)
	if err != nil {
		return err
	}
	if info.Size() != r.size {
		fresh, err := Resume(r.journal, r.open, func(*env.Series) *env.Series { return r.series })
		if err != nil {
			return err
		}
		if err := r.rewind(fresh.moves); err != nil {
			return err
		}
		r.revision, r.size = fresh.revision, fresh.size
	}
	if r.revision > 0 {
		return nil
	}
	return r.change(0, 0, r.drive)
}

func (r *Race) read(data []byte, share func(*env.Series) *env.Series) error {
	first, rest, _ := bytes.Cut(data, []byte{'\n'})
	if err := json.Unmarshal(first, &r.header); err != nil || r.Format != format || r.Version != version {
		return fmt.Errorf("it is no %s file of version %d", format, version)
	}
	game, err := env.Game(r.Game)
	if err == nil {
		err = r.check(game)
	}
	if err != nil {
		return err
	}
	catalog, err := engine.OpenJSON(game, r.Circuit, r.Rules)
	if err != nil {
		return err
	}
	if r.series, err = env.Of(catalog); err != nil {
		return err
	}
	r.series = share(r.series)
	var moves []move
	for line := range bytes.Lines(rest) {
		var c change
		if json.Unmarshal(line, &c) == nil && c.Keep >= 0 && c.Keep <= len(moves) {
			moves, r.revision = append(moves[:c.Keep], c.Moves...), r.revision+1
		}
	}
	return r.rewind(moves)
}
