package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
)

const (
	maxRequest = 4 << 20
	// maxTables bounds the circuits and rulesets whose drivers are kept.
	maxTables = 16
)

// A Server answers requests with one of our drivers.
type Server struct {
	// Series is raced until a request names another circuit or ruleset.
	Series *env.Series
	Open   func(*env.Series) (env.Driver, error)
	// Seed is for the requests that bring none.
	Seed uint64

	tables map[string]*table
	now    *table
	// broken is why there is no table. A race line has no answer, so the decisions after it carry the error.
	broken error
}

// A table is a driver on one circuit under one ruleset.
type table struct {
	race   engine.Race
	driver env.Driver
}

type reply struct {
	ID json.RawMessage `json:"id,omitempty"`
	*Choice
	Error string `json:"error,omitempty"`
}

// Serve answers lines until they end. A bad request gets an error for its answer, and the server goes on.
func (s *Server) Serve(in io.Reader, out io.Writer) error {
	s.tables = map[string]*table{}
	s.now, s.broken = s.seat(s.Series)
	lines, encoder, number := bufio.NewScanner(utf8text.NewReader(in)), json.NewEncoder(out), 0
	lines.Buffer(nil, maxRequest)
	for lines.Scan() {
		number++
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		var (
			r      request
			choice *Choice
		)
		err := json.Unmarshal(line, &r)
		if !utf8text.Valid(line) {
			err = errors.New("the text is not UTF-8: send it as UTF-8")
			if !utf8text.Valid(r.ID) {
				r.ID = nil // the answer must be UTF-8
			}
		}
		switch {
		case r.Type == raceType:
			if s.broken = err; err == nil {
				s.now, s.broken = s.tableFor(&r, string(line))
			}
			if s.broken != nil {
				s.broken = fmt.Errorf("the race of line %d: %w", number, s.broken)
			}
			continue
		case err != nil:
			err = fmt.Errorf("this is no request: %w", err)
		case r.Type == decideType:
			choice, err = s.decide(&r)
		default:
			err = suggest.Unknown("type", r.Type, []string{raceType, decideType})
		}
		answer := reply{ID: r.ID, Choice: choice}
		if err != nil {
			answer.Error = fmt.Sprintf("line %d: %v", number, err)
		}
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return input.Errorf("line %d of the input is longer than %d MB", number+1, maxRequest>>20)
	}
	return lines.Err()
}

func (s *Server) seat(series *env.Series) (*table, error) {
	driver, err := s.Open(series)
	return &table{series.Catalog().NewRaces(1)[0], driver}, err
}

func (s *Server) tableFor(r *request, key string) (*table, error) {
	if t := s.tables[key]; t != nil {
		return t, nil
	}
	if r.Version > version {
		return nil, fmt.Errorf("it has protocol version %d, and this release speaks %d", r.Version, version)
	}
	usual := s.Series
	game, err := env.Game(cmp.Or(r.Game, usual.Spec().Game))
	if err == nil && game != usual.Catalog().Game() {
		usual, err = env.Open(env.Spec{Game: game.Name()})
	}
	if err != nil {
		return nil, err
	}
	circuit, badCircuit := document(r.Circuit, game, usual.Catalog().Circuits()[0], game.NewCircuit(), configs.Circuit)
	rules, badRules := document(r.Rules, game, usual.Catalog().Rules()[0], game.NewRules(), configs.Rules)
	if err := cmp.Or(badCircuit, badRules); err != nil {
		return nil, err
	}
	catalog, err := game.Open([]engine.Document{circuit}, []engine.Document{rules})
	if err != nil {
		return nil, err
	}
	series, err := env.Of(catalog)
	if err != nil {
		return nil, err
	}
	t, err := s.seat(series)
	if len(s.tables) == maxTables {
		clear(s.tables)
	}
	if err == nil {
		s.tables[key] = t
	}
	return t, err
}

// document reads a circuit or a ruleset that is left out, named or given whole.
func document(given json.RawMessage, game engine.Game, usual, blank engine.Document, load func(engine.Game, string) (engine.Document, error)) (engine.Document, error) {
	var name string
	switch {
	case given == nil:
		return usual, nil
	case json.Unmarshal(given, &name) == nil:
		return load(game, name)
	}
	return blank, json.Unmarshal(given, blank)
}

func (s *Server) decide(r *request) (*Choice, error) {
	if s.broken != nil {
		return nil, s.broken
	}
	race, err := s.now.race, errors.New("a decision needs a view")
	if r.State != nil {
		err = race.Load(r.State)
	} else if r.View != nil {
		err = race.Stage(r.View)
	}
	if err != nil {
		return nil, err
	}
	view := race.View(race.Seat())
	legal := view.Legal(nil)
	if len(legal) == 0 {
		return nil, errors.New("the seat has nothing to decide")
	}
	action := legal[0]
	if s.Seed++; len(legal) > 1 {
		rng := engine.RNG(cmp.Or(r.Seed, engine.Derive(s.Seed, "drive", 0)))
		if action, err = s.now.driver.Choose(view, &rng); err != nil {
			return nil, err
		}
	}
	choice := choiceOf(view, action)
	return &choice, nil
}
