// Package season runs a championship in which people take part: its races, one after another, with
// the points and the cards that carry over. It is a file, so weeks may pass between two races.
package season

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

const (
	format, version = "pitwall-season", 1
	maxBytes        = 32 << 20
	// Ending is that of a season's file.
	Ending = ".season"
	// MostRaces bounds a tournament.
	MostRaces = 20
)

// The file is JSON lines: a header, and then a line for each result that is recorded or taken back.
type header struct {
	Format  string      `json:"format"`
	Version int         `json:"version"`
	Started time.Time   `json:"started"`
	Game    string      `json:"game"`
	Title   string      `json:"title"`
	Seats   []live.Seat `json:"seats"`
	// Carries says that the standings set each grid, and that drivers keep their cards.
	Carries  bool      `json:"carries"`
	Fixtures []fixture `json:"fixtures"`
}

// A fixture holds its circuit and rules whole, so that a later release or a changed file cannot alter the season.
type fixture struct {
	Title   string          `json:"title"`
	About   string          `json:"about"`
	Setup   engine.Setup    `json:"setup"`
	Circuit json.RawMessage `json:"circuit"`
	Rules   json.RawMessage `json:"rules"`
}

// A result replaces that of its race and all later ones. Without placings, it only takes those back.
type result struct {
	Race     int       `json:"race"`     // from 0
	Placings []placing `json:"placings"` // every seat, the winner first
	// Revision is that of the race's journal at the finish, and 0 for a result that was entered.
	Revision int `json:"revision"`
}

type placing struct {
	Seat   int `json:"seat"`
	Points int `json:"points"`
	// Out says that the car did not finish, or did not start.
	Out   bool     `json:"out,omitempty"`
	Cards []string `json:"cards,omitempty"`
}

// A Season is not safe for concurrent use.
type Season struct {
	header
	game    *adapter.Game
	path    string // empty while it is not stored
	file    []byte
	results []result
}

// New draws up the first races of a series: for 0, all of its season.
func New(series *env.Series, seats []live.Seat, races int, seed uint64) (s *Season, err error) {
	catalog := series.Catalog()
	s = &Season{game: games.Of(catalog.Game())}
	s.header = header{Format: format, Version: version, Started: time.Now().UTC(), Game: s.game.Name(), Title: words.Capital(s.game.Name()) + " tournament"}
	most := MostRaces
	if named := series.Season(); named != nil {
		s.Title, s.Carries, most = words.Capital(s.game.Name())+" season "+named.Title(), true, len(named.Circuits())
		races = cmp.Or(races, most)
	}
	if races < 1 || races > most {
		return nil, input.Errorf("with people in it, this championship has 1 to %d races, not %d", most, races)
	}
	if s.Seats, err = live.Seated(catalog.Game(), seats); err != nil {
		return nil, err
	}
	for n := range races {
		setup := series.Setup(seed, uint64(n))
		circuit, rules := catalog.Circuits()[setup.Circuit], catalog.Rules()[setup.Rules]
		setup.Circuit, setup.Rules, setup.Cars = 0, 0, len(seats)
		f := fixture{Title: s.game.Title(circuit), About: s.game.FixtureText(rules), Setup: setup}
		if f.Circuit, err = engine.StoreJSON(circuit); err == nil {
			f.Rules, err = engine.StoreJSON(rules)
		}
		if s.Fixtures = append(s.Fixtures, f); err != nil {
			return nil, err
		}
	}
	if err := s.try(races-1, nil); err != nil { // the last race needs the most cards
		return nil, err
	}
	s.file, err = json.Marshal(s.header)
	s.file = append(s.file, '\n')
	return s, err
}

// Open reads a season, and takes in how its current race has ended, if it has.
func Open(path string) (*Season, error) {
	data, err := safefile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	s := &Season{path: path, file: data}
	if err := s.read(); err != nil {
		return nil, input.Errorf("%s cannot be resumed: %w", path, err)
	}
	return s, s.catchUp()
}

func (s *Season) read() (err error) {
	first, rest, _ := bytes.Cut(s.file, []byte{'\n'})
	if err := json.Unmarshal(first, &s.header); err != nil || s.Format != format || s.Version != version || len(s.Fixtures) == 0 {
		return fmt.Errorf("it is no saved season (%s, version %d)", format, version)
	}
	if s.game, err = games.Named(s.Game); err != nil {
		return err
	}
	if s.Seats, err = live.Seated(s.game.Game, s.Seats); err != nil {
		return err
	}
	for i, line := range slices.Collect(bytes.Lines(rest)) {
		var r result
		if err := json.Unmarshal(line, &r); len(bytes.TrimSpace(line)) == 0 {
			continue
		} else if err != nil || !s.fits(r) {
			return fmt.Errorf("line %d is no result of this season", i+2)
		}
		s.take(r)
	}
	return nil
}

func (s *Season) fits(r result) bool {
	seats := slices.Sorted(slices.Values(lists.Map(r.Placings, func(p placing) int { return p.Seat })))
	isWhole := len(seats) == len(s.Seats) && len(slices.Compact(seats)) == len(s.Seats) && seats[0] == 0 && seats[len(seats)-1] == len(seats)-1
	return r.Race >= 0 && r.Race <= len(s.results) && r.Race < len(s.Fixtures) && (isWhole || r.Placings == nil)
}

func (s *Season) take(r result) {
	if s.results = s.results[:r.Race]; r.Placings != nil {
		s.results = append(s.results, r)
	}
}

// add stores a result. The file only ever grows, so of two copies the longer is the later.
func (s *Season) add(r result) error {
	line, err := json.Marshal(r)
	file := slices.Concat(bytes.TrimRight(s.file, "\n"), []byte{'\n'}, line, []byte{'\n'})
	if err == nil && s.path != "" {
		err = safefile.Write(s.path, file)
	}
	if err == nil {
		s.file = file
		s.take(r)
	}
	return err
}

// SaveAs writes the season to a file, which then follows it. The journal of each later race lies beside that.
func (s *Season) SaveAs(path string) error {
	err := safefile.Write(path, s.file)
	if err == nil {
		s.path = path
	}
	return err
}

// Path is the season's file, if it has one.
func (s *Season) Path() string { return s.path }

// JournalOf is the file of one of the races, counted from 0, of the season at a path.
func JournalOf(path string, race int) string {
	if path == "" {
		return ""
	}
	return fmt.Sprint(strings.TrimSuffix(path, Ending), "-", race+1, live.Ending)
}

// Next counts the races that have a result, and so is the index of the one to run.
func (s *Season) Next() int { return len(s.results) }

// IsOver reports whether every race has a result.
func (s *Season) IsOver() bool { return s.Next() == len(s.Fixtures) }

// HasBegun reports whether the next race has a journal.
func (s *Season) HasBegun() bool { return s.path != "" && safefile.Exists(JournalOf(s.path, s.Next())) }

// catchUp follows the journals. At a table, a finish can be undone and entered anew until the next race begins.
func (s *Season) catchUp() error {
	race := s.Next()
	if !s.HasBegun() {
		race--
	}
	if race < 0 || !safefile.Exists(JournalOf(s.path, race)) {
		return nil
	}
	summary, err := live.Peek(JournalOf(s.path, race))
	switch {
	case err != nil, race < s.Next() && s.results[race].Revision == summary.Revision, race == s.Next() && !summary.Over:
		return err
	case !summary.Over:
		return s.add(result{Race: race})
	}
	finished, err := live.Resume(JournalOf(s.path, race), nil, nil)
	if err != nil {
		return err
	}
	return s.record(race, finished)
}
