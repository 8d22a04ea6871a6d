package live

import (
	"cmp"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A Plan is all that a new race needs.
type Plan struct {
	// Journal is empty for a race that is not stored.
	Journal string
	// Series has one circuit and one ruleset. Setup need not say so, nor count the cars or name their pilots.
	Series *env.Series
	Setup  engine.Setup
	Seats  []Seat
	Season string
}

// Questions asks people at a real table what they have drawn from their own box, such as the weather.
func (p *Plan) Questions() []adapter.Question {
	if !slices.ContainsFunc(p.Seats, func(s Seat) bool { return s.Driver == AtTable }) {
		return nil
	}
	return games.Of(p.Series.Catalog().Game()).Questions(p.Series.Catalog())
}

// Answer fixes what the people drew. With no answers, Pitwall draws.
func (p *Plan) Answer(answers []string) (err error) {
	if len(answers) == 0 {
		return nil
	}
	isOption := func(q adapter.Question, answer string) bool {
		return slices.ContainsFunc(q.Options, func(o adapter.Option) bool { return o.Value == answer })
	}
	if !slices.EqualFunc(p.Questions(), answers, isOption) {
		return input.Errorf("enter all that you drew, or nothing to let Pitwall draw")
	}
	catalog := p.Series.Catalog()
	p.Series, err = Of(catalog.Game(), catalog.Circuits()[0], games.Of(catalog.Game()).Answered(catalog, answers))
	return err
}

// Only returns the series of just the circuit and the ruleset of a set-up.
func Only(catalog engine.Catalog, setup engine.Setup) (*env.Series, error) {
	return Of(catalog.Game(), catalog.Circuits()[setup.Circuit], catalog.Rules()[setup.Rules])
}

// Of returns the series of one circuit and one ruleset.
func Of(game engine.Game, circuit, rules engine.Document) (*env.Series, error) {
	catalog, err := game.Open([]engine.Document{circuit}, []engine.Document{rules})
	if err != nil {
		return nil, input.Bad(err)
	}
	return env.Of(catalog)
}

// TitleOf names the race of a catalog with one circuit.
func TitleOf(catalog engine.Catalog) string {
	return words.Capital(catalog.Game().Name()) + " on " + games.Of(catalog.Game()).Title(catalog.Circuits()[0])
}

// Start begins a race and its journal. No car moves until [Race.Refresh].
func Start(p Plan, open Opener) (*Race, error) {
	catalog := p.Series.Catalog()
	seats, err := Seated(catalog.Game(), p.Seats)
	if err != nil {
		return nil, err
	}
	r := &Race{series: p.Series, open: open}
	r.header = header{Format: format, Version: version, Started: time.Now().UTC(), Game: catalog.Game().Name(), Title: TitleOf(catalog), Season: p.Season, Setup: p.Setup}
	r.Setup.Cars, r.Setup.Circuit, r.Setup.Rules = len(seats), 0, 0
	for i, seat := range seats {
		r.Drivers, r.Names, r.Colours = append(r.Drivers, seat.Driver), append(r.Names, seat.Name), append(r.Colours, seat.Colour)
		if r.Setup.Pilots[i] = (engine.Pilot{Outside: seat.Driver == AtTable, Drafts: seat.Driver == AtTable}); !seat.IsPerson() {
			e, err := open(p.Series, seat.Driver)
			if err == nil {
				r.Setup.Pilots[i], err = e.PilotIn(&r.Setup)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	var failures [2]error
	r.Circuit, failures[0] = engine.StoreJSON(catalog.Circuits()[0])
	r.Rules, failures[1] = engine.StoreJSON(catalog.Rules()[0])
	if err = cmp.Or(failures[0], failures[1], input.Bad(r.rewind(nil))); err == nil && p.Journal != "" {
		err = r.SaveAs(p.Journal)
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}
