package engine

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
)

// A player reads a replay and races along with it.
type player struct {
	Replay
	lines   *bufio.Scanner
	line    int
	checked int // of Events
}

var errCutShort = errors.New("the replay is cut short")

// next returns the next line that is not blank.
func (p *player) next() ([]byte, error) {
	for p.lines.Scan() {
		p.line++
		if text := bytes.TrimSpace(p.lines.Bytes()); !utf8text.Valid(text) {
			return nil, utf8text.ErrNotUTF8
		} else if len(text) > 0 {
			return text, nil
		}
	}
	return nil, cmp.Or(p.lines.Err(), errCutShort)
}

func (p *player) play(games []Game) error {
	if err := p.start(games); err != nil {
		return err
	}
	for {
		for ; p.checked < len(p.Events); p.checked++ {
			if err := p.expect(p.Events[p.checked]); err != nil {
				return err
			}
		}
		if p.Race.Status() != Running {
			break
		}
		if err := p.step(); err != nil {
			return err
		}
	}
	if err := p.expect(standingsOf(p.Race)); err != nil {
		return err
	}
	if _, err := p.next(); !errors.Is(err, errCutShort) {
		return errors.New("the race is over, but the replay goes on")
	}
	return nil
}

func (p *player) start(games []Game) error {
	var header replayHeader
	text, err := p.next()
	if err == nil {
		err = json.Unmarshal(text, &header)
	}
	switch {
	case errors.Is(err, utf8text.ErrNotUTF8):
		return fmt.Errorf("this is not a Pitwall replay, or %w", err)
	case header.Format != replayFormat:
		return errors.New("this is not a Pitwall replay")
	case header.Version != replayVersion:
		return fmt.Errorf("the replay has format version %d, and this release reads %d", header.Version, replayVersion)
	case err != nil:
		return err
	case len(header.Drivers) != header.Setup.Cars:
		return fmt.Errorf("the replay names %d drivers for %d cars", len(header.Drivers), header.Setup.Cars)
	}
	i := slices.IndexFunc(games, func(g Game) bool { return g.Name() == header.Game })
	if i < 0 {
		return fmt.Errorf("the game %q is unknown", header.Game)
	}
	if p.Catalog, err = OpenJSON(games[i], header.Circuit, header.Rules); err != nil {
		return err
	}
	if sum, err := checksumOf(text); err != nil || sum != header.Checksum {
		return errors.New("the line is damaged: its checksum does not match")
	}
	p.Setup, p.Drivers, p.Race = header.Setup, header.Drivers, p.Catalog.NewRaces(1)[0]
	p.Race.Listen(func(e Event) { p.Events = append(p.Events, e) })
	return p.Race.Reset(p.Setup)
}

// OpenJSON is [Game.Open] for one circuit and one ruleset, each given whole as JSON.
func OpenJSON(game Game, circuitJSON, rulesJSON []byte) (Catalog, error) {
	circuit, rules := game.NewCircuit(), game.NewRules()
	if err := cmp.Or(loadJSON(circuitJSON, circuit), loadJSON(rulesJSON, rules)); err != nil {
		return nil, err
	}
	return game.Open([]Document{circuit}, []Document{rules})
}

// expect wants the next line to say what the rules have just given.
func (p *player) expect(want any) error {
	text, err := p.next()
	if err != nil {
		return err
	}
	wantText, err := json.Marshal(want)
	if err != nil || bytes.Equal(text, wantText) {
		return err
	}
	var got, wanted any
	if err := cmp.Or(json.Unmarshal(text, &got), json.Unmarshal(wantText, &wanted)); err != nil {
		return fmt.Errorf("the line is damaged: %w", err)
	}
	if !reflect.DeepEqual(got, wanted) {
		return fmt.Errorf("the replay departs from the rules, which give %s", wantText)
	}
	return nil
}

func (p *player) step() error {
	text, err := p.next()
	if err != nil {
		return err
	}
	var line actionLine
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := cmp.Or(json.Unmarshal(text, &line), decoder.Decode(&line)); err != nil {
		return fmt.Errorf("the line is damaged: %w", err)
	}
	move := Move{Spot: line.Spot, Forfeit: line.Forfeit}
	if line.Spot == nil && !line.Forfeit {
		move.Action, err = Find(p.Race, line.Action)
	}
	if err != nil || line.Seat != p.Race.Seat() {
		return fmt.Errorf("%q by seat %d is not legal here, with seat %d on turn", line.Action, line.Seat, p.Race.Seat())
	}
	p.Moves = append(p.Moves, move)
	return move.Apply(p.Race)
}
