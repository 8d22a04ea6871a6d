package train

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/coverage"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// Past is the name, in a league, of a driver that plays as the policy did some updates ago.
const Past = "past"

func isPast(name string) bool { return suggest.Fold(name) == Past }

// A Field is one kind of race in a league.
type Field struct {
	// Against names the drivers that fill, in turn, the seats that the policy does not
	// take. With none the policy takes all.
	Against []string `json:"against,omitempty"`
	Seats   int      `json:"seats,omitempty" file:"nonzero"` // the policy's; 0 for one
	Share   int      `json:"share,omitempty" file:"nonzero"` // of the decisions, beside the other fields'; 0 for 1
	// These take the place of the recipe's own.
	Circuits   []string `json:"circuits,omitempty"`
	Season     string   `json:"season,omitempty"`
	Rules      []string `json:"rules,omitempty"`
	Cars       []int    `json:"cars,omitempty"`
	Garage     []string `json:"garage,omitempty" file:"word"`
	Draft      []bool   `json:"draft,omitempty"`
	Weather    []bool   `json:"weather,omitempty"`
	Expansions []string `json:"expansions,omitempty"`
}

func (r *Recipe) validateLeague(v *validate.Report) {
	const mostFields = 32
	v.Count("league", len(r.League), 0, min(mostFields, r.sized().Races))
	v.Range("past_every", r.PastEvery, 1, 1_000_000)
	for i, f := range r.League {
		v.Count(validate.Path("league", i, "against"), len(f.Against), 0, engine.MaxCars-max(1, min(f.Seats, engine.MaxCars-1)))
		r.refusePrograms(v, validate.Path("league", i, "against"), f.Against)
		v.Range(validate.Path("league", i, "seats"), f.Seats, 0, engine.MaxCars-1)
		v.Range(validate.Path("league", i, "share"), f.Share, 0, 1000)
		for j, cars := range f.Cars {
			v.Range(validate.Path("league", i, "cars", j), cars, 1, engine.MaxCars)
		}
	}
}

// A league is a recipe's fields, opened.
type league struct {
	recipe *Recipe
	fields []openField
	// past has the snapshots, which take turns to be replaced. It is empty if no field has any.
	past []*nn.Weights
}

type openField struct {
	Field
	series   *env.Series
	entrants []env.Entrant
	seats    int
	// models are the entrants, by seat, that search may ask about races that it imagines.
	models [engine.MaxCars]env.Entrant
}

func newLeague(recipe *Recipe, series *env.Series, now *nn.Weights) (*league, error) {
	if err := series.RefuseHeldOut(); err != nil {
		return nil, err
	}
	l, fields := &league{recipe: recipe}, recipe.League
	if len(fields) == 0 {
		fields = []Field{{}}
	}
	for i, f := range fields {
		field, err := l.open(f, series, now)
		if err != nil {
			return nil, input.Bad(&engine.FieldError{Path: validate.Path("league", i), Cause: err.Error()})
		}
		l.fields = append(l.fields, field)
	}
	return l, nil
}

func (l *league) open(f Field, series *env.Series, now *nn.Weights) (field openField, err error) {
	field = openField{Field: f, series: series}
	own := env.Spec{Circuits: f.Circuits, Season: f.Season, Rules: f.Rules, Cars: f.Cars, Garage: f.Garage, Draft: f.Draft, Weather: f.Weather, Expansions: f.Expansions}
	if !reflect.ValueOf(own).IsZero() {
		own.Encoding = series.Encoding().Name
		if field.series, err = env.Open(own.Over(series.Spec())); err != nil {
			return field, err
		}
		if err := field.series.RefuseHeldOut(); err != nil {
			return field, err
		}
		field.series = field.series.WithContext(series.Context())
	}
	if field.seats = field.series.Seats(); len(f.Against) == 0 {
		return field, nil
	}
	named := slices.DeleteFunc(slices.Clone(f.Against), isPast)
	opened, err := l.recipe.openDrivers(field.series, named...)
	if err != nil {
		return field, err
	}
	field.seats = max(f.Seats, 1)
	field.entrants = make([]env.Entrant, field.seats)
	for rival := range field.series.Seats() - field.seats {
		name := f.Against[rival%len(f.Against)]
		if isPast(name) {
			field.entrants = append(field.entrants, trained.Entrant(Past, field.series, l.snapshot(rival, now)))
		} else {
			field.entrants = append(field.entrants, opened[slices.Index(named, name)])
		}
		if seat := field.seats + rival; l.recipe.isModel(name) {
			field.models[seat] = field.entrants[seat]
		}
	}
	return field, nil
}

// mostSeats is those of the largest field.
func (l *league) mostSeats() (seats int) {
	for _, f := range l.fields {
		seats = max(seats, f.series.Seats())
	}
	return seats
}

// mostLegal is the most actions that are open at once in any field.
func (l *league) mostLegal() (actions int) {
	for _, f := range l.fields {
		actions = max(actions, f.series.Catalog().MaxLegal())
	}
	return actions
}

// coverage is the range of the fields' races, and of some earlier ones.
func (l *league) coverage(earlier *coverage.Record) (*coverage.Record, error) {
	own, err := coverage.Of(lists.Map(l.fields, func(f openField) *env.Series { return f.series })...)
	if err != nil {
		return nil, err
	}
	return own.With(earlier, l.fields[0].series.Catalog().Game())
}

func (l *league) snapshot(rival int, now *nn.Weights) *nn.Weights {
	const snapshots = 3
	for len(l.past) <= rival%snapshots {
		l.past = append(l.past, now.Clone())
	}
	return l.past[rival%snapshots]
}

// remember replaces the oldest snapshot, if one is due after so many updates.
func (l *league) remember(updates int64, now func() *nn.Weights) {
	if every := int64(l.recipe.PastEvery); len(l.past) > 0 && updates%every == 0 {
		copy(l.past[updates/every%int64(len(l.past))].All, now().All)
	}
}

// summary is what a resumed run must keep of the league, wherever its files are.
func (l *league) summary() (fields []string) {
	for _, f := range l.fields {
		rivals := slices.Clone(f.Against)
		for i, name := range rivals {
			if key, given := l.recipe.givenName(name); given {
				rivals[i] = key
			} else if copied, file, _, _ := drivername.Copy(f.series, name, "a copy"); file != "" && !isPast(name) {
				rivals[i] = strings.Replace(copied, "a copy.safetensors", "a checkpoint", 1)
			}
		}
		catalog := f.series.Catalog()
		fields = append(fields, fmt.Sprintf("%d seats against %v, share %d, on %v, %v, %v cars", f.seats, rivals, f.Share, labels(catalog.Circuits()), labels(catalog.Rules()), f.series.Spec().Cars))
		if len(f.Garage)+len(f.Draft)+len(f.Weather)+len(f.Expansions) > 0 {
			fields[len(fields)-1] += fmt.Sprint(", with the modules ", f.Garage, f.Draft, f.Weather) + strings.Join(f.Expansions, " ")
		}
	}
	return fields
}

// A group is one worker's races of one field: some rows of its buffers.
type group struct {
	field      *openField
	vec        *env.Vec
	out        *env.Buffers
	first, end int
	seats      int
	maxLegal   int
	// winWeight is 0 against drivers that the policy cannot tell from itself, so that
	// its chance of winning stays that among equals, or among Legends.
	winWeight float32
}

// open returns the legal actions in one of the worker's rows, and their tags.
func (g *group) open(row int) ([]engine.Action, []encoding.Tags) {
	first, count := (row-g.first)*g.maxLegal, g.out.Counts[row-g.first]
	return g.out.Legal[first:][:count], g.out.Tags[first:][:count]
}

// seat shares a worker's rows among the fields, with one at least for each.
func (l *league) seat(w *worker) (err error) {
	spare, shares := len(w.actions)-len(l.fields), 0
	for _, f := range l.fields {
		shares += cmp.Or(f.Share, 1)
	}
	for i, f := range l.fields {
		rows := 1 + spare*cmp.Or(f.Share, 1)/shares
		spare, shares = spare-rows+1, shares-cmp.Or(f.Share, 1)
		t := &group{field: &l.fields[i], first: len(w.groupOf), end: len(w.groupOf) + rows, seats: f.seats, winWeight: float32(l.recipe.WinWeight)}
		if slices.ContainsFunc(f.entrants, func(e env.Entrant) bool { return e.NewDriver != nil }) {
			t.winWeight = 0
		}
		options := env.VecOptions{Options: env.Options{Reward: l.recipe.Reward, Entrants: f.entrants}, Races: rows, Threads: 1}
		if t.vec, err = env.NewVec(f.series, options); err != nil {
			return err
		}
		t.out, t.maxLegal = w.out.Rows(t.first, t.end), f.series.Catalog().MaxLegal()
		t.out.Legal, t.out.Tags = make([]engine.Action, rows*t.maxLegal), make([]encoding.Tags, rows*t.maxLegal) // fields differ in their length
		w.groups, w.groupOf = append(w.groups, t), append(w.groupOf, slices.Repeat([]*group{t}, rows)...)
	}
	return nil
}
