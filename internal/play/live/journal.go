package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/safefile/filelock"
)

const (
	// Version 2 added the title, the colours, the season, the wait for the people's cards, and all of a change but its moves.
	format, version = "pitwall-live", 2
	maxJournalBytes = 32 << 20
	// Ending is that of a journal's name.
	Ending = ".race"
)

// A journal is JSON lines: a header, then a change for each revision.
type header struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Started time.Time `json:"started"`
	Game    string    `json:"game"`
	Title   string    `json:"title"`
	// Season is the name of the file, beside the journal, of the season that the race is part of.
	Season  string          `json:"season,omitempty"`
	Drivers []string        `json:"drivers"`
	Names   []string        `json:"names"`
	Colours []string        `json:"colours"`
	Setup   engine.Setup    `json:"setup"`
	Circuit json.RawMessage `json:"circuit"`
	Rules   json.RawMessage `json:"rules"`
}

// A change keeps so many moves, and adds more.
type change struct {
	Keep  int    `json:"keep"`
	Moves []move `json:"moves"`
	board
	Over bool `json:"over,omitempty"`
}

// A move is as in a replay.
type move struct {
	Action  string       `json:"action,omitempty"`
	Spot    *engine.Spot `json:"spot,omitempty"`
	Forfeit bool         `json:"forfeit,omitempty"`
	// Follows says that it is a further step of the choice before it.
	Follows bool `json:"follows,omitempty"`
}

// SaveAs writes the race to a journal, to which every later move goes.
func (r *Race) SaveAs(journal string) error {
	var file bytes.Buffer
	lines, revision := json.NewEncoder(&file), min(r.revision, 1)
	err := lines.Encode(r.header)
	if revision > 0 && err == nil {
		err = lines.Encode(change{Moves: r.moves, board: r.board, Over: r.IsOver()})
	}
	if err == nil {
		err = safefile.Write(journal, file.Bytes())
	}
	if err == nil {
		r.journal, r.size, r.revision = journal, int64(file.Len()), revision
	}
	return err
}

// Journal is the race's file, if it has one.
func (r *Race) Journal() string { return r.journal }

// TakeTurns makes the race hold a lock on a file for each write, so that several processes can share its journal.
func (r *Race) TakeTurns(lock string) { r.lock = lock }

// record adds a line, unless another process has added one. A line that was cut short is left alone, and Resume passes over it.
func (r *Race) record(c change) error {
	line, err := json.Marshal(c)
	if err != nil || r.journal == "" {
		return err
	}
	if r.lock != "" {
		release, err := filelock.Hold(r.lock)
		if err != nil {
			return err
		}
		defer release()
	}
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

// A stored race is what a journal says, before the rules have played it.
type stored struct {
	header
	moves    []move
	last     change
	revision int
	size     int64
}

func read(journal string) (s stored, err error) {
	data, err := safefile.Read(journal, maxJournalBytes)
	if err != nil {
		return s, err
	}
	first, rest, _ := bytes.Cut(data, []byte{'\n'})
	if err := json.Unmarshal(first, &s.header); err != nil || s.Format != format || s.Version < 1 || s.Version > version {
		return s, input.Errorf("%s cannot be resumed: it is no saved race (%s, up to version %d)", journal, format, version)
	}
	for line := range bytes.Lines(rest) {
		var c change
		if json.Unmarshal(line, &c) == nil && c.Keep >= 0 && c.Keep <= len(s.moves) {
			s.moves, s.last, s.revision = append(s.moves[:c.Keep], c.Moves...), c, s.revision+1
		}
	}
	s.size = int64(len(data))
	return s, nil
}

// Resume reads a journal, and moves no car. share, unless it is nil, may swap the series for an equal one that is open already.
func Resume(journal string, open Opener, share func(*env.Series) *env.Series) (*Race, error) {
	s, err := read(journal)
	if err != nil {
		return nil, err
	}
	r := &Race{header: s.header, journal: journal, open: open}
	if err = r.openSeries(share); err == nil {
		err = r.adopt(s)
	}
	if err != nil {
		return nil, input.Errorf("%s cannot be resumed: %w", journal, err)
	}
	return r, nil
}

func (r *Race) openSeries(share func(*env.Series) *env.Series) error {
	game, err := env.Game(r.Game)
	if err != nil {
		return err
	}
	if r.Version == 1 {
		r.Colours = Colours[:min(len(r.Drivers), len(Colours))]
	}
	if cars := r.Setup.Cars; len(r.Drivers) != cars || len(r.Names) != cars || len(r.Colours) != cars {
		return errors.New("each car needs a driver, a name and a colour")
	}
	if _, err := Seated(game, r.Seats()); err != nil {
		return err
	}
	catalog, err := engine.OpenJSON(game, r.Circuit, r.Rules)
	if err != nil {
		return err
	}
	if r.series, err = env.Of(catalog); err == nil && share != nil {
		r.series = share(r.series)
	}
	r.Title = TitleOf(catalog)
	return err
}

func (r *Race) adopt(s stored) error {
	r.board, r.revision, r.size = s.last.board, s.revision, s.size
	return r.rewind(s.moves)
}

// Refresh takes in what other processes have added to the journal, and makes the drivers' first moves if a stop
// came before those. If the journal has been deleted, the error is [fs.ErrNotExist].
func (r *Race) Refresh() error {
	if r.journal != "" {
		info, err := os.Stat(r.journal)
		if err == nil && info.Size() != r.size {
			var s stored
			if s, err = read(r.journal); err == nil {
				err = r.adopt(s)
			}
		}
		if err != nil {
			return err
		}
	}
	if r.revision > 0 {
		return nil
	}
	return r.change(0, 0, r.drive)
}

// A Summary is what a list of races shows of one.
type Summary struct {
	Title     string    `json:"title"`
	Started   time.Time `json:"started"`
	Companion bool      `json:"companion"`
	Over      bool      `json:"over"`
	InSeason  bool      `json:"in_season"`
	Revision  int       `json:"-"`
}

// Peek sums up a journal. Only one of the first version has to be played through.
func Peek(journal string) (Summary, error) {
	s, err := read(journal)
	if err == nil && s.Version == 1 {
		r, err := Resume(journal, nil, nil)
		if err != nil {
			return Summary{}, err
		}
		s.Title, s.last.Over = r.Title, r.IsOver()
	}
	return Summary{s.Title, s.Started, slices.Contains(s.Drivers, AtTable), s.last.Over, s.Season != "", s.revision}, err
}
