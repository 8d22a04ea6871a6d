package balance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

const (
	planFormat    = "pitwall-study"
	formatVersion = 1
)

// A plan is a study with nothing left to look up. The files that it names lie in its folder.
type plan struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Game    string `json:"game"`
	Name    string `json:"name"`
	// Drivers has the study's own, then its ladder. Labels has what the study called them.
	Drivers []string `json:"drivers"`
	Labels  []string `json:"labels"`
	Budget  Budget   `json:"budget"`
	Arms    []arm    `json:"variants"` // the baseline first
	// Digest tells one study from another, its files included.
	Digest string `json:"digest"`
	// Sums has the SHA-256 of each file, to name one that has changed. It is no part of the digest, and may be missing.
	Sums map[string]string `json:"sha256,omitempty"`

	files map[string][]byte
}

type arm struct {
	Name string   `json:"name"`
	Spec env.Spec `json:"series"`
	Seed uint64   `json:"seed,string"`
	// Against is the index of the earlier arm that it is compared with.
	Against int `json:"against,omitempty"`
	// PartOf names the arm of which it has one change.
	PartOf string `json:"part_of,omitempty"`
}

// Check reports what would keep a study from running, and returns its game.
func (s *Study) Check() (game string, err error) {
	p, err := s.plan(context.Background())
	if err != nil {
		return "", err
	}
	return p.Game, nil
}

func (s *Study) impliedGame() (name string, err error) {
	name = s.Game
	for _, v := range append([]Variant{s.Baseline}, s.Variants...) {
		if name == "" {
			name, _ = configs.ImpliedGame(v.spec("")) // opening the variant tells of a bad file, with its line
		}
	}
	if name == "" {
		name, _ = drivername.Parse(s.Driver).Game()
	}
	game, err := env.Game(name)
	if err != nil {
		return "", s.blame("game", err)
	}
	return game.Name(), nil
}

func (s *Study) plan(ctx context.Context) (p *plan, err error) {
	if err := s.validate(); err != nil {
		return nil, s.blame("", err)
	}
	p = &plan{Format: planFormat, Version: formatVersion, Name: s.Name, Budget: s.Budget, files: map[string][]byte{}}
	if p.Game, err = s.impliedGame(); err != nil {
		return nil, err
	}
	p.Labels = append([]string{s.Driver}, s.Ladder...)
	all, idle, err := p.addArms(ctx, s)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(s.lint(all), idle); err != nil {
		return nil, err
	}
	if err := s.checkFigures(&s.Baseline, all); err != nil {
		return nil, s.blame("baseline", err)
	}
	p.Labels = lists.Map(p.Labels, func(name string) string { return cmp.Or(s.labels[name], name) })
	text, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	p.Digest, err = digest(text, p.files)
	p.Sums = map[string]string{}
	for name, data := range p.files {
		p.Sums[name] = checksum(data)
	}
	return p, err
}

// add gives a variant its own copy of every document that does not ship.
func (p *plan) add(ctx context.Context, s *Study, v Variant, key string, swept bool) (*design, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	series, err := env.Open(v.spec(p.Game))
	if err != nil {
		return nil, s.blame(key, err)
	}
	if s.Budget.Trainings > 0 && len(p.Arms) == 0 {
		if _, err := train.FineTuning(s.Driver, series.Spec()); err != nil {
			return nil, s.blame("driver", err)
		}
	}
	d, err := designOf(series, v.Set, swept)
	if err == nil {
		d.files, d.key = fmt.Sprintf("%q %q", v.Rules, v.Circuits), key
		if s.labels == nil && !v.switchesModules() { // a folder's copies were checked when it was laid out
			d.lint = series.Lint()
		}
		series, err = d.open()
	}
	if err == nil {
		err = d.flatten(series, v.Seed)
	}
	if err != nil {
		return nil, s.blame(key, err)
	}
	if err := p.takeDrivers(s, series.WithContext(ctx)); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	return d, p.addDesign(v, d, series)
}

func (p *plan) addDesign(v Variant, d *design, series *env.Series) (err error) {
	a := arm{v.Name, env.Spec{Game: p.Game, Circuits: series.Spec().Circuits, Cars: []int{d.cars}, Laps: d.laps}, v.Seed, v.against, v.partOf}
	for n := 2; slices.ContainsFunc(p.Arms, func(other arm) bool { return other.Name == a.Name }); n++ {
		a.Name = fmt.Sprintf("%s (%d)", v.Name, n)
	}
	keep := func(kind string, docs ...engine.Document) (names []string) {
		for i, doc := range docs {
			name := fmt.Sprintf("%s/%d-%s-%d.yaml", inputsDir, len(p.Arms), kind, i+1)
			text, failure := yamlfile.MarshalFor(p.Game, doc)
			p.files[name], names, err = text, append(names, name), cmp.Or(err, failure)
		}
		return names
	}
	a.Spec.Rules, a.Spec.Circuits = keep("rules", d.rules), d.named
	if d.circuitChanged || slices.ContainsFunc(d.named, safefile.Exists) {
		a.Spec.Circuits = keep("circuit", d.circuits...)
	}
	p.Arms = append(p.Arms, a)
	return err
}

func designOf(series *env.Series, figures map[string]string, swept bool) (*design, error) {
	catalog, spec := series.Catalog(), series.Spec()
	d := &design{game: catalog.Game(), rules: catalog.Rules()[0], circuits: slices.Clone(catalog.Circuits()), named: spec.Circuits, cars: spec.Cars[0], laps: spec.Laps}
	if len(catalog.Rules()) > 1 {
		return nil, errors.New("a variant has one setting each of the draft and the weather")
	}
	for _, path := range slices.Sorted(maps.Keys(figures)) {
		if err := d.set(path, figures[path]); err != nil {
			kind := "set."
			if swept {
				kind = "sweep."
			}
			return nil, &engine.FieldError{Path: kind + path, Cause: err.Error()}
		}
	}
	return d, nil
}

// open makes sure that the figures can be raced.
func (d *design) open() (*env.Series, error) {
	catalog, err := d.game.Open(d.circuits, []engine.Document{d.rules})
	if err != nil {
		return nil, errors.New(err.Error()) // its path is not one of the study's
	}
	return env.Of(catalog)
}

// takeDrivers makes sure that all can race a variant, and copies their files.
func (p *plan) takeDrivers(s *Study, series *env.Series) (err error) {
	p.Drivers = slices.Clone(p.Labels)
	for i, name := range p.Labels {
		if _, err = agents.Open(series, name); err == nil && suggest.Fold(name) != policy.Champion {
			var (
				file string
				data []byte
			)
			if p.Drivers[i], file, data, err = drivername.Copy(series, name, fmt.Sprint(inputsDir, "/driver-", i)); file != "" {
				p.files[file] = data
			}
		}
		if err != nil && i == 0 {
			return s.blame("driver", err)
		} else if err != nil {
			return s.blame(validate.Path("ladder", i-1), err)
		}
	}
	return nil
}

// locate turns the plan's names of files into paths.
func (p *plan) locate(dir string) {
	path := filepath.Join(dir, planFile)
	p.Drivers = drivername.Beside(path, p.Drivers...)
	p.Labels = lists.Map(p.Labels, func(name string) string { return strings.TrimSuffix(filepath.Base(name), ".safetensors") })
	for i := range p.Arms {
		spec := &p.Arms[i].Spec
		spec.Rules, spec.Circuits = paths.Beside(path, spec.Rules...), paths.Beside(path, spec.Circuits...)
	}
}

// game is what the plan's game tells a study. The name was checked when the plan was made or read.
func (p *plan) game() *adapter.Study {
	game, _ := games.Named(p.Game)
	return &game.Study
}
