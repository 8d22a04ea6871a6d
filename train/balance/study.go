// Package balance finds out whether a variant of a game is fair, and what it changes.
//
// A [Study] names a baseline and variants. [Prepare] lays it out in a folder, and [Run] fine-tunes
// a driver for each, races them on common seeds, and writes a report. docs/balance.md has the method.
package balance

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A Study is a question about balance. Start from [NewStudy] or [Load].
type Study struct {
	Game     string  `json:"game,omitempty" file:"word"`
	Name     string  `json:"name,omitempty"`
	Baseline Variant `json:"baseline"`
	// Each variant is the baseline, but for what it sets.
	Variants []Variant `json:"variants,omitempty"`
	// EachCircuit races each of the baseline's circuits by itself, and compares them. Otherwise they are pooled.
	EachCircuit bool `json:"each_circuit,omitempty"`
	// Driver takes every seat, and is fine-tuned on each variant.
	Driver string `json:"driver"`
	// Ladder lists weaker drivers, the strongest first, which race Driver to measure skill and luck.
	Ladder []string `json:"ladder"`
	Budget Budget   `json:"budget"`
	Seed   uint64   `json:"seed"`

	file *yamlfile.File // to blame
	path string         // of the file or the folder's plan that it was loaded from
	// A study that comes from a folder has so many variants that were checked then, and its own names for its copies of drivers.
	planned int
	labels  map[string]string
}

// A Variant is one way of playing. Its keys are those of the flags that describe a race.
type Variant struct {
	Name     string   `json:"name,omitempty"`
	Rules    string   `json:"rules,omitempty"`
	Circuits []string `json:"circuits,omitempty"`
	Cars     int      `json:"cars,omitempty" file:"nonzero"`
	Laps     int      `json:"laps,omitempty" file:"nonzero"`
	// Spec has the other options, such as Heat's modules. The variant's fields hide its own of those names.
	env.Spec
	MaxRounds int `json:"max_rounds,omitempty"` // must be 0: the cap is the budget's
	// Set changes figures by their paths, as in deck.hand, circuit.heat or circuit.corners.0.limit. A path may also be cars or laps.
	Set map[string]string `json:"set,omitempty"`
	// Sweep stands for one variant for each value of a figure.
	Sweep map[string][]string `json:"sweep,omitempty"`
	// Split also tries alone each change that the variant makes to the baseline's rules, if there are several.
	Split bool `json:"split,omitempty"`
	// Seed is 0 for the study's, which all variants share so that their luck cancels.
	Seed uint64 `json:"seed,omitempty"`

	// These are as in an arm.
	against int
	partOf  string
}

// A Budget is what a study spends on the baseline and on each variant.
type Budget struct {
	Races int `json:"races"`
	// Trainings is how many drivers are fine-tuned, each for TrainSteps decisions. It is 0 to race the driver as it is.
	Trainings  int   `json:"trainings"`
	TrainSteps int64 `json:"train_steps"`
	// The races for skill and luck, for each mechanic, and for the cards. Any may be 0.
	LadderRaces   int `json:"ladder_races"`
	MechanicRaces int `json:"mechanic_races"`
	CardRaces     int `json:"card_races"`
	// MaxRounds is the round after which a race counts as stalled; 0 for 30 and half its length.
	MaxRounds int `json:"max_rounds"`
}

// Limits of a study.
const (
	leastRaces, mostRaces         = 100, 100_000_000
	mostVariants                  = 40
	leastTrainings, mostTrainings = 3, 12
	mostRounds                    = 1_000_000
)

// NewStudy returns the default study, of the published game alone.
func NewStudy() Study {
	return Study{
		Driver: policy.Champion, Ladder: []string{"racer", "cautious"}, Seed: 1,
		Budget: Budget{Races: 10_000, Trainings: 6, TrainSteps: 1_500_000, LadderRaces: 1800},
	}
}

// Load reads a study's file, one that ships, or the study in a folder. game may be empty; if not, the study must agree with it.
func Load(nameOrFile, game string) (Study, error) {
	found, err := env.Game(game)
	if err != nil {
		return Study{}, err
	}
	ships := suggest.Index(nameOrFile, configs.Studies(found)) >= 0
	if !ships && IsPrepared(nameOrFile) {
		return loadFolder(nameOrFile, game)
	}
	file, err := openStudy(nameOrFile, found)
	if err != nil {
		return Study{}, err
	}
	s := NewStudy()
	if !ships {
		s.path = nameOrFile
	}
	s.file, s.Name = file, paths.Stem(nameOrFile)
	if err := file.Decode(&s); err != nil {
		return Study{}, err
	}
	if s.Game = cmp.Or(s.Game, game); game != "" && suggest.Fold(game) != suggest.Fold(s.Game) {
		return Study{}, file.Fault("game", fmt.Errorf("this study is for %q, but the game is %s", s.Game, game))
	}
	if isProgram(s.Driver) {
		return Study{}, file.Fault("driver", errors.New("no file may start a program: give an exec: driver with --driver"))
	}
	s.Baseline.findFilesBeside(nameOrFile)
	for i := range s.Variants {
		s.Variants[i].findFilesBeside(nameOrFile)
	}
	s.Driver, s.Ladder = drivername.Beside(nameOrFile, s.Driver)[0], drivername.Beside(nameOrFile, s.Ladder...)
	return s, file.Locate(s.validate())
}

func isProgram(driver string) bool { return drivername.Parse(driver).Kind == drivername.Program }

func openStudy(nameOrFile string, game engine.Game) (*yamlfile.File, error) {
	if text, err := configs.Study(game, nameOrFile); err == nil {
		return yamlfile.Parse(nameOrFile, text)
	} else if !paths.IsFile(nameOrFile) && !safefile.Exists(nameOrFile) {
		return nil, err
	}
	return yamlfile.Open(nameOrFile)
}

func (v *Variant) findFilesBeside(path string) {
	v.Rules, v.Circuits = paths.Beside(path, v.Rules)[0], paths.Beside(path, v.Circuits...)
}

func (s *Study) validate() error {
	var v validate.Report
	b := &s.Budget
	v.Range("budget.races", b.Races, leastRaces, mostRaces)
	for _, f := range []struct {
		key   string
		races int
	}{{"ladder_races", b.LadderRaces}, {"mechanic_races", b.MechanicRaces}, {"card_races", b.CardRaces}} {
		v.That(f.races == 0 || f.races >= leastRaces && f.races <= mostRaces, "budget."+f.key, "%d is out of range: use 0, or %d to %d", f.races, leastRaces, mostRaces)
	}
	v.That(b.Trainings == 0 || b.Trainings >= leastTrainings && b.Trainings <= mostTrainings, "budget.trainings", "%d is out of range: use 3 to 12, so that their luck can be measured, or 0", b.Trainings)
	v.That(b.TrainSteps > 0, "budget.train_steps", "must be above 0: to do without training, set trainings to 0")
	v.Range("budget.max_rounds", b.MaxRounds, 0, mostRounds)
	v.That(b.Trainings == 0 && b.MechanicRaces+b.CardRaces == 0 || drivername.Parse(s.Driver).Kind == drivername.Network, "driver",
		"%s is no network, so the study can have no trainings, mechanic_races or card_races", s.Driver)
	v.Count("ladder", len(s.Ladder), 0, engine.MaxCars-1)
	for i, name := range s.Ladder {
		v.That(!isProgram(name), validate.Path("ladder", i), "an exec: driver cannot be on the ladder")
	}
	v.That(len(s.Baseline.Sweep) == 0, "baseline.sweep", "a sweep belongs among the variants")
	v.That(!s.Baseline.Split, "baseline.split", "belongs to a variant")
	v.That(!s.EachCircuit || len(s.Baseline.Circuits) > 1, "each_circuit", "has no effect unless the baseline names several circuits")
	v.Within("baseline", s.Baseline.validate())
	count := 0
	for i, variant := range s.Variants {
		v.Within(validate.Path("variants", i), variant.validate())
		v.That(len(variant.Sweep) <= 1, validate.Path("variants", i, "sweep"), "a sweep is over one figure: give each its own variant")
		count += len(variant.swept())
		v.That(len(variant.swept()) > 0, validate.Path("variants", i, "sweep"), "has no values")
	}
	if s.EachCircuit {
		count = (count+1)*len(s.Baseline.Circuits) - 1
	}
	v.That(count <= mostVariants, "variants", "comes to %d, and the most is %d", count, mostVariants)
	return v.Err()
}

// blame names the line of a key, if the study came from a file that has it.
func (s *Study) blame(path string, err error) error {
	cause := err
	if field := new(engine.FieldError); errors.As(err, &field) && !input.IsBad(err) {
		path, cause = strings.TrimPrefix(path+"."+field.Path, "."), errors.New(field.Cause)
	}
	if s.file == nil || s.file.Line(path) == 0 {
		return input.Bad(err)
	}
	return s.file.Fault(path, cause)
}

// swept returns the variant once for each value of its sweep, or as it is.
func (v Variant) swept() (all []Variant) {
	if len(v.Sweep) == 0 {
		return []Variant{v}
	}
	for figure, values := range v.Sweep {
		for _, value := range values {
			one := v
			one.Set = map[string]string{figure: value}
			for path, fixed := range v.Set {
				one.Set[path] = cmp.Or(one.Set[path], fixed)
			}
			if v.Name != "" {
				one.Name = v.Name + " " + value
			}
			all = append(all, one)
		}
	}
	return all
}

// over fills in what a variant leaves to the baseline.
func (v Variant) over(b Variant) Variant {
	set := map[string]string{}
	maps.Copy(set, b.Set)
	maps.Copy(set, v.Set)
	v.Set, v.Sweep, v.Seed = set, nil, cmp.Or(v.Seed, b.Seed)
	return v.withRaces(v.spec("").Over(b.spec("")))
}

func (v *Variant) spec(game string) env.Spec {
	return env.Spec{Game: game, Rules: lists.NonZero(v.Rules), Circuits: v.Circuits, Cars: lists.NonZero(v.Cars), Laps: v.Laps}.Over(v.Spec)
}

func (v Variant) withRaces(s env.Spec) Variant {
	v.Rules, v.Circuits, v.Cars, v.Laps = cmp.Or(s.Rules...), s.Circuits, cmp.Or(s.Cars...), s.Laps
	s.Game, s.Rules, s.Circuits, s.Cars, s.Laps = "", nil, nil, nil, 0
	v.Spec = s
	return v
}

// SetBaseline changes in the baseline whatever a spec states.
func (s *Study) SetBaseline(races env.Spec) {
	s.Baseline = s.Baseline.withRaces(races.Over(s.Baseline.spec("")))
}

// validate refuses the keys of a spec that mean nothing in a study.
func (v *Variant) validate() error {
	var report validate.Report
	report.That(v.Game == "", "game", "belongs to the whole study")
	report.That(v.Season == "", "season", "a study takes circuits, but no season")
	report.That(v.MaxRounds == 0, "max_rounds", "belongs in the budget")
	report.That(v.Encoding == "", "encoding", "is the driver's own")
	report.That(len(v.Garage) <= 1, "garage", "a variant has one: give each its own variant")
	return report.Err()
}

// label names a variant by what it sets.
func (v *Variant) label() string {
	parts := lists.Map(append(lists.NonZero(v.Rules), v.Circuits...), paths.Stem)
	for _, path := range slices.Sorted(maps.Keys(v.Set)) {
		parts = append(parts, path+" "+v.Set[path])
	}
	for _, part := range []struct {
		isSet bool
		text  string
	}{
		{v.Cars != 0, fmt.Sprint(v.Cars, " cars")}, {v.Laps != 0, fmt.Sprint(v.Laps, " laps")}, {len(v.Garage) > 0, "garage " + cmp.Or(v.Garage...)},
		{len(v.Expansions) > 0, strings.Join(v.Expansions, " and ")}, {v.IgnoreGravel, "no gravel"},
		{len(v.Draft) > 0, fmt.Sprint("draft ", slices.Contains(v.Draft, true))}, {len(v.Weather) > 0, fmt.Sprint("weather ", slices.Contains(v.Weather, true))},
		{v.Seed != 0, fmt.Sprint("seed ", v.Seed)},
	} {
		if part.isSet {
			parts = append(parts, part.text)
		}
	}
	return cmp.Or(v.Name, strings.Join(parts, ", "), "the same")
}
