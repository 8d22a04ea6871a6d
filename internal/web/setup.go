package web

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
)

// An order asks for a new race or season.
type order struct {
	env.Spec
	Seats []live.Seat `json:"seats"`
	// Seed is 0 for one that nobody knows.
	Seed uint64 `json:"seed"`
	// Races is the length of a tournament.
	Races int `json:"races"`
	drawn
}

// drawn has what people at a table drew from their own box: an answer to each question, or none to let Pitwall draw.
type drawn struct {
	Answers []string `json:"answers"`
}

// readOrder returns an order with its series.
func (s *Server) readOrder(r *http.Request) (o order, series *env.Series, err error) {
	if err := decode(r, &o); err != nil {
		return o, nil, err
	}
	game, err := env.Game(o.Game)
	if err != nil {
		return o, nil, err
	}
	if o.Seats, err = live.Seated(game, o.Seats); err != nil {
		return o, nil, err
	}
	drivers := lists.Map(o.Seats, func(seat live.Seat) string { return seat.Driver })
	if slices.Contains(drivers, live.AtTable) && slices.Contains(drivers, lookingAhead) {
		return o, nil, input.Errorf("a driver cannot look ahead past the cars of people at a table")
	}
	if len(o.Circuits) > season.MostRaces || len(o.Rules) > 1 {
		return o, nil, input.Errorf("a season has one ruleset, and up to %d circuits", season.MostRaces)
	}
	spec, failures := o.Spec, []error{}
	resolve := func(kind string, shipped []string) func(string) string {
		return func(name string) string {
			path, err := s.document(game, kind, name, shipped)
			failures = append(failures, err)
			return path
		}
	}
	spec.Game, spec.Cars, spec.Encoding = game.Name(), []int{len(o.Seats)}, ""
	spec.Circuits, spec.Rules = lists.Map(o.Circuits, resolve("circuit", configs.Circuits(game))), lists.Map(o.Rules, resolve("ruleset", configs.Presets(game)))
	if o.Season != "" {
		spec.Season = resolve("season", configs.Seasons(game))(o.Season)
	}
	if err := cmp.Or(failures...); err != nil {
		return o, nil, err
	}
	o.Seed = cmp.Or(o.Seed, rand.Uint64())
	series, err = env.OpenLinted(spec)
	return o, series, withoutFolders(s.store, err)
}

// document lets through only names that ship, are generated or were uploaded: to [env.Open] any other is a file.
func (s *Server) document(game engine.Game, kind, name string, shipped []string) (string, error) {
	switch {
	case strings.HasPrefix(name, ownPrefix):
		return ownFile(s.store, game.Name(), kind, name)
	case slices.Contains(shipped, name), seededName.MatchString(name):
		return name, nil
	}
	return "", input.Bad(suggest.Unknown(kind, name, shipped))
}

// planOf returns the first race of an order.
func (s *Server) planOf(r *http.Request) (plan live.Plan, d drawn, err error) {
	o, series, err := s.readOrder(r)
	if err != nil {
		return plan, d, err
	}
	plan = live.Plan{Journal: s.races.journal(newID()), Setup: series.Setup(o.Seed, 0), Seats: o.Seats}
	plan.Series, err = live.Only(series.Catalog(), plan.Setup)
	return plan, o.drawn, err
}

func (s *Server) startRace(r *http.Request) (any, error) {
	plan, d, err := s.planOf(r)
	if err == nil {
		err = plan.Answer(d.Answers)
	}
	if err != nil {
		return nil, err
	}
	return s.races.begin(plan)
}

func (s *Server) questions(r *http.Request) (any, error) {
	plan, _, err := s.planOf(r)
	if err != nil {
		return nil, err
	}
	return plan.Questions(), nil
}

// A menu is what the set-up offers for a game.
type menu struct {
	Name     string   `json:"name"`
	Circuits []string `json:"circuits"`
	Usual    string   `json:"usual"`
	Rules    []string `json:"rules"`
	Seasons  []string `json:"seasons"`
	// Choices has the values of those of a spec's keys that only some games have.
	Choices  map[string][]string `json:"choices"`
	Levels   []level             `json:"levels"`
	MostCars int                 `json:"most_cars"`
	Colours  []string            `json:"colours"`
}

func menuOf(game engine.Game) menu {
	g := games.Of(game)
	return menu{game.Name(), configs.Circuits(game), g.DefaultCircuits[0], configs.Presets(game), configs.Seasons(game), g.Choices, levelsOf(game), game.MostCars(), live.Colours}
}
