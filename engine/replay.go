package engine

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
)

const (
	replayFormat  = "pitwall-replay"
	replayVersion = 1
	// maxReplayLine holds the largest circuit many times over.
	maxReplayLine = 4 << 20
)

// A replay is JSON lines: a header, then events and actions as they came, then the standings.
type replayHeader struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	Game    string          `json:"game"`
	Drivers []string        `json:"drivers"`
	Setup   Setup           `json:"setup"`
	Circuit json.RawMessage `json:"circuit"`
	Rules   json.RawMessage `json:"rules"`
	// Checksum guards the header. The rules guard the other lines.
	Checksum string `json:"checksum"`
}

// checksumOf covers what a header says, but not its spacing or the order of its keys.
func checksumOf(header []byte) (string, error) {
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(header))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return "", err
	}
	delete(fields, "checksum")
	plain, err := json.Marshal(fields)
	return fmt.Sprintf("crc32:%08x", crc32.ChecksumIEEE(plain)), err
}

type actionLine struct {
	Seat    int    `json:"seat"`
	Action  string `json:"action,omitempty"` // as Describe names it
	Spot    *Spot  `json:"spot,omitempty"`
	Forfeit bool   `json:"forfeit,omitempty"`
}

type endLine struct {
	Standings []Standing `json:"standings"`
}

func standingsOf(r Race) (end endLine) {
	for seat := range r.Cars() {
		end.Standings = append(end.Standings, r.Standing(seat))
	}
	return end
}

// A Recorder is a [Race] that writes down what happens to it from each Reset.
type Recorder struct {
	Race
	catalog  Catalog
	setup    Setup
	lines    []any
	listener func(Event)
}

// NewRecorder returns a race of a catalog that can give its replay.
func NewRecorder(c Catalog) *Recorder {
	r := &Recorder{Race: c.NewRaces(1)[0], catalog: c}
	r.Race.Listen(func(e Event) {
		if r.lines = append(r.lines, e); r.listener != nil {
			r.listener(e)
		}
	})
	return r
}

// Listen implements [Race].
func (r *Recorder) Listen(f func(Event)) { r.listener = f }

// Reset implements [Race].
func (r *Recorder) Reset(setup Setup) error {
	r.setup, r.lines = setup, nil
	return r.Race.Reset(setup)
}

// Step implements [Race].
func (r *Recorder) Step(a Action) error {
	if r.Allows(a) {
		r.lines = append(r.lines, actionLine{Seat: r.Seat(), Action: r.Describe(a)})
	}
	return r.Race.Step(a)
}

// Place implements [Race].
func (r *Recorder) Place(to Spot) error { return r.record(actionLine{Seat: r.Seat(), Spot: &to}) }

// Forfeit implements [Race].
func (r *Recorder) Forfeit() error { return r.record(actionLine{Seat: r.Seat(), Forfeit: true}) }

func (r *Recorder) record(line actionLine) error {
	r.lines = append(r.lines, line)
	err := Move{Spot: line.Spot, Forfeit: line.Forfeit}.Apply(r.Race)
	if err != nil {
		r.lines = r.lines[:len(r.lines)-1]
	}
	return err
}

// Replay returns the file for a race that is over, given its drivers' names by seat.
func (r *Recorder) Replay(drivers []string) ([]byte, error) {
	if r.Status() == Running || len(drivers) != r.Cars() {
		return nil, errors.New("a replay needs a race that is over, and a name for each seat")
	}
	circuit, err := StoreJSON(r.catalog.Circuits()[r.setup.Circuit])
	if err != nil {
		return nil, err
	}
	rules, err := StoreJSON(r.catalog.Rules()[r.setup.Rules])
	if err != nil {
		return nil, err
	}
	header := replayHeader{replayFormat, replayVersion, r.catalog.Game().Name(), drivers, r.setup, circuit, rules, ""}
	header.Setup.Circuit, header.Setup.Rules = 0, 0
	unsigned, err := json.Marshal(header)
	if err == nil {
		header.Checksum, err = checksumOf(unsigned)
	}
	if err != nil {
		return nil, err
	}

	var file bytes.Buffer
	encoder := json.NewEncoder(&file)
	for _, line := range slices.Concat([]any{header}, r.lines, []any{standingsOf(r)}) {
		if err := encoder.Encode(line); err != nil {
			return nil, err
		}
	}
	return file.Bytes(), nil
}

// A Replay is a recorded race, read and played back to its end.
type Replay struct {
	Catalog Catalog // of its one circuit and ruleset
	Setup   Setup
	Drivers []string
	Moves   []Move
	Events  []Event
	Race    Race // as it ended
}

// A LineError says where a replay is damaged, or departs from the rules.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// ReadReplay plays a replay of one of the games back, and checks every event and
// the result against the rules. Its errors are of type [*LineError].
func ReadReplay(file io.Reader, games []Game) (*Replay, error) {
	p := &player{lines: bufio.NewScanner(utf8text.NewReader(file))}
	p.lines.Buffer(nil, maxReplayLine)
	if err := p.play(games); err != nil {
		return nil, &LineError{max(p.line, 1), err}
	}
	return &p.Replay, nil
}
