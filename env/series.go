package env

import (
	"context"
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/env/spec"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A Spec describes a series of races: the game, its circuits, rules and modules, and the
// numbers of cars. The zero value is Heat's four boxed circuits with six cars under the published rules.
type Spec = spec.Spec

// A Series is a [Spec] with its files loaded. It is safe for concurrent use.
type Series struct {
	ctx         context.Context
	progress    progress.Func
	spec        Spec
	programme   *configs.Programme
	catalog     engine.Catalog
	codecs      []*boundCodec
	*boundCodec // the one in use
}

// A boundCodec is an encoding for one catalog.
type boundCodec struct {
	encoding *encoding.Spec
	scales   []float32
	encoder  func() encoding.Encoder
	lacks    string
}

func bind(c adapter.Encoding, catalog engine.Catalog) *boundCodec {
	b := &boundCodec{encoding: c.Spec(), encoder: sync.OnceValue(func() encoding.Encoder { return c.New(catalog) })}
	for _, f := range b.encoding.Features {
		b.scales = append(b.scales, f.Scale)
	}
	if c.Lacks != nil {
		b.lacks = c.Lacks(catalog)
	}
	return b
}

// Open loads and checks all that a spec names.
func Open(spec Spec) (*Series, error) {
	game, err := configs.ImpliedGame(spec)
	if err != nil {
		return nil, err
	}
	entry, err := games.Named(game)
	if err != nil {
		return nil, err
	}
	spec.Game, spec.Rules = entry.Name(), slices.Clone(lists.Or(spec.Rules, configs.DefaultRules))
	if spec.Season == "" {
		spec.Circuits = slices.Clone(lists.Or(spec.Circuits, entry.DefaultCircuits...))
	}
	programme, err := configs.Open(entry.Game, spec)
	if err != nil {
		return nil, err
	}
	return newSeries(spec, programme)
}

// Of returns the series of a catalog that is open already, such as a replay's, for six cars.
// Its Spec has the documents' labels, which [Open] may not know.
func Of(catalog engine.Catalog) (*Series, error) {
	spec := Spec{Game: catalog.Game().Name(), Circuits: lists.Map(catalog.Circuits(), engine.Document.Label), Rules: lists.Map(catalog.Rules(), engine.Document.Label)}
	return newSeries(spec, configs.Whole(catalog))
}

func newSeries(spec Spec, programme *configs.Programme) (s *Series, err error) {
	s = &Series{ctx: context.Background(), spec: spec, programme: programme, catalog: programme.Catalog}
	for _, c := range encodingsOf(s.catalog.Game()) {
		s.codecs = append(s.codecs, bind(c, s.catalog))
	}
	if s, err = s.WithEncoding(spec.Encoding); err != nil {
		return nil, err
	}
	return s.WithCars(spec.Cars...)
}

// WithEncoding returns the same series in another encoding, or says why that
// cannot express it. For no name it takes the plainest that can.
func (s *Series) WithEncoding(name string) (*Series, error) {
	var names []string
	for _, c := range s.codecs {
		names = append(names, c.encoding.Name)
		if named := suggest.Fold(name) == suggest.Fold(c.encoding.Name); named && c.lacks != "" {
			return nil, input.Errorf("the encoding %s cannot express %s", c.encoding.Name, c.lacks)
		} else if named || name == "" && c.lacks == "" {
			other := *s
			other.boundCodec, other.spec.Encoding = c, name
			return &other, nil
		}
	}
	return nil, input.Bad(suggest.Unknown(s.spec.Game+" encoding", name, names))
}

// WithCars returns the same series for other numbers of cars; for none, six.
// The two share their catalog, so a driver made for one serves both.
func (s *Series) WithCars(cars ...int) (*Series, error) {
	other := *s
	other.spec.Cars = slices.Clone(lists.Or(cars, engine.DefaultCars))
	for _, n := range other.spec.Cars {
		setup := engine.Setup{Cars: n, Laps: s.spec.Laps, MaxRounds: s.spec.MaxRounds}
		if err := setup.Validate(s.catalog); err != nil {
			return nil, input.Bad(err)
		}
	}
	return &other, nil
}

// Uncorrected returns the same series as the first release raced it, before the corrections to the rules.
func (s *Series) Uncorrected() (*Series, error) {
	game, programme := games.Of(s.catalog.Game()), *s.programme
	catalog, err := game.Open(lists.Map(s.catalog.Circuits(), game.Uncorrected), lists.Map(s.catalog.Rules(), game.Uncorrected))
	if err != nil {
		return nil, err
	}
	programme.Catalog = catalog
	other, err := newSeries(s.spec, &programme)
	if err != nil {
		return nil, err
	}
	other.ctx, other.progress = s.ctx, s.progress
	return other, nil
}

// WithContext returns the same series with a context. Once that is done, the drivers opened
// for the series give up slow work, such as building a table or waiting for a program.
func (s *Series) WithContext(ctx context.Context) *Series {
	other := *s
	other.ctx = progress.With(ctx, s.progress)
	return &other
}

// WithProgress returns the same series with a function that the drivers opened for it call while they build
// a table. It gets a phrase for the work and the share done, from 0 to 1, which starts afresh for each table and ends at 1.
// The calls are many and come from any goroutine, so it must be quick.
func (s *Series) WithProgress(report func(what string, share float64)) *Series {
	other := *s
	other.progress = report
	return other.WithContext(s.ctx)
}

// Context returns the context of [Series.WithContext], or else the background context.
func (s *Series) Context() context.Context { return s.ctx }

// Spec returns the spec with its defaults filled in. Do not change its lists.
func (s *Series) Spec() Spec { return s.spec }

// Seats is the largest field of the series, and never fewer than [engine.DefaultCars]. It is the
// length of what is stored, or given to Python, by seat.
func (s *Series) Seats() int { return max(engine.DefaultCars, slices.Max(s.spec.Cars)) }

// Catalog returns the game with the series' circuits and rulesets.
func (s *Series) Catalog() engine.Catalog { return s.catalog }

// Season returns the season whose races the series takes in turn, or nil. Do not change it.
func (s *Series) Season() configs.Season { return s.programme.Season }

// Encoding names the features, tags and actions.
func (s *Series) Encoding() *encoding.Spec { return s.encoding }

// Setup returns race number n of the series with a seed. To keep two uses of
// one seed apart, such as training and evaluation, pass it through [engine.Derive].
func (s *Series) Setup(seed, n uint64) engine.Setup {
	setup := engine.Setup{Laps: s.spec.Laps, MaxRounds: s.spec.MaxRounds, Seed: engine.Derive(seed, "race", n)}
	setup.Circuit, setup.Rules = s.programme.Pick(n, setup.Seed)
	setup.Cars = s.spec.Cars[n/uint64(s.programme.Len())%uint64(len(s.spec.Cars))]
	return setup
}

// Lint refuses a setting in the spec's files that contradicts itself, or can have no effect in any
// of the series' races. It is for files that a user has just given, not for copies that Pitwall stored.
func (s *Series) Lint() error { return s.programme.Lint() }

// OpenLinted is [Open] and then [Series.Lint].
func OpenLinted(spec Spec) (*Series, error) {
	series, err := Open(spec)
	if err != nil {
		return nil, err
	}
	return series, series.Lint()
}
