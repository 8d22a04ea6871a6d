package env

import (
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/fault"
)

// A Spec describes a series of races. Where it lists several circuits, rulesets
// or numbers of cars, the races take every combination in turn. The zero value
// is Heat's four circuits with six cars under the published rules.
type Spec struct {
	Game     string   `json:"game"`     // may be left out if a file among the others says it
	Circuits []string `json:"circuits"` // names or files
	Rules    []string `json:"rules"`    // presets or files
	Cars     []int    `json:"cars"`
	Laps     int      `json:"laps"` // 0 for the ruleset's or the circuit's own
	// MaxRounds is the round after which a race is truncated; 0 for the game's cap.
	MaxRounds int `json:"max_rounds"`
}

// A Series is a [Spec] with its files loaded. It is safe for concurrent use.
type Series struct {
	spec     Spec
	catalog  engine.Catalog
	encoding *encoding.Spec
	scales   []float32
	encoder  func() encoding.Encoder
}

// ImpliedGame returns Game or, if that is empty, the game that the first of the
// spec's files to name one names.
func (s Spec) ImpliedGame() (game string, err error) {
	game = s.Game
	for _, name := range slices.Concat(s.Circuits, s.Rules) {
		if game == "" && configs.IsFile(name) {
			if game, err = configs.GameOf(name, Games()); err != nil {
				return "", err
			}
		}
	}
	return game, nil
}

// Open loads and checks all that a spec names.
func Open(spec Spec) (*Series, error) {
	game, err := spec.ImpliedGame()
	if err != nil {
		return nil, err
	}
	entry, err := lookUp(game)
	if err != nil {
		return nil, err
	}
	spec.Game = entry.game.Name()
	spec.Circuits, spec.Rules = orDefault(spec.Circuits, entry.circuits...), orDefault(spec.Rules, configs.DefaultRules)
	circuits, err := loadAll(entry.game, spec.Circuits, configs.Circuit)
	if err != nil {
		return nil, err
	}
	rules, err := loadAll(entry.game, spec.Rules, configs.Rules)
	if err != nil {
		return nil, err
	}
	catalog, err := entry.game.Open(circuits, rules)
	if err != nil {
		return nil, fault.Input(err)
	}
	s := &Series{spec: spec, catalog: catalog, encoding: entry.spec()}
	s.encoder = sync.OnceValue(func() encoding.Encoder { return entry.newEncoder(catalog) })
	for _, f := range s.encoding.Features {
		s.scales = append(s.scales, f.Scale)
	}
	return s.WithCars(spec.Cars...)
}

func orDefault[T any](given []T, fallback ...T) []T {
	if len(given) == 0 {
		given = fallback
	}
	return slices.Clone(given)
}

func loadAll(game engine.Game, names []string, load func(engine.Game, string) (engine.Document, error)) ([]engine.Document, error) {
	docs := make([]engine.Document, len(names))
	for i, name := range names {
		var err error
		if docs[i], err = load(game, name); err != nil {
			return nil, err
		}
	}
	return docs, nil
}

// WithCars returns the same series for other numbers of cars; for none, six.
// The two share their catalog, so a driver made for one serves both.
func (s *Series) WithCars(cars ...int) (*Series, error) {
	other := *s
	other.spec.Cars = orDefault(cars, engine.MaxCars)
	for _, n := range other.spec.Cars {
		setup := engine.Setup{Cars: n, Laps: s.spec.Laps, MaxRounds: s.spec.MaxRounds}
		if err := setup.Validate(s.catalog); err != nil {
			return nil, fault.Input(err)
		}
	}
	return &other, nil
}

// Spec returns the spec with its defaults filled in. Do not change its lists.
func (s *Series) Spec() Spec { return s.spec }

// Catalog returns the game with the series' circuits and rulesets.
func (s *Series) Catalog() engine.Catalog { return s.catalog }

// Encoding names the features, tags and actions.
func (s *Series) Encoding() *encoding.Spec { return s.encoding }

// Setup returns race number n of the series with a seed. To keep two uses of
// one seed apart, such as training and evaluation, pass it through [engine.Derive].
func (s *Series) Setup(seed, n uint64) engine.Setup {
	circuits, rules, cars := uint64(len(s.spec.Circuits)), uint64(len(s.spec.Rules)), uint64(len(s.spec.Cars))
	return engine.Setup{
		Circuit: int(n % circuits), Rules: int(n / circuits % rules), Cars: s.spec.Cars[n/circuits/rules%cars],
		Laps: s.spec.Laps, MaxRounds: s.spec.MaxRounds, Seed: engine.Derive(seed, "race", n),
	}
}
