package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Season is a list of races for the Championship (H37).
type Season struct {
	ID    string       `json:"id"`
	Name  string       `json:"name,omitempty"`
	Races []SeasonRace `json:"races" file:"required"`
}

// A SeasonRace is a circuit with its event.
type SeasonRace struct {
	Circuit string `json:"circuit" file:"required"`
	heat.Fixture
}

// Label implements [engine.Document].
func (s *Season) Label() string { return s.ID }

// Title implements [adapter.Season].
func (s *Season) Title() string { return cmp.Or(s.Name, s.ID) }

// Circuits implements [adapter.Season].
func (s *Season) Circuits() []string {
	return lists.Map(s.Races, func(r SeasonRace) string { return r.Circuit })
}

// SetCircuit implements [adapter.Season].
func (s *Season) SetCircuit(race int, name string) { s.Races[race].Circuit = name }

// Rules implements [adapter.Season].
func (s *Season) Rules(base engine.Document, race int) engine.Document {
	rules := *base.(*heat.Rules)
	rules.Championship = heat.Championship{Race: race + 1, Fixture: s.Races[race].Fixture}
	return &rules
}

// Validate implements [engine.Document].
func (s *Season) Validate() error {
	var v validate.Report
	v.Count("races", len(s.Races), 1, heat.MaxUpgrades)
	return cmp.Or(v.Err(), s.checkRaces((*heat.Fixture).Validate))
}

// Lint implements [adapter.Season].
func (s *Season) Lint() error { return s.checkRaces((*heat.Fixture).Lint) }

func (s *Season) checkRaces(check func(*heat.Fixture) error) error {
	var v validate.Report
	for i := range s.Races {
		v.Within(validate.Path("races", i), check(&s.Races[i].Fixture))
	}
	return v.Err()
}

// randomSeason follows X30. A season's events belong to the expansion of its circuits.
func randomSeason(seed uint64, rules engine.Document, shipped []engine.Document, seasons []adapter.Season) (adapter.Season, error) {
	var (
		circuits []*heat.Circuit
		events   []heat.Fixture
	)
	inPlay := map[string]bool{}
	for _, doc := range shipped {
		if c := doc.(*heat.Circuit); rules.(*heat.Rules).Modules.Has(c.Expansion) {
			circuits, inPlay[c.ID] = append(circuits, c), true
		}
	}
	for _, season := range seasons {
		if !slices.ContainsFunc(season.Circuits(), func(name string) bool { return !inPlay[name] }) {
			events = append(events, lists.Map(season.(*Season).Races, func(r SeasonRace) heat.Fixture { return r.Fixture })...)
		}
	}
	pairings, err := heat.RandomSeason(seed, circuits, events)
	races := lists.Map(pairings, func(p heat.Pairing) SeasonRace { return SeasonRace{circuits[p.Circuit].ID, events[p.Event]} })
	return &Season{ID: fmt.Sprint("random:", seed), Races: races}, err
}
